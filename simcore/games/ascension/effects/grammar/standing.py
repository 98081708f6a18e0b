"""Standing rules, what a card says of its own price, and its marks."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.grammar.cards import DESTROYED, PLAYED, Deed, Settings, narrowed
from simcore.games.ascension.effects.grammar.words import Stock, Zones, phrase, rule, table
from simcore.games.ascension.effects.syntax import Ability, Cards, Test
from simcore.games.ascension.rules.codes import Kind, Resource, Tag, Verb, Zone
from simcore.games.ascension.rules.instructions import Destroyer, Rule, Tally, Timing
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.inputs.language import EffectError
from simcore.inputs.phrases import Span
from simcore.kernel.records import as_set

EXCHANGED = {Resource.RUNES, Resource.POWER, Resource.INSIGHT}
CONSTRUCT, HERO, MONSTER = (frozenset({kind}) for kind in (Kind.CONSTRUCT, Kind.HERO, Kind.MONSTER))
OWNED = frozenset({Zone.HAND, Zone.DISCARD, Zone.PLAYED})
# A kind of card can become another in these places. Default for Order of the Gear: in hand and in play.
BECOMING = {
    (Kind.MONSTER, Kind.HERO): OWNED,
    (Kind.MONSTER, Kind.CONSTRUCT): s.IN_PLAY,
    (Kind.HERO, Kind.CONSTRUCT): frozenset({Zone.HAND, Zone.PLAY}),
}
UNITS = ("rune", "power")
ALL_FACTIONS = frozenset({s.EVERY_FACTION})


def standing(what: Rule, subject: Cards | None = None, **settings: Any) -> Ability:
    return Ability(Timing.ALWAYS, rule=what, subject=subject, **settings)


def for_sale(cards: Cards) -> Cards:
    if not cards.zones <= s.MARKET:
        raise EffectError("only cards in the center row and the supply have a price")
    return replace(cards, zones=cards.zones or s.MARKET)


def may(span: Span) -> bool:
    return "may" in span.typed


phrase("all_cards", "[all | each] <value:cards>")
phrase("count_as", "[may] [also] count as | (is | are) also | [may] [also] (is | are | be) (treated | considered) [as]")
table("granted", {"(all | every) faction": ALL_FACTIONS})


@rule("granted", "[a] <faction> [card | <_:kind>] [in addition to other faction | too | as well]")
def granted(faction: str) -> frozenset[str]:
    return frozenset({faction})


@rule("rule", "<cards:all_cards> [you (own | play)] [<_:this_turn>] <_:count_as> <granted>")
@rule("rule", "[you [may]] treat <cards:all_cards> as <granted>")
def grant(span: Span, cards: Cards, granted: frozenset[str]) -> Ability:
    if cards.zones - s.IN_PLAY or cards.extreme or cards.other or cards.covering:
        raise EffectError('a further faction holds in every place, as in "Constructs count as Mechana"')
    kinds = {Kind[word.upper()] for token in span.tokens[-1:] if (word := token.word) in ("hero", "construct")}
    if not kinds <= cards.kinds:
        raise EffectError("a further faction leaves a card's kind as it is")
    return standing(Rule.FACTION, replace(cards, zones=frozenset()), grants=granted, optional=may(span))


@rule("rule", "named card count as <granted>")
def grant_named(granted: frozenset[str]) -> Ability:
    return standing(Rule.FACTION, Cards(named=True), grants=granted)


@rule("rule", "first <cards> you play [<_:each_turn> | <_:this_turn>] <_:count_as> <granted>")
def grant_first(cards: Cards, granted: frozenset[str]) -> Ability:
    return standing(Rule.FACTION, PLAYED.of(cards), grants=granted, first_only=True)


@rule("rule", "<cards:all_cards> [you own] (<_:count_as> | are) [<faction>] <kind>")
def recast(cards: Cards, kind: frozenset[Kind], faction: str = "") -> Ability:
    zones = BECOMING.get((min(cards.kinds), min(kind))) if len(cards.kinds) == 1 else None
    if zones is None or cards != Cards(cards.kinds, cards.factions, zones=zones if zones == s.IN_PLAY else frozenset()):
        raise EffectError("monsters you own can be heroes, and monsters in play or heroes you own can be constructs")
    return standing(Rule.KIND, replace(cards, zones=zones), becomes=min(kind), grants=frozenset({faction} - {""}))


@rule("markup", "<number> [extra] [<_:unit>] <sign> [<_:unit>]")
def markup(number: int, sign: int) -> int:
    return number * sign


table("sign", {"more": 1, "less | fewer": -1})
phrase(
    "least", "[,] (to at least | [down] to a minimum of | minimum [of] | but (not | never) less than) <value:number>"
)


@rule("rule", "<cards:all_cards> [you <_:verb> [<_:this_turn>]] cost [you] <markup> [<_:to_take>] [<least>]")
@rule("rule", "you pay <markup> (for | <_:to_take>) <cards> [<least>]")
def price(span: Span, cards: Cards, markup: int, least: int = 0) -> Ability:
    verbs = {Verb[token.word.upper()] for token in span.tokens if token.word in ("acquire", "defeat")}
    verbs |= {Verb.ACQUIRE if token.word == "rune" else Verb.DEFEAT for token in span.tokens if token.word in UNITS}
    cards = narrowed(cards, min(verbs)) if len(verbs) == 1 else cards
    return standing(Rule.PRICE, for_sale(cards), amount=markup, least=least)


@rule("rule", "first <cards> you <verb> [<origin>] [<_:each_turn> | <_:this_turn>] cost [you] <markup>")
@rule("rule", "you pay <markup> for first <cards> you <verb> [<origin>] [<_:each_turn> | <_:this_turn>]")
def price_of_first(cards: Cards, verb: Verb, markup: int, origin: Zones = frozenset()) -> Ability:
    subject = Deed(verb).of(for_sale(replace(cards, zones=cards.zones or origin)))
    return standing(Rule.PRICE, subject, amount=markup, first_only=True)


@rule("rule", "<cards:all_cards> may cost honor")
def price_by_honor(cards: Cards) -> Ability:
    return standing(Rule.PRICE, for_sale(narrowed(cards, Verb.ACQUIRE)), by_honor=True)


@rule("rule", "<cards:all_cards> (are unbanishable | can not be banished [from center row])")
def shield(cards: Cards) -> Ability:
    if cards.zones - {Zone.ROW}:
        raise EffectError("only cards in the center row can be kept from being banished")
    return standing(Rule.BAN, replace(cards, zones=frozenset({Zone.ROW}), deed=Verb.BANISH, tally=Tally.DEEDS))


@rule("rule", "(<cards:all_cards> | <_:this>) can not be destroyed [by <by_others>]")
@rule("rule", "<by_others> can not (make you destroy | force you to destroy | destroy) (<cards:all_cards> | <_:this>)")
def protect(cards: Cards | None = None, by_others: int = 1 << Destroyer.ANYTHING) -> Ability:
    return standing(Rule.BAN, DESTROYED.of(cards or Cards(named=True)), amount=by_others)


table("destroyer", {"opponent | other player": Destroyer.OPPONENTS, "monster": Destroyer.MONSTERS})


@rule(
    "by_others",
    "<destroyers*:destroyer> [effect | card | reward] {(or | and) <destroyers*:destroyer> [effect | reward]}",
)
def by_others(destroyers: Sequence[Destroyer]) -> int:
    return as_set(destroyers)


@rule("rule", "[you | player] (can | may) not <deed> ([any | a] <cards> | [anything] [<origin>])")
@rule("rule", "<cards:all_cards> can not be <deed:past>")
def ban(deed: Deed, cards: Cards | None = None, origin: Zones = frozenset()) -> Ability:
    cards = cards or Cards(zones=origin)
    if deed.verb == Verb.BANISH:
        return shield(cards)
    if deed.verb not in (Verb.ACQUIRE, Verb.DEFEAT):
        raise EffectError(
            "what can be forbidden is acquiring, defeating, destroying, and banishing from the center row"
        )
    return standing(Rule.BAN, deed.of(cards))


@rule("rule", "honor [you gain] from <cards> [<_:this_turn>] is doubled | double honor [you gain] from <cards>")
def double_honor(cards: Cards) -> Ability:
    if cards.zones or cards.extreme or cards.covering:
        raise EffectError("honor is doubled by what its card is, wherever that is")
    return standing(Rule.HONOR, cards)


phrase("as_if", "as [(if | though) (it | they) (were | was)] | instead of | in place of")


@rule("rule", "<given:resource> may pay <owed:resource> cost [of <cards>]")
@rule("rule", "you (may | can) (spend | use) <given:resource> <_:as_if> <owed:resource> [<cards:spent_on>]")
def exchange(given: Stock, owed: Stock, cards: Cards | None = None) -> Ability:
    if given == owed or not {given.resource, owed.resource} <= EXCHANGED:
        raise EffectError("runes, power and insight can pay for each other")
    return standing(Rule.EXCHANGE, cards, exchange=(given.resource, owed.resource))


@rule("rule", "you (may | can) (spend | use) <given:resource> to <verb> <cards>")
def exchange_for(given: Stock, verb: Verb, cards: Cards) -> Ability:
    return exchange(given, Stock(Resource.POWER if verb == Verb.DEFEAT else Resource.RUNES), narrowed(cards, verb))


@rule("rule", "it (is | may) also [be] <state>")
def own_sky(span: Span, state: Test) -> Ability:
    if state.cards.tally not in (Tally.DAY, Tally.NIGHT):
        raise EffectError("it can also be day, or night")
    return standing(Rule.COUNT, state.cards, amount=1, optional=may(span))


@rule("rule", "you (control | count as controlling) <number> (more | extra) <cards>")
def more_constructs(number: int, cards: Cards) -> Ability:
    if replace(cards, factions=frozenset()) != Cards(CONSTRUCT):
        raise EffectError("only constructs, of any faction, can be counted without being there")
    return standing(Rule.COUNT, Cards(CONSTRUCT), amount=number, grants=cards.factions)


@rule("own_price", "<_:this> cost [you] <markup> [<_:to_take>] [<per>]")
def own_price(markup: int, per: Cards | None = None) -> Ability:
    return standing(Rule.PRICE, amount=markup, per=per)


@rule("own_price", "<given:resource> may pay for <_:this>")
@rule("own_price", "you (may | can) (spend | use) <given:resource> [instead of <_:unit>] <_:to_take> <_:this>")
def own_exchange(given: Stock) -> Ability:
    return exchange(given, Stock(min(EXCHANGED - {given.resource})))


@rule("own_price", "<_:this> is free [<_:to_take>] | you may (acquire | defeat) <_:this> <_:free>")
def free() -> Ability:
    return own_price(-2 * MAX_COST)


# Marks, which stand alone.

table(
    "mark",
    {
        "[<_:this> is] unbanishable | [<_:this> | it] can not be banished [from center row]": {"unbanishable": True},
        "uncopyable | [<_:this> | it] can not be copied": {"uncopyable": True},
        "new event": {"new_event": True},
        **{tag.name.lower(): {"tags": {tag}} for tag in (Tag.LIGHT, Tag.DARK, Tag.DREAMBORN, Tag.EMPOWER, Tag.INFEST)},
    },
)


@rule("mark", "[<_:this>] count as <number> construct")
def weight(number: int) -> Settings:
    return {"weight": number}


@rule("mark", "[<_:this>] also cost <number> <resource> [<_:to_take>]")
def dual_cost(number: int, resource: Stock) -> Settings:
    if resource.resource == Resource.COUNTER:
        return {"own_cost": s.Pay(number, Resource.COUNTER, counter=resource.counter)}
    if resource.resource != Resource.POWER:
        raise EffectError("a card can also cost power, or a resource of your own")
    return {"power_cost": number}


phrase("at_the_end", "at end of game | at game end")


@rule(
    "mark",
    "[<_:at_the_end> ,] [<_:this> is] worth [a extra] <number> [extra] honor [point] [<_:at_the_end>]"
    " (per | for each) <cards> [you own] [<_:at_the_end>]",
)
def worth(number: int, cards: Cards) -> Settings:
    if cards != Cards(cards.kinds, cards.factions, zones=cards.zones & {Zone.WHOLE_DECK}):
        raise EffectError('the cards that "you own" are counted, by kind and faction only')
    return {"worth": s.Gain(number, Resource.HONOR, Cards(cards.kinds, cards.factions, tally=Tally.OWNED))}
