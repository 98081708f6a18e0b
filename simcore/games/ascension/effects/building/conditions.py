"""Counts and conditions."""

from dataclasses import replace

from lark import v_args

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.building.words import WordBuilder, Zones, deeds, placed
from simcore.games.ascension.effects.syntax import Cards, Test
from simcore.games.ascension.rules.codes import Faction, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Measure, Tally
from simcore.inputs.language import EffectError

IN_DISCARD = Cards(zones=frozenset({Zone.DISCARD}))
STATES = {
    "day": Test(Cards(tally=Tally.DAY), 1),
    "night": Test(Cards(tally=Tally.NIGHT), 1),
    "echo": Test(replace(IN_DISCARD, factions=frozenset({Faction.VOID})), 1),
    "serenity": Test(IN_DISCARD, at_most=0),
}


def bounded(bounds: Test, cards: Cards) -> Test:
    return replace(bounds, cards=replace(cards, other=cards.other or bounds.cards.other))


@v_args(inline=True)
class ConditionBuilder(WordBuilder):
    def at_least(self, number: int) -> Test:
        return Test(Cards(), at_least=number)

    def at_most(self, number: int) -> Test:
        return Test(Cards(), at_most=number)

    def none(self) -> Test:
        return self.at_most(0)

    def another(self) -> Test:
        return Test(Cards(other=True), at_least=1)

    def test_control(self, bounds: Test, cards: Cards) -> Test:
        return bounded(bounds, self.count_control(cards))

    def test_deeds(self, verb: Verb, bounds: Test, cards: Cards, zones: Zones | None, _: None) -> Test:
        return bounded(bounds, deeds(cards, verb, zones))

    def test_zone(self, zone: Zone, bounds: Test, cards: Cards) -> Test:
        return bounded(bounds, self.count_zones(cards, frozenset({zone})))

    def test_event(self, factions: frozenset[Faction]) -> Test:
        return Test(Cards(frozenset({Kind.EVENT}), factions, zones=frozenset({Zone.EVENT})), 1)

    def test_it(self, cards: Cards) -> Test:
        return Test(replace(cards, tally=Tally.IT), 1)

    def test_named(self) -> Test:
        return Test(Cards(tally=Tally.IT_NAMED), 1)

    def test_origin(self, zones: Zones) -> Test:
        return self.test_it(Cards(zones=zones))

    def test_covers(self) -> Test:
        return Test(self.count_under(Cards(s.TREASURE)), 1)

    def test_count(self, bounds: Test, count: Cards) -> Test:
        return bounded(bounds, count)

    def test_holding(self, bounds: Test, resource: Resource) -> Test:
        if resource in (Resource.HONOR, Resource.ENERGY):
            raise EffectError('for these, write "if you lead in honor", "if you gained 3 honor" or "energize 2"')
        return bounded(bounds, Cards(tally=Tally.HOLDING, resource=resource))

    def test_gained(self, bounds: Test, _: None) -> Test:
        return bounded(bounds, Cards(tally=Tally.GAINED))

    def test_lead(self) -> Test:
        return Test(Cards(tally=Tally.LEAD), 1)

    def test_held(self, name: str) -> Test:
        return Test(self.count_control(Cards(frozenset({Kind.TEMPLE}), name=str(name))), 1)

    def state(self, word: str) -> Test:
        return STATES[word]

    def all_of(self, first: Test, *rest: Test) -> Test:
        return replace(first, further=self.all_of(*rest)) if rest else first

    def any_of(self, first: Test, *rest: Test) -> Test:
        return replace(first, further=self.any_of(*rest), either=True) if rest else first

    def count_control(self, cards: Cards) -> Cards:
        return replace(cards, zones=frozenset({Zone.TEMPLES}) if cards.kinds == {Kind.TEMPLE} else s.IN_PLAY)

    def count_actives(self, cards: Cards) -> Cards:
        return replace(self.count_control(cards), whose=Audience.ACTIVE)

    def count_opponents(self, cards: Cards) -> Cards:
        return replace(cards, zones=frozenset({Zone.HAND}), whose=Audience.OPPONENTS)

    def count_holding(self, resource: Resource) -> Cards:
        return self.test_holding(Test(Cards()), resource).cards

    def count_its_cost(self) -> Cards:
        return Cards(tally=Tally.ITS_COST)

    def count_zones(self, cards: Cards, zones: Zones) -> Cards:
        if zones & {Zone.DECK, Zone.WHOLE_DECK}:
            raise EffectError('the top of the deck is hidden; write "reveal top of deck; if it is a ..."')
        return placed(cards, zones)

    def count_deeds(self, cards: Cards, verb: Verb, zones: Zones | None, _: None) -> Cards:
        return deeds(cards, verb, zones)

    def count_under(self, cards: Cards) -> Cards:
        return replace(cards, tally=Tally.UNDER)

    def count_measure(self, measure: Measure, cards: Cards) -> Cards:
        if cards.tally not in (Tally.CARDS, Tally.DEEDS) or cards.measure or cards.whose == Audience.OPPONENTS:
            raise EffectError("factions and the like are counted among cards in a place, or among this turn's")
        return replace(cards, measure=measure)

    def count_energy(self) -> Cards:
        return Cards(tally=Tally.ENERGY)

    def count_its_honor(self) -> Cards:
        return Cards(tally=Tally.ITS_HONOR)

    def ceiling(self, measure: str, count: Cards, plus: int | None) -> s.Ceiling:
        return s.Ceiling(count, plus or 0, measure == "honor")
