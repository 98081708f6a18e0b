"""The interpreter of compiled effects. It runs one step of the topmost frame at a time."""

from simcore.games.ascension.rules.actions import perform, possible
from simcore.games.ascension.rules.codes import Ask, Verb
from simcore.games.ascension.rules.counts import count, holds
from simcore.games.ascension.rules.data import NO_SELECTOR, GameData, Step
from simcore.games.ascension.rules.effects import count_action, frame_source, push_frame
from simcore.games.ascension.rules.events import start_fate
from simcore.games.ascension.rules.instructions import Audience, Op
from simcore.games.ascension.rules.journal import note_extra
from simcore.games.ascension.rules.picks import ask, ask_for_pick
from simcore.games.ascension.rules.sides import concerned
from simcore.games.ascension.rules.state import Frame, Game, make_source
from simcore.games.ascension.rules.triggers import refund
from simcore.kernel.jit import inline, kernel, rare


@kernel
def run_step(game: Game, data: GameData) -> None:
    frame = game.frames[game.depth - 1]
    step = data.steps[frame.step]
    if step.op == Op.END:
        game.depth -= 1
    elif step.op >= Op.MOVE:
        ask_for_pick(game, data, frame, step)
    elif step.op >= Op.JUMP:
        steer(game, data, frame, step)
    else:
        count_action(game, data)
        depth = game.depth
        frame.step += 1
        frame.did = perform(game, data, frame, step)
        game.depth -= int(step.last & (game.depth == depth))


@inline
def steer(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Run a step that decides which step comes next."""
    if step.op == Op.CHOOSE:
        game.decision.count = step.amount
        ask(game, Ask.CHOOSE, frame)
    elif step.op == Op.MAY and possible(game, data, frame, data.steps[frame.step + 1]):
        ask(game, Ask.MAY, frame)
    elif step.op == Op.JUMP:
        if step.jump < frame.step:
            count_action(game, data)
        frame.step = step.jump
    elif step.op == Op.EACH:
        stack_players(game, data, frame, step)
        frame.step = step.jump
    elif step.op == Op.REFUND:
        refund(game, data, frame)
        frame.step += 1
    elif step.op == Op.TIMES or step.op == Op.AWAIT_FATES:
        prepare(game, data, frame, step)
    else:
        frame.did = passes(game, data, frame, step)
        frame.step = frame.step + 1 if frame.did else step.jump


@kernel
def prepare(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Ruling: Fates come before a Multi-Unite."""
    if step.op == Op.AWAIT_FATES and game.fate_count:
        start_fate(game, data)
        return
    if step.op == Op.TIMES:
        frame.rounds = count(game, data, frame_source(frame), data.selectors[step.per])
    frame.step += 1


@inline
def passes(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    if step.op == Op.IF:
        return holds(game, data, frame_source(frame), step.target)
    if step.op == Op.ENERGIZE:
        return energize(game, data, frame, step)
    if step.op == Op.AGAIN:
        frame.rounds -= 1
        return frame.rounds >= 0
    return step.op == Op.DONE or (step.op == Op.IF_DID and frame.did)


@kernel
def energize(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """Rulings: energy is checked as the effect begins, and a copy of a hero that transforms has its ordinary effect."""
    if frame.copied and data.steps[frame.step + 1].op == Op.TRANSFORM:
        return False
    met = frame.energy >= step.amount
    note_extra(game, Verb.ENERGIZE if met else Verb.FALL_SHORT, frame.seat, step.card, step.amount)
    return met


@kernel
def stack_players(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Have other players resolve the following steps as their own, clockwise."""
    game.turn.spilled *= step.audience == Audience.ACTIVE
    for distance in range(data.players - 1, -1, -1):
        seat = (frame.seat + distance) % data.players
        among = concerned(game, data, frame, step.audience, seat)
        if among and (step.target == NO_SELECTOR or has_most(game, data, frame, step, seat)):
            theirs = game.frames[push_frame(game, make_source(seat, frame.card, frame.instance), frame.step + 1)]
            theirs.number, theirs.rolled = frame.number, frame.rolled
            theirs.slot, theirs.under = frame.slot, frame.under


@rare
def has_most(game: Game, data: GameData, frame: Frame, step: Step, seat: int) -> bool:
    """Among all players, ties included."""
    most, selector = 0, data.selectors[step.target]
    for other in range(data.players):
        most = max(most, count(game, data, make_source(other, frame.card, frame.instance), selector))
    return count(game, data, make_source(seat, frame.card, frame.instance), selector) == most
