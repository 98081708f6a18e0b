"""Clauses that other players resolve."""

from dataclasses import replace
from itertools import pairwise
from typing import cast

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import THOSE
from simcore.games.ascension.effects.grammar.clauses import Parts, you_may
from simcore.games.ascension.effects.grammar.conditions import (
    HONOR,
    bounded,
    controlled,
    in_place,
    there_are,
    you_control,
)
from simcore.games.ascension.effects.grammar.words import phrase, rule, table
from simcore.games.ascension.effects.joining import Part, Sequel, Sequels
from simcore.games.ascension.effects.syntax import Cards, Clause, Test
from simcore.games.ascension.rules.instructions import Audience, Margin
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

YOU = {"you", "your"}
VERBS = {"gain", "draw", "discard", "destroy", "banish", "lose", "put", "return", "acquire", "pay", "reveal", "take"}


table(
    "audience",
    {
        "[each | all | every] opponent": Audience.OPPONENTS,
        "(each | all | every) other player": Audience.OTHERS,
        "(each | all | every) player": Audience.EVERYONE,
        "active player": Audience.ACTIVE,
        "(a | target) opponent [of choice] | target player": Audience.ONE,
        "(that | chosen) (opponent | player) | they": Audience.CHOSEN,
        "opponent with most honor": Audience.LEADING,
        "richest opponent": Audience.RICHEST,
        "(opponent | player) (to | on) left": Audience.LEFT,
        "(opponent | player) (to | on) right": Audience.RIGHT,
    },
)
phrase("audience", "<value:one_opponent>")


@rule("players", "<audience> [(with | who control) most <most:cards>]")
def players(span: Span, audience: Audience, most: Cards | None = None) -> s.Each:
    if span.typed[-1:] == ["opponent"] and span.tokens[0].word == "opponent":
        raise EffectError('it is not clear which opponent: write "each opponent" or "an opponent"')
    return s.Each(s.Group(), audience, most and controlled(most))


@rule("players", "<audience> (who control <some> | (who have | with) <bounds> <count>)")
def players_who(
    audience: Audience, some: Test | None = None, bounds: Test | None = None, count: Cards | None = None
) -> s.Each:
    test = you_control([some]) if some else bounded(cast(Test, bounds), cast(Cards, count))
    return s.Each(s.If(test, s.Group()), audience)


@rule("players", "<audience> (who have | who control | with) <more> <compared> than you [do]")
def players_with_more(audience: Audience, more: bool, compared: Cards) -> s.Each:
    cards = replace(compared, margin=Margin.OVER_ACTIVE)
    return s.Each(s.If(Test(cards, 1) if more else Test(cards, at_most=-1), s.Group()), audience)


table("players", {"[each] player with most honor": s.Each(s.Group(), Audience.EVERYONE, HONOR)})


@rule("players", "player (with | who control) most <most:cards>")
def players_with_most(most: Cards) -> s.Each:
    return s.Each(s.Group(), Audience.EVERYONE, controlled(most))


def resolved_by(players: s.Each, body: Clause) -> Clause:
    if not isinstance(players.body, s.If):
        return replace(players, body=body)
    counted = players.body.test.cards
    if counted.zones == s.IN_PLAY and not counted.margin:
        body = s.rewritten(body, lambda node: counted if node == THOSE else node)
    return replace(players, body=replace(players.body, body=body))


@rule("tail", "<players> : <body>")
def each(players: s.Each, body: Clause) -> Clause:
    """After the colon, "you" is whoever resolves it."""
    return resolved_by(players, body)


@rule("theirs", "[must] <body>")
def they_do(span: Span, body: Clause) -> Clause:
    if span.typed[0] == "may":
        raise EffectError('write "may" once, straight after the players')
    return _from_their_side(span, body)


@rule("theirs", "may <chain>")
def they_may(span: Span, chain: Parts) -> Clause:
    return _from_their_side(span, you_may(chain))


def _from_their_side(span: Span, body: Clause) -> Clause:
    """In a sentence about other players, "you" is still the player of the card."""
    typed = " ".join(span.typed)
    verbs = [after for before, after in pairwise(span.tokens) if before.word in ("and", "then") and after.word in VERBS]
    if span.typed[0].endswith("s") and not all(verb.typed.endswith("s") for verb in verbs):
        raise EffectError('it is not clear who does the last part: write "and you ...", or start a new sentence')
    if YOU & set(typed.replace("you control", "").replace("your choice", "").split()) or {"you", "they"} <= {
        *span.typed
    }:
        raise EffectError('other players act on their own cards: write "their" and "they", or start a new sentence')
    if "you control" not in typed:
        return body
    if any(isinstance(node, s.Move) and node.cards.zones == s.IN_PLAY for node in s.nodes(body)):
        raise EffectError('other players act on their own cards: write "they control"')
    return s.rewritten(body, lambda node: replace(node, whose=Audience.ACTIVE) if _is_controlled(node) else node)


def _is_controlled(node: object) -> bool:
    return isinstance(node, Cards) and node.zones == s.IN_PLAY


@rule("by_players", "<players> <body:theirs>")
@rule("tail", "<players> <body:theirs> [[,] (and | then | and then) <own:own_part>]")
def players_do(players: s.Each, body: Clause, own: Clause | None = None) -> Clause:
    return s.group(resolved_by(players, body), *s.sequence(own)) if own else resolved_by(players, body)


table("did", {"do | did": Sequels.DID, "(do | did | can | could) not": Sequels.DID_NOT})


@rule("tail", "((each | any) (one | opponent | player) | those | opponent | player) who <did> <body:theirs>")
def those_who(did: Sequels, body: Clause) -> Part:
    return Sequel(did, body, theirs=True)


@rule("tail", "if a opponent (control | have) <some> , (that (player | opponent) | they) <body:theirs>")
def opponents_with(some: Test, body: Clause) -> Clause:
    return s.Each(s.If(there_are(some, in_place(some.cards)) if some.cards.zones else you_control([some]), body))


@rule("own_part", "<body>")
def own_part(span: Span, body: Clause) -> Clause:
    if span.typed[0] != "you":
        raise EffectError('it is not clear who does the last part: write "and you ...", or start a new sentence')
    return body
