"""What a what-if measures, in the baseline and in each variant alike."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from analysis.sampler import FIRST_LOOK, Arm, Experiment, Sampler, Scores
from analysis.stats.jackknife import Array, Means, Sample
from analysis.store.results import NUMBER, RATE
from simcore.setups import Setup

SIDES, GAME, CHANGED, FACTIONS, OTHERS = "seats or races", "the game", "changed pieces", "factions", "other pieces"
GROWTH = 1.12  # of the deals, from one look to the next


class Metric(NamedTuple):
    subject: str  # empty for the game as a whole
    measure: str
    unit: str
    group: str
    means: Means

    @property
    def name(self) -> str:
        return f"{self.subject}.{self.measure}" if self.subject else self.measure


class Design(NamedTuple):
    experiment: Experiment
    read: Callable[[Means], list[Metric]]


class Measurement(NamedTuple):
    key: str  # measurements with the same key share the baseline's games
    design: Callable[[Sampler, Setup], Design | None]  # None where there is no such piece
    deals: int  # its budget, or the least that a headline gets
    headline: bool = False


def self_play(sampler: Sampler, setup: Setup, what: str, observe: Callable[[Scores], Array]) -> Experiment:
    arena = setup.game.arena(setup.data, setup.players, setup.policies[:1])
    return sampler.contest((what,), [Arm(arena, (0,) * setup.players)], observe)


def sides(sampler: Sampler, setup: Setup) -> Design:
    def read(means: Means) -> list[Metric]:
        names = enumerate(setup.game.sides(setup.data, setup.players))
        rows = [Metric(name, "win", RATE, SIDES, means[side]) for side, name in names]
        return [*rows, Metric("", "capped", RATE, GAME, means[-1])]

    def observe(scores: Scores) -> Array:
        return np.column_stack([scores.wins[:, 0], np.isnan(scores.wins[:, 0, 0])])

    return Design(self_play(sampler, setup, "sides", observe), read)


def capped(sampler: Sampler, setup: Setup) -> Design:
    experiment = sides(sampler, setup).experiment.narrowed(slice(-1, None))
    return Design(experiment, lambda means: [Metric("", "capped", RATE, GAME, means[0])])


def overall(setup: Setup, rounds: Means, scores: Means) -> list[Metric]:
    names = enumerate(setup.game.sides(setup.data, setup.players))
    own = [Metric(name, "score", NUMBER, SIDES, scores[side]) for side, name in names if setup.unequal]
    return [
        Metric("", "rounds", NUMBER, GAME, rounds),
        Metric("", "score", NUMBER, GAME, scores.mean() * (setup.sides / setup.players)),
        *own,
    ]


@dataclass
class Series:
    """One measurement, at a rising number of deals. Each look is kept, as variants stop at different ones."""

    sampler: Sampler
    measurement: Measurement
    design: Design | None
    sample: Sample = field(default_factory=Sample)
    looks: list[dict[str, Metric]] = field(default_factory=list)

    def at(self, look: int) -> dict[str, Metric]:
        if self.design is None:
            return {}
        first = len(self.sampler.budget(self.measurement.deals))
        if self.measurement.headline:
            first = max(first, FIRST_LOOK, math.ceil(3 / self.sampler.precision))
        while len(self.looks) <= look:
            deals = range(self.sample.deals, math.ceil(first * GROWTH ** len(self.looks)))
            means = self.sampler.measure(self.design.experiment, deals, self.sample)
            self.looks.append({metric.name: metric for metric in self.design.read(means)})
        return self.looks[look]


def paired(before: Series, after: Series) -> tuple[dict[str, Metric], dict[str, Metric]]:
    """Both on the same deals: for a headline, so many that each change is within the precision."""
    look, precision = 0, before.sampler.precision
    while True:
        old, new = before.at(look), after.at(look)
        changes = (new[name].means - old[name].means if name in old else new[name].means for name in new)
        widest = max((change.widest() for change in changes), default=0) if before.measurement.headline else 0
        if widest <= precision:
            return old, new
        look += max(math.floor(2 * math.log(widest / precision, GROWTH)), 1)
