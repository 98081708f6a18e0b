"""Adds up a run's parts one at a time, so that memory does not grow with the number of games.

Rows are counted into an array with a cell for each game and key, which is many times as fast as grouping them.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from typing import Any

import numpy as np
import polars as pl

from analysis.stats.estimates import Sums
from simcore.runs.parquet import Coded

CELLS_AT_ONCE = 1 << 16  # so that they stay in the processor's cache

Array = Any
Keys = tuple[tuple[Any, ...], ...]  # for each column, its values


def coded(values: pl.Series | Array) -> Coded:
    """Of a column of text, of truth values, or of small numbers from 0 up."""
    if isinstance(values, pl.Series) and not (values.dtype.is_integer() or values.dtype == pl.Boolean):
        names = sorted(values.unique())
        return Coded(values.cast(pl.Enum(names)).to_physical().to_numpy(), names)
    values = np.asarray(values)
    return Coded(values, (False, True) if values.dtype == bool else range(int(values.max(initial=0)) + 1))


def by_game(game: Array, by: Sequence[Coded], games: int, *values: Array) -> Iterator[tuple[slice, list[Array]]]:
    """For a few games at a time: each value's total for each game and key. None counts the rows.

    The rows are in the order of their games, which are numbered from 0.
    """
    keys = math.prod(len(column.names) for column in by)
    firsts = np.array([*range(0, games, max(CELLS_AT_ONCE // max(keys, 1), 1)), games], game.dtype)
    for (first, end), (start, stop) in zip(pairwise(firsts), pairwise(np.searchsorted(game, firsts)), strict=True):
        cells, shape = _cells(game[start:stop] - first, by, slice(start, stop)), (end - first, keys)
        weights = (None if each is None else each[start:stop] for each in values)
        yield slice(first, end), [np.bincount(cells, each, shape[0] * keys).reshape(shape) for each in weights]


def _cells(cells: Array, by: Sequence[Coded], rows: slice) -> Array:
    for column in by:
        cells = cells * np.int32(len(column.names)) + column.codes[rows]
    return cells.astype(np.intp)


class Aggregate:
    """The sums behind named ratios, each split by the values of some columns. They are read once all are added."""

    def __init__(self) -> None:
        self._added: dict[tuple[str, Keys], Array] = {}

    def add(self, game: Array, by: Sequence[Coded], **observations: Array) -> None:
        """Count each row as one observation of each named value. A game's rows must come in one call."""
        game, values = np.asarray(game), map(np.asarray, observations.values())
        game = game - game[0] if len(game) else game
        for _, (n, *totals) in by_game(game, by, int(game[-1]) + 1 if len(game) else 0, None, *values):
            self.add_games(by, n, **dict(zip(observations, totals, strict=True)))

    def add_single(self, by: Sequence[Coded], **observations: Array) -> None:
        """The same, and faster, where no game has two rows with one key."""
        cells, keys = _cells(0, by, slice(None)), math.prod(len(column.names) for column in by)
        n = np.bincount(cells, minlength=keys)
        for name, values in observations.items():
            x = np.asarray(values, float)
            total = np.bincount(cells, x, keys)
            self.add_sums(name, by, np.array([n, total, n, np.bincount(cells, x * x, keys), total, n]))

    def add_games(self, by: Sequence[Coded], n: Array, **totals: Array) -> None:
        """Each array has a row for each game and a column for each key: how many observations, and their totals."""
        n, each_game = n.astype(float, copy=False), np.ones(len(n))
        games, count, squares = each_game @ (n > 0), each_game @ n, _column_products(n, n)
        for name, x in totals.items():
            sums = [games, each_game @ x, count, _column_products(x, x), _column_products(x, n), squares]
            self.add_sums(name, by, np.array(sums))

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


def _column_products(first: Array, second: Array) -> Array:
    return np.einsum("gk,gk->k", first, second)
