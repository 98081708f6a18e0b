"""Everything that is fixed for a run: the rules' numbers, the cards and their compiled effects."""

from typing import Annotated

from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import DEEDS
from simcore.kernel.records import Byte, Record, Short, Word

NO_STEP = 0  # step 0 is a lone END
OWN_EFFECT_STEP, REFILL_STEP = 1, 3  # the rules' own two programs, each of one step and an END
NO_SELECTOR = 0
NO_TEST = 0
NO_ABILITY = -1
ANY_PARITY = -1
ALL = -1  # as a step's amount: every matching card but `Step.keep`


class Selector(Record):
    """Which cards, and where."""

    traits: int
    narrow: bool  # whether the next eight leave out any card
    lowest_cost: Word
    highest_cost: Word
    parity: Word  # of the cost
    first_name: Word  # of `GameData.names`
    names: Word  # if any: only cards of these names
    barred: int  # traits that are not printed on them
    tags: Word  # all of which a card must have
    lacks: Word  # and none of these
    named: bool  # only cards of the name that its effect has named; or, for a ban on destroying, the card itself
    covering: bool  # only center row cards with treasure under them
    adjacent: bool  # only those next to the slot of the card whose effect this is
    extreme: Word  # only the dearest (1) or the cheapest (-1)
    zones: Word
    other: bool  # leave out the card whose effect this is
    tally: Word
    verbs: Word  # with Tally.DEEDS
    resource: Word  # with Tally.HOLDING or Tally.GAINED
    measure: Word
    whose: Word  # an audience
    weighted: bool  # a construct counts for its `Card.weight`
    every: Word  # so many count as one; or 0, for a count that is neither divided nor limited
    rounds_up: bool
    most: Word
    margin: Word


class Test(Record):
    selector: Word
    at_least: Word
    at_most: Word
    further: Word  # a test that must also hold
    either: bool  # or that may hold instead


class Step(Record):
    op: Word
    amount: Word
    per: Word  # a selector whose count multiplies the amount
    target: Word  # a selector, or the test of an IF, the ability of a GRANT or the card of a TRANSFORM or the like
    resource: Word
    origin: Word  # the zone of a step that picks nothing
    destination: Word
    keep: Word
    sides: Word  # of the dice of a ROLL
    counters: Word  # that a MARK puts on each card
    unnamed: bool  # they are of whichever kind that card uses
    halves: bool  # it keeps half, rounded down
    pronoun: Word
    optional: bool
    last: bool  # the next step is an END
    jump: Word
    card: Word  # the card that this step is printed on
    audience: Word
    among_seats: bool  # it picks one of its audience
    chooser: Word
    ceiling: Word  # a selector whose count, plus `keep`, a picked card's cost or honor may not exceed
    by_honor: bool
    paying: bool
    partial: bool  # a PAY takes what there is
    further: bool  # a PAY adds to the amount that the last one took
    slays: bool  # it defeats a hero, for its cost in power
    acquires: bool  # the new form of a TRANSFORM
    fixed: bool  # its center row targets are settled before the first is picked; of a RALLY, that treasure ends it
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
    twin: Word  # how far on the ability is that shares its one use, or 0
    subject: Word  # a selector for the deed that triggers it, or for the cards that its rule is about
    prompt: bool  # it resolves before the row is refilled
    rally: Word  # if all that it does is to rally: the step that says how
    first_only: bool
    rule: Word
    grants: Word  # a set of factions
    becomes: Word  # a kind
    by_honor: bool  # the price is the printed honor, if that is less
    switch: Word  # of a rule that its owner can switch off and on: how far on its other state is
    remote: bool  # it works from the hand, the discard pile or the center row
    amount: Word  # by which a price rises; or a level of reputation, or a number of constructs
    per: Word  # a selector whose count multiplies that rise, or comes off `price`
    least: Word  # below which it lowers no cost
    target: Word  # the resource that `resource` may pay for, a geared hero's ability, or the card that `price` buys
    uses: Word  # after the last of which a trophy is banished; 0 for no limit
    borrows: bool  # it stands for the current event's trophy ability
    terms: bool  # whether it has that, any of the next four, or a price that is not plain runes or power
    aimed: bool  # it has no limit, and can be used only while its first step has a card to pick
    energize: Word
    condition: Word
    fodder: Word  # a test that the cards to pay with are there
    resource: Word
    price: Word
    effect: Effect


