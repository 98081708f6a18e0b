"""Named tables of results, in which a cell may be an estimate."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import TYPE_CHECKING, Any

from analysis.stats.estimates import NO_DATA, Estimate
from simcore.inputs.values import Model

if TYPE_CHECKING:
    import pandas as pd

# What an estimate measures.
RATE = "rate"  # a share, from 0 to 1
POINTS = "points"  # a difference of shares, kept as a fraction and shown as a signed percentage
NUMBER = "number"
BY_ROW = "by row"  # as its row's `unit` says

Row = dict[str, Any]


class Table(Model):
    keys: list[str]  # the columns that name a row
    units: dict[str, str]  # of the columns that hold estimates
    rows: list[Row]

    def unit(self, row: Row, column: str) -> str:
        return str(row["unit"]) if self.units[column] == BY_ROW else self.units[column]

    def as_json(self) -> "Table":
        rows = [row | {column: asdict(row[column]) for column in self.units} for row in self.rows]
        return self.model_copy(update={"rows": rows})

    def from_json(self) -> "Table":
        rows = [row | {column: Estimate(**row[column]) for column in self.units} for row in self.rows]
        return self.model_copy(update={"rows": rows})


@dataclass
class Results:
    """What a job found. Capped games are counted, and are left out of every estimate."""

    entries: dict[str, Table] = field(default_factory=dict)
    games: int = 0
    capped: int = 0
    files: dict[str, str] = field(default_factory=dict)  # further results, such as a patch, by their names

    @property
    def tables(self) -> "dict[str, pd.DataFrame]":
        """By name. An estimate `x` is the columns `x`, `x_low`, `x_high` and `x_n`."""

        return {name: frame(table.rows, table.keys, list(table.units)) for name, table in self.entries.items()}

    def rows(self, name: str, /, **having: Any) -> list[Row]:
        """A table's rows, with each estimate in one piece. A table that was not made has none."""
        rows = self.entries[name].rows if name in self.entries else []
        return [row for row in rows if all(row[column] == value for column, value in having.items())]

    def add(self, name: str, keys: Sequence[str], units: Mapping[str, str], rows: Iterable[Row]) -> None:
        """Start a table, or add rows to it."""
        self.entries.setdefault(name, Table(keys=list(keys), units=dict(units), rows=[])).rows.extend(rows)


SUFFIXES = {"value": "", "low": "_low", "high": "_high", "n": "_n"}


def frame(rows: Iterable[Mapping[str, Any]], keys: Sequence[str] = (), estimates: Sequence[str] = ()) -> "pd.DataFrame":
    """A table of these rows. `keys` and `estimates` name its columns in case there are no rows."""
    import pandas as pd  # which a short `simulate` should not wait for

    flat = [_flatten(row) for row in rows]
    columns = _flatten(dict.fromkeys(keys) | dict.fromkeys(estimates, NO_DATA))
    return pd.DataFrame(flat, columns=list(flat[0] if flat else columns))


def _flatten(row: Mapping[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, cell in row.items():
        if isinstance(cell, Estimate):
            parts = {suffix: getattr(cell, field) for field, suffix in SUFFIXES.items()}
            flat |= {name + suffix: math.nan if part is None else part for suffix, part in parts.items()}
        else:
            flat[name] = cell
    return flat


def records(table: "pd.DataFrame") -> list[dict[str, Any]]:
    """A table's rows, with each estimate in one piece again."""
    names = [column.removesuffix("_low") for column in table.columns if column.endswith("_low")]
    rows: list[dict[str, Any]] = table.to_dict("records")
    for row in rows:
        for name in names:
            *bounds, n = (row.pop(name + suffix) for suffix in SUFFIXES.values())
            value, low, high = (None if math.isnan(bound) else bound for bound in bounds)
            row[name] = Estimate(value, low, high, n)
    return rows
