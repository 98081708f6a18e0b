"""The kernel's vocabulary. A set of codes is a bit mask, with bit `1 << code` for each."""

from simcore.kernel.records import Code

NOBODY = NOWHERE = NOTHING = -1


class Race(Code):
    STORM = 0
    CLOUD = 1
    FIRE = 2
    FROST = 3
    STONE = 4
    HILL = 5


RACES = len(Race)
GIANTSLAYERS = RACES  # in a battle they are a side like any race, with a figure for each type of unit


class Unit(Code):
    REGULAR = 0
    ELITE = 1
    LEADER = 2
    SECOND_LEADER = 3
    CHAMPION = 4
    SECOND_CHAMPION = 5


UNITS = len(Unit)
SLOTS = 2 * UNITS  # a slot is a type of unit, healthy (2 * unit) or wounded (2 * unit + 1)


class Command(Code):
    MOVE = 0
    PLUNDER = 1
    TRADE = 2
    RECRUIT = 3
    LEADER = 4
    MAGIC = 5
    ATTACK = 6
    REST = 7
    UNIQUE = 8


COMMANDS = len(Command)


class Deck(Code):
    RESOURCES = 0
    SPELLS = 1


class Bonus(Code):
    """What a card or a lasting effect adds to. The first are numbered as their commands."""

    MANEUVERS = 0
    PLUNDER = 1
    TRADE = 2
    RECRUIT_POINTS = 3
    SPELLS = 5
    GIANTSLAYER_ACTIONS = 7
    # At the start of a battle.
    DICE = 9
    ENEMY_DICE = 10
    REROLLS = 11
    WOUNDS = 12
    # Before the totals are fixed.
    HITS = 13
    BLOCKS = 14
    ARCANE_TO_HITS = 15
    ARCANE_TO_BLOCKS = 16


BONUSES = Bonus.ARCANE_TO_BLOCKS + 1

# When a card can be used: with a command, by that command's number, or at one of these.
START_OF_BATTLE = COMMANDS
BEFORE_TOTALS = COMMANDS + 1
WINDOWS = COMMANDS + 2


class Role(Code):
    ATTACKER = 0
    DEFENDER = 1


class Scope(Code):
    UNTIL_REST = 0
    FOR_GOOD = 1


class Source(Code):
    """Where Ordning Points came from."""

    BATTLES = 0
    GIANTSLAYERS = 1
    SPECIAL_EVENTS = 2
    UNIVERSAL_EVENTS = 3
    COMMANDS = 4
    STORY_GOAL = 5


SOURCES = len(Source)


class Counted(Code):
    ONE = 0
    GIANTS = 1  # of the slots in `mask`, in `region` or anywhere
    REGIONS = 2  # held, of those in `mask`
    CARDS = 3  # held, of those in `mask`
    STORY_TOKENS = 4
    DEFEATED = 5
    CASTLE = 6
    LEFT = 7
    PAID = 8
    ARCANE_ROLLED = 9


class Op(Code):
    END = 0
    POINTS = 1
    STORY_TOKENS = 2
    DRAW = 3
    ROLL = 4
    BONUS = 5
    SUMMON = 6
    # Steps that hand over to a decision.
    PAY = 7
    PAY_UP_TO = 8
    HEAL = 9
    RECRUIT = 10
    MOVE = 11
    FLY = 12


class Trade(Code):
    FORCED = 0
    FRIENDLY = 1
    DECK = 2


class Phase(Code):
    """Where a game stands. From DRAFT on, a phase is a named decision; `rules/legal.py` has its answers."""

    EFFECT = 0
    RESOLVE = 1  # the command, once no more cards are used on it
    ROLL = 2
    SPOILS = 3
    END_TURN = 4
    DRAFT = 5
    CLAIM = 6
    COMMAND = 7
    USE_CARD = 8
    MOVE = 9
    TOLL = 10
    TRADE = 11
    GIVE = 12
    TAKE = 13
    ACCEPT = 14
    RECRUIT = 15
    LEADER = 16
    ATTACK = 17
    GIANTSLAYERS = 18
    PAY = 19
    HEAL = 20
    FLY = 21
    TARGET = 22
    REROLL = 23
    CONVERT = 24
    CASUALTY = 25
    CONQUEST = 26
    NEXT_TURN = 27  # a pause, answered by passing
    GAME_OVER = 28


class Slay(Code):
    """The steps of the Giantslayer Actions, in their order."""

    RECRUIT = 0
    MOVE = 1
    ATTACK = 2


class Result(Code):
    CONQUERED = 0  # no defender is left, and an attacker is
    HELD = 1  # both sides have survivors
    REPELLED = 2  # no attacker is left, and a defender is
    BOTH_FELL = 3


class Verb(Code):
    """What a journal entry records; `narration.py` shows what its fields hold."""

    TURN = 0
    CLAIM = 1
    COMMAND = 2
    POINTS = 3
    STORY_TOKENS = 4
    STORY_GOAL = 5
    DRAW = 6
    DISCARD = 7
    USE = 8
    GIVE = 9
    REFUSE = 10
    MOVE = 11
    FLY = 12
    ENTER = 13
    HEAL = 14
    WOUND = 15
    DEFEAT = 16
    BONUS = 17
    SEARCH = 18
    BATTLE = 19
    ROLL = 20
    REROLL = 21
    TOTALS = 22
    RESULT = 23
    SLAYER = 24
    REVEAL = 25
    FINAL_ORDNING = 26
    ENDGAME = 27
    TOLL = 28
    DEFEND = 29
    DRAFT = 30


class Cap(Code):
    NONE = 0
    TURNS = 1
    ACTIONS = 2
