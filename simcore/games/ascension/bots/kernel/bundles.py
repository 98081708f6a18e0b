"""The best set of cards for a sum of runes or power."""

from simcore.games.ascension.bots.kernel.ranking import SURPLUS_SHIFT, monsters, rank_slots_apart, slot_of, top_rank
from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.bots.kernel.values import (
    counter_value,
    early_share,
    funds_in_sight,
    situation_of,
    spare_value,
    value_apart,
)
from simcore.games.ascension.rules.codes import CURRENCIES, Resource
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.limits import MAX_COST, MAX_COUNTERS, MAX_SLOTS
from simcore.games.ascension.rules.state import Game
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most

# A bundle's ranks and its set of slots share one number, so that a plain maximum finds both.
BUNDLE_SHIFT = MAX_SLOTS
BUNDLE_SLOTS = (1 << BUNDLE_SHIFT) - 1


@inline
def first_of_bundles(game: Game, data: GameData, slots: int) -> int:
    """The part of the two best bundles to start on. The row comes first, since its next card may change the plan."""
    row = (1 << data.row_size) - 1
    by_power = best_bundle(game, data, Resource.POWER, slots & monsters(game))
    if by_power & row:
        return by_power & row
    by_runes = best_bundle(game, data, Resource.RUNES, slots & ~monsters(game))
    return by_runes & row or by_power or by_runes or slots


@inline
def best_bundle(game: Game, data: GameData, currency: int, slots: int) -> int:
    """Of these slots, the set with the most surplus that the funds can pay for."""
    funds = min(game.turn.funds[currency], MAX_COST)
    if slots & (slots - 1) and slots & at_most(game.market.prices[currency].slots, funds // 2):
        return fill_bundle(game, data, currency, slots, funds) & BUNDLE_SLOTS
    # Mostly there is only one card to be had, or no two that can both be paid for.
    best = top_rank(game.notes, slots)
    return 1 << slot_of(game, best) if best > 0 else 0


@kernel
def fill_bundle(game: Game, data: GameData, currency: int, slots: int, funds: int) -> int:
    """The knapsack problem, for funds up to MAX_COST."""
    bundles = game.notes.bundles
    for total in range(funds + 1):
        bundles[total] = 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        price, gain = game.market.prices[currency].slots[slot], game.notes.ranks[slot]
        if gain <= 0:
            continue
        # Counting up lets a supply pile serve again and again, and counting down takes a row card once.
        total, step = (funds, -1) if slot < data.row_size else (price, 1)
        for _ in range(funds - price + 1):
            bundles[total] = max(bundles[total], (bundles[total - price] + (gain << BUNDLE_SHIFT)) | 1 << slot)
            total += step
    return bundles[funds]


@kernel
def spending_value(game: Game, data: GameData, policy: Policy, currency: int, funds: float) -> int:
    """What these funds would bring: the best bundle or else the best card that they reach, and spare change."""
    player, situation = game.players[game.decision.seat], situation_of(game, policy)
    prices = game.market.prices[currency].slots
    slots, best = at_most(prices, int(max(min(funds, MAX_COST), -1))) & ~game.market.billed, 0
    if policy.bundles and game.decision.seat == game.turn.seat:
        if slots & game.changes.slots:
            rank_slots_apart(game, data, policy, slots & game.changes.slots)
        bundle = fill_bundle(game, data, currency, slots, int(max(min(funds, MAX_COST), 0)))
        return (bundle >> BUNDLE_SHIFT + SURPLUS_SHIFT) + int(funds * spare_value(game, policy, currency))
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        value = value_apart(data, player, policy, situation, game.market.cards[slot])
        best = max(best, value + int((funds - prices[slot]) * spare_value(game, policy, currency)))
    return best


@kernel
def loss_by_paying(game: Game, data: GameData, policy: Policy, currency: int, price: int) -> int:
    funds = funds_in_sight(game, policy, currency)
    with_all = spending_value(game, data, policy, currency, funds)
    return with_all - spending_value(game, data, policy, currency, funds - price)


@kernel
def loss_by_bill(game: Game, data: GameData, policy: Policy) -> int:
    """What the bill that was last drawn up would otherwise bring."""
    bill = game.turn.bill
    loss = bill[Resource.INSIGHT] * insight_price(game, policy)
    for counter in range(MAX_COUNTERS * data.countered):
        kept = counter_value(policy, situation_of(game, policy), Resource.COUNTER + counter)
        loss += int(bill[Resource.COUNTER + counter] * kept) * (not has(data.lapsing, counter))
    for currency in range(CURRENCIES):
        loss += loss_by_paying(game, data, policy, currency, bill[currency]) if bill[currency] else 0
    return loss


@inline
def insight_price(game: Game, policy: Policy) -> int:
    return int(policy.insight_kept * early_share(policy.outlooks[situation_of(game, policy)]))
