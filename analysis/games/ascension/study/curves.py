"""Cost curves: what a card of each cost is usually worth at each stage, and so what a card should cost.

They are fitted in honor. Unlike a chance of winning it does not level off, and printed honor counts in it one for one.

Nobody has to take a card, so a card on offer is an option: it counts where it beats what its cost usually buys, and
does no harm where it does not. Its option value is averaged over the moments of a game at which its cost can be paid.
The fair cost is the one at which it has the option value of a typical card.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import fmean

import numpy as np
import scipy
from scipy.special import ndtr

from analysis.stats.estimates import NO_DATA, Estimate
from analysis.stats.jackknife import Array, Means
from simcore.games.ascension.rules.limits import MAX_COST

FEWEST_CARDS, FEWEST_COSTS = 4, 3
COSTS = np.linspace(0, MAX_COST, 10 * MAX_COST + 1)
MOMENTS = np.array([[1, 0, 0], [0.5, 0.5, 0], [0, 1, 0], [0, 0.5, 0.5], [0, 0, 1]])  # as shares of the three stages
# From game to game a card's worth varies around its mean, by about half of what one more cost buys.
SPREAD, LEAST_SPREAD = 0.5, 0.1
AFFORDABLE = 0.005  # of turns; a cost that is paid less often is advised only up to one above the dearest card's
HUBER, REWEIGHTINGS = 2.0, 5  # a card counts less in the fit beyond this many median residuals
RISING = 1e-9

Basis = Callable[[Array], Array]  # three terms for each cost, the first of them constant
# Ways to tie the three terms together, for when the free fit would fall or flatten.
FREE, LINEAR, SQUARE, FLAT = (np.eye(3)[:, terms] for terms in ([0, 1, 2], [0, 1], [0, 2], [0]))
UNBROKEN = np.array([[1, 0], [0, 1], [0, 1]])


def can_fit(costs: Sequence[int]) -> bool:
    return len(costs) >= FEWEST_CARDS and len(set(costs)) >= FEWEST_COSTS


def _parabola(costs: Array) -> Array:
    powers: Array = costs[:, None] ** np.arange(3)
    return powers


def _broken_line(corner: float, costs: Array) -> Array:
    return np.column_stack([np.ones(len(costs)), np.minimum(costs, corner), np.maximum(costs - corner, 0)])


@dataclass(frozen=True)
class Shape:
    """The curve in one of its possible shapes. A last axis runs over the jackknife's replicates."""

    basis: Basis
    terms: Array  # by stage and term
    spread: Array  # by moment
    affordable: Array  # by moment and whole cost
    typical: Array  # the option value of a typical card

    def par(self, costs: Array, replicates: slice = slice(None)) -> Array:
        """By stage and cost."""
        par: Array = self.basis(costs) @ self.terms[:, :, replicates]
        return par

    def _leads(self, honor: Array, costs: Array) -> tuple[Array, Array]:
        """By moment and cost: how many spreads a card is above the curve, and how much the moment counts."""
        above = np.tensordot(MOMENTS, honor[:, None] - self.par(costs, slice(honor.shape[-1])), 1)
        weights = np.array([np.interp(costs, np.arange(len(row)), row) for row in self.affordable])
        weights *= self.spread[:, None]
        return above / self.spread[:, None, None], (weights / weights.sum(axis=0))[..., None]

    def option_value(self, honor: Array, costs: Array) -> Array:
        """By cost: the expected gain over the curve for a player who may decline, in spreads."""
        leads, weights = self._leads(honor, costs)
        gains: Array = (weights * (leads * ndtr(leads) + np.exp(-(leads**2) / 2) / np.sqrt(2 * np.pi))).sum(axis=0)
        return gains

    def slopes(self, honor: Array, cost: float) -> Array:
        """By stage, what one more honor adds to the option value."""
        leads, weights = self._leads(honor[:, :1], np.array([cost]))
        slopes: Array = (weights * ndtr(leads))[:, 0, 0] / self.spread @ MOMENTS
        return slopes

    def _advantage(self, honor: Means, cost: float) -> Means:
        return Means(self.option_value(honor.replicates, np.array([cost]))[0] - self.typical, honor.n.min())

    def fair_cost(self, honor: Means, comparisons: int) -> Estimate:
        above = self.option_value(honor.replicates[:, :1], COSTS)[:, 0] - self.typical[0]
        value = _crossing(above)
        half = self._advantage(honor, value).estimate(comparisons).half or 0.0
        return Estimate(value, _crossing(above - half), _crossing(above + half), int(honor.n.min()))

    def surplus(self, honor: Means, cost: float) -> Means:
        """The honor that a card would have to lose for this cost to be fair."""
        point, at = honor.replicates[:, :1], np.array([cost])
        reach = np.abs(point - self.par(at, slice(1))[:, 0]).max() + (10 + self.typical[0]) * self.spread.max() * 10
        found: float = scipy.optimize.brentq(
            lambda less: self.option_value(point - less, at)[0, 0] - self.typical[0], -reach, reach
        )
        return self._advantage(honor - found, cost) / float(self.slopes(point - found, cost).sum()) + found


