"""Experiments in which players are forbidden pieces, or given one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, cast

import numpy as np
from numpy.typing import NDArray

from analysis.sampler import FEWEST_DEALS, Experiment, Played
from analysis.stats.jackknife import Array, average
from analysis.store.results import Row
from analysis.studies.context import Context
from simcore.generic.arena import Arena
from simcore.kernel.moves import NO_PIECE

SURVEYED = range(2_000)  # deals, to see how often a piece is in the game
RAREST = 0.002  # a piece or pair in a smaller share of games gets no more deals than this one


class Treatment(NamedTuple):
    """Nobody may take the pieces that are `withheld`, but for one player who may take those that are `allowed`."""

    withheld: tuple[int, ...] = ()
    allowed: tuple[int, ...] = ()
    gift: int = NO_PIECE  # to that player


def alone(piece: int) -> Treatment:
    return Treatment((piece,), (piece,))


@dataclass(frozen=True)
class Trying:
    """With the arena's first policy in every seat. Seats that play alike count as one side, which is their mean."""

    arena: Arena
    seed: int
    unequal: bool

    @classmethod
    def of(cls, context: Context, policy: Any = None, data: Any = None) -> Self:
        arena = context.arena([policy or context.policy], data=data)
        return cls(cast(Arena, arena), context.sampler.seed, context.setup.unequal)

    @classmethod
    def retrained(cls, context: Context, data: Any) -> Self:
        """With the bot that a later command will have for this data."""
        return cls.of(context, context.setup.with_data(data).retrained().policies[0], data)

    def in_game(self, deals: range, groups: Sequence[Sequence[int]]) -> NDArray[np.bool_]:
        """By deal and group: whether all its pieces are in that game."""
        present = self.arena.in_game(self.seed, deals)
        return np.column_stack([present[:, list(group)].all(axis=1) for group in groups])

    def shares(self, groups: Sequence[Sequence[int]]) -> list[float]:
        """Of the games, that have each group."""
        return list(self.in_game(SURVEYED, groups).mean(axis=0)) if groups else []

    def deals(self, context: Context, wanted: float, groups: Sequence[Sequence[int]], fresh: int = 0) -> range:
        """A budget in which a usual one of these groups is in about so many games."""
        share = max(float(np.median(self.shares(groups))), RAREST)
        return context.sampler.budget(context.scale * wanted / share, fresh, round(FEWEST_DEALS / share))

    def gains(self, treatments: Sequence[Treatment]) -> Experiment:
        """By treatment and side: what it adds to the chance of a win, in the games that have all its pieces.

        That is against the same deal with nothing allowed or given. Where the seats play alike it need not be
        played, since their mean is then a fair share.
        """
        groups = [[*each.withheld, *[each.gift] * (each.gift != NO_PIECE)] for each in treatments]
        plain = [Treatment(each.withheld) for each in treatments]

        def play(deals: range) -> Played:
            rows, columns = np.nonzero(self.in_game(deals, groups))
            arms = np.array(
                [self._wins(rows + deals.start, each, columns) for each in [treatments, plain][: 1 + self.unequal]]
            )
            # A mean over only some of the seats would not be comparable with a fair share.
            gains = arms[0] - arms[1] if self.unequal else arms[0].mean(axis=1, keepdims=True) - 1 / self.arena.players
            seen = np.full((len(deals), len(treatments), gains.shape[1]), np.nan)
            seen[rows, columns] = gains
            return Played(seen, arms.size, int(np.isnan(arms).sum()))

        return Experiment(("gains", self.arena, treatments), play, self.chunk(len(treatments) * self.arena.players))

    def _wins(self, deals: NDArray[np.intp], treatments: Sequence[Treatment], which: NDArray[np.intp]) -> Array:
        """For each deal, under the treatment that `which` names: each seat's win when it is the one player."""
        players, seats = self.arena.players, np.arange(self.arena.players)
        _, forbidden, gifts = usual = self.arena.usual_trials(range(len(treatments) * players))
        for number, treatment in enumerate(treatments):
            games = number * players + seats
            forbidden[games[0] : games[-1] + 1, :, treatment.withheld] = True
            gifts[games, seats] = treatment.gift
            for piece in treatment.allowed:
                forbidden[games, seats, piece] = False
        games = (which[:, None] * players + seats).ravel()
        trials = usual._replace(deals=np.repeat(deals, players), forbidden=forbidden[games], gifts=gifts[games])
        outcomes = self.arena.tried(self.seed, trials).outcomes
        wins = np.where(outcomes.capped[:, None], np.nan, outcomes.wins).reshape(len(deals), players, players)
        return np.diagonal(wins, axis1=1, axis2=2)

    def uptake(self, pieces: Sequence[int]) -> Experiment:
        """In usual games, by piece and side: whether a player takes any, and then how many."""

        def play(deals: range) -> Played:
            outcomes, taken, in_game = self.arena.tried(self.seed, self.arena.usual_trials(deals))
            counted = in_game[:, pieces] & ~outcomes.capped[:, None]
            copies = np.where(counted[..., None], taken[:, :, pieces].transpose(0, 2, 1), np.nan)
            seen = np.stack([self.by_side(np.minimum(copies, 1)), self.by_side(copies)], axis=-1)
            return Played(seen, len(deals), int(outcomes.capped.sum()))

        return Experiment(("uptake", self.arena, pieces), play, self.chunk(1))

    def by_side(self, by_seat: Array) -> Array:
        return by_seat if self.unequal else average(by_seat, -1)[..., None]

    def chunk(self, games_a_deal: int) -> int:
        return max(self.arena.games_per_chunk((0,) * self.arena.players) // games_a_deal, 1)


def sides_of(context: Context) -> list[str]:
    setup = context.setup
    return setup.game.sides(setup.data, setup.players) if setup.unequal else [""]


def subject_of(name: str, side: str) -> str:
    return f"{name}, for {side}" if side else name


def piece_subject(row: Row) -> str:
    return subject_of(row["name"], row["side"])
