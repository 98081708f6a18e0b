"""Reads an owner's workbook. A cell that is as it was exported keeps its mark, and any other is the owner's."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path as File
from typing import Any

from pydantic import ValidationError

from simcore.games.giants.data.model import GUESS, UNITS, Value
from simcore.games.giants.data.workbook.cells import is_same, is_same_but_for_names, switch_of, typed
from simcore.games.giants.data.workbook.layout import (
    CHECKED,
    EXPORTED_AS,
    FIRST_TAB,
    LAYOUTS,
    RECORD_TAB,
    SWITCHES,
    VALUE,
    Layout,
    Path,
    column_for,
    heading_of,
)
from simcore.inputs.files import file_and_tabs
from simcore.inputs.sheets import asked_tabs
from simcore.inputs.tables import NAME, Columns, Reading, find_header
from simcore.inputs.tabs import Tab
from simcore.inputs.values import Given, key_of
from simcore.inputs.workbooks import Workbook
from simcore.problems import Problem, fold, listing, nearest, quoted, refuse, some_of, tidy, unknown

log = logging.getLogger("evenhand")

Cells = dict[str, Given]  # of a row, by column
MISSPELT = 0.8  # as a cutoff for `nearest`


@dataclass
class Entry:
    given: Given
    exported: Value | None
    checked: bool | None

    def is_changed(self, path: Path) -> bool:
        return self.exported is None or not is_same(path, self.given.value, self.exported.value)

    def marked(self, path: Path) -> Given:
        """As the TOML form would have it. An invented text stays one when only the names in it are mended."""
        (value, place), was = self.given, self.exported
        if was is None or self.is_changed(path):
            renamed = was is not None and was.mark == "stand_in" and is_same_but_for_names(path, value, was.value)
            return (
                Given({GUESS: value}, place) if self.checked is False or (renamed and not self.checked) else self.given
            )
        if self.checked or was.mark == "yours":
            return Given(was.value, place)
        mark = GUESS if was.mark == "stand_in" else was.mark
        return Given({mark: was.value, "range": list(was.range or ()), "note": was.note}, place)


@dataclass
class Box:
    exported: dict[Path, Value]  # by folded path
    problems: list[Problem]
    entries: dict[Path, Entry] = field(default_factory=dict)
    rows: dict[tuple[str, ...], str] = field(default_factory=dict)  # their places, by tab and folded keys
    tabs: list[Layout] = field(default_factory=list)

    @property
    def values(self) -> dict[Path, Given]:
        return {path: entry.marked(path) for path, entry in self.entries.items()}

    def replaces(self, path: Path) -> bool:
        """A tab that is left out keeps its values, and so does a row that cannot be deleted."""
        rows = ((layout, layout.row_of(path)) for layout in self.tabs)
        return any(keys and (layout.whole or (layout.title, *_folded(keys)) in self.rows) for layout, keys in rows)

    def read_tab(self, layout: Layout, tab: Tab) -> None:
        self.tabs.append(layout)
        *outer, own = layout.keys
        above: Cells = {}
        for cells in self._rows(tab, own, [*outer, *map(column_for, layout.columns)]):
            # A race that is typed only in its first row goes on down.
            above |= {key: cells[key] for key in outer if key in cells and cells[key].value}
            if keys := self._keys(
                layout, [above.get(key, Given("", cells[NAME].place)) for key in outer] + [cells[NAME]]
            ):
                self._read_row(layout, keys, cells)

    def _rows(self, tab: Tab, own: str, others: Sequence[str]) -> Iterator[Cells]:
        columns = Columns([NAME, *others, CHECKED], [EXPORTED_AS], {own: NAME}, {}, (), (), lambda *_: False)
        if find_header(tab.lines, columns) is None:
            headings = listing([heading_of(column) for column in (own, *others[:3])])
            raise refuse(tab.place, f"has no header row. It needs one that names the columns, such as {headings}")
        reading = Reading(tab, columns, self.problems)
        for note in reading.notes():
            log.warning("%s", note)
        return (row.cells for row in reading.rows)

    def _keys(self, layout: Layout, cells: Sequence[Given]) -> tuple[str, ...]:
        keys = []
        for heading, (text, place) in zip(layout.keys, cells, strict=True):
            choices = layout.choices(heading)
            keys.append(key_of(str(text).removesuffix(".0")).removesuffix("_giants") if choices else tidy(str(text)))
            if not text or (choices and keys[-1] not in choices):
                spelt = [choice.replace("_", " ") for choice in choices]
                self.problems.append(
                    Problem(place, unknown(heading, text, spelt) if text else f"the {heading} is missing")
                )
                return ()
        if (first := self.rows.setdefault((layout.title, *_folded(keys)), cells[-1].place)) != cells[-1].place:
            self.problems.append(Problem(cells[-1].place, f"{quoted(' '.join(keys))} is already in {first}"))
        return tuple(keys)

    def _read_row(self, layout: Layout, keys: tuple[str, ...], cells: Cells) -> None:
        row = origin = layout.path_of(keys)
        if EXPORTED_AS in cells and cells[EXPORTED_AS].value:  # so that a stand-in stays one under a new name
            with suppress(KeyError):
                origin = layout.path_of(str(cells[EXPORTED_AS].value).split(" / ", len(keys) - 1))
        checked = self._is_checked(cells)
        inners: list[Path] = [(name,) for name in layout.fields]
        for inner in inners or [()]:
            path, exported = (*row, *inner), self.exported.get(_folded((*origin, *inner)))
            given = self._given(layout, path, cells)
            if given is None and exported:  # its column has been deleted
                self.entries[path] = Entry(Given(deepcopy(exported.value), cells[NAME].place), exported, None)
            elif given and (given.value not in ("", []) or _may_be_empty(path, given, exported)):
                self.entries[path] = Entry(given, exported, checked)

    def _given(self, layout: Layout, path: Path, cells: Cells) -> Given | None:
        if layout.spread:
            spread = [cells[column] for column in layout.spread if column in cells]
            return Given([text for text, _ in spread if text], spread[0].place) if spread else None
        cell = cells.get(column_for(path[-1]) if layout.fields else layout.single)
        if cell and path[-1] in SWITCHES and (switch := switch_of(str(cell.value))) is not None:
            return Given(switch, cell.place)
        if cell and layout.has_names and not layout.fields:  # a fault may be in either of the row's cells
            cell = cell._replace(place=cell.place.rpartition(", column")[0])
        return cell and Given(typed(path, str(cell.value), self._unit_names(path[0])), cell.place)

    def _unit_names(self, race: str) -> dict[str, str]:
        named = ((unit, self.entries.get((race, unit, "name"))) for unit in UNITS)
        return {
            fold(str(entry.given.value)).removesuffix("s"): unit.replace("_", " ") for unit, entry in named if entry
        }

    def _is_checked(self, cells: Cells) -> bool | None:
        text, place = cells.get(CHECKED, Given("", ""))
        if text and switch_of(str(text)) is None:
            self.problems.append(Problem(place, f"must be yes, no or empty, not {quoted(text)}"))
        return switch_of(str(text))

    def complete_borders(self) -> None:
        """Each gets its other side."""
        entries = ((path, entry) for path, entry in self.entries.items() if path[0] == "regions")
        listed: dict[str, tuple[str, Any]] = {
            fold(path[1]): (path[1], entry.given.value) for path, entry in entries if path[-1] == "borders"
        }
        for name, others in listed.values():
            for _, back in (listed[fold(other)] for other in list(others) if fold(other) in listed):
                back += [name] * (fold(name) not in map(fold, back))

    def read_first_tab(self, tab: Tab) -> None:
        paths = {key_of(".".join(value.path)): value for value in self.exported.values()}
        entered = {_folded(path): path for path in self.entries}
        for cells in self._rows(tab, "what", [VALUE]):
            if (exported := paths.get(key_of(str(cells[NAME].value)))) is None:
                choices = (".".join(value.path) for value in paths.values())
                self.problems.append(Problem(cells[NAME].place, unknown("value", cells[NAME].value, choices)))
                continue
            text, place = cells.get(VALUE, Given("", ""))
            path = entered.get(_folded(exported.path), exported.path)
            entry = Entry(Given(typed(path, str(text)), place), exported, self._is_checked(cells))
            if text and (entry.checked or entry.is_changed(path)):
                self._take_over(path, entry)

    def _take_over(self, path: Path, entry: Entry) -> None:
        other = self.entries.get(path)
        if other is None and self.replaces(path):
            self.problems.append(Problem(entry.given.place, "its own tab no longer has that value. Empty this cell"))
        elif other and other.is_changed(path) and not is_same(path, other.given.value, entry.given.value):
            self.problems.append(Problem(entry.given.place, f"differs from {other.given.place}. Empty this cell"))
        else:
            self.entries[path] = entry


def read_box(name: File, built_in: Iterable[Value], problems: list[Problem]) -> Box:
    path, asked = file_and_tabs(name)
    book = Workbook(path)
    heads = {
        key_of(head.title): head for head in (book.heads if asked is None else asked_tabs(name, book.heads, asked))
    }
    record = [head for head in book.heads if fold(head.title) == RECORD_TAB]
    exported = list(_recorded(book.whole(record[0]))) if record else built_in
    box, titles = Box({_folded(value.path): value for value in exported}, problems), [each.title for each in LAYOUTS]
    _check_titles(path, list(heads.values()), [FIRST_TAB, *titles])
    for layout in (layout for layout in LAYOUTS if key_of(layout.title) in heads):
        box.read_tab(layout, book.whole(heads[key_of(layout.title)]))
    box.complete_borders()
    if key_of(FIRST_TAB) in heads:
        box.read_first_tab(book.whole(heads[key_of(FIRST_TAB)]))
    return box


def _check_titles(path: File, heads: Sequence[Tab], titles: Sequence[str]) -> None:
    present = {key_of(head.title) for head in heads}
    missing = [title for title in titles if key_of(title) not in present]
    if len(missing) == len(titles):
        raise refuse(
            path, f"has none of the tabs of a box, such as {some_of(titles, 3)}. evenhand export giants writes them"
        )
    others = [head for head in heads if key_of(head.title) not in map(key_of, [*titles, RECORD_TAB]) and head.lines]
    for head in others:
        if guess := nearest(head.title, missing, MISSPELT):
            raise refuse(head.place, f"there is no such tab. Did you mean {quoted(guess)}?")
    if others:
        log.warning("%s: passed over the tabs %s", path, some_of([quoted(head.title) for head in others]))


def _recorded(tab: Tab) -> Iterator[Value]:
    for line in (line for line in tab.lines if line.at(0).startswith("{")):
        try:
            yield Value.model_validate_json(line.at(0))
        except ValidationError:
            cause = "is damaged. Delete that hidden tab, and your cells are then compared with the built-in values"
            raise refuse(f"{tab.place}, row {line.number}", cause) from None


def _folded(path: Iterable[str]) -> Path:
    return tuple(map(key_of, path))


def _may_be_empty(path: Path, given: Given, exported: Value | None) -> bool:
    """Any other empty cell gives no value, so that it has its default or is missed."""
    return path[-1] in ("borders", "npc_races") or (exported is not None and exported.value == given.value)
