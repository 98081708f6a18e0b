"""Tells whether a card with an unknown name is meant to be a known one: misspelt, or renamed."""

import logging
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from simcore.ascension.boxes import Fields, printed_name, text_of
from simcore.ascension.columns import NEW
from simcore.inputs.values import SWITCH_WORDS
from simcore.problems import Problem, fold, quoted

SMALL_WORDS = {"the", "of", "a", "an", "and"}
FEWEST_LETTERS, FEWEST_WORDS = 6, 3  # of a name in which one of them can be another by mistake
NUMBERING = re.compile(r"\d+|[ivx]+|[a-z]")

log = logging.getLogger("evenhand")


class Likeness(NamedTuple):
    name: str
    is_slip: bool  # as against a whole word, which is more often meant


class KnownNames:
    """Two names are one letter or word apart if they are the same once one is left out of either or both."""

    def __init__(self, names: Iterable[str]) -> None:
        self.by_letters = {key: name for name in names for key in _less_a_letter(name)}
        self.by_words = {key: name for name in dict.fromkeys(self.by_letters.values()) for key in _less_a_word(name)}
        self.by_all_words = {_words(name): name for name in self.by_letters.values()}
        self.by_first_name = {_words(name.partition(",")[0]): name for name in self.by_letters.values()}

    def like(self, name: str) -> Likeness | None:
        for known in filter(None, map(self.by_letters.get, _less_a_letter(name))):
            return Likeness(known, _numbering(known) == _numbering(name))
        if known := self.by_first_name.get(words := _words(name), ""):
            return Likeness(known, False)
        longer = (self.by_all_words.get(words[:at] + words[at + 1 :]) for at in range(len(words)))
        for known in filter(None, [*longer, self.by_words.get(words), *map(self.by_words.get, _less_a_word(name))]):
            if len(words) != len(_words(known)) or len(words) >= FEWEST_WORDS:
                return Likeness(known, False)
        return None


def check_new_names(cards: Mapping[str, Fields], new: Sequence[str], unlisted: Sequence[str]) -> Iterator[Problem]:
    """Against the cards that their file leaves out, since a file that lists two look-alikes means both."""
    known = KnownNames(text_of(cards[key], "name") for key in unlisted if new)
    for card in map(cards.__getitem__, new):
        said = fold(text_of(card, NEW))
        if not SWITCH_WORDS.get(said, bool(said)) and (like := known.like(text_of(card, "name"))):
            cause = f"{quoted(card['name'].value)} is not {quoted(like.name)}. To change that card, spell it so. "
            cause += f"If this is another, say yes in a column {quoted(NEW)}, or in TOML {NEW} = true"
            if like.is_slip:
                yield Problem(card["name"].place, cause)
            else:
                log.warning("%s", Problem(card["name"].place, cause))


def slips(names: Iterable[str], known: Iterable[str]) -> set[str]:
    """Those that a sheet must say to be new."""
    index = KnownNames(known := list(known))
    folded = set(map(fold, known))
    return {name for name in names if fold(name) not in folded and (like := index.like(name)) and like.is_slip}


def _words(name: str) -> tuple[str, ...]:
    words = re.findall(r"\w+|[^\w\s!-/:-@]", fold(printed_name(name)).replace("'", ""))
    return tuple(word for word in words if word not in SMALL_WORDS) or (fold(name),)


def _numbering(name: str) -> list[str]:
    """Mark II and Mark III are two cards."""
    return list(filter(NUMBERING.fullmatch, _words(name)))


def _less_a_letter(name: str) -> list[str]:
    letters = "".join(_words(name))
    return [
        letters,
        *(letters[:at] + letters[at + 1 :] for at in range(len(letters)) if len(letters) >= FEWEST_LETTERS),
    ]


def _less_a_word(name: str) -> list[tuple[str, ...]]:
    words = _words(name)
    return [words[:at] + words[at + 1 :] for at in range(len(words)) if len(words) > 1]


def renamed(gone: Mapping[str, Sequence[Hashable]], new: Mapping[str, Sequence[Hashable]]) -> dict[str, str]:
    """The new name of each card that is gone and that one new card alone is like, by what is printed on them."""
    alike: dict[Hashable, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, cards in enumerate((gone, new)):
        for name, printed in cards.items():
            alike[tuple(printed)][side].append(name)
    return {old[0]: others[0] for old, others in alike.values() if len(old) == len(others) == 1}
