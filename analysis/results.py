"""All the result tables of a run: those that every game has, then the game's own."""

from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any

import polars as pl

from analysis.estimates import Sums, mean, rate
from analysis.seats import all_sides, with_whole_wins
from analysis.summary import DEFAULT_TOLERANCE, Summary, summarize
from analysis.tally import Tally
from simcore.runs import FULL, TOTALS_ONLY, Run

if TYPE_CHECKING:
    import pandas as pd

OUTCOMES = {True: "winner", False: "other"}


def tables(run: Run, tolerance: float = DEFAULT_TOLERANCE) -> "dict[str, pd.DataFrame]":
    """A run's results by name. An estimate `x` is the columns `x`, `x_low`, `x_high` and `x_n`.

    A run with less than the full log has only those tables that its log gives.
    """
    return tables_around(run, summarize(run, tolerance))


def tables_around(run: Run, summary: Summary) -> "dict[str, pd.DataFrame]":
    from analysis.frames import frame  # brings in pandas, which a short `simulate` should not wait for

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
    return found if run.log == TOTALS_ONLY else found | import_module(f"analysis.{run.manifest.game}").tables(run)


def finished_seats(players: pl.DataFrame) -> pl.DataFrame:
    return with_whole_wins(players).filter(~pl.col("capped")).with_columns(won=pl.col("win") > 0)


def _scores_by_round(run: Run) -> Iterator[dict[str, Any]]:
    tally = Tally()
    for players, rounds in zip(run.parts("players"), run.parts("rounds"), strict=True):
        outcomes = finished_seats(all_sides(players)).select("game", "seat", "won")
        tally.add(rounds.join(outcomes, on=["game", "seat"]), ["won", "round"], score=pl.col("score"))
    for won, round_ in tally.keys("score"):
        yield {"outcome": OUTCOMES[won], "round": round_, "score": mean(tally.get("score", won, round_))}
