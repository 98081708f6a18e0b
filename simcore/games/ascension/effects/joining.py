"""Joins a clause to the one that it speaks of, as "If you do", "Otherwise" and "instead" do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import permutations
from typing import Any, cast

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.amounts import restricted
from simcore.games.ascension.effects.syntax import Cards, Clause
from simcore.games.ascension.rules.codes import Kind, Resource, Zone
from simcore.games.ascension.rules.instructions import ABOUT_IT, Audience, Tally
from simcore.inputs.language import EffectError


class Sequels(Enum):
    DID = "if you did"
    DID_NOT = "if you did not"
    OTHERWISE = "otherwise"
    ONLY_FOR = "spend it only"
    LAST_COUNTER = "when the last is removed"
    SO_MUCH = "if you gain so much this way"
    BOTH = "unite: gain both"


@dataclass(frozen=True)
class Sequel:
    """In terse text it follows the whole clause before it, and in `printed` text the last part of that."""

    kind: Sequels
    body: Clause
    printed: bool = True
    theirs: bool = False  # it speaks of what other players did
    cards: Cards | None = None


@dataclass(frozen=True)
class Instead:
    body: Clause


@dataclass(frozen=True)
class Naming:
    """A choice of a faction or a kind, which its body and later sentences speak of by a placeholder."""

    placeholder: object
    options: tuple[object, ...]
    body: Clause

    def is_meant_by(self, node: object) -> bool:
        return self._with(node, None) != node

    def as_choice(self) -> s.Choose:
        if not self.is_meant_by(self.body):
            raise EffectError('a faction or a type that is chosen must be used, as in "If it is of the chosen faction"')
        branches = tuple(self._with(self.body, option) for option in self.options)
        return s.Choose(branches, self.body if isinstance(self.placeholder, str) else None)

    def _with(self, node: s.Node, option: object) -> s.Node:
        return s.rewritten(node, lambda each: option if each == self.placeholder else each)


Part = Clause | Sequel
Governor = s.If | s.Energize | s.Unite | s.Each | s.IfDid | s.Later | s.May
APART = s.Unite | s.IfDid | s.Later | s.May | s.Each  # "instead" leaves their terms as they are


def grouped(parts: Sequence[Part], printed: bool = False) -> Clause:
    return s.group(*joined([(part,) for part in parts], printed))


def joined(sentences: Sequence[Sequence[Part]], printed: bool) -> tuple[Clause, ...]:
    clauses: list[Clause] = []
    latest = 0  # how many of them the sentence before gave
    for sentence in sentences:
        before = len(clauses)
        for part in sentence:
            clauses = _with(clauses, part, printed, latest)
        latest = max(len(clauses) - before, 1) + sum(len(s.sequence(each)) - 1 for each in clauses[before:])
    return tuple(each for clause in clauses for each in s.sequence(clause))


def _with(clauses: list[Clause], part: Part, printed: bool, latest: int) -> list[Clause]:
    if isinstance(part, Sequel):
        if not clauses:
            needed = 'an "if"' if part.kind == Sequels.OTHERWISE else "another clause"
            raise EffectError(f'"{part.kind.value}" must come straight after {needed}')
        *earlier, last = clauses if not part.printed else [each for clause in clauses for each in s.sequence(clause)]
        if part.kind == Sequels.LAST_COUNTER and earlier and isinstance(earlier[-1], s.Pay):
            check = cast(s.IfDid, _after_the_last_counter(earlier[-1], part.body))
            return [*earlier[:-1], replace(check, body=s.Group((last, check.body)), otherwise=last)]
        return [*earlier, _followed(last, part)]
    if isinstance(part, s.If | s.Energize) and (better := _replacement(part.body)):
        return _replacing([each for clause in clauses for each in s.sequence(clause)], part, better, latest)
    if printed and clauses and isinstance(part, s.MoveIt) and (taken := _taken_to(clauses[-1], part.destination)):
        return [*clauses[:-1], taken]
    return [*clauses, part]


def _replacement(clause: Clause) -> Clause | None:
    """What is done instead, with any "you may" or "each opponent" before it."""
    if isinstance(clause, s.May | s.Each) and (inner := _replacement(clause.body)):
        several = isinstance(clause, s.May) and s.asks_for_cards(inner) and getattr(inner, "amount", 1) > 1
        return replace(clause, body=s.Group((inner,)) if several else inner)
    return clause.body if isinstance(clause, Instead) else None


def inside(clause: Governor, change: Callable[[tuple[Clause, ...]], Sequence[Clause]]) -> Clause:
    """With a change to the clauses that it ends with."""
    if isinstance(clause, s.Later):
        return s.Later(replace(clause.ability, body=s.Group(tuple(change(clause.ability.body.clauses)))))
    field = "otherwise" if getattr(clause, "otherwise", None) else "body"
    settings: dict[str, Any] = {field: s.group(*change(s.sequence(getattr(clause, field))))}
    return replace(clause, **settings)


def last_within(clause: Clause) -> Clause | None:
    parts = s.parts(clause) if isinstance(clause, Governor) else ()
    return next(reversed(s.sequence(parts[-1])), None) if parts else None


def _followed(last: Clause, sequel: Sequel) -> Clause:
    if sequel.printed and isinstance(last, Governor) and _is_for_the_inside(last, sequel):
        inner = replace(sequel, theirs=False) if isinstance(last, s.Each) else sequel
        return inside(last, lambda clauses: (*clauses[:-1], _followed(clauses[-1], inner)))
    if sequel.theirs:
        raise EffectError('"If they do" must come straight after what other players do')
    if sequel.kind == Sequels.ONLY_FOR:
        if not isinstance(last, s.Gain) or sequel.cards is None:
            raise EffectError('"spend it only ..." must come straight after a gain of runes or power')
        return restricted(last, sequel.cards)
    if sequel.kind == Sequels.LAST_COUNTER:
        return _after_the_last_counter(last, sequel.body)
    if sequel.kind == Sequels.SO_MUCH:
        return s.Group((last, _for_so_much(last, cast(s.If, sequel.body))))
    if sequel.kind == Sequels.BOTH:
        if not isinstance(last, s.Choose) or len(last.branches) != 2:
            raise EffectError('"both" must come straight after a choice between two things')
        return s.Choose(
            tuple(s.Group((*s.sequence(one), s.Unite(other))) for one, other in permutations(last.branches))
        )
    if sequel.kind == Sequels.DID:
        return s.IfDid(last, sequel.body)
    branching = s.IfDid if sequel.kind == Sequels.DID_NOT else s.If | s.IfDid | s.Energize
    if isinstance(last, branching) and not last.otherwise:
        return replace(last, otherwise=sequel.body)
    if sequel.kind == Sequels.DID_NOT or (sequel.printed and isinstance(last, s.May)):
        return s.IfDid(last, s.Group(), sequel.body)
    raise EffectError('"otherwise" must come straight after an "if"')


def _for_so_much(gain: Clause, condition: s.If) -> Clause:
    """The condition on the amount becomes one on the cards that were counted for it."""
    per, bounds = gain.per if isinstance(gain, s.Gain) else None, condition.test
    if not isinstance(gain, s.Gain) or not per or per.tally not in (Tally.CARDS, Tally.DEEDS) or not gain.amount:
        raise EffectError('"this way" must come straight after a gain for each of some cards')
    if per.every != 1 or per.most is not None:
        raise EffectError('with "every" or a maximum, ask about the cards themselves: "If you control 4 or more ..."')
    most = None if bounds.at_most is None else bounds.at_most // gain.amount
    return replace(condition, test=s.Test(per, -(-bounds.at_least // gain.amount), most))


def _after_the_last_counter(removal: Clause, body: Clause) -> Clause:
    pay = next((each for each in s.walk(removal) if isinstance(each, s.Action)), None)
    if not isinstance(pay, s.Pay) or pay.resource != Resource.CARD_COUNTER:
        raise EffectError('"when the last is removed" must come straight after counters are removed')
    check = s.If(s.Test(Cards(tally=Tally.HOLDING, resource=pay.resource, counter=pay.counter), at_most=0), body)
    if isinstance(removal, s.May | s.IfDid):
        return inside(removal, lambda clauses: (*clauses, check))
    return s.IfDid(removal, check)


def _is_for_the_inside(last: Governor, sequel: Sequel) -> bool:
    inner = last_within(last)
    if inner is None or isinstance(last, s.May):
        open_case = sequel.kind == Sequels.OTHERWISE and isinstance(inner, s.If) and not inner.otherwise
        return open_case or (inner is not None and sequel.kind in (Sequels.ONLY_FOR, Sequels.SO_MUCH))
    if isinstance(last, s.Each):
        return sequel.theirs or sequel.kind == Sequels.OTHERWISE or last.audience == Audience.ACTIVE
    if (
        isinstance(last, s.Unite | s.Later)
        or last.otherwise
        or sequel.theirs
        or sequel.kind in (Sequels.DID, Sequels.ONLY_FOR, Sequels.SO_MUCH)
    ):
        return True
    if sequel.kind == Sequels.DID_NOT:
        return not isinstance(last, s.IfDid) or isinstance(inner, s.May)
    if isinstance(inner, s.If | s.IfDid | s.Energize) and not inner.otherwise:
        raise EffectError('"otherwise" could follow either of two conditions; put the inner one in brackets')
    return False


def _taken_to(clause: Clause, destination: Zone) -> Clause | None:
    """ "Acquire a Hero. Put it on top of your deck." says where the card is acquired to."""
    match clause:
        case s.Take(cards=cards, destination=Zone.DISCARD) if cards.kinds <= s.OWNABLE and destination <= Zone.DECK:
            named = cards.names and destination == Zone.PLAY
            kinds = frozenset({Kind.CONSTRUCT}) if named else cards.kinds
            return replace(clause, cards=replace(cards, kinds=kinds), destination=destination)
        case s.TakeIt(destination=Zone.DISCARD) if destination <= Zone.DECK:
            return replace(clause, destination=destination)
        case s.May() | s.If(otherwise=None) | s.IfDid(otherwise=None):
            taken = (last := last_within(clause)) and _taken_to(last, destination)
            return taken and inside(clause, lambda clauses: (*clauses[:-1], taken))
    return None


def _replacing(clauses: list[Clause], condition: s.If | s.Energize, body: Clause, latest: int) -> list[Clause]:
    """What it replaces is the sentence before or the end of that, or else the one earlier clause that is like it."""
    likes = [at for at, clause in enumerate(clauses) if _sorts(clause) == _sorts(body)]
    start, end = max(len(clauses) - latest, 0), len(clauses)
    before = s.group(*clauses[start:])
    differs, ending = _sorts(before) != _sorts(body), last_within(before)
    ends_alike = differs and ending is not None and _sorts(ending) == _sorts(body)
    if ends_alike and not likes and isinstance(before, APART) and _has_terms(before):
        return [*clauses[:start], inside(before, lambda inner: _replacing(list(inner), condition, body, 1))]
    if differs and not ends_alike and len(likes) == 1 and likes[0] < start:
        start, end = likes[0], likes[0] + 1
    elif not clauses or (differs and (latest > 1 or likes or isinstance(before, APART))):
        raise EffectError('it is not clear what "instead" replaces; write "If ..., ... Otherwise, ..."')
    choice = replace(condition, body=body, otherwise=s.group(*clauses[start:end]))
    if any(cards.tally in ABOUT_IT for cards in s.selectors(getattr(condition, "test", None))):
        return [*clauses[:start], *clauses[end:], choice]
    return [*clauses[:start], choice, *clauses[end:]]


def _has_terms(clause: Governor) -> bool:
    """In "Each opponent ..." and "You may ...", it is not clear whether the new clause keeps those words."""
    return not isinstance(clause, s.Each | s.May) or (isinstance(clause, s.May) and len(s.sequence(clause.body)) > 1)


def _sorts(clause: Clause) -> list[tuple[type, object]]:
    return [(type(each), getattr(each, "resource", None)) for each in s.sequence(clause)]
