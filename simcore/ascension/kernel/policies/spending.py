"""Spending runes and power where they bring the most honor."""

from simcore.ascension.kernel.codes import Do
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_COST
from simcore.ascension.kernel.policies.playing import ability_value
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import keep_value, situation_of
from simcore.ascension.kernel.rules.constructs import ready, usable
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most

WORST = -(1 << 60)
# A slot's surplus and its number share one rank, so that a plain maximum finds both.
SURPLUS_SHIFT = 8
SLOT_BITS = (1 << SURPLUS_SHIFT) - 1


@inline
def best_spend(game: Game, data: GameData, policy: Policy, slots: int) -> Move:
    """Of these slots and the abilities that have a price, the one that gives most over that price."""
    player, notes = game.players[game.decision.seat], game.notes
    if slots & notes.stale:
        rank_slots(game, data, policy, slots & notes.stale)
    best = WORST
    while slots:
        best = max(best, notes.ranks[lowest_bit(slots)])
        slots &= slots - 1
    move = make_move(Do.PASS if best == WORST else Do.TAKE, best & SLOT_BITS)
    if player.priced & ready(player):
        return better_ability(game, data, policy, move, best >> SURPLUS_SHIFT)
    return move


@inline
def rank_slots(game: Game, data: GameData, policy: Policy, slots: int) -> None:
    """A slot is valued once a turn, and again if its card or its price changes."""
    player, situation = game.players[game.decision.seat], situation_of(game, policy)
    game.notes.stale &= ~slots
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        card = game.market.cards[slot]
        currency, value = data.cards[card].currency, keep_value(data, player, policy, situation, card)
        surplus = value - game.market.prices[currency].slots[slot] * policy.spare[currency]
        game.notes.ranks[slot] = surplus << SURPLUS_SHIFT | slot if value > 0 else WORST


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
            if value > 0 and surplus > best:
                best, move = surplus, make_move(Do.USE, index)
    return move


@kernel
def spending_value(game: Game, data: GameData, policy: Policy, currency: int, funds: float) -> int:
    """Roughly what these funds would bring: the best card that they reach, and spare change."""
    player, situation = game.players[game.decision.seat], situation_of(game, policy)
    prices = game.market.prices[currency].slots
    slots, best = at_most(prices, int(max(min(funds, MAX_COST), -1))), 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        value = keep_value(data, player, policy, situation, game.market.cards[slot])
        best = max(best, value + int((funds - prices[slot]) * policy.spare[currency]))
    return best
