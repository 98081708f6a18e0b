"""Second thoughts on a policy's choice: a slip, or a search that plays the game out after each alternative."""

from typing import Annotated

from simcore.ascension.kernel.codes import ZONES, Ask, Do, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.forks import fork
from simcore.ascension.kernel.instructions import Op
from simcore.ascension.kernel.policies.decide import play_on
from simcore.ascension.kernel.policies.ranking import monsters
from simcore.ascension.kernel.policies.tables import Policy, Seating
from simcore.ascension.kernel.policies.unseen import Tally, redeal, sort_unseen
from simcore.ascension.kernel.rules.abilities import ready, usable
from simcore.ascension.kernel.rules.legal import may_pass
from simcore.ascension.kernel.rules.sides import lead, wins
from simcore.ascension.kernel.rules.teams import givable
from simcore.ascension.kernel.state import Game, Move, make_move
from simcore.kernel.bits import has
from simcore.kernel.contest import MAX_OPTIONS, Contest, chosen, close_redeal, merit, open_contest, undecided
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.records import Record
from simcore.kernel.seats import Seat, slips
from simcore.kernel.streams import Stream, below, branch_off

CLOSE_GAME = 0.4  # a margin that is this share of the pool for each player


class Choice(Record):
    do: int
    which: int
    likeness: int  # choices with the same one do the same


class Search(Record):
    """Room to search in."""

    count: int
    choices: Annotated[list[Choice], MAX_OPTIONS]  # the first is the policy's own
    contest: Contest
    luck: Stream
    tally: Tally
    seating: Seating  # a searcher does not know the others' policies, and takes them to play as it would
    known: Game
    fork: Game


@inline
def play_turn(game: Game, data: GameData, policies: list[Policy], seating: Seating, search: Search) -> None:
    """With no decision waiting, play to the next pause between turns or to the end of the game."""
    move = play_on(game, data, policies, seating, make_move(Do.PASS, 0))
    while game.decision.ask < Ask.NEXT_TURN:
        move = reconsider(game, data, policies, seating.seats[game.decision.seat], search, move)
        move = play_on(game, data, policies, seating, move)


@rare
def reconsider(game: Game, data: GameData, policies: list[Policy], seat: Seat, search: Search, move: Move) -> Move:
    list_choices(game, data, policies[seat.policy], search, move)
    whims, option = game.players[game.decision.seat].whims, 0
    if search.count > 1 and slips(seat, whims):
        option = 1 + below(whims, search.count - 1)
    elif search.count > 1 and seat.rollouts:
        for other in range(data.players):
            search.seating.seats[other].policy, search.seating.seats[other].plain = seat.policy, True
        option = best_by_rollouts(game, data, policies, search, seat.rollouts)
    return make_move(search.choices[option].do, search.choices[option].which)


@kernel
def best_by_rollouts(game: Game, data: GameData, policies: list[Policy], search: Search, rollouts: int) -> int:
    contest, seat = search.contest, game.decision.seat
    fork(search.known, game, data)
    search.known.journal.tracing = False
    sort_unseen(search.known, data, seat, search.tally)
    open_contest(contest, search.count, rollouts)
    while undecided(contest):
        branch_off(search.luck, game.players[seat].whims)
        redeal(search.known, data, seat, search.luck)
        for option in range(search.count):
            if has(contest.running, option):
                contest.merits[option] = roll_out(data, policies, search, search.choices[option])
        close_redeal(contest)
    return chosen(contest)


@kernel
def roll_out(data: GameData, policies: list[Policy], search: Search, choice: Choice) -> float:
    fork(search.fork, search.known, data)
    game, seat, move = search.fork, search.known.decision.seat, make_move(choice.do, choice.which)
    while game.decision.ask != Ask.GAME_OVER:
        move = play_on(game, data, policies, search.seating, move)
    margin, close = lead(game, data, seat), CLOSE_GAME * data.honor_pool / data.players
    return 0.0 if game.capped else merit(wins(game, data, seat), margin, close)


