"""Writes the components as a form for an owner of the box, and says how a designer's differ."""

import json
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

from simcore.game import Difference, losses
from simcore.games.giants.data.loading import NAMED_SECTIONS, builtin, dotted
from simcore.games.giants.data.model import (
    GUESS,
    NAME,
    TEXT_FIELDS,
    Ability,
    Components,
    Data,
    Event,
    Race,
    Region,
    Rules,
    Unit,
    Value,
    read_face,
)
from simcore.games.giants.effects.english import read_back
from simcore.inputs.documents import FILE_FORMAT

PREAMBLE = """\
# Assault of the Giants: the components.
#
# Every value is marked. `sourced` comes from the rulebook or a review, `inferred` follows from one, and
# `stand_in` is invented, with the `range` that seems plausible. Stand-ins do not describe the published game.
#
# If you own the box, correct as much or as little as you like, and pass the file to --data:
#   to correct a value, change it:            strength = { stand_in = 3, ... }   or just   strength = 3
#   to confirm one, write it bare:            strength = 2
# Either way it then counts as yours. A value that you leave as it is keeps its mark. Write new values bare.
# The sections under `replace` are taken whole from this file, so add and delete their entries freely.
# Elsewhere a deleted line keeps its built-in value; to drop one, list it: remove = ["fire.second_leader"]
# If a card does something that the effect language cannot say, give it `not_modelled = true`.
# Effects, requirements and switches are explained in docs/giants.md and docs/giants-effects.md.
"""
RACE_GUIDE = "{}. The lists of eight numbers are for 0 to 7 cards to the left in the command row."
GUIDES = {
    "rules": "The rules' numbers, and a switch for each open question that could move a result.",
    "players": "The NPC races and the two pools of Ordning Points, by the number of players.",
    "dice": 'Faces such as "miss", "2 hits", "1 block" or "1 hit 1 arcane". Each race has its own die too.',
    "regions": "The map. List a border on both of its sides. x and y (0 to 100, from the north-west) only draw it.",
    "events": 'The universal events. "here" is the event\'s region.',
    "resources": "The Resource Deck. A card with an effect is discarded to use it.",
    "spells": "The Spell Deck.",
    "giantslayers": "The giantslayers.",
}
FIELD_ORDER = list(
    dict.fromkeys(name for model in (Rules, Region, Unit, Event, Ability, Race) for name in model.model_fields)
)


def form(data: Data) -> str:
    sections = [dotted(section) for section in NAMED_SECTIONS]
    lines = [PREAMBLE, f'game = "{NAME}"', f"format = {FILE_FORMAT}", f"replace = {_toml(sections)}"]
    removed = [
        dotted(path)
        for path in _removed(data, builtin())
        if not any(path[: len(part)] == part for part in NAMED_SECTIONS)
    ]
    lines += [f"remove = {_toml(removed)}"] * bool(removed)
    for section, in_section in groupby(sorted(data.values, key=_place), key=lambda value: value.path[0]):
        lines += ["", "", f"# {GUIDES.get(section, RACE_GUIDE.format(section.capitalize() + ' giants'))}"]
        for table, in_table in groupby(in_section, key=lambda value: value.path[:-1]):
            lines += ["", f"[{'.'.join(map(_key, table))}]"]
            lines += [f"{_key(value.path[-1])} = {_marked(value)}" for value in in_table]
    return "\n".join(lines) + "\n"


def _place(value: Value) -> tuple[Any, ...]:
    def rank(part: str, order: list[str]) -> tuple[int, str]:
        return order.index(part) if part in order else len(order), part

    section, *tables, field = value.path
    within = [rank(table, list(Race.model_fields)) for table in tables]
    return rank(section, list(Components.model_fields)), within, rank(field, FIELD_ORDER)


def _toml(value: object) -> str:
    """JSON's strings, numbers, booleans and lists are also TOML's."""
    return json.dumps(value, ensure_ascii=False)


def _key(key: str) -> str:
    return key if re.fullmatch(r"[a-z0-9_]+", key) else _toml(key)


@cache
def _printed() -> dict[tuple[str, ...], Value]:
    return {value.path: value for value in builtin().values}


def _marked(value: Value) -> str:
    if value.mark == "yours":
        return _toml(value.value)
    printed = _printed().get(value.path, value)
    mark = (
        GUESS if value.mark == "stand_in" and (printed.mark, printed.value) != (value.mark, value.value) else value.mark
    )
    details = {mark: value.value} | value.model_dump(include={"range", "note"}, exclude_defaults=True)
    return "{ " + ", ".join(f"{key} = {_toml(detail)}" for key, detail in details.items()) + " }"


def _removed(data: Data, earlier: Data) -> list[tuple[str, ...]]:
    """The earlier values that are gone, or their whole table if that is."""
    kept = {value.path for value in data.values}
    tables = {path[:-1] for path in kept} | set(NAMED_SECTIONS)
    gone = (value.path for value in earlier.values if value.path not in kept)
    return list(dict.fromkeys(path if path[:-1] in tables else path[:-1] for path in gone))


def differences(data: Data, earlier: Data) -> Iterator[Difference]:
    before, after = ({value.path: value for value in side.values} for side in (earlier, data))
    yield from (Difference(dotted(path), "removed") for path in _removed(data, earlier))
    for path, value in after.items():
        if value == before.get(path):
            continue
        reading = _reading(value)
        if path not in before:
            yield Difference(dotted(path), f"new: {_toml(value.value)}", reading)
        elif before[path].value == value.value:
            yield Difference(dotted(path), "confirmed" if value.mark == "yours" else "no longer confirmed")
        else:
            yield Difference(dotted(path), f"{_toml(before[path].value)} -> {_toml(value.value)}", reading)


def _reading(value: Value) -> str | None:
    if value.path[-1] in ("die", "standard"):
        faces = (zip(read_face(face), ("hit", "block", "arcane"), strict=True) for face in value.value)
        return " | ".join(" ".join(symbol for count, symbol in face for _ in range(count)) or "miss" for face in faces)
    return read_back(value.value) if value.path[-1] in TEXT_FIELDS and isinstance(value.value, str) else None


def summary(data: Data, earlier: Data) -> list[str]:
    """The differences in a line or two."""
    before, after = ({value.path: value.value for value in side.values} for side in (earlier, data))
    changed = [path for path in after if path in before and after[path] != before[path]]
    added, gone = after.keys() - before.keys(), list(map(dotted, _removed(data, earlier)))
    lost = [dotted(path[:-1]) for path in changed if path[-1] == "effect" and not after[path]]
    counted = f"Values: {len(added)} added, {len(changed)} changed and {len(before.keys() - after.keys())} removed."
    return [counted, *losses(gone, lost)]