def _crossing(above: Array) -> float:
    """The first cost at which a card is no longer better than is typical."""
    if (above > 0).all():
        return MAX_COST
    at = int(np.argmax(above <= 0))
    return float(np.interp(0, [above[at], above[at - 1]], [COSTS[at], COSTS[at - 1]])) if at else 0.0


@dataclass(frozen=True)
class Curve:
    """A figure is the mean of the parabola's and the broken line's. Its interval covers the straight line's too."""

    shapes: Sequence[Shape]
    exchange: Means  # the chance of a win that one honor is worth among these cards
    dearest: int  # the highest cost that is advised

    def at(self, stage: int, cost: float) -> Means:
        return Means(np.mean([shape.par(np.array([cost]))[stage, 0] for shape in self.shapes[:2]], 0), self.exchange.n)

    def fair_cost(self, honor: Means, comparisons: int = 1) -> Estimate:
        """Of a card that has these values at the three stages."""
        return _envelope([shape.fair_cost(honor, comparisons) for shape in self.shapes])

    def surplus(self, honor: Means, cost: int) -> Estimate:
        return _envelope([shape.surplus(honor, cost).estimate() for shape in self.shapes])

    def excess(self, honor: Means, cost: int) -> Estimate:
        """The surplus as a chance of winning."""
        return _envelope([(shape.surplus(honor, cost) * self.exchange).estimate() for shape in self.shapes]).clipped(1)

    def stage_shares(self, honor: Means, cost: int) -> Array:
        """How much the value at each stage counts, for a card like this one that is fair at this cost."""
        slopes = [
            shape.slopes((honor - float(shape.surplus(honor, cost).value)).replicates, cost)
            for shape in self.shapes[:2]
        ]
        shares: Array = np.mean([each / each.sum() for each in slopes], axis=0)
        return shares


def _envelope(by_shape: Sequence[Estimate]) -> Estimate:
    if any(each.half is None for each in by_shape):
        return NO_DATA
    low, high = min(each.low or 0.0 for each in by_shape), max(each.high or 0.0 for each in by_shape)
    return Estimate(fmean(each.value or 0.0 for each in by_shape[:2]), low, high, by_shape[0].n)


def fit(costs: Sequence[int], wins: Means, honor: Means, affordable: Array) -> Curve | None:
    """`wins` and `honor` are by card and stage, and `affordable` by stage and cost. None if worth does not rise."""
    by_moment = MOMENTS @ affordable
    payable = np.flatnonzero(by_moment.mean(axis=0) > 0).max()
    known = np.flatnonzero(np.isfinite(honor.variance).all(axis=1) & (np.array(costs) <= payable))
    if not can_fit([costs[card] for card in known.tolist()]):
        return None
    at, wins, honor = np.array(costs, float)[known], wins[known], honor[known]
    dearest = max(min(int(at.max()) + 1, int(payable)), int(np.flatnonzero(by_moment.mean(axis=0) >= AFFORDABLE).max()))
    corner = float(np.clip(np.median(at), *np.unique(at)[[1, -2]]))
    forms = (
        (_parabola, (FREE, LINEAR, SQUARE)),
        (partial(_broken_line, corner), (FREE, UNBROKEN)),
        (_parabola, (LINEAR,)),
    )
    shapes = [_shape(basis, ties, at, honor.replicates, by_moment[:, : dearest + 1]) for basis, ties in forms]
    exchange = (wins * honor).mean().mean() / (honor * honor).mean().mean()
    rises = all(shape.terms[:, 1:, 0].any() for shape in shapes)
    return Curve(shapes, exchange, dearest) if rises and exchange.value > 0 else None


def _shape(basis: Basis, ties: Sequence[Array], costs: Array, honor: Array, affordable: Array) -> Shape:
    design = basis(costs)
    terms = np.array([_solver(design, ties, stage[:, 0]) @ stage for stage in honor.swapaxes(0, 1)])
    ends = np.array([costs.min(), costs.max()])
    rises = np.diff(basis(ends) @ terms[:, :, 0].T, axis=0)[0] / np.diff(ends)
    shape = Shape(basis, terms, np.maximum(SPREAD * MOMENTS @ rises, LEAST_SPREAD), affordable, np.zeros(1))
    values = np.array([shape.option_value(card, costs[at : at + 1])[0] for at, card in enumerate(honor)])
    middle_half = np.argsort(values[:, 0], kind="stable")[len(costs) // 4 : len(costs) - len(costs) // 4]
    return replace(shape, typical=values[middle_half].mean(axis=0))


def _solver(design: Array, ties: Sequence[Array], honor: Array) -> Array:
    """What turns the cards' values into the terms: least squares that rises, and that minds outliers less (Huber)."""
    weights = np.ones(len(honor))
    for _ in range(REWEIGHTINGS):
        missed = np.abs(honor - design @ np.linalg.lstsq(design * weights[:, None], honor * weights)[0]) + RISING
        weights = np.sqrt(np.minimum(HUBER * np.median(missed) / missed, 1))
    solvers = [(tie, np.linalg.pinv(design @ tie * weights[:, None]) * weights) for tie in (*ties, FLAT)]
    rising = [tie @ solver for tie, solver in solvers if (solver[1:] @ honor > RISING).all()]
    best: Array = min(rising, key=lambda solver: float((((design @ solver @ honor - honor) * weights) ** 2).sum()))
    return best
