"""Builds the syntax tree as the parser recognises the rules of `grammar.lark`, one method for each."""

from dataclasses import dataclass, replace
from typing import Any

from lark import Token, Transformer, v_args

from simcore.ascension.effects import syntax as s
from simcore.ascension.effects.syntax import Ability, Cards, Clause, Test
from simcore.ascension.kernel.codes import Faction, Kind, Resource, Timing, Verb, Zone
from simcore.inputs.language import EffectError

Zones = frozenset[Zone]
Quantity = tuple[int | None, int]  # an amount or None for all, and how many to keep

IN_PLAY = frozenset({Zone.PLAY})
ZONES = {
    "hand": Zone.HAND,
    "discard": Zone.DISCARD,
    "played": Zone.PLAYED,
    "play": Zone.PLAY,
    "top": Zone.DECK,
    "center": Zone.ROW,
    "supply": Zone.SUPPLY,
}
PAST = {"played": Verb.PLAY, "acquired": Verb.ACQUIRE, "defeated": Verb.DEFEAT, "banished": Verb.BANISH}
TAKEN_BY = {Verb.PLAY: s.OWNABLE, Verb.ACQUIRE: s.OWNABLE, Verb.DEFEAT: frozenset({Kind.MONSTER})}
ONCE = Ability(Timing.ACTIVATED, once_per_turn=True)
UNBANISHABLE = object()


@dataclass(frozen=True)
class Sequel:
    """An "if you did" or "otherwise", until it is joined to the clause before it."""

    words: str
    body: Clause


@dataclass(frozen=True)
class Headed:
    """A heading and its first clause. No ability means the card's effect when played."""

    ability: Ability | None
    clause: Clause


def join(clauses: list[Clause | Sequel]) -> s.Group:
    joined: list[Clause] = []
    for clause in clauses:
        if not isinstance(clause, Sequel):
            joined.append(clause)
        elif clause.words == "if you did" and joined:
            joined.append(s.IfDid(joined.pop(), clause.body))
        elif joined and isinstance(last := joined[-1], s.If | s.IfDid) and last.otherwise is None:
            joined[-1] = replace(last, otherwise=clause.body)
        else:
            needed = "another clause" if clause.words == "if you did" else 'an "if"'
            raise EffectError(f'"{clause.words}" must come straight after {needed}')
    return s.Group(tuple(joined))


def alone(clause: Clause | Sequel) -> Clause:
    return join([clause]).clauses[0]


def narrowed(cards: Cards, verb: Verb, zones: Zones | None) -> Cards:
    """The cards that a verb can apply to: "defeat 1 card" means a monster."""
    kinds = cards.kinds & TAKEN_BY.get(verb, s.ANY_KIND)
    if not kinds:
        raise EffectError("heroes and constructs are acquired and played, and only monsters are defeated")
    if zones and verb != Verb.BANISH and (verb == Verb.PLAY or not zones <= s.MARKET):
        raise EffectError('only what is acquired or defeated comes "from" somewhere: center row or supply')
    return replace(cards, kinds=kinds, zones=zones or frozenset())


def bound_for(cards: Cards, destination: Zone | None) -> Cards:
    """A card that is named, and goes into play, is taken to be a construct. Loading checks that it is."""
    return replace(cards, kinds=frozenset({Kind.CONSTRUCT})) if cards.name and destination == Zone.PLAY else cards


def deeds(cards: Cards, verb: Verb, zones: Zones | None) -> Cards:
    return replace(narrowed(cards, verb, zones), deed=verb)


def bounded(bounds: Test, cards: Cards) -> Test:
    return replace(bounds, cards=replace(cards, other=cards.other or bounds.cards.other))


def with_proviso(ability: Ability, proviso: object) -> Ability:
    if proviso is ONCE:
        return replace(ability, once_per_turn=True)
    field = {Test: "condition", s.Pay: "price"}.get(type(proviso), "sacrifice")
    if getattr(ability, field):
        raise EffectError("a heading takes one condition, one payment in runes or power, and one in cards")
    changes: dict[str, Any] = {field: proviso}
    return replace(ability, **changes)


