"""Sheets (CSV, TSV and xlsx) as spreadsheets save them and as people type them."""

import csv
import io
import logging
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from simcore.inputs.files import read_bytes, read_text
from simcore.inputs.values import Given, key_of
from simcore.problems import InputError, Problem, listing, nearest, quoted, refuse, unknown

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
SEPARATORS = ",;\t|"
MAX_ROWS = 5000
MAX_WORKBOOK_BYTES = 50_000_000  # unpacked
HEADER_WITHIN = 50  # rows that are not empty

# A spreadsheet runs a cell that starts so as a formula; an apostrophe before it keeps it text.
FORMULA = re.compile(r"'*[=+\-@]")

log = logging.getLogger("evenhand")

Line = tuple[int, list[str]]  # a row's number and its cells
Cells = Iterable[Sequence[object]]


class Columns(NamedTuple):
    main: Sequence[str]  # a sheet may leave out any but the first, which names the row
    optional: Sequence[str]
    written: Sequence[str] = ()  # by evenhand, and passed over in reading

    @property
    def key(self) -> str:
        return self.main[0]

    @property
    def every(self) -> list[str]:
        return [*self.main, *self.optional]


class Row(NamedTuple):
    place: str
    cells: dict[str, Given]


class Sheet(NamedTuple):
    tabs: dict[str, list[Line]]  # by the place to name in a message
    titles: list[str]  # of a workbook's tabs
    separator: str


def open_sheet(path: Path, columns: Columns) -> Sheet:
    if path.suffix.lower() == ".xlsx":
        tabs = _workbook_tabs(path)
        return Sheet({f"{path}, sheet {quoted(title)}": lines for title, lines in tabs.items()}, list(tabs), ",")
    text = read_text(path)
    separator = max(SEPARATORS, key=lambda separator: _fit(path, text, separator, columns))
    return Sheet({str(path): _filled(path, _csv_lines(path, text, separator))}, [], separator)


def read_sheet(path: Path, columns: Columns, problems: list[Problem]) -> list[Row]:
    """The rows under the header, which is the first row that names columns."""
    tabs = open_sheet(path, columns).tabs
    tables = {place: lines for place, lines in tabs.items() if find_header(lines, columns) is not None}
    if not tables:
        raise refuse(path, f"has no header row. It needs one that names the columns: {listing(columns.main)}")
    return [row for place, lines in tables.items() for row in _rows(place, lines, columns, problems)]


def write_sheet(path: Path, suffix: str, rows: Cells, separator: str = ",") -> None:
    if suffix == ".xlsx":
        write_workbook(path, {"Sheet": rows})
        return

    def text(cell: object) -> object:
        # A spreadsheet that separates cells with semicolons writes decimals with a comma.
        return str(cell).replace(".", ",") if isinstance(cell, float) and separator == ";" else cell

    # Excel takes a file for UTF-8 only if it starts with a byte order mark, which plain ASCII can do without.
    content = io.StringIO()
    writer = csv.writer(content, delimiter=separator if suffix == ".csv" else "\t", lineterminator="\n")
    writer.writerows([inert(cell) if isinstance(cell, str) else text(cell) for cell in row] for row in rows)
    path.write_text(content.getvalue(), encoding="utf-8" if content.getvalue().isascii() else "utf-8-sig")


def inert(text: str) -> str:
    return "'" + text if FORMULA.match(text) else text


