"""Playing the hand and using constructs, in a good order."""

from simcore.ascension.kernel.codes import Do, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.policies.tables import Order, Policy, Style
from simcore.ascension.kernel.policies.values import Outlook, look_ahead, priced, yield_of
from simcore.ascension.kernel.rules.constructs import usable
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.jit import inline, kernel


@inline
def next_play(game: Game, data: GameData, policy: Policy) -> Move:
    """The card or free ability that comes next, or a pass when all have been used."""
    player = game.players[game.decision.seat]
    hand = player.piles[Zone.HAND]
    # With no starting card left to lose, a compulsory banish would cost a good card.
    cautious = policy.style == Style.HEURISTIC and player.starters == 0
    first, do, which = int(Order.NEVER), Do.PASS, 0
    for position in range(hand.size):
        appraisal = policy.cards[hand.cards[position]]
        if appraisal.order < first and not (cautious and appraisal.must_banish):
            first, do, which = appraisal.order, Do.PLAY, position
    for index in range(player.in_force_count):
        held = player.in_force[index]
        order = policy.plans[held.ability].order
        if order < first and usable(game, data, held) and worth_using(game, data, policy, held.ability):
            first, do, which = order, Do.USE, index
    if first == Order.SIMPLE:
        return make_move(Do.PLAY_ALL, 0)
    return make_move(do, which)


@inline
def worth_using(game: Game, data: GameData, policy: Policy, ability: int) -> bool:
    if data.abilities[ability].effect.plain:
        return True
    return ability_value(look_ahead(game, data, policy), game, data, policy, ability) > 0


@kernel
def ability_value(outlook: Outlook, game: Game, data: GameData, policy: Policy, ability: int) -> float:
    """What an activated ability gives, less the card that it may cost."""
    plan, card = policy.plans[ability], data.abilities[ability].card
    if plan.earns_turn and game.turn.extra_turns and not data.extra_turns_stack:
        return 0.0
    value = priced(outlook, plan.worth)
    if plan.sacrifice != Zone.PLAY:
        each_turn = yield_of(outlook, game.players[game.decision.seat], policy.cards[card])
        value -= each_turn * outlook.construct_turns
    if plan.sacrifice == Zone.VOID:
        value -= data.cards[card].honor
    return value
