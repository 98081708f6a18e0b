"""The play loop and the bots of any game that gives `Rules`.

This module is never imported as it is. `simcore/generic/compiling.py` runs a copy of it for each game, with that game's
types and functions in place of those at the top.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias

from simcore.kernel.audit import Audit, note_decision, note_end, with_score
from simcore.kernel.bits import has
from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.moves import LONGEST_GAME, MAX_PLAYERS, NO_PIECE, OVER, Moves
from simcore.kernel.records import Byte, Record, Short, SourceError, Word
from simcore.kernel.rows import RoundRow
from simcore.kernel.search import MAX_OPTIONS, Contest, Seat, chosen, close_redeal, errs, merit, open_contest, undecided
from simcore.kernel.streams import Stream, below, branch_off, seed_stream

if TYPE_CHECKING:
    State: TypeAlias = Any
    Config: TypeAlias = Any
    Features: TypeAlias = Any

GIVEN: dict[str, Any] = globals()["GIVEN"]
FEATURES: int = GIVEN["FEATURES"]  # how many floats that record has
OWN_ROUNDS = "round" in GIVEN

deal: Callable[[State, Config, int, Stream], None] = GIVEN["deal"]
mover: Callable[[State, Config], int] = GIVEN["mover"]
moves: Callable[[State, Config, Moves], None] = GIVEN["moves"]
apply: Callable[[State, Config, int, Stream], None] = GIVEN["apply"]
score: Callable[[State, Config, int], int] = GIVEN["score"]

CLOSE_GAME = 0.2  # a margin that is this share of the two scores together


@inline
def round(state: State, config: Config) -> int:
    return 0


@inline
def redeal(state: State, config: Config, seat: int, rng: Stream) -> None:
    pass


@inline
def features(state: State, config: Config, move: int, out: Features) -> None:
    """A liking for each of the first moves, whatever the position."""
    if 0 <= move < FEATURES:
        out.move[move] = 1.0


@inline
def give(state: State, config: Config, seat: int, piece: int) -> None:
    pass


@inline
def piece_of(state: State, config: Config, move: int) -> int:
    return NO_PIECE


globals().update(GIVEN)  # the game's own, in place of those defaults


class Table(Record):
    """A game in progress. A copy of it is a fork, future dice included."""

    state: State
    rng: Stream
    policy_rngs: Annotated[list[Stream], MAX_PLAYERS]
    seat: int
    length: int  # in moves


class Side(Record):
    random: bool
    weights: Annotated[list[float], FEATURES + 1]  # the last is for the lead after a move


class Policy(Record):
    sides: Annotated[list[Side], MAX_PLAYERS]


class Seating(Record):
    seats: Annotated[list[Seat], MAX_PLAYERS]
    gifts: Annotated[list[int], MAX_PLAYERS]  # a piece, or NO_PIECE
    forbidden: Annotated[list[int], MAX_PLAYERS]


class PlayerRow(Record):
    game: int
    seat: Word
    capped: bool
    sharing: Byte  # how many share the win, if this seat is among them
    turns: Short
    rounds: Short
    score: int


class TraceRow(Record):
    """A move and the state that it left. The first row has the deal."""

    seat: int
    move: int
    round: int
    state: State


class Rows(NamedTuple):
    players: list[PlayerRow]
    rounds: list[RoundRow]  # or none, like the next
    trace: list[TraceRow]
    features: list[Features]  # one record, which lies in the memory of the next
    vector: list[float]


class Batch(Record):
    seed: int
    next_game: int
    end_game: int
    enough_rows: int  # no game is started once a table has this many
    players: int
    player_rows: int  # filled so far
    round_rows: int
    moves_made: int  # in all, so that another thread can see that the game is alive
    random_deals: int
    seating: Seating
    audit: Audit
    spreads: Annotated[list[float], FEATURES + 1]  # in an audit: the squared differences between moves
    previous: Annotated[list[float], FEATURES + 1]
    compared: int
    contest: Contest
    options: Annotated[list[int], MAX_OPTIONS]
    legal: Moves
    other_legal: Moves
    table: Table
    guess: Table
    after: Table
    known: Table
    fork: Table
    blank: Table


@kernel
def play_batch(batch: Batch, config: Config, policies: list[Policy], rows: Rows) -> None:
    while batch.next_game < batch.end_game and batch.round_rows < batch.enough_rows:
        start(batch, config)
        play_game(batch, config, policies, rows)
        batch.next_game += 1


@kernel
def start(batch: Batch, config: Config) -> None:
    table = batch.table
    copy_whole(table, batch.blank)
    seed_stream(table.rng, batch.seed, batch.next_game, 0)
    undealt = table.rng.position
    deal(table.state, config, batch.players, table.rng)
    batch.random_deals += table.rng.position != undealt
    for seat in range(batch.players):
        seed_stream(table.policy_rngs[seat], batch.seed, batch.next_game, 1 + seat)
        if batch.seating.gifts[seat] != NO_PIECE:
            give(table.state, config, seat, batch.seating.gifts[seat])
    table.seat = next_seat(batch, table, config)


@inline
def play_game(batch: Batch, config: Config, policies: list[Policy], rows: Rows) -> None:
    table, rounds, last_seat = batch.table, 0, OVER
    if len(rows.trace):
        copy_whole(rows.trace[0].state, table.state)
    while goes_on(table):
        seat, before = table.seat, round(table.state, config)
        move = decide(batch, config, policies, rows)
        make(batch, table, config, move)
        rows.players[batch.player_rows + seat].turns += seat != last_seat
        last_seat = seat
        if len(rows.trace):
            row = rows.trace[table.length]
            row.seat, row.move, row.round = seat, move, rounds + 1
            copy_whole(row.state, table.state)
        if not goes_on(table) or (round(table.state, config) != before if OWN_ROUNDS else table.seat < seat):
            rounds += 1
            log_round(batch, config, rows.rounds, rounds)
    if rounds == 0:
        raise SourceError("mover", "says that the game is over before any move is made")
    note_end(batch.audit, ending(batch, table, config), True)
    log_players(batch, config, rows.players, rounds)


@inline
def goes_on(table: Table) -> bool:
    return table.seat != OVER and table.length < LONGEST_GAME


@kernel
def make(batch: Batch, table: Table, config: Config, move: int) -> None:
    apply(table.state, config, move, table.rng)
    table.seat = next_seat(batch, table, config)
    table.length += 1
    batch.moves_made += 1


@inline
def next_seat(batch: Batch, table: Table, config: Config) -> int:
    seat = mover(table.state, config)
    if not OVER <= seat < batch.players:
        raise SourceError("mover", "returns neither OVER nor a seat, from 0 to one less than the number of players")
    return seat


@kernel
def list_moves(batch: Batch, table: Table, config: Config, legal: Moves) -> None:
    """A move of a forbidden piece is left out, unless there is no other."""
    legal.count, kept, forbidden = 0, 0, batch.seating.forbidden[table.seat]
    moves(table.state, config, legal)
    if legal.count == 0:
        raise SourceError("moves", "offers no move, though the game is not over. Offer a move that passes")
    for index in range(legal.count if forbidden != NO_PIECE else 0):
        if piece_of(table.state, config, legal.listed[index]) != forbidden:
            legal.listed[kept] = legal.listed[index]
            kept += 1
    legal.count = kept or legal.count


@inline
def decide(batch: Batch, config: Config, policies: list[Policy], rows: Rows) -> int:
    table, legal = batch.table, batch.legal
    seat, rng = batch.seating.seats[table.seat], table.policy_rngs[table.seat]
    if batch.audit.on:
        audit_decision(batch, config, policies, rows)
    index = choose(batch, table, config, policies[seat.policy], rows)
    if seat.plain or legal.count == 1:
        return legal.listed[index]
    if errs(seat, rng):
        return legal.listed[(index + 1 + below(rng, legal.count - 1)) % legal.count]
    return search(batch, config, policies, rows, index) if seat.rollouts else legal.listed[index]


@kernel
def choose(batch: Batch, table: Table, config: Config, policy: Policy, rows: Rows) -> int:
    """The index in `batch.legal` of the move whose weighted features are highest, with ties drawn at random."""
    legal, side, rng = batch.legal, policy.sides[table.seat], table.policy_rngs[table.seat]
    list_moves(batch, table, config, legal)
    if legal.count == 1 or side.random:
        return below(rng, legal.count) if legal.count > 1 else 0
    looks_ahead, best, found, ties = side.weights[FEATURES] != 0, 0.0, 0, 0
    if looks_ahead:
        copy_whole(batch.guess, table)
        deal_anew(batch, batch.guess, config, rng)
    for index in range(legal.count):
        describe(table, config, legal.listed[index], rows)
        rows.vector[FEATURES] = lead_after(batch, config, legal.listed[index]) if looks_ahead else 0
        value = 0.0
        for feature in range(FEATURES + 1):
            value += side.weights[feature] * rows.vector[feature]
        ties = 1 if index == 0 or value > best else ties + (value == best)
        if index == 0 or value > best or (value == best and below(rng, ties) == 0):
            best, found = value, index
    return found


@inline
def describe(table: Table, config: Config, move: int, rows: Rows) -> None:
    for feature in range(FEATURES):
        rows.vector[feature] = 0.0
    features(table.state, config, move, rows.features[0])


@kernel
def deal_anew(batch: Batch, table: Table, config: Config, rng: Stream) -> None:
    """Replace all that the mover cannot see, the dice to come included."""
    branch_off(table.rng, rng)
    redeal(table.state, config, table.seat, table.rng)


@inline
def lead_after(batch: Batch, config: Config, move: int) -> int:
    after = batch.after
    copy_whole(after, batch.guess)
    apply(after.state, config, move, after.rng)
    return score(after.state, config, batch.guess.seat) - best_other(batch, after, config, batch.guess.seat)


@inline
def best_other(batch: Batch, table: Table, config: Config, seat: int) -> int:
    best = score(table.state, config, int(seat == 0))
    for other in range(1, batch.players if batch.players > 2 else 0):
        best = best if other == seat else max(best, score(table.state, config, other))
    return best


@rare
def search(batch: Batch, config: Config, policies: list[Policy], rows: Rows, own: int) -> int:
    """The policy's move, unless rollouts clearly favour another. Of many moves, a random run of them is tried."""
    table, contest, legal = batch.table, batch.contest, batch.legal
    seat, rng = batch.seating.seats[table.seat], table.policy_rngs[table.seat]
    open_contest(contest, min(legal.count, MAX_OPTIONS), seat.rollouts)
    batch.options[0], first = legal.listed[own], below(rng, legal.count - 1)
    for option in range(1, contest.options):
        batch.options[option] = legal.listed[(own + 1 + (first + option) % (legal.count - 1)) % legal.count]
    while undecided(contest):
        copy_whole(batch.known, table)
        deal_anew(batch, batch.known, config, rng)
        for other in range(batch.players):
            branch_off(batch.known.policy_rngs[other], rng)
        for option in range(contest.options):
            if has(contest.running, option):
                contest.merits[option] = roll_out(batch, config, policies[seat.policy], rows, batch.options[option])
        close_redeal(contest)
    return batch.options[chosen(contest)]


