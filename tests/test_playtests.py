"""Verdicts on playtests whose truth is known, since they are drawn from the simulation."""

import numpy as np
import pytest
import scipy

import analysis
import simcore
from analysis.playtesting.comparing import figures
from analysis.playtesting.figures import Figure, compared, samples_of, simulated, surprise
from analysis.playtesting.records import Games, Table
from simcore.arena import Match
from tests.generic.test_pig import PIG

TABLE = Table(2, (), "")
NAMES = ("Wilhelmina", "Quirinus")


def games_of(setup, count, seed=1):
    arena = setup.game.arena(setup.data, setup.players, setup.policies[:1])
    return simulated(arena.outcomes(seed, Match((0,) * setup.players, range(count))))


@pytest.fixture(scope="module")
def pool():
    return games_of(simcore.load("ascension"), 36_000)


def verdicts(pool, rows, model=slice(30_000, None)):
    noted, others = (
        samples_of(Games(*(part[at] for part in pool)), ["Player 1", "Player 2"], False) for at in (rows, model)
    )
    return {row["name"]: row["verdict"] for row in figures({TABLE: noted}, {TABLE: others}, 0.1)}


def test_games_like_the_simulations_seldom_differ(pool):
    alarms = sum("differs" in verdicts(pool, slice(60 * at, 60 * at + 60)).values() for at in range(500))
    assert 0.01 * 500 <= alarms <= 0.07 * 500


def test_a_first_seat_that_wins_25_points_more_is_found(pool):
    rng, first = np.random.default_rng(0), pool.wins[:, 0]
    odds = np.where(first == 1, (first.mean() + 0.25) / first.mean(), (0.75 - first.mean()) / (1 - first.mean()))
    sets = rng.choice(len(first), (100, 200), p=odds / odds.sum())
    assert all(verdicts(pool, rows)["Player 1 wins"] == "differs" for rows in sets)


@pytest.mark.parametrize(("wins", "games"), [(40, 60), (3, 60), (150, 200), (9, 10)])
def test_the_surprise_is_the_binomials(wins, games):
    noted, coin = np.arange(games) < wins, np.arange(10**6) % 2
    far = max(wins, games - wins)
    tail = scipy.stats.binom.sf(far, games, 0.5) + scipy.stats.binom.pmf(far, games, 0.5) / 2
    assert surprise(noted * 1.0, coin * 1.0) == pytest.approx(scipy.stats.norm.isf(tail), rel=0.04)


def test_as_many_more_games_as_it_asks_for_settle_a_figure_whatever_they_show():
    figure, coin = Figure("wins", "rate"), np.arange(10**6) % 2 * 1.0
    first = compared(figure, np.arange(20) % 2 * 1.0, coin, 1, 0.1)
    assert first["verdict"] == "too few games"
    games = 20 + first["more_games"]
    found = [compared(figure, (np.arange(games) < wins) * 1.0, coin[: 10**5], 1, 0.1) for wins in range(0, games, 3)]
    assert {row["verdict"] for row in found} == {"agrees", "differs"}


def sheet(games, sides):
    rows = (
        f"{number},{NAMES[at % 2]}{at},{side},{scores[at]:.0f},{wins[at] > 0},{rounds:.0f}"
        for number, (wins, scores, *_, rounds) in enumerate(zip(*games, strict=True))
        for at, side in enumerate(sides)
    )
    return "\n".join([f"Game,Player,{'Seat' if sides[0] == 1 else 'Race'},Score,Won,Rounds", *rows])


def test_the_command_finds_the_strength_of_the_table_and_keeps_no_name(evenhand, write, tmp_path):
    games = games_of(simcore.load("ascension", policies="tuned:errors=25%"), 80)
    path = write("tests.csv", f"{sheet(games, [1, 2])}\n900,{NAMES[0]},1,{NAMES[1]},,")
    done = evenhand("playtests", "ascension", path, "--out", "out", "--json")
    found = {row["name"]: row for row in done.json["figures"]}
    assert found["Player 1 wins"]["table"]["value"] == games.wins[:, 0].mean()
    assert found["Rounds"]["verdict"] == "differs"
    assert done.json["bots"][0]["policy"] == "tuned:errors=25%"
    assert "row 162: left out" in done.err
    written = "".join(path.read_text() for path in (tmp_path / "out").rglob("*.*"))
    assert "row 162" in written
    assert not any(name.lower() in (written + done.out + done.err).lower() for name in NAMES)
    assert evenhand("report", "out", "--json").json == done.json


def test_a_study_has_them_in_its_report(evenhand, write, tmp_path):
    path = write("tests.csv", sheet(games_of(simcore.load(PIG), 40), [1, 2]))
    done = evenhand("study", PIG, "--players", 2, "--quick", "--playtests", path, "--out", "out", "--json")
    assert [row["games"] for row in done.json["tables"]["playtests"]] == [40] * 5
    assert "Real tables" in (tmp_path / "out/report.html").read_text()
    assert not any(NAMES[0].encode() in path.read_bytes() for path in (tmp_path / "out").rglob("*.*"))
    write("tests.csv", sheet(games_of(simcore.load(PIG), 41), [1, 2]))
    again = evenhand("study", PIG, "--players", 2, "--quick", "--playtests", path, "--out", "out", "--resume")
    assert "--playtests" in again.err


def test_records_of_another_box_speak_against_the_value_that_differs(write):
    box = simcore.load("giants", players=3, changes="resources.Food.copies=11")
    path = write("tests.csv", sheet(games_of(box, 150), box.game.sides(box.data, 3)))
    doubts = analysis.playtests(simcore.load("giants"), path, quick=True).rows("playtest_stand_ins")
    assert ("resources.Food.copies", "16", "11") in [(row["value"], row["stated"], row["nearer"]) for row in doubts]
