"""Results in the making. They are staged in a hidden folder, and replace the earlier ones only once they are whole.

A study also keeps a checkpoint of each measurement there, so that a resumed one plays only the rest.
"""

import hashlib
import json
import logging
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count, filterfalse
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from pydantic import BaseModel

from simcore.arena import Arena
from simcore.inputs.files import IN_USE, flush, replacing, writable
from simcore.inputs.values import Model
from simcore.problems import InputError, refuse
from simcore.runs.builds import this_build
from simcore.runs.folders import (
    FINISHED,
    MANIFEST,
    PLAN,
    RESULTS,
    RUNS,
    TABLES,
    UNFINISHED,
    check_vacant,
    claiming,
    read_head,
    remove,
    written,
)
from simcore.runs.resuming import Inputs, check_same, digest

log = logging.getLogger("evenhand")


class Intent(Model):
    """What a draft that can be resumed is a draft of."""

    plan: Inputs
    command: str | None


@contextmanager
def holding(folder: Path, afresh: bool) -> Iterator[None]:
    """Be the folder's only writer, and first finish putting in place what a killed one had ready."""
    with claiming(folder, afresh):
        _install(folder)
        yield


@contextmanager
def staging(
    folder: Path, overwrite: bool, inputs: Sequence[Path] = (), intent: Intent | None = None, resume: bool = False
) -> Iterator[Path]:
    """A folder to work in, inside one that is held. With an `intent` it outlasts an interruption."""
    draft, resuming = folder / UNFINISHED, resume and (folder / PLAN).exists()
    # Half of one version's measurements and half of another's would be neither's study.
    intent = intent and Intent(plan=intent.plan | {"evenhand's version": this_build()}, command=intent.command)
    if intent and resuming:
        earlier = read_head(Intent, folder / PLAN, "study")
        check_same(folder, earlier.plan, intent.plan, earlier.command)
    with writable(folder):
        stale = check_vacant(folder, (TABLES, RUNS), overwrite or resuming)
        for path in (path for path in inputs if path.resolve() in map(Path.resolve, stale)):
            raise refuse(path, "is part of the data, and would be lost. Choose another --out")
        if not resuming:
            _begin(folder, intent)
    try:
        yield draft
    except BaseException as error:
        if not intent or (isinstance(error, InputError) and not resuming and not any(draft.glob("*.npz"))):
            _discard(folder)
        raise
    for path in (*draft.rglob("*"), draft):  # before the earlier results are removed
        flush(path)
    draft.rename(folder / FINISHED)
    flush(folder)
    try:
        _install(folder)
    except OSError as error:
        error.add_note(f"The results are safe in {folder / FINISHED}. {IN_USE}, and run evenhand report on the folder.")
        raise


def _begin(folder: Path, intent: Intent | None) -> None:
    _discard(folder)
    (folder / UNFINISHED).mkdir()
    if intent:
        with replacing(folder / PLAN) as path:
            path.write_text(intent.model_dump_json(indent=1), encoding="utf-8")


def _discard(folder: Path) -> None:
    (folder / PLAN).unlink(missing_ok=True)  # first, so that what is left of it can never be resumed
    shutil.rmtree(folder / UNFINISHED, ignore_errors=True)


def _install(folder: Path) -> None:
    """It can be cut off anywhere and called again, since each head is moved after all that it lists."""
    ready = folder / FINISHED
    if (ready / RESULTS).exists():
        remove(path for path in written(folder) if not path.is_relative_to(ready))
        files, heads = [*ready.glob(f"{TABLES}/*"), *ready.glob("*.toml")], list(ready.glob(f"{RUNS}/*/{MANIFEST}"))
        for path in [*files, *(head.parent for head in heads)]:
            _move_aside(folder / path.relative_to(ready))
        for path in [*files, *ready.glob(f"{RUNS}/*/*/*.parquet"), *heads, ready / RESULTS]:
            target = folder / path.relative_to(ready)
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
        flush(folder)
    shutil.rmtree(ready, ignore_errors=True)


def _move_aside(path: Path) -> None:
    """A file or a run of the user's own may have taken a name that the earlier results did not use."""
    if path.is_file() or (path / MANIFEST).exists():
        names = (path.with_stem(f"{path.stem}-yours-{number}") for number in count(1))
        log.warning(
            "%s was not written by evenhand, and is now %s.", path, path.rename(next(filterfalse(Path.exists, names)))
        )


# Seconds of work that may be lost: in the middle of a measurement, and at its end.
UNDER_WAY, WORTH_KEEPING = 5.0, 0.1


class Checkpoint:
    def __init__(self, path: Path | None) -> None:
        self.path, self._saved = path, time.monotonic()

    def read(self) -> dict[str, Any]:
        """Nothing if it is missing or damaged, and the work is then done again."""
        if self.path:
            with suppress(OSError, ValueError, EOFError, BadZipFile), np.load(self.path) as arrays:
                return dict(arrays)
        return {}

    def is_due(self, finished: bool) -> bool:
        return self.path is not None and time.monotonic() >= self._saved + (WORTH_KEEPING if finished else UNDER_WAY)

    def write(self, **arrays: Any) -> None:
        if self.path:
            with replacing(self.path) as draft, draft.open("wb") as file:
                np.savez(file, **arrays)
        self._saved = time.monotonic()


class Checkpoints:
    """With no folder they keep nothing."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder, self.used = folder, set[str]()

    def named(self, what: str, *details: Any) -> Checkpoint:
        """The details are all else that decides the measurement. One that is asked for again is not kept."""
        if self.folder is None:
            return Checkpoint(None)
        name = f"{what}-{hashlib.sha256(json.dumps(details, default=_described).encode()).hexdigest()[:24]}.npz"
        repeated, self.used = name in self.used, self.used | {name}
        return Checkpoint(None if repeated else self.folder / name)


def _described(detail: BaseModel | Arena | range) -> Any:
    if isinstance(detail, Arena):
        return [detail.data, detail.players, detail.policies]
    return repr(detail) if isinstance(detail, range) else digest([detail])
