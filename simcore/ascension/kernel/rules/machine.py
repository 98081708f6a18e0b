"""The rules' two verbs: `advance` to the next decision, and `answer` it."""

from simcore.ascension.kernel.codes import Ask, Do, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.instructions import Op
from simcore.ascension.kernel.rules.abilities import use
from simcore.ascension.kernel.rules.buying import pay, survey
from simcore.ascension.kernel.rules.dreams import buy_dream
from simcore.ascension.kernel.rules.effects import collect, count_action
from simcore.ascension.kernel.rules.journal import note, trace
from simcore.ascension.kernel.rules.picks import next_step, resolve_pick
from simcore.ascension.kernel.rules.plays import play
from simcore.ascension.kernel.rules.steps import run_step
from simcore.ascension.kernel.rules.takes import take
from simcore.ascension.kernel.rules.teams import buy_for_partner
from simcore.ascension.kernel.rules.triggers import awaited
from simcore.ascension.kernel.rules.trophies import spend_ward
from simcore.ascension.kernel.rules.turns import begin_turn, end_turn, settle
from simcore.ascension.kernel.state import Game, Move
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.piles import push, remove


@inline
def advance(game: Game, data: GameData) -> None:
    """Resolve pending effects until somebody must decide something, and store that decision."""
    decision = game.decision
    while decision.ask == Ask.NOTHING and not game.capped:
        if game.depth:
            run_step(game, data)
        elif not (data.intricate and settle(game, data)):
            break
    if game.capped:
        decision.ask = Ask.GAME_OVER
    elif decision.ask == Ask.NOTHING:
        survey(game, data)
        decision.ask = Ask.ACTION
        decision.seat = game.turn.seat


@inline
def answer(game: Game, data: GameData, move: Move) -> None:
    """Make a legal move for the stored decision, if there is one."""
    question = game.decision.ask
    game.decision.ask = Ask.NOTHING
    if question == Ask.ACTION:
        act(game, data, move)
    elif question == Ask.NEXT_TURN:
        begin_turn(game, data)
    elif question != Ask.NOTHING:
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
        take(game, data, seat, move.which, Zone.DISCARD)
    elif move.do == Do.PLAY:
        play(game, data, seat, remove(game.players[seat].piles[Zone.HAND], move.which))
    elif move.do == Do.USE:
        use(game, data, move.which)
    elif move.do == Do.DREAM:
        buy_dream(game, data, move.which)
    else:
        buy_for_partner(game, data, move.which)


@inline
def play_all(game: Game, data: GameData) -> None:
    """Several plays and uses in one move. It leaves out any hero whose play an ability waits for."""
    seat = game.turn.seat
    player = game.players[seat]
    hand = player.piles[Zone.HAND]
    kept = 0
    for position in range(hand.size):
        card = hand.cards[position]
        if data.cards[card].effect.simple and not awaited(data, player, Verb.PLAY, card):
            note(game, Verb.PLAY, seat, card, 0)
            push(player.piles[Zone.PLAYED], card)
            collect(game, data, seat, card, data.cards[card].effect)
        else:
            hand.cards[kept] = card
            kept += 1
    game.turn.actions += hand.size - kept
    hand.size = kept
    unused = player.simple & ~player.spent
    player.spent |= unused
    while unused:
        held = player.in_force[lowest_bit(unused)]
        unused &= unused - 1
        trace(game, Verb.USE, seat, held.card, 0)
        collect(game, data, seat, held.card, data.abilities[held.ability].effect)


@kernel
def resume_effect(game: Game, data: GameData, question: int, move: Move) -> None:
    frame = game.frames[game.depth - 1]
    if question == Ask.CHOOSE:
        frame.step += 1 + move.which
    elif question == Ask.MAY and data.steps[frame.step].op == Op.MOVE:
        frame.picks_left = max(frame.picks_left - (0 if move.do == Do.PASS else spend_ward(game, data, frame.seat)), 0)
    elif question == Ask.MAY:
        frame.did = move.do != Do.PASS
        frame.step = frame.step + 1 if frame.did else data.steps[frame.step].jump
    elif move.do == Do.PASS:
        next_step(game, frame, data.steps[frame.step])
    else:
        resolve_pick(game, data, frame, game.decision.options[move.which])
