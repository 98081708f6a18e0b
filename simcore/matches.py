"""Games played for their results alone, with no logs and no run folder."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.crews import Crew
from simcore.policies import Policy

GAMES_A_ROLLOUT = 15  # at every decision of a game, one rollout costs about as much as so many plain games

Progress = Callable[[int, int], None]  # is told how many games are done, and how many there will be


class Outcomes(NamedTuple):
    """A row for each game, and a column for each side in the order of `Game.sides`."""

    wins: NDArray[np.float64]  # shares; all 0 in a capped game
    scores: NDArray[np.int64]
    capped: NDArray[np.bool_]  # for each game
    leads: NDArray[np.int64] | None = None  # where they do not follow from the scores, as in solo play

    def margins(self) -> NDArray[np.int64]:
        """Each side's lead over the best of the others."""
        if self.leads is not None:
            return self.leads
        second, best = np.sort(self.scores, axis=1)[:, -2:].T[:, :, None]
        margins: NDArray[np.int64] = self.scores - np.where(self.scores == best, second, best)
        return margins


class Match(NamedTuple):
    line_up: tuple[int, ...]  # for each side, the index of its policy
    games: range


class Arena(ABC):
    """A game's kernel, loaded with data and with any number of policies. Threads may share one."""

    seats_per_chunk: int  # as many as are played in under half a second
    data: Any
    players: int
    policies: Sequence[Policy]

    @abstractmethod
    def outcomes(self, seed: int, match: Match) -> Outcomes: ...

    @abstractmethod
    def lengths(self, seed: int, match: Match) -> tuple[Outcomes, NDArray[np.int16]]:
        """The outcomes, and each game's rounds."""

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker packs the kernel's records anew, since they are megabytes of mostly zeros."""
        return type(self), (self.data, self.players, self.policies)

    def games_per_chunk(self, line_up: Sequence[int]) -> int:
        effort = 1 + GAMES_A_ROLLOUT * sum(self.policies[index].rollouts for index in line_up)
        return max(self.seats_per_chunk // (self.players * effort), 1)

    def seat(self, index: int) -> dict[str, Any]:
        """The fields of the kernel's `Seat` for one of the policies."""
        errors, rollouts = self.policies[index].errors, self.policies[index].rollouts
        return {"policy": index, "errors": errors, "rollouts": rollouts, "plain": not (errors or rollouts)}


def play_matches(arena: Arena, seed: int, matches: Iterable[Match], crew: Crew) -> Generator[Outcomes, None, None]:
    """The outcomes of each match, in order. A match should be no longer than the arena's chunk."""
    return crew.in_order(partial(arena.outcomes, seed), matches)
