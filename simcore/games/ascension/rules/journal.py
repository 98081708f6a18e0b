"""The record of the current turn. Effects count from it, and the logs are copied from it."""

from simcore.games.ascension.rules.codes import DEEDS, NO_CARD, Cap, Verb, Zone
from simcore.games.ascension.rules.limits import JOURNAL_SIZE, MAX_DETAILS, MAX_EXTRAS
from simcore.games.ascension.rules.state import Game
from simcore.games.ascension.rules.waking import wake
from simcore.kernel.jit import inline, kernel, rare


@inline
def note(game: Game, verb: int, seat: int, card: int, amount: int) -> int:
    """Add an entry and return its index."""
    index = game.journal.size
    game.journal.size += 1
    entry = game.journal.entries[index]
    entry.verb = verb
    entry.seat = seat
    entry.card = card
    entry.amount = amount
    entry.origin = entry.destination = Zone.NOWHERE
    entry.moved_on = False
    entry.guise = 0
    if verb < DEEDS:
        wake(game, verb)
    return index


@inline
def note_move(game: Game, verb: int, seat: int, card: int, origin: int, destination: int) -> int:
    index = note(game, verb, seat, card, 0)
    entry = game.journal.entries[index]
    entry.origin = origin
    entry.destination = destination
    return index


@kernel
def note_extra(game: Game, verb: int, seat: int, card: int, amount: int) -> int:
    """Add an entry of a kind that one action can leave any number of."""
    game.journal.extras += 1
    if game.journal.extras >= MAX_EXTRAS:
        game.capped = Cap.CAPACITY
        return game.journal.size - 1
    return note(game, verb, seat, card, amount)


@inline
def trace(game: Game, verb: int, seat: int, card: int, amount: int) -> None:
    """Note a detail that only the readable log needs."""
    if game.journal.tracing:
        note_detail(game, verb, seat, card, amount)


@inline
def trace_move(game: Game, seat: int, card: int, origin: int, destination: int) -> None:
    if game.journal.tracing and admit_detail(game):
        note_move(game, Verb.MOVE, seat, card, origin, destination)


@inline
def trace_funds(game: Game, verb: int, seat: int, card: int, resource: int, amount: int) -> None:
    if game.journal.tracing:
        note_funds(game, verb, seat, card, resource, amount)


@rare
def note_funds(game: Game, verb: int, seat: int, card: int, resource: int, amount: int) -> None:
    if admit_detail(game):
        game.journal.entries[note(game, verb, seat, card, amount)].origin = resource


@rare
def note_detail(game: Game, verb: int, seat: int, card: int, amount: int) -> None:
    if admit_detail(game):
        note(game, verb, seat, card, amount)


@rare
def admit_detail(game: Game) -> bool:
    """Details have room of their own, so that tracing cannot change a game."""
    game.journal.details += 1
    if game.journal.details == MAX_DETAILS:
        note(game, Verb.UNTRACED, game.turn.seat, NO_CARD, 0)
    return game.journal.details < MAX_DETAILS


@inline
def instance_of(game: Game, index: int) -> int:
    """A number for the card whose play is at this index, unique in the game."""
    return game.turn.number * JOURNAL_SIZE + index


@inline
def deed_of(game: Game, instance: int) -> int:
    """The reverse of that. It is negative for a card from an earlier turn."""
    return instance - game.turn.number * JOURNAL_SIZE
