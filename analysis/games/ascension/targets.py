"""The targets that only Ascension has: even factions, and cards on their cost curves."""

import numpy as np

from analysis.experiments.targets import Gauge, Target
from analysis.games.ascension.study import factions, gifts, prices
from analysis.sampler import Experiment, Played, Sampler
from analysis.stats.jackknife import Array
from analysis.store.results import POINTS, RATE
from simcore.games.ascension.data.comparing import is_built_in
from simcore.problems import fold, refuse, unknown
from simcore.setups import Setup

CURVE_DEALS, PILOT_DEALS = 6_000, 200


class Factions(Target):
    """The factions are as good as each other to commit to."""

    kind = "factions"

    def __init__(self, sampler: Sampler, setup: Setup, rest: str, place: str) -> None:
        self.names, self.players = factions.in_play(setup), setup.players
        if rest or len(self.names) < setup.sides or setup.policies[0].style == "random":
            raise refuse(place, "takes no value, and needs a faction for each player and a bot that can keep to one")
        if setup.sides == 1:
            raise refuse(place, "in solo play the factions do not meet, so they have no fair share to aim at")
        self.gauges = [Gauge(name, setup.players, RATE, setup.fair, sampler.tolerance) for name in self.names]
        self.cost = 3.0  # a deal has many games, but each tells of several factions

    def experiment(self, sampler: Sampler, setup: Setup, rough: bool = False) -> Experiment:
        return factions.committing(sampler, setup, self.names)


class Prices(Target):
    """Cards are on the cost curves of the baseline, by the measure that a study prices them with."""

    kind = "cards"

    def __init__(self, sampler: Sampler, setup: Setup, rest: str, place: str) -> None:
        data, self.base, self.players = setup.data, setup, setup.players
        sold = [card for card in data.cards if card.copies and card.for_sale]
        self.cards = [card for card in sold if fold(rest) in ("", fold(card.name))]
        self.cards = self.cards or [card for card in sold if fold(rest) == "new" and not is_built_in(setup.data, card)]
        if not self.cards:
            raise refuse(
                place,
                "no card is new or changed"
                if fold(rest) == "new"
                else unknown("card for sale", rest, [card.name for card in sold]),
            )
        self.gauges = [Gauge(card.name, setup.players, POINTS, 0, sampler.tolerance) for card in self.cards]
        self.cost = max(len(self.cards) / 10, 1)
        self.appraisal: prices.Appraisal | None = None

    def experiment(self, sampler: Sampler, setup: Setup, rough: bool = False) -> Experiment:
        """Near a card's values, its excess is a weighted sum of them less a constant, and so a mean over deals."""
        names = [card.name for card in self.cards]
        lines = [_line(price) for price in self._prices(sampler, setup, rough)]
        weights, constants = (np.array(part) for part in zip(*lines, strict=True))
        giving = [
            gifts.giving(sampler, setup, setup.policies[0], stage, [[name] for name in names]) for stage in gifts.STAGES
        ]

        def play(deals: range) -> Played:
            played = [experiment.play(deals) for experiment in giving]
            honor = np.stack([each.observations[:, :, gifts.HONOR] for each in played], axis=-1)
            for stage in range(1, len(giving)):
                honor[..., stage] = np.where(np.isnan(honor[..., stage]), honor[..., stage - 1], honor[..., stage])
            excess = (honor * weights).sum(axis=-1) - constants
            return Played(excess, *np.sum([each[1:] for each in played], axis=0).tolist())

        return Experiment(
            ("prices", *(each.name for each in giving)), play, min(experiment.chunk for experiment in giving)
        )

    def _prices(self, sampler: Sampler, setup: Setup, rough: bool) -> list[prices.Price | None]:
        """Of the cards as this setup has them. Their values are the baseline's, or else a first few deals'."""
        if not self.appraisal:
            deals = sampler.budget(CURVE_DEALS, fewest=PILOT_DEALS)
            self.appraisal = prices.appraise(
                sampler, self.base, prices.pricing_game(sampler, self.base), self.cards, deals
            )
        found = [self.appraisal.price(setup.data.by_name[fold(card.name)]) for card in self.cards]
        if rough:
            return found
        names = [card.name for card in self.cards]
        stages = [gifts.measure_stage(sampler, setup, stage, names, range(PILOT_DEALS)) for stage in gifts.STAGES]
        return [price and price._replace(honor=prices.by_stage(stages, price.card.name)) for price in found]


def _line(price: prices.Price | None) -> tuple[Array, float]:
    if not (price and np.isfinite(price.honor.variance).all()):
        return np.zeros(len(gifts.STAGES)), np.nan
    curve, cost = price.curve, price.card.full_cost
    shares, exchange = curve.stage_shares(price.honor, cost), float(curve.exchange.value)
    return shares * exchange, (
        float(shares @ price.honor.value) - (curve.surplus(price.honor, cost).value or 0)
    ) * exchange
