"""Everything that is fixed for a run: the rules' numbers, the cards and their compiled effects."""

from typing import Annotated

from simcore.ascension.kernel import limits
from simcore.ascension.kernel.codes import DEEDS, DRAWS
from simcore.kernel.records import Byte, Record, Short, Word

NO_STEP = 0  # step 0 is a lone END
NO_SELECTOR = 0
NO_TEST = 0
NO_ABILITY = -1
ANY_PARITY = -1
ALL = -1  # as a step's amount: every matching card but `Step.keep`


class Selector(Record):
    """Which cards, and where."""

    traits: int
    narrow: bool  # whether the next five leave out any card
    lowest_cost: Word
    highest_cost: Word
    parity: Word  # of the cost
    card: Word  # only cards of this name
    trophy: bool
    covering: bool  # only center row cards with treasure under them
    adjacent: bool  # only those next to the slot of the card whose effect this is
    extreme: Word  # only the dearest (1) or the cheapest (-1)
    zones: Word
    other: bool  # leave out the card whose effect this is
    tally: Word
    verb: Word  # with Tally.DEEDS
    by_faction: bool  # count different factions, not cards
    weighted: bool  # a construct counts for its `Card.weight`


class Test(Record):
    selector: Word
    at_least: Word
    at_most: Word


class Step(Record):
    op: Word
    amount: Word
    per: Word  # a selector whose count multiplies the amount
    target: Word  # a selector, or the test of an IF, the ability of a GRANT or the card of a TRANSFORM
    resource: Word
    destination: Word
    keep: Word
    optional: bool
    last: bool  # the next step is an END
    jump: Word
    card: Word  # the card that this step is printed on
    audience: Word
    chooser: Word
    ceiling: Word  # a selector whose count, plus `keep`, a picked card's cost or honor may not exceed
    by_honor: bool
    paying: bool
    fixed: bool  # its center row targets are settled before the first is picked
    destroys: bool  # constructs, and not by their owner's choice


class Effect(Record):
    """The fixed gains and draws that an effect opens with, and the program for the rest of it, if any."""

    start: Short
    simple: bool  # nothing but free gains, so that its moment makes no difference
    runes: Short
    power: Short
    honor: Short
    energy: Short
    draws: Short


class Ability(Record):
    """What a card does other than when it is played or defeated."""

    card: Word
    timing: Word
    tenure: Word
    once_per_turn: bool
    verb: Word  # the deed that triggers it
    subject: Word  # a selector for that deed's card
    first_only: bool
    grants: int  # traits, which all cards of their kind gain
    rule: Word
    amount: Word  # by which a price rises
    uses: Word  # after the last of which a trophy is banished; 0 for no limit
    borrows: bool  # it stands for the current event's trophy ability
    terms: bool  # whether it has that or any of the next three
    energize: Word
    condition: Word
    fodder: Word  # a test that the cards to pay with are there
    resource: Word
    price: Word
    effect: Effect


class Card(Record):
    traits: int  # just its own
    traits_of_kind: int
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
    abilities: Short  # that come into force with it
    counts: Byte  # the entry of `Player.census` that its effect counts or waits for, or 0
    yields: Annotated[list[Short], DRAWS + 1]  # its fixed gains in one pass through the deck
    effect: Effect  # when played; a monster's reward
    energy: Short  # its fixed energy in one pass through the deck
    namesake: Short  # the first card with its printed name
    latent: Short  # further abilities, which follow those that come into force
    tenures: Short  # of its abilities
    fate: Short  # a step
    event_trophy: Short
    transforms_at: Short  # the energy from which it transforms in place of its effect, or 0
    bounty: Short  # what Samael scores for it in solo play
    weight: Byte  # how many constructs it counts as
    stays: bool  # a monster that comes before the player who defeats it
    trophy: bool
    uncopyable: bool


class Reckoning(Record):
    """A card that is worth honor for each card of some traits that its owner has."""

    card: int
    amount: int
    traits: int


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
    sides: int  # players, teams, or the one player and Samael
    solo: bool
    teams: bool
    honor_pool: int
    hand_size: int
    row_size: int  # with the slot that an effect may add
    open_slots: int  # without it
    max_turns: int
    max_actions: int
    banished_supply_returns: bool
    extra_turns_stack: bool
    new_event: bool
    starting_event: bool
    replayed_constructs_are_fresh: bool
    transforming_is_playing: bool
    banished_transformed_leave: bool
    steal_honor_on_tie: bool
    partner_fee: int
    partner_gift_on_deck: bool
    samael_takes: int
    samael_plays_last_round: bool
    samael_wins_ties: bool

    # A game that has no use for these parts of the rules goes by them with one test.
    rich_row: bool  # dealing involves treasure, events, Fates, fixed targets or a sliding row
    intricate: bool  # things happen between a player's actions
    energizing: bool  # some card waits for energy
    lurking: Annotated[list[int], DEEDS]  # for each verb, the traits that some card waits for in a discard pile

    card_count: int  # the blank included
    slots: int  # of the market: the center row, then the supply piles
    center_size: int
    starter_count: int
    bonuses: Annotated[list[Bonus], limits.MAX_PLAYERS]
    starters: Annotated[list[Short], limits.MAX_STARTING_DECK]
    center: Annotated[list[Short], limits.MAX_CENTER_DECK]  # NO_CARD holds the place of a variant's card
    gem_count: int
    gems: Annotated[list[Short], limits.MAX_ASIDE]
    event_count: int
    events: Annotated[list[Short], limits.MAX_ASIDE]  # the event deck of the New Event variant
    reckoning_count: int
    reckonings: Annotated[list[Reckoning], limits.MAX_CARDS]
    cards: Annotated[list[Card], limits.MAX_CARDS + 1]
    abilities: Annotated[list[Ability], limits.MAX_ABILITIES]
    steps: Annotated[list[Step], limits.MAX_STEPS]
    selectors: Annotated[list[Selector], limits.MAX_SELECTORS]
    tests: Annotated[list[Test], limits.MAX_TESTS]
