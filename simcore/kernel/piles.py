"""A pile is any record with `cards` and their `size`. Its top is its last card."""

from typing import Any

from simcore.kernel.jit import inline


@inline
def push(pile: Any, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@inline
def remove(pile: Any, position: int) -> int:
    """Take a card out of a pile whose order does not matter."""
    card: int = pile.cards[position]
    pile.size -= 1
    pile.cards[position] = pile.cards[pile.size]
    return card


@inline
def cards_in(pile: Any) -> int:
    """As a set, for cards that are numbered below 63."""
    cards = 0
    for position in range(pile.size):
        cards |= 1 << pile.cards[position]
    return cards
