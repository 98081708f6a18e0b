"""Whether a finding survives other bots."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from analysis.estimates import Estimate

HOLDS, FAILS, UNCLEAR = "holds", "fails", "unclear"
ROBUST, DEPENDS, UNSETTLED = "robust", "depends on the bot", "unsettled"
FEWEST_BOTS = 3


class Claim(NamedTuple):
    """That a quantity lies between two bounds."""

    low: float
    high: float
    slack: float  # by which an interval may stick out, so long as its value is inside

    def under(self, estimate: Estimate) -> str:
        if estimate.value is None or estimate.low is None or estimate.high is None:
            return UNCLEAR
        if estimate.high < self.low or estimate.low > self.high:
            return FAILS
        near = self.low - self.slack <= estimate.low and estimate.high <= self.high + self.slack
        return HOLDS if near and self.low <= estimate.value <= self.high else UNCLEAR


def side_of(estimate: Estimate, target: float, tolerance: float) -> Claim:
    """That it is above the tolerance, below it or inside it, whichever the estimate is."""
    gap = (target if estimate.value is None else estimate.value) - target
    if gap > tolerance:
        return Claim(target + tolerance, math.inf, tolerance)
    if gap < -tolerance:
        return Claim(-math.inf, target - tolerance, tolerance)
    return Claim(target - tolerance, target + tolerance, tolerance)


def near(estimate: Estimate, band: float) -> Claim:
    return Claim((estimate.value or 0) - band, (estimate.value or 0) + band, band)


def for_verdict(marked: str, verdict: str) -> str:
    """What the main bot leaves undecided cannot be robust."""
    return UNSETTLED if (marked, verdict) == (ROBUST, "undecided") else marked


def mark(outcomes: Iterable[str]) -> str:
    outcomes = list(outcomes)
    if FAILS in outcomes:
        return DEPENDS
    return ROBUST if len(outcomes) >= FEWEST_BOTS and set(outcomes) == {HOLDS} else UNSETTLED
