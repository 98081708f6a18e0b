"""The part of a study that belongs to Assault of the Giants."""

import math

import numpy as np

from analysis.lab import FRESH, Lab
from analysis.studies.giants import cards, causes, identical, races, unknowns
from analysis.studies.inquiry import DRAWN, Step
from simcore.giants.drawing import ONLY_DRAWN, Drawer
from simcore.giants.model import Data
from simcore.setups import Setup

PANEL = ("tuned", "warlike", "heuristic", "tuned:errors=10%")
SCALE = 0.3  # a game takes ten times as long as one of Ascension
SEARCH = 30, 300  # rollouts a decision, and games
DRAWS, FEWEST_DRAWS = 70, 3  # the first grows with the root of the effort

STEPS = [
    Step("Races", races.measure),
    Step("Identical races", identical.measure),
    Step("Abilities", causes.measure_parts),
    Step("Neighbours", causes.measure_neighbours),
    Step("Resources and spells", cards.measure),
    Step("Unknown values", unknowns.measure),
    Step("What to change", races.propose),
]


def draws(lab: Lab, setup: Setup) -> list[Data] | None:
    """The games that every finding is tested on. There are none if no stand-in that is left has a range."""
    if not any(value.mark == "stand_in" and value.path[-1] not in ONLY_DRAWN for value in setup.data.values):
        return None
    drawer = Drawer(setup.data)
    count = max(round(DRAWS * math.sqrt(lab.effort)), FEWEST_DRAWS) * bool(drawer.unknowns)
    return [drawer.draw(np.random.default_rng([lab.seed, DRAWN * FRESH + draw]))[0] for draw in range(count)]
