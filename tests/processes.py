"""The installed commands as processes of their own, and what they leave on disk."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from simcore.runs.folders import LOCK

PATIENCE = 240  # seconds, which allows for a first compile


@contextmanager
def started(program, *arguments, **options):
    command = [Path(sys.executable).with_name(program), *map(str, arguments)]
    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL} | options
    with subprocess.Popen(command, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def games_held(folder):
    with suppress(FileNotFoundError):
        return json.loads(Path(folder, "run.json").read_text())["games_played"]
    return 0


def contents(folder):
    """Every file, hidden ones too, but for the empty lock files."""
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != LOCK)
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}
