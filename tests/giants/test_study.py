"""The study of Assault of the Giants, on games whose truth was planted."""

import numpy as np
import polars as pl
import pytest
import tomli_w

import simcore
from analysis.games.giants.study import cards, causes, identical, races, unknowns
from analysis.stats.jackknife import Sample
from simcore.games.giants.data.checks import faults
from simcore.games.giants.data.drawing import Drawer
from simcore.games.giants.data.model import RACES
from tests.giants.board import load

RING = [f"{kind} {place}" for place in range(6) for kind in ("Home", "Town")]


@pytest.fixture
def clones(write):
    """Six copies of the stone giants, on a ring of homes and towns, in shuffled order."""
    stone = load().data.components.stone.model_dump(mode="json", exclude={"events", "npc"}, exclude_none=True)
    regions = {
        name: {"borders": [RING[at - 1], RING[(at + 1) % 12]], "small_folk": name.startswith("Town")}
        for at, name in enumerate(RING)
    }
    document = {
        "replace": ["regions", "events", *(f"{race}.{part}" for race in RACES for part in ("events", "npc"))],
        "remove": ["fire.second_leader", "cloud.has_castle", "storm.second_champion.reserved"],
        "rules": {"shuffle_turn_order": True},
        "players": {"6": {"pool_1": 40, "pool_2": 10}},
        "regions": regions,
        **{race: stone | {"ordning_number": at, "starting_region": f"Home {at}"} for at, race in enumerate(RACES)},
    }
    return write("clones.toml", tomli_w.dumps(document))


def by(rows, key):
    return {row[key]: row for row in rows}


def test_identical_races_on_a_symmetric_map_are_all_inside_the_tolerance(inquire, clones):
    rows = inquire(load(data=clones, policies="tuned"), races.measure, precision=1).rows("races")
    assert [row["verdict"] for row in rows] == ["inside"] * 6
    assert {row["from_seat"].n for row in rows} == {0}


def test_a_race_made_too_strong_is_flagged_and_the_cause_is_found(inquire, clones):
    setup = load(data=clones, changes="frost.leader_ability.effect=gain 9 points")
    found = inquire(setup, races.measure, causes.measure_parts, effort=0.01)
    frost = by(found.rows("races"), "race")["frost"]
    assert (frost["verdict"], frost["gap"].low > 0.2) == ("outside", True)
    parts = by(found.rows("parts", race="frost"), "part")
    assert parts["leader ability"]["worth"].low > 0.2
    # It has no special events, so switching them off plays the very same games.
    assert (parts["special events"]["worth"].low, parts["special events"]["worth"].high) == (0, 0)


def test_the_seats_part_is_what_shuffling_the_order_takes_away(inquire, clones):
    # The first to play claims the only event, which outweighs all else. Any race is first in one game of six.
    prize = ["events.Prize.points=99"]
    clones.write_text(clones.read_text() + "\n[events.Prize]\npoints = 1\n")
    setup = load(data=clones, changes=[*prize, "rules.shuffle_turn_order=false"])
    first = inquire(setup, races.measure).rows("races", seat=1)[0]
    assert first["win"].value == 1
    assert first["from_seat"].low < 5 / 6 < first["from_seat"].high


