"""What each card should cost, and the verdict on the cost that it has."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from analysis.games.ascension.study import curves
from analysis.games.ascension.study.curves import can_fit
from analysis.games.ascension.study.gifts import HONOR, STAGES, WIN, Stage, measure_funds, measure_stage
from analysis.sampler import Sampler
from analysis.stats.estimates import NO_DATA, Estimate
from analysis.stats.jackknife import Array, Means, stacked
from analysis.studies.robustness import Claim
from simcore.games.ascension.bots.measuring import NEUTRAL_COST
from simcore.games.ascension.data.boxes import BOXES
from simcore.games.ascension.data.comparing import is_built_in
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.rules.limits import MAX_CARDS
from simcore.problems import fold
from simcore.setups import Setup

CURRENCIES = ("runes", "power")  # in the kernel's order
UNDERPRICED, OVERPRICED, TOO_STRONG, TOO_WEAK = MISPRICED = "underpriced", "overpriced", "too strong", "too weak"
FAIR, UNDECIDED, TOO_FEW = "fair", "undecided", "too few to compare"
CHEAPEST = 1
HALF = 0.5  # beyond which another whole cost is nearer
NEAR = 0.75  # within which a cost is fair; a card that is halfway between two costs is fair at both
ROUGH_DEALS = 1_500


class References(NamedTuple):
    data: Data  # the game, with a copy to give of each reference card that the designer has edited
    costs: Mapping[str, Mapping[str, int]]  # by currency and name
    own: frozenset[str]  # the currencies in which the game is priced against its own cards


def currency_of(card: Card) -> str:
    return CURRENCIES[card.kind == "monster"]


def _fixed_price(data: Data, currency: str) -> list[Card]:
    cards = (card for card in data.cards if card.for_sale and card.copies and not card.price_varies)
    return [card for card in cards if currency_of(card) == currency]


def own_currencies(data: Data) -> frozenset[str]:
    """Those in which most built-in cards are removed or edited, so long as the game has enough cards for a curve.

    A game of the designer's own is never priced against Ascension.
    """

    def is_own(currency: str) -> bool:
        cards = _fixed_price(data, currency)
        kept = sum(is_built_in(data, card) for card in cards)
        enough = can_fit(sorted(card.full_cost for card in cards)[1:])
        return data.is_own_game or (2 * kept < len(_fixed_price(builtin(data.sets), currency)) and enough)

    return frozenset(filter(is_own, CURRENCIES))


def references_in(data: Data, own: frozenset[str]) -> References:
    """In the other currencies they are the built-in cards as printed, whether or not they are dealt."""
    costs, copies = dict[str, dict[str, int]](), list[Card]()
    for currency in CURRENCIES:
        costs[currency] = {}
        cards = _fixed_price(data if currency in own else builtin(data.sets), currency)
        for card in (card for card in cards if fold(card.name) in data.by_name):
            if not _plays_alike(card, data.by_name[fold(card.name)]):
                if len(data.cards) + len(copies) == MAX_CARDS:
                    continue
                copies.append(card := card.model_copy(update={"name": _unused_name(data, copies, card), "copies": 0}))
            costs[currency][card.name] = card.full_cost
    return References(data.with_cards(copies), costs, own)


def _plays_alike(card: Card, other: Card) -> bool:
    return all(getattr(card, name) == getattr(other, name) for name in ("kind", "faction", "honor", "tree"))


def _unused_name(data: Data, others: list[Card], card: Card) -> str:
    """Marked with a set, so that an effect that names the card means this copy too."""
    taken = {*data.by_name, *(fold(other.name) for other in others)}
    return next(name for code in BOXES if fold(name := f"{card.printed_name} ({code})") not in taken)


class Price(NamedTuple):
    """A card, with its value in honor at each stage and the curve that it is set against."""

    card: Card
    honor: Means
    curve: curves.Curve

    def fair_cost(self, comparisons: int = 1) -> Estimate:
        """In runes, beside any power that it also costs."""
        return self.curve.fair_cost(self.honor, comparisons).shifted(-self.card.tree.power_cost).floored(0.0)

    @property
    def dearest(self) -> int:
        return max(self.curve.dearest - self.card.tree.power_cost, CHEAPEST)

    def best_cost(self) -> int:
        return min(max(round(self.fair_cost().value or 0), CHEAPEST), self.dearest)

    def has_fair_cost(self) -> bool:
        return abs((self.fair_cost().value or 0) - self.best_cost()) <= NEAR

    def costing(self, cost: int) -> "Price":
        return self._replace(card=self.card.model_copy(update={"cost": cost}))

    def excess(self) -> Estimate:
        return self.curve.excess(self.honor, self.card.full_cost)

    def fair_honor(self) -> Estimate:
        """The printed honor at which its present cost would be fair."""
        value, low, high, n = vars(self.curve.surplus(self.honor, self.card.full_cost)).values()
        if self.card.kind == "monster" or value is None:
            return NO_DATA
        return Estimate(-value, -high, -low, n).shifted(self.card.honor)

    def stage(self) -> str:
        """The stage that counts most in its price."""
        return list(STAGES)[
            int(self.curve.stage_shares(self.honor, self.costing(self.best_cost()).card.full_cost).argmax())
        ]

    def verdict(self, judged: int, tolerance: float) -> str:
        """As one of so many. It is mispriced only if another whole cost is better, and by more than the tolerance."""
        cost, fair, excess = self.card.cost, self.fair_cost(judged), self.excess()
        if fair.value is None or fair.low is None or fair.high is None or excess.value is None:
            return "no data"
        if fair.low > cost + HALF and excess.value > tolerance:
            return UNDERPRICED if cost < self.dearest else TOO_STRONG
        if fair.high < cost - HALF and excess.value < -tolerance:
            return OVERPRICED if cost > CHEAPEST else TOO_WEAK
        near = abs(fair.value - cost) <= NEAR and cost - 2 * NEAR <= fair.low <= fair.high <= cost + 2 * NEAR
        harmless = -tolerance <= (excess.low or 0) and (excess.high or 0) <= tolerance
        return FAIR if near or harmless else UNDECIDED

    def claim(self) -> Claim:
        """That its fair cost is above its cost, below it or near it, whichever it is."""
        cost, gap = self.card.cost, (self.fair_cost().value or 0) - self.card.cost
        if abs(gap) <= NEAR:
            return Claim(cost - NEAR, cost + NEAR, NEAR)
        return Claim(cost + HALF, math.inf, HALF) if gap > 0 else Claim(-math.inf, cost - HALF, HALF)


@dataclass(frozen=True)
class Appraisal:
    """The gifts of every stage, in one game and under one bot."""

    stages: dict[str, Stage]
    references: References
    affordable: Array  # by stage, currency and cost
    fitted: dict[tuple[str, str], curves.Curve | None] = field(default_factory=dict)

    def values(self, name: str, what: int = HONOR) -> Means:
        return by_stage(list(self.stages.values()), name, what)

    def curve(self, currency: str, without: str = "") -> curves.Curve | None:
        """A game's own card has no part in the curve that it is set against."""
        key = currency, without * (currency in self.references.own)
        if key not in self.fitted:
            costs = {name: cost for name, cost in self.references.costs[currency].items() if name != key[1]}
            if not costs or not set(costs) <= set(self.stages["early"].names):
                return None
            wins, honor = (stacked([self.values(name, what) for name in costs]) for what in (WIN, HONOR))
            affordable = self.affordable[:, CURRENCIES.index(currency)]
            self.fitted[key] = curves.fit(list(costs.values()), wins, honor, affordable)
        return self.fitted[key]

    def has_too_few_like(self, card: Card) -> bool:
        return not can_fit(
            [cost for name, cost in self.references.costs[currency_of(card)].items() if name != card.name]
        )

    def price(self, card: Card) -> Price | None:
        if not card.for_sale or card.name not in self.stages["early"].names:
            return None
        honor, curve = self.values(card.name), self.curve(currency_of(card), card.name)
        return Price(card, honor, curve) if curve and np.isfinite(honor.variance).all() else None


