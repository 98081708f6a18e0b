"""A seat's move: its bot's choice, unless it slips or its search finds a better one."""

from simcore.kernel.bits import has
from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, rare
from simcore.kernel.moves import OVER
from simcore.kernel.search import MAX_OPTIONS, chosen, close_redeal, errs, merit, open_contest, undecided
from simcore.kernel.streams import below, branch_off

from .choosing import choose
from .given import Config, score
from .layouts import Batch, Bots, Policy
from .playing import best_other, close_margin, deal_anew, goes_on, make, sharing_win


@inline
def decide(batch: Batch, config: Config, bots: Bots) -> int:
    table, legal = batch.table, batch.legal
    seat, rng = batch.seats[table.seat], table.policy_rngs[table.seat]
    index = choose(batch, table, config, bots.policies[seat.policy], bots)
    if seat.plain or legal.count == 1:
        return legal.listed[index]
    if errs(seat, rng):
        return legal.listed[(index + 1 + below(rng, legal.count - 1)) % legal.count]
    return search(batch, config, bots, index) if seat.rollouts else legal.listed[index]


@rare
def search(batch: Batch, config: Config, bots: Bots, own: int) -> int:
    """The policy's move, unless rollouts clearly favour another. Of many moves, a random run of them is tried."""
    table, contest, legal = batch.table, batch.contest, batch.legal
    seat, rng = batch.seats[table.seat], table.policy_rngs[table.seat]
    policy = bots.policies[seat.policy]
    open_contest(contest, min(legal.count, MAX_OPTIONS), seat.rollouts)
    batch.options[0], first = legal.listed[own], below(rng, legal.count - 1)
    for option in range(1, contest.options):
        batch.options[option] = legal.listed[(own + 1 + (first + option) % (legal.count - 1)) % legal.count]
    while undecided(contest):
        copy_whole(batch.known, table)
        deal_anew(batch.known, config, rng)
        for other in range(batch.players):
            branch_off(batch.known.policy_rngs[other], rng)
        for option in range(contest.options):
            if has(contest.running, option):
                contest.merits[option] = roll_out(batch, config, policy, bots, batch.options[option])
        close_redeal(contest)
    return batch.options[chosen(contest)]


@inline
def roll_out(batch: Batch, config: Config, policy: Policy, bots: Bots, move: int) -> float:
    """The searcher does not know the others' policies, and takes them to play as it would."""
    fork, seat = batch.fork, batch.known.seat
    copy_whole(fork, batch.known)
    make(batch, fork, config, move)
    while goes_on(fork):
        make(batch, fork, config, batch.legal.listed[choose(batch, fork, config, policy, bots)])
    own, other = score(fork.state, config, seat), best_other(batch, fork, config, seat)
    won = sharing_win(batch, fork, config, seat) == 1
    return merit(won, own - other, close_margin(own, other)) * (fork.seat == OVER)
