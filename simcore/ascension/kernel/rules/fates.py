"""Fates wait until the effects in progress are over, and then resolve in order of arrival."""

from simcore.ascension.kernel.codes import Cap, Tag, Verb
from simcore.ascension.kernel.data import NO_STEP, GameData
from simcore.ascension.kernel.limits import MAX_FATES
from simcore.ascension.kernel.rules.effects import push_frame
from simcore.ascension.kernel.rules.journal import note_extra
from simcore.ascension.kernel.state import NO_INSTANCE, Game, make_source
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel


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
