"""Spending runes, power and insight where they bring the most honor."""

from simcore.games.ascension.bots.kernel.bundles import first_of_bundles, insight_price, loss_by_bill, spending_value
from simcore.games.ascension.bots.kernel.playing import ability_value
from simcore.games.ascension.bots.kernel.ranking import (
    SURPLUS_SHIFT,
    WORST,
    monsters,
    rank_slots,
    rank_slots_apart,
    slot_of,
    top_rank,
)
from simcore.games.ascension.bots.kernel.rewards import judge_rewards
from simcore.games.ascension.bots.kernel.stakes import preview
from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.bots.kernel.values import situation_for, situation_of, spare_value, value_apart
from simcore.games.ascension.bots.kernel.watching import average_hand
from simcore.games.ascension.rules.abilities import ready, usable
from simcore.games.ascension.rules.buying import can_afford, can_afford_elsewhere
from simcore.games.ascension.rules.codes import CURRENCIES, Do, Resource, Zone
from simcore.games.ascension.rules.data import NO_STEP, Ability, GameData
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.games.ascension.rules.order import moves_last, still_to_move
from simcore.games.ascension.rules.sides import partner_of, side_of, side_score
from simcore.games.ascension.rules.state import ALL_SLOTS, NO_INSTANCE, Game, Move, make_move, make_source
from simcore.games.ascension.rules.teams import givable
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.vectors import at_most


@inline
def best_spend(game: Game, data: GameData, policy: Policy, slots: int) -> Move:
    """Of these slots and the abilities that have a price, the one to pay for next."""
    player, notes = game.players[game.decision.seat], game.notes
    if policy.bundles and game.pool <= policy.ending_pool and game.pool != notes.ranked_pool:
        # This close to the end, every defeat changes what the other cards are worth.
        game.changes.slots, notes.ranked_pool = game.changes.slots | ALL_SLOTS, game.pool
    if policy.bundles and 0 < game.pool <= policy.ending_pool and not moves_last(game, data):
        slots = without_losing_ends(game, data, policy, slots)
    if slots & game.changes.slots:
        rank_slots(game, data, policy, slots & game.changes.slots)
    if policy.bundles and slots & (slots - 1):
        # With nothing else to spend the power on, it makes no difference what a reward would do.
        fights = slots & monsters(game)
        if fights & notes.unjudged and fights & (fights - 1) and not notes.last_turn:
            judge_rewards(game, data, policy, fights & notes.unjudged)
        slots = first_of_bundles(game, data, slots)
    best = top_rank(notes, slots)
    move = make_move(Do.PASS if best == WORST else Do.TAKE, slot_of(game, best))
    return better_ability(game, data, policy, move, best >> SURPLUS_SHIFT) if player.priced & ready(game) else move


@kernel
def best_billed(game: Game, data: GameData, policy: Policy) -> Move:
    """A card with a dual or a mixed cost comes first if it is worth more than what both parts would buy."""
    slots, best, which = game.turn.billed & ~game.notes.barred[Do.TAKE], 0, 0
    rank_slots_apart(game, data, policy, slots & game.changes.slots)
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        if game.notes.ranks[slot] != WORST:
            can_afford(game, data, slot, 0)
            currency = data.cards[game.market.cards[slot]].currency
            price = game.market.prices[currency].slots[slot]
            value = (game.notes.ranks[slot] >> SURPLUS_SHIFT) + price * spare_value(game, policy, currency)
            surplus = value + policy.mixed_cost - loss_by_bill(game, data, policy)
            best, which = (surplus, slot) if surplus > best else (best, which)
    return make_move(Do.TAKE if best else Do.PASS, which)


@kernel
def better_ability(game: Game, data: GameData, policy: Policy, move: Move, best: int) -> Move:
    player = game.players[game.decision.seat]
    abilities = player.priced & ready(game) & ~game.notes.barred[Do.USE]
    while abilities:
        index = lowest_bit(abilities)
        abilities &= abilities - 1
        held = player.in_force[index]
        if not policy.plans[held.ability].doubt.tried and usable(game, data, index):
            ability, value = data.abilities[held.ability], ability_value(game, data, policy, held.ability)
            surplus = value - ability.price * spare_value(game, policy, ability.resource)
            if policy.bundles and fits_the_bundle(game, data, policy, ability, value, move):
                return make_move(Do.USE, index)
            if not policy.bundles and value > 0 and surplus > best:
                best, move = surplus, make_move(Do.USE, index)
    return move


