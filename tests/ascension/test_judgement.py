"""What a policy makes of the table, one weight at a time, and what the trained ones do."""

from collections import Counter

import polars as pl
import pytest

import analysis
from simcore.games.ascension.effects.vocabulary import FACTIONS
from tests.ascension.table import Table, card, load
from tests.ascension.test_policies import STARTERS, taken
from tests.stored import check_signature, middling, play

NO_SUPPLY = ["Mystic.copies=0", "Heavy Infantry.copies=0", "Cultist.copies=0"]


def trophy(name, cost, honor, **fields):
    return card(name, "", cost=cost, honor=honor, **fields)


def test_the_best_bundle_beats_the_best_card(weighing):
    def bought(policy, runes):
        cards = [trophy("Large", 4, 5), trophy("Small", 3, 3), trophy("Other", 3, 3)]
        row = ["Large", "Small", "Other"]
        return Table(
            cards=cards, row=row, runes=runes, pool=0, policies=policy, changes=NO_SUPPLY
        ).let_bot_finish_turn()

    assert bought("heuristic", 6).discard == ["Large"]
    assert bought(weighing(bundles=1), 6).discard == bought("tuned", 6).discard == ["Other", "Small"]
    assert "Large" in bought("tuned", 7).discard


def test_a_bundle_may_take_a_supply_pile_again_and_again():
    table = Table(cards=[trophy("Large", 7, 3)], row=["Large", *[None] * 5], runes=8, pool=0, policies="tuned")
    assert table.let_bot_finish_turn().discard == ["Heavy Infantry"] * 4


def test_monsters_come_before_purchases_that_their_reward_may_improve():
    table = Table(
        cards=[trophy("Large", 6, 9)], row=["Large", "Wind Tyrant"], runes=3, power=5, pool=9, policies="tuned"
    )
    assert table.let_bot_finish_turn().discard == ["Large"]


def test_an_ability_with_a_price_competes_with_the_whole_bundle():
    def honor(each):
        cards, row = [trophy("Small", 2, each), trophy("Other", 2, each)], ["Small", "Other"]
        options = {"runes": 4, "pool": 0, "policies": "tuned", "changes": NO_SUPPLY}
        return Table(cards=cards, row=row, play=["Yggdrasil Staff"], **options).let_bot_finish_turn().honor

    assert (honor(1), honor(2)) == (3, 0)


def test_a_card_is_worth_more_to_a_deck_that_counts_it(weighing):
    def bought(deck):
        cards = [card("Plain", "gain 2 runes", honor=2), card("Green", "gain 2 runes", honor=1, faction="lifebound")]
        options = {"policies": weighing(feeding_hero=0.5), "changes": NO_SUPPLY}
        return Table(cards=cards, row=["Plain", "Green"], runes=3, deck=STARTERS + deck, **options).let_bot().discard

    assert (bought(["Landtalker"] * 2), bought(["Runic Lycanthrope"] * 2)) == (["Plain"], ["Green"])


def test_power_is_worth_more_when_the_row_is_full_of_monsters(weighing):
    def bought(row):
        return Table(row=row, runes=3, deck=STARTERS, policies=weighing(power_for_monsters=0.15)).let_bot().discard

    assert (bought([]), bought(["Sea Tyrant"] * 6)) == (["Mystic"], ["Heavy Infantry"])


def test_it_denies_the_next_player_only_what_is_within_their_reach(weighing):
    def bought(their_deck):
        cards = [trophy("Shared", 7, 20, kind="construct"), trophy("Endless", 7, 22, pile="supply", copies=9)]
        options = {"policies": weighing(denial=0.5), "others": [{"deck": their_deck}], "pool": 1}
        return Table(cards=cards, row=["Shared"], runes=7, **options).let_bot().game.players[0].printed_honor

    assert (bought(["Apprentice"] * 10), bought(["Landtalker"] * 10)) == (22, 20)


@pytest.mark.parametrize(("their_cards", "pool_left"), [(0, 0), (4, 5)])
def test_it_takes_the_last_honor_only_when_ahead(their_cards, pool_left):
    others = [{"deck": ["Hedron Cannon"] * their_cards}]
    table = Table(row=["Sea Tyrant"], power=5, pool=5, others=others, policies="tuned", changes=NO_SUPPLY)
    assert table.let_bot_finish_turn().game.pool == pool_left


def defeated(row, policy, **given):
    return Table(row=row, policies=policy, deck=STARTERS, **given).let_bot().void


def test_a_monster_is_worth_the_constructs_that_it_would_destroy(weighing):
    row, policy = ["Corrosive Widow", "Mistake of Creation"], weighing(bundles=1, wrecking=1)
    assert defeated(row, policy, power=4) == ["Mistake of Creation"]
    assert defeated(row, policy, power=4, others=[{"play": ["Muramasa"]}]) == ["Corrosive Widow"]


def test_a_monsters_runes_are_worth_what_they_would_buy(weighing):
    row, policy = ["Sea Tyrant", "Wind Tyrant", "Master Dhartha", None, None, None], weighing(bundles=1, runes_now=1)
    assert defeated(row, policy, power=5, runes=3, changes=NO_SUPPLY) == ["Sea Tyrant"]
    assert defeated(row, policy, power=5, runes=4, changes=NO_SUPPLY) == ["Wind Tyrant"]


