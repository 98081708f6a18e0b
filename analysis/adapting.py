"""Retrains the bots on a game as it is given, so that a change is judged by players who know about it."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

from analysis.lab import Lab
from analysis.training.coach import coach
from analysis.training.plans import FEWEST_GAMES, is_trainable, module_of, plan_for
from analysis.training.sparring import Sparring
from simcore.problems import quoted, refuse
from simcore.setups import Setup

ADAPTED, AS_BEFORE = "players adapted", "players as before"
# A short training drifts by luck, enough to move a race by a point. The mean of two drifts less.
TRAININGS = 2
GENERATIONS = 3  # in a stage; with more, preparing the candidates would take longer than playing them


def check_adaptable(setup: Setup) -> None:
    if not is_trainable(setup, policy := setup.policies[0]):
        raise refuse("--adapt", f"{quoted(policy.name)} is not a plain policy of weights, so it has nothing to retrain")


def adapted(lab: Lab, setup: Setup, attempt: int = 0) -> Setup:
    """The same game with retrained players. The budget and the deals are the same whatever the data."""
    page = next(lab.pages)
    noted = lab.recall(page)
    weights = json.loads(str(noted["weights"])) if noted else _trained(lab, setup, attempt).tables
    lab.note(page, weights=json.dumps(weights))
    start = setup.policies[0]
    return setup.seating(start.with_tables(weights).model_copy(update={"name": f"adapted {start.name}"}), setup.players)


def _trained(lab: Lab, setup: Setup, attempt: int) -> Any:
    games = max(round(module_of(setup).REGIMEN.adapting * lab.effort), FEWEST_GAMES)
    plan, trained = replace(plan_for(setup, setup.policies[0], games), generations=GENERATIONS), []
    for training in range(attempt * TRAININGS, (attempt + 1) * TRAININGS):
        count = partial(_count_from, lab, lab.games)
        *_, best = coach(Sparring(setup, list(plan.spaces), False, lab.seed + training, lab.crew, count), plan)
        trained.append(best)
    return blend(trained)


def _count_from(lab: Lab, before: int, done: int) -> None:
    lab.count(before + done - lab.games, 0)


def blend(policies: Sequence[Any]) -> Any:
    """The first policy, with the mean of their weights."""
    tables = {
        role: {name: round(fmean(policy.tables[role][name] for policy in policies), 4) for name in weights}
        for role, weights in policies[0].tables.items()
    }
    return policies[0].with_tables(tables)
