"""A game in progress. It is one record, so a copy of it is a fork of the game, future shuffles included.

A card is an index into `GameData.cards`. The top of a pile is its last card.
"""

from typing import Annotated, NamedTuple

from simcore.ascension.kernel import limits
from simcore.ascension.kernel.codes import CURRENCIES, FACTIONS, KINDS, OWN_ZONES
from simcore.kernel.jit import inline
from simcore.kernel.records import Byte, Record, Short, Word
from simcore.kernel.streams import Stream

NO_SUBJECT = -1
NOT_STARTED = -1


class Move(NamedTuple):
    """An answer to a decision."""

    do: int
    which: int


class Pile(Record):
    size: int
    cards: Annotated[list[Short], limits.MAX_OWNED]


class CenterPile(Record):
    size: int
    cards: Annotated[list[Short], limits.MAX_CENTER_DECK]


class InForce(Record):
    """One ability of one construct in play."""

    ability: Word
    instance: Word
    used_in: Word  # the number of the turn in which it was last used


class Player(Record):
    tokens: int
    printed_honor: int
    turns: int
    owned: int
    starters: int
    shuffles: Stream
    whims: Stream  # for the policy alone, so that changing a policy leaves the deal as it was
    triggers: int  # the verbs that some ability in force waits for
    priced_abilities: bool  # whether some ability in force costs runes or power
    granted: Annotated[list[int], KINDS]  # extra factions that cards of a kind have for this player
    census: Annotated[list[Annotated[list[Short], FACTIONS]], KINDS]  # cards owned, by kind and faction
    in_force_count: int
    in_force: Annotated[list[InForce], limits.MAX_IN_FORCE]
    piles: Annotated[list[Pile], OWN_ZONES]
    instances: Annotated[list[Word], limits.MAX_OWNED]  # tells apart the constructs of `piles[Zone.PLAY]`
    copies: Annotated[list[Short], limits.MAX_CARDS + 1]  # owned, by card


class Market(Record):
    """The center row, then the supply piles."""

    cards: Annotated[list[Short], limits.MAX_SLOTS]
    stock: Annotated[list[Short], limits.MAX_SLOTS]


class Credit(Record):
    """Runes or power that pay only for certain cards, or a discount on the next such card."""

    selector: int
    amount: int
    discount: bool


class Turn(Record):
    number: int  # from 1, over all seats
    seat: int
    actions: int
    extra_turns: int
    funds: Annotated[list[int], CURRENCIES]
    affordable: int  # market slots, as of the current ACTION decision
    offered: int  # market slots whose card is already in the journal as an offer
    credit_count: int
    credits: Annotated[list[Credit], limits.MAX_CREDITS]


class Source(NamedTuple):
    """Whose effect is resolving, and which physical card "this" means."""

    seat: int
    card: int
    instance: int


class Frame(Record):
    """An effect part of the way through."""

    step: int
    seat: int
    card: int
    instance: int
    ability: int
    subject: int  # the journal entry that triggered it
    picks_left: int
    did: bool


class Option(Record):
    zone: Short
    position: Short  # in the pile, or the market slot
    card: Short


class Decision(Record):
    ask: int
    seat: int
    step: int
    count: int
    options: Annotated[list[Option], limits.MAX_OPTIONS]


class Entry(Record):
    verb: Byte
    seat: Byte
    origin: Byte
    destination: Byte
    card: Short
    moved_on: bool  # an effect has since moved "it"
    amount: Word


class Journal(Record):
    """What has happened in this turn."""

    tracing: bool
    size: int
    details: int
    entries: Annotated[list[Entry], limits.JOURNAL_SIZE]


class Game(Record):
    pool: int  # goes below 0, since honor gained after the pool is empty counts in full
    capped: int
    depth: int
    center_shuffles: Stream
    chance: Stream
    market: Market
    turn: Turn
    decision: Decision
    frames: Annotated[list[Frame], limits.MAX_FRAMES]
    players: Annotated[list[Player], limits.MAX_PLAYERS]
    center: CenterPile
    void: CenterPile
    journal: Journal


# A named tuple's numba type follows its members' types. These two widen codes and narrow fields to `int`.


@inline
def make_move(do: int, which: int) -> Move:
    return Move(do, which)


@inline
def make_source(seat: int, card: int, instance: int) -> Source:
    return Source(seat, card, instance)
