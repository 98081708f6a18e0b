"""Spending runes and power where they bring the most honor."""

from simcore.ascension.kernel.codes import Do, Resource
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.playing import ability_value
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import Outlook, card_value, look_ahead
from simcore.ascension.kernel.rules.constructs import usable
from simcore.ascension.kernel.rules.market import price
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel

WORST = -1e9


@inline
def spare(policy: Policy, currency: int) -> float:
    """What a rune or a point of power fetches if it is not spent on the best thing in sight."""
    return policy.weights.spare_rune if currency == Resource.RUNES else policy.weights.spare_power


@inline
def best_spend(game: Game, data: GameData, policy: Policy, slots: int) -> Move:
    """Of these slots and the abilities that have a price, the one that gives most over that price."""
    player = game.players[game.decision.seat]
    if not (slots or player.priced_abilities):
        return make_move(Do.PASS, 0)
    outlook = look_ahead(game, data, policy)
    best, do, which = WORST, Do.PASS, 0
    while slots:
        slot = lowest_bit(slots)
        slots &= slots - 1
        card = data.cards[game.market.cards[slot]]
        value = card_value(outlook, data, player, policy, game.market.cards[slot])
        due = price(game, data, slot) if game.turn.credit_count else card.cost
        surplus = value - due * spare(policy, card.currency)
        if value > 0 and surplus > best:
            best, do, which = surplus, Do.TAKE, slot
    for index in range(player.in_force_count if player.priced_abilities else 0):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        if ability.price and usable(game, data, held):
            value = ability_value(outlook, game, data, policy, held.ability)
            surplus = value - ability.price * spare(policy, ability.resource)
            if value > 0 and surplus > best:
                best, do, which = surplus, Do.USE, index
    return make_move(do, which)


@kernel
def spending_value(
    outlook: Outlook, game: Game, data: GameData, policy: Policy, currency: int, funds: float
) -> float:
    """Roughly what these funds would bring: the best card that they reach, and spare change."""
    player, best = game.players[game.decision.seat], 0.0
    for slot in range(data.slots):
        card = data.cards[game.market.cards[slot]]
        if card.currency == currency and price(game, data, slot) <= funds:
            value = card_value(outlook, data, player, policy, game.market.cards[slot])
            best = max(best, value + (funds - price(game, data, slot)) * spare(policy, currency))
    return best
