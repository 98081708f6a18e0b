"""The one entry point through which tests reach the rules' machine and the bots, since each costs a long compile."""

from typing import NamedTuple

import numpy as np

from simcore.games.ascension.bots.kernel.decide import decide
from simcore.games.ascension.bots.kernel.deliberating import deliberate
from simcore.games.ascension.bots.kernel.search import Search, reconsider
from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.packing import pack
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.machine import advance, answer
from simcore.games.ascension.rules.state import Game, Move
from simcore.kernel.jit import kernel
from simcore.kernel.records import Record, blank
from simcore.kernel.search import Seat
from tests.ascension.audit import Books, play_audited
from tests.ascension.endgames import Room as EndgameRoom
from tests.ascension.endgames import play_watched

ANSWER, DECIDE, AUDIT, WATCH = range(4)
STRIDE = 1000  # games


class Room(Record):
    seat: Seat
    counted: int
    search: Search
    books: Books
    endgames: EndgameRoom


@kernel
def run(job: int, game: Game, data: GameData, policies: list[Policy], room: Room, move: Move) -> Move:
    """For the last two jobs, `move` holds the numbers of games."""
    if job == ANSWER:
        answer(game, data, move)
        advance(game, data)
    elif job == DECIDE:
        move = decide(game, data, policies[room.seat.policy])
        move = deliberate(game, data, policies, room.seat.policy, room.search.trial, move)
        return move if room.seat.plain else reconsider(game, data, policies, room.seat, room.search, move)
    elif job == AUDIT:
        play_audited(game, data, move.do, move.which, room.counted, room.books)
    else:
        play_watched(room.endgames, data, policies, move.which)
    return move


class Audit(NamedTuple):
    steps: np.ndarray  # how often each ran
    abilities: np.ndarray  # how often each was used or, for a standing one, was at work
    cards: np.ndarray  # how often each came into effect
    faults: np.ndarray  # turns with the wrong number of each card; at 0, with the wrong totals of cards or honor
    capped: int


def audit(setup, games, counted, enough=lambda found: False):
    """The cards are counted after every turn of the first `counted` games. It stops once it has found `enough`."""
    (data, policies), room, size = pack(setup.data, setup.players, ()), blank(Room), len(setup.data.cards) + 1
    books, room.counted = room.books, counted
    in_deck = {*setup.data.center_deck, *(card.name.casefold() for card in setup.data.event_deck)}
    times = {"starter": setup.players, "transformed": 0, "champion": 0}
    books.box[1:size] = [
        card.copies * (times | {"variant": card.name.casefold() in in_deck}).get(card.pile, 1)
        for card in setup.data.cards
    ]
    for first in range(0, games, STRIDE):
        run(AUDIT, blank(Game), data, policies, room, Move(first, min(first + STRIDE, games)))
        found = Audit(books.steps, books.abilities, books.cards[:size], books.faults[:size], books.capped)
        if enough(found):
            break
    return found


class Blunders(NamedTuple):
    thrown: list[int]  # the games in which it took the pool's last honor, and lost
    missed: list[int]  # those in which it had a certain win in some turn, and did not win in that turn
    searched: int  # positions


def blunders(setup, games):
    data, policies = pack(setup.data, setup.players, setup.policies[:1])
    room, thrown, missed = blank(Room), [], []
    for index in games:
        run(WATCH, room.endgames.game, data, policies, room, Move(0, index))
        thrown += [index] * bool(room.endgames.thrown)
        missed += [index] * bool(room.endgames.missed)
    return Blunders(thrown, missed, room.endgames.searched)
