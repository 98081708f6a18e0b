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
    VISION = 7
    CHAMPION = 8
    TEMPLE = 9


class Faction(Code):
    NONE = 0
    ENLIGHTENED = 1
    LIFEBOUND = 2
    MECHANA = 3
    VOID = 4


class Tag(Code):
    """A mark on a card, which effects can ask for."""

    TROPHY = 0
    LIGHT = 1
    DARK = 2
    DREAMBORN = 3
    DREAM = 4  # every card of the dream deck
    EMPOWER = 5
    INFEST = 6


class Home(Code):
    """The pile that a card starts the game in."""

    CENTER = 0
    SUPPLY = 1
    STARTER = 2
    SOUL_GEM = 3
    TRANSFORMED = 4  # set aside, for another card to transform into
    VARIANT = 5  # in the center deck under the New Event variant only
    DREAM = 6
    CHAMPION = 7  # the champions, and their heroes
    TEMPLE = 8


class Resource(Code):
    RUNES = 0
    POWER = 1
    HONOR = 2
    ENERGY = 3
    INSIGHT = 4
    REPUTATION = 5
    LIFE_KEYSTONE = 6
    DEATH_KEYSTONE = 7


class Giver(Code):
    """What gave honor tokens."""

    CENTER_MONSTERS = 0
    SUPPLY_MONSTERS = 1
    HEROES = 2
    CONSTRUCTS = 3
    OTHERS = 4  # cards of any other kind, less the tokens lost to opponents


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
    DREAMSCAPE = 17
    DREAM_DECK = 18
    CENTER_DECK = 19  # its top
    WHOLE_DECK = 20  # a player's, where DECK means only its top
    ASIDE = 21  # cards that come into the game by another's effect
    TEMPLES = 22  # those that a player holds


KINDS = len(Kind)
GIVERS = len(Giver)
FACTIONS = len(Faction)
SEVERAL = FACTIONS  # in place of a faction, where the honor of a multi-faction card is accounted for
RESOURCES = len(Resource)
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
    RALLY = 20
    DREAMBORN = 21  # a card's entering the row
    DREAM = 22  # a card's entering a dreamscape
    INFEST = 23  # noted for the player who gets the monster
    IMPRISON = 24
    CLAIM_TEMPLE = 25
    LOSE_TEMPLE = 26
    WIN = 27
    SHED = 28  # the play of a hero that transforms, which is no deed and is not logged
    # Details, noted only for the readable log.
    TURN = 29
    EXTRA_TURN = 30
    IN_HAND = 31  # as the turn begins
    IN_ROW = 32
    IN_FORCE = 33
    IN_DREAMSCAPE = 34
    HOLDING = 35  # this and the next four have a resource as their `origin`
    PAY = 36  # for the card that is taken next
    GAIN = 37
    EARMARK = 38
    SPEND = 39
    END_TURN = 40
    DRAW = 41
    SHUFFLE = 42
    DEAL = 43
    SHUFFLE_VOID = 44
    DISCOUNT = 45
    USE = 46
    TRIGGER = 47
    MOVE = 48
    COPY = 49
    EARN_TURN = 50
    UNTRACED = 51
    DOUBLE = 52
    REVEAL = 53
    NAME = 54
    ROB = 55  # and so has this
    ADD_POOL = 56
    ADD_SLOT = 57
    END_EVENT = 58
    CHARGE = 59
    SAVE = 60
    ADOPT = 61
    STEAL_DREAM = 62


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
    DISCARD_DECK = 38
    WIN = 39
    # Steps that steer.
    JUMP = 40
    IF = 41
    IF_DID = 42
    ENERGIZE = 43
    DONE = 44  # what was optional has been done
    REFUND = 45  # a declined once-per-turn trigger stays available
    EACH = 46
    TIMES = 47  # sets the number of rounds of the loop that follows
    AGAIN = 48  # opens that loop
    AWAIT_FATES = 49
    MAY = 50
    CHOOSE = 51  # followed by one JUMP for each branch
    # Steps that ask for cards, one at a time.
    MOVE = 52
    TAKE = 53  # acquire or defeat, for free unless the step says otherwise
    COPY = 54
    POINT = 55  # name a card, or choose one for the next step
    SHIFT = 56  # that treasure to another slot
    CHARGE = 57  # a construct, whose Energize then counts as met
    FILCH = 58  # a card that an opponent has just discarded
    ROB = 59  # honor tokens from an opponent
    SEND = 60  # a monster to a player's discard pile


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
    DAY = 12  # 1 or 0, like the next two
    NIGHT = 13
    THIS_HELD = 14  # a temple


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
    DREAM = 8  # buy the card at this position of the dreamscape


class Cap(Code):
    """Why a game was stopped unfinished."""

    NONE = 0
    TURNS = 1
    ACTIONS = 2
    CAPACITY = 3
