"""What is laid over a policy's answers: errors, and a search that shares rollouts among the options.

In a search, option 0 is the policy's own answer and the others challenge it. All that are still in the running are
played out on the same redeal of the unseen cards, and the weakest challengers drop out as the budget is spent.
"""

import math
from typing import Annotated

from simcore.kernel.bits import count_bits, has
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Record
from simcore.kernel.streams import Stream, below

RESOLUTION = 1 << 30


class Seat(Record):
    policy: int  # an index into the packed policies
    errors: float  # the chance of a slip at each choice
    rollouts: int  # for each decision that it searches
    plain: bool  # it neither errs nor searches


@inline
def errs(seat: Seat, policy_rng: Stream) -> bool:
    return seat.errors > 0 and below(policy_rng, RESOLUTION) < seat.errors * RESOLUTION


MAX_OPTIONS = 16
# Before any rollout a challenger is believed to be worse than the policy's answer, by m with variance v. The
# evidence overturns that when its mean lead exceeds m / v times its own variance, and this is m / v.
DOUBT = 40.0
# One redeal's worth of this variance is assumed, so that two or three lucky rollouts do not look like certainty.
ASSUMED_VARIANCE = 0.1


class Contest(Record):
    options: int
    budget: int
    left: int  # rollouts
    running: int  # a set of options
    redeals: int
    merits: Annotated[list[float], MAX_OPTIONS]  # of the current redeal
    leads: Annotated[list[float], MAX_OPTIONS]  # over option 0, summed over the redeals
    squares: Annotated[list[float], MAX_OPTIONS]


@inline
def merit(won: bool, margin: int, close: float) -> float:
    """How well a game went, from 0 to 1. The margin of points makes it far less noisy than the win alone."""
    return 0.2 * won + 0.8 * (0.5 + 0.5 * margin / math.sqrt(margin * margin + close * close))


@kernel
def open_contest(contest: Contest, options: int, rollouts: int) -> None:
    contest.options, contest.budget, contest.left = options, rollouts, rollouts
    contest.running, contest.redeals = (1 << options) - 1, 0
    for option in range(options):
        contest.leads[option], contest.squares[option] = 0.0, ASSUMED_VARIANCE


@inline
def undecided(contest: Contest) -> bool:
    return 1 < count_bits(contest.running) <= contest.left


@kernel
def close_redeal(contest: Contest) -> None:
    """Count the merits of the options that are running."""
    contest.left -= count_bits(contest.running)
    contest.redeals += 1
    for option in range(contest.options):
        lead = (contest.merits[option] - contest.merits[0]) * has(contest.running, option)
        contest.leads[option] += lead
        contest.squares[option] += lead * lead
    share_left = contest.left / contest.budget
    while count_bits(contest.running) - 2 >= max((contest.options - 1) * share_left * share_left, 1.0):
        contest.running &= ~(1 << challenger(contest, -1.0))


@kernel
def challenger(contest: Contest, sign: float) -> int:
    """The strongest challenger in the running or, with a sign of -1, the weakest."""
    found = 0
    for option in range(1, contest.options):
        if has(contest.running, option) and (found == 0 or sign * contest.leads[option] > sign * contest.leads[found]):
            found = option
    return found


@kernel
def chosen(contest: Contest) -> int:
    option, redeals = challenger(contest, 1.0), max(contest.redeals, 1)
    lead = contest.leads[option] / redeals
    variance = contest.squares[option] / redeals - lead * lead
    return option if lead > DOUBT * variance / redeals else 0
