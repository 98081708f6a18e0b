"""The contract between a game and the toolkit.

A new game gives `Rules`, of which the toolkit makes a `Game`. The built-in games extend `Game` themselves, since they
have their own data files, bots and logs.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel

from simcore.arena import Arena, Engine
from simcore.policies import DEFAULT_POLICY, UNTRAINED, Style, Weight
from simcore.problems import refuse, some_of

if TYPE_CHECKING:  # they bring in numba, which only playing needs
    from simcore.kernel.moves import Moves
    from simcore.kernel.records import Record
    from simcore.kernel.streams import Stream

State = TypeVar("State", bound="Record")
Config = TypeVar("Config", bound=BaseModel)


@dataclass(frozen=True, kw_only=True)
class Rules(Generic[State, Config]):
    """A game, as kernel functions on a record. A move is an integer whose meaning the game chooses."""

    name: str
    config: type[Config]  # every field has a default
    state: type[State]
    deal: "Callable[[State, Config, int, Stream], None]"  # for so many players, into a state of zeros
    mover: Callable[[State, Config], int]  # the seat whose move it is, or OVER
    moves: "Callable[[State, Config, Moves], None]"  # offers each legal move
    apply: "Callable[[State, Config, int, Stream], None]"
    score: Callable[[State, Config, int], int]  # of a seat; the highest wins

    title: str = ""
    credit: str = ""  # to its makers, for the foot of a report
    players: Sequence[int] = (2,)  # the numbers that can play, with the usual one first
    sides: Sequence[str] = ()  # a name for each seat, where their roles differ
    tiebreak: Callable[[State, Config, int], int] | None = None  # of a seat; among equal scores the highest wins
    on_turn: Callable[[State, Config], int] | None = None  # whose turn it is, if others can move in it
    round: Callable[[State, Config], int] | None = None  # by default one ends as the turn passes to an earlier seat
    redeal: "Callable[[State, Config, int, Stream], None] | None" = None  # all that a seat cannot see

    features: Callable[[State, Config, int, Any], None] | None = None  # fills a record of floats for a move
    position: Callable[[State, Config, Any], None] | None = None  # fills one for the mover's position
    styles: Sequence[str] = ()  # features, for each of which a network also learns a way to win that leans on it
    policies: Path | None = None  # a folder of policy files that come with the game
    panel: Sequence[str] = ()  # the other policies that a study checks its findings under

    pieces: Sequence[str] = ()
    piece_noun: str = "piece"
    basic_pieces: Sequence[str] = ()  # which are valued only on request
    in_game: Callable[[State, Config, int], bool] | None = None  # whether the deal has put a piece in this game
    supply: str = ""  # the list of the position that says how many of each piece are on offer
    give: Callable[[State, Config, int, int], None] | None = None  # to a seat, a piece
    piece_of: Callable[[State, Config, int], int] | None = None  # that a move is made with, or NO_PIECE
    verbs: Sequence[str] = ("buy",)  # what a move can do with a piece; the first takes it
    verb_of: Callable[[State, Config, int], int] | None = None

    words: Callable[[State, State, Config, int], str] | None = None  # plain Python: before, after, and the move
    label: Callable[[State, Config, int], str] | None = None  # plain Python: a move's name, before it is made
    view: Callable[[State, Config, int], Sequence[str]] | None = None  # plain Python: the lines that a seat is shown


class Difference(NamedTuple):
    """One way in which a designer's data differs from the built-in game."""

    name: str
    change: str
    reading: str | None = None  # a new or changed effect, read back in English


def losses(removed: Sequence[str], without_effect: Sequence[str]) -> list[str]:
    """The lines of a game's summary that name what a designer may not have meant to lose."""
    named = {"Removed": removed, "No longer with any effect": without_effect}
    return [f"{what}: {some_of(names)}." for what, names in named.items() if names]


class Edition(NamedTuple):
    """What follows from the options that a game was loaded with."""

    title: str
    name: str  # for a message about its numbers of players
    player_counts: Sequence[int]
    default_players: int
    usual_counts: Sequence[int]  # that a study compares
    options: Mapping[str, str] = {}  # that select it on the command line
    other_counts: str = ""  # what its other editions seat
    is_own_game: bool = False  # the designer's files have replaced the built-in game, and not changed it


class Budgets(NamedTuple):
    """The games that each job gets, which depend on what a game costs."""

    training: int
    candidates: int  # in a generation of training; a smaller budget gets fewer generations, and then fewer of these
    generations: int  # in a stage
    adapting: int  # for each of the short trainings on a changed game
    study: float  # scales the fixed budgets of a study
    rollouts: int  # of the bot that searches in a study, or 0
    searched: int  # that it plays
    screening: int  # for each value, in the first heat of a search for balance


