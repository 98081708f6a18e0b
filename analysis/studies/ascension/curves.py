"""Cost curves: what a card of each cost is usually worth, and so what a card should cost.

They are fitted in honor. Unlike a chance of winning it does not level off, and printed honor counts in it one for one.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.estimates import NO_DATA, Estimate
from analysis.sampling import Array, Means
from simcore.ascension.kernel.limits import MAX_COST

FEWEST_CARDS, FEWEST_COSTS = 4, 3
COSTS = np.linspace(0, MAX_COST, 100 * MAX_COST + 1)
SHAPES = ([0, 1, 2], [0, 1], [0, 2])  # powers of the cost


def can_fit(costs: Sequence[int]) -> bool:
    return len(costs) >= FEWEST_CARDS and len(set(costs)) >= FEWEST_COSTS


def _powers(costs: Array | float) -> Array:
    powers: Array = np.asarray(costs, float)[..., None] ** np.arange(3)
    return powers


@dataclass(frozen=True)
class Curve:
    terms: Means  # a, b and c of a + b * cost + c * cost ** 2
    exchange: Means  # the chance of a win that one honor is worth among these cards

    def at(self, cost: float) -> Means:
        return self.terms.combined(_powers(cost))

    def excess(self, honor: Means, cost: int) -> Means:
        """What a card is worth above the curve, in win chance."""
        return (honor - self.at(cost)) * self.exchange

    def fair_cost(self, honor: Means) -> Estimate:
        """Where the curve meets a card's worth. The interval is every cost that the data cannot rule out (Fieller)."""
        if not honor.n or not np.isfinite(honor.variance):
            return NO_DATA
        powers, deviations = _powers(COSTS), np.vstack([honor.deviations, self.terms.deviations])
        weights = np.column_stack([np.ones(len(COSTS)), -powers])
        variances = (weights @ (deviations @ deviations.T) * weights).sum(axis=1)
        above, half = honor.value - powers @ self.terms.value, honor.reach() * np.sqrt(np.maximum(variances, 0))
        value, low, high = _crossing(above), _crossing(above - half), _crossing(above + half)
        return Estimate(value, low, high, int(honor.n))


def _crossing(above: Array) -> float:
    """The first cost at which a card is no longer above the curve."""
    return round(float(COSTS[np.argmax(above <= 0)] if (above <= 0).any() else MAX_COST), 2)


def fit(costs: Sequence[int], wins: Means, honor: Means) -> Curve | None:
    """Least squares, among parabolas that never fall or flatten. None if these cards' worth does not rise with cost."""
    known = np.flatnonzero(np.isfinite(honor.variance) & (honor.n > 0))
    if not can_fit([costs[card] for card in known.tolist()]):
        return None
    powers, wins, honor = _powers(np.array(costs)[known]), wins[known], honor[known]
    fits = []
    for shape in SHAPES:
        solver = np.zeros((3, len(known)))
        solver[shape] = np.linalg.pinv(powers[:, shape])
        terms = honor.combined(solver)
        if (terms.value[shape[1:]] > 1e-9).all():
            fits.append((float(((powers @ terms.value - honor.value) ** 2).sum()), terms))
    exchange = (wins * honor).mean() / (honor * honor).mean()
    return Curve(min(fits, key=lambda entry: entry[0])[1], exchange) if fits and exchange.value > 0 else None
