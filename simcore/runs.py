"""The run folder: `run.json`, and a folder of Parquet parts for each log table."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl
from pydantic import ValidationError

from simcore.folders import MANIFEST, damaged, read_head
from simcore.games import Chunk, Story, find_game
from simcore.inputs.files import replacing
from simcore.inputs.values import Model
from simcore.parquet import write_table
from simcore.problems import refuse, unknown
from simcore.setups import FileName, Setup

RUN_FORMAT = 1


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
    tables: list[str]
    parts: list[int]  # the first game of each
    policies: list[Any]
    data: Any


def part_path(folder: Path, table: str, first_game: int) -> Path:
    return folder / table / f"part-{first_game:010}.parquet"


class Run:
    """A batch of games on disk."""

    def __init__(self, folder: FileName) -> None:
        self.folder = Path(folder)
        self.manifest = read_head(Manifest, self.folder / MANIFEST, "run", RUN_FORMAT)

    @property
    def games(self) -> int:
        """How many games it holds."""
        return self.manifest.games_played

    @property
    def partial(self) -> bool:
        return self.manifest.games_played < self.manifest.games

    @cached_property
    def setup(self) -> Setup:
        game = find_game(self.manifest.game)
        try:
            data, policies = game.restore(self.manifest.data, self.manifest.policies)
        except ValidationError as error:
            raise damaged(self.folder / MANIFEST, error) from None
        return Setup(game, data, tuple(policies))

    def scan(self, table: str) -> pl.LazyFrame:
        """A whole log table, lazily."""
        return pl.scan_parquet(self._paths(table), glob=False)

    def parts(self, table: str) -> Iterator[pl.DataFrame]:
        """A log table in pieces of whole games, for working through it in constant memory."""
        return map(_read_part, self._paths(table))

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
        first = max(first for first in manifest.parts if first <= index)
        stored = _read_part(part_path(self.folder, "players", first)).filter(pl.col("game") == index)
        story = setup.game.engine(setup.data, setup.policies).narrate(manifest.seed, index)
        if story.scores != stored["score"].to_list():
            cause = f"game {index} no longer ends with its stored scores, so {MANIFEST} or the kernel has changed"
            raise refuse(self.folder, cause)
        return story

    def _paths(self, table: str) -> list[Path]:
        if table not in self.manifest.tables:
            raise refuse(self.folder, unknown("table", table, self.manifest.tables))
        if not self.manifest.parts:
            raise refuse(self.folder, "holds no games: its run has not finished, or was stopped")
        return [part_path(self.folder, table, first) for first in self.manifest.parts]


def _read_part(path: Path) -> pl.DataFrame:
    try:
        return pl.read_parquet(path, glob=False)
    except (OSError, pl.exceptions.PolarsError):
        raise refuse(path, "is missing or damaged. Simulate the run again") from None


def write_manifest(folder: Path, manifest: Manifest) -> None:
    with replacing(folder / MANIFEST) as draft:
        draft.write_text(manifest.model_dump_json(indent=1), encoding="utf-8")


def write_chunk(folder: Path, chunk: Chunk) -> None:
    for table, rows in chunk.tables.items():
        with replacing(part_path(folder, table, chunk.games.start)) as draft:
            write_table(rows, draft)
