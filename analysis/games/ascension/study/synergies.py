"""Pairs of cards that are worth more together than apart: a search by successive halving, then a fresh trial."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from analysis.games.ascension.study.gifts import HONOR, giving
from analysis.games.ascension.study.uptake import takers
from analysis.stats.jackknife import Means
from analysis.store.results import NUMBER
from analysis.studies.context import OUTCOME, Context, leads
from analysis.studies.robustness import side_of

MOST_CARDS = 80  # of a larger set, those that are taken most
HEATS = ((450_000, 120), (220_000, 30), (150_000, 10))  # the games that each has, and the pairs that go on
TRIAL_DEALS, PANEL_DEALS = 6_000, 1_500
STAGE = "early"
ENOUGH = 0.5  # honor, for a synergy to count under another bot

Pair = tuple[str, str]


def measure(context: Context) -> None:
    sampler, pairs = context.sampler, _finalists(context)
    rows = []
    if pairs:
        fresh = len(HEATS) + 1
        together, apart = _trial(context, context.policy, pairs, sampler.budget(TRIAL_DEALS, fresh))
        others = [_trial(context, bot, pairs, sampler.budget(PANEL_DEALS, fresh)) for bot in context.panel]
        gains = [both - each for both, each in ((together, apart), *others)]
        for at in np.argsort(-gains[0].value, kind="stable").tolist():
            estimates, claim = [gain[at].estimate() for gain in gains], side_of(gains[0][at].estimate(), 0, ENOUGH)
            rows.append(
                {
                    "first": pairs[at][0],
                    "second": pairs[at][1],
                    "together": together[at].estimate(),
                    "apart": apart[at].estimate(),
                    "synergy": estimates[0],
                    "verdict": "confirmed" if (gains[0][at].estimate(len(pairs)).low or 0) > 0 else "not confirmed",
                    "bots": context.check(("synergies", " + ".join(pairs[at])), NUMBER, claim, estimates, len(pairs)),
                }
            )
        _illustrate(context, (rows[0]["first"], rows[0]["second"]))
    context.results.add("synergies", ["first", "second"], dict.fromkeys(["together", "apart", "synergy"], NUMBER), rows)


def _finalists(context: Context) -> list[Pair]:
    owned = [
        row
        for row in context.results.rows("cards")
        if row["kind"] in ("hero", "construct") and row["pile"] in ("center", "supply")
    ]
    known = [row for row in owned if row["copies"] and row["honor_early"].n]
    cards = {row["name"]: row for row in sorted(known, key=lambda row: -row["turn"].n)[:MOST_CARDS]}
    pairs = [(a, b) for a, b in combinations_with_replacement(sorted(cards), 2) if a != b or cards[a]["copies"] > 1]
    for fresh, (games, kept) in enumerate(HEATS, 1):
        if len(pairs) > kept:
            deals = context.sampler.budget(games / len(pairs), fresh)
            together = context.sampler.measure(
                giving(context.sampler, context.setup, context.policy, STAGE, pairs), deals
            )[:, HONOR].value
            apart = [sum(cards[name]["honor_early"].value for name in pair) for pair in pairs]
            pairs = [pairs[at] for at in np.argsort(apart - together, kind="stable")[:kept]]
    return pairs


def _trial(context: Context, bot: Any, pairs: Sequence[Pair], deals: range) -> tuple[Means, Means]:
    """For each pair, the honor that both cards bring together, and the sum of what each brings alone."""
    names = sorted({name for pair in pairs for name in pair})
    honor = context.sampler.measure(
        giving(context.sampler, context.setup, bot, STAGE, [*([name] for name in names), *pairs]), deals
    )[:, HONOR]
    first, second = np.array([[names.index(name) for name in pair] for pair in pairs]).T
    return honor[len(names) :], honor[first] + honor[second]


def _illustrate(context: Context, pair: Pair) -> None:
    games, keys = leads(context.run()), ["game", "seat"]
    for name in pair:
        taken = takers(context, name)
        enough = taken.filter(taken.is_duplicated()) if pair[0] == pair[1] else taken
        games = games.join(enough, on=keys, how="semi", maintain_order="left")
    what = "Player {player} takes both, and " + OUTCOME
    context.illustrate("synergies", " + ".join(pair), context.run(), games, True, what)
