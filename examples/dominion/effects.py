"""Carries out the steps of the cards that are played. Those that wait are frames on a stack."""

from simcore.rules import Stream, cards_in, inline, kernel, lowest_bit

from .cards import Amount, Do, Step, Zone
from .config import BEGINNING, NO_STEPS, REACTING, Config
from .state import ROOM, Frame, State, draw, empty_piles, gain, move_all, move_card, supply_up_to

UNCOUNTED = -1
NO_CARD = 63  # in a move, a pass


@inline
def start(state: State, seat: int, card: int, step: int) -> None:
    frame = state.frames[state.depth]
    frame.seat, frame.card, frame.step, frame.left, frame.chosen = seat, card, step, UNCOUNTED, 0
    state.depth += 1


@inline
def go_on(frame: Frame) -> None:
    frame.step, frame.left = frame.step + 1, UNCOUNTED


@kernel
def play(state: State, config: Config, card: int, rng: Stream) -> None:
    """An attack is first reacted to. Then the player follows the card, and then the others do, in turn order."""
    text = config.texts[card]
    if text.own == NO_STEPS:
        take_bonuses(state, config, card, rng)
        return
    for later in range(state.seats - 1 if text.others else 0, 0, -1):
        start(state, (state.turn + later) % state.seats, card, text.others)
    start(state, state.turn, card, text.own)
    for later in range(state.seats - 1 if text.attack else 0, 0, -1):
        start(state, (state.turn + later) % state.seats, card, REACTING)


@inline
def take_bonuses(state: State, config: Config, card: int, rng: Stream) -> None:
    printed = config.cards[card]
    draw(state.players[state.turn], printed.draw, Zone.HAND, rng)
    state.actions += printed.actions
    state.buys += printed.buys
    state.coins += printed.coins


@kernel
def resolve(state: State, config: Config, rng: Stream) -> None:
    """Until no frame is left, or the top one has a question."""
    while state.depth:
        frame = state.frames[state.depth - 1]
        step = config.steps[frame.step]
        if step.do == Do.END:
            state.depth -= 1
        elif step.do == Do.BEGIN and frame.left:
            frame.left -= 1
            play(state, config, frame.card, rng)
        elif step.do >= Do.BEGIN:
            go_on(frame)
            carry_out(state, config, frame, step, rng)
        elif ask(state, config, frame, step):
            return
        else:
            go_on(frame)


@kernel
def amount(state: State, config: Config, frame: Frame, step: Step) -> int:
    number, hand = config.cards[frame.card].number, state.players[frame.seat].piles[Zone.HAND].size
    if step.amount <= Amount.ALL:
        return 1 if step.amount == Amount.ONE else number if step.amount == Amount.NUMBER else ROOM
    if step.amount <= Amount.NUMBER_FOR_EACH:
        return frame.chosen * (1 if step.amount == Amount.AS_MANY else number)
    if step.amount == Amount.COST_PLUS_NUMBER:
        return frame.cost + number if frame.chosen else -1
    if step.amount == Amount.EMPTY_PILES:
        return empty_piles(state)
    return max(hand - number, 0) if step.amount == Amount.HAND_OVER_NUMBER else int(hand < number)


@inline
def carry_out(state: State, config: Config, frame: Frame, step: Step, rng: Stream) -> None:
    player, count = state.players[frame.seat], amount(state, config, frame, step)
    if step.do == Do.BONUSES:
        take_bonuses(state, config, frame.card, rng)
    elif step.do == Do.DRAW:
        draw(player, count, step.to, rng)
    elif step.do == Do.MOVE_ALL:
        move_all(player, step.origin, step.to)
    elif step.do == Do.RECEIVE:
        for _ in range(count):
            gain(state, config, frame.seat, lowest_bit(step.among), step.to)
    elif step.do == Do.COINS:
        state.coins += count
    elif step.do == Do.COINS_FOR_SILVER:
        state.coins_for_silver += count
    elif step.do == Do.REPEAT_IF_SHORT and count and player.piles[Zone.DECK].size + player.piles[Zone.DISCARD].size:
        frame.step = config.texts[frame.card].own + 1


@inline
def ask(state: State, config: Config, frame: Frame, step: Step) -> bool:
    """Put the step's question, if it has a choice left and a card to choose."""
    question = state.question
    if step.do == Do.GAIN:
        options = supply_up_to(state, config, amount(state, config, frame, step))
    else:
        options = cards_in(state.players[frame.seat].piles[step.origin])
    if frame.left == UNCOUNTED:
        frame.left, frame.chosen = 1 if step.do <= Do.PLAY else amount(state, config, frame, step), 0
    question.seat, question.do, question.options, question.may_pass = (
        frame.seat,
        step.do,
        options & step.among,
        step.may,
    )
    return frame.left > 0 and question.options != 0


@kernel
def answer(state: State, config: Config, card: int) -> None:
    frame = state.frames[state.depth - 1]
    step = config.steps[frame.step]
    if card == NO_CARD:
        go_on(frame)
        return
    frame.left, frame.chosen, frame.cost = frame.left - 1, frame.chosen + 1, config.cards[card].cost
    if step.do == Do.GAIN:
        go_on(frame)
        gain(state, config, frame.seat, card, step.to)
    elif step.do == Do.REACT:
        # The player's own frame lies between the reactions and the others' frames, which are in the same order.
        state.frames[state.depth - 1 - state.seats].step = NO_STEPS
    else:
        move_card(state, config, frame.seat, card, step.origin, step.to)
    if step.do == Do.PLAY:
        start(state, frame.seat, card, BEGINNING)
        state.frames[state.depth - 1].left = amount(state, config, frame, step)
