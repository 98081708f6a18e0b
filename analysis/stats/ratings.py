"""Ratings from duels, by the Bradley-Terry-Luce model: a seat wins in proportion to its policy's strength."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
import scipy
from numpy.typing import NDArray
from scipy.special import expit, log_expit, stdtrit

from analysis.stats.estimates import CONFIDENCE, NO_DATA, Estimate

ELO_SCALE = 400 / math.log(10)  # 400 points are ten times the strength

Array = NDArray[np.float64]


def comparable(pairs: Sequence[tuple[int, int]], won: Array, played: Array) -> NDArray[np.bool_]:
    """The largest group of policies that wins and losses link both ways. Any other is infinitely far from it."""
    a, b = np.array(pairs).T
    beaten = np.zeros((max(*a, *b) + 1,) * 2, bool)
    beaten[a, b] |= won > 0
    beaten[b, a] |= won < played
    components = scipy.sparse.csgraph.connected_components(beaten, connection="strong")[1]
    return np.asarray(components == np.bincount(components).argmax())


def ratings(pairs: Sequence[tuple[int, int]], wins: Array, games: Array, players: int, anchor: int) -> list[Estimate]:
    """The rating of each policy that is `comparable`, with the anchor's at 0.

    `wins` and `games` have a row for each pair (A, B), of one A among B's, and a column for each group of deals.
    The interval is the jackknife's over those groups, which allows for all pairs having played the same deals.
    """
    a, b = np.array(pairs).T
    wins, games = wins[:, games.any(axis=0)], games[:, games.any(axis=0)]
    won, played, groups = wins.sum(axis=1), games.sum(axis=1), games.shape[1]
    linked = comparable(pairs, won, played)
    if not groups:
        return [NO_DATA] * len(linked)
    counted = linked[a] & linked[b]

    def fit(won: Array, played: Array) -> Array:
        strengths = _strengths(a, b, won * counted, played * counted, players)
        in_points: Array = ELO_SCALE * (strengths - strengths[anchor])
        return in_points

    values = fit(won, played)
    others = np.array([fit(won - wins[:, group], played - games[:, group]) for group in range(groups)])
    halves = stdtrit(groups - 1, (1 + CONFIDENCE) / 2) * np.sqrt((groups - 1) * others.var(axis=0))
    sizes = [int(played[(a == index) | (b == index)].sum()) for index in range(len(linked))]
    bounds = np.array([values - halves, values + halves]).T.tolist() if groups > 1 else [(None, None)] * len(linked)
    return [
        Estimate(value, low, high, size) if rated else NO_DATA
        for value, (low, high), size, rated in zip(values.tolist(), bounds, sizes, linked, strict=True)
    ]


def _strengths(a: NDArray[np.int64], b: NDArray[np.int64], won: Array, played: Array, players: int) -> Array:
    """Their logarithms, by maximum likelihood."""
    count, total = max(*a, *b) + 1, max(played.sum(), 1)

    def loss(strengths: Array) -> tuple[float, NDArray[Any]]:
        odds = strengths[a] - strengths[b] - math.log(players - 1)
        surprise = (played * expit(odds) - won) / total
        likelihood = (won * log_expit(odds) + (played - won) * log_expit(-odds)).sum() / total
        return -likelihood, np.bincount(a, surprise, count) - np.bincount(b, surprise, count)

    return np.asarray(
        scipy.optimize.minimize(loss, np.zeros(count), jac=True, method="BFGS", options={"gtol": 1e-10}).x
    )
