"""The search for a certain win, on a copy of the game from which all that the player cannot see is missing."""

from simcore.games.ascension.bots.kernel.choices import list_choices, move_of, offer, start_with
from simcore.games.ascension.bots.kernel.copies import LEVELS, Level, Trial
from simcore.games.ascension.bots.kernel.decide import play_on
from simcore.games.ascension.bots.kernel.doubts import all_seen, cards_seen, is_routine
from simcore.games.ascension.bots.kernel.reach import reach_of
from simcore.games.ascension.bots.kernel.tables import Policy, Question
from simcore.games.ascension.bots.kernel.unseen import blank_unseen
from simcore.games.ascension.rules.codes import Ask, Do, Verb
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.sides import lead, wins
from simcore.games.ascension.rules.state import ALL_SLOTS, NO_SIDE, Game, Move, make_move
from simcore.games.ascension.rules.triggers import awaited
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel

NO_WIN = -1  # as the kind of a move
HOPELESS = 1 << 20  # as a shortfall
FEWEST_POSITIONS = 6
POSITIONS_ON_THE_WAY = 2048  # once it has set out on a win, so that it does not lose sight of it
LONGEST_SHIFT = 62


@kernel
def winning_move(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    """The first move of a certain win, which is the policy's own if that will do; or one of the kind NO_WIN."""
    root, policy = trial.levels[0].game, policies[trial.policy]
    if game.notes.no_win == all_seen(game):
        return make_move(NO_WIN, 0)
    fork(root, game, data)
    blank_unseen(root, data, game.turn.seat, trial.rng)
    root.journal.tracing = False
    if not root.notes.last_turn:
        root.notes.last_turn, root.changes.slots = True, ALL_SLOTS
        move = move if trial.overruled else ask_again(root, data, policies, trial, move)
    short = shortfall_after(data, policies, trial, move)
    if short == 0:
        game.notes.sure_to_win = all_seen(game)
        return move
    positions = positions_for(game, policy, short)
    game.notes.far_from_win = cards_seen(game) * (positions == 0 and short > 1)
    move = search_for_win(data, policies, trial, move, positions) if positions else make_move(NO_WIN, 0)
    game.notes.searched = root.notes.searched
    settled = game.decision.ask == Ask.ACTION and positions > 0 and (policy.tries or not trial.cut_short)
    game.notes.no_win = all_seen(game) * (move.do == NO_WIN and settled)
    return move


@inline
def positions_for(game: Game, policy: Policy, short: int) -> int:
    """How many to search after each first move: half as many for each point that the policy's own way lacks."""
    if game.notes.last_turn:
        return POSITIONS_ON_THE_WAY
    positions = policy.positions >> min(short, LONGEST_SHIFT)
    if game.notes.searched > policy.positions:
        return FEWEST_POSITIONS * (short == 1)
    return max(positions, FEWEST_POSITIONS) if positions else 0


@kernel
def ask_again(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    """The policy's action, now that its notes have changed. Its answer inside an effect stays as it was."""
    if game.decision.ask != Ask.ACTION:
        return move
    game.decision.ask = Ask.NOTHING
    return play_on(game, data, policies, trial.seating, move)


@inline
def has_won(game: Game, data: GameData, policy: Policy) -> bool:
    """Whether ending the turn now would win the game."""
    return game.pool <= 0 and not policy.scores_late and wins(game, data, game.turn.seat)


@kernel
def shortfall_after(data: GameData, policies: list[Policy], trial: Trial, move: Move) -> int:
    """The honor that the turn lacks for a win, and that it leaves in the pool, if the policy goes on from a move."""
    game, seat, policy = trial.fork, trial.levels[0].game.turn.seat, policies[trial.policy]
    fork(game, trial.levels[0].game, data)
    while game.decision.ask < Ask.NEXT_TURN and not is_idle_pass(game, policy, move):
        move = play_on(game, data, policies, trial.seating, move)
        if is_won(game, data, policy):
            return 0
    if game.capped or game.victor != NO_SIDE:
        return HOPELESS
    return (0 if wins(game, data, seat) else max(-lead(game, data, seat), 1)) + max(game.pool, 0)


@inline
def is_idle_pass(game: Game, policy: Policy, move: Move) -> bool:
    return game.decision.ask == Ask.ACTION and move.do == Do.PASS and not policy.scores_late


@inline
def is_won(game: Game, data: GameData, policy: Policy) -> bool:
    if game.decision.ask == Ask.GAME_OVER:
        return not game.capped and wins(game, data, game.turn.seat)
    return game.decision.ask == Ask.ACTION and has_won(game, data, policy)


@kernel
def search_for_win(data: GameData, policies: list[Policy], trial: Trial, move: Move, positions: int) -> Move:
    """Depth first, leaving out every position from which a win is out of reach."""
    policy, root, depth, left = policies[trial.policy], trial.levels[0], 0, positions
    open_level(root, data, policy, move)
    trial.cut_short = False
    while depth >= 0:
        level, after = trial.levels[depth], trial.levels[depth + 1]
        left = positions if depth == 0 else left - 1
        if level.tried == level.choices.count or left < 0:
            trial.cut_short |= level.tried < level.choices.count
            depth -= 1
            continue
        move = move_of(level.choices, level.tried)
        level.tried += 1
        if not is_open(level.game, policy, move):
            continue
        root.game.notes.searched += 1
        branch(level, after.game, data, move)
        move = on_to_a_choice(after.game, data, policies, trial, move)
        if is_won(after.game, data, policy):
            return move_of(root.choices, root.tried - 1)
        if depth + 2 < LEVELS and is_within_reach(after.game, data, policy):
            open_level(after, data, policy, move)
            depth += 1
    return make_move(NO_WIN, 0)


@inline
def open_level(level: Level, data: GameData, policy: Policy, move: Move) -> None:
    """A banish on which nothing depends can only be made or declined."""
    level.tried = level.taken = 0
    if is_tidying(level.game, policy):
        start_with(level.game, data, policy, level.choices, move)
        offer(level.game, data, policy, level.choices, Do.PASS, 0)
    else:
        list_choices(level.game, data, policy, level.choices, move)


@inline
def is_tidying(game: Game, policy: Policy) -> bool:
    return game.decision.ask == Ask.PICK and policy.questions[game.decision.step] == Question.TIDYING


@inline
def is_open(game: Game, policy: Policy, move: Move) -> bool:
    barred = move.do == Do.TAKE and has(game.notes.barred[Do.TAKE], move.which)
    return not (barred or is_idle_pass(game, policy, move))


@inline
def branch(level: Level, after: Game, data: GameData, move: Move) -> None:
    """Two cards can be paid for in either order, unless a purchase sets something off or the row slides."""
    game = level.game
    fork(after, game, data)
    if move.do != Do.TAKE or data.solo:
        return
    if not awaited(data, game.players[game.turn.seat], Verb.ACQUIRE, game.market.cards[move.which]):
        after.notes.barred[Do.TAKE] |= level.taken
        level.taken |= 1 << move.which


@inline
def on_to_a_choice(game: Game, data: GameData, policies: list[Policy], trial: Trial, move: Move) -> Move:
    """Make a move, and then those that close no way to win. Returns the policy's next."""
    policy = policies[trial.policy]
    while True:
        move = play_on(game, data, policies, trial.seating, move)
        if game.decision.ask >= Ask.NEXT_TURN or is_won(game, data, policy):
            return move
        if game.decision.seat == game.turn.seat and not is_routine(game, data, policy, move):
            if not is_tidying(game, policy):
                return move
            move = make_move(Do.PASS, 0)


@kernel
def is_within_reach(game: Game, data: GameData, policy: Policy) -> bool:
    if game.decision.ask >= Ask.NEXT_TURN:
        return False
    reach = reach_of(game, data, policy)
    return reach.tokens >= game.pool and lead(game, data, game.turn.seat) + reach.honor >= 0