def test_among_identical_races_the_first_seat_takes_the_only_prize(clones):
    clones.write_text(clones.read_text() + "\n[events.Prize]\npoints = 99\n")
    setup = load(data=clones, changes="frost.leader_ability.effect=gain 99 points")
    seen = (
        identical.among_copies(0, setup.data.components, 6, "hill", setup.policies[0], 1).play(range(20)).observations
    )
    assert seen[:, :6].mean(axis=0).tolist() == [1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize(("least", "rests"), [(0, True), (90, False)])
def test_a_finding_that_a_stand_in_could_undo_is_marked_so(inquire, write, clones, least, rests):
    prize = f"[frost.events.Prize]\npoints = {{ stand_in = 99, range = [{least}, 99] }}"
    prize += "\n[fire.events.Boon]\npoints = 30"
    found = inquire(load(data=[clones, write("prize.toml", prize)]), races.measure, effort=0.01, bots=2)
    frost = by(found.rows("races"), "race")["frost"]
    assert (frost["verdict"], frost["gap"].low > 0, frost["bots"] == "rests on stand-ins") == ("outside", True, rests)


def test_a_peaceful_race_attacks_only_in_the_last_round(tmp_path):
    setup = load(policies="tuned")
    bots = (*setup.policies[:5], causes.peaceful(setup.policies[5]))
    run = simcore.simulate(simcore.Setup(setup.game, setup.data, bots), games=200, out=tmp_path / "run")
    battles = run.scan("battles").filter(giantslayers=False).join(run.scan("players").filter(seat=0), on="game")
    early = battles.filter(pl.col("round") < pl.col("rounds")).collect()
    assert set(early["attacker"]) == set(RACES) - {"hill"}


def test_harm_is_what_a_race_gains_beyond_its_share_of_the_rivals_lost_wins():
    sample = Sample()
    sample.add(np.array([[[0.4, 0.4, 0.2], [0.1, 0.6, 0.3], [0.1, 0.5, 0.4]]] * 2))
    before, shared, unshared = (sample.means()[arm] for arm in range(3))
    assert causes.beyond_share(before, shared, 0).value == pytest.approx([0.1 - 0.6, 0, 0])
    assert causes.beyond_share(before, unshared, 0).value[1:] == pytest.approx([-0.1, 0.1])


def test_a_card_that_pays_for_an_event_is_worth_its_points(inquire, write, clones):
    # The Key is in no deck and is never reshuffled, so only a gift of it can claim the event.
    rules = "[rules]\nevents_reshuffle = true\ndecks_reshuffle = false\n"
    pieces = '[resources.Key]\ncopies = 0\nkind = "rune"\n[events.Vault]\nrunes = ["Key"]\npoints = 8'
    key = write("key.toml", rules + pieces)
    rows = by(inquire(load(data=[clones, key]), cards.measure, effort=0.01).rows("cards"), "name")
    assert 6 < rows["Key"]["points"].value < 10
    assert max(rows.values(), key=lambda row: row["value"].value)["name"] == "Key"


def test_a_finding_about_an_invented_card_rests_on_the_stand_ins_however_clear_it_is(inquire, write, clones):
    rules = "[rules]\nevents_reshuffle = true\ndecks_reshuffle = false\n"
    pieces = '[resources.Key]\ncopies = 0\nkind = { stand_in = "rune" }\n[events.Vault]\nrunes = ["Key"]\npoints = 30'
    found = inquire(load(data=[clones, write("key.toml", rules + pieces)]), cards.measure, effort=0.02, bots=2)
    assert {row["claim"] for row in found.rows("robustness")} == {"holds"}
    assert found.rows("cards", name="Key")[0]["bots"] == "rests on stand-ins"


def test_drawn_games_are_playable_and_keep_to_the_ranges():
    data = load(changes=['hill.starting_units=["leader", "elite", "elite", "elite"]', "hill.regular.cost=9"]).data
    drawer, rng, seen = Drawer(data), np.random.default_rng(0), set()
    for _ in range(40):
        game = drawer.draw(rng)[0].components
        assert list(faults(game)) == []
        assert (game.hill.regular.cost, game.hill.move_base) == (9, 6)  # the owner's, and a sourced one
        assert game.storm.regular.wounded_strength <= game.storm.regular.strength
        seen.add((game.storm.regular.strength, game.rules.events_reshuffle))
    assert seen == {(strength, reshuffle) for strength in (1, 2, 3) for reshuffle in (False, True)}


def test_the_unknown_that_decides_the_game_is_named_first(inquire, write, clones):
    prize = write("prize.toml", "[frost.events.Prize]\npoints = { stand_in = 5, range = [0, 25] }")
    found = inquire(load(data=[clones, prize]), races.measure, unknowns.measure, effort=0.015)
    first = found.rows("unknowns")[0]
    assert (first["value"], first["race"], first["verdict"]) == ("frost.events.Prize.points", "frost", "confirmed")
    frost = found.rows("ranges", race="frost")[0]
    assert frost["lowest"].value < 0.3 < 0.8 < frost["highest"].value


def test_an_unknowns_effect_is_covered_by_its_interval():
    rng, covered = np.random.default_rng(0), 0
    truth = np.array([[0.3], [-0.1], [0.0]])
    for _ in range(1000):
        places = rng.integers(3, size=(60, 3)) / 2
        draws = unknowns.Draws(places, rng.binomial(50, 0.2 + places @ truth) / 50, 50)
        estimate = unknowns.effect(draws, truth / 2, 0, 0)
        covered += estimate.low <= 0.3 <= estimate.high
    assert 930 <= covered <= 975


def test_with_no_stand_in_left_nothing_is_drawn(inquire):
    setup = load()
    known = setup.data.model_copy(update={"values": ()})
    assert inquire(simcore.Setup(setup.game, known, setup.policies), unknowns.measure).games == 0


def test_the_luck_of_few_games_is_taken_out_of_a_range():
    rng = np.random.default_rng(0)
    for spread in (0, 0.05):
        wins = rng.binomial(50, rng.normal(0.4, spread, 20_000)) / 50
        assert unknowns.true_rates(wins, 50).std() == pytest.approx(spread, abs=0.012)
