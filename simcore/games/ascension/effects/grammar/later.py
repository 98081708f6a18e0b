"""Clauses that give an ability for a while."""

from collections.abc import Sequence
from dataclasses import replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import Deed, Settings
from simcore.games.ascension.effects.grammar.headings import ONCE, combined, hoisted, trigger
from simcore.games.ascension.effects.grammar.standing import exchange
from simcore.games.ascension.effects.grammar.words import GRAMMAR, Stock, phrase, rule, table
from simcore.games.ascension.effects.syntax import Ability, Cards, Clause
from simcore.games.ascension.rules.codes import Verb, Zone
from simcore.games.ascension.rules.instructions import Tenure, Timing
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span


def for_the_turn(ability: Ability, body: Clause | None = None) -> Clause:
    return s.Later(replace(ability, tenure=Tenure.THIS_TURN, body=s.Group(s.sequence(body or ability.body))))


def is_for_the_turn(span: Span) -> bool:
    return "this turn" in " ".join(span.typed)


@rule("tail", "<_:all_turn> [: | ,] <ability:rule>", "<ability:rule> [,] <_:all_turn>")
def rule_for_the_turn(ability: Ability) -> Clause:
    return for_the_turn(ability)


@rule("tail", "<_:all_turn> [: | ,] <ability:rule> [,] and (vice versa | <given:resource> <_:as_if> <owed:resource>)")
def both_ways(ability: Ability, given: Stock | None = None, owed: Stock | None = None) -> Clause:
    if not ability.exchange or ability.subject:
        raise EffectError('it follows a rule such as "you may spend Runes as Power"')
    other = exchange(given, owed) if given and owed else replace(ability, exchange=ability.exchange[::-1])
    return s.Group((for_the_turn(ability), for_the_turn(other)))


@rule("tail", "<ability:rule>")
def rule_about_the_turn(span: Span, ability: Ability) -> Clause:
    if not is_for_the_turn(span):
        raise EffectError('a rule needs "this turn", or a sentence of its own on a card that stays in play')
    return for_the_turn(ability)


phrase("later_piece", "<value:trigger>", "<value:proviso>")
table("later_piece", {"activate": Ability(Timing.ACTIVATED)})
table("later_opening", {"<_:all_turn>": {}, "once [later] this turn": ONCE})


phrase("later_heading", "<_:later_opening> , <_:later_piece> {, <_:later_piece>}")


@rule("tail", "<pieces*:later_opening> [,] <pieces*:trigger> , <body>")
def later_in_a_sentence(span: Span, pieces: Sequence[Ability | Settings], body: Clause) -> Clause:
    colon = next((at for at, token in enumerate(span.tokens) if token.word == ":"), 0)
    if colon and GRAMMAR.read("later_heading", span.tokens[:colon], span.context).values:
        raise EffectError("a heading ends at its colon")
    return later(pieces, body)


@rule("tail", "<pieces*:later_opening> {, <pieces*:later_piece>} : <body>")
@rule("tail", "[<pieces*:frequency> ,] <pieces*:trigger> <_:all_turn> (, | :) <body>")
def later(pieces: Sequence[Ability | Settings], body: Clause) -> Clause:
    if pieces == ({},):
        raise EffectError('"this turn" is followed by a rule, or by "when you ..."')
    return for_the_turn(combined(pieces), body)


@rule("tail", "<_:all_turn> , <body:part> <trigger> | <body:part> <trigger> <_:all_turn>")
def later_trigger_last(body: Clause, trigger: Ability) -> Clause:
    return for_the_turn(trigger, body)


@rule(
    "tail",
    "[all | each] <cards> you (acquire | buy) <_:this_turn> (go | (is | are) put | <may:may> be put) <destination>",
)
def all_go(cards: Cards, destination: Zone, may: bool = False) -> Clause:
    return for_the_turn(
        trigger(Deed(Verb.ACQUIRE), cards), s.May(s.MoveIt(destination)) if may else s.MoveIt(destination)
    )


phrase("may", "may")
table("a_or_another", {"a": False, "another": True})


@rule("tail", "once [later] this turn , <body>")
def once_later(span: Span, body: Clause) -> Clause:
    if ":" in span.typed:
        raise EffectError('"once this turn" takes a colon or a comma, and not both')
    return for_the_turn(hoisted(Ability(Timing.ACTIVATED, s.Group(s.sequence(body)), once_per_turn=True)))


@rule("tail", "next time [<_:this_turn>] you <deed> <other:a_or_another> <cards> [<_:this_turn>] (: | ,) <body>")
def next_time(deed: Deed, cards: Cards, body: Clause, other: bool = False) -> Clause:
    return for_the_turn(replace(trigger(deed, cards, other), once_per_turn=True, refundable=False), body)


@rule("tail", "if you <deed> (a | <other:another>) <cards> <_:this_turn> , <body>")
def if_this_turn(deed: Deed, cards: Cards, body: Clause, other: bool = False) -> Clause:
    """Once, for a deed that is done earlier or later in the turn."""
    done = deed.of(replace(cards, other=other or cards.other))
    return s.If(s.Test(done, 1), body, next_time(deed, cards, body))


@rule("tail", "put next <cards> you (acquire | buy) [<_:this_turn>] <destination>")
@rule("tail", "next <cards> you (acquire | buy) [<_:this_turn>] (go | is put) <destination>")
def next_goes(cards: Cards, destination: Zone) -> Clause:
    return next_time(Deed(Verb.ACQUIRE), cards, s.MoveIt(destination))


@rule("tail", "at end of this turn (, | :) <body>", "<body:part> at end of [this] turn")
def as_the_turn_ends(body: Clause) -> Clause:
    return for_the_turn(Ability(Timing.TURN_END), body)


@rule("tail", "<_:next_turn> (, | :) <body>", "<body:part> <_:next_turn>")
def next_turn(body: Clause) -> Clause:
    return s.Later(Ability(Timing.TURN_START, s.Group(s.sequence(body)), tenure=Tenure.NEXT_TURN))


phrase("next_turn", "[at (start | beginning) of | on] next turn")
