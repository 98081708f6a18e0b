"""A game in progress. It is one record, so a copy of it is a fork of the game, future shuffles included.

A card is an index into `GameData.cards`. The top of a pile is its last card.
"""

from typing import Annotated, NamedTuple

from simcore.games.ascension.notes import DeckSummary, Notes, Stance
from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import CURRENCIES, DEEDS, FUNDS, GIVERS, KINDS, OWN_ZONES, RESOURCES, SEVERAL
from simcore.kernel.jit import inline
from simcore.kernel.records import Byte, Record, Short, Word
from simcore.kernel.streams import Stream
from simcore.kernel.vectors import BLOCK

NO_SUBJECT = -1
NOT_STARTED = -1
NO_SLOT = -9  # next to none
NO_INSTANCE = -1
EVENT_INSTANCE = -2
LASTING_INSTANCE = -3  # of the champions, the temples and a seat's own effect, which never leave
GIFT_INSTANCE = -4  # and downwards
NO_SIDE = -1
SAMAEL = 1  # the entry of `Game.players` that keeps his score in solo play
NOT_FOR_SALE = limits.MAX_COST + 1
KEPT_TRANSFERS = 8
KEYSTONE_GAINED = DEEDS  # as the cause of an ability's waking
NEW_TURN = 1 << 62
ALL_STALE = -1
ALL_SLOTS = ALL_STALE & ~NEW_TURN
LANES = 32  # the slots, padded to the width of a vector instruction


class Move(NamedTuple):
    """An answer to a decision."""

    do: int
    which: int


class Pile(Record):
    size: int
    cards: Annotated[list[Short], limits.MAX_PILE + BLOCK]  # cards are moved a block at a time


class CenterPile(Record):
    size: int
    cards: Annotated[list[Short], limits.MAX_CENTER_DECK + limits.MAX_ADDED]


class SideDeck(Record):
    """The soul gems, the events or the dreams, with their own discard pile: the first `fresh` cards are the deck."""

    fresh: int
    size: int
    cards: Annotated[list[Short], limits.MAX_ASIDE + limits.MAX_ADDED]


class Shelf(Record):
    """Cards that each belong to one card in front of a player: trophies, or the cards under something."""

    size: int
    cards: Annotated[list[Short], limits.MAX_SHELF]
    instances: Annotated[list[Word], limits.MAX_SHELF]


class Marker(Record):
    """The counters of one name on one card in front of a player."""

    instance: Word
    resource: Word
    amount: Word
    gone: bool  # its card has left. It stays until the turn ends, for the effect that took the card


class InForce(Record):
    """One ability of one construct, trophy or event, or one that was granted for the turn."""

    ability: Word
    instance: Word
    card: Short  # that "this" means
    named: Short
    uses: Short  # so far; of a switch, 1 more than the turn's actions when it was last used
    charged: bool  # its Energize counts as met in this turn


class Player(Record):
    tokens: int
    tokens_by_giver: Annotated[list[int], GIVERS]
    honor_by_faction: Annotated[list[int], SEVERAL + 1]  # tokens and printed
    printed_honor: int
    printed_by_kind: Annotated[list[Word], KINDS]
    turns: int
    owned: int
    insight: int
    champion: int
    reputation: int
    shuffled: int  # the cards of the deck above so many were put there in the player's sight
    looks: int  # at the top of the deck, so far
    seen: int  # so many cards of the deck are in Zone.SEEN
    seen_from: int  # from this position on
    counters: Annotated[list[Word], limits.MAX_COUNTERS]
    marker_count: int
    temples: int  # a set of places among the temples
    shuffles: Stream
    policy_rng: Stream  # for the policy alone, so that changing a policy leaves the deal as it was
    triggers: Annotated[list[int], DEEDS]  # for each verb, the traits that some ability waits for
    granted: int  # extra traits that cards have for this player
    recast: int  # traits of the cards in hand that are of another kind for this player
    staging: int  # traits that a prompt ability or a Rally waits for
    standing: int  # the rules that abilities in force change
    repriced_zones: int  # in which some ability in force changes a price
    summary: DeckSummary
    stance: Stance
    # Sets of indexes into `in_force`.
    changing: int  # the faction of only some cards of a kind, or a kind
    pricing: int  # those that change what cards cost
    activated: int
    simple: int  # activated, with a simple effect
    priced: int  # activated, for runes or power
    triggered: int
    prompt: int  # triggered before the row is refilled
    rallying: int  # triggered by the refill
    timed: int  # forced, or for the start or the end of a turn
    fleeting: int  # for this turn or the next, whatever becomes of their card
    spent: int  # once per turn, and used
    in_force_count: int
    in_force: Annotated[list[InForce], limits.MAX_IN_FORCE]
    piles: Annotated[list[Pile], OWN_ZONES]
    instances: Annotated[list[Word], limits.MAX_OWNED]  # tells apart the constructs of `piles[Zone.PLAY]`
    copies: Annotated[list[Short], limits.MAX_CARDS + BLOCK]  # owned, by card
    trophies: Shelf  # and any other monster or vision that stays
    tucked: Shelf
    dreamscape: Pile
    markers: Annotated[list[Marker], limits.MAX_SHELF]


