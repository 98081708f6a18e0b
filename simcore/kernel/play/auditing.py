"""A second look at each decision, for `evenhand check`. It also measures the units of what a bot is given."""

from simcore.kernel.audit import note_decision, note_end, with_score
from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.moves import LONGEST_GAME
from simcore.kernel.records import SourceError

from .choosing import choose, describe, lead_after
from .given import FEATURES, POSITION, Config, mover, score
from .layouts import Batch, Bots, Table
from .network import describe_position
from .playing import deal_anew, goes_on, kind_of, list_moves, make, uses_a_piece

LARGEST_FEATURE, LARGEST_INPUT = 1e100, 1e30  # a network works in single precision


@rare
def audit_decision(batch: Batch, config: Config, bots: Bots) -> None:
    table, guess, fork, legal = batch.table, batch.guess, batch.fork, batch.legal
    copy_whole(guess, table)
    deal_anew(guess, config, batch.audit.rng)
    list_moves(batch, table, config, legal)
    list_moves(batch, guess, config, batch.other_legal)
    same = legal.count == batch.other_legal.count and mover(guess.state, config) == table.seat
    same = same and compare_positions(batch, config, bots)
    for index in range(legal.count if same else 0):
        same &= legal.listed[index] == batch.other_legal.listed[index]
        same &= compare_features(batch, config, bots, legal.listed[index], index > 0)
    if note_decision(batch.audit, same) and table.length < LONGEST_GAME // 100:
        copy_whole(fork, table)
        while goes_on(fork):
            policy = bots.policies[batch.seats[fork.seat].policy]
            make(batch, fork, config, legal.listed[choose(batch, fork, config, policy, bots)])
        note_end(batch.audit, ending(batch, fork, config), False)


@inline
def compare_positions(batch: Batch, config: Config, bots: Bots) -> bool:
    """Says whether it is the same in the guess as in the game."""
    values, same = bots.position_values, True
    describe_position(batch.table, config, bots)
    for place in range(POSITION):
        if not abs(values[place]) < LARGEST_INPUT:
            raise SourceError("position", "gives a value that is not a finite number, as after a division by zero")
        batch.true_position[place] = values[place]
        batch.spreads.position[place] += values[place] ** 2
        batch.spreads.nonzero[place] += values[place] != 0
    describe_position(batch.guess, config, bots)
    for place in range(POSITION):
        same &= values[place] == batch.true_position[place]
    return same


@inline
def compare_features(batch: Batch, config: Config, bots: Bots, move: int, with_previous: bool) -> bool:
    values, same, count = bots.feature_values, True, batch.legal.count
    is_use = count > 1 and uses_a_piece(kind_of(batch.table, config, move))  # training sees no forced move
    describe(batch.table, config, move, bots)
    values[FEATURES] = lead_after(batch, config, move)
    batch.spreads.compared += with_previous
    for feature in range(FEATURES + 1):
        if not abs(values[feature]) < LARGEST_FEATURE:
            raise SourceError("features", "gives a value that is not a finite number, as after a division by zero")
        batch.spreads.features[feature] += (values[feature] - batch.previous[feature]) ** 2 * with_previous
        batch.spreads.used[feature] += max(values[feature], 0) * is_use / count
        batch.previous[feature] = values[feature]
    describe(batch.guess, config, move, bots)
    for feature in range(FEATURES):
        same &= values[feature] == batch.previous[feature]
    return same


@kernel
def ending(batch: Batch, table: Table, config: Config) -> int:
    digest = table.length
    for seat in range(batch.players):
        digest = with_score(digest, score(table.state, config, seat))
    return digest
