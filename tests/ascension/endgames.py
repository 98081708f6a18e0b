"""Counts the games that the last seat throws away, by a search of every legal way to play its turn.

It uses the rules and the bot's moves, and nothing of the bot's own reckoning.
"""

from typing import Annotated

from simcore.games.ascension.bots.kernel.copies import Trial
from simcore.games.ascension.bots.kernel.deliberating import play_with_care
from simcore.games.ascension.bots.kernel.tables import Policy, Seating
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Do, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.data import NO_STEP, GameData
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.machine import advance, answer, count_moves, legal_move, may_pass
from simcore.games.ascension.rules.setup import deal
from simcore.games.ascension.rules.sides import wins
from simcore.games.ascension.rules.state import Game, Move, Pile, make_move
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import kernel
from simcore.kernel.records import Record

DEEPEST, MOST_DECISIONS, TABLE = 80, 60, 1 << 22
LOW_POOL = 30  # with more, no turn is searched
PRIME, MASK = 1_000_003, (1 << 40) - 1


class Room(Record):
    game: Game
    trial: Trial
    seating: Seating
    turn: Annotated[list[Game], MOST_DECISIONS]  # as it stood whenever a card had been turned up
    path: Annotated[list[Game], DEEPEST]
    tried: Annotated[list[int], DEEPEST]
    seen: Annotated[list[int], TABLE]
    search: int
    searched: int
    thrown: bool
    missed: bool


@kernel
def play_watched(room: Room, data: GameData, policies: list[Policy], index: int) -> None:
    deal(room.game, data, 0, index)
    room.thrown = room.missed = False
    while room.game.decision.ask != Ask.GAME_OVER:
        _watch_turn(room, data, policies)


@kernel
def _watch_turn(room: Room, data: GameData, policies: list[Policy]) -> None:
    game, pool, kept, hidden = room.game, room.game.pool, 0, -1
    move = play_with_care(game, data, policies, room.seating, room.trial, make_move(Do.PASS, 0))
    last = game.turn.seat == data.players - 1
    while game.decision.ask < Ask.NEXT_TURN:
        unseen = game.center.size * 1000 + game.players[game.turn.seat].piles[Zone.DECK].size
        if last and game.pool <= LOW_POOL and unseen != hidden and kept < MOST_DECISIONS:
            fork(room.turn[kept], game, data)
            kept, hidden = kept + 1, unseen
        move = play_with_care(game, data, policies, room.seating, room.trial, move)
    if game.pool <= 0 and last and wins(game, data, game.turn.seat):
        return
    room.thrown |= last and pool > 0 and game.decision.ask == Ask.GAME_OVER
    for position in range(kept):
        room.missed = room.missed or _has_certain_win(room, data, room.turn[position])


@kernel
def _has_certain_win(room: Room, data: GameData, start: Game) -> bool:
    """Depth first, with nothing to be drawn, dealt or stolen."""
    fork(room.path[0], start, data)
    _hide(room.path[0], data)
    room.search, room.tried[0], depth = room.search + 1, 0, 0
    while depth >= 0:
        game, after = room.path[depth], room.path[depth + 1]
        index, moves = room.tried[depth], count_moves(game, data)
        room.tried[depth] += 1
        if index >= moves + may_pass(game, data):
            depth -= 1
            continue
        move = legal_move(game, data, index)
        if _can_be_left_out(game, data, move):
            continue
        fork(after, game, data)
        answer(after, data, move)
        advance(after, data)
        if after.decision.ask == Ask.GAME_OVER and wins(after, data, start.turn.seat):
            return True
        if after.decision.ask < Ask.NEXT_TURN and _is_new(room, after, data):
            depth += 1
            room.tried[depth] = 0
    return False


@kernel
def _can_be_left_out(game: Game, data: GameData, move: Move) -> bool:
    """In the base game these orders of play lose nothing.

    Constructs come first, and then whatever has only fixed gains. A purchase that sets nothing off can wait until the
    pool is empty, and so can the end of the turn.
    """
    player = game.players[game.turn.seat]
    if game.decision.ask != Ask.ACTION:
        return False
    hand = player.piles[Zone.HAND]
    for kind in (Kind.CONSTRUCT, Kind.HERO):
        for position in range(hand.size):
            card = data.cards[hand.cards[position]]
            if card.kind == kind and card.effect.start == NO_STEP:
                return move.do != Do.PLAY or move.which != position
    if player.simple & ~player.spent:
        return move.do != Do.USE or move.which != lowest_bit(player.simple & ~player.spent)
    buys = move.do == Do.TAKE and data.cards[game.market.cards[move.which]].kind != Kind.MONSTER
    waits = move.do == Do.PASS or (buys and not player.triggers[Verb.ACQUIRE])
    return (waits and game.pool > 0) or (move.do == Do.PLAY and hand.cards[move.which] == NO_CARD)


@kernel
def _hide(game: Game, data: GameData) -> None:
    game.center_closed = True
    for seat in range(data.players):
        player = game.players[seat]
        player.piles[Zone.DECK].size = 40
        for position in range(40):
            player.piles[Zone.DECK].cards[position] = NO_CARD
        player.piles[Zone.HAND].size *= seat == game.turn.seat


@kernel
def _is_new(room: Room, game: Game, data: GameData) -> bool:
    room.searched += 1
    player, key = game.players[game.turn.seat], room.search
    for zone in (Zone.HAND, Zone.PLAYED, Zone.PLAY, Zone.DECK):
        key = (key * PRIME + _as_number(player.piles[zone])) & MASK
    for slot in range(data.row_size):
        key = (key * PRIME + game.market.cards[slot]) & MASK
    for index in range(player.in_force_count):
        key += (player.spent >> index & 1) * _scattered(player.in_force[index].ability + 1)
    for index in range(game.turn.credit_count):
        key += game.turn.credits[index].amount * _scattered(game.turn.credits[index].selector + 5000)
    funds, step = game.turn.funds, game.frames[game.depth - 1].step if game.depth else 0
    for part in (funds[Resource.RUNES], funds[Resource.POWER], game.pool, player.printed_honor, game.depth, step):
        key = (key * PRIME + part) & MASK
    place = _scattered(key & 0xFFFFF ^ key >> 20) % TABLE
    new, room.seen[place] = room.seen[place] != key, key
    return new


@kernel
def _as_number(pile: Pile) -> int:
    total = 0
    for position in range(pile.size):
        total += _scattered(pile.cards[position])
    return total


@kernel
def _scattered(number: int) -> int:
    return (number * 2_654_435_761 & 0xFFFFFFF) ** 2 >> 20
