"""The trainer: what it finds, whom it plays, and what it leaves on disk."""

from collections import Counter

import numpy as np
import pytest

import analysis
import simcore
from simcore.runs.runner import MAX_GAMES
from simcore.training.optimiser import Optimiser, Space
from simcore.training.tournament import Tournament

# The Cultist pays four times as much, so all that matters is power.
BRAWL = ["Cultist.effect=gain 4 honor"]
PACIFIST = "[weights]\npower_early = 0.3\npower_late = 0.3"


@pytest.fixture
def matches(monkeypatch):
    """Every match that the trainer plays, with the policies that its line-up points to."""
    played, rank, schedule, field = [], Tournament.rank, Tournament._schedule, []

    def ranking(self, contenders, pool, *rest):
        field[:] = [*contenders, *pool]
        return rank(self, contenders, pool, *rest)

    def scheduling(self, *args):
        scheduled = list(schedule(self, *args))
        played.extend((list(field), match) for match in scheduled)
        return scheduled

    monkeypatch.setattr(Tournament, "rank", ranking)
    monkeypatch.setattr(Tournament, "_schedule", scheduling)
    return played


def test_the_optimiser_finds_a_known_peak_through_noise_and_keeps_to_the_ranges():
    ranges = {"inside": (0, 10), "beyond": (0, 1), "idle": (0, 1), "fixed": (7, 7)}
    optimiser = Optimiser(Space(ranges, {"inside": 2, "beyond": 0.5, "idle": 0.3, "fixed": 0}), 0.2, 64, seed=1)
    noise = np.random.default_rng(1)
    for _ in range(30):
        asked = optimiser.ask()
        assert all(ranges[name][0] <= value <= ranges[name][1] for point in asked for name, value in point.items())
        merits = [point["beyond"] / 5 - (point["inside"] - 6) ** 2 / 100 + noise.normal(0, 0.005) for point in asked]
        optimiser.tell(merits)
    assert optimiser.estimate() == pytest.approx({"inside": 6, "beyond": 1, "idle": 0.3, "fixed": 7}, abs=0.25)


def test_training_fits_the_game_as_changed(tmp_path, write):
    setup, start = simcore.load("ascension", changes=BRAWL), write("pacifist.toml", PACIFIST)
    result = analysis.train(setup, out=tmp_path / "new.toml", start=start, games=30_000)
    assert (result.confirmation.a, result.confirmation.b) == ("new", "pacifist")
    assert result.confirmation.win.low > 0.7
    assert analysis.duel(setup, tmp_path / "new.toml", start, games=1000).win.low > 0.7
    text = (tmp_path / "new.toml").read_text().replace("\n#   ", " ")
    assert "with 1 of the game's parts changed" in text
    assert "it defeats most readily" in text
    assert "# a point of power, with the pool full" in text


def test_training_does_not_depend_on_threads_and_uses_deals_of_its_own(tmp_path, matches):
    setup = simcore.load("ascension", players=3)
    for threads in (1, 3):
        analysis.train(
            setup, out=tmp_path / str(threads) / "new.toml", start="heuristic", games=10_000, threads=threads
        )
    assert (tmp_path / "1" / "new.toml").read_text() == (tmp_path / "3" / "new.toml").read_text()
    assert min(match.games.start for _, match in matches) > MAX_GAMES
    assert max(match.games.stop for _, match in matches) < analysis.training.trainer.FIRST_CONFIRMING_DEAL
    met = [bots[index] for bots, match in matches for index in match.line_up]
    assert {"greedy", "rush"} <= {bot.name for bot in met}
    assert any(len(bots) > len(matches[0][0]) for bots, _ in matches), "earlier policies join the pool"


def test_a_best_response_meets_only_its_opponent(tmp_path, matches):
    result = analysis.train(simcore.load("ascension"), out=tmp_path / "new.toml", against="rush", games=10_000)
    assert {tuple(sorted(bots[index].name for index in match.line_up)) for bots, match in matches} == {
        ("rush", "tuned")
    }
    assert result.confirmation.b == "rush"


