"""A piece of a run as it is counted into tables, and what a game gives to have its own counted in the same pass."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import polars as pl

from analysis.stats.sums import Aggregate, coded
from simcore.runs.parquet import Coded
from simcore.runs.totals import RESULT_COLUMNS, by_side

OUTCOMES = {True: "winner", False: "other"}

Log = dict[str, Any]  # an array or a `Coded` for each column


@dataclass(frozen=True)
class Part:
    """The rows of some whole games."""

    players: pl.DataFrame
    logs: dict[str, Log]  # none, unless the run has the full log

    @cached_property
    def seats(self) -> pl.DataFrame:
        return finished_seats(self.players)

    @cached_property
    def each_game(self) -> int:
        """How many seats a game has."""
        return self.players["seat"].n_unique()

    @cached_property
    def rounds(self) -> Log:
        return self.finished("rounds")

    def finished(self, name: str) -> Log:
        """A log's rows of the finished games, which are numbered as in `seats`."""
        log, players = self.logs[name], self.players
        game = log["game"] - np.int32(players["game"][0])
        if not players["capped"].any():
            return log | {"game": game}
        finished = ~players.filter(seat=0)["capped"].to_numpy()
        rows = finished[game]
        kept = {key: column.at(rows) if isinstance(column, Coded) else column[rows] for key, column in log.items()}
        return kept | {"game": (finished.cumsum(dtype=np.int32) - 1)[game[rows]]}


class Tallying(NamedTuple):
    logs: Sequence[str] = ()  # that `add` reads, besides the players and the rounds
    add: Callable[[Aggregate, Part], None] = lambda tally, part: None
    tables: Callable[[Aggregate], dict[str, Any]] = lambda tally: {}


def finished_seats(players: pl.DataFrame) -> pl.DataFrame:
    """Their `game` numbers the finished games from 0."""
    seats = with_whole_wins(players).filter(~pl.col("capped"))
    return seats.with_columns(won=pl.col("win") > 0, game=pl.col("game").rle_id().cast(pl.Int32))


def of_seat(seats: pl.DataFrame, column: str, log: Log) -> Coded:
    """For each row of a log, a column of its seat."""
    codes, names = coded(seats[column])
    return Coded(codes.take(log["game"] * seats["seat"].n_unique() + log["seat"]), names)


def with_whole_wins(players: pl.DataFrame) -> pl.DataFrame:
    """Each partner has the team's whole win, and not a share of it."""
    return players.with_columns(pl.col("win").sum().over("game", "team")) if "team" in players.columns else players


def all_sides(players: pl.DataFrame) -> pl.DataFrame:
    """A row for each side of `rounds`: a player, a team, or as seat 1 what a lone player plays against."""
    if "team" in players.columns or "lead" not in players.columns:
        return by_side(players)
    rival = players.with_columns(
        seat=pl.col("seat") + 1, score=pl.col("score") - pl.col("lead"), win=(1 - pl.col("win")) * ~pl.col("capped")
    )
    columns = [name for name in RESULT_COLUMNS if name in players.columns and name != "lead"]
    return pl.concat([players.select(columns), rival.select(columns)]).sort("game", "seat")
