"""The units in which a policy reckons what a card does, and the counts and conditions that depend on the deck."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from operator import add
from typing import NamedTuple

from simcore.games.ascension.data.model import Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import ENERGY_GROUP, FACTIONS, TRAITS, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.instructions import Audience, Measure, Tally

MOST_COUNTED = 6.0  # support beyond this many cards is not relied on
FACTIONS_IN_REACH = 2.5
TYPICAL_HONOR = 1.5  # printed on a card
TYPICAL_COST = 4
TYPICAL_COUNTS = {Measure.HIGHEST_COST: TYPICAL_COST, Measure.TOTAL_HONOR: 9}
TYPICAL_TALLIES = {Tally.ROLLED: 3.5, Tally.THAT_MANY: 2, Tally.GAINED: 3, Tally.DRAWN: 1}
# The weight that gives the chance of a condition.
CHANCES = {Tally.DAY: "sky_chance", Tally.NIGHT: "sky_chance"}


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

    group: int  # an entry of `DeckSummary.census`
    rate: float
    limit: float
    threshold: int = 0  # with one, `rate` gives a mean, and the support is the chance of reaching this


class Profile(NamedTuple):
    """What a card does for its owner."""

    steady: Worth  # each time a hero is played, each turn of a construct, or as a monster's reward
    once: Worth  # once in the game
    linked: Worth  # as `steady`, for each point of support
    link: Link
    lasting: Worth  # in each turn after a monster is defeated
    parting: Worth  # the part of `steady` that a construct gives by leaving play


@dataclass
class Linker:
    """The first part of a card that depends on the deck is followed there during a game."""

    weights: Mapping[str, float]
    data: Data
    may_link: bool = True
    link: Link | None = None
    linked: Worth = field(default_factory=Worth)
    counters: Mapping[str, Worth] = field(default_factory=dict)  # what one of each name is worth

    def _per(self, cards: s.Cards | None, worth: Worth) -> Worth:
        if cards is None:
            return worth
        if cards.tally == Tally.ENERGY:
            return self._tie(Link(ENERGY_GROUP, self.weights["energy_presence"], MOST_COUNTED), worth, typical=1.0)
        worth *= 1 / cards.every
        if cards.tally == Tally.ITS_REWARD:
            return worth * (TYPICAL_COST - 1)
        if cards.tally in TYPICAL_TALLIES:
            return worth * TYPICAL_TALLIES[cards.tally]
        if cards.tally in (Tally.ITS_HONOR, Tally.UNDER):
            return worth * TYPICAL_HONOR
        if cards.tally in (Tally.ITS_COST, Tally.HOLDING) or cards.measure in TYPICAL_COUNTS:
            return worth * TYPICAL_COUNTS.get(cards.measure, TYPICAL_COST)
        limit = FACTIONS_IN_REACH if cards.measure else MOST_COUNTED
        limit = limit if cards.most is None else min(limit, cards.most * cards.every)
        return self._follow(cards, self._presence(cards), limit, worth, typical=1.0)

    def _if(self, test: s.Test, worth: Worth) -> Worth:
        chance = self.weights[CHANCES.get(test.cards.tally, "condition_chance")]
        if Zone.EVENT in test.cards.zones:
            return worth * self.weights["event_chance"]
        if (
            test.cards.tally not in (Tally.CARDS, Tally.DEEDS)
            or test.at_most is not None
            or test.at_least == 0
            or test.cards.margin
        ):
            return worth * chance
        return self._follow(test.cards, self._presence(test.cards) / test.at_least, 1.0, worth, chance)

    def _if_energized(self, energy: int, worth: Worth) -> Worth:
        link = Link(ENERGY_GROUP, self.weights["energy_presence"], 1.0, energy)
        return self._tie(link, worth, self.weights["condition_chance"] ** (energy / 2))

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
        kinds = {Kind.CONSTRUCT} if cards.zones == {Zone.PLAY} else cards.kinds & s.OWNABLE
        kinds = kinds if cards.factions <= set(self.data.vocabulary.factions) else set()
        if not kinds or cards.name or cards.whose != Audience.OWN or cards.zones & (s.MARKET | {Zone.HOARD, Zone.VOID}):
            return worth * typical
        group = (
            min(kinds) * FACTIONS + self.data.vocabulary.factions.index(min(cards.factions)) + 1
            if len(cards.factions) == 1
            else TRAITS + min(kinds)
        )
        return self._tie(Link(group, rate, limit), worth, typical)

    def _tie(self, link: Link, worth: Worth, typical: float) -> Worth:
        """Tie a worth to the deck if this is the card's one link; otherwise count it at a typical strength."""
        if not self.may_link or self.link not in (None, link):
            return worth * typical
        self.link = link
        self.linked += worth
        return Worth()
