"""The time that is left, by a clock that the test winds."""

import logging

import pytest

import analysis
import simcore
from analysis.progress import OVERRUN, Forecast, Progress
from cli.terminal import Notices, time_left


class Watched:
    def __init__(self, *forecasts):
        self.now, self.shown = 0.0, []
        self.progress = Progress(self.shown.append, lambda: self.now, forecasts)
        self.progress.begin(1, len(forecasts), "")

    def after(self, seconds, games, played=True):
        self.now += seconds
        self.progress.reach(self.progress.games + games, played)
        return self.shown[-1].seconds_left


def test_the_wait_for_a_compile_has_no_part_in_the_pace():
    watched = Watched(Forecast(1000), Forecast(3000))
    assert watched.after(120, 100) is None
    assert watched.after(4, 400) == pytest.approx((500 + 3000) / 100)


def test_a_slow_game_counts_for_many():
    watched = Watched(Forecast(10, slowness=50), Forecast(1000))
    watched.after(0, 1)
    assert watched.after(10, 4) == pytest.approx((5 * 50 + 1000) / 20)


def test_a_step_that_outruns_its_forecast_is_never_over_and_is_then_forgotten():
    watched = Watched(Forecast(100), Forecast(300))
    watched.after(0, 100)
    assert watched.after(9, 900) == pytest.approx((OVERRUN * 1000 + 300) / 100)
    watched.progress.begin(2, 2, "")
    assert watched.after(1, 100) == pytest.approx(2)


def test_games_that_a_resumed_study_recalls_have_no_part_in_the_pace():
    watched = Watched(Forecast(10_000))
    watched.after(0, 100)
    assert watched.after(3, 8_000, played=False) is None
    watched.after(1, 100)
    assert watched.after(3, 300) == pytest.approx(15)


def test_without_a_forecast_nothing_is_said():
    watched = Watched()
    watched.after(0, 100)
    assert watched.after(10, 100) is None


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (59, "under a minute left"),
        (200, "about 3 min left"),
        (1620, "about 25 min left"),
        (10_000, "about 3 hours left"),
    ],
)
def test_the_time_is_rounded(seconds, words):
    assert time_left(seconds) == words


@pytest.mark.parametrize("game", ["ascension", "giants"])
def test_a_search_foresees_its_games_within_a_factor_of_three(game, monkeypatch):
    """A game takes a second by this clock."""
    shown = []
    monkeypatch.setattr("analysis.sampler.Progress", lambda show: Progress(show, lambda: shown[-1].games))
    setup = simcore.load(game, players=2 if game == "ascension" else 3)
    analysis.balance(setup, house_rules=True, quick=True, tolerance=4, progress=shown.append)
    first = next(status for status in shown if status.seconds_left)
    assert first.step == 2
    assert 1 / 3 < first.seconds_left / (shown[-1].games - first.games) < 3


def test_a_notice_that_repeats_the_last_is_given_once(capsys):
    notices = Notices()
    for players in (2, 2, 2, 3):
        notices.emit(logging.makeLogRecord({"msg": f"Training for {players}.", "levelno": logging.INFO}))
    assert capsys.readouterr().err.splitlines() == ["Training for 2.", "Training for 3."]
