"""What a player cannot see: the order of every deck, the others' hands and dreamscapes, and every random stream."""

from typing import Annotated

from simcore.ascension.kernel.codes import Ask, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_CARDS
from simcore.ascension.kernel.rules.piles import draw_aside, move_top, return_aside, shuffle
from simcore.ascension.kernel.state import ALL_STALE, Game, clear_stance
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.records import Record, Short
from simcore.kernel.streams import Stream, branch_off


class Tally(Record):
    """Room to sort in. It is all zeros between uses."""

    copies: Annotated[list[Short], MAX_CARDS + 1]


@kernel
def sort_unseen(game: Game, data: GameData, seat: int, tally: Tally) -> None:
    """Put every card that a seat cannot see in an order that tells it nothing, and forget the others' thoughts."""
    for other in range(data.players):
        hand, deck = game.players[other].piles[Zone.HAND], game.players[other].piles[Zone.DECK]
        hidden = hand.size * (other != seat)
        move_top(hand, deck, hidden)
        unseen = deck.size - top_in_sight(game, other)
        for position in range(unseen):
            tally.copies[deck.cards[position]] += 1
        for position in range(unseen):
            deck.cards[position] = take_lowest(tally, deck.cards[position - 1] if position else 0)
        move_top(deck, hand, hidden)
        if other != seat:
            clear_stance(game.players[other].stance)
    center = game.center
    for position in range(game.buried, center.size):
        tally.copies[center.cards[position]] += 1
    for position in range(game.buried, center.size):
        center.cards[position] = take_lowest(tally, center.cards[position - 1] if position > game.buried else 0)
    if data.dream_count:
        sort_dreams(game, data, seat, tally)
    if seat != game.turn.seat:
        game.notes.stale = ALL_STALE


@rare
def sort_dreams(game: Game, data: GameData, seat: int, tally: Tally) -> None:
    dreams, card = game.dreams, 0
    for position in range(dreams.fresh):
        tally.copies[dreams.cards[position]] += 1
    for other in range(data.players):
        theirs = game.players[other].dreamscape
        for position in range(theirs.size * (other != seat)):
            tally.copies[theirs.cards[position]] += 1
    for position in range(dreams.fresh):
        dreams.cards[position] = card = take_lowest(tally, card)
    for other in range(data.players):
        theirs = game.players[other].dreamscape
        for position in range(theirs.size * (other != seat)):
            theirs.cards[position] = card = take_lowest(tally, card)


@rare
def redeal_dreams(game: Game, data: GameData, seat: int, luck: Stream) -> None:
    for other in range(data.players):
        theirs = game.players[other].dreamscape
        for position in range(theirs.size * (other != seat)):
            return_aside(game.dreams, theirs.cards[position])
    for other in range(data.players):
        theirs = game.players[other].dreamscape
        for position in range(theirs.size * (other != seat)):
            theirs.cards[position] = draw_aside(game.dreams, luck)


@inline
def top_in_sight(game: Game, seat: int) -> int:
    """1 if the player is deciding what to do with the top card of their deck."""
    decision, looking = game.decision, False
    for index in range(decision.count if decision.ask == Ask.PICK and decision.seat == seat else 0):
        looking |= decision.options[index].zone == Zone.DECK
    return int(looking)


@inline
def take_lowest(tally: Tally, card: int) -> int:
    """Take out the first card, from this one on, of which there is a copy."""
    while tally.copies[card] == 0:
        card += 1
    tally.copies[card] -= 1
    return card


@kernel
def redeal(game: Game, data: GameData, seat: int, luck: Stream) -> None:
    """Deal the unseen cards anew, and reseed every stream."""
    branch_off(game.center_shuffles, luck)
    branch_off(game.chance, luck)
    for other in range(data.players):
        player = game.players[other]
        branch_off(player.shuffles, luck)
        branch_off(player.whims, luck)
        hand, deck = player.piles[Zone.HAND], player.piles[Zone.DECK]
        hidden = hand.size * (other != seat)
        move_top(hand, deck, hidden)
        shuffle(deck, deck.size - top_in_sight(game, other), luck)
        move_top(deck, hand, hidden)
    if data.dream_count:
        redeal_dreams(game, data, seat, luck)
