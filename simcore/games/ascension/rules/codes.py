"""The kernel's words for what is on the table. A set of codes is a bit mask, with bit `1 << code` for each."""

from simcore.games.ascension.rules.limits import MAX_COUNTERS, MAX_FACTIONS
from simcore.kernel.records import Code

NO_CARD = 0  # card 0 is a blank that matches nothing and that nobody can afford
NO_FACTION = 0  # the game's data numbers its factions from 1


class Kind(Code):
    BLANK = 0
    HERO = 1
    CONSTRUCT = 2
    MONSTER = 3
    TREASURE = 4
    SOUL_GEM = 5
    VISION = 6
    # No effect looks for two of these in one place, so they share the blank's traits.
    EVENT = 7
    CHAMPION = 8
    TEMPLE = 9


class Tag(Code):
    """A mark on a card, which effects can ask for."""

    TROPHY = 0
    LIGHT = 1
    DARK = 2
    DREAMBORN = 3
    DREAM = 4  # every card of the dream deck
    EMPOWER = 5
    INFEST = 6
    TRANSFORMED = 7
    STARTING = 8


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
    POOL = 8  # the honor that is nobody's yet
    # Each of these is the first of MAX_COUNTERS codes.
    COUNTER = 9  # on a player, which is what a designer's own resource is
    CARD_COUNTER = COUNTER + MAX_COUNTERS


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
    SEEN = 23  # the top cards of a player's deck that an effect has looked at
    DECK_BOTTOM = 24  # of a player's deck


KINDS = len(Kind)
GIVERS = len(Giver)
FACTIONS = 1 + MAX_FACTIONS
SEVERAL = FACTIONS  # in place of a faction, where the honor of a multi-faction card is accounted for
FUNDS = Resource.DEATH_KEYSTONE + 1
RESOURCES = int(Resource.CARD_COUNTER)
# A trait is a pair of kind and faction, numbered kind * FACTIONS + faction.
TRAITS = Kind.EVENT * FACTIONS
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
    DISCARD = 6  # from hand, or from play by being destroyed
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
    ROLL = 56
    ADD_SLOT = 57
    END_EVENT = 58
    MARK = 59  # and this
    SAVE = 60
    ADOPT = 61
    STEAL_DREAM = 62
    END_GAME = 63  # the last that a set of verbs can hold


DEEDS = Verb.DISCARD + 1
UNLOGGED = 1 << Verb.PLAY | 1 << Verb.DISCARD | 1 << Verb.SHED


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


KINDS_OF_MOVE = len(Do)


class Cap(Code):
    """Why a game was stopped unfinished."""

    NONE = 0
    TURNS = 1
    ACTIONS = 2
    CAPACITY = 3


class TieBreak(Code):
    """Who wins among the sides that have the most honor. A tie that is left goes to the latest seat."""

    LATER_SEAT = 0
    EARLIER_SEAT = 1
    FEWEST_CARDS = 2
    MOST_CARDS = 3
    MOST_TOKENS = 4
    MOST_PRINTED = 5
    SHARED = 6
