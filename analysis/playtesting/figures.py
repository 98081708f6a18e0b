"""The figures that a table and a simulation are compared by, and the verdict on each."""

import math
from collections.abc import Mapping, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import scipy

from analysis.playtesting.records import Games, margins
from analysis.stats.estimates import Estimate, Sums, Z, mean, rate
from analysis.stats.jackknife import Array
from analysis.store.results import NUMBER, RATE, Row
from simcore.arena import Outcomes

AGREES, DIFFERS, TOO_FEW = "agrees", "differs", "too few games"
# The chance of any false "differs" is 5%. The win rates are what matters most, and get the larger part.
FALSE_ALARMS = {RATE: 0.035, NUMBER: 0.015}
NEAR_MEAN, NEAR_SPREAD = 0.1, 0.5  # a number agrees within the larger of these shares of its mean and its deviation
LARGEST_TILT = 200.0

Normal = NormalDist()


class Figure(NamedTuple):
    name: str
    unit: str


Samples = Mapping[Figure, Array]  # a value for each game that gives one


def simulated(outcomes: Outcomes) -> Games:
    ended = ~outcomes.capped
    wins, scores = outcomes.wins[ended], outcomes.scores[ended].astype(float)
    winning = np.take_along_axis(scores, wins.argmax(axis=1)[:, None], 1)[:, 0]
    return Games(wins, scores, scores, winning, margins(scores), outcomes.rounds[ended].astype(float))


def samples_of(games: Games, sides: Sequence[str], unequal: bool) -> dict[Figure, Array]:
    """Of two sides, the second's win rate is the first's again."""
    names = [side.capitalize() for side in sides]
    columns = {
        Figure(f"{name} wins", RATE): games.wins[:, at]
        for at, name in enumerate(names[: 1 if len(names) == 2 else None])
    }
    if unequal:
        complete = games.scores + 0 * games.all_scores[:, :1]  # a score is often noted only for the winner
        columns |= {Figure(f"{name}'s score", NUMBER): complete[:, at] for at, name in enumerate(names)}
    columns[Figure("Mean score", NUMBER)] = games.all_scores.mean(axis=1)
    if len(sides) > 1:
        columns[Figure("Winning score", NUMBER)] = games.winning_score
        columns[Figure("Winning margin", NUMBER)] = games.margin
    columns[Figure("Rounds", NUMBER)] = games.rounds
    return {figure: values[~np.isnan(values)] for figure, values in columns.items()}


def estimate_of(values: Array, unit: str) -> Estimate:
    games, total = len(values), float(values.sum())
    return (rate if unit == RATE else mean)(Sums(games, total, games, float(values @ values), total, games))


def surprise(noted: Array, model: Array) -> float:
    """How far out the table's mean is among means of as many simulated games, as a normal deviate.

    It is the saddlepoint approximation, which also holds for a few games and for a skewed figure such as a margin.
    """
    values, counts = np.unique(model, return_counts=True)
    games, spread = 1 / (1 / len(noted) + 1 / len(model)), model.std()
    if not spread:
        return 0.0 if noted.mean() == model[0] else math.inf
    gaps, shares = (values - noted.mean()) / spread, counts / len(model)
    if gaps[0] >= 0 or gaps[-1] <= 0:  # no simulated game was further out
        chance = (shares[np.abs(gaps) < 1e-9].sum() or 1 / len(model)) ** len(noted) / 2
        return -Normal.inv_cdf(max(chance, 1e-300))

    def weights(tilt: float) -> Array:
        tilted: Array = scipy.special.softmax(tilt * gaps + np.log(shares))
        return tilted

    bounds = -LARGEST_TILT, LARGEST_TILT
    tilt = scipy.optimize.minimize_scalar(lambda t: scipy.special.logsumexp(t * gaps, b=shares), bounds=bounds)
    w, u = math.sqrt(max(-2 * games * tilt.fun, 0)), abs(tilt.x) * math.sqrt(games * weights(tilt.x) @ gaps**2)
    return w if w < 1 or not u else max(w + math.log(u / w) / w, 0)


def compared(figure: Figure, noted: Array, model: Array, among: int, tolerance: float) -> Row:
    """As one `among` so many figures of its unit. `tolerance` is for a win rate."""
    near = tolerance if figure.unit == RATE else max(NEAR_MEAN * abs(model.mean()), NEAR_SPREAD * model.std())
    enough, gap = Normal.inv_cdf(1 - FALSE_ALARMS[figure.unit] / among / 2), abs(noted.mean() - model.mean())
    spread, far = max(model.std(), noted.std()), surprise(noted, model)
    # A few games that all went one way show no spread, so a rate goes by its Wilson interval too.
    table = estimate_of(noted, figure.unit)
    ends = [abs(end - model.mean()) for end in (table.low, table.high) if end is not None and figure.unit == RATE]
    reach = max([gap + Z * spread * math.sqrt(1 / len(noted) + 1 / len(model)), *ends])
    verdict = AGREES if reach <= near else DIFFERS if far > enough else TOO_FEW
    # With so many, any gap is either beyond chance or clearly small.
    needed = math.ceil(((Z + enough) * spread / near) ** 2) if near else 0
    return {
        "name": figure.name,
        "unit": figure.unit,
        "games": len(noted),
        "table": table,
        "simulation": estimate_of(model, figure.unit),
        "within": float(near),
        "verdict": verdict,
        "more_games": max(needed - len(noted), 1) if verdict == TOO_FEW else 0,
    }


def misfit(noted: Samples, model: Samples) -> float:
    """The squared gaps between the means, each in standard errors. About 1 for each figure is a perfect fit."""
    pairs = [(values, model[figure]) for figure, values in noted.items() if len(values) and len(model[figure])]
    gaps = (
        (one.mean() - other.mean()) ** 2 / (max(other.var(), one.var()) or 1) / (1 / len(one) + 1 / len(other))
        for one, other in pairs
    )
    return float(sum(gaps))
