"""Pairs of cards that are worth more together than apart: a search by successive halving, then a fresh trial."""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

import numpy as np

from analysis.ledger import NUMBER
from analysis.sampling import Means
from analysis.studies.ascension.gifts import HONOR, giving
from analysis.studies.ascension.uptake import takers
from analysis.studies.inquiry import OUTCOME, Inquiry, leads
from analysis.studies.robustness import side_of

MOST_CARDS = 80  # of a larger set, those that are taken most
HEATS = ((450_000, 120), (220_000, 30), (150_000, 10))  # the games that each has, and the pairs that go on
TRIAL_DEALS, PANEL_DEALS = 6_000, 1_500
STAGE = "early"
ENOUGH = 0.5  # honor, for a synergy to count under another bot

Pair = tuple[str, str]


def measure(inquiry: Inquiry) -> None:
    lab, pairs = inquiry.lab, _finalists(inquiry)
    rows = []
    if pairs:
        fresh = len(HEATS) + 1
        together, apart = _trial(inquiry, inquiry.policy, pairs, lab.budget(TRIAL_DEALS, fresh))
        others = [_trial(inquiry, bot, pairs, lab.budget(PANEL_DEALS, fresh)) for bot in inquiry.panel]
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
                    "bots": inquiry.check(("synergies", " + ".join(pairs[at])), NUMBER, claim, estimates, len(pairs)),
                }
            )
        _illustrate(inquiry, (rows[0]["first"], rows[0]["second"]))
    inquiry.ledger.add("synergies", ["first", "second"], dict.fromkeys(["together", "apart", "synergy"], NUMBER), rows)


def _finalists(inquiry: Inquiry) -> list[Pair]:
    owned = [
        row
        for row in inquiry.ledger.rows("cards")
        if row["kind"] in ("hero", "construct") and row["pile"] in ("center", "supply")
    ]
    known = [row for row in owned if row["copies"] and row["honor_early"].n]
    cards = {row["name"]: row for row in sorted(known, key=lambda row: -row["turn"].n)[:MOST_CARDS]}
    pairs = [(a, b) for a, b in combinations_with_replacement(sorted(cards), 2) if a != b or cards[a]["copies"] > 1]
    for fresh, (games, kept) in enumerate(HEATS, 1):
        if len(pairs) > kept:
            deals = inquiry.lab.budget(games / len(pairs), fresh)
            together = inquiry.lab.measure(giving(inquiry.lab, inquiry.setup, inquiry.policy, STAGE, pairs), deals)[
                :, HONOR
            ].value
            apart = [sum(cards[name]["honor_early"].value for name in pair) for pair in pairs]
            pairs = [pairs[at] for at in np.argsort(apart - together, kind="stable")[:kept]]
    return pairs


def _trial(inquiry: Inquiry, bot: Any, pairs: Sequence[Pair], deals: range) -> tuple[Means, Means]:
    """For each pair, the honor that both cards bring together, and the sum of what each brings alone."""
    names = sorted({name for pair in pairs for name in pair})
    honor = inquiry.lab.measure(
        giving(inquiry.lab, inquiry.setup, bot, STAGE, [*([name] for name in names), *pairs]), deals
    )[:, HONOR]
    first, second = np.array([[names.index(name) for name in pair] for pair in pairs]).T
    return honor[len(names) :], honor[first] + honor[second]


def _illustrate(inquiry: Inquiry, pair: Pair) -> None:
    games, keys = leads(inquiry.run()), ["game", "seat"]
    for name in pair:
        taken = takers(inquiry, name)
        enough = taken.filter(taken.is_duplicated()) if pair[0] == pair[1] else taken
        games = games.join(enough, on=keys, how="semi", maintain_order="left")
    what = "Player {player} takes both, and " + OUTCOME
    inquiry.illustrate("synergies", " + ".join(pair), inquiry.run(), games, True, what)
