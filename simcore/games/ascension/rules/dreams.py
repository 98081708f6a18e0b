"""The side decks that players draw from: dreams, which are bought with insight, and soul gems."""

from simcore.games.ascension.rules.buying import can_afford_elsewhere, count_pick
from simcore.games.ascension.rules.codes import NO_CARD, Kind, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.effects import push_frame
from simcore.games.ascension.rules.funds import pay_bill
from simcore.games.ascension.rules.journal import note_extra, trace_move
from simcore.games.ascension.rules.piles import discard_aside, draw_aside, return_aside
from simcore.games.ascension.rules.state import NO_INSTANCE, Game, make_source
from simcore.games.ascension.rules.takes import take_loose
from simcore.kernel.jit import kernel, rare
from simcore.kernel.piles import push, remove


@rare
def deal_dreams(game: Game, data: GameData) -> None:
    """Each player's choice of which to keep is stacked, to be made as the first turn begins."""
    for seat in range(data.players):
        dream(game, seat, data.dreams_dealt)
    for seat in range(data.players - 1, -1, -1):
        push_frame(game, make_source(seat, NO_CARD, NO_INSTANCE), data.draft)


@kernel
def dream(game: Game, seat: int, count: int) -> bool:
    for _ in range(count):
        card = draw_aside(game.dreams, game.chance)
        if card == NO_CARD:
            return False
        push(game.players[seat].dreamscape, card)
        note_extra(game, Verb.DREAM, seat, card, 0)
    return True


@rare
def return_dream(game: Game, seat: int, position: int) -> None:
    card = remove(game.players[seat].dreamscape, position)
    trace_move(game, seat, card, Zone.DREAMSCAPE, Zone.DREAM_DECK)
    return_aside(game.dreams, card)


@kernel
def buy_dream(game: Game, data: GameData, position: int) -> None:
    seat = game.turn.seat
    card = game.players[seat].dreamscape.cards[position]
    can_afford_elsewhere(game, data, card, Zone.DREAMSCAPE)
    pay_bill(game, Verb.PAY, card, data.cards[card].currency)
    count_pick(game, card)
    take_loose(game, data, seat, remove(game.players[seat].dreamscape, position), Zone.DREAMSCAPE, Zone.DISCARD)


@kernel
def gain_gems(game: Game, seat: int, count: int) -> bool:
    for _ in range(count):
        gem = draw_aside(game.gems, game.chance)
        if gem == NO_CARD:
            return False
        game.turn.gems = True
        push(game.players[seat].piles[Zone.HAND], gem)
        note_extra(game, Verb.SOUL_GEM, seat, gem, 0)
    return True


@kernel
def lose_gems(game: Game, data: GameData) -> None:
    """Used or not, they go to their own discard pile as the turn ends."""
    game.turn.gems = False
    for zone in (Zone.HAND, Zone.PLAYED):
        pile = game.players[game.turn.seat].piles[zone]
        for position in range(pile.size - 1, -1, -1):
            if data.cards[pile.cards[position]].kind == Kind.SOUL_GEM:
                discard_aside(game.gems, remove(pile, position))
