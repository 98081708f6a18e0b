"""Splits an effect's text into the words that the grammar knows."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.games.ascension.effects.vocabulary import PARAMETER, Vocabulary, plural, singular
from simcore.inputs.language import MAX_LENGTH, MAX_NUMBER, QUOTES, EffectError
from simcore.inputs.phrases import Token
from simcore.problems import fold, quoted

WORD = re.compile(r'"[^"]*"|\u201c[^\u201d]*\u201d|[0-9]+|[^\W\d]+(?:[\'\u2019][^\W\d]+)?|\S')
FILLERS = {"the", "your", "their", "immediately", "single"}
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = NUMBER_WORDS.split()
SPELLINGS = {
    **{"an": "a", "centre": "center", "energise": "energize", "honour": "honor", "whenever": "when", "has": "have"},
    **{"additional": "extra", "place": "put", "places": "put", "get": "gain", "gets": "gain", "receive": "gain"},
    **{"purchase": "buy", "purchased": "bought", "dice": "die", "does": "do", "goes": "go", "max": "maximum"},
    **{"min": "minimum", "r": "rune", "p": "power", "h": "honor"},
    **{"&": "and", "!": ".", "*": "\u2022", "\u00b7": "\u2022"},
    **{"cannot": "can not", "can't": "can not", "it's": "it is", "there's": "there is", "that's": "that is"},
}
CONTRACTIONS = {"n't": " not", "'ve": " have", "'re": " are", "'s": ""}
DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2212"
OPENERS = {"(": ")", "[": "]"}
BEFORE_A_GROUP = {"", ";", ":", ",", "/", "(", "may", "or", "and", "then", "to", "either"}
BEFORE_A_NAME = {"a", "another", "each", "every", "all", "named", "other", "no", "any", "into", "or", "more", "recruit"}
# A short remark that starts with one of these is a rule, and no reminder.
LIMITING = re.compile(
    r"(max|min|limit|up to|to a m|at least|at most|once|only|if|unless|except|not|other than|excluding|or|and|plus"
    r"|round|but|instead|\d|\+|(use|do|activate) this)",
    re.IGNORECASE,
)
SPENT_ONLY = re.compile(r"(you (may|can) )?(only )?(spend|use) (it|them|this|these)\b.* only", re.IGNORECASE)
SHORT_REMARK = 8  # words
KEYWORDS = re.compile(r"unite|empower|infest|dreamborn|rally|energi[sz]e|echo|serenity|trophy|fate|day|night|banish")
DEEPEST_KEYWORD = 4  # within the meanings of others
MOST_TOKENS = 2 * MAX_LENGTH


class Phrase(NamedTuple):
    """What some words of a designer's own stand for."""

    symbol: str  # of the one token that they are, if they are one
    value: str  # or else the words that take their place


def tokens_of(text: str, vocabulary: Vocabulary, own_name: str = "") -> list[Token]:
    if len(text) > MAX_LENGTH:
        raise EffectError(f"it is {len(text):,} characters long, and the limit is {MAX_LENGTH:,}")
    return _Reader(vocabulary, own_name).tokens(text)


@lru_cache(maxsize=4096)
def respelt(word: str) -> tuple[str, ...]:
    """As the grammar has it."""
    word = SPELLINGS.get(word, word)
    for ending, full in CONTRACTIONS.items():
        word = word.removesuffix(ending) + full if word.endswith(ending) else word
    known = (
        next((each for each in (part, singular(part), part[:-1] * part.endswith("s")) if is_known(each)), part)
        for part in word.split()
    )
    return tuple(SPELLINGS.get(part, part) for part in known)


def is_known(word: str) -> bool:
    return word in GRAMMAR.words or word in SPELLINGS


def words_of(name: str) -> tuple[str, ...]:
    return tuple(word for word in WORD.findall(fold(name)) if word not in DASHES)


def is_all_known(name: str) -> bool:
    return all(
        word in FILLERS or word in NUMBERS or not word.isalpha() or is_known(respelt(word)[0])
        for word in words_of(name)
    )


