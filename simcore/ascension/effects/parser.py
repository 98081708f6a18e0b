"""An effect's text as a syntax tree."""

from functools import lru_cache
from pathlib import Path
from typing import cast

from simcore.ascension.effects.building.effects import TreeBuilder
from simcore.ascension.effects.syntax import Effect
from simcore.inputs.language import Language

SPELLINGS = {
    "an": "a",
    "cards": "card",
    "centre": "center",
    "constructs": "construct",
    "costs": "cost",
    "counts": "count",
    "energise": "energize",
    "factions": "faction",
    "gems": "gem",
    "heroes": "hero",
    "honour": "honor",
    "monsters": "monster",
    "runes": "rune",
    "times": "time",
    "treasures": "treasure",
    "trophies": "trophy",
    "uses": "use",
}
LANGUAGE = Language(Path(__file__).with_name("grammar.lark"), TreeBuilder(), SPELLINGS)


@lru_cache(maxsize=4096)
def parse(text: str) -> Effect:
    return cast(Effect, LANGUAGE.parse(text))
