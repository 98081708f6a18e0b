"""Writes values back into a designer's sheet, and changes no other cell."""

import logging
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from simcore.inputs.sheets import Sheet, new_sheet
from simcore.inputs.tables import Row, Table
from simcore.inputs.tabs import Line, Spot, Tab, address
from simcore.inputs.text_sheets import edited_text
from simcore.problems import Problem, some_of

NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,14}[1-9])?")  # that is written again just as it was

log = logging.getLogger("evenhand")


@dataclass
class Revision:
    sheet: Sheet
    edits: dict[Tab, dict[Spot, object]] = field(default_factory=dict)
    added: dict[tuple[Tab, str], int] = field(default_factory=dict)  # the columns, by their heading
    obstacles: list[Problem] = field(default_factory=list)  # the cells that were left as they are, and why
    recalculated: set[Tab] = field(default_factory=set)  # where a value changed that a formula may use

    def add_column(self, table: Table, heading: str) -> int:
        """To the right of everything in the tab."""
        tab = table.tab
        if (tab, heading) not in self.added:
            taken = [tab.width - 1, *(at for _, at in (*tab.formulas, *tab.merged))]
            taken += (at for (other, _), at in self.added.items() if other is tab)
            self.added[tab, heading] = max(taken) + 1
        self.edits.setdefault(tab, {})[table.header.number, self.added[tab, heading]] = heading
        return self.added[tab, heading]

    def _next_row(self, tab: Tab) -> int:
        """Below everything in the tab."""
        return 1 + max([tab.lines[-1].number, *(number for number, _ in (*tab.formulas, *self.edits.get(tab, ())))])

    def add_row(self, table: Table) -> Row:
        return Row(table, Line(self._next_row(table.tab), []), {})

    def add_table(self, tab: Tab, fields: Sequence[str]) -> Table:
        header = Line(self._next_row(tab) + 1, list(fields))
        self.edits.setdefault(tab, {}).update({(header.number, at): name for at, name in enumerate(fields)})
        return Table(tab, header, [], {name: at for at, name in enumerate(fields)})

    def put(self, row: Row, column: int, value: object) -> bool:
        """A formula stays, and so does a merged cell, which other cards share."""
        tab, spot = row.table.tab, (row.line.number, column)
        if spot in tab.formulas or spot in tab.merged:
            what = "holds a formula" if spot in tab.formulas else "is merged"
            self.obstacles.append(
                Problem(f"{tab.place}, cell {address(spot)}", f"{what}, so set it to {value} yourself")
            )
            return False
        self.edits.setdefault(tab, {})[spot] = value
        if column in row.table.columns_of(row.line).values():
            self.recalculated.add(tab)
        return True

    def content(self, suffix: str) -> bytes:
        """Of a file of this type. One of another type than the sheet's has the values of its one tab of cards."""
        sheet = self.sheet
        self._warn_of_formulas()
        if suffix != sheet.path.suffix.lower():
            (reading,) = sheet.readings
            apart = sheet.record if sheet.workbook else None
            return new_sheet(suffix, _values(reading.tab, self.edits.get(reading.tab, {})), apart)
        if sheet.workbook:
            from simcore.inputs.workbook_editing import edited_workbook

            return edited_workbook(sheet.workbook, {tab.title: edits for tab, edits in self.edits.items()})
        tab = sheet.readings[0].tab
        return edited_text(sheet.path, sheet.text, sheet.encoding, tab.separator, self.edits.get(tab, {}))

    def _warn_of_formulas(self) -> None:
        for tab in self.recalculated:
            rows = (row for row in self.sheet.rows if row.table.tab is tab)
            read = {(row.line.number, at) for row in rows for at in row.table.columns_of(row.line).values()}
            if cells := [address(spot) for spot in sorted(read & tab.formulas)]:
                cause = f"the formulas in {some_of(cells)} keep their stored values until a spreadsheet calculates them"
                log.warning(
                    "%s", Problem(tab.place, f"{cause}. If they use a changed cell, open the result and save it")
                )


def _values(tab: Tab, edits: Mapping[Spot, object]) -> list[list[object]]:
    cells = {(line.number, at): _typed(cell) for line in tab.lines for at, cell in enumerate(line.cells) if cell}
    cells |= edits
    rows: list[list[object]] = [[] for _ in range(max(number for number, _ in cells))]
    width = 1 + max(column for _, column in cells)
    for (number, column), value in cells.items():
        rows[number - 1] = rows[number - 1] or [None] * width
        rows[number - 1][column] = value
    return rows


def _typed(cell: str) -> object:
    if not NUMBER.fullmatch(cell):
        return cell
    return float(cell) if "." in cell else int(cell)
