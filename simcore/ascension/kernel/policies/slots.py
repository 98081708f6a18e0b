"""What a market slot is worth beyond its card's tables: for its treasure, the current event, a champion and Samael."""

from simcore.ascension.kernel.data import NO_ABILITY, GameData
from simcore.ascension.kernel.policies.tables import POINT, Policy
from simcore.ascension.kernel.policies.values import early_share, priced, value_apart
from simcore.ascension.kernel.rules.trophies import holds_trophy
from simcore.ascension.kernel.state import Game, Player
from simcore.kernel.jit import inline, kernel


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
