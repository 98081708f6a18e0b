"""Real games beside the simulation's, on a page and in the terminal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from analysis.playtesting.comparing import BOTS, DOUBTS, FIGURES, REMARKS
from analysis.playtesting.figures import AGREES, DIFFERS, TOO_FEW
from analysis.stats.estimates import NO_DATA
from analysis.stats.wording import bot, in_unit, plural
from analysis.store.results import RATE, Results, Row
from reports.html import figures
from reports.html.page import Cell, Figure, Finding, Page, Section, Table, count_cell, unit_cell
from simcore.problems import listing, quoted

ANCHOR = "playtests"
HEADINGS = ["Figure", "Games", "Real", "Simulated", "Verdict", "More games"]
MOST_FINDINGS = 5
VERDICTS = {
    DIFFERS: ("differs from the simulation", "differ from the simulation"),
    AGREES: ("agrees with the simulation", "agree with the simulation"),
    TOO_FEW: ("has too few games to tell", "have too few games to tell"),
}
LEAD = (
    'A figure "differs" if the real games are further from the simulation than chance allows, given how many figures '
    'there are. It "agrees" if the gap is clearly small: within {:.0%} of games for a win rate, and for a number '
    'within a tenth of it or half its usual swing. "More games" is how many will settle it either way, and '
    "fewer may do. The real games count as independent, though the same people may have played many."
)


def groups(results: Results) -> Iterator[tuple[str, list[Row]]]:
    for name, rows in groupby(results.rows(FIGURES), lambda row: _table_name(results, row)):
        yield name, list(rows)


def _table_name(results: Results, row: Row) -> str:
    mixed = len({each["sets"] for each in results.rows(FIGURES)}) > 1
    parts = [
        plural(row["players"], "player"),
        f"sets {row['sets']}" * mixed,
        f"version {row['version']}" * bool(row["version"]),
    ]
    return ", ".join(filter(None, parts))


def findings(results: Results) -> list[Finding]:
    rows = results.rows(FIGURES)
    if not rows:
        return []
    counts = Counter(row["verdict"] for row in rows)
    tally = listing([f"{counts[name]} {words[counts[name] > 1]}" for name, words in VERDICTS.items() if counts[name]])
    headline = f"The playtests give {plural(len(rows), 'figure')}: {tally}."
    if waiting := [row["more_games"] for row in rows if row["verdict"] == TOO_FEW]:
        headline += f" With {plural(min(waiting), 'more game')}, at least one more is settled."
    found = [Finding(headline, "", ANCHOR, bool(counts[DIFFERS]), size=1)]
    found += (
        Finding(_difference(results, row), "", ANCHOR, True, size=1)
        for row in results.rows(FIGURES, verdict=DIFFERS)[:MOST_FINDINGS]
    )
    found += (
        Finding(_likeness(list(bots)), "", ANCHOR, size=1)
        for _, bots in groupby(results.rows(BOTS), lambda row: row["version"])
    )
    found += [Finding(_doubts(results.rows(DOUBTS)), "", ANCHOR, True, size=0.9)] * (DOUBTS in results.entries)
    if left := len(results.rows(REMARKS, left_out=True)):
        found.append(
            Finding(f"Left out, since they could not be read or compared: {plural(left, 'game')}.", "", ANCHOR, True)
        )
    return found


def _difference(results: Results, row: Row) -> str:
    real, model = (in_unit(row[side], row["unit"], bare=True) for side in ("table", "simulation"))
    return f"{row['name']}, at {_table_name(results, row)}: {real} at real tables, and {model} in the simulation."


def _likeness(bots: Sequence[Row]) -> str:
    nearest, *others = bots
    whose = f"The playtests of version {nearest['version']}" if nearest["version"] else "The playtests"
    if all(row["near"] for row in bots) and others:
        return f"{whose} are most like {bot(nearest['policy'])}, but so little was noted that any strength would fit."
    near = [bot(row["policy"]) for row in others if row["near"]]
    differing = f", though they differ from it in {plural(nearest['differing'], 'figure')}" * bool(nearest["differing"])
    others_fit = f" They are about as like {listing(near, 'or')}." * bool(near)
    return f"{whose} are most like {bot(nearest['policy'])}{differing}.{others_fit}"


def _doubts(rows: Sequence[Row]) -> str:
    if not rows:
        return "No single stand-in, moved within its range, explains what differs."
    first, *others = rows
    sentence = (
        f"The records speak most against the stand-in {first['value']}: {quoted(first['nearer'])} in place of "
        f"{quoted(first['stated'])} takes away {first['explains']:.0%} of their misfit with the simulation."
    )
    more = f" Other values for {listing([row['value'] for row in others], 'or')} would also help." * bool(others)
    return f"{sentence}{more} Several values can explain one gap, so this only says what to look up in the box."


def _stand_ins(results: Results) -> Table | None:
    rows = [
        [*(Cell(row[name]) for name in ("value", "stated", "nearer")), Cell(f"{row['explains']:.0%}", row["mostly"])]
        for row in results.rows(DOUBTS)
    ]
    headings = ["Stand-in", "Now", "Nearer to the records", "Misfit that goes, and from where"]
    return Table(headings, rows, "Each was played alone. No value has been changed.", wide=True) if rows else None


def cells(row: Row) -> list[Cell]:
    return [
        Cell(row["name"]),
        count_cell(row["games"]),
        *(unit_cell(row[side], row["unit"]) for side in ("table", "simulation")),
        Cell(row["verdict"], alert=row["verdict"] == DIFFERS),
        count_cell(row["more_games"]) if row["more_games"] else Cell(""),
    ]


def add_to(page: Page, results: Results) -> None:
    if not results.rows(FIGURES):
        return
    page.findings += findings(results)
    blocks: list[Figure | Table | None] = []
    for name, rows in groups(results):
        gaps = [(row, row["table"].shifted(-(row["simulation"].value or 0))) for row in rows if row["unit"] == RATE]
        dots = [figures.Point(row["name"], gap.scaled(100), figures.BLUE) for row, gap in gaps if gap != NO_DATA]
        if len(dots) > 1:
            label = "Win rate at real tables, less the simulation's (%)"
            blocks.append(figures.gaps(dots, 100 * gaps[0][0]["within"], label, f"Win rates at {name}."))
        blocks.append(Table(HEADINGS, list(map(cells, rows)), f"At {name}.", wide=True))
    blocks += [_stand_ins(results), _bots(results), _remarks(results)]
    within = next((row["within"] for row in results.rows(FIGURES, unit=RATE)), 0.1)
    page.sections.append(Section(ANCHOR, "Real tables", LEAD.format(within), blocks))


def _bots(results: Results) -> Table:
    rows = [
        [
            Cell(bot(row["policy"]).capitalize(), f"version {row['version']}" * bool(row["version"])),
            Cell(f"{row['misfit']:,.0f}", order=row["misfit"], numeric=True),
            count_cell(row["differing"]),
        ]
        for row in results.rows(BOTS)
    ]
    caption = "The real games against bots of each strength. A misfit of about 1 for each figure is as good as can be."
    return Table(["Bot", "Misfit", "Figures that differ"], rows, caption)


def _remarks(results: Results) -> Table | None:
    rows = [[Cell(row["place"]), Cell("Left out: " * row["left_out"] + row["cause"])] for row in results.rows(REMARKS)]
    return Table(["Where", "What was not used"], rows, prose=True) if rows else None
