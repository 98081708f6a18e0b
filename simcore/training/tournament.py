"""Ranks a field of policies by games in which they share the seats with a pool of others."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.arena import Match, Outcomes
from simcore.game import Game
from simcore.runs.executors import Executor
from simcore.training.optimiser import Space

# Deals from here on are beyond any run, duel or ladder, so nothing is ever measured on a deal that trained it.
FIRST_TRAINING_DEAL = 1 << 40
WIN_SHARE = 0.3  # of a game's merit; the rest follows the margin of points, which is far less noisy
CLOSE_GAME = 0.4  # in standard deviations of the margin
FEWEST_ROTATIONS = 4
FEWEST_MATCHES = 32  # in each learning seat


@dataclass(frozen=True)
class TrainingPlan:
    start: Any
    style: str
    spaces: dict[str, Space]  # for each role that is to learn
    opponent: Any | None
    games: int
    generations: int | None = None  # in a stage, if fewer than the game's usual


class Merits(NamedTuple):
    """For one role: each contender's mean merit, and its standard error."""

    means: NDArray[np.float64]
    errors: NDArray[np.float64]


class Tournament:
    """Every contender gets the same deals, seats and pool members. Contenders that meet are drawn at random."""

    def __init__(
        self,
        game: Game,
        data: Any,
        players: int,
        plan: TrainingPlan,
        seed: int,
        executor: Executor,
        count: Callable[[int], None],
    ) -> None:
        """Where the plan has an opponent, a contender meets only that. `count` is told how many games are played."""
        self.game, self.data, self.players, self.seed, self.executor, self.count = (
            game,
            data,
            players,
            seed,
            executor,
            count,
        )
        self.roles = game.roles(data, players)
        self.sides, self.learning = (
            len(self.roles),
            [side for side, role in enumerate(self.roles) if role in plan.spaces],
        )
        self.at_once = 1 if plan.opponent else min(max(self.sides - max(self.sides // 3, 1), 1), len(self.learning))
        self.random = np.random.default_rng(seed)
        self.next_deal, self.played = FIRST_TRAINING_DEAL, 0

    def rank(
        self, contenders: Sequence[Any], pool: Sequence[Any], odds: Sequence[float], games: int
    ) -> dict[str, Merits]:
        """Play about so many games. `odds` are each pool member's chance of a seat."""
        arena = self.game.arena(self.data, self.players, [*contenders, *pool])
        # Whole rotations of the learning seats give each role exactly the same number of games.
        seatings = len(self.learning) * max(FEWEST_MATCHES // len(contenders), FEWEST_ROTATIONS)
        slowest = min(arena.games_per_chunk([index] * self.sides) for index in range(len(contenders) + len(pool)))
        seatings *= -(-games // (seatings * len(contenders) * slowest))
        deals = max(round(games / (seatings * len(contenders))), 1)
        matches = list(self._schedule(len(contenders), odds, seatings, deals))
        outcomes = []
        for outcome in self.executor.in_order(partial(arena.outcomes, self.seed), matches):
            outcomes.append(outcome)
            self.played += deals
            self.count(self.played)
        line_ups = np.array([match.line_up for match in matches]).reshape(seatings, len(contenders), -1)
        return self._by_role(line_ups, _merits(outcomes).reshape(line_ups.shape))

    def _schedule(self, contenders: int, odds: Sequence[float], seatings: int, deals: int) -> Iterator[Match]:
        for seating in range(seatings):
            if seating % len(self.learning) == 0:
                rotation = self.random.permutation(self.learning)
            others = contenders + self.random.choice(len(odds), self.sides, p=np.divide(odds, sum(odds)))
            line_ups = np.tile(others, (contenders, 1))
            for side in np.roll(rotation, seating)[: self.at_once]:
                line_ups[:, side] = self.random.permutation(contenders)
            self.next_deal += deals
            yield from (Match(tuple(row), range(self.next_deal - deals, self.next_deal)) for row in line_ups.tolist())

    def _by_role(self, line_ups: NDArray[np.int64], merits: NDArray[np.float64]) -> dict[str, Merits]:
        samples: dict[str, list[NDArray[np.float64]]] = {}
        for seating, side in np.argwhere(line_ups[:, 0] < line_ups.shape[1]):
            in_order = merits[seating, line_ups[seating, :, side].argsort(), side]
            samples.setdefault(self.roles[side], []).append(in_order - in_order.mean())
        return {
            role: Merits(np.mean(rows, axis=0), np.std(rows, axis=0, ddof=1) / np.sqrt(len(rows)))
            for role, rows in samples.items()
        }


def _merits(outcomes: Sequence[Outcomes]) -> NDArray[np.float64]:
    """Each side's mean merit in each match, from 0 to 1. A capped game has none, so that stalling never pays."""
    margins = np.array([outcome.margins() for outcome in outcomes])
    closeness = 0.5 + 0.5 * np.tanh(margins / max(2 * CLOSE_GAME * margins.std(), 1))
    wins, capped = np.array([outcome.wins for outcome in outcomes]), np.array([outcome.capped for outcome in outcomes])
    merits: NDArray[np.float64] = ((WIN_SHARE * wins + (1 - WIN_SHARE) * closeness) * ~capped[:, :, None]).mean(axis=1)
    return merits
