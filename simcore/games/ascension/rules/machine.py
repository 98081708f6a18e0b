"""The rules' two verbs, `advance` to the next decision and `answer` it, and the legal answers."""

from simcore.games.ascension.rules.abilities import ready, usable, use
from simcore.games.ascension.rules.buying import pay, survey
from simcore.games.ascension.rules.codes import Ask, Do, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.dreams import buy_dream
from simcore.games.ascension.rules.effects import collect, count_action
from simcore.games.ascension.rules.instructions import Op
from simcore.games.ascension.rules.journal import note, trace
from simcore.games.ascension.rules.picks import next_step, resolve_pick
from simcore.games.ascension.rules.plays import play
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.games.ascension.rules.steps import run_step
from simcore.games.ascension.rules.takes import take
from simcore.games.ascension.rules.teams import buy_for_partner, givable
from simcore.games.ascension.rules.triggers import awaited
from simcore.games.ascension.rules.trophies import spend_ward
from simcore.games.ascension.rules.turns import begin_turn, end_turn, settle
from simcore.kernel.bits import count_bits, has, lowest_bit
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


@inline
def may_pass(game: Game, data: GameData) -> bool:
    if game.decision.ask == Ask.PICK:
        return data.steps[game.decision.step].optional
    return game.decision.ask != Ask.CHOOSE


@kernel
def legal_move(game: Game, data: GameData, index: int) -> Move:
    """The legal move with this index, passing aside. Past the last: a pass whose `which` is their number."""
    decision = game.decision
    if decision.ask == Ask.ACTION:
        return legal_action(game, data, index)
    count = 1 if decision.ask == Ask.MAY else decision.count
    if index >= count:
        return make_move(Do.PASS, count)
    return make_move(Do.OPTION if decision.ask == Ask.PICK else Do.BRANCH, index)


@inline
def legal_action(game: Game, data: GameData, index: int) -> Move:
    player = game.players[game.turn.seat]
    count = player.piles[Zone.HAND].size
    if index < count:
        return make_move(Do.PLAY, index)
    for position in range(player.in_force_count):
        if has(ready(game), position) and usable(game, data, position):
            if index == count:
                return make_move(Do.USE, position)
            count += 1
    for do, slots in ((Do.TAKE, game.turn.affordable), (Do.GIVE, givable(game, data)), (Do.DREAM, game.turn.dreams)):
        if index < count + count_bits(slots):
            return make_move(do, nth_member(slots, index - count))
        count += count_bits(slots)
    return make_move(Do.PASS, count)


@inline
def nth_member(mask: int, index: int) -> int:
    for _ in range(index):
        mask &= mask - 1
    return lowest_bit(mask)


@inline
def count_moves(game: Game, data: GameData) -> int:
    """How many legal moves there are, passing aside."""
    return legal_move(game, data, 1 << 30).which
