"""The current event, whose abilities every player has."""

from simcore.ascension.kernel.codes import NO_CARD, Home, Verb
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.force import enforce, withdraw
from simcore.ascension.kernel.rules.journal import note_extra, trace
from simcore.ascension.kernel.rules.piles import discard_aside, draw_aside
from simcore.ascension.kernel.state import EVENT_INSTANCE, Game, make_source
from simcore.kernel.jit import rare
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
