"""Numbers, selectors, counts and conditions."""

from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.syntax import Cards, Test
from simcore.ascension.kernel.codes import Audience, Chooser, Faction, Kind, Resource, Tally, Verb, Zone
from simcore.inputs.language import EffectError

Zones = frozenset[Zone]
Quantity = tuple[int | None, int]  # an amount or None for all, and how many to keep

ZONES = {
    "hand": Zone.HAND,
    "discard": Zone.DISCARD,
    "played": Zone.PLAYED,
    "play": Zone.PLAY,
    "top": Zone.DECK,
    "center": Zone.ROW,
    "supply": Zone.SUPPLY,
    "void": Zone.VOID,
    "bottom": Zone.BOTTOM,
    "trophy": Zone.TROPHIES,
    "another": Zone.HOARD,
}
ADJECTIVES: dict[str, dict[str, Any]] = {
    "other": {"other": True},
    "adjacent": {"adjacent": True},
    "trophy": {"trophy": True},
    "dearest": {"extreme": 1},
    "cheapest": {"extreme": -1},
}
AUDIENCES = {"opponent": Audience.OPPONENTS, "other": Audience.OTHERS, "player": Audience.EVERYONE}
PAST = {"played": Verb.PLAY, "acquired": Verb.ACQUIRE, "defeated": Verb.DEFEAT, "banished": Verb.BANISH}
TAKEN_BY = {Verb.PLAY: s.OWNABLE, Verb.ACQUIRE: s.OWNABLE, Verb.DEFEAT: frozenset({Kind.MONSTER})}


def placed(cards: Cards, zones: Zones) -> Cards:
    """Treasure in the center row lies under its cards."""
    if cards.kinds == s.TREASURE and Zone.ROW in zones:
        zones = zones - {Zone.ROW} | {Zone.HOARD}
    return replace(cards, zones=zones)


def narrowed(cards: Cards, verb: Verb, zones: Zones | None) -> Cards:
    """The cards that a verb can apply to: "defeat 1 card" means a monster."""
    kinds = cards.kinds & TAKEN_BY.get(verb, s.ANY_KIND)
    if not kinds:
        raise EffectError("heroes and constructs are acquired and played, and only monsters are defeated")
    if zones and verb != Verb.BANISH and (verb in (Verb.PLAY, Verb.DISCARD) or not zones <= s.MARKET | {Zone.VOID}):
        raise EffectError('only what is acquired or defeated comes "from" somewhere: center row or supply, or void')
    return placed(replace(cards, kinds=kinds), zones or frozenset())


def deeds(cards: Cards, verb: Verb, zones: Zones | None) -> Cards:
    return replace(narrowed(cards, verb, zones), deed=verb, tally=Tally.DEEDS)


def bounded(bounds: Test, cards: Cards) -> Test:
    return replace(bounds, cards=replace(cards, other=cards.other or bounds.cards.other))


@v_args(inline=True)
class WordBuilder(Transformer[Token, s.Effect]):
    def number(self, digits: str = "1") -> int:
        return int(digits)

    def quantity(self, amount: int) -> Quantity:
        return amount, 0

    def all(self) -> Quantity:
        return None, 0

    def all_but(self, keep: int) -> Quantity:
        return None, keep

    def any_number(self) -> Quantity:
        return s.ANY_NUMBER, 0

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

    def count_control(self, cards: Cards) -> Cards:
        return replace(cards, zones=s.IN_PLAY)

    def count_zones(self, cards: Cards, zones: Zones) -> Cards:
        if Zone.DECK in zones:
            raise EffectError('the top of the deck is hidden; write "reveal top of deck; if it is a ..."')
        return placed(cards, zones)

    def count_deeds(self, cards: Cards, verb: Verb, zones: Zones | None, _: None) -> Cards:
        return deeds(cards, verb, zones)

    def count_under(self, cards: Cards) -> Cards:
        return replace(cards, tally=Tally.UNDER)

    def count_factions(self, cards: Cards) -> Cards:
        if cards.tally not in (Tally.CARDS, Tally.DEEDS):
            raise EffectError("factions are counted among cards in a place, or among this turn's")
        return replace(cards, by_faction=True)

    def count_energy(self) -> Cards:
        return Cards(tally=Tally.ENERGY)

    def count_its_honor(self) -> Cards:
        return Cards(tally=Tally.ITS_HONOR)

    def ceiling(self, measure: str, count: Cards, plus: int | None) -> s.Ceiling:
        return s.Ceiling(count, plus or 0, measure == "honor")

    def this_turn(self) -> None:
        return None

    def cards(
        self, factions: frozenset[Faction] | None, kinds: frozenset[Kind], cost: Cards | None, covering: bool | None
    ) -> Cards:
        return replace(cost or Cards(), kinds=kinds, factions=factions or frozenset(), covering=bool(covering))

    def qualified(self, adjective: str, cards: Cards) -> Cards:
        return replace(cards, **ADJECTIVES[adjective])

    def named(self, name: str) -> Cards:
        return Cards(name=str(name))

    def cost_at_most(self, cost: int) -> Cards:
        return Cards(highest_cost=cost)

    def cost_at_least(self, cost: int) -> Cards:
        return Cards(lowest_cost=cost)

    def cost_odd(self) -> Cards:
        return Cards(parity=1)

    def cost_even(self) -> Cards:
        return Cards(parity=0)

    def covering(self) -> bool:
        return True

    def at_random(self) -> Chooser:
        return Chooser.CHANCE

    def by_active_player(self) -> Chooser:
        return Chooser.ACTIVE_PLAYER

    def factions(self, *factions: Faction) -> frozenset[Faction]:
        return frozenset(factions)

    def kinds(self, *kinds: frozenset[Kind]) -> frozenset[Kind]:
        return frozenset().union(*kinds)

    def zones(self, *zones: Zone) -> Zones:
        return frozenset(zones)

    def adjective(self, word: str) -> str:
        return str(word)

    measure = adjective

    def audience(self, word: str, *_: str) -> Audience:
        return AUDIENCES[word]

    def faction(self, word: str) -> Faction:
        return Faction[word.upper()]

    def kind(self, word: str) -> frozenset[Kind]:
        return s.ANY_KIND if word == "card" else frozenset({Kind[word.upper()]})

    def resource(self, word: str) -> Resource:
        return Resource.RUNES if word == "rune" else Resource[word.upper()]

    def verb(self, word: str) -> Verb:
        return Verb[word.upper()]

    deed = verb

    def past(self, word: str) -> Verb:
        return PAST[word]

    def zone(self, word: str, *_: str) -> Zone:
        return ZONES[word]

    def destination(self, _: str, word: str, *__: str) -> Zone:
        return ZONES[word]
