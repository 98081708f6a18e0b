"""What every game's run has: seats, scores, length and capped games."""

from collections import Counter
from dataclasses import dataclass

import polars as pl

from analysis.estimates import Estimate, Sums, mean, rate, verdict
from analysis.seats import by_side
from analysis.tally import Tally
from simcore.problems import refuse
from simcore.runs import Run

DEFAULT_TOLERANCE = 2.0
EXAMPLES = 5


@dataclass(frozen=True)
class Side:
    """A seat, a race or a team."""

    name: str
    seat: int | None  # None for a race whose seat is shuffled
    policy: str
    win: Estimate
    score: Estimate
    verdict: str  # on the win rate against the fair share, allowing for the number of sides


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
    seats: list[Side]
    races: list[Side]  # empty in a game that has none
    rounds: Estimate
    lengths: dict[int, int]  # finished games, by their number of rounds
    capped: Capped


def check_tolerance(tolerance: float) -> None:
    if not 0 <= tolerance <= 100:
        raise refuse("--tolerance", f"must be from 0 to 100 points, not {tolerance}")


def summarize(run: Run, tolerance: float = DEFAULT_TOLERANCE) -> Summary:
    """A run's headline estimates. `tolerance` is in points of win rate."""
    check_tolerance(tolerance)
    tally, lengths, reasons, examples = Tally(), Counter[int](), Counter[str](), list[int]()
    seatings = set[tuple[int, str]]()
    for part in map(by_side, run.parts("players")):
        columns = [column for column in ("seat", "race") if column in part.columns]
        for column in columns:
            tally.add(part.filter(~pl.col("capped")), [column], win=pl.col("win"), score=pl.col("score"))
        seatings.update(part.select("seat", columns[-1]).unique().rows() if "race" in columns else ())
        games = part.filter(seat=0)
        finished, capped = games.filter(~pl.col("capped")), games.filter("capped")
        tally.add(finished, [], rounds=pl.col("rounds"))
        lengths.update(dict(finished["rounds"].value_counts().iter_rows()))
        reasons.update(dict(capped["cap"].value_counts().iter_rows()))
        examples += capped["game"].head(EXAMPLES - len(examples)).to_list()
    count = reasons.total()
    capped_games = Capped(count, rate(Sums.of_trials(count, run.games)), dict(sorted(reasons.items())), examples)
    seats, races = _sides(run, tally, seatings, tolerance)
    rounds = mean(tally.get("rounds"))
    return Summary(run.games, tolerance, seats, races, rounds, dict(sorted(lengths.items())), capped_games)


def _sides(run: Run, tally: Tally, seatings: set[tuple[int, str]], tolerance: float) -> tuple[list[Side], list[Side]]:
    setup = run.setup
    # At two players the second seat's rate is the first's, mirrored.
    comparisons = setup.sides if setup.sides > 2 else 1

    def side(key: int | str, name: str, seat: int | None, policy: str) -> Side:
        wins = tally.get("win", key)
        judged = verdict(rate(wins, comparisons), setup.fair, tolerance / 100)
        return Side(name, seat, policy, rate(wins), mean(tally.get("score", key)), judged)

    policies = (" and ".join(dict.fromkeys(setup.policy_names[at :: setup.sides])) for at in range(setup.sides))
    holders = list(enumerate(zip(setup.game.sides(setup.data, setup.players), policies, strict=True)))
    shuffled = bool(seatings - {(seat, name) for seat, (name, _) in holders})
    mixed = shuffled and len(set(setup.policy_names)) > 1
    seats = [
        side(seat, f"Player {seat + 1}" if seatings else name, seat, "mixed" if mixed else policy)
        for seat, (name, policy) in holders
    ]
    races = [side(name, name, None if shuffled else seat, policy) for seat, (name, policy) in holders if seatings]
    return seats, races