@cache
def _phrases(vocabulary: Vocabulary) -> dict[tuple[str, ...], Phrase]:
    """Of two that are spelt alike, the later counts."""
    found = [(name, Phrase("card_name", name)) for name in vocabulary.cards]
    found += [(name, Phrase("faction_name", name)) for name in vocabulary.own_factions]
    found += [(name, Phrase("own_resource", name)) for name, _ in vocabulary.resources]
    inflected = [(form, phrase) for name, phrase in found for form in (singular(fold(name)), plural(fold(name)), name)]
    inflected += [(own, Phrase("", word)) for word, own in vocabulary.renamed]
    inflected += [(name.removesuffix(f" {PARAMETER}"), Phrase("keyword", name)) for name, _ in vocabulary.keywords]
    return {words_of(form): phrase for form, phrase in inflected}


class _Reader:
    def __init__(self, vocabulary: Vocabulary, own_name: str, depth: int = 0) -> None:
        self.vocabulary, self.own_name, self.depth = vocabulary, own_name, depth
        self.phrases = _phrases(vocabulary)
        self.longest = max(map(len, self.phrases), default=0)

    def tokens(self, text: str) -> list[Token]:
        words, tokens, passed, at = list(self._words(text, 0, len(text))), list[Token](), "", 0
        while at < len(words):
            length, made = self._phrase(words, at, tokens) or (1, self._plain(words[at]))
            if not made and words[at].typed in FILLERS:
                passed += words[at].typed + " "
            elif made:
                tokens += [made[0]._replace(typed=passed + made[0].typed), *made[1:]]
                passed = ""
            at += length
            if len(tokens) > MOST_TOKENS:
                raise EffectError(f"with its keywords spelt out it has more than the limit of {MOST_TOKENS:,} words")
        return tokens

    def _words(self, text: str, start: int, end: int) -> Iterator[Token]:
        """As typed, without the reminders."""
        before, skip_to = "", start
        for found in WORD.finditer(text, start, end):
            word = found[0] if found[0][0] in QUOTES else fold(found[0])
            if found.start() < skip_to:
                continue
            if word in OPENERS and (closing := _closing(text, found.start(), end)):
                inner = text[found.end() : closing].strip()
                if word == "[" or before not in BEFORE_A_GROUP or inner.endswith("."):
                    yield from self._remark(text, found.start(), closing, before)
                    skip_to = closing + 1
                    continue
            before = _as_sign(word, text, found)
            if before:
                yield Token(before, before, found.start(), found.end())

    def _remark(self, text: str, opening: int, closing: int, before: str) -> Iterator[Token]:
        inner = text[opening + 1 : closing].strip()
        brief = len(inner.split()) <= SHORT_REMARK or not inner[:1].isupper()
        if (LIMITING.match(inner) and brief) or inner.isalpha() or SPENT_ONLY.match(inner):
            yield from self._words(text, opening + 1, closing)
            return
        if not self._explains(re.split(r"[.;]", text[:opening].rstrip(". "))[-1]) and self._is_an_effect(inner):
            raise EffectError(
                f"{quoted(f'({inner})')} could be a reminder, which does nothing, or a rule. Delete it, or its brackets"
            )
        goes_on = before in BEFORE_A_GROUP or text[closing + 1 :].lstrip().startswith((":", ","))
        if inner.endswith(".") and not goes_on:
            yield Token(".", ".", closing, closing + 1)

    def _explains(self, sentence: str) -> bool:
        """Whether a remark after this sentence would be the reminder of a keyword."""
        own = (fold(name.removesuffix(f" {PARAMETER}")) for name, _ in self.vocabulary.keywords)
        return bool(KEYWORDS.search(fold(sentence))) or any(name in fold(sentence) for name in own)

    def _is_an_effect(self, remark: str) -> bool:
        reader = _Reader(self.vocabulary, "", self.depth + 1)
        return self.depth < DEEPEST_KEYWORD and self._reads("card", reader.tokens(remark))

    def _reads(self, symbol: str, tokens: Sequence[Token]) -> bool:
        return bool(GRAMMAR.read(symbol, tokens, self.vocabulary).values)

    def _plain(self, token: Token) -> list[Token]:
        word = token.typed
        if word[0] in QUOTES and len(word) > 1:
            return [token._replace(word="", typed="name", symbol="card_name", value=word[1:-1])]
        if word.isascii() and word.isdigit() and int(word) > MAX_NUMBER:
            raise EffectError(f"{word} is too large; numbers in an effect go up to {MAX_NUMBER}")
        if (word.isascii() and word.isdigit()) or word in NUMBERS:
            return [token._replace(symbol="numeral", value=NUMBERS.index(word) if word in NUMBERS else int(word))]
        if word in self.vocabulary.factions:
            return [token._replace(symbol="faction_name", value=word)]
        parts = () if word in FILLERS else respelt(word)
        return [token._replace(word=part, typed=part if len(parts) > 1 else word) for part in parts]

    def _phrase(self, words: Sequence[Token], at: int, before: Sequence[Token]) -> tuple[int, list[Token]] | None:
        """The longest of the designer's own that starts here: how many words it takes, and its tokens."""
        for length in range(min(self.longest, len(words) - at), 0, -1):
            typed = [word.typed for word in words[at : at + length]]
            if phrase := self.phrases.get(tuple(typed)) or self.phrases.get(
                (*typed[:-1], typed[-1].removesuffix("'s"))
            ):
                whole = Token("", " ".join(typed), words[at].start, words[at + length - 1].end)
                if phrase.symbol == "keyword":
                    return self._keyword(phrase.value, whole, length, words[at + length :], before)
                return length, self._meaning(phrase, whole, before, words[at + length :])
        return None

    def _meaning(self, phrase: Phrase, whole: Token, before: Sequence[Token], after: Sequence[Token]) -> list[Token]:
        if not phrase.symbol:
            flipped = whole.typed == "coin" and [token.word for token in before[-2:]] == ["flip", "a"]
            parts = ["coin"] if flipped else [respelt(part)[0] for part in phrase.value.split()]
            return [whole._replace(word=part, typed=whole.typed if len(parts) == 1 else part) for part in parts]
        counted = bool(before) and (before[-1].word in BEFORE_A_NAME or before[-1].symbol == "numeral")
        if phrase == ("card_name", self.own_name) and not counted:
            return [whole._replace(word="this", typed="this")]
        return [whole._replace(symbol=phrase.symbol, value=phrase.value)]

    def _keyword(
        self, name: str, whole: Token, length: int, after: Sequence[Token], before: Sequence[Token]
    ) -> tuple[int, list[Token]]:
        meaning = dict(self.vocabulary.keywords)[name].rstrip(". ")
        if name.endswith(f" {PARAMETER}"):
            if not after or not (after[0].typed.isdigit() or after[0].typed in NUMBERS):
                if after and after[0].typed in ("counter", "counters"):
                    return length, [whole]
                raise EffectError(f"{quoted(name.removesuffix(f' {PARAMETER}'))} takes a number")
            meaning, length, after = re.sub(rf"\b{PARAMETER}\b", after[0].typed, meaning), length + 1, after[1:]
        elif after and after[0].typed in ("counter", "counters"):
            return length, [whole]
        if self.depth == DEEPEST_KEYWORD:
            raise EffectError(f"the keyword {quoted(name)} stands for itself, or for too many others")
        tokens = _Reader(self.vocabulary, self.own_name, self.depth + 1).tokens(meaning)
        if after and after[0].typed == ":":
            tokens = [Token("if", "if", 0, 0), *tokens] if self._reads("test", tokens) else tokens
        elif before and before[-1].word not in ".;" and self._reads("bracketed", tokens):
            tokens = [Token("(", "(", 0, 0), *tokens, Token(")", ")", 0, 0)]
        return length, [token._replace(start=whole.start, end=whole.end) for token in tokens]


def _closing(text: str, opening: int, end: int) -> int | None:
    depth = 0
    for found in WORD.finditer(text, opening, end):
        depth += (found[0] == text[opening]) - (found[0] == OPENERS[text[opening]])
        if depth == 0:
            return found.start()
    return None


def _as_sign(word: str, text: str, found: re.Match[str]) -> str:
    """A dash joins two words, makes a range of two numbers, or stands for a colon or a bullet."""
    before, after = text[: found.start()], text[found.end() :]
    if word in ("'", "\u2018"):
        return ""
    if word == "/" and before.lower().endswith("and") and after.lower().startswith("or"):
        return ""
    if word not in DASHES or not word:
        return word
    if after.lstrip()[:1].isdigit() and (before.rstrip()[-1:].isdigit() or not after[0].isspace()):
        return "-"
    if (before[-1:].isalnum() and after[:1].isalpha() and found[0] in DASHES[:3]) or re.search(
        r"(?i)\b(multi|non) ?$", before
    ):
        return ""
    return "\u2022" if re.search(r"(?i)choose[^:]*:", before) else ":"
