"""What each bot does, and how strong the default is."""

import polars as pl
import pytest

from analysis.stats.estimates import Sums, rate
from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.table import FILLER, Table, card, load
from tests.stored import play

STARTERS = ["Apprentice"] * 8 + ["Militia"] * 2
BOUGHT = ["Landtalker", "Demon Slayer"] * 5


def taken(tables, action, seat=0):
    return tables["events"].filter(seat=seat, action=action)


@pytest.mark.parametrize(("opponent", "floor"), [("greedy", 0.7), ("rush", 0.7), ("random", 0.95)])
def test_heuristic_beats_the_simple_bots_with_seats_rotated(opponent, floor):
    wins = sum(
        play(load(policies=order), 2000, seed)["players"].filter(policy="heuristic")["win"].sum()
        for seed, order in enumerate([["heuristic", opponent], [opponent, "heuristic"]])
    )
    assert rate(Sums.of_trials(wins, 4000)).low > floor


def test_heuristic_builds_early_and_takes_honor_late():
    def bought(pool):
        cards = [card("Engine", "gain 4 runes", cost=4), card("Trophy", "", cost=4, honor=3)]
        return Table(cards=cards, row=["Engine", "Trophy"], runes=4, deck=STARTERS, pool=pool).let_bot().discard

    assert (bought(60), bought(3)) == (["Engine"], ["Trophy"])


def test_heuristic_values_a_card_by_its_own_deck():
    def bought(deck):
        cards = [
            card("Steady", "gain 2 power", cost=4),
            card("Collector", "gain 1 power per mechana construct you control", cost=4),
        ]
        table = Table(cards=cards, row=["Steady", "Collector"], runes=4, deck=deck, changes=["Mystic.copies=0"])
        return table.let_bot().discard

    assert bought(STARTERS + ["Watchmaker's Altar"] * 4) == ["Collector"]
    assert bought(STARTERS + ["Shadow Star"] * 4) != ["Collector"]


def test_heuristic_takes_a_better_new_card_more_often():
    cards = [card(name, f"gain {runes} runes", honor=1, copies=5) for name, runes in (("Poor", 1), ("Rich", 4))]
    picks = play(load(cards), 500)["picks"].with_columns(rate=pl.col("picks") / pl.col("chances"))
    assert picks.filter(card="Rich")["rate"].item() > 2 * picks.filter(card="Poor")["rate"].item()


def test_heuristic_orders_its_plays():
    hand = ["Twofold Askara", "Runic Lycanthrope", "Avatar Golem", "Landtalker", "Snapdragon"]
    table = Table(hand=hand, row=[None] * 6, changes=["Mystic.copies=0", "Heavy Infantry.copies=0", "Cultist.copies=0"])
    # Snapdragon sees Landtalker and counts for the Golem; the Lycanthrope follows Landtalker and is copied.
    assert table.let_bot_finish_turn().gains == (1 + 3 + 2 + 2, 2 + 2 + 2, 1 + 1)


def test_heuristic_draws_the_card_that_it_puts_on_its_deck():
    table = Table(hand=["Arha Initiate", "Cetra, Weaver of Stars"], row=["Emri, One with the Void"], deck=STARTERS)
    assert table.let_bot(3).hand == ["Emri, One with the Void"]


def test_heuristic_thins_starters_from_the_discard_before_the_hand():
    table = Table(hand=["Void Initiate", "Apprentice"], discard=["Apprentice", "Landtalker"], deck=STARTERS).let_bot(2)
    assert (table.hand, table.discard) == (["Apprentice"], ["Landtalker"])


def test_heuristic_keeps_good_cards_and_the_last_turns_runes():
    assert Table(hand=["Void Initiate"], discard=BOUGHT).let_bot(2).discard == sorted(BOUGHT)
    assert Table(hand=["Void Initiate", "Apprentice"], deck=STARTERS, pool=0).let_bot(2).hand == ["Apprentice"]


def test_heuristic_holds_back_a_compulsory_banish_once_the_starters_are_gone():
    assert Table(hand=["Arbiter of the Precipice"], deck=BOUGHT).let_bot_finish_turn().played == []


@pytest.mark.parametrize(("funds", "gains"), [({"runes": 6}, (7, 0, 0)), ({"power": 4}, (0, 5, 0))])
def test_heuristic_chooses_what_brings_a_card_within_reach(funds, gains):
    table = Table(hand=["Mechana Initiate"], row=["Muramasa", "Sea Tyrant"], deck=STARTERS, **funds)
    assert table.let_bot(2).gains == gains


def test_heuristic_banishes_from_the_row_only_what_it_cannot_afford():
    def banished(power):
        row = ["Sea Tyrant", *[None] * 5]
        return Table(hand=["Seer of the Forked Path"], row=row, power=power, deck=STARTERS).let_bot(2).void

    assert (banished(0), banished(5)) == (["Sea Tyrant"], [])


