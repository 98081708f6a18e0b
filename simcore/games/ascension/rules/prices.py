"""What the market's cards cost the active player, after discounts and restricted runes or power."""

from simcore.games.ascension.rules.codes import Cap, Resource, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.limits import MAX_CREDITS
from simcore.games.ascension.rules.standing import list_price
from simcore.games.ascension.rules.state import NOT_FOR_SALE, Credit, Game, Offer, make_offer
from simcore.games.ascension.rules.traits import matches_offer, zone_of_slot
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import set_lane

NO_CREDIT = -1


@inline
def offer_at(game: Game, data: GameData, slot: int) -> Offer:
    return make_offer(game.market.cards[slot], zone_of_slot(data, slot), game.market.under[slot])


@inline
def set_price(game: Game, data: GameData, slot: int) -> None:
    card, prices = data.cards[game.market.cards[slot]], game.market.prices
    due = discounted(game, data, slot) if game.turn.credit_count else card.cost + game.market.markups[slot]
    set_lane(prices[Resource.RUNES].slots, slot, due if card.currency == Resource.RUNES else NOT_FOR_SALE)
    set_lane(prices[Resource.POWER].slots, slot, due if card.currency == Resource.POWER else NOT_FOR_SALE)
    game.changes.slots |= 1 << slot


@kernel
def discounted(game: Game, data: GameData, slot: int) -> int:
    credit = credit_on(game, data, offer_at(game, data, slot))
    game.turn.discounted |= int(credit != NO_CREDIT) << slot
    return max(data.cards[game.market.cards[slot]].cost + game.market.markups[slot] - max(credit, 0), 0)


@inline
def credit_on(game: Game, data: GameData, offer: Offer) -> int:
    total = NO_CREDIT
    for index in range(game.turn.credit_count):
        if applies(game, data, game.turn.credits[index], offer):
            total = max(total, 0) + game.turn.credits[index].amount
    return total


@inline
def review_markups(game: Game, data: GameData) -> None:
    """Standing abilities depend on the turn so far, so they are applied anew before each action."""
    market, zones, row = game.market, game.players[game.turn.seat].repriced_zones, (1 << data.row_size) - 1
    slots = market.repriced | row * has(zones, Zone.ROW) | ((1 << data.slots) - 1 - row) * has(zones, Zone.SUPPLY)
    market.repriced = 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        printed = data.cards[market.cards[slot]]
        markup = list_price(game, data, offer_at(game, data, slot)) - printed.cost
        market.repriced |= int(markup != 0 or has(printed.tenures, Tenure.IN_ROW)) << slot
        if markup != market.markups[slot]:
            market.markups[slot] = markup
            set_prices(game, data, 1 << slot)


@kernel
def set_prices(game: Game, data: GameData, slots: int) -> None:
    while slots:
        set_price(game, data, lowest_bit(slots))
        slots &= slots - 1


@inline
def applies(game: Game, data: GameData, credit: Credit, offer: Offer) -> bool:
    return matches_offer(data, game.players[game.turn.seat], data.selectors[credit.selector], offer)


@kernel
def add_credit(game: Game, data: GameData, selector: int, amount: int, discount: bool) -> None:
    turn = game.turn
    index = 0
    while index < turn.credit_count and (
        turn.credits[index].selector != selector or turn.credits[index].discount != discount
    ):
        index += 1
    if index == MAX_CREDITS:
        game.capped = Cap.CAPACITY
        return
    credit = turn.credits[index]
    credit.amount = amount + (credit.amount if index < turn.credit_count else 0)
    credit.selector = selector
    credit.discount = discount
    turn.credit_count = max(turn.credit_count, index + 1)
    slots = 0
    for slot in range(data.slots):
        slots |= int(applies(game, data, credit, offer_at(game, data, slot))) << slot
    set_prices(game, data, slots)


@kernel
def use_credits(game: Game, data: GameData, offer: Offer, cost: int) -> None:
    """Use up the discounts on a card, even a free one, and then restricted funds towards its cost."""
    changed = False
    for discount in (True, False):
        for index in range(game.turn.credit_count):
            credit = game.turn.credits[index]
            if credit.discount == discount and applies(game, data, credit, offer):
                used = min(cost, credit.amount)
                cost -= used
                credit.amount = 0 if discount else credit.amount - used
                changed = True
    if changed:
        set_prices(game, data, game.turn.discounted)
