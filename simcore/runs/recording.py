"""Writes a run folder so that, whenever it is stopped, `run.json` lists only parts that are whole."""

import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, Self

from simcore.inputs.files import replacing
from simcore.runs.folders import MANIFEST, remove
from simcore.runs.run import TOTALS_ONLY, Manifest, Run, part_path
from simcore.runs.totals import Totals

SAVE_SECONDS = 1.0
SAVING_SHARE = 0.01  # of the time, at most; a long run has a long list of parts


class Part(NamedTuple):
    """Some games, ready to be stored: a Parquet file for each table, or else their totals."""

    games: range
    files: dict[str, bytes]
    totals: Totals | None = None


class Held(NamedTuple):
    games: int
    totals: Totals


class Recorder:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self.held = Held(0, Totals())  # one value, so that Ctrl-C cannot come between its halves
        self.checksums: dict[int, tuple[int, ...]] = {}  # by a part's first game, for each table
        self.damaged: list[range] = []
        self._next_save = 0.0

    @classmethod
    def continuing(cls, run: Run, manifest: Manifest) -> Self:
        recorder, earlier = cls(run.folder, manifest), run.manifest
        recorder.held = Held(earlier.games_played, earlier.totals or Totals())
        for part, first in enumerate(earlier.parts):
            found = [run.checksum(table, part) for table in earlier.tables]
            recorder.checksums[first] = tuple(checksum or 0 for checksum in found)
            recorder.damaged += [earlier.games_of(part)] * (None in found)
        if earlier.parts and earlier.games_played == earlier.games < manifest.games:
            # The last part was cut short by the end of the run, where an unbroken one would have gone on.
            last = earlier.parts[-1]
            recorder.held = Held(last, Totals())
            recorder.damaged = [games for games in recorder.damaged if games.start != last]
            del recorder.checksums[last]
        return recorder

    @contextmanager
    def writing(self, stale: list[Path]) -> Iterator[None]:
        """`stale` is what earlier commands wrote here, of which the parts that it holds are kept."""
        self.save()
        kept = {part_path(self.folder, table, first) for table in self.manifest.tables for first in self.checksums}
        remove(path for path in stale if path not in kept and path != self.folder / MANIFEST)
        for table in self.manifest.tables:
            (self.folder / table).mkdir(exist_ok=True)
        self._next_save = 0.0
        try:
            yield
        except BaseException:
            remove(part_path(self.folder, table, self.held.games) for table in self.manifest.tables)
            with suppress(OSError):  # on a full disk, the last one saved still holds
                self.save()
            raise
        self.save()

    def add(self, part: Part) -> None:
        """The next part, or one that was damaged."""
        for table, content in part.files.items():
            with replacing(part_path(self.folder, table, part.games.start)) as draft:
                draft.write_bytes(content)
        if part.files:
            self.checksums[part.games.start] = tuple(zlib.crc32(part.files[table]) for table in self.manifest.tables)
        totals = self.held.totals + part.totals if part.totals else self.held.totals
        self.held = Held(max(self.held.games, part.games.stop), totals)
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> None:
        start, manifest = time.monotonic(), self.manifest
        parts = sorted(first for first in self.checksums if first < self.held.games)
        columns = enumerate(manifest.tables)
        update = {
            "games_played": self.held.games,
            "totals": self.held.totals if manifest.log == TOTALS_ONLY else None,
            "parts": parts,
            "checksums": {table: [self.checksums[first][at] for first in parts] for at, table in columns},
        }
        with replacing(self.folder / MANIFEST) as draft:
            draft.write_text(manifest.model_copy(update=update).sealed().model_dump_json(indent=1), encoding="utf-8")
        now = time.monotonic()
        self._next_save = now + max(SAVE_SECONDS, (now - start) / SAVING_SHARE)
