"""The result tables of a run that every game has."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import TYPE_CHECKING, Any

import numpy as np
import polars as pl

from analysis.hooks import hooks_of
from analysis.stats.estimates import Sums, mean, rate
from analysis.stats.sums import Aggregate, coded
from analysis.store.results import frame
from analysis.summary import DEFAULT_TOLERANCE, Summary, summarize
from simcore.runs.parquet import Coded, arrays
from simcore.runs.run import FULL, TOTALS_ONLY, Run
from simcore.runs.totals import RESULT_COLUMNS, by_side

if TYPE_CHECKING:
    import pandas as pd

OUTCOMES = {True: "winner", False: "other"}


def tables(run: Run, tolerance: float = DEFAULT_TOLERANCE) -> "dict[str, pd.DataFrame]":
    """A run's results by name. An estimate `x` is the columns `x`, `x_low`, `x_high` and `x_n`.

    A run with less than the full log has only those tables that its log gives.
    """
    return tables_around(run, summarize(run, tolerance))


def tables_around(run: Run, summary: Summary) -> "dict[str, pd.DataFrame]":
    finished = sum(summary.lengths.values())
    lengths = (
        {"rounds": rounds, "share": rate(Sums.of_trials(count, finished))} for rounds, count in summary.lengths.items()
    )
    found = {
        "seats": frame(map(vars, summary.seats)),
        **({"races": frame(map(vars, summary.races))} if summary.races else {}),
        "lengths": frame(lengths, ["rounds"], ["share"]),
    }
    if run.log == FULL:
        found["score_by_round"] = frame(_scores_by_round(run), ["outcome", "round"], ["score"])
    return found if run.log == TOTALS_ONLY else found | hooks_of(run.setup.game).tables(run)


def aggregated(
    run: Run, logs: Sequence[str], count: Callable[..., None], columns: Sequence[str] | None = None
) -> Aggregate:
    """`count` is given a tally to add to, a piece of the table of players, and that piece's arrays of each log."""

    def of_piece(players: Any, *others: Any) -> Aggregate:
        count(tally := Aggregate(), pl.DataFrame(players), *map(arrays, others))
        return tally

    return reduce(Aggregate.merge, run.each_piece(["players", *logs], of_piece, columns), Aggregate())


def finished_seats(players: pl.DataFrame) -> pl.DataFrame:
    """Their `game` numbers the finished games from 0."""
    seats = with_whole_wins(players).filter(~pl.col("capped"))
    return seats.with_columns(won=pl.col("win") > 0, game=pl.col("game").rle_id().cast(pl.Int32))


def of_finished_games(players: pl.DataFrame, log: dict[str, Any]) -> dict[str, Any]:
    """A log's rows, with the games numbered as in `finished_seats`."""
    game = log["game"] - np.int32(players["game"][0])
    if not players["capped"].any():
        return log | {"game": game}
    finished = ~players.filter(seat=0)["capped"].to_numpy()
    rows = finished[game]
    kept = {name: column.at(rows) if isinstance(column, Coded) else column[rows] for name, column in log.items()}
    return kept | {"game": (finished.cumsum(dtype=np.int32) - 1)[game[rows]]}


def of_seat(seats: pl.DataFrame, column: str, log: dict[str, Any]) -> Coded:
    """For each row of a log, a column of its seat."""
    each_game = len(seats) // max(seats["game"].n_unique(), 1)
    codes, names = coded(seats[column])
    return Coded(codes.take(log["game"] * each_game + log["seat"]), names)


def _count_scores(tally: Aggregate, players: pl.DataFrame, log: dict[str, Any]) -> None:
    rounds = of_finished_games(players, log)
    won = of_seat(finished_seats(all_sides(players)), "won", rounds)
    tally.add(rounds["game"], [won, coded(rounds["round"])], score=rounds["score"])


def _scores_by_round(run: Run) -> Iterator[dict[str, Any]]:
    tally = aggregated(run, ["rounds"], _count_scores, [*RESULT_COLUMNS, "round"])
    for won, round_ in tally.keys("score"):
        yield {"outcome": OUTCOMES[won], "round": round_, "score": mean(tally.get("score", won, round_))}


KEPT = ("game", "seat", "score", "win", "capped", "cap", "rounds")


def with_whole_wins(players: pl.DataFrame) -> pl.DataFrame:
    """Each partner has the team's whole win, and not a share of it."""
    return players.with_columns(pl.col("win").sum().over("game", "team")) if "team" in players.columns else players


def all_sides(players: pl.DataFrame) -> pl.DataFrame:
    """The same, with a row as seat 1 for what a lone player plays against. These are the sides of `rounds`."""
    if "team" in players.columns or "lead" not in players.columns:
        return by_side(players)
    rival = players.with_columns(
        seat=pl.col("seat") + 1, score=pl.col("score") - pl.col("lead"), win=(1 - pl.col("win")) * ~pl.col("capped")
    )
    return pl.concat([players.select(KEPT), rival.select(KEPT)]).sort("game", "seat")
