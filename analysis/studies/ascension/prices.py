"""What each card is worth as a gift at each stage, and the verdict on its price."""

import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from analysis.estimates import NO_DATA, Estimate, verdict
from analysis.lab import Lab
from analysis.ledger import POINTS
from analysis.sampling import Means
from analysis.studies.ascension import curves, gifts
from analysis.studies.ascension.gifts import HONOR, TURN, WIN
from simcore.ascension.exporting import is_built_in
from simcore.ascension.model import Card, Data
from simcore.setups import Setup


def for_sale(data: Data, card: Card) -> bool:
    return card.for_sale and card.name not in data.unpriced


def yardsticks(data: Data, kind: str) -> list[Card]:
    """The cards that a kind's curve is fitted to: the built-in ones as printed or, with too few of those, all."""
    cards = [card for card in data.cards if card.kind == kind and for_sale(data, card) and not card.price_varies]
    printed = [card for card in cards if is_built_in(data, card)]
    return printed if curves.can_fit([card.full_cost for card in printed]) else [card for card in cards if card.copies]


@dataclass(frozen=True)
class Stage:
    """The gifts of one stage under one bot, with the curves that they give."""

    means: Means
    places: dict[str, int]
    curves: dict[str, curves.Curve | None]

    def of(self, card: Card, what: int) -> Means:
        return self.means[self.places[card.name], what]

    @property
    def turn(self) -> float:
        turns = self.means[:, TURN].value
        return float(np.nanmean(turns)) if np.isfinite(turns).any() else np.inf


Mix = dict[str, float]  # the share of each stage in a verdict


class Price(NamedTuple):
    """A card's value in honor and the curve of its kind, at some moment of the game."""

    card: Card
    honor: Means
    curve: curves.Curve

    def fair_cost(self) -> Estimate:
        """In runes, beside any power that it also costs."""
        cost = self.curve.fair_cost(self.honor).shifted(-self.card.tree.power_cost)
        return cost.floored(0.0)

    def excess(self, comparisons: int = 1) -> Estimate:
        return self.curve.excess(self.honor, self.card.full_cost).in_unit(POINTS, comparisons)

    def fair_honor(self) -> Estimate:
        """The printed honor that would put it on the curve at its present cost."""
        fair = (self.curve.at(self.card.full_cost) - self.honor + self.card.honor).estimate()
        return NO_DATA if self.card.kind == "monster" else fair


def price_at(stages: Mapping[str, Stage], card: Card, mix: Mix) -> Price | None:
    parts = [(stages[name].of(card, HONOR), stages[name].curves.get(card.kind), share) for name, share in mix.items()]
    weighted = [(honor * share, curve.terms * share, curve.exchange * share) for honor, curve, share in parts if curve]
    if not card.for_sale or len(weighted) < len(parts):
        return None
    honor, terms, exchange = (reduce(operator.add, column) for column in zip(*weighted, strict=True))
    return Price(card, honor, curves.Curve(terms, exchange))


def fair_cost_at(stages: Mapping[str, Stage], card: Card, mix: Mix) -> Estimate:
    price = price_at(stages, card, mix)
    return price.fair_cost() if price else NO_DATA


def measure_stage(
    lab: Lab, setup: Setup, bot: Any, stage: str, cards: Sequence[Card], deals: range | None = None
) -> Stage:
    """These cards and their yardsticks, on the given deals or else to the precision."""
    data = setup.data
    standards = {card.kind: yardsticks(data, card.kind) for card in cards if card.for_sale and stage != gifts.END}
    names = dict.fromkeys(card.name for group in (cards, *standards.values()) for card in group)
    experiment = gifts.giving(lab, setup, bot, stage, [[name] for name in names])
    places = {n: i for i, n in enumerate(names)}
    if deals is None:
        means = lab.measure_precisely(experiment, lambda means: means[:, WIN].widest())
    else:
        means = lab.measure(experiment, deals)
    fitted = {}
    for kind, group in standards.items():
        rows = np.array([places[card.name] for card in group], int)
        fitted[kind] = curves.fit([card.full_cost for card in group], means[rows, WIN], means[rows, HONOR])
    return Stage(means, places, fitted)


def usual_turn(data: Data, card: Card, stages: Mapping[str, Stage], turns: Mapping[str, float]) -> float:
    """The mean turn in which it is taken or, if it never is, in which the cards nearest in cost are."""
    if card.name in turns:
        return turns[card.name]
    cost = fair_cost_at(stages, card, {"mid": 1}).value if card.name in data.unpriced else card.full_cost
    taken = [other for other in yardsticks(data, card.kind) if other.name in turns]
    if not taken or cost is None:
        return stages["mid"].turn
    nearest = min(abs(other.full_cost - cost) for other in taken)
    return fmean(turns[other.name] for other in taken if abs(other.full_cost - cost) == nearest)


def mix_at(stages: Mapping[str, Stage], turn: float) -> Mix:
    """A turn between two stages has some of each. Rounding to one would let a turn's delay reverse a verdict."""
    reached = {name: stage.turn for name, stage in stages.items() if np.isfinite(stage.turn)}
    if not reached or not np.isfinite(turn):
        return {"early": 1.0}
    shares = (float(np.interp(turn, list(reached.values()), row)) for row in np.eye(len(reached)))
    return {name: share for name, share in zip(reached, shares, strict=True) if share > 0}


def widened(estimate: Estimate, others: Sequence[Estimate]) -> Estimate:
    """By what it would be at either end of the interval of its turn."""
    doubt = max((abs(other.value - (estimate.value or 0)) for other in others if other.value is not None), default=0)
    if estimate.value is None or estimate.low is None or estimate.high is None:
        return estimate
    below, above = (math.hypot(abs(end - estimate.value), doubt) for end in (estimate.low, estimate.high))
    return Estimate(estimate.value, estimate.value - below, estimate.value + above, estimate.n)


def price_verdict(excess: Estimate, tolerance: float) -> str:
    judged = verdict(excess, 0, tolerance)
    if judged == "outside":
        return "underpriced" if (excess.value or 0) > 0 else "overpriced"
    return "fair" if judged == "inside" else judged
