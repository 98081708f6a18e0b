"""The record of the current turn, from which the logs and the readable log are copied."""

from simcore.giants.kernel.codes import Cap
from simcore.giants.kernel.limits import JOURNAL_SIZE
from simcore.giants.kernel.state import Game
from simcore.kernel.jit import inline, kernel


@inline
def note(game: Game, verb: int, race: int, first: int, amount: int) -> None:
    note_all(game, verb, race, first, 0, 0, amount)


@kernel
def note_all(game: Game, verb: int, race: int, first: int, second: int, third: int, amount: int) -> None:
    if game.journal.size == JOURNAL_SIZE:
        game.capped = Cap.ACTIONS
        return
    entry = game.journal.entries[game.journal.size]
    game.journal.size += 1
    entry.verb = verb
    entry.race = race
    entry.first = first
    entry.second = second
    entry.third = third
    entry.amount = amount
