"""The study of Ascension, on games whose truth was planted."""

import numpy as np
import polars as pl
import pytest
import tomli_w

import analysis
import simcore
from analysis.games.ascension.study import cards, factions, gifts, synergies
from analysis.games.ascension.study.uptake import misleads
from analysis.sampler import open_sampler
from analysis.stats.estimates import NO_DATA
from analysis.studies import drama, skill, strategies
from simcore.arena import Match
from simcore.games.ascension.arena import AS_IT_ENDS
from tests.ascension.table import card, load

PLANTED = """name,kind,faction,cost,honor,copies,effect
Wolf Again,hero,lifebound,3,1,3,gain 1 rune; draw 1
Dead Weight,hero,none,2,0,1,
Gilded Wolf,hero,lifebound,3,8,0,gain 1 rune; draw 1
Far Too Good,hero,void,2,2,1,gain 4 power; draw 1
Beyond Reach,construct,none,99,1,1,once per turn: gain 1 rune
"""


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    sheet = tmp_path_factory.mktemp("planted") / "cards.csv"
    sheet.write_text(PLANTED)
    free_takes = ["Avatar of the Fallen.copies=0"]
    setup = simcore.load("ascension", data=sheet, changes=free_takes)
    found = analysis.cards(
        setup, ["Wolf Shaman", "Avatar of the Fallen", "Cultist"], new=True, precision=3, effort=0.05
    )
    return {row["name"]: row for row in found.rows("cards")}


def test_a_renamed_copy_has_its_originals_value(planted):
    for column in ("value", "value_mid", "value_late", "honor_early"):
        assert planted["Wolf Again"][column] == planted["Wolf Shaman"][column]
    assert planted["Wolf Again"]["value"].low > 0


def test_a_card_with_no_effect_and_no_honor_has_a_negative_value(planted):
    row = planted["Dead Weight"]
    assert (row["value"].high < 0, row["honor_early"].high < 0) == (True, True)
    assert (row["verdict"], row["fair_cost"].high, row["taken"]) == ("overpriced", 0, "seldom")


def test_printed_honor_on_a_gift_as_the_game_ends_is_worth_exactly_that(planted):
    plain, gilded = (planted[name]["honor_end"] for name in ("Wolf Shaman", "Gilded Wolf"))
    assert (plain.low, plain.high, gilded.low, gilded.high) == (1, 1, 8, 8)


@pytest.mark.parametrize("players", [2, 4])
def test_that_holds_in_every_single_game(players):
    setup = load([card("Plain", "draw 1"), card("Gilded", "draw 1", honor=5)], players=players)
    arena = setup.game.arena(setup.data, players, setup.policies[:1])
    lead = arena.gifts(0, Match((0,) * players, range(200)), AS_IT_ENDS, [[], ["Plain"], ["Gilded"]]).lead
    assert np.unique(lead - lead[:, :1], axis=0).tolist() == [[0, 0, 5]]


def test_a_card_made_too_strong_is_flagged_by_its_effect_or_by_its_honor(planted):
    for name in ("Far Too Good", "Gilded Wolf"):
        row = planted[name]
        assert (row["verdict"], row["bots"], row["fair_cost"].low > 5) == ("underpriced", "robust", True)
    assert planted["Far Too Good"]["at_its_price"].low > 0


def test_a_card_that_nobody_can_get_has_no_data_but_for_its_gift(planted):
    for name in ("Beyond Reach", "Avatar of the Fallen"):
        row = planted[name]
        for column in ("at_its_price", "for_its_takers", "pick_rate", "turn", "win_when_owned"):
            assert row[column] == NO_DATA
        assert row["value"].low > 0
    assert planted["Beyond Reach"]["taken"] == "out of reach"


def test_the_owners_win_rate_hides_a_card_that_everybody_takes(planted):
    assert planted["Cultist"]["observed"] == "hides"


@pytest.mark.parametrize(("owners", "judged"), [(0.2, "flatters"), (0.07, ""), (-0.1, "hides")])
def test_the_owners_win_rate_misleads_only_beyond_the_tolerance(owners, judged):
    observed, effect = (analysis.Estimate(value, value - 0.01, value + 0.01, 100) for value in (owners, 0.05))
    assert misleads(observed, effect, 0.02) == judged


