"""A grid of cells as text: a text sheet, or one tab of a workbook."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from simcore.problems import refuse

MAX_ROWS = 5000
HEADER_WITHIN = 50  # rows that are not empty

Spot = tuple[int, int]  # a row's number from 1, and a column's index from 0
Edits = Mapping[Spot, object]


class Line(NamedTuple):
    number: int
    cells: list[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(eq=False)
class Tab:
    title: str  # empty for a text sheet
    place: str  # to name in a message
    lines: list[Line]  # that are not empty
    separator: str = ""  # of a text sheet
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    struck: set[Spot] = field(default_factory=set)
    quoted: set[Spot] = field(default_factory=set)  # in a text sheet
    spaced: set[Spot] = field(default_factory=set)  # there too: typed after a space
    formulas: set[Spot] = field(default_factory=set)
    unreadable: dict[Spot, str] = field(default_factory=dict)  # with the cause
    merged: dict[Spot, Spot] = field(default_factory=dict)  # each cell of a merged range, with the range's first

    @property
    def width(self) -> int:
        return max((at + 1 for line in self.lines for at, cell in enumerate(line.cells) if cell), default=0)


def filled_lines(place: str, lines: Iterable[Line]) -> list[Line]:
    filled = list(islice((line for line in lines if any(line.cells)), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        raise refuse(place, f"has more than the limit of {MAX_ROWS:,} rows")
    return filled


def letter(column: int) -> str:
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def address(spot: Spot) -> str:
    return f"{letter(spot[1])}{spot[0]}"
