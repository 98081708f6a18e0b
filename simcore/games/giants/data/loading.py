"""Lays a designer's files and edits over the built-in components, keeping each value's provenance."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from simcore.games.giants.data.checks import faults
from simcore.games.giants.data.model import GUESS, NAME, PLAYER_COUNTS, RACES, Components, Data, Value
from simcore.inputs.documents import as_toml, entries_of, list_of, read_change, read_document
from simcore.inputs.files import file_and_tabs
from simcore.inputs.layers import Layers
from simcore.inputs.values import Given, Model, cause_of, key_of
from simcore.problems import SUSPICIOUSLY_CLOSE, Problem, nearest, quoted, raise_any, refuse, tidy, unknown

BUILTIN = Path(__file__).with_name("builtin")
MARKS = ("sourced", "inferred", "stand_in", "setting", "confirmed", GUESS)
NAMED_SECTIONS = [
    *((section,) for section in ("regions", "events", "resources", "spells", "giantslayers")),
    *((race, section) for race in RACES for section in ("events", "npc")),
]
HOUSE_RULES = [("players", str(players), race) for players in PLAYER_COUNTS for race in RACES]
DEEPEST = 4
MOST_VALUES = 5000

Keys = tuple[str, ...]


@cache
def builtin() -> Data:
    return load_data([], [])


@cache
def _builtin_draft() -> "Draft":
    draft = Draft()
    draft.read(BUILTIN / "components.toml")
    raise_any(draft.problems)
    return draft


def load_data(files: Sequence[Path], changes: Sequence[str]) -> Data:
    first = _builtin_draft()
    return Draft(dict(first.values), first.values, spellings=dict(first.spellings)).lay(files, changes)


def edited(data: Data, files: Sequence[Path], changes: Sequence[str]) -> Data:
    now, original = ({_keys(value.path): value for value in side.values} for side in (data, builtin()))
    draft = Draft(now, original)
    draft.spellings = {_keys(path): path[-1] for path in _paths(data.values)}
    return draft.lay(files, changes)


def values(data: Data) -> dict[tuple[str, ...], Any]:
    game = data.components
    starts = {(*path, name): value for path in HOUSE_RULES for name, value in game.start(path[2], int(path[1]))}
    return {value.path: value.value for value in data.values} | starts


def dotted(path: Sequence[object]) -> str:
    return ".".join(map(str, path))


def _keys(path: Sequence[object]) -> Keys:
    return tuple(map(key_of, map(str, path)))


@dataclass
class Draft(Layers[Data]):
    """The values so far, by their paths without regard to case or spacing."""

    values: dict[Keys, Value] = field(default_factory=dict)
    original: dict[Keys, Value] | None = None
    places: dict[Keys, str] = field(default_factory=dict)  # of what the designer gave
    spellings: dict[Keys, str] = field(default_factory=dict)

    def read(self, path: Path) -> None:
        if file_and_tabs(path)[0].suffix.lower() == ".xlsx":
            self._read_workbook(path)
        elif path.suffix.lower() == ".toml":
            self._read_form(path)
        else:
            raise refuse(path, "a data file for giants must be .xlsx or .toml. evenhand export giants writes either")

    def _read_workbook(self, path: Path) -> None:
        from simcore.games.giants.data.workbook.reading import read_box

        box = read_box(path, builtin().values, self.problems)
        self.values = {keys: value for keys, value in self.values.items() if not box.replaces(value.path)}
        for value_path, given in box.values.items():
            self._set(value_path, given)

    def _read_form(self, path: Path) -> None:
        document = read_document(path, NAME, [*Components.model_fields, "replace", "remove"], self.problems)
        replace, remove = (list_of(document.pop(key, Given([], ""))) for key in ("replace", "remove"))
        for section, place in replace:
            if _keys(str(section).split(".")) not in NAMED_SECTIONS:
                raise refuse(place, unknown("section to replace", section, map(dotted, NAMED_SECTIONS)))
            self._drop(_keys(str(section).split(".")))
        for key, given in document.items():
            for leaf_path, leaf in self._leaves((key,), given):
                self._set(leaf_path, leaf)
                if len(self.values) > MOST_VALUES:
                    raise refuse(path, f"has more than the limit of {MOST_VALUES:,} values")
        for entry, place in remove:
            self._drop(_keys(self._existing(str(entry), place)))

    def change(self, text: str) -> None:
        owner, name, given = read_change(text)
        self._set((*self._existing(owner, given.place), name), as_toml(given))

    def _existing(self, text: str, place: str) -> tuple[str, ...]:
        """The path of a table or a value that is there. A name may hold dots."""
        paths = {dotted(path): path for path in [*_paths(self.values.values()), *HOUSE_RULES]}
        wanted = key_of(text.replace('"', ""))
        for written, path in paths.items():
            if key_of(written) == wanted:
                return path
        raise refuse(place, unknown("entry", text, paths))

    def _leaves(self, path: tuple[str, ...], given: Given) -> Iterator[tuple[tuple[str, ...], Given]]:
        if not isinstance(given.value, dict) or given.value.keys() & set(MARKS) or len(path) == DEEPEST:
            yield path, given
            return
        if not given.value and _keys(path[:-1]) in NAMED_SECTIONS:
            self.problems.append(Problem(given.place, "is an empty table"))
        seen = set()
        for key, inner in entries_of(given, self.problems):
            if key_of(key) in seen:
                self.problems.append(Problem(inner.place, "is given twice"))
            seen.add(key_of(key))
            yield from self._leaves((*path, key), inner)

    def _drop(self, prefix: Keys) -> None:
        self.values = {keys: value for keys, value in self.values.items() if keys[: len(prefix)] != prefix}

    def _set(self, path: tuple[str, ...], given: Given) -> None:
        keys, form = _keys(path), given.value if isinstance(given.value, dict) else {}
        marks = [mark for mark in MARKS if mark in form]
        value = form[marks[-1]] if marks else given.value
        if marks and (strays := form.keys() - {*MARKS, "range", "note"}):
            self.problems.append(Problem(given.place, unknown("key", min(strays), [*MARKS, "range", "note"])))
        # Fields are in lower case, and a name keeps the spelling that it first had.
        path = tuple(
            self.spellings.setdefault(keys[: depth + 1], tidy(part) if keys[:depth] in NAMED_SECTIONS else keys[depth])
            for depth, part in enumerate(path)
        )
        self.places[keys] = given.place
        original = (self.original or {}).get(keys)
        if original and marks == [original.mark] and original.value == value:
            self.values[keys] = original
        elif self.original is None or marks == [GUESS] or (original is None and marks == ["stand_in"]):
            # A stand-in under a new name, as in a renamed region, is still one.
            bounds = form.get("range")
            bounds = (bounds[0], bounds[1]) if isinstance(bounds, list) and len(bounds) == 2 else None
            fields = {
                "path": path,
                "value": value,
                "mark": "stand_in" if marks == [GUESS] else marks[0],
                "range": bounds,
                "note": str(form.get("note", "")),
            }
            self.values[keys] = Value.model_validate(fields)
        else:
            self.values[keys] = Value(path=path, value=value, mark="yours")

    def _place(self, path: Sequence[object]) -> str:
        """Where the designer gave this path or, if they did not, the path itself."""
        keys = _keys([part for part in path if not isinstance(part, int) and part != "[key]"])
        below = [place for given, place in self.places.items() if given[: len(keys)] == keys]
        if keys in self.places or not below:
            return self.places.get(keys, dotted(path))
        return f"{below[0].rsplit(', ', 1)[0] if below[0][:2] != '--' else below[0]}, {dotted(path)}"

    def _tree(self) -> dict[str, Any]:
        tree: dict[str, Any] = {}
        for keys, value in self.values.items():
            if clash := next((prefix for prefix in _prefixes(keys[:-1]) if prefix in self.values), None):
                cause = f"cannot be both the value {quoted(self.values[clash].value)} and a table"
                raise refuse(self._place(clash), cause)
            table = tree
            for part in value.path[:-1]:
                table = table.setdefault(part, {})
            table[value.path[-1]] = value.value
        return tree

    def _problem(self, fault: Mapping[str, Any]) -> Problem:
        path, original = fault["loc"], (self.original or {}).values()
        if fault["type"] == "missing" and _keys(path[:-2]) in NAMED_SECTIONS:
            # An entry that lacks fields may be a misspelling of one that has them.
            known = [value.path[-2] for value in original if value.path[:-2] == path[:-2]]
            if (guess := nearest(path[-2], known, SUSPICIOUSLY_CLOSE)) and guess != path[-2]:
                cause = f"{quoted(path[-2])} is new, and lacks some of its fields. Did you mean {quoted(guess)}?"
                return Problem(self._place(path[:-1]), cause)
        place = self._place(path[:-1] if fault["type"] == "missing" else path)
        return Problem(place, cause_of(fault, _fields_at(path[:-1])))

    def finish(self) -> Data:
        try:
            components = Components.model_validate(self._tree())
            self.problems += [Problem(self._place(path), cause) for path, cause in faults(components)]
        except ValidationError as error:
            self.problems += dict.fromkeys(map(self._problem, error.errors()))
        raise_any(list(dict.fromkeys(self.problems)))
        tree = components.model_dump(mode="json")
        read = ((value, _at(tree, value.path)) for _, value in sorted(self.values.items()))
        # A value that is as it was stays the same object, which variants then share.
        same = (
            value if repr(value.value) == repr(now) else value.model_copy(update={"value": now}) for value, now in read
        )
        return Data(components=components, values=tuple(same))


def _paths(values: Iterable[Value]) -> list[tuple[str, ...]]:
    """Of the values and of the tables that hold them, each once."""
    return list(dict.fromkeys(path for value in values for path in _prefixes(value.path)))


def _prefixes(path: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [path[:length] for length in range(1, len(path) + 1)]


def _at(tree: Any, path: Sequence[str]) -> Any:
    return _at(tree[path[0]], path[1:]) if path else tree


def _fields_at(path: Sequence[object]) -> list[str]:
    model: Any = Components
    for part in path:
        if str(part) in model.model_fields:
            annotation = model.model_fields[str(part)].annotation
            inner = [kind for kind in (annotation, *get_args(annotation)) if isinstance(kind, type)]
            model = next((kind for kind in inner if issubclass(kind, Model)), model)
    return list(model.model_fields)
