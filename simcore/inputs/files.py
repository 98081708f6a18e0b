"""Opening a designer's file, and writing one without harming what is there."""

import errno
import os
import re
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from simcore.problems import listing, refuse

MAX_FILE_BYTES = 5_000_000
DRAFT = re.compile(r"\.(?P<name>.+)\.\d+\.tmp")  # which `replacing` leaves if the process is killed


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise refuse(path, f"cannot be read ({error.strerror})") from None
    if len(content) > MAX_FILE_BYTES:
        raise refuse(path, f"is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB")
    return content


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise refuse(path, 'is not UTF-8 text. Save it as UTF-8 (in Excel, "CSV UTF-8" or .xlsx)') from None


def check_target(path: Path, suffixes: Sequence[str], overwrite: bool) -> None:
    """Refuse a file that cannot be written, before the work that would fill it."""
    if path.suffix.lower() not in suffixes:
        raise refuse(path, f"the name must end in {listing(suffixes, 'or')}")
    with writable(path):
        if path.is_dir():
            raise refuse(path, "is a folder, not a file")
        if path.exists() and not overwrite:
            raise refuse(path, "already exists. Choose another name, or pass --overwrite")
        path.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path.parent).close()


@contextmanager
def writable(path: Path) -> Iterator[None]:
    """A path that cannot be written is bad input. A full disk is the system's failure, and stays an OSError."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise refuse(path, f"cannot be written ({error.strerror})") from None


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` once it has been written whole."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        yield draft
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
