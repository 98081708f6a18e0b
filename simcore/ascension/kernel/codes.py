"""The kernel's vocabulary. A set of codes is a bit mask, with bit `1 << code` for each."""

from simcore.kernel.records import Code

NO_CARD = 0  # card 0 is a blank that matches nothing and that nobody can afford


class Kind(Code):
    BLANK = 0
    HERO = 1
    CONSTRUCT = 2
    MONSTER = 3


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


class Resource(Code):
    RUNES = 0
    POWER = 1
    HONOR = 2


class Giver(Code):
    """What gave honor tokens."""

    CENTER_MONSTERS = 0
    SUPPLY_MONSTERS = 1
    HEROES = 2
    CONSTRUCTS = 3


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


KINDS = len(Kind)
GIVERS = len(Giver)
FACTIONS = len(Faction)
# A trait is a pair of kind and faction, numbered kind * FACTIONS + faction.
TRAITS = KINDS * FACTIONS
OWN_ZONES = Zone.DECK + 1
CURRENCIES = Resource.POWER + 1
DRAWS = CURRENCIES  # what a card yields is its runes, its power and its draws


class Verb(Code):
    """What a journal entry records."""

    # Deeds, which effects can count. All but the last are logged.
    ACQUIRE = 0
    DEFEAT = 1
    BANISH = 2
    STEAL = 3
    LOSE = 4  # to a theft
    PLAY = 5
    # Details, noted only for the readable log.
    TURN = 6
    EXTRA_TURN = 7
    IN_HAND = 8  # as the turn begins
    IN_ROW = 9
    END_TURN = 10
    DRAW = 11
    SHUFFLE = 12
    DEAL = 13
    SHUFFLE_VOID = 14
    PAY = 15  # for the card that is taken next
    RUNES = 16  # from here, each group is in the order of `Resource`
    POWER = 17
    HONOR = 18
    EARMARK_RUNES = 19
    EARMARK_POWER = 20
    SPEND_RUNES = 21
    SPEND_POWER = 22
    DISCOUNT = 23
    USE = 24
    TRIGGER = 25
    MOVE = 26
    COPY = 27
    EARN_TURN = 28
    UNTRACED = 29


DEEDS = Verb.PLAY + 1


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
    # Steps that steer.
    JUMP = 11
    IF = 12
    IF_DID = 13
    DONE = 14  # what was optional has been done
    REFUND = 15  # a declined once-per-turn trigger stays available
    EACH_OPPONENT = 16
    MAY = 17
    CHOOSE = 18  # followed by one JUMP for each branch
    # Steps that ask for cards, one at a time.
    MOVE = 19
    TAKE = 20  # acquire or defeat for free
    COPY = 21


class Tally(Code):
    """What a selector counts."""

    CARDS = 0
    DEEDS = 1


class Timing(Code):
    ACTIVATED = 0
    TRIGGERED = 1
    ALWAYS = 2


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


class Cap(Code):
    """Why a game was stopped unfinished."""

    NONE = 0
    TURNS = 1
    ACTIONS = 2
    CAPACITY = 3
