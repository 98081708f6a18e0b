"""Standing rules, and what a card says of its own price."""

from dataclasses import replace
from typing import Any

from lark import v_args

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.building.headings import HeadingBuilder
from simcore.games.ascension.effects.building.words import Zones, deeds, narrowed
from simcore.games.ascension.effects.syntax import Ability, Cards
from simcore.games.ascension.rules.codes import Faction, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Rule, Tenure, Timing
from simcore.games.ascension.rules.limits import MAX_COST
from simcore.inputs.language import EffectError

ALL_FACTIONS = frozenset(Faction) - {Faction.NONE}
EXCHANGED = {Resource.RUNES, Resource.POWER, Resource.INSIGHT}
CONSTRUCTS, MONSTERS = Cards(frozenset({Kind.CONSTRUCT})), Cards(frozenset({Kind.MONSTER}))


def standing(rule: Rule, subject: Cards | None = None, **settings: Any) -> Ability:
    return Ability(Timing.ALWAYS, rule=rule, subject=subject, **settings)


def for_sale(cards: Cards, zones: Zones | None) -> Cards:
    if zones and not zones <= s.MARKET:
        raise EffectError("only cards in the center row and the supply have a price")
    return replace(cards, zones=zones or s.MARKET)


@v_args(inline=True)
class StandingBuilder(HeadingBuilder):
    def grant(self, cards: Cards, faction: Faction) -> Ability:
        if cards != Cards(cards.kinds, tags=cards.tags, lacks=cards.lacks):
            raise EffectError('a further faction is for whole kinds, as in "constructs count as mechana"')
        rule = Rule.FACTION_OF_SOME if cards.tags or cards.lacks else Rule.FACTION
        return standing(rule, cards, grants=frozenset({faction}))

    def grant_all(self, cards: Cards) -> Ability:
        return replace(self.grant(cards, Faction.NONE), grants=ALL_FACTIONS)

    def grant_named(self, faction: Faction) -> Ability:
        return standing(Rule.FACTION_OF_NAMED, Cards(), grants=frozenset({faction}))

    def grant_first(self, cards: Cards, verb: Verb, zones: Zones | None, faction: Faction) -> Ability:
        if verb != Verb.PLAY:
            raise EffectError("a further faction can be for the first card that you play")
        return standing(Rule.FACTION_OF_FIRST, deeds(cards, verb, zones), grants=frozenset({faction}))

    def price(self, cards: Cards, zones: Zones | None, markup: int, least: int | None) -> Ability:
        return standing(Rule.PRICE, for_sale(cards, zones), amount=markup, least=least or 0)

    def price_of_first(self, cards: Cards, verb: Verb, zones: Zones | None, markup: int) -> Ability:
        subject = deeds(cards, verb, for_sale(cards, zones).zones)
        return standing(Rule.PRICE, subject, amount=markup, first_only=True)

    def price_by_honor(self, cards: Cards, zones: Zones | None) -> Ability:
        return standing(Rule.PRICE_BY_HONOR, for_sale(narrowed(cards, Verb.ACQUIRE, None), zones))

    def shield(self, cards: Cards) -> Ability:
        return standing(Rule.UNBANISHABLE, replace(cards, zones=frozenset({Zone.ROW})))

    def tame(self, cards: Cards) -> Ability:
        if cards != MONSTERS:
            raise EffectError('only "monsters you own" can count as heroes')
        return standing(Rule.TAME_MONSTERS)

    def double(self) -> Ability:
        return standing(Rule.DOUBLE_HONOR)

    def double_peaceful(self) -> Ability:
        return standing(Rule.DOUBLE_PEACEFUL_HONOR)

    def exchange(self, given: Resource, owed: Resource, cards: Cards | None) -> Ability:
        if given == owed or not {given, owed} <= EXCHANGED:
            raise EffectError("runes, power and insight can pay for each other")
        return standing(Rule.EXCHANGE, cards, exchange=(given, owed))

    def own_day(self) -> Ability:
        return standing(Rule.DAY)

    def phantoms(self, amount: int, cards: Cards) -> Ability:
        if replace(cards, factions=frozenset()) != CONSTRUCTS:
            raise EffectError("only constructs, of any faction, can be counted without being there")
        return standing(Rule.PHANTOMS, CONSTRUCTS, amount=amount, grants=cards.factions)

    def captives(self, cards: Cards, faction: Faction) -> Ability:
        if cards != MONSTERS:
            raise EffectError('only "monsters in play" can count as constructs')
        return standing(Rule.CAPTIVES, CONSTRUCTS, grants=frozenset({faction}))

    def gear(self, cards: Cards) -> Ability:
        if cards != Cards(frozenset({Kind.HERO}), cards.factions):
            raise EffectError("only heroes, of any faction, can be constructs")
        return standing(Rule.GEARED_HEROES, cards)

    def in_row(self, *parts: Any) -> Ability:
        *provisos, ability = parts
        if provisos and ability.rule == Rule.EXCHANGE:
            raise EffectError('"may pay for this" takes no condition')
        return self.heading(replace(ability, tenure=Tenure.IN_ROW), *provisos)

    def own_price(self, markup: int, per: Cards | None) -> Ability:
        return standing(Rule.PRICE, amount=markup, per=per)

    def own_exchange(self, given: Resource) -> Ability:
        return self.exchange(given, min(EXCHANGED - {given}), None)

    def free(self) -> Ability:
        return self.own_price(-2 * MAX_COST, None)

    def markup(self, amount: int) -> int:
        return amount

    def markdown(self, amount: int) -> int:
        return -amount
