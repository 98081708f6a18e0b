"""What Ascension's temples do to the seats, in a study's report."""

from analysis.ledger import POINTS, Row
from analysis.stored import Study
from analysis.studies.sides import subject_of
from analysis.wording import percent, plural, points
from reports import figures
from reports.figures import Point
from reports.page import Cell, Finding, Page, Section, Table, count_cell, number_cell, percent_cell, points_cell
from reports.studies.parts import joint_mark, ranked, span

HEADINGS = ["Seat", "Players", "With temples", "Without", "Change", "Under other bots", "Honor from temples"]


def add_to(page: Page, study: Study) -> None:
    if not (main := ranked(study.rows("temples", players=study.head.players), "change")):
        return
    rows = study.rows("temples")
    dots = [Point(f"{row['seat']} ({plural(row['players'], 'player')})", row["change"].scaled(100)) for row in rows]
    cells = [
        [
            Cell(row["seat"]),
            count_cell(row["players"]),
            percent_cell(row["win"]),
            percent_cell(row["without"]),
            points_cell(row["change"]),
            Cell(row["bots"]),
            number_cell(row["honor"]),
        ]
        for row in rows
    ]
    figure = figures.gaps(dots, study.head.tolerance, "Win rate that the temples add (%)", "The band is the tolerance.")
    lead = "The same deals with the temples and with none, in which keystones buy nothing. The bots are not retrained."
    page.findings.append(_finding(study, main, study.head.tolerance / 100))
    page.sections.append(Section("temples", "Temples and seats", lead, [figure, Table(HEADINGS, cells, wide=True)]))


def _finding(study: Study, rows: list[Row], tolerance: float) -> Finding:
    row, change = rows[0], rows[0]["change"]
    detail = f"{row['seat']} wins {percent(row['win'])} with them and {percent(row['without'])} without, "
    detail += f"a change of {points(change)}."
    if not change.is_above_zero(len(rows)):
        return Finding("The temples do not clearly favour any seat.", detail, "temples", bots=joint_mark(rows))
    size = span(study, ("temples", subject_of(row["seat"], row["players"])), POINTS, change)
    headline = f"The temples favour {row['seat']}: they add {size} to its chance of a win."
    return Finding(headline, detail, "temples", change.low > tolerance, row["bots"], size=change.value)