@pytest.mark.parametrize("policy", ["tuned", "greedy", "tuned:errors=20%"])
def test_no_gift_leaves_the_game_as_it_was(policy):
    setup = load(policies=policy.replace(":errors=20%", ""))
    arena, match = setup.game.arena(setup.data, 2, [setup.policy(policy)]), Match((0, 0), range(100))
    gifted = arena.gifts(0, match, 0.8, [[], ["Mystic"], []])
    assert (gifted.lead[:, 0] == gifted.lead[:, 2]).all()
    assert (np.abs(gifted.lead[:, 0]) == np.abs(arena.outcomes(0, match).margins()[:, 0])).all()


def test_a_gift_of_a_supply_card_that_has_no_pile_can_be_banished():
    setup = load([card("Ghost", "banish this", pile="supply"), card("Spirit", "banish this", pile="starter")])
    arena = setup.game.arena(setup.data, 2, setup.policies[:1])
    lead = arena.gifts(0, Match((0, 0), range(100)), 1, [["Ghost"], ["Spirit"]]).lead
    assert (lead[:, 0] == lead[:, 1]).all()


@pytest.mark.parametrize("policy", ["tuned", "greedy", "tuned:errors=50%"])
def test_a_forbidden_card_is_never_taken(policy, tmp_path):
    setup = load(policies=policy)
    banned = simcore.Setup(setup.game, setup.data, (setup.policies[0].without(["Muramasa"]), setup.policies[1]))
    events = simcore.simulate(banned, games=500, out=tmp_path / "run").scan("events")
    assert set(events.filter(card="Muramasa", action="acquire").collect()["seat"]) == {1}


def test_intervals_cover_a_known_value_through_the_stopping_rule(write, tmp_path):
    # Each deck has 2 cards that give 1 honor among 10, and the pool is 2. A first hand has 0, 1 or 2 of them, with
    # chances 2/9, 5/9 and 2/9. The game ends after one round if the hands have 2 between them, and otherwise tied
    # after two, and a tie goes to the second seat. So 1 more honor gains the first seat 53/81 and the second 10/81.
    rules = "[rules]\nhonor_per_player = 1\nrow_size = 0\n"
    pieces = '[cards.Apprentice]\neffect = ""\n[cards.Militia]\neffect = "gain 1 honor"\n[cards.Mystic]\ncopies = 0'
    setup = load(data=write("tiny.toml", f'remove = ["Heavy Infantry", "Cultist"]\n{rules}{pieces}'))
    sampler = open_sampler(precision=5, threads=1)
    gift = gifts.giving(sampler, setup, setup.policies[0], "early", [["Mystic"]])
    covered, deals = 0, set()
    for repeat in range(2000):
        value = sampler.measure_precisely(gift, lambda means: means[0, gifts.WIN].widest(), repeat)[
            0, gifts.WIN
        ].estimate()
        assert value.high - value.value <= 0.05
        covered += value.low <= 63 / 162 <= value.high
        deals.add(value.n)
    assert 0.93 <= covered / 2000 <= 0.97
    assert len(deals) > 10


def test_a_planted_synergy_is_found_and_confirmed(inquire):
    lock = card("Lock", 'once per turn: if you control a "Key": gain 5 honor', "construct", copies=1, cost=9)
    setup = load([lock, card("Key", "", "construct", copies=1, cost=9)])
    best = inquire(setup, cards.measure_all, synergies.measure, effort=0.02, precision=8).rows("synergies")[0]
    assert (best["first"], best["second"], best["verdict"]) == ("Key", "Lock", "confirmed")


def test_a_faction_made_too_strong_is_best_to_commit_to_and_most_missed(inquire, monkeypatch):
    monkeypatch.setattr(factions, "PANEL_GAMES", 200_000)
    setup = load(changes="Arha Initiate.effect=gain 15 honor; draw 1")
    found = inquire(setup, factions.measure, precision=4, effort=0.02, bots=2)
    committing, without = (
        found.rows("factions", question=question, faction="enlightened")[0]
        for question in (factions.COMMITTING, factions.DOING_WITHOUT)
    )
    assert (committing["verdict"], committing["gap"].low > 0, committing["rank"]) == ("outside", True, "highest")
    assert (without["verdict"], without["gap"].high < 0) == ("outside", True)
    assert sum(row["win"].value for row in found.rows("factions", question=factions.COMMITTING)) == pytest.approx(2)


