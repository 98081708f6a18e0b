"""The one interface through which the runner, the run folder and the commands reach a game."""

from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, cast

from simcore.problems import fold, refuse, unknown

if TYPE_CHECKING:
    import pyarrow as pa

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


class Engine(Protocol):
    """A game's kernel, loaded with data and policies. Threads may share one."""

    games_per_chunk: int

    def play(self, seed: int, games: range) -> Chunk:
        """Play these games, or only the first of them if their logs grow too large."""

    def narrate(self, seed: int, index: int) -> Story: ...


class Game(Protocol):
    """Data and policies are the game's own pydantic models; a policy has a `name`."""

    name: str
    title: str
    rules_version: int  # raised whenever the same data, policies and seed give other games
    player_counts: range
    default_players: int
    default_policy: str
    tables: tuple[str, ...]
    export_suffixes: tuple[str, ...]

    def load_data(self, files: Sequence[Path], changes: Sequence[str]) -> Any: ...

    def load_policy(self, name_or_file: str, data: Any) -> Any: ...

    def restore(self, data: Any, policies: Sequence[Any]) -> tuple[Any, list[Any]]:
        """Data and policies from the JSON that a run stored."""

    def export(self, data: Any, path: Path, suffix: str) -> None: ...

    def differences(self, data: Any) -> list[Difference]: ...

    def sides(self, data: Any, players: int) -> list[str]:
        """What to call the holder of each policy: a seat, or a race if the `players` table has that column."""

    def notices(self, data: Any) -> list[str]:
        """What a reader must know before trusting any result from this data."""

    def engine(self, data: Any, policies: Sequence[Any]) -> Engine: ...


def find_game(name: str) -> Game:
    if fold(name) not in GAMES:
        raise refuse("GAME", unknown("game", name, GAMES))
    return cast(Game, import_module(f"simcore.{fold(name)}.game").GAME)
