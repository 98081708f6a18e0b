"""The course of a training: generations of candidates, and trials that decide which policy is the best so far."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from simcore.game import Game
from simcore.policies import UNTRAINED
from simcore.training.optimiser import Optimiser, Space
from simcore.training.tournament import Tournament, TrainingPlan

STAGES = 8
FEWEST_CANDIDATES = 8
FEWEST_GAMES_A_CANDIDATE = 100
TRIAL_SHARE = 0.1  # of the games
# The spread of the first candidates, as a share of each weight's range.
WIDE_STEP, NARROW_STEP = 0.2, 0.12
UNTRAINED_ODDS = 0.15  # of the untrained policies in the pool, against the trained ones


def plan_for(
    game: Game, data: Any, players: int, policy: Any, games: int, style: str | None = None, roles: Sequence[str] = ()
) -> TrainingPlan:
    """By default every role learns."""
    style, idle = style or policy.style, game.idle_weights(data)
    ranges = {name: (weight.low, weight.high) for name, weight in game.weights.items() if name not in idle}
    ranges |= styles[style].ranges if style in (styles := game.styles(data)) else {}
    spaces = {role: Space(ranges, policy.tables[role]) for role in roles or game.roles(data, players) if ranges}
    return TrainingPlan(policy, style, spaces, None, games)


def train_in_stages(tournament: Tournament, plan: TrainingPlan, partners: Sequence[Any]) -> Iterator[Any]:
    """The best policy so far: before any game, and after each stage."""
    if tournament.game.has_network:
        from simcore.training.gradient import ascend  # brings in numba, which only playing needs

        yield from ascend(tournament, plan, STAGES)
        return
    budgets = tournament.game.budgets
    trial_games, stage_games = (int(plan.games * share / STAGES) for share in (TRIAL_SHARE, 1 - TRIAL_SHARE))
    candidates = int(np.clip(stage_games // FEWEST_GAMES_A_CANDIDATE, FEWEST_CANDIDATES, budgets.candidates))
    generations = int(
        np.clip(stage_games // (candidates * FEWEST_GAMES_A_CANDIDATE), 1, plan.generations or budgets.generations)
    )
    step = WIDE_STEP if plan.start.name == UNTRAINED or plan.start.style != plan.style else NARROW_STEP
    optimisers = {
        role: Optimiser(space, step, candidates, int(tournament.random.integers(1 << 32)))
        for role, space in plan.spaces.items()
    }
    best = plan.start.with_tables({role: space.start for role, space in plan.spaces.items()})
    best, earlier = best.model_copy(update={"style": plan.style}), [plan.start]
    yield best
    for _ in range(STAGES):
        pool, odds = ([plan.opponent], [1.0]) if plan.opponent else _pool(earlier, partners)
        for _ in range(generations):
            asked = {role: optimiser.ask() for role, optimiser in optimisers.items()}
            field = [best.with_tables({role: asked[role][index] for role in asked}) for index in range(candidates)]
            for role, merits in tournament.rank(field, pool, odds, stage_games // generations).items():
                optimisers[role].tell(merits.means.tolist())
        newest = best.with_tables({role: optimiser.estimate() for role, optimiser in optimisers.items()})
        trial = tournament.rank([newest, best], pool, odds, trial_games)
        # Having had more training, the newest weights get the benefit of one standard error.
        improved = [role for role, merits in trial.items() if merits.means[0] + merits.errors[0] >= 0]
        best = best.with_tables({role: newest.tables[role] for role in improved})
        earlier.append(newest)
        yield best


def _pool(earlier: Sequence[Any], partners: Sequence[Any]) -> tuple[list[Any], list[float]]:
    """The start, each stage's result and the untrained policies, with their odds of a seat. Later ones get more."""
    ranks = range(1, len(earlier) + 1)
    return [*earlier, *partners], [*ranks, *[UNTRAINED_ODDS * sum(ranks) / len(partners)] * len(partners)]
