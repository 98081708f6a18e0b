"""Writes a designer's sheet back with answers beside its rows, keeping its order, titles, comments and own columns."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from simcore.inputs.sheets import Columns, Line, Sheet, find_header, write_sheet, write_workbook
from simcore.inputs.values import key_of
from simcore.problems import fold

Answers = Mapping[str, Mapping[str, object]]  # by a row's folded name, then by column
NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,14}[1-9])?")  # that is written again just as it was


def names_in(sheet: Sheet, columns: Columns) -> set[str]:
    names = set()
    for header, body in _tables(sheet, columns):
        at = header.index(columns.key)
        names |= {fold(cells[at]) for _, cells in body if at < len(cells)}
    return names


def answer_columns(sheet: Sheet, columns: Columns) -> list[str]:
    """Those of its columns that have an answer's name. Unless they are all there, they are the designer's own."""
    headings = {heading for header, _ in _tables(sheet, columns) for heading in header}
    return [name for name in columns.written if name in headings]


def _tables(sheet: Sheet, columns: Columns) -> Iterator[tuple[list[str], list[Line]]]:
    for lines in sheet.tabs.values():
        if (at := find_header(lines, columns)) is not None and columns.key in map(key_of, lines[at][1]):
            yield list(map(key_of, lines[at][1])), lines[at + 1 :]


def write_answered(sheet: Sheet, columns: Columns, answers: Answers, path: Path, suffix: str) -> None:
    """A column that is not there yet is added. Only a workbook can take several tabs."""
    separator = sheet.separator if sheet.separator == ";" else ","
    keeps_text = separator == ";" and suffix == ".csv"  # where 1.5 is no number
    tabs = [list(_answered(lines, columns, answers, keeps_text)) for lines in sheet.tabs.values()]
    if suffix == ".xlsx":
        write_workbook(path, dict(zip(sheet.titles or ["Sheet"], tabs, strict=True)))
    else:
        write_sheet(path, suffix, tabs[0], separator)


def _answered(lines: list[Line], columns: Columns, answers: Answers, keeps_text: bool) -> Iterator[list[object]]:
    at = find_header(lines, columns)
    header = [] if at is None else lines[at][1]
    keys = list(map(key_of, header))
    added = [name for name in dict.fromkeys(name for row in answers.values() for name in row) if name not in keys]
    last = 0
    for index, (number, cells) in enumerate(lines):
        yield from [[]] * (number - last - 1)
        last, row = number, [_typed(cell, keeps_text) for cell in cells]
        if at is not None and index >= at:
            row += [None] * (len(keys) + len(added) - len(row))
            if cells == header:
                row[len(keys) :] = added
            elif (name := keys.index(columns.key)) < len(cells):
                for column, answer in answers.get(fold(cells[name]), {}).items():
                    row[(keys + added).index(column)] = answer
        yield row


def _typed(cell: str, keeps_text: bool) -> object:
    if not NUMBER.fullmatch(cell) or (keeps_text and "." in cell):
        return cell or None
    return float(cell) if "." in cell else int(cell)
