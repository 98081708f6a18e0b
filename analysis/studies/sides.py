"""The verdict on each seat or side, at each number of players and under a bot that searches."""

from typing import Any, NamedTuple

import polars as pl

from analysis.progress import Forecast
from analysis.sampler import Arm, Experiment, lengths
from analysis.stats.estimates import verdict
from analysis.stats.jackknife import Means
from analysis.stats.wording import plural
from analysis.store.results import POINTS, RATE, Row
from analysis.studies.context import LOGGED_GAMES, OUTCOME, Context, Step, leads
from analysis.studies.robustness import side_of

PANEL_DEALS, DRAWN_DEALS = 16_000, 200
PRECISE_DEALS = 18_000  # about so many reach the usual precision
ROLLOUT_TIME = 35  # what one more rollout at every decision adds to a game, in plain games
LEAST_EFFORT = 0.5  # below which the games would be too few to say anything
UNITS = {"win": RATE, "gap": POINTS}


class Judged(NamedTuple):
    rows: list[Row]
    wins: Means


def self_play(context: Context, players: int, bots: list[Any], data: Any = None) -> Experiment:
    """The wins by bot and side, with each bot in all the seats."""
    arena = context.arena(bots, players, data)
    return context.sampler.contest(
        ("wins",), [Arm(arena, (bot,) * players) for bot in range(len(bots))], lambda scores: scores.wins
    )


def judge(context: Context, players: int) -> Judged:
    sampler, setup = context.sampler, context.setup
    sides = {count: len(setup.game.sides(setup.data, count)) for count in {*context.counts, players}}
    fair = 1 / max(sides[players], 2)
    # At two players the second seat's rate is the first's, mirrored.
    judged = sum(sides[count] if sides[count] > 2 else 1 for count in context.counts)
    main, *panel = context.bots(players)
    # The verdict's wider interval is held to the precision, or an even game would seldom be found to be even.
    wins = sampler.measure_precisely(self_play(context, players, [main]), lambda means: means.widest(judged))[0]
    others = sampler.measure(self_play(context, players, panel), sampler.budget(context.scale * PANEL_DEALS))
    drawn = context.across(lambda data: self_play(context, players, [main], data), DRAWN_DEALS)
    noun, rows = setup.game.noun, []
    for side, name in enumerate(setup.game.sides(setup.data, players)):
        win, subject = wins[side].rate(), subject_of(name, players)
        estimates = [win, *(others[bot, side].rate() for bot in range(len(panel)))]
        claim, by_draw = side_of(win, fair, sampler.tolerance), [each[0, side].rate() for each in drawn]
        rows.append(
            {
                "players": players,
                noun: name,
                "fair": fair,
                "win": win,
                "gap": win.shifted(-fair),
                "verdict": verdict(wins[side].rate(judged), fair, sampler.tolerance),
                "bots": context.check((f"{noun}s", subject), RATE, claim, estimates, judged, by_draw),
            }
        )
    _illustrate(context, players, noun, rows)
    return Judged(rows, wins)


def measure_seats(context: Context) -> None:
    for players in context.counts:
        context.results.add("seats", ["players", "seat"], UNITS, judge(context, players).rows)


def forecast(context: Context) -> Forecast:
    counts, panel = len(context.counts), len(context.panel)
    return context.forecast(context.scale * (LOGGED_GAMES + counts * panel * PANEL_DEALS), counts * PRECISE_DEALS)


def subject_of(side: str, players: int) -> str:
    return f"{side} at {plural(players, 'player')}"


def _illustrate(context: Context, players: int, noun: str, rows: list[Row]) -> None:
    """The best and the worst side, or only the best if they differ only in their seats."""
    run = context.run(players)
    seats, ranked = leads(run), sorted(enumerate(rows), key=lambda entry: -(entry[1]["win"].value or 0))
    for (side, row), highest in [(ranked[0], True), (ranked[-1], False)][: 1 + context.setup.unequal]:
        own = seats.filter(pl.col(noun) == (side if noun == "seat" else row[noun]))
        what = f"{row[noun].capitalize()} {OUTCOME}"
        context.illustrate(f"{noun}s", subject_of(row[noun], players), run, own, highest, what)


def measure_searching(context: Context) -> None:
    """It goes before the steps whose findings it checks."""
    sampler, setup = context.sampler, context.setup
    if not _is_searched(context):
        return
    rollouts, deals = setup.game.budgets.rollouts, sampler.budget(setup.game.budgets.searched)
    arena = context.arena([context.policy.model_copy(update={"rollouts": rollouts})])
    means = sampler.measure(lengths(sampler, arena), deals)
    for side, name in enumerate(setup.game.sides(setup.data, setup.players)):
        context.searched[f"{setup.game.noun}s", subject_of(name, setup.players)] = means[side].rate()
    context.searched["drama", "rounds"] = means[-1].estimate()
    row = {"policy": f"{context.policy.name}:search={rollouts}", "rollouts": rollouts, "games": len(deals)}
    context.results.add("search", ["policy"], {}, [row])


def _is_searched(context: Context) -> bool:
    wanted = context.sampler.effort >= LEAST_EFFORT and not context.policy.rollouts
    return wanted and context.setup.game.budgets.rollouts > 0


def _forecast_searching(context: Context) -> Forecast:
    budgets = context.setup.game.budgets
    return context.forecast(budgets.searched * _is_searched(context), slowness=budgets.rollouts * ROLLOUT_TIME)


SEATS = Step("Seats", measure_seats, forecast)
SEARCHING = Step("A bot that searches", measure_searching, _forecast_searching)