@v_args(inline=True)
class TreeBuilder(Transformer[Token, s.Effect]):
    def start(self, *items: Any) -> s.Effect:
        """A heading governs the clauses up to the next one."""
        on_play: list[Clause | Sequel] = []
        clauses: list[Clause | Sequel] | None = on_play
        abilities: list[tuple[Ability, list[Clause | Sequel]]] = []
        for item in items:
            if isinstance(item, Headed):
                clauses = [] if item.ability else on_play
                clauses.append(item.clause)
                abilities += [(item.ability, clauses)] if item.ability else []
            elif isinstance(item, Ability):
                clauses = None
                abilities.append((item, []))
            elif item is not UNBANISHABLE:
                if clauses is None:
                    raise EffectError('what follows an "always" needs a heading, such as "when played:"')
                clauses.append(item)
        finished = tuple(replace(ability, body=join(body)) for ability, body in abilities)
        return s.Effect(join(on_play), finished, UNBANISHABLE in items)

    # Headings.

    def headed(self, ability: Ability | None, clause: Clause) -> Headed:
        return Headed(ability, clause)

    def unbanishable(self) -> object:
        return UNBANISHABLE

    def grant(self, kinds: frozenset[Kind], faction: Faction) -> Ability:
        return Ability(Timing.ALWAYS, subject=Cards(kinds), grants=faction)

    def on_play(self) -> None:
        return None

    def heading(self, ability: Ability, *provisos: object) -> Ability:
        for proviso in provisos:
            ability = with_proviso(ability, proviso)
        return ability

    def once(self) -> Ability:
        return ONCE

    def activate(self) -> Ability:
        return Ability(Timing.ACTIVATED)

    def trigger(self, verb: Verb, cards: Cards, zones: Zones | None) -> Ability:
        return Ability(Timing.TRIGGERED, subject=deeds(cards, verb, zones))

    def trigger_other(self, verb: Verb, cards: Cards, zones: Zones | None) -> Ability:
        return self.trigger(verb, self.other(cards), zones)

    def trigger_first(self, verb: Verb, cards: Cards, zones: Zones | None) -> Ability:
        return replace(self.trigger(verb, cards, zones), first_only=True)

    # Clauses.

    def condition(self, test: Test, body: Clause) -> Clause:
        return s.If(test, alone(body))

    def if_did(self, body: Clause) -> Sequel:
        return Sequel("if you did", alone(body))

    def otherwise(self, body: Clause) -> Sequel:
        return Sequel("otherwise", alone(body))

    def each_opponent(self, body: Clause) -> Clause:
        return s.EachOpponent(alone(body))

    def choose(self, *branches: Clause) -> Clause:
        return s.Choose(branches)

    def may(self, body: Clause) -> Clause:
        return s.May(body)

    def group(self, *clauses: Clause | Sequel) -> Clause:
        group = join(list(clauses))
        return group.clauses[0] if len(group.clauses) == 1 else group

    # Actions.

    def gain(self, amount: int, resource: Resource, per: Cards | None, only_for: Cards | None) -> Clause:
        if only_for and resource == Resource.HONOR:
            raise EffectError('honor is not spent, so it cannot be "for" certain cards')
        verb = Verb.ACQUIRE if resource == Resource.RUNES else Verb.DEFEAT
        return s.Gain(amount, resource, per, only_for and narrowed(only_for, verb, None))

    def draw(self, amount: int, per: Cards | None) -> Clause:
        return s.Draw(amount, per)

    def move(self, quantity: Quantity, cards: Cards, zones: Zones, destination: Zone) -> Clause:
        return s.Move(quantity[0], replace(bound_for(cards, destination), zones=zones), destination, quantity[1])

    def discard(self, quantity: Quantity, cards: Cards | None) -> Clause:
        return self.move(quantity, cards or Cards(), frozenset({Zone.HAND}), Zone.DISCARD)

    def banish(self, quantity: Quantity, cards: Cards, zones: Zones) -> Clause:
        return self.move(quantity, cards, zones, Zone.VOID)

    def destroy(self, quantity: Quantity, cards: Cards) -> Clause:
        return self.move(quantity, cards, IN_PLAY, Zone.DISCARD)

    def move_this(self, destination: Zone) -> Clause:
        return s.MoveThis(destination)

    def banish_this(self) -> Clause:
        return s.MoveThis(Zone.VOID)

    def destroy_this(self) -> Clause:
        return s.MoveThis(Zone.DISCARD)

    def move_it(self, destination: Zone) -> Clause:
        return s.MoveIt(destination)

    def acquire(self, amount: int, cards: Cards, zones: Zones | None, destination: Zone | None) -> Clause:
        cards = narrowed(bound_for(cards, destination), Verb.ACQUIRE, zones or s.MARKET)
        return s.Take(amount, cards, Zone.DISCARD if destination is None else destination)

    def defeat(self, amount: int, cards: Cards, zones: Zones | None) -> Clause:
        return s.Take(amount, narrowed(cards, Verb.DEFEAT, zones or s.MARKET))

    def acquire_or_defeat(self, amount: int, cards: Cards, zones: Zones | None) -> Clause:
        return s.Take(amount, replace(cards, zones=zones or s.MARKET))

    def copy(self, amount: int, cards: Cards, zones: Zones) -> Clause:
        if Kind.HERO not in cards.kinds:
            raise EffectError("only a hero can be copied")
        return s.Copy(amount, replace(cards, kinds=frozenset({Kind.HERO}), zones=zones))

    def steal(self, amount: int) -> Clause:
        return s.Steal(amount)

    def extra_turn(self) -> Clause:
        return s.ExtraTurn()

    def discount(self, cards: Cards, verb: Verb, zones: Zones | None, _: None, amount: int) -> Clause:
        if verb == Verb.PLAY:
            raise EffectError("playing a card costs nothing; a discount is on what you acquire or defeat")
        return s.Discount(amount, narrowed(cards, verb, zones))

    def pay(self, amount: int, resource: Resource) -> Clause:
        if resource == Resource.HONOR:
            raise EffectError("only runes and power can be paid")
        return s.Pay(amount, resource)

    # Numbers, tests and counts.

    def number(self, digits: str = "1") -> int:
        return int(digits)

    def quantity(self, amount: int) -> Quantity:
        return amount, 0

    def all(self) -> Quantity:
        return None, 0

    def all_but(self, keep: int) -> Quantity:
        return None, keep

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
        return bounded(bounds, replace(cards, zones=frozenset({zone})))

    def count_control(self, cards: Cards) -> Cards:
        return replace(cards, zones=IN_PLAY)

    def count_zones(self, cards: Cards, zones: Zones) -> Cards:
        return replace(cards, zones=zones)

    def count_deeds(self, cards: Cards, verb: Verb, zones: Zones | None, _: None) -> Cards:
        return deeds(cards, verb, zones)

    def count_factions(self, cards: Cards) -> Cards:
        return replace(cards, by_faction=True)

    def this_turn(self) -> None:
        return None

    # Selectors and single words.

    def cards(self, factions: frozenset[Faction] | None, kinds: frozenset[Kind], cost: Cards | None) -> Cards:
        return replace(cost or Cards(), kinds=kinds, factions=factions or frozenset())

    def other(self, cards: Cards) -> Cards:
        return replace(cards, other=True)

    def named(self, name: str) -> Cards:
        return Cards(name=str(name))

    def cost_at_most(self, cost: int) -> Cards:
        return Cards(highest_cost=cost)

    def cost_at_least(self, cost: int) -> Cards:
        return Cards(lowest_cost=cost)

    def factions(self, *factions: Faction) -> frozenset[Faction]:
        return frozenset(factions)

    def kinds(self, *kinds: frozenset[Kind]) -> frozenset[Kind]:
        return frozenset().union(*kinds)

    def zones(self, *zones: Zone) -> Zones:
        return frozenset(zones)

    def faction(self, word: str) -> Faction:
        return Faction[word.upper()]

    def kind(self, word: str) -> frozenset[Kind]:
        return s.ANY_KIND if word == "card" else frozenset({Kind[word.upper()]})

    def resource(self, word: str) -> Resource:
        return Resource.RUNES if word == "rune" else Resource[word.upper()]

    def verb(self, word: str) -> Verb:
        return Verb[word.upper()]

    def past(self, word: str) -> Verb:
        return PAST[word]

    def zone(self, word: str, *_: str) -> Zone:
        return ZONES[word]

    def destination(self, _: str, word: str, *__: str) -> Zone:
        return ZONES[word]
