"""Brings the tables of results in formats 1 to 3 up to date. No figure changes, and nothing is measured anew."""

from collections.abc import Mapping, Sequence
from typing import Any

from analysis.ledger import Row, Table
from analysis.studies.robustness import STAND_INS
from simcore.caps import UNJUDGED
from simcore.setups import Setup

NEW_COLUMNS: dict[str, Row] = {
    "factions": {"rank": ""},
    "trade_off": {"sentences": "", "file": ""},
    "outcome": {"missed_for": ""},
}
NEW_IN_CARDS: Row = {"power_cost": 0, "yours": False, "best_cost": None, "advice": "", "trial": "", "then_taken": ""}


def migrate(tables: Mapping[str, Table], kind: str, players: int, setups: Sequence[Setup]) -> None:
    columns: dict[str, Any] = dict(NEW_COLUMNS)
    if kind == "whatif":
        columns |= {name: {"player_count": players} for name in ("variants", "metrics")}
    if "cards" in tables and "fair_cost" in tables["cards"].units:
        columns["cards"] = NEW_IN_CARDS
    # Those studies did not test their findings against the stand-ins.
    untested = any(value.mark == "stand_in" for value in getattr(setups[0].data, "values", ()))
    for name, table in tables.items():
        for row in table.rows:
            row |= {column: value for column, value in columns.get(name, {}).items() if column not in row}
            if untested and row.get("bots") not in (None, "", "no data"):
                row["bots"] = STAND_INS
            if row.get("outcome") == "no game finished":
                row["outcome"] = UNJUDGED
