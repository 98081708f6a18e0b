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
    EXTRA_TURN = 6
    MOVE_THIS = 7
    MOVE_IT = 8
    TRIGGER = 9  # opens a triggered ability, to name it in the readable log
    # The rarer actions.
    GRANT = 10  # an ability, for the rest of the turn or for the next
    UNITE = 11  # opens the bonus, for the logs
    SOUL_GEM = 12
    TRANSFORM = 13
    REVEAL = 14
    TAKE_IT = 15
    COPY_IT = 16
    ROLL = 17
    ADD_SLOT = 18
    DIG = 19
    RESOLVE = 20  # what "this" or "it" does when played or defeated
    REFILL = 21  # the slot that a deed has emptied, and check for a Rally
    RALLY = 22
    TAKE_TOP = 23  # of the center deck or the dream deck
    RECRUIT = 24  # a card that was set aside
    DREAM = 25
    STEAL = 26  # cards at random
    ROB = 27  # tokens
    ADOPT = 28  # a further faction, for one play
    CLAIM_TEMPLE = 29
    SHUFFLE = 30
    END_GAME = 31
    # Steps that steer.
    JUMP = 32
    IF = 33
    IF_DID = 34
    ENERGIZE = 35
    DONE = 36  # what was optional has been done
    REFUND = 37  # a declined once-per-turn trigger stays available
    EACH = 38
    TIMES = 39  # sets the number of rounds of the loop that follows
    AGAIN = 40  # opens that loop
    AWAIT_FATES = 41
    MAY = 42
    CHOOSE = 43  # followed by one JUMP for each branch
    # Steps that ask for cards or players, one at a time.
    MOVE = 44
    TAKE = 45  # acquire or defeat, for free unless the step says otherwise
    COPY = 46
    POINT = 47  # name a card, or choose a card or a player for a later step
    SHIFT = 48  # that treasure to another slot
    MARK = 49  # put counters on a construct, or energy, which meets its Energize
    SEND = 50  # a monster, to one of a player's piles


class Ending(Code):
    """How a step ends the game."""

    WITH_THE_ROUND = 0
    AT_ONCE = 1
    AS_WINNER = 2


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
    GAINED = 10  # of a resource, in this turn
    DAY = 11  # 1 or 0, like the next
    NIGHT = 12
    DRAWN = 13  # by effects, in this turn
    TURN = 14  # the player's own, from 1
    ITS_REWARD = 15  # the honor that the monster just defeated gave
    THAT_MANY = 16  # as were last picked or paid
    ROLLED = 17


class Margin(Code):
    """Over whom a count is taken, in place of the count itself."""

    NONE = 0
    OVER_BEST = 1  # of the opponents
    OVER_WORST = 2
    OVER_ACTIVE = 3


ABOUT_IT = (Tally.IT, Tally.IT_NAMED, Tally.ITS_HONOR, Tally.ITS_COST, Tally.ITS_REWARD)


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
    NO_CARD = 3


class Audience(Code):
    """The players whom a step concerns."""

    OPPONENTS = 0
    OTHERS = 1  # a partner too
    EVERYONE = 2
    ACTIVE = 3
    RICHEST = 4  # the opponents with the most tokens, if that is more than the player has
    OWN = 5
    ONE = 6  # opponent, whom the player chooses
    CHOSEN = 7  # by an earlier step
    LEFT = 8  # the next player clockwise
    RIGHT = 9
    LEADING = 10  # the opponents with the most tokens, however many the player has
    RICHER = 11  # the opponents with more tokens than the player has


class Destroyer(Code):
    """What a construct is safe from."""

    OPPONENTS = 0  # whatever happens in another player's turn
    MONSTERS = 1  # a reward or a Fate, in anyone's
    ANYTHING = 2


class Chooser(Code):
    OWNER = 0
    CHANCE = 1
    ACTIVE_PLAYER = 2
    NOBODY = 3  # there is nothing to choose between


class Timing(Code):
    ACTIVATED = 0
    TRIGGERED = 1
    ALWAYS = 2
    FORCED = 3  # used as soon as it can be, once in a turn
    TURN_START = 4
    TURN_END = 5
    LEAVING = 6  # when its card is banished, discarded or destroyed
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
    LEAVING = 6
    EVENT_TROPHY = 7
    THIS_TURN = 8  # put in force by a GRANT step
    IN_HAND = 9
    TAKEN = 10  # when its own card is acquired or defeated
    PLAYED = 11  # when its monster is played from hand
    NEXT_TURN = 12  # like THIS_TURN, until the player's next turn has begun


class Rule(Code):
    """What a standing ability changes about the cards that its subject means, for as long as its tenure says."""

    NONE = 0
    FACTION = 1
    KIND = 2
    PRICE = 3
    BAN = 4  # on acquiring, defeating, banishing or destroying them
    HONOR = 5  # that they give is doubled
    EXCHANGE = 6  # one resource pays for another
    COUNT = 7  # there seem to be more of them, or it is also day or night
    KEEP = 8  # its hero goes back to hand as the turn ends
