"""What the stand-ins of Assault of the Giants leave open."""

from analysis.estimates import Estimate
from analysis.ledger import Row
from analysis.stored import Study
from analysis.studies.giants.unknowns import NEARLY_ALWAYS, UNEVEN
from analysis.wording import percent, points
from reports import figures
from reports.figures import Point
from reports.giants import COLOURS, race_cell
from reports.page import Cell, Finding, Page, Section, Table, percent_cell, points_cell
from reports.studies.parts import sentence, verdict_cell
from simcore.problems import listing

TITLE = "What the unknown values leave open"
NAMED = 3


def add_to(page: Page, study: Study) -> None:
    if not (ranges := [row for row in study.rows("ranges") if row["median"].n]):
        lead = (
            "No game finished."
            if study.rows("ranges")
            else "No stand-in that has a range is left, so nothing was varied."
        )
        page.sections.append(Section("unknowns", TITLE, lead))
        return
    page.findings += [_across(study, ranges), *_first_to_enter(study)]
    page.sections += [_ranges(study, ranges), _values(study)]


def _across(study: Study, ranges: list[Row]) -> Finding:
    uneven = study.rows("across_draws", finding=UNEVEN)[0]
    holding = [row["finding"] for row in study.rows("across_draws", verdict="holds") if row is not uneven]
    widest = max(ranges, key=lambda row: row["highest"].value - row["lowest"].value)
    span = f"{sentence(widest['race'])} could win from {widest['lowest'].value:.0%} to {widest['highest'].value:.0%}"
    how_often = "nearly all" if uneven["share"].value >= NEARLY_ALWAYS else f"{uneven['share'].value:.0%} of the"
    headline = f"The races are clearly uneven in {how_often} games that the stand-ins allow. {span}."
    detail = f"That is {percent(uneven['share'])} of {widest['draws']:,} draws of the unknown values. "
    detail += (
        f"In over nine of ten, {listing(holding[:NAMED])}." if holding else "No finding on one race clearly holds."
    )
    # It qualifies the verdicts on the races, and so comes straight after them.
    return Finding(headline, detail, "unknowns", bots=uneven["bots"], size=0.5)


def _first_to_enter(study: Study) -> list[Finding]:
    if not (rows := study.rows("unknowns", verdict="confirmed")):
        return []
    row, rest = rows[0], [other["value"] for other in rows[1:NAMED]]
    detail = f"Across its range, it moves {sentence(row['race'])} by {points(row['effect'])} points."
    detail += f" Then {listing(rest)}." * bool(rest)
    return [Finding(f"If you own the box, enter {row['value']} first.", detail, "first", bots=row["bots"], size=0.4)]


def _ranges(study: Study, ranges: list[Row]) -> Section:
    bars = [
        Point(
            sentence(row["race"]),
            Estimate(row["median"].value, row["lowest"].value, row["highest"].value, row["draws"]),
            COLOURS[row["race"]],
        )
        for row in ranges
    ]
    caption = "A bar holds the middle nine tenths of the draws, and a dot the median. The band is the tolerance."
    figure = figures.win_rates(bars, 1 / study.head.players, study.head.tolerance / 100, caption)
    cells = [
        [race_cell(row["race"]), *(percent_cell(row[end]) for end in ("lowest", "median", "highest"))] for row in ranges
    ]
    findings = [
        [Cell(sentence(row["finding"])), percent_cell(row["share"]), Cell(row["verdict"])]
        for row in sorted(study.rows("across_draws"), key=lambda row: -row["share"].value)
    ]
    lead = (
        f"Each stand-in that has a range was drawn from it {ranges[0]['draws']:,} times, and each such game was played "
        f"{ranges[0]['games_a_draw']:,} times. Their luck is taken out of the ranges. The map is not varied."
    )
    blocks = [
        figure,
        Table(["Race", "5% of draws are below", "Median", "5% are above"], cells),
        Table(
            ["Finding", "Share of draws", "Verdict"],
            findings,
            "A finding holds if clearly over nine draws in ten show it.",
            True,
        ),
    ]
    return Section("unknowns", TITLE, lead, blocks)


def _values(study: Study) -> Section:
    def table(name: str, heading: str, caption: str) -> Table | None:
        cells = [
            [
                Cell(row["value"], f"from {row['least']} to {row['most']}", hint=f"now {row['stated']}"),
                race_cell(row["race"]),
                points_cell(row["effect"]),
                verdict_cell(row),
            ]
            for row in study.rows(name)
        ]
        return Table([heading, "Moves", "By points", "On fresh draws"], cells, caption, True) if cells else None

    lead = "The unknowns that matter most, and the doubtful readings. evenhand export giants writes the form."
    blocks = [
        table("unknowns", "Value", "From the bottom of its range to the top, for the race that it moves most."),
        table("readings", "Rule reading", "The same for every doubtful reading."),
    ]
    return Section("first", "What to enter first", lead, blocks)
