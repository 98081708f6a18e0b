"""Numbers, selectors and single words."""

from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.syntax import Cards
from simcore.games.ascension.rules.codes import Faction, Kind, Resource, Tag, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Chooser, Measure, Pronoun, Tally
from simcore.inputs.language import EffectError

Zones = frozenset[Zone]
Quantity = tuple[int | None, int]  # an amount or None for all, and how many to keep
HALF = -1  # to keep
CHOSEN = Faction.NONE  # until "choose a faction" puts each in its place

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
    "whole": Zone.WHOLE_DECK,
    "dreamscape": Zone.DREAMSCAPE,
    "discarded": Zone.SPILLED,
}
ADJECTIVES: dict[str, dict[str, Any]] = {
    "other": {"other": True},
    "adjacent": {"adjacent": True},
    "present": {"present": True},
    "dearest": {"extreme": 1},
    "cheapest": {"extreme": -1},
}
AUDIENCES = {"opponent": Audience.OPPONENTS, "other": Audience.OTHERS, "player": Audience.EVERYONE}
PAST = {"played": Verb.PLAY, "acquired": Verb.ACQUIRE, "defeated": Verb.DEFEAT, "banished": Verb.BANISH}
RESOURCES = {"rune": Resource.RUNES, "life": Resource.LIFE_KEYSTONE, "death": Resource.DEATH_KEYSTONE}
MEASURES = {
    "faction": Measure.FACTIONS,
    "namesake": Measure.NAMESAKES,
    "highest": Measure.HIGHEST_COST,
    "total": Measure.TOTAL_HONOR,
}
TAKEN_BY = {Verb.ACQUIRE: s.OWNABLE, Verb.DEFEAT: frozenset({Kind.MONSTER})}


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
    if zones and verb != Verb.BANISH and (verb in (Verb.PLAY, Verb.DISCARD) or not zones <= s.SOURCES):
        raise EffectError(
            'only what is acquired or defeated comes "from" somewhere: center row or supply, or void or dreamscape'
        )
    return placed(replace(cards, kinds=kinds), zones or frozenset())


def deeds(cards: Cards, verb: Verb | None, zones: Zones | None) -> Cards:
    """No verb stands for "acquire or defeat"."""
    if verb is None:
        return replace(deeds(replace(cards, kinds=s.ANY_KIND), Verb.ACQUIRE, zones), kinds=cards.kinds, or_defeat=True)
    return replace(narrowed(cards, verb, zones), deed=verb, tally=Tally.DEEDS)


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

    def half(self) -> Quantity:
        return None, HALF

    def this_turn(self) -> None:
        return None

    def cards(
        self, factions: frozenset[Faction] | None, kinds: frozenset[Kind], cost: Cards | None, covering: bool | None
    ) -> Cards:
        return replace(cost or Cards(), kinds=kinds, factions=factions or frozenset(), covering=bool(covering))

    def qualified(self, adjective: str, cards: Cards) -> Cards:
        return replace(cards, **ADJECTIVES[adjective])

    def tagged(self, tag: Tag, cards: Cards) -> Cards:
        return replace(cards, tags=cards.tags | {tag})

    def untagged(self, tag: Tag, cards: Cards) -> Cards:
        return replace(cards, lacks=cards.lacks | {tag})

    def named(self, name: str, other_name: str | None) -> Cards:
        return Cards(name=str(name), other_name=other_name and str(other_name))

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

    def tag(self, word: str) -> Tag:
        return Tag[word.upper()]

    def measured(self, word: str, *_: str) -> Measure:
        return MEASURES[word]

    def pronoun(self, word: str) -> Pronoun:
        return Pronoun[word.upper()]

    def recipient(self, word: str, _: str) -> Audience:
        return Audience.EVERYONE if word == "any" else Audience.OPPONENTS

    def victim(self, word: str) -> Audience:
        return {"richest": Audience.RICHEST, "a": Audience.OPPONENTS, "each": Audience.EVERYONE}[word]

    def faction(self, word: str, *_: str) -> Faction:
        return CHOSEN if word == "chosen" else Faction[word.upper()]

    def kind(self, word: str) -> frozenset[Kind]:
        return s.ANY_KIND if word == "card" else frozenset({Kind[word.upper()]})

    def resource(self, word: str, *_: str) -> Resource:
        return RESOURCES[word] if word in RESOURCES else Resource[word.upper()]

    def verb(self, word: str) -> Verb:
        return Verb[word.upper()]

    def deed(self, word: str, *or_defeat: str) -> Verb | None:
        return None if or_defeat else self.verb(word)

    def past(self, word: str) -> Verb:
        return PAST[word]

    def zone(self, word: str, *_: str) -> Zone:
        return ZONES[word]

    def destination(self, _: str, word: str, *__: str) -> Zone:
        return ZONES[word]
