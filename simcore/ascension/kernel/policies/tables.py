"""A policy as the kernel sees it: its weights applied to each card's effects, before any game."""

from typing import Annotated

from simcore.ascension.kernel import limits
from simcore.kernel.records import Code, Record

NO_PRIORITY = 0  # entry 0 ends a card's chain of entries
ANY_FACTION = -1


class Style(Code):
    HEURISTIC = 0
    PRIORITY = 1
    RANDOM = 2


class Order(Code):
    """When in a turn a card or an ability is best used."""

    CONSTRUCT = 0  # first, so that it sees the heroes that follow
    STACKS_DECK = 1  # puts a card on the deck for a later draw to find
    DRAWS = 2
    USES_HAND = 3  # discards or banishes, while there are still cards to choose from
    SIMPLE = 4
    OTHER = 5
    COUNTS = 6  # better for what was played before it
    COPIES = 7
    CHOOSES = 8  # last, when it is known what is missing
    NEVER = 9


class Worth(Record):
    """What an effect gives, in the units that `Outlook` prices."""

    honor: float
    runes: float
    power: float
    draws: float
    thinning: float


class Appraisal(Record):
    """What a card does for its owner."""

    steady: Worth  # each time a hero is played, each turn of a construct, or as a monster's reward
    once: Worth  # once in the game
    linked: Worth  # as `steady`, for each point of support from the owner's other cards
    link_kind: int
    link_faction: int
    link_rate: float  # support for each such card owned
    link_limit: float
    order: int
    must_banish: bool
    first_take: int  # its first entry among the priorities to buy or defeat
    first_banish: int


class Plan(Record):
    """What an activated ability does, net of any payment in cards."""

    worth: Worth
    order: int
    sacrifice: int  # the zone that its own card goes to, or Zone.PLAY
    earns_turn: bool


class Priority(Record):
    """One entry of a priority list. Its index is its rank."""

    next_entry: int  # for the same card
    max_owned: int
    from_turn: int
    until_turn: int
    min_pool: int
    max_pool: int


class Weights(Record):
    """The weights that are applied during a game; `builtin/heuristic.toml` explains each."""

    rune_early: float
    rune_late: float
    power_early: float
    power_late: float
    spare_rune: float
    spare_power: float
    turns_per_honor: float
    even_pace: float
    hero_delay: float
    construct_delay: float
    bought_card: float
    starter_drag: float
    thinning: float
    enough_starters: float
    prospects: float
    deny_above: float


class Policy(Record):
    style: int
    weights: Weights
    starter: Worth  # of the average starting card
    cards: Annotated[list[Appraisal], limits.MAX_CARDS + 1]
    plans: Annotated[list[Plan], limits.MAX_ABILITIES]
    stakes: Annotated[list[Worth], limits.MAX_STEPS]  # what saying yes at a step brings, beside a picked card
    priorities: Annotated[list[Priority], limits.MAX_PRIORITIES + 1]
