"""An experiment's results, in the terminal and as JSON."""

from collections.abc import Callable
from typing import Any

from analysis.adapting import ADAPTED, AS_BEFORE
from analysis.ledger import Ledger, Row
from analysis.wording import change_in, in_unit, number
from cli.terminal import say, say_table
from reports.experiments import sentences
from reports.experiments.sentences import MOST_ROWS


def variants_as_json(result: Ledger) -> list[dict[str, Any]]:
    def metrics(name: str, players: str) -> dict[str, Row]:
        fields = ("before", "after", "change", "unit", "group", "moved", "variance_saved", "verdict")
        return {
            row["metric"]: {field: row[field] for field in fields}
            for row in result.rows("metrics", variant=name, players=players)
        }

    variants = []
    for row in result.rows("variants"):
        name, before, adapted = row["variant"], metrics(row["variant"], AS_BEFORE), metrics(row["variant"], ADAPTED)
        about = {
            "name": name,
            "outcome": row["outcome"],
            "like": row["like"],
            "edits": result.rows("edits", variant=name),
        }
        variants.append(about | {"metrics": adapted or before} | ({"metrics_as_before": before} if adapted else {}))
    return variants


def _change(row: Row) -> str:
    return change_in(row["change"], row["unit"]).removesuffix(" points")


def _say_whatif(result: Ledger) -> None:
    for variant in result.rows("variants"):
        say(f"{variant['variant']}: {sentences.of_variant(result, variant)[0]}")
        rows, earlier = sentences.noteworthy(result, variant["variant"])
        cells = [
            [sentences.metric_name(row), *(in_unit(row[side], row["unit"], bare=True) for side in ("before", "after"))]
            + [_change(row), sentences.saving(row)]
            + [_change(earlier[row["metric"]]) if row["metric"] in earlier else ""] * bool(earlier)
            for row in rows[:MOST_ROWS]
        ]
        headings = ["", "Before", "After", "Change" + ", players adapted" * bool(earlier), "Saved"]
        if cells:
            say_table(headings + ["Change, players as before"] * bool(earlier), cells)
        if len(rows) > MOST_ROWS:
            say(f"And {len(rows) - MOST_ROWS} further moves, which --out and --json list.")
    say("A rate's change is in points. Saved is how many times pairing cut its variance.")
    for line in sentences.of_groups(result):
        say(line)


def _say_sweep(result: Ledger) -> None:
    axes = dict(zip("xy", (row["path"] for row in result.rows("axes")), strict=False))
    cells = [
        [
            *(str(row[axis]) for axis in axes),
            sentences.gauge_name(row),
            change_in(row["gap"], row["unit"]),
            row["verdict"],
            number(row["rounds"]),
        ]
        for row in result.rows("points")
    ]
    say_table([*axes.values(), "Furthest out", "From its aim", "Tolerance", "Rounds"], cells)
    say(" ".join(sentences.of_sweep(result)))


def _say_balance(result: Ledger) -> None:
    say(" ".join(sentences.of_balance(result)))
    for row in result.rows("changes"):
        say(f"  {row['sentence']}")
    headings, grid = sentences.gauge_grid(result)
    cells = [
        [name, aim, *(in_unit(row["estimate"], row["unit"]) for row in rows), rows[-1]["verdict"]]
        for name, aim, rows in grid
    ]
    say_table(headings, cells)
    several = sentences.several_counts(result)
    trade = [
        [str(row["changes"]), sentences.gauge_name(row, several), change_in(row["gap"], row["unit"])]
        for row in result.rows("trade_off")
    ]
    if len(trade) > 1:
        say("The imbalance that is left after each number of changes, with the players as before:")
        say_table(["Changes", "Furthest out", "From its aim"], trade)


SAY: dict[str, Callable[[Ledger], None]] = {"whatif": _say_whatif, "sweep": _say_sweep, "balance": _say_balance}
