"""Gifts of cards as experiments: the same game from a fork onwards, with the gift and without."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from analysis.sampler import Arm, Experiment, Played, Sampler, chunk_of
from analysis.stats.jackknife import Array, Means
from simcore.arena import Match
from simcore.games.ascension.arena import AS_IT_ENDS, Arena
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.setups import Setup

# The share of the honor pool that is left. The pool drains slowly at first, so these are about halfway and four
# fifths of the way through the turns.
STAGES = {"early": 1.0, "mid": 0.8, "late": 0.4}
END = "end"
FUNDS_DEALS, FEWEST_FUNDS_DEALS = 3_000, 500

# What is observed of each gift. CAPPED is what it adds to the share of capped games.
WIN, HONOR, WITH, WITHOUT, TURN, CAPPED = range(6)


def giving(sampler: Sampler, setup: Setup, bot: Any, stage: str, gifts: Sequence[Sequence[str]]) -> Experiment:
    """By gift: what it adds to the chance of a win and to the lead in honor, and the rest of what is named above."""
    players, seed = setup.players, sampler.seed
    arena, line_up = Arena(setup.data, players, [bot]), (0,) * players

    def play(deals: range) -> Played:
        turn, won, lead, capped, _ = arena.gifts(
            seed, Match(line_up, deals), STAGES.get(stage, AS_IT_ENDS), [(), *gifts]
        )
        wins, lost = won.astype(float), capped[:, 1:] | capped[:, :1]
        gains = wins[:, 1:] - wins[:, :1], lead[:, 1:] - lead[:, :1]
        columns = *gains, wins[:, 1:], wins[:, :1], turn[:, None], capped[:, 1:] * 1 - capped[:, :1]
        seen = np.stack(np.broadcast_arrays(*columns), axis=-1)
        seen[lost, :CAPPED] = np.nan
        # A game that ended before the stage came has no place in it, whatever the gift.
        seen[(turn == 0) & (stage != END)] = np.nan
        return Played(seen, capped.size, int(capped.sum()))

    return Experiment(("gifts", arena, stage, gifts), play, max(chunk_of([Arm(arena, line_up)]) // (1 + len(gifts)), 1))


@dataclass(frozen=True)
class Stage:
    """The gifts of one stage under one bot."""

    means: Means
    names: Sequence[str]

    def of(self, name: str, what: int) -> Means:
        return self.means[self.names.index(name), what]

    @property
    def turn(self) -> float | None:
        turns = self.means[:, TURN].value
        return round(float(np.nanmean(turns)), 1) if np.isfinite(turns).any() else None


def measure_stage(
    sampler: Sampler, setup: Setup, stage: str, names: Sequence[str], deals: range | None = None
) -> Stage:
    """On the given deals, or else each card to the precision."""

    def experiment(cards: Sequence[int]) -> Experiment:
        gifts = [[names[card]] for card in cards]
        return giving(sampler, setup, setup.policies[0], stage, gifts).spread(cards, len(names))

    if deals is None:
        means = sampler.measure_each_precisely(experiment, len(names), lambda means: means[:, WIN].half_widths())
        return Stage(means, names)
    return Stage(sampler.measure(experiment(range(len(names))), deals), names)


def measure_funds(sampler: Sampler, setup: Setup, stage: str) -> Array:
    """By currency and cost, the share of the turns at this stage in which a player could pay that much."""
    seed, arena, line_up = sampler.seed, Arena(setup.data, setup.players, setup.policies[:1]), (0,) * setup.players

    def play(deals: range) -> Played:
        turn, _, _, capped, funds = arena.gifts(seed, Match(line_up, deals), STAGES[stage], [()])
        seen = np.where(turn[:, None, None] > 0, funds[:, :, None] >= np.arange(MAX_COST + 1), np.nan)
        return Played(seen, len(deals), int(capped.sum()))

    deals = sampler.budget(FUNDS_DEALS, fewest=FEWEST_FUNDS_DEALS)
    return sampler.measure(Experiment(("funds", arena, stage), play, chunk_of([Arm(arena, line_up)])), deals).value
