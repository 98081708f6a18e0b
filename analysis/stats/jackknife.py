"""Means over deals, and intervals for any smooth function of them, by the jackknife.

The deals are summed in groups, and every quantity is carried along with its value when each group is left out. Arms
that were played on the same deals are then paired in whatever is computed from them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.stats.estimates import NO_DATA, Estimate, student, wilson
from analysis.store.results import POINTS, RATE

# With fewer, the standard error is so noisy that stopping on it would make the intervals too narrow.
GROUPS = 256
ROUNDING = 1e-12

Array = NDArray[np.float64]


@dataclass(frozen=True)
class Means:
    """An array of estimated quantities. Index it and do arithmetic on it as on any other."""

    replicates: Array  # along a further, last axis: from all deals, and then without each group
    n: NDArray[np.int64]  # the deals behind each

    def __getitem__(self, index: Any) -> "Means":
        return Means(self.replicates[index], self.n[index])

    def _with(self, other: "Means | float", operation: Callable[[Any, Any], Array]) -> "Means":
        with np.errstate(divide="ignore", invalid="ignore"):
            if isinstance(other, Means):
                return Means(operation(self.replicates, other.replicates), np.minimum(self.n, other.n))
            return Means(operation(self.replicates, other), self.n)

    def __add__(self, other: "Means | float") -> "Means":
        return self._with(other, np.add)

    def __sub__(self, other: "Means | float") -> "Means":
        return self._with(other, np.subtract)

    def __mul__(self, other: "Means | float") -> "Means":
        return self._with(other, np.multiply)

    def __truediv__(self, other: "Means | float") -> "Means":
        return self._with(other, np.divide)

    def mean(self) -> "Means":
        """Over the first axis."""
        return Means(self.replicates.mean(axis=0), self.n.min(axis=0))

    def combined(self, weights: Array) -> "Means":
        """Weighted sums over the first axis, which the last axis of `weights` matches."""
        sums = np.einsum("...i,ij->...j", weights, self.replicates)
        return Means(sums, np.full(sums.shape[:-1], self.n.min()))

    @property
    def value(self) -> Array:
        return self.replicates[..., 0]

    @property
    def deviations(self) -> Array:
        """For each group. Their products add up to the covariances."""
        without = self.replicates[..., 1:]
        with np.errstate(invalid="ignore"):
            deviations: Array = (without - without.mean(axis=-1, keepdims=True)) * np.sqrt(1 - 1 / GROUPS)
        return deviations

    @property
    def variance(self) -> Array:
        variance = (self.deviations**2).sum(axis=-1)
        return np.where(variance < (ROUNDING * self.value) ** 2, 0.0, variance)

    def reach(self, comparisons: int = 1) -> float:
        """The standard errors in a half-width."""
        return student(max(min(int(self.n.max(initial=0)), GROUPS) - 1, 1), comparisons)

    def half_widths(self, comparisons: int = 1) -> Array:
        """With 0 for a quantity that has none."""
        errors: Array = np.nan_to_num(np.sqrt(self.variance), posinf=0)
        return errors * self.reach(comparisons)

    def widest(self, comparisons: int = 1) -> float:
        return float(self.half_widths(comparisons).max(initial=0))

    def estimate(self, comparisons: int = 1) -> Estimate:
        """Of a single quantity. With several `comparisons`, all their intervals hold together at 95%."""
        value, n = float(self.value), int(self.n)
        if not n or not np.isfinite(value):
            return NO_DATA
        half = self.reach(comparisons) * float(np.sqrt(self.variance))
        return Estimate(value, value - half, value + half, n) if np.isfinite(half) else Estimate(value, None, None, n)

    def in_unit(self, unit: str, comparisons: int = 1) -> Estimate:
        if unit == POINTS:
            # A figure read off a curve, far beyond its range, could be a difference that no two chances can have.
            return self.estimate(comparisons).clipped(1)
        return self.rate(comparisons) if unit == RATE else self.estimate(comparisons)

    def rate(self, comparisons: int = 1) -> Estimate:
        """The same for a share, whose interval stays between 0 and 1 and is never empty."""
        value, n = float(self.value), int(self.n)
        if not n or not np.isfinite(value):
            return NO_DATA
        return wilson(value, float(np.nan_to_num(self.variance)), n, n, comparisons)


class Sample:
    """Adds up observations, so that memory does not grow with the number of deals."""

    def __init__(self) -> None:
        self.deals = 0
        self._totals = self._counts = np.zeros(0)

    def add(self, observations: Array) -> None:
        """The next deals, a row for each. NaN stands for nothing to observe."""
        if not self.deals:
            self._totals, self._counts = np.zeros((2, GROUPS, *observations.shape[1:]))
        for start in range(0, len(observations), GROUPS):
            block = observations[start : start + GROUPS]
            groups, seen = (self.deals + np.arange(len(block))) % GROUPS, ~np.isnan(block)
            self._totals[groups] += np.where(seen, block, 0)
            self._counts[groups] += seen
            self.deals += len(block)

    def state(self) -> dict[str, Any]:
        return {"deals": self.deals, "totals": self._totals, "counts": self._counts}

    def restore(self, state: dict[str, Any]) -> None:
        self.deals, self._totals, self._counts = int(state["deals"]), state["totals"], state["counts"]

    def means(self) -> Means:
        total, count = self._totals.sum(axis=0, keepdims=True), self._counts.sum(axis=0, keepdims=True)
        with np.errstate(divide="ignore", invalid="ignore"):
            means = np.concatenate([total / count, (total - self._totals) / (count - self._counts)])
        return Means(np.moveaxis(means, 0, -1), count[0].astype(np.int64))


def means_of(observations: Array) -> Means:
    sample = Sample()
    sample.add(observations)
    return sample.means()


def stacked(parts: Sequence[Means]) -> Means:
    """Along a new first axis."""
    return Means(np.stack([part.replicates for part in parts]), np.stack([part.n for part in parts]))


class Collection:
    """Keeps each job's observations apart."""

    def __init__(self) -> None:
        self.rows: list[Array] = []

    def add(self, observations: Array) -> None:
        self.rows.append(observations)

    def state(self) -> dict[str, Any]:
        return {"rows": np.array(self.rows)}

    def restore(self, state: dict[str, Any]) -> None:
        self.rows = list(state["rows"])


def average(observations: Array, axis: int | tuple[int, ...]) -> Array:
    """The mean of what was observed within a deal, or NaN."""
    with np.errstate(invalid="ignore"):
        means: Array = np.nansum(observations, axis=axis) / (~np.isnan(observations)).sum(axis=axis)
    return means
