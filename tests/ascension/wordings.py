"""Words that fit the grammar's own patterns, picked at random."""

from simcore.games.ascension.effects.grammar.items import GRAMMAR
from tests.fuzzing import wording

LEAVES = {
    "numeral": ["1", "2", "three"],
    "card_name": ['"Muramasa"', '"Shadow Star"'],
    "faction_name": ["void", "lifebound"],
    "own_resource": ["pearls"],
    "word": ["tide"],
}


def words_for(pattern, random, leaves=LEAVES):
    return wording(GRAMMAR, pattern, random, leaves)
