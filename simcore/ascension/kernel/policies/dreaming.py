"""Spending insight in the dreamscape."""

from simcore.ascension.kernel.codes import Do, Resource, Zone
from simcore.ascension.kernel.data import NO_STEP, GameData
from simcore.ascension.kernel.policies.bundles import insight_price, loss_by_bill
from simcore.ascension.kernel.policies.stakes import preview
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import situation_of, value_apart
from simcore.ascension.kernel.rules.buying import can_afford_elsewhere
from simcore.ascension.kernel.state import NO_INSTANCE, Game, Move, make_move, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel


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
