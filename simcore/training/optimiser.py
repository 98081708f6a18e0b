"""One role's weights as a point for the optimiser, and the optimiser that moves it."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from simcore.policies import Weights

Point = NDArray[np.float64]  # each free weight, from 0 at the low end of its range to 1 at the high end

DECIMALS = 3
AVERAGED = 0.3  # of the generations so far
# In merit, for a weight a whole range away from its start. A weight that the game never tests then stays put.
DRIFT_COST = 0.01
OVERSHOOT_COST = 0.3


class Space:
    def __init__(self, ranges: Mapping[str, tuple[float, float]], start: Weights) -> None:
        self.start = start | {name: float(np.clip(start[name], *ranges[name])) for name in ranges}
        self.free = [name for name, (low, high) in ranges.items() if low < high]
        self.low, self.high = np.array([ranges[name] for name in self.free], float).T
        self.origin: Point = (np.array([self.start[name] for name in self.free]) - self.low) / (self.high - self.low)

    def weights(self, point: Point) -> Weights:
        values = np.round(self.low + point[: len(self.free)].clip(0, 1) * (self.high - self.low), DECIMALS)
        return self.start | dict(zip(self.free, (values + 0.0).tolist(), strict=True))  # never -0.0

    def cost(self, point: Point) -> float:
        drift, overshoot = point - self.origin, point - point.clip(0, 1)
        return float(DRIFT_COST * drift @ drift + OVERSHOOT_COST * overshoot @ overshoot)


class Optimiser:
    """CMA-ES with a diagonal covariance, which is all that a hundred noisy generations can learn."""

    def __init__(self, space: Space, step: float, candidates: int, seed: int) -> None:
        from cmaes import SepCMA  # which brings in all of scipy.stats, and takes a second

        self.space = space
        # CMA-ES needs two dimensions, so a lone weight gets a second that means nothing.
        self.strategy = SepCMA(
            np.resize(space.origin, max(len(space.free), 2)), step, population_size=candidates, seed=seed
        )
        self.points: list[Point] = []
        self.means: list[Point] = []

    def ask(self) -> list[Weights]:
        self.points = [self.strategy.ask() for _ in range(self.strategy.population_size)]
        return [self.space.weights(point) for point in self.points]

    def tell(self, merits: Sequence[float]) -> None:
        losses = [self.space.cost(point) - merit for point, merit in zip(self.points, merits, strict=True)]
        self.strategy.tell(list(zip(self.points, losses, strict=True)))
        self.means.append(self.strategy.mean.copy())

    def estimate(self) -> Weights:
        """The average of the latest means, since any one of them is jolted by its generation's luck."""
        return self.space.weights(np.mean(self.means[int(len(self.means) * (1 - AVERAGED)) :], axis=0))
