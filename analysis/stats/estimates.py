"""Rates and means with their intervals. The independent unit is the game, never the seat or the turn."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from scipy.special import stdtrit

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval, from `n` observations. What the data cannot give is None."""

    value: float | None
    low: float | None
    high: float | None
    n: int

    def shifted(self, by: float) -> "Estimate":
        return self._mapped(lambda part: part + by)

    def scaled(self, by: float) -> "Estimate":
        return self._mapped(lambda part: part * by)

    def clipped(self, size: float) -> "Estimate":
        return self._mapped(lambda part: min(max(part, -size), size))

    def floored(self, least: float) -> "Estimate":
        return self._mapped(lambda part: max(part, least))

    def widened(self, comparisons: int) -> "Estimate":
        """So that the intervals of so many estimates hold together at 95% (Bonferroni)."""
        centre, widening = self.value or 0.0, NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons)) / Z
        return self if comparisons == 1 else self._mapped(lambda part: centre + (part - centre) * widening)

    def is_above_zero(self, comparisons: int) -> bool:
        """Even if it was picked as the best of so many."""
        return (self.widened(comparisons).low or 0) > 0

    def less(self, other: "Estimate") -> "Estimate":
        """The difference from an estimate that was made on other games."""
        if self.value is None or other.value is None or self.half is None or other.half is None:
            return NO_DATA
        value, half = self.value - other.value, math.hypot(self.half, other.half)
        return Estimate(value, value - half, value + half, min(self.n, other.n))

    @property
    def half(self) -> float | None:
        return None if self.low is None or self.high is None else (self.high - self.low) / 2

    def _mapped(self, rising: Callable[[float], float]) -> "Estimate":
        value, low, high = (None if part is None else rising(part) for part in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.n)


NO_DATA = Estimate(None, None, None, 0)


class Sums(NamedTuple):
    """Sums over the games that have any observations, with x a game's total and n its number of them."""

    games: float = 0
    x: float = 0
    n: float = 0
    xx: float = 0
    xn: float = 0
    nn: float = 0

    @classmethod
    def of_trials(cls, successes: int, games: int) -> "Sums":
        return cls(games, successes, games, successes, successes, games)

    def variance(self) -> float:
        """Of the ratio x / n, by the delta method, which allows for observations within a game being related."""
        ratio = self.x / self.n
        residuals = self.xx - 2 * ratio * self.xn + ratio**2 * self.nn
        return residuals / self.n**2 if residuals > 1e-12 * self.xx else 0.0


def rate(sums: Sums, comparisons: int = 1) -> Estimate:
    """A Wilson interval, for as many independent trials as would give the variance found between games.

    With several `comparisons`, all their intervals hold together at 95% (Bonferroni).
    """
    return wilson(sums.x / sums.n, sums.variance(), sums.games, int(sums.n), comparisons) if sums.n else NO_DATA


def wilson(value: float, variance: float, games: float, n: int, comparisons: int = 1) -> Estimate:
    trials = value * (1 - value) / variance if variance and 0 < value < 1 else games
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons))
    shrink = 1 + z**2 / trials
    middle = (value + z**2 / (2 * trials)) / shrink
    half = z * math.sqrt(max(value * (1 - value), 0) / trials + (z / (2 * trials)) ** 2) / shrink
    return Estimate(value, min(max(middle - half, 0.0), value), max(min(middle + half, 1.0), value), n)


def student(freedom: float, comparisons: int = 1) -> float:
    """How many standard errors an interval reaches to each side."""
    return float(stdtrit(freedom, 1 - (1 - CONFIDENCE) / (2 * comparisons)))


def mean(sums: Sums) -> Estimate:
    """A Student interval. One game gives a value but no interval."""
    if not sums.n:
        return NO_DATA
    value = sums.x / sums.n
    if sums.games < 2:
        return Estimate(value, None, None, int(sums.n))
    error = math.sqrt(sums.variance() * sums.games / (sums.games - 1))
    half = student(sums.games - 1) * error
    return Estimate(value, value - half, value + half, int(sums.n))


def verdict(estimate: Estimate, target: float, tolerance: float) -> str:
    """Whether the truth is within `tolerance` of `target`: inside, outside, undecided or no data."""
    if estimate.low is None or estimate.high is None:
        return "no data"
    if estimate.low > target + tolerance or estimate.high < target - tolerance:
        return "outside"
    return "inside" if target - tolerance <= estimate.low and estimate.high <= target + tolerance else "undecided"
