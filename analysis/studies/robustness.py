"""Whether a finding survives other bots, and other values for the stand-ins."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from analysis.stats.estimates import NO_DATA, Estimate, Sums, Z, rate
from analysis.stats.jackknife import Array, Means
from analysis.store.results import Row

HOLDS, FAILS, UNCLEAR = "holds", "fails", "unclear"
ROBUST, DEPENDS, UNSETTLED, STAND_INS = "robust", "depends on the bot", "unsettled", "rests on stand-ins"
FEWEST_BOTS = 3
NEARLY_ALL, MOST = 0.9, 0.8  # of the draws: the share that must show a finding, and the least that its interval allows


class Claim(NamedTuple):
    """That a quantity lies between two bounds."""

    low: float
    high: float
    slack: float  # by which an interval may stick out, so long as its value is inside

    def under(self, estimate: Estimate, claims: int = 1, bots: int = 1) -> str:
        """Under one of so many bots, as one of so many claims. One bot is enough to refute it, so each counts there."""
        refuting, confirming = estimate.widened(claims * bots), estimate.widened(claims)
        if estimate.value is None or refuting.low is None or refuting.high is None:
            return UNCLEAR
        if refuting.high < self.low or refuting.low > self.high:
            return FAILS
        near = self.low - self.slack <= (confirming.low or 0) and (confirming.high or 0) <= self.high + self.slack
        return HOLDS if near and self.low <= estimate.value <= self.high else UNCLEAR

    def across(self, draws: Sequence[Estimate]) -> Row:
        """Over draws of the stand-ins. Their luck could hide a finding, so it is taken out before one is refuted."""
        known = [draw for draw in draws if draw.half is not None]
        if not known:
            return {"share": NO_DATA, "lowest": None, "highest": None, "claim": FAILS}
        seen = np.array([draw.value for draw in known])
        true = without_luck(seen, float(np.mean([((draw.half or 0) / Z) ** 2 for draw in known])))
        shown, likely = (share_of((self.low <= values) & (values <= self.high)) for values in (seen, true))
        holds = (shown.value or 0) >= NEARLY_ALL and (shown.low or 0) >= MOST
        lowest, highest = np.quantile(true, [0.05, 0.95]).tolist()
        outcome = HOLDS if holds else FAILS if (likely.value or 0) < NEARLY_ALL else UNCLEAR
        return {"share": likely, "lowest": lowest, "highest": highest, "claim": outcome}


def share_of(holds: NDArray[np.bool_]) -> Estimate:
    return rate(Sums.of_trials(int(holds.sum()), len(holds)))


def without_luck(values: Array, luck: float) -> Array:
    """The values drawn in towards their mean, so that their variance is less by the sampling variance `luck`."""
    if len(values) < 2 or not values.var():
        return values
    drawn_in: Array = values.mean() + (values - values.mean()) * math.sqrt(max(1 - luck / values.var(ddof=1), 0))
    return drawn_in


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


ABOVE_ZERO = Claim(0, math.inf, 0)


def lead_of(means: Means, first: int) -> Means:
    """One of several quantities, less the highest of the others."""
    others = np.where(np.isnan(means.value) | (np.arange(len(means.value)) == first), -np.inf, means.value)
    return means[first] - means[int(others.argmax())]


def for_verdict(marked: str, verdict: str) -> str:
    """What the main bot leaves undecided cannot be robust."""
    return UNSETTLED if (marked, verdict) == (ROBUST, "undecided") else marked


def mark(by_bot: Iterable[str], across_draws: str = HOLDS) -> str:
    outcomes = list(by_bot)
    if across_draws == FAILS:
        return STAND_INS
    if FAILS in outcomes:
        return DEPENDS
    return ROBUST if len(outcomes) >= FEWEST_BOTS and {*outcomes, across_draws} == {HOLDS} else UNSETTLED


def weakest(marks: Iterable[str]) -> str:
    """The mark of a finding that rests on several claims."""
    found = set(marks)
    return next((one for one in (STAND_INS, DEPENDS) if one in found), ROBUST if found == {ROBUST} else UNSETTLED)
