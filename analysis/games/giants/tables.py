"""The result tables of Assault of the Giants: points, attacks, commands, events and the map."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
import polars as pl

from analysis.run_tables import finished_seats
from analysis.stats.estimates import Estimate, Sums, mean, rate
from analysis.stats.sums import Aggregate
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
    tally, data = _tally(run), run.setup.data
    played = data.components.played(run.setup.players)
    by_seat = {
        "places": frame(_by_race(tally, played, {"place": "place"}, last=True)),
        "points_by_source": frame(_by_race(tally, played, {name: f"points_{name}" for name in SOURCES})),
        "point_shares": frame({"source": name, "share": rate(tally.get("share", name))} for name in SOURCES),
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


def _tally(run: Run) -> Aggregate:
    tally, logs = Aggregate(), ("rounds", "battles", "claims", "control") if run.log == FULL else ()
    for players, *others in zip(*map(run.parts, ("players", *logs)), strict=True):
        seats = finished_seats(players)
        last = pl.col("place") == pl.col("place").max().over("game")
        tally.add(seats.with_columns(last=last), ["race"], **{name: pl.col(name) for name in [*PER_SEAT, "last"]})
        _add_shares(tally, seats)
        if others:
            _add_course(tally, seats, others)
    return tally


def _add_course(tally: Aggregate, seats: pl.DataFrame, logs: list[pl.DataFrame]) -> None:
    finished = seats.filter(seat=0).select("game")
    rounds, battles, claims, control = (log.join(finished, on="game", how="semi") for log in logs)
    tally.add(finished, [], games=pl.col("game") * 0)
    rounds = rounds.join(seats.select("game", "seat", "race"), on=["game", "seat"])
    tally.add(rounds, ["race", "round"], so_far=pl.col("score"))
    outcomes = {name: pl.col(name) for name in ("attacker_points", "defender_points")}
    tally.add(battles, ["attacker", "defender", "giantslayers"], conquered=pl.col("result") == "conquered", **outcomes)
    tally.add(battles, ["region"], fought=pl.col("round"))
    tally.add(claims, ["event"], claimed=pl.col("round"))
    tally.add(claims, ["event", "race"], claimer=pl.col("round"))
    tally.add(control, ["region", "race"], held=pl.col("game") * 0)


def _add_shares(tally: Aggregate, seats: pl.DataFrame) -> None:
    """Each source's share of all the points scored."""
    games = seats.group_by("game").agg(pl.col("^points_.*$").sum().cast(pl.Float64))
    n = pl.sum_horizontal(f"points_{source}" for source in SOURCES)
    for source in SOURCES:
        x = pl.col(f"points_{source}")
        sums = {"x": x.sum(), "n": n.sum(), "xx": (x * x).sum(), "xn": (x * n).sum(), "nn": (n * n).sum()}
        tally.add_sums("share", games.select(source=pl.lit(source), games=pl.len(), **sums))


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