def by_stage(stages: Sequence[Stage], name: str, what: int = HONOR) -> Means:
    """A stage that no game reaches has the value of the one before."""
    parts = [stages[0].of(name, what)]
    for stage in stages[1:]:
        parts.append(stage.of(name, what) if np.isfinite(stage.means[:, what].variance).any() else parts[-1])
    return stacked(parts)


def appraise(
    sampler: Sampler, setup: Setup, references: References, cards: Sequence[Card], deals: range | None = None
) -> Appraisal:
    """These cards and their references, on the given deals or else to the precision."""
    setup, currencies = (
        setup.with_data(references.data),
        dict.fromkeys(currency_of(card) for card in cards if card.for_sale),
    )
    names = [*(card.name for card in cards), *(name for currency in currencies for name in references.costs[currency])]
    stages = {stage: measure_stage(sampler, setup, stage, list(dict.fromkeys(names)), deals) for stage in STAGES}
    affordable = [np.nan_to_num(measure_funds(sampler, setup, stage)) for stage in STAGES]
    for stage in range(1, len(STAGES)):
        affordable[stage] = affordable[stage] if affordable[stage].any() else affordable[stage - 1]
    return Appraisal(stages, references, np.array(affordable))


def planned_copies(data: Data, card: Card) -> int:
    return int(data.unpriced.get(card.name) or card.copies)


def pricing_game(sampler: Sampler, setup: Setup, left_out: Collection[str] = ()) -> References:
    """The game in which prices are measured. No cost that the designer typed has a part in it.

    Built-in cards are dealt at their printed costs. New ones are first priced roughly without being dealt, and are
    then dealt at those costs. Only a game that is priced against its own cards keeps the costs that it has.
    """
    data, own = setup.data, own_currencies(setup.data)
    printed, new = list[Card](), list[Card]()
    for card in (card for card in data.cards if card.for_sale):
        original, blank = builtin(data.sets).by_name.get(fold(card.name)), card.name in data.unpriced
        card = card.model_copy(update={"copies": planned_copies(data, card) * (card.name not in left_out)})
        if currency_of(card) in own and not blank:
            printed.append(card)
        elif original and original.for_sale and currency_of(original) == currency_of(card) not in own:
            printed.append(card.model_copy(update={"cost": original.cost}))
        else:
            new.append(card.model_copy(update={"cost": NEUTRAL_COST}))
    data = data.with_cards([*printed, *(card.model_copy(update={"copies": 0}) for card in new)])
    if new := [card for card in new if card.copies]:
        rough = appraise(sampler, setup, references_in(data, own), new, sampler.budget(ROUGH_DEALS))
        # A card that is too strong at any cost would decide the games that the others are measured in.
        prices = (price for price in map(rough.price, new) if price)
        playable = (price for price in prices if (price.fair_cost().value or 0) <= price.dearest + 1)
        data = data.with_cards(price.costing(price.best_cost()).card for price in playable)
    costs = references_in(setup.data, own).costs
    found = references_in(data, own)
    return found._replace(costs={name: (costs if name in own else found.costs)[name] for name in CURRENCIES})
