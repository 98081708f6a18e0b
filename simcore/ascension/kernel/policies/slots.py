"""What a center row slot is worth beside its card: the treasure under it, and what Samael would get of it."""

from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.tables import POINT, Policy
from simcore.ascension.kernel.policies.values import value_apart
from simcore.ascension.kernel.state import Game
from simcore.kernel.jit import inline, kernel


@inline
def slot_value(game: Game, data: GameData, policy: Policy, situation: int, slot: int) -> int:
    treasure = treasure_value(game, data, policy, situation, slot) if game.market.under[slot] else 0
    return treasure + (kept_from_samael(game, data, policy, slot) if data.solo else 0)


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
