"""The win rate of each champion."""

from typing import Any, cast

import numpy as np

from analysis.estimates import verdict
from analysis.lab import Arm, Experiment, Lab, Played, chunk_of
from analysis.ledger import NUMBER, POINTS, RATE
from analysis.sampling import average
from analysis.studies.inquiry import Inquiry
from analysis.studies.robustness import side_of
from simcore.ascension.engine import Arena
from simcore.matches import Match
from simcore.setups import Setup

PANEL_DEALS = 12_000
WIN, REPUTATION, AT_MOST = range(3)
UNITS = {"win": RATE, "gap": POINTS, "reputation": NUMBER, "reaches_most": RATE}


def measure(inquiry: Inquiry) -> None:
    lab, champions = inquiry.lab, inquiry.setup.data.of_kind("champion")
    if (judged := len(champions)) < 2:
        return
    main = lab.measure_precisely(
        dealt_at_random(lab, inquiry.setup, inquiry.policy), lambda means: means[:, WIN].widest(judged)
    )
    others = [lab.measure(dealt_at_random(lab, inquiry.setup, bot), lab.budget(PANEL_DEALS)) for bot in inquiry.panel]
    gaps, rows = [each[:, WIN] - each[:, WIN].mean() for each in (main, *others)], []
    for at, champion in enumerate(champions):
        estimates = [gap[at].estimate() for gap in gaps]
        claim = side_of(estimates[0], 0, lab.tolerance)
        rows.append(
            {
                "name": champion.name,
                "faction": champion.faction,
                "win": main[at, WIN].rate(),
                "gap": estimates[0],
                "reputation": main[at, REPUTATION].estimate(),
                "reaches_most": main[at, AT_MOST].rate(),
                "verdict": verdict(gaps[0][at].estimate(judged), 0, lab.tolerance),
                "bots": inquiry.check(("champions", champion.name), POINTS, claim, estimates, judged),
            }
        )
    inquiry.ledger.add("champions", ["name"], UNITS, rows)


def dealt_at_random(lab: Lab, setup: Setup, bot: Any) -> Experiment:
    """By champion: how its player fares. A seat's own choice of champion is set aside, so that seats even out."""
    seats = {seat: bonus.model_copy(update={"champion": ""}) for seat, bonus in setup.data.seats.items()}
    data, players, seed = setup.data.model_copy(update={"seats": seats}), setup.players, lab.seed
    arena, line_up = Arena(data, players, [bot]), (0,) * players
    ids = np.array([arena.card_ids[card.name] for card in data.of_kind("champion")])

    def play(deals: range) -> Played:
        rows = cast(Any, arena.seats(seed, Match(line_up, deals))).reshape(-1, players, 1)
        seen = np.stack([rows["won"], rows["reputation"], rows["reputation"] == data.rules.max_reputation], axis=-1)
        counted = (rows["champion"] == ids) & (rows["cap"] == 0)
        capped = int((rows["cap"][:, 0] != 0).sum())
        return Played(average(np.where(counted[..., None], seen, np.nan), 1), len(deals), capped)

    return Experiment(play, chunk_of([Arm(arena, line_up)]))
