"""What a player cannot see: the order of every deck, the others' hands and dreamscapes, and every random stream."""

from typing import Annotated, Any

from simcore.games.ascension.bots.kernel.remembering import clear_stance
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.limits import MAX_CARDS
from simcore.games.ascension.rules.piles import draw_aside, known_top, lift_aside, move_top, return_aside, shuffle
from simcore.games.ascension.rules.state import ALL_STALE, Game, Pile
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.records import Record, Short
from simcore.kernel.streams import Stream, branch_off

BLANKS = 32  # in a deck that cannot be seen: more than a turn draws


class CardCounts(Record):
    """Room to sort in. It is all zeros between uses."""

    copies: Annotated[list[Short], MAX_CARDS + 1]


@kernel
def sort_unseen(game: Game, data: GameData, seat: int, tally: CardCounts) -> None:
    """Put every card that a seat cannot see in an order that tells it nothing, and forget the others' thoughts."""
    for other in range(data.players):
        hand, deck = game.players[other].piles[Zone.HAND], game.players[other].piles[Zone.DECK]
        hidden = hand.size * (other != seat)
        move_top(hand, deck, hidden)
        sort_pile(deck, 0, deck.size - top_in_sight(game, other) * (other == seat), tally)
        move_top(deck, hand, hidden)
        if other != seat:
            clear_stance(game.players[other].stance)
    sort_pile(game.center, game.buried, game.center.size, tally)
    if data.dream_count:
        sort_dreams(game, data, seat, tally)
    if seat != game.turn.seat:
        game.changes.slots = ALL_STALE


@kernel
def sort_pile(pile: Any, first: int, end: int, tally: CardCounts) -> None:
    """A counting sort with no branch: each card is put where its copies start, and then spread over them."""
    lowest, highest = MAX_CARDS, -1
    for position in range(first, end):
        card, pile.cards[position] = pile.cards[position], NO_CARD
        tally.copies[card] += 1
        lowest, highest = min(lowest, card), max(highest, card)
    start, latest = first, 0
    for card in range(lowest, highest + 1):
        pile.cards[start] = card
        start += tally.copies[card]
        tally.copies[card] = 0
    for position in range(first, end):
        pile.cards[position] = latest = max(latest, pile.cards[position])


@rare
def sort_dreams(game: Game, data: GameData, seat: int, tally: CardCounts) -> None:
    """The others' dreamscapes are sorted together with the deck."""
    return_dreams(game, data, seat)
    sort_pile(game.dreams, 0, game.dreams.fresh, tally)
    for other in range(data.players):
        theirs = game.players[other].dreamscape
        for position in range(theirs.size * (other != seat)):
            theirs.cards[position] = lift_aside(game.dreams, game.dreams.fresh - 1)


@rare
def return_dreams(game: Game, data: GameData, seat: int) -> None:
    for other in range(data.players):
        theirs = game.players[other].dreamscape
        for position in range(theirs.size * (other != seat)):
            return_aside(game.dreams, theirs.cards[position])


@rare
def redeal_dreams(game: Game, data: GameData, seat: int, rng: Stream) -> None:
    return_dreams(game, data, seat)
    for other in range(data.players):
        theirs = game.players[other].dreamscape
        for position in range(theirs.size * (other != seat)):
            theirs.cards[position] = draw_aside(game.dreams, rng)


@inline
def top_in_sight(game: Game, seat: int) -> int:
    """How many of their deck's top cards a player put there, or is deciding what to do with."""
    decision, looking = game.decision, False
    for index in range(decision.count if decision.ask == Ask.PICK and decision.seat == seat else 0):
        looking |= decision.options[index].zone == Zone.DECK
    frame = game.frames[max(game.depth - 1, 0)]
    looking |= game.depth > 0 and frame.seat == seat and frame.it_zone == Zone.DECK and frame.it_went == Zone.DECK
    return max(int(looking and game.players[seat].piles[Zone.DECK].size > 0), known_top(game.players[seat]))


@kernel
def redeal(game: Game, data: GameData, seat: int, rng: Stream) -> None:
    """Deal the unseen cards anew, and reseed every stream."""
    branch_off(game.center_shuffles, rng)
    branch_off(game.chance, rng)
    for other in range(data.players):
        player = game.players[other]
        branch_off(player.shuffles, rng)
        branch_off(player.policy_rng, rng)
        hand, deck = player.piles[Zone.HAND], player.piles[Zone.DECK]
        hidden = hand.size * (other != seat)
        move_top(hand, deck, hidden)
        shuffle(deck, deck.size - top_in_sight(game, other) * (other == seat), rng)
        move_top(deck, hand, hidden)
    if data.dream_count:
        redeal_dreams(game, data, seat, rng)


@kernel
def blank_unseen(game: Game, data: GameData, seat: int, rng: Stream) -> None:
    """Replace every card that a seat cannot see by a blank, or take it away, so that only what is certain happens."""
    rng.position = game.players[seat].policy_rng.position
    branch_off(game.chance, rng)
    game.center_closed = True
    game.gems.size = game.gems.fresh = game.events.size = game.events.fresh = game.dreams.size = game.dreams.fresh = 0
    for other in range(data.players):
        player = game.players[other]
        branch_off(player.shuffles, rng)
        size = player.piles[Zone.DECK].size
        blank_deck(player.piles[Zone.DECK], top_in_sight(game, other) * (other == seat))
        player.seen_from = max(player.seen_from + player.piles[Zone.DECK].size - size, 0)
        player.shuffled = BLANKS
        if other != seat:
            clear_stance(player.stance)
            player.dreamscape.size = 0
            for position in range(player.piles[Zone.HAND].size):
                player.piles[Zone.HAND].cards[position] = NO_CARD
    for index in range(game.decision.count if game.decision.ask == Ask.PICK else 0):
        if game.decision.options[index].zone == Zone.DECK:
            game.decision.options[index].position = game.players[seat].piles[Zone.DECK].size - 1


@inline
def blank_deck(deck: Pile, known: int) -> None:
    """Blanks, and above them the cards that are known to be on top."""
    first = deck.size - known
    for offset in range(known):
        moved = offset if first > BLANKS else known - 1 - offset
        deck.cards[BLANKS + moved] = deck.cards[first + moved]
    for position in range(BLANKS):
        deck.cards[position] = NO_CARD
    deck.size = BLANKS + known
