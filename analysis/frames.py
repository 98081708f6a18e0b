"""Results as pandas tables, in which an estimate `x` is the columns `x`, `x_low`, `x_high` and `x_n`."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from analysis.estimates import NO_DATA, Estimate

SUFFIXES = {"value": "", "low": "_low", "high": "_high", "n": "_n"}


def frame(rows: Iterable[Mapping[str, Any]], keys: Sequence[str] = (), estimates: Sequence[str] = ()) -> pd.DataFrame:
    """A table of these rows. `keys` and `estimates` name its columns in case there are no rows."""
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


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    """A table's rows, with each estimate in one piece again."""
    names = [column.removesuffix("_low") for column in table.columns if column.endswith("_low")]
    rows: list[dict[str, Any]] = table.to_dict("records")
    for row in rows:
        for name in names:
            *bounds, n = (row.pop(name + suffix) for suffix in SUFFIXES.values())
            value, low, high = (None if math.isnan(bound) else bound for bound in bounds)
            row[name] = Estimate(value, low, high, n)
    return rows
