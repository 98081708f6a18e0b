"""Two studies side by side: what was changed, which verdicts changed, and which estimates moved."""

import math
from collections.abc import Iterator
from statistics import NormalDist
from typing import Any

from analysis.stats.estimates import CONFIDENCE, Sums, Z, rate
from analysis.store.folder import STUDY, Study
from analysis.store.results import BY_ROW, RATE, Results, Row, Table
from analysis.studies.ending import THE_GAME
from simcore.problems import refuse
from simcore.runs.caps import UNJUDGED, are_many
from simcore.setups import FileName

JUDGEMENTS = ("verdict", "bots")
SETTINGS = ("evenhand", "rules_version", "players", "seed", "precision", "tolerance", "effort")
# These repeat another table's estimates, or have no rows that two studies share.
PASSED_OVER = (
    "robustness",
    "examples",
    "lengths",
    "cost_curves",
    "costs_tried",
    "searching",
    "stand_ins",
    "predictions",
    "impact",
    "capped",
)
NEW_METHODS = 4  # the format since which prices and factions are measured as they are now
REPEATED = ("gap", "of_fair_share", "then_fair_cost", "then_pick_rate")
SEARCHED = ("synergies", "unknowns", "across_draws", "dominance")  # a row of these may come and go by luck
ABSENT = "absent"


def compare(old: FileName | Study, new: FileName | Study) -> Results:
    """The result's tables are `capped`, `differences`, `verdicts` and `moved`, which has the clearest moves first."""
    before, after = (study if isinstance(study, Study) else Study(study) for study in (old, new))
    for study in (before, after):
        if study.head.kind != STUDY:
            raise refuse(study.folder, f"holds the results of {study.head.kind}, not a study")
    if before.head.game != after.head.game:
        raise refuse(after.folder, f"is a study of {after.head.game}, and {before.folder} is one of {before.head.game}")
    results = Results()
    capped = [row for name, study in (("old", before), ("new", after)) for row in _capped(name, study)]
    results.add("capped", ["study", "players"], {"share": RATE}, capped)
    results.add("differences", ["what", "name"], {}, _differences(before, after))
    verdicts: list[Row] = []
    changes: list[Row] = []
    shared = [] if any(row["what"] == THE_GAME for row in capped) else before.entries.keys() - set(PASSED_OVER)
    for name in (name for name in after.entries if name in shared):
        table, same_count = after.entries[name], before.head.players == after.head.players
        # Player counts are never pooled, nor set against each other.
        if same_count or "players" in table.keys:
            earlier, later = _by_key(before.entries[name]), _by_key(table)
            for key in (key for key in {**later, **earlier} if name not in SEARCHED or key in later.keys() & earlier):
                verdicts += _verdicts(name, key, earlier.get(key), later.get(key))
                changes += _changes(name, key, table, earlier.get(key), later.get(key))
    results.add("verdicts", ["table", "row", "column"], {}, verdicts)
    units = dict.fromkeys(["before", "after", "change"], BY_ROW)
    results.add("moved", ["table", "row", "column"], units, _moved(changes))
    return results


def _capped(name: str, study: Study) -> list[Row]:
    rows = study.rows("capped")
    if study.head.format < NEW_METHODS and are_many(study.capped, study.games):
        about = {"what": THE_GAME, "players": study.head.players, "policy": study.setup.policy_names[0]}
        share = rate(Sums.of_trials(study.capped, study.games))
        rows = [about | {"share": share, "verdict": UNJUDGED, "cause": "To find the cause, run that study again."}]
    return [{"study": name} | row for row in rows]


def _differences(before: Study, after: Study) -> Iterator[Row]:
    for name, change, _ in after.setup.game.differences(after.setup.data, before.setup.data):
        yield {"what": "rules" if name.startswith("rules.") else "data", "name": name, "change": change}
    old, new = before.setup.policies[0], after.setup.policies[0]
    if old != new:
        change = f"{old.name} -> {new.name}" if old.name != new.name else f"{new.name} has other weights or lists"
        yield {"what": "bots", "name": "policy", "change": change}
    panels = [
        ", ".join(dict.fromkeys(row["policy"] for row in study.rows("robustness", topic="skill")[1:]))
        for study in (before, after)
    ]
    if panels[0] != panels[1] and all(panels):
        yield {"what": "bots", "name": "checked under", "change": " -> ".join(panels)}
    if (before.head.format < NEW_METHODS) != (after.head.format < NEW_METHODS):
        change = "one study is of an earlier evenhand, which measured prices and factions in another way"
        yield {"what": "settings", "name": "methods", "change": change}
    for name in SETTINGS:
        if (old := getattr(before.head, name)) != (new := getattr(after.head, name)):
            new = f"{new}, so only the tables by number of players are compared" if name == "players" else new
            what = "rules" if name == "rules_version" else "settings"
            yield {"what": what, "name": name.replace("_", " "), "change": f"{old} -> {new}"}


def _by_key(table: Table) -> dict[str, Row]:
    def label(row: Row) -> str:
        return ", ".join(f"{row[key]} players" if key == "players" else str(row[key]) for key in table.keys)

    return {label(row): row for row in table.rows}


def _verdicts(table: str, key: str, before: Row | None, after: Row | None) -> Iterator[Row]:
    for column in JUDGEMENTS if before and after else JUDGEMENTS[:1]:
        old, new = (row.get(column) if row else ABSENT for row in (before, after))
        if old and new and old != new:
            yield {"table": table, "row": key, "column": column, "before": old, "after": new}


def _changes(name: str, key: str, table: Table, before: Row | None, after: Row | None) -> Iterator[Row]:
    # An effect on one race says nothing of that on another.
    if not before or not after or before.get("race") != after.get("race"):
        return
    for column in (column for column in table.units if column in before and column not in REPEATED):
        old, new = before[column], after[column]
        if (estimate := new.less(old)).value is not None:
            place = {"table": name, "row": key, "column": column, "unit": table.unit(after, column)}
            yield place | {"before": old, "after": new, "change": estimate}


def _moved(changes: list[Row]) -> list[Row]:
    """Those beyond chance, allowing for their number. The studies count as independent, which errs on the safe side."""

    def errors(row: dict[str, Any]) -> float:
        change = row["change"]
        half = (change.high - change.low) / 2
        return float(Z * abs(change.value) / half) if half else math.inf if change.value else 0.0

    enough = NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / (2 * max(len(changes), 1)))
    return sorted((row for row in changes if errors(row) > enough), key=errors, reverse=True)
