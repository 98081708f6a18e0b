"""Sheets in a text file, such as CSV: reading, writing, and changing some cells while all else stays as typed."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from simcore.inputs.tabs import HEADER_WITHIN, Edits, Line, Tab, filled_lines
from simcore.problems import refuse

SEPARATORS = ",;\t|"
# A spreadsheet runs a cell that starts so as a formula; an apostrophe before it keeps it text.
FORMULA = re.compile(r"'*[=+\-@]")
LINE_END = re.compile(r"\r\n|\n|\r")
FEWEST_IN_A_ROW = 4  # cells, for a line within quotes to be taken for a row


class Record(NamedTuple):
    cells: list[str]
    typed: str  # with its line end


def read_tab(path: Path, text: str, headings_in: Callable[[list[str]], int]) -> Tab:
    """The separator is the one with which one of the first rows has the most known headings."""

    def fit(separator: str) -> int:
        rows = filter(any, (record.cells for record in _records(path, text, separator)))
        return max(map(headings_in, islice(rows, HEADER_WITHIN)), default=0)

    separator = max(SEPARATORS, key=fit)
    tab = Tab("", str(path), [], separator)

    def lines() -> Iterator[Line]:
        for number, record in enumerate(_records(path, text, separator), 1):
            cells = _typed_cells(record.typed, separator)
            if any(_is_open_quote(typed, len(record.cells), separator) for typed in cells):
                cause = 'a cell starts with a quote (") that is not closed, so the rows below would become part of it'
                raise refuse(f"{path}, row {number}", f"{cause}. Close it, or remove it")
            for column, typed in enumerate(cells):
                if typed.startswith((" ", '"')):
                    (tab.quoted if typed.lstrip().startswith('"') else tab.spaced).add((number, column))
            yield Line(number, [_as_typed(cell.strip()) for cell in record.cells])

    tab.lines = filled_lines(tab.place, lines())
    return tab


def _records(path: Path, text: str, separator: str) -> Iterator[Record]:
    lines, start = io.StringIO(text.removeprefix("\ufeff"), newline="").readlines(), 0
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield Record(cells, "".join(lines[start : reader.line_num]))
            start = reader.line_num
    except csv.Error as error:
        cause = f"cannot be read as a sheet ({error}). Look for a quote that is not closed"
        raise refuse(f"{path}, line {start + 1}", cause) from None


def _is_open_quote(typed: str, cells_in_row: int, separator: str) -> bool:
    """A quote that is left open runs to the end of the file, or else to the next quote in some later row."""
    if not typed.lstrip(" ").startswith('"'):
        return False
    closed = re.match(r' *"(?:[^"]|"")*+"', typed)
    _, *later = LINE_END.split(typed)
    if not closed or (later and typed[closed.end() :].strip()):
        return True
    return any(line.count(separator) >= max(cells_in_row, FEWEST_IN_A_ROW) - 1 for line in later)


def _typed_cells(typed: str, separator: str) -> list[str]:
    """With their quotes and spaces, which `csv` takes off."""
    other = f"[^{re.escape(separator)}]"
    cell = re.compile(rf'{re.escape(separator)}( *"(?:[^"]|"")*+"?{other}*|{other}*)')
    return cell.findall(separator + typed.rstrip("\r\n"))


def _as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _written(cells: Sequence[object], separator: str) -> str:
    def text(cell: object) -> object:
        if isinstance(cell, str):
            return "'" + cell if FORMULA.match(cell) else cell
        # A spreadsheet that separates cells with semicolons writes decimals with a comma.
        return str(cell).replace(".", ",") if isinstance(cell, float) and separator == ";" else cell

    line = io.StringIO()
    csv.writer(line, delimiter=separator, lineterminator="\n").writerow(map(text, cells))
    return line.getvalue()


def text_sheet(rows: Iterable[Sequence[object]], separator: str = ",") -> bytes:
    return _for_excel("".join(_written(row, separator) for row in rows))


def _for_excel(text: str) -> bytes:
    """Excel takes a file for UTF-8 only if it starts with a byte order mark, which plain ASCII can do without."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def edited_text(path: Path, text: str, encoding: str, separator: str, edits: Edits) -> bytes:
    """Rows and cells that are not there yet are added."""
    rows = [record.typed for record in _records(path, text, separator)]
    ending = found[0] if (found := LINE_END.search(rows[0])) else "\n"
    if (added := max((number for number, _ in edits), default=0) - len(rows)) > 0:
        rows[-1] += ending * (not rows[-1].endswith(("\n", "\r")))
        rows += [ending] * added
    for (number, column), value in edits.items():
        typed = rows[number - 1]
        cells = _typed_cells(typed, separator)
        cells += [""] * (column + 1 - len(cells))
        cells[column] = "" if value in (None, "") else _written([value], separator).removesuffix("\n")
        rows[number - 1] = separator.join(cells) + typed[len(typed.rstrip("\r\n")) :]
    edited = "".join(rows)
    if text.isascii() and encoding == "utf-8":
        return _for_excel(edited)
    try:
        return ("\ufeff" * text.startswith("\ufeff") + edited).encode(encoding)
    except UnicodeEncodeError:
        return _for_excel(edited)
