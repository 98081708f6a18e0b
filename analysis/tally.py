"""Adds up a run's parts one at a time, so that memory does not grow with the number of games."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import polars as pl

from analysis.estimates import Sums


class Tally:
    """The sums behind named ratios, each split by the values of some columns."""

    def __init__(self) -> None:
        self._sums: dict[str, dict[tuple[Any, ...], Sums]] = defaultdict(dict)

    def add(self, rows: pl.DataFrame, by: Sequence[str], **observations: pl.Expr) -> None:
        """Count each row as one observation of each named expression. A game's rows must come in one call."""
        totals = [value.cast(pl.Float64).sum().alias(f"x_{name}") for name, value in observations.items()]
        games = rows.lazy().group_by("game", *by).agg(*totals, n=pl.len().cast(pl.Float64)).collect()
        n = pl.col("n")
        for name in observations:
            x = pl.col(f"x_{name}")
            sums = {"games": pl.len(), "x": x.sum(), "n": n.sum()}
            sums |= {"xx": (x * x).sum(), "xn": (x * n).sum(), "nn": (n * n).sum()}
            self.add_sums(name, games.group_by(*by).agg(**sums) if by else games.select(**sums))

    def add_sums(self, name: str, rows: pl.DataFrame) -> None:
        """Add rows that end with the fields of `Sums`. The columns before them are the key."""
        width = len(Sums._fields)
        for row in rows.iter_rows():
            so_far = self.get(name, *row[:-width])
            self._sums[name][row[:-width]] = Sums(*map(sum, zip(so_far, row[-width:], strict=True)))

    def get(self, name: str, *key: Any) -> Sums:
        return self._sums[name].get(key, Sums())

    def keys(self, name: str) -> list[tuple[Any, ...]]:
        return sorted(self._sums[name])
