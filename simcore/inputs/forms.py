"""Writes a workbook that is to be filled in: with a guide above each header, coloured cells and drop-downs."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import openpyxl
from openpyxl.comments import Comment
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.datavalidation import DataValidation

from simcore.inputs.tabs import letter

HEADER_ROW = 2  # below the guide
SPARE_ROWS = 40  # that have their drop-downs ready
NARROWEST, WIDEST, LINE = 8, 60, 15  # in characters, and a line's height in points
TO_DO, DONE, HEADER = (PatternFill("solid", fgColor=code, bgColor=code) for code in ("FFE8A3", "CFE8CF", "E4E7EB"))
WHITE = Side("thin", "FFFFFF")
GRID = Border(WHITE, WHITE, WHITE, WHITE)  # since a fill covers the gridlines

Choices = tuple[str, ...] | str  # the values, or a reference to the cells that have them


class Field(NamedTuple):
    value: object = None
    to_do: bool = False
    choices: Choices = ()
    note: str = ""


class FormTab(NamedTuple):
    title: str
    guide: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Field]]
    done_column: int | None = None  # where a "yes" colours its row as done
    grows: bool = False
    hidden: bool = False


def new_form(tabs: Sequence[FormTab]) -> bytes:
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.remove(workbook.worksheets[0])
    for tab in tabs:
        sheet = workbook.create_sheet(tab.title)
        sheet.sheet_state = "hidden" if tab.hidden else "visible"
        _add_cells(sheet, tab)
        _add_drop_downs(sheet, tab)
        _lay_out(sheet, tab)
    workbook.save(content)
    return content.getvalue()


def _add_cells(sheet: Any, tab: FormTab) -> None:
    for number, row in enumerate([[Field(tab.guide)], list(map(Field, tab.headings)), *tab.rows], 1):
        for column, field in enumerate(row, 1):
            cell = sheet.cell(number, column, field.value)
            cell.alignment = Alignment("left", "top", wrap_text=True)
            if isinstance(field.value, str):
                cell.data_type = "s"  # never a formula
            if field.note:
                cell.comment = Comment(field.note, "evenhand")
            if number == HEADER_ROW:
                cell.font, cell.fill = Font("Calibri", 11, bold=True), HEADER
            elif field.to_do:
                cell.fill, cell.border = TO_DO, GRID


def _add_drop_downs(sheet: Any, tab: FormTab) -> None:
    """They only offer. Whatever else is typed is checked as the workbook is read."""
    cells = defaultdict(list)
    for number, row in enumerate([*tab.rows, *[*tab.rows[-1:]] * SPARE_ROWS * tab.grows], HEADER_ROW + 1):
        for column, field in enumerate(row):
            cells[field.choices].append(f"{letter(column)}{number}")
    for choices, addresses in ((choices, addresses) for choices, addresses in cells.items() if choices):
        source = choices if isinstance(choices, str) else f'"{",".join(choices)}"'
        sheet.add_data_validation(DataValidation("list", source, allow_blank=True, sqref=" ".join(addresses)))


def _lay_out(sheet: Any, tab: FormTab) -> None:
    widths = []
    for column, heading in enumerate(tab.headings):
        texts = [*heading.split(), *(str(row[column].value or "") for row in tab.rows)]
        widths.append(min(max(*map(len, texts), NARROWEST), WIDEST) + 3)
        sheet.column_dimensions[letter(column)].width = widths[-1]
    last = letter(len(widths) - 1)
    sheet.merge_cells(f"A1:{last}1")
    sheet.row_dimensions[1].height = LINE * (1 + _lines(tab.guide, sum(widths)))
    for number, row in enumerate([tab.headings, *([field.value for field in row] for row in tab.rows)], HEADER_ROW):
        sheet.row_dimensions[number].height = LINE * max(map(_lines, row, widths))
    sheet.freeze_panes = f"A{HEADER_ROW + 1}"
    sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    if tab.done_column is not None:
        formula = f'${letter(tab.done_column)}{HEADER_ROW + 1}="yes"'
        done = Rule("expression", formula=[formula], dxf=DifferentialStyle(fill=DONE))
        sheet.conditional_formatting.add(f"A{HEADER_ROW + 1}:{last}{HEADER_ROW + len(tab.rows) + SPARE_ROWS}", done)


def _lines(value: object, width: int) -> int:
    """No spreadsheet can be relied on to fit a row to its text as it opens a file."""
    return max(len(textwrap.wrap(str(value or ""), width - 3)), 1)
