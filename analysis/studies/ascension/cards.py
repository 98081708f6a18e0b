"""The table of cards: their values, their prices, what they are worth at those prices, and what is observed."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from analysis.estimates import NO_DATA, Estimate
from analysis.ledger import NUMBER, POINTS, RATE, Row
from analysis.studies.ascension.gifts import CAPPED, END, HONOR, STAGES, WIN, WITH, WITHOUT, giving
from analysis.studies.ascension.prices import (
    Mix,
    Price,
    Stage,
    fair_cost_at,
    for_sale,
    measure_stage,
    mix_at,
    price_at,
    price_verdict,
    usual_turn,
    widened,
    yardsticks,
)
from analysis.studies.ascension.uptake import measure_uptake, takers
from analysis.studies.inquiry import OUTCOME, Inquiry, leads
from analysis.studies.robustness import Claim, side_of
from simcore.ascension.exporting import in_box_order
from simcore.ascension.model import Card

END_DEALS, PANEL_DEALS = 3_000, 1_800
BREAKS, BREAKING = "breaks games", 0.02  # the share of games that a gift of it leaves capped
RIVALS = 5
ILLUSTRATED = 2  # of the cards furthest above the curve, and of those furthest below
VARIES = "price varies"
PRINTED = ("name", "kind", "faction", "cost", "honor", "copies", "pile", "effect", "power_cost")
PRICE_UNITS = {"fair_cost": NUMBER, "excess": POINTS, "fair_honor": NUMBER}
UNITS = {
    **dict.fromkeys(
        ["value", "value_mid", "value_late", "value_end", "excess", "at_its_price", "for_its_takers"], POINTS
    ),
    **dict.fromkeys(["honor_early", "honor_mid", "honor_late", "honor_end", "fair_cost", "fair_honor", "turn"], NUMBER),
    **{f"fair_cost_{stage}": NUMBER for stage in STAGES},
    **dict.fromkeys(["pick_rate", "win_when_owned"], RATE),
}


def measure_all(inquiry: Inquiry) -> None:
    measure(inquiry, [card for card in in_box_order(inquiry.setup.data) if card.giftable])
    _illustrate(inquiry)


def measure(inquiry: Inquiry, cards: Sequence[Card]) -> None:
    lab = inquiry.lab
    stages, mixes, rows = _measure_prices(inquiry, cards)
    ending = measure_stage(lab, inquiry.setup, inquiry.policy, END, cards, lab.budget(END_DEALS))
    uptake = measure_uptake(inquiry, cards)
    for card, row in zip(cards, rows, strict=True):
        row |= _values(card, stages, ending) | uptake[card.name]
    _check_best_gift(inquiry, cards, rows)
    inquiry.ledger.add("cards", ["name"], UNITS | _add_as_before(inquiry, cards, rows, mixes), rows)
    _add_curves(inquiry, stages)


def measure_prices(inquiry: Inquiry) -> None:
    """The verdicts alone, on the cards that are for sale."""
    cards = [card for card in in_box_order(inquiry.setup.data) if card.for_sale and card.copies]
    inquiry.ledger.add("cards", ["name"], PRICE_UNITS, _measure_prices(inquiry, cards)[-1])


def _measure_prices(inquiry: Inquiry, cards: Sequence[Card]) -> tuple[dict[str, Stage], dict[str, Mix], list[Row]]:
    lab, setup, data = inquiry.lab, inquiry.setup, inquiry.setup.data
    observed = {row["name"]: row for row in inquiry.observed["cards"]}
    stages = {stage: measure_stage(lab, setup, inquiry.policy, stage, cards) for stage in STAGES}
    turns = {name: row["turn"].value for name, row in observed.items() if row["turn"].n}
    mixes = {card.name: mix_at(stages, usual_turn(data, card, stages, turns)) for card in cards}
    priced = [card for card in cards if for_sale(data, card)]
    needed = {stage: [card for card in priced if stage in mixes[card.name]] for stage in STAGES}
    panel = [
        {
            stage: measure_stage(lab, setup, bot, stage, some, lab.budget(PANEL_DEALS))
            for stage, some in needed.items()
            if some
        }
        for bot in inquiry.panel
    ]
    rows = []
    for card in cards:
        mix, seen = mixes[card.name], observed[card.name]
        row = {name: seen[name] for name in PRINTED}
        row |= {"cost": None, "copies": None} if card.name in data.unpriced else {}
        row |= {"stage": max(mix, key=mix.__getitem__)}
        rows.append(row | _price(inquiry, card, [stages, *panel], mix, seen["turn"], len(priced)))
    return stages, mixes, rows


def _values(card: Card, stages: Mapping[str, Stage], ending: Stage) -> Row:
    early = stages["early"]
    paired, apart = early.of(card, WIN).variance, early.of(card, WITH).variance + early.of(card, WITHOUT).variance
    return {
        "value": early.of(card, WIN).estimate(),
        **{f"value_{name}": stages[name].of(card, WIN).estimate() for name in ("mid", "late")},
        "value_end": NO_DATA if card.kind == "monster" else ending.of(card, WIN).estimate(),
        **{f"honor_{name}": stage.of(card, HONOR).estimate() for name, stage in stages.items()},
        "honor_end": NO_DATA if card.kind == "monster" else ending.of(card, HONOR).estimate(),
        **{f"fair_cost_{name}": fair_cost_at(stages, card, {name: 1}) for name in stages},
        "variance_saved": round(float(apart / paired), 2) if paired > 0 else None,
        "capped": max(0.0, *(stage.of(card, CAPPED).estimate().value or 0.0 for stage in stages.values())),
    }


def _price(
    inquiry: Inquiry, card: Card, by_bot: Sequence[Mapping[str, Stage]], mix: Mix, turn: Estimate, judged: int
) -> Row:
    data, tolerance, stages = inquiry.setup.data, inquiry.lab.tolerance, by_bot[0]
    row: Row = dict.fromkeys(["fair_cost", "excess", "fair_honor"], NO_DATA) | {"verdict": "no data", "bots": ""}
    if max(stage.of(card, CAPPED).estimate().low or 0 for stage in stages.values()) > BREAKING:
        # The games that it lets finish are no guide to its worth.
        return row | {"verdict": BREAKS}
    if not (price := price_at(stages, card, mix)):
        unsold = "costs insight" if card.pile == "dream" else "not for sale"
        return row | ({} if card.for_sale else {"verdict": unsold})
    ends = [price_at(stages, card, mix_at(stages, end)) for end in (turn.low, turn.high) if end is not None]

    def figure(read: Callable[[Price], Estimate]) -> Estimate:
        return widened(read(price), [read(end) for end in ends if end])

    row["fair_cost"] = figure(Price.fair_cost).floored(0.0)
    if card.name in data.unpriced or card.price_varies:
        return row | {"verdict": "no cost" if card.name in data.unpriced else VARIES}
    others = (price_at(each, card, mix) for each in by_bot[1:])
    estimates = [figure(Price.excess).clipped(1), *(other.excess() if other else NO_DATA for other in others)]
    return row | {
        "excess": estimates[0],
        "fair_honor": figure(Price.fair_honor),
        "verdict": price_verdict(figure(lambda each: each.excess(judged)), tolerance),
        "bots": inquiry.check(("cards", card.name), POINTS, side_of(estimates[0], 0, tolerance), estimates),
    }


def _add_as_before(
    inquiry: Inquiry, cards: Sequence[Card], rows: Sequence[Row], mixes: Mapping[str, Mix]
) -> dict[str, str]:
    """With adapted players, the value and the fair cost under the players as before. Returns those columns' units."""
    if not inquiry.adapted:
        return {}
    stages = {stage: measure_stage(inquiry.lab, inquiry.setup, inquiry.panel[0], stage, cards) for stage in STAGES}
    for card, row in zip(cards, rows, strict=True):
        row["value_as_before"] = stages["early"].of(card, WIN).estimate()
        row["fair_cost_as_before"] = fair_cost_at(stages, card, mixes[card.name]) if row["fair_cost"].n else NO_DATA
    return {"value_as_before": POINTS, "fair_cost_as_before": NUMBER}


