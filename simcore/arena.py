"""A game's kernel, loaded with data and policies, as Python sees it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.live import LiveGame
from simcore.policies import Policy
from simcore.problems import refuse

if TYPE_CHECKING:
    import pyarrow as pa

    from simcore.kernel.audit import Audit

ENOUGH_ROWS = 1_000_000  # of one table; a chunk with more is split, which bounds memory and time
GAMES_A_ROLLOUT = 15  # at every decision of a game, one rollout costs about as much as so many plain games

Progress = Callable[[int, int], None]  # is told how many games are done, and how many there will be


class Outcomes(NamedTuple):
    """A row for each game, and a column for each side in the order of `Game.sides`."""

    wins: NDArray[np.float64]  # shares; all 0 in a capped game
    scores: NDArray[np.int64]
    capped: NDArray[np.bool_]  # for each game
    rounds: NDArray[np.int16]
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


class Chunk(NamedTuple):
    games: range
    tables: "dict[str, pa.Table]"


class Story(NamedTuple):
    """One game as a readable log, and each seat's final score."""

    lines: list[str]
    scores: list[int]


class Arena(ABC):
    """A game's kernel, loaded with data and with any number of policies. Threads may share one."""

    seats_per_chunk: int  # as many as are played in under half a second
    data: Any
    players: int
    policies: Sequence[Policy]

    @abstractmethod
    def outcomes(self, seed: int, match: Match) -> Outcomes: ...

    @abstractmethod
    def play(self, seed: int, match: Match, logged: bool) -> Chunk:
        """Play these games, or only the first of them if their logs grow too large. Unlogged, they give `players`."""

    @abstractmethod
    def narrate(self, seed: int, match: Match) -> Story:
        """Of a match of one game."""

    @abstractmethod
    def audit(self, seed: int, match: Match) -> "Audit":
        """Play with a second look at every decision."""

    def live(self, seed: int, match: Match, seat: int, cards: Sequence[str]) -> LiveGame:
        """A match of one game, with a person in a seat who starts with these further cards."""
        raise refuse("GAME", "its moves are too many to list, so a person cannot play it here")

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker packs the kernel's records anew, since they are megabytes of mostly zeros."""
        return type(self), (self.data, self.players, self.policies)

    def games_per_chunk(self, line_up: Sequence[int]) -> int:
        effort = 1 + GAMES_A_ROLLOUT * sum(self.policies[index].rollouts for index in line_up)
        return max(self.seats_per_chunk // (self.players * effort), 1)

    def seat(self, index: int, audited: bool = False) -> dict[str, Any]:
        """The fields of the kernel's `Seat` for one of the policies."""
        errors, rollouts = self.policies[index].errors, self.policies[index].rollouts
        return {"policy": index, "errors": errors, "rollouts": rollouts, "plain": not (errors or rollouts or audited)}

    def names(self, match: Match) -> list[str]:
        return [self.policies[index].name for index in match.line_up]


class Engine(NamedTuple):
    """An arena with a policy in each seat."""

    arena: Arena
    line_up: tuple[int, ...]

    @property
    def games_per_chunk(self) -> int:
        return self.arena.games_per_chunk(self.line_up)

    def play(self, seed: int, games: range, logged: bool = True) -> Chunk:
        return self.arena.play(seed, Match(self.line_up, games), logged)

    def narrate(self, seed: int, index: int) -> Story:
        return self.arena.narrate(seed, Match(self.line_up, range(index, index + 1)))

    def live(self, seed: int, seat: int, cards: Sequence[str] = ()) -> LiveGame:
        return self.arena.live(seed, Match(self.line_up, range(1)), seat, cards)
