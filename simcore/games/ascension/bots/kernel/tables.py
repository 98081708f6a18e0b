"""A policy as the kernel sees it: its weights applied to each card's effects, before any game."""

from typing import Annotated

from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import CURRENCIES, DRAWS
from simcore.kernel.records import Byte, Code, Record, Short, Word
from simcore.kernel.search import Seat

NO_PRIORITY = 0  # entry 0 ends a card's chain of entries

# Values are tabulated for each situation: a stage of the game, a size of deck and a number of starters left.
STAGES = 17
DECK_SIZES = 8
STARTER_LEVELS = 4
SITUATIONS = STAGES * DECK_SIZES * STARTER_LEVELS
SUPPORT_LEVELS = 8  # cards owned that another card counts or waits for
POINT = 64  # values are whole numbers, this many to a point of honor; so are supports
LARGEST = (1 << 15) - 1
EVERY_POINT = 127  # as a threshold of energy: the card gains by each further point
AIM = 2 * POINT  # what a rune or a point of power gains for a player who owns a card that needs it
SCALE_BITS = 24  # of the fixed-point scales that find a situation


class Style(Code):
    HEURISTIC = 0
    PRIORITY = 1
    RANDOM = 2


class Order(Code):
    """When in a turn a card or an ability is best used."""

    CONSTRUCT = 0  # first, so that it sees the heroes that follow
    SETS_UP = 1  # gives energy, or an ability for the rest of the turn
    STACKS_DECK = 2  # puts a card on the deck for a later draw to find
    DRAWS = 3
    USES_HAND = 4  # discards or banishes, while there are still cards to choose from
    SIMPLE = 5
    OTHER = 6
    COUNTS = 7  # better for what was played before it
    HELD = 8  # a trophy, or an ability that costs a card
    WAITS = 9  # for energy, which has yet to come
    COPIES = 10
    CHOOSES = 11  # last, when it is known what is missing
    NEVER = 12


class Worth(Record):
    """What an effect gives, in the units that `Outlook` prices."""

    honor: float
    runes: float
    power: float
    draws: float
    thinning: float


class Outlook(Record):
    """What a situation makes of an effect's units, in honor."""

    honor: float  # from the pool, which the opponents then cannot have
    rune: float
    power: float
    draw: float  # what the deck's average card gives
    thinning: float  # a chance to banish a card of one's own
    construct_turns: float  # for how many turns a construct gained now would be in play
    clog: float  # a card in the deck that does nothing


class Value(Record):
    """A card's values in one situation. A `linked` value counts once for each point of support."""

    keep: Short  # of owning it for the rest of the game, or of defeating it
    keep_linked: Short
    play: Short  # of one play of a hero, or one turn of a construct
    play_linked: Short
    uses: Short  # the plays or turns that are left to it


class Question(Code):
    """How the question at a step is answered."""

    APPRAISED = 0
    TIDYING = 1  # by the appraisal too: an optional banish on which nothing else depends
    TRIED = 2


class Doubt(Record):
    """Of the play of a card, or the use of an ability."""

    tried: bool  # whether to do it is left to a trial
    order: Byte  # when in a turn that trial is due
    timely: bool  # it counts something that the rest of the turn changes, so later moments are tried too


class Most(Record):
    """The most that an effect could give."""

    runes: Short
    power: Short
    honor: Short
    cards: Short  # acquired or defeated for free


class Appraisal(Record):
    """What holds for a card in every situation."""

    counts: Byte  # the entry of the census that its effect counts or waits for, or 0
    yields: Annotated[list[Short], DRAWS + 1]  # its fixed gains in one pass through the deck
    energy: Short  # likewise
    link: Byte  # the entry of the census that supports it
    coarse: Byte  # the bits by which that entry is shifted
    support: Annotated[list[Short], SUPPORT_LEVELS]
    gives: Annotated[list[float], CURRENCIES]  # when played
    nets: Annotated[list[Short], DRAWS + 1]  # its runes, its power and its draws less its own, out of POINT
    feeding: Short  # its worth at each use for each card owned that counts it
    shunned: Word  # taken off its value in the market, if the policy's style forbids it
    order: Byte
    threshold: Byte  # the energy that it waits for
    boost: Short  # what reaching that brings
    once: Short  # what it gives by banishing itself
    farewell: Short  # what being banished does
    must_banish: bool
    costs_a_card: bool  # when played
    doubt: Doubt
    tried_take: bool  # whether to pay for it is left to a trial
    most: Most  # in the turn in which it is played
    reward: Most  # as it is taken
    situational: bool  # a monster that gives runes, or has one of the next two
    wrecks: Short  # the step at which each opponent loses constructs
    takes: Short  # the step that takes a row card for free
    lead: Short  # the step that a vision opens with, if its cards can be looked at in advance
    level: Byte  # the reputation at which a champion brings a hero
    first_take: Short  # its first entry among the priorities to buy or defeat
    first_banish: Short


