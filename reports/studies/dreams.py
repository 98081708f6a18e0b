"""Ascension's dream deck, in a study's report."""

from analysis.ledger import NUMBER
from analysis.stored import Study
from analysis.wording import number
from reports import figures
from reports.factions import card_colour
from reports.figures import Point
from reports.page import Cell, Finding, Page, Section, Table, count_cell, number_cell, percent_cell, points_cell
from reports.studies.parts import one_decimal, ranked, span

HEADINGS = [
    *("Dream", "Insight", "Honor for each", "Under other bots", "Mid-game, in honor", "Early, in win chance"),
    *("At its price", "Pick rate"),
]


def add_to(page: Page, study: Study) -> None:
    if not (priced := ranked(study.rows("dreams"), "per_insight")):
        return
    best, worst = priced[0], priced[-1]
    gap = span(study, ("dreams", best["name"]), NUMBER, best["gap"], one_decimal)
    headline = f"{best['name']} brings {gap} more honor for each insight than the dream deck as a whole."
    detail = f"In mid-game it brings {number(best['per_insight'])} honor for each insight, "
    detail += f"and {worst['name']} brings {number(worst['per_insight'])}."
    page.findings.append(Finding(headline, detail, "dreams", bots=best["bots"], minor=True))
    cells = [
        [
            Cell(row["name"], f"{row['kind']}: {row['effect']}", colour=card_colour(row)),
            count_cell(row["cost"]),
            number_cell(row["per_insight"]),
            Cell(row["bots"]),
            number_cell(row["honor"]),
            points_cell(row["value"]),
            points_cell(row["at_its_price"]),
            percent_cell(row["pick_rate"]),
        ]
        for row in priced + [row for row in study.rows("dreams") if row not in priced]
    ]
    dots = [Point(row["name"], row["gap"], card_colour(row)) for row in priced]
    caption = "Against the dream deck as a whole. A cheap card's figure is the less certain."
    figure = figures.gaps(dots, None, "Honor for each insight, above the usual", caption)
    lead = (
        "What a free copy of each dream card adds, and that divided by its cost. A vision is given whether or not the "
        "moment suits it, and a player who can wait gets more. At its price is what a player loses by never taking it."
    )
    page.sections.append(Section("dreams", "Dream cards", lead, [figure, Table(HEADINGS, cells, wide=True)]))
