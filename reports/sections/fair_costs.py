"""The section on the fair costs of the pieces of a game of `Rules`."""

from dataclasses import replace

from analysis.stats.wording import number, points
from analysis.store.folder import Study
from analysis.store.results import Row
from analysis.studies.pieces import values
from analysis.studies.pieces.fair_costs import CURVES, OR_LESS, OR_MORE, REACH, TABLE, why_left_out
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, count_cell, number_cell, points_cell
from reports.sections.methods import Method
from simcore.problems import listing

ANCHOR = "fair-costs"
NAMED = 3
NONE = "none"
HALF = 0.5  # a fair cost that is nearer than this rounds to the printed one


def add_to(page: Page, study: Study) -> None:
    if rows := sorted(study.rows(TABLE), key=lambda row: (-_gap(row), row["beyond"] != OR_MORE)):
        page.findings += _cheapest(study, rows)
        page.sections.append(_section(study, rows))
    elif any(row["cost"] is not None for row in study.rows(values.TABLE)):
        reason = why_left_out(study.setup, study.head.effort)
        page.assumptions += [f"This report has no fair costs. {reason}"] * bool(reason)


def _gap(row: Row) -> float:
    return float(row["fair_cost"].value - row["cost"])


def _text(row: Row) -> str:
    if row["beyond"] == OR_LESS and not row["fair_cost"].value:
        return NONE
    return f"{row['fair_cost'].value:.0f} {row['beyond']}" if row["beyond"] else number(row["fair_cost"])


def _cheapest(study: Study, rows: list[Row]) -> list[Finding]:
    cheap = [row for row in rows if row["fair_cost"].widened(len(rows)).low - row["cost"] > HALF][:NAMED]
    if not cheap:
        return []
    noun, names = study.setup.data.about.piece_noun, listing([row["name"] for row in cheap])
    headline = f"With the main bot, {names} could cost more and still be as good as a typical {noun}."
    costs = " ".join(f"{row['name']} costs {row['cost']}, and its fair cost is {_text(row)}." for row in cheap)
    return [Finding(headline, costs, ANCHOR)]


def _cell(row: Row) -> Cell:
    """An interval stops where the costs that were tried do."""
    cell = number_cell(row["fair_cost"])
    return replace(cell, text=_text(row), detail="") if row["beyond"] else cell


def _section(study: Study, rows: list[Row]) -> Section:
    noun = study.setup.data.about.piece_noun
    curves = {(row["name"], row["cost"]): points_cell(row["value"]) for row in study.rows(CURVES)}
    steps = [
        step for step in range(-REACH, REACH + 1) if any((row["name"], row["cost"] + step) in curves for row in rows)
    ]
    cells = [
        [Cell(row["name"]), count_cell(row["cost"]), _cell(row)]
        + [curves.get((row["name"], row["cost"] + step), Cell("", numeric=True)) for step in steps]
        for row in rows
    ]
    headings = [f"At {abs(step)} {'more' if step > 0 else 'less'}" if step else "Value now" for step in steps]
    dots = [
        Point(row["name"], row["fair_cost"].shifted(-row["cost"]), figures.GREY if row["beyond"] else figures.BLUE)
        for row in rows
    ]
    caption = "Those to the right are cheap for what they do. A grey one is further out than any cost that was tried."
    lead = (
        f"At its fair cost, a {noun} adds as much to the chance of a win as a typical one does: "
        f"{points(rows[0]['typical'])}. A game needs no such evenness, so a change is advised only for a "
        f"{noun} that is too strong or too weak."
    )
    lead += " One that has none adds less even when it is free." * (NONE in map(_text, rows))
    if study.setup.retrains:
        lead += (
            f" The bot is trained on each cost, so only the strongest {noun}s are priced, or those that are named with"
            " evenhand cards --card."
        )
    blocks = [
        figures.gaps(dots, HALF, "Fair cost, less the printed cost", caption),
        Table([noun.capitalize(), "Cost", "Fair cost", *headings], cells, wide=True),
    ]
    return Section(ANCHOR, "Fair costs", lead, blocks)


def methods(study: Study) -> list[Method]:
    noun = study.setup.data.about.piece_noun
    method = (
        "Fair cost",
        f"One {noun}'s cost is moved, by up to {REACH}, and its value is measured again. The fair cost is where that "
        "meets the mean value of the middle half of them all. An interval ends where the costs that were tried do.",
        f"The other {noun}s keep their costs, so two such changes need not hold together. No other bot checked it.",
    )
    return [method] * bool(study.rows(TABLE))
