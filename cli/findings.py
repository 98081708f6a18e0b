"""What a study, or a comparison found, in the terminal and as JSON."""

from typing import Any

from analysis.stats.wording import bot, change_in, in_unit, plural
from analysis.store.folder import Study
from analysis.store.results import Results, Row
from analysis.studies.ending import THE_GAME
from cli.terminal import say, say_table
from reports.html.page import Cell, Finding, Page, Table
from reports.sections import fair_costs, pieces
from reports.study import build_page

MOST_MOVES = 25
SHOWN = pieces.VALUES, fair_costs.ANCHOR, pieces.PAIRS  # of the sections of a page on cards


def _marked(finding: Finding) -> str:
    return finding.headline + f" [{finding.bots}]" * bool(finding.bots)


def say_opening(page: Page) -> None:
    for notice in page.notices:
        say(notice)
    for group in page.opening:
        say()
        say(f"{group.title}:" + f" {group.lead}" * bool(group.lead))
        for number, change in enumerate(group.changes, 1):
            say(f"{number}. {change.what}")
            say(f"   Why: {' '.join(map(_marked, change.why))}")
            say(f"   Effect: {change.effect}")
        for finding in group.findings:
            say(f"- {_marked(finding)}")
        if group.table:
            say_table(group.table.headings, [[cell.text for cell in row] for row in group.table.rows])
    say()


def say_cards(study: Study) -> None:
    """Of a game of `Rules`."""
    page = build_page(study)
    for section in (section for section in page.sections if section.anchor in SHOWN):
        say(f"{section.title}. {section.lead}")
        for table in (block for block in section.blocks if isinstance(block, Table)):
            say_table(table.headings, [list(map(_in_full, row)) for row in table.rows])
    say_opening(page)
    say(f"Brackets hold 95% intervals. Games: {study.games:,}. Capped: {study.capped:,}.")


def _in_full(cell: Cell) -> str:
    return f"{cell.text} ({cell.detail})" if cell.detail else cell.text


def changes_as_json(page: Page) -> list[dict[str, Any]]:
    """One for each value that changes."""
    return [
        {name: edit[name] for name in ("path", "old", "new")}
        | {"what": change.what, "why": " ".join(map(_marked, change.why)), "effect": change.effect}
        | {"predictions": change.predictions}
        for change in page.changes
        for edit in change.edits
    ]


def say_capped(row: Row, which: str = "The game") -> None:
    share = (
        f"{row['share'].value:.0%} of games never end at {plural(row['players'], 'player')} under {bot(row['policy'])}"
    )
    say(f"{which} cannot be judged where {share}. {row['cause']}")


def say_comparison(result: Results) -> None:
    differences, verdicts, moved = map(result.rows, ("differences", "verdicts", "moved"))
    for row in result.rows("capped"):
        say_capped(row, f"The {row['study']} study")
    say(f"Differences in data, bots, rules and settings: {len(differences) or 'none'}.")
    for row in differences:
        say(f"  {row['name']}: {row['change']}")
    if result.rows("capped", what=THE_GAME):
        return
    changed = [row for row in verdicts if row["column"] == "verdict"]
    say(f"Verdicts that changed: {len(changed) or 'none'}.")
    for row in changed:
        say(f"  {row['table']}, {row['row']}: {row['before']} -> {row['after']}")
    if len(verdicts) > len(changed):
        say(f"  and {len(verdicts) - len(changed)} changes under other bots, which --json lists.")
    say(f"Estimates that moved by more than chance: {len(moved) or 'none'}.")
    for row in moved[:MOST_MOVES]:
        old, new = (in_unit(row[side], row["unit"], bare=True) for side in ("before", "after"))
        where = ", ".join(row[part] for part in ("table", "row", "column"))
        say(f"  {where}: {old} -> {new}, by {change_in(row['change'], row['unit'])}")
    if len(moved) > MOST_MOVES:
        say(f"  and {len(moved) - MOST_MOVES} less clear ones, which --json lists.")
