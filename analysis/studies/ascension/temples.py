"""What the temples do to each seat's chance: the same deals with them and without."""

from typing import Any, cast

import numpy as np

from analysis.lab import Arm, Experiment, Lab, Played, chunk_of
from analysis.ledger import NUMBER, POINTS, RATE
from analysis.studies.inquiry import Inquiry
from analysis.studies.robustness import side_of
from analysis.studies.sides import subject_of
from simcore.ascension import logs
from simcore.ascension.engine import Arena
from simcore.ascension.kernel.codes import Kind
from simcore.ascension.model import Data
from simcore.matches import Match

PANEL_DEALS = 6_000
WITH, WITHOUT, CHANGE, HONOR = range(4)
UNITS = {"win": RATE, "without": RATE, "change": POINTS, "honor": NUMBER}


def measure(inquiry: Inquiry) -> None:
    lab, data = inquiry.lab, inquiry.setup.data
    for players in inquiry.counts if data.of_kind("temple") else ():
        bot, *panel = inquiry.bots(players)
        main = lab.measure_precisely(with_and_without(lab, data, players, bot), lambda means: means[:, CHANGE].widest())
        others = [lab.measure(with_and_without(lab, data, players, bot), lab.budget(PANEL_DEALS)) for bot in panel]
        rows = []
        for side, name in enumerate(inquiry.setup.game.sides(data, players)):
            changes = [each[side, CHANGE].estimate() for each in (main, *others)]
            about, claim = ("temples", subject_of(name, players)), side_of(changes[0], 0, lab.tolerance)
            rows.append(
                {
                    "players": players,
                    "seat": name,
                    "win": main[side, WITH].rate(),
                    "without": main[side, WITHOUT].rate(),
                    "change": changes[0],
                    "honor": main[side, HONOR].estimate(),
                    "bots": inquiry.check(about, POINTS, claim, changes, players),
                }
            )
        inquiry.ledger.add("temples", ["players", "seat"], UNITS, rows)


def with_and_without(lab: Lab, data: Data, players: int, bot: Any) -> Experiment:
    """By side: its wins with the temples and without, their difference, and the honor of the temples it ends with."""
    cards = tuple(card.model_copy(update={"copies": 0}) if card.kind == "temple" else card for card in data.cards)
    bare = Data(rules=data.rules, cards=cards, seats=data.seats, sets=data.sets, mode=data.mode)
    arenas, line_up, seed = [Arena(each, players, [bot]) for each in (data, bare)], (0,) * players, lab.seed

    def play(deals: range) -> Played:
        seats = [arena.seats(seed, Match(line_up, deals)) for arena in arenas]
        built, razed = (logs.outcomes(rows, players, data) for rows in seats)
        honor = cast(Any, seats[0])["printed"][:, Kind.TEMPLE].reshape(len(deals), -1, built.wins.shape[1]).sum(axis=1)
        seen = np.stack([built.wins, razed.wins, built.wins - razed.wins, honor], axis=-1)
        seen[built.capped | razed.capped] = np.nan
        return Played(seen, 2 * len(deals), int(built.capped.sum() + razed.capped.sum()))

    return Experiment(play, chunk_of([Arm(arena, line_up) for arena in arenas]))
