"""Dealing a game, listing and making its moves, and finding who has won."""

from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, kernel
from simcore.kernel.moves import LONGEST_GAME, MAX_PLAYERS, NO_PIECE, OVER, Moves
from simcore.kernel.records import SourceError
from simcore.kernel.streams import Stream, branch_off, seed_stream

from . import given
from .given import OWN_ROUNDS, OWN_TURNS, PIECES, VERBS, Config
from .layouts import KINDS_A_VERB, Batch, Table

CLOSE_GAME = 0.2  # a margin that is this share of the two scores together
REPEATED_SEED = 0  # so that training and measuring, whose seeds differ, meet the same repeated deal


@kernel
def start(batch: Batch, config: Config) -> None:
    table, trial = batch.table, batch.trial
    copy_whole(table, batch.blank)
    if batch.repeating:
        seed_stream(table.rng, REPEATED_SEED, batch.repeated_deal, 0)
    else:
        seed_stream(table.rng, batch.seed, trial.game, 0)
    undealt = table.rng.position
    given.deal(table.state, config, batch.players, table.rng)
    batch.random_deals += table.rng.position != undealt
    if batch.repeating:
        renew_luck(batch, config)
    for seat in range(batch.players):
        seed_stream(table.policy_rngs[seat], batch.seed, trial.game, 1 + seat)
        if trial.seats[seat].gift != NO_PIECE:
            given.give(table.state, config, seat, trial.seats[seat].gift)
    find_mover(batch, table, config)


@inline
def renew_luck(batch: Batch, config: Config) -> None:
    """All that any seat cannot see, and the dice to come."""
    table = batch.table
    seed_stream(table.rng, batch.seed, batch.trial.game, 1 + MAX_PLAYERS)
    for seat in range(batch.players):
        given.redeal(table.state, config, seat, table.rng)


@inline
def goes_on(table: Table) -> bool:
    return table.seat != OVER and table.length < LONGEST_GAME


@kernel
def make(batch: Batch, table: Table, config: Config, move: int) -> None:
    kind, turn, before = kind_of(table, config, move), table.turn, given.round(table.state, config)
    if not uses_a_piece(kind):
        table.taken[table.seat].counts[kind] += 1
    given.apply(table.state, config, move, table.rng)
    find_mover(batch, table, config)
    table.length += 1
    batch.moves_made += 1
    next_round = given.round(table.state, config) != before if OWN_ROUNDS else table.turn < turn
    table.rounds += next_round or not goes_on(table)


@inline
def find_mover(batch: Batch, table: Table, config: Config) -> None:
    table.seat = table.turn = given.mover(table.state, config)
    if not OVER <= table.seat < batch.players:
        raise SourceError("mover", "returns neither OVER nor a seat, from 0 to one less than the number of players")
    if OWN_TURNS and table.seat != OVER:
        table.turn = given.on_turn(table.state, config)
        if not 0 <= table.turn < batch.players:
            raise SourceError("on_turn", "does not return a seat, from 0 to one less than the number of players")


@inline
def kind_of(table: Table, config: Config, move: int) -> int:
    verb, piece = given.verb_of(table.state, config, move), given.piece_of(table.state, config, move)
    if not 0 <= verb < VERBS:
        raise SourceError("verb_of", "does not return an index in verbs")
    if not NO_PIECE <= piece < PIECES:
        raise SourceError("piece_of", "returns neither NO_PIECE nor an index in pieces")
    return verb * KINDS_A_VERB + piece + 1


@inline
def uses_a_piece(kind: int) -> bool:
    """By any verb but the first, which takes one."""
    return kind >= KINDS_A_VERB


@kernel
def list_moves(batch: Batch, table: Table, config: Config, legal: Moves) -> None:
    """A move that takes a forbidden piece is left out, unless there is no other."""
    legal.count, kept, handicap = 0, 0, batch.trial.seats[table.seat]
    given.moves(table.state, config, legal)
    if legal.count == 0:
        raise SourceError("moves", "offers no move, though the game is not over. Offer a move that passes")
    for index in range(legal.count if handicap.restricted else 0):
        kind = kind_of(table, config, legal.listed[index])
        if uses_a_piece(kind) or not handicap.forbidden[kind]:
            legal.listed[kept] = legal.listed[index]
            kept += 1
    legal.count = kept or legal.count


@kernel
def deal_anew(table: Table, config: Config, rng: Stream) -> None:
    """Replace all that the mover cannot see, the dice to come and the others' styles included."""
    for seat in range(MAX_PLAYERS):
        table.styles[seat].chosen &= seat == table.seat
    branch_off(table.rng, rng)
    given.redeal(table.state, config, table.seat, table.rng)


@inline
def best_other(batch: Batch, table: Table, config: Config, seat: int) -> int:
    best = given.score(table.state, config, int(seat == 0))
    for other in range(1, batch.players if batch.players > 2 else 0):
        best = best if other == seat else max(best, given.score(table.state, config, other))
    return best


@kernel
def sharing_win(batch: Batch, table: Table, config: Config, seat: int) -> int:
    """How many share the win, or 0 if this seat is not among them."""
    sharing, score = 0, given.score(table.state, config, seat)
    for other in range(batch.players if table.seat == OVER else 0):
        lead = score - given.score(table.state, config, other)
        lead = lead or given.tiebreak(table.state, config, seat) - given.tiebreak(table.state, config, other)
        if lead < 0:
            return 0
        sharing += lead == 0
    return sharing


@inline
def close_margin(own: int, other: int) -> float:
    return max(CLOSE_GAME * (abs(own) + abs(other)), 1.0)
