"""Strategy against strategy: the matchups, the mixture that nothing beats, and whether one dominates."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import Any

import numpy as np
import scipy

from analysis.progress import Forecast
from analysis.stats.estimates import CONFIDENCE, NO_DATA, Estimate
from analysis.stats.jackknife import GROUPS, Array, Means
from analysis.store.results import RATE
from analysis.studies.context import Context
from analysis.studies.robustness import side_of
from analysis.studies.skill import lone_seats
from simcore.policies import PRIORITY

MATCHUP_GAMES, PANEL_GAMES = 5_000, 4_000
PRECISE_GAMES = 10_000  # about so many of a matchup reach the usual precision
ERRORS = (0.05, 0.15)  # a strategy is a style already, so the check varies the strength
RESAMPLES = 200


def measure(context: Context, rivals: Iterable[Any]) -> None:
    """Among the main bot and these others."""
    sampler, setup = context.sampler, context.setup
    bots = [context.policy, *{bot.name: bot for bot in rivals if bot.name != context.policy.name}.values()]
    if setup.sides == 1:
        return _measure_alone(context, bots)
    pairs = list(permutations(range(len(bots)), 2))
    wins = sampler.measure(
        lone_seats(context, [(bots[a], bots[b]) for a, b in pairs]),
        sampler.budget(context.scale * MATCHUP_GAMES / setup.sides),
    )
    rows = (
        {"strategy": bots[a].name, "against": bots[b].name, "win": wins[at].rate()} for at, (a, b) in enumerate(pairs)
    )
    context.results.add("matchups", ["strategy", "against"], {"win": RATE}, rows)

    # A bot's matchups are next to each other.
    own = [wins[at : at + len(bots) - 1] for at in range(0, len(pairs), len(bots) - 1)]
    leader = max(range(len(bots)), key=lambda bot: np.nan_to_num(own[bot].value).min())
    judge_dominance(context, bots[leader], [bot for bot in bots if bot is not bots[leader]])
    everyone = range(len(bots))
    mixtures = [
        _mixture(wins, pairs, among, sampler.seed) if setup.sides == 2 else {}
        for among in (list(everyone), [bot for bot in everyone if bot != leader])
    ]
    rows = (
        {
            "strategy": bots[bot].name,
            "is_list": bots[bot].style == PRIORITY,
            "mean_win": own[bot].mean().rate(),
            "mixture": mixtures[0].get(bot, NO_DATA),
            "mixture_without_leader": mixtures[1].get(bot, NO_DATA),
        }
        for bot in sorted(everyone, key=lambda bot: -np.nan_to_num(own[bot].value).mean())
    )
    units = dict.fromkeys(["mean_win", "mixture", "mixture_without_leader"], RATE)
    context.results.add("strategies", ["strategy"], units, rows)
    return None


def forecast(context: Context, rivals: int) -> Forecast:
    budgeted = context.scale * MATCHUP_GAMES * (rivals + 1) + len(ERRORS) * PANEL_GAMES
    return context.forecast(rivals * budgeted, rivals * PRECISE_GAMES)


def _measure_alone(context: Context, bots: Sequence[Any]) -> None:
    """In solo play a strategy meets only the game."""
    wins = context.sampler.measure(
        lone_seats(context, [(bot, bot) for bot in bots]), context.sampler.budget(4 * MATCHUP_GAMES)
    )
    rows = (
        {"strategy": bots[at].name, "win": wins[at].rate()} for at in np.argsort(-wins.value, kind="stable").tolist()
    )
    context.results.add("solo", ["strategy"], {"win": RATE}, rows)


def judge_dominance(context: Context, leader: Any, rivals: Sequence[Any]) -> None:
    """On fresh deals: it dominates if it is above the tolerance against every other."""
    sampler, edge = context.sampler, context.fair + context.sampler.tolerance
    wins = sampler.measure_precisely(lone_seats(context, [(leader, rival) for rival in rivals]), Means.widest, fresh=1)
    closest = int(np.nan_to_num(wins.value).argmin())
    estimates = [wins[closest].rate()]
    for errors in ERRORS:
        sloppy = [bot.model_copy(update={"errors": errors}) for bot in (leader, *rivals)]
        deals = sampler.budget(PANEL_GAMES / context.setup.sides, fresh=1)
        others = sampler.measure(lone_seats(context, [(sloppy[0], rival) for rival in sloppy[1:]]), deals)
        estimates.append(others[int(np.nan_to_num(others.value).argmin())].rate())
    # To dominate it must pass every test, so those need no correction; to fail any one is enough, so that does.
    if all((wins[rival].rate().low or 0) > edge for rival in range(len(rivals))):
        judged = "dominates"
    else:
        judged = "does not dominate" if (wins[closest].rate(len(rivals)).high or 1) < edge else "undecided"
    names = ["as they are", *(f"all with {errors:.0%} errors" for errors in ERRORS)]
    claim = side_of(estimates[0], context.fair, sampler.tolerance)
    row = {"strategy": leader.name, "closest": rivals[closest].name, "win": estimates[0]}
    row |= {"verdict": judged if estimates[0].n else "no data"}
    row |= {"bots": context.check(("strategies", leader.name), RATE, claim, estimates, names=names)}
    context.results.add("dominance", ["strategy"], {"win": RATE}, [row])


def _mixture(wins: Means, pairs: Sequence[tuple[int, int]], among: list[int], seed: int) -> dict[int, Estimate]:
    """The equilibrium among these strategies. It jumps as the matchups move, so its intervals are by resampling."""
    if not np.isfinite(wins.variance).all():
        return {}
    noise = np.random.default_rng(seed).standard_normal((RESAMPLES, GROUPS)) @ wins.deviations.T
    matrices = np.full((1 + RESAMPLES, *[max(map(max, pairs)) + 1] * 2), 0.5)
    matrices[:, *np.transpose(pairs)] = np.vstack([wins.value, wins.value + noise])
    found, *resampled = (equilibrium(matrix[np.ix_(among, among)]) for matrix in matrices)
    lows, highs = np.quantile(resampled, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2], axis=0).tolist()
    shares = zip(among, found.tolist(), lows, highs, strict=True)
    return {
        bot: Estimate(share, min(low, share), max(high, share), int(wins.n.min())) for bot, share, low, high in shares
    }


def equilibrium(wins: Array) -> Array:
    """The mixture of rows whose worst column is the best that it can be."""
    size = len(wins)
    guarantees = np.column_stack([-wins.T, np.ones(size)])
    solution = scipy.optimize.linprog([0] * size + [-1], guarantees, np.zeros(size), [[1] * size + [0]], [1])
    shares: Array = np.abs(np.round(solution.x[:size], 9))
    return shares
