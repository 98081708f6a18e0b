"""Reads a game's small language word by word, and says where and why a text stops making sense."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedToken

from simcore.problems import listing, nearest

MAX_LENGTH = 1000
MAX_NUMBER = 99

# "or if" is one word, since one word ahead is all that the parser sees.
WORD = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d|[0-9]+|(?i:or\s+if\b)|[^\W\d]+|\S')
QUOTES = '"\u201c'
FILLERS = {"the", "your"}
DESCRIPTIONS = {"NUMBER": "a number", "NAME": "a name in quotes", "$END": "the end"}


class EffectError(ValueError):
    """An effect that cannot be read, or that makes no sense where it stands."""


class Language:
    """A lark grammar of keywords, NUMBER and NAME. It is fed words in lower case, respelt and without fillers."""

    def __init__(self, grammar: Path, builder: Transformer[Token, Any], spellings: Mapping[str, str]) -> None:
        self.grammar, self.builder, self.spellings = grammar, builder, spellings

    def parse(self, text: str) -> Any:
        if len(text) > MAX_LENGTH:
            raise EffectError(f"it is {len(text):,} characters long, and the limit is {MAX_LENGTH:,}")
        words = [word for word in WORD.finditer(text.rstrip(". ")) if word[0].lower() not in FILLERS]
        reader = self._reader_after([])
        for place, word in enumerate(words):
            try:
                reader.feed_token(self._token(word[0]))
            except UnexpectedToken:
                raise EffectError(self._complaint(text, word, self._reader_after(words[:place]).accepts())) from None
        try:
            return reader.feed_eof()
        except UnexpectedToken:
            expected = self._expected(self._reader_after(words).accepts())
            raise EffectError(f"it stops too soon; {expected} should follow") from None

    def starts_with_keyword(self, text: str) -> bool:
        word = WORD.search(text)
        return word is not None and word[0].isalpha() and self._token(word[0]).type != "UNKNOWN"

    @cached_property
    def _parser(self) -> Lark:
        return Lark(self.grammar.read_text(encoding="utf-8"), parser="lalr", lexer="basic", transformer=self.builder)

    @cached_property
    def _terminals(self) -> dict[str, str]:
        """The name of each keyword's terminal."""
        return {terminal.pattern.value: terminal.name for terminal in self._parser.terminals}

    def _reader_after(self, words: list[re.Match[str]]) -> Any:
        reader = self._parser.parse_interactive()
        for word in words:
            reader.feed_token(self._token(word[0]))
        return reader

    def _token(self, word: str) -> Token:
        if word[0] in QUOTES and len(word) > 1:
            return Token("NAME", word[1:-1])
        if word.isascii() and word.isdigit():
            if int(word) > MAX_NUMBER:
                raise EffectError(f"{word} is too large; numbers in an effect go up to {MAX_NUMBER}")
            return Token("NUMBER", word)
        word = " ".join(word.lower().split())
        word = self.spellings.get(word, word)
        return Token(self._terminals.get(word, "UNKNOWN"), word)

    def _keywords(self, terminals: set[str]) -> list[str]:
        return sorted(word for word, name in self._terminals.items() if name in terminals)

    def _expected(self, terminals: set[str]) -> str:
        words = [f'"{word}"' for word in self._keywords(terminals)]
        return listing([text for name, text in DESCRIPTIONS.items() if name in terminals] + words, "or")

    def _complaint(self, text: str, word: re.Match[str], terminals: set[str]) -> str:
        before = text[: word.start()].split()[-4:]
        place = f'after "{" ".join(before)}"' if before else "at the start"
        known = self._token(word[0]).type != "UNKNOWN"
        fault = f'"{word[0]}" {place} ' + ("does not fit there" if known else "is not an effect word")
        keywords = self._keywords(terminals)
        keywords += [spelling for spelling, keyword in self.spellings.items() if keyword in keywords]
        if not known and (guess := nearest(word[0], keywords)):
            return f'{fault}. Did you mean "{guess}"?'
        return f"{fault}; expected {self._expected(terminals)}"
