"""Adds up a run's parts one at a time, so that memory does not grow with the number of games."""

import math
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from analysis.stats.cells import Array, Cell, Rows, add_rows, writable
from analysis.stats.estimates import Sums
from simcore.kernel.records import blanks
from simcore.runs.parquet import Coded

Keys = tuple[tuple[Any, ...], ...]  # for each column, its values


def coded(values: pl.Series | Array) -> Coded:
    """Of a column of text, of truth values, or of small numbers from 0 up."""
    if isinstance(values, pl.Series) and not (values.dtype.is_integer() or values.dtype == pl.Boolean):
        names = sorted(values.unique())
        return Coded(values.cast(pl.Enum(names)).to_physical().to_numpy(), names)
    values = np.asarray(values)
    return Coded(values, (False, True) if values.dtype == bool else range(int(values.max(initial=0)) + 1))


class Aggregate:
    """The sums behind named ratios, each split by the values of some columns. They are read once all are added."""

    def __init__(self) -> None:
        self._added: dict[tuple[str, Keys], Array] = {}

    def add(self, game: Array, by: Sequence[Coded], n: Array = None, **totals: Array) -> None:
        """Each row has `n` observations, or else one, and their total for each name.

        A game's rows must come together, and in one call.
        """
        games, keys = writable(game), writable(np.zeros(len(game), np.int32))
        for column in by:
            keys *= len(column.names)
            keys += column.codes
        counts = writable(np.ones_like(games) if n is None else n)
        for name, values in totals.items():
            cells = blanks(Cell, math.prod(len(column.names) for column in by))
            add_rows(cells, Rows(games, keys, counts, writable(values, float)))
            self.add_cells(name, by, cells)

    def count(self, game: Array, by: Sequence[Coded], name: str) -> None:
        """Where only the number of rows is wanted."""
        self.add(game, by, **{name: np.ones(len(game))})

    def add_cells(self, name: str, by: Sequence[Coded], cells: Array) -> None:
        self.add_sums(name, by, np.array([cells[field] for field in Sums._fields]))

    def add_sums(self, name: str, by: Sequence[Coded], sums: Array) -> None:
        """With a row for each field of `Sums`, and a column for each key."""
        place = name, tuple(tuple(column.names) for column in by)
        self._added[place] = self._added.get(place, 0) + sums

    def merge(self, other: "Aggregate") -> "Aggregate":
        for place, sums in other._added.items():
            self._added[place] = self._added.get(place, 0) + sums
        return self

    @cached_property
    def _sums(self) -> dict[str, dict[tuple[Any, ...], Sums]]:
        found: dict[str, dict[tuple[Any, ...], Sums]] = {}
        for (name, keys), sums in self._added.items():
            of_name = found.setdefault(name, {})
            for key, column in zip(product(*keys), sums.T, strict=True):
                if column.any():
                    games, *others = (column + of_name.get(key, Sums())).tolist()
                    of_name[key] = Sums(int(games), *others)
        return found

    def get(self, name: str, *key: Any) -> Sums:
        return self._sums.get(name, {}).get(key, Sums())

    def keys(self, name: str) -> list[tuple[Any, ...]]:
        return sorted(self._sums.get(name, {}))
