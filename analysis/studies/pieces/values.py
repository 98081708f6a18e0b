"""Each piece's value: what it is worth to a player who may take it when the others may not."""

import math
from collections.abc import Sequence
from itertools import count

import numpy as np
import polars as pl

from analysis.experiments.parameters import Baseline, Path
from analysis.progress import Forecast
from analysis.stats import estimates
from analysis.stats.estimates import NO_DATA, Estimate
from analysis.stats.jackknife import Array, Means
from analysis.store.results import NUMBER, POINTS, RATE, Row
from analysis.studies.context import OUTCOME, Context, leads
from analysis.studies.pieces.trials import SURVEYED, Treatment, Trying, alone, piece_subject, sides_of
from analysis.studies.robustness import Claim
from simcore.inputs.values import key_of
from simcore.policies import RANDOM
from simcore.problems import Problem, fold, quoted, raise_any, unknown

TABLE = "cards"
UNITS = {"value": POINTS, "as_a_gift": POINTS, "taken": RATE, "copies": NUMBER}
TOO_STRONG, TOO_WEAK, FAIR, UNDECIDED = "too strong", "too weak", "fair", "undecided"
# The deals that have the piece. With only the precision to go by, the weak ones could not be told apart.
LEAST_DEALS, PANEL_DEALS, GIFT_DEALS, UPTAKE_DEALS = 10_000, 5_000, 4_000, 10_000
LOOKS_FOR_A_RARE_PIECE = 6  # each with four times the deals; after those its games are taken never to end
ILLUSTRATED = 3  # the strongest pieces
GAMES_SEARCHED = 2_000  # for an example


def chosen(context: Context, names: Sequence[str] = ()) -> list[int]:
    """The pieces with these names, or else all but the basic ones and those that are in no game."""
    trying, known = Trying.of(context), list(context.setup.data.about.pieces)
    dealt, folded = trying.shares([[piece] for piece in range(len(known))]), list(map(fold, known))
    noun, problems = context.setup.data.about.piece_noun, []
    for name in names:
        if fold(name) not in folded:
            problems.append(Problem("--card", unknown(noun, name, known)))
        elif not dealt[folded.index(fold(name))]:
            problems.append(
                Problem("--card", f"{quoted(name)} is in none of {len(SURVEYED):,} games, so it has no value")
            )
    raise_any(problems)
    wanted = set(map(fold, names)) or set(folded) - set(map(fold, trying.arena.source.rules.basic_pieces))
    return [piece for piece, name in enumerate(folded) if name in wanted and dealt[piece]]


def cost_path(baseline: Baseline, name: str) -> Path | None:
    """A whole number of the config whose path ends in the piece's name and `cost`."""
    paths = (path for path, value in baseline.values.items() if type(value) is int)
    return next((path for path in paths if tuple(map(key_of, path[-2:])) == (key_of(name), "cost")), None)


def limits(context: Context) -> tuple[float, float]:
    """Of a fair value. The upper one is half of the other players' fair share of the wins."""
    return context.sampler.tolerance, (1 - context.fair) / 2


def verdict(value: Estimate, low: float, high: float) -> str:
    found = estimates.verdict(value, (low + high) / 2, (high - low) / 2)
    return {"inside": FAIR, "outside": TOO_STRONG if (value.value or 0) > high else TOO_WEAK}.get(found, UNDECIDED)


def measured(context: Context, trying: Trying, pieces: Sequence[int], fresh: int = 0) -> Means:
    """By piece and side, to the precision."""
    least = len(context.sampler.budget(context.scale * LEAST_DEALS))
    looks = count()

    def widths(means: Means) -> Array:
        seen = means.n.min(axis=1)
        awaited = (seen > 0) | (next(looks) < LOOKS_FOR_A_RARE_PIECE)
        for_want_of_deals = context.sampler.precision * np.sqrt(least / np.maximum(seen, 1)) * awaited
        widest: Array = np.maximum(means.half_widths().max(axis=1), for_want_of_deals)
        return widest

    return context.sampler.measure_each_precisely(
        lambda playing: trying.gains([alone(pieces[at]) for at in playing]).spread(playing, len(pieces)),
        len(pieces),
        widths,
        fresh,
    )


