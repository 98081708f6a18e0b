"""Output folders: what an earlier command wrote in one, and whether another may write there."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, TypeVar

from filelock import FileLock, Timeout
from pydantic import BaseModel, StringConstraints, ValidationError

from simcore.inputs.files import DRAFT, writable
from simcore.problems import InputError, refuse

MANIFEST = "run.json"  # heads a run folder
RESULTS = "results.json"  # heads the folder of a study or an experiment
REPORT = "report.html"
TABLES, RUNS = "tables", "runs"
UNFINISHED, FINISHED = ".unfinished", ".finished"  # results in the making, and on their way into the folder
PLAN = Path(UNFINISHED, "plan.json")  # of a study that can be resumed
LOCK = ".evenhand.lock"
PART = re.compile(r"part-\d{10}\.parquet")

M = TypeVar("M", bound=BaseModel)
PlainName = Annotated[str, StringConstraints(pattern=r"^[\w-]+$")]  # which cannot lead out of the folder
FileName = Annotated[str, StringConstraints(pattern=r"^[\w-]+\.toml$")]


class _RunFiles(BaseModel):
    evenhand: str
    tables: list[PlainName]


class _ResultFiles(BaseModel):
    evenhand: str
    tables: dict[PlainName, object]
    runs: list[PlainName]
    files: dict[FileName, object] = {}


def read_head(model: type[M], path: Path, what: str, formats: range | None = None) -> M:
    """The JSON file that says what its folder holds."""
    try:
        content = json.loads(path.read_bytes())
        version = content.get("format") if isinstance(content, dict) else None
        if formats and isinstance(version, int) and version not in formats:
            cause = "needs a newer evenhand" if version > formats[-1] else "no release of evenhand wrote"
            raise refuse(path.parent, f"has format {version}, which {cause}")
        return model.model_validate(content)
    except OSError as error:
        if is_unfinished(path.parent):
            raise refuse(path.parent, "holds an unfinished study. Repeat its command with --resume") from None
        raise refuse(path.parent, f"is not a {what} folder: {path.name} cannot be read ({error.strerror})") from None
    except InputError:
        raise
    except ValueError as error:
        raise damaged(path, error) from None


def damaged(path: Path, error: ValueError) -> InputError:
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        detail = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}".removeprefix(": ")
    else:
        detail = str(error)
    return refuse(path, f"is damaged, or not evenhand's ({detail})")


def is_unfinished(folder: Path) -> bool:
    return os.path.lexists(folder / PLAN) or os.path.lexists(folder / FINISHED)


@contextmanager
def claiming(folder: Path, afresh: bool = False) -> Iterator[None]:
    """Make a folder and be its only writer. The system ends the claim of a process that is killed.

    With `afresh`, a folder of other things is refused before it gets a lock file.
    """
    lock = FileLock(folder / LOCK, blocking=False)
    with writable(folder):
        if folder.exists() and not folder.is_dir():
            raise refuse(folder, "is a file, not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        if afresh and not (folder / LOCK).exists():
            check_vacant(folder, (), overwrite=False)
        try:
            lock.acquire()
        except Timeout:
            raise refuse(folder, "is being written by another evenhand. Wait for it, or choose another --out") from None
    try:
        yield
    finally:
        lock.release()  # the file stays, or two later writers could each lock another file of that name


def check_vacant(folder: Path, names: Iterable[str], overwrite: bool) -> list[Path]:
    """Refuse a folder in which these names cannot be written, or return what an earlier command wrote there."""
    litter = {LOCK, UNFINISHED, *(path.name for path in _drafts(folder))}
    unfinished = is_unfinished(folder)
    if not overwrite and (unfinished or any(path.name not in litter for path in folder.iterdir())):
        resuming = ", or pass --resume to go on with it" * (unfinished or (folder / MANIFEST).exists())
        replacing = "Choose another --out, or pass --overwrite to replace what was written there"
        raise refuse(folder, f"is not empty. {replacing}{resuming}")
    ours = written(folder)
    for name in (REPORT, *names):
        if (folder / name).exists() and folder / name not in ours:
            raise refuse(folder / name, "was not written by evenhand, so --overwrite leaves it alone")
    return ours


def written(folder: Path) -> list[Path]:
    """Files and folders, each folder after its contents, and each head after what it lists."""
    paths = _drafts(folder)
    for work in (folder / UNFINISHED, folder / FINISHED):
        paths += [*sorted(work.rglob("*"), reverse=True), work]
    if (folder / MANIFEST).exists():
        for table in (folder / name for name in read_head(_RunFiles, folder / MANIFEST, "run").tables):
            paths += [*(path for path in table.glob("*") if PART.fullmatch(path.name)), *_drafts(table), table]
        paths += [folder / REPORT, folder / MANIFEST]
    if (folder / RESULTS).exists():
        head = read_head(_ResultFiles, folder / RESULTS, "study")
        for run in (folder / RUNS / name for name in head.runs):
            paths += [*written(run), run / LOCK, run]
        paths += [folder / TABLES / f"{name}.csv" for name in head.tables]
        paths += [folder / name for name in (*head.files, TABLES, RUNS, REPORT, RESULTS)]
    return paths


def _drafts(folder: Path) -> list[Path]:
    names = ((path, DRAFT.fullmatch(path.name)) for path in folder.glob(".*.tmp"))
    return [path for path, draft in names if draft and (draft["name"] == MANIFEST or PART.fullmatch(draft["name"]))]


def remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            with suppress(OSError):  # it holds files of the user's
                path.rmdir()
        else:
            path.unlink(missing_ok=True)
