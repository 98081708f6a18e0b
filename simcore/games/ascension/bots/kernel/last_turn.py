"""The last seat works out a turn that can end the game: it takes a certain win, and without one it plays on."""

from simcore.games.ascension.bots.kernel.certainty import NO_WIN, ask_again, has_won, winning_move
from simcore.games.ascension.bots.kernel.choices import is_blind, list_choices, move_of
from simcore.games.ascension.bots.kernel.copies import Trial
from simcore.games.ascension.bots.kernel.decide import play_on
from simcore.games.ascension.bots.kernel.doubts import is_routine, may_empty_pool
from simcore.games.ascension.bots.kernel.reach import reach_of
from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.bots.kernel.unseen import blank_unseen
from simcore.games.ascension.rules.codes import Ask, Do
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.sides import lead, wins
from simcore.games.ascension.rules.state import ALL_SLOTS, NO_SIDE, Game, Move, make_move
from simcore.kernel.jit import inline, kernel, rare

LAST_POSITION = 62  # of a hand, that a set can hold


@kernel
def last_turn_move(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    policy = policies[trial.policy]
    if (has_won(game, data, policy) and keeps_its_honor(game, data, policy, move)) or is_blind(game, data):
        return move
    reach = reach_of(game, data, policy)
    if reach.tokens >= game.pool:
        if is_routine(game, data, policy, move) and not empties_pool(game, data, policies, trial, move):
            return move
        hopeful = lead(game, data, game.turn.seat) + reach.honor >= 0
        winning = winning_move(game, data, policies, trial, move) if hopeful else make_move(NO_WIN, 0)
        if winning.do != NO_WIN:
            play_for_win(game, True)
            return winning
    play_for_win(game, False)
    # A leader who never takes honor would otherwise be waited for until the game is capped.
    if not 0 < game.pool <= reach.tokens or 2 * game.players[game.turn.seat].turns > data.max_turns:
        return move
    return without_ending(game, data, policies, trial, move)


@inline
def play_for_win(game: Game, certain: bool) -> None:
    if game.notes.last_turn != certain:
        game.notes.last_turn, game.changes.slots = certain, ALL_SLOTS


@inline
def keeps_its_honor(game: Game, data: GameData, policy: Policy, move: Move) -> bool:
    if move.do == Do.TAKE:
        card = game.market.cards[move.which]
        return data.cards[card].honor >= 0 and not policy.cards[card].tried_take
    return game.decision.ask == Ask.ACTION and (move.do == Do.PLAY_ALL or move.do == Do.PASS)


@rare
def without_ending(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    """The policy's first choice among the moves that leave honor in the pool."""
    if not empties_pool(game, data, policies, trial, move):
        return move
    if game.decision.ask != Ask.ACTION:
        return first_lasting_answer(game, data, policies, trial, move)
    fork(trial.known, game, data)
    while move.do != Do.PASS and bar(trial.known, move):
        move = ask_again(trial.known, data, policies, trial, move)
        if not empties_pool(game, data, policies, trial, move):
            return move
    return make_move(Do.PASS, 0)


@inline
def first_lasting_answer(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    list_choices(game, data, policies[trial.policy], trial.choices, move)
    for index in range(trial.choices.count - 1, 0, -1):
        if not empties_pool(game, data, policies, trial, move_of(trial.choices, index)):
            return move_of(trial.choices, index)
    return move


@kernel
def empties_pool(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> bool:
    copy = trial.fork
    if not may_empty_pool(game, data, policies[trial.policy], move):
        return False
    fork(copy, game, data)
    blank_unseen(copy, data, game.turn.seat, trial.rng)
    copy.journal.tracing = False
    move = play_on(copy, data, policies, trial.seating, move)
    while Ask.ACTION < copy.decision.ask < Ask.NEXT_TURN:
        move = play_on(copy, data, policies, trial.seating, move)
    return copy.pool <= 0 and not (copy.victor != NO_SIDE and wins(copy, data, game.turn.seat))


@inline
def bar(game: Game, move: Move) -> bool:
    """Keep the policy from an action. False if it cannot be kept from it."""
    barred = game.notes.barred
    kind, member = Do.TAKE if move.do == Do.GIVE else move.do, move.which * (move.do != Do.PLAY_ALL)
    if member > LAST_POSITION or barred[kind] >> member & 1:
        return False
    barred[kind] |= 1 << member
    return True
