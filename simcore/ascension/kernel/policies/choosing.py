"""The choices inside effects: which card, which branch, and whether at all."""

from simcore.ascension.kernel.codes import CURRENCIES, Ask, Do, Op, Resource, Zone
from simcore.ascension.kernel.data import GameData, Step
from simcore.ascension.kernel.policies.bundles import spending_value
from simcore.ascension.kernel.policies.ranking import WORST
from simcore.ascension.kernel.policies.tables import POINT, Order, Policy, Worth
from simcore.ascension.kernel.policies.values import (
    denial_value,
    funds_in_sight,
    hand_value,
    keep_value,
    play_value,
    priced,
    rival_reach,
    situation_of,
    take_value,
)
from simcore.ascension.kernel.state import Game, Move, Option, make_move
from simcore.kernel.jit import inline, kernel

DIGGING_FUNDS = 6.0  # with this much to spend, a fresh card in the row is as welcome as it gets


@kernel
def choose(game: Game, data: GameData, policy: Policy) -> Move:
    if game.decision.ask == Ask.PICK:
        return best_pick(game, data, policy)
    if game.decision.ask == Ask.MAY:
        return make_move(Do.BRANCH if accepts(game, data, policy) else Do.PASS, 0)
    best, which = WORST, 0
    for branch in range(game.decision.count):
        value = stake_value(game, data, policy, policy.stakes[game.decision.step + 1 + branch])
        if value > best:
            best, which = value, branch
    return make_move(Do.BRANCH, which)


@inline
def accepts(game: Game, data: GameData, policy: Policy) -> bool:
    value = stake_value(game, data, policy, policy.stakes[game.decision.step])
    step = data.steps[game.decision.step + 1]
    if step.op == Op.MOVE_THIS and step.destination == Zone.VOID:
        player, card = game.players[game.decision.seat], game.frames[game.depth - 1].card
        value -= keep_value(data, player, policy, situation_of(game, policy), card)
    return value > 0


@kernel
def stake_value(game: Game, data: GameData, policy: Policy, stake: Worth) -> int:
    """Runes and power count for what they would change about this turn's market, the rest at its price."""
    outlook = policy.outlooks[situation_of(game, policy)]
    value = int(POINT * (stake.honor * outlook.honor + stake.draws * outlook.draw + stake.thinning * outlook.thinning))
    for currency in range(CURRENCIES):
        change = stake.runes if currency == Resource.RUNES else stake.power
        if change:
            funds = funds_in_sight(game, policy, currency)
            value += spending_value(game, data, policy, currency, funds + change)
            value -= spending_value(game, data, policy, currency, funds)
    return value


@inline
def best_pick(game: Game, data: GameData, policy: Policy) -> Move:
    decision, situation = game.decision, situation_of(game, policy)
    step = data.steps[decision.step]
    runes = power = 0.0
    if decision.options[decision.count - 1].zone == Zone.ROW:
        runes, power = (
            funds_in_sight(game, policy, Resource.RUNES),
            funds_in_sight(game, policy, Resource.POWER),
        )
    best, which, tie_break = WORST, 0, game.players[decision.seat].stance.tie_break
    for index in range(decision.count):
        option = decision.options[index]
        if step.op == Op.MOVE and option.zone == Zone.ROW:
            funds = runes if data.cards[option.card].currency == Resource.RUNES else power
            value = row_banish_value(game, data, policy, situation, option.card, funds)
            value += int(policy.digging * min(max(runes, power), DIGGING_FUNDS) / DIGGING_FUNDS)
        else:
            value = pick_value(game, data, policy, situation, step, option)
        if value > best or (value == best and index ^ tie_break < which ^ tie_break):
            best, which = value, index
    if step.optional and best + priced(policy.outlooks[situation], policy.stakes[decision.step]) <= 0:
        return make_move(Do.PASS, 0)
    return make_move(Do.OPTION, which)


@inline
def row_banish_value(game: Game, data: GameData, policy: Policy, situation: int, card: int, funds: float) -> int:
    """Banish what is good but out of reach, since the next player would get it."""
    player = game.players[game.decision.seat]
    value = keep_value(data, player, policy, situation, card)
    if data.cards[card].cost <= funds and not policy.cards[card].shunned:
        return min(-value, 0)
    missed = policy.banish_aim * (POINT - rival_reach(data, player, card)) // POINT
    return value * (POINT - missed) // POINT - policy.deny_above


@inline
def pick_value(game: Game, data: GameData, policy: Policy, situation: int, step: Step, option: Option) -> int:
    player, card = game.players[game.decision.seat], option.card
    if step.op == Op.COPY:
        # Copiers that copy each other could go round for ever.
        return 0 if policy.cards[card].order == Order.COPIES else play_value(data, player, policy, situation, card)
    if step.op == Op.TAKE:
        denied = denial_value(data, player, policy, situation, card) * (option.zone == Zone.ROW and game.pool > 0)
        return take_value(data, player, policy, situation, card) + denied
    if step.destination != Zone.VOID:
        nearer = readiness(step.destination) - readiness(option.zone)
        return nearer * hand_value(data, player, policy, situation, card) // 2
    unplayed = hand_value(data, player, policy, situation, card) if option.zone == Zone.HAND else 0
    return (
        policy.banish_bias
        - keep_value(data, player, policy, situation, card)
        - unplayed * policy.banish_unplayed // POINT
    )


@inline
def readiness(zone: int) -> int:
    """How soon a card in a zone works for its owner, in halves."""
    if zone == Zone.HAND or zone == Zone.PLAY:
        return 2
    return 1 if zone == Zone.DECK else 0
