"""Gifts of cards as experiments: the same game from a fork onwards, with the gift and without."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analysis.lab import Arm, Experiment, Lab, Played, chunk_of
from simcore.ascension.engine import AS_IT_ENDS, Arena
from simcore.matches import Match
from simcore.setups import Setup

# The share of the honor pool that is left. The pool drains slowly at first, so these are about halfway and four
# fifths of the way through the turns.
STAGES = {"early": 1.0, "mid": 0.8, "late": 0.4}
END = "end"

# What is observed of each gift. CAPPED is what it adds to the share of capped games.
WIN, HONOR, WITH, WITHOUT, TURN, CAPPED = range(6)


def giving(lab: Lab, setup: Setup, bot: Any, stage: str, gifts: Sequence[Sequence[str]]) -> Experiment:
    """By gift: what it adds to the chance of a win and to the lead in honor, and the rest of what is named above."""
    players, seed = setup.players, lab.seed
    arena, line_up = Arena(setup.data, players, [bot]), (0,) * players

    def play(deals: range) -> Played:
        turn, won, lead, capped = arena.gifts(seed, Match(line_up, deals), STAGES.get(stage, AS_IT_ENDS), [(), *gifts])
        wins, lost = won.astype(float), capped[:, 1:] | capped[:, :1]
        gains = wins[:, 1:] - wins[:, :1], lead[:, 1:] - lead[:, :1]
        columns = *gains, wins[:, 1:], wins[:, :1], turn[:, None], capped[:, 1:] * 1 - capped[:, :1]
        seen = np.stack(np.broadcast_arrays(*columns), axis=-1)
        seen[lost, :CAPPED] = np.nan
        # A game that ended before the stage came has no place in it, whatever the gift.
        seen[(turn == 0) & (stage != END)] = np.nan
        return Played(seen, capped.size, int(capped.sum()))

    return Experiment(play, max(chunk_of([Arm(arena, line_up)]) // (1 + len(gifts)), 1))