@kernel
def list_choices(game: Game, data: GameData, policy: Policy, search: Search, move: Move) -> None:
    """The policy's move and the different things that it could do instead. The order of play is not among them."""
    decision, search.count = game.decision, 0
    offer(game, data, policy, search, move.do, move.which)
    if decision.ask == Ask.ACTION:
        if spends(game, move):
            list_spending(game, data, policy, search, move)
        for position in range(game.players[decision.seat].dreamscape.size if move.do == Do.DREAM else 0):
            if has(game.turn.dreams, position):
                offer(game, data, policy, search, Do.DREAM, position)
        return
    if decision.ask == Ask.PICK and is_blind(data, decision.step):
        return
    if may_pass(game, data):
        offer(game, data, policy, search, Do.PASS, 0)
    for index in range(1 if decision.ask == Ask.MAY else decision.count):
        offer(game, data, policy, search, Do.OPTION if decision.ask == Ask.PICK else Do.BRANCH, index)


@inline
def is_blind(data: GameData, step: int) -> bool:
    """The opening dreams are kept before the row and the hands are seen, and a deck's cards move in a redeal."""
    looks = data.steps[step].op == Op.MOVE and has(data.selectors[data.steps[step].target].zones, Zone.WHOLE_DECK)
    return looks or step == data.draft


@inline
def spends(game: Game, move: Move) -> bool:
    """Whether a move pays for something or ends the turn."""
    priced = move.do == Do.USE and has(game.players[game.decision.seat].priced, move.which)
    return game.decision.ask == Ask.ACTION and (
        move.do == Do.TAKE or move.do == Do.GIVE or move.do == Do.PASS or priced
    )


@inline
def list_spending(game: Game, data: GameData, policy: Policy, search: Search, move: Move) -> None:
    """Other uses for the same funds. Ending the turn is one, unless that would just waste a monster."""
    player, slots = game.players[game.decision.seat], game.turn.affordable
    fights = move.do == Do.TAKE and has(monsters(game), move.which)
    if move.do != Do.PASS:
        slots &= monsters(game) if fights else ~monsters(game)
    if 0 < game.pool <= policy.largest_reward if fights else not game.turn.affordable & monsters(game):
        offer(game, data, policy, search, Do.PASS, 0)
    for slot in range(data.slots):
        if has(slots, slot):
            offer(game, data, policy, search, Do.TAKE, slot)
    if (move.do == Do.TAKE or move.do == Do.GIVE) and has(givable(game, data), move.which):
        offer(game, data, policy, search, Do.GIVE, move.which)
    for index in range(0 if fights else player.in_force_count):
        if has(player.priced & ready(player), index) and usable(game, data, player.in_force[index]):
            offer(game, data, policy, search, Do.USE, index)


@kernel
def offer(game: Game, data: GameData, policy: Policy, search: Search, do: int, which: int) -> None:
    """Add a choice, unless it is listed already or the policy's style forbids it."""
    what, forbidden = which * (do != Do.PASS), False
    if do == Do.TAKE or do == Do.GIVE:
        what = game.market.cards[which]
        forbidden = policy.cards[what].shunned != 0
    elif do == Do.DREAM:
        what = game.players[game.decision.seat].dreamscape.cards[which]
        forbidden = policy.cards[what].shunned != 0
    elif do == Do.OPTION:
        option = game.decision.options[which]
        what = (option.position if option.zone == Zone.SEATS else option.card) * ZONES + option.zone
        forbidden = data.steps[game.decision.step].op == Op.TAKE and policy.cards[option.card].shunned != 0
    likeness = what * (Do.DREAM + 1) + do
    for listed in range(search.count):
        forbidden |= search.choices[listed].likeness == likeness
    if search.count == 0 or (search.count < MAX_OPTIONS and not forbidden):
        choice = search.choices[search.count]
        choice.do, choice.which, choice.likeness = do, which, likeness
        search.count += 1
