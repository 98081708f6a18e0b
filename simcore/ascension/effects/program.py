"""The tables that effects are compiled into, and the selectors and tests among them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from simcore.ascension.effects import syntax as s
from simcore.ascension.kernel.codes import FACTIONS, NO_CARD, Faction, Kind, Op, Zone
from simcore.ascension.kernel.data import ANY_PARITY, NO_SELECTOR, NO_TEST
from simcore.kernel.records import as_set
from simcore.problems import fold

UNBOUNDED = 1 << 30

Fields = dict[str, Any]  # of one kernel record; what is left out is 0


def traits(kinds: Iterable[int], factions: Iterable[int]) -> int:
    return as_set(kind * FACTIONS + faction for kind in kinds for faction in factions)


@dataclass
class Program:
    """All the effects of a game, compiled. Entry 0 of the steps, selectors and tests stands for none."""

    card_ids: Mapping[str, int]  # by folded name
    namesakes: Mapping[str, int]  # the first card that has the same printed name, by either name folded
    gems_are_cards: bool = False  # whether "a card" in hand can be a soul gem
    unite_needs_hero: bool = True
    steps: list[Fields] = field(default_factory=lambda: [{"op": Op.END}])
    selectors: list[Fields] = field(default_factory=lambda: [{}])
    tests: list[Fields] = field(default_factory=lambda: [{}])
    cards: list[Fields] = field(default_factory=list)  # the fields of each `Card` that point into the rest
    abilities: list[Fields] = field(default_factory=list)
    # For the policies: the ability behind each of the above, and what saying yes at a step sets off.
    ability_trees: list[s.Ability] = field(default_factory=list)
    stakes: dict[int, s.Clause] = field(default_factory=dict)

    def uses(self, *ops: Op) -> bool:
        return any(step["op"] in ops for step in self.steps)

    def selector(self, cards: s.Cards | None, counted: bool = False) -> int:
        """A selector that is `counted` takes a construct for as many as it counts as."""
        if cards is None:
            return NO_SELECTOR
        gems = self.gems_are_cards and cards.kinds == s.ANY_KIND and Zone.HAND in cards.zones
        by_cost = cards.lowest_cost or cards.highest_cost is not None or cards.parity is not None
        selector = {
            "traits": traits(cards.kinds | ({Kind.SOUL_GEM} if gems else set()), cards.factions or Faction),
            "narrow": bool(by_cost or cards.name or cards.trophy),
            "lowest_cost": cards.lowest_cost,
            "highest_cost": UNBOUNDED if cards.highest_cost is None else cards.highest_cost,
            "parity": ANY_PARITY if cards.parity is None else cards.parity,
            "card": self.namesakes[fold(cards.name)] if cards.name is not None else NO_CARD,
            "zones": as_set(cards.zones or Zone),
            "verb": cards.deed or 0,
            "weighted": counted and cards.zones == s.IN_PLAY,
        }
        plain = ("other", "tally", "by_faction", "trophy", "covering", "adjacent", "extreme")
        return _index_in(self.selectors, selector | {name: getattr(cards, name) for name in plain})

    def test(self, test: s.Test | None, counted: bool = True) -> int:
        if test is None:
            return NO_TEST
        at_most = UNBOUNDED if test.at_most is None else test.at_most
        fields = {"selector": self.selector(test.cards, counted), "at_least": test.at_least, "at_most": at_most}
        return _index_in(self.tests, fields)


def _index_in(table: list[Fields], fields: Fields) -> int:
    if fields not in table:
        table.append(fields)
    return table.index(fields)
