"""Plays up to a person's next decision, and lists their moves."""

from typing import Annotated

from simcore.games.ascension.bots.kernel.deliberating import play_with_care
from simcore.games.ascension.bots.kernel.search import Search, reconsider
from simcore.games.ascension.bots.kernel.tables import Policy, Seating
from simcore.games.ascension.rules.codes import NO_CARD, Ask, Kind, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.limits import MAX_GIFT, MAX_OPTIONS
from simcore.games.ascension.rules.machine import count_moves, legal_move, may_pass
from simcore.games.ascension.rules.market import show_apart
from simcore.games.ascension.rules.ownership import own_apart
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.kernel.jit import inline, rare
from simcore.kernel.piles import push
from simcore.kernel.records import Record, Short


class StoredMove(Record):
    do: int
    which: int


class Person(Record):
    """Their seat is not plain, so play stops at each of its decisions."""

    present: bool
    seat: int
    cards: Annotated[list[Short], MAX_GIFT]  # that they asked to start with
    move: StoredMove  # theirs as the kernel is called, and their bot's as it returns
    may_pass: bool
    count: int
    legal: Annotated[list[StoredMove], MAX_OPTIONS]


@rare
def add_cards(game: Game, data: GameData, person: Person) -> None:
    """A further copy of each, into the opening hand. A monster takes a slot of the row, whose card goes back."""
    for index in range(MAX_GIFT):
        card = person.cards[index]
        if data.cards[card].kind == Kind.MONSTER:
            push(game.center, game.market.cards[index])
            show_apart(game, data, index, card)
        elif card != NO_CARD:
            own_apart(game, data, person.seat, card, 1)
            push(game.players[person.seat].piles[Zone.HAND], card)


@rare
def play_to_person(
    game: Game, data: GameData, policies: list[Policy], seating: Seating, search: Search, person: Person
) -> None:
    """It also stops between turns, since the next one clears the journal."""
    move = make_move(person.move.do, person.move.which)
    while True:
        move = play_with_care(game, data, policies, seating, search.trial, move)
        if game.decision.ask >= Ask.NEXT_TURN:
            return
        move = reconsider(game, data, policies, seating.seats[game.decision.seat], search, move)
        if game.decision.seat == person.seat:
            store(person.move, move)
            person.count, person.may_pass = count_moves(game, data), may_pass(game, data)
            for index in range(person.count):
                store(person.legal[index], legal_move(game, data, index))
            return


@inline
def store(stored: StoredMove, move: Move) -> None:
    stored.do, stored.which = move.do, move.which
