"""The kernel's vocabulary. A set of codes is a bit mask, with bit `1 << code` for each."""

from simcore.kernel.records import Code

NO_CARD = 0  # card 0 is a blank that matches nothing and that nobody can afford


class Kind(Code):
    BLANK = 0
    HERO = 1
    CONSTRUCT = 2
    MONSTER = 3
    TREASURE = 4
    SOUL_GEM = 5
    EVENT = 6


class Faction(Code):
    NONE = 0
    ENLIGHTENED = 1
    LIFEBOUND = 2
    MECHANA = 3
    VOID = 4


class Home(Code):
    """The pile that a card starts the game in."""

    CENTER = 0
    SUPPLY = 1
    STARTER = 2
    SOUL_GEM = 3
    TRANSFORMED = 4  # set aside, for another card to transform into
    VARIANT = 5  # in the center deck under the New Event variant only


class Resource(Code):
    RUNES = 0
    POWER = 1
    HONOR = 2
    ENERGY = 3


class Giver(Code):
    """What gave honor tokens."""

    CENTER_MONSTERS = 0
    SUPPLY_MONSTERS = 1
    HEROES = 2
    CONSTRUCTS = 3
    OTHERS = 4  # treasure, soul gems and events, less the tokens lost to opponents


class Zone(Code):
    # A player's own piles come first, and index `Player.piles`.
    HAND = 0
    DISCARD = 1
    PLAYED = 2  # heroes played this turn
    PLAY = 3  # constructs in play
    DECK = 4
    ROW = 5
    SUPPLY = 6
    VOID = 7
    NOWHERE = 8
    HOARD = 9  # the treasure under the center row's cards
    EVENT = 10
    TROPHIES = 11
    UNDER = 12  # a construct or a trophy
    BOTTOM = 13  # of the center deck
    SPILLED = 14  # what opponents have just discarded
    NAMES = 15  # not a place: the cards that are worth naming
    SEATS = 16  # nor this: players


KINDS = len(Kind)
GIVERS = len(Giver)
FACTIONS = len(Faction)
# A trait is a pair of kind and faction, numbered kind * FACTIONS + faction.
TRAITS = KINDS * FACTIONS
# A census counts a player's cards by trait, then by kind, and last the energy that they give.
ENERGY_GROUP = TRAITS + KINDS
GROUPS = ENERGY_GROUP + 1
ZONES = len(Zone)
OWN_ZONES = Zone.DECK + 1
CURRENCIES = Resource.POWER + 1
DRAWS = CURRENCIES  # what a card yields is its runes, its power and its draws


class Verb(Code):
    """What a journal entry records."""

    # Deeds, which effects can count or wait for.
    ACQUIRE = 0
    DEFEAT = 1
    BANISH = 2
    STEAL = 3
    LOSE = 4  # to a theft
    PLAY = 5
    DISCARD = 6  # noted only if an ability waits for it
    # What else the logs record.
    GIVE = 7  # to a partner
    RECEIVE = 8
    TRANSFORM = 9
    BECOME = 10
    EVENT = 11
    FATE = 12
    ENERGIZE = 13
    FALL_SHORT = 14  # of an Energize
    UNITE = 15
    SOUL_GEM = 16
    CLAIM_TROPHY = 17  # without a defeat
    SPEND_TROPHY = 18
    SAMAEL = 19
    SHED = 20  # the play of a hero that transforms, which is no deed and is not logged
    # Details, noted only for the readable log.
    TURN = 21
    EXTRA_TURN = 22
    IN_HAND = 23  # as the turn begins
    IN_ROW = 24
    IN_FORCE = 25
    END_TURN = 26
    DRAW = 27
    SHUFFLE = 28
    DEAL = 29
    SHUFFLE_VOID = 30
    PAY = 31  # for the card that is taken next
    RUNES = 32  # from here, each group is in the order of `Resource`
    POWER = 33
    HONOR = 34
    ENERGY = 35
    EARMARK_RUNES = 36
    EARMARK_POWER = 37
    SPEND_RUNES = 38
    SPEND_POWER = 39
    DISCOUNT = 40
    USE = 41
    TRIGGER = 42
    MOVE = 43
    COPY = 44
    EARN_TURN = 45
    UNTRACED = 46
    DOUBLE = 47
    REVEAL = 48
    NAME = 49
    ROB = 50
    ADD_POOL = 51
    ADD_SLOT = 52
    END_EVENT = 53
    CHARGE = 54
    SAVE = 55


DEEDS = Verb.DISCARD + 1
UNLOGGED = 1 << Verb.PLAY | 1 << Verb.DISCARD | 1 << Verb.SHED


