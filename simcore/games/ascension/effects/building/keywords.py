"""What a keyword, a shared use or a choice of faction stands for, in the rest of the language."""

from dataclasses import fields, is_dataclass, replace
from typing import Any

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.building.headings import own_deed
from simcore.games.ascension.effects.building.words import CHOSEN
from simcore.games.ascension.rules.codes import Faction, Resource, Tag, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Pronoun, Timing
from simcore.inputs.language import EffectError

INSIGHT = s.Gain(1, Resource.INSIGHT)
# What happens as a card with the keyword is acquired, before the row is refilled; in this order.
ON_ARRIVAL: dict[Tag, s.Clause] = {
    Tag.DREAMBORN: INSIGHT,
    Tag.EMPOWER: s.May(s.Move(1, s.Cards(zones=frozenset({Zone.PLAYED})), Zone.VOID)),
}


def spelt_out(effect: s.Effect) -> s.Effect:
    abilities = [each for ability in effect.abilities for each in _twins(ability)]
    if arrival := tuple(clause for tag, clause in ON_ARRIVAL.items() if tag in effect.tags):
        abilities.append(replace(own_deed(Verb.ACQUIRE, None), body=s.Group(arrival), prompt=True))
    if Tag.DREAMBORN in effect.tags:
        effect = replace(effect, fate=s.Group((s.Each(INSIGHT, Audience.EVERYONE), *effect.fate.clauses)))
    if Tag.INFEST in effect.tags:
        infest = s.May(s.Send(Pronoun.THIS, Audience.EVERYONE))
        effect = replace(effect, on_play=s.Group((*effect.on_play.clauses, infest)))
    return replace(effect, abilities=tuple(abilities))


def _twins(ability: s.Ability) -> list[s.Ability]:
    """A heading with "or if" is a trigger and an activated ability, which share one use."""
    if ability.alternative is None:
        return [ability]
    if not ability.once_per_turn or ability.condition:
        raise EffectError('"when you ... or if ..." is followed by ", once per turn", and by no other condition')
    trigger = replace(ability, alternative=None, twin=1)
    return [trigger, replace(trigger, timing=Timing.ACTIVATED, subject=None, condition=ability.alternative, twin=-1)]


def with_faction(node: Any, faction: Faction) -> Any:
    """A part of a tree, with this in place of "chosen"."""
    if node is CHOSEN:
        return faction
    if isinstance(node, tuple | frozenset):
        return type(node)(with_faction(part, faction) for part in node)
    if is_dataclass(node) and not isinstance(node, type):
        return replace(node, **{each.name: with_faction(getattr(node, each.name), faction) for each in fields(node)})
    return node
