"""Policy against policy: one seat of A among seats of B, with A in each seat in turn on the same deals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.stats.estimates import Estimate, Sums, mean, rate
from simcore.arena import Arena, Match, Outcomes, Progress
from simcore.runs.caps import are_many, diagnose
from simcore.runs.executors import Executor
from simcore.runs.runner import DEFAULT_SEED, check_batch, open_executor
from simcore.setups import FileName, Setup

DEFAULT_GAMES = 20_000
GROUPS = 50  # the deals are also summed in so many groups, for resampling


@dataclass(frozen=True)
class SideResult:
    """A in one seat, or as one side."""

    name: str
    win: Estimate
    baseline: Estimate | None  # B as the same side in the same company; None where the sides are only seats
    gain: Estimate | None  # the difference, paired on deals


@dataclass(frozen=True)
class Duel:
    """Capped games are counted, and are left out of every estimate."""

    a: str
    b: str
    players: int
    games: int
    capped: int
    fair: float  # what A would win if it were as strong as B
    win: Estimate
    margin: Estimate  # A's points less those of the best of the others
    sides: list[SideResult]
    cap_cause: str | None = None  # if too many games were capped for a verdict


def duel(
    setup: Setup,
    a: FileName,
    b: FileName,
    *,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Duel:
    """Policy `a` against policy `b` in the setup's game. `games` is rounded up to whole rotations of the seats."""
    check_batch(games, seed)
    deals = range(-(-games // setup.sides))
    first, second = setup.policy(a), setup.policy(b)
    with open_executor(threads, cluster) as executor:
        return compare(setup, first, second, deals, seed, executor, progress)


def compare(
    setup: Setup, a: Any, b: Any, deals: range, seed: int, executor: Executor, progress: Progress | None
) -> Duel:
    tally, total = DuelTally(setup.sides), len(deals) * line_ups_in_duel(setup)
    line_ups = rotations(setup.sides, 0, 1) + [(1,) * setup.sides] * _needs_baseline(setup)
    arena, done = setup.game.arena(setup.data, setup.players, [a, b]), 0
    for chunk, outcomes in play_line_ups(arena, line_ups, deals, seed, executor):
        tally.add(chunk, outcomes)
        done += len(chunk) * len(line_ups)
        if progress:
            progress(done, total)
    result = tally.result(a.name, b.name, setup.game.sides(setup.data, setup.players))
    cause = cap_cause(setup, a, b, seed) if are_many(tally.capped, tally.games) else None
    return replace(result, players=setup.players, cap_cause=cause)


def cap_cause(setup: Setup, a: Any, b: Any, seed: int) -> str:
    seats = tuple(b if seat % setup.sides else a for seat in range(setup.players))
    return diagnose(replace(setup, policies=seats), seed).cause


def _needs_baseline(setup: Setup) -> bool:
    """Sides may be unequal, and a lone player meets no other, so what A gains takes a further line-up of B alone."""
    return setup.unequal or setup.sides == 1


def line_ups_in_duel(setup: Setup) -> int:
    return setup.sides + _needs_baseline(setup)


def rotations(players: int, a: int, b: int) -> list[tuple[int, ...]]:
    return [tuple(a if side == seat else b for side in range(players)) for seat in range(players)]


def play_line_ups(
    arena: Arena, line_ups: Sequence[tuple[int, ...]], deals: range, seed: int, executor: Executor
) -> Iterator[tuple[range, list[Outcomes]]]:
    """Each chunk of the deals, with its outcomes under every line-up."""
    size = min(map(arena.games_per_chunk, line_ups))
    starts = deals[::size]
    matches = (Match(line_up, range(at, min(at + size, deals.stop))) for at in starts for line_up in line_ups)
    outcomes = executor.in_order(partial(arena.outcomes, seed), matches)
    try:
        for at in starts:
            yield range(at, min(at + size, deals.stop)), [next(outcomes) for _ in line_ups]
    finally:
        outcomes.close()


class DuelTally:
    """Sums over deals, which are the independent units: the rotations of one deal are related."""

    def __init__(self, players: int) -> None:
        self.players, self.games, self.capped = players, 0, 0
        self.sums: dict[Any, Sums] = {}
        self.groups = np.zeros((2, GROUPS))  # A's wins, and the finished games

    def add(self, deals: range, outcomes: Sequence[Outcomes]) -> None:
        """`outcomes` has A in each side in turn, and then perhaps B alone."""
        rotated = list(enumerate(outcomes[: self.players]))
        finished = np.array([~outcome.capped for _, outcome in rotated])
        wins = np.array([outcome.wins[:, side] for side, outcome in rotated])
        margins = np.array([outcome.margins()[:, side] for side, outcome in rotated])
        self.games, self.capped = self.games + finished.size, self.capped + int((~finished).sum())
        self._count("win", wins.sum(axis=0), finished.sum(axis=0))
        self._count("margin", (margins * finished).sum(axis=0), finished.sum(axis=0))
        for row, column in zip(self.groups, (wins, finished), strict=True):
            row += np.bincount(np.arange(deals.start, deals.stop) % GROUPS, column.sum(axis=0), GROUPS)
        for side in range(self.players):
            self._count(("win", side), wins[side], finished[side])
            for alone in outcomes[self.players :]:
                both = finished[side] & ~alone.capped
                self._count(("baseline", side), alone.wins[:, side], ~alone.capped)
                self._count(("gain", side), (wins[side] - alone.wins[:, side]) * both, both)

    def _count(self, key: Any, totals: NDArray[Any], observations: NDArray[Any]) -> None:
        x, n = totals.astype(float), observations.astype(float)
        parts = ((n > 0).sum(), x.sum(), n.sum(), (x * x).sum(), (x * n).sum(), (n * n).sum())
        self.sums[key] = Sums(*np.add(self.sums.get(key, Sums()), parts).tolist())

    def result(self, a: str, b: str, names: Sequence[str]) -> Duel:
        sums, paired = self.sums, ("gain", 0) in self.sums
        sides = [
            SideResult(
                name,
                rate(sums["win", side]),
                rate(sums["baseline", side]) if paired else None,
                mean(sums["gain", side]) if paired else None,
            )
            for side, name in enumerate(names)
        ]
        win, margin = rate(sums["win"]), mean(sums["margin"])
        fair = 1 / self.players if self.players > 1 else rate(sums["baseline", 0]).value or 0.0
        return Duel(a, b, self.players, self.games, self.capped, fair, win, margin, sides)
