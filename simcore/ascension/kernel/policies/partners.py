"""Whether to buy a card for oneself or for one's partner."""

from simcore.ascension.kernel.codes import Do, Resource
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.bundles import spending_value
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import situation_for, value_apart
from simcore.ascension.kernel.rules.sides import partner_of
from simcore.ascension.kernel.rules.teams import givable
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.bits import has
from simcore.kernel.jit import rare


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
