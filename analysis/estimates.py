"""Rates and means with their intervals. The independent unit is the game, never the seat or the turn."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import NamedTuple

from scipy.special import stdtrit

CONFIDENCE = 0.95


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval, from `n` observations. What the data cannot give is None."""

    value: float | None
    low: float | None
    high: float | None
    n: int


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
    if not sums.n:
        return NO_DATA
    value, variance = sums.x / sums.n, sums.variance()
    trials = value * (1 - value) / variance if variance else sums.games
    z = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * comparisons))
    shrink = 1 + z**2 / trials
    middle = (value + z**2 / (2 * trials)) / shrink
    half = z * math.sqrt(value * (1 - value) / trials + (z / (2 * trials)) ** 2) / shrink
    return Estimate(value, min(max(middle - half, 0.0), value), max(min(middle + half, 1.0), value), int(sums.n))


def mean(sums: Sums) -> Estimate:
    """A Student interval. One game gives a value but no interval."""
    if not sums.n:
        return NO_DATA
    value = sums.x / sums.n
    if sums.games < 2:
        return Estimate(value, None, None, int(sums.n))
    error = math.sqrt(sums.variance() * sums.games / (sums.games - 1))
    half = float(stdtrit(sums.games - 1, (1 + CONFIDENCE) / 2)) * error
    return Estimate(value, value - half, value + half, int(sums.n))


def verdict(estimate: Estimate, target: float, tolerance: float) -> str:
    """Whether the truth is within `tolerance` of `target`: inside, outside, undecided or no data."""
    if estimate.low is None or estimate.high is None:
        return "no data"
    if estimate.low > target + tolerance or estimate.high < target - tolerance:
        return "outside"
    return "inside" if target - tolerance <= estimate.low and estimate.high <= target + tolerance else "undecided"
