"""Games that the stand-ins leave possible: each unknown value drawn from its range."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import ValidationError

from simcore.games.giants.data.checks import faults
from simcore.games.giants.data.facts import contradictions
from simcore.games.giants.data.model import RACES, UNITS, Components, Data, Value

ONLY_DRAWN = ("x", "y")  # they place a region in a figure
WIDEST_RANGE = 10_000
REDRAWS = 12
OVERRIDDEN: dict[tuple[str, ...], str] = {("rules", "all_small_folk"): "small_folk", ("rules", "thin_decks"): "copies"}


class Unknown(NamedTuple):
    path: tuple[str, ...]
    stated: Any
    options: list[Any]  # from the low end of its range to the high


def unknowns(data: Data) -> list[Unknown]:
    ranged = (value for value in data.values if value.mark == "stand_in" and value.path[-1] not in ONLY_DRAWN)
    found = (Unknown(value.path, value.value, _options(value)) for value in ranged if not _is_settled(data, value))
    return [unknown for unknown in found if len(unknown.options) > 1]


def _is_settled(data: Data, value: Value) -> bool:
    """A switch that overrides a field is no longer in doubt once an owner has entered that field everywhere."""
    field = OVERRIDDEN.get(value.path)
    return bool(field) and not any(each.mark == "stand_in" and each.path[-1] == field for each in data.values)


def _options(value: Value) -> list[Any]:
    """Every whole number of a range; otherwise its two ends, and the stated value between them."""
    low, high = value.range or (value.value, value.value)
    if all(type(end) is int for end in (low, high, value.value)) and abs(high - low) <= WIDEST_RANGE:
        return sorted({*range(min(low, high), max(low, high) + 1), value.value})
    return [low, *[value.value] * (value.value not in (low, high)), *[high] * (high != low)]


class Drawer:
    def __init__(self, data: Data) -> None:
        self.data, self.unknowns = data, unknowns(data)
        self.sizes = np.array([len(unknown.options) for unknown in self.unknowns])
        self.stated = np.array([unknown.options.index(unknown.stated) for unknown in self.unknowns])
        self.sections = np.array([unknown.path[0] for unknown in self.unknowns])
        self.paths = {unknown.path for unknown in self.unknowns}
        self.disproved = {fact for fact, _ in contradictions(data.components)}  # by an owner's own values

    def draw(self, rng: np.random.Generator) -> tuple[Data, NDArray[np.float64]]:
        """A playable game, and where each value lies in its range, from 0 to 1.

        A section that breaks a known fact or a rule of the components is drawn again, and in the end keeps its stated
        values.
        """
        choices = rng.integers(self.sizes)
        for attempt in range(REDRAWS + 2):
            try:
                components = Components.model_validate(self._tree(choices, rng))
                against = (sections for fact, sections in contradictions(components) if fact not in self.disproved)
                broken = [*chain.from_iterable(against)] or [path[0] for path, _ in faults(components)]
            except ValidationError as error:
                broken = [str(fault["loc"][0]) for fault in error.errors()]
            if not broken:
                return Data(components=components, values=()), choices / (self.sizes - 1)
            fresh = rng.integers(self.sizes) if attempt < REDRAWS else self.stated
            choices = np.where(np.isin(self.sections, broken), fresh, choices)
        return self.data, self.stated / (self.sizes - 1)

    def _tree(self, choices: NDArray[np.int64], rng: np.random.Generator) -> dict[str, Any]:
        tree = self.data.components.model_dump(mode="json")
        for unknown, choice in zip(self.unknowns, choices.tolist(), strict=True):
            table = tree
            for part in unknown.path[:-1]:
                table = table[part]
            table[unknown.path[-1]] = unknown.options[choice]
        for race in RACES:
            _untie_events(list(tree[race]["events"].values()), rng)
            for unit, field in self._wounded_sides(race):
                side = tree[race][unit]
                if type(side[field]) is type(side[f"wounded_{field}"]) is int:
                    side[f"wounded_{field}"] = min(side[f"wounded_{field}"], side[field])
        return tree

    def _wounded_sides(self, race: str) -> Iterator[tuple[str, str]]:
        """The drawn values that a wound must not raise."""
        fields = ((unit, field) for unit in UNITS for field in ("strength", "fortitude"))
        return ((unit, field) for unit, field in fields if (race, unit, f"wounded_{field}") in self.paths)


def _untie_events(stack: list[dict[str, Any]], rng: np.random.Generator) -> None:
    if all(type(event["order"]) is int for event in stack):
        for place, event in enumerate(sorted(stack, key=lambda event: (event["order"], rng.random())), 1):
            event["order"] = place
