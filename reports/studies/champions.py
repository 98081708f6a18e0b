"""Ascension's champions, in a study's report."""

from analysis.ledger import POINTS, Row
from analysis.stored import Study
from analysis.wording import percent
from reports import figures
from reports.factions import card_colour
from reports.figures import Point
from reports.page import Cell, Finding, Page, Section, Table, number_cell, percent_cell, points_cell
from reports.studies.parts import joint_mark, ranked, span, usual_win, verdict_cell
from simcore.problems import listing


def add_to(page: Page, study: Study) -> None:
    if not (rows := ranked(study.rows("champions"), "gap")):
        return
    dots = [Point(row["name"], row["win"], card_colour(row)) for row in rows]
    cells = [
        [
            Cell(row["name"], colour=card_colour(row)),
            percent_cell(row["win"]),
            points_cell(row["gap"]),
            verdict_cell(row),
            number_cell(row["reputation"]),
            percent_cell(row["reaches_most"]),
        ]
        for row in rows
    ]
    most = study.setup.data.rules.max_reputation
    headings = ["Champion", "Win rate", "From the mean", "Tolerance", "Final reputation", f"Reaches {most}"]
    figure = figures.win_rates(dots, usual_win(study), study.head.tolerance / 100, "The band is the tolerance.")
    lead = "Champions are dealt at random, so these rates are what each champion does for its player."
    page.findings.append(_finding(study, rows))
    page.sections.append(Section("champions", "Champions", lead, [figure, Table(headings, cells, wide=True)]))


def _finding(study: Study, rows: list[Row]) -> Finding:
    detail = "They win: " + listing([f"{row['name']} {percent(row['win'])}" for row in rows]) + "."
    if not (outside := [row for row in rows if row["verdict"] == "outside"]):
        even = all(row["verdict"] == "inside" for row in rows)
        headline = "The champions are even." if even else "No champion is clearly out of balance."
        return Finding(headline, detail, "champions", bots=joint_mark(rows))
    row = max(outside, key=lambda row: abs(row["gap"].value))
    word, mean = "often" if row["gap"].value > 0 else "seldom", row["win"].value - row["gap"].value
    rates = span(study, ("champions", row["name"]), POINTS, row["gap"], above=mean)
    headline = f"The champion {row['name']} wins too {word}: {rates} of games, where {mean:.0%} is the mean."
    return Finding(headline, detail, "champions", True, row["bots"], size=abs(row["gap"].value))
