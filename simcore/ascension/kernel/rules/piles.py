"""A player's piles: adding, removing, shuffling and drawing."""

from simcore.ascension.kernel.codes import NO_CARD, Verb, Zone
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.state import Game, Pile, Player
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import below

ABSENT = -1


@inline
def push(pile: Pile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@inline
def remove(pile: Pile, position: int) -> int:
    """Take a card out of a pile whose order does not matter."""
    card = pile.cards[position]
    pile.size -= 1
    pile.cards[position] = pile.cards[pile.size]
    return card


@kernel
def find(pile: Pile, card: int) -> int:
    """The position of the topmost copy of a card, or ABSENT."""
    for position in range(pile.size - 1, -1, -1):
        if pile.cards[position] == card:
            return position
    return ABSENT


@inline
def move_all(origin: Pile, destination: Pile) -> None:
    size = destination.size
    for position in range(origin.size):
        destination.cards[size + position] = origin.cards[position]
    destination.size += origin.size
    origin.size = 0


@kernel
def reshuffle(player: Player) -> None:
    """Shuffle the discard pile into the empty deck (Fisher-Yates, inside out)."""
    discard, deck = player.piles[Zone.DISCARD], player.piles[Zone.DECK]
    for size in range(discard.size):
        position = below(player.shuffles, size + 1)
        deck.cards[size] = deck.cards[position]
        deck.cards[position] = discard.cards[size]
    deck.size = discard.size
    discard.size = 0


@kernel
def draw(game: Game, seat: int, count: int) -> bool:
    """Draw as many of `count` cards as there are, and say whether that was all of them."""
    player = game.players[seat]
    deck = player.piles[Zone.DECK]
    for _ in range(count):
        # The discard is shuffled only when a card must be drawn from an empty deck.
        if deck.size == 0:
            if player.piles[Zone.DISCARD].size == 0:
                return False
            reshuffle(player)
            trace(game, Verb.SHUFFLE, seat, NO_CARD, deck.size)
        deck.size -= 1
        push(player.piles[Zone.HAND], deck.cards[deck.size])
        trace(game, Verb.DRAW, seat, deck.cards[deck.size], 0)
    return True