class PriceList(Record):
    """What each slot costs the active player in one currency, or NOT_FOR_SALE."""

    slots: Annotated[list[Byte], LANES]


class Hoard(Record):
    """The treasure in the center row, and the slot of each."""

    size: int
    cards: Annotated[list[Short], limits.MAX_TREASURE + limits.MAX_ADDED]
    slots: Annotated[list[Byte], limits.MAX_TREASURE + limits.MAX_ADDED]


class Arrival(Record):
    """A card whose Fate has yet to resolve."""

    card: Short
    slot: Short
    under: Short


class Market(Record):
    """The center row, then the supply piles."""

    cards: Annotated[list[Short], limits.MAX_SLOTS]
    stock: Annotated[list[Short], limits.MAX_SLOTS]
    prices: Annotated[list[PriceList], CURRENCIES]
    markups: Annotated[list[Short], limits.MAX_SLOTS]  # what standing abilities add to each printed cost
    under: Annotated[list[Short], limits.MAX_SLOTS]  # how much treasure
    open_slots: int
    repriced: int  # slots whose card can change its own price, or has a markup
    billed: int  # slots whose card has a dual cost, or one that can be paid in a mix
    first_dealt: int  # in the latest refill
    last_dealt: int  # which stayed on top
    treasure_dealt: bool
    last_slot: int


class Transfer(Record):
    seat: Short
    card: Short
    change: Short  # 1 into the deck, or -1 out of it


class Changes(Record):
    """What has changed since a reader last cleared it."""

    dealt: bool  # a new game
    slots: int  # whose card or price has, and NEW_TURN
    count: int  # of transfers, of which only the latest are kept
    transfers: Annotated[list[Transfer], KEPT_TRANSFERS]


class Interest(Record):
    """In how many turns of the game a card could be afforded, and in how many it was paid for."""

    chances: Short
    picks: Short
    last_chance: Short  # turn numbers
    last_pick: Short


class Credit(Record):
    """Runes or power that pay only for certain cards, or a discount on the next such card."""

    selector: int
    amount: int
    discount: bool


class Turn(Record):
    number: int  # from 1, over all seats
    seat: int
    round: int  # from 1
    backwards: bool  # whether this round goes from the last seat to the first
    actions: int
    extra_turns: int
    funds: Annotated[list[int], FUNDS]  # runes, power and keystones; the others have their own fields
    bill: Annotated[list[Word], RESOURCES]  # room to work out a payment
    gained: Annotated[list[int], RESOURCES]  # by the active player
    drawn: int
    affordable: int  # market slots, as of the current ACTION decision
    billed: int  # those of them that take more than their price in one currency, or something else
    dreams: int  # the affordable positions of the dreamscape
    offered: int  # market slots whose card has been affordable in this turn
    discounted: int  # market slots whose price a credit may have lowered
    energy: int
    phase: int
    gems: bool  # whether any has been gained
    spilled: int  # the opponents who discarded for the latest EACH step
    asleep: int  # of the active player's abilities in force: see `waking.py`
    sleepers: Annotated[list[int], KEYSTONE_GAINED + 1]  # those that wake on each deed, and on a keystone
    worn_count: int
    credit_count: int
    credits: Annotated[list[Credit], limits.MAX_CREDITS]
    worn: Annotated[list[Word], limits.MAX_IN_FORCE]  # abilities that were spent when their construct left play


