"""A game in progress, a battle's steps included. It is one record, so a copy of it is a fork of the game."""

from typing import Annotated, NamedTuple

from simcore.games.giants.notes import Plan
from simcore.games.giants.rules import limits
from simcore.games.giants.rules.codes import BONUSES, COMMANDS, NOTHING, RACES, SOURCES, UNITS, Cap
from simcore.games.giants.rules.limits import JOURNAL_SIZE
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Byte, Record, Short
from simcore.kernel.streams import Stream


class Answer(NamedTuple):
    """An answer to a decision. `rules/legal.py` says what the fields mean for each."""

    which: int  # NOTHING passes
    where: int
    army: int  # see `rules/armies.py`


class Region(Record):
    race: int
    army: int


class Pile(Record):
    size: int
    cards: Annotated[list[Byte], limits.MAX_DECK + RACES]  # an experiment may give each race a card


class Bonuses(Record):
    amounts: Annotated[list[Short], BONUSES]


class Player(Record):
    points: int
    points_by_source: Annotated[list[int], SOURCES]
    turns: int
    regions: int
    supply: Annotated[list[int], UNITS]
    reserved: int  # types of unit that have yet to be summoned
    holding: int  # the cards of which it has any
    cards: Annotated[list[Short], limits.LANES]
    row_size: int
    in_row: int
    places: Annotated[list[int], COMMANDS]  # in the row
    plays: Annotated[list[int], COMMANDS]
    lasting: Annotated[list[Annotated[list[Bonuses], 2]], 2]  # by scope, then by role
    next_event: int
    story_tokens: int
    story_told: bool
    defeated: int  # enemy giants
    castle: int
    policy_rng: Stream  # for the policy alone
    plan: Plan


class Force(Record):
    """One side of a battle."""

    race: int
    army: int
    dice: int
    faces: Annotated[list[Byte], limits.MAX_DICE]  # the first is the race die's
    hits: int
    blocks: int
    arcane: int
    points: int  # earned in this battle
    losses: int
    bonuses: Bonuses


class Battle(Record):
    origin: int
    region: int
    attackers: int  # at its start
    role: int  # of the side that is acting
    passes: int
    damage: int
    forces: Annotated[list[Force], 2]


class Offer(Record):
    kind: int
    partner: int
    refused: bool
    giving: int
    taking: int
    give: Annotated[list[Short], limits.MAX_CARDS]
    take: Annotated[list[Short], limits.MAX_CARDS]


class Turn(Record):
    seat: int
    race: int
    command: int  # NOTHING until one is played
    left: int
    window: int
    budget: int  # maneuvers, Recruit Points, trade limit, Giantslayer Actions, or what an effect allows
    step: int
    source: int  # of the running effect's points
    paid: int
    arcane_rolled: int
    tolled: int  # regions
    tolls_due: int
    group: int  # an army on its way
    destination: int
    slaying: int
    slayers_spent: int
    raided: int  # regions that giantslayers have attacked
    routes: Annotated[list[int], limits.MAX_REGIONS]  # room to work out tolls in


class Entry(Record):
    verb: Byte
    race: Byte
    first: Short
    second: Short
    third: Short
    amount: int


class Journal(Record):
    """What has happened in this turn."""

    size: int
    entries: Annotated[list[Entry], limits.JOURNAL_SIZE]


class Game(Record):
    phase: int
    decider: int  # the race that must answer
    offered: int  # the set that it picks from, if the decision has one
    capped: int
    round: int
    last_round: int  # 0 until the Endgame
    pool_1: int
    pool_2: int
    drafted: int
    draft: Pile
    order: Annotated[list[int], RACES]
    face_up: int  # universal events
    event_deck: int
    events_claimed: int
    slayers: int  # the figures on the board, as an army
    slayer_regions: Annotated[list[int], limits.MAX_GIANTSLAYERS]
    event_shuffles: Stream
    dice: Stream
    shuffles: Annotated[list[Stream], 2]
    turn: Turn
    battle: Battle
    offer: Offer
    regions: Annotated[list[Region], limits.MAX_REGIONS]
    players: Annotated[list[Player], RACES]
    decks: Annotated[list[Pile], 2]
    discards: Annotated[list[Pile], 2]
    journal: Journal


@inline
def make_answer(which: int, where: int, army: int) -> Answer:
    return Answer(which, where, army)


@inline
def pick(which: int) -> Answer:
    return make_answer(which, 0, 0)


@inline
def passing() -> Answer:
    return pick(NOTHING)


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
