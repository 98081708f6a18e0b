"""A game's config as plain JSON: the path of each value, and files and edits laid over it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from simcore.inputs.documents import LONGEST_CHANGE, as_toml, read_document
from simcore.inputs.layers import Layers
from simcore.inputs.values import Given, cause_of, key_of
from simcore.problems import Problem, quoted, raise_any, refuse, unknown

LARGEST = 10**12

Keys = tuple[str, ...]


def parts_of(node: Any) -> dict[str, Any]:
    """The key or the index of each part, by its name in a path. A list goes by its items' `name`, or else from 1."""
    if not isinstance(node, list):
        return {key: key for key in node} if isinstance(node, dict) else {}
    names = [item.get("name") if isinstance(item, dict) else None for item in node]
    named = all(isinstance(name, str) for name in names) and len(set(map(str, names))) == len(names)
    return {str(name if named else index + 1): index for index, name in enumerate(names)}


def leaves(node: Any, path: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    if not isinstance(node, dict | list):
        yield path, node
    for name, key in parts_of(node).items():
        yield from leaves(node[key], (*path, name))


@dataclass
class ConfigLayers(Layers[dict[str, Any]]):
    game: str
    model: type[BaseModel]
    config: dict[str, Any]  # which is changed in place
    places: dict[tuple[Any, ...], str] = field(default_factory=dict)  # of what was given, as pydantic locates it

    def read(self, path: Path) -> None:
        if path.suffix.lower() != ".toml":
            raise refuse(path, f"the data of {self.game} is a TOML file, such as export writes")
        for name, given in read_document(path, self.game, map(key_of, self.config), self.problems).items():
            self._set(self.config, (), {name: given.value}, given.place.rpartition(", ")[0])

    def change(self, text: str) -> None:
        place, (name, equals, value) = f"--change {quoted(text)}", text.partition("=")
        if not equals or len(text) > LONGEST_CHANGE:
            raise refuse(place, f"must have the form PATH=VALUE, in at most {LONGEST_CHANGE:,} characters")
        paths = {".".join(path[:end]): path[:end] for path, _ in leaves(self.config) for end in range(1, len(path) + 1)}
        if not (path := {key_of(written): path for written, path in paths.items()}.get(key_of(name))):
            raise refuse(place, unknown("value", name.strip(), paths))
        nested = as_toml(Given(value.strip(), place)).value
        for part in reversed(path):
            nested = {part: nested}
        self._set(self.config, (), nested, place)

    def _set(self, node: Any, at: tuple[Any, ...], given: Any, place: str) -> None:
        parts = parts_of(node)
        if isinstance(given, list) and isinstance(node, list) and len(given) == len(node):
            given = dict(zip(parts, given, strict=True))
        if not isinstance(given, dict):
            shape = f"a list of {len(node)}" if isinstance(node, list) else "a table"
            raise refuse(place, f"{at[-1]} must be {shape}, not {quoted(json.dumps(given, default=str))}")
        for name, value in given.items():
            key = {key_of(part): key for part, key in parts.items()}.get(key_of(name))
            if key is None:
                self.problems.append(Problem(place, unknown("value", name, parts)))
            elif isinstance(node[key], dict | list):
                self._set(node[key], (*at, key), value, place)
            else:
                node[key], self.places[*at, key] = value, place

    def finish(self) -> dict[str, Any]:
        try:
            self.config = self.model.model_validate(self.config).model_dump(mode="json")
        except ValidationError as error:
            for fault in error.errors():
                place = self.places.get(fault["loc"]) or next(reversed(self.places.values()), self.game)
                name = ".".join(str(part + 1) if isinstance(part, int) else part for part in fault["loc"])
                self.problems.append(Problem(place, f"{name}: {cause_of(fault, ())}".removeprefix(": ")))
        for path, value in leaves(self.config):
            if isinstance(value, int | float) and not abs(value) <= LARGEST:
                self.problems.append(Problem(".".join(path), f"must be from -{LARGEST:,} to {LARGEST:,}"))
        raise_any(self.problems)
        return self.config
