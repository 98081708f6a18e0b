"""Piles of cards: searching, shuffling and drawing."""

from simcore.games.ascension.rules.codes import NO_CARD, Cap, Verb, Zone
from simcore.games.ascension.rules.journal import trace
from simcore.games.ascension.rules.limits import MAX_SHELF
from simcore.games.ascension.rules.state import Game, Pile, Player, Shelf, SideDeck
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push
from simcore.kernel.streams import Stream, below
from simcore.kernel.vectors import BLOCK, copy_block

ABSENT = -1
LOOKED_AT = 1  # as the amount of a REVEAL: only its owner has seen the card


@kernel
def find(pile: Pile, card: int) -> int:
    """The position of the topmost copy of a card, or ABSENT."""
    for position in range(pile.size - 1, -1, -1):
        if pile.cards[position] == card:
            return position
    return ABSENT


@inline
def move_top(origin: Pile, destination: Pile, count: int) -> None:
    """Move the top cards of a pile, as many of `count` as it has."""
    count = min(count, origin.size)
    origin.size -= count
    copy_block(destination.cards, destination.size, origin.cards, origin.size)
    for offset in range(BLOCK, count):
        destination.cards[destination.size + offset] = origin.cards[origin.size + offset]
    destination.size += count


@inline
def move_all(origin: Pile, destination: Pile) -> None:
    move_top(origin, destination, origin.size)


@kernel
def reshuffle(player: Player) -> None:
    """Shuffle the discard pile into the empty deck (Fisher-Yates, inside out)."""
    discard, deck = player.piles[Zone.DISCARD], player.piles[Zone.DECK]
    for size in range(discard.size):
        position = below(player.shuffles, size + 1)
        deck.cards[size] = deck.cards[position]
        deck.cards[position] = discard.cards[size]
    deck.size = player.shuffled = discard.size
    discard.size = 0


@kernel
def shuffle(pile: Pile, count: int, stream: Stream) -> None:
    """The first so many cards."""
    for size in range(1, count):
        position = below(stream, size + 1)
        pile.cards[size], pile.cards[position] = pile.cards[position], pile.cards[size]


@kernel
def draw(game: Game, seat: int, count: int) -> bool:
    """Draw as many of `count` cards as there are, and say whether that was all of them."""
    player = game.players[seat]
    hand, deck = player.piles[Zone.HAND], player.piles[Zone.DECK]
    first = hand.size
    move_top(deck, hand, count)
    # The discard is shuffled only when a card must be drawn from an empty deck.
    before_shuffle = hand.size
    if hand.size < first + count:
        reshuffle(player)
        move_top(deck, hand, first + count - hand.size)
    game.turn.drawn += (hand.size - first) * (seat == game.turn.seat)
    if game.journal.tracing:
        trace_draws(game, seat, first, before_shuffle)
    return hand.size == first + count


@rare
def trace_draws(game: Game, seat: int, first: int, before_shuffle: int) -> None:
    hand = game.players[seat].piles[Zone.HAND]
    for position in range(first, hand.size):
        if position == before_shuffle:
            trace(game, Verb.SHUFFLE, seat, NO_CARD, 0)
        trace(game, Verb.DRAW, seat, hand.cards[position], 0)


@kernel
def top_card(game: Game, seat: int) -> int:
    """The top of a player's deck, reshuffled if need be, or NO_CARD."""
    player = game.players[seat]
    deck = player.piles[Zone.DECK]
    if deck.size == 0 and player.piles[Zone.DISCARD].size:
        reshuffle(player)
        trace(game, Verb.SHUFFLE, seat, NO_CARD, 0)
    player.looks += 1
    return deck.cards[deck.size - 1] if deck.size else NO_CARD


@rare
def put_on_deck(player: Player, card: int) -> None:
    player.shuffled = min(player.shuffled, player.piles[Zone.DECK].size)
    push(player.piles[Zone.DECK], card)


@rare
def put_under_deck(player: Player, card: int) -> None:
    deck = player.piles[Zone.DECK]
    player.shuffled = min(player.shuffled, deck.size) + 1
    player.seen_from += 1
    for position in range(deck.size, 0, -1):
        deck.cards[position] = deck.cards[position - 1]
    deck.cards[0] = card
    deck.size += 1


@rare
def look_at(game: Game, seat: int, count: int) -> None:
    """Make the top cards of a deck Zone.SEEN. If it has too few, the discard pile is shuffled and put under them."""
    player = game.players[seat]
    hand, deck = player.piles[Zone.HAND], player.piles[Zone.DECK]
    rest = deck.size
    if rest < count and player.piles[Zone.DISCARD].size:
        move_all(deck, hand)
        reshuffle(player)
        move_top(hand, deck, rest)
        trace(game, Verb.SHUFFLE, seat, NO_CARD, 0)
    player.seen = min(count, deck.size)
    player.seen_from = deck.size - player.seen
    player.shuffled = min(player.shuffled, player.seen_from)
    player.looks += 1
    for position in range(deck.size - 1, player.seen_from - 1, -1):
        trace(game, Verb.REVEAL, seat, deck.cards[position], LOOKED_AT)


@rare
def lift_seen(player: Player, index: int) -> int:
    deck = player.piles[Zone.DECK]
    card = deck.cards[player.seen_from + index]
    deck.size -= 1
    player.seen -= 1
    for position in range(player.seen_from + index, deck.size):
        deck.cards[position] = deck.cards[position + 1]
    return card


@inline
def known_top(player: Player) -> int:
    """How many cards on top of their deck a player has seen put there."""
    return max(player.piles[Zone.DECK].size - player.shuffled, 0)


@kernel
def draw_aside(deck: SideDeck, stream: Stream) -> int:
    """A random card of a side deck, which its own discards become when it runs out; or NO_CARD."""
    deck.fresh = deck.fresh or deck.size
    return lift_aside(deck, below(stream, deck.fresh)) if deck.size else NO_CARD


@inline
def lift_aside(deck: SideDeck, position: int) -> int:
    card = deck.cards[position]
    deck.fresh -= 1
    deck.size -= 1
    deck.cards[position] = deck.cards[deck.fresh]
    deck.cards[deck.fresh] = deck.cards[deck.size]
    return card


@kernel
def discard_aside(deck: SideDeck, card: int) -> None:
    deck.cards[deck.size] = card
    deck.size += 1


@kernel
def return_aside(deck: SideDeck, card: int) -> None:
    """Shuffle a card back into the deck itself."""
    deck.cards[deck.size] = deck.cards[deck.fresh]
    deck.cards[deck.fresh] = card
    deck.size += 1
    deck.fresh += 1


@kernel
def shelve(game: Game, shelf: Shelf, card: int, instance: int) -> None:
    if shelf.size >= MAX_SHELF - 1:
        game.capped = Cap.CAPACITY
    position = min(shelf.size, MAX_SHELF - 1)
    shelf.cards[position], shelf.instances[position] = card, instance
    shelf.size = position + 1


@kernel
def find_on(shelf: Shelf, instance: int) -> int:
    for position in range(shelf.size):
        if shelf.instances[position] == instance:
            return position
    return ABSENT


@kernel
def unshelve(shelf: Shelf, position: int) -> int:
    card = shelf.cards[position]
    shelf.size -= 1
    shelf.cards[position], shelf.instances[position] = shelf.cards[shelf.size], shelf.instances[shelf.size]
    return card
