"""What the market's cards cost the active player, after discounts and restricted runes or power."""

from simcore.ascension.kernel.codes import Cap, Resource, Tenure, Verb
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_COST, MAX_CREDITS
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.standing import PRICE_RULES, list_price
from simcore.ascension.kernel.rules.traits import matches_offer, zone_of_slot
from simcore.ascension.kernel.state import NOT_FOR_SALE, Credit, Game, Offer, make_offer
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most, set_lane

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
    game.notes.stale |= 1 << slot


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
    market = game.market
    slots = (1 << data.slots) - 1 if game.players[game.turn.seat].standing & PRICE_RULES else market.haggling
    market.haggling = 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        printed = data.cards[market.cards[slot]]
        markup = list_price(game, data, offer_at(game, data, slot)) - printed.cost
        market.haggling |= int(markup != 0 or has(printed.tenures, Tenure.IN_ROW)) << slot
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


@inline
def pay(game: Game, data: GameData, slot: int) -> None:
    card, turn = game.market.cards[slot], game.turn
    printed, interest = data.cards[card], game.interest[card]
    due = game.market.prices[printed.currency].slots[slot]
    turn.funds[printed.currency] -= due
    trace(game, Verb.PAY, turn.seat, card, due)
    if turn.credit_count:
        use_credits(game, data, offer_at(game, data, slot), printed.cost + game.market.markups[slot])
    interest.picks += int(interest.last_pick != turn.number)
    interest.last_pick = turn.number


@inline
def survey(game: Game) -> None:
    """Work out which slots the active player can afford."""
    turn, prices = game.turn, game.market.prices
    by_runes = at_most(prices[Resource.RUNES].slots, min(turn.funds[Resource.RUNES], MAX_COST))
    by_power = at_most(prices[Resource.POWER].slots, min(turn.funds[Resource.POWER], MAX_COST))
    turn.affordable = by_runes | by_power
    turn.offered |= turn.affordable


@inline
def count_chance(game: Game, slot: int) -> None:
    """Count this turn, once, as a chance to take the card in a slot that has been affordable."""
    interest = game.interest[game.market.cards[slot]]
    interest.chances += int(interest.last_chance != game.turn.number)
    interest.last_chance = game.turn.number


@inline
def close_market(game: Game, data: GameData) -> None:
    """At the end of a turn, unspent runes and power vanish and unused discounts lapse."""
    turn = game.turn
    offered, turn.offered = turn.offered, 0
    while offered:
        count_chance(game, lowest_bit(offered))
        offered &= offered - 1
    turn.funds[Resource.RUNES] = turn.funds[Resource.POWER] = 0
    if turn.credit_count:
        turn.credit_count = 0
        set_prices(game, data, turn.discounted)
        turn.discounted = 0
