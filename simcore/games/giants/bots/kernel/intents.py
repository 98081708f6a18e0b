"""The best use of each command that takes long to work out. It is kept, since that command may be the one to play."""

from simcore.games.giants.bots.kernel.bargaining import best_trade
from simcore.games.giants.bots.kernel.marching import Option, best_move
from simcore.games.giants.bots.kernel.slaying import best_raid
from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.notes import Plan
from simcore.games.giants.rules.codes import Command
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.state import Answer, Game, make_answer
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel


@kernel
def best_use(game: Game, data: GameData, policy: Policy, command: int, budget: int) -> Option:
    """Of Move, Trade, or the giantslayers of a Rest. Playing Attack changes the odds, so that is worked out again."""
    plan = game.players[game.turn.race].plan
    intent = plan.intents[command]
    if not has(plan.intended, command) or intent.budget != budget:
        intend(plan, command, budget, work_out(game, data, policy, command, budget))
    return Option(intent.value, make_answer(intent.which, intent.where, intent.army))


@inline
def intend(plan: Plan, command: int, budget: int, best: Option) -> None:
    intent = plan.intents[command]
    intent.budget, intent.value = budget, best.value
    intent.which, intent.where, intent.army = best.answer
    plan.intended |= 1 << command


@inline
def work_out(game: Game, data: GameData, policy: Policy, command: int, budget: int) -> Option:
    if command == Command.MOVE:
        return best_move(game, data, policy, budget)
    if command == Command.REST:
        return best_raid(game, data, policy, budget)
    return best_trade(game, data, policy, budget)


@inline
def carry_out(game: Game, data: GameData, policy: Policy, command: int) -> Answer:
    """What was worked out holds until something has been done, by the command itself or by an effect."""
    plan = game.players[game.turn.race].plan
    plan.intended *= game.turn.command == command
    given = best_use(game, data, policy, command, game.turn.budget).answer
    plan.intended = 0
    return given
