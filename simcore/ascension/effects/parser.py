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
LANGUAGE = Language(Path(__file__).with_name("grammar.lark"), TreeBuilder(), SPELLINGS)


@lru_cache(maxsize=4096)
def parse(text: str) -> Effect:
    return cast(Effect, LANGUAGE.parse(text))
