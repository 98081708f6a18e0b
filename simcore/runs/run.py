"""The run folder: `run.json`, and a folder of Parquet parts for each log table."""

import json
import zlib
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, Self, TypeVar, get_args

import polars as pl
from pydantic import PositiveInt, ValidationError, model_validator

from simcore.arena import Story
from simcore.game import Game
from simcore.inputs.values import Model
from simcore.problems import Problem, raise_any, refuse, unknown
from simcore.registry import find_game, stored_game
from simcore.runs import parquet
from simcore.runs.executors import available_cores
from simcore.runs.folders import MANIFEST, PlainName, damaged, read_head
from simcore.runs.totals import RESULT_COLUMNS, Totals, totals_of
from simcore.setups import FileName, Setup

OLDEST_FORMAT, RUN_FORMAT = 2, 3
Log = Literal["full", "results", "totals"]
LOGS: tuple[Log, ...] = get_args(Log)
FULL, RESULTS_ONLY, TOTALS_ONLY = LOGS

T = TypeVar("T")

MOST_READERS = 4  # each holds a piece in memory
GAMES_AT_ONCE, PARTS_AT_ONCE = 10_000, 10  # small parts are read together, since each query has a fixed cost
MOST_NAMED = 10  # of the damaged parts
REMEDY = "To remake it, repeat the run's command with --resume"


class Manifest(Model):
    format: int
    evenhand: str
    game: str
    rules_version: int
    seed: int
    players: int
    games: int  # asked for
    games_played: int
    command: str | None
    log: Log
    chunk: PositiveInt  # no part reaches across a multiple of this many games
    tables: list[PlainName]
    totals: Totals | None = None  # in a run that has no tables
    cap_cause: str | None = None  # in a finished run in which many games were capped
    policies: list[Any]
    data: Any
    parts: list[int]  # the first game of each
    checksums: dict[str, list[int]]  # for each table, the CRC-32 of each part
    seal: int | None = None  # the CRC-32 of the data, the policies and the totals, which nothing else checks

    @model_validator(mode="after")
    def _parts_hold_every_game(self) -> Self:
        bounds = [*self.parts, self.games_played]
        if self.tables and (bounds[0] != 0 or bounds != sorted(set(bounds))):
            raise ValueError("its parts do not hold its games")
        counts = {table: len(checksums) for table, checksums in self.checksums.items()}
        if counts != dict.fromkeys(self.tables, len(self.parts)):
            raise ValueError("its checksums do not match its parts")
        if self.seal not in (None, self.sealed().seal):
            raise ValueError("its data, policies or totals have been changed")
        return self

    def sealed(self) -> Self:
        content = [self.data, self.policies, self.totals and self.totals.model_dump(mode="json")]
        return self.model_copy(update={"seal": zlib.crc32(json.dumps(content, sort_keys=True).encode())})

    def games_of(self, part: int) -> range:
        return range(self.parts[part], self.parts[part + 1] if part + 1 < len(self.parts) else self.games_played)


def part_path(folder: Path, table: str, first_game: int) -> Path:
    return folder / table / f"part-{first_game:010}.parquet"


