"""A text as words, numbers and names."""

import re
from collections.abc import Container, Iterator

from simcore.inputs.language import MAX_LENGTH, MAX_NUMBER, QUOTES, EffectError
from simcore.inputs.phrases import Token

WORD = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d|[0-9]+|[^\W\d]+(?:[-\'\u2019][^\W\d]+)*|\S')
FILLERS = {"the", "your", "also", "immediately"}
NUMERALS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
PLURALS = (
    "action artifact block card champion elite giant hit leader maneuver point region regular reroll resource result "
    "rune spell token unit"
)
SPELLINGS = {f"{word}s": word for word in PLURALS.split()} | {
    **{"an": "a", "dice": "die", "enemies": "enemy", "opponent": "enemy", "rolls": "roll", "op": "point"},
    **{"re-roll": "reroll", "re-rolls": "reroll", "extra": "more", "additional": "more", "less": "fewer"},
    **{"every": "each", "whenever": "when", "remainder": "rest", "gets": "get"},
}
BEFORE_A_NAME = {"a", "in", "and", "for", "each", *FILLERS, *NUMERALS}
WITHIN_A_NAME = ("of", "the")


def respelt(word: str) -> str:
    return SPELLINGS.get(word.lower(), word.lower())


def tokens_of(text: str, known: Container[str]) -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise EffectError(f"it is {len(text):,} characters long, and the limit is {MAX_LENGTH:,}")
    return list(_tokens(text, list(WORD.finditer(text)), known))


def _tokens(text: str, words: list[re.Match[str]], known: Container[str]) -> Iterator[Token]:
    at = 0
    while at < len(words):
        length = _name_length(words, at, known)
        start, end = words[at].start(), words[at + max(length, 1) - 1].end()
        typed, at = text[start:end], at + max(length, 1)
        if length or (typed[0] in QUOTES and len(typed) > 1):
            yield Token("", typed, start, end, "name", typed if length else typed[1:-1])
        elif (typed.isascii() and typed.isdigit()) or typed.lower() in NUMERALS:
            yield Token("", typed, start, end, "numeral", _number(typed.lower()))
        elif typed.lower() not in FILLERS:
            yield Token(respelt(typed), typed, start, end)


def _number(typed: str) -> int:
    number = NUMERALS.index(typed) + 1 if typed in NUMERALS else int(typed)
    if number > MAX_NUMBER:
        raise EffectError(f"{typed} is too large; numbers in an effect go up to {MAX_NUMBER}")
    return number


def _name_length(words: list[re.Match[str]], first: int, known: Container[str]) -> int:
    """A name needs no quotes if it has capitals, within a sentence, and a word that is not one of the language."""
    before = words[first - 1][0] if first else "."
    if before in ".;:" or (respelt(words[first][0]) in BEFORE_A_NAME and before != "in"):
        return 0
    run: list[str] = []
    for word in (each[0] for each in words[first:]):
        if not (word[0].isupper() or (run and word in WITHIN_A_NAME)):
            break
        run.append(word)
    while run and run[-1] in WITHIN_A_NAME:
        run.pop()
    return len(run) * any(respelt(word) not in known and word.lower() not in (*FILLERS, *NUMERALS) for word in run)
