"""Reads an xlsx workbook as a spreadsheet shows it, and writes a new one."""

import io
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.cell import coordinate_to_tuple, range_boundaries
from openpyxl.utils.escape import unescape

from simcore.inputs.files import read_bytes
from simcore.inputs.tabs import HEADER_WITHIN, MAX_ROWS, Line, Spot, Tab, filled_lines, letter
from simcore.problems import InputError, quoted, refuse

# Pictures and long tabs of other things are common, and are not read.
MAX_FILE_BYTES, MAX_UNPACKED_BYTES = 200_000_000, 1_000_000_000
MAX_READ_BYTES = 50_000_000  # unpacked, of the workbook's texts and of each tab that is read
MAX_COLUMNS = 1000
WIDEST_COLUMN = 80
NO_STORED_VALUE = "is a formula with no stored value. Open the workbook in a spreadsheet, let it calculate, and save it"


class Workbook:
    """`heads` has the first rows of each tab, and `whole` reads one to its end."""

    def __init__(self, path: Path) -> None:
        self.path, content = path, read_bytes(path, MAX_FILE_BYTES)
        with self._reading():
            self.archive = ZipFile(io.BytesIO(content))
            sizes = {member.filename: member.file_size for member in self.archive.infolist()}
            _check_size(path, sum(sizes.values()), MAX_UNPACKED_BYTES)
            _check_size(path, sum(size for name, size in sizes.items() if "sharedStrings" in name), MAX_READ_BYTES)
            reader = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
            reader.read()
            self.book, self.main_part = reader.wb, reader.parser.workbook_part_name
            self.parts = {str(sheet.name): str(link.target) for sheet, link in reader.parser.find_sheets()}
            self.heads = [self._head(tab.title, tab.sheet_state != "visible") for tab in self.book.worksheets]

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which are not read
                yield
        except InputError:
            raise
        except Exception as error:  # a damaged workbook can raise nearly anything
            raise refuse(self.path, f"cannot be read as an xlsx workbook ({error})") from None

    def _lines(self, title: str) -> Iterator[Line]:
        tab = self.book[title]
        tab.reset_dimensions()  # some programs state them wrongly
        for number, row in enumerate(tab.values, 1):
            yield Line(number, ["" if cell is None else unescape(str(cell)).strip() for cell in row[:MAX_COLUMNS]])

    def _head(self, title: str, hidden: bool) -> Tab:
        lines = (line for line in islice(self._lines(title), MAX_ROWS) if any(line.cells))
        return Tab(title, f"{self.path}, tab {quoted(title)}", list(islice(lines, HEADER_WITHIN)), hidden=hidden)

    def whole(self, head: Tab) -> Tab:
        with self._reading():
            _check_size(head.place, self.archive.getinfo(self.parts[head.title]).file_size, MAX_READ_BYTES)
            tab = Tab(head.title, head.place, filled_lines(head.place, self._lines(head.title)))
            cells = (cell for row in self.book[head.title].iter_rows() for cell in row if cell.value is not None)
            tab.struck = {(cell.row, cell.column - 1) for cell in cells if cell.font.strike}
            # openpyxl gives none of this without loading every tab whole.
            markup = ElementTree.fromstring(self.archive.read(self.parts[head.title]))
            _note_cells(tab, markup, self._is_uncalculated())
            _note_hidden_columns(tab, markup)
            _fill_merged(tab, markup)
        return tab

    def _is_uncalculated(self) -> bool:
        """Some libraries store 0 for every formula, and ask the spreadsheet to calculate them all on opening."""
        settings = ElementTree.fromstring(self.archive.read(self.main_part)).find("{*}calcPr")
        return settings is not None and _is_on(settings, "fullCalcOnLoad")


def spot_of(reference: str) -> Spot:
    number, column = coordinate_to_tuple(reference)
    return number, column - 1


def _check_size(place: object, size: int, limit: int) -> None:
    if size > limit:
        raise refuse(place, f"unpacks to more than the limit of {limit // 1_000_000:,} MB")


def _is_on(element: ElementTree.Element, name: str) -> bool:
    return element.get(name) in ("1", "true")


def _note_cells(tab: Tab, markup: ElementTree.Element, uncalculated: bool) -> None:
    number = 0
    for row in markup.iterfind("{*}sheetData/{*}row"):
        number, column = int(row.get("r", number + 1)), -1
        if _is_on(row, "hidden"):
            tab.hidden_rows.add(number)
        for cell in row.iterfind("{*}c"):
            column = spot_of(cell.attrib["r"])[1] if "r" in cell.attrib else column + 1
            value, kind = cell.findtext("{*}v"), cell.get("t")
            if cell.find("{*}f") is not None:
                tab.formulas.add((number, column))
                if (not value and kind not in ("str", "inlineStr")) or (value == "0" and uncalculated):
                    tab.unreadable[number, column] = NO_STORED_VALUE
            if kind == "e":
                tab.unreadable[number, column] = f"shows the error {value}"
    unseen = {number for number, _ in tab.unreadable} - {line.number for line in tab.lines}
    tab.lines = sorted([*tab.lines, *(Line(number, []) for number in sorted(unseen)[:MAX_ROWS])])


def _note_hidden_columns(tab: Tab, markup: ElementTree.Element) -> None:
    for columns in (each for each in markup.iterfind("{*}cols/{*}col") if _is_on(each, "hidden")):
        tab.hidden_columns.update(range(int(columns.attrib["min"]) - 1, min(int(columns.attrib["max"]), MAX_COLUMNS)))


def _fill_merged(tab: Tab, markup: ElementTree.Element) -> None:
    """A value that is merged down a column stands in each of those rows."""
    lines = {line.number: line for line in tab.lines}
    last, width = max(lines, default=0), tab.width
    for merged in markup.iterfind("{*}mergeCells/{*}mergeCell"):
        left, top, right, bottom = (int(bound or 0) for bound in range_boundaries(merged.attrib["ref"]))
        first: Spot = top, left - 1
        value = lines[top].at(left - 1) if top in lines else ""
        for line in filter(None, map(lines.get, range(top, min(bottom, last) + 1))):
            line.cells.extend([""] * (left - len(line.cells)))
            line.cells[left - 1] = value
            if first in tab.unreadable:
                tab.unreadable[line.number, left - 1] = tab.unreadable[first]
            for column in range(left - 1, min(right, width)):
                if tab.merged.setdefault((line.number, column), first) != first:
                    raise ValueError("merged ranges overlap")


def new_workbook(tabs: Mapping[str, Iterable[Sequence[object]]]) -> bytes:
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.worksheets[0])
    for title, rows in tabs.items():
        tab = workbook.create_sheet(title)
        for row in rows:
            tab.append(list(row))
        for index, column in enumerate(tab.columns):
            tab.column_dimensions[letter(index)].width = 2 + min(max(len(str(c.value)) for c in column), WIDEST_COLUMN)
            for cell in column:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # never a formula
    workbook.worksheets[0].freeze_panes = "B2"
    workbook.save(content)
    return content.getvalue()
