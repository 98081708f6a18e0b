"""Buying a card for a partner."""

from simcore.ascension.kernel.codes import Resource, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_COST
from simcore.ascension.kernel.rules.journal import note_extra, note_move, trace
from simcore.ascension.kernel.rules.market import vacate_apart
from simcore.ascension.kernel.rules.ownership import own_apart
from simcore.ascension.kernel.rules.piles import push
from simcore.ascension.kernel.rules.prices import pay
from simcore.ascension.kernel.rules.sides import partner_of
from simcore.ascension.kernel.rules.traits import zone_of_slot
from simcore.ascension.kernel.rules.treasure import collect_treasure
from simcore.ascension.kernel.rules.triggers import stack_triggers
from simcore.ascension.kernel.state import Game
from simcore.kernel.jit import inline, rare
from simcore.kernel.vectors import at_most


@inline
def givable(game: Game, data: GameData) -> int:
    """The market slots that the active player can afford with the fee."""
    runes = min(game.turn.funds[Resource.RUNES] - data.partner_fee, MAX_COST)
    return at_most(game.market.prices[Resource.RUNES].slots, runes) if data.teams else 0


@rare
def buy_for_partner(game: Game, data: GameData, slot: int) -> None:
    """The buyer acquires it, with their own discounts and triggers, and keeps any treasure under it."""
    seat, card = game.turn.seat, game.market.cards[slot]
    partner = partner_of(data, seat)
    pay(game, data, slot)
    deed = note_move(game, Verb.ACQUIRE, seat, card, zone_of_slot(data, slot), Zone.DISCARD)
    game.journal.entries[deed].moved_on = True
    game.turn.funds[Resource.RUNES] -= data.partner_fee
    trace(game, Verb.SPEND_RUNES, seat, card, data.partner_fee)
    note_extra(game, Verb.GIVE, seat, card, partner)
    note_extra(game, Verb.RECEIVE, partner, card, 0)
    own_apart(game, data, partner, card, 1)
    push(game.players[partner].piles[Zone.DECK if data.partner_gift_on_deck else Zone.DISCARD], card)
    collect_treasure(game, data, slot, deed)
    vacate_apart(game, data, slot)
    stack_triggers(game, data, deed)
