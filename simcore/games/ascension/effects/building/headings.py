"""The headings of abilities."""

from dataclasses import replace
from functools import reduce
from typing import Any

from lark import v_args

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.building.mechanics import MechanicBuilder
from simcore.games.ascension.effects.building.words import Zones, deeds
from simcore.games.ascension.effects.syntax import Ability, Cards, Test
from simcore.games.ascension.rules.codes import Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Rule, Tally, Tenure, Timing
from simcore.inputs.language import EffectError

Settings = dict[str, Any]  # of an ability's fields

TROPHY = Ability(Timing.ACTIVATED, tenure=Tenure.TROPHY, uses=1)
ONCE: Settings = {"once_per_turn": True}
ANYWHERE = s.OWN_CARDS | {Zone.ROW}
FIELDS = {Test: "condition", s.Pay: "price"}


def with_proviso(ability: Ability, proviso: object) -> Ability:
    if isinstance(proviso, Ability):
        return replace(proviso, **ONCE) if proviso.subject and not ability.subject else _twice()
    settings = proviso if isinstance(proviso, dict) else {FIELDS.get(type(proviso), "sacrifice"): proviso}
    if settings is not ONCE and any(getattr(ability, field) for field in settings):
        _twice()
    return replace(ability, **settings)


def own_deed(verb: Verb, zones: Zones | None) -> Ability:
    return Ability(Timing.TRIGGERED, subject=deeds(Cards(), verb, zones), tenure=Tenure.TAKEN)


def _twice() -> Ability:
    raise EffectError("a heading takes one condition, one payment in runes or power, and one in cards")


@v_args(inline=True)
class HeadingBuilder(MechanicBuilder):
    def heading(self, opener: Ability | Settings, *provisos: object) -> Ability:
        ability = opener if isinstance(opener, Ability) else Ability(Timing.ACTIVATED, **opener)
        return reduce(with_proviso, provisos, ability)

    def heading_with_tenure(self, tenure: Tenure, opener: Ability | Settings, *provisos: object) -> Ability:
        return self.always_with_tenure(tenure, self.heading(opener, *provisos))

    def always(self, ability: Ability) -> Ability:
        return ability

    def always_if(self, test: Test, ability: Ability) -> Ability:
        if (
            ability.rule != Rule.DAY
            or test.further
            or test.cards.tally != Tally.CARDS
            or test.cards.whose != Audience.OWN
        ):
            raise EffectError('only "it is also day" takes a condition, which counts your own cards in a place')
        return replace(ability, condition=test)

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

    def in_hand(self) -> Tenure:
        return Tenure.IN_HAND

    def pay_less(self, amount: int, resource: Resource, count: Cards) -> s.Pay:
        return replace(self.pay(amount, resource), minus=count)

    def level(self, reputation: int) -> Ability:
        return Ability(Timing.LEVEL, amount=reputation)

    def when_acquired(self, zones: Zones | None) -> Ability:
        return own_deed(Verb.ACQUIRE, zones)

    def when_defeated(self, zones: Zones | None) -> Ability:
        return own_deed(Verb.DEFEAT, zones)

    def when_played(self) -> Ability:
        return replace(own_deed(Verb.PLAY, None), tenure=Tenure.PLAYED)

    def when_banished_anywhere(self) -> Ability:
        ability = self.when_banished(None)
        return replace(ability, subject=Cards(zones=ANYWHERE, deed=Verb.BANISH, tally=Tally.DEEDS))

    def trigger_or_test(self, trigger: Ability, test: Test) -> Ability:
        return replace(trigger, alternative=test)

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

    def trigger(self, verb: Verb | None, cards: Cards, zones: Zones | None) -> Ability:
        return Ability(Timing.TRIGGERED, subject=deeds(cards, verb, zones))

    def trigger_other(self, verb: Verb | None, cards: Cards, zones: Zones | None) -> Ability:
        return self.trigger(verb, replace(cards, other=True), zones)

    def trigger_first(self, verb: Verb | None, cards: Cards, zones: Zones | None) -> Ability:
        if verb == Verb.DISCARD:
            raise EffectError('for the first discard, write "when you discard a card, once per turn"')
        return replace(self.trigger(verb, cards, zones), first_only=True)
