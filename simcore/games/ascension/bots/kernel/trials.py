"""Judging by trying: a move is made on a copy of the game, the turn is played out, and the position is valued.

What the player cannot see is dealt anew. Only the move that is tried may turn up cards of the center deck, since the
luck of later refills would drown out what it did.
"""

from typing import NamedTuple

import numpy as np

from simcore.games.ascension.bots.kernel.choices import likeness_of, list_choices, move_of
from simcore.games.ascension.bots.kernel.copies import REDEALS, Trial
from simcore.games.ascension.bots.kernel.decide import play_on
from simcore.games.ascension.bots.kernel.doubtful import Moment, find_doubtful, list_due, moment_of, set_aside, terms_of
from simcore.games.ascension.bots.kernel.positions import WIN, next_hand_value, position_value
from simcore.games.ascension.bots.kernel.tables import POINT, Policy, Question
from simcore.games.ascension.bots.kernel.unseen import redeal, sort_unseen
from simcore.games.ascension.rules.codes import Ask, Do, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.streams import HALF, branch_off, skip_ahead

MOST_USES = 8  # of one ability in a row
LEAST_GAIN = 1.0  # in the policy's units, so that rounding is never a reason to pay
CLEARLY = 3 * POINT  # a lead, summed over the redeals so far, that the others hardly ever reverse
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


@inline
def no_attempt() -> Attempt:
    return make_attempt(NO_MOVE, Moment.NEVER, 0, 0)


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
def take_copy(game: Game, data: GameData, trial: Trial, usual: Move) -> None:
    fork(trial.known, game, data)
    trial.known.journal.tracing = False
    sort_unseen(trial.known, data, game.decision.seat, trial.tally)
    trial.usual.do, trial.usual.which, trial.usual.redeals = usual.do, usual.which, 0


@inline
def best_answer(game: Game, data: GameData, policies: list[Policy], trial: Trial) -> Move:
    take_copy(game, data, trial, move_of(trial.choices, 0))
    best, chosen = 0.0, 0
    for index in range(1, trial.choices.count):
        gain = expected_gain(data, policies, trial, move_of(trial.choices, index), no_attempt(), best)
        if gain > best + LEAST_GAIN:
            best, chosen = gain, index
    return move_of(trial.choices, chosen)


@inline
def best_action(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    """The doubtful action that gains most, among those that would do no better later in the turn.

    Those that are not worth taking are set aside for this turn. So is an ability once it has been used as often as is
    best, or the luck of a redeal could keep it going for ever.
    """
    take_copy(game, data, trial, move)
    best, chosen = -WIN, move
    game.notes.settled_at = moment_of(game, move)
    for index in range(trial.choices.count):
        action, likeness = move_of(trial.choices, index), trial.choices.listed[index].likeness
        now = best_repeated(data, policies, trial, move, make_attempt(likeness, Moment.PLAYING, 1, 0), 0.0)
        times = trial.times
        if not is_due(data, policies, trial, move, action, now):
            set_aside(game, likeness)
        elif now > best:
            best, chosen, game.notes.repeating, game.notes.repeats = int(now), action, likeness, times - 1
    if best > -WIN and chosen.do == Do.USE:
        set_aside(game, game.notes.repeating)
    return chosen


@inline
def is_due(data: GameData, policies: list[Policy], trial: Trial, move: Move, action: Move, now: float) -> bool:
    """What is free is done unless that is worse, and what has a price only if that is better."""
    terms, likeness = terms_of(trial.known, data, policies[trial.policy], action), likeness_of(trial.known, action)
    to_beat = now + (LEAST_GAIN if terms.free else -LEAST_GAIN)
    if to_beat <= 0:
        return False
    for moment in range(moment_of(trial.known, move) + 1, Moment.NEVER if terms.timely and now < WIN / 2 else 0):
        if best_repeated(data, policies, trial, move, make_attempt(likeness, moment, 1, 0), to_beat) > to_beat:
            return False
    return True


@kernel
def best_repeated(
    data: GameData, policies: list[Policy], trial: Trial, move: Move, plainest: Attempt, to_beat: float
) -> float:
    """Another answer, or several uses, may gain what the plainest way does not."""
    best, answer = expected_gain(data, policies, trial, move, plainest, to_beat), 0
    likeness, moment, exhausted, trial.times = plainest.likeness, plainest.moment, trial.exhausted, 1
    for other in range(1, trial.answers):
        gain = expected_gain(data, policies, trial, move, make_attempt(likeness, moment, 1, other), best)
        if gain > best:
            best, answer, exhausted = gain, other, trial.exhausted
    for times in range(2, MOST_USES + 1):
        if exhausted:
            break
        gain = expected_gain(data, policies, trial, move, make_attempt(likeness, moment, times, answer), best)
        exhausted = trial.exhausted
        if gain > best + LEAST_GAIN:
            best, trial.times = gain, times
    return best


@kernel
def expected_gain(
    data: GameData, policies: list[Policy], trial: Trial, move: Move, attempt: Attempt, to_beat: float
) -> float:
    """Over the usual move, on the same redeals. No more are dealt once it is plain how that compares with `to_beat`."""
    total = first = 0.0
    for number in range(REDEALS):
        usual = usual_outcome(data, policies, trial, number)
        gain = outcome_of_redeal(data, policies, trial, move, attempt, number) - usual
        total, first = total + gain, first if number else gain
        mean = total / (number + 1)
        steady = abs(gain - first) < LEAST_GAIN if number else not (trial.lucky or trial.usual.lucky)
        if steady or abs(mean - to_beat) * (number + 1) > CLEARLY:
            break
    return mean


@inline
def usual_outcome(data: GameData, policies: list[Policy], trial: Trial, number: int) -> float:
    usual = trial.usual
    if number == usual.redeals and (number == 0 or usual.lucky):
        move = make_move(usual.do, usual.which)
        usual.outcomes[number] = outcome_of_redeal(data, policies, trial, move, no_attempt(), number)
        usual.lucky, usual.redeals = trial.lucky or number > 0, number + 1
    return usual.outcomes[number * usual.lucky]


@kernel
def outcome_of_redeal(
    data: GameData, policies: list[Policy], trial: Trial, move: Move, attempt: Attempt, number: int
) -> float:
    """Every attempt of a turn gets the same redeals, and trying draws nothing from the game's own streams."""
    seat = trial.known.decision.seat
    fork(trial.fork, trial.known, data)
    skip_ahead(trial.fork.players[seat].policy_rng, number)
    branch_off(trial.rng, trial.fork.players[seat].policy_rng)
    redeal(trial.fork, data, seat, trial.rng)
    return outcome(data, policies, trial, move, attempt)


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