@inline
def roll_out(batch: Batch, config: Config, policy: Policy, rows: Rows, move: int) -> float:
    """The searcher does not know the others' policies, and takes them to play as it would."""
    fork, seat = batch.fork, batch.known.seat
    copy_whole(fork, batch.known)
    make(batch, fork, config, move)
    while goes_on(fork):
        make(batch, fork, config, batch.legal.listed[choose(batch, fork, config, policy, rows)])
    own, other = score(fork.state, config, seat), best_other(batch, fork, config, seat)
    return merit(own > other, own - other, max(CLOSE_GAME * (abs(own) + abs(other)), 1.0)) * (fork.seat == OVER)


@rare
def audit_decision(batch: Batch, config: Config, policies: list[Policy], rows: Rows) -> None:
    """It also measures how much each feature differs between moves, which is that feature's unit."""
    table, guess, fork, legal = batch.table, batch.guess, batch.fork, batch.legal
    copy_whole(batch.guess, table)
    deal_anew(batch, guess, config, batch.audit.rng)
    list_moves(batch, table, config, legal)
    list_moves(batch, guess, config, batch.other_legal)
    same = legal.count == batch.other_legal.count and mover(guess.state, config) == table.seat
    for index in range(legal.count if same else 0):
        same &= legal.listed[index] == batch.other_legal.listed[index]
        same &= compare_features(batch, config, rows, legal.listed[index], index > 0)
    if note_decision(batch.audit, same) and table.length < LONGEST_GAME // 100:
        copy_whole(fork, table)
        while goes_on(fork):
            policy = policies[batch.seating.seats[fork.seat].policy]
            make(batch, fork, config, legal.listed[choose(batch, fork, config, policy, rows)])
        note_end(batch.audit, ending(batch, fork, config), False)


