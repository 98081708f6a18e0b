"""Sums a log's rows by game and key in one compiled pass, which is several times as fast as numpy or polars."""

from typing import Any, NamedTuple

import numpy as np

from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Record, Word

Array = Any


class Cell(Record):
    """The fields of `Sums` for one key, and what the latest game has had of it so far."""

    games: float
    x: float
    n: float
    xx: float
    xn: float
    nn: float
    game: int
    game_x: float
    game_n: float


class Rows(NamedTuple):
    game: list[Word]
    key: list[Word]
    n: list[Word]
    x: list[float]


def writable(values: Array, dtype: type = np.int32) -> Array:
    """A kernel takes no array that is read-only."""
    return np.require(values, dtype, ["CONTIGUOUS", "WRITEABLE"])


@inline
def add_game(cell: Cell, n: float, x: float) -> None:
    cell.games += n > 0
    cell.x += x
    cell.n += n
    cell.xx += x * x
    cell.xn += x * n
    cell.nn += n * n


@inline
def close_game(cell: Cell) -> None:
    add_game(cell, cell.game_n, cell.game_x)
    cell.game_n = cell.game_x = 0


@kernel
def add_rows(cells: list[Cell], rows: Rows) -> None:
    for row in range(len(rows.game)):
        cell = cells[rows.key[row]]
        if cell.game != rows.game[row]:
            close_game(cell)
            cell.game = rows.game[row]
        cell.game_n += rows.n[row]
        cell.game_x += rows.x[row]
    for key in range(len(cells)):
        close_game(cells[key])
