"""What every game's run has: seats, scores, length and capped games."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from analysis.stats.estimates import Estimate, Sums, mean, rate, verdict
from simcore.problems import refuse
from simcore.runs.caps import UNJUDGED, are_many
from simcore.runs.run import Run
from simcore.runs.totals import WHOLE_WIN, SideTotals, Totals

DEFAULT_TOLERANCE = 2.0
UNKNOWN_CAUSE = "To find the cause, repeat the run's command with --resume."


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
    many: bool  # too many for any verdict
    cause: str | None  # if there are many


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
        raise refuse("--tolerance", f"must be from 0 to 100 percent, not {tolerance}")


def summarize(run: Run, tolerance: float = DEFAULT_TOLERANCE) -> Summary:
    """A run's headline estimates. `tolerance` is in points of win rate."""
    check_tolerance(tolerance)
    return summary_of(run, run.totals, tolerance)


def summary_of(run: Run, totals: Totals, tolerance: float) -> Summary:
    count = sum(totals.caps.values())
    many, share = are_many(count, run.games), rate(Sums.of_trials(count, run.games))
    cause = (run.manifest.cap_cause or UNKNOWN_CAUSE) if many else None
    capped = Capped(count, share, dict(totals.caps), list(totals.examples), many, cause)
    seats, races = _sides(run, totals.sides, tolerance, many)
    games, total, squares = (sum(n * rounds**power for rounds, n in totals.lengths.items()) for power in range(3))
    return Summary(run.games, tolerance, seats, races, mean(_sums(games, total, squares)), dict(totals.lengths), capped)


def _sums(games: int, total: float, squares: float) -> Sums:
    """Of one observation in each game."""
    return Sums(games, total, games, squares, total, games)


def _sides(run: Run, totals: Sequence[SideTotals], tolerance: float, withheld: bool) -> tuple[list[Side], list[Side]]:
    setup, seatings = run.setup, {(side.seat, side.race) for side in totals if side.race}
    # At two players the second seat's rate is the first's, mirrored.
    comparisons = setup.sides if setup.sides > 2 else 1

    def side(key: int | str, name: str, seat: int | None, policy: str) -> Side:
        sums = Counter[str]()
        for one in (one for one in totals if key in (one.seat, one.race)):
            sums.update(one.sums)
        wins = _sums(sums["games"], sums["win"] / WHOLE_WIN, sums["win_squared"] / WHOLE_WIN**2)
        judged = UNJUDGED if withheld else verdict(rate(wins, comparisons), setup.fair, tolerance / 100)
        score = mean(_sums(sums["games"], sums["score"], sums["score_squared"]))
        return Side(name, seat, policy, rate(wins), score, judged)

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
