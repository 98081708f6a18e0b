"""Buying a card for a partner."""

from simcore.games.ascension.rules.buying import can_afford, note_purchase
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.funds import pay_bill
from simcore.games.ascension.rules.journal import note_extra, note_move
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.plays import place
from simcore.games.ascension.rules.sides import partner_of
from simcore.games.ascension.rules.state import Game
from simcore.games.ascension.rules.takes import conclude
from simcore.games.ascension.rules.traits import zone_of_slot
from simcore.games.ascension.rules.treasure import collect_treasure
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel, rare


@kernel
def givable(game: Game, data: GameData) -> int:
    """The market slots that the active player can afford with the fee."""
    slots = 0
    for slot in range(data.slots if data.teams else 0):
        bought = has(game.turn.affordable, slot) and data.cards[game.market.cards[slot]].currency == Resource.RUNES
        slots |= int(bought and can_afford(game, data, slot, data.partner_fee)) << slot
    return slots


@rare
def buy_for_partner(game: Game, data: GameData, slot: int) -> None:
    """The buyer acquires it, with their own discounts and triggers, and keeps any treasure under it."""
    seat, card = game.turn.seat, game.market.cards[slot]
    partner = partner_of(data, seat)
    can_afford(game, data, slot, data.partner_fee)
    pay_bill(game, Verb.PAY, card, Resource.RUNES)
    note_purchase(game, data, slot)
    deed = note_move(game, Verb.ACQUIRE, seat, card, zone_of_slot(data, slot), Zone.DISCARD)
    game.journal.entries[deed].moved_on = True
    note_extra(game, Verb.GIVE, seat, card, partner)
    note_extra(game, Verb.RECEIVE, partner, card, 0)
    own_apart(game, data, partner, card, 1)
    place(game, data, partner, card, Zone.DECK if data.partner_gift_on_deck else Zone.DISCARD)
    collect_treasure(game, data, slot, deed)
    conclude(game, data, deed, slot)
