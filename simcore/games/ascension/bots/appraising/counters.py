"""What a counter, or a unit of a designer's own resource, is worth: the most that it can be turned into."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from simcore.games.ascension.bots.appraising.cards import Appraiser
from simcore.games.ascension.bots.appraising.worths import Worth
from simcore.games.ascension.data.model import Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.instructions import Tally

UNKNOWN_USE = Worth(honor=0.5)
TURNS_COUNTED = 3  # in which a counter that stays gives something again


def counter_worths(data: Data, weights: Mapping[str, float]) -> dict[str, Worth]:
    """One whose uses all do harm is worth the least of those, and one that nothing asks about is worth nothing."""
    appraiser, uses = Appraiser(weights, data, may_link=False), dict[str, list[Worth]]()
    trees = [tree for tree in data.trees if tree.counters] if data.counters else []
    for tree in trees:
        for name, worth in _uses(tree, appraiser):
            uses.setdefault(name, []).append(worth)
    nodes = (node for tree in trees for node in s.nodes(tree))
    asked = {node.counter for node in nodes if isinstance(node, s.Cards | s.Pay)}
    worths = {name: uses.get(name, [UNKNOWN_USE * (name in asked)]) for name in data.counters}
    return {name: max(each, key=appraiser.late_price) for name, each in worths.items()}


def _uses(effect: s.Effect, appraiser: Appraiser) -> Iterator[tuple[str, Worth]]:
    if effect.own_cost:
        yield effect.own_cost.counter, Worth(runes=1)
    bodies: list[s.Clause] = [effect.on_play]
    for ability in s.abilities_of(effect):
        paid = s.IfDid(ability.sacrifice, ability.body) if isinstance(ability.sacrifice, s.Pay) else ability.body
        bodies.append(s.If(ability.condition, paid) if ability.condition else paid)
    for clause in (clause for body in bodies for clause in s.walk(body)):
        match clause:
            case s.IfDid(s.May(s.Pay() as pay) | (s.Pay() as pay), body) if pay.counter:
                yield pay.counter, _for_each_paid(pay, body, appraiser)
            case s.Group([s.Pay() as pay, *rest]) if pay.counter and rest:
                yield pay.counter, _for_each_paid(pay, s.Group(tuple(rest)), appraiser)
            case s.If(test, body) if test.cards.counter and test.at_least:
                yield test.cards.counter, appraiser.unlinked(body) * (1 / test.at_least)
            case s.Gain(per=s.Cards() as each) | s.Draw(per=s.Cards() as each) | s.Pay(per=s.Cards() as each) if (
                each.counter
            ):
                yield each.counter, appraiser.unlinked(_once(clause)) * (TURNS_COUNTED / each.every)


def _for_each_paid(pay: s.Pay, body: s.Clause, appraiser: Appraiser) -> Worth:
    if pay.amount is None or pay.amount == s.ANY_NUMBER:
        counting = (
            part for part in s.walk(body) if getattr(getattr(part, "per", None), "tally", None) == Tally.THAT_MANY
        )
        return sum((appraiser.unlinked(_once(part)) for part in counting), Worth())
    return appraiser.unlinked(body) * (1 / max(pay.amount, 1))


def _once(action: s.Clause) -> s.Clause:
    return replace(action, per=None) if isinstance(action, s.Gain | s.Draw | s.Pay | s.Move) else action
