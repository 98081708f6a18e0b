"""Trains a network by policy gradient, in games against itself or against a given policy."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from threadpoolctl import ThreadpoolController

from simcore.arena import Match
from simcore.generic.arena import Arena
from simcore.kernel.layers import WIDTH
from simcore.policies import Bot
from simcore.training.networks import Matrix, decoded, encoded
from simcore.training.soap import Soap
from simcore.training.tournament import Tournament, TrainingPlan

JOBS, GAMES_A_JOB = 4, 64  # of each step, on any number of threads
RATE, WARM_UP = 0.006, 20  # of learning, and the steps in which it rises to that
RESUMED = 0.5  # a network that has been trained starts with this share of the schedule left
# Each weight at the start and at the end. The entropy alone lets a piece be dropped before the bot can use it, and
# never tried again. The barrier prevents that. It is weaker on other moves, where a slip spoils a long turn.
WEIGHTS = {"entropy": (0.001, 0.0005), "taking_barrier": (0.006, 0.0005), "barrier": (0.0012, 0.0001)}
# Gifts teach it to use a piece early, and likings to build on one. Both fade in the last third.
EXPLORING = {"gift_chance": 0.08, "liking": 3.0}
# A long turn has many moves that use a piece, and a purchase must still get credit from the turns after it.
FIXED = {"trace_decay": 0.9, "use_decay": 0.97, "critic": 1.0, "liked_share": 0.15}
# No gradient leads to a strategy whose every piece is bad until the others are there. So a style is paid for its
# feature at first, and after that must win with it. Left free, it would slide back before it had learnt to.
QUOTA, PRIZE = 4, 1.5  # in totals of random play, and in rewards
FADING_FROM, PAID_UNTIL, CHOOSING_FROM = 0.2, 0.4, 0.7  # of the training of a new style
STYLED_SHARE = 0.5
ASSIGNED_LATER = 0.5  # so that it goes on learning the styles that it does not choose


def ascend(tournament: Tournament, plan: TrainingPlan, stages: int) -> Iterator[Bot]:
    """The policy before any game, and after each stage. A network takes the place of any weights."""
    yield plan.start
    learner = plan.start.with_tables({role: dict.fromkeys(table, 0.0) for role, table in plan.start.tables.items()})
    learner = learner.model_copy(update={"network": learner.network or encoded(["bias"], np.ones((1, WIDTH), "f"))})
    arena = tournament.game.arena(tournament.data, tournament.players, [learner, plan.opponent or plan.start])
    assert isinstance(arena, Arena)
    names, layout, scales = arena.source.row_names, arena.kernel.network, _scales(arena)
    network = decoded(names, learner.network) if plan.start.network else _random(arena, tournament.random, scales)
    layers = [slice(*ends) for ends in pairwise((0, layout.UNIT_ROWS, layout.VALUE_ROW, layout.ROWS))]
    optimisers = [(layer, Soap(network[layer].shape)) for layer in layers]
    steps = stages * max(round(plan.games / (stages * JOBS * GAMES_A_JOB)), 1)
    has_new_style = not set(names[layout.STYLE_ROWS : layout.UNIT_ROWS]) <= plan.start.network.keys()
    pools = ThreadpoolController()
    for step in range(steps):
        left = (1 - step / steps) * (RESUMED if plan.start.network else 1)
        settings = _settings(left) | _styles(arena, step / steps if has_new_style else 1)
        gradient = _gradient(tournament, plan, arena, network, settings, step) * scales
        with pools.limit(limits=1):  # or BLAS's idle threads would spin through the games
            direction = np.concatenate([optimiser.direction(gradient[layer]) for layer, optimiser in optimisers])
        network += direction * scales * (RATE * min((step + 1) / WARM_UP, 1) * min(1.5 * left, 1))
        if (step + 1) % (steps // stages) == 0:
            yield learner.model_copy(update={"network": encoded(names, network)})


def _settings(left: float) -> dict[str, float]:
    weights = {name: last * (first / last) ** left for name, (first, last) in WEIGHTS.items()}
    return FIXED | weights | {name: size * min(3 * left, 1) for name, size in EXPLORING.items()}


def _styles(arena: Arena, done: float) -> dict[str, Any]:
    return {
        "quotas": [{"feature": each, "total": QUOTA * arena.profile.used[each] or 1} for each in arena.source.styles],
        "prize": PRIZE * float(np.interp(done, [FADING_FROM, PAID_UNTIL], [1, 0])),
        "assigned_share": 1 if done < CHOOSING_FROM else ASSIGNED_LATER,
        "styled_share": STYLED_SHARE,
    }


def _gradient(
    tournament: Tournament, plan: TrainingPlan, arena: Arena, network: Matrix, settings: dict[str, Any], step: int
) -> Matrix:
    """Against an opponent the learner takes each of its seats in turn."""
    matches = []
    for job in range(step * JOBS, (step + 1) * JOBS):
        seats = [tournament.learning[job % len(tournament.learning)]] if plan.opponent else tournament.learning
        line_up = tuple(int(seat not in seats) for seat in range(arena.players))
        matches.append(Match(line_up, range(tournament.next_deal, tournament.next_deal + GAMES_A_JOB)))
        tournament.next_deal += GAMES_A_JOB
    gradients = list(tournament.executor.in_order(partial(arena.gradient, tournament.seed, network, settings), matches))
    tournament.played += JOBS * GAMES_A_JOB
    tournament.count(tournament.played)
    total: Matrix = np.sum(gradients, axis=0)
    return total


def _scales(arena: Arena) -> Matrix:
    """For each row, one over the usual size of what it is multiplied by."""
    layout, sizes = arena.kernel.network, np.ones(len(arena.source.row_names))
    sizes[: layout.BIAS_ROW] = arena.profile.sizes
    # A feature that is seldom set has a small unit, though its values are not small.
    sizes[layout.FEATURE_ROWS : layout.KIND_ROWS] = np.maximum(arena.profile.units[:-1], 1)
    return (1 / np.where(sizes > 0, sizes, 1)[:, None]).astype(np.float32)


def _random(arena: Arena, random: np.random.Generator, scales: Matrix) -> Matrix:
    """Its outputs are 0, so that it starts by making every move with the same chance."""
    layout, spreads = arena.kernel.network, np.zeros((len(arena.source.row_names), 1))
    spreads[: layout.SEAT_ROWS] = layout.SEAT_ROWS**-0.5
    spreads[layout.UNIT_ROWS : layout.VALUE_ROW] = (2 / WIDTH) ** 0.5
    return (spreads * scales * random.normal(size=(len(spreads), WIDTH))).astype(np.float32)
