"""Duels, ladders and ratings."""

import math
import re

import numpy as np
import polars as pl
import pytest

import analysis
import simcore
from analysis.stats.ratings import ratings
from simcore.arena import Outcomes
from tests.stored import play

NOTHING = "buy = []\ndefeat = []"


def test_margins_are_over_the_best_of_the_others():
    scores = np.array([[10, 7, 3], [5, 9, 9]])
    assert Outcomes(scores * 0.0, scores, np.zeros(2, bool), np.ones(2)).margins().tolist() == [[3, -3, -7], [-4, 0, 0]]


@pytest.mark.parametrize(("game", "players"), [("ascension", 2), ("ascension", 3), ("giants", 4)])
def test_a_policy_against_itself_wins_exactly_its_share(game, players):
    duel = analysis.duel(simcore.load(game, players=players), "heuristic", "heuristic", games=100)
    assert (duel.games, duel.fair) == (players * math.ceil(100 / players), 1 / players)
    assert duel.win.value == pytest.approx(1 / players)
    assert [side.gain.value for side in duel.sides if side.gain] == [0] * players * (game == "giants")


@pytest.mark.parametrize(
    ("game", "players", "changes"), [("ascension", 3, []), ("giants", 4, ["rules.shuffle_turn_order=true"])]
)
def test_a_duel_is_the_games_that_simulate_plays(game, players, changes):
    setup = simcore.load(game, players=players, changes=changes)
    duel = analysis.duel(setup, "tuned", "heuristic", games=200 * players, seed=3)
    for seat, side in enumerate(duel.sides):
        line_up = ["tuned" if other == seat else "heuristic" for other in range(players)]
        seats = play(simcore.load(game, policies=line_up, changes=changes), 200, seed=3)["players"]
        assert side.win.value == pytest.approx(seats.filter(policy="tuned")["win"].mean())
        if side.gain:
            assert set(seats.filter(policy="tuned")["race"]) == {side.name}
            assert side.gain.value == pytest.approx(side.win.value - side.baseline.value)
    assert duel == analysis.duel(setup, "tuned", "heuristic", games=200 * players, seed=3, threads=1)


def test_the_unit_of_a_duel_is_the_deal():
    """Close policies win and lose a deal's two seats together, so the interval is narrower than for lone games."""
    duel = analysis.duel(simcore.load("ascension"), "tuned:errors=1%", "tuned", games=4000)
    assert duel.win.high - duel.win.low < 0.8 * 2 * 1.96 * math.sqrt(0.25 / 4000)


def test_capped_games_are_counted_and_left_out(write):
    setup = simcore.load("ascension", changes="rules.max_turns=15")
    duel = analysis.duel(setup, "heuristic", "greedy", games=400)
    line_ups = (["heuristic", "greedy"], ["greedy", "heuristic"])
    played = [play(simcore.load("ascension", policies=both, changes="rules.max_turns=15"), 200) for both in line_ups]
    seats = pl.concat(tables["players"].filter(policy="heuristic") for tables in played)
    assert 0 < duel.capped == seats["capped"].sum() == 400 - duel.win.n
    assert duel.win.value == pytest.approx(seats.filter(capped=False)["win"].mean())
    idle = write("idle.toml", NOTHING)
    assert analysis.duel(setup, idle, idle, games=4).win == analysis.Estimate(None, None, None, 0)


@pytest.mark.parametrize("players", [2, 5])
def test_ratings_recover_known_strengths(players):
    strengths, pairs = np.array([1, 10, 0.5]), [(0, 1), (0, 2), (1, 2), (2, 0)]
    chances = np.array([[strengths[a] / (strengths[a] + (players - 1) * strengths[b])] for a, b in pairs])
    games = np.full((4, 10), 1000.0)
    found = ratings(pairs, games * chances, games, players, anchor=0)
    assert [rating.value for rating in found] == pytest.approx([0, 400, 400 * math.log10(0.5)], abs=0.01)


def test_rating_intervals_cover_the_truth():
    random, games = np.random.default_rng(1), np.full((3, 20), 50.0)
    chances = np.array([[1 / 3], [1 / 5], [2 / 6]])  # of strengths 1, 2 and 4
    samples = (random.binomial(50, chances, games.shape).astype(float) for _ in range(100))
    found = [ratings([(0, 1), (0, 2), (1, 2)], wins, games, 2, anchor=0)[2] for wins in samples]
    assert 89 <= sum(rating.low < 400 * math.log10(4) < rating.high for rating in found) < 100


def test_a_ladder_agrees_with_duels_and_cannot_rate_a_policy_that_never_wins(write):
    setup, idle = simcore.load("ascension"), write("idle.toml", NOTHING)
    ladder = analysis.ladder(setup, [idle, "greedy", "heuristic", "tuned"], games=1000)
    assert [rated.name for rated in ladder.ratings] == ["tuned", "heuristic", "greedy", "idle"]
    assert (ladder.anchor, ladder.ratings[1].rating.value, ladder.ratings[3].rating.value) == ("heuristic", 0, None)
    assert analysis.ladder(setup, [idle, "greedy", "rush"], games=100).anchor == "greedy"
    wins = {(matchup.a, matchup.b): matchup.win for matchup in ladder.matchups}
    assert wins["tuned", "greedy"] == analysis.duel(setup, "tuned", "greedy", games=1000).win
    assert wins["tuned", "greedy"].value + wins["greedy", "tuned"].value == pytest.approx(1)


def test_duel_command(evenhand):
    result = evenhand("duel", "ascension", "tuned", "random", "--games", 200, "--json").json
    assert (result["a"], result["games"], set(result["win"])) == ("tuned", 200, {"value", "low", "high", "n"})
    assert result["win"]["value"] > 0.9
    out = evenhand("duel", "giants", "tuned", "heuristic", "--games", 30, "--players", 3).out
    assert "against 2 seats of heuristic" in out
    assert re.search(r"heuristic instead +Gain\b", out)
    assert "stand-in" in out


def test_ladder_command(evenhand):
    result = evenhand("ladder", "giants", "--games", 6, "--players", 3, "--json").json
    names = {"tuned", "warlike", "questing", "defensive", "heuristic", "random"}
    assert ({rated["name"] for rated in result["ratings"]}, len(result["matchups"])) == (names, 30)
    out = evenhand("ladder", "ascension", "--games", 2).out
    assert max(map(len, (line for line in out.splitlines() if "%" in line and "even" not in line))) <= 80
    assert out.count("%") >= 11 * 10


def test_a_policys_name_stays_text(evenhand, write):
    name = "[bold]x\x1b[0m"
    write(f"{name}.toml", NOTHING)
    for command in (("duel", "ascension", "rush"), ("ladder", "ascension", "--policy", "rush", "--policy")):
        out = evenhand(*command, f"{name}.toml", "--games", 2).out
        assert "[bold]x\\x1b[0m" in out
        assert "\x1b" not in out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("duel", "ascension", "tuned", "warlike"), 'there is no policy "warlike"'),
        (("duel", "ascension", "tuned", "rush", "--games", 0), "--games: must be from 1"),
        (("duel", "giants", "tuned", "random", "--players", 2), "seats 3, 4, 5 or 6 players"),
        (("ladder", "ascension", "--policy", "rush"), "from 2 to 50 policies, not 1"),
        (("ladder", "ascension", "--policy", "rush", "--policy", "Rush"), 'two policies go by the name "rush"'),
    ],
)
def test_bad_input(evenhand, args, message):
    status, out, err = evenhand(*args)
    assert (status, out) == (2, "")
    assert message in err