class Source(NamedTuple):
    """Whose effect is resolving, and which physical card "this" means."""

    seat: int
    card: int
    instance: int


class Offer(NamedTuple):
    """A card as it is for sale."""

    card: int
    zone: int
    under: int


class Frame(Record):
    """An effect part of the way through."""

    step: int
    seat: int
    card: int
    instance: int
    ability: int
    subject: int  # the journal entry that triggered it
    defeat: int  # the one whose reward it is
    rounds: int  # left in its loop
    picks_left: int
    did: bool
    this_moved: bool
    copied: bool
    short: bool  # there were fewer cards to discard than the step asks for
    it: Short  # the card last picked, drawn or revealed
    it_zone: Short
    it_position: Short
    it_went: Short  # the zone to which a pick moved it
    named: Short
    slot: Short  # of the center row that this card is in, or left
    under: Short  # the treasure under it there
    energy: Word  # as the effect began
    number: Word  # of what was last picked or paid
    rolled: Short
    chosen: Short  # a seat
    ceiling: int
    targets: int  # the slots that a step with fixed targets has yet to pick


class Option(Record):
    zone: Short
    position: Short  # in the pile, or the market slot
    card: Short


class Decision(Record):
    ask: int
    seat: int
    step: int
    count: int
    options: Annotated[list[Option], limits.MAX_OPTIONS + limits.MAX_PILE + limits.MAX_SLOTS]


class Entry(Record):
    verb: Byte
    seat: Byte
    origin: Byte
    destination: Byte
    card: Short
    moved_on: bool  # an effect has since moved "it"
    guise: Short  # of a play: a set of further factions, and above it any kind that the card is played as
    sky: Byte  # of a defeat, in a staged game: whether it was day, night or both
    further_honor: Word  # likewise: what its reward gave beyond the fixed honor
    amount: Word  # of an acquisition or a defeat: the treasure that came with it


class Journal(Record):
    """What has happened in this turn."""

    tracing: bool
    size: int
    details: int
    extras: int
    entries: Annotated[list[Entry], limits.JOURNAL_SIZE]


class Game(Record):
    pool: int  # goes below 0, since honor gained after the pool is empty counts in full
    capped: int
    victor: int  # the side that has won by a card's effect, or NO_SIDE
    called: bool  # whether a card's effect has made this the last round
    depth: int
    center_shuffles: Stream
    chance: Stream
    center_closed: bool  # in a copy on which a move is tried: the center deck deals nothing
    event: int
    added: int  # to the pool, by effects
    buried: int  # the first cards of `center`, which were put at its bottom and are in order
    revealed: int  # the top of the center deck, if it is known
    fate_count: int
    market: Market
    changes: Changes
    notes: Notes
    turn: Turn
    decision: Decision
    frames: Annotated[list[Frame], limits.MAX_FRAMES]
    fates: Annotated[list[Arrival], limits.MAX_FATES]
    hoard: Hoard
    gems: SideDeck
    events: SideDeck
    dreams: SideDeck
    players: Annotated[list[Player], limits.MAX_PLAYERS]
    center: CenterPile
    void: CenterPile
    interest: Annotated[list[Interest], limits.MAX_CARDS + 1]  # only the log reads it, so a fork does without
    journal: Journal


# A named tuple's numba type follows its members' types. These widen codes and narrow fields to `int`.


@inline
def make_move(do: int, which: int) -> Move:
    return Move(do, which)


@inline
def make_source(seat: int, card: int, instance: int) -> Source:
    return Source(seat, card, instance)


@inline
def make_offer(card: int, zone: int, under: int) -> Offer:
    return Offer(card, zone, under)
