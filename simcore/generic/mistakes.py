"""Turns a mistake in a game's code into a message with its file and line."""

import inspect
import re
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np
from numba.core.errors import NumbaError
from numba.core.ir import Loc

from simcore.kernel.records import INTERPRETING, SourceError
from simcore.problems import InputError, refuse

PLACE = re.compile(r'File "(?P<file>[^"]+)", line (?P<line>\d+)')
PATIENCE = 10  # seconds in which no move is made
MOST_LINES = 1_000_000  # that one call runs in Python before it counts as endless


@contextmanager
def explaining(files: Mapping[Path, str], rules: Any = None, when: str = "") -> Iterator[None]:
    """Turn an error in a game's code into bad input, at the innermost of its own lines."""
    try:
        yield
    except InputError:
        raise
    except SourceError as error:
        subject, cause = error.args
        subject = inspect.unwrap(getattr(rules, subject) if isinstance(subject, str) else subject)
        raise refuse(place_of(subject), f"{subject.__name__} {cause}") from None
    except Exception as error:
        places: list[tuple[str, Any]] = [
            (frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)
        ]
        cause = f"{type(error).__name__}{when}: {error}".removesuffix(": ")
        if isinstance(error, SyntaxError):
            places, cause = [(error.filename or "", error.lineno)], f"SyntaxError: {error.msg}"
        elif isinstance(error, NumbaError):
            places = [(found["file"], int(found["line"])) for found in PLACE.finditer(str(error))][::-1]
            lines = (line.strip() for line in re.sub(r"\x1b\[\d*m", "", str(error)).splitlines())
            cause = "numba cannot compile this. " + next(line for line in lines if line and "Failed in" not in line)
        elif isinstance(error, KeyError) and (typed := list(_being_typed(error))):
            places, cause = typed, f"numba cannot compile this. The record has no field {error}"
        own = [(path, line) for file, line in places if (path := Path(file).resolve()) in files and line]
        if not own:
            raise refuse(next(iter(files)), cause) from None
        path, line = own[-1]
        code = "".join(files[path].splitlines()[line - 1 : line]).strip()
        raise refuse(f"{_shown(path)}, line {line}", f"{_brief(cause)}. The line is: {code}") from None


def _being_typed(error: Exception) -> Iterator[tuple[str, int]]:
    """numba lets some errors out with no place in them, but its frames have one."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if isinstance(place := frame.f_locals.get("loc"), Loc):
            yield place.filename, place.line


def _brief(cause: str) -> str:
    """numba spells out every field of a record."""
    while (shorter := re.sub(r"Record\((?:(?!Record\().)*?;\d+;(True|False)\)", "a record", cause)) != cause:
        cause = shorter
    return cause.replace("'_Fields' object", "the record").rstrip(".:")


def place_of(subject: Any) -> str:
    lines, first = inspect.getsourcelines(subject)
    heading = next(at for at, line in enumerate(lines, first) if not line.lstrip().startswith("@"))
    return f"{_shown(Path(inspect.getfile(inspect.unwrap(subject))))}, line {heading}"


def _shown(path: Path) -> Path:
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path


def run_guarded(
    files: Mapping[Path, str], rules: Any, batch: Any, play: Callable[[], None], again: Callable[[], None]
) -> None:
    """Call `play`. If that fails or hangs, `again` plays the same game in Python, to find the line."""
    failures: list[Exception] = []

    def compiled() -> None:
        try:
            play()
        except Exception as error:
            failures.append(error)

    # A daemon, since nothing can stop compiled code that is in an endless loop.
    thread, made = threading.Thread(target=compiled, daemon=True), -1
    thread.start()
    while thread.is_alive():
        if batch.moves_made == made:
            _interpret(files, rules, again)
        made = batch.moves_made
        for _ in range(PATIENCE * 10):  # in short waits, which Ctrl-C can come between
            thread.join(0.1)
            if not thread.is_alive():
                break
    for error in failures:
        if not isinstance(error, SourceError):
            _interpret(files, rules, again, f", in game {batch.trial.game}")
        with explaining(files, rules):
            raise error


def _interpret(files: Mapping[Path, str], rules: Any, play: Callable[[], None], when: str = "") -> None:
    lines, own, tracer = 0, set(map(str, files)), sys.gettrace()

    def count(frame: FrameType, event: str, _: Any) -> Any:
        nonlocal lines
        called_by_the_loop = event == "call" and frame.f_code.co_name in ("start", "make")
        lines = 0 if called_by_the_loop else lines + 1
        if lines > MOST_LINES:
            raise TimeoutError("this loop does not end")
        return count if frame.f_code.co_filename in own else None

    with interpreting(files, rules, when):
        try:
            sys.settrace(count)
            play()
        finally:
            sys.settrace(tracer)


@contextmanager
def interpreting(files: Mapping[Path, str], rules: Any, when: str = "") -> Iterator[None]:
    """Kernel functions run as plain Python."""
    token = INTERPRETING.set(True)
    try:
        with explaining(files, rules, when), np.errstate(all="ignore"):
            yield
    finally:
        INTERPRETING.reset(token)
