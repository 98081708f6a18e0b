"""The verdict on each seat, or each race, at each number of players."""

from typing import Any, NamedTuple

import polars as pl

from analysis.duels import has_races
from analysis.estimates import verdict
from analysis.lab import Arm, Experiment
from analysis.ledger import POINTS, RATE, Row
from analysis.sampling import Means
from analysis.studies.inquiry import OUTCOME, Inquiry, leads
from analysis.studies.robustness import side_of
from analysis.wording import plural
from simcore.setups import Setup

PANEL_DEALS, DRAWN_DEALS = 16_000, 200
UNITS = {"win": RATE, "gap": POINTS}


class Judged(NamedTuple):
    rows: list[Row]
    wins: Means


def self_play(inquiry: Inquiry, players: int, bots: list[Any], data: Any = None) -> Experiment:
    """The wins by bot and side, with each bot in all the seats."""
    arena = inquiry.arena(bots, players, data)
    return inquiry.lab.contest([Arm(arena, (bot,) * players) for bot in range(len(bots))], lambda scores: scores.wins)


def judge(inquiry: Inquiry, players: int) -> Judged:
    lab, setup = inquiry.lab, inquiry.setup
    sides = {count: len(setup.game.sides(setup.data, count)) for count in {*inquiry.counts, players}}
    fair = 1 / max(sides[players], 2)
    # At two players the second seat's rate is the first's, mirrored.
    judged = sum(sides[count] if sides[count] > 2 else 1 for count in inquiry.counts)
    main, *panel = inquiry.bots(players)
    # The verdict's wider interval is held to the precision, or an even game would seldom be found to be even.
    wins = lab.measure_precisely(self_play(inquiry, players, [main]), lambda means: means.widest(judged))[0]
    others = lab.measure(self_play(inquiry, players, panel), lab.budget(inquiry.scale * PANEL_DEALS))
    drawn = inquiry.across(lambda data: self_play(inquiry, players, [main], data), DRAWN_DEALS)
    noun, rows = noun_of(setup), []
    for side, name in enumerate(setup.game.sides(setup.data, players)):
        win, subject = wins[side].rate(), subject_of(name, players)
        estimates = [win, *(others[bot, side].rate() for bot in range(len(panel)))]
        claim, by_draw = side_of(win, fair, lab.tolerance), [each[0, side].rate() for each in drawn]
        rows.append(
            {
                "players": players,
                noun: name,
                "fair": fair,
                "win": win,
                "gap": win.shifted(-fair),
                "verdict": verdict(wins[side].rate(judged), fair, lab.tolerance),
                "bots": inquiry.check((f"{noun}s", subject), RATE, claim, estimates, judged, by_draw),
            }
        )
    _illustrate(inquiry, players, noun, rows)
    return Judged(rows, wins)


def noun_of(setup: Setup) -> str:
    return "race" if has_races(setup) else "seat"


def subject_of(side: str, players: int) -> str:
    return f"{side} at {plural(players, 'player')}"


def _illustrate(inquiry: Inquiry, players: int, noun: str, rows: list[Row]) -> None:
    """The best and the worst side, or only the best if it is a matter of seats."""
    run = inquiry.run(players)
    seats, ranked = leads(run), sorted(enumerate(rows), key=lambda entry: -(entry[1]["win"].value or 0))
    for (side, row), highest in [(ranked[0], True), (ranked[-1], False)][: 1 + (noun == "race")]:
        own = seats.filter(pl.col(noun) == (row[noun] if noun == "race" else side))
        what = f"{row[noun].capitalize()} {OUTCOME}"
        inquiry.illustrate(f"{noun}s", subject_of(row[noun], players), run, own, highest, what)
