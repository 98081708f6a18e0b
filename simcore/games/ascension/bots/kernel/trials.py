"""Judging by trying: a move is made on a copy of the game, the turn is played out, and the position is valued.

What the player cannot see is dealt anew. Only the move that is tried may turn up cards of the center deck, since the
luck of later refills would drown out what it did.
"""

from typing import NamedTuple

import numpy as np

from simcore.games.ascension.bots.kernel.choices import likeness_of, list_choices, move_of
from simcore.games.ascension.bots.kernel.copies import Trial
from simcore.games.ascension.bots.kernel.decide import play_on
from simcore.games.ascension.bots.kernel.doubtful import Moment, find_doubtful, list_due, moment_of, set_aside, terms_of
from simcore.games.ascension.bots.kernel.positions import WIN, next_hand_value, position_value
from simcore.games.ascension.bots.kernel.tables import Policy, Question
from simcore.games.ascension.bots.kernel.unseen import redeal, sort_unseen
from simcore.games.ascension.rules.codes import Ask, Do, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.streams import HALF, branch_off, skip_ahead

REDEALS = 3  # where luck has a part in the outcome
MOST_USES = 8  # of one ability in a row
LEAST_GAIN = 1.0  # in the policy's units, so that rounding is never a reason to pay
NO_MOVE = -1  # as a likeness


class Attempt(NamedTuple):
    """A move, by its likeness, to be made so many times at some moment."""

    likeness: int
    moment: int
    times: int
    answer: int  # to the first question after it that has to be tried, where 0 is the appraisal's


@inline
def make_attempt(likeness: int, moment: int, times: int, answer: int) -> Attempt:
    return Attempt(likeness, moment, times, answer)


