"""Steps that ask a player for cards, one at a time, and the cards that they offer."""

from simcore.games.ascension.rules.buying import can_afford_elsewhere
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.counts import count
from simcore.games.ascension.rules.data import ALL, NO_SELECTOR, GameData, Step
from simcore.games.ascension.rules.dreams import return_dream
from simcore.games.ascension.rules.effects import copy_effect, count_action, frame_source
from simcore.games.ascension.rules.funds import can_pay, pay_bill
from simcore.games.ascension.rules.instructions import Chooser, Op, Rule
from simcore.games.ascension.rules.journal import note_move, trace, trace_funds, trace_move
from simcore.games.ascension.rules.market import reveal_top
from simcore.games.ascension.rules.monsters import at_hand, send
from simcore.games.ascension.rules.moves import lift, move
from simcore.games.ascension.rules.piles import ABSENT, shelve, top_card
from simcore.games.ascension.rules.selectors import gather
from simcore.games.ascension.rules.standing import banned, banned_to_take, is_protected
from simcore.games.ascension.rules.state import NOT_STARTED, Frame, Game, Option, Source, make_offer, make_source
from simcore.games.ascension.rules.stocks import add_counters, counter_for
from simcore.games.ascension.rules.takes import conclude, take_free, take_loose
from simcore.games.ascension.rules.thefts import list_seats
from simcore.games.ascension.rules.treasure import acquire_treasure, collect_treasure, shift_treasure
from simcore.games.ascension.rules.trophies import find_ward
from simcore.games.ascension.rules.void import claim_trophy, take_from_void
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push, remove
from simcore.kernel.streams import below

LAST_TARGET = 63  # that a set can hold
UNASKED = 1 << Chooser.CHANCE | 1 << Chooser.NOBODY
APART = 1 << Zone.UNDER | 1 << Zone.TROPHIES | 1 << Zone.DREAM_DECK  # destinations that are no pile
TOPS = 1 << Zone.DECK | 1 << Zone.CENTER_DECK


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


@inline
def amount_now(game: Game, data: GameData, source: Source, step: Step) -> int:
    return step.amount if step.per == NO_SELECTOR else step.amount * count(game, data, source, data.selectors[step.per])


