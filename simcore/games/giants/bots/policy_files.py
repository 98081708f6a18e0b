"""Policies as a designer sees them: the built-in ones by name, and TOML files of weights."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Self

from simcore.games.giants.bots.weights import STYLES, WEIGHTS
from simcore.games.giants.data.model import NAME, RACES, Data, Race
from simcore.inputs.documents import policy_file, read_document, read_style, read_weights
from simcore.inputs.values import Given
from simcore.policies import DEFAULT_POLICY, SEARCH, UNTRAINED, Policy, Weights, shipped_file
from simcore.problems import Problem, fold, raise_any, refuse

POLICIES = Path(__file__).with_name("policies")
BUILT_IN = (DEFAULT_POLICY, *STYLES, UNTRAINED, "random")
QUOTED = re.compile(r'"[^"]*"')  # a region or a card, in an effect


class Bot(Policy):
    weights: dict[str, Weights]  # by race

    @property
    def tables(self) -> dict[str, Weights]:
        return self.weights

    def with_tables(self, tables: Mapping[str, Weights]) -> Self:
        return self.model_copy(update={"weights": {**self.weights, **tables}})


def _read(path: Path, name: str, defaults: Mapping[str, Weights]) -> Bot:
    """`[weights]` is for every race, and a race's own table then changes some."""
    problems: list[Problem] = []
    document, nothing = read_document(path, NAME, ["style", "weights", *RACES], problems), Given({}, "")
    if not document and not problems:
        raise refuse(path, "is empty. A policy file has a [weights] table, or a table for a race")
    common = document.get("weights", nothing)
    weights = {
        race: read_weights(document.get(race, nothing), read_weights(common, defaults[race], problems), problems)
        for race in RACES
    }
    style = read_style(document.get("style"), STYLES, problems)
    raise_any(list(dict.fromkeys(problems)))
    return Bot(name=name, style=style or UNTRAINED, weights=weights)


@cache
def default_weights() -> dict[str, Weights]:
    return _read(POLICIES / "heuristic.toml", UNTRAINED, dict.fromkeys(RACES, dict.fromkeys(WEIGHTS, 0.0))).weights


def load_policy(name_or_file: str, data: Data, players: int) -> Bot:
    name = fold(name_or_file)
    if name not in BUILT_IN:
        return _read(*policy_file(name_or_file, (*BUILT_IN, SEARCH)), default_weights())
    if name in (UNTRAINED, "random"):
        bot = Bot(name=name, style=name, weights=default_weights())
    else:
        bot = _read(shipped_file(POLICIES, name, players), name, default_weights())
    # A mirror match is a test of the map and the seats, which weights that go by a race's name would spoil.
    first: dict[str, str] = {}
    races = data.components.races
    twins = {
        race: first.setdefault(_likeness(races[race]), race)
        for race in RACES
        if race in data.components.played(players)
    }
    return bot.with_tables({race: bot.weights[twin] for race, twin in twins.items()})


def _likeness(race: Race) -> str:
    """Its components, but for names and places."""
    parts = race.model_dump(exclude={"ordning_number", "starting_region", "npc", "events"})
    events = [event.model_dump() for event in sorted(race.events.values(), key=lambda event: event.order)]
    tables = [part for part in (*parts.values(), *events) if isinstance(part, dict)]
    for table in tables:
        table |= dict.fromkeys(table.keys() & {"name", "region", "order", "runes"})
    return QUOTED.sub("", repr([parts, events]))


def restore(stored: object) -> Bot:
    """A run's policy. One that was stored before a weight existed played with that weight's untrained value."""
    bot = Bot.model_validate(stored)
    return bot.with_tables({race: weights | bot.weights.get(race, {}) for race, weights in default_weights().items()})