class Run:
    """A batch of games on disk. No part of it is read without being checked first."""

    def __init__(self, folder: FileName, game: Game | FileName | None = None) -> None:
        """To replay a game that came from a Python file, name that file as `game`."""
        self.folder, self._game = Path(folder), game if game is None or isinstance(game, Game) else find_game(str(game))
        self.manifest = read_head(Manifest, self.folder / MANIFEST, "run", range(OLDEST_FORMAT, RUN_FORMAT + 1))
        self._checked: set[str] = set()

    @property
    def games(self) -> int:
        """How many games it holds."""
        return self.manifest.games_played

    @property
    def partial(self) -> bool:
        return self.manifest.games_played < self.manifest.games

    @property
    def log(self) -> Log:
        return self.manifest.log

    @cached_property
    def setup(self) -> Setup:
        if self._game and self._game.name != self.manifest.game:
            raise refuse(self.folder, f"holds games of {self.manifest.game}, and not of {self._game.name}")
        try:
            game = self._game or stored_game(self.manifest.game, self.manifest.data)
            data, policies = game.restore(self.manifest.data, self.manifest.policies)
        except ValidationError as error:
            raise damaged(self.folder / MANIFEST, error) from None
        return Setup(game, data, tuple(policies))

    @cached_property
    def totals(self) -> Totals:
        self._check_not_empty()
        if self.manifest.totals:
            return self.manifest.totals
        return sum(self.each_piece(["players"], lambda rows: totals_of(pl.DataFrame(rows)), RESULT_COLUMNS), Totals())

    def scan(self, table: str) -> pl.LazyFrame:
        """A whole log table, lazily."""
        self.check([table])
        return pl.scan_parquet(self._paths(table, self.manifest.parts), glob=False)

    def parts(self, table: str) -> Iterator[pl.DataFrame]:
        """A log table in pieces of whole games, for working through it in constant memory."""
        self.check([table])
        return (pl.DataFrame(parquet.read(self._paths(table, piece))) for piece in self._pieces())

    def each_piece(
        self, tables: Sequence[str], work: Callable[..., T], columns: Sequence[str] | None = None
    ) -> Iterator[T]:
        """What `work` makes of the same pieces of these tables, in order. It is called on several threads."""
        self.check(tables)

        def of_piece(piece: list[int]) -> T:
            return work(*(parquet.read(self._paths(table, piece), columns) for table in tables))

        with ThreadPoolExecutor(min(available_cores(), MOST_READERS)) as pool:
            yield from pool.map(of_piece, self._pieces())

    def check(self, tables: Iterable[str] | None = None) -> None:
        """Refuse a run that has missing or damaged parts, by default in any table."""
        tables = [table for table in tables or self.manifest.tables if table not in self._checked]
        for table in (table for table in tables if table not in self.manifest.tables):
            if table in self.setup.game.tables:
                raise refuse(self.folder, f"was played with --log {self.manifest.log}, so it has no {table} table")
            raise refuse(self.folder, unknown("table", table, self.manifest.tables))
        self._check_not_empty()
        self._check_parts(tables, range(len(self.manifest.parts)))
        self._checked.update(tables)

    def checksum(self, table: str, part: int) -> int | None:
        """That of a part which is as it was written, and otherwise None."""
        try:
            found = zlib.crc32(part_path(self.folder, table, self.manifest.parts[part]).read_bytes())
        except OSError:
            return None
        return found if self.manifest.checksums[table][part] == found else None

    def replay(self, index: int) -> Story:
        """Play one of its games again, as a readable log."""
        manifest, setup = self.manifest, self.setup
        if not 0 <= index < self.games:
            raise refuse("INDEX", f"the run holds games 0 to {self.games - 1:,}, not {index:,}")
        if manifest.rules_version != setup.game.rules_version:
            raise refuse(
                self.folder,
                f"was played under rules version {manifest.rules_version}, and this is version "
                f"{setup.game.rules_version}. Replay it with evenhand {manifest.evenhand}",
            )
        stored = self._scores(index) if manifest.tables else None
        story = setup.game.engine(setup.data, setup.policies).narrate(manifest.seed, index)
        if stored not in (None, story.scores):
            cause = f"game {index} no longer ends with its stored scores, so {MANIFEST} or the game's code has changed"
            raise refuse(self.folder, cause)
        return story

    def _scores(self, index: int) -> list[int]:
        part = bisect_right(self.manifest.parts, index) - 1
        self._check_parts(["players"], range(part, part + 1))
        players = pl.read_parquet(part_path(self.folder, "players", self.manifest.parts[part]), glob=False)
        return players.filter(game=index)["score"].to_list()

    def _check_not_empty(self) -> None:
        if not self.games:
            raise refuse(self.folder, "holds no games yet. If its run was stopped, repeat the command with --resume")

    def _check_parts(self, tables: list[str], parts: range) -> None:
        unsound = ((table, part) for part in parts for table in tables if self.checksum(table, part) is None)
        paths = [part_path(self.folder, table, self.manifest.parts[part]) for table, part in unsound]
        problems = [Problem(str(path), f"is missing or damaged. {REMEDY}") for path in paths[:MOST_NAMED]]
        others = Problem(str(self.folder), f"so are {len(paths) - MOST_NAMED:,} more of its parts")
        raise_any(problems + [others] * (len(paths) > MOST_NAMED))

    def _pieces(self) -> Iterator[list[int]]:
        piece: list[int] = []
        for part, first in enumerate(self.manifest.parts):
            piece.append(first)
            if len(piece) == PARTS_AT_ONCE or self.manifest.games_of(part).stop - piece[0] >= GAMES_AT_ONCE:
                yield piece
                piece = []
        if piece:
            yield piece

    def _paths(self, table: str, firsts: Iterable[int]) -> list[Path]:
        return [part_path(self.folder, table, first) for first in firsts]
