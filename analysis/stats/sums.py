"""Adds up a run's parts one at a time, so that memory does not grow with the number of games."""

from collections import defaultdict
from collections.abc import Sequence
from operator import add
from typing import Any

import polars as pl

from analysis.stats.estimates import Sums


class Aggregate:
    """The sums behind named ratios, each split by the values of some columns."""

    def __init__(self) -> None:
        self._sums: dict[str, dict[tuple[Any, ...], Sums]] = defaultdict(dict)

    def add(self, rows: pl.DataFrame, by: Sequence[str], **observations: pl.Expr) -> None:
        """Count each row as one observation of each named expression. A game's rows must come in one call."""
        totals = {f"x{at}": value.cast(pl.Float64) for at, value in enumerate(observations.values())}
        games = rows.lazy().select("game", *by, **totals).group_by("game", *by).agg(pl.all().sum(), n=pl.len())
        n, sums = pl.col("n").cast(pl.Float64), {"games": pl.len()}
        sums |= {"n": n.sum(), "nn": (n * n).sum()}
        for name in totals:
            x = pl.col(name)
            sums |= {name: x.sum(), f"x{name}": (x * x).sum(), f"{name}n": (x * n).sum()}
        summed = (games.group_by(*by).agg(**sums) if by else games.select(**sums)).collect()
        for name, total in zip(observations, totals, strict=True):
            self.add_sums(name, summed.select(*by, "games", total, "n", f"x{total}", f"{total}n", "nn"))

    def add_sums(self, name: str, rows: pl.DataFrame) -> None:
        """Add rows that end with the fields of `Sums`. The columns before them are the key."""
        width = len(Sums._fields)
        for row in rows.iter_rows():
            self._sums[name][row[:-width]] = Sums(*map(add, self.get(name, *row[:-width]), row[-width:]))

    def get(self, name: str, *key: Any) -> Sums:
        return self._sums[name].get(key, Sums())

    def keys(self, name: str) -> list[tuple[Any, ...]]:
        return sorted(self._sums[name])
