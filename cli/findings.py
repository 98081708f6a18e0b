"""What a study, a pricing of cards or a comparison found, in the terminal and as JSON."""

from collections.abc import Callable
from typing import Any

from analysis.ledger import NUMBER, Ledger, Row
from analysis.studies.ascension import bot_check
from analysis.studies.ascension.advice import advice_on
from analysis.studies.ascension.cards import BREAKS, distance
from analysis.studies.ascension.uptake import ALWAYS, SELDOM
from analysis.studies.ending import THE_GAME
from analysis.wording import bot, change_in, fair_cost, in_unit, plural, points
from cli.terminal import say, say_table
from reports.page import Finding, Page

MOST_MOVES = 25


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


def changes_as_json(page: Page) -> list[dict[str, Any]]:
    """One for each value that changes."""
    return [
        {name: edit[name] for name in ("path", "old", "new")}
        | {"what": change.what, "why": " ".join(map(_marked, change.why)), "effect": change.effect}
        | {"predictions": change.predictions}
        for change in page.changes
        for edit in change.edits
    ]


def _say_capped(row: Row, which: str = "The game") -> None:
    share = (
        f"{row['share'].value:.0%} of games never end at {plural(row['players'], 'player')} under {bot(row['policy'])}"
    )
    say(f"{which} cannot be judged where {share}. {row['cause']}")


def say_cards(result: Ledger) -> None:
    for row in result.rows("capped"):
        _say_capped(row)
    rows = sorted(
        result.rows("cards"), key=lambda row: (row["verdict"] != BREAKS, row["cost"] is not None, -distance(row))
    )
    columns: dict[str, Callable[[Row], str]] = {
        "Card": lambda row: row["name"],
        "Cost": lambda row: "" if row["cost"] is None else str(row["cost"]),
        "Print": lambda row: str(row["best_cost"] or ""),
        "Fair cost": lambda row: fair_cost(row["fair_cost"]),
        "Verdict": lambda row: row["verdict"],
        "Other bots": lambda row: row["bots"],
        "Value": lambda row: points(row["value"]),
        "Taken": lambda row: in_unit(row["then_pick_rate" if row["cost"] is None else "pick_rate"], "rate", bare=True),
    }
    if "value_as_before" in rows[0]:
        say("The players have adapted, but for the last two columns.")
        columns["Value as before"] = lambda row: points(row["value_as_before"])
        columns["Fair cost as before"] = lambda row: fair_cost(row["fair_cost_as_before"])
    say_table(list(columns), [[cell(row) for cell in columns.values()] for row in rows])
    for row in rows:
        # The table says all that there is to say of a plain cost that was filled in.
        if row["advice"] and (row["cost"] is not None or advice_on(row) != f"Print a cost of {row['best_cost']}."):
            say(f"{row['name']}: {advice_on(row)}")
        elif row["taken"] in (SELDOM, ALWAYS):
            say(f"{row['name']}: It is {row['taken']} taken when a player can afford it.")
        if row["capped"]:
            say(f"{row['name']}: A gift of it leaves up to {row['capped']:.1%} more games capped, which are left out.")
    _say_bot_check(result)
    say("Print: the whole cost to print. Value: what a free copy on the first turn adds to the chance of a win.")
    say("Taken: in what share of the turns in which it is affordable. Brackets hold 95% intervals.")
    say(f"Games: {result.games:,}. Capped: {result.capped:,}.")


def _say_bot_check(result: Ledger) -> None:
    for row in (row for row in result.rows(bot_check.TABLE) if row["outcome"] != bot_check.PLAIN):
        used = f"its option is taken at {row['used'].value:.0%} of chances" if row["used"].value is not None else ""
        gain = f"a search gains {in_unit(row['search_gain'], NUMBER)} honor with it" if row["search_gain"].n else ""
        found = "; ".join(filter(None, [row["outcome"], used, gain]))
        say(f"Check of the bot with {row['name']}: {found}. {bot_check.remark_on(row)}".rstrip())


def say_comparison(result: Ledger) -> None:
    differences, verdicts, moved = map(result.rows, ("differences", "verdicts", "moved"))
    for row in result.rows("capped"):
        _say_capped(row, f"The {row['study']} study")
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
        say(f"  and {len(verdicts) - len(changed)} of a mark for other bots, which --json lists.")
    say(f"Estimates that moved by more than chance: {len(moved) or 'none'}.")
    for row in moved[:MOST_MOVES]:
        old, new = (in_unit(row[side], row["unit"], bare=True) for side in ("before", "after"))
        where = ", ".join(row[part] for part in ("table", "row", "column"))
        say(f"  {where}: {old} -> {new}, by {change_in(row['change'], row['unit'])}")
    if len(moved) > MOST_MOVES:
        say(f"  and {len(moved) - MOST_MOVES} less clear ones, which --json lists.")
