"""Reads from a card's effects what it does for its owner, so that a policy can judge a card it has never seen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import FACTIONS, TRAITS, Kind, Resource, Timing, Verb, Zone
from simcore.ascension.kernel.policies.tables import Order

MOST_COUNTED = 6.0  # support beyond this many cards is not relied on
FACTIONS_IN_REACH = 2.5
TYPICAL_PILE = 2  # cards that "all" moves


@dataclass
class Worth:
    honor: float = 0
    runes: float = 0
    power: float = 0
    draws: float = 0
    thinning: float = 0

    def parts(self) -> tuple[float, float, float, float, float]:
        return self.honor, self.runes, self.power, self.draws, self.thinning

    def __add__(self, other: "Worth") -> "Worth":
        return Worth(*map(add, self.parts(), other.parts()))

    def __mul__(self, factor: float) -> "Worth":
        return Worth(*[part * factor for part in self.parts()])


def amount_of(resource: Resource, amount: float) -> Worth:
    return Worth(**{resource.name.lower(): amount})


@dataclass(frozen=True)
class Link:
    """A dependence on the owner's other cards: each one in a group adds `rate`, up to `limit`."""

    group: int  # an entry of `Player.census`
    rate: float
    limit: float


class Profile(NamedTuple):
    """What a card does for its owner."""

    steady: Worth  # each time a hero is played, each turn of a construct, or as a monster's reward
    once: Worth  # once in the game
    linked: Worth  # as `steady`, for each point of support
    link: Link


