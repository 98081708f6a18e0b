"""What Assault of the Giants adds to a study, an experiment and a training."""

import math
from collections.abc import Mapping

import numpy as np
import polars as pl

from analysis.games.giants import experiments, tables
from analysis.games.giants.doubts import doubts
from analysis.games.giants.study import cards, causes, identical, races, unknowns
from analysis.hooks import Hooks
from analysis.sampler import FRESH, Sampler
from analysis.studies.context import DRAWN, Step, usually
from simcore.games.giants.data.drawing import ONLY_DRAWN, Drawer
from simcore.games.giants.data.model import Data
from simcore.problems import listing
from simcore.setups import Setup

SHOWN = 3
DRAWS, FEWEST_DRAWS = 70, 3  # the first grows with the root of the effort


def draws(sampler: Sampler, setup: Setup) -> list[Data] | None:
    """The games that every finding is tested on. There are none if no stand-in that is left has a range."""
    if not any(value.mark == "stand_in" and value.path[-1] not in ONLY_DRAWN for value in setup.data.values):
        return None
    drawer = Drawer(setup.data)
    count = max(round(DRAWS * math.sqrt(sampler.effort)), FEWEST_DRAWS) * bool(drawer.unknowns)
    return [drawer.draw(np.random.default_rng([sampler.seed, DRAWN * FRESH + draw]))[0] for draw in range(count)]


def likes(tables: Mapping[str, pl.DataFrame], data: Data) -> list[str]:
    means = tables["players"].group_by("race").agg(pl.col("^(plays|points)_.*$").mean()).sort("race")
    sentences = []
    for row in means.iter_rows(named=True):
        plays, points = _most(row, "plays_"), _most(row, "points_")
        commands = [f"{name.capitalize()} {count:.1f}" for name, count in plays if name != "rest"][:SHOWN]
        sources = [f"{amount:.0f} from {name.replace('_', ' ')}" for name, amount in points[:SHOWN]]
        sentences.append(
            f"- {row['race'].capitalize()} plays {listing(commands)} times a game, and scores {listing(sources)}."
        )
    return sentences


def _most(row: Mapping[str, float], prefix: str) -> list[tuple[str, float]]:
    found = [(name.removeprefix(prefix), value) for name, value in row.items() if name.startswith(prefix)]
    return sorted(found, key=lambda pair: -pair[1])


class GiantsHooks(Hooks):
    steps = (
        Step("Races", races.measure, usually(80_000, 220_000)),
        Step("Identical races", identical.measure, usually(70_000)),
        Step("Abilities", causes.measure_parts, usually(380_000)),
        Step("Neighbours", causes.measure_neighbours, usually(180_000)),
        Step("Resources and spells", cards.measure, usually(230_000)),
        Step("Unknown values", unknowns.measure, unknowns.forecast),
        Step("What to change", races.propose, usually(10_000, 50_000)),
    )
    tallying = staticmethod(tables.tallying)
    draws = staticmethod(draws)
    doubts = staticmethod(doubts)
    likes = staticmethod(likes)
    measurements = staticmethod(experiments.measurements)
    suspects = staticmethod(experiments.suspects)
    house_rule = staticmethod(experiments.house_rule)
    touches = staticmethod(experiments.touches)


HOOKS = GiantsHooks()
