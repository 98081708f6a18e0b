"""The units in which a policy reckons what a card does."""

from dataclasses import dataclass
from operator import add
from typing import NamedTuple

from simcore.games.ascension.rules.codes import Resource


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
