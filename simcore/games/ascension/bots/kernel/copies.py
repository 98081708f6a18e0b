"""Room for the copies of a game on which a policy tries moves."""

from typing import Annotated

from simcore.games.ascension.bots.kernel.choices import Choices
from simcore.games.ascension.bots.kernel.tables import Seating
from simcore.games.ascension.bots.kernel.unseen import CardCounts
from simcore.games.ascension.rules.limits import MAX_PLAYERS
from simcore.games.ascension.rules.state import Game
from simcore.kernel.jit import inline
from simcore.kernel.records import Record
from simcore.kernel.streams import Stream

LEVELS = 16
REDEALS = 3  # at most, where luck has a part in the outcome


class Level(Record):
    """A decision in the search for a certain win."""

    tried: int  # how many of its choices
    taken: int  # the market slots among those
    choices: Choices
    game: Game


class Usual(Record):
    """The move that the others are compared with, and what came of it."""

    do: int
    which: int
    lucky: bool  # whether that depends on the redeal
    redeals: int  # on which it has been played so far
    outcomes: Annotated[list[float], REDEALS]


class Trial(Record):
    policy: int  # of the player who is trying. They do not know the others', and take them to play alike
    seating: Seating  # in which no seat is plain, so that `play_on` stops at every decision
    rng: Stream
    overruled: bool  # whether a trial has changed the appraisal's answer to the present decision
    lucky: bool  # whether the latest outcome depended on the redeal
    times: int  # the number of uses that did best, of the latest move that was tried
    exhausted: bool  # whether it could not have made its move once more
    answers: int  # that the first tried question after its move had
    cut_short: bool  # whether the latest search for a win left out a position that was in reach
    usual: Usual
    tally: CardCounts
    choices: Choices
    others: Choices
    known: Game
    fork: Game
    levels: Annotated[list[Level], LEVELS]


@inline
def seat_everywhere(trial: Trial, policy: int) -> None:
    trial.policy = policy
    for seat in range(MAX_PLAYERS):
        trial.seating.seats[seat].policy = policy
