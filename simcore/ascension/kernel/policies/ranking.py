"""Ranks the market's slots by what each card gives over its price."""

from simcore.ascension.kernel.codes import Resource
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_COST
from simcore.ascension.kernel.policies.slots import slot_value
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import (
    denial_value,
    goes_on,
    situation_of,
    spare_value,
    take_value,
    token_value,
)
from simcore.ascension.kernel.state import Game, Notes
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most

WORST = -(1 << 60)
# A slot's surplus and its number share one rank, so that a plain maximum finds both. The number is scrambled
# anew in each turn, or the later of two like supply piles would always be taken.
SURPLUS_SHIFT = 8
SLOT_BITS = (1 << SURPLUS_SHIFT) - 1


@inline
def rank_slots(game: Game, data: GameData, policy: Policy, slots: int) -> None:
    """A slot is valued once a turn, and again if its card or its price changes."""
    player, situation = game.players[game.decision.seat], situation_of(game, policy)
    game.notes.stale &= ~slots
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        card = game.market.cards[slot]
        game.notes.unjudged = game.notes.unjudged & ~(1 << slot) | int(policy.cards[card].situational) << slot
        currency, value = data.cards[card].currency, take_value(data, player, policy, situation, card)
        if game.notes.last_turn and currency == Resource.POWER:
            value = data.cards[card].effect.honor * token_value(game) - policy.cards[card].shunned
        value += denial_value(data, player, policy, situation, card) * (slot < data.row_size and goes_on(game))
        if data.rich_row:
            value += slot_value(game, data, policy, situation, slot)
        surplus = value - game.market.prices[currency].slots[slot] * spare_value(game, policy, currency)
        wanted = (value > 0) & (not policy.cards[card].tried_take)
        game.notes.ranks[slot] = surplus << SURPLUS_SHIFT | (slot ^ player.stance.tie_break) if wanted else WORST


@kernel
def rank_slots_apart(game: Game, data: GameData, policy: Policy, slots: int) -> None:
    """The same, compiled once for all the places that are off the hot path."""
    rank_slots(game, data, policy, slots)


@inline
def top_rank(notes: Notes, slots: int) -> int:
    best = WORST
    while slots:
        best = max(best, notes.ranks[lowest_bit(slots)])
        slots &= slots - 1
    return best


@inline
def slot_of(game: Game, rank: int) -> int:
    return (rank & SLOT_BITS) ^ game.players[game.turn.seat].stance.tie_break


@inline
def monsters(game: Game) -> int:
    return at_most(game.market.prices[Resource.POWER].slots, MAX_COST)
