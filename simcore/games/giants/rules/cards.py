"""Resource Cards and Spell Cards: decks, discard piles and hands."""

from simcore.games.giants.rules.codes import NOTHING, Verb
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.state import Game, Pile, Player, note
from simcore.kernel.jit import inline, kernel
from simcore.kernel.piles import push, remove
from simcore.kernel.streams import below
from simcore.kernel.vectors import sum_of


@kernel
def take_named(pile: Pile, card: int) -> None:
    position = 0
    while pile.cards[position] != card:
        position += 1
    remove(pile, position)


@inline
def add_card(player: Player, card: int, change: int) -> None:
    player.cards[card] += change
    player.holding = player.holding & ~(1 << card) | int(player.cards[card] > 0) << card


@inline
def count_cards(player: Player, cards: int) -> int:
    return sum_of(player.cards, cards)


@kernel
def deal_card(game: Game, data: GameData, deck: int) -> int:
    """A random card of a deck, which the discards refill, or NOTHING."""
    pile, discards = game.decks[deck], game.discards[deck]
    if pile.size == 0 and data.decks_reshuffle:
        while discards.size:
            push(pile, remove(discards, discards.size - 1))
    return remove(pile, below(game.shuffles[deck], pile.size)) if pile.size else NOTHING


@kernel
def draw(game: Game, data: GameData, race: int, deck: int, count: int) -> None:
    for _ in range(count):
        card = deal_card(game, data, deck)
        if card == NOTHING:
            return
        add_card(game.players[race], card, 1)
        note(game, Verb.DRAW, race, card, 0)


@kernel
def discard(game: Game, data: GameData, race: int, card: int, verb: int) -> None:
    add_card(game.players[race], card, -1)
    push(game.discards[data.cards[card].deck], card)
    note(game, verb, race, card, 0)


@kernel
def hand_over(game: Game, giver: int, taker: int, card: int) -> None:
    add_card(game.players[giver], card, -1)
    add_card(game.players[taker], card, 1)
    note(game, Verb.GIVE, giver, card, taker)
