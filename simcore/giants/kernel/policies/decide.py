"""Answers a decision by the policy of the race that has to make it, and plays turns that way."""

from simcore.giants.kernel.codes import Phase
from simcore.giants.kernel.data import GameData
from simcore.giants.kernel.policies.chance import at_random
from simcore.giants.kernel.policies.heuristic import think
from simcore.giants.kernel.policies.tables import Policy
from simcore.giants.kernel.rules.machine import advance, answer
from simcore.giants.kernel.state import Answer, Game, passing
from simcore.kernel.jit import kernel


@kernel
def decide(game: Game, data: GameData, policy: Policy) -> Answer:
    return at_random(game, data) if policy.random else think(game, data, policy)


@kernel
def play_turn(game: Game, data: GameData, policies: list[Policy]) -> None:
    """From the deal or a pause between turns, play to the next pause or the end. There is a policy for each race."""
    if game.phase == Phase.NEXT_TURN:
        answer(game, data, passing())
    advance(game, data)
    while game.phase < Phase.NEXT_TURN:
        answer(game, data, decide(game, data, policies[game.decider]))
        advance(game, data)
