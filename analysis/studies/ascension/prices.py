"""What each card is worth as a gift at each stage, and the verdict on its price."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np

from analysis.estimates import NO_DATA, Estimate, verdict
from analysis.lab import Lab
from analysis.sampling import Means
from analysis.studies.ascension import curves, gifts
from analysis.studies.ascension.gifts import HONOR, TURN, WIN
from simcore.ascension.exporting import is_built_in
from simcore.ascension.model import Card, Data
from simcore.setups import Setup


def for_sale(data: Data, card: Card) -> bool:
    return card.pile != "starter" and card.name not in data.unpriced


def yardsticks(data: Data, kind: str) -> list[Card]:
    """The cards that a kind's curve is fitted to: the built-in ones as printed or, with too few of those, all."""
    cards = [card for card in data.cards if card.kind == kind and for_sale(data, card)]
    printed = list(filter(is_built_in, cards))
    return printed if curves.can_fit([card.cost for card in printed]) else [card for card in cards if card.copies]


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

    def fair_cost(self, card: Card) -> Estimate:
        curve = self.curves.get(card.kind)
        return curve.fair_cost(self.of(card, HONOR)) if curve and card.pile != "starter" else NO_DATA

    def excess(self, card: Card, comparisons: int = 1) -> Estimate:
        curve = self.curves.get(card.kind)
        # Far beyond its costs, the curve would give a difference that no two chances can have.
        return curve.excess(self.of(card, HONOR), card.cost).estimate(comparisons).clipped(1) if curve else NO_DATA

    def fair_honor(self, card: Card) -> Estimate:
        """The printed honor that would put it on the curve at its present cost."""
        curve = self.curves.get(card.kind)
        if not curve or card.kind == "monster":
            return NO_DATA
        return (curve.at(card.cost) - self.of(card, HONOR) + card.honor).estimate()


def measure_stage(
    lab: Lab, setup: Setup, bot: Any, stage: str, cards: Sequence[Card], deals: range | None = None
) -> Stage:
    """These cards and their yardsticks, on the given deals or else to the precision."""
    data = setup.data
    standards = {card.kind: yardsticks(data, card.kind) for card in cards if stage != gifts.END}
    names = dict.fromkeys(card.name for group in (cards, *standards.values()) for card in group)
    experiment, places = (
        gifts.giving(lab, setup, bot, stage, [[name] for name in names]),
        {n: i for i, n in enumerate(names)},
    )
    if deals is None:
        means = lab.measure_precisely(experiment, lambda means: means[:, WIN].widest())
    else:
        means = lab.measure(experiment, deals)
    fitted = {}
    for kind, group in standards.items():
        rows = np.array([places[card.name] for card in group], int)
        fitted[kind] = curves.fit([card.cost for card in group], means[rows, WIN], means[rows, HONOR])
    return Stage(means, places, fitted)


def usual_stage(data: Data, card: Card, stages: Mapping[str, Stage], turns: Mapping[str, float]) -> str:
    """The stage nearest to the mean turn in which it is taken or, if it never is, the cards nearest in cost are."""
    turn, cost = turns.get(card.name), stages["mid"].fair_cost(card).value if card.name in data.unpriced else card.cost
    taken = [other for other in yardsticks(data, card.kind) if other.name in turns]
    if turn is None and taken and cost is not None:
        nearest = min(abs(other.cost - cost) for other in taken)
        turn = fmean(turns[other.name] for other in taken if abs(other.cost - cost) == nearest)
    return "mid" if turn is None else nearest_stage(stages, turn)


def nearest_stage(stages: Mapping[str, Stage], turn: float) -> str:
    return min(stages, key=lambda name: abs(stages[name].turn - turn))


def price_verdict(excess: Estimate, tolerance: float) -> str:
    judged = verdict(excess, 0, tolerance)
    if judged == "outside":
        return "underpriced" if (excess.value or 0) > 0 else "overpriced"
    return "fair" if judged == "inside" else judged
