"""Moving a card between a player's piles, and banishing one."""

from simcore.ascension.kernel.codes import NO_CARD, Kind, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.instructions import Tenure
from simcore.ascension.kernel.rules.constructs import leave_play
from simcore.ascension.kernel.rules.journal import note_move, trace, trace_move
from simcore.ascension.kernel.rules.market import send_to_void, vacate_apart
from simcore.ascension.kernel.rules.ownership import own_apart
from simcore.ascension.kernel.rules.piles import discard_aside, move_all, shuffle
from simcore.ascension.kernel.rules.plays import place
from simcore.ascension.kernel.rules.triggers import awaited, stack_latent, stack_triggers
from simcore.ascension.kernel.state import Game
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push, remove


@kernel
def move(game: Game, data: GameData, seat: int, origin: int, position: int, destination: int) -> None:
    """Move one of a player's cards, or banish one from the center row, for no reward and no treasure."""
    if origin == Zone.ROW:
        banish_from_row(game, data, seat, position)
        return
    card = lift(game, data, seat, origin, position)
    if data.cards[card].kind == Kind.SOUL_GEM:
        trace_move(game, seat, card, origin, Zone.DISCARD)
        discard_aside(game.gems, card)
    elif destination == Zone.VOID:
        banish(game, data, seat, card, origin)
    else:
        trace_move(game, seat, card, origin, destination)
        place(game, data, seat, card, destination)
        if origin == Zone.HAND and destination == Zone.DISCARD:
            after_discard(game, data, seat, card)
        elif origin == Zone.DECK and destination == Zone.DISCARD and seat != game.turn.seat:
            game.turn.spilled |= 1 << seat


@inline
def banish_from_row(game: Game, data: GameData, seat: int, slot: int) -> None:
    card = game.market.cards[slot]
    deed = note_move(game, Verb.BANISH, seat, card, Zone.ROW, Zone.VOID)
    push(game.void, card)
    vacate_apart(game, data, slot)
    if has(data.cards[card].tenures, Tenure.BANISHED):
        stack_latent(game, data, card, Tenure.BANISHED, deed, False)


@inline
def banish(game: Game, data: GameData, seat: int, card: int, origin: int) -> None:
    deed = note_move(game, Verb.BANISH, seat, card, origin, Zone.VOID)
    own_apart(game, data, seat, card, -1)
    send_to_void(game, data, card)
    if has(data.cards[card].tenures, Tenure.BANISHED):
        stack_latent(game, data, card, Tenure.BANISHED, deed, False)


@inline
def after_discard(game: Game, data: GameData, seat: int, card: int) -> None:
    if seat != game.turn.seat:
        game.turn.spilled |= 1 << seat
    elif awaited(data, game.players[seat], Verb.DISCARD, card):
        stack_triggers(game, data, note_move(game, Verb.DISCARD, seat, card, Zone.HAND, Zone.DISCARD))


@kernel
def lift(game: Game, data: GameData, seat: int, zone: int, position: int) -> int:
    if zone == Zone.PLAY:
        return leave_play(game, data, seat, position)
    return remove(game.players[seat].piles[Zone.DECK if zone == Zone.WHOLE_DECK else zone], position)


@rare
def shuffle_deck(game: Game, seat: int, with_discard: bool) -> None:
    player = game.players[seat]
    deck = player.piles[Zone.DECK]
    if with_discard:
        move_all(player.piles[Zone.DISCARD], deck)
    shuffle(deck, deck.size, player.shuffles)
    player.shuffled = deck.size
    trace(game, Verb.SHUFFLE, seat, NO_CARD, 0)
