"""Clauses that govern others, and sentences."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations, pairwise
from typing import cast

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.actions import banish
from simcore.games.ascension.effects.grammar.cards import CHOSEN, CHOSEN_KIND, PLAYED, Picking
from simcore.games.ascension.effects.grammar.conditions import it_is, negated
from simcore.games.ascension.effects.grammar.words import phrase, rule, table
from simcore.games.ascension.effects.joining import Instead, Naming, Part, Sequel, Sequels, grouped
from simcore.games.ascension.effects.syntax import Cards, Clause, Test
from simcore.games.ascension.rules.codes import Kind, Zone
from simcore.games.ascension.rules.instructions import Audience, Rule
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

Parts = tuple[Part, ...]

MOST_COMBINATIONS = 6  # in a choice of several


def flat(parts: Sequence[Part | Parts]) -> Parts:
    return tuple(each for part in parts for each in (part if isinstance(part, tuple) else _unbracketed(part)))


def _unbracketed(part: Part) -> Parts:
    return part.clauses if isinstance(part, s.Group) else (part,)


# Actions joined by "and", "or" and "then".

phrase(
    "part", "[you] [also | must] <value:action> [as well | too | instead of playing it]", "'(' <value:bracketed> ')'"
)


@rule("bracketed", "<parts*:chain> {(; | .) <parts*:chain>}")
def bracketed(parts: Sequence[Parts]) -> Clause:
    return grouped([part for chain in parts for part in chain])


@rule("part", "<part:action> (twice | <number:numeral> time)")
def repeated(part: Clause, number: int = 2) -> Clause:
    return s.Repeat(number, part)


@rule("all_of", "<parts*:part> [{, <parts*:part>} [,] and <parts*:part> {and <parts*:part>}]")
def all_of(parts: Sequence[Clause]) -> Clause:
    if (s.Transform, s.TakeIt) in pairwise(map(type, parts)):
        raise EffectError('"and acquire it" is a part of the transformation')
    return parts[0] if len(parts) == 1 else grouped(flat(parts), printed=True)


@rule(
    "one_of", "[either] <branches*:all_of> {, <branches*:part>} [,] or <branches*:all_of> {[,] or <branches*:all_of>}"
)
@rule("pair", "[either] <branches*:part> or <branches*:part>")
def one_of(branches: Sequence[Clause]) -> Clause:
    return s.Choose(tuple(branches))


phrase("operand", "<value:part>", "<value:pair>")
phrase("list", "<value:all_of>", "<value:one_of>")


@rule("list", "<parts*:operand> [,] and <parts*:operand> {[,] and <parts*:operand>}")
def all_with_choices(parts: Sequence[Clause]) -> Clause:
    """With "and" as well as "or", this is a second reading."""
    return all_of(parts)


phrase("step", "<value:list>")


@rule("step", "instead <body:list> | <body:list> instead")
def instead(body: Clause) -> Clause:
    return cast(Clause, Instead(body))


@rule("step", "<body:list> [<replaces:instead>] [,] (if | <test_not:unless>) <test>")
def provided(body: Clause, test: Test, replaces: bool = False, test_not: bool = False) -> Clause:
    if isinstance(body, s.Choose) and not replaces:
        raise EffectError('it is not clear what the "if" is for; put it first, as in "If ..., gain 2 Runes or 2 Power"')
    return s.If(negated(test) if test_not else test, instead(body) if replaces else body)


phrase("instead", "instead")
phrase("unless", "unless")


@rule("step", "<first:all_of> [,] and <last:part> if <test>")
def last_provided(first: Clause, last: Clause, test: Test) -> Clause:
    """A second reading of "... and ... if ..."."""
    return all_of([first, s.If(test, last)])


@rule("step", "<usual:part> , or (<better:part> | <better:gained>) [instead] if <test>")
def or_if(usual: Clause, better: Clause, test: Test) -> Clause:
    return s.If(test, better, usual)


@rule("step", "<usual:part> [, or] <number:numeral> [instead] if <test>")
def more_if(usual: Clause, number: int, test: Test) -> Clause:
    if not isinstance(usual, s.Gain | s.Draw):
        raise EffectError('a number alone stands for a gain or a draw, as in "Gain 2 Power, or 3 if ..."')
    return s.If(test, replace(usual, amount=number), usual)


@rule("step", "<penalty:list> unless <_:you> <payment>")
def unless_paid(penalty: Clause, payment: Clause) -> Clause:
    return s.IfDid(you_may((in_full(payment),)), s.Group(), penalty)


@rule(
    "chain",
    "[then [,]] {<parts*:step> {, <parts*:part>} [,] [and] then}"
    " (<parts*:step> | [<parts*:step> [,] and] <parts*:tail>)",
)
def chain(parts: Sequence[Part]) -> Parts:
    return tuple(parts) if len(parts) == 1 else flat(parts)


# What governs the rest of its sentence.


@rule("body", "<chain>")
def sentence(chain: Parts) -> Clause:
    return chain[0] if len(chain) == 1 and not isinstance(chain[0], Sequel) else grouped(chain, printed=True)


@rule("tail", "may <body>")
@rule("simple", "may <body:simple>")
def may(body: Clause) -> Clause:
    """With several cards, it is any number of them up to that many."""
    match body:
        case s.May(s.Move() | s.Take() | s.Copy() | s.Mark()):
            return body
        case s.If(test, inner, None):
            return s.If(test, may(inner))
        case s.IfDid(attempt, inner, None) if _is_for(attempt):
            return s.May(s.Group((attempt, *s.sequence(inner))))
    return s.May(body)


def _is_for(attempt: Clause) -> bool:
    return isinstance(attempt, s.Pay | s.Move | s.MoveThis | s.MoveIt | s.Name)


@rule("tail", "you (may | can) [also | choose to] <chain>")
def you_may(chain: Parts) -> Clause:
    """With several cards, it is all of them or none."""
    body = sentence(chain)
    if isinstance(body, s.Later) and body.ability.rule == Rule.FACTION:
        return s.Later(replace(body.ability, optional=True))
    several = s.asks_for_cards(body) and (getattr(body, "amount", 1) > 1 or getattr(body, "per", None))
    return s.May(s.Group((body,))) if several else may(body)


@rule("tail", "you may banish <first:picking> and or <second:picking>")
def may_banish_both(first: Picking, second: Picking) -> Clause:
    return s.Group(tuple(you_may((banish(picking),)) for picking in (first, second)))


def in_full(payment: Clause) -> Clause:
    return replace(payment, partial=False) if isinstance(payment, s.Pay) else payment


phrase("tail", "<value:purchase>")


@rule("purchase", "<payments*:payment> [and <payments*:payment>] [(on | during) turn] to <body>")
def paid_to(payments: Sequence[Clause], body: Clause) -> Clause:
    if isinstance(body, s.Choose) and isinstance(last := body.branches[-1], s.IfDid) and _is_for(last.attempt):
        raise EffectError('each payment is for its own side of the "or"')
    return reduce(lambda rest, payment: s.IfDid(in_full(payment), rest), reversed(payments), body)


@rule("tail", "[either] <payments*:payment> to <body:all_of> (, or <other:body> | or <other:purchase>)")
def paid_to_or(payments: Sequence[Clause], body: Clause, other: Clause) -> Clause:
    return s.Choose((paid_to(payments, body), other))


@rule("tail", "[either] <first:part> [,] or <payments*:payment> to <body>")
def or_paid_to(first: Clause, payments: Sequence[Clause], body: Clause) -> Clause:
    if _is_for(first):
        raise EffectError('a choice of payments is written out: "Choose one: Pay ... to ..., or discard ... to ..."')
    return s.Choose((first, paid_to(payments, body)))


phrase("then", ", | : | [,] then")


@rule("tail", "if <test> <_:then> <body>", "<test:state> : <body>", "on <test:rolled> (, | :) <body>")
@rule("tail", "<test:rolled> : <body>")
def condition(test: Test, body: Clause) -> Clause:
    return s.If(test, body)


@rule("tail", "unless <test> , <body>")
def unless(test: Test, body: Clause) -> Clause:
    return s.If(negated(test), body)


table(
    "sequel",
    {
        "(if | when) <_:you> (do | did) [so]": Sequels.DID,
        "if <_:you> (do | did | can | could) not | if (there (is | are) | <_:you> have) none": Sequels.DID_NOT,
        "otherwise | else | if it do not | if not | if it is not | on any other (result | roll)": Sequels.OTHERWISE,
    },
)


@rule("tail", "<sequel> [<_:then>] <body>")
def sequel(span: Span, sequel: Sequels, body: Clause) -> Part:
    body = body.body if isinstance(body, Instead) and sequel != Sequels.DID else body
    terse = " ".join(span.typed).startswith(f"{sequel.value} :")
    theirs = "they" in span.typed[:2]
    if theirs and isinstance(body, s.Each) and body.audience == Audience.CHOSEN:
        return Sequel(sequel, body.body, theirs=True)
    if theirs:
        raise EffectError('after "If they do", say what they do next, as in "If they do, they draw a card"')
    return Sequel(sequel, body, printed=not terse)


@rule(
    "tail",
    "[you (may | can)] [only] (spend | use) (it | them | (this | these | those | that) <_:unit>) <cards:spent_on>",
)
@rule(
    "tail", "(it | they | (this | these | those | that) <_:unit>) (may | can) [only] be (spent | used) <cards:spent_on>"
)
def only_for(cards: Cards) -> Part:
    return Sequel(Sequels.ONLY_FOR, s.Group(), cards=cards)


phrase("last_counter", "last [<_:counter> | <_:numeral>]")


@rule("tail", "when (<_:last_counter> is removed | you remove <_:last_counter>) [from (<_:this> | it)] , <body>")
def after_the_last(body: Clause) -> Part:
    return Sequel(Sequels.LAST_COUNTER, body)


@rule("tail", "if (a <cards> replace it | (its | that card) replacement is a <cards>) , <body>")
def if_replaced_by(cards: Cards, body: Clause) -> Part:
    return Sequel(Sequels.DID, s.Group((s.Reveal(Zone.ROW), s.If(it_is(cards), body))))


@rule("tail", "if you (gain | gained) <bounds:range> <_:resource> this way , <body>")
def if_so_much(bounds: Test, body: Clause) -> Part:
    return Sequel(Sequels.SO_MUCH, s.If(bounds, body))


@rule("tail", "unite : (gain | do | choose) both [instead]")
def unite_for_both() -> Part:
    return Sequel(Sequels.BOTH, s.Group())


@rule("tail", "energize <number:numeral> : <body>")
def energize(number: int, body: Clause) -> Clause:
    return s.Energize(number, body)


@rule("tail", "[<multi:multi>] unite [with <cards>] : <body>")
def unite(body: Clause, cards: Cards | None = None, multi: bool = False) -> Clause:
    return s.Unite(body, cards and PLAYED.of(cards), multi)


phrase("multi", "multi")


@rule("tail", "<factions> [<multi:multi>] unite : <body>")
def unite_with_faction(factions: frozenset[str], body: Clause, multi: bool = False) -> Clause:
    return unite(body, Cards(frozenset({Kind.HERO}), factions), multi)


@rule("tail", "if you (play | have played) or (play | have played) another <cards> <_:this_turn> , <body>")
def unite_in_words(cards: Cards, body: Clause) -> Clause:
    return unite(body, cards)


@rule("tail", "as long as <test> : <body>")
def as_long_as(test: Test, body: Clause) -> Clause:
    return s.While(test, body)


@rule("tail", "<number:numeral> time (: | ,) <body>")
def repeat(number: int, body: Clause) -> Clause:
    return s.Repeat(number, body)


@rule("tail", "<per> , <body>")
def for_each(per: Cards, body: Clause) -> Clause:
    counted = [part for part in s.sequence(body) if isinstance(part, s.Gain | s.Draw | s.Pay | s.Move) and not part.per]
    if len(counted) < len(s.sequence(body)):
        raise EffectError('"for each" multiplies a gain, a loss, a draw, or cards that are moved')
    return s.group(*(replace(part, per=per) for part in counted))


phrase("simple", "<value:part>")
phrase("option", "<value:all_of>", "<value:purchase>", "<value:by_players>")
phrase("choose", "choose [<_:numeral>] [of following] :")
phrase("branch", "<value:body> [. | ;] [or]")


@rule("tail", "<_:choose> <branches*:simple> / <branches*:simple> {/ <branches*:simple>}")
@rule("tail", "<_:choose> \u2022 <branches*:branch> {\u2022 <branches*:branch>} \u2022 <branches*:body>")
@rule("tail", "<_:choose> <branches*:option> {(; | .) [or] <branches*:option>} (; | .) or <branches*:body>")
@rule("tail", "<_:choose> <choice:list>")
def choose(span: Span, branches: Sequence[Clause] = (), choice: Clause | None = None) -> Clause:
    branches, picks = choice.branches if isinstance(choice, s.Choose) else branches, span.tokens[1].value or 1
    if len(branches) <= picks or (picks > 1 and math.comb(len(branches), picks) > MOST_COMBINATIONS):
        raise EffectError('a choice is among a few things, as in "Choose one: Gain 2 Runes or draw a card."')
    return s.Choose(tuple(each[0] if picks == 1 else grouped(flat(each)) for each in combinations(branches, picks)))


@rule("tail", "<_:choose> <branches*:all_of> ; <branches*:all_of> ; <branches*:all_of> {; <branches*:all_of>}")
def choose_several(span: Span, branches: Sequence[Clause]) -> Clause:
    if span.tokens[1].value in (None, 1):
        raise EffectError('the last of the choices follows "or"')
    return choose(span, branches)


@rule("tail", "(choose | name) a faction (: | . | [,] (and | then)) <body>")
def choose_faction(span: Span, body: Clause) -> Clause:
    if not span.context.factions:
        raise EffectError('"choose a faction" needs a game with factions')
    return cast(Clause, Naming(CHOSEN, tuple(span.context.factions), body))


@rule("tail", "(choose | name) (a [card] type | <_:kind> , <_:kind> [,] or <_:kind>) (: | . | [,] (and | then)) <body>")
def choose_kind(body: Clause) -> Clause:
    kinds = tuple(frozenset({kind}) for kind in (Kind.HERO, Kind.CONSTRUCT, Kind.MONSTER))
    return cast(Clause, Naming(CHOSEN_KIND, kinds, body))