def test_a_monsters_free_card_is_worth_the_best_in_the_row(weighing):
    cards, policy = (
        [card("Ogre", "gain 7 honor", "monster", cost=7, pile="supply", copies=1)],
        weighing(bundles=1, free_now=1),
    )
    for other, void in ((None, []), ("Muramasa", ["Avatar of the Fallen"])):
        row = ["Avatar of the Fallen", other, None, None, None, None]
        assert defeated(row, policy, power=7, cards=cards, changes=NO_SUPPLY) == void


def test_a_search_that_answers_in_an_opponents_turn_plays_on_legally():
    effect = "gain 1 honor; each opponent: destroy 1 construct; choose: gain 1 rune / gain 1 power"
    setup = load([card("Wrecker", effect, "monster", copies=20)], policies=["search:10", "tuned"])
    assert not play(setup, 100)["players"]["capped"].any()


@pytest.mark.parametrize("faction", FACTIONS)
def test_a_loyal_style_acquires_its_own_faction_alone_even_when_it_errs(faction):
    # With the supply used up, an effect could force another faction's card on it.
    setup = load(policies=f"{faction}:errors=20%", changes="Mystic.copies=400")
    acquired = taken(play(setup, 300), "acquire")["card"].unique()
    assert {card.faction for card in setup.data.cards if card.name in acquired} == {faction, "none"}


def test_economy_buys_no_fighters_and_thin_banishes_most():
    tables = {name: play(load(policies=[name, "tuned"]), 500) for name in ("tuned", "economy", "thin")}
    fighters = {"Heavy Infantry", "Demon Slayer", "Spike Vixen", "Arha Templar"}
    assert fighters <= set(taken(tables["tuned"], "acquire")["card"])
    assert not fighters & set(taken(tables["economy"], "acquire")["card"])
    thin, tuned = (len(taken(tables[name], "banish")) for name in ("thin", "tuned"))
    assert thin - tuned > 3 * (thin + tuned) ** 0.5


@pytest.mark.parametrize(("opponent", "floor"), [("random", 0.97), ("greedy", 0.8), ("rush", 0.8), ("heuristic", 0.55)])
def test_tuned_beats_the_untrained_policies(opponent, floor):
    assert analysis.duel(load(), "tuned", opponent, games=4000).win.low > floor


@pytest.mark.parametrize("players", [3, 4])
def test_tuned_beats_the_heuristic_among_more_players(players):
    assert analysis.duel(load(players=players), "tuned", "heuristic", games=4000).win.low > 1.1 / players


def test_search_beats_the_policy_that_it_rolls_out():
    assert analysis.duel(load(), "rush:search=30", "rush", games=100).win.low > 0.6


def test_errors_are_made_at_the_stated_rate(write):
    """In its first turn this bot has 3 runes and one choice: Mystic, or else Heavy Infantry or nothing."""
    changes = ["rules.row_size=0", "rules.hand_size=3", "Militia.copies=0", "rules.max_turns=1"]
    bot = write("bot.toml", 'buy = ["Mystic"]')
    mystics = taken(play(load(policies=f"{bot}:errors=30%", changes=changes), 5000), "acquire").filter(card="Mystic")
    assert len(mystics) / 5000 == pytest.approx(0.7, abs=0.02)


def times_taken(cards, games):
    events = play(load(cards, policies="tuned"), games)["events"].filter(pl.col("action").is_in(["acquire", "defeat"]))
    return Counter(events["card"])


ORIGINALS = [card for card in load().data.cards if card.pile != "starter"]


@pytest.mark.parametrize("part", range(4))
def test_a_renamed_copy_is_taken_as_often_as_the_original(part):
    originals = ORIGINALS[part::4]
    counts = times_taken([card.model_copy(update={"name": f"A {card.name}"}) for card in originals], 8000)
    for name in [original.name for original in originals]:
        # A supply pile is taken several times in a turn, which widens the spread.
        assert abs(counts[name] - counts[f"A {name}"]) < 6 * (counts[name] + counts[f"A {name}"]) ** 0.5, name


def improved(original, change):
    if change == "cheaper":
        return {"cost": original.cost - 1}
    if change == "gain 1 honor" and original.kind != "monster":
        return {"honor": original.honor + 1}
    effect = original.effect
    return {"effect": f"{effect}; once per turn: {change}" if original.kind == "construct" else f"{change}; {effect}"}


@pytest.mark.parametrize("change", ["cheaper", "gain 1 honor", "gain 1 rune", "gain 1 power", "draw 1"])
def test_a_strictly_better_version_is_taken_at_least_as_often(change):
    better = [original.model_copy(update=improved(original, change)) for original in ORIGINALS]
    counts = times_taken([version.model_copy(update={"name": f"A {version.name}"}) for version in better], 8000)
    for name in [original.name for original in ORIGINALS]:
        assert counts[f"A {name}"] > counts[name] - 4 * (counts[name] + counts[f"A {name}"]) ** 0.5, name


def test_fixed_seed_signature(weighing):
    policy = weighing(**middling(load().game))
    check_signature([load(policies=[policy, f"{policy}:errors=10%", f"{policy}:search=6"])], 300, "judgement")