def test_of_two_factions_that_are_equally_good_neither_is_best(inquire):
    honors = {"enlightened": 9, "lifebound": 9, "mechana": 1, "void": 1}
    own = [card(name, "gain 2 power", faction=name, honor=honor, copies=15) for name, honor in honors.items()]
    removed = [f"{each.name}.copies=0" for each in load().data.cards if each.pile == "center"]
    found = inquire(load(own, changes=removed), factions.measure, effort=0.05, bots=2)
    rows = found.rows("factions", question=factions.COMMITTING)
    assert [(row["gap"].low > 0.1, row["rank"]) for row in rows] == [(True, ""), (True, ""), (False, ""), (False, "")]


def test_a_bot_with_one_weight_moved_a_little_finds_the_same_factions(inquire, write):
    tuned = simcore.load("ascension").policies[0]
    weights = tuned.weights | {"thinning": tuned.weights["thinning"] + 0.001}
    nudged = write("nudged.toml", tomli_w.dumps({"weights": weights}))
    before, after = (
        inquire(simcore.load("ascension", policies=bot), factions.measure).rows(
            "factions", question=factions.COMMITTING
        )
        for bot in ("tuned", nudged)
    )
    assert [old["win"].low < new["win"].value < old["win"].high for old, new in zip(before, after, strict=True)] == [
        True
    ] * 4


def test_no_faction_is_called_best_when_all_are_alike(inquire):
    twins = [card(name.title(), "gain 3 power", faction=name, copies=20) for name in ("void", "mechana")]
    removed = [f"{card.name}.copies=0" for card in load().data.cards if card.pile == "center"]
    found = inquire(load(twins, changes=removed), factions.measure, bots=2)
    assert [row["rank"] for row in found.rows("factions", question=factions.COMMITTING)] == ["", ""]


def test_the_equilibrium_of_a_lopsided_circle():
    # Each strategy is played in proportion to the margin between the other two.
    wins = 0.5 + np.array([[0, 0.1, -0.2], [-0.1, 0, 0.3], [0.2, -0.3, 0]])
    assert strategies.equilibrium(wins) == pytest.approx([3 / 6, 2 / 6, 1 / 6])


@pytest.mark.parametrize(("rival", "verdict"), [("rush", "dominates"), ("tuned", "does not dominate")])
def test_a_strategy_dominates_only_if_it_beats_every_other(inquire, rival, verdict):
    setup = load()
    leader, *rivals = map(setup.policy, ["tuned", "random", rival])
    found = inquire(
        setup, lambda context: strategies.judge_dominance(context, leader, rivals), tolerance=10, precision=3
    )
    assert [(row["closest"], row["verdict"]) for row in found.rows("dominance")] == [(rival, verdict)]


def test_the_drama_of_two_games_worked_by_hand():
    comeback, shared = [(2, 0), (2, 2), (5, 3), (5, 9), (19, 20)], [(1, 0), (3, 0), (4, 4)]
    scores = [score for game in (comeback, [(0, 0)], shared) for pair in game for score in pair]
    rounds = pl.DataFrame({"game": [0] * 10 + [1] * 2 + [2] * 6, "score": scores})
    players = pl.DataFrame({"game": [0, 0, 1, 1, 2, 2], "score": [19, 20, 0, 0, 4, 4], "win": [0.0, 1, 0, 0, 0.5, 0.5]})
    first, capped, last = drama.of_games(players, rounds, 2)
    assert first.tolist() == [5, 1, 1, 1, 1, 2, 4 / 5, 0, 0, 0.5, 0.5, 0, 0, 1, 1, 1]
    assert last[:7].tolist() == [3, 0, 1, 0, 0, 0, 1 / 3]
    assert np.isnan(capped).all()


def test_a_game_with_no_choices_is_all_luck(inquire):
    setup = load(changes=["rules.row_size=0", "Militia.effect=gain 3 honor", "Apprentice.effect="])
    assert {row["of_fair_share"].value for row in inquire(setup, skill.measure).rows("skill")} == {1}


def test_a_faction_that_is_not_in_the_game_is_not_judged(inquire):
    removed = [f"{card.name}.copies=0" for card in load().data.cards if card.faction == "void"]
    rows = inquire(load(changes=removed), factions.measure, precision=10).rows("factions", question=factions.COMMITTING)
    assert [row["faction"] for row in rows] == ["enlightened", "lifebound", "mechana"]
