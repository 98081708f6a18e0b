"""An effect's text as a syntax tree."""

import re
from functools import lru_cache
from pathlib import Path
from typing import cast

from simcore.games.ascension.effects.building.effects import TreeBuilder
from simcore.games.ascension.effects.syntax import Effect
from simcore.inputs.language import EffectError, Language

SPELLINGS = {
    "an": "a",
    "cards": "card",
    "centre": "center",
    "constructs": "construct",
    "controls": "control",
    "costs": "cost",
    "counts": "count",
    "dreams": "dream",
    "energise": "energize",
    "factions": "faction",
    "gems": "gem",
    "hands": "hand",
    "heroes": "hero",
    "honour": "honor",
    "keystones": "keystone",
    "monsters": "monster",
    "namesakes": "namesake",
    "opponents": "opponent",
    "runes": "rune",
    "temples": "temple",
    "times": "time",
    "treasures": "treasure",
    "trophies": "trophy",
    "uses": "use",
    "\u2019": "'",
}
JOINER = re.compile(r"^(and )?(then )?", re.IGNORECASE)
LINE_BREAK = re.compile(r"\s*[\r\n]\s*")
LANGUAGE = Language(Path(__file__).with_name("grammar.lark"), TreeBuilder(), SPELLINGS)


@lru_cache(maxsize=4096)
def parse(text: str) -> Effect:
    return cast(Effect, LANGUAGE.parse(text))


def is_effect(text: str) -> bool:
    try:
        parse(text)
    except EffectError:
        return False
    return True


def runs_on(effect: str, rest: str, spaced: bool) -> bool:
    """Whether a cell may be the rest of the effect before it. A space after the separator is how a clause is typed."""
    rest = JOINER.sub("", rest)
    return is_effect(f"{effect}; {rest}") or (spaced and LANGUAGE.starts_with_keyword(rest))


def on_one_line(text: str) -> str:
    """A line break parts two clauses, unless the words run on across it."""
    first, *lines = LINE_BREAK.split(text.strip())
    if not lines or is_effect(" ".join([first, *lines])):
        return text
    for line in lines:
        ended, opened = first.rstrip(". "), first.count("(") - first.count(")")
        parts = (
            is_effect(ended + ")" * opened) and not is_effect(f"{first} {line}" + ")" * opened) and line[0] not in ")/"
        )
        first = f"{ended}; {line}" if parts else f"{first} {line}"
    return first
