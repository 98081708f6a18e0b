"""A game's data is the built-in values, with a designer's files and then their edits laid over them."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from simcore.problems import InputError, Problem

D = TypeVar("D")


@dataclass
class Layers(ABC, Generic[D]):
    """A fault in one layer does not hide those of the next."""

    problems: list[Problem] = field(default_factory=list, kw_only=True)

    def lay(self, files: Sequence[Path], changes: Sequence[str]) -> D:
        for layer in [partial(self.read, path) for path in files] + [partial(self.change, text) for text in changes]:
            try:
                layer()
            except InputError as error:
                self.problems.extend(error.problems)
        return self.finish()

    @abstractmethod
    def read(self, path: Path) -> None: ...

    @abstractmethod
    def change(self, text: str) -> None: ...

    @abstractmethod
    def finish(self) -> D:
        """The checked data. It raises every problem that was found."""
