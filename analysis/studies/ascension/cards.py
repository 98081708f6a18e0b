"""The table of cards: their values, their prices, what they are worth at those prices, and what is observed."""

from collections.abc import Mapping, Sequence

import numpy as np

from analysis.estimates import NO_DATA, Estimate
from analysis.ledger import NUMBER, POINTS, RATE, Row
from analysis.studies.ascension.gifts import CAPPED, END, HONOR, STAGES, WIN, WITH, WITHOUT, giving
from analysis.studies.ascension.prices import (
    Stage,
    for_sale,
    measure_stage,
    nearest_stage,
    price_verdict,
    usual_stage,
    yardsticks,
)
from analysis.studies.ascension.uptake import measure_uptake, takers
from analysis.studies.inquiry import OUTCOME, Inquiry, leads
from analysis.studies.robustness import Claim, side_of
from simcore.ascension.exporting import in_box_order
from simcore.ascension.model import Card

END_DEALS, PANEL_DEALS = 4_000, 2_000
BREAKS, BREAKING = "breaks games", 0.02  # the share of games that a gift of it leaves capped
RIVALS = 5
ILLUSTRATED = 2  # of the cards furthest above the curve, and of those furthest below
UNITS = {
    **dict.fromkeys(
        ["value", "value_mid", "value_late", "value_end", "excess", "at_its_price", "for_its_takers"], POINTS
    ),
    **dict.fromkeys(["honor_early", "honor_mid", "honor_late", "honor_end", "fair_cost", "fair_honor", "turn"], NUMBER),
    **{f"fair_cost_{stage}": NUMBER for stage in STAGES},
    **dict.fromkeys(["pick_rate", "win_when_owned"], RATE),
}


def measure_all(inquiry: Inquiry) -> None:
    measure(inquiry, in_box_order(inquiry.setup.data))
    _illustrate(inquiry)


def measure(inquiry: Inquiry, cards: Sequence[Card]) -> None:
    lab, data = inquiry.lab, inquiry.setup.data
    observed = {row["name"]: row for row in inquiry.observed["cards"]}
    stages = {stage: measure_stage(lab, inquiry.setup, inquiry.policy, stage, cards) for stage in STAGES}
    ending = measure_stage(lab, inquiry.setup, inquiry.policy, END, cards, lab.budget(END_DEALS))
    turns = {name: row["turn"].value for name, row in observed.items() if row["turn"].n}
    usual = {card.name: usual_stage(data, card, stages, turns) for card in cards}
    doubtful = {card.name: _possible_stages(stages, observed[card.name]["turn"]) for card in cards}
    priced = [card for card in cards if for_sale(data, card)]
    panel = {
        stage: [measure_stage(lab, inquiry.setup, bot, stage, bought, lab.budget(PANEL_DEALS)) for bot in inquiry.panel]
        for stage in STAGES
        if (bought := [card for card in priced if usual[card.name] == stage])
    }
    uptake = measure_uptake(inquiry, cards)
    rows = []
    for card in cards:
        stage, seen = stages[usual[card.name]], observed[card.name]
        row = {name: seen[name] for name in ("name", "kind", "faction", "cost", "honor", "copies", "pile", "effect")}
        row |= {"cost": None, "copies": None} if card.name in data.unpriced else {}
        row |= _values(card, stages, ending) | {"stage": usual[card.name], "fair_cost": stage.fair_cost(card)}
        row |= _price(inquiry, card, [stage, *panel.get(usual[card.name], [])], doubtful[card.name], len(priced))
        if max(each.of(card, CAPPED).estimate().low or 0 for each in stages.values()) > BREAKING:
            # The games that it lets finish are no guide to its worth.
            row |= dict.fromkeys(["fair_cost", "fair_honor", "excess"], NO_DATA) | {"verdict": BREAKS, "bots": ""}
        rows.append(row | uptake[card.name])
    _check_best_gift(inquiry, cards, rows)
    inquiry.ledger.add("cards", ["name"], UNITS | _add_as_before(inquiry, cards, rows), rows)
    _add_curves(inquiry, stages)


def _values(card: Card, stages: Mapping[str, Stage], ending: Stage) -> Row:
    early = stages["early"]
    paired, apart = early.of(card, WIN).variance, early.of(card, WITH).variance + early.of(card, WITHOUT).variance
    return {
        "value": early.of(card, WIN).estimate(),
        **{f"value_{name}": stages[name].of(card, WIN).estimate() for name in ("mid", "late")},
        "value_end": NO_DATA if card.kind == "monster" else ending.of(card, WIN).estimate(),
        **{f"honor_{name}": stage.of(card, HONOR).estimate() for name, stage in stages.items()},
        "honor_end": NO_DATA if card.kind == "monster" else ending.of(card, HONOR).estimate(),
        **{f"fair_cost_{name}": stage.fair_cost(card) for name, stage in stages.items()},
        "variance_saved": round(float(apart / paired), 2) if paired > 0 else None,
        "capped": max(0.0, *(stage.of(card, CAPPED).estimate().value or 0.0 for stage in stages.values())),
    }


def _price(inquiry: Inquiry, card: Card, by_bot: Sequence[Stage], possible: Sequence[Stage], judged: int) -> Row:
    data, tolerance, stage = inquiry.setup.data, inquiry.lab.tolerance, by_bot[0]
    if not for_sale(data, card):
        why = "no cost" if card.name in data.unpriced else "not for sale"
        return {"excess": NO_DATA, "fair_honor": NO_DATA, "verdict": why, "bots": ""}
    estimates = [each.excess(card) for each in by_bot]
    # A card that is taken between two stages gets a verdict only if they agree.
    verdicts = {price_verdict(each.excess(card, judged), tolerance) for each in (stage, *possible)}
    return {
        "excess": estimates[0],
        "fair_honor": stage.fair_honor(card),
        "verdict": verdicts.pop() if len(verdicts) == 1 else "undecided",
        "bots": inquiry.check(("cards", card.name), POINTS, side_of(estimates[0], 0, tolerance), estimates),
    }


def _add_as_before(inquiry: Inquiry, cards: Sequence[Card], rows: Sequence[Row]) -> dict[str, str]:
    """With adapted players, the value and the fair cost under the players as before. Returns those columns' units."""
    if not inquiry.adapted:
        return {}
    wanted = {"early", *(row["stage"] for row in rows)}
    stages = {
        stage: measure_stage(inquiry.lab, inquiry.setup, inquiry.panel[0], stage, cards)
        for stage in STAGES
        if stage in wanted
    }
    for card, row in zip(cards, rows, strict=True):
        row["value_as_before"] = stages["early"].of(card, WIN).estimate()
        row["fair_cost_as_before"] = NO_DATA if row["verdict"] == BREAKS else stages[row["stage"]].fair_cost(card)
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


def _possible_stages(stages: Mapping[str, Stage], turn: Estimate) -> list[Stage]:
    return [stages[nearest_stage(stages, end)] for end in (turn.low, turn.high) if end is not None]


def _add_curves(inquiry: Inquiry, stages: Mapping[str, Stage]) -> None:
    data = inquiry.setup.data
    rows = (
        {"kind": kind, "stage": name, "cost": cost, "honor": curve.at(cost).estimate()}
        for name, stage in stages.items()
        for kind, curve in stage.curves.items()
        if curve and (costs := [card.cost for card in yardsticks(data, kind)])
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