class AbilityAppraisal(Record):
    """What an activated ability does, net of any payment in cards."""

    worth: Worth
    order: int
    sacrifice: int  # the zone that its own card goes to, or Zone.PLAY
    earns_turn: bool
    doubt: Doubt
    free: bool  # it costs nothing, and can be used only once in a turn
    most: Most  # in a turn
    readies: bool  # all that it does is to move the card that set it off to hand or into play
    judged: bool  # by what it would do just now: by the next three, and not by `worth`
    lead: int  # a step that it opens with, whose cards can be looked at in advance
    rest: Worth
    energy: int
    counters: int  # the set of those that it names
    held: bool  # it uses up a trophy
    recruits: int  # a card that is all that it gives
    reputation: int  # or else this


class Priority(Record):
    """One entry of a priority list. Its index is its rank."""

    next_entry: int  # for the same card
    max_owned: int
    from_turn: int
    until_turn: int
    min_pool: int
    max_pool: int


class Aim(Record):
    """A card whose owner does better by building a deck of runes, or of power."""

    card: int
    currency: int


class Watch(Record):
    """The weights with which it reads the table. `weights.py` explains each."""

    pace: float
    pace_runes: float
    pace_turns: float
    shuffle_wait: float
    last_word: float
    press_lead: float
    press_economy: float
    rune_for_monsters: float
    rune_for_prizes: float
    rune_for_own: float
    rune_for_rival: float
    power_for_monsters: float
    power_for_prizes: float
    power_for_own: float
    power_for_rival: float
    draw_for_monsters: float
    draw_for_runes: float
    draw_for_power: float
    wrecking: float
    runes_now: float
    free_now: float
    end_early_by: float


class Policy(Record):
    style: int
    stage_scale: int  # turns the pool into a stage, as the next two turn numbers of cards into levels
    deck_scale: int
    starter_scale: int
    spare: Annotated[list[int], CURRENCIES]  # what a rune or a point of power fetches as change
    deny_above: int
    denial: int
    row_bias: Annotated[list[int], CURRENCIES]
    banish_aim: int
    digging: int
    banish_bias: int
    banish_unplayed: int
    treasure: int
    treasure_bias: int
    patience: int
    event_trophy: int
    replay: int
    wear: int
    partner_bias: int
    deny_samael: int
    feeding_energy: int
    reputation: int
    reputation_early: int
    rallying: int
    insight_kept: int
    dream_wait: int
    mixed_cost: int
    infest: int
    dream: int
    extra_turn: int
    bundles: bool
    tries: bool  # whether the game has anything that is left to a trial
    closing_pool: int  # from which the last seat sees whether its turn could end the game
    positions: int  # that it searches in a turn for a certain win, before it looks only for a last point
    best_rate: float  # the most honor for each point of power, by any monster
    scores_late: bool  # whether a score can change after the last action of a turn
    largest_reward: int  # of honor, by any monster
    ending_pool: int  # that one defeat could empty
    counters: Annotated[list[Worth], limits.MAX_COUNTERS]
    extra_turn_pool: int  # it keeps an extra turn that costs a card until the pool is this low
    watch: Watch
    aim_count: int
    aims: Annotated[list[Aim], limits.MAX_CARDS]
    cards: Annotated[list[Appraisal], limits.MAX_CARDS + 1]
    plans: Annotated[list[AbilityAppraisal], limits.MAX_ABILITIES]
    stakes: Annotated[list[Worth], limits.MAX_STEPS]  # what saying yes at a step brings, beside a picked card
    leads: Annotated[list[Short], limits.MAX_STEPS]  # and the step that it opens with, as for a `AbilityAppraisal`
    questions: Annotated[list[Byte], limits.MAX_STEPS]
    priorities: Annotated[list[Priority], limits.MAX_PRIORITIES + 1]
    outlooks: Annotated[list[Outlook], SITUATIONS]
    values: Annotated[list[Value], SITUATIONS * (limits.MAX_CARDS + 1)]  # a row of cards for each situation


class Seating(Record):
    seats: Annotated[list[Seat], limits.MAX_PLAYERS]
