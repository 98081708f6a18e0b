"""A card's whole text. Each part is written in the freest style that is read back as that part."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.english.clauses import Style, Writer, capitalised
from simcore.games.ascension.effects.english.headings import TROPHIES, standing_of
from simcore.games.ascension.effects.english.phrases import amount_of, noun
from simcore.games.ascension.effects.keywords import as_printed, spelt_out
from simcore.games.ascension.effects.reading import read
from simcore.games.ascension.effects.vocabulary import BUILT_IN, Vocabulary, Wording
from simcore.games.ascension.rules.codes import Kind
from simcore.games.ascension.rules.instructions import Timing

OPENINGS = {Kind.MONSTER: "Reward: ", Kind.CONSTRUCT: "When you play this, "}
NO_EFFECT = "No effect."


@lru_cache(maxsize=4096)
def read_back(effect: s.Effect, kind: Kind, vocabulary: Vocabulary = BUILT_IN) -> str:
    return _text(effect, kind, vocabulary, tuple(Style))


def in_brackets(effect: s.Effect, kind: Kind, vocabulary: Vocabulary) -> str:
    """So that it shows what governs what."""
    return _text(effect, kind, vocabulary, (Style.BRACKETED, Style.TERSE))


def _text(effect: s.Effect, kind: Kind, vocabulary: Vocabulary, styles: Sequence[Style]) -> str:
    effect = as_printed(effect)
    parts = [
        *[s.Effect(effect.on_play)] * bool(effect.on_play.clauses),
        *(s.Effect(abilities=(ability,)) for ability in effect.abilities),
        *[s.Effect(fate=effect.fate)] * bool(effect.fate.clauses),
    ]
    keywords = [tag.name.title() for tag in sorted(effect.tags)]
    sentences = [*keywords, *(_part(part, kind, vocabulary, styles) for part in parts), *_marks(effect)]
    text = " ".join(f"{capitalised(sentence)}." for sentence in sentences) or NO_EFFECT
    text = re.sub(r'("[^"]*")|(?<=: )\w', lambda found: found[1] or found[0].upper(), text)
    return Wording(vocabulary, re.findall(r'"[^"]*"', text))(text)


def _part(part: s.Effect, kind: Kind, vocabulary: Vocabulary, styles: Sequence[Style]) -> str:
    text = ""
    for text in (each for style in styles for each in _wordings(part, Writer(kind, style))):
        if read(text, kind, vocabulary).effects == (spelt_out(part),):
            break
    return text


def _wordings(part: s.Effect, writer: Writer) -> Iterator[str]:
    if not part.abilities:
        text = writer.sentences((part.on_play if part.on_play.clauses else part.fate).clauses)
        opening = OPENINGS.get(writer.kind, "") if part.on_play.clauses else "Fate: "
        yield opening + (capitalised(text) if opening.endswith(": ") else text)
        return
    (ability,) = part.abilities
    if ability.rule:
        yield standing_of(ability, writer.kind)
    elif ability.timing == Timing.WARD:
        yield f"{TROPHIES[ability.tenure]}: Save {ability.amount} Construct{'s' * (ability.amount != 1)}"
    elif ability.borrows:
        yield "Trophy: Use the event Trophy"
    else:
        yield from (writer.ability(ability, in_one_sentence) for in_one_sentence in (True, False))


def _marks(effect: s.Effect) -> Iterator[str]:
    worth, own_cost = effect.worth, effect.own_cost
    marks = {
        "this cannot be banished from the center row": effect.unbanishable,
        "this cannot be copied": effect.uncopyable,
        f"this counts as {effect.weight} Constructs": effect.weight != 1,
        "new Event": effect.new_event,
        f"this also costs {effect.power_cost} Power": effect.power_cost,
    }
    yield from (sentence for sentence, holds in marks.items() if holds)
    if own_cost:
        yield f"this also costs {amount_of(own_cost.amount or 0, own_cost.resource, own_cost.counter)}"
    if worth and worth.per:
        yield f"this is worth {worth.amount} Honor for each {noun(worth.per, 1)} you own"