def _as_typed(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def _csv_lines(path: Path, text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            yield [_as_typed(cell.strip()) for cell in cells]
    except csv.Error as error:
        raise refuse(f"{path}, line {reader.line_num}", f"cannot be read as a sheet ({error})") from None


def _fit(path: Path, text: str, separator: str, columns: Columns) -> int:
    """How many columns the best of the first rows names, if this is the separator."""
    lines = islice(filter(any, _csv_lines(path, text, separator)), HEADER_WITHIN)
    return max((_named(cells, columns) for cells in lines), default=0)


def _filled(path: Path, rows: Iterable[list[str]]) -> list[Line]:
    lines = list(islice(((number, row) for number, row in enumerate(rows, 1) if any(row)), MAX_ROWS + 1))
    if len(lines) > MAX_ROWS:
        raise refuse(path, f"has more than the limit of {MAX_ROWS:,} rows")
    return lines


def _named(cells: list[str], columns: Columns) -> int:
    return len({key_of(cell) for cell in cells} & set(columns.every))


def find_header(lines: list[Line], columns: Columns) -> int | None:
    for enough in (2, 1):
        for index, (_, cells) in enumerate(lines[:HEADER_WITHIN]):
            if _named(cells, columns) >= enough and (enough > 1 or columns.key in map(key_of, cells)):
                return index
    return None


def _rows(place: str, lines: list[Line], columns: Columns, problems: list[Problem]) -> Iterator[Row]:
    (header_number, header), *body = lines[find_header(lines, columns) :]
    fields = _fields(f"{place}, row {header_number}", header, columns, problems)
    if columns.key not in fields.values():
        return
    for number, cells in body:
        filled = [cell for cell in cells if cell]
        if cells == header or filled[0].startswith(("# ", "##")):
            continue
        row = f"{place}, row {number}"
        cells = cells + [""] * (len(header) - len(cells))
        stray = [index for index, cell in enumerate(cells) if cell and not any(header[index : index + 1])]
        if stray:
            cause = (
                f"{quoted(cells[stray[0]])} is under no heading. "
                "If a cell holds the separator, put that cell in double quotes"
            )
            problems.append(Problem(f"{row}, column {_letter(stray[0])}", cause))
            continue
        yield Row(
            row,
            {name: Given(cells[at], f"{row}, column {_letter(at)} ({name})") for at, name in fields.items()},
        )


def _fields(place: str, header: list[str], columns: Columns, problems: list[Problem]) -> dict[int, str]:
    """Which column holds which field. A heading that starts with # is the designer's own."""
    fields: dict[int, str] = {}
    unused = [name for name in columns.every if name not in map(key_of, header)]
    for index, heading in enumerate(header):
        cell, name = f"{place}, column {_letter(index)}", key_of(heading)
        if name in fields.values():
            problems.append(Problem(cell, f"there is already a column {quoted(name)}"))
        elif name in columns.every:
            fields[index] = name
        elif not heading or heading.startswith("#") or name in columns.written:
            continue
        elif nearest(heading, unused) or set(unused) & set(columns.main):
            # It may be a missing column under another name.
            advice = " To keep a column of your own, start its heading with #."
            problems.append(Problem(cell, unknown("column", heading, columns.every) + advice))
        else:
            log.warning("%s", Problem(cell, f"{quoted(heading)} is not one of evenhand's columns, and is left out"))
    if columns.key not in fields.values():
        problems.append(Problem(place, f"the header has no column {quoted(columns.key)}"))
    return fields


def _letter(index: int) -> str:
    return (_letter(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _workbook_tabs(path: Path) -> dict[str, list[Line]]:
    import openpyxl  # slow to import, and seldom needed

    content = io.BytesIO(read_bytes(path))
    try:
        if sum(member.file_size for member in zipfile.ZipFile(content).infolist()) > MAX_WORKBOOK_BYTES:
            raise refuse(path, f"unpacks to more than the limit of {MAX_WORKBOOK_BYTES // 1_000_000} MB")
        tabs = {}
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
            for tab in openpyxl.load_workbook(content, read_only=True, data_only=True).worksheets:
                tab.reset_dimensions()
                rows = (["" if cell is None else str(cell).strip() for cell in row] for row in tab.values)
                if tab.sheet_state == "visible":
                    tabs[tab.title] = _filled(path, rows)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook can raise nearly anything
        raise refuse(path, f"cannot be read as an xlsx workbook ({error})") from None
    return tabs


def write_workbook(path: Path, tabs: Mapping[str, Cells]) -> None:
    import openpyxl

    workbook = openpyxl.Workbook()
    workbook.remove(workbook.worksheets[0])
    for title, rows in tabs.items():
        tab = workbook.create_sheet(title)
        for row in rows:
            tab.append(list(row))
        for index, column in enumerate(tab.columns):
            tab.column_dimensions[_letter(index)].width = 2 + max(len(str(cell.value)) for cell in column)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # never a formula
        tab.freeze_panes = "B2"
    workbook.save(path)
