"""Finds the table in a tab: its header, which column holds which field, and which rows are entries."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from simcore.inputs.tabs import HEADER_WITHIN, Line, Tab, address, letter
from simcore.inputs.values import Given, key_of
from simcore.problems import Problem, listing, nearest, quoted, some_of

NAME, KIND, EFFECT, NOTES = "name", "kind", "effect", "notes"
MISSPELT = 0.75  # as a cutoff for `nearest`
TOTAL = re.compile(
    r"(grand |sub-?)?(totals?|sum|average|avg|mean|count)( (of )?(cards|copies|cost|honor))?:?|\w+ totals?:?",
    re.IGNORECASE,
)
OWN = "To keep a column of your own, start its heading with #."
FEWEST_IN_A_LATER_HEADER, MOST_IN_A_TITLE = 3, 3  # cells


class Columns(NamedTuple):
    """What a game's sheet can have. Each entry has a name and a kind, and may have an effect."""

    main: Sequence[str]
    optional: Sequence[str]
    aliases: Mapping[str, str]  # the field that another ordinary heading means
    for_one_kind: Mapping[str, tuple[str, str]]  # by heading, the field that it means, and for which kind alone
    written: Sequence[str]  # by evenhand, and not read
    kinds: Collection[str]
    runs_on: Callable[[str, str, bool], bool]  # whether a text may be more of an effect, given if a space leads it

    def field_of(self, heading: str) -> str | None:
        key = heading_key(heading)
        return key if key in self.main or key in self.optional else self.aliases.get(key)

    def named_in(self, cells: Sequence[str]) -> set[str]:
        special = (self.for_one_kind[key][0] for cell in cells if (key := heading_key(cell)) in self.for_one_kind)
        return {*filter(None, map(self.field_of, filter(None, cells))), *special}


def heading_key(heading: str) -> str:
    return key_of(heading[:100].rstrip(":.*? "))


@dataclass(eq=False)
class Table:
    tab: Tab
    header: Line
    body: list[Line]
    fields: dict[str, int] = field(default_factory=dict)  # their columns
    for_one_kind: dict[tuple[str, str], int] = field(default_factory=dict)  # by field and kind
    unread: list[str] = field(default_factory=list)  # the headings that are neither known nor marked with #

    def columns_of(self, line: Line) -> dict[str, int]:
        """A column for one kind stands in where the usual one is missing or empty."""
        kind, fields = key_of(line.at(self.fields[KIND])) if KIND in self.fields else "", dict(self.fields)
        for (name, only), column in self.for_one_kind.items():
            if only == kind and (name not in fields or (line.at(column) and not line.at(fields[name]))):
                fields[name] = column
        return fields


class Row(NamedTuple):
    table: Table
    line: Line
    cells: dict[str, Given]


def find_header(lines: Sequence[Line], columns: Columns) -> int | None:
    """The first row that names the name column and another. Failing that, the first that comes near."""
    named = [columns.named_in(line.cells) for line in lines[:HEADER_WITHIN]]
    found = [at for at, names in enumerate(named) if NAME in names and len(names) > 1]
    found += [at for at, names in enumerate(named) if len(names) > 1]
    found += [at for at, names in enumerate(named) if NAME in names]
    return found[0] if found else None


