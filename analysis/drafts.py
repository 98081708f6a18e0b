"""Results are made in a hidden folder, and replace the earlier ones only once they are whole."""

import logging
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, filterfalse
from pathlib import Path

from simcore.builds import this_build
from simcore.folders import (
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
from simcore.inputs.files import IN_USE, flush, replacing, writable
from simcore.inputs.values import Model
from simcore.problems import InputError, refuse
from simcore.resuming import Plan, check_same

log = logging.getLogger("evenhand")


class Intent(Model):
    """What a draft that can be resumed is a draft of."""

    plan: Plan
    command: str | None


@contextmanager
def holding(folder: Path, afresh: bool) -> Iterator[None]:
    """Be the folder's only writer, and first finish putting in place what a killed one had ready."""
    with claiming(folder, afresh):
        _install(folder)
        yield


@contextmanager
def drafting(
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
