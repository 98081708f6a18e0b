"""The stand-ins that playtests speak against.

A regression over draws of the stand-ins picks the values whose other end should bring the model nearer to the table.
Each is then played alone, on fresh deals. No value is changed.
"""

import json
from collections.abc import Iterator

import numpy as np

from analysis.games.giants.study.unknowns import Draws, slopes
from analysis.playtesting.figures import Figure, Samples, misfit, samples_of, simulated
from analysis.playtesting.simulating import CLEARLY, PLAYTESTS, simulate
from analysis.sampler import Played, Sampler
from analysis.stats.jackknife import Array
from analysis.store.results import Row
from simcore.arena import Match
from simcore.games.giants.arena import Arena
from simcore.games.giants.data.drawing import Drawer, Unknown
from simcore.games.giants.data.facts import contradictions
from simcore.games.giants.data.loading import dotted
from simcore.problems import InputError
from simcore.setups import Setup

DRAWS, GAMES_A_DRAW, FEWEST_DRAWS = 1_500, 30, 300
SHORTLIST, TRIAL_GAMES, FEWEST_TRIAL_GAMES = 16, 2_000, 500
MOST_NAMED, WORTH_NAMING = 5, 0.1  # of the misfit, that a value must take away


def doubts(sampler: Sampler, setup: Setup, noted: Samples) -> list[Row] | None:
    drawer, games = Drawer(setup.data), len(sampler.budget(TRIAL_GAMES, fewest=FEWEST_TRIAL_GAMES))
    if not drawer.unknowns:
        return None
    before, rows = simulate(sampler, setup, games, PLAYTESTS + 1), []
    for unknown, value in _shortlist(sampler, setup, drawer, noted, before):
        try:
            data = setup.game.edited(setup.data, [], [f"{dotted(unknown.path)}={_as_change(value)}"])
        except InputError:
            continue
        if {fact for fact, _ in contradictions(data.components)} <= drawer.disproved:
            after = simulate(sampler, setup.with_data(data), games, PLAYTESTS + 1)
            if 2 * min(map(len, after.values())) > games:
                rows.append(_row(unknown, value, noted, before, after))
    least = max(CLEARLY / misfit(noted, before), WORTH_NAMING)
    return sorted((row for row in rows if row["explains"] > least), key=lambda row: -row["explains"])[:MOST_NAMED]


def _as_change(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _row(unknown: Unknown, value: object, noted: Samples, before: Samples, after: Samples) -> Row:
    gains = {
        figure: misfit({figure: values}, before) - misfit({figure: values}, after) for figure, values in noted.items()
    }
    return {
        "value": dotted(unknown.path),
        "stated": _as_change(unknown.stated),
        "nearer": _as_change(value),
        "explains": round(1 - misfit(noted, after) / misfit(noted, before), 2),
        "mostly": max(gains, key=gains.__getitem__).name,
    }


def _shortlist(
    sampler: Sampler, setup: Setup, drawer: Drawer, noted: Samples, before: Samples
) -> Iterator[tuple[Unknown, object]]:
    """By how far the gaps, in standard errors, lie along each value's effects. The draws say little of their size."""
    figures = [figure for figure, values in noted.items() if len(values) and before[figure].std()]
    errors = np.array([before[figure].std() / np.sqrt(len(noted[figure])) for figure in figures])
    gaps = np.array([noted[figure].mean() - before[figure].mean() for figure in figures]) / errors
    effects, stated = slopes(_play(sampler, setup, drawer, figures)) / errors, drawer.stated / (drawer.sizes - 1)
    towards = effects @ gaps
    moves = effects * np.where(towards > 0, 1 - stated, -stated)[:, None]
    scales = np.clip(moves @ gaps / np.maximum((moves**2).sum(axis=1), 1e-12), 0, 2)
    gains = gaps @ gaps - ((gaps - scales[:, None] * moves) ** 2).sum(axis=1)
    for at in np.argsort(-gains, kind="stable")[:SHORTLIST]:
        if gains[at] > 0:
            yield drawer.unknowns[at], drawer.unknowns[at].options[-1 if towards[at] > 0 else 0]


def _play(sampler: Sampler, setup: Setup, drawer: Drawer, figures: list[Figure]) -> Draws:
    seed, players, bot = sampler.seed, setup.players, setup.policies[0]
    sides = setup.game.sides(setup.data, players)

    def play(draw: int) -> Played:
        data, places = drawer.draw(np.random.default_rng([seed, draw]))
        first = draws.start + (draw - draws.start) * GAMES_A_DRAW
        outcomes = Arena(data, players, [bot]).outcomes(seed, Match((0,) * players, range(first, first + GAMES_A_DRAW)))
        samples = samples_of(simulated(outcomes), sides, True)
        means = [samples[figure].mean() if len(samples[figure]) else np.nan for figure in figures]
        return Played(np.append(means, places), GAMES_A_DRAW, int(outcomes.capped.sum()))

    draws = sampler.budget(DRAWS, PLAYTESTS + 2, FEWEST_DRAWS)
    rows: Array = sampler.collect(("doubts", setup.data, players, bot, figures), play, draws)
    rows = rows[~np.isnan(rows).any(axis=1)]
    return Draws(rows[:, len(figures) :], rows[:, : len(figures)], GAMES_A_DRAW)
