"""What the stand-ins leave open: many games' worth of values are drawn, and each is played for a while.

A first set of draws looks for the values that matter. A fresh one measures those, and gives the ranges.
"""

import json
import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import scipy

from analysis.progress import Forecast
from analysis.sampler import FEWEST_DEALS, FRESH, Played
from analysis.stats.estimates import CONFIDENCE, NO_DATA, Estimate, student, verdict
from analysis.stats.jackknife import Array, average
from analysis.store.results import POINTS, RATE, Row
from analysis.studies.context import Context
from analysis.studies.robustness import NEARLY_ALL, share_of, side_of, without_luck
from simcore.arena import Match
from simcore.games.giants.arena import Arena
from simcore.games.giants.data.drawing import Drawer, Unknown
from simcore.games.giants.data.loading import dotted

SEARCH_DRAWS, SEARCH_GAMES = 3_000, 70
DRAWS, GAMES = 700, 350  # both grow with the root of the effort
PANEL_SHARE = 0.1  # of those draws
SHORTLIST = 10
DRAWING_TIME = 1.4  # of a game with its share of the drawing, against a plain one
RANGE = {"lowest": 0.05, "median": 0.5, "highest": 0.95}


class Draws(NamedTuple):
    places: Array  # by draw and unknown, from 0 to 1 in its range
    wins: Array  # by draw and race
    games: int  # in each


def measure(context: Context) -> None:
    drawer, sampler = Drawer(context.setup.data), context.sampler
    if not drawer.unknowns:
        return
    search = _play(context, drawer, context.policy, sampler.budget(SEARCH_DRAWS, fresh=1), SEARCH_GAMES)
    count, games = (max(round(number * math.sqrt(sampler.effort)), FEWEST_DEALS) for number in (DRAWS, GAMES))
    fresh = range(2 * FRESH, 2 * FRESH + count)
    draws = _play(context, drawer, context.policy, fresh, games)
    few = fresh[: max(round(PANEL_SHARE * count), FEWEST_DEALS)]
    others = [_play(context, drawer, bot, few, games) for bot in context.panel]
    races = context.setup.data.components.played(context.setup.players)
    ranges = (
        {"race": race, "draws": len(draws.wins), "games_a_draw": games}
        | {name: quantile(true_rates(draws.wins[:, side], games), share) for name, share in RANGE.items()}
        for side, race in enumerate(races)
    )
    context.results.add("ranges", ["race"], dict.fromkeys(RANGE, RATE), ranges)
    context.results.add("across_draws", ["finding"], {"share": RATE}, _findings(context, races, draws))
    if len(search.wins):
        _add_effects(context, drawer.unknowns, races, slopes(search), [draws, *others])


def forecast(context: Context) -> Forecast:
    games = SEARCH_DRAWS * SEARCH_GAMES + DRAWS * GAMES * (1 + PANEL_SHARE * len(context.panel))
    return context.forecast(games * (context.draws is not None), slowness=DRAWING_TIME)


def _play(context: Context, drawer: Drawer, bot: Any, draws: range, games: int) -> Draws:
    seed, players = context.sampler.seed, context.setup.players

    def play(draw: int) -> Played:
        data, places = drawer.draw(np.random.default_rng([seed, draw]))
        first = draws.start + (draw - draws.start) * games
        wins, _, capped, *_ = Arena(data, players, [bot]).outcomes(
            seed, Match((0,) * players, range(first, first + games))
        )
        return Played(np.append(average(np.where(capped[:, None], np.nan, wins), 0), places), games, int(capped.sum()))

    rows = context.sampler.collect(("draws", context.setup.data, players, bot, games), play, draws)
    rows = rows[~np.isnan(rows[:, 0])]
    return Draws(rows[:, players:], rows[:, :players], games)


def true_rates(wins: Array, games: int) -> Array:
    """Win rates without as much of their variance as so few games account for."""
    return without_luck(wins, float(np.sum(wins * (1 - wins))) / max(len(wins), 1) / (games - 1))


def quantile(values: Array, share: float) -> Estimate:
    """With the interval between two of the values that holds it at 95%, as far as they reach."""
    if not len(values):
        return NO_DATA
    ordered, value = np.sort(values), float(np.quantile(values, share))
    low, high = (
        int(np.clip(at, 0, len(values) - 1))
        for at in np.add(scipy.stats.binom.interval(CONFIDENCE, len(values), share), [-1, 0])
    )
    return Estimate(value, min(float(ordered[low]), value), max(float(ordered[high]), value), len(values))


