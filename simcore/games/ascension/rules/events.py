"""Cards that act as they are dealt: the current event, and Fates, which wait until the effects in progress are over."""

from simcore.games.ascension.rules.codes import NO_CARD, Cap, Home, Tag, Verb
from simcore.games.ascension.rules.data import NO_STEP, GameData
from simcore.games.ascension.rules.effects import push_frame
from simcore.games.ascension.rules.force import enforce, withdraw
from simcore.games.ascension.rules.journal import note_extra, trace
from simcore.games.ascension.rules.limits import MAX_FATES
from simcore.games.ascension.rules.piles import discard_aside, draw_aside
from simcore.games.ascension.rules.state import EVENT_INSTANCE, NO_INSTANCE, Game, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel, rare
from simcore.kernel.piles import push


@rare
def turn_up_event(game: Game, data: GameData, card: int) -> None:
    """An event comes off the center deck, or a New Event card, which goes to the void and calls the next."""
    if data.cards[card].home == Home.VARIANT:
        push(game.void, card)
        card = draw_aside(game.events, game.center_shuffles)
    begin_event(game, data, card)


@rare
def begin_event(game: Game, data: GameData, card: int) -> None:
    if card == NO_CARD:
        return
    end_event(game, data)
    game.event = card
    note_extra(game, Verb.EVENT, game.turn.seat, card, 0)
    for seat in range(data.players):
        source = make_source(seat, card, EVENT_INSTANCE)
        enforce(game, data, source, data.cards[card].first_ability, data.cards[card].abilities)


@rare
def end_event(game: Game, data: GameData) -> bool:
    if game.event == NO_CARD:
        return False
    trace(game, Verb.END_EVENT, game.turn.seat, game.event, 0)
    if data.new_event:
        discard_aside(game.events, game.event)
    else:
        push(game.void, game.event)
    lift_event(game, data)
    return True


@rare
def lift_event(game: Game, data: GameData) -> None:
    game.event = NO_CARD
    for seat in range(data.players):
        withdraw(game, data, game.players[seat], EVENT_INSTANCE)


@kernel
def await_fate(game: Game, data: GameData, card: int, slot: int, under: int) -> None:
    if data.cards[card].fate == NO_STEP:
        return
    if game.fate_count == MAX_FATES:
        game.capped = Cap.CAPACITY
        return
    arrival = game.fates[game.fate_count]
    arrival.card, arrival.slot, arrival.under = card, slot, under
    game.fate_count += 1


@kernel
def start_fate(game: Game, data: GameData) -> None:
    arrival, seat = game.fates[0], game.turn.seat
    note_extra(
        game, Verb.DREAMBORN if has(data.cards[arrival.card].tags, Tag.DREAMBORN) else Verb.FATE, seat, arrival.card, 0
    )
    frame = game.frames[push_frame(game, make_source(seat, arrival.card, NO_INSTANCE), data.cards[arrival.card].fate)]
    frame.slot, frame.under = arrival.slot, arrival.under
    frame.this_moved = True  # it is nobody's card
    game.fate_count -= 1
    for index in range(game.fate_count):
        game.fates[index] = game.fates[index + 1]
