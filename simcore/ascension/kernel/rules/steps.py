"""The interpreter of compiled effects. It runs one step of the topmost frame at a time."""

from simcore.ascension.kernel.codes import Ask, Kind, Op, Resource, Verb, Zone
from simcore.ascension.kernel.data import ALL, NO_SELECTOR, GameData, Step
from simcore.ascension.kernel.rules.cards import move, steal
from simcore.ascension.kernel.rules.effects import count_action, gain_honor, push_frame
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.picks import ask, ask_for_pick, frame_source
from simcore.ascension.kernel.rules.piles import ABSENT, draw, find
from simcore.ascension.kernel.rules.prices import add_credit
from simcore.ascension.kernel.rules.selectors import count, holds, position_of
from simcore.ascension.kernel.state import Frame, Game, Source, make_source
from simcore.kernel.jit import inline, kernel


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
        frame.step = step.jump
    elif step.op == Op.EACH_OPPONENT:
        stack_opponents(game, data, frame)
        frame.step = step.jump
    elif step.op == Op.REFUND:
        refund(game, frame)
        frame.step += 1
    else:
        frame.did = passes(game, data, frame, step)
        frame.step = frame.step + 1 if frame.did else step.jump


@inline
def passes(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    if step.op == Op.IF:
        return holds(game, data, frame_source(frame), step.target)
    return step.op == Op.DONE or (step.op == Op.IF_DID and frame.did)


@inline
def perform(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    """Run a step that needs no decision, and say whether it was done in full."""
    source, amount = frame_source(frame), step.amount
    if step.per != NO_SELECTOR:
        amount *= count(game, data, source, data.selectors[step.per])
    if step.op == Op.GAIN:
        gain(game, data, source, step.resource, amount)
    elif step.op == Op.DRAW:
        return draw(game, frame.seat, amount)
    elif step.op == Op.EARMARK or step.op == Op.DISCOUNT:
        add_credit(game, data, step.target, amount, step.op == Op.DISCOUNT)
        verb = Verb.DISCOUNT if step.op == Op.DISCOUNT else Verb.EARMARK_RUNES + step.resource
        trace(game, verb, frame.seat, frame.card, amount)
    elif step.op == Op.STEAL:
        return steal(game, data, frame.seat, amount)
    elif step.op == Op.EXTRA_TURN:
        game.turn.extra_turns = game.turn.extra_turns + 1 if data.extra_turns_stack else 1
        trace(game, Verb.EARN_TURN, frame.seat, frame.card, 0)
    elif step.op == Op.TRIGGER:
        trace(game, Verb.TRIGGER, frame.seat, frame.card, 0)
    elif not possible(game, data, frame, step):
        return False
    elif step.op == Op.PAY:
        game.turn.funds[step.resource] -= amount
        trace(game, Verb.SPEND_RUNES + step.resource, frame.seat, frame.card, amount)
    else:
        move_named_card(game, data, frame, step)
    return True


@inline
def gain(game: Game, data: GameData, source: Source, resource: int, amount: int) -> None:
    if resource == Resource.HONOR:
        gain_honor(game, data, source.seat, source.card, amount)
    else:
        game.turn.funds[resource] += amount
    trace(game, Verb.RUNES + resource, source.seat, source.card, amount)


@kernel
def possible(game: Game, data: GameData, frame: Frame, step: Step) -> bool:
    if step.op == Op.PAY:
        return game.turn.funds[step.resource] >= step.amount
    if step.op == Op.MOVE_THIS or step.op == Op.MOVE_IT:
        return named_position(game, data, frame, step) != ABSENT
    if step.op >= Op.MOVE:
        enough = step.keep + 1 if step.amount == ALL else step.amount
        return count(game, data, frame_source(frame), data.selectors[step.target]) >= enough
    return True


@inline
def named_zone(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    """Where "this" card, or "it" (the card that set off a trigger), should be."""
    if step.op == Op.MOVE_IT:
        entry = game.journal.entries[frame.subject]
        return Zone.NOWHERE if entry.moved_on else entry.destination
    if frame.this_moved:
        return Zone.NOWHERE
    return Zone.PLAY if data.cards[frame.card].kind == Kind.CONSTRUCT else Zone.PLAYED


@kernel
def named_position(game: Game, data: GameData, frame: Frame, step: Step) -> int:
    player, zone = game.players[frame.seat], named_zone(game, data, frame, step)
    if zone == Zone.NOWHERE or zone == step.destination:
        return ABSENT
    if step.op == Op.MOVE_THIS:
        return position_of(player, frame_source(frame), zone)
    position = find(player.piles[zone], game.journal.entries[frame.subject].card)
    # A card that has been drawn, or covered in the deck, is no longer where it was put.
    return ABSENT if zone == Zone.DECK and position != player.piles[zone].size - 1 else position


@kernel
def move_named_card(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    zone, position = named_zone(game, data, frame, step), named_position(game, data, frame, step)
    if step.op == Op.MOVE_IT:
        game.journal.entries[frame.subject].moved_on = True
    else:
        frame.this_moved = True
    move(game, data, frame.seat, zone, position, step.destination)


@kernel
def stack_opponents(game: Game, data: GameData, frame: Frame) -> None:
    """Have each opponent resolve the following steps as their own, clockwise."""
    for distance in range(data.players - 1, 0, -1):
        opponent = make_source((frame.seat + distance) % data.players, frame.card, frame.instance)
        push_frame(game, opponent, frame.step + 1)


@kernel
def refund(game: Game, frame: Frame) -> None:
    """Ruling on Rocket Courier: an optional once-per-turn trigger is spent only if it is used."""
    player = game.players[frame.seat]
    for index in range(player.in_force_count):
        held = player.in_force[index]
        if not frame.did and held.instance == frame.instance and held.ability == frame.ability:
            player.spent &= ~(1 << index)
