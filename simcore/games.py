"""The one interface through which the runner, the run folder and the commands reach a game."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from simcore.problems import fold, refuse, some_of, unknown

if TYPE_CHECKING:
    import pyarrow as pa

    from simcore.matches import Arena
    from simcore.policies import Style, Weight

GAMES = ("ascension", "giants")
ENOUGH_ROWS = 1_000_000  # of one table; a chunk with more is split, which bounds memory and time


class Chunk(NamedTuple):
    games: range
    tables: "dict[str, pa.Table]"


class Story(NamedTuple):
    """One game as a readable log, and each seat's final score."""

    lines: list[str]
    scores: list[int]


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
    """What follows from the sets and the mode that a game was loaded with."""

    title: str
    name: str  # for a message about its numbers of players
    player_counts: Sequence[int]
    default_players: int
    usual_counts: Sequence[int]  # that its boxes seat, and that a study compares
    options: Mapping[str, str] = {}  # that select it on the command line
    other_counts: str = ""  # what its other modes seat


class Engine(Protocol):
    """A game's kernel, loaded with data and policies. Threads may share one, and it can be pickled."""

    games_per_chunk: int

    def play(self, seed: int, games: range, logged: bool = True) -> Chunk:
        """Play these games, or only the first of them if their logs grow too large. Unlogged, they give `players`."""

    def narrate(self, seed: int, index: int) -> Story: ...


class Game(Protocol):
    """Data and policies are the game's own pydantic models, and a policy extends `policies.Policy`."""

    name: str
    title: str
    rules_version: int  # raised whenever the same data, policies and seed give other games
    player_counts: Sequence[int]  # these two and the title are of its default edition
    default_players: int
    tables: tuple[str, ...]
    export_suffixes: tuple[str, ...]
    policy_names: tuple[str, ...]  # of those that are built in
    weights: "Mapping[str, Weight]"
    styles: "Mapping[str, Style]"
    cap_rules: Mapping[str, str]  # the rule that sets each cap, by the reason that a capped game gives

    def load_data(
        self,
        files: Sequence[Path],
        changes: Sequence[str],
        unpriced: bool = False,
        sets: Sequence[str] = (),
        mode: str | None = None,
    ) -> Any:
        """With `unpriced`, a card may lack a cost, if the game has cards that are bought."""

    def edition(self, data: Any) -> Edition: ...

    def built_in(self, data: Any) -> Any:
        """The same edition, without the designer's files and edits."""

    def idle_weights(self, data: Any) -> set[str]:
        """Those of a policy's weights that have nothing to act on in this data."""

    def edited(self, data: Any, files: Sequence[Path], changes: Sequence[str]) -> Any: ...

    def values(self, data: Any) -> dict[tuple[str, ...], Any]:
        """Everything that an edit can set, by its path."""

    def place_in_file(self, path: tuple[str, ...]) -> tuple[str, ...]:
        """Where a TOML data file has one of those."""

    def aligned(self, variants: Sequence[Any]) -> list[Any]:
        """The same games, laid out so that a seed deals them as much alike as can be."""

    def load_policy(self, name_or_file: str, data: Any, players: int) -> Any:
        """A built-in policy or a file. `Setup.policy` also reads the settings that may follow."""

    def restore(self, data: Any, policies: Sequence[Any]) -> tuple[Any, list[Any]]:
        """Data and policies from the JSON that a run stored."""

    def export(self, data: Any, suffix: str) -> bytes:
        """A file of this type, which loads as the same game with no other option."""

    def differences(self, data: Any, earlier: Any = None) -> list[Difference]:
        """From earlier data, by default the built-in game."""

    def summary(self, data: Any, earlier: Any = None) -> list[str]:
        """The same in a line or two."""

    def sides(self, data: Any, players: int) -> list[str]:
        """What to call the holder of each policy: a seat, or a race or a team if `players` has that column."""

    def roles(self, data: Any, players: int) -> list[str]:
        """For each side, which of a policy's tables of weights plays it."""

    def notices(self, data: Any) -> list[str]:
        """What a reader must know before trusting any result from this data."""

    def engine(self, data: Any, policies: Sequence[Any]) -> Engine: ...

    def arena(self, data: Any, players: int, policies: Sequence[Any]) -> "Arena": ...


def find_game(name: str) -> Game:
    if fold(name) not in GAMES:
        raise refuse("GAME", unknown("game", name, GAMES))
    return cast(Game, import_module(f"simcore.{fold(name)}.game").GAME)
