"""The columns of a sheet of playtests, and reading a cell of one."""

import re
from collections.abc import Sequence

from analysis.playtesting import headings as h
from analysis.playtesting.headings import Heading, headings_in
from analysis.playtesting.records import TIES, UnreadableError, seat_in, side_in
from simcore.inputs.tabs import Line, letter
from simcore.inputs.values import NUMBER, SWITCH_WORDS
from simcore.problems import fold, refuse

BLANKS = ("", "-", "--", "\u2014", "?", "n/a", "na", "none", "null", "nan", "unknown")
YES = ("y", "x", "w", "win", "won", "winner", "\u2713", "\u2714", *TIES)
FLAGS = SWITCH_WORDS | dict.fromkeys(YES, True) | dict.fromkeys(["n", "l", "loss", "lost", "lose", "loser"], False)


class Columns:
    """Where a heading leaves it open what a column holds, most of its cells in these `lines` decide."""

    def __init__(self, place: str, header: Line, lines: Sequence[Line], sides: Sequence[str]) -> None:
        self.at: dict[Heading, int] = {}
        self.flags: set[str] = set()  # the fields whose cells say yes or no, and name nobody
        headings = headings_in(header.cells, sides)
        for at, typed in headings.items():
            cells = [fold(line.at(at)) for line in lines if fold(line.at(at)) not in BLANKS]
            heading = _settled(typed, cells, sides, Heading(h.SEAT) in headings.values())
            if heading.field == h.SIDE and not sides:
                continue
            if (other := self.at.setdefault(heading, at)) != at and heading.field not in (h.NOTES, h.DATE, h.GAME):
                cause = f"columns {letter(other)} and {letter(at)} both hold the {heading.field}"
                raise refuse(f"{place}, row {header.number}", f"{cause}. Start one heading with #")
            if heading.field == h.GAME and len(set(cells)) > 1:  # and not the game's title
                self.at[heading] = at
            if heading.slot is None and _are_flags(cells, len(lines)):
                self.flags.add(heading.field)

    def has(self, *fields: str) -> bool:
        return any(Heading(name) in self.at for name in fields)

    def of(self, *fields: str) -> list[int]:
        """Those of every seat too."""
        return [at for heading, at in self.at.items() if heading.field in fields]

    def text(self, line: Line, heading: Heading) -> str:
        text = fold(line.at(self.at[heading])) if heading in self.at else ""
        return "" if text in BLANKS else text.rstrip(".")

    def number(self, line: Line, heading: Heading) -> float | None:
        if (text := self.text(line, heading).replace("\u2212", "-")) and not NUMBER.fullmatch(text):
            raise self._fault(line, heading, "a number")
        return _as_number(text) if text else None

    def place(self, line: Line, heading: Heading) -> int | None:
        """A seat or a rank, from 0."""
        if (text := self.text(line, heading)) and seat_in(text) is None:
            raise self._fault(line, heading, "a place, from 1")
        return seat_in(text)

    def yes(self, line: Line, heading: Heading) -> bool | None:
        if (text := self.text(line, heading)) and _flag(text) is None:
            raise self._fault(line, heading, "yes or no")
        return _flag(text)

    def shared(self, rows: Sequence[Line], field: str) -> tuple[Line, Heading]:
        """The row that has what is true of a whole game."""
        filled = {meaning(text): line for line in rows if (text := self.text(line, Heading(field)))}
        if len(filled) > 1:
            raise UnreadableError(f"its rows differ in column {letter(self.at[Heading(field)])}, the {field}")
        return next(iter(filled.values()), rows[0]), Heading(field)

    def _fault(self, line: Line, heading: Heading, wanted: str) -> UnreadableError:
        return UnreadableError(f"{letter(self.at[heading])}{line.number}, the {heading.field}, must be {wanted}")


def meaning(text: str) -> object:
    """So that 1 and 1.0 are the same."""
    return _as_number(text) if NUMBER.fullmatch(text) else text


def _as_number(text: str) -> float:
    return float(text.replace(",", "."))


def _settled(heading: Heading, cells: Sequence[str], sides: Sequence[str], has_seats: bool) -> Heading:
    if heading == Heading(h.PERSON) and cells and not has_seats and all(seat_in(cell) is not None for cell in cells):
        return Heading(h.SEAT)
    if heading.field or not cells:
        return heading._replace(field=heading.field or h.NOTES)
    if 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) >= len(cells):
        return heading._replace(field=h.SCORE)
    named = 2 * sum(side_in(cell, sides) is not None for cell in cells) > len(cells)
    return heading._replace(field=h.SIDE if named else h.PERSON)


def _flag(text: str) -> bool | None:
    """A share of a win is a win."""
    if NUMBER.fullmatch(text):
        return _as_number(text) > 0 if 0 <= _as_number(text) <= 1 else None
    return FLAGS.get(re.sub(r" win$", "", text))


def _are_flags(cells: Sequence[str], rows: int) -> bool:
    """A 1 may also be a seat: in a column of numbers with no 0, which has higher ones too or is never empty."""
    if all(seat_in(cell) is not None for cell in cells) and (any(map(seat_in, cells)) or len(cells) == rows):
        return False
    return 2 * sum(_flag(cell) is not None for cell in cells) > len(cells)
