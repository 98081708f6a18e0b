"""Ranks the market's slots by what each gives over its price."""

from simcore.games.ascension.bots.kernel.tables import POINT, Policy
from simcore.games.ascension.bots.kernel.values import (
    denial_value,
    early_share,
    goes_on,
    priced,
    situation_of,
    spare_value,
    take_value,
    token_value,
    value_apart,
)
from simcore.games.ascension.notes import Notes
from simcore.games.ascension.rules.codes import Resource
from simcore.games.ascension.rules.data import NO_ABILITY, GameData
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.games.ascension.rules.state import Game, Player
from simcore.games.ascension.rules.trophies import holds_trophy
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
    game.changes.slots &= ~slots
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


@inline
def slot_value(game: Game, data: GameData, policy: Policy, situation: int, slot: int) -> int:
    if slot >= data.row_size:
        return (
            event_trophy_value(game, data, policy, situation, slot) if data.cards[game.market.cards[slot]].trophy else 0
        )
    treasure = treasure_value(game, data, policy, situation, slot) if game.market.under[slot] else 0
    favour = favour_value(game, data, policy, situation, slot) if data.champion_count else 0
    return treasure + favour + (kept_from_samael(game, data, policy, slot) if data.solo else 0)


@kernel
def favour_value(game: Game, data: GameData, policy: Policy, situation: int, slot: int) -> int:
    """A card that the player's champion waits for brings reputation, or at the highest level a Rally."""
    player = game.players[game.decision.seat]
    if not player.staging & data.cards[game.market.cards[slot]].traits:
        return 0
    return (
        policy.rallying
        if player.reputation == data.max_reputation
        else reputation_value(data, player, policy, situation)
    )


@kernel
def reputation_value(data: GameData, player: Player, policy: Policy, situation: int) -> int:
    worth = policy.reputation_early if player.reputation < policy.cards[player.champion].level else policy.reputation
    return int(worth * early_share(policy.outlooks[situation])) * (player.reputation < data.max_reputation)


@kernel
def event_trophy_value(game: Game, data: GameData, policy: Policy, situation: int, slot: int) -> int:
    """A supply monster that borrows the current event's trophy is worth that, to a player who has none yet."""
    card, ability = game.market.cards[slot], data.cards[game.event].event_trophy
    borrows = data.abilities[data.cards[card].first_ability].borrows
    if ability == NO_ABILITY or not borrows or holds_trophy(game.players[game.decision.seat], card):
        return 0
    return max(priced(policy.outlooks[situation], policy.plans[ability].worth), 0) * policy.event_trophy // POINT


@kernel
def treasure_value(game: Game, data: GameData, policy: Policy, situation: int, slot: int) -> int:
    player, total = game.players[game.decision.seat], 0
    for position in range(game.hoard.size):
        if game.hoard.slots[position] == slot:
            total += value_apart(data, player, policy, situation, game.hoard.cards[position]) * policy.treasure // POINT
    return total + game.market.under[slot] * policy.treasure_bias * (game.pool > 0)


@kernel
def kept_from_samael(game: Game, data: GameData, policy: Policy, slot: int) -> int:
    """If one of his next cards goes, he gets the one that slides into his reach in its place."""
    nearest = game.market.open_slots - data.samael_takes
    if slot < nearest:
        return 0
    instead = data.cards[game.market.cards[nearest - 1]].bounty if nearest > 0 else 0
    return (data.cards[game.market.cards[slot]].bounty - instead) * policy.deny_samael


@inline
def samaels_share(game: Game, data: GameData) -> int:
    """The honor that he would take if the turn ended now."""
    total = 0
    for slot in range(max(game.market.open_slots - data.samael_takes, 0), game.market.open_slots):
        total += data.cards[game.market.cards[slot]].bounty
    return total
