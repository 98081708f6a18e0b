"""Steps that ask a player for cards: to move or banish, to take for free, or to copy."""

from simcore.ascension.kernel.codes import Ask, Op, Verb, Zone
from simcore.ascension.kernel.data import ALL, GameData, Step
from simcore.ascension.kernel.rules.cards import move, take
from simcore.ascension.kernel.rules.effects import start_effect
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.prices import use_credits
from simcore.ascension.kernel.rules.selectors import gather
from simcore.ascension.kernel.state import NOT_STARTED, Frame, Game, Option, Source, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel


@inline
def frame_source(frame: Frame) -> Source:
    return make_source(frame.seat, frame.card, frame.instance)


@inline
def ask(game: Game, question: int, frame: Frame) -> None:
    game.decision.ask = question
    game.decision.seat = frame.seat
    game.decision.step = frame.step


@inline
def next_step(game: Game, frame: Frame, step: Step) -> None:
    """Go on with the topmost frame. After its last step it is dropped, and the next effect may reuse it."""
    frame.step += 1
    frame.picks_left = NOT_STARTED
    game.depth -= int(step.last)


@kernel
def ask_for_pick(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Ask for the step's next card, or go on if there is none to pick."""
    gather(game, data, frame_source(frame), data.selectors[step.target])
    if step.op == Op.COPY or has(data.selectors[step.target].zones, Zone.ROW):
        drop_forbidden(game, data, frame, step)
    if frame.picks_left == NOT_STARTED:
        frame.did = False
        frame.picks_left = max(game.decision.count - step.keep, 0) if step.amount == ALL else step.amount
    if frame.picks_left and game.decision.count:
        ask(game, Ask.PICK, frame)
    else:
        next_step(game, frame, step)


@inline
def forbidden(data: GameData, frame: Frame, step: Step, option: Option) -> bool:
    if step.op == Op.COPY:
        # Ruling: Twofold Askara cannot copy another Twofold Askara.
        return option.card == frame.card or option.card == step.card
    return step.op == Op.MOVE and option.zone == Zone.ROW and data.cards[option.card].unbanishable


@inline
def drop_forbidden(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    decision = game.decision
    kept = 0
    for index in range(decision.count):
        decision.options[kept] = decision.options[index]
        kept += int(not forbidden(data, frame, step, decision.options[kept]))
    decision.count = kept


@kernel
def resolve_pick(game: Game, data: GameData, frame: Frame, option: Option) -> None:
    step, source = data.steps[frame.step], frame_source(frame)
    frame.picks_left -= 1
    # "If you did" needs all of a compulsory step, and any part of an optional one.
    frame.did = step.optional or frame.picks_left == 0
    if frame.picks_left == 0:
        next_step(game, frame, step)
    if step.op == Op.MOVE:
        move(game, data, source.seat, option.zone, option.position, step.destination)
    elif step.op == Op.TAKE:
        use_credits(game, data, option.position, 0)
        take(game, data, option.position, step.destination)
    else:
        # A copy is the effect alone, resolved as the copier's own: no faction, no name, and no play.
        trace(game, Verb.COPY, source.seat, option.card, 0)
        start_effect(game, data, source, data.cards[option.card].effect)
