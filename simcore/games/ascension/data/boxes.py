"""The published sets, the modes of play, and the cards that a mix of sets puts on the table."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from simcore.games.ascension.data.columns import COLUMNS
from simcore.games.ascension.rules.limits import MAX_PLAYERS
from simcore.inputs.sheets import open_sheet
from simcore.inputs.values import Given
from simcore.problems import fold, listing, nearest, quoted, refuse

BUILTIN = Path(__file__).with_name("builtin")

Fields = dict[str, Given]


class Box(NamedTuple):
    title: str
    seats: int  # for which it has starting decks
    shards: int  # that it adds to the center deck of a game with treasure
    revises: str | None = None  # its sheet has only the cards that differ from this set's
    rules: tuple[str, ...] = ()  # the settings that differ in any mix that has it


BASE = "cotg"
BOXES = {
    BASE: Box("Chronicle of the Godslayer", 4, 30),
    "cotg10": Box("10th Anniversary Edition", 4, 30, revises=BASE),
    "rotf": Box("Return of the Fallen", 2, 20),
    "sos": Box("Storm of Souls", 4, 30),
    "ih": Box("Immortal Heroes", 2, 20),
    "rov": Box("Rise of Vigil", 4, 30),
    "du": Box("Darkness Unleashed", 2, 20),
    # Multi-Unite gives turns that end by themselves, but only after more than the usual cap.
    "ru": Box("Realms Unraveled", 4, 30, rules=("rules.max_actions=1000",)),
    "doc": Box("Dawn of Champions", 4, 30),
    "ds": Box("Dreamscape", 4, 30),
    "wos": Box("War of Shadows", 4, 30),
    "gote": Box("Gift of the Elements", 4, 30),
    "vota": Box("Valley of the Ancients", 4, 30),
}
SETS = [code for code, box in BOXES.items() if not box.revises]
BASE_NAMES = ("base", "core", "deckbuilding game")
OTHER_WORDS = {"ascension", "and", "with", "only", "game", "set", "sets", "expansion", "edition", "3rd", "third", "the"}
DARK_SHARDS = 10
NEW_EVENTS_A_SET = 5

STANDARD, TEAM, SOLO = "standard", "team", "solo"
PLAYER_COUNTS: dict[str, Sequence[int]] = {STANDARD: range(2, MAX_PLAYERS + 1), TEAM: (4, 6), SOLO: (1,)}

# Cards that are printed with one name are told apart by a mark after it.
MARK = re.compile(rf" \(({'|'.join([*BOXES, 'starter'])})\)$", re.IGNORECASE)


def text_of(card: Fields, name: str) -> str:
    return str(card[name].value) if name in card else ""


def printed_name(name: str) -> str:
    return MARK.sub("", name)


def read_sets(names: Iterable[str], place: str = "--sets") -> tuple[str, ...]:
    """Codes or titles, in the order of publication whatever order they are given in."""
    codes = {fold(box.title): code for code, box in BOXES.items()} | {code: code for code in BOXES}
    words = [part for name in names for part in re.split(r"[,;+]", name)]
    asked = [word for part in words for word in ([part] if fold(part) in codes else part.split())]
    if words and not asked:
        raise refuse(place, f"names no set. Choose from {listing(list(BOXES), 'or')}.")
    chosen = {codes[fold(word)] if fold(word) in codes else _refuse(place, "set", word, BOXES) for word in asked}
    return tuple(code for code in BOXES if code in chosen) or (BASE,)


def sets_named(text: str) -> tuple[str, ...] | None:
    """In a note of a real game. None if it has words left over, which may be a set that evenhand lacks."""
    names = {fold(box.title): code for code, box in BOXES.items()} | {code: code for code in BOXES}
    names |= dict.fromkeys(BASE_NAMES, BASE)
    named = re.compile(rf"\b({'|'.join(sorted(names, key=len, reverse=True))})\b")
    chosen = {names[name] for name in named.findall(fold(text))}
    if set(re.findall(r"\w+", named.sub("", fold(text)))) - OTHER_WORDS:
        return None
    return tuple(code for code in BOXES if code in chosen and not any(BOXES[each].revises == code for each in chosen))


def read_mode(name: str | None, place: str = "--mode") -> str:
    mode = STANDARD if name is None else fold(name)
    advice = " For the New Event variant, add --change rules.new_event=true." * ("event" in mode)
    return mode if mode in PLAYER_COUNTS else _refuse(place, "mode", str(name), PLAYER_COUNTS, advice)


def _refuse(option: str, what: str, name: str, choices: Iterable[str], advice: str = "") -> str:
    guess = f" Did you mean {quoted(found)}?" if (found := nearest(name, choices)) else ""
    raise refuse(
        option, f"there is no {what} {quoted(name)}.{guess} Choose from {listing(list(choices), 'or')}.{advice}"
    )


def cards_of(sets: Sequence[str]) -> list[Fields]:
    """The rows of the built-in sheets for a mix. A name that two sets share is marked with each one's code."""
    boxes = {code: _sheet(BOXES[code].revises or code) | _sheet(code) for code in sets}
    uses = Counter(name for box in boxes.values() for name in box)
    own = [
        row | {"name": Given(f"{name} ({code})", row["name"].place)} if uses[name] > 1 else row
        for code, box in boxes.items()
        for name, row in box.items()
    ]
    shared = _sheet("shared")
    extras = [
        shared[name] | {"copies": Given(copies, str(BUILTIN))} for name, copies in _shared(sets).items() if copies
    ]
    return [dict(row) for row in (*_sheet("basics").values(), *extras, *own)]


def _shared(sets: Sequence[str]) -> dict[str, int]:
    """The copies of the cards that belong to the mix as a whole."""
    treasure, dark = "rov" in sets or "du" in sets, DARK_SHARDS * ("du" in sets)
    return {
        "Fanatic": int("sos" in sets or "ih" in sets),
        "New Event": NEW_EVENTS_A_SET * len(sets) * ("ih" in sets),
        "Energy Shard (starter)": int(treasure),
        "Energy Shard": sum(BOXES[code].shards for code in sets) * treasure - dark,
        "Dark Energy Shard": dark,
    }


@cache
def _sheet(name: str) -> dict[str, Fields]:
    rows = open_sheet(BUILTIN / "sets" / f"{name}.csv", COLUMNS).rows
    return {str(row.cells["name"].value): row.cells for row in rows}
