"""Output folders: what an earlier command wrote in one, and whether another may write there."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, StringConstraints, ValidationError

from simcore.problems import InputError, refuse

MANIFEST = "run.json"  # heads a run folder
RESULTS = "results.json"  # heads the folder of a study or an experiment
REPORT = "report.html"
TABLES, RUNS = "tables", "runs"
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


def read_head(model: type[M], path: Path, what: str, newest_format: int | None = None) -> M:
    """The JSON file that says what its folder holds."""
    try:
        content = json.loads(path.read_bytes())
        version = content.get("format") if isinstance(content, dict) else None
        if newest_format and isinstance(version, int) and version > newest_format:
            raise refuse(path.parent, f"has format {version}, which needs a newer evenhand")
        return model.model_validate(content)
    except OSError as error:
        raise refuse(path.parent, f"is not a {what} folder: {path.name} cannot be read ({error.strerror})") from None
    except InputError:
        raise
    except ValueError as error:
        raise damaged(path, error) from None


def damaged(path: Path, error: ValueError) -> InputError:
    if isinstance(error, ValidationError):
        fault = error.errors()[0]
        detail = f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}"
    else:
        detail = str(error)
    return refuse(path, f"is damaged, or not evenhand's ({detail})")


def check_vacant(folder: Path, names: Iterable[str], overwrite: bool) -> list[Path]:
    """Refuse a folder in which these names cannot be written, or return what an earlier command wrote there."""
    if not folder.exists():
        return []
    if not folder.is_dir():
        raise refuse(folder, "is a file, not a folder")
    if not any(folder.iterdir()):
        return []
    if not overwrite:
        raise refuse(
            folder, "is not empty. Choose another --out, or pass --overwrite to replace what was written there"
        )
    written = _written(folder)
    for name in (REPORT, *names):
        if (folder / name).exists() and folder / name not in written:
            raise refuse(folder / name, "was not written by evenhand, so --overwrite leaves it alone")
    return written


def _written(folder: Path) -> list[Path]:
    """Files and folders, each folder after its contents."""
    paths = []
    if (folder / MANIFEST).exists():
        for table in (folder / name for name in read_head(_RunFiles, folder / MANIFEST, "run").tables):
            paths += [*(path for path in table.glob("*") if PART.fullmatch(path.name)), table]
        paths += [folder / REPORT, folder / MANIFEST]
    if (folder / RESULTS).exists():
        head = read_head(_ResultFiles, folder / RESULTS, "study")
        for run in (folder / RUNS / name for name in head.runs):
            paths += [*_written(run), run]
        paths += [folder / TABLES / f"{name}.csv" for name in head.tables]
        paths += [folder / name for name in (*head.files, TABLES, RUNS, REPORT, RESULTS)]
    return paths


def remove(paths: Iterable[Path]) -> None:
    for path in paths:
        if path.is_dir():
            with suppress(OSError):  # it holds files of the user's
                path.rmdir()
        else:
            path.unlink(missing_ok=True)
