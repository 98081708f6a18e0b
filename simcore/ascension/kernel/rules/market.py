"""The center row and the supply: what is on offer, at what price, and what replaces it."""

from simcore.ascension.kernel.codes import NO_CARD, Cap, Home, Kind, Verb
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_CREDITS
from simcore.ascension.kernel.rules.journal import note, trace
from simcore.ascension.kernel.rules.selectors import covers, matches, zone_of_slot
from simcore.ascension.kernel.state import CenterPile, Credit, Game
from simcore.kernel.bits import lowest_bit
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import below


@inline
def put_on(pile: CenterPile, card: int) -> None:
    pile.cards[pile.size] = card
    pile.size += 1


@inline
def show(game: Game, slot: int, card: int) -> None:
    game.market.cards[slot] = card
    game.turn.offered &= ~(1 << slot)


@kernel
def shuffle_void(game: Game) -> None:
    center, void = game.center, game.void
    for size in range(void.size):
        position = below(game.center_shuffles, size + 1)
        center.cards[size] = center.cards[position]
        center.cards[position] = void.cards[size]
    center.size = void.size
    void.size = 0
    trace(game, Verb.SHUFFLE_VOID, game.turn.seat, NO_CARD, center.size)


@kernel
def refill(game: Game, slot: int) -> None:
    """Deal to a row slot. With no center deck the void becomes it; with neither the slot stays empty."""
    if game.center.size == 0 and game.void.size > 0:
        shuffle_void(game)
    card = NO_CARD
    if game.center.size > 0:
        game.center.size -= 1
        card = game.center.cards[game.center.size]
    show(game, slot, card)
    trace(game, Verb.DEAL, game.turn.seat, card, slot)


@inline
def vacate(game: Game, data: GameData, slot: int) -> None:
    """The slot's card has left. A supply monster never does, and a supply pile is not topped up."""
    if slot < data.row_size:
        refill(game, slot)
    elif data.cards[game.market.cards[slot]].kind != Kind.MONSTER:
        game.market.stock[slot] -= 1
        if game.market.stock[slot] == 0:
            show(game, slot, NO_CARD)


@kernel
def send_to_void(game: Game, data: GameData, card: int) -> None:
    """Only center deck cards enter the void: starters leave the game, and supply cards go back."""
    printed = data.cards[card]
    if printed.home == Home.CENTER:
        put_on(game.void, card)
    elif printed.home == Home.SUPPLY and data.banished_supply_returns:
        game.market.stock[printed.supply_slot] += 1
        show(game, printed.supply_slot, card)


@kernel
def add_credit(game: Game, selector: int, amount: int, discount: bool) -> None:
    turn = game.turn
    for index in range(turn.credit_count):
        if turn.credits[index].selector == selector and turn.credits[index].discount == discount:
            turn.credits[index].amount += amount
            return
    if turn.credit_count == MAX_CREDITS:
        game.capped = Cap.CAPACITY
        return
    credit = turn.credits[turn.credit_count]
    credit.selector = selector
    credit.amount = amount
    credit.discount = discount
    turn.credit_count += 1


@kernel
def applies(game: Game, data: GameData, credit: Credit, slot: int) -> bool:
    selector = data.selectors[credit.selector]
    player = game.players[game.turn.seat]
    return covers(selector, zone_of_slot(data, slot)) and matches(
        data, player, selector, game.market.cards[slot]
    )


@kernel
def price(game: Game, data: GameData, slot: int) -> int:
    """What a slot's card takes from the active player's unrestricted runes or power."""
    due = data.cards[game.market.cards[slot]].cost
    for index in range(game.turn.credit_count):
        if applies(game, data, game.turn.credits[index], slot):
            due -= game.turn.credits[index].amount
    return max(due, 0)


@kernel
def use_credits(game: Game, data: GameData, slot: int, cost: int) -> int:
    """Use up the discounts on a slot's card, even a free one, then restricted funds; return what is due."""
    for discount in (True, False):
        for index in range(game.turn.credit_count):
            credit = game.turn.credits[index]
            if credit.discount == discount and applies(game, data, credit, slot):
                used = min(cost, credit.amount)
                cost -= used
                credit.amount = 0 if discount else credit.amount - used
    return cost


@inline
def pay(game: Game, data: GameData, slot: int) -> None:
    card = game.market.cards[slot]
    due = data.cards[card].cost
    if game.turn.credit_count:
        due = use_credits(game, data, slot, due)
    game.turn.funds[data.cards[card].currency] -= due
    note(game, Verb.PAY, game.turn.seat, card, due)


@inline
def survey(game: Game, data: GameData) -> None:
    """Work out which slots the active player can afford, and note each new one as an offer."""
    turn = game.turn
    affordable = 0
    for slot in range(data.slots):
        card = data.cards[game.market.cards[slot]]
        affordable |= int(card.cost <= turn.funds[card.currency]) << slot
    if turn.credit_count:
        affordable = affordable_with_credits(game, data, affordable)
    turn.affordable = affordable
    fresh = affordable & ~turn.offered
    turn.offered |= fresh
    while fresh:
        note(game, Verb.OFFER, turn.seat, game.market.cards[lowest_bit(fresh)], 0)
        fresh &= fresh - 1


@kernel
def affordable_with_credits(game: Game, data: GameData, affordable: int) -> int:
    for slot in range(data.slots):
        funds = game.turn.funds[data.cards[game.market.cards[slot]].currency]
        if not has(affordable, slot) and price(game, data, slot) <= funds:
            affordable |= 1 << slot
    return affordable
