"""Everything that is fixed for a run: the rules' numbers, the cards and their compiled effects."""

from typing import Annotated

import numpy as np

from simcore.ascension.kernel import limits
from simcore.kernel.records import Record, Short

NO_STEP = 0  # step 0 is a lone END
NO_SELECTOR = 0
NO_TEST = 0
ALL = -1  # as a step's amount: every matching card but `Step.keep`


class Selector(Record):
    """Which cards, and where. A mask of 0 does not filter."""

    kinds: int
    factions: int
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
    jump: int
    card: int  # the card that this step is printed on


class Effect(Record):
    """A program. One that only gains and draws is `plain`, and resolves at once from its totals."""

    start: int
    plain: bool
    simple: bool  # plain, draws nothing and costs nothing: its moment makes no difference
    runes: int
    power: int
    honor: int
    draws: int


class Ability(Record):
    """What a construct does while it is in play."""

    card: int
    timing: int
    once_per_turn: bool
    verb: int  # the deed that triggers it
    subject: int  # a selector for that deed's card; with Timing.ALWAYS, for the cards that gain `grants`
    first_only: bool
    grants: int
    condition: int
    fodder: int  # a test that the cards to pay with are there
    resource: int
    price: int
    effect: Effect


class Card(Record):
    kind: int
    faction: int
    cost: int
    currency: int
    honor: int
    copies: int
    home: int
    supply_slot: int
    unbanishable: bool
    effect: Effect  # when played; a monster's reward
    first_ability: int
    abilities: int
    identity: np.uint64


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
    starters: Annotated[list[Short], limits.MAX_STARTING_DECK]
    cards: Annotated[list[Card], limits.MAX_CARDS + 1]
    abilities: Annotated[list[Ability], limits.MAX_ABILITIES]
    steps: Annotated[list[Step], limits.MAX_STEPS]
    selectors: Annotated[list[Selector], limits.MAX_SELECTORS]
    tests: Annotated[list[Test], limits.MAX_TESTS]
