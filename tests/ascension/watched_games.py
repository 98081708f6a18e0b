"""Whole games, played by the driver with an audit of their cards or a watch on their last turns.

This is apart from the driver so that an edit to the effect language does not compile the driver again.
"""

from typing import NamedTuple

import numpy as np

from simcore.games.ascension.packing import pack
from simcore.games.ascension.rules.state import Game, Move
from simcore.kernel.records import blank
from tests.ascension.driver import AUDIT, WATCH, Room, run

STRIDE = 1000  # games


class Audit(NamedTuple):
    steps: np.ndarray  # how often each ran
    abilities: np.ndarray  # how often each was used or, for a standing one, was at work
    cards: np.ndarray  # how often each came into effect
    # For each card, the times that its copies were miscounted, or that it slept though it could be used.
    faults: np.ndarray  # at 0, the turns with the wrong totals of cards or honor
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
