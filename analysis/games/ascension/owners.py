"""Counts, from the events of a run, when each card is taken and who ends a game with it."""

from typing import NamedTuple

import numpy as np

from analysis.games.ascension.mechanics import TAKES
from analysis.stats.cells import Array, Cell, add_game, close_game, writable
from analysis.stats.sums import Aggregate
from analysis.tallying import Log
from simcore.games.ascension.batch import Events
from simcore.games.ascension.data.model import Data
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Word, blanks

COMES, GOES = ("acquire", "steal", "receive", "become"), ("banish", "lose", "give", "transform")


class CardCounts(NamedTuple):
    at_first: list[Word]  # a player's copies of each
    changes: list[Word]  # of those, by action and card
    takes: list[Word]  # by action
    gained: list[Word]  # by seat and card, in the game that is being counted
    turns: list[Cell]
    owners: list[Cell]


def count_cards(tally: Aggregate, data: Data, events: Log, wins: Array) -> None:
    """`wins` is by game and seat. A monster is owned once it is defeated."""
    action, card = events["action"], events["card"]
    starters = {starter.name: starter.copies for starter in data.pile("starter")}
    monster = np.isin(list(card.names), [each.name for each in data.of_kind("monster")])
    changes = [np.where(monster, name == "defeat", (name in COMES) - (name in GOES)) for name in action.names]
    cards = CardCounts(
        at_first=writable([starters.get(name, 0) for name in card.names]),
        changes=writable(changes).ravel(),
        takes=writable([name in TAKES for name in action.names]),
        gained=writable(np.zeros(wins.shape[1] * len(card.names))),
        turns=blanks(Cell, len(card.names)),
        owners=blanks(Cell, len(card.names)),
    )
    columns = events["game"], events["seat"], events["turn"], action.codes, card.codes
    _count_games(Events(*map(writable, columns)), cards, wins.flatten(), wins.shape[1])
    tally.add_cells("turn", [card], cards.turns)
    tally.add_cells("owner_win", [card], cards.owners)


@kernel
def _count_games(events: Events, cards: CardCounts, wins: list[float], seats: int) -> None:
    row, kinds = 0, len(cards.at_first)
    for game in range(len(wins) // seats):
        while row < len(events.game) and events.game[row] == game:
            action, card = events.action[row], events.card[row]
            cards.gained[events.seat[row] * kinds + card] += cards.changes[action * kinds + card]
            cards.turns[card].game_n += cards.takes[action]
            cards.turns[card].game_x += cards.takes[action] * events.turn[row]
            row += 1
        _end_game(cards, wins, seats, game)


@inline
def _end_game(cards: CardCounts, wins: list[float], seats: int, game: int) -> None:
    kinds = len(cards.at_first)
    for card in range(kinds):
        owners, won = 0, 0.0
        for seat in range(seats):
            owned = cards.at_first[card] + cards.gained[seat * kinds + card] > 0
            owners, won = owners + owned, won + owned * wins[game * seats + seat]
            cards.gained[seat * kinds + card] = 0
        add_game(cards.owners[card], owners, won)
        close_game(cards.turns[card])
