"""A value as the text of a cell, and back."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import is_dataclass, replace
from typing import Any

from simcore.games.giants.data.model import TEXT_FIELDS, read_face
from simcore.games.giants.data.workbook.layout import COMMAND_CARDS, Path
from simcore.games.giants.effects.english import read_back
from simcore.games.giants.effects.parser import parse
from simcore.games.giants.effects.syntax import Count
from simcore.inputs.language import EffectError
from simcore.inputs.values import NUMBER, SWITCH_WORDS
from simcore.problems import fold

DICE = ("die", "standard")
LISTS = ("borders", "runes", "starting_units", "npc_races", "npc", *DICE, *COMMAND_CARDS)
SEVERAL_UNITS = re.compile(r"(?:([0-9]{1,2}) ?[x\u00d7]? ?)?(.*?)s?(?: [x\u00d7] ?([0-9]{1,2}))?", re.DOTALL)
TICKS = {"y": True, "x": True, "1": True, "\u2713": True, "\u2714": True, "n": False, "0": False}


def field_of(path: Path) -> str:
    return "npc" if len(path) == 3 and path[1] == "npc" and path[0] not in ("regions", "events") else path[-1]


def shown(path: Path, value: Any) -> Any:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        items = [str(item) for item in value]
        return "; ".join(items) + ";" * (len(items) == 1) if "," in "".join(items) else ", ".join(items)
    return read_back(value) if value and field_of(path) in TEXT_FIELDS else value


def typed(path: Path, text: str, units: Mapping[str, str] = {}) -> Any:
    """What the cell says, which the model then checks. `units` are by their printed names."""
    field = field_of(path)
    if field in TEXT_FIELDS:
        return re.sub(r"(?<=[^.,;:\s])\s*\n\s*(?=[A-Z])", ". ", text)
    if field not in LISTS:
        return text
    items = [item for part in re.split(r"[;\n]" if ";" in text else r"[,\n]", text) if (item := part.strip())]
    return [units.get(unit, unit) for unit in _units(items)] if field in ("starting_units", "npc") else items


def _units(items: list[str]) -> Iterator[str]:
    for part in (part for item in items for part in re.split(r"\band\b|[+&]", fold(item)) if part.strip()):
        found = SEVERAL_UNITS.fullmatch(part.strip())
        assert found
        yield from [found[2]] * int(found[1] or found[3] or 1)


def switch_of(text: str) -> bool | None:
    return (SWITCH_WORDS | TICKS).get(fold(text))


def is_same(path: Path, one: Any, other: Any) -> bool:
    """However each is spelt."""
    return bool(_meaning(field_of(path), one) == _meaning(field_of(path), other))


def is_same_but_for_names(path: Path, one: Any, other: Any) -> bool:
    try:
        return path[-1] in TEXT_FIELDS and list(map(_nameless, parse(one))) == list(map(_nameless, parse(other)))
    except EffectError:
        return False


def _nameless(node: Any) -> Any:
    if isinstance(node, Count):
        return replace(node, region=node.region and "a region", card=node.card and "a card")
    return {name: _nameless(part) for name, part in vars(node).items()} if is_dataclass(node) else node


def _meaning(field: str, value: Any) -> Any:
    if isinstance(value, list):
        items = [_meaning(field, item) for item in value]
        return items if field in COMMAND_CARDS else sorted(map(repr, items))
    with suppress(ValueError):
        if field in (*TEXT_FIELDS, *DICE):
            return parse(value) if field in TEXT_FIELDS else read_face(value)
    text = fold(str(value))
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text) else SWITCH_WORDS.get(text, text)