def measure(context: Context, names: Sequence[str] = ()) -> None:
    if not context.setup.data.about.pieces or not (pieces := chosen(context, names)):
        return
    trying, sampler, baseline = Trying.of(context), context.sampler, Baseline(context.setup)
    rules, each, known = trying.arena.source.rules, [[piece] for piece in pieces], context.setup.data.about.pieces
    rows = [
        [
            {"name": known[piece], "side": side, "cost": baseline.values.get(cost_path(baseline, known[piece]) or ())}
            | dict.fromkeys(UNITS, NO_DATA)
            | {"verdict": "", "bots": ""}
            for side in sides_of(context)
        ]
        for piece in pieces
    ]
    cells = [(at, side, row) for at, sides in enumerate(rows) for side, row in enumerate(sides)]
    if rules.give:
        gifts = trying.gains([Treatment(gift=piece) for piece in pieces])
        gains = sampler.measure(gifts, trying.deals(context, GIFT_DEALS, each))
        for at, side, row in cells:
            row["as_a_gift"] = gains[at, side].estimate()
    if rules.piece_of:
        values = measured(context, trying, pieces)
        uptake = sampler.measure(trying.uptake(pieces), trying.deals(context, UPTAKE_DEALS, each))
        for at, side, row in cells:
            row["value"], row["taken"] = values[at, side].estimate(), uptake[at, side, 0].rate()
            row["copies"] = (uptake[at, side, 1] / uptake[at, side, 0]).estimate()
        basic = {at for at, piece in enumerate(pieces) if rules.pieces[piece] in rules.basic_pieces}
        _judge(context, pieces, {at: sides for at, sides in enumerate(rows) if at not in basic})
    context.results.add(TABLE, ["name", "side"], UNITS, (row for *_, row in cells))


def _judge(context: Context, pieces: Sequence[int], rows: dict[int, list[Row]]) -> None:
    """A piece is judged for the side to which it is worth most, of those that random play shows can take it."""
    (low, high), each, panel = limits(context), [[piece] for piece in pieces], []
    for trying in (Trying.of(context, bot) for bot in context.panel if rows):
        experiment = trying.gains(list(map(alone, pieces)))
        panel.append(context.sampler.measure(experiment, trying.deals(context, PANEL_DEALS, each)))
    at_random = Trying.of(context, context.setup.policy(RANDOM)).uptake(pieces)
    can_take = context.sampler.measure(at_random, SURVEYED).value[..., 0] > 0
    for at, sides in rows.items():
        side, row = max(enumerate(sides), key=lambda entry: (can_take[at, entry[0]], entry[1]["value"].value or 0))
        value = row["value"].value or 0
        bounds = (high, math.inf) if value > high else (-math.inf, low) if value < low else (low, high)
        by_bot = [row["value"], *(means[at, side].estimate() for means in panel)]
        about, claim = (TABLE, piece_subject(row)), Claim(*bounds, context.sampler.tolerance)
        row["verdict"] = verdict(row["value"].widened(len(rows)), low, high)
        row["bots"] = context.check(about, POINTS, claim, by_bot, len(rows))


def illustrate(context: Context) -> None:
    """Games of the study's run in which a player took one of the strongest pieces."""
    rows = [row for row in context.results.rows(TABLE) if row["verdict"] and row["taken"].value]
    if not rows:
        return
    run, trying, known = context.run(), Trying.of(context), list(context.setup.data.about.pieces)
    deals = range(min(run.games, GAMES_SEARCHED))
    taken, seats = trying.arena.tried(trying.seed, trying.arena.usual_trials(deals)).taken, leads(run)
    seats = seats.filter(pl.col("game") < len(deals))
    for row in sorted(rows, key=lambda row: -(row["value"].value or 0))[:ILLUSTRATED]:
        copies = taken[seats["game"].to_numpy(), seats["seat"].to_numpy(), known.index(row["name"])]
        takers = seats.with_columns(copies=copies).filter(pl.col("copies") > 0)
        takers = takers.filter(pl.col("seat") == sides_of(context).index(row["side"])) if row["side"] else takers
        what = f"Player {{player}} takes {{copies}} of it, and {OUTCOME}"
        context.illustrate(TABLE, piece_subject(row), run, takers, True, what)


def forecast(context: Context, names: Sequence[str] = ()) -> Forecast:
    deals = LEAST_DEALS + len(context.panel) * PANEL_DEALS + GIFT_DEALS
    pieces = len(names or context.setup.data.about.pieces)
    return context.forecast(pieces * context.setup.players * context.scale * deals)
