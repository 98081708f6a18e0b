"""The headings of abilities."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import ACQUIRED, BANISHED, DEFEATED, PLAYED, Deed, Settings
from simcore.games.ascension.effects.grammar.words import Stock, Zones, phrase, rule, table
from simcore.games.ascension.effects.sense.cards import IN_EFFECT
from simcore.games.ascension.effects.syntax import Ability, Cards, Clause, Test
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Tally, Tenure, Timing
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

TROPHY = Ability(Timing.ACTIVATED, tenure=Tenure.TROPHY, uses=1)
EVENT_TROPHY = Ability(Timing.ACTIVATED, tenure=Tenure.EVENT_TROPHY)
ONCE: Settings = {"once_per_turn": True}
ANYWHERE = s.OWN_CARDS | {Zone.ROW}
PRICES = (Resource.RUNES, Resource.POWER, Resource.INSIGHT, Resource.LIFE_KEYSTONE, Resource.DEATH_KEYSTONE)
PAID_FROM = {Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.PLAY, Zone.UNDER, Zone.NOWHERE}
GIVEN_UP = (Zone.DISCARD, Zone.VOID, Zone.UNDER)
GIVEN_BACK = [(s.IN_PLAY, Zone.HAND), (s.IN_PLAY, Zone.DECK), ({Zone.HAND}, Zone.DECK), ({Zone.HAND}, Zone.DECK_BOTTOM)]
TWICE = "a heading takes one moment, one condition, one payment in runes or power, and one in cards, honor or counters"


def as_payment(clause: Clause) -> Settings | None:
    """The field of an ability that a clause can be, if it is a payment."""
    match clause:
        case s.Pay(int(amount), resource, per=None) if resource in PRICES and amount != s.ANY_NUMBER:
            return {"price": replace(clause, partial=False)}
        case s.Pay(per=None, most=None) if clause.resource != Resource.POOL:
            return {"sacrifice": replace(clause, partial=False)}
        case s.Move(_, cards, to) if to in GIVEN_UP or (cards.zones, to) in GIVEN_BACK:
            return {"sacrifice": clause}
        case s.MoveThis(to) if to != Zone.PLAY and (to in GIVEN_UP or clause.origin is None):
            return {"sacrifice": clause}
    return None


def with_settings(ability: Ability, settings: Settings) -> Ability:
    if any(getattr(ability, field) for field in settings.keys() - ONCE.keys()):
        raise EffectError("a heading can say only once where its card is" if "tenure" in settings else TWICE)
    return replace(ability, **settings)


def own_deed(deed: Deed, zones: Zones = frozenset()) -> Ability:
    return Ability(Timing.TRIGGERED, subject=deed.of(Cards(zones=zones)), tenure=Tenure.TAKEN)


# When it works.


@rule("opener", "activate | (during | in | on) turn | at any time [during turn]")
def activate() -> Ability:
    return Ability(Timing.ACTIVATED)


@rule("opener", "trophy")
def trophy() -> Ability:
    return TROPHY


@rule("opener", "event trophy")
def event_trophy() -> Ability:
    return EVENT_TROPHY


phrase("whenever", "when | (each | every) time | after")
phrase("or_if", "or if <value:test>")


@rule("trigger", "<_:whenever> you <deed> [a | <other:another> | <_:this> or another] <cards> [<_:even_this>]")
def trigger(deed: Deed, cards: Cards, other: bool = False) -> Ability:
    return Ability(Timing.TRIGGERED, subject=deed.of(replace(cards, other=other or cards.other)))


phrase("another", "another")
phrase("even_this", "[,] including <_:this>")


@rule("trigger", "<_:whenever> (a opponent | (a | another | any) player) <_:deed> a <_:cards>")
def trigger_by_others() -> Ability:
    raise EffectError('a trigger on what another player does cannot be played; it is for "when you ..."')


@rule("trigger", "<_:whenever> you put (a | <other:another> | <_:this> or another) <cards> into play [<_:even_this>]")
@rule("trigger", "<_:whenever> (a | <other:another> | <_:this> or another) <cards> enter play [under control]")
def trigger_on_entering(cards: Cards, other: bool = False) -> Ability:
    return trigger(PLAYED, replace(cards, zones=cards.zones - s.IN_PLAY), other)


@rule("trigger", "first time [<_:each_turn>] you <deed> (a | <other:another>) <cards> [<_:each_turn>]")
@rule("trigger", "when you <deed> (a | <other:another>) <cards> for first time <_:each_turn>")
def trigger_first(deed: Deed, cards: Cards, other: bool = False) -> Ability:
    return replace(trigger(deed, cards, other), first_only=True)


@rule("trigger", "when you <deed> <ordinal> <cards> [<_:each_turn> | of turn]")
def trigger_on_later_one(deed: Deed, ordinal: int, cards: Cards) -> Ability:
    if ordinal == 1:
        return trigger_first(deed, cards)
    return replace(trigger(deed, cards), condition=Test(deed.of(cards), ordinal, ordinal))


@rule("opener", "<trigger> [<alternative:or_if>] [during turn]")
def triggered(trigger: Ability, alternative: Test | None = None) -> Ability:
    return replace(trigger, alternative=alternative)


@rule("opener", "at <number:numeral> reputation")
def level(number: int) -> Ability:
    return Ability(Timing.LEVEL, amount=number)


@rule("opener", "when ([<_:this> is] acquired | you (acquire | buy) <_:this>) [<origin>]")
def when_acquired(origin: Zones = frozenset()) -> Ability:
    return own_deed(ACQUIRED, origin)


@rule("opener", "when ([<_:this> is] defeated | you defeat <_:this>) [<origin>]")
def when_defeated(origin: Zones = frozenset()) -> Ability:
    return own_deed(DEFEATED, origin)


@rule("opener", "when ([<_:this> is] played | you play <_:this>) from hand")
def when_played() -> Ability:
    return replace(own_deed(PLAYED), tenure=Tenure.PLAYED)


@rule("opener", "at once")
def forced() -> Ability:
    return Ability(Timing.FORCED, once_per_turn=True)


@rule("opener", "(when | as soon as) <test>")
def as_soon_as(test: Test) -> Ability:
    if test.cards.tally not in (Tally.HOLDING, Tally.CARDS, Tally.UNDER):
        raise EffectError('"when" is followed by something that you do, as in "when you play a Hero"')
    return replace(forced(), condition=test)


@rule("opener", "at (start | beginning) of ([each | each of] turn | <turns>)", "<turns:during>")
def turn_start(turns: Test | None = None) -> Ability:
    return Ability(Timing.TURN_START, condition=turns)


@rule("opener", "at end of ([each | each of] turn | <turns>)")
def turn_end(turns: Test | None = None) -> Ability:
    return Ability(Timing.TURN_END, condition=turns)


@rule("opener", "(when | if) (<_:this> is <deed:past> | you <deed> <_:this>) [<origin>] [by a [card] effect]")
@rule("opener", "(when | if) a [card] effect (cause you to | make you | force you to) <deed> <_:this> [<origin>]")
def when_leaving(deed: Deed, origin: Zones = frozenset()) -> Ability:
    if deed.verb not in (Verb.BANISH, Verb.DISCARD) or not origin <= ANYWHERE - {Zone.DECK, Zone.WHOLE_DECK}:
        raise EffectError("it is for a card that is banished from hand, discard, played cards or play")
    return Ability(Timing.LEAVING, subject=deed.of(Cards(zones=origin)), tenure=Tenure.LEAVING)


@rule("opener", "when <_:this> is banished from anywhere")
def when_banished_anywhere() -> Ability:
    return Ability(Timing.LEAVING, subject=BANISHED.of(Cards(zones=ANYWHERE)), tenure=Tenure.LEAVING)


# Where its card is.

phrase("while_in", "(while | if | as long as) [<_:this> is] in")


@rule("tenure", "ongoing trophy")
def ongoing_trophy() -> Settings:
    return {"tenure": Tenure.ONGOING_TROPHY}


@rule("tenure", "ongoing | for rest of game")
def rest_of_game() -> Settings:
    return {"tenure": Tenure.REST_OF_GAME}


@rule("tenure", "<_:while_in> hand")
def in_hand() -> Settings:
    return {"tenure": Tenure.IN_HAND}


@rule("tenure", "<_:while_in> discard [pile]")
def in_discard() -> Settings:
    return {"tenure": Tenure.IN_DISCARD}


@rule("tenure", "<_:while_in> (center row | dreamscape)")
def in_row() -> Settings:
    return {"tenure": Tenure.IN_ROW}


table("tenure", {"<_:while_in> play | (while | as long as) you control <_:this>": {}})


# On what terms.


@rule("frequency", "<_:once>")
def once() -> Settings:
    return ONCE


@rule("threshold", "energize <number:numeral>")
def energized(number: int) -> Settings:
    return {"energize": number}


@rule("threshold", "<test:state>")
@rule("proviso", "if <test>")
def condition(test: Test) -> Settings:
    return {"condition": test}


@rule("proviso", "<payments*:payment> [and <payments*:payment>]")
def paid_for(payments: Sequence[Clause]) -> Settings:
    settings = [as_payment(payment) for payment in payments]
    if None in settings:
        raise EffectError("a payment in cards is a stated number of your own cards")
    merged = {field: value for each in settings for field, value in (each or {}).items()}
    if len(merged) < len(settings):
        raise EffectError(TWICE)
    return merged


@rule("proviso", "pay <number> <resource> minus <count>")
def pay_less(number: int, resource: Stock, count: Cards) -> Settings:
    if resource.resource not in PRICES:
        raise EffectError("only a price in runes, power, insight or keystones can fall")
    return {"price": s.Pay(number, resource.resource, count)}


@rule("proviso", "<number:numeral> use")
def uses(number: int) -> Settings:
    return {"uses": number}


phrase("proviso", "<value:frequency>", "<value:threshold>")
phrase("piece", "<value:opener>", "<value:tenure>", "<value:proviso>")
phrase("prefix", "<value:tenure> :", "<value:threshold> :", "<value:frequency>", "<value:piece> ,")
table("prefix", {"trophy :": ongoing_trophy()})
phrase("last_piece", "<value:opener>", "<value:tenure>", "<value:frequency>")


def combined(pieces: Sequence[Ability | Settings]) -> Ability:
    openers = [piece for piece in pieces if isinstance(piece, Ability)]
    if len(openers) > 1:
        raise EffectError(TWICE)
    return reduce(with_settings, (piece for piece in pieces if isinstance(piece, dict)), [*openers, activate()][0])


@rule("heading", "{<pieces*:prefix>} <pieces*:piece>")
def heading(span: Span, pieces: Sequence[Ability | Settings]) -> Ability:
    """One that a colon follows. A condition alone is that of a clause."""
    if all(isinstance(piece, dict) and piece and piece.keys() <= {"condition", "energize"} for piece in pieces):
        raise EffectError('a heading says when its ability works, as "once per turn" does')
    if isinstance(last := pieces[-1], dict) and span.typed[:2] == ["trophy", ":"] and "sacrifice" in last:
        return combined([TROPHY, *pieces[1:]])
    if ":" in span.typed and isinstance(last, dict) and last.keys() <= {"condition", "energize"}:
        raise EffectError('a heading says when its ability works, as "once per turn" does')
    return combined(pieces)


@rule("lead_in", "{<pieces*:prefix>} <pieces*:last_piece>")
def lead_in(pieces: Sequence[Ability | Settings]) -> Ability:
    """One that opens a sentence. Any condition or payment after it is read with the sentence."""
    return combined(pieces)


def hoisted(ability: Ability) -> Ability:
    """Printed text gives an ability's condition and its payments in the sentence, and they belong to the heading."""
    first, *rest = ability.body.clauses or (s.Group(),)
    activated = ability.timing == Timing.ACTIVATED
    match first:
        case s.If(test, body, None) if not (rest or ability.condition) and (activated or ability.once_per_turn):
            if not any(cards.tally in IN_EFFECT for cards in s.selectors(test)):
                return hoisted(replace(ability, condition=test, body=s.Group(s.sequence(body))))
        case s.IfDid(s.May(s.Group([payment]) | payment) | payment, body, None) if activated:
            return _paid_with(ability, payment, (*s.sequence(body), *rest))
        case s.May(s.Group([payment, *others])) if activated and others and as_payment(payment):
            return _paid_with(ability, payment, (*others, *rest))
        case s.May(body) if activated and not (rest or isinstance(body, s.Pick | s.Group | s.Pay)):
            return replace(ability, body=s.Group((body,)))
    return ability


def _paid_with(ability: Ability, payment: Clause, rest: tuple[Clause, ...]) -> Ability:
    settings = as_payment(payment)
    if isinstance(payment, s.Move) and (payment.amount is None or payment.per or not payment.cards.zones <= PAID_FROM):
        return ability
    if not settings or not rest or any(getattr(ability, field) for field in settings):
        return ability
    paid = replace(ability, body=s.Group(rest), **settings)
    return hoisted(paid) if isinstance(rest[0], s.IfDid) and not isinstance(rest[0].attempt, s.May) else paid
