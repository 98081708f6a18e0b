"""Second thoughts on a policy's answer: a slip, or a search among the commands by playing the game out."""

from typing import Annotated

from simcore.giants.kernel.codes import NOTHING, RACES, Phase
from simcore.giants.kernel.data import GameData
from simcore.giants.kernel.policies.chance import another_answer
from simcore.giants.kernel.policies.commanding import best_command
from simcore.giants.kernel.policies.decide import play_on
from simcore.giants.kernel.policies.goals import make_plan
from simcore.giants.kernel.policies.tables import Policies, Seating
from simcore.giants.kernel.policies.unseen import redeal
from simcore.giants.kernel.rules.legal import options
from simcore.giants.kernel.rules.scoring import standing
from simcore.giants.kernel.state import Answer, Game, pick
from simcore.kernel.bits import has
from simcore.kernel.contest import Contest, chosen, close_redeal, merit, open_contest, undecided
from simcore.kernel.jit import kernel, rare
from simcore.kernel.records import Record
from simcore.kernel.seats import Seat, slips

COMMANDS_TRIED = 3
CLOSE_GAME = 0.5  # a margin that is this share of an average score


class Search(Record):
    """Room to search in."""

    contest: Contest
    commands: Annotated[list[int], COMMANDS_TRIED]
    seating: Seating  # a searcher does not know the others' policies, and takes them to play as it would
    guess: Game
    fork: Game


@rare
def reconsider(
    game: Game, data: GameData, policies: list[Policies], seat: Seat, search: Search, given: Answer
) -> Answer:
    if slips(seat, game.players[game.decider].whims):
        game.players[game.decider].plan.move_budget = NOTHING
        return another_answer(game, data, given)
    if seat.rollouts == 0 or game.phase != Phase.COMMAND:
        return given
    for race in range(RACES):
        search.seating.races[race].policy, search.seating.races[race].plain = seat.policy, True
    contest = search.contest
    open_contest(contest, list_commands(game, data, policies[seat.policy], search, given.which), seat.rollouts)
    while undecided(contest):
        guess_unseen(game, data, policies[seat.policy], search)
        for option in range(contest.options):
            if has(contest.running, option):
                contest.merits[option] = roll_out(data, policies, search, search.commands[option])
        close_redeal(contest)
    return pick(search.commands[chosen(contest)])


@kernel
def list_commands(game: Game, data: GameData, policy: Policies, search: Search, first: int) -> int:
    """The policy's own command and its next best, and how many that makes."""
    make_plan(game, data, policy.races[game.decider], game.decider)
    search.commands[0], count = first, 1
    others = options(game, data) & ~(1 << first)
    while others and count < COMMANDS_TRIED:
        search.commands[count] = best_command(game, data, policy.races[game.decider], others)
        others &= ~(1 << search.commands[count])
        count += 1
    return count


@kernel
def guess_unseen(game: Game, data: GameData, policy: Policies, search: Search) -> None:
    search.guess = game
    redeal(search.guess, data, game.decider, game.players[game.decider].whims)
    # The others' plans are their own thoughts, and no more to be seen than their spells.
    for race in range(RACES):
        if race != game.decider and data.races[race].played:
            make_plan(search.guess, data, policy.races[race], race)


@kernel
def roll_out(data: GameData, policies: list[Policies], search: Search, command: int) -> float:
    search.fork = search.guess
    fork, race = search.fork, search.guess.decider
    given = pick(command)
    while fork.phase != Phase.GAME_OVER:
        given = play_on(fork, data, policies, search.seating, given)
    rival = data.order[int(data.order[0] == race)]
    for seat in range(data.players):
        if data.order[seat] != race and standing(fork, data, data.order[seat]) > standing(fork, data, rival):
            rival = data.order[seat]
    won, margin = standing(fork, data, race) > standing(fork, data, rival), fork.players[race].points
    margin -= fork.players[rival].points
    return 0.0 if fork.capped else merit(won, margin, CLOSE_GAME * (data.pool_1 + data.pool_2) / data.players)