def test_heuristic_discards_and_destroys_its_weakest_card():
    table = Table(hand=["Temple Librarian", "Landtalker", "Apprentice"], deck=BOUGHT).let_bot(2)
    assert table.discard == ["Apprentice"]
    table = Table(row=["Corrosive Widow"], power=4, others=[{"play": ["Muramasa", "Shadow Star"]}])
    assert table.take("Corrosive Widow").let_bot().pile(Zone.PLAY, 1) == ["Muramasa"]


def test_heuristic_takes_free_benefits_and_declines_bad_bargains():
    assert FILLER in Table(play=["Rocket Courier X-99"], runes=8).take(FILLER).let_bot().in_play
    table = Table(cards=[card("New", "may discard all")], hand=["New", "Landtalker"], deck=BOUGHT).play("New")
    assert (table.asks, table.let_bot().hand) == (Ask.MAY, ["Landtalker"])


def test_heuristic_uses_one_tablet_a_turn():
    table = Table(play=["Tablet of Time's Dawn"] * 2, deck=STARTERS).let_bot_finish_turn()
    assert table.void == ["Tablet of Time's Dawn"]


def test_weights_are_data(write):
    lazy = write("lazy.toml", "[weights]\nthinning = 0\nbought_card = 0")
    banishes = [len(taken(play(load(policies=policy), 200), "banish")) for policy in ("heuristic", lazy)]
    assert banishes[0] > 2 * banishes[1]


def test_greedy_takes_the_most_printed_honor():
    table = Table(policies="greedy", row=["Ascetic of the Lidless Eye", "Watchmaker's Altar"], runes=7)
    assert table.let_bot_finish_turn().discard == ["Heavy Infantry", "Watchmaker's Altar"]


def test_rush_buys_only_heavy_infantry_and_fights():
    tables = play(load(policies="rush", changes=["Avatar of the Fallen.copies=0", "Xeron, Duke of Lies.copies=0"]), 200)
    assert set(taken(tables, "acquire")["card"]) == {"Heavy Infantry"}
    assert "Sea Tyrant" in taken(tables, "defeat")["card"]


def test_a_priority_file_takes_the_first_affordable_entry_and_nothing_unlisted(write):
    bot = write("bot.toml", 'buy = ["Master Dhartha", "mystic"]\ndefeat = ["Sea Tyrant", "Cultist"]')
    row = ["Master Dhartha", "Arha Initiate", "Sea Tyrant", "Mephit"]
    table = Table(policies=bot, row=row, hand=["Landtalker"] * 4 + ["Apprentice"] * 3, power=8).let_bot_finish_turn()
    assert (table.discard, table.void, table.gains) == (
        ["Master Dhartha", "Mystic", "Mystic"],
        ["Sea Tyrant"],
        (2, 1, 6),
    )


def test_a_priority_file_banishes_only_what_it_lists(write):
    bot = write("bot.toml", 'buy = ["Void Initiate"]\ndefeat = ["Cultist", "Mephit"]\nbanish = ["Militia"]')
    assert set(taken(play(load(policies=[bot, "greedy"]), 300), "banish")["card"]) == {"Militia"}


@pytest.mark.parametrize(
    ("condition", "mystics"),
    [
        ("max_owned = 3", 2),
        ("from_turn = 1", 3),
        ("from_turn = 2", 0),
        ("until_turn = 0", 0),
        ("min_pool = 60", 3),
        ("min_pool = 61", 0),
        ("max_pool = 59", 0),
    ],
)
def test_priority_conditions(write, condition, mystics):
    bot = write("bot.toml", f'buy = [{{ card = "Mystic", {condition} }}, "Heavy Infantry"]')
    discard = Table(policies=bot, runes=9, deck=["Mystic"]).let_bot_finish_turn().discard
    assert (discard.count("Mystic"), discard.count("Heavy Infantry")) == (mystics, (9 - 3 * mystics) // 2)


def test_a_card_can_be_listed_twice(write):
    bot = write("bot.toml", 'buy = [{ card = "Mystic", max_owned = 1 }, "Wolf Shaman", "Mystic"]')
    table = Table(policies=bot, runes=9, row=["Wolf Shaman"]).let_bot(3)
    assert table.pile(Zone.DISCARD) == ["Mystic", "Wolf Shaman", "Mystic"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            'buy = ["Mystic", "Mastre Dharta"]',
            'buy, entry 2: there is no card "Mastre Dharta". Did you mean "Master Dhartha"?',
        ),
        ('by = ["Mystic"]', 'Did you mean "buy"?'),
        ('buy = ["Cultist"]', "belongs under defeat"),
        ('buy = [{ card = "Mystic", max_ownd = 2 }]', 'Did you mean "max_owned"?'),
        ("buy = [3]", "must be text"),
        ("[weights]\nthining = 1", 'weights.thining: there is no weight "thining". Did you mean "thinning"?'),
        ("[weights]\nthinning = nan", "must be a number"),
        ('game = "giants"', "not for ascension"),
        ("buy = [", "not valid TOML"),
        ("", "is empty"),
    ],
)
def test_faulty_policy_files(write, refusal, content, message):
    assert message in refusal(load, policies=write("bot.toml", content))
