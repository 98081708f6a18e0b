"""The rules' two verbs: `advance` to the next decision, and `answer` it."""

from simcore.ascension.kernel.codes import Ask, Do, Kind, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.cards import play, take
from simcore.ascension.kernel.rules.constructs import use
from simcore.ascension.kernel.rules.effects import count_action, spent
from simcore.ascension.kernel.rules.market import pay, survey
from simcore.ascension.kernel.rules.picks import resolve_pick
from simcore.ascension.kernel.rules.piles import remove
from simcore.ascension.kernel.rules.steps import run_step
from simcore.ascension.kernel.rules.turns import begin_turn, end_turn
from simcore.ascension.kernel.state import Game, Move
from simcore.kernel.jit import inline, kernel


@kernel
def advance(game: Game, data: GameData) -> None:
    """Resolve pending effects until somebody must decide something, and store that decision."""
    decision = game.decision
    while game.depth and decision.ask == Ask.NOTHING and not game.capped:
        run_step(game, data)
    if game.capped:
        decision.ask = Ask.GAME_OVER
    elif decision.ask == Ask.NOTHING:
        survey(game, data)
        decision.ask = Ask.ACTION
        decision.seat = game.turn.seat


@kernel
def answer(game: Game, data: GameData, move: Move) -> None:
    """Make a legal move for the stored decision."""
    question = game.decision.ask
    game.decision.ask = Ask.NOTHING
    if question == Ask.ACTION:
        act(game, data, move)
    elif question == Ask.NEXT_TURN:
        begin_turn(game, data)
    else:
        count_action(game, data)
        resume_effect(game, data, question, move)


@inline
def act(game: Game, data: GameData, move: Move) -> None:
    seat = game.turn.seat
    if move.do == Do.PASS:
        end_turn(game, data)
        return
    count_action(game, data)
    if move.do == Do.PLAY_ALL:
        play_all(game, data)
    elif move.do == Do.TAKE:
        pay(game, data, move.which)
        take(game, data, move.which, Zone.DISCARD)
    elif move.do == Do.PLAY:
        play(game, data, seat, remove(game.players[seat].piles[Zone.HAND], move.which))
    else:
        use(game, data, game.players[seat].in_force[move.which])


@inline
def play_all(game: Game, data: GameData) -> None:
    """Several plays and uses in one move. It stops at a trigger, so it equals making them one by one."""
    seat = game.turn.seat
    player = game.players[seat]
    hand = player.piles[Zone.HAND]
    for position in range(hand.size - 1, -1, -1):
        card = data.cards[hand.cards[position]]
        if card.effect.simple and card.kind == Kind.HERO:
            count_action(game, data)
            play(game, data, seat, remove(hand, position))
            if game.depth or game.capped:
                return
    for index in range(player.in_force_count):
        held = player.in_force[index]
        if data.abilities[held.ability].effect.simple and not spent(game, data, held) and not game.capped:
            count_action(game, data)
            use(game, data, held)


@kernel
def resume_effect(game: Game, data: GameData, question: int, move: Move) -> None:
    frame = game.frames[game.depth - 1]
    if question == Ask.CHOOSE:
        frame.step += 1 + move.which
    elif question == Ask.MAY:
        frame.did = move.do != Do.PASS
        frame.step = frame.step + 1 if frame.did else data.steps[frame.step].jump
    elif move.do == Do.PASS:
        frame.picks_left = 0
    else:
        resolve_pick(game, data, frame, game.decision.options[move.which])
