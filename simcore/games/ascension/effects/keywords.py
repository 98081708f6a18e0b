"""What a built-in keyword or a shared use stands for, in the rest of the language."""

from dataclasses import replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import ACQUIRED
from simcore.games.ascension.effects.grammar.headings import own_deed
from simcore.games.ascension.effects.syntax import Ability, Cards, Clause
from simcore.games.ascension.rules.codes import Resource, Tag, Zone
from simcore.games.ascension.rules.instructions import Audience, Pronoun, Timing
from simcore.inputs.language import EffectError

INSIGHT = s.Gain(1, Resource.INSIGHT)
# What happens as a card with the keyword is acquired, before the row is refilled; in this order.
ON_ARRIVAL: dict[Tag, Clause] = {
    Tag.DREAMBORN: INSIGHT,
    Tag.EMPOWER: s.May(s.Move(1, Cards(zones=frozenset({Zone.PLAYED})), Zone.VOID)),
}


def spelt_out(effect: s.Effect) -> s.Effect:
    abilities = [each for ability in effect.abilities for each in _twins(ability)]
    if arrival := tuple(clause for tag, clause in ON_ARRIVAL.items() if tag in effect.tags):
        abilities.append(replace(own_deed(ACQUIRED), body=s.Group(arrival), prompt=True))
    if Tag.DREAMBORN in effect.tags:
        effect = replace(effect, fate=s.Group((s.Each(INSIGHT, Audience.EVERYONE), *effect.fate.clauses)))
    if Tag.INFEST in effect.tags:
        infest = s.May(s.Send(Pronoun.THIS, Audience.EVERYONE))
        effect = replace(effect, on_play=s.Group((*effect.on_play.clauses, infest)))
    return replace(effect, abilities=tuple(abilities))


def as_printed(effect: s.Effect) -> s.Effect:
    """The reverse of that."""
    abilities = [
        replace(ability, twin=0, alternative=effect.abilities[at + 1].condition) if ability.twin else ability
        for at, ability in enumerate(effect.abilities)
        if ability.twin >= 0 and not ability.prompt
    ]
    on_play = effect.on_play.clauses[: -1 if Tag.INFEST in effect.tags else None]
    fate = effect.fate.clauses[Tag.DREAMBORN in effect.tags :]
    return replace(effect, on_play=s.Group(on_play), abilities=tuple(abilities), fate=s.Group(fate))


def _twins(ability: Ability) -> list[Ability]:
    """A heading with "or if" is a trigger and an activated ability, which share one use."""
    if ability.alternative is None:
        return [ability]
    if not ability.once_per_turn or ability.condition:
        raise EffectError('"when you ... or if ..." is followed by ", once per turn", and by no other condition')
    trigger = replace(ability, alternative=None, twin=1)
    return [trigger, replace(trigger, timing=Timing.ACTIVATED, subject=None, condition=ability.alternative, twin=-1)]
