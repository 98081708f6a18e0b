"""What a race cannot see: the others' spells and points, the decks, and every random stream."""

from simcore.giants.kernel.codes import RACES, Deck
from simcore.giants.kernel.data import GameData
from simcore.giants.kernel.policies.rivals import points_for_renown, renown
from simcore.giants.kernel.rules.cards import add_card, count_cards
from simcore.giants.kernel.state import Game
from simcore.kernel.jit import kernel
from simcore.kernel.piles import push, remove
from simcore.kernel.streams import Stream, below, branch_off


@kernel
def redeal(game: Game, data: GameData, race: int, whims: Stream) -> None:
    """Replace all that a race cannot see by a guess that depends only on what it can see, and on `whims`."""
    branch_off(game.dice, whims)
    branch_off(game.event_shuffles, whims)
    for deck in range(Deck.SPELLS + 1):
        branch_off(game.shuffles[deck], whims)
    gather_unseen(game, data, race)
    rate = points_for_renown(game, data, race)
    for other in range(RACES):
        branch_off(game.players[other].whims, whims)
        if other != race and data.races[other].played:
            game.players[other].points = int(rate * renown(game, data, other) + 0.5) + data.races[other].start.points
            redraw_spells(game, data, other, whims)


@kernel
def gather_unseen(game: Game, data: GameData, race: int) -> None:
    """Rebuild both decks in order, from every card that is not in plain view."""
    for deck in range(Deck.SPELLS + 1):
        game.decks[deck].size = 0
    for card in range(data.card_count):
        deck, unseen = data.cards[card].deck, data.cards[card].copies
        for holder in range(RACES):
            unseen -= game.players[holder].cards[card] * (holder == race or deck == Deck.RESOURCES)
        for position in range(game.discards[deck].size):
            unseen -= game.discards[deck].cards[position] == card
        for _ in range(unseen):
            push(game.decks[deck], card)


@kernel
def redraw_spells(game: Game, data: GameData, race: int, whims: Stream) -> None:
    player, deck = game.players[race], game.decks[Deck.SPELLS]
    held = count_cards(player, ~data.resources)
    for card in range(data.card_count):
        if data.cards[card].deck == Deck.SPELLS:
            add_card(player, card, -player.cards[card])
    # An experiment's gifts are further copies, which the deck may not be able to match.
    for _ in range(min(held, deck.size)):
        add_card(player, remove(deck, below(whims, deck.size)), 1)
