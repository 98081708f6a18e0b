"""Turns a policy's weights into the worth of each card, bonus and command, for each race."""

from collections.abc import Sequence
from statistics import fmean, pvariance
from typing import Any, get_type_hints

import numpy as np
from numpy.typing import NDArray

from simcore.games.giants.bots.kernel import tables
from simcore.games.giants.bots.policy_files import default_weights
from simcore.games.giants.data.checks import cards_meant
from simcore.games.giants.data.model import RACES, Components, Race, read_face
from simcore.games.giants.effects import parser
from simcore.games.giants.rules.codes import Bonus, Command, Counted, Op
from simcore.policies import RolePolicy, Weights

KERNEL_WEIGHTS = list(get_type_hints(tables.Weights))


class PolicyPacker:
    def __init__(self, game: Components, players: int, distances: NDArray[np.int64]) -> None:
        self.game, self.played, self.distances = game, game.played(players), distances
        self.dice = [_average(die) for die in (*(race.die for race in game.races.values()), game.dice.standard)]
        self.boosts = [parser.boosts(card.effect) for card in game.cards().values()]
        self.payments = {name: _payments(game, race) for name, race in game.races.items()}

    def races(self, bot: RolePolicy) -> list[dict[str, Any]]:
        return [
            self._policy(race, bot.weights[race]) | {"random": bot.style == "random"}
            if race in self.played
            else self._policy(race, default_weights()[race])
            for race in RACES
        ]

    def _policy(self, race: str, weights: Weights) -> dict[str, Any]:
        bonuses = self._bonuses(weights)
        cards = [
            max(weights["resource"], weights["keeping"] * sum(bonuses[boost.bonus] * boost.amount for boost in boosts))
            + weights["payment"] * (points + tokens * weights["story_token"])
            for boosts, (points, tokens) in zip(self.boosts, self.payments[race], strict=True)
        ]
        return {
            "weights": {name: weights[name] for name in KERNEL_WEIGHTS},
            "favour": [weights.get(f"play_{command.name.lower()}", 0) for command in Command],
            "cards": cards,
            "bonuses": bonuses,
            "fading": 1 / (1 + abs(weights["fading"]) * self.distances),
            "forces": np.arange(self.game.rules.max_dice + 1) / self.game.rules.max_dice,
            "dice": self.dice,
        }

    def _bonuses(self, weights: Weights) -> dict[int, float]:
        die = self.dice[-1]["hits"] * weights["hit"] + self.dice[-1]["blocks"] * weights["block"]
        return {
            Bonus.MANEUVERS: 3 * weights["effort"],
            Bonus.PLUNDER: 2 * weights["resource"],
            Bonus.TRADE: weights["resource"],
            Bonus.RECRUIT_POINTS: weights["recruit_point"],
            Bonus.SPELLS: weights["spell"],
            Bonus.GIANTSLAYER_ACTIONS: weights["resource"],
            Bonus.DICE: die,
            Bonus.ENEMY_DICE: die,
            Bonus.REROLLS: die / 2,
            Bonus.WOUNDS: 2 * weights["hit"],
            Bonus.HITS: weights["hit"],
            Bonus.BLOCKS: weights["block"],
            Bonus.ARCANE_TO_HITS: weights["hit"],
            Bonus.ARCANE_TO_BLOCKS: weights["block"] / 2,
        }


def _average(die: Sequence[str]) -> dict[str, float]:
    hits, blocks, arcane = zip(*map(read_face, die), strict=True)
    return {"hits": fmean(hits), "blocks": fmean(blocks), "arcane": fmean(arcane), "variance": pvariance(hits)}


def _payments(game: Components, race: Race) -> list[tuple[int, int]]:
    """The points and story tokens that the race's own command gives for each card, as Chief Guh does for Food."""
    clauses = parser.effect(race.unique_command.effect)
    paid = {card for clause in clauses if clause.cards for card in cards_meant(game, clause.cards)}
    paying = [clause for clause in clauses if clause.per and clause.per.what == Counted.PAID]
    points, tokens = (sum(clause.amount for clause in paying if clause.op == op) for op in (Op.POINTS, Op.STORY_TOKENS))
    return [(points, tokens) if card in paid else (0, 0) for card in game.cards()]
