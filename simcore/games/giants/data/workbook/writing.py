"""Writes the components as a workbook."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from simcore.games.giants.data.model import RESOURCE_KINDS, Data, Value
from simcore.games.giants.data.workbook.cells import DICE, field_of, shown
from simcore.games.giants.data.workbook.layout import (
    CHECKED,
    EXPORTED_AS,
    FIRST_TAB,
    LAYOUTS,
    RECORD_TAB,
    SWITCHES,
    Layout,
    column_for,
    heading_of,
    layout_of,
)
from simcore.games.giants.data.workbook.progress import weightiest
from simcore.games.giants.rules.limits import MAX_REGIONS
from simcore.inputs.forms import HEADER_ROW, Choices, Field, FormTab, new_form
from simcore.problems import fold

YES_OR_NO = ("yes", "no")
REGIONS = f"Map!$A${HEADER_ROW + 1}:$A${HEADER_ROW + MAX_REGIONS}"
FACES = ("miss", "hit", "2 hits", "3 hits", "4 hits", "block", "2 blocks", "arcane", "2 arcane")
CHOICES: Mapping[str, Choices] = {
    **dict.fromkeys(SWITCHES, YES_OR_NO),
    **dict.fromkeys(["region", "starting_region"], REGIONS),
    **dict.fromkeys(DICE, FACES),
    "kind": tuple(RESOURCE_KINDS),
}
UNCHECKED = Field(choices=YES_OR_NO)
GUIDE = (
    "Yellow cells are stand-ins: invented values, which do not describe the published game. Type over one to correct "
    "it. If a row is right as it stands, set its Checked to yes, and if what you typed is a guess, to no. "
    "Do as much or as little as you like, save, and run: "
    "evenhand check giants --data THIS-FILE. This tab has the values that move the results most. Each is also on "
    "its own tab, and either place will do."
)


def box_workbook(data: Data) -> bytes:
    records = [
        [Field(json.dumps(value.model_dump(exclude_defaults=True), ensure_ascii=False))] for value in data.values
    ]
    guide = "Leave this tab as it is. It tells evenhand which cells you have changed."
    record = FormTab(RECORD_TAB, guide, ["As exported"], records, hidden=True)
    return new_form([_first_tab(data), *(_tab(layout, data.values) for layout in LAYOUTS), record])


def _first_tab(data: Data) -> FormTab:
    rows = [
        [
            Field(".".join(value.path)),
            _field(value, shown(value.path, value.value))._replace(note=""),
            UNCHECKED,
            Field(" to ".join(map(str, value.range or ())) if type(value.value) is int else ""),
            Field(layout_of(value.path).title),
            Field(value.note),
        ]
        for value in weightiest(data)
    ]
    return FormTab(FIRST_TAB, GUIDE, ["What", "Value", "Checked", "# Plausible", "# Tab", "# Note"], rows, 2)


def _tab(layout: Layout, values: Iterable[Value]) -> FormTab:
    by_row: dict[tuple[str, ...], dict[str, Value]] = {}
    for value in values:
        if keys := layout.row_of(value.path):
            by_row.setdefault(keys, {})[value.path[-1]] = value
    longest = max((len(value.value) for row in by_row.values() for value in row.values() if layout.spread), default=0)
    columns = layout.spread[:longest] or list(map(column_for, layout.columns))
    rows = [
        [
            *_keys(layout, keys),
            *_cells(layout, by_row[keys], len(columns)),
            UNCHECKED,
            *_remarks(layout, keys, by_row[keys]),
        ]
        for keys in sorted(by_row, key=lambda keys: _order(layout, keys, by_row[keys]))
    ]
    headings = [*map(heading_of, [*layout.keys, *columns, CHECKED, *[EXPORTED_AS] * layout.has_names])]
    headings += ["# Note"] * (layout.title == "Rules")
    return FormTab(layout.title, layout.guide, headings, rows, len(layout.keys) + len(columns), layout.whole)


def _order(layout: Layout, keys: tuple[str, ...], row: Mapping[str, Value]) -> list[Any]:
    place = row["order"].value if "order" in row else 0
    choices = map(layout.choices, layout.keys)
    return [(each.index(key), "") if each else (place, fold(key)) for each, key in zip(choices, keys, strict=True)]


def _keys(layout: Layout, keys: tuple[str, ...]) -> Iterable[Field]:
    for heading, key in zip(layout.keys, keys, strict=True):
        choices = tuple(choice.replace("_", " ") for choice in layout.choices(heading))
        elsewhere = REGIONS if heading == "region" and len(keys) > 1 else ()
        yield Field(key.replace("_", " ") if choices else key, choices=(choices or elsewhere) * layout.whole)


def _remarks(layout: Layout, keys: tuple[str, ...], row: Mapping[str, Value]) -> list[Field]:
    notes = [Field(value.note) for value in row.values()] * (layout.title == "Rules")
    return [Field(" / ".join(keys))] * layout.has_names + notes


def _cells(layout: Layout, row: Mapping[str, Value], count: int) -> list[Field]:
    if layout.fields:
        return [_cell(row[name]) if name in row else Field(choices=CHOICES.get(name, ())) for name in layout.fields]
    (value,) = row.values()
    if not layout.spread:
        return [_cell(value)._replace(note="")]
    items = [_field(value, item)._replace(note=value.note * (at == 0)) for at, item in enumerate(value.value)]
    return items + [Field()] * (count - len(items))


def _cell(value: Value) -> Field:
    """A border is in the row of whichever of its two regions comes first."""
    content = value.value
    if value.path[-1] == "borders":
        content = [other for other in content if fold(other) > fold(value.path[1])]
    return _field(value, shown(value.path, content))


def _field(value: Value, content: object) -> Field:
    choices = YES_OR_NO if isinstance(value.value, bool) else CHOICES.get(field_of(value.path), ())
    return Field(content, value.mark == "stand_in", choices, value.note)