def _check_best_gift(inquiry: Inquiry, cards: Sequence[Card], rows: Sequence[Row]) -> None:
    """By its lead over the best of its nearest rivals."""
    for row in rows:
        row["value_by_bots"] = ""
    known = [(card, row) for card, row in zip(cards, rows, strict=True) if row["value"].n and card.copies]
    best = sorted(known, key=lambda entry: -entry[1]["value"].value)[:RIVALS]
    if len(best) > 1:
        names, estimates = [[card.name] for card, _ in best], []
        for bot in inquiry.bots():
            wins = inquiry.lab.measure(
                giving(inquiry.lab, inquiry.setup, bot, "early", names), inquiry.lab.budget(PANEL_DEALS, 1)
            )[:, WIN]
            estimates.append((wins[0] - wins[1 + int(np.nan_to_num(wins.value[1:]).argmax())]).estimate())
        claim, about = Claim(0, np.inf, inquiry.lab.tolerance), ("best gift", f"{names[0][0]} over the next best")
        best[0][1]["value_by_bots"] = inquiry.check(about, POINTS, claim, estimates)


def _add_curves(inquiry: Inquiry, stages: Mapping[str, Stage]) -> None:
    data = inquiry.setup.data
    rows = (
        {"kind": kind, "stage": name, "cost": cost, "honor": curve.at(cost).estimate()}
        for name, stage in stages.items()
        for kind, curve in stage.curves.items()
        if curve and (costs := [card.full_cost for card in yardsticks(data, kind)])
        for cost in range(min(costs), max(costs) + 1)
    )
    inquiry.ledger.add("cost_curves", ["kind", "stage", "cost"], {"honor": NUMBER}, rows)
    turns = ({"stage": name, "pool_left": STAGES[name], "turn": _finite(stage.turn)} for name, stage in stages.items())
    inquiry.ledger.add("stages", ["stage"], {}, turns)


def _finite(turn: float) -> float | None:
    return round(turn, 1) if np.isfinite(turn) else None


def _illustrate(inquiry: Inquiry) -> None:
    seats = leads(inquiry.run())
    named = {row["name"]: True for row in inquiry.ledger.rows("cards") if row["value_by_bots"]}
    for judged, highest in (("underpriced", True), ("overpriced", False)):
        rows = [row for row in inquiry.ledger.rows("cards", verdict=judged) if row["copies"]]
        named |= {row["name"]: highest for row in sorted(rows, key=lambda row: -abs(row["excess"].value))[:ILLUSTRATED]}
    for name, highest in named.items():
        games = seats.join(takers(inquiry, name), on=["game", "seat"], how="semi", maintain_order="left")
        inquiry.illustrate("cards", name, inquiry.run(), games, highest, "Player {player} takes it, and " + OUTCOME)