@inline
def compare_features(batch: Batch, config: Config, rows: Rows, move: int, with_previous: bool) -> bool:
    """Says whether they are the same in the guess as in the game."""
    describe(batch.table, config, move, rows)
    rows.vector[FEATURES], same = lead_after(batch, config, move), True
    batch.compared += with_previous
    for feature in range(FEATURES + 1):
        if not abs(rows.vector[feature]) < 1e100:
            raise SourceError("features", "gives a value that is not a finite number, as after a division by zero")
        batch.spreads[feature] += (rows.vector[feature] - batch.previous[feature]) ** 2 * with_previous
        batch.previous[feature] = rows.vector[feature]
    describe(batch.guess, config, move, rows)
    for feature in range(FEATURES):
        same &= rows.vector[feature] == batch.previous[feature]
    return same


@kernel
def ending(batch: Batch, table: Table, config: Config) -> int:
    digest = table.length
    for seat in range(batch.players):
        digest = with_score(digest, score(table.state, config, seat))
    return digest


@inline
def log_round(batch: Batch, config: Config, rounds: list[RoundRow], number: int) -> None:
    for seat in range(batch.players if len(rounds) else 0):
        row = rounds[batch.round_rows]
        row.game, row.round, row.seat, row.score = batch.next_game, number, seat, score(batch.table.state, config, seat)
        batch.round_rows += 1


@kernel
def log_players(batch: Batch, config: Config, players: list[PlayerRow], rounds: int) -> None:
    table = batch.table
    for seat in range(batch.players):
        row = players[batch.player_rows + seat]
        row.game, row.seat, row.rounds, row.capped = batch.next_game, seat, rounds, table.seat != OVER
        row.score = score(table.state, config, seat)
        if not row.capped and row.score >= best_other(batch, table, config, seat):
            for other in range(batch.players):
                row.sharing += score(table.state, config, other) == row.score
    batch.player_rows += batch.players