def test_each_race_gets_the_same_budget_and_the_others_stay_as_they_were(tmp_path, matches):
    setup, races = simcore.load("giants", players=4), simcore.load("giants").data.components.played(4)[1:]
    analysis.train(setup, out=tmp_path / "new.toml", start="heuristic", races=races, games=10_000)
    budgets = Counter()
    for bots, match in matches:
        # An arena holds the contenders and then the pool, which starts with the policy that training started from.
        pool = [bot.weights for bot in bots].index(setup.policy("heuristic").weights)
        for race, index in zip(setup.data.components.played(4), match.line_up, strict=True):
            budgets[race] += len(match.games) * (pool > 2 and index < pool)
    assert len({budgets[race] for race in races}) == 1
    assert budgets[races[0]] > 5000
    before, after = setup.policy("heuristic").weights, setup.policy(tmp_path / "new.toml").weights
    assert {race for race in before if before[race] != after[race]} <= set(races)
    assert "stand-in" in (tmp_path / "new.toml").read_text()


@pytest.mark.parametrize("style", ["thin", "void"])
def test_a_style_is_kept_through_training(tmp_path, style):
    setup = simcore.load("ascension")
    analysis.train(setup, out=tmp_path / "new.toml", start="heuristic", style=style.upper(), games=10_000)
    policy = setup.policy(tmp_path / "new.toml")
    assert policy.style == style
    assert (policy.weights["banisher"] >= 6) == (style == "thin")


def test_interrupted_training_keeps_its_best_policy_so_far(tmp_path, write):
    def interrupt(done, total):
        if done > 0.6 * total:
            raise KeyboardInterrupt

    setup, start = simcore.load("ascension", changes=BRAWL), write("pacifist.toml", PACIFIST)
    with pytest.raises(KeyboardInterrupt):
        analysis.train(setup, out=tmp_path / "new.toml", start=start, games=30_000, progress=interrupt)
    assert "Unfinished" in (tmp_path / "new.toml").read_text()
    assert analysis.duel(setup, tmp_path / "new.toml", start, games=1000).win.low > 0.6


def test_an_early_interruption_leaves_an_earlier_file_alone(write):
    def interrupt(done, total):
        raise KeyboardInterrupt

    earlier = write("mine.toml", PACIFIST)
    with pytest.raises(KeyboardInterrupt):
        analysis.train(simcore.load("ascension"), out=earlier, overwrite=True, progress=interrupt)
    assert earlier.read_text() == PACIFIST


def test_train_command(evenhand, tmp_path):
    command = ("train", "ascension", "--games", 10_000, "--out", "bots/mine.toml", "--from", "heuristic")
    result = evenhand(*command, "--json").json
    assert (result["start"], result["win"]) == ("heuristic", result["confirmation"]["win"])
    assert 8000 < result["games"] < 12_000
    assert "# Made by: evenhand train ascension --games 10000" in (tmp_path / "bots" / "mine.toml").read_text()
    assert evenhand("check", "ascension", "--policy", "bots/mine.toml").status == 0


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("ascension", "--out", "new.csv"), "must end in .toml"),
        (("ascension", "--out", "a:b=1.toml"), "without a colon"),
        (("ascension", "--out", "a" * 300 + ".toml"), "cannot be written"),
        (("ascension", "--out", "cards.toml"), "already exists"),
        (("ascension", "--out", "cards.toml", "--overwrite"), "is not a file of weights for ascension"),
        (("ascension", "--out", "cards.toml/new.toml"), "cannot be written"),
        (("ascension", "--out", "new.toml", "--from", "greedy"), '"greedy" is not a plain policy of weights'),
        (("ascension", "--out", "new.toml", "--from", "search"), "is not a plain policy of weights"),
        (("ascension", "--out", "new.toml", "--against", "nobody"), 'there is no policy "nobody"'),
        (("ascension", "--out", "new.toml", "--style", "mecana"), 'Did you mean "mechana"?'),
        (("ascension", "--out", "new.toml", "--race", "hill"), "ascension has no races"),
        (("ascension", "--out", "new.toml", "--games", 100), "at least 10,000 games"),
        (("giants", "--out", "new.toml", "--race", "hil"), 'Did you mean "hill"?'),
    ],
)
def test_bad_input_stops_training_before_any_game(evenhand, write, tmp_path, matches, args, message):
    cards = write("cards.toml", "[rules]\nhand_size = 6")
    status, _, err = evenhand("train", *args)
    assert (status, matches, list(tmp_path.iterdir())) == (2, [], [cards])
    assert message in err
    assert cards.read_text() == "[rules]\nhand_size = 6"
