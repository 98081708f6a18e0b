"""What follows when a file that is a whole game leaves a card out, or has it under another name."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from simcore.ascension.boxes import BUILTIN, Fields, printed_name, text_of
from simcore.ascension.names import renamed
from simcore.inputs.values import Given
from simcore.problems import Problem, fold, refuse, some_of

QUOTED_NAME = re.compile(r'["\u201c]([^"\u201d]*)["\u201d]')
SET_ASIDE = ("transformed", "champion")  # the piles whose cards come into play by name, whatever their copies

log = logging.getLogger("evenhand")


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
