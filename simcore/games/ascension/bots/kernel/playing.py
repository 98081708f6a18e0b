"""Playing the hand and using constructs, in a good order."""

from simcore.games.ascension.bots.kernel.ranking import reputation_value
from simcore.games.ascension.bots.kernel.stakes import value_now
from simcore.games.ascension.bots.kernel.tables import POINT, Order, Policy, Style
from simcore.games.ascension.bots.kernel.values import play_value, priced, situation_of, token_value, value_apart
from simcore.games.ascension.rules.abilities import ready, usable
from simcore.games.ascension.rules.codes import Do, Verb, Zone
from simcore.games.ascension.rules.data import NO_ABILITY, NO_STEP, GameData
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.games.ascension.rules.triggers import awaited
from simcore.games.ascension.rules.trophies import acting_ability
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel

# A card's order and its position in hand share one number, so that a plain minimum finds both.
ORDER_SHIFT = 16
POSITION_BITS = (1 << ORDER_SHIFT) - 1
LAST_BIT = 63


@inline
def next_play(game: Game, data: GameData, policy: Policy) -> Move:
    """The card or free ability that comes next, or a pass when all have been used."""
    player = game.players[game.decision.seat]
    hand, barred = player.piles[Zone.HAND], game.notes.barred
    if not hand.size | (ready(game) & ~player.priced):
        return make_move(Do.PASS, 0)
    # With no starting card left to lose, a compulsory banish would cost a good card.
    cautious = policy.style == Style.HEURISTIC and player.summary.starters == 0
    first = Order.NEVER << ORDER_SHIFT
    for position in range(hand.size):
        appraisal = policy.cards[hand.cards[position]]
        held_back = (cautious & appraisal.must_banish) | (game.notes.last_turn & appraisal.costs_a_card)
        held_back |= has(barred[Do.PLAY], position & LAST_BIT)
        order = Order.NEVER if held_back else appraisal.order
        if data.energizing and appraisal.threshold > game.turn.energy:
            order = max(order, Order.WAITS)
        first = min(first, order << ORDER_SHIFT | position)
    order, do, which = first >> ORDER_SHIFT, int(Do.PLAY), first & POSITION_BITS
    # Playing all at once would skip a hero that triggers something, so that one is played alone.
    together = player.simple * (barred[Do.PLAY_ALL] == 0)
    if order == Order.SIMPLE and not (barred[Do.PLAY_ALL] or awaited(data, player, Verb.PLAY, hand.cards[which])):
        do = Do.PLAY_ALL
    elif (order > Order.SIMPLE) & (together & ready(game) != 0):
        order, do = int(Order.SIMPLE), Do.PLAY_ALL
    others = ready(game) & ~(together | player.priced | barred[Do.USE])
    while others:
        index = lowest_bit(others)
        others &= others - 1
        acting = acting_ability(game, data, player.in_force[index])
        if acting != NO_ABILITY and policy.plans[acting].order < order and worth_using(game, data, policy, index):
            order, do, which = policy.plans[acting].order, Do.USE, index
    return make_move(Do.PASS if order == Order.NEVER else do, which)


@kernel
def worth_using(game: Game, data: GameData, policy: Policy, index: int) -> bool:
    held = game.players[game.turn.seat].in_force[index]
    ability = acting_ability(game, data, held)
    if not usable(game, data, index):
        return False
    if policy.plans[ability].judged and not policy.plans[ability].earns_turn:
        # Constructs that bring each other back could go round for ever.
        return 2 * game.turn.actions < data.max_actions and value_now(game, data, policy, held) > 0
    return data.abilities[ability].effect.start == NO_STEP or ability_value(game, data, policy, ability) > 0


@kernel
def ability_value(game: Game, data: GameData, policy: Policy, ability: int) -> int:
    """What an activated ability gives, less the card that it may cost."""
    plan, card = policy.plans[ability], data.abilities[ability].card
    wasted = game.turn.extra_turns and not data.extra_turns_stack
    too_soon = plan.sacrifice != Zone.PLAY and (game.pool > policy.extra_turn_pool or game.notes.last_turn)
    if plan.earns_turn and (wasted or too_soon):
        return 0
    situation = situation_of(game, policy)
    outlook = policy.outlooks[situation]
    if plan.recruits:
        return value_apart(data, game.players[game.decision.seat], policy, situation, plan.recruits)
    if plan.reputation:
        return plan.reputation * reputation_value(data, game.players[game.decision.seat], policy, situation)
    value = priced(outlook, plan.worth) + int(plan.worth.honor * (token_value(game) - POINT)) * game.notes.last_turn
    if plan.sacrifice != Zone.PLAY:
        each_turn = play_value(data, game.players[game.decision.seat], policy, situation, card)
        value -= int(each_turn * outlook.construct_turns)
    if plan.sacrifice == Zone.VOID:
        value -= data.cards[card].honor * POINT
    return value
