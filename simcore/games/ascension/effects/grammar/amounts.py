"""Gaining, paying and stealing amounts."""

from collections.abc import Sequence
from dataclasses import replace

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import narrowed
from simcore.games.ascension.effects.grammar.conditions import holding
from simcore.games.ascension.effects.grammar.words import THAT_MANY, UNNAMED, Amount, Stock, phrase, rule, table
from simcore.games.ascension.effects.syntax import Cards, Clause
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span

SPENT_ON = {Resource.RUNES: Verb.ACQUIRE, Resource.POWER: Verb.DEFEAT}
UNPAYABLE = (Resource.ENERGY, Resource.REPUTATION)


def times(amount: Amount, per: Cards | None, maximum: int | None = None) -> Amount:
    if per and amount.per:
        raise EffectError("an amount takes one count")
    per = per or amount.per
    if maximum is None:
        return Amount(amount.number, per)
    if per is None or amount.number == 0 or maximum % amount.number:
        raise EffectError("a maximum follows a count, and is a multiple of the amount for each")
    return Amount(amount.number, replace(per, most=maximum // amount.number))


def restricted(gain: s.Gain, cards: Cards) -> s.Gain:
    if gain.resource not in SPENT_ON:
        raise EffectError(
            f'{gain.counter or gain.resource.name.lower()} is not spent, so it cannot be "for" certain cards'
        )
    return replace(gain, only_for=narrowed(cards, SPENT_ON[gain.resource]))


phrase("spent_on", "[only] (on | for | to (acquire | buy | defeat)) <value:cards> [only]")
phrase(
    "restriction",
    "for <value:cards>",
    "[,] ((that | which) (can | may) [only] be (spent | used) | [only] usable | to (be (spent | used) | spend))"
    " <value:spent_on>",
    "[,] only (for | to (acquire | buy | defeat)) <value:cards>",
)


@rule("gained", "[+] <amount> <resource> [from [honor] pool] [<per>] [<maximum>] [<restriction>]")
@rule("gained", "[extra] <resource> <per:equal> [<maximum>] [<restriction>]")
def gained(
    resource: Stock,
    amount: Amount | None = None,
    per: Cards | None = None,
    maximum: int | None = None,
    restriction: Cards | None = None,
) -> s.Gain:
    number, per = times(amount or Amount(1), per, maximum)
    gain = s.Gain(number, resource.resource, per, counter=resource.counter)
    return restricted(gain, restriction) if restriction else gain


@rule("gains", "<gains*:gained> [{, <gains*:gained>} [,] and <gains*:gained> {and <gains*:gained>}]")
def all_gains(gains: Sequence[s.Gain]) -> Clause:
    return s.group(*gains)


@rule("gains", "[either | choice of] <gains*:gained> {, <gains*:gained>} [,] or <gains*:gained> {or <gains*:gained>}")
def one_gain(gains: Sequence[s.Gain]) -> Clause:
    return s.Choose(tuple(gains))


@rule("gains", "<gains*:gained> {, <gains*:gained>} [,] <either:and_or> <gains*:gained>")
def gains_for_each(span: Span, gains: Sequence[s.Gain], either: bool) -> Clause:
    """In "1 Rune and 1 Power for each ...", the count may well be for both. That makes it a second reading."""
    *others, last = gains
    if last.per and not any(gain.per for gain in others) and "that" not in span.typed:
        gains = [replace(gain, per=last.per) for gain in gains]
    return one_gain(gains) if either else all_gains(gains)


table("and_or", {"and": False, "or": True})


@rule("gains", "<gains*:gained> [,] plus <gains*:gained>")
def gains_plus(gains: Sequence[s.Gain]) -> Clause:
    return all_gains(gains)


@rule("gains", "<resource> <per:equal> [,] plus <number:numeral>")
def count_plus(resource: Stock, per: Cards, number: int) -> Clause:
    return all_gains([gained(resource, per=per), gained(resource, Amount(number))])


@rule("gains", "x <resource> , where x is [equal to] <per:count>")
def gain_x(resource: Stock, per: Cards) -> Clause:
    return gained(resource, per=per)


@rule("action", "gain <gains>")
def gain(gains: Clause) -> Clause:
    return gains


@rule("action", "+ <amount> (<resource> | card) [<per>]")
def plus(amount: Amount, resource: Stock | None = None, per: Cards | None = None) -> Clause:
    return gained(resource, amount, per) if resource else draw(amount, per)


@rule("action", "double [unspent] <resource> [you have]")
@rule("action", "double [number of] <resource:card_counter> on (<_:this> | it)")
def double(resource: Stock) -> Clause:
    return gained(resource, per=holding(resource))


@rule("action", "draw (<amount> [card] [<per>] | card <per:equal>) [<maximum>]")
def draw(amount: Amount | None = None, per: Cards | None = None, maximum: int | None = None) -> Clause:
    return s.Draw(*times(amount or Amount(1), per, maximum))


table("action", {"draw another [card]": s.Draw(1)})


@rule("action", "draw <amount> card [,] plus <more:number> [more | extra] [card] [<per>]")
def draw_plus(amount: Amount, more: int, per: Cards | None = None) -> Clause:
    return s.Group((draw(amount), s.Draw(more, per)))


@rule("action", "draw [card] until <_:you> have <number:numeral> [card] [in hand]")
def draw_up_to(number: int) -> Clause:
    return s.Repeat(number, s.If(s.Test(Cards(zones=frozenset({Zone.HAND})), at_most=number - 1), s.Draw(1)))


@rule("action", "(put | add) <amount> <counter:card_counter> (on | to | onto) (<_:this> | it) [<per>] [<maximum>]")
@rule("action", "(put | add) <counter:card_counter> (on | to | onto) <_:this> <per:equal>")
@rule("action", "<_:this> (gain | enter play with) <amount> <counter:card_counter> [on it] [<per>]")
def put_counters(
    counter: Stock, amount: Amount | None = None, per: Cards | None = None, maximum: int | None = None
) -> Clause:
    return gained(counter, amount, per, maximum)


@rule("action", "(add | put) <amount> honor [token] (to | into) [honor] pool [<per>]")
def add_to_pool(amount: Amount, per: Cards | None = None) -> Clause:
    return gained(Stock(Resource.POOL), amount, per)


table(
    "paid",
    {
        "all [of] [unspent | remaining]": (None, None),
        "any (number | amount) of": (s.ANY_NUMBER, None),
    },
)
phrase("paid", "<value:amount>")
Paid = tuple[int | None, Cards | None]


@rule(
    "payment",
    "(pay | spend) <paid> <resource> [<per>]",
    "(return | pay) <paid> <resource> [back] (to | into) [honor] pool",
)
@rule("payment", "(pay | spend) <paid> <resource:card_counter> (from | on) (<_:this> | it) [<per>]")
def pay(paid: Paid, resource: Stock, per: Cards | None = None) -> s.Pay:
    if resource.resource in UNPAYABLE:
        raise EffectError("energy and reputation are never spent")
    if per and (paid[1] or paid[0] in (None, s.ANY_NUMBER)):
        raise EffectError("an amount takes one count")
    return s.Pay(paid[0], resource.resource, counter=resource.counter, per=per or paid[1])


@rule("payment", "(pay | spend) up to <number> <resource>")
@rule("payment", "(remove | spend) up to <number> <resource:card_counter> from (<_:this> | it)")
def pay_up_to(number: int, resource: Stock) -> s.Pay:
    return replace(pay((s.ANY_NUMBER, None), resource), most=number)


@rule("payment", "lose <paid> <resource> [<per>]")
@rule("payment", "remove <paid> <resource:card_counter> [(from | on) (<_:this> | it)] [<per>]")
def lose(paid: Paid, resource: Stock, per: Cards | None = None) -> s.Pay:
    return replace(pay(paid, resource, per), partial=True)


table(
    "payment",
    {"remove (them [all] | all of them | those counter)": lose((None, None), Stock(Resource.CARD_COUNTER, UNNAMED))},
)


@rule("payment", "remove <number:numeral> [of them]")
def remove_some(number: int) -> Clause:
    return lose((number, None), Stock(Resource.CARD_COUNTER, UNNAMED))


@rule("action", "(convert | exchange) <paid> <given:resource> (into | to | for) [that (many | much)] <resource>")
def convert(paid: Paid, given: Stock, resource: Stock) -> Clause:
    return s.IfDid(pay(paid, given), gained(resource, per=THAT_MANY))


@rule("action", "lose <resource> <per:equal>")
def lose_equal(resource: Stock, per: Cards) -> Clause:
    return lose((1, None), resource, per)


@rule("action", "remove <amount> honor [token] from [honor] pool [<per>]")
def drain_pool(amount: Amount, per: Cards | None = None) -> Clause:
    return lose(amount, Stock(Resource.POOL), per)


table(
    "victim",
    {
        "each [other] opponent | each other player": Audience.OPPONENTS,
        "(a | target) opponent [of choice] | another player": Audience.ONE,
        "(that | chosen) (opponent | player) | them": Audience.CHOSEN,
        "richest opponent | player with most honor": Audience.RICHEST,
        "opponent with most honor": Audience.LEADING,
        "a (opponent | player) (with | who have) more honor than you [do]": Audience.RICHER,
        "(opponent | player) (to | on) left": Audience.LEFT,
        "(opponent | player) (to | on) right": Audience.RIGHT,
    },
)
phrase("victim", "<value:one_opponent>")


@rule("one_opponent", "<number:numeral> opponent [of choice]")
def one_opponent(number: int) -> Audience:
    if number != 1:
        raise EffectError('an effect is on "an opponent" or on "each opponent"')
    return Audience.ONE


@rule("action", "(steal | take) [up to] <number> <resource> from <victim>")
def rob(number: int, resource: Stock, victim: Audience) -> Clause:
    kept = (Resource.HONOR,) if victim == Audience.RICHEST else (Resource.HONOR, Resource.INSIGHT, Resource.COUNTER)
    if resource.resource not in kept:
        raise EffectError("only what is kept between turns can be stolen, and from the richest opponent only honor")
    return s.Rob(number, resource.resource, victim, resource.counter)


@rule(
    "action",
    "[make] next <cards> [that] you <verb> [<origin>] [<_:this_turn>]"
    " cost [you] <number> [<_:unit>] (less | fewer) [<_:unit>] [<_:to_take>] [<per>]",
)
@rule("action", "pay <number> [<_:unit>] less [<_:unit>] (next time | when) you <verb> a <cards> <_:this_turn>")
@rule(
    "action", "pay <number> [<_:unit>] less [<_:unit>] (for | on | to <_:verb>) next <cards> you <verb> [<_:this_turn>]"
)
@rule("action", "reduce cost of next <cards> you <verb> [<origin>] [<_:this_turn>] by <number> [<_:unit>] [<per>]")
def discount(
    cards: Cards, verb: Verb, number: int, origin: frozenset[Zone] = frozenset(), per: Cards | None = None
) -> Clause:
    if verb == Verb.PLAY:
        raise EffectError("playing a card costs nothing; a discount is on what you acquire or defeat")
    return s.Discount(number, narrowed(replace(cards, zones=cards.zones or origin), verb), per)


phrase("to_take", "[for you] to (acquire | buy | defeat | acquire or defeat)")
