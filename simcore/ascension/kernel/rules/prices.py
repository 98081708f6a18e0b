"""What the market's cards cost the active player, after discounts and restricted runes or power."""

from simcore.ascension.kernel.codes import Cap, Resource, Verb
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_COST, MAX_CREDITS
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.selectors import matches, zone_of_slot
from simcore.ascension.kernel.state import NOT_FOR_SALE, Credit, Game
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most, set_lane


@inline
def set_price(game: Game, data: GameData, slot: int) -> None:
    card, prices = data.cards[game.market.cards[slot]], game.market.prices
    due = discounted(game, data, slot) if game.turn.credit_count else card.cost
    set_lane(prices[Resource.RUNES].slots, slot, due if card.currency == Resource.RUNES else NOT_FOR_SALE)
    set_lane(prices[Resource.POWER].slots, slot, due if card.currency == Resource.POWER else NOT_FOR_SALE)
    game.notes.stale |= 1 << slot


@kernel
def discounted(game: Game, data: GameData, slot: int) -> int:
    due = data.cards[game.market.cards[slot]].cost
    for index in range(game.turn.credit_count):
        credit = game.turn.credits[index]
        if applies(game, data, credit, slot):
            due -= credit.amount
            game.turn.discounted |= 1 << slot
    return max(due, 0)


@kernel
def set_prices(game: Game, data: GameData, slots: int) -> None:
    while slots:
        set_price(game, data, lowest_bit(slots))
        slots &= slots - 1


@inline
def applies(game: Game, data: GameData, credit: Credit, slot: int) -> bool:
    selector, player = data.selectors[credit.selector], game.players[game.turn.seat]
    return matches(data, player, selector, game.market.cards[slot]) & has(selector.zones, zone_of_slot(data, slot))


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
        slots |= int(applies(game, data, credit, slot)) << slot
    set_prices(game, data, slots)


@kernel
def use_credits(game: Game, data: GameData, slot: int, cost: int) -> None:
    """Use up the discounts on a slot's card, even a free one, and then restricted funds towards its cost."""
    changed = False
    for discount in (True, False):
        for index in range(game.turn.credit_count):
            credit = game.turn.credits[index]
            if credit.discount == discount and applies(game, data, credit, slot):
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
        use_credits(game, data, slot, printed.cost)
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
