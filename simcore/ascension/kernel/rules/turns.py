"""The start and end of a turn, and the end of the game."""

from simcore.ascension.kernel.codes import NO_CARD, Ask, Cap, Resource, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.piles import draw, move_all
from simcore.ascension.kernel.rules.prices import close_market
from simcore.ascension.kernel.state import ALL_STALE, Game, Player
from simcore.kernel.jit import inline, kernel, rare


@inline
def begin_turn(game: Game, data: GameData) -> None:
    turn = game.turn
    extra = turn.extra_turns > 0
    turn.seat = next_seat(game, data)
    turn.extra_turns -= int(extra)
    turn.number += 1
    turn.actions = 0
    game.notes.stale = ALL_STALE
    game.journal.size = game.journal.details = 0
    game.players[turn.seat].turns += 1
    if game.players[turn.seat].turns == 1:
        turn.funds[Resource.RUNES] += data.bonuses[turn.seat].runes
        turn.funds[Resource.POWER] += data.bonuses[turn.seat].power
    if game.journal.tracing:
        trace_table(game, data, Verb.EXTRA_TURN if extra else Verb.TURN)


@rare
def trace_table(game: Game, data: GameData, heading: int) -> None:
    seat = game.turn.seat
    trace(game, heading, seat, NO_CARD, game.pool)
    for slot in range(data.row_size):
        trace(game, Verb.IN_ROW, seat, game.market.cards[slot], 0)
    hand = game.players[seat].piles[Zone.HAND]
    for position in range(hand.size):
        trace(game, Verb.IN_HAND, seat, hand.cards[position], 0)


@inline
def end_turn(game: Game, data: GameData) -> None:
    seat = game.turn.seat
    player = game.players[seat]
    trace(game, Verb.END_TURN, seat, NO_CARD, score(player))
    close_market(game, data)
    player.spent = 0
    move_all(player.piles[Zone.HAND], player.piles[Zone.DISCARD])
    move_all(player.piles[Zone.PLAYED], player.piles[Zone.DISCARD])
    draw(game, seat, data.hand_size)
    # An empty pool ends the game with the round, so that all have had the same number of regular turns.
    if game.pool <= 0 and round_over(game, data):
        game.decision.ask = Ask.GAME_OVER
    elif game.players[next_seat(game, data)].turns == data.max_turns:
        game.capped = Cap.TURNS
    else:
        game.decision.ask = Ask.NEXT_TURN


@inline
def next_seat(game: Game, data: GameData) -> int:
    if game.turn.extra_turns or game.turn.number == 0:
        return game.turn.seat
    return 0 if game.turn.seat == data.players - 1 else game.turn.seat + 1


@inline
def round_over(game: Game, data: GameData) -> bool:
    """Between turns: has the last seat played, extra turns included?"""
    return game.turn.seat == data.players - 1 and game.turn.extra_turns == 0


@inline
def score(player: Player) -> int:
    return player.tokens + player.printed_honor


@kernel
def lead(game: Game, data: GameData, seat: int) -> int:
    """A player's honor less that of the best of the others."""
    best = -(1 << 60)
    for other in range(data.players):
        best = max(best, score(game.players[other])) if other != seat else best
    return score(game.players[seat]) - best


@kernel
def winner(game: Game, data: GameData) -> int:
    """The seat with the most honor. A tie goes to the latest in turn order."""
    best = 0
    for seat in range(1, data.players):
        if score(game.players[seat]) >= score(game.players[best]):
            best = seat
    return best
