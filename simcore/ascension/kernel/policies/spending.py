"""Spending runes and power where they bring the most honor."""

from simcore.ascension.kernel.codes import Do, Resource
from simcore.ascension.kernel.data import Ability, GameData
from simcore.ascension.kernel.limits import MAX_COST, MAX_SLOTS
from simcore.ascension.kernel.policies.playing import ability_value
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import denial_value, situation_of, take_value
from simcore.ascension.kernel.policies.watching import without_losing_ends
from simcore.ascension.kernel.rules.constructs import ready, usable
from simcore.ascension.kernel.state import Game, Move, Notes, make_move
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most

WORST = -(1 << 60)
# A slot's surplus and its number share one rank, so that a plain maximum finds both. The number is scrambled
# anew in each turn, or the later of two like supply piles would always be taken.
SURPLUS_SHIFT = 8
SLOT_BITS = (1 << SURPLUS_SHIFT) - 1
# Likewise a bundle's ranks and its set of slots.
BUNDLE_SHIFT = MAX_SLOTS
BUNDLE_SLOTS = (1 << BUNDLE_SHIFT) - 1


@inline
def best_spend(game: Game, data: GameData, policy: Policy, slots: int) -> Move:
    """Of these slots and the abilities that have a price, the one to pay for next."""
    player, notes = game.players[game.decision.seat], game.notes
    if policy.bundles and game.pool <= policy.largest_reward:
        # This close to the end, every defeat changes what the other cards are worth.
        notes.stale |= slots
        slots = without_losing_ends(game, data, policy, slots) if game.pool > 0 else slots
    if slots & notes.stale:
        rank_slots(game, data, policy, slots & notes.stale)
    if policy.bundles and slots & (slots - 1):
        slots = first_of_bundles(game, data, slots)
    best = top_rank(notes, slots)
    move = make_move(Do.PASS if best == WORST else Do.TAKE, slot_of(game, best))
    return better_ability(game, data, policy, move, best >> SURPLUS_SHIFT) if player.priced & ready(player) else move


@inline
def slot_of(game: Game, rank: int) -> int:
    return (rank & SLOT_BITS) ^ game.players[game.turn.seat].stance.tie_break


@inline
def monsters(game: Game) -> int:
    return at_most(game.market.prices[Resource.POWER].slots, MAX_COST)


@inline
def top_rank(notes: Notes, slots: int) -> int:
    best = WORST
    while slots:
        best = max(best, notes.ranks[lowest_bit(slots)])
        slots &= slots - 1
    return best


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


@inline
def rank_slots(game: Game, data: GameData, policy: Policy, slots: int) -> None:
    """A slot is valued once a turn, and again if its card or its price changes."""
    player, situation = game.players[game.decision.seat], situation_of(game, policy)
    game.notes.stale &= ~slots
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        card = game.market.cards[slot]
        currency, value = data.cards[card].currency, take_value(data, player, policy, situation, card)
        value += denial_value(data, player, policy, situation, card) * (slot < data.row_size and game.pool > 0)
        surplus = value - game.market.prices[currency].slots[slot] * policy.spare[currency]
        game.notes.ranks[slot] = surplus << SURPLUS_SHIFT | (slot ^ player.stance.tie_break) if value > 0 else WORST


@kernel
def better_ability(game: Game, data: GameData, policy: Policy, move: Move, best: int) -> Move:
    player = game.players[game.decision.seat]
    abilities = player.priced & ready(player)
    while abilities:
        index = lowest_bit(abilities)
        abilities &= abilities - 1
        held = player.in_force[index]
        if usable(game, data, held):
            ability, value = data.abilities[held.ability], ability_value(game, data, policy, held.ability)
            surplus = value - ability.price * policy.spare[ability.resource]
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


@kernel
def spending_value(game: Game, data: GameData, policy: Policy, currency: int, funds: float) -> int:
    """What these funds would bring: the best bundle or else the best card that they reach, and spare change."""
    player, situation = game.players[game.decision.seat], situation_of(game, policy)
    prices = game.market.prices[currency].slots
    slots, best = at_most(prices, int(max(min(funds, MAX_COST), -1))), 0
    if policy.bundles and game.decision.seat == game.turn.seat:
        rank_slots(game, data, policy, slots & game.notes.stale)
        bundle = fill_bundle(game, data, currency, slots, int(max(min(funds, MAX_COST), 0)))
        return (bundle >> BUNDLE_SHIFT + SURPLUS_SHIFT) + int(funds * policy.spare[currency])
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        value = take_value(data, player, policy, situation, game.market.cards[slot])
        best = max(best, value + int((funds - prices[slot]) * policy.spare[currency]))
    return best
