"""The legal answers to a decision."""

from simcore.ascension.kernel.codes import Ask, Do, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.abilities import ready, usable
from simcore.ascension.kernel.rules.teams import givable
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.bits import count_bits, has, lowest_bit
from simcore.kernel.jit import inline, kernel


@inline
def may_pass(game: Game, data: GameData) -> bool:
    if game.decision.ask == Ask.PICK:
        return data.steps[game.decision.step].optional
    return game.decision.ask != Ask.CHOOSE


@kernel
def legal_move(game: Game, data: GameData, index: int) -> Move:
    """The legal move with this index, passing aside. Past the last: a pass whose `which` is their number."""
    decision = game.decision
    if decision.ask == Ask.ACTION:
        return legal_action(game, data, index)
    count = 1 if decision.ask == Ask.MAY else decision.count
    if index >= count:
        return make_move(Do.PASS, count)
    return make_move(Do.OPTION if decision.ask == Ask.PICK else Do.BRANCH, index)


@inline
def legal_action(game: Game, data: GameData, index: int) -> Move:
    player = game.players[game.turn.seat]
    count = player.piles[Zone.HAND].size
    if index < count:
        return make_move(Do.PLAY, index)
    for position in range(player.in_force_count):
        if has(ready(player), position) and usable(game, data, player.in_force[position]):
            if index == count:
                return make_move(Do.USE, position)
            count += 1
    for do, slots in ((Do.TAKE, game.turn.affordable), (Do.GIVE, givable(game, data)), (Do.DREAM, game.turn.dreams)):
        if index < count + count_bits(slots):
            return make_move(do, nth_member(slots, index - count))
        count += count_bits(slots)
    return make_move(Do.PASS, count)


@inline
def nth_member(mask: int, index: int) -> int:
    for _ in range(index):
        mask &= mask - 1
    return lowest_bit(mask)


@inline
def count_moves(game: Game, data: GameData) -> int:
    """How many legal moves there are, passing aside."""
    return legal_move(game, data, 1 << 30).which
