"""The verdicts on Ascension's prices, in a study's report."""

from analysis.estimates import Estimate
from analysis.ledger import Row
from analysis.stored import Study
from analysis.studies.ascension.cards import BREAKS
from analysis.wording import fair_cost, plural, points
from reports import figures
from reports.factions import card_colour, cost_cell, cost_of, faction_of
from reports.figures import Point
from reports.page import (
    Cell,
    Figure,
    Finding,
    Page,
    Section,
    Table,
    count_cell,
    number_cell,
    points_cell,
)
from reports.studies.parts import examples, joint_mark, ranked, size, verdict_cell
from simcore.problems import listing

STAGE_COLOURS = {"early": figures.GREEN, "mid": figures.BLUE, "late": figures.VERMILION}
KINDS = {"hero": "Heroes", "construct": "Constructs", "monster": "Monsters"}
NAMED, DRAWN = 3, 10
FAR = 0.4  # from the curve, beyond which honor no longer turns into win chance at a steady rate


def add_to(page: Page, study: Study) -> None:
    in_game = [row for row in study.rows("cards") if row["copies"]]
    page.findings += _price_findings(study, in_game) + _breaking(study)
    page.sections.append(_prices(study, in_game))


def card_cell(row: Row, with_effect: bool = False) -> Cell:
    detail = "Not in the game. " * (not row["copies"]) + row["effect"] * with_effect
    return Cell(row["name"], detail, colour=card_colour(row), hint=row["effect"])


def on_sale(row: Row) -> bool:
    return row["kind"] in KINDS and row["pile"] in ("center", "supply")


def some_of(names: list[str]) -> str:
    return listing(names if len(names) <= NAMED + 1 else [*names[:NAMED], f"{len(names) - NAMED} more"])


def _price_findings(study: Study, cards: list[Row]) -> list[Finding]:
    judged, findings = ranked(cards, "excess"), []
    for verdict, order, side in (("underpriced", 1, "more"), ("overpriced", -1, "less")):
        if rows := [row for row in judged[::order] if row["verdict"] == verdict]:
            row, rest = rows[0], [other["name"] for other in rows[1:]]
            headline = f"{row['name']} is {verdict}: "
            gap = size(row, "excess") if abs(row["excess"].value) < FAR else "far"
            headline += f"worth {gap} {side} than its cost of {cost_of(row)} should buy."
            detail = f"Its fair cost is {cost_of(row, fair_cost(row['fair_cost']))}."
            detail += f" It is {points(row['excess'])} from the curve." * (gap != "far")
            detail += f" Also {verdict}: {some_of(rest)}." * bool(rest)
            found = examples(study, "cards", row["name"])
            findings.append(
                Finding(headline, detail, "prices", True, row["bots"], found, min(abs(row["excess"].value), FAR))
            )
    if judged and not findings:
        fair = sum(row["verdict"] == "fair" for row in judged)
        detail = f"{fair} of the {plural(len(judged), 'card')} are clearly fair."
        findings.append(Finding("No card is clearly mispriced.", detail, "prices", bots=joint_mark(judged)))
    return findings


def _breaking(study: Study) -> list[Finding]:
    detail = "A free copy leaves up to {:.0%} more games unfinished, so it gets no price. Look for an endless loop."
    rows = study.rows("cards", verdict=BREAKS)[:NAMED]
    return [
        Finding(f"{row['name']} breaks games.", detail.format(row["capped"]), "values", True, size=10) for row in rows
    ]


def _prices(study: Study, in_game: list[Row]) -> Section:
    judged = ranked(in_game, "excess")
    ends = judged if len(judged) <= 2 * DRAWN else judged[:DRAWN] + judged[-DRAWN:]
    dots = [Point(row["name"], row["excess"].scaled(100), card_colour(row)) for row in ends]
    caption = "The cards that are furthest from their curves. The band is the tolerance."
    blocks: list[Figure | Table | None] = [figures.gaps(dots, study.head.tolerance, "Points above the curve", caption)]
    blocks += [_curve(study, kind, [row for row in judged if row["kind"] == kind]) for kind in KINDS]
    cells = [
        [
            card_cell(row, with_effect=True),
            verdict_cell(row),
            cost_cell(row),
            fair_cost_cell(row["fair_cost"]),
            points_cell(row["excess"]),
            count_cell(row["honor"]),
            unless_monster(row, number_cell(row["fair_honor"])),
            Cell(row["stage"]),
            Cell(row["kind"], faction_of(row)),
        ]
        for row in sorted(study.rows("cards"), key=lambda row: -abs(row["excess"].value or 0))
        if on_sale(row)
    ]
    headings = [
        "Card",
        "Verdict",
        "Cost",
        "Fair cost",
        "Points above the curve",
        "Honor",
        "Or fair honor",
        "Taken",
        "Type",
    ]
    lead = (
        "Each card is set against the curve of its kind, at the turn when it is usually taken. Printed honor is part "
        "of its value, so a card can be mended by its cost or by its honor."
    )
    lead += " In a dual cost a point of power counts as a rune." * any(row.get("power_cost") for row in in_game)
    return Section("prices", "Prices", lead, [*blocks, Table(headings, cells, wide=True)])


def fair_cost_cell(estimate: Estimate) -> Cell:
    return Cell(fair_cost(estimate), order=0, numeric=True) if estimate.high == 0 else number_cell(estimate)


def unless_monster(row: Row, cell: Cell) -> Cell:
    """A monster has no printed honor."""
    return Cell("", numeric=True) if row["kind"] == "monster" else cell


def _curve(study: Study, kind: str, cards: list[Row]) -> Figure | None:
    """Most cards are taken between the two later stages."""
    named = [row for row in cards[:2] + cards[-2:] if row["verdict"].endswith("priced")]
    lines, dots = dict[str, list[Point]](), []
    for stage, title in (("mid", "Mid-game"), ("late", "Late")):
        curve, colour = study.rows("cost_curves", kind=kind, stage=stage), STAGE_COLOURS[stage]
        lines |= {title: [Point("", row["honor"], colour, row["cost"]) for row in curve]} if curve else {}
        for row in cards:
            label = row["name"] * (row in named and (stage == "late") == (row["stage"] == "late"))
            dots.append(
                Point(
                    label,
                    row[f"honor_{stage}"],
                    colour,
                    row["cost"] + row.get("power_cost", 0) + 0.12 * (stage == "late"),
                )
            )
    return figures.around_lines(lines, dots, "Cost", "Value in honor", f"{KINDS[kind]}, each at two stages.")
