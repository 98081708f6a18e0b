"""What the experiments of Assault of the Giants measure, and which values they move unless told."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from analysis.experiments.metrics import CHANGED, OTHERS, Design, Measurement, Metric, overall, sides
from analysis.experiments.parameters import Baseline, Parameter, Path
from analysis.experiments.targets import Target
from analysis.games.giants.study import cards
from analysis.games.giants.tables import COMMANDS, SOURCES
from analysis.sampler import PIECES, Experiment, Played, Sampler
from analysis.stats.jackknife import Array, Means
from analysis.stats.wording import plural
from analysis.store.results import NUMBER, POINTS
from simcore.arena import Match
from simcore.games.giants.arena import Arena
from simcore.games.giants.data.loading import builtin
from simcore.games.giants.data.model import RACES, UNITS, Components
from simcore.games.giants.rules.armies import BITS
from simcore.games.giants.rules.codes import Cap, Verb
from simcore.setups import Setup

WATCHED_DEALS, LEAST_DEALS, GIFT_DEALS = 6_000, 3_000, 5_000
MOST_VALUED = 10  # of the changed cards
HOUSE_RULES = {"points": range(-20, 21), "resources": range(7), "spells": range(7), "regulars": range(-2, 4)}
# Of a race's numbers, those that a search leaves alone: they say who comes first, or how many pieces are in the box.
FIXED = ("ordning_number", "order", "count", "wounded_strength", "wounded_fortitude")
OWN_COMMANDS = {"unique_command": "unique", "leader_ability": "leader"}


def measurements(edits: Mapping[Path, Any]) -> tuple[list[Measurement], set[str]]:
    changed = list(dict.fromkeys(path[1] for path in edits if path[0] in ("resources", "spells")))
    found = [Measurement("sides", sides, LEAST_DEALS, True), Measurement("pieces", _watching, WATCHED_DEALS)]
    found += [Measurement(f"value {name}", partial(_value, name), GIFT_DEALS) for name in changed[:MOST_VALUED]]
    pieces = {path[-2] for path in edits if "events" in path[:2]} | set(changed)
    pieces |= {f"{path[0]} {OWN_COMMANDS[path[1]]} command" for path in edits if path[1] in OWN_COMMANDS}
    return found, pieces | {f"{path[0]} {path[1]}" for path in edits if path[1] in UNITS}


def _columns(game: Components, players: int) -> list[tuple[str, str]]:
    """What is counted in each game, after its rounds and scores."""
    races = game.played(players)
    return [
        *((race, f"points_from_{source}") for race in races for source in SOURCES),
        *((f"{race} {command} command", "plays") for race in races for command in COMMANDS),
        *((f"{race} {unit}", "recruited") for race in races for unit in UNITS),
        *((path[-1], "claims") for path in game.all_events()),
        *((name, "uses") for name in game.cards()),
    ]


def _watched(sampler: Sampler, setup: Setup) -> Experiment:
    seed, arena, game = sampler.seed, Arena(setup.data, setup.players, setup.policies[:1]), setup.data.components
    line_up = (0,) * setup.players

    def play(deals: range) -> Played:
        parts = []
        while deals:
            played, rows = arena.watch(seed, Match(line_up, deals))
            parts.append(_counts(rows.players, rows.events, arena.races, game))
            deals = range(played.stop, deals.stop)
        seen = np.vstack(parts)
        return Played(seen, len(seen), int(np.isnan(seen[:, 0]).sum()))

    return Experiment(("watched", arena), play, max(arena.games_per_chunk(line_up) // PIECES, 1))


def _counts(players: Any, events: Any, races: Sequence[int], game: Components) -> Array:
    seats = players.reshape(-1, len(races))
    seats = np.take_along_axis(seats, (seats["race"][:, None, :] == np.array(races)[:, None]).argmax(axis=2), axis=1)
    # A game's number is kept in 32 bits, and wraps around.
    games, entries = (events["game"] - seats["game"][0, 0]).astype(np.uint32).astype(int), events["entry"]

    def tally(wanted: Any, which: Any, size: int) -> Any:
        return np.bincount(games[wanted] * size + which[wanted], minlength=len(seats) * size).reshape(len(seats), size)

    units = np.log2(np.maximum(entries["amount"], 1)).astype(int) // (2 * BITS) + entries["race"].astype(int) * len(
        UNITS
    )
    entered = tally((entries["verb"] == Verb.ENTER) & (events["round"] > 0), units, len(RACES) * len(UNITS))
    columns = [
        *(seats["rounds"][:, 0], seats["score"], seats["points"], seats["plays"]),
        entered.reshape(len(seats), len(RACES), -1)[:, races],
        tally(entries["verb"] == Verb.CLAIM, entries["first"], len(game.all_events())),
        tally(entries["verb"] == Verb.USE, entries["first"], len(game.cards())),
    ]
    seen = np.hstack([column.reshape(len(seats), column.size // len(seats)) for column in columns]).astype(float)
    seen[seats["cap"][:, 0] != Cap.NONE] = np.nan
    return seen


def _watching(sampler: Sampler, setup: Setup) -> Design:
    game, first = setup.data.components, 1 + setup.players
    absent = {f"{name} {unit}" for name, race in game.races.items() for unit in UNITS if not getattr(race, unit)}
    absent |= {path[-1] for path in game.all_events() if path[0] not in ("events", *game.played(setup.players))}

    def read(means: Means) -> list[Metric]:
        columns = enumerate(_columns(game, setup.players), first)
        counted = (
            Metric(subject, measure, NUMBER, OTHERS, means[at])
            for at, (subject, measure) in columns
            if subject not in absent
        )
        return [*overall(setup, means[0], means[1:first]), *counted]

    return Design(_watched(sampler, setup), read)


def _value(name: str, sampler: Sampler, setup: Setup) -> Design | None:
    if name not in (names := list(setup.data.components.cards())):
        return None
    return Design(
        cards.giving(sampler, setup, setup.policies[0], [names.index(name)]),
        lambda means: [Metric(name, "value", POINTS, CHANGED, cards.values_of(means)[0][cards.WIN])],
    )


def suspects(
    baseline: Baseline, target: Target, astray: Sequence[str], house_rules: bool
) -> Iterator[tuple[Parameter, range]]:
    """The values that a search moves unless it is told which: the printed numbers of the races that are played."""
    count, races = str(target.players), baseline.setup.data.components.played(target.players)
    if target.kind == "length":
        for parameter in (Parameter(("players", count, pool)) for pool in ("pool_1", "pool_2")):
            now = baseline.now(parameter)
            yield parameter, range(max(now // 3, 1, now - 99), min(2 * now, now + 99) + 1)
    elif house_rules:
        for race in races:
            yield from ((Parameter(("players", count, race, name)), span) for name, span in HOUSE_RULES.items())
    else:
        printed = Baseline(baseline.setup.with_data(builtin()))
        paths = (path for path in baseline.values if path[0] in races and path[1] != "npc" and path[-1] not in FIXED)
        for parameter in (parameter for path in paths for parameter in baseline.numbers(path)):
            now = baseline.now(parameter)
            usual = (
                printed.now(parameter)
                if parameter.path in printed.values and parameter in printed.numbers(parameter.path)
                else 0
            )
            # A number as printed is at most halved. A designer's own may have been pushed far, and can go back.
            low = 0 if parameter.path[-1] == "points" else max((now + 1) // 2 * (now == usual), 1)
            yield parameter, range(low, min(max(now + max(now * 3 // 2, 2), usual), 99) + 1)


def house_rule(path: Path, before: int, after: int) -> str | None:
    if path[0] != "players":
        return None
    when, size = f"With {path[1]} players,", abs(after)
    if len(path) == 3:
        pool = "first" if path[2] == "pool_1" else "second"
        return f"{when} put {after} Ordning Points in the {pool} pool, instead of {before}."
    who = f"{when} the {path[2].capitalize()} giants"
    if path[3] == "points":
        verb, where = ("add", "to") if after >= 0 else ("take", "from")
        return f"{who} {verb} {plural(size, 'point')} {where} their final score."
    if path[3] == "regulars":
        return f"{who} start with {plural(size, ('more' if after >= 0 else 'fewer') + ' regular giant')}."
    return f"{who} draw {plural(size, 'Resource Card' if path[3] == 'resources' else 'Spell Card')} before the draft."


def touches(path: Path, players: int) -> bool:
    return path[0] != "players" or path[1] == str(players)
