"""What each column of a sheet of playtests holds."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from analysis.playtesting.records import ORDINALS
from simcore.inputs.tabs import HEADER_WITHIN, Line
from simcore.inputs.values import NUMBER
from simcore.problems import fold

GAME, DATE, PERSON, SEAT, SIDE, SCORE, WINNER, RANK = (
    "game",
    "date",
    "player",
    "seat",
    "side",
    "score",
    "winner",
    "rank",
)
STARTER, COUNT, ROUNDS, SETS, VERSION, NOTES = "starter", "players", "rounds", "sets", "version", "notes"
BEST, MARGIN = "winning score", "margin"
SPELLINGS = {
    BEST: "(winning|winner|top|high|highest) (score|points)",
    MARGIN: "((winning |win )?margin( of victory)?|won by)",
    GAME: "((game|play|playtest|match|test|session)( (id|no|nr|num|number))?|id|no|nr)",
    DATE: "(date|day|when|played|date played|played on|timestamp|play date)",
    PERSON: "(player|name|player name|who|tester|playtester|person)",
    SEAT: "((seat|turn|play|player|seating) order|seat( no| number)?|order|start(ing)? position)",
    SIDE: "(race|role|side|faction|team|character|clan)",
    SCORE: "((final |total )?(scores?|points|pts|honou?r)|total|vps?|op|(victory|ordning) points)",
    WINNER: "(winners?|won|win|wins|result|outcome|victor|winning (player|seat|race|side))",
    RANK: "(rank|place|placing|placement|finish)",
    STARTER: "((first|1st|start|starting) player|first|(who )?started|starter|(went|goes|who went) first)",
    COUNT: "(players|player count|(number|no|num|n) (of )?players)",
    ROUNDS: "(rounds?|rounds played|(number|no) of rounds|round count|length rounds|turns (each|per player))",
    SETS: "(sets?|expansions?)",
    VERSION: "(versions?|ver|build|rules version|revision)",
    NOTES: "(notes?|comments?|remarks?|location|venue|minutes|duration|time)",
}
RESULTS = (SCORE, WINNER, RANK, ROUNDS, BEST, MARGIN, "")
OF_A_PLAYER = (PERSON, SIDE, SCORE, WINNER, RANK, SEAT)
SLOT = re.compile(rf"\b(?:(?:p|player|seat) ?)?([1-9])\b|\b({'|'.join(ORDINALS)}) (?:player|seat)\b")


class Heading(NamedTuple):
    field: str  # empty if only the cells can tell, as under "Player 1"
    slot: int | str | None = None  # in a row for each game: a seat from 0, or a side


def headings_in(cells: Sequence[str], sides: Sequence[str]) -> dict[int, Heading]:
    """A number or a seat alone is a value, and no heading."""
    texts = ((at, cell) for at, cell in enumerate(cells) if cell and not NUMBER.fullmatch(cell))
    headings = {at: found for at, cell in texts if (found := _heading_of(cell, sides))}
    if Heading("", 1) in headings.values() and Heading("", 0) not in headings.values():  # "First player" is then a seat
        return {at: Heading("", 0) if found == Heading(STARTER) else found for at, found in headings.items()}
    return headings


def header_at(lines: Sequence[Line], sides: Sequence[str]) -> int | None:
    """The first row that names a result and another column. Failing that, the first that is one result alone."""
    named = [[each.field for each in headings_in(line.cells, sides).values()] for line in lines[:HEADER_WITHIN]]
    found = [at for at, fields in enumerate(named) if len(fields) > 1 and set(fields) & set(RESULTS)]
    found += [at for at, fields in enumerate(named) if set(fields) & set(RESULTS[:-1])]
    return found[0] if found else None


def _heading_of(text: str, sides: Sequence[str]) -> Heading | None:
    """`sides` are those that go by a name."""
    words = _words(re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", text[:100]))
    if not words or text.startswith("#"):
        return Heading(GAME) if text == "#" else None
    if field := _field(words):
        return Heading(field)
    slots: list[tuple[int | str, str]] = [
        (side, re.sub(rf"\b{re.escape(_words(side))}( \w+s\b)?", "", words, count=1) if _field(rest) is None else rest)
        for side in sides
        if (rest := re.sub(rf"\b{re.escape(_words(side))}\b", "", words)) != words
    ]
    if found := SLOT.search(words):
        slots.append((int(found[1]) - 1 if found[1] else ORDINALS.index(found[2]), words.replace(found[0], "", 1)))
    for slot, rest in slots:
        if (field := _field(rest) if rest.strip() else "") in (*OF_A_PLAYER, ""):
            return Heading(field or "", slot)
    return None


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(text).replace("'s ", " ")))


def _field(words: str) -> str | None:
    return next(
        (field for field, spelling in SPELLINGS.items() if re.fullmatch(spelling, " ".join(words.split()))), None
    )
