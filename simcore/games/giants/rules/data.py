"""Everything that is fixed for a run: the rules' numbers and switches, the map and the components."""

from typing import Annotated

from simcore.games.giants.rules import limits
from simcore.games.giants.rules.codes import BONUSES, COMMANDS, RACES, SLOTS, UNITS, WINDOWS
from simcore.kernel.records import Byte, Record, Short

NO_STEP = 0  # step 0 is a lone END
OCTET, OCTETS = 8, 256  # tables are looked up by eight bits of an army or a set at a time


class Count(Record):
    what: int
    mask: int
    region: int


class Test(Record):
    count: Count
    at_least: int


class Step(Record):
    op: int
    amount: int
    per: Count
    condition: Test
    which: int  # a deck, a bonus, a type of unit or a set of cards
    roles: int
    scope: int


class Tests(Record):
    first: int
    end: int


class Event(Record):
    requires: Tests  # followed directly by `runes_held`
    waived_if: Tests  # no tests: never waived
    runes_held: Tests  # one for each kind of Rune that it costs
    effect: int  # takes any further payment, then gives the points and the reward
    points: int
    rewards: int  # how many clauses the reward has


class Card(Record):
    deck: int
    copies: int
    bonuses: Annotated[list[Byte], BONUSES]


class Face(Record):
    hits: Byte
    blocks: Byte
    arcane: Byte


class Die(Record):
    sides: int
    faces: Annotated[list[Face], limits.MAX_FACES]


class Side(Record):
    """One side of a unit's token."""

    strength: int
    fortitude: int
    ordning_value: int
    cost: int


class Start(Record):
    """A house rule."""

    points: int
    resources: int
    spells: int


class RaceData(Record):
    played: bool
    start: Start
    home: int
    has_castle: bool
    stacking_limit: int
    champions: int  # the slots that take damage first and are never wounded, as a mask for an army
    die: Die
    units: Annotated[list[Side], SLOTS]
    strengths: Annotated[list[Annotated[list[Short], OCTETS]], UNITS]  # for each type, by its part of an army
    counts: Annotated[list[int], UNITS]
    reserved: int  # types of unit that wait to be summoned
    # Each command's amount by the number of cards to its left.
    amounts: Annotated[list[Annotated[list[int], COMMANDS]], COMMANDS]
    leader_ability: int
    unique_command: int
    story_tokens: int
    story_reward: int
    first_event: int
    end_event: int


class RegionData(Record):
    neighbours: int
    nearest_small_folk: int
    race: int  # whose giants start here
    army: int
    distances: Annotated[list[Byte], limits.LANES]


class GameData(Record):
    players: int
    pool_1: int
    pool_2: int
    max_dice: int
    strength_per_die: int
    face_up_events: int
    draft_rounds: int
    npc_rerolls: int
    npc_conversions: int
    giantslayer_cost: int
    empty_region_limit: int
    max_rounds: int
    shuffle_turn_order: bool
    events_reshuffle: bool
    decks_reshuffle: bool
    starting_regions_open: bool
    toll_defeat_scores: bool
    forced_trade_victim_picks: bool
    friendly_trade_needs_adjacency: bool
    leaders_can_be_recruited: bool
    defeated_units_return: bool
    convert_whole_dice: bool
    conquest_counts_survivors: bool
    giantslayer_wounds_last: bool
    awards_spill_over: bool
    last_seat_ends_round: bool

    region_count: int
    card_count: int
    deck_sizes: Annotated[list[int], 2]
    universal_events: int  # they come first among the events
    giantslayers: int
    small_folk: int
    starting_regions: int
    resources: int  # the cards that are resources
    targets_a_giant: int  # the cards that wound
    windows: Annotated[list[int], WINDOWS]  # the cards that can be used at each
    order: Annotated[list[int], RACES]  # the played races, by Ordning Number
    races: Annotated[list[RaceData], RACES + 1]  # the last has the giantslayers and the standard die
    regions: Annotated[list[RegionData], limits.MAX_REGIONS]
    borders: Annotated[
        list[Annotated[list[int], OCTETS]], limits.LANES // OCTET
    ]  # the neighbours of each part of a set
    town_distances: Annotated[list[Byte], limits.LANES]  # from the nearest region of small folk
    cards: Annotated[list[Card], limits.MAX_CARDS]
    events: Annotated[list[Event], limits.MAX_EVENTS]
    tests: Annotated[list[Test], limits.MAX_TESTS]
    steps: Annotated[list[Step], limits.MAX_STEPS]
