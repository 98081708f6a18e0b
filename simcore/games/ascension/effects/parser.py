"""An effect's text as a syntax tree. A text that has no reading, or more than one, is refused."""

import re
from collections.abc import Callable

from simcore.games.ascension.effects.english.cards import in_brackets
from simcore.games.ascension.effects.grammar.items import PARAGRAPH
from simcore.games.ascension.effects.reading import read
from simcore.games.ascension.effects.suggestions import complaint
from simcore.games.ascension.effects.syntax import Effect
from simcore.games.ascension.effects.tokens import FILLERS, WORD, is_known, respelt
from simcore.games.ascension.effects.vocabulary import BUILT_IN, Vocabulary
from simcore.games.ascension.rules.codes import Kind
from simcore.inputs.language import EffectError

JOINER = re.compile(r"^(and )?(then )?", re.IGNORECASE)
LINE_BREAK = re.compile(r"\s*[\r\n]\s*")

Meanings = Callable[[str], tuple[Effect, ...]]


def parse(text: str, kind: Kind = Kind.HERO, vocabulary: Vocabulary = BUILT_IN, own_name: str = "") -> Effect:
    reading = read(text, kind, vocabulary, own_name)
    if not reading.effects:
        raise EffectError(reading.fault or complaint(text, kind, vocabulary, own_name))
    if len(reading.effects) > 1:
        first, second = (in_brackets(effect, kind, vocabulary) for effect in reading.effects[:2])
        raise EffectError(f'it could mean "{first}" or "{second}" Write the one that you mean')
    return reading.effects[0]


def runs_on(effect: str, rest: str, spaced: bool) -> bool:
    """Whether a cell may be the rest of the effect before it. A space after the separator is how a clause is typed."""
    rest = JOINER.sub("", rest)
    first = WORD.match(rest.lower())
    goes_on = first is not None and first[0].isalpha() and first[0] not in FILLERS and is_known(respelt(first[0])[0])
    reading = read(rest)
    if not any(each != Effect() for each in reading.effects) and not (goes_on and reading.fault):
        return spaced and goes_on
    return any(read(f"{effect}{sign} {rest}").effects for sign in ";,") or (spaced and goes_on)


def on_one_line(text: str, meanings: Meanings) -> str:
    """A line break parts two clauses, unless the words run on across it."""
    first, *lines = LINE_BREAK.split(text.strip())
    for at, line in enumerate(lines):
        rest = " ".join(lines[at:])
        if first.endswith((".", ".)")):
            first = _after_a_sentence(first, line, rest, meanings)
        elif meanings(f"{first} {rest}"):
            return f"{first} {rest}"
        else:
            first = f"{first}{_sign_between(first, line, ';' in text, meanings)} {line}"
    return first


def _after_a_sentence(first: str, line: str, rest: str, meanings: Meanings) -> str:
    """The break is kept where it leaves a doubt, and it ends what a keyword governs."""
    apart, together = meanings(f"{first} {PARAGRAPH} {line}"), meanings(f"{first} {line}")
    if len(apart) > 1 and len(together) == 1 and meanings(f"{first} {PARAGRAPH} {rest}"):
        return f"{first} {PARAGRAPH} {line}"
    return f"{first.removesuffix('.')}; {line}" if len(together) > len(apart) > 0 else f"{first} {line}"


def _sign_between(first: str, line: str, terse: bool, meanings: Meanings) -> str:
    closing = ")" * (first.count("(") - first.count(")"))
    if not meanings(first + closing) or meanings(f"{first} {line}{closing}") or line[0] in ")/":
        return ""
    printed = line[0].isupper() and not (closing or terse)
    return "." if printed and len(meanings(f"{first}. {line}")) == 1 else ";"
