"""What the stand-ins of Assault of the Giants leave open."""

from analysis.stats.estimates import Estimate
from analysis.store.folder import Study
from analysis.store.results import POINTS, Row
from reports.games.giants.run import COLOURS, race_cell
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, percent_cell, points_cell
from reports.sections.parts import between, sentence, span, verdict_cell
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
    page.findings += _first_to_enter(study)
    page.sections += [_ranges(study, ranges), _values(study)]


def left_open(study: Study) -> str:
    """How little the stand-ins settle about the races."""
    if not (ranges := [row for row in study.rows("ranges") if row["median"].n]):
        return ""
    widest = max(ranges, key=lambda row: row["highest"].value - row["lowest"].value)
    rates = between([widest["lowest"].value, widest["highest"].value])
    return f"With other plausible values for the stand-ins, {sentence(widest['race'])} wins {rates} of games."


def _first_to_enter(study: Study) -> list[Finding]:
    if not (rows := study.rows("unknowns", verdict="confirmed")):
        return []
    row, rest = rows[0], [_plain(other["value"]) for other in rows[1:NAMED]]
    size = span(study, ("unknowns", row["value"]), POINTS, row["effect"])
    headline = f"If you own the box, look up {_plain(row['value'])}: "
    headline += f"it alone moves {sentence(row['race'])}'s win rate by {size}."
    detail = f"Then {listing(rest)}. " * bool(rest) + "The command evenhand export giants writes the form to fill in."
    return [Finding(headline, detail, "first", True, row["bots"], size=0.4)]


def _plain(path: str) -> str:
    """A value's path, in words."""
    owner, *middle, field = (part.strip('"').replace("_", " ") for part in path.split("."))
    if owner == "rules":
        return f'the rule "{field}"'
    whose = f"{sentence(owner)}'s " if owner in COLOURS else ""
    piece = middle[-1] if middle else ""
    return f"the {field} of {whose}{piece}" if piece else f"{whose or f'the {owner}: '}{field}"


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
        if "uneven" not in row["finding"]  # earlier studies have this, which is true of almost any game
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
        return Table([heading, "Moves", "Its win rate by", "On fresh draws"], cells, caption, True) if cells else None

    lead = "The unknowns that matter most, and the doubtful readings. evenhand export giants writes the form."
    blocks = [
        table("unknowns", "Value", "From the bottom of its range to the top, for the race that it moves most."),
        table("readings", "Rule reading", "The same for every doubtful reading."),
    ]
    return Section("first", "What to enter first", lead, blocks)
