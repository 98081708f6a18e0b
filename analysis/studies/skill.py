"""Skill against luck: how much of a fair share a worse player still wins."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analysis.duels import rotations
from analysis.progress import Forecast
from analysis.sampler import Arm, Experiment, Scores
from analysis.stats.jackknife import Array, average
from analysis.store.results import RATE
from analysis.studies.context import Context
from analysis.studies.robustness import side_of
from simcore.policies import UNTRAINED

ERRORS = (0.02, 0.05, 0.1, 0.25, 0.5)
HEADLINE = 0.1
SUBJECT = f"errors at {HEADLINE:.0%}"
GAMES, PANEL_GAMES, DRAWN_DEALS = 16_000, 8_000, 40


def measure(context: Context) -> None:
    sampler, policy, players = context.sampler, context.policy, context.setup.sides
    worse = [_sloppier(policy, errors) for errors in ERRORS]
    worse += [context.setup.policy(name) for name in (UNTRAINED, "random") if name != policy.name]
    pairs = [(bot, policy) for bot in worse]
    wins = sampler.measure(
        lone_seats(context, pairs + [(policy, policy)] * (players == 1)),
        sampler.budget(context.scale * GAMES / players),
    )
    pairs = [(_sloppier(bot, HEADLINE), bot) for bot in context.panel]
    others = sampler.measure(lone_seats(context, pairs), sampler.budget(context.scale * PANEL_GAMES / players))
    estimates = [wins[ERRORS.index(HEADLINE)].rate(), *(others[bot].rate() for bot in range(len(pairs)))]
    # A lone player's share is measured against what the bot wins without errors.
    claim = side_of(estimates[0], context.fair if players > 1 else wins[-1].rate().value or 0, sampler.tolerance)
    drawn = context.across(lambda data: lone_seats(context, [(_sloppier(policy, HEADLINE), policy)], data), DRAWN_DEALS)
    bots = context.check(("skill", SUBJECT), RATE, claim, estimates, drawn=[each[0].rate() for each in drawn])
    errors = [*ERRORS, *[None] * (len(worse) - len(ERRORS))]
    rows = (
        {
            "policy": bot.name,
            "errors": errors[at],
            "win": wins[at].rate(),
            "of_fair_share": wins[at].rate().scaled(players) if players > 1 else (wins[at] / wins[-1]).estimate(),
            "bots": bots if errors[at] == HEADLINE else "",
        }
        for at, bot in enumerate(worse)
    )
    context.results.add("skill", ["policy"], {"win": RATE, "of_fair_share": RATE}, rows)


def forecast(context: Context) -> Forecast:
    return context.forecast(context.scale * ((len(ERRORS) + 2) * GAMES + len(context.panel) * PANEL_GAMES))


def _sloppier(bot: Any, errors: float) -> Any:
    return bot.model_copy(
        update={"errors": min(bot.errors + errors, 1), "name": f"{bot.name} with {errors:.0%} errors"}
    )


def lone_seats(context: Context, pairs: Sequence[tuple[Any, Any]], data: Any = None) -> Experiment:
    """For each pair, what one seat of the first policy wins among seats of the second, in each seat in turn."""
    bots: list[Any] = []
    for bot in (bot for pair in pairs for bot in pair):
        bots += [bot] * (bot not in bots)
    arena, players = context.arena(bots, data=data), context.setup.sides
    arms = [Arm(arena, line_up) for a, b in pairs for line_up in rotations(players, bots.index(a), bots.index(b))]

    def observe(scores: Scores) -> Array:
        return average(np.diagonal(scores.wins.reshape(-1, len(pairs), players, players), axis1=2, axis2=3), 2)

    return context.sampler.contest(("lone-seats",), arms, observe)