class Card(Record):
    traits: int  # just its own
    traits_of_kind: int
    trait: Byte  # the first of them
    kind: Byte
    faction: Byte  # or SEVERAL
    currency: Byte
    cost: Byte  # for limits and comparisons, where a cost in insight counts as 0
    price: Byte  # its printed cost in its currency
    power_cost: Byte  # the second part of a dual cost
    counter: Byte  # a resource of the designer's own
    counter_cost: Byte
    marker: Byte  # the counters that it puts on itself or asks about, as a resource; or 0
    tags: Short
    honor: Byte
    home: Byte
    giver: Byte
    supply_slot: Byte
    temple: Byte  # its place among the temples
    unbanishable: bool
    copies: Short
    first_ability: Short
    abilities: Short  # that come into force with it
    effect: Effect  # when played; a monster's reward
    namesake: Short  # the first card with its printed name
    latent: Short  # further abilities, which follow those that come into force
    tenures: Short  # of its abilities
    fate: Short  # a step
    event_trophy: Short
    transforms_at: Short  # the energy from which it transforms in place of its effect, or 0
    bounty: Short  # what Samael scores for it in solo play
    weight: Byte  # how many constructs it counts as
    stays: bool  # a monster or a vision that comes before the player who takes it
    trophy: bool
    uncopyable: bool
    staged: bool  # something of its own happens between its being taken and the refill
    billed: bool  # it has a dual cost, or one that can be paid in a mix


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
    champion: int  # or NO_CARD for a random one
    first_ability: int
    abilities: int
    card_count: int
    cards: Annotated[list[Short], limits.MAX_BONUS_CARDS]


class GameData(Record):
    players: int
    sides: int  # players, teams, or the one player and Samael
    solo: bool
    teams: bool
    honor_pool: int
    rounds: int  # if not 0, the pool only shows how much of the game is left
    drains: int  # 1 if honor comes out of the pool, and else 0
    snake: bool  # every second round goes backwards
    tie_break: int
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
    max_reputation: int
    dreams_dealt: int
    lapsing: int  # the set of counters that players lose as a turn ends

    # A game that has no use for these parts of the rules goes by them with one test.
    rich_row: bool  # dealing involves treasure, events, Fates, fixed targets or a sliding row
    intricate: bool  # things happen between a player's actions
    staged: bool  # taking a card involves Rally, reputation, day and night, or abilities of the card taken
    billed: bool  # there are dual costs, costs in insight, resources that pay for others, or bans on buying
    restless: bool  # some card transforms in hand
    countered: bool  # there are counters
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
    dream_count: int
    dreams: Annotated[list[Short], limits.MAX_DREAMS]
    draft: int  # the step at which a player returns the opening dreams that they do not keep
    champion_count: int
    champions: Annotated[list[Short], limits.MAX_CHAMPIONS]
    temple_count: int
    temples: Annotated[list[Short], limits.MAX_TEMPLES]
    remote_count: int
    remotes: Annotated[list[Short], limits.MAX_ABILITIES]
    names: Annotated[list[Short], limits.MAX_NAMES]
    reckoning_count: int
    reckonings: Annotated[list[Reckoning], limits.MAX_CARDS]
    cards: Annotated[list[Card], limits.MAX_CARDS + 1]
    abilities: Annotated[list[Ability], limits.MAX_ABILITIES]
    steps: Annotated[list[Step], limits.MAX_STEPS]
    selectors: Annotated[list[Selector], limits.MAX_SELECTORS]
    tests: Annotated[list[Test], limits.MAX_TESTS]
