"""What the policies remember. It lies in the game's record so that a fork copies it, and the rules never touch it."""

from typing import Annotated

from simcore.games.ascension.rules import limits
from simcore.games.ascension.rules.codes import CURRENCIES, DRAWS, GROUPS, KINDS_OF_MOVE
from simcore.kernel.records import Record, Short, Word


class DeckSummary(Record):
    """Of all the cards that a player owns."""

    starters: int
    census: Annotated[list[Short], GROUPS]
    counting: Annotated[list[Short], GROUPS]  # the cards that count or wait for each of those
    yields: Annotated[list[Word], DRAWS + 1]


class Stance(Record):
    """What a policy made of the table as its turn began, in its own units."""

    lag: int  # the game will last as if the pool held this much more
    tempo: int  # what a point of honor from the pool is worth beyond itself
    tilts: Annotated[list[int], DRAWS + 1]  # what a rune, a point of power and a draw are worth beyond the usual
    rival_funds: Annotated[list[int], CURRENCIES]  # that the next player's average hand gives
    tie_break: int


class Notes(Record):
    """The active player's policy keeps its view of the market here."""

    last_turn: bool  # it plays for a certain win in this turn, and so counts on no draw and no further turn
    barred: Annotated[list[int], KINDS_OF_MOVE]  # for each kind of action, a set of those that it must not take
    far_from_end: int  # the `cards_seen` at which it found that its turn cannot empty the pool
    far_from_win: int  # or that it falls far short of a win
    sure_to_win: int  # the `all_seen` at which it found that its own way to play a last turn wins
    no_win: int  # and that at which it last searched for a win in vain
    searched: int  # positions, in this turn
    ranked_pool: int  # as it stood when the ranks were last all out of date
    settled: int  # the actions that it will not try again in this turn, by the remainders of their likenesses
    repeating: int  # the likeness of an action that a trial found worth taking several times
    repeats: int  # and how many are left
    settled_at: int  # the moment of its latest trial
    unjudged: int  # slots whose rank has yet to allow for what the reward would do just now
    ranks: Annotated[list[int], limits.MAX_SLOTS]
    bundles: Annotated[list[int], limits.MAX_COST + 1]  # room to work out the best bundle for each sum
