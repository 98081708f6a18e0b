"""What every game's run has: seats, scores, length and capped games."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from analysis.estimates import Estimate, Sums, mean, rate, verdict
from analysis.tally import Tally
from simcore.problems import refuse
from simcore.runs import Run

DEFAULT_TOLERANCE = 2.0
EXAMPLES = 5


@dataclass(frozen=True)
class Seat:
    seat: int
    policy: str
    win: Estimate
    score: Estimate
    verdict: str  # on the win rate against the fair share, allowing for the number of seats


@dataclass(frozen=True)
class Capped:
    count: int
    rate: Estimate
    reasons: dict[str, int]
    examples: list[int]  # games to replay


@dataclass(frozen=True)
class Summary:
    """Every estimate but the capped rate is of finished games only."""

    games: int
    tolerance: float
    seats: list[Seat]
    rounds: Estimate
    lengths: dict[int, int]  # finished games, by their number of rounds
    capped: Capped


def summarize(run: Run, tolerance: float = DEFAULT_TOLERANCE) -> Summary:
    """A run's headline estimates. `tolerance` is in points of win rate."""
    if not 0 <= tolerance <= 100:
        raise refuse("--tolerance", f"must be from 0 to 100 points, not {tolerance}")
    tally, lengths, reasons, examples = Tally(), Counter[int](), Counter[str](), list[int]()
    for part in run.parts("players"):
        tally.add(part.filter(~pl.col("capped")), ["seat"], win=pl.col("win"), score=pl.col("score"))
        games = part.filter(seat=0)
        finished, capped = games.filter(~pl.col("capped")), games.filter("capped")
        tally.add(finished, [], rounds=pl.col("rounds"))
        lengths.update(dict(finished["rounds"].value_counts().iter_rows()))
        reasons.update(dict(capped["cap"].value_counts().iter_rows()))
        examples += capped["game"].head(EXAMPLES - len(examples)).to_list()
    players = run.setup.players
    # At two players the second seat's rate is the first's, mirrored.
    comparisons = players if players > 2 else 1
    seats = [
        Seat(
            seat,
            policy,
            rate(tally.get("win", seat)),
            mean(tally.get("score", seat)),
            verdict(rate(tally.get("win", seat), comparisons), 1 / players, tolerance / 100),
        )
        for seat, policy in enumerate(run.setup.policy_names)
    ]
    count = reasons.total()
    capped_games = Capped(count, rate(Sums.of_trials(count, run.games)), dict(sorted(reasons.items())), examples)
    return Summary(run.games, tolerance, seats, mean(tally.get("rounds")), dict(sorted(lengths.items())), capped_games)
