"""The choices inside effects: which card, which branch, and whether at all."""

from simcore.ascension.kernel.codes import Ask, Do, Resource, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.instructions import Op
from simcore.ascension.kernel.policies.picking import pick_value, row_banish_value
from simcore.ascension.kernel.policies.ranking import WORST
from simcore.ascension.kernel.policies.stakes import preview, stake_value
from simcore.ascension.kernel.policies.tables import Policy
from simcore.ascension.kernel.policies.values import funds_in_sight, priced, situation_of
from simcore.ascension.kernel.rules.effects import frame_source
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.jit import inline, kernel


@kernel
def choose(game: Game, data: GameData, policy: Policy) -> Move:
    if game.decision.ask == Ask.PICK:
        return best_pick(game, data, policy)
    if game.decision.ask == Ask.MAY:
        return make_move(Do.BRANCH if accepts(game, data, policy) else Do.PASS, 0)
    best, which = WORST, 0
    for branch in range(game.decision.count):
        value = answer_value(game, data, policy, game.decision.step + 1 + branch)
        if value > best:
            best, which = value, branch
    return make_move(Do.BRANCH, which)


@kernel
def answer_value(game: Game, data: GameData, policy: Policy, step: int) -> int:
    source = frame_source(game.frames[game.depth - 1])
    return stake_value(game, data, policy, policy.stakes[step]) + preview(
        game, data, policy, source, policy.leads[step]
    )


@inline
def accepts(game: Game, data: GameData, policy: Policy) -> bool:
    ward = data.steps[game.decision.step].op == Op.MOVE  # which has no other use
    return ward or answer_value(game, data, policy, game.decision.step) > 0


@inline
def best_pick(game: Game, data: GameData, policy: Policy) -> Move:
    decision, situation = game.decision, situation_of(game, policy)
    step = data.steps[decision.step]
    runes = power = 0.0
    if step.op == Op.MOVE and decision.options[decision.count - 1].zone == Zone.ROW:
        runes, power = funds_in_sight(game, policy, Resource.RUNES), funds_in_sight(game, policy, Resource.POWER)
    best, which, tie_break = WORST, 0, game.players[decision.seat].stance.tie_break
    for index in range(decision.count):
        option = decision.options[index]
        if step.op == Op.MOVE and option.zone == Zone.ROW:
            value = row_banish_value(game, data, policy, situation, option.position, runes, power)
        else:
            value = pick_value(game, data, policy, situation, step, option)
        if value > best or (value == best and index ^ tie_break < which ^ tie_break):
            best, which = value, index
    if step.optional and best + priced(policy.outlooks[situation], policy.stakes[decision.step]) <= 0:
        return make_move(Do.PASS, 0)
    return make_move(Do.OPTION, which)
