"""Answers a decision by the policy of the seat that has to make it, and plays on that way."""

from simcore.games.ascension.bots.kernel.doubts import in_doubt, near_the_end
from simcore.games.ascension.bots.kernel.playing import next_play
from simcore.games.ascension.bots.kernel.priority import covered_by_lists, first_affordable, first_listed
from simcore.games.ascension.bots.kernel.remembering import catch_up
from simcore.games.ascension.bots.kernel.spending import best_billed, best_dream, best_spend, for_whom
from simcore.games.ascension.bots.kernel.stakes import choose
from simcore.games.ascension.bots.kernel.tables import Policy, Seating, Style
from simcore.games.ascension.bots.kernel.watching import read_table
from simcore.games.ascension.rules.codes import Ask, Do
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.machine import advance, answer, count_moves, legal_move, may_pass
from simcore.games.ascension.rules.state import NEW_TURN, Game, Move, make_move
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.streams import below

AGAIN = -1  # in place of a move: only decide again


@kernel
def play_on(game: Game, data: GameData, policies: list[Policy], seating: Seating, move: Move) -> Move:
    """Make a move and play on, to the pause between turns or to the end of the game.

    It stops sooner at a decision that needs a second look, or is that of a seat that is not plain, and returns what
    the appraisal would do.
    """
    while True:
        if move.do != AGAIN:
            answer(game, data, move)
            advance(game, data)
        if game.decision.ask >= Ask.NEXT_TURN:
            catch_up(game, data, policies[0])
            return make_move(Do.PASS, 0)
        seat = seating.seats[game.decision.seat]
        policy = policies[seat.policy]
        move = decide(game, data, policy)
        if not seat.plain or near_the_end(game, data, policy, move) or (policy.tries and in_doubt(game, data, policy)):
            return move


@inline
def decide(game: Game, data: GameData, policy: Policy) -> Move:
    catch_up(game, data, policy)
    if policy.style == Style.RANDOM:
        return at_random(game, data)
    if game.decision.ask == Ask.ACTION:
        return next_action(game, data, policy)
    if policy.style == Style.PRIORITY and covered_by_lists(game, data):
        move = first_listed(game, data, policy)
        if move.do != Do.PASS or may_pass(game, data):
            return move
    return choose(game, data, policy)


@inline
def next_action(game: Game, data: GameData, policy: Policy) -> Move:
    if game.changes.slots & NEW_TURN:
        read_table(game, data, policy)
    move = next_play(game, data, policy)
    slots = game.turn.affordable & ~game.notes.barred[Do.TAKE]
    if move.do == Do.PASS and policy.style == Style.PRIORITY:
        move, slots = first_affordable(game, data, policy), 0
    elif move.do == Do.PASS and game.turn.billed | game.turn.dreams:
        move, slots = unusual_purchase(game, data, policy), slots & ~game.turn.billed
    if move.do == Do.PASS:
        move = best_spend(game, data, policy, slots)
        if data.teams and move.do == Do.TAKE:
            move = for_whom(game, data, policy, move.which)
    return move


@kernel
def unusual_purchase(game: Game, data: GameData, policy: Policy) -> Move:
    """Dreams come first, since a vision may change what there is to spend."""
    move = best_dream(game, data, policy) if game.turn.dreams else make_move(Do.PASS, 0)
    return best_billed(game, data, policy) if move.do == Do.PASS else move


@rare
def at_random(game: Game, data: GameData) -> Move:
    """Any legal move with the same chance, but the turn is ended only when there is nothing else to do."""
    count = count_moves(game, data)
    if game.decision.ask != Ask.ACTION and may_pass(game, data):
        count += 1
    if count == 0:
        return make_move(Do.PASS, 0)
    return legal_move(game, data, below(game.players[game.decision.seat].policy_rng, count))
