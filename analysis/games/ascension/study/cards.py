"""The table of cards: their values, their prices, what they are worth at those prices, and what is observed."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from analysis.games.ascension.study import advice, bot_check
from analysis.games.ascension.study.gifts import CAPPED, END, HONOR, STAGES, WIN, WITH, WITHOUT, Stage, measure_stage
from analysis.games.ascension.study.prices import (
    CURRENCIES,
    FAIR,
    MISPRICED,
    OVERPRICED,
    TOO_FEW,
    UNDERPRICED,
    Appraisal,
    References,
    appraise,
    pricing_game,
)
from analysis.games.ascension.study.uptake import measure_uptake, takers
from analysis.progress import Forecast
from analysis.stats.estimates import NO_DATA
from analysis.stats.jackknife import stacked
from analysis.store.results import NUMBER, POINTS, RATE, Row
from analysis.studies.context import OUTCOME, Context, leads
from analysis.studies.robustness import ABOVE_ZERO, lead_of
from simcore.games.ascension.data.comparing import is_built_in, text_of
from simcore.games.ascension.data.exporting import in_box_order
from simcore.games.ascension.data.model import TAKEN, Card, Data
from simcore.runs.caps import MANY

END_DEALS, PANEL_DEALS, SCREENING_DEALS = 3_000, 1_800, 100
# For the forecast: a card's gifts at the usual precision, its other games, and a gift's time against a whole game's.
PRECISE_GIFTS, VALUING_GAMES, GIFT_TIME = 30_000, 23_000, 0.6
BREAKS, VARIES, NO_COST = "breaks games", "price varies", "no cost"
ILLUSTRATED = 2  # of the cards furthest above the curve, and of those furthest below
PRICE_UNITS = {"fair_cost": NUMBER, "excess": POINTS, "fair_honor": NUMBER}
UNITS = {
    **PRICE_UNITS,
    **advice.UNITS,
    **dict.fromkeys(["value", "value_mid", "value_late", "value_end", "at_its_price", "for_its_takers"], POINTS),
    **dict.fromkeys(["honor_early", "honor_mid", "honor_late", "honor_end", "turn"], NUMBER),
    **dict.fromkeys(["pick_rate", "win_when_owned"], RATE),
}
AS_BEFORE_UNITS = {"value_as_before": POINTS, "fair_cost_as_before": NUMBER}
REMARKS = ("stage", "bots", "taken", "observed", "taken_by_bots", "value_by_bots")


def measure_all(context: Context) -> None:
    measure(context, [card for card in in_box_order(context.setup.data) if card.giftable])
    _illustrate(context)


def measure(context: Context, cards: Sequence[Card]) -> None:
    sampler, setup = context.sampler, context.setup
    units = UNITS | (AS_BEFORE_UNITS if context.adapted else {})
    rows = {card.name: blank_row(setup.data, card, units) for card in cards}
    context.results.add("cards", ["name"], units, rows.values())
    if not (cards := _set_aside_breaking(context, cards, rows)):
        return
    by_bot, names = _measure_prices(context, cards, rows), [card.name for card in cards]
    stages = by_bot[0].stages
    if by_bot[0].references.data.cards != setup.data.cards:
        stages = {stage: measure_stage(sampler, setup, stage, names) for stage in STAGES}
    ending = measure_stage(sampler, setup, END, names, sampler.budget(END_DEALS))
    uptake = measure_uptake(context, cards)
    for card in cards:
        rows[card.name] |= _values(card, stages, ending) | uptake[card.name]
    _check_best_gift(context, [rows[name] for name in names], by_bot)
    bot_check.check(context, [card for card in cards if rows[card.name]["yours"]], rows)
    _advise(context, by_bot[0], cards, rows)
    _add_as_before(context, by_bot[0].references, cards, rows)
    _add_curves(context, by_bot[0])


def measure_prices(context: Context) -> None:
    """The verdicts alone, on the cards that are for sale."""
    data = context.setup.data
    cards = [card for card in in_box_order(data) if card.for_sale and card.copies]
    rows = {card.name: _printed(data, card) | dict.fromkeys(PRICE_UNITS, NO_DATA) for card in cards}
    context.results.add("cards", ["name"], PRICE_UNITS, rows.values())
    if cards := _set_aside_breaking(context, cards, rows):
        _measure_prices(context, cards, rows)


def forecast(context: Context, cards: int) -> Forecast:
    """The built-in cards are given too, since the prices are set against them."""
    given = max(cards, sum(card.for_sale for card in context.setup.data.cards))
    budgeted = given * len(STAGES) * PANEL_DEALS * len(context.panel) + cards * VALUING_GAMES
    return context.forecast(budgeted, given * PRECISE_GIFTS, GIFT_TIME)


def forecast_all(context: Context) -> Forecast:
    return forecast(context, sum(card.giftable for card in context.setup.data.cards))


def forecast_prices(context: Context) -> Forecast:
    return forecast(context, 0)


def _printed(data: Data, card: Card) -> Row:
    row: Row = card.model_dump(exclude={"notes"}) | {"text": text_of(data, card), "power_cost": card.tree.power_cost}
    row |= {"cost": None, "copies": None} if card.name in data.unpriced else {}
    row |= {"yours": not is_built_in(data, card), "verdict": "no data", "best_cost": None, "capped": 0.0}
    return row | {"stage": "", "bots": ""}


def blank_row(data: Data, card: Card, units: Mapping[str, str] = UNITS) -> Row:
    unmeasured = dict.fromkeys(units, NO_DATA) | dict.fromkeys(REMARKS, "") | {"variance_saved": None}
    return _printed(data, card) | unmeasured | advice.NO_ADVICE


def _set_aside_breaking(context: Context, cards: Sequence[Card], rows: Mapping[str, Row]) -> list[Card]:
    """A few games show a card that keeps many from ending, and it is then given no more. Returns the other cards."""
    early = measure_stage(
        context.sampler, context.setup, "early", [card.name for card in cards], range(SCREENING_DEALS)
    )
    return [card for card in cards if not _breaks(rows[card.name], [early])]


def _breaks(row: Row, stages: Sequence[Stage]) -> bool:
    """The games that such a card lets finish are no guide to its worth."""
    capped = [stage.of(row["name"], CAPPED).estimate() for stage in stages]
    row["capped"] = max(0.0, *(each.value or 0.0 for each in capped))
    if max(each.low or 0 for each in capped) > MANY:
        row["verdict"] = BREAKS
    return bool(row["verdict"] == BREAKS)


def _measure_prices(context: Context, cards: Sequence[Card], rows: Mapping[str, Row]) -> list[Appraisal]:
    """Under each bot, the main one first."""
    sampler, setup = context.sampler, context.setup
    references = pricing_game(sampler, setup, [name for name, row in rows.items() if row["verdict"] == BREAKS])
    by_bot = [appraise(sampler, setup, references, cards)]
    for bot in context.panel:
        by_bot.append(
            appraise(sampler, setup.seating(bot, setup.players), references, cards, sampler.budget(PANEL_DEALS))
        )
    judged = sum(card.for_sale for card in cards)
    for card in cards:
        if not _breaks(rows[card.name], list(by_bot[0].stages.values())):
            rows[card.name].update(_price(context, card, by_bot, judged))
    return by_bot


def _price(context: Context, card: Card, by_bot: Sequence[Appraisal], judged: int) -> Row:
    if not (price := by_bot[0].price(card)):
        if card.for_sale:
            return {"verdict": TOO_FEW} if by_bot[0].has_too_few_like(card) else {}
        return {"verdict": "costs insight" if card.pile == "dream" else "not for sale"}
    row: Row = {"fair_cost": price.fair_cost(), "stage": price.stage()}
    if card.price_varies and card.name not in context.setup.data.unpriced:
        return row | {"verdict": VARIES}
    row["best_cost"] = price.best_cost()
    if card.name in context.setup.data.unpriced:
        price, row["verdict"] = price.costing(row["best_cost"]), NO_COST
    else:
        row |= {"excess": price.excess(), "fair_honor": price.fair_honor()}
        row["verdict"] = price.verdict(judged, context.sampler.tolerance)
        row["best_cost"] = card.cost if row["verdict"] == FAIR else row["best_cost"]
    others = (appraisal.price(card) for appraisal in by_bot[1:])
    estimates = [row["fair_cost"], *(other.fair_cost() if other else NO_DATA for other in others)]
    return row | {"bots": context.check(("cards", card.name), NUMBER, price.claim(), estimates, judged)}


def _advise(context: Context, appraisal: Appraisal, cards: Sequence[Card], rows: Mapping[str, Row]) -> None:
    """A built-in card that has been taken out of the game needs no advice."""
    sampler, setup, advised = context.sampler, context.setup, []
    for card in cards:
        row, price = rows[card.name], appraisal.price(card)
        if price and row["verdict"] in (*MISPRICED, NO_COST) and (card.copies or row["yours"]):
            row |= advice.advise(sampler, setup, appraisal, price, row["verdict"] == NO_COST)
            advised.append(card)
    # A card that is always on offer sets the pace of the whole game, so each of those is tried alone.
    groups = [
        [card for card in advised if card.pile != "supply"],
        *([card] for card in advised if card.pile == "supply"),
    ]
    for group in filter(None, groups):
        advice.try_out(sampler, setup, appraisal.references.own, group, rows)


def _values(card: Card, stages: Mapping[str, Stage], ending: Stage) -> Row:
    name, early = card.name, stages["early"]
    paired, apart = early.of(name, WIN).variance, early.of(name, WITH).variance + early.of(name, WITHOUT).variance
    return {
        "value": early.of(name, WIN).estimate(),
        **{f"value_{stage}": stages[stage].of(name, WIN).estimate() for stage in ("mid", "late")},
        "value_end": NO_DATA if card.kind == "monster" else ending.of(name, WIN).estimate(),
        **{f"honor_{stage}": stages[stage].of(name, HONOR).estimate() for stage in STAGES},
        "honor_end": NO_DATA if card.kind == "monster" else ending.of(name, HONOR).estimate(),
        "variance_saved": round(float(apart / paired), 2) if paired > 0 else None,
    }


def _add_as_before(context: Context, references: References, cards: Sequence[Card], rows: Mapping[str, Row]) -> None:
    """With adapted players, the value and the fair cost under the players as before."""
    if context.adapted:
        sampler, setup = context.sampler, context.setup.seating(context.panel[0], context.setup.players)
        appraisal = appraise(sampler, setup, references, cards)
        early = measure_stage(sampler, setup, "early", [card.name for card in cards])
        for card in cards:
            row, price = rows[card.name], appraisal.price(card)
            row["value_as_before"] = early.of(card.name, WIN).estimate()
            row["fair_cost_as_before"] = price.fair_cost() if price and row["fair_cost"].n else NO_DATA


def _check_best_gift(context: Context, rows: Sequence[Row], by_bot: Sequence[Appraisal]) -> None:
    """By its lead over the best of all the other cards."""
    known = [row for row in rows if row["value"].n and row["copies"]]
    if len(known) > 1:
        first = int(np.argmax([row["value"].value for row in known]))
        wins = (stacked([each.stages["early"].of(row["name"], WIN) for row in known]) for each in by_bot)
        about, estimates = ("best gift", known[first]["name"]), [lead_of(each, first).estimate() for each in wins]
        known[first]["value_by_bots"] = context.check(about, POINTS, ABOVE_ZERO, estimates, len(known))


def _add_curves(context: Context, appraisal: Appraisal) -> None:
    rows: list[dict[str, Any]] = []
    for kind in TAKEN:
        currency = CURRENCIES[kind == "monster"]
        if curve := appraisal.curve(currency):
            about = {"kind": kind, "fitted_to": "own" if currency in appraisal.references.own else "built-in"}
            rows += (
                about | {"stage": stage, "cost": cost, "honor": curve.at(at, cost).estimate()}
                for at, stage in enumerate(STAGES)
                for cost in range(1, curve.dearest + 1)
            )
    context.results.add("cost_curves", ["kind", "stage", "cost"], {"honor": NUMBER}, rows)
    turns = ({"stage": name, "pool_left": STAGES[name], "turn": each.turn} for name, each in appraisal.stages.items())
    context.results.add("stages", ["stage"], {}, turns)


def distance(row: Row) -> float:
    """How far a card's cost is from its fair cost."""
    return 0.0 if row["cost"] is None or not row["excess"].n else float(abs(row["fair_cost"].value - row["cost"]))


def _illustrate(context: Context) -> None:
    seats = leads(context.run())
    named = {row["name"]: True for row in context.results.rows("cards") if row["value_by_bots"]}
    for judged, highest in ((UNDERPRICED, True), (OVERPRICED, False)):
        rows = [row for row in context.results.rows("cards", verdict=judged) if row["copies"]]
        rows.sort(key=lambda row: (not row["yours"], -distance(row)))
        named |= {row["name"]: highest for row in rows[:ILLUSTRATED]}
    for name, highest in named.items():
        games = seats.join(takers(context, name), on=["game", "seat"], how="semi", maintain_order="left")
        context.illustrate("cards", name, context.run(), games, highest, "Player {player} takes it, and " + OUTCOME)
