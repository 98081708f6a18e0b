"""Cards that a file misspells, renames or leaves out."""

import logging
import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from simcore.games.ascension.data.boxes import BUILTIN, Fields, printed_name, text_of
from simcore.games.ascension.data.columns import NEW
from simcore.inputs.values import SWITCH_WORDS, Given
from simcore.problems import Problem, fold, quoted, refuse, some_of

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


def errs(names: Iterable[str], known: Iterable[str]) -> set[str]:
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


QUOTED_NAME = re.compile(r'["\u201c]([^"\u201d]*)["\u201d]')
SET_ASIDE = ("transformed", "champion")  # the piles whose cards come into play by name, whatever their copies


def check_unlisted(cards: Mapping[str, Fields], unlisted: Sequence[str], path: Path) -> None:
    if added := [key for key in unlisted if not cards[key]["name"].place.startswith(str(BUILTIN))]:
        cause = f"is a whole game, so it would remove {some_of([text_of(cards[key], 'name') for key in added])}"
        raise refuse(path, f"{cause} of an earlier file. Give it before the other files")
    if not any(fold(text_of(card, "pile")) == "starter" for key, card in cards.items() if key not in unlisted):
        cause = "says that it is a whole game, but has no starting deck"
        remedies = "If you named its tabs, name that of the basic cards too. "
        remedies += "To lay the file over the built-in game, delete the line that says so"
        raise refuse(path, f"{cause}. {remedies}")


def follow_names(cards: Mapping[str, Fields], unlisted: Sequence[str], new: Sequence[str]) -> Iterator[Problem]:
    """An effect that names a renamed card goes on meaning it."""
    successors = renamed(*({key: _printed(cards[key]) for key in keys} for keys in (unlisted, new)))
    listed = {key: card for key, card in cards.items() if key not in unlisted}
    remaining = set(map(printed_name, listed))
    gone = {name: key for key in unlisted for name in (key, printed_name(key)) if name not in remaining}
    for card in (card for card in listed.values() if text_of(card, "copies") != "0"):
        for found in reversed(list(QUOTED_NAME.finditer(text_of(card, "effect")))):
            effect, place, key = text_of(card, "effect"), card["effect"].place, gone.get(fold(found[1]))
            cause = f"names {found[0]}, which the file no longer has. If it has a new name, use that here"
            if key in successors:
                name = text_of(cards[successors[key]], "name")
                card["effect"] = Given(effect[: found.start(1)] + name + effect[found.end(1) :], place)
            elif key and fold(text_of(cards[key], "pile")) in SET_ASIDE:
                yield Problem(place, cause)
            elif key:
                log.warning("%s", Problem(place, cause))


def _printed(card: Fields) -> list[str]:
    """What tells a card from the others, even once its name and numbers are changed."""
    return [fold(text_of(card, "kind")), fold(text_of(card, "faction")) or "none", fold(text_of(card, "effect"))]
