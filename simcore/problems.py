"""Bad input: what is wrong, where, and the nearest valid name."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

SUSPICIOUSLY_CLOSE = 0.85  # as a cutoff for `nearest`
LONGEST_QUOTE = 80
MOST_CHOICES_LISTED, MOST_NAMED = 16, 8
# Joiners, the tags of flags, and emoji that are newer than this Python's tables.
HARMLESS = re.compile("[\u200c\u200d\U000e0020-\U000e007f\U0001f000-\U0001faff]")
TYPOGRAPHIC = str.maketrans("\u2018\u2019\u2010\u2011\u2013", "''---")


@dataclass(frozen=True)
class Problem:
    place: str
    cause: str

    def __str__(self) -> str:
        return printable(f"{self.place}: {self.cause}")


class InputError(ValueError):
    """Input that cannot be used. `problems` has everything that was found wrong with it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def refuse(place: object, cause: str) -> InputError:
    return InputError(Problem(str(place), cause))


def raise_any(problems: Sequence[Problem]) -> None:
    if problems:
        raise InputError(*problems)


def check_range(option: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise refuse(option, f"must be from {low:,} to {high:,}, not {value:,}")


def printable(text: str) -> str:
    """Text in which nothing can act on a terminal."""
    return "".join(char if is_plain(char) else ascii(char)[1:-1] for char in text)


def is_plain(text: str) -> bool:
    return text.isprintable() or HARMLESS.sub("", text).isprintable()


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=1 << 14)
def fold(name: str) -> str:
    """A name as it is compared: without regard to case, spacing or typographic apostrophes and hyphens."""
    return tidy(unicodedata.normalize("NFKC", name)).translate(TYPOGRAPHIC).casefold()


def quoted(value: object) -> str:
    text = str(value)
    return f'"{text}"' if len(text) <= LONGEST_QUOTE else f'"{text[:LONGEST_QUOTE]}..."'


def nearest(name: str, choices: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The choice that is spelt most like a name or, failing that, the shortest that contains it."""
    by_folded = {fold(choice): choice for choice in choices}
    wanted = fold(name[:LONGEST_QUOTE])
    containing = sorted((choice for choice in by_folded if len(wanted) > 2 and wanted in choice), key=len)
    close = difflib.get_close_matches(wanted, by_folded, n=1, cutoff=cutoff)
    found = difflib.get_close_matches(wanted, close, cutoff=0.8) or containing or close
    return by_folded[found[0]] if found else None


def unknown(what: str, name: object, choices: Iterable[str]) -> str:
    """The cause to give for a name that is not among the choices."""
    choices = list(choices)
    cause = f"there is no {what} {quoted(name)}."
    few = len(choices) <= MOST_CHOICES_LISTED
    if guess := nearest(str(name), choices, cutoff=0.6 if few else 0.4):
        return f"{cause} Did you mean {quoted(guess)}?"
    return f"{cause} Choose from {listing(choices, 'or')}." if few else cause


def listing(items: Sequence[str], conjunction: str = "and") -> str:
    # A name may hold a comma of its own.
    separator = "; " if any(", " in item for item in items) else ", "
    return f"{separator.join(items[:-1])} {conjunction} {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(items: Sequence[str], most: int = MOST_NAMED) -> str:
    return listing(items if len(items) <= most + 1 else [*items[:most], f"{len(items) - most:,} more"])
