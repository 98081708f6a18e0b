"""The patch that a search found, how it fares, and what fewer changes would leave."""

from analysis.experiments.balancing import ALREADY, REACHED
from analysis.experiments.parameters import PATCH
from analysis.experiments.variants import BASELINE
from analysis.stats.estimates import Estimate
from analysis.store.folder import Study
from analysis.store.results import NUMBER, Row
from analysis.training.adapting import ADAPTED, AS_BEFORE
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, count_cell, unit_cell
from reports.html.responses import response
from reports.sections.sentences import gauge_grid, gauge_name, of_balance, of_checks, several_counts
from reports.sections.sweeps import gap_cell
from reports.sections.whatifs import LUCK
from simcore.shell import command_text

COLOURS = {BASELINE: figures.GREY, AS_BEFORE: figures.ORANGE, ADAPTED: figures.BLUE}
MOST_DRAWN = 12


def add_to(page: Page, stored: Study) -> None:
    outcome, changes = stored.rows("outcome")[0], stored.rows("changes")
    page.findings.append(Finding(*of_balance(stored), "result", outcome["outcome"] not in (REACHED, ALREADY)))
    page.findings += [Finding(row["sentence"], "", "patch") for row in changes]
    page.findings += [Finding(headline, detail, "checks", alert) for headline, detail, alert in of_checks(stored)]
    files = [*(row["value"] for row in stored.rows("baseline", option="--data")), str(stored.folder / PATCH)]
    counts = [row["value"] for row in stored.rows("baseline", option="--players")]
    options = [part for file in files for part in ("--data", file)] + ["--players", counts[0]] * (len(counts) == 1)
    options += [part for option in stored.setup.edition.options.items() for part in option]
    command = command_text(
        ["evenhand", "study", stored.setup.game.file or stored.head.game, *options, "--adapt", "--out", "out/patched"]
    )
    patch = Section("patch", "The patch", "It comes after any other --data.", commands=[stored.files[PATCH], command])
    page.sections += [_result(stored), patch, *_checks(stored), _trade_off(stored)]
    page.assumptions += [
        f"The search measured single values {outcome['probes']:,} times and tried {outcome['patches']:,} patches. "
        "It can miss a smaller patch, and one that works only through two values together.",
        "It minds its target alone, so look at what else the patch moves: evenhand whatif --variant does that.",
        LUCK if outcome["with"] == ADAPTED else "The bots were not retrained for the patch.",
    ]


def _result(stored: Study) -> Section:
    headings, grid = gauge_grid(stored)
    cells = [
        [
            Cell(name),
            Cell(aim, numeric=True),
            *(unit_cell(row["estimate"], row["unit"]) for row in rows),
            Cell(rows[-1]["verdict"]),
        ]
        for name, aim, rows in grid
    ]
    rates = [entry for entry in grid if entry[2][0]["unit"] != NUMBER]
    rates = sorted(rates, key=lambda entry: -abs((entry[2][0]["estimate"].value or 0) - entry[2][0]["aim"]))[
        :MOST_DRAWN
    ]
    dots = [
        Point(name * (row["with"] == BASELINE), row["estimate"].shifted(-row["aim"]).scaled(100), COLOURS[row["with"]])
        for name, _, rows in rates
        for row in rows
    ]
    caption = (
        "Grey is the baseline, orange the patch, and blue the patch with adapted players. The band is the tolerance."
    )
    figure = figures.gaps(dots, stored.head.tolerance, "Above its aim (%)", caption)
    return Section(
        "result",
        "Before and after",
        "The last columns are from deals that the search never saw.",
        [figure, Table(headings, cells, wide=True)],
    )


def _checks(stored: Study) -> list[Section]:
    def cells(row: Row, *columns: str) -> list[Cell]:
        figures = (unit_cell(row[column], row["unit"]) for column in columns)
        return [Cell(gauge_name(row, True)), *figures, Cell(row["verdict"], alert=row["verdict"] == "outside")]

    bots = [[Cell(row["policy"]), *cells(row, "estimate")] for row in stored.rows("other_bots")]
    counts = [cells(row, "before", "estimate") for row in stored.rows("other_counts")]
    blocks = [
        Table(["Bot", "", "With the patch", "Tolerance"], bots, "Bots that the search did not use.", wide=True)
        if bots
        else None,
        Table(["", "Before", "With the patch", "Tolerance"], counts, "Other numbers of players.") if counts else None,
    ]
    lead = "The patch under what it was not tuned for, on fresh deals."
    return [Section("checks", "Other bots and numbers of players", lead, blocks)] * bool(bots or counts)


def _trade_off(stored: Study) -> Section:
    rows = [row for row in stored.rows("trade_off") if row["gap"].n]
    scale = stored.head.tolerance
    line = [Point("", _size(row).scaled(scale), figures.BLUE) for row in rows]
    caption = "With the players as before. The band is the tolerance."
    label = (
        "From its aim (%)"
        if all(row["unit"] != NUMBER for row in rows)
        else f"Distance, where {scale:g} is the tolerance"
    )
    figure = response(
        [row["changes"] for row in rows],
        {"Furthest out": line},
        [row["verdict"] == "inside" for row in rows],
        scale,
        "Changes",
        label,
        caption,
    )
    cells = [
        [
            count_cell(row["changes"]),
            Cell(gauge_name(row, several_counts(stored))),
            gap_cell(row),
            Cell(row["sentences"] or row["patch"], row["file"]),
        ]
        for row in rows
    ]
    lead = "The best patch that was found with each number of changes. Each has a file beside this report."
    return Section(
        "trade", "Fewer changes", lead, [figure, Table(["Changes", "Furthest out", "By", "Patch"], cells, wide=True)]
    )


def _size(row: Row) -> Estimate:
    """The distance from the aim, in tolerances."""
    gap = row["gap"]
    factor = row["tolerances"] / abs(gap.value) if gap.value else 0
    half = (gap.high - gap.low) / 2 * factor if gap.low is not None else 0
    return Estimate(row["tolerances"], max(row["tolerances"] - half, 0), row["tolerances"] + half, gap.n)
