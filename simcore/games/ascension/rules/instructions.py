"""The codes that effects and abilities are compiled to."""

from simcore.kernel.records import Code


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
    OWN_EFFECT = 22  # what "this" does when played or defeated
    REFILL = 23  # the slot that a deed has emptied, and check for a Rally
    RALLY = 24
    REPEAT_REWARD = 25
    DOUBLE_REWARD = 26
    TAKE_TOP = 27  # of the center deck or the dream deck
    RECRUIT = 28  # a card that was set aside
    DREAM = 29
    STEAL_DREAM = 30
    ROB_EACH = 31
    ADOPT = 32  # a further faction, for one play
    FEIGN = 33  # the play of a hero
    IMPRISON = 34
    CLAIM_TEMPLE = 35
    LOSE_TEMPLES = 36
    SHUFFLE = 37
    WIN = 38
    # Steps that steer.
    JUMP = 39
    IF = 40
    IF_DID = 41
    ENERGIZE = 42
    DONE = 43  # what was optional has been done
    REFUND = 44  # a declined once-per-turn trigger stays available
    EACH = 45
    TIMES = 46  # sets the number of rounds of the loop that follows
    AGAIN = 47  # opens that loop
    AWAIT_FATES = 48
    MAY = 49
    CHOOSE = 50  # followed by one JUMP for each branch
    # Steps that ask for cards, one at a time.
    MOVE = 51
    TAKE = 52  # acquire or defeat, for free unless the step says otherwise
    COPY = 53
    POINT = 54  # name a card, or choose one for the next step
    SHIFT = 55  # that treasure to another slot
    CHARGE = 56  # a construct, whose Energize then counts as met
    FILCH = 57  # a card that an opponent has just discarded
    ROB = 58  # honor tokens from an opponent
    SEND = 59  # a monster to a player's discard pile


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
    ITS_COST = 8
    HOLDING = 9  # of a resource
    GAINED = 10  # honor, in this turn
    LEAD = 11  # in honor tokens, over the best opponent
    DAY = 12  # 1 or 0, like the next
    NIGHT = 13


class Measure(Code):
    """What a selector makes of the cards that it counts."""

    NUMBER = 0
    FACTIONS = 1
    NAMESAKES = 2  # the most that share a name
    HIGHEST_COST = 3
    TOTAL_HONOR = 4


class Pronoun(Code):
    """Which card a step acts on."""

    THIS = 0
    IT = 1
    POINTED = 2  # by the step before


class Audience(Code):
    """The players whom a step concerns."""

    OPPONENTS = 0
    OTHERS = 1  # a partner too
    EVERYONE = 2
    ACTIVE = 3
    RICHEST = 4  # the opponents with the most tokens, if that is more than the player has
    OWN = 5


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
    LEVEL = 8  # when its owner reaches some reputation


class Tenure(Code):
    """When an ability works."""

    # These four are in force from when their card comes before a player, or becomes the current event.
    IN_PLAY = 0
    TROPHY = 1
    ONGOING_TROPHY = 2
    REST_OF_GAME = 3
    # These are looked up when they are needed.
    IN_DISCARD = 4
    IN_ROW = 5  # or in a dreamscape
    BANISHED = 6
    EVENT_TROPHY = 7
    THIS_TURN = 8  # put in force by a GRANT step
    IN_HAND = 9
    TAKEN = 10  # when its own card is acquired or defeated
    PLAYED = 11  # when its monster is played from hand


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
    DOUBLE_HONOR = 8  # from other cards, however many such rules there are
    DOUBLE_PEACEFUL_HONOR = 9  # from cards other than monsters, once for each such rule
    FACTION_OF_SOME = 10  # of the cards that a selector means
    EXCHANGE = 11  # one resource pays for another
    DAY = 12
    PHANTOMS = 13  # constructs that are only counted
    CAPTIVES = 14  # monsters in play are constructs
    GEARED_HEROES = 15  # heroes are constructs
    KEEP = 16  # its hero goes back to hand as the turn ends
