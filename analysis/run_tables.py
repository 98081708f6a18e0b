"""The summary and the result tables of a run, from one pass over its logs."""

from functools import partial
from typing import TYPE_CHECKING, Any

import polars as pl

from analysis.hooks import hooks_of
from analysis.stats.estimates import Sums, mean, rate
from analysis.stats.sums import Aggregate, coded
from analysis.store.results import frame
from analysis.summary import DEFAULT_TOLERANCE, Summary, check_tolerance, summarize, summary_of
from analysis.tallying import OUTCOMES, Part, Tallying, all_sides, finished_seats, of_seat
from simcore.runs.parquet import arrays
from simcore.runs.run import FULL, TOTALS_ONLY, Run
from simcore.runs.totals import Totals, totals_of

if TYPE_CHECKING:
    import pandas as pd


def tables(run: Run, tolerance: float = DEFAULT_TOLERANCE) -> "dict[str, pd.DataFrame]":
    """A run's results by name. An estimate `x` is the columns `x`, `x_low`, `x_high` and `x_n`.

    A run with less than the full log has only those tables that its log gives.
    """
    return summary_and_tables(run, tolerance)[1]


def summary_and_tables(run: Run, tolerance: float) -> "tuple[Summary, dict[str, pd.DataFrame]]":
    check_tolerance(tolerance)
    if run.log == TOTALS_ONLY:
        return (summary := summarize(run, tolerance)), _tables_of(summary)
    own, totals, tally = hooks_of(run.setup.game).tallying(run), Totals(), Aggregate()
    logs = ["rounds", *own.logs] if run.log == FULL else []
    for more_totals, more in run.each_piece(["players", *logs], partial(_count, own, logs)):
        totals, tally = totals + more_totals, tally.merge(more)
    summary = summary_of(run, totals, tolerance)
    return summary, _tables_of(summary) | ({"score_by_round": _scores(tally)} if logs else {}) | own.tables(tally)


def _count(own: Tallying, names: list[str], players: Any, *logs: Any) -> tuple[Totals, Aggregate]:
    tally, part = Aggregate(), Part(pl.DataFrame(players), dict(zip(names, map(arrays, logs), strict=True)))
    if logs:
        rounds = part.rounds
        won = of_seat(finished_seats(all_sides(part.players)), "won", rounds)
        tally.add(rounds["game"], [won, coded(rounds["round"])], score_by_round=rounds["score"])
    own.add(tally, part)
    return totals_of(part.players), tally


def _tables_of(summary: Summary) -> "dict[str, pd.DataFrame]":
    finished = sum(summary.lengths.values())
    lengths = (
        {"rounds": rounds, "share": rate(Sums.of_trials(count, finished))} for rounds, count in summary.lengths.items()
    )
    return {
        "seats": frame(map(vars, summary.seats)),
        **({"races": frame(map(vars, summary.races))} if summary.races else {}),
        "lengths": frame(lengths, ["rounds"], ["share"]),
    }


def _scores(tally: Aggregate) -> "pd.DataFrame":
    rows = (
        {"outcome": OUTCOMES[won], "round": round_, "score": mean(tally.get("score_by_round", won, round_))}
        for won, round_ in tally.keys("score_by_round")
    )
    return frame(rows, ["outcome", "round"], ["score"])
