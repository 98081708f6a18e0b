"""Opening a designer's file, and writing one without harming what is there."""

import errno
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import ftfy

from simcore.problems import InputError, listing, refuse

MAX_FILE_BYTES = 5_000_000
DRAFT = re.compile(r"\.(?P<name>.+)\.\d+\.tmp")  # which `replacing` leaves if the process is killed
WITH_TABS = re.compile(r"(.*?\.xlsx)#(.*)", re.IGNORECASE)
IN_USE = "If it is open in another program, close it there"


def file_and_tabs(name: Path) -> tuple[Path, str | None]:
    """A workbook's name may be followed by # and some of its tabs."""
    found = WITH_TABS.fullmatch(name.name)
    return (name.with_name(found[1]), found[2]) if found else (name, None)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise refuse(path, f"cannot be read ({error.strerror})") from None
    if len(content) > limit:
        raise refuse(path, f"is larger than the limit of {limit // 1_000_000} MB")
    return content


def decoded(path: Path) -> tuple[str, str]:
    """The text, with any byte order mark of UTF-8, and its encoding."""
    try:
        return ftfy.guess_bytes(read_bytes(path))
    except UnicodeDecodeError:
        raise refuse(path, "is damaged text. Save it again, as UTF-8") from None


def is_among(path: Path, inputs: Iterable[Path]) -> bool:
    files = (file_and_tabs(name)[0] for name in inputs)
    return path.exists() and any(file.exists() and path.samefile(file) for file in files)


def check_target(path: Path, suffixes: Sequence[str], overwrite: bool, inputs: Iterable[Path] = ()) -> None:
    """Refuse a file that cannot be written, or is one of the `inputs`, before the work that would fill it."""
    if path.suffix.lower() not in suffixes:
        raise refuse(path, f"the name must end in {listing(suffixes, 'or')}")
    with writable(path):
        if path.is_dir():
            raise refuse(path, "is a folder, not a file")
        if is_among(path, inputs):
            raise refuse(path, "is part of the data, and some of it would be lost. Choose another name")
        if path.exists() and not overwrite:
            raise refuse(path, "already exists. Choose another name, or pass --overwrite")
        if path.exists():
            path.open("r+b").close()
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
        raise _unwritable(path, error) from None


def _unwritable(path: Path, error: OSError, more: str = "") -> InputError:
    in_use = f". {IN_USE}" * (isinstance(error, PermissionError) and path.is_file())
    return refuse(path, f"cannot be written ({error.strerror}){in_use}{more}")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A temporary path that takes the place of `path` once it is whole and on the disk."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        yield draft
        flush(draft)
        with suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
        flush(path.parent)
    finally:
        draft.unlink(missing_ok=True)


def flush(path: Path) -> None:
    """Have a file's content, or a folder's list of names, reach the disk."""
    if not path.is_dir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())
    elif sys.platform != "win32":
        with suppress(OSError):  # not every file system can
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


def save(path: Path, content: bytes) -> None:
    """Write the result of some work. If `path` cannot take it, the error names the file that has it instead."""
    try:
        with replacing(path.resolve()) as draft:
            draft.write_bytes(content)
    except OSError as error:
        raise _unwritable(path, error, f". {set_aside(path, content)}") from None


def set_aside(path: Path, content: bytes) -> str:
    """Write a new file beside this one, or else in the temporary folder. Returns a sentence that says where."""

    def write(folder: Path | None) -> str:
        descriptor, spare = tempfile.mkstemp(path.suffix, f"{path.stem}-", folder)
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        return f"Nothing is lost: the result is in {spare}"

    try:
        return write(path.parent)
    except OSError:
        return write(None)
