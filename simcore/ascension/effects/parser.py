"""Reads an effect's text word by word, and says where and why it stops making sense."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, cast

from lark import Lark, Token, UnexpectedToken

from simcore.ascension.effects.builder import TreeBuilder
from simcore.ascension.effects.syntax import Effect, EffectError
from simcore.problems import listing, nearest

MAX_LENGTH = 1000
MAX_NUMBER = 99

WORD = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d|[0-9]+|[^\W\d]+|\S')
QUOTES = '"\u201c'
FILLERS = {"the", "your"}
SPELLINGS = {
    "an": "a",
    "cards": "card",
    "centre": "center",
    "constructs": "construct",
    "costs": "cost",
    "counts": "count",
    "factions": "faction",
    "heroes": "hero",
    "honour": "honor",
    "monsters": "monster",
    "runes": "rune",
}
DESCRIPTIONS = {"NUMBER": "a number", "NAME": "a card's name in quotes", "$END": "the end"}


@lru_cache(maxsize=4096)
def parse(text: str) -> Effect:
    if len(text) > MAX_LENGTH:
        raise EffectError(f"it is {len(text):,} characters long, and the limit is {MAX_LENGTH:,}")
    words = list(_words(text))
    reader = _reader_after([])
    for place, word in enumerate(words):
        try:
            reader.feed_token(_token(word[0]))
        except UnexpectedToken:
            raise EffectError(_complaint(text, word, _reader_after(words[:place]).accepts())) from None
    try:
        return cast(Effect, reader.feed_eof())
    except UnexpectedToken:
        raise EffectError(f"it stops too soon; {_expected(_reader_after(words).accepts())} should follow") from None


def _reader_after(words: list[re.Match[str]]) -> Any:
    reader = _parser().parse_interactive()
    for word in words:
        reader.feed_token(_token(word[0]))
    return reader


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", transformer=TreeBuilder())


@cache
def _terminals() -> dict[str, str]:
    """The name of each keyword's terminal."""
    return {terminal.pattern.value: terminal.name for terminal in _parser().terminals}


def _words(text: str) -> Iterator[re.Match[str]]:
    return (word for word in WORD.finditer(text.rstrip(". ")) if word[0].lower() not in FILLERS)


def _token(word: str) -> Token:
    if word[0] in QUOTES and len(word) > 1:
        return Token("NAME", word[1:-1])
    if word.isascii() and word.isdigit():
        if int(word) > MAX_NUMBER:
            raise EffectError(f"{word} is too large; numbers in an effect go up to {MAX_NUMBER}")
        return Token("NUMBER", word)
    word = SPELLINGS.get(word.lower(), word.lower())
    return Token(_terminals().get(word, "UNKNOWN"), word)


def _keywords(terminals: set[str]) -> list[str]:
    return sorted(word for word, name in _terminals().items() if name in terminals)


def _expected(terminals: set[str]) -> str:
    words = [f'"{word}"' for word in _keywords(terminals)]
    return listing([text for name, text in DESCRIPTIONS.items() if name in terminals] + words, "or")


def _complaint(text: str, word: re.Match[str], terminals: set[str]) -> str:
    before = text[: word.start()].split()[-4:]
    place = f'after "{" ".join(before)}"' if before else "at the start"
    known = _token(word[0]).type != "UNKNOWN"
    fault = f'"{word[0]}" {place} ' + ("does not fit there" if known else "is not an effect word")
    keywords = _keywords(terminals)
    keywords += [spelling for spelling, keyword in SPELLINGS.items() if keyword in keywords]
    if not known and (guess := nearest(word[0], keywords)):
        return f'{fault}. Did you mean "{guess}"?'
    return f"{fault}; expected {_expected(terminals)}"
