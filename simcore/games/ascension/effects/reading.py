"""Every effect that a text could mean on a card."""

from functools import lru_cache
from typing import NamedTuple

from simcore.games.ascension.effects.assembly import assembled
from simcore.games.ascension.effects.grammar.items import GRAMMAR
from simcore.games.ascension.effects.sense.cards import MAX_NESTING, check_sense
from simcore.games.ascension.effects.syntax import Effect
from simcore.games.ascension.effects.tokens import tokens_of
from simcore.games.ascension.effects.vocabulary import BUILT_IN, Vocabulary
from simcore.games.ascension.rules.codes import Kind
from simcore.inputs.language import EffectError

ANY_FACTION = frozenset({"any"})


class Reading(NamedTuple):
    """What a text means on a card. `fault` is why it means nothing, if its grammar is right."""

    effects: tuple[Effect, ...]
    fault: str | None = None


@lru_cache(maxsize=4096)
def read(text: str, kind: Kind = Kind.HERO, vocabulary: Vocabulary = BUILT_IN, own_name: str = "") -> Reading:
    try:
        tokens = tokens_of(text, vocabulary, own_name)
        if all(token.word in (".", ";") for token in tokens):
            return Reading((Effect(),))
        found = GRAMMAR.read("card", tokens, vocabulary)
    except EffectError as error:
        return Reading((), str(error))
    except RecursionError:
        return Reading((), f"its clauses are nested more than {MAX_NESTING} deep")
    effects, fault = list[Effect](), found.fault
    for items in found.values:
        try:
            effects += [effect for effect in assembled(items, kind) if effect not in effects]
        except EffectError as error:
            fault = str(error)
    effects = list(dict.fromkeys(effects)) if len(effects) > 1 else effects
    sensible = [effect for effect in effects if len(effects) > 1 and makes_sense(effect, kind)]
    return Reading(tuple(sensible or effects[:1]), None if effects else fault)


def makes_sense(effect: Effect, kind: Kind, factions: frozenset[str] = ANY_FACTION) -> bool:
    try:
        check_sense(effect, kind, factions)
    except EffectError:
        return False
    return True