@rare
def best_by_trial(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    """`move` is the appraisal's, which never takes an action that has to be tried."""
    policy = policies[trial.policy]
    if game.decision.ask != Ask.ACTION:
        # Of two answers that come to the same, the first is given, and so nothing is paid for nothing.
        list_choices(game, data, policy, trial.choices, make_move(Do.PASS, 0) if game.decision.ask == Ask.MAY else move)
        return best_answer(game, data, policies, trial) if trial.choices.count > 1 else move
    again = find_doubtful(game, data, policy, trial.choices, game.notes.repeating) if game.notes.repeats else move
    if game.notes.repeats and again.do != Do.PASS:
        game.notes.repeats -= 1
        return again
    game.notes.repeats = 0
    list_due(game, data, policy, trial.choices, move)
    return best_action(game, data, policies, trial, move) if trial.choices.count else move


@kernel
def take_copy(game: Game, data: GameData, trial: Trial) -> None:
    fork(trial.known, game, data)
    trial.known.journal.tracing = False
    sort_unseen(trial.known, data, game.decision.seat, trial.tally)


@inline
def best_answer(game: Game, data: GameData, policies: list[Policy], trial: Trial) -> Move:
    take_copy(game, data, trial)
    best, chosen = 0.0, 0
    for index in range(trial.choices.count):
        value = expected(
            data, policies, trial, move_of(trial.choices, index), make_attempt(NO_MOVE, Moment.NEVER, 0, 0)
        )
        if index == 0 or value > best + LEAST_GAIN:
            best, chosen = value, index
    return move_of(trial.choices, chosen)


@inline
def best_action(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    """The doubtful action that gains most, among those that would do no better later in the turn.

    Those that are not worth taking are set aside for this turn. So is an ability once it has been used as often as is
    best, or the luck of a redeal could keep it going for ever.
    """
    take_copy(game, data, trial)
    never, best, chosen = expected(data, policies, trial, move, make_attempt(NO_MOVE, Moment.NEVER, 0, 0)), -WIN, move
    game.notes.settled_at = moment_of(game, move)
    for index in range(trial.choices.count):
        action, likeness = move_of(trial.choices, index), trial.choices.listed[index].likeness
        now = best_repeated(data, policies, trial, move, likeness, Moment.PLAYING)
        times = trial.times
        if not is_due(data, policies, trial, move, action, now, never):
            set_aside(game, likeness)
        elif now - never > best:
            best, chosen, game.notes.repeating, game.notes.repeats = int(now - never), action, likeness, times - 1
    if best > -WIN and chosen.do == Do.USE:
        set_aside(game, game.notes.repeating)
    return chosen


@inline
def is_due(
    data: GameData, policies: list[Policy], trial: Trial, move: Move, action: Move, now: float, never: float
) -> bool:
    """What is free is done unless that is worse, and what has a price only if that is better."""
    terms, likeness = terms_of(trial.known, data, policies[trial.policy], action), likeness_of(trial.known, action)
    to_beat = now + (LEAST_GAIN if terms.free else -LEAST_GAIN)
    if never >= to_beat:
        return False
    for moment in range(moment_of(trial.known, move) + 1, Moment.NEVER if terms.timely and now < WIN / 2 else 0):
        if best_repeated(data, policies, trial, move, likeness, moment) > to_beat:
            return False
    return True


@kernel
def best_repeated(
    data: GameData, policies: list[Policy], trial: Trial, move: Move, likeness: int, moment: int
) -> float:
    """Another answer, or several uses, may gain what the plainest way does not."""
    best, answer = expected(data, policies, trial, move, make_attempt(likeness, moment, 1, 0)), 0
    exhausted, trial.times = trial.exhausted, 1
    for other in range(1, trial.answers):
        value = expected(data, policies, trial, move, make_attempt(likeness, moment, 1, other))
        if value > best:
            best, answer, exhausted = value, other, trial.exhausted
    for times in range(2, MOST_USES + 1):
        if exhausted:
            break
        value, exhausted = (
            expected(data, policies, trial, move, make_attempt(likeness, moment, times, answer)),
            trial.exhausted,
        )
        if value > best + LEAST_GAIN:
            best, trial.times = value, times
    return best


@kernel
def expected(data: GameData, policies: list[Policy], trial: Trial, move: Move, attempt: Attempt) -> float:
    """Every attempt of a turn gets the same redeals, and trying draws nothing from the game's own streams."""
    total, seat = 0.0, trial.known.decision.seat
    for number in range(REDEALS):
        fork(trial.fork, trial.known, data)
        skip_ahead(trial.fork.players[seat].policy_rng, number)
        branch_off(trial.rng, trial.fork.players[seat].policy_rng)
        redeal(trial.fork, data, seat, trial.rng)
        total += outcome(data, policies, trial, move, attempt)
        if not (number or trial.lucky):
            return total
    return total / REDEALS


@inline
def outcome(data: GameData, policies: list[Policy], trial: Trial, move: Move, attempt: Attempt) -> float:
    """Play the copy to the end of the turn or, in another player's turn, to their next action."""
    game, known, policy = trial.fork, trial.known, policies[trial.policy]
    own_turn, dealt, times, next_hand = known.decision.seat == known.turn.seat, luck_used(game, known), 0, 0.0
    trial.lucky, trial.exhausted, trial.answers, ended = False, True, 0, False
    while game.decision.ask < Ask.NEXT_TURN and (own_turn or game.decision.ask != Ask.ACTION):
        if game.decision.ask == Ask.ACTION:
            game.center_closed = True
            action = due(game, data, policy, trial, move, attempt, times)
            if action.do != Do.PASS:
                move, times, game.center_closed = action, times + 1, action.do == Do.TAKE
            elif move.do == Do.PASS:
                next_hand, trial.lucky, ended = (
                    next_hand_value(game, known, data, policy),
                    luck_used(game, known) != dealt,
                    True,
                )
        elif times == 1 and not (trial.answers or game.center_closed):
            move = answer_for(game, data, policy, trial, move, attempt.answer)
        move = play_on(game, data, policies, trial.seating, move)
    trial.lucky |= not ended and luck_used(game, known) != dealt
    return position_value(game, known, data, policy) + next_hand


@inline
def answer_for(game: Game, data: GameData, policy: Policy, trial: Trial, move: Move, answer: int) -> Move:
    if game.decision.seat != game.turn.seat or policy.questions[game.decision.step] != Question.TRIED:
        return move
    list_choices(game, data, policy, trial.others, move)
    trial.answers = trial.others.count
    return move_of(trial.others, min(answer, trial.others.count - 1))


@inline
def due(game: Game, data: GameData, policy: Policy, trial: Trial, move: Move, attempt: Attempt, times: int) -> Move:
    """The attempt's move if it is to be made now, and else a pass."""
    if (
        attempt.times == 0
        or (times == 0 and moment_of(game, move) < attempt.moment)
        or (times == attempt.times and not trial.exhausted)
    ):
        return make_move(Do.PASS, 0)
    action = find_doubtful(game, data, policy, trial.others, attempt.likeness)
    if times < attempt.times:
        return action
    trial.exhausted = action.do == Do.PASS
    return make_move(Do.PASS, 0)


@inline
def luck_used(game: Game, known: Game) -> int:
    """A number that changes whenever a card that the deciding player could not see is turned up."""
    player = game.players[known.decision.seat]
    streams = game.center_shuffles.position ^ game.chance.position ^ player.shuffles.position
    revealed = player.piles[Zone.DECK].size + player.looks + game.turn.spilled
    return int(np.int64(streams >> HALF)) + revealed
