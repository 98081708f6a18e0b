"""Words that fit the grammar's own patterns, picked at random."""

from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.inputs.phrases import Slot

LEAVES = {
    "numeral": ["1", "2", "three"],
    "card_name": ['"Muramasa"', '"Shadow Star"'],
    "faction_name": ["void", "lifebound"],
    "own_resource": ["pearls"],
    "word": ["tide"],
}


def words_for(pattern, random, leaves=LEAVES, depth=0):
    """The deeper it is, the plainer."""
    for part in pattern:
        if isinstance(part, str):
            yield part
        elif isinstance(part, Slot) and part.symbol in leaves:
            yield random.choice(leaves[part.symbol])
        elif isinstance(part, Slot):
            rules = GRAMMAR.rules[part.symbol]
            weights = [(1 + str(rule.pattern).count("Slot")) ** -((1 + depth) / 3) for rule in rules]
            yield from words_for(random.choices(rules, weights)[0].pattern, random, leaves, depth + 1)
        elif not (part.repeats or () in part.options) or random.random() < 0.5 / (1 + depth):
            yield from words_for(random.choice([option for option in part.options if option]), random, leaves, depth)
