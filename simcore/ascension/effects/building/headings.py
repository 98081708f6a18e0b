"""The headings of abilities, and standing rules."""

from dataclasses import replace
from functools import reduce
from typing import Any

from lark import v_args

from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.building.actions import ActionBuilder
from simcore.ascension.effects.building.words import Zones, deeds, narrowed
from simcore.ascension.effects.syntax import Ability, Cards, Test
from simcore.ascension.kernel.codes import Faction, Kind, Rule, Tally, Tenure, Timing, Verb, Zone
from simcore.ascension.kernel.limits import MAX_COST
from simcore.inputs.language import EffectError

Settings = dict[str, Any]  # of an ability's fields

TROPHY = Ability(Timing.ACTIVATED, tenure=Tenure.TROPHY, uses=1)
ONCE: Settings = {"once_per_turn": True}
FIELDS = {Test: "condition", s.Pay: "price"}


def with_proviso(ability: Ability, proviso: object) -> Ability:
    if isinstance(proviso, Ability):
        return replace(proviso, **ONCE) if proviso.subject and not ability.subject else _twice()
    settings = proviso if isinstance(proviso, dict) else {FIELDS.get(type(proviso), "sacrifice"): proviso}
    if settings is not ONCE and any(getattr(ability, field) for field in settings):
        _twice()
    return replace(ability, **settings)


def _twice() -> Ability:
    raise EffectError("a heading takes one condition, one payment in runes or power, and one in cards")


def standing(rule: Rule, subject: Cards | None = None, **settings: Any) -> Ability:
    return Ability(Timing.ALWAYS, rule=rule, subject=subject, **settings)


def for_sale(cards: Cards, zones: Zones | None) -> Cards:
    if zones and not zones <= s.MARKET:
        raise EffectError("only cards in the center row and the supply have a price")
    return replace(cards, zones=zones or s.MARKET)


@v_args(inline=True)
class HeadingBuilder(ActionBuilder):
    def heading(self, opener: Ability | Settings, *provisos: object) -> Ability:
        ability = opener if isinstance(opener, Ability) else Ability(Timing.ACTIVATED, **opener)
        return reduce(with_proviso, provisos, ability)

    def heading_with_tenure(self, tenure: Tenure, opener: Ability | Settings, *provisos: object) -> Ability:
        return self.always_with_tenure(tenure, self.heading(opener, *provisos))

    def always(self, ability: Ability) -> Ability:
        return ability

    def always_with_tenure(self, tenure: Tenure, ability: Ability) -> Ability:
        if ability.tenure != Tenure.IN_PLAY:
            raise EffectError("a heading can say only once where its card is")
        return replace(ability, tenure=tenure)

    def ongoing_trophy(self) -> Tenure:
        return Tenure.ONGOING_TROPHY

    def rest_of_game(self) -> Tenure:
        return Tenure.REST_OF_GAME

    def in_discard(self) -> Tenure:
        return Tenure.IN_DISCARD

    def once(self) -> Settings:
        return ONCE

    once_later = once

    def energize_proviso(self, energy: int) -> Settings:
        return {"energize": energy}

    def uses(self, uses: int) -> Settings:
        return {"uses": uses}

    def activate(self) -> Ability:
        return Ability(Timing.ACTIVATED)

    def forced(self) -> Ability:
        return Ability(Timing.FORCED, once_per_turn=True)

    def turn_start(self) -> Ability:
        return Ability(Timing.TURN_START)

    def turn_end(self) -> Ability:
        return Ability(Timing.TURN_END)

    def when_banished(self, zones: Zones | None) -> Ability:
        if zones and not zones <= {Zone.HAND, Zone.DISCARD, Zone.PLAYED, Zone.PLAY}:
            raise EffectError("it is for a card that is banished from hand, discard, played cards or play")
        subject = Cards(zones=zones or frozenset(), deed=Verb.BANISH, tally=Tally.DEEDS)
        return Ability(Timing.BANISHED, subject=subject, tenure=Tenure.BANISHED)

    def trophy(self) -> Ability:
        return TROPHY

    def event_trophy(self) -> Ability:
        return Ability(Timing.ACTIVATED, tenure=Tenure.EVENT_TROPHY)

    def ward(self, trophy: Ability, amount: int) -> Ability:
        if trophy not in (TROPHY, self.event_trophy()):
            raise EffectError('"save" stands alone after "trophy:" or "event trophy:"')
        return replace(trophy, timing=Timing.WARD, amount=amount)

    def borrowing(self, trophy: Ability) -> Ability:
        if trophy != TROPHY:
            raise EffectError('"use the event trophy" stands alone after "trophy:"')
        return replace(TROPHY, borrows=True)

    def trigger(self, verb: Verb, cards: Cards, zones: Zones | None) -> Ability:
        return Ability(Timing.TRIGGERED, subject=deeds(cards, verb, zones))

    def trigger_other(self, verb: Verb, cards: Cards, zones: Zones | None) -> Ability:
        return self.trigger(verb, replace(cards, other=True), zones)

    def trigger_first(self, verb: Verb, cards: Cards, zones: Zones | None) -> Ability:
        if verb == Verb.DISCARD:
            raise EffectError('for the first discard, write "when you discard a card, once per turn"')
        return replace(self.trigger(verb, cards, zones), first_only=True)

    # Standing rules.

    def grant(self, cards: Cards, faction: Faction) -> Ability:
        if cards != Cards(cards.kinds):
            raise EffectError('a further faction is for whole kinds, as in "constructs count as mechana"')
        return standing(Rule.FACTION, cards, grants=faction)

    def grant_named(self, faction: Faction) -> Ability:
        return standing(Rule.FACTION_OF_NAMED, Cards(), grants=faction)

    def grant_first(self, cards: Cards, verb: Verb, zones: Zones | None, faction: Faction) -> Ability:
        if verb != Verb.PLAY:
            raise EffectError("a further faction can be for the first card that you play")
        return standing(Rule.FACTION_OF_FIRST, deeds(cards, verb, zones), grants=faction)

    def price(self, cards: Cards, zones: Zones | None, markup: int) -> Ability:
        return standing(Rule.PRICE, for_sale(cards, zones), amount=markup)

    def price_of_first(self, cards: Cards, verb: Verb, zones: Zones | None, markup: int) -> Ability:
        subject = deeds(cards, verb, for_sale(cards, zones).zones)
        return standing(Rule.PRICE, subject, amount=markup, first_only=True)

    def price_by_honor(self, cards: Cards, zones: Zones | None) -> Ability:
        return standing(Rule.PRICE_BY_HONOR, for_sale(narrowed(cards, Verb.ACQUIRE, None), zones))

    def shield(self, cards: Cards) -> Ability:
        return standing(Rule.UNBANISHABLE, replace(cards, zones=frozenset({Zone.ROW})))

    def tame(self, cards: Cards) -> Ability:
        if cards != Cards(frozenset({Kind.MONSTER})):
            raise EffectError('only "monsters you own" can count as heroes')
        return standing(Rule.TAME_MONSTERS)

    def double(self) -> Ability:
        return standing(Rule.DOUBLE_HONOR)

    def in_row(self, *parts: Any) -> Ability:
        *provisos, markup = parts
        return self.heading(standing(Rule.PRICE, tenure=Tenure.IN_ROW, amount=markup), *provisos)

    def free(self) -> int:
        return -2 * MAX_COST

    def markup(self, amount: int) -> int:
        return amount

    def markdown(self, amount: int) -> int:
        return -amount
