"""An ability that cannot be used sleeps, and is not tested again until something happens that it depends on.

That is a deed that its condition counts, or a gain of the keystone that it costs. All wake when the cards in front of
any player change. One whose condition depends on anything else stays awake.
"""

from simcore.games.ascension.rules.codes import DEEDS, Zone
from simcore.games.ascension.rules.data import NO_TEST, GameData
from simcore.games.ascension.rules.instructions import Tally
from simcore.games.ascension.rules.state import Game
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel

IN_FRONT = 1 << Zone.PLAY | 1 << Zone.TEMPLES


@inline
def wake(game: Game, cause: int) -> None:
    game.turn.asleep &= ~game.turn.sleepers[cause]


@inline
def wake_all(game: Game) -> None:
    game.turn.asleep = 0


@inline
def sleep_until(game: Game, index: int, causes: int) -> None:
    """Not in the middle of an effect, whose deeds may be only half recorded."""
    game.turn.asleep |= int(game.depth == 0) << index
    while causes:
        game.turn.sleepers[lowest_bit(causes)] |= 1 << index
        causes &= causes - 1


@kernel
def sleep_on_test(game: Game, data: GameData, index: int, test: int) -> None:
    verbs = 0
    while test != NO_TEST:
        selector, test = data.selectors[data.tests[test].selector], data.tests[test].further
        if selector.tally == Tally.DEEDS:
            verbs |= selector.verbs & (1 << DEEDS) - 1  # to spend a trophy is a banish too, and wakes all
        elif selector.tally != Tally.CARDS or selector.zones & ~IN_FRONT:
            return
    sleep_until(game, index, verbs)