@kernel
def ask_for_pick(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Ask for the step's next card, or go on if there is none to pick."""
    source, starting, amount = frame_source(frame), frame.picks_left == NOT_STARTED, 0
    if starting:
        amount, frame.ceiling = amount_now(game, data, source, step), ceiling_of(game, data, source, step)
    look_for(game, data, frame, step)
    list_options(game, data, source, step, frame.ceiling)
    if step.fixed:
        keep_to_targets(game, data, frame, step)
    elif step.op == Op.MARK:
        keep_to_unmarked(game, frame)
    elif step.op == Op.SEND and not at_hand(game, data, frame, step):
        game.decision.count = 0
    if starting:
        start_picks(game, data, frame, step, amount)
    if not (frame.picks_left and game.decision.count):
        next_step(game, frame, step)
    elif starting and step.destroys and find_ward(game, data, frame.seat) != ABSENT:
        frame.picks_left = min(frame.picks_left, game.decision.count)
        ask(game, Ask.MAY, frame)
    elif has(UNASKED, step.chooser) or (step.among_seats and game.decision.count == 1 and not step.optional):
        count_action(game, data)
        index = 0 if step.chooser == Chooser.NOBODY else below(game.chance, game.decision.count)
        resolve_pick(game, data, frame, game.decision.options[index])
    else:
        ask(game, Ask.PICK, frame)
        game.decision.seat = game.turn.seat if step.chooser == Chooser.ACTIVE_PLAYER else frame.seat


@inline
def look_for(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Turn up the top of a deck that the step picks from."""
    zones = data.selectors[step.target].zones
    if has(zones, Zone.DECK):
        top_card(game, frame.seat)
    elif has(zones, Zone.CENTER_DECK):
        reveal_top(game)


@inline
def start_picks(game: Game, data: GameData, frame: Frame, step: Step, amount: int) -> None:
    options = game.decision.count
    frame.picks_left = max(options - (options // 2 if step.halves else step.keep), 0) if step.amount == ALL else amount
    # A card that comes back to hand as it is discarded (Arha Rising) is not discarded twice.
    discards = step.destination == Zone.DISCARD and data.selectors[step.target].zones == 1 << Zone.HAND
    frame.short = discards and options < frame.picks_left
    frame.picks_left = options if frame.short else frame.picks_left
    frame.did = False
    if not (step.op == Op.SHIFT or step.among_seats):
        frame.it, frame.number = NO_CARD, 0


@kernel
def resolve_pick(game: Game, data: GameData, frame: Frame, option: Option) -> None:
    step, source, earlier = data.steps[frame.step], frame_source(frame), frame.it_position
    zone, position, card = option.zone, option.position, option.card
    frame.picks_left -= 1
    # "If you did" needs all of a compulsory step, and any part of an optional one.
    frame.did = step.optional or (frame.picks_left == 0 and not frame.short)
    if step.among_seats:
        frame.chosen = position
    else:
        frame.number += 1
        frame.it, frame.it_zone, frame.it_position, frame.it_went = card, zone, position, step.destination
    frame.targets &= ~(int(step.op == Op.MARK) << (position & LAST_TARGET))
    frame.named = card if zone == Zone.NAMES else frame.named
    if frame.picks_left == 0:
        next_step(game, frame, step)
    # A soul gem goes to its own discard pile, wherever it is sent.
    if step.op == Op.MOVE and (not has(APART, step.destination) or data.cards[card].kind == Kind.SOUL_GEM):
        move(game, data, source.seat, zone, position, step.destination)
    elif step.op == Op.TAKE and zone <= Zone.SUPPLY and not step.slays:
        take_free(game, data, source.seat, position, step.destination)
    elif step.op == Op.COPY:
        copy_effect(game, data, source, card)
    elif step.op == Op.SHIFT:
        shift_treasure(game, data, earlier, position)
    elif step.op == Op.SEND:
        send(game, data, frame, step, position)
    else:
        resolve_rare_pick(game, data, source, step, option)


@rare
def resolve_rare_pick(game: Game, data: GameData, source: Source, step: Step, option: Option) -> None:
    seat, player = source.seat, game.players[source.seat]
    if step.destination == Zone.UNDER:
        trace_move(game, seat, option.card, option.zone, Zone.UNDER)
        shelve(game, player.tucked, lift(game, data, seat, option.zone, option.position), source.instance)
    elif step.destination == Zone.TROPHIES:
        claim_trophy(game, data, seat, option.position)
    elif step.destination == Zone.DREAM_DECK:
        return_dream(game, seat, option.position)
    elif step.op == Op.TAKE:
        take_elsewhere(game, data, seat, step, option.zone, option.position)
    elif step.op == Op.MARK:
        mark(game, data, step, make_source(seat, option.card, player.instances[option.position]))
    elif option.zone == Zone.NAMES:
        trace(game, Verb.NAME, seat, option.card, 0)


@inline
def mark(game: Game, data: GameData, step: Step, construct: Source) -> None:
    player, resource = game.players[construct.seat], counter_for(data, step, construct.card)
    trace_funds(game, Verb.MARK, construct.seat, construct.card, resource, step.counters)
    if resource != Resource.ENERGY:
        add_counters(game, construct, resource, step.counters)
        return
    for index in range(player.in_force_count):
        player.in_force[index].charged |= player.in_force[index].instance == construct.instance


@inline
def take_elsewhere(game: Game, data: GameData, seat: int, step: Step, zone: int, position: int) -> None:
    if zone == Zone.VOID:
        take_from_void(game, data, step, position)
    elif zone == Zone.DREAMSCAPE:
        take_loose(game, data, seat, remove(game.players[seat].dreamscape, position), zone, step.destination)
    elif zone == Zone.HOARD:
        acquire_treasure(game, data, seat, position, step.destination)
    else:
        slay(game, data, seat, position)


@inline
def slay(game: Game, data: GameData, seat: int, slot: int) -> None:
    """Ruling on Xeron, Lord of Deofol: defeating a hero also wins the treasure under it."""
    card = game.market.cards[slot]
    can_pay(game, data, Resource.POWER, data.cards[card].cost)
    pay_bill(game, Verb.PAY, card, Resource.POWER)
    deed = note_move(game, Verb.DEFEAT, seat, card, Zone.ROW, Zone.VOID)
    push(game.void, card)
    collect_treasure(game, data, slot, deed)
    conclude(game, data, deed, slot)


@inline
def ceiling_of(game: Game, data: GameData, source: Source, step: Step) -> int:
    return 0 if step.ceiling == NO_SELECTOR else step.keep + count(game, data, source, data.selectors[step.ceiling])


@kernel
def list_options(game: Game, data: GameData, source: Source, step: Step, ceiling: int) -> None:
    game.decision.count = 0
    if step.among_seats:
        list_seats(game, data, source.seat, step.audience)
        return
    gather(game, data, source, data.selectors[step.target])
    guarded = step.destroys and has(game.players[source.seat].standing, Rule.BAN)
    if step.op == Op.MOVE and not (guarded or has(data.selectors[step.target].zones, Zone.ROW)):
        return
    decision, kept = game.decision, 0
    for index in range(decision.count):
        decision.options[kept] = decision.options[index]
        kept += int(allowed(game, data, source, step, decision.options[kept], ceiling))
    decision.count = kept


@inline
def allowed(game: Game, data: GameData, source: Source, step: Step, option: Option, ceiling: int) -> bool:
    printed, offer = data.cards[option.card], make_offer(option.card, option.zone, 0)
    if step.op == Op.COPY:
        # Ruling: Twofold Askara cannot copy another Twofold Askara.
        own = printed.namesake == data.cards[source.card].namesake or printed.namesake == data.cards[step.card].namesake
        return not (own or printed.uncopyable)
    if step.op == Op.MOVE and option.zone == Zone.PLAY:
        return not (step.destroys and is_protected(game, data, source, option.position))
    if step.op == Op.MOVE:
        guarded = printed.unbanishable or banned(game, data, Verb.BANISH, offer)
        return option.zone != Zone.ROW or step.destination != Zone.VOID or not guarded
    if step.op == Op.TAKE and source.seat == game.turn.seat and banned_to_take(game, data, offer):
        return False
    if step.slays:
        return can_pay(game, data, Resource.POWER, printed.cost)
    if step.paying and not can_afford_elsewhere(game, data, option.card, Zone.ROW):
        return False
    return step.ceiling == NO_SELECTOR or (printed.honor if step.by_honor else printed.cost) <= ceiling


@kernel
def keep_to_targets(game: Game, data: GameData, frame: Frame, step: Step) -> None:
    """Ruling: the targets in the center row are fixed first, and their replacements are left alone."""
    if frame.picks_left == NOT_STARTED:
        frame.targets = (1 << data.row_size) - 1
        if data.selectors[step.target].adjacent:
            frame.targets &= 0 if frame.slot < 0 else 0b101 << frame.slot >> 1
        elif step.op == Op.SHIFT:
            frame.targets &= ~(1 << game.hoard.slots[frame.it_position])
    decision, kept, listed = game.decision, 0, 0
    for index in range(decision.count):
        option = decision.options[index]
        if option.zone != Zone.ROW or has(frame.targets, option.position):
            listed |= int(option.zone == Zone.ROW) << (option.position * (option.zone == Zone.ROW))
            decision.options[kept] = option
            kept += 1
    decision.count, frame.targets = kept, listed


@rare
def keep_to_unmarked(game: Game, frame: Frame) -> None:
    """A construct stays where it is when it is picked, and is not picked twice."""
    if frame.picks_left == NOT_STARTED:
        frame.targets = -1
    decision, kept = game.decision, 0
    for index in range(decision.count):
        decision.options[kept] = decision.options[index]
        kept += int(has(frame.targets, decision.options[kept].position & LAST_TARGET))
    decision.count = kept
