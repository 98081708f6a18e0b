"""The result tables of Assault of the Giants: points, attacks, commands, events and the map."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
import polars as pl

from analysis.run_tables import aggregated, finished_seats, of_finished_games, of_seat
from analysis.stats.estimates import Estimate, Sums, mean, rate
from analysis.stats.sums import Aggregate, coded
from analysis.store.results import frame
from simcore.games.giants.data.model import RACES, Data, by_name
from simcore.games.giants.rules.codes import Command, Source
from simcore.runs.run import FULL, Run

SOURCES = [source.name.lower() for source in Source]
COMMANDS = [command.name.lower() for command in Command]
PER_SEAT = ["score", "place", *(f"points_{name}" for name in SOURCES), *(f"plays_{name}" for name in COMMANDS)]
ATTACKS = ["battles", "conquered", "attacker_points", "defender_points"]

Rows = Iterator[dict[str, Any]]


def tables(run: Run) -> dict[str, pd.DataFrame]:
    logs = ("rounds", "battles", "claims", "control") if run.log == FULL else ()
    tally, data = aggregated(run, logs, _count), run.setup.data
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


def _count(tally: Aggregate, players: pl.DataFrame, *logs: dict[str, Any]) -> None:
    seats = finished_seats(players).with_columns(last=pl.col("place") == pl.col("place").max().over("game"))
    tally.add_single([coded(seats["race"])], **{name: seats[name] for name in [*PER_SEAT, "last"]})
    _add_shares(tally, seats, players["seat"].n_unique())
    if logs:
        _add_course(tally, seats, [of_finished_games(players, log) for log in logs])


def _add_course(tally: Aggregate, seats: pl.DataFrame, logs: list[dict[str, Any]]) -> None:
    (rounds, battles, claims, control), finished = logs, seats.filter(seat=0)["game"]
    tally.add(finished, [], games=finished)
    tally.add_single([of_seat(seats, "race", rounds), coded(rounds["round"])], so_far=rounds["score"])
    sides = [battles["attacker"], battles["defender"], coded(battles["giantslayers"])]
    outcomes = {name: battles[name] for name in ("attacker_points", "defender_points")}
    tally.add(battles["game"], sides, conquered=battles["result"].among(["conquered"]), **outcomes)
    tally.add(battles["game"], [battles["region"]], fought=battles["round"])
    tally.add(claims["game"], [claims["event"]], claimed=claims["round"])
    tally.add_single([claims["event"], claims["race"]], claimer=claims["round"])  # of which only the count is read
    tally.add_single([control["region"], control["race"]], held=control["game"])


def _add_shares(tally: Aggregate, seats: pl.DataFrame, players: int) -> None:
    """Each source's share of all the points scored."""
    points = {name: seats[f"points_{name}"].to_numpy().reshape(-1, players).sum(axis=1) for name in SOURCES}
    totals = {f"share_{name}": each[:, None].astype(float) for name, each in points.items()}
    tally.add_games([], sum(totals.values()), **totals)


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
