"""Puts the items of a card's text together as its effect, in each way that they could be meant."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any, cast

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import CHOSEN, CHOSEN_KIND, IMPLIED, SEEN, Settings
from simcore.games.ascension.effects.grammar.headings import as_payment, hoisted
from simcore.games.ascension.effects.grammar.items import FATE, ON_PLAY, PARAGRAPH, Item
from simcore.games.ascension.effects.grammar.later import for_the_turn
from simcore.games.ascension.effects.grammar.mechanics import IMPRISON
from simcore.games.ascension.effects.grammar.words import UNNAMED
from simcore.games.ascension.effects.joining import Governor, Instead, Naming, Part, Sequel, inside, joined
from simcore.games.ascension.effects.keywords import spelt_out
from simcore.games.ascension.effects.sense.places import looks_at_old_hand
from simcore.games.ascension.effects.syntax import Ability, Cards, Clause, Test
from simcore.games.ascension.rules.codes import Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import ABOUT_IT, Tally, Tenure, Timing
from simcore.inputs.language import EffectError

SEAT = Kind.BLANK  # as the kind of a seat's own effect
LASTING = (Kind.CONSTRUCT, Kind.EVENT, Kind.CHAMPION, Kind.TEMPLE, SEAT)
TENURES = {Zone.HAND: Tenure.IN_HAND, Zone.DISCARD: Tenure.IN_DISCARD, Zone.ROW: Tenure.IN_ROW}
FIRST_TURN = Test(Cards(tally=Tally.TURN), 1, 1)
REFERRING = (*ABOUT_IT, Tally.THAT_MANY, Tally.ROLLED)
MOST_DOUBTS = 2  # that are followed up. Any one of them has the text refused


@dataclass
class Section:
    """A heading, and the sentences that it governs."""

    heading: Ability | str
    printed: bool
    sentences: list[Item]
    stated: bool = True  # whether the text has the heading


def assembled(items: Sequence[Item], kind: Kind) -> Iterator[s.Effect]:
    """It raises EffectError only if there is no way."""
    doubts = [at for at in range(1, len(items)) if _is_in_doubt(items, at, kind)][:MOST_DOUBTS]
    yield _effect(items, kind, set())
    for at in doubts:
        with suppress(EffectError):
            yield _effect(items, kind, {at})


def _is_in_doubt(items: Sequence[Item], at: int, kind: Kind) -> bool:
    """Whether a sentence may belong to a keyword or an "if" before it, or stand apart from a heading above it."""
    item = items[at]
    if item.after == ";" or not item.parts or item.heading or _refers_back(item) or _opens_ability(item, kind):
        return False
    if kind in LASTING and _as_every_turn_ends(item, True):
        return False
    if item.after == PARAGRAPH:
        abilities = kind in LASTING and any(isinstance(each.heading, Ability) for each in items[:at])
        return abilities or _may_leave_fate(items, at)
    return item.after == "." and (_may_go_on(items[at - 1], item) or _may_leave_fate(items, at))


def _may_leave_fate(items: Sequence[Item], at: int) -> bool:
    """On a card that opens with a Fate and says nothing else, a further sentence may be what playing it does."""
    headings = [each.heading for each in items if each.heading]
    return items[0].heading == FATE and len(headings) == 1 and not isinstance(items[at].parts[0], s.Each)


def _may_go_on(before: Item, item: Item) -> bool:
    last = before.parts[-1] if before.parts else None
    if not isinstance(last, Governor | Sequel) or isinstance(last, s.May) or _has_keyword(item):
        return False
    conditional = isinstance(last, s.If | Sequel) and before.words[0] in ("if", "otherwise", "on")
    return _has_keyword(before) or (conditional and item.words[0] == "then")


def _has_keyword(item: Item) -> bool:
    return ":" in item.words and item.words[0] != "choose" and isinstance(item.parts[0], Governor)


def _refers_back(item: Item) -> bool:
    first = item.parts[0]
    opening = first.test if isinstance(first, s.If) else first
    refers = isinstance(first, Sequel) or any(isinstance(node, Instead) for node in s.nodes(first))
    refers |= any(isinstance(node, s.MoveIt | s.TakeIt) for node in s.nodes(opening) if not _has_antecedent(first))
    counts = any(cards.tally in REFERRING or cards.zones == SEEN for cards in s.selectors(opening))
    return refers or (counts and not _has_antecedent(opening))


def _has_antecedent(part: object) -> bool:
    return any(
        isinstance(node, s.Draw | s.Reveal | s.Roll | s.Take | s.Pay)
        or (isinstance(node, s.Move) and node.cards.zones != SEEN)
        for node in s.nodes(part)
        if getattr(getattr(node, "per", None), "tally", None) not in REFERRING
    )


def _opens_ability(item: Item, kind: Kind, sequel: Item | None = None) -> bool:
    """ "You may pay ... to ..." is an ability of its own on a card that stays, and so is a move of this from a pile."""
    first = item.parts[0]
    if "instead of playing it" in " ".join(item.words) or any(
        isinstance(node, s.MoveThis) and node.origin is not None for node in s.nodes(item.parts)
    ):
        return True
    offer = first.body if isinstance(first, s.If) else first
    if kind not in LASTING or "you may" not in " ".join(item.words) or not isinstance(offer, s.May):
        return False
    payment, *rest = s.sequence(offer.body)
    follows = sequel is not None and any(isinstance(part, Sequel) for part in sequel.parts[:1])
    return as_payment(payment) is not None and ((bool(rest) and "to" in item.words) or follows)


def _effect(items: Sequence[Item], kind: Kind, others: set[int]) -> s.Effect:
    """`others` are the items in doubt that get their other reading."""
    sections, marks = [Section(ON_PLAY, False, [], stated=False)], dict[str, Any](tags=frozenset())
    for at, item in enumerate(items):
        current = sections[-1]
        if item.mark is not None:
            _note_mark(item.mark, marks, current)
        elif item.whole or item.heading:
            sections.append(Section(item.whole or item.heading or "", item.printed, [item] * bool(item.parts)))
        elif kind in LASTING and (each_turn := _as_every_turn_ends(item, current.stated)):
            sections.append(Section(Ability(Timing.TURN_END), True, [each_turn]))
        elif _opens_ability(item, kind, None if current.stated else next(iter(items[at + 1 :]), None)):
            sections.append(Section(Ability(Timing.ACTIVATED), True, [item]))
        elif (at in others and (item.after == PARAGRAPH or _may_leave_fate(items, at))) or (
            item.after not in ("", ";") and _is_closed(current)
        ):
            sections.append(Section(ON_PLAY, False, [item]))
        elif _is_closed(current):
            raise EffectError('what follows an "always" needs a heading, such as "when played:"')
        elif current.sentences and _loses_it(before := current.sentences[-1], item):
            cases = _with_other_case(before.parts[-1], item.parts[0])
            current.sentences[-1] = replace(before, parts=(*before.parts[:-1], cases, *item.parts[1:]))
        elif current.sentences and (at in others or _goes_inside(current.sentences[-1], item)):
            current.sentences[-1] = _continued(current.sentences[-1], item)
        else:
            current.sentences.append(item)
    return _finished(sections, marks, kind)


def _as_every_turn_ends(item: Item, headed: bool) -> Item | None:
    """On a card that stays, "... at the end of your turn" is an ability, unless a clause under a heading governs it."""

    def at_once(node: Any) -> Any:
        waits = isinstance(node, s.Later) and node.ability.timing == Timing.TURN_END
        return s.group(*node.ability.body.clauses) if waits else node

    if not re.search(r"end of (your |the )?turn$", " ".join(item.words)):
        return None
    parts = s.rewritten(item.parts, at_once)
    governed = headed and not isinstance(item.parts[0], s.Later)
    return None if governed or parts == item.parts else replace(item, parts=parts)


def _is_closed(section: Section) -> bool:
    return isinstance(section.heading, Ability) and not section.sentences


def _note_mark(mark: Settings, marks: Settings, current: Section) -> None:
    if "once_per_turn" not in mark:
        marks |= mark | {"tags": marks["tags"].union(mark.get("tags", ()))}
    elif isinstance(current.heading, Ability) and current.sentences:
        current.heading = replace(current.heading, once_per_turn=True)
    else:
        raise EffectError('"once per turn" starts the sentence of its ability')


def _goes_inside(before: Item, item: Item) -> bool:
    """A sentence about "it" goes with the clause that gave "it" its meaning."""
    last = before.parts[-1]
    if item.after == ";" or not _refers_back(item) or isinstance(item.parts[0], Sequel):
        return False
    if any(isinstance(node, Instead) for node in s.nodes(item.parts)) or isinstance(last, s.Each):
        return False
    within = last.body if isinstance(last, Sequel) else s.parts(last)[-1:] if isinstance(last, Governor) else None
    if {cards.tally for cards in s.selectors(item.parts)} & set(REFERRING) == {Tally.ROLLED}:
        return any(isinstance(node, s.Roll) for node in s.nodes(within))
    asks = isinstance(last, s.May) and s.asks_for_cards(last.body)
    return not asks and (_has_antecedent(within) or (isinstance(last, s.Later) and bool(last.ability.subject)))


def _loses_it(before: Item, item: Item) -> bool:
    """Whether both sentences speak of "it", and the first may draw or pick another card."""
    last = before.parts[-1]
    asks = isinstance(last, s.If) and last.test.cards.tally == Tally.IT and _has_antecedent(last)
    about_it = any(cards.tally in ABOUT_IT for cards in s.selectors(item.parts))
    return asks and about_it and item.after != ";" and not isinstance(item.parts[0], Sequel)


def _with_other_case(case: Part, other: Part) -> Clause:
    """ "If it is a Hero, draw a card. If it is a Construct, ..." are two cases of one card."""
    if not (isinstance(case, s.If) and isinstance(other, s.If) and _exclude_each_other(case.test, other.test)):
        raise EffectError('"it" could be either of two cards; put the sentence before the one that draws or picks')
    return replace(case, otherwise=_with_other_case(case.otherwise, other) if case.otherwise else other)


def _exclude_each_other(first: Test, second: Test) -> bool:
    if any(test.further or not test.at_least or test.cards.tally != Tally.IT for test in (first, second)):
        return False
    cheaper, dearer = sorted((first.cards, second.cards), key=lambda cards: cards.lowest_cost)
    apart = cheaper.highest_cost is not None and cheaper.highest_cost < dearer.lowest_cost
    return apart or not cheaper.kinds & dearer.kinds


def _continued(before: Item, item: Item) -> Item:
    def longer(clauses: Sequence[Clause]) -> Sequence[Clause]:
        return joined([clauses, item.parts], printed=True)

    *earlier, last = before.parts
    if isinstance(last, Sequel):
        return replace(before, parts=(*earlier, replace(last, body=s.group(*longer(s.sequence(last.body))))))
    return replace(before, parts=(*earlier, inside(cast(Governor, last), longer)))


def _finished(sections: Sequence[Section], marks: Settings, kind: Kind) -> s.Effect:
    bodies: dict[str, list[Item]] = {ON_PLAY: [], FATE: []}
    abilities: list[Ability] = []
    for section in sections:
        if isinstance(section.heading, str):
            bodies[section.heading] += section.sentences
        elif isinstance(made := _ability(section, section.heading, kind), Ability):
            abilities.append(made)
        else:
            bodies[ON_PLAY].append(Item(s.sequence(made)))
    on_play, fate = (_body(bodies[name]) for name in (ON_PLAY, FATE))
    if kind == SEAT and on_play.clauses:
        abilities, on_play = [Ability(Timing.TURN_START, on_play, condition=FIRST_TURN), *abilities], s.Group()
    effect = _with_counters_named(s.Effect(on_play, tuple(abilities), fate=fate, **marks))
    _check_left_over(effect)
    return spelt_out(effect)


def _body(sentences: Sequence[Item]) -> s.Group:
    printed = any(item.after in (".", PARAGRAPH) or "then" in item.words for item in sentences)
    body = s.Group(joined([item.parts for item in _within_namings(sentences)], printed))
    if any(isinstance(node, Naming) for node in s.nodes(body)):
        body = s.rewritten(body, lambda node: node.as_choice() if isinstance(node, Naming) else node)
    looks = any(isinstance(node, s.Reveal) and node.zone == Zone.SEEN for node in s.nodes(body))
    for item in sentences:
        _check_pronouns(item, body)
    return _with_zones(body, SEEN if looks else frozenset({Zone.HAND}))


def _within_namings(sentences: Sequence[Item]) -> Sequence[Item]:
    """After "Name a faction, then ...", the sentences up to the last that refers back belong to that choice."""
    for at, item in enumerate(sentences):
        naming, later = cast(object, item.parts[-1]) if item.parts else None, sentences[at + 1 :]
        if isinstance(naming, Naming) and any(naming.is_meant_by(each.parts) for each in later):
            count = max(place for place, each in enumerate(later, 1) if naming.is_meant_by(each.parts))
            count += len(list(takewhile(_refers_back, later[count:])))
            body = s.group(*joined([s.sequence(naming.body), *(each.parts for each in later[:count])], printed=True))
            whole = replace(item, parts=(*item.parts[:-1], cast(Clause, replace(naming, body=body))))
            return [*sentences[:at], whole, *_within_namings(later[count:])]
    return sentences


def _with_zones(node: s.Node, zones: frozenset[Zone]) -> s.Node:
    if not any(cards.zones == IMPLIED for cards in s.selectors(node)):
        return node
    return s.rewritten(node, lambda each: replace(each, zones=zones) if getattr(each, "zones", ()) == IMPLIED else each)


def _check_pronouns(item: Item, body: s.Group) -> None:
    others = any(isinstance(node, s.Each | s.Steal | s.Rob) for node in s.nodes(item.parts))
    others |= any(isinstance(part, Sequel) and part.theirs for part in item.parts)
    if re.search(r"\bthey (control|have)|\btheir (hand|discard|deck|construct)", " ".join(item.words)) and not others:
        raise EffectError('"they" and "their" need a subject in the same sentence, such as "each opponent"')


def _ability(section: Section, heading: Ability, kind: Kind) -> Ability | Clause:
    """On a card that does not stay, what reads like an ability is a part of its play."""
    ability = _with_zones(replace(heading, body=_body(section.sentences)), frozenset({Zone.HAND}))
    ability = _with_pronouns(ability, [word for item in section.sentences for word in item.words])
    if section.printed and kind in LASTING and looks_at_old_hand(ability):
        raise EffectError('a turn ends after its new hand is drawn. If you mean that, write "At the end of your turn:"')
    offered = bool(section.sentences) and section.sentences[0].words[:2] == ("you", "may")
    if (
        section.printed
        or offered
        or (ability.tenure == Tenure.TROPHY and s.MoveThis(Zone.VOID) in s.walk(ability.body))
    ):
        ability = hoisted(ability)
    if ability.tenure == Tenure.TROPHY and ability.sacrifice == s.MoveThis(Zone.VOID):
        ability = replace(ability, sacrifice=None)
    if kind in LASTING or ability.tenure != Tenure.IN_PLAY or (ability.once_per_turn and ability.subject is None):
        return ability
    if section.printed and ability.timing in (Timing.TRIGGERED, Timing.TURN_END) and kind != Kind.MONSTER:
        return for_the_turn(ability)
    return ability


def _with_pronouns(ability: Ability, words: Sequence[str]) -> Ability:
    """Under a heading about its own card, "this" and "it" are the same. A move of this from a pile says where it is."""
    origins = {node.origin for node in s.nodes(ability) if isinstance(node, s.MoveThis)} - {None}
    if not origins <= TENURES.keys() or len(origins) > 1:
        raise EffectError('"this" can be moved from hand, from the discard pile or from the center row')
    tenure = next((TENURES[cast(Zone, origin)] for origin in origins), ability.tenure)
    tenure = Tenure.IN_HAND if "instead of playing it" in " ".join(words) else tenure
    subject = ability.subject
    moved = (
        subject is not None
        and tenure in (Tenure.TAKEN, Tenure.LEAVING)
        and subject.deed in (Verb.ACQUIRE, Verb.DISCARD)
    )
    alone = subject is None and not any(isinstance(node, s.Pick | s.Draw | s.Reveal) for node in s.nodes(ability))
    if (
        subject
        and Kind.CONSTRUCT in subject.kinds
        and "this" not in words
        and "counter on it" in " ".join(words).replace("counters", "counter")
    ):
        raise EffectError('a counter goes on "this", or on "a Construct you control"')

    def change(node: Any) -> Any:
        if isinstance(node, s.MoveThis):
            return s.MoveIt(node.destination) if moved else s.MoveThis(node.destination)
        if isinstance(node, s.MoveIt) and subject and subject.kinds == {Kind.MONSTER} and node.destination == Zone.PLAY:
            return IMPRISON
        return s.MoveThis(node.destination) if isinstance(node, s.MoveIt) and alone else node

    if not any(isinstance(node, s.MoveThis | s.MoveIt) for node in s.nodes(ability)):
        return replace(ability, tenure=tenure)
    return replace(s.rewritten(ability, change), tenure=tenure)


def _with_counters_named(effect: s.Effect) -> s.Effect:
    """Plain "counters" are those that the card names elsewhere."""
    names = {
        vars(node)["counter"] for node in s.nodes(effect) if getattr(node, "resource", None) == Resource.CARD_COUNTER
    }
    if UNNAMED not in names or len(names) == 1:
        return effect
    if len(names) > 2:
        raise EffectError("it has counters of several names, so each needs its name every time")
    return s.rewritten(effect, lambda node: min(names - {UNNAMED}) if node == UNNAMED else node)


def _check_left_over(effect: s.Effect) -> None:
    templates = {id(each) for node in s.nodes(effect) if isinstance(node, s.Choose) for each in s.nodes(node.template)}
    for node in s.nodes(effect):
        if isinstance(node, Instead):
            raise EffectError(
                '"instead" needs a condition, as in "If ..., gain 3 Runes instead", after what it replaces'
            )
        if isinstance(node, s.MoveThis) and node.origin is not None:
            raise EffectError('a move of "this" from a pile needs a sentence of its own')
        if getattr(node, "kinds", None) == CHOSEN_KIND:
            raise EffectError('"the chosen type" needs a "choose a card type" before it')
        factions = [each for field in ("factions", "other_factions", "grants") for each in getattr(node, field, ())]
        if CHOSEN in (*factions, getattr(node, "faction", "")) and id(node) not in templates:
            raise EffectError('"chosen" needs a "choose a faction" before it')
