"""How far a study or a search has come, and about how long the rest will take."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

WARM_UP = 2.0  # seconds of play before the pace is believed
OVERRUN = 0.15  # a step is taken to have at least this share of its games so far still to play


class Status(NamedTuple):
    step: int  # from 1
    steps: int
    title: str
    games: int  # played so far, in all steps
    seconds_left: float | None  # None while it cannot be told


class Forecast(NamedTuple):
    """Roughly what a step will play."""

    games: float
    slowness: float = 1  # the time of one of them, against a plain game's


@dataclass
class Progress:
    """The pace comes from the games that were really played, so a wrong forecast is forgotten when its step ends."""

    show: Callable[[Status], None] | None = None
    clock: Callable[[], float] = time.monotonic
    forecasts: Sequence[Forecast] = ()  # for each step, if they are known
    step: tuple[int, int, str] = (1, 1, "")
    games: int = 0
    before_step: int = 0
    started: float | None = None
    timed: float = 0  # plain games' worth since then

    def begin(self, step: int, steps: int, title: str) -> None:
        self.step, self.before_step = (step, steps, title), self.games
        self.reach(self.games)

    def reach(self, games: int, played: bool = True) -> None:
        """The clock starts after the first games, which may wait for a compile, and after any that were not played."""
        if not played:
            self.started, self.timed = None, 0
        elif self.started is not None:
            self.timed += (games - self.games) * (self._ahead[0].slowness if self._ahead else 1)
        elif games > self.games:
            self.started = self.clock()
        self.games = games
        if self.show:
            self.show(Status(*self.step, games, self._seconds_left()))

    def expect_alike(self, steps_done: int) -> None:
        """That each further step plays as many games as those that are done did on average."""
        self.forecasts = [Forecast(self.games / steps_done)] * self.step[1] if steps_done else ()

    @property
    def _ahead(self) -> Sequence[Forecast]:
        return self.forecasts[self.step[0] - 1 :]

    def _seconds_left(self) -> float | None:
        seconds = 0 if self.started is None else self.clock() - self.started
        if seconds < WARM_UP or not (self.timed and self._ahead):
            return None
        (now, *later), played = self._ahead, self.games - self.before_step
        rest = now._replace(games=max(now.games - played, OVERRUN * played))
        return seconds / self.timed * sum(each.games * each.slowness for each in (rest, *later))
