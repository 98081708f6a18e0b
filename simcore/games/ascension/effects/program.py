"""The tables that effects are compiled into, and the selectors and tests among them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import FACTIONS, NO_CARD, Kind, Resource, Verb, Zone
from simcore.games.ascension.rules.data import ANY_PARITY, NO_SELECTOR, NO_TEST
from simcore.games.ascension.rules.instructions import Op
from simcore.kernel.records import as_set
from simcore.problems import fold

UNBOUNDED = 1 << 30

Fields = dict[str, Any]  # of one kernel record; what is left out is 0
END: Fields = {"op": Op.END, "card": NO_CARD}
# NO_STEP, OWN_EFFECT_STEP and REFILL_STEP.
OWN_STEPS = [END, END | {"op": Op.RESOLVE, "last": True}, END, END | {"op": Op.REFILL, "last": True}, END]


def traits(kinds: Iterable[int], factions: Iterable[int] = range(FACTIONS)) -> int:
    return as_set(kind * (kind < Kind.EVENT) * FACTIONS + faction for kind in kinds for faction in factions)


class Stake(NamedTuple):
    """What saying yes at a step sets off. That of a pick is what follows it."""

    clause: s.Clause
    start: int  # its first step, or NO_STEP after a pick
    is_branch: bool = False


@dataclass
class Program:
    """All the effects of a game, compiled. Entry 0 of the steps, selectors and tests stands for none."""

    card_ids: Mapping[str, int]  # by folded name
    namesakes: Mapping[str, int]  # the first card that has the same printed name, by either name folded
    factions: Sequence[str]  # numbered from 1 in this order
    counters: Sequence[str]  # and these from 0
    gems_are_cards: bool = False  # whether "a card" in hand can be a soul gem
    unite_needs_hero: bool = True
    steps: list[Fields] = field(default_factory=lambda: [*OWN_STEPS])
    selectors: list[Fields] = field(default_factory=lambda: [{}])
    tests: list[Fields] = field(default_factory=lambda: [{}])
    names: list[int] = field(default_factory=list)
    seats: list[Fields] = field(default_factory=list)  # the fields of each `Bonus` that point into the rest
    cards: list[Fields] = field(default_factory=list)  # the fields of each `Card` that point into the rest
    abilities: list[Fields] = field(default_factory=list)
    # For the policies: the syntax that the above came from, with each clause beside the number of its card.
    ability_trees: list[s.Ability] = field(default_factory=list)
    clauses: dict[int, tuple[int, s.Clause]] = field(default_factory=dict)  # by step: actions, "may" and "choose"
    first_steps: dict[tuple[int, s.Clause], int] = field(default_factory=dict)  # of each action
    stakes: dict[int, Stake] = field(default_factory=dict)
    places: dict[object, int] = field(default_factory=dict)  # of the selectors and tests so far

    def uses(self, *ops: Op) -> bool:
        return any(step["op"] in ops for step in self.steps)

    def faction_codes(self, names: Iterable[str]) -> list[int]:
        return [code for code, name in enumerate(self.factions, 1) if name in names or s.EVERY_FACTION in names]

    def traits(self, kinds: Iterable[Kind], factions: frozenset[str]) -> int:
        """With no faction, any will do."""
        return traits(kinds, self.faction_codes(factions)) if factions else traits(kinds)

    def resource(self, holder: s.Gain | s.Pay | s.Rob | s.Mark | s.Cards) -> int:
        return holder.resource + (self.counters.index(holder.counter) if holder.resource >= Resource.COUNTER else 0)

    def selector(self, cards: s.Cards | None, counted: bool = False) -> int:
        """A selector that is `counted` takes a construct for as many as it counts as."""
        if cards is None:
            return NO_SELECTOR
        kinds = set(cards.kinds)
        if self.gems_are_cards and cards.kinds == s.ANY_KIND and Zone.HAND in cards.zones:
            kinds.add(Kind.SOUL_GEM)
        if cards.kinds >= s.OWNABLE:
            kinds.add(Kind.VISION)
        if cards.kinds == s.ANY_KIND and cards.zones == {Zone.CENTER_DECK}:
            kinds.add(Kind.EVENT)
        by_cost = cards.lowest_cost or cards.highest_cost is not None or cards.parity is not None
        verbs = [cards.deed or Verb.ACQUIRE, *[Verb.DEFEAT] * cards.or_defeat]
        verbs += [Verb.SPEND_TROPHY] * (cards.deed == Verb.BANISH)  # a trophy is spent by banishing it
        selector = {
            "traits": self.traits(kinds, cards.factions),
            "narrow": bool(by_cost or cards.names or cards.tags or cards.lacks or cards.other_factions),
            "lowest_cost": cards.lowest_cost,
            "highest_cost": UNBOUNDED if cards.highest_cost is None else cards.highest_cost,
            "parity": ANY_PARITY if cards.parity is None else cards.parity,
            "first_name": self._first_name(cards.names),
            "names": len(cards.names),
            "barred": traits(cards.kinds, self.faction_codes(cards.other_factions)),
            "tags": as_set(cards.tags),
            "lacks": as_set(cards.lacks),
            "zones": as_set(cards.zones or Zone),
            "verbs": as_set(verbs),
            "weighted": counted and cards.zones == s.IN_PLAY,
            "resource": self.resource(cards),
            "every": cards.every * (cards.every > 1 or cards.most is not None),
            "most": UNBOUNDED if cards.most is None else cards.most,
        }
        plain = (
            "other",
            "tally",
            "measure",
            "whose",
            "named",
            "rounds_up",
            "margin",
            "covering",
            "adjacent",
            "extreme",
        )
        return self._index_in(self.selectors, selector | {name: getattr(cards, name) for name in plain})

    def test(self, test: s.Test | None, counted: bool = True) -> int:
        if test is None:
            return NO_TEST
        at_least = -UNBOUNDED if test.at_most is not None and not test.at_least else test.at_least
        at_most = UNBOUNDED if test.at_most is None else test.at_most
        fields = {"selector": self.selector(test.cards, counted), "at_least": at_least, "at_most": at_most}
        return self._index_in(self.tests, fields | {"further": self.test(test.further), "either": test.either})

    def named(self, cards: s.Cards) -> int:
        name = fold(cards.name)
        return self.card_ids.get(name) or self.namesakes[name]

    def _first_name(self, names: tuple[str, ...]) -> int:
        if names not in self.places:
            self.places[names] = len(self.names)
            self.names += (self.namesakes[fold(name)] for name in names)
        return self.places[names]

    def _index_in(self, table: list[Fields], fields: Fields) -> int:
        place = self.places.setdefault(tuple(fields.items()), len(table))
        table += [fields] * (place == len(table))
        return place
