"""Second thoughts on a policy's choice: a slip, or a search that plays the game out after each alternative."""

from simcore.games.ascension.bots.kernel.choices import (
    Choices,
    list_choices,
    move_of,
    offer,
    offer_each,
    spends,
    start_with,
    usable_abilities,
)
from simcore.games.ascension.bots.kernel.copies import Trial
from simcore.games.ascension.bots.kernel.deliberating import play_with_care
from simcore.games.ascension.bots.kernel.ranking import monsters
from simcore.games.ascension.bots.kernel.tables import Policy, Seating
from simcore.games.ascension.bots.kernel.unseen import CardCounts, redeal, sort_unseen
from simcore.games.ascension.rules.codes import Ask, Do, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.sides import margin, wins
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.games.ascension.rules.teams import givable
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.records import Record
from simcore.kernel.search import MAX_OPTIONS, Contest, Seat, chosen, close_redeal, errs, merit, open_contest, undecided
from simcore.kernel.streams import Stream, below, branch_off

CLOSE_GAME = 0.4  # a margin that is this share of the pool for each player


class Search(Record):
    """Room to search in."""

    choices: Choices  # the first is the policy's own
    contest: Contest
    rng: Stream
    tally: CardCounts
    seating: Seating  # a searcher does not know the others' policies, and takes them to play as it would
    known: Game
    fork: Game
    trial: Trial


@inline
def play_turn(game: Game, data: GameData, policies: list[Policy], seating: Seating, search: Search) -> None:
    """With no decision waiting, play to the next pause between turns or to the end of the game."""
    move = play_with_care(game, data, policies, seating, search.trial, make_move(Do.PASS, 0))
    while game.decision.ask < Ask.NEXT_TURN:
        move = reconsider(game, data, policies, seating.seats[game.decision.seat], search, move)
        move = play_with_care(game, data, policies, seating, search.trial, move)


@rare
def reconsider(game: Game, data: GameData, policies: list[Policy], seat: Seat, search: Search, move: Move) -> Move:
    list_alternatives(game, data, policies[seat.policy], search.choices, move)
    policy_rng, count, option = game.players[game.decision.seat].policy_rng, search.choices.count, 0
    if count > 1 and errs(seat, policy_rng):
        option = 1 + below(policy_rng, count - 1)
    elif count > 1 and seat.rollouts:
        for other in range(data.players):
            search.seating.seats[other].policy, search.seating.seats[other].plain = seat.policy, True
        option = best_by_rollouts(game, data, policies, search, seat.rollouts)
    return move_of(search.choices, option)


@kernel
def best_by_rollouts(game: Game, data: GameData, policies: list[Policy], search: Search, rollouts: int) -> int:
    contest, seat = search.contest, game.decision.seat
    fork(search.known, game, data)
    search.known.journal.tracing = False
    sort_unseen(search.known, data, seat, search.tally)
    open_contest(contest, search.choices.count, rollouts)
    while undecided(contest):
        branch_off(search.rng, game.players[seat].policy_rng)
        redeal(search.known, data, seat, search.rng)
        for option in range(search.choices.count):
            if has(contest.running, option):
                contest.merits[option] = roll_out(data, policies, search, move_of(search.choices, option))
        close_redeal(contest)
    return chosen(contest)


@kernel
def roll_out(data: GameData, policies: list[Policy], search: Search, move: Move) -> float:
    fork(search.fork, search.known, data)
    game, seat = search.fork, search.known.decision.seat
    while game.decision.ask != Ask.GAME_OVER:
        move = play_with_care(game, data, policies, search.seating, search.trial, move)
    close = CLOSE_GAME * data.honor_pool / data.players
    return 0.0 if game.capped else merit(wins(game, data, seat), margin(game, data, seat), close)


@kernel
def list_alternatives(game: Game, data: GameData, policy: Policy, choices: Choices, move: Move) -> None:
    """The policy's move and the different things that it could do instead. The order of play is not among them."""
    if game.decision.ask != Ask.ACTION:
        list_choices(game, data, policy, choices, move)
    else:
        start_with(game, data, policy, choices, move)
        offer_each(game, data, policy, choices, Do.DREAM, game.turn.dreams * (move.do == Do.DREAM))
        if spends(game, move):
            list_spending(game, data, policy, choices, move)
    choices.count = min(choices.count, MAX_OPTIONS)


@inline
def list_spending(game: Game, data: GameData, policy: Policy, choices: Choices, move: Move) -> None:
    """Other uses for the same funds, and what the policy has left unused. It may pass, unless that wastes a monster."""
    player, slots = game.players[game.decision.seat], game.turn.affordable
    fights = move.do == Do.TAKE and has(monsters(game), move.which)
    if move.do != Do.PASS:
        slots &= monsters(game) if fights else ~monsters(game)
    if 0 < game.pool <= policy.ending_pool if fights else not game.turn.affordable & monsters(game):
        offer(game, data, policy, choices, Do.PASS, 0)
    offer_each(game, data, policy, choices, Do.TAKE, slots)
    if (move.do == Do.TAKE or move.do == Do.GIVE) and has(givable(game, data), move.which):
        offer(game, data, policy, choices, Do.GIVE, move.which)
    offer_each(game, data, policy, choices, Do.USE, usable_abilities(game, data) & ~(player.priced * fights))
    for position in range(player.piles[Zone.HAND].size):
        offer(game, data, policy, choices, Do.PLAY, position)
