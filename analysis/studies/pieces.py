"""What each piece of a game of `Rules` is worth: as a gift at the start, and to a player who may never take it."""

import numpy as np

from analysis.progress import Forecast
from analysis.sampler import Arm, Experiment, Played, chunk_of
from analysis.stats.estimates import NO_DATA
from analysis.stats.jackknife import average
from analysis.store.results import POINTS
from analysis.studies.context import Context
from simcore.arena import Match
from simcore.generic.arena import Arena

DEALS = 4_000
COLUMNS = {"as_a_gift": "give", "if_forbidden": "piece_of"}  # and the function that each needs


def measure(context: Context) -> None:
    """Each figure is paired on deals with the game as it is. Seats that play alike share one, which is their mean."""
    arena, setup = context.arena([context.policy]), context.setup
    assert isinstance(arena, Arena)
    deals = context.sampler.budget(context.scale * DEALS)
    sides = setup.game.sides(setup.data, setup.players) if setup.unequal else ["a player"]
    for piece, name in enumerate(arena.data.about.pieces):
        rows = [{"name": name, "side": side} | dict.fromkeys(COLUMNS, NO_DATA) for side in sides]
        for column in (column for column, needed in COLUMNS.items() if getattr(arena.source.rules, needed)):
            gains = context.sampler.measure(_trial(context, arena, column, piece), deals)
            for side, row in enumerate(rows):
                row[column] = gains[side].estimate()
        context.results.add("pieces", ["name", "side"], dict.fromkeys(COLUMNS, POINTS), rows)


def forecast(context: Context) -> Forecast:
    trials = len(context.setup.data.about.pieces) * len(COLUMNS)
    return context.forecast(trials * (1 + context.setup.players) * context.scale * DEALS)


def _trial(context: Context, arena: Arena, column: str, piece: int) -> Experiment:
    seed, seats, line_up = context.sampler.seed, range(arena.players), (0,) * arena.players
    option, unequal = "gifts" if column == "as_a_gift" else "forbidden", context.setup.unequal

    def play(deals: range) -> Played:
        plain = arena.outcomes(seed, Match(line_up, deals))
        changed = [arena.outcomes(seed, Match(line_up, deals), **{option: {seat: piece}}) for seat in seats]
        capped = np.column_stack([each.capped for each in changed])
        gains = np.column_stack([each.wins[:, seat] for seat, each in enumerate(changed)]) - plain.wins
        seen = np.where(capped | plain.capped[:, None], np.nan, gains)
        seen = seen if unequal else average(seen, 1)[:, None]
        return Played(seen, capped.size + len(deals), int(capped.sum() + plain.capped.sum()))

    return Experiment((column, arena, piece), play, chunk_of([Arm(arena, line_up)] * (1 + arena.players)))
