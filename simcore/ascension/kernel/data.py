"""Everything that is fixed for a run: the rules' numbers, the cards and their compiled effects."""

from typing import Annotated

from simcore.ascension.kernel import limits
from simcore.ascension.kernel.codes import DRAWS
from simcore.kernel.records import Byte, Record, Short, Word

NO_STEP = 0  # step 0 is a lone END
NO_SELECTOR = 0
NO_TEST = 0
ALL = -1  # as a step's amount: every matching card but `Step.keep`


class Selector(Record):
    """Which cards, and where."""

    traits: int
    narrow: bool  # whether the next three leave out any card
    lowest_cost: int
    highest_cost: int
    card: int  # only cards of this name
    zones: int
    other: bool  # leave out the card whose effect this is
    tally: int
    verb: int  # with Tally.DEEDS
    by_faction: bool  # count different factions, not cards


class Test(Record):
    selector: int
    at_least: int
    at_most: int


class Step(Record):
    op: int
    amount: int
    per: int  # a selector whose count multiplies the amount
    target: int  # a selector, or the test of an IF
    resource: int
    destination: int
    keep: int
    optional: bool
    last: bool  # the next step is an END
    jump: int
    card: int  # the card that this step is printed on


class Effect(Record):
    """The fixed gains and draws that an effect opens with, and the program for the rest of it, if any."""

    start: Short
    simple: bool  # nothing but free gains, so that its moment makes no difference
    runes: Short
    power: Short
    honor: Short
    draws: Short


class Ability(Record):
    """What a construct does while it is in play."""

    card: int
    timing: int
    once_per_turn: bool
    verb: int  # the deed that triggers it
    subject: int  # a selector for that deed's card
    first_only: bool
    grants: int  # traits, which all cards of their kind gain
    condition: int
    fodder: int  # a test that the cards to pay with are there
    resource: int
    price: int
    effect: Effect


class Card(Record):
    traits: Word  # just its own
    traits_of_kind: Word
    trait: Byte
    kind: Byte
    faction: Byte
    currency: Byte
    cost: Byte
    honor: Byte
    home: Byte
    giver: Byte
    supply_slot: Byte
    unbanishable: bool
    copies: Short
    first_ability: Short
    abilities: Short
    counts: Byte  # the entry of `Player.census` that its effect counts or waits for, or 0
    yields: Annotated[list[Short], DRAWS + 1]  # its fixed gains in one pass through the deck
    effect: Effect  # when played; a monster's reward


class Bonus(Record):
    """What a seat starts with, beyond the usual."""

    honor: int
    runes: int
    power: int
    draws: int
    card_count: int
    cards: Annotated[list[Short], limits.MAX_BONUS_CARDS]


class GameData(Record):
    players: int
    honor_pool: int
    hand_size: int
    row_size: int
    max_turns: int
    max_actions: int
    banished_supply_returns: bool
    extra_turns_stack: bool

    card_count: int  # the blank included
    slots: int  # of the market: the center row, then the supply piles
    center_size: int
    starter_count: int
    bonuses: Annotated[list[Bonus], limits.MAX_PLAYERS]
    starters: Annotated[list[Short], limits.MAX_STARTING_DECK]
    center: Annotated[list[Short], limits.MAX_CENTER_DECK]  # NO_CARD holds the place of a variant's card
    cards: Annotated[list[Card], limits.MAX_CARDS + 1]
    abilities: Annotated[list[Ability], limits.MAX_ABILITIES]
    steps: Annotated[list[Step], limits.MAX_STEPS]
    selectors: Annotated[list[Selector], limits.MAX_SELECTORS]
    tests: Annotated[list[Test], limits.MAX_TESTS]
