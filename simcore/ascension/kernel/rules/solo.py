"""Samael's turn in solo play."""

from simcore.ascension.kernel.codes import NO_CARD, Kind, Verb
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.journal import note_extra
from simcore.ascension.kernel.rules.market import lift_treasure, vacate_apart
from simcore.ascension.kernel.state import SAMAEL, Game
from simcore.kernel.jit import kernel
from simcore.kernel.piles import push


@kernel
def samaels_turn(game: Game, data: GameData) -> None:
    """He takes the cards farthest from the center deck, and none that is dealt in their place."""
    cards = 0
    for slot in range(game.market.open_slots):
        cards += game.market.cards[slot] != NO_CARD
    for _ in range(min(data.samael_takes, cards)):
        slot = game.market.open_slots - 1
        while game.market.cards[slot] == NO_CARD:
            slot -= 1
        hand_to_samael(game, data, game.market.cards[slot])
        for position in range(game.hoard.size - 1, -1, -1):
            if game.hoard.slots[position] == slot:
                hand_to_samael(game, data, lift_treasure(game, data, position))
        vacate_apart(game, data, slot)


@kernel
def hand_to_samael(game: Game, data: GameData, card: int) -> None:
    """He sets a card aside for its printed honor. Of a monster he takes the fixed honor and ignores the rest."""
    samael, printed = game.players[SAMAEL], data.cards[card]
    note_extra(game, Verb.SAMAEL, game.turn.seat, card, printed.bounty)
    if printed.kind == Kind.MONSTER:
        samael.tokens += printed.bounty
        game.pool -= printed.bounty
        push(game.void, card)
    else:
        samael.printed_honor += printed.bounty
        samael.copies[card] += 1