class Game(ABC):
    """Data and policies are the game's own pydantic models, and a policy extends `policies.Policy`."""

    name: str
    rules_version: int  # raised whenever the same data, policies and seed give other games
    policy_names: Sequence[str]  # of those that are built in
    weights: Mapping[str, Weight]
    tables: Sequence[str] = ("players", "rounds")
    export_suffixes: Sequence[str] = (".toml",)
    partners: Sequence[str] = (UNTRAINED,)  # the untrained policies that a training plays against
    panel: Sequence[str] = (
        DEFAULT_POLICY,
        UNTRAINED,
        f"{DEFAULT_POLICY}:errors=10%",
    )  # that findings are checked under
    noun = "seat"  # for a holder of a policy; any other is also a column of the table `players`
    cap_rules: Mapping[str, str] = {}  # the rule that sets each cap, by the reason that a capped game gives
    scores_add_up = True  # so that a side's mean score says how far it is from an even chance
    retrains = False  # whether the default policy is trained on the data as given, and so changes with a patch
    has_network = False  # whether training fits a network, and not the tables of weights
    file: str | None = None  # that its rules were loaded from

    @property
    @abstractmethod
    def budgets(self) -> Budgets: ...

    def load_data(
        self, files: Sequence[Path], changes: Sequence[str], unpriced: bool, sets: Sequence[str], mode: str | None
    ) -> Any:
        """With `unpriced`, a piece may lack a cost, if the game has pieces that are bought."""
        if sets or mode is not None:
            raise refuse("--sets" if sets else "--mode", f"{self.name} has no sets or modes")
        return self.edited(self.built_in(None), files, changes)

    @abstractmethod
    def built_in(self, data: Any) -> Any:
        """The same edition, without the designer's files and edits."""

    @abstractmethod
    def edition(self, data: Any) -> Edition: ...

    @abstractmethod
    def edited(self, data: Any, files: Sequence[Path], changes: Sequence[str]) -> Any: ...

    @abstractmethod
    def values(self, data: Any) -> dict[tuple[str, ...], Any]:
        """Everything that an edit can set, by its path."""

    @abstractmethod
    def export(self, data: Any, suffix: str) -> bytes:
        """A file of this type, which loads as the same game with no other option."""

    @abstractmethod
    def differences(self, data: Any, earlier: Any) -> list[Difference]: ...

    @abstractmethod
    def restore(self, data: Any, policies: Sequence[Any]) -> tuple[Any, list[Any]]:
        """Data and policies from the JSON that a folder stored."""

    @abstractmethod
    def load_policy(self, name_or_file: str, data: Any, players: int) -> Any:
        """A built-in policy or a file. `Setup.policy` also reads the settings that may follow."""

    @abstractmethod
    def sides(self, data: Any, players: int) -> list[str]:
        """What to call the holder of each policy."""

    @abstractmethod
    def arena(self, data: Any, players: int, policies: Sequence[Any]) -> Arena: ...

    def engine(self, data: Any, policies: Sequence[Any]) -> Engine:
        # Seats with the same policy share its tables, which then stay in the processor's cache.
        distinct = [policy for seat, policy in enumerate(policies) if policies.index(policy) == seat]
        return Engine(self.arena(data, len(policies), distinct), tuple(map(distinct.index, policies)))

    def sets(self, named: Sequence[str]) -> Sequence[str]:
        """The codes of the sets that are named, or else of all."""
        raise refuse("--each-set", f"{self.name} has no sets")

    def sets_of(self, data: Any) -> Sequence[str]:
        return ()

    def sets_named(self, text: str) -> Sequence[str] | None:
        """In a note of a real game, which may also have the game's title. None if it names one that is not known."""
        return ()

    def roles(self, data: Any, players: int) -> list[str]:
        """For each side, which of a policy's tables of weights plays it."""
        return ["weights"] * len(self.sides(data, players))

    def styles(self, data: Any) -> Mapping[str, Style]:
        return {}

    def wording(self, data: Any) -> Callable[[str], str]:
        """What puts a sentence of a report in the words that the designer has given their game."""
        return str

    def idle_weights(self, data: Any) -> set[str]:
        """Those of a policy's weights that have nothing to act on in this data."""
        return set()

    def place_in_file(self, path: tuple[str, ...]) -> tuple[str, ...]:
        """Where a TOML data file has a value."""
        return path

    def aligned(self, variants: Sequence[Any]) -> list[Any]:
        """The same games, laid out so that a seed deals them as much alike as can be."""
        return list(variants)

    def summary(self, data: Any, earlier: Any) -> list[str]:
        """The differences in a line or two."""
        return [f"Values changed: {len(self.differences(data, earlier))}."]

    def hint(self, check: Literal["ending", "peeking", "hidden"]) -> str:
        """After a space: where in its code to look when games do not end or a bot peeks, or what counts as hidden."""
        return ""

    def next_steps(self, data: Any) -> list[str]:
        """How far a designer has come with data that is to be filled in, and what to enter next."""
        return []

    def notices(self, data: Any) -> list[str]:
        """What a reader must know before trusting any result from this data."""
        return []
