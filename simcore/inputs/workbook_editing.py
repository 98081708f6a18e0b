"""Changes some cells of a workbook in its own XML.

Saving through openpyxl would drop the stored values of formulas, and charts, shapes and much else.
"""

import io
from collections.abc import Mapping
from xml.dom import minidom
from zipfile import ZIP_DEFLATED, ZipFile

from simcore.inputs.tabs import Edits, address
from simcore.inputs.workbooks import Workbook, spot_of

Element = minidom.Element


def edited_workbook(workbook: Workbook, edits: Mapping[str, Edits]) -> bytes:
    """`edits` are by the title of their tab, and are for cells that hold no formula."""
    read, content = workbook.archive.read, io.BytesIO()
    parts = {workbook.parts[title]: _edited_tab(read(workbook.parts[title]), each) for title, each in edits.items()}
    parts[workbook.main_part] = _to_be_recalculated(read(workbook.main_part))
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for name in workbook.archive.namelist():
            archive.writestr(name, parts.get(name) or read(name))
    return content.getvalue()


def _to_be_recalculated(markup: bytes) -> bytes:
    """Excel calculates on opening if the stored values come from an older version than itself."""
    document = minidom.parseString(markup)
    for settings in document.getElementsByTagNameNS("*", "calcPr"):
        settings.setAttribute("calcId", "0")
    return document.toxml("utf-8")


def _edited_tab(markup: bytes, edits: Edits) -> bytes:
    # minidom keeps the namespaces' prefixes, which Excel's attributes refer to by name.
    document = minidom.parseString(markup)
    (grid,) = document.getElementsByTagNameNS("*", "sheetData")
    rows = _numbered_rows(grid)
    for (number, column), value in sorted(edits.items()):
        row = rows.get(number) or _insert(grid, rows, number, "row", str(number))
        if row.hasAttribute("spans"):
            row.removeAttribute("spans")
        cells = _numbered_cells(row, number)
        _set(cells.get(column) or _insert(row, cells, column, "c", address((number, column))), value)
    for extent in document.getElementsByTagNameNS("*", "dimension"):
        spots = [spot_of(extent.getAttribute("ref").rpartition(":")[2]), *edits]
        extent.setAttribute("ref", f"A1:{address((max(row for row, _ in spots), max(at for _, at in spots)))}")
    return document.toxml("utf-8")


def _children(parent: Element, name: str) -> list[Element]:
    return [child for child in parent.childNodes if isinstance(child, Element) and child.localName == name]


def _numbered_rows(grid: Element) -> dict[int, Element]:
    """A row or a cell that states no place follows the one before, so it must state one before any is inserted."""
    rows, number = {}, 0
    for row in _children(grid, "row"):
        number = int(row.getAttribute("r") or number + 1)
        row.setAttribute("r", str(number))
        rows[number] = row
    return rows


def _numbered_cells(row: Element, number: int) -> dict[int, Element]:
    cells, column = {}, -1
    for cell in _children(row, "c"):
        column = spot_of(cell.getAttribute("r"))[1] if cell.hasAttribute("r") else column + 1
        cell.setAttribute("r", address((number, column)))
        cells[column] = cell
    return cells


def _add(parent: Element, name: str) -> Element:
    assert parent.ownerDocument
    tag = f"{parent.prefix}:{name}" if parent.prefix else name
    return parent.appendChild(parent.ownerDocument.createElementNS(parent.namespaceURI, tag))


def _insert(parent: Element, siblings: dict[int, Element], place: int, name: str, reference: str) -> Element:
    element = _add(parent, name)
    element.setAttribute("r", reference)
    if later := [at for at in siblings if at > place]:
        parent.insertBefore(element, siblings[min(later)])
    siblings[place] = element
    return element


def _set(cell: Element, value: object) -> None:
    """The cell keeps its style."""
    assert cell.ownerDocument
    for child in list(cell.childNodes):
        cell.removeChild(child)
    cell.setAttribute("t", "inlineStr" if isinstance(value, str) and value else "n")
    if value not in (None, ""):
        holder = _add(_add(cell, "is"), "t") if isinstance(value, str) else _add(cell, "v")
        holder.appendChild(cell.ownerDocument.createTextNode(str(value)))
