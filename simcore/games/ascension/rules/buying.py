"""What the active player can afford, and paying for it."""

from simcore.games.ascension.rules.codes import FUNDS, NO_CARD, Resource, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.funds import draw_up_bill, pay_bill
from simcore.games.ascension.rules.instructions import Rule
from simcore.games.ascension.rules.journal import trace_funds
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.games.ascension.rules.prices import credit_on, offer_at, set_prices, use_credits
from simcore.games.ascension.rules.standing import banned_to_take, list_price
from simcore.games.ascension.rules.state import Game, make_offer
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most


@inline
def pay(game: Game, data: GameData, slot: int) -> None:
    card, turn = game.market.cards[slot], game.turn
    printed = data.cards[card]
    if has(turn.billed, slot):
        can_afford(game, data, slot, 0)
        pay_bill(game, Verb.PAY, card, printed.currency)
    else:
        due = game.market.prices[printed.currency].slots[slot]
        turn.funds[printed.currency] -= due
        trace_funds(game, Verb.PAY, turn.seat, card, printed.currency, due)
    note_purchase(game, data, slot)


@inline
def note_purchase(game: Game, data: GameData, slot: int) -> None:
    card = game.market.cards[slot]
    if game.turn.credit_count:
        use_credits(game, data, offer_at(game, data, slot), data.cards[card].cost + game.market.markups[slot])
    count_pick(game, card)


@kernel
def can_afford(game: Game, data: GameData, slot: int, fee: int) -> bool:
    """It leaves the bill drawn up."""
    printed = data.cards[game.market.cards[slot]]
    due = game.market.prices[printed.currency].slots[slot] + fee
    return draw_up_bill(game, data, offer_at(game, data, slot), printed.currency, due, printed.power_cost)


@kernel
def price_elsewhere(game: Game, data: GameData, card: int, zone: int) -> int:
    """Of a card in a dreamscape, or of one in the void as if it were in the row. No discount applies to insight."""
    offer = make_offer(card, zone, 0)
    return max(list_price(game, data, offer) - max(credit_on(game, data, offer), 0) * (zone == Zone.ROW), 0)


@kernel
def can_afford_elsewhere(game: Game, data: GameData, card: int, zone: int) -> bool:
    if banned_to_take(game, data, make_offer(card, zone, 0)):
        return False
    printed, due = data.cards[card], price_elsewhere(game, data, card, zone)
    return draw_up_bill(game, data, make_offer(card, zone, 0), printed.currency, due, printed.power_cost)


@inline
def survey(game: Game, data: GameData) -> None:
    """Work out which slots the active player can afford."""
    turn, prices = game.turn, game.market.prices
    by_runes = at_most(prices[Resource.RUNES].slots, min(turn.funds[Resource.RUNES], MAX_COST))
    by_power = at_most(prices[Resource.POWER].slots, min(turn.funds[Resource.POWER], MAX_COST))
    turn.affordable = by_runes | by_power
    if data.billed:
        survey_bills(game, data)
    turn.offered |= turn.affordable


@kernel
def survey_bills(game: Game, data: GameData) -> None:
    """Correct that for dual costs, resources that pay for others and bans, and add the dreamscape."""
    turn, player = game.turn, game.players[game.turn.seat]
    slots = within_all_funds(game, data) & ~turn.affordable if has(player.standing, Rule.EXCHANGE) else 0
    slots |= game.market.billed
    turn.billed = turn.dreams = 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        card = game.market.cards[slot]
        if card != NO_CARD and (
            data.cards[card].power_cost or data.cards[card].counter_cost or not has(turn.affordable, slot)
        ):
            turn.affordable &= ~(1 << slot)
            turn.billed |= int(can_afford(game, data, slot, 0)) << slot
    turn.affordable |= turn.billed
    for slot in range(data.slots * has(player.standing, Rule.BAN)):
        turn.affordable &= ~(int(banned_to_take(game, data, offer_at(game, data, slot))) << slot)
    turn.billed &= turn.affordable
    if player.dreamscape.size:
        survey_dreams(game, data)


@inline
def within_all_funds(game: Game, data: GameData) -> int:
    """The slots that the active player could afford if every resource paid for every other."""
    total, prices = MAX_COST if data.countered else game.players[game.turn.seat].insight, game.market.prices
    for resource in range(FUNDS):
        total = min(total + game.turn.funds[resource], MAX_COST)
    return at_most(prices[Resource.RUNES].slots, total) | at_most(prices[Resource.POWER].slots, total)


@inline
def survey_dreams(game: Game, data: GameData) -> None:
    player = game.players[game.turn.seat]
    helped = has(player.standing, Rule.EXCHANGE) or has(player.repriced_zones, Zone.DREAMSCAPE)
    for position in range(player.dreamscape.size):
        card = player.dreamscape.cards[position]
        plainly_short = data.cards[card].price > player.insight and not (data.cards[card].latent or helped)
        if not plainly_short and can_afford_elsewhere(game, data, card, Zone.DREAMSCAPE):
            game.turn.dreams |= 1 << position
            count_chance(game, card)


@inline
def count_pick(game: Game, card: int) -> None:
    interest = game.interest[card]
    interest.picks += int(interest.last_pick != game.turn.number)
    interest.last_pick = game.turn.number


@inline
def count_chance(game: Game, card: int) -> None:
    """Count this turn, once, as a chance to take a card that has been affordable."""
    interest = game.interest[card]
    interest.chances += int(interest.last_chance != game.turn.number)
    interest.last_chance = game.turn.number


@inline
def close_market(game: Game, data: GameData) -> None:
    """At the end of a turn, unspent runes, power and keystones vanish and unused discounts lapse."""
    turn = game.turn
    offered, turn.offered = turn.offered, 0
    while offered:
        count_chance(game, game.market.cards[lowest_bit(offered)])
        offered &= offered - 1
    turn.funds[Resource.RUNES] = turn.funds[Resource.POWER] = 0
    turn.funds[Resource.LIFE_KEYSTONE] = turn.funds[Resource.DEATH_KEYSTONE] = 0
    if turn.credit_count:
        turn.credit_count = 0
        set_prices(game, data, turn.discounted)
        turn.discounted = 0
