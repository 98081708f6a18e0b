"""All that a policy's weights make of a game's cards, abilities and questions, as arrays."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, cast

import numpy as np

from simcore.games.ascension.bots.appraising.cards import Appraiser, banishes_itself
from simcore.games.ascension.bots.appraising.counters import counter_worths
from simcore.games.ascension.bots.appraising.together import Appraisal, Weights, appraised
from simcore.games.ascension.bots.appraising.worths import Link, Profile, Worth
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.rules.codes import Verb
from simcore.games.ascension.rules.instructions import Tenure

PARTS = tuple(vars(Worth()))
CARD_FIGURES = 5 * len(PARTS) + len(vars(Link(0, 0, 0))) + 3

Array = Any


class Figures(NamedTuple):
    """Each number in these is an array, with an entry for each card, ability or stake."""

    profiles: Profile
    boosts: Array  # what reaching its energy brings
    self_banishes: Array  # what it gives by banishing itself
    farewells: Array  # what being banished does
    uses: Worth  # of each ability
    rests: Worth  # of each ability, beyond the step that it opens with
    stakes: Worth
    counters: Mapping[str, Worth]


class Figuring:
    def __init__(
        self,
        data: Data,
        bonuses: Sequence[s.Clause],
        abilities: Sequence[s.Ability],
        rests: Sequence[s.Clause],
        stakes: Sequence[s.Clause],
    ) -> None:
        self.data, self.abilities = data, len(abilities)
        self.cards: list[Appraisal] = [
            partial(self._card, card, bonus, banishes_itself(card.tree), [*filter(_is_farewell, card.tree.abilities)])
            for card, bonus in zip(data.cards, bonuses, strict=True)
        ]
        self.others: list[Appraisal] = [partial(self._use, ability) for ability in abilities]
        self.others += (partial(self._rest, rest) for rest in rests)
        self.others += (partial(self._stake, stake) for stake in stakes)

    def under(self, policies: Sequence[Weights]) -> Iterator[Figures]:
        counters = [counter_worths(self.data, weights) for weights in policies]
        policies = [
            {**weights, **{f"{name} {part}": getattr(worth, part) for name, worth in worths.items() for part in PARTS}}
            for weights, worths in zip(policies, counters, strict=True)
        ]
        cards, others = appraised(self.cards, CARD_FIGURES, policies), appraised(self.others, len(PARTS), policies)
        for of_cards, of_others, worths in zip(cards, others, counters, strict=True):
            rows = iter(of_cards)
            steady, once, linked, lasting, parting = (Worth(*(next(rows) for _ in PARTS)) for _ in range(5))
            *link, boosts, self_banishes, farewells = rows
            uses, rests, stakes = (Worth(*each) for each in np.hsplit(of_others, [self.abilities, 2 * self.abilities]))
            profiles = Profile(steady, once, linked, Link(*link), lasting, parting)
            yield Figures(profiles, boosts, self_banishes, farewells, uses, rests, stakes, worths)

    def _appraiser(self, weights: Weights) -> Appraiser:
        counters = {name: Worth(*(weights[f"{name} {part}"] for part in PARTS)) for name in self.data.counters}
        return Appraiser(weights, self.data, counters=counters)

    def _card(
        self, card: Card, bonus: s.Clause, spent: bool, farewells: Sequence[s.Ability], weights: Weights
    ) -> Sequence[float]:
        steady, once, linked, link, lasting, parting = self._appraiser(weights).card(card)
        appraiser = self._appraiser(weights)
        return [
            *(part for worth in (steady, once, linked, lasting, parting) for part in worth.parts()),
            *vars(link).values(),
            appraiser.late_price(appraiser.unlinked(bonus)) if bonus != s.Group() else 0,
            appraiser.late_price(once) if spent else 0,
            sum(appraiser.late_price(appraiser.use(ability)) for ability in farewells),
        ]

    def _use(self, ability: s.Ability, weights: Weights) -> Sequence[float]:
        return self._appraiser(weights).use(ability).parts()

    def _rest(self, rest: s.Clause, weights: Weights) -> Sequence[float]:
        """Energy that is spent from a trophy counts for what it would set off just then."""
        return self._stake(rest, ChainMap({"energy": 0.0}, cast(dict[str, float], weights)))

    def _stake(self, stake: s.Clause, weights: Weights) -> Sequence[float]:
        return self._appraiser(weights).unlinked(stake).parts()


def _is_farewell(ability: s.Ability) -> bool:
    return ability.tenure == Tenure.LEAVING and ability.subject is not None and ability.subject.deed == Verb.BANISH
