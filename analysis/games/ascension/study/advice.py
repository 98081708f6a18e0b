"""What to print on a mispriced card, and a trial of that advice on fresh deals."""

from collections.abc import Mapping, Sequence

import numpy as np

from analysis.capping import capped_share
from analysis.experiments.parameters import Baseline
from analysis.games.ascension.study.gifts import STAGES, measure_stage
from analysis.games.ascension.study.prices import (
    NEAR,
    Appraisal,
    Price,
    appraise,
    by_stage,
    planned_copies,
    references_in,
)
from analysis.games.ascension.study.uptake import ALWAYS, SELDOM, extreme, pick_rates
from analysis.sampler import FEWEST_DEALS, Sampler
from analysis.stats.estimates import NO_DATA
from analysis.store.results import NUMBER, RATE, Row
from simcore.games.ascension.data.checking import check_sizes
from simcore.games.ascension.data.comparing import text_of
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.effects.english.phrases import agreeing
from simcore.games.ascension.rules.limits import MAX_CARDS
from simcore.runs.caps import are_many
from simcore.setups import Setup

CONFIRMED, NOT_CONFIRMED = "confirmed", "not confirmed"
NO_ADVICE: Row = {"best_honor": None, "best_effect": None, "advice": "", "trial": "", "then_taken": ""}
NO_ADVICE |= {"then_fair_cost": NO_DATA, "then_pick_rate": NO_DATA}
UNITS = {"then_fair_cost": NUMBER, "then_pick_rate": RATE}
TAKEN = {SELDOM: "hardly ever taken", ALWAYS: "taken at nearly every chance", "out of reach": "hardly ever affordable"}
MOST_HONOR = 99
MOST_NUMBERS, VALUES_TRIED = 3, 6  # of an effect, and for each of those numbers
EFFECT_DEALS, TRIAL_DEALS, PICK_DEALS = 1_500, 1_500, 10_000
TRIAL_COPIES = 2  # of a card whose copies are not stated
TRIAL = 6  # fresh deals of its own


def advise(sampler: Sampler, setup: Setup, appraisal: Appraisal, price: Price, blank: bool) -> Row:
    """The best cost and, where no cost is fair, the honor or else the effect that would make one so."""
    card, cost = price.card, price.best_cost()
    costing = f"a cost of {cost}" if blank else f"a cost of {cost}, not {card.cost}"
    if price.has_fair_cost():
        return {"best_cost": cost, "advice": f"Print {costing}."}
    honor, strong = price.costing(cost).fair_honor().value, (price.fair_cost().value or 0) > cost
    fault = f"It is too {'strong' if strong else 'weak'} at any cost."
    if honor is not None and 0 <= round(honor) <= MOST_HONOR and round(honor) != card.honor:
        advice = f"{fault} Print {round(honor)} honor, not {card.honor}, at a cost of {cost}."
        return {"best_cost": cost, "best_honor": round(honor), "advice": advice}
    if mended := _with_other_effect(sampler, setup, appraisal, price, strong):
        cost, effect = mended.best_cost(), mended.card.effect
        text = effect if text_of(setup.data, card) == card.effect else mended.card.reading
        return {"best_cost": cost, "best_effect": effect, "advice": f'{fault} Print "{text}" at a cost of {cost}.'}
    surplus = abs(price.curve.surplus(price.honor, price.costing(cost).card.full_cost).value or 0)
    size = f"{surplus:.0f} honor {'less' if strong else 'more'}"
    return {"best_cost": cost, "advice": f"{fault} At a cost of {cost} it needs an effect that is worth about {size}."}


def _with_other_effect(
    sampler: Sampler, setup: Setup, appraisal: Appraisal, price: Price, strong: bool
) -> Price | None:
    """The smallest change to one number of its effect with which some cost is fair."""
    data, card = appraisal.references.data, price.card
    variants = _variants(Baseline(setup), card, strong)[: MAX_CARDS - len(data.cards)]
    if not variants:
        return None
    named = [
        variant.model_copy(update={"name": f"{card.name} #{at}", "copies": 0}) for at, variant in enumerate(variants)
    ]
    trying, names = setup.with_data(data.with_cards(named)), [variant.name for variant in named]
    stages = [measure_stage(sampler, trying, stage, names, _deals(sampler, EFFECT_DEALS, 0)) for stage in STAGES]
    prices = (
        Price(variant, by_stage(stages, name), price.curve) for variant, name in zip(variants, names, strict=True)
    )
    return next((each for each in prices if each.fair_cost().n and each.has_fair_cost()), None)


