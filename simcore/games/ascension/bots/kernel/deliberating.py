"""Playing on with second looks: at what the appraisal does not understand, and at a turn that can end the game."""

from simcore.games.ascension.bots.kernel.copies import Trial, seat_everywhere
from simcore.games.ascension.bots.kernel.decide import play_on
from simcore.games.ascension.bots.kernel.doubts import in_doubt, near_the_end
from simcore.games.ascension.bots.kernel.last_turn import last_turn_move
from simcore.games.ascension.bots.kernel.tables import Policy, Seating
from simcore.games.ascension.bots.kernel.trials import best_by_trial
from simcore.games.ascension.rules.codes import Ask
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.state import Game, Move
from simcore.kernel.jit import inline, kernel


@inline
def play_with_care(
    game: Game, data: GameData, policies: list[Policy], seating: Seating, trial: Trial, move: Move
) -> Move:
    """Make a move and play on, to the pause between turns or to the end of the game.

    It stops sooner at a decision of a seat that may slip or search, and returns what that seat's policy would do.
    """
    while True:
        move = play_on(game, data, policies, seating, move)
        if game.decision.ask >= Ask.NEXT_TURN:
            return move
        seat = seating.seats[game.decision.seat]
        move = deliberate(game, data, policies, seat.policy, trial, move)
        if not seat.plain:
            return move


@kernel
def deliberate(game: Game, data: GameData, policies: list[Policy], policy_index: int, trial: Trial, move: Move) -> Move:
    """A policy's final answer, given the appraisal's."""
    policy = policies[policy_index]
    seat_everywhere(trial, policy_index)
    appraised = move
    if policy.tries and in_doubt(game, data, policy):
        move = best_by_trial(game, data, policies, trial, move)
    trial.overruled = move.do != appraised.do or move.which != appraised.which
    game.notes.far_from_win *= not trial.overruled
    return last_turn_move(game, data, policies, trial, move) if near_the_end(game, data, policy, move) else move
