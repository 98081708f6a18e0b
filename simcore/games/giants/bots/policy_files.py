"""Policies as a designer sees them: the built-in ones by name, and TOML files of weights."""

import re
from functools import cache
from pathlib import Path

from simcore.games.giants.bots.weights import STYLES, WEIGHTS
from simcore.games.giants.data.model import NAME, RACES, Data, Race
from simcore.inputs.documents import policy_file, read_role_policy
from simcore.policies import DEFAULT_POLICY, SEARCH, UNTRAINED, RolePolicy, Weights, shipped_file
from simcore.problems import fold

POLICIES = Path(__file__).with_name("policies")
BUILT_IN = (DEFAULT_POLICY, *STYLES, UNTRAINED, "random")
QUOTED = re.compile(r'"[^"]*"')  # a region or a card, in an effect


@cache
def default_weights() -> dict[str, Weights]:
    zeros = dict.fromkeys(RACES, dict.fromkeys(WEIGHTS, 0.0))
    return read_role_policy(POLICIES / "heuristic.toml", UNTRAINED, NAME, zeros, STYLES).weights


def load_policy(name_or_file: str, data: Data, players: int) -> RolePolicy:
    name = fold(name_or_file)
    if name not in BUILT_IN:
        return read_role_policy(*policy_file(name_or_file, (*BUILT_IN, SEARCH)), NAME, default_weights(), STYLES)
    if name in (UNTRAINED, "random"):
        bot = RolePolicy(name=name, style=name, weights=default_weights())
    else:
        bot = read_role_policy(shipped_file(POLICIES, name, players), name, NAME, default_weights(), STYLES)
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


def restore(stored: object) -> RolePolicy:
    """A run's policy. One that was stored before a weight existed played with that weight's untrained value."""
    bot = RolePolicy.model_validate(stored)
    return bot.with_tables({race: weights | bot.weights.get(race, {}) for race, weights in default_weights().items()})
