"""What a study has measured so far, kept so that a resumed one plays only the rest.

A study asks for the same measurements in the same order every time, so a page is found by its number.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, repeat
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from simcore.inputs.files import replacing

# Seconds of work that may be lost: in the middle of a measurement, and at its end.
UNDER_WAY, WORTH_KEEPING = 5.0, 0.1


class Page:
    def __init__(self, path: Path | None) -> None:
        self.path, self._saved = path, time.monotonic()

    def read(self) -> dict[str, Any]:
        """Nothing if it is blank or damaged, and the work is then done again."""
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


def notebook(folder: Path | None = None) -> Iterator[Page]:
    """Its pages in turn. With no folder they keep nothing."""
    return map(Page, repeat(None) if folder is None else (folder / f"page-{number}.npz" for number in count()))