class Op(Code):
    """What a step of an effect does."""

    END = 0
    GAIN = 1
    EARMARK = 2  # gain runes or power that pay only for certain cards
    DISCOUNT = 3
    DRAW = 4
    PAY = 5
    STEAL = 6
    EXTRA_TURN = 7
    MOVE_THIS = 8
    MOVE_IT = 9
    TRIGGER = 10  # opens a triggered ability, to name it in the readable log
    # The expansions' actions.
    GRANT = 11  # an ability, for the rest of the turn
    UNITE = 12  # opens the bonus, for the logs
    SOUL_GEM = 13
    TRANSFORM = 14
    REVEAL = 15
    TAKE_IT = 16
    COPY_IT = 17
    ADD_POOL = 18
    ADD_SLOT = 19
    DIG = 20
    END_EVENT = 21
    # Steps that steer.
    JUMP = 22
    IF = 23
    IF_DID = 24
    ENERGIZE = 25
    DONE = 26  # what was optional has been done
    REFUND = 27  # a declined once-per-turn trigger stays available
    EACH = 28
    MAY = 29
    CHOOSE = 30  # followed by one JUMP for each branch
    # Steps that ask for cards, one at a time.
    MOVE = 31
    TAKE = 32  # acquire or defeat, for free unless the step says otherwise
    COPY = 33
    POINT = 34  # name a card, or choose a treasure for the next step
    SHIFT = 35  # that treasure to another slot
    CHARGE = 36  # a construct, whose Energize then counts as met
    FILCH = 37  # a card that an opponent has just discarded
    ROB = 38  # honor tokens from an opponent


class Tally(Code):
    """What a selector counts."""

    CARDS = 0
    DEEDS = 1
    ENERGY = 2
    UNDER = 3  # the cards under this one
    IT = 4  # 1 if the card last picked, drawn or revealed matches
    IT_NAMED = 5
    ITS_HONOR = 6
    OWNED = 7


class Audience(Code):
    """Who resolves an EACH step."""

    OPPONENTS = 0
    OTHERS = 1  # a partner too
    EVERYONE = 2


class Chooser(Code):
    OWNER = 0
    CHANCE = 1
    ACTIVE_PLAYER = 2


class Timing(Code):
    ACTIVATED = 0
    TRIGGERED = 1
    ALWAYS = 2
    FORCED = 3  # used as soon as it can be, once in a turn
    TURN_START = 4
    TURN_END = 5
    BANISHED = 6
    WARD = 7  # used when its owner's constructs would be destroyed


class Tenure(Code):
    """When an ability works."""

    # These four are in force from when their card comes before a player, or becomes the current event.
    IN_PLAY = 0
    TROPHY = 1
    ONGOING_TROPHY = 2
    REST_OF_GAME = 3
    # These are looked up when they are needed.
    IN_DISCARD = 4
    IN_ROW = 5
    BANISHED = 6
    EVENT_TROPHY = 7
    THIS_TURN = 8  # put in force by a GRANT step


class Rule(Code):
    """What a standing ability changes."""

    NONE = 0
    FACTION = 1  # of all cards of some kinds
    FACTION_OF_NAMED = 2
    FACTION_OF_FIRST = 3  # of the turn's first such play
    PRICE = 4
    PRICE_BY_HONOR = 5
    UNBANISHABLE = 6
    TAME_MONSTERS = 7  # they are heroes, played for their cost in power
    DOUBLE_HONOR = 8


class Phase(Code):
    ACTIONS = 0
    ENDING = 1  # the new hand is drawn, and end-of-turn abilities resolve
    SAMAEL = 2  # he has taken his cards, and the Fates that followed resolve


class Ask(Code):
    """The named decisions."""

    NOTHING = 0  # `advance` has work to do
    ACTION = 1  # play, use, acquire, defeat or end the turn
    PICK = 2  # one of `Decision.options`
    MAY = 3  # branch 0, or pass
    CHOOSE = 4  # one of `Decision.count` branches
    NEXT_TURN = 5  # a pause between turns, answered by passing
    GAME_OVER = 6


class Do(Code):
    """The kinds of answer."""

    PASS = 0
    PLAY = 1  # the card at this index of the hand
    PLAY_ALL = 2  # every hero and free ability that only gains runes, power or honor
    USE = 3  # the ability at this index of `Player.in_force`
    TAKE = 4  # pay for the card in this market slot
    OPTION = 5
    BRANCH = 6
    GIVE = 7  # buy the card in this market slot for a partner


class Cap(Code):
    """Why a game was stopped unfinished."""

    NONE = 0
    TURNS = 1
    ACTIONS = 2
    CAPACITY = 3