@inline
def fits_the_bundle(game: Game, data: GameData, policy: Policy, ability: Ability, value: int, move: Move) -> bool:
    """Whether an ability gives more than its price would buy. It waits for any monster's reward."""
    funds = game.turn.funds[ability.resource]
    if value <= 0 or (move.do == Do.TAKE and move.which < data.row_size and has(monsters(game), move.which)):
        return False
    with_all = spending_value(game, data, policy, ability.resource, funds)
    return value > with_all - spending_value(game, data, policy, ability.resource, funds - ability.price)


# The honor that a last turn gets for each rune and point of power, and for what is left after its best card.
LAST_RUNE, LAST_POWER, LAST_CHANGE = 0.6, 0.8, 0.5


@rare
def without_losing_ends(game: Game, data: GameData, policy: Policy, slots: int) -> int:
    """Leave out the monsters that would empty the pool, unless the round is then likely to end in a win."""
    if projected_lead(game, data) >= policy.watch.end_early_by:
        return slots
    others = slots
    while others:
        slot = lowest_bit(others)
        others &= others - 1
        printed = data.cards[game.market.cards[slot]]
        slots &= ~(int(printed.currency == Resource.POWER and printed.effect.honor >= game.pool) << slot)
    return slots


@inline
def projected_lead(game: Game, data: GameData) -> float:
    """If this were the last round: with its own funds spent, and an average hand for each seat still to play."""
    best, own = -1e9, 0.0
    for side in range(data.sides):
        expected = float(side_score(game, data, side))
        for seat in range(side, data.players, data.sides):
            hand = average_hand(data, game.players[seat])
            expected += (hand.runes * LAST_RUNE + hand.power * LAST_POWER) * still_to_move(game, seat)
        best, own = (best, expected) if side == side_of(data, game.turn.seat) else (max(best, expected), own)
    for currency in range(CURRENCIES):
        own += last_honor(game, data, currency)
    return own - best


@inline
def last_honor(game: Game, data: GameData, currency: int) -> int:
    funds, prices, best = game.turn.funds[currency], game.market.prices[currency].slots, 0
    slots = at_most(prices, min(funds, MAX_COST))
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        printed = data.cards[game.market.cards[slot]]
        honor = printed.honor if currency == Resource.RUNES else printed.effect.honor
        best = max(best, honor + int((funds - prices[slot]) * LAST_CHANGE))
    return best


@rare
def for_whom(game: Game, data: GameData, policy: Policy, slot: int) -> Move:
    """It goes to the partner if it is worth more in their deck than the fee would buy."""
    if not has(givable(game, data), slot):
        return make_move(Do.TAKE, slot)
    card, buyer, partner = (
        game.market.cards[slot],
        game.players[game.turn.seat],
        game.players[partner_of(data, game.turn.seat)],
    )
    gain = value_apart(data, partner, policy, situation_for(game, policy, partner), card) + policy.partner_bias
    gain -= value_apart(data, buyer, policy, situation_for(game, policy, buyer), card)
    if gain > 0:
        change = game.turn.funds[Resource.RUNES] - game.market.prices[Resource.RUNES].slots[slot]
        gain -= spending_value(game, data, policy, Resource.RUNES, change)
        gain += spending_value(game, data, policy, Resource.RUNES, change - data.partner_fee)
    return make_move(Do.GIVE if gain > 0 else Do.TAKE, slot)


@kernel
def best_dream(game: Game, data: GameData, policy: Policy) -> Move:
    """The dream that gives most over its price, unless a dearer one is worth saving for."""
    player, situation = game.players[game.turn.seat], situation_of(game, policy)
    best = awaited = which = 0
    for position in range(player.dreamscape.size):
        card = player.dreamscape.cards[position]
        value, price = value_apart(data, player, policy, situation, card), data.cards[card].price
        if policy.cards[card].tried_take or has(game.notes.barred[Do.DREAM], position):
            continue
        if has(game.turn.dreams, position):
            if policy.cards[card].lead != NO_STEP and not policy.cards[card].shunned:
                value = preview(
                    game, data, policy, make_source(game.turn.seat, card, NO_INSTANCE), policy.cards[card].lead
                )
            can_afford_elsewhere(game, data, card, Zone.DREAMSCAPE)
            surplus = value - loss_by_bill(game, data, policy)
            if surplus > 0 and not game.turn.bill[Resource.INSIGHT]:
                return make_move(Do.DREAM, position)
            best, which = (surplus, position) if surplus > best else (best, which)
        elif price - player.insight < policy.outlooks[situation].construct_turns:
            lacking = price - player.insight
            awaited = max(awaited, value - price * insight_price(game, policy) - lacking * policy.dream_wait)
    return make_move(Do.DREAM if best > awaited else Do.PASS, which)
