"""Retrains the bots on a game as it is given, so that a change is judged by players who know about it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

from analysis.sampler import Sampler
from simcore.policies import UNTRAINED
from simcore.problems import quoted, refuse
from simcore.setups import Setup
from simcore.training.stages import plan_for, train_in_stages
from simcore.training.tournament import Tournament

ADAPTED, AS_BEFORE = "players adapted", "players as before"
# A short training drifts by luck, enough to move a race by a point. The mean of two drifts less.
TRAININGS = 2
FEWEST_GAMES = 10_000
GENERATIONS = 3  # in a stage; with more, preparing the candidates would take longer than playing them


def is_trainable(setup: Setup, policy: Any) -> bool:
    return policy.style in (UNTRAINED, *setup.styles) and not (policy.errors or policy.rollouts)


def check_adaptable(setup: Setup) -> None:
    if not is_trainable(setup, policy := setup.policies[0]):
        raise refuse("--adapt", f"{quoted(policy.name)} is not a plain policy of weights, so it has nothing to retrain")


def adapted(sampler: Sampler, setup: Setup, attempt: int = 0) -> Setup:
    """The same game with retrained players. The budget and the deals are the same whatever the data."""
    checkpoint = sampler.checkpoints.named("adapted", setup.data, setup.policies, attempt)
    noted, start = sampler.recall(checkpoint), setup.policies[0]
    learnt = json.loads(str(noted["learnt"])) if noted else _learnt(_trained(sampler, setup, attempt))
    sampler.note(checkpoint, learnt=json.dumps(learnt))
    return setup.seating(start.model_copy(update={"name": f"adapted {start.name}", **learnt}), setup.players)


def _learnt(policy: Any) -> dict[str, Any]:
    return dict(policy.model_dump(include={"weights", "network"}))


def _trained(sampler: Sampler, setup: Setup, attempt: int) -> Any:
    game, start, trained = setup.game, setup.policies[0], []
    games = max(round(game.budgets.adapting * sampler.effort), FEWEST_GAMES)
    plan = replace(plan_for(game, setup.data, setup.players, start, games), generations=GENERATIONS)
    trainings = range(attempt * TRAININGS, (attempt + 1) * TRAININGS)
    if game.has_network:  # the mean of two networks need not play at all, so one gets all the games
        plan, trainings = replace(plan, games=TRAININGS * games), trainings[:1]
    for training in trainings if plan.spaces else ():
        count, seed = partial(_count_from, sampler, sampler.games), sampler.seed + training
        tournament = Tournament(game, setup.data, setup.players, plan, seed, sampler.executor, count)
        *_, best = train_in_stages(tournament, plan, list(map(setup.policy, game.partners)))
        trained.append(best)
    return blend(trained or [start])


def _count_from(sampler: Sampler, before: int, done: int) -> None:
    sampler.count(before + done - sampler.games, 0)


def blend(policies: Sequence[Any]) -> Any:
    """The first policy, with the mean of their weights."""
    tables = {
        role: {name: round(fmean(policy.tables[role][name] for policy in policies), 4) for name in weights}
        for role, weights in policies[0].tables.items()
    }
    return policies[0].with_tables(tables)
