"""The center deck."""

from simcore.ascension.kernel.codes import NO_CARD, Verb
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.state import Game
from simcore.kernel.jit import inline, rare
from simcore.kernel.streams import below


@inline
def next_from_center(game: Game) -> int:
    """With no center deck the void becomes it; with neither, NO_CARD."""
    center, card = game.center, NO_CARD
    while card == NO_CARD and center.size + game.void.size > 0 and not game.center_closed:
        if center.size == 0:
            shuffle_void(game)
        game.buried -= int(center.size == game.buried)
        # Dealing a random card each time is a shuffle that costs nothing for the cards never dealt.
        position = game.buried + below(game.center_shuffles, center.size - game.buried)
        card = center.cards[position]
        center.size -= 1
        center.cards[position] = center.cards[center.size]
    return card


@rare
def shuffle_void(game: Game) -> None:
    center, void = game.center, game.void
    for position in range(void.size):
        center.cards[position] = void.cards[position]
    center.size = void.size
    void.size = 0
    trace(game, Verb.SHUFFLE_VOID, game.turn.seat, NO_CARD, center.size)


@rare
def bury(game: Game, card: int) -> None:
    """Put a card at the bottom."""
    center = game.center
    center.cards[center.size] = center.cards[game.buried]
    for position in range(game.buried, 0, -1):
        center.cards[position] = center.cards[position - 1]
    center.cards[0] = card
    center.size += 1
    game.buried += 1


@rare
def unbury(game: Game) -> None:
    """Take the bottom card out again."""
    center = game.center
    center.size -= 1
    game.buried -= 1
    for position in range(game.buried):
        center.cards[position] = center.cards[position + 1]
    center.cards[game.buried] = center.cards[center.size]
