"""The result tables of Assault of the Giants: points, attacks, commands, events and the map."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import pandas as pd
import polars as pl

from analysis.stats.estimates import Estimate, Sums, mean, rate
from analysis.stats.sums import Aggregate, coded
from analysis.store.results import frame
from analysis.tallying import Part, Tallying, of_seat
from simcore.games.giants.data.model import RACES, Data, by_name
from simcore.games.giants.rules.codes import Command, Source
from simcore.runs.run import FULL, Run

SOURCES = [source.name.lower() for source in Source]
COMMANDS = [command.name.lower() for command in Command]
PER_SEAT = ["score", "place", *(f"points_{name}" for name in SOURCES), *(f"plays_{name}" for name in COMMANDS)]
LOGS = ("battles", "claims", "control")
ATTACKS = ["battles", "conquered", "attacker_points", "defender_points"]

Rows = Iterator[dict[str, Any]]


def tallying(run: Run) -> Tallying:
    return Tallying(LOGS, _count, partial(_tables, run))


def _tables(run: Run, tally: Aggregate) -> dict[str, pd.DataFrame]:
    data = run.setup.data
    played = data.components.played(run.setup.players)
    by_seat = {
        "places": frame(_by_race(tally, played, {"place": "place"}, last=True)),
        "points_by_source": frame(_by_race(tally, played, {name: f"points_{name}" for name in SOURCES})),
        "point_shares": frame({"source": name, "share": rate(tally.get(f"share_{name}"))} for name in SOURCES),
        "commands": frame(_by_race(tally, played, {name: f"plays_{name}" for name in COMMANDS})),
    }
    if run.log != FULL:
        return by_seat
    return by_seat | {
        "points_by_round": frame(
            (
                {"race": race, "round": at, "score": mean(tally.get("so_far", race, at))}
                for race, at in tally.keys("so_far")
            ),
            ["race", "round"],
            ["score"],
        ),
        "attacks": frame(_attacks(tally), ["attacker", "defender", "giantslayers"], ATTACKS),
        "events": frame(
            _events(tally, data, played), ["event", "race", "stand_in", "points", "mostly_by"], ["claimed", "round"]
        ),
        "regions": frame(_regions(tally, data)),
    }


def _count(tally: Aggregate, part: Part) -> None:
    seats = part.seats.with_columns(last=pl.col("place") == pl.col("place").max().over("game"))
    tally.add(seats["game"], [coded(seats["race"])], **{name: seats[name] for name in [*PER_SEAT, "last"]})
    points = {f"share_{name}": seats[f"points_{name}"].to_numpy() for name in SOURCES}
    tally.add(seats["game"], [], sum(points.values()), **points)
    if part.logs:
        _count_course(tally, part)


def _count_course(tally: Aggregate, part: Part) -> None:
    (battles, claims, control), rounds = map(part.finished, LOGS), part.rounds
    tally.count(part.seats.filter(seat=0)["game"], [], "games")
    tally.add(rounds["game"], [of_seat(part.seats, "race", rounds), coded(rounds["round"])], so_far=rounds["score"])
    sides = [battles["attacker"], battles["defender"], coded(battles["giantslayers"])]
    outcomes = {name: battles[name] for name in ("attacker_points", "defender_points")}
    tally.add(battles["game"], sides, conquered=battles["result"].among(["conquered"]), **outcomes)
    tally.count(battles["game"], [battles["region"]], "fought")
    tally.add(claims["game"], [claims["event"]], claimed=claims["round"])
    tally.count(claims["game"], [claims["event"], claims["race"]], "claimer")
    tally.count(control["game"], [control["region"], control["race"]], "held")


def _share_of_games(tally: Aggregate, sums: Sums) -> Estimate:
    return rate(Sums.of_trials(int(sums.games), int(tally.get("games").games)))


def _per_game(tally: Aggregate, sums: Sums) -> Estimate:
    """How many observations a game has, the games with none included."""
    games = tally.get("games").games
    return mean(Sums(games, sums.n, games, sums.nn, sums.n, games))


def _by_race(tally: Aggregate, played: list[str], columns: dict[str, str], last: bool = False) -> Rows:
    for race in played:
        row = {"race": race, **{name: mean(tally.get(column, race)) for name, column in columns.items()}}
        yield row | ({"last": rate(tally.get("last", race))} if last else {})


def _attacks(tally: Aggregate) -> Rows:
    for key in sorted(tally.keys("conquered"), key=lambda key: (key[2], *map(RACES.index, key[:2]))):
        yield {
            **dict(zip(("attacker", "defender", "giantslayers"), key, strict=True)),
            "battles": _per_game(tally, tally.get("conquered", *key)),
            "conquered": rate(tally.get("conquered", *key)),
            **{name: mean(tally.get(name, *key)) for name in ("attacker_points", "defender_points")},
        }


def _events(tally: Aggregate, data: Data, played: list[str]) -> Rows:
    for path, event in data.components.all_events().items():
        if path[0] in ("events", *played):
            name, claims = path[-1], tally.get("claimed", path[-1])
            yield {
                "event": name,
                "race": "" if path[0] == "events" else path[0],
                "stand_in": data.stand_ins(*path) > 0,
                "points": event.points,
                "mostly_by": max(played, key=lambda race: tally.get("claimer", name, race).n) if claims.n else "",
                "claimed": _share_of_games(tally, claims),
                "round": mean(claims),
            }


def _regions(tally: Aggregate, data: Data) -> Rows:
    for name in by_name(data.components.regions):
        holders = {race: _share_of_games(tally, tally.get("held", name, race)) for race in RACES}
        battles = _per_game(tally, tally.get("fought", name))
        yield {"region": name, "stand_in": data.stand_ins("regions", name) > 0, "battles": battles, **holders}