def _findings(context: Context, played: Sequence[str], draws: Draws) -> Iterator[Row]:
    """What the game as stated shows, with the share of the draws that show it too."""
    races = list(map(str.capitalize, played))
    stated = [row["win"].value or 0 for row in context.results.rows("races", players=context.setup.players)]
    order, wins = np.argsort(stated, kind="stable")[::-1].tolist(), draws.wins
    shown = {f"{races[order[0]]} is the strongest": wins.argmax(axis=1) == order[0]}
    shown[f"{races[order[-1]]} is the weakest"] = wins.argmin(axis=1) == order[-1]
    for side in order:
        word, sign = ("more", 1) if stated[side] > context.fair else ("less", -1)
        shown[f"{races[side]} wins {word} than a fair share"] = sign * (wins[:, side] - context.fair) > 0
    shown |= {f"{races[a]} wins more than {races[b]}": wins[:, a] > wins[:, b] for a, b in combinations(order, 2)}
    for finding, holds in shown.items():
        judged = verdict(share := share_of(holds), 1, 1 - NEARLY_ALL)
        yield {
            "finding": finding,
            "share": share,
            "verdict": {"outside": "open", "inside": "holds"}.get(judged, judged),
        }


def slopes(draws: Draws) -> Array:
    """By unknown and race, from the low end to the high. There may be fewer draws than unknowns, hence a ridge."""
    places, wins = draws.places - draws.places.mean(axis=0), draws.wins - draws.wins.mean(axis=0)
    spread = np.maximum(places.std(axis=0), 1e-9)
    scaled, size = places / spread, len(spread)
    found: Array = np.linalg.solve(scaled.T @ scaled + size * np.eye(size), scaled.T @ wins) / spread[:, None]
    return found


def effect(draws: Draws, found: Array, unknown: int, side: int, comparisons: int = 1) -> Estimate:
    """One slope, on draws that had no part in finding it. What the other values foretell is taken out as noise."""
    own, wins = draws.places[:, unknown], draws.wins[:, side]
    design = np.column_stack([own, np.ones(len(own)), draws.places @ found[:, side] - own * found[unknown, side]])
    if len(own) < 2 * design.shape[1] or not own.std():
        return NO_DATA
    solver = np.linalg.pinv(design)
    leverage = np.minimum(np.einsum("ij,ji->i", design, solver), 0.99)
    # HC3: the spread of a win rate depends on its size.
    error = np.linalg.norm(solver[0] * (wins - design @ (solver @ wins)) / (1 - leverage))
    value, half = float(solver[0] @ wins), student(len(own) - design.shape[1], comparisons) * float(error)
    return Estimate(value, value - half, value + half, len(own))


def _add_effects(
    context: Context, unknowns: Sequence[Unknown], races: Sequence[str], found: Array, by_bot: Sequence[Draws]
) -> None:
    draws, sides = by_bot[0], np.abs(found).argmax(axis=1).tolist()
    weight = (found**2).sum(axis=1) * [np.linspace(0, 1, len(unknown.options)).var() for unknown in unknowns]
    readings = [at for at, unknown in enumerate(unknowns) if unknown.path[0] == "rules"]
    for name, chosen in (("unknowns", np.argsort(-weight, kind="stable")[:SHORTLIST].tolist()), ("readings", readings)):
        effects = {at: effect(draws, found, at, sides[at]) for at in chosen}
        rows = []
        for at in sorted(chosen, key=lambda at: -abs(effects[at].value or 0)):
            path, stated, options = unknowns[at]
            ends = {"stated": stated, "least": options[0], "most": options[-1]}
            row: Row = {
                "value": dotted(path),
                **{end: json.dumps(value, ensure_ascii=False) for end, value in ends.items()},
            }
            clear = verdict(effect(draws, found, at, sides[at], len(chosen)), 0, 0) == "outside"
            row |= {
                "race": races[sides[at]],
                "effect": effects[at],
                "verdict": "confirmed" if clear else "not confirmed",
            }
            rows.append(
                row | {"bots": _check(context, row, found, at, sides[at], by_bot) if name == "unknowns" else ""}
            )
        context.results.add(name, ["value"], {"effect": POINTS}, rows)


def _check(context: Context, row: Row, found: Array, unknown: int, side: int, by_bot: Sequence[Draws]) -> str:
    estimates = [effect(draws, found, unknown, side) for draws in by_bot]
    return context.check(
        ("unknowns", row["value"]), POINTS, side_of(estimates[0], 0, context.sampler.tolerance), estimates, SHORTLIST
    )
