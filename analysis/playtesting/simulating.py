"""Simulated games, as the figures that playtests are compared by."""

import numpy as np

from analysis.playtesting.figures import Samples, samples_of, simulated
from analysis.sampler import FRESH, Arm, Played, Sampler, chunk_of
from simcore.arena import Match, Outcomes
from simcore.setups import Setup

PLAYTESTS = 12  # fresh deals of their own
CLEARLY = 10  # by which one misfit must exceed another


def simulate(sampler: Sampler, setup: Setup, games: int, fresh: int = PLAYTESTS) -> Samples:
    """With the setup's first policy in every seat."""
    seed, arena = sampler.seed, setup.game.arena(setup.data, setup.players, setup.policies[:1])
    line_up, sides = (0,) * setup.players, setup.game.sides(setup.data, setup.players)
    chunk = min(chunk_of([Arm(arena, line_up)]), games)

    def play(first: int) -> Played:
        outcomes = arena.outcomes(seed, Match(line_up, range(first, first + chunk)))
        return Played(np.column_stack([*outcomes[:4]]).astype(float), chunk, int(outcomes.capped.sum()))

    rows = np.vstack(
        list(sampler.collect(("playtests", arena), play, range(fresh * FRESH, fresh * FRESH + games, chunk)))
    )
    wins, scores, capped, rounds = np.split(rows, np.cumsum([len(sides), len(sides), 1]), axis=1)
    outcomes = Outcomes(wins, scores.astype(np.int64), capped[:, 0] > 0, rounds[:, 0].astype(np.int16))
    return samples_of(simulated(outcomes), sides, setup.unequal)
