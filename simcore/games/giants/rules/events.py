"""Claiming special and universal events."""

from simcore.games.giants.rules.cards import discard
from simcore.games.giants.rules.codes import NOBODY, Source, Verb
from simcore.games.giants.rules.data import Event, GameData
from simcore.games.giants.rules.effects import all_hold, start_effect
from simcore.games.giants.rules.state import Game, note
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import any_member


@inline
def events_in_sight(game: Game, data: GameData, race: int) -> int:
    """The face-up universal events, and the top of the race's own stack."""
    top = game.players[race].next_event
    return game.face_up | int(top < data.races[race].end_event) << top


@inline
def waived(game: Game, data: GameData, race: int, event: Event) -> bool:
    return event.waived_if.first < event.waived_if.end and all_hold(game, data, race, event.waived_if)


@kernel
def claimable(game: Game, data: GameData, race: int) -> int:
    events, found = events_in_sight(game, data, race), 0
    while events:
        index = lowest_bit(events)
        events &= events - 1
        event = data.events[index]
        if all_hold(game, data, race, event.requires) and (
            all_hold(game, data, race, event.runes_held) or waived(game, data, race, event)
        ):
            found |= 1 << index
    return found


@kernel
def claim(game: Game, data: GameData, index: int) -> None:
    race, event = game.turn.race, data.events[index]
    note(game, Verb.CLAIM, race, index, 0)
    if not waived(game, data, race, event):
        for test in range(event.runes_held.first, event.runes_held.end):
            for _ in range(data.tests[test].at_least):
                discard(game, data, race, lowest_bit(data.tests[test].count.mask), Verb.DISCARD)
    if index < data.universal_events:
        game.face_up &= ~(1 << index)
        game.events_claimed |= 1 << index
        reveal_event(game, data)
        start_effect(game, event.effect, Source.UNIVERSAL_EVENTS)
    else:
        game.players[race].next_event += 1
        start_effect(game, event.effect, Source.SPECIAL_EVENTS)


@kernel
def reveal_event(game: Game, data: GameData) -> None:
    """When the deck has run out there is no replacement."""
    if game.event_deck == 0 and data.events_reshuffle:
        game.event_deck, game.events_claimed = game.events_claimed, 0
    if game.event_deck:
        index = any_member(game.event_shuffles, game.event_deck)
        game.event_deck &= ~(1 << index)
        game.face_up |= 1 << index
        note(game, Verb.REVEAL, NOBODY, index, 0)
