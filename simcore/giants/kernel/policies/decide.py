"""Answers a decision by the policy of the race that has to make it, and plays on that way."""

from simcore.giants.kernel.codes import NOBODY, Phase
from simcore.giants.kernel.data import GameData
from simcore.giants.kernel.policies.chance import at_random
from simcore.giants.kernel.policies.heuristic import think
from simcore.giants.kernel.policies.tables import Policies, Policy, Seating
from simcore.giants.kernel.rules.machine import advance, answer
from simcore.giants.kernel.state import Answer, Game, passing
from simcore.kernel.jit import kernel


@kernel
def decide(game: Game, data: GameData, policy: Policy) -> Answer:
    return at_random(game, data) if policy.random else think(game, data, policy)


@kernel
def play_on(game: Game, data: GameData, policies: list[Policies], seating: Seating, given: Answer) -> Answer:
    """Give an answer and play on, to the pause between turns or to the end of the game.

    It stops sooner at a decision of a seat that may slip or search, and returns what that seat's policy would do.
    """
    while True:
        # The deal leaves no decision to answer.
        if game.decider != NOBODY or game.phase != Phase.DRAFT:
            answer(game, data, given)
        advance(game, data)
        if game.phase >= Phase.NEXT_TURN:
            return passing()
        seat = seating.races[game.decider]
        given = decide(game, data, policies[seat.policy].races[game.decider])
        if not seat.plain:
            return given
