"""An experiment's results, in the terminal and as JSON."""

from collections.abc import Callable, Iterable
from typing import Any

from analysis.stats.wording import change_in, in_unit, number, plural
from analysis.store.results import Results, Row
from cli.terminal import say, say_table
from reports.sections import sentences
from reports.sections.sentences import MOST_ROWS
from simcore.runs.caps import UNJUDGED


def variants_as_json(result: Results) -> list[dict[str, Any]]:
    def metrics(rows: Iterable[Row]) -> dict[str, Row]:
        fields = ("before", "after", "change", "unit", "group", "moved", "variance_saved", "verdict")
        return {row["metric"]: {field: row[field] for field in fields} for row in rows}

    variants = []
    for row in result.rows("variants"):
        rows, earlier = sentences.measured(result, row)
        about = {"name": row["variant"], "players": row["player_count"], "outcome": row["outcome"], "like": row["like"]}
        about |= {"edits": result.rows("edits", variant=row["variant"]), "metrics": metrics(rows)}
        variants.append(about | ({"metrics_as_before": metrics(earlier.values())} if earlier else {}))
    return variants


def _change(row: Row) -> str:
    return change_in(row["change"], row["unit"])


def _say_whatif(result: Results) -> None:
    for variant in result.rows("variants"):
        headline, detail = sentences.of_variant(result, variant)
        say(f"{sentences.variant_name(result, variant)}: {headline}" + f" {detail}" * (variant["outcome"] == UNJUDGED))
        rows, earlier = sentences.noteworthy(result, variant)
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
    say("A change from 50% to 53% is written +3%. Saved is how many times pairing cut its variance.")
    for line in sentences.of_groups(result):
        say(line)


def _say_sweep(result: Results) -> None:
    axes = dict(zip("xy", (row["path"] for row in result.rows("axes")), strict=False))
    cells = [
        [
            *(str(row[axis]) for axis in axes),
            sentences.gauge_name(row, sentences.several_counts(result)),
            change_in(row["gap"], row["unit"]),
            row["verdict"],
            number(row["rounds"]),
        ]
        for row in result.rows("points")
    ]
    say_table([*axes.values(), "Furthest out", "From its aim", "Tolerance", "Rounds"], cells)
    say(" ".join(sentences.of_sweep(result)))


def _say_balance(result: Results) -> None:
    say(" ".join(sentences.of_balance(result)))
    if result.rows("outcome")[0]["outcome"] == UNJUDGED:
        return
    for row in result.rows("changes"):
        say(f"  {row['sentence']}")
    headings, grid = sentences.gauge_grid(result)
    cells = [
        [name, aim, *(in_unit(row["estimate"], row["unit"]) for row in rows), rows[-1]["verdict"]]
        for name, aim, rows in grid
    ]
    say_table(headings, cells)
    for headline, detail, _ in sentences.of_checks(result):
        say(f"{headline} {detail}")
    several, smaller = sentences.several_counts(result), result.rows("trade_off")[1:-1]
    if smaller:
        say("Smaller patches, with the players as before:")
    for row in smaller:
        left = f"{sentences.gauge_name(row, several)} {change_in(row['gap'], row['unit'])} from its aim"
        say(f"  With {plural(row['changes'], 'change')}, which leaves {left}: {row['sentences'] or row['patch']}")


SAY: dict[str, Callable[[Results], None]] = {"whatif": _say_whatif, "sweep": _say_sweep, "balance": _say_balance}
