"""The tables that effects are compiled into, and the selectors and tests among them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import FACTIONS, NO_CARD, Faction, Kind, Verb, Zone
from simcore.games.ascension.rules.data import ANY_PARITY, NO_SELECTOR, NO_TEST
from simcore.games.ascension.rules.instructions import Op
from simcore.kernel.records import as_set
from simcore.problems import fold

UNBOUNDED = 1 << 30

Fields = dict[str, Any]  # of one kernel record; what is left out is 0
END: Fields = {"op": Op.END, "card": NO_CARD}
# NO_STEP, OWN_EFFECT_STEP and REFILL_STEP.
OWN_STEPS = [END, END | {"op": Op.OWN_EFFECT, "last": True}, END, END | {"op": Op.REFILL, "last": True}, END]


def traits(kinds: Iterable[int], factions: Iterable[int]) -> int:
    return as_set(kind * FACTIONS + faction for kind in kinds for faction in factions)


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
    gems_are_cards: bool = False  # whether "a card" in hand can be a soul gem
    unite_needs_hero: bool = True
    steps: list[Fields] = field(default_factory=lambda: [*OWN_STEPS])
    selectors: list[Fields] = field(default_factory=lambda: [{}])
    tests: list[Fields] = field(default_factory=lambda: [{}])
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

    def selector(self, cards: s.Cards | None, counted: bool = False) -> int:
        """A selector that is `counted` takes a construct for as many as it counts as."""
        if cards is None:
            return NO_SELECTOR
        kinds = set(cards.kinds)
        if self.gems_are_cards and cards.kinds == s.ANY_KIND and Zone.HAND in cards.zones:
            kinds.add(Kind.SOUL_GEM)
        if cards.kinds >= s.OWNABLE:
            kinds.add(Kind.VISION)
        by_cost = cards.lowest_cost or cards.highest_cost is not None or cards.parity is not None
        verbs = [cards.deed or Verb.ACQUIRE, *[Verb.DEFEAT] * cards.or_defeat]
        verbs += [Verb.SPEND_TROPHY] * (cards.deed == Verb.BANISH)  # a trophy is spent by banishing it
        selector = {
            "traits": traits(kinds, cards.factions or Faction),
            "narrow": bool(by_cost or cards.name or cards.tags or cards.lacks),
            "lowest_cost": cards.lowest_cost,
            "highest_cost": UNBOUNDED if cards.highest_cost is None else cards.highest_cost,
            "parity": ANY_PARITY if cards.parity is None else cards.parity,
            "card": self.namesakes[fold(cards.name)] if cards.name is not None else NO_CARD,
            "other_card": self.namesakes[fold(cards.other_name)] if cards.other_name is not None else NO_CARD,
            "tags": as_set(cards.tags),
            "lacks": as_set(cards.lacks),
            "zones": as_set(cards.zones or Zone),
            "verbs": as_set(verbs),
            "weighted": counted and cards.zones == s.IN_PLAY,
        }
        plain = ("other", "tally", "measure", "whose", "resource", "covering", "adjacent", "extreme")
        return self._index_in(self.selectors, selector | {name: getattr(cards, name) for name in plain})

    def test(self, test: s.Test | None, counted: bool = True) -> int:
        if test is None:
            return NO_TEST
        at_most = UNBOUNDED if test.at_most is None else test.at_most
        fields = {"selector": self.selector(test.cards, counted), "at_least": test.at_least, "at_most": at_most}
        return self._index_in(self.tests, fields | {"further": self.test(test.further), "either": test.either})

    def named(self, cards: s.Cards) -> int:
        name = fold(cards.name or "")
        return self.card_ids.get(name) or self.namesakes[name]

    def _index_in(self, table: list[Fields], fields: Fields) -> int:
        place = self.places.setdefault(tuple(fields.items()), len(table))
        table += [fields] * (place == len(table))
        return place