@dataclass
class Appraiser:
    """Appraises one card. The first part of it that depends on the deck is followed there during a game."""

    weights: Mapping[str, float]
    link: Link | None = None
    linked: Worth = field(default_factory=Worth)
    may_link: bool = True

    def card(self, effect: s.Effect, kind: Kind) -> Profile:
        steady, once = Worth(), Worth()
        if kind == Kind.CONSTRUCT:
            once += self.unlinked(effect.on_play)
        elif _spends_itself(effect.on_play):
            once += self.unlinked(effect.on_play)
            steady += Worth(draws=1)  # once gone, it dilutes nothing
        elif kind == Kind.MONSTER:
            steady += self._as_reward(self.clause(effect.on_play))
        else:
            steady += self.clause(effect.on_play) + Worth(
                honor=-self.weights["forced_banish"] * must_banish(effect.on_play)
            )
        for ability in effect.abilities:
            if ability.sacrifice == s.MoveThis(Zone.VOID):
                once += self.unlinked(ability.body)
            else:
                steady += self._each_turn(ability)
        return Profile(steady, once, self.linked, self.link or Link(0, 0, 0))

    def unlinked(self, clause: s.Clause) -> Worth:
        return Appraiser(self.weights, may_link=False).clause(clause)

    def use(self, ability: s.Ability) -> Worth:
        """One use of an ability, net of any other cards that it takes."""
        fodder = (ability.sacrifice,) if isinstance(ability.sacrifice, s.Move) else ()
        return self.unlinked(s.Group(fodder + ability.body.clauses))

    def _as_reward(self, worth: Worth) -> Worth:
        """A reward comes late in a turn, and only once."""
        funds, draws, thinning = (self.weights[name] for name in ("reward_funds", "reward_draw", "reward_thinning"))
        return Worth(
            worth.honor, worth.runes * funds, worth.power * funds, worth.draws * draws, worth.thinning * thinning
        )

    def _each_turn(self, ability: s.Ability) -> Worth:
        if ability.timing == Timing.ALWAYS:
            return Worth(honor=self.weights["shared_faction"])
        if ability.subject:
            return self._if_triggered(ability.subject, self.use(ability))
        if ability.condition:
            return self._if(ability.condition, self.use(ability))
        if ability.price:
            net = self.use(ability) + amount_of(ability.price.resource, -ability.price.amount)
            return self._if_worthwhile(net) * self.weights["bargain"]
        if ability.sacrifice:
            return self._if_worthwhile(self.use(ability))
        return self.clause(ability.body)

    def _if_worthwhile(self, worth: Worth) -> Worth:
        return worth * self.weights["condition_chance"] if self._late_price(worth) > 0 else Worth()

    def _late_price(self, worth: Worth) -> float:
        weights = self.weights
        funds = worth.runes * weights["rune_late"] + worth.power * weights["power_late"]
        return worth.honor + funds + worth.draws * weights["bought_card"] + worth.thinning

    def clause(self, clause: s.Clause) -> Worth:
        match clause:
            case s.Group([only]):
                return self.clause(only)
            case s.Group(clauses):
                return sum(map(self.clause, clauses), Worth())
            case s.May(body):
                worth = self.unlinked(body)
                return self.clause(body) if self._late_price(worth) > 0 else Worth()
            case s.If(test, body, otherwise):
                fallback = self.unlinked(otherwise) if otherwise else Worth()
                return fallback + self._if(test, self.unlinked(body) + fallback * -1)
            case s.IfDid(s.May(attempt), body, otherwise):
                fallback = self.unlinked(otherwise) if otherwise else Worth()
                return fallback + self._if_worthwhile(self.unlinked(s.Group((attempt, body))) + fallback * -1)
            case s.IfDid(attempt, body):
                return self.clause(attempt) + self.clause(body)
            case s.Choose(branches):
                return max(map(self.unlinked, branches), key=self._late_price) * self.weights["choice"]
            case s.EachOpponent(body):
                return Worth(honor=-self._late_price(self.unlinked(body)) * self.weights["rivalry"])
        return self._action(clause)

    def _action(self, action: s.Action) -> Worth:
        weights = self.weights
        match action:
            case s.Gain(amount, resource, per, only_for):
                return self._per(per, amount_of(resource, amount * (weights["restricted"] if only_for else 1)))
            case s.Draw(amount, per):
                return self._per(per, Worth(draws=amount))
            case s.Pay(amount, resource):
                return amount_of(resource, -amount)
            case s.Discount(amount, cards):
                return amount_of(_currency(cards), amount * weights["restricted"] * weights["discount"])
            case s.Move(amount, cards, destination):
                return self._move(cards, destination) * (TYPICAL_PILE if amount is None else amount)
            case s.Take(amount, cards, destination):
                limit = weights["free_limit"] if cards.highest_cost is None else cards.highest_cost
                share = weights["free_card"] * (1 if cards.kinds & s.OWNABLE else weights["free_defeat"])
                saved = amount_of(_currency(cards), min(limit, weights["free_limit"]) * share)
                return (saved + self._readiness(destination)) * amount
            case s.Copy(amount):
                return Worth(draws=amount * weights["copy"])
            case s.MoveIt(destination):
                return self._readiness(destination) * (weights["into_play"] if destination == Zone.PLAY else 1)
            case s.Steal(amount):
                return Worth(honor=weights["stolen_card"], draws=1) * amount
            case s.ExtraTurn():
                return Worth(draws=weights["extra_turn"])
        return Worth()

    def _readiness(self, zone: Zone) -> Worth:
        """What a card is worth for being in this zone and not in the discard pile."""
        if zone == Zone.DECK:
            return Worth(draws=self.weights["top_of_deck"])
        return Worth(draws=float(zone in (Zone.HAND, Zone.PLAY)))

    def _move(self, cards: s.Cards, destination: Zone) -> Worth:
        weights = self.weights
        if cards.zones == {Zone.ROW}:
            return Worth(honor=weights["row_banish"])
        if cards.zones == {Zone.PLAY}:
            return Worth(honor=-weights["construct_lost"]) + self._readiness(destination) * 0.5
        from_hand = Worth(draws=-weights["worst_card"] * (cards.zones == {Zone.HAND}))
        if destination == Zone.VOID:
            return from_hand + Worth(thinning=1)
        return from_hand + self._readiness(destination) * weights["condition_chance"]

    def _per(self, cards: s.Cards | None, worth: Worth) -> Worth:
        if cards is None:
            return worth
        limit = FACTIONS_IN_REACH if cards.by_faction else MOST_COUNTED
        return self._follow(cards, self._presence(cards), limit, worth, typical=1.0)

    def _if(self, test: s.Test, worth: Worth) -> Worth:
        chance = self.weights["condition_chance"]
        if test.at_most is not None or test.at_least == 0:
            return worth * chance
        return self._follow(test.cards, self._presence(test.cards) / test.at_least, 1.0, worth, chance)

    def _if_triggered(self, cards: s.Cards, worth: Worth) -> Worth:
        if cards.deed == Verb.DEFEAT:
            return worth * self.weights["defeat_chance"]
        return self._follow(cards, self._presence(cards), 1.0, worth, self.weights["condition_chance"])

    def _presence(self, cards: s.Cards) -> float:
        """The chance, for each such card owned, that one is there to be counted."""
        if cards.zones == {Zone.PLAY}:
            return self.weights["construct_presence"]
        if cards.kinds == {Kind.CONSTRUCT} or cards.deed == Verb.ACQUIRE:
            return self.weights["construct_traffic"]
        return self.weights["hero_presence"]

    def _follow(self, cards: s.Cards, rate: float, limit: float, worth: Worth, typical: float) -> Worth:
        """Tie a worth to the deck if this is the card's one link; otherwise count it at a typical strength."""
        kinds = {Kind.CONSTRUCT} if cards.zones == {Zone.PLAY} else cards.kinds & s.OWNABLE
        if not (self.may_link and kinds) or cards.name or cards.zones & s.MARKET:
            return worth * typical
        group = min(kinds) * FACTIONS + min(cards.factions) if len(cards.factions) == 1 else TRAITS + min(kinds)
        link = Link(group, rate, limit)
        if self.link not in (None, link):
            return worth * typical
        self.link = link
        self.linked += worth
        return Worth()


def _currency(cards: s.Cards) -> Resource:
    return Resource.RUNES if cards.kinds & s.OWNABLE else Resource.POWER


def _spends_itself(body: s.Group) -> bool:
    return s.MoveThis(Zone.VOID) in body.clauses


def must_banish(body: s.Group) -> bool:
    return any(
        isinstance(clause, s.Move) and clause.destination == Zone.VOID and Zone.ROW not in clause.cards.zones
        for clause in body.clauses
    )


def order_of(body: s.Clause) -> Order:
    """When in a turn an effect that is not simple does most good."""
    clauses = list(s.walk(body))
    moves = [clause for clause in clauses if isinstance(clause, s.Move)]
    counts = any(isinstance(clause, s.If) or getattr(clause, "per", None) for clause in clauses)
    if any(isinstance(clause, s.Choose) for clause in clauses):
        return Order.CHOOSES
    if any(isinstance(clause, s.Copy) for clause in clauses):
        return Order.COPIES
    if counts:
        return Order.COUNTS
    if any(getattr(clause, "destination", None) == Zone.DECK for clause in clauses):
        return Order.STACKS_DECK
    if any(Zone.HAND in move.cards.zones for move in moves):
        return Order.USES_HAND
    return Order.DRAWS if any(isinstance(clause, s.Draw) for clause in clauses) else Order.OTHER