@dataclass
class Reading:
    """The rows of one tab. Whatever else is in it is a problem, or is named in `notes`."""

    tab: Tab
    columns: Columns
    problems: list[Problem]
    rows: list[Row] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    other_rows: list[str] = field(default_factory=list)
    other_cells: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        start = find_header(self.tab.lines, self.columns)
        assert start is not None
        for line in self.tab.lines[start:]:
            if not self.tables or self._is_header(line):
                self.tables.append(Table(self.tab, line, []))
                self._read_header(self.tables[-1])
            else:
                self.tables[-1].body.append(line)
        for line in self.tab.lines[:start]:
            filled = list(filter(None, line.cells))
            if self._has_kind(self.tables[0], line):
                self._object(line, None, "is above the header. Move it below")
            elif len(filled) > MOST_IN_A_TITLE and not filled[0].startswith("#"):
                self.other_rows.append(f"{line.number} ({quoted(filled[0])})")
        for table in (table for table in self.tables if NAME in table.fields):
            for line in table.body:
                self._read_line(table, line)

    def notes(self) -> Iterator[Problem]:
        unread = list(dict.fromkeys(quoted(heading) for table in self.tables for heading in table.unread))
        passed = {"column": unread, "row": self.other_rows, "cell": self.other_cells}
        if any(passed.values()):
            yield Problem(self.tab.place, f"passed over {_several(passed)}")
        rows = (row for row in self.rows if row.line.number in self.tab.hidden_rows)
        read = sorted({at for table in self.tables for at in table.fields.values()} & self.tab.hidden_columns)
        hidden = {"row": [f"{row.line.number} ({row.cells[NAME].value})" for row in rows]}
        hidden["column"] = list(map(letter, read))
        if any(hidden.values()):
            yield Problem(self.tab.place, f"hidden, but read like the rest: {_several(hidden)}")
        rows = (row for row in self.rows if (row.line.number, row.table.fields[NAME]) in self.tab.struck)
        if struck := [f"{row.line.number} ({row.cells[NAME].value})" for row in rows]:
            yield Problem(self.tab.place, f"struck through, but read like the rest: {_several({'row': struck})}")

    def _place(self, line: Line, column: int | None) -> str:
        return f"{self.tab.place}, row {line.number}" + ("" if column is None else f", column {letter(column)}")

    def _object(self, line: Line, column: int | None, cause: str) -> None:
        self.problems.append(Problem(self._place(line, column), cause))

    def _is_header(self, line: Line) -> bool:
        named = self.columns.named_in(line.cells)
        alone = len(named) == sum(map(bool, line.cells)) > 1 or line.cells == self.tables[-1].header.cells
        return NAME in named and (len(named) >= FEWEST_IN_A_LATER_HEADER or alone)

    def _has_kind(self, table: Table, line: Line) -> bool:
        return KIND in table.fields and key_of(line.at(table.fields[KIND])) in self.columns.kinds

    def _read_header(self, table: Table) -> None:
        """A field's own name goes before another heading for it, which is then the designer's column."""
        header, headings = table.header, self._headings(table)
        exact = {heading_key(heading) for heading in headings.values()}
        for column, heading in headings.items():
            key, name = heading_key(heading), self.columns.field_of(heading)
            if name and (key == name or name not in exact):
                if name in table.fields and (name != NOTES or key == name):
                    other = header.at(table.fields[name])
                    self._object(header, column, f"there is already a column {quoted(other)} for the {name}. {OWN}")
                table.fields.setdefault(name, column)
            elif key in self.columns.for_one_kind and KIND in self.columns.named_in(header.cells):
                table.for_one_kind[self.columns.for_one_kind[key]] = column
            elif not heading.startswith("#") and key not in self.columns.written:
                table.unread.append(heading)
        missing = [name for name in self.columns.main if name not in self.columns.named_in(header.cells)]
        for heading in table.unread:
            words = map(self.columns.field_of, heading.split())
            if guess := nearest(heading, missing, MISSPELT) or next((word for word in words if word in missing), None):
                cause = f"there is no column {quoted(heading)}. Did you mean {quoted(guess)}? {OWN}"
                self._object(header, header.cells.index(heading), cause)
        marked = (heading for heading in headings.values() if heading.startswith("#"))
        table.unread += (heading for heading in marked if self.columns.field_of(heading.lstrip("# ")) in missing)
        if NAME not in table.fields:
            self._object(header, None, f"the header has no column {quoted(NAME)}")

    def _headings(self, table: Table) -> dict[int, str]:
        """By column. Those beyond an empty column that repeat a field belong to a side table."""
        runs = groupby(enumerate(table.header.cells), lambda cell: bool(cell[1]))
        blocks = [dict(block) for filled, block in runs if filled]
        named = [self.columns.named_in(list(block.values())) for block in blocks]
        headings: dict[int, str] = {}
        for at in sorted(range(len(blocks)), key=lambda at: (NAME not in named[at], -len(named[at]))):
            if not named[at] & set(map(self.columns.field_of, headings.values())):
                headings |= blocks[at]
            elif {NAME, KIND} <= named[at]:
                self._object(table.header, min(blocks[at]), "a second table starts here. Put it below the first")
            else:
                table.unread += blocks[at].values()
        return dict(sorted(headings.items()))

    def _read_line(self, table: Table, line: Line) -> None:
        fields, first = table.columns_of(line), next(filter(None, line.cells), "")
        commented = first.startswith(("# ", "##"))
        if commented or not self._is_entry(line, fields):
            if first and (not commented or self._has_kind(table, line)):
                self.other_rows.append(f"{line.number} ({quoted(line.at(fields[NAME]) or first)})")
            return
        if faults := list(self._faults(table, line, fields)):
            for column, cause in faults:
                self._object(line, column, cause)
            return
        unused = set(table.for_one_kind.values()) - set(fields.values())
        others = (at for at, cell in enumerate(line.cells) if cell and (at in unused or not table.header.at(at)))
        self.other_cells += (address((line.number, at)) for at in others)
        cells = {name: Given(line.at(at), f"{self._place(line, at)} ({name})") for name, at in fields.items()}
        self.rows.append(Row(table, line, cells))

    def _is_entry(self, line: Line, fields: Mapping[str, int]) -> bool:
        """As against a total, the title of a section, or a row of the designer's own cells alone."""
        cells = {name: line.at(at) for name, at in fields.items() if name != NOTES}
        if any((line.number, fields.get(name)) in self.tab.unreadable for name in (NAME, KIND)):
            return True
        label, filled = cells[NAME] or next(filter(None, line.cells), ""), sum(map(bool, cells.values()))
        if key_of(cells.get(KIND, "")) not in self.columns.kinds and TOTAL.fullmatch(label[:100]):
            return False
        if KIND not in fields:
            return bool(cells[NAME] or cells.get(EFFECT))
        return filled > 1 and any(cells.get(name) for name in (NAME, KIND, EFFECT))

    def _faults(self, table: Table, line: Line, fields: Mapping[str, int]) -> Iterator[tuple[int, str]]:
        for name, column in fields.items():
            spot = line.number, column
            if name != NOTES and spot in self.tab.unreadable:
                yield column, f"{address(spot)} {self.tab.unreadable[spot]}"
            elif name != NOTES and (left := self.tab.merged.get(spot, spot)[1]) != column and line.at(left):
                yield column, f"the {name} is merged with column {letter(left)}, so it has no value of its own"
        reward = table.for_one_kind.get((EFFECT, key_of(line.at(fields[KIND])))) if KIND in fields else None
        if reward is not None and line.at(reward) and reward != fields[EFFECT]:
            other = table.header.at(fields[EFFECT])
            cause = f"the effect is both here and under {quoted(other)}. Put it all in one of them"
            yield from [(reward, cause)] * (heading_key(other) != EFFECT)
        if self.tab.separator:
            yield from self._cuts(table, line, fields)

    def _cuts(self, table: Table, line: Line, fields: Mapping[str, int]) -> Iterator[tuple[int, str]]:
        """Where a separator that was typed within a cell may have cut it in two."""
        after, end = fields.get(EFFECT, -1) + 1, len(table.header.cells)
        effect, rest = line.at(after - 1) * bool(after), line.at(after)
        spaced = (line.number, after) in self.tab.spaced and (line.number, after - 1) not in self.tab.spaced
        spaced &= all(at != after for name, at in fields.items() if name != NOTES)  # those have checks of their own
        ended = self.tab.separator == "\t" or (line.number, after - 1) in self.tab.quoted
        ended |= after in table.for_one_kind.values()
        if effect and rest and not ended and self.columns.runs_on(effect, rest, spaced):
            remedy = "Put the effect in double quotes to show where it ends, or start the note with a word such as Note"
            yield after, f"the row is ambiguous: {quoted(rest)} may be part of the effect before it. {remedy}"
        # A spreadsheet saves all rows equally long, so a note beside the table never lies right past the header's end.
        elif line.at(end):
            remedy = "If a cell holds the separator, put that cell in double quotes"
            yield end, f"{quoted(line.at(end))} is under no heading. {remedy}"


def _several(named: Mapping[str, Sequence[str]]) -> str:
    return listing([f"{noun}{'s' * (len(items) > 1)} {some_of(items)}" for noun, items in named.items() if items])
