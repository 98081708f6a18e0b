"""The targets that only Ascension has: even factions, and cards on their cost curves."""

import numpy as np
import polars as pl

from analysis.experiments.targets import Gauge, Target
from analysis.lab import Experiment, Lab, Played
from analysis.ledger import POINTS, RATE
from analysis.studies.ascension import factions, gifts, prices
from simcore.ascension.exporting import is_built_in
from simcore.ascension.model import Card
from simcore.problems import fold, refuse, unknown
from simcore.setups import Setup


class Factions(Target):
    """The factions are as good as each other to commit to."""

    kind = "factions"

    def __init__(self, lab: Lab, setup: Setup, rest: str, place: str) -> None:
        self.names, self.players = factions.in_play(setup), setup.players
        if rest or len(self.names) < setup.sides or setup.policies[0].style == "random":
            raise refuse(place, "takes no value, and needs a faction for each player and a bot that can keep to one")
        if setup.sides == 1:
            raise refuse(place, "in solo play the factions do not meet, so they have no fair share to aim at")
        self.gauges = [Gauge(name, setup.players, RATE, setup.fair, lab.tolerance) for name in self.names]
        self.cost = 3.0  # a deal has many games, but each tells of several factions

    def experiment(self, lab: Lab, setup: Setup, rough: bool = False) -> Experiment:
        return factions.committing(lab, setup, self.names)


class Prices(Target):
    """Cards are on the cost curves of the baseline, each at the stage when it is then usually taken."""

    kind = "cards"

    def __init__(self, lab: Lab, setup: Setup, rest: str, place: str) -> None:
        data, self.base, self.players = setup.data, setup, setup.players
        sold = [card for card in data.cards if card.copies and prices.for_sale(data, card)]
        self.cards = [card for card in sold if fold(rest) in ("", fold(card.name))]
        self.cards = self.cards or [card for card in sold if fold(rest) == "new" and not is_built_in(setup.data, card)]
        if not self.cards:
            raise refuse(
                place,
                "no card is new or changed"
                if fold(rest) == "new"
                else unknown("card for sale", rest, [card.name for card in sold]),
            )
        self.gauges = [Gauge(card.name, setup.players, POINTS, 0, lab.tolerance) for card in self.cards]
        self.cost = max(len(self.cards) / 10, 1)
        self.stages: dict[str, prices.Stage] = {}
        self.usual: list[prices.Mix] = []

    def experiment(self, lab: Lab, setup: Setup, rough: bool = False) -> Experiment:
        if not self.stages:
            bot = self.base.policies[0]
            self.stages = {
                stage: prices.measure_stage(lab, self.base, bot, stage, self.cards) for stage in gifts.STAGES
            }
            self.usual = self._usual(lab, self.base)
        cards, mixes = self._in(setup), self.usual if rough else self._usual(lab, setup)
        found = [prices.price_at(self.stages, card, mix) for card, mix in zip(cards, mixes, strict=True)]
        par, rate = np.transpose(
            [(at.curve.at(at.card.full_cost).value, at.curve.exchange.value) if at else [np.nan] * 2 for at in found]
        )
        parts = {
            stage: places for stage in self.stages if (places := [at for at, mix in enumerate(mixes) if stage in mix])
        }
        giving = {
            stage: gifts.giving(lab, setup, setup.policies[0], stage, [[cards[at].name] for at in places])
            for stage, places in parts.items()
        }

        def play(deals: range) -> Played:
            honor, played = np.zeros((len(deals), len(cards))), {stage: giving[stage].play(deals) for stage in parts}
            for stage, places in parts.items():
                honor[:, places] += played[stage].observations[:, :, gifts.HONOR] * [mixes[at][stage] for at in places]
            return Played((honor - par) * rate, *np.sum([each[1:] for each in played.values()], axis=0).tolist())

        return Experiment(play, min(experiment.chunk for experiment in giving.values()))

    def _in(self, setup: Setup) -> list[Card]:
        return [setup.data.by_name[fold(card.name)] for card in self.cards]

    def _usual(self, lab: Lab, setup: Setup) -> list[prices.Mix]:
        engine = setup.game.engine(setup.data, setup.policies)
        played, tables = engine.play(lab.seed, lab.budget(engine.games_per_chunk))
        lab.count(len(played), 0)
        takes = pl.DataFrame(tables["events"]).filter(pl.col("action").is_in(["acquire", "defeat"]))
        turns = dict(takes.group_by("card").agg(pl.col("turn").mean()).iter_rows())
        return [
            prices.mix_at(self.stages, prices.usual_turn(setup.data, card, self.stages, turns))
            for card in self._in(setup)
        ]
