"""What the turn order and the pools of Assault of the Giants do to identical races."""

from analysis.games.giants.study.identical import FIRST, HALVED, LAST, LENGTH, PRINTED
from analysis.stats.wording import number, percent, plural
from analysis.store.folder import Study
from analysis.store.results import RATE, Row
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, percent_cell
from reports.sections.parts import between, joint_mark

ANCHOR = "identical"


def add_to(page: Page, study: Study) -> None:
    if not (rows := {row["subject"]: row for row in study.rows("identical")}):
        return
    first, last, length, fair = rows[FIRST], rows[LAST], rows[LENGTH], study.setup.fair
    favoured, other = ("first", "last") if first["estimate"].value >= last["estimate"].value else ("last", "first")
    headline = (
        f"Going {favoured} is no handicap, and going {other} is no help. Among {study.head.players} identical races, "
    )
    headline += f"the first to play wins {_range(study, first)} of games and the last {_range(study, last)}."
    detail = (
        f"On average they win {percent(first['estimate'])} and {percent(last['estimate'])}, where {fair:.1%} is fair."
    )
    page.findings.append(Finding(headline, detail, ANCHOR, bots=joint_mark([first, last])))
    rounds = {row["pools"]: row["estimate"] for row in study.rows("identical_rounds")}
    seats = {pools: study.rows("identical_seats", pools=pools) for pools in (PRINTED, HALVED)}
    headline = "The pools of Ordning Points set the length: "
    headline += f"with half as many, a game takes {_range(study, length)} of the rounds."
    detail = f"Among identical races that is {number(rounds[HALVED])} rounds instead of {number(rounds[PRINTED])}, "
    detail += f"and the first to play then wins {percent(seats[HALVED][0]['estimate'])}."
    page.findings.append(Finding(headline, detail, ANCHOR, bots=length["bots"]))
    dots = [Point(f"Seat {row['seat']}", row["estimate"], figures.BLUE) for row in seats[PRINTED]]
    cells = [
        [
            Cell(dot.label),
            percent_cell(full["estimate"]),
            Cell(between([full["lowest"], full["highest"]]), numeric=True),
            percent_cell(short["estimate"]),
        ]
        for dot, full, short in zip(dots, seats[PRINTED], seats[HALVED], strict=True)
    ]
    lead = (
        "Every race was made a copy of one, each race in turn, and the turn order was drawn for each game. What is "
        f"left is due to the rules. That was done on {plural(first['estimate'].n, 'set')} of values that the stand-ins "
        "allow. Copies of some races hardly score, and those games are left out."
    )
    blocks = [
        figures.win_rates(
            dots, fair, study.head.tolerance / 100, "The mean over those sets. The band is the tolerance."
        ),
        Table(["", "Win rate", "In nine sets of ten", "With halved pools"], cells),
    ]
    page.sections.append(Section(ANCHOR, "Identical races", lead, blocks))


def _range(study: Study, row: Row) -> str:
    """Over nine draws of the stand-ins in ten, and the means of all the bots."""
    checks = study.rows("robustness", topic="identical races", subject=row["subject"], unit=RATE)
    return between(
        [row["lowest"], row["highest"], *(check["estimate"].value for check in checks if check["estimate"].n)]
    )