def _variants(panel: Baseline, card: Card, strong: bool) -> list[Card]:
    """The card with one number of its effect moved, the smallest moves first."""
    moves = []
    for parameter in panel.numbers((card.name, "effect"))[:MOST_NUMBERS]:
        now = panel.now(parameter)
        values = np.geomspace(1, max(now - 1, 1), VALUES_TRIED) if strong else now + 1 + np.arange(VALUES_TRIED)
        moves += [
            (abs(value - now) / max(now, 1), parameter, value) for value in set(np.rint(values).astype(int).tolist())
        ]
    variants = []
    for _, parameter, value in sorted(move for move in moves if move[0]):
        try:
            variants.append(
                Card.model_validate(
                    dict(card) | {"effect": agreeing(panel.edits({parameter: value})[parameter.path])},
                    context=panel.setup.data.vocabulary,
                )
            )
        except ValueError:
            continue
    return variants


def as_advised(card: Card, row: Row) -> Card:
    fields = {name: row[f"best_{name}"] for name in ("cost", "honor", "effect")}
    return card.model_copy(update={name: value for name, value in fields.items() if value is not None})


def dealt(data: Data, cards: Sequence[Card]) -> Data:
    """With these cards in the game, those that have no copies too if there is room for them."""
    planned = data.with_cards(card.model_copy(update={"copies": planned_copies(data, card)}) for card in cards)
    spare = (card.model_copy(update={"copies": TRIAL_COPIES}) for card in cards if not planned_copies(data, card))
    fuller = planned.with_cards(spare)
    return planned if any(check_sizes(fuller.cards, lambda card: card.name)) else fuller


def try_out(
    sampler: Sampler, setup: Setup, own: frozenset[str], cards: Sequence[Card], rows: Mapping[str, Row]
) -> None:
    """Deal all these cards as advised, and price them again on deals that had no part in the advice."""
    advised = [as_advised(card, rows[card.name]) for card in cards]
    setup = setup.with_data(dealt(setup.data, advised))
    if are_many(float(capped_share(sampler, setup).value)):
        for card in cards:
            rows[card.name]["trial"] = NOT_CONFIRMED
        return
    appraisal = appraise(sampler, setup, references_in(setup.data, own), advised, _deals(sampler, TRIAL_DEALS, TRIAL))
    rates = pick_rates(sampler, setup, _deals(sampler, PICK_DEALS, TRIAL))
    for card in advised:
        price, rate = appraisal.price(card), rates[card.name]
        fair = price.fair_cost() if price else NO_DATA
        agrees = fair.low is not None and fair.high is not None and fair.low - NEAR <= card.cost <= fair.high + NEAR
        old = rows[card.name]["cost"]
        nearer = old in (None, card.cost) or abs((fair.value or 0) - card.cost) < abs((fair.value or 0) - old)
        mended = rows[card.name]["best_honor"] is not None or rows[card.name]["best_effect"] is not None
        trial = CONFIRMED if agrees and (nearer or mended) else NOT_CONFIRMED
        rows[card.name] |= {"trial": trial, "then_fair_cost": fair, "then_pick_rate": rate, "then_taken": extreme(rate)}


def advice_on(row: Row) -> str:
    """The advice, with whatever its trial found against it."""
    doubts = [f"Dealt so, it is {TAKEN[row['then_taken']]}."] if row["then_taken"] else []
    doubts += ["A trial on fresh deals did not confirm that."] * (row["trial"] == NOT_CONFIRMED)
    return " ".join([row["advice"], *doubts])


def _deals(sampler: Sampler, deals: int, fresh: int) -> range:
    """A fine precision is no use if the advice is then tried on a handful of deals."""
    return sampler.budget(deals, fresh, max(round((3 * sampler.precision) ** -2), FEWEST_DEALS))
