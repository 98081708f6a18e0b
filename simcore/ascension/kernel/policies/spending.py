"""Spending runes and power where they bring the most honor."""

from simcore.ascension.kernel.codes import Do
from simcore.ascension.kernel.data import Ability, GameData
from simcore.ascension.kernel.policies.bundles import first_of_bundles, loss_by_bill, spending_value
from simcore.ascension.kernel.policies.ending import without_losing_ends
from simcore.ascension.kernel.policies.playing import ability_value
from simcore.ascension.kernel.policies.ranking import (
    SURPLUS_SHIFT,
    WORST,
    monsters,
    rank_slots,
    rank_slots_apart,
    slot_of,
    top_rank,
)
from simcore.ascension.kernel.policies.rewards import judge_rewards
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import spare_value
from simcore.ascension.kernel.rules.abilities import ready, usable
from simcore.ascension.kernel.rules.buying import can_afford
from simcore.ascension.kernel.state import ALL_SLOTS, Game, Move, make_move
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel


@inline
def best_spend(game: Game, data: GameData, policy: Policy, slots: int) -> Move:
    """Of these slots and the abilities that have a price, the one to pay for next."""
    player, notes = game.players[game.decision.seat], game.notes
    if policy.bundles and game.pool <= policy.largest_reward and game.pool != notes.ranked_pool:
        # This close to the end, every defeat changes what the other cards are worth.
        notes.stale, notes.ranked_pool = notes.stale | ALL_SLOTS, game.pool
    if policy.bundles and 0 < game.pool <= policy.largest_reward and game.turn.seat != data.players - 1:
        slots = without_losing_ends(game, data, policy, slots)
    if slots & notes.stale:
        rank_slots(game, data, policy, slots & notes.stale)
    if policy.bundles and slots & (slots - 1):
        # With nothing else to spend the power on, it makes no difference what a reward would do.
        fights = slots & monsters(game)
        if fights & notes.unjudged and fights & (fights - 1) and not notes.last_turn:
            judge_rewards(game, data, policy, fights & notes.unjudged)
        slots = first_of_bundles(game, data, slots)
    best = top_rank(notes, slots)
    move = make_move(Do.PASS if best == WORST else Do.TAKE, slot_of(game, best))
    return better_ability(game, data, policy, move, best >> SURPLUS_SHIFT) if player.priced & ready(player) else move


@kernel
def best_billed(game: Game, data: GameData, policy: Policy) -> Move:
    """A card with a dual or a mixed cost comes first if it is worth more than what both parts would buy."""
    slots, best, which = game.turn.billed & ~game.notes.barred[Do.TAKE], 0, 0
    rank_slots_apart(game, data, policy, slots & game.notes.stale)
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
    abilities = player.priced & ready(player) & ~game.notes.barred[Do.USE]
    while abilities:
        index = lowest_bit(abilities)
        abilities &= abilities - 1
        held = player.in_force[index]
        if not policy.plans[held.ability].doubt.tried and usable(game, data, held):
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
