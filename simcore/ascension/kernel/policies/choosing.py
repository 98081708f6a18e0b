"""The choices inside effects: which card, which branch, and whether at all."""

from simcore.ascension.kernel.codes import Ask, Do, Op, Resource, Zone
from simcore.ascension.kernel.data import GameData, Step
from simcore.ascension.kernel.policies.spending import WORST, spending_value
from simcore.ascension.kernel.policies.tables import Order, Policy, Worth
from simcore.ascension.kernel.policies.values import (
    Outlook,
    card_value,
    funds_in_sight,
    look_ahead,
    priced,
    value_in_hand,
    yield_of,
)
from simcore.ascension.kernel.state import Game, Move, Option, make_move
from simcore.kernel.jit import inline, kernel


@kernel
def choose(game: Game, data: GameData, policy: Policy) -> Move:
    outlook = look_ahead(game, data, policy)
    if game.decision.ask == Ask.PICK:
        return best_pick(outlook, game, data, policy)
    if game.decision.ask == Ask.MAY:
        return make_move(Do.BRANCH if accepts(outlook, game, data, policy) else Do.PASS, 0)
    best, which = WORST, 0
    for branch in range(game.decision.count):
        value = stake_value(outlook, game, data, policy, policy.stakes[game.decision.step + 1 + branch])
        if value > best:
            best, which = value, branch
    return make_move(Do.BRANCH, which)


@inline
def accepts(outlook: Outlook, game: Game, data: GameData, policy: Policy) -> bool:
    value = stake_value(outlook, game, data, policy, policy.stakes[game.decision.step])
    step = data.steps[game.decision.step + 1]
    if step.op == Op.MOVE_THIS and step.destination == Zone.VOID:
        card = game.frames[game.depth - 1].card
        value -= card_value(outlook, data, game.players[game.decision.seat], policy, card)
    return value > 0


@kernel
def stake_value(outlook: Outlook, game: Game, data: GameData, policy: Policy, stake: Worth) -> float:
    """Runes and power count for what they would change about this turn's market, the rest at its price."""
    value = stake.honor + stake.draws * outlook.draw + stake.thinning * outlook.thinning
    for currency in range(Resource.POWER + 1):
        change = stake.runes if currency == Resource.RUNES else stake.power
        if change:
            funds = funds_in_sight(game, policy, game.decision.seat, currency)
            value += spending_value(outlook, game, data, policy, currency, funds + change)
            value -= spending_value(outlook, game, data, policy, currency, funds)
    return value


@inline
def best_pick(outlook: Outlook, game: Game, data: GameData, policy: Policy) -> Move:
    decision = game.decision
    step = data.steps[decision.step]
    best, which = WORST, 0
    for index in range(decision.count):
        value = pick_value(outlook, game, data, policy, step, decision.options[index])
        if value > best:
            best, which = value, index
    if step.optional and best + priced(outlook, policy.stakes[decision.step]) <= 0:
        return make_move(Do.PASS, 0)
    return make_move(Do.OPTION, which)


@inline
def pick_value(
    outlook: Outlook, game: Game, data: GameData, policy: Policy, step: Step, option: Option
) -> float:
    player, card = game.players[game.decision.seat], option.card
    if step.op == Op.COPY:
        # Copiers copying each other could go round for ever.
        return (
            0.0 if policy.cards[card].order == Order.COPIES else yield_of(outlook, player, policy.cards[card])
        )
    if step.op == Op.MOVE and step.destination != Zone.VOID:
        nearer = readiness(step.destination) - readiness(option.zone)
        return nearer * value_in_hand(outlook, data, player, policy, card)
    value = card_value(outlook, data, player, policy, card)
    if step.op == Op.TAKE:
        return value
    if option.zone == Zone.ROW:
        return denial_value(game, data, policy, card, value)
    if option.zone == Zone.HAND:
        value += value_in_hand(outlook, data, player, policy, card)
    return -value


@inline
def readiness(zone: int) -> float:
    """How soon a card in a zone works for its owner."""
    if zone == Zone.HAND or zone == Zone.PLAY:
        return 1.0
    return 0.5 if zone == Zone.DECK else 0.0


@inline
def denial_value(game: Game, data: GameData, policy: Policy, card: int, value: float) -> float:
    """Banish from the row what is good but out of reach, since the next player would get it."""
    printed = data.cards[card]
    if printed.cost <= funds_in_sight(game, policy, game.decision.seat, printed.currency):
        return min(-value, 0.0)
    return value - policy.weights.deny_above
