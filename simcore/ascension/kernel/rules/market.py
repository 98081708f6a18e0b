"""The center row and the supply: what is on offer, and what replaces it."""

from simcore.ascension.kernel.codes import NO_CARD, Home, Kind, Verb
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.prices import count_chance, set_price
from simcore.ascension.kernel.state import CenterPile, Game
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.streams import below


@inline
def put_on(pile: CenterPile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@inline
def show(game: Game, data: GameData, slot: int, card: int) -> None:
    if has(game.turn.offered, slot):
        count_chance(game, slot)
        game.turn.offered &= ~(1 << slot)
    game.market.cards[slot] = card
    set_price(game, data, slot)


@rare
def shuffle_void(game: Game) -> None:
    center, void = game.center, game.void
    for position in range(void.size):
        center.cards[position] = void.cards[position]
    center.size = void.size
    void.size = 0
    trace(game, Verb.SHUFFLE_VOID, game.turn.seat, NO_CARD, center.size)


@inline
def refill(game: Game, data: GameData, slot: int) -> None:
    """Deal to a row slot. With no center deck the void becomes it; with neither the slot stays empty."""
    center, card = game.center, NO_CARD
    while card == NO_CARD and center.size + game.void.size > 0:
        if center.size == 0:
            shuffle_void(game)
        # Dealing a random card each time is a shuffle that costs nothing for the cards never dealt.
        position = below(game.center_shuffles, center.size)
        card = center.cards[position]
        center.size -= 1
        center.cards[position] = center.cards[center.size]
    show(game, data, slot, card)
    trace(game, Verb.DEAL, game.turn.seat, card, slot)


@inline
def vacate(game: Game, data: GameData, slot: int) -> None:
    """The slot's card has left. A supply monster never does, and a supply pile is not topped up."""
    if slot < data.row_size:
        refill(game, data, slot)
    elif data.cards[game.market.cards[slot]].kind != Kind.MONSTER:
        game.market.stock[slot] -= 1
        if game.market.stock[slot] == 0:
            show(game, data, slot, NO_CARD)


@kernel
def send_to_void(game: Game, data: GameData, card: int) -> None:
    """Only center deck cards enter the void: starters leave the game, and supply cards go back if they have a pile."""
    printed = data.cards[card]
    if printed.home == Home.CENTER:
        put_on(game.void, card)
    elif printed.home == Home.SUPPLY and printed.copies and data.banished_supply_returns:
        game.market.stock[printed.supply_slot] += 1
        show(game, data, printed.supply_slot, card)
