"""Each piece's fair cost: the one at which it is worth as much as a typical piece, found by playing its other costs."""

from collections.abc import Sequence

import numpy as np

from analysis.experiments.parameters import Baseline, Parameter
from analysis.progress import Forecast
from analysis.stats.estimates import Estimate
from analysis.stats.jackknife import Means
from analysis.store.results import NUMBER, POINTS
from analysis.studies.context import Context
from analysis.studies.pieces import values
from analysis.studies.pieces.trials import Trying, alone
from analysis.studies.sides import LEAST_EFFORT
from simcore.policies import DEFAULT_POLICY
from simcore.setups import Setup

TABLE, CURVES = "fair_costs", "values_by_cost"
OR_MORE, OR_LESS = "or more", "or less"
DEALS = 3_000  # that have the piece, for each cost
PRICING = 6  # fresh deals of their own
FEWEST_PIECES = 5  # of which one can be called typical
REACH = 3  # from the printed cost
MOST_RETRAINED = 3  # pieces, unless they are named, since each of their costs takes a training
USUALLY_TRIED = 2.5  # other costs of a piece, for a forecast


def measure(context: Context, names: Sequence[str] = ()) -> None:
    has_values = any(row["value"].n for row in context.results.rows(values.TABLE))
    if why_left_out(context.setup, context.sampler.effort) or not has_values:
        return
    baseline, known, trying = Baseline(context.setup), context.setup.data.about.pieces, Trying.of(context)
    priced = [piece for piece in values.chosen(context) if values.cost_path(baseline, known[piece])]
    wanted = [piece for piece in values.chosen(context, names) if piece in priced]
    if len(priced) < FEWEST_PIECES or not wanted:
        return
    deals = trying.deals(context, DEALS, [[piece] for piece in priced], PRICING)
    by_side = context.sampler.measure(trying.gains(list(map(alone, priced))), deals)
    sides = np.nan_to_num(by_side.value).argmax(axis=1)
    printed = by_side[np.arange(len(priced)), sides]
    typical = _middle_half(printed[printed.n > 1])
    if not typical.value > context.sampler.tolerance:  # or a fair cost would be one at which a piece is too weak
        return
    strongest = [at for at in np.argsort(-printed.value, kind="stable") if priced[at] in wanted and printed.n[at] > 1]
    for at in strongest[:MOST_RETRAINED] if context.setup.retrains and not names else strongest:
        _price(context, baseline, priced[at], int(sides[at]), printed[at], typical, deals)


def why_left_out(setup: Setup, effort: float) -> str:
    """Or nothing. A bot that is not trained on a new cost misplays it, by enough to make a strong piece look weak."""
    bot = setup.policies[0]
    if setup.retrains and effort < LEAST_EFFORT:
        return "They are measured only at full effort, since the bot must be trained on each cost."
    if not setup.retrains and bot.network and not bot.listed:
        return f"This bot's network would misplay any other cost, and only {DEFAULT_POLICY} is trained on each."
    return ""


def _middle_half(pieces: Means) -> Means:
    """Their mean. A median would move with the luck of whichever piece is in the middle."""
    ranked = np.argsort(pieces.value, kind="stable")
    return pieces[ranked[len(ranked) // 4 : len(ranked) - len(ranked) // 4]].mean()


def _price(
    context: Context, baseline: Baseline, piece: int, side: int, printed: Means, typical: Means, deals: range
) -> None:
    """Its cost moves each way until it is clearly past the fair one."""
    name = context.setup.data.about.pieces[piece]
    parameter = Parameter(values.cost_path(baseline, name) or ())
    curve = {(now := baseline.now(parameter)): printed}
    for step in (1, -1):
        for cost in range(now + step, now + step * (REACH + 1), step):
            is_past = ((typical - curve[cost - step]) * step).estimate().is_above_zero(1)
            if is_past or cost < 0 or not baseline.permits({parameter: cost}):
                break
            trying = Trying.retrained(context, baseline.data({parameter: cost}))
            if (value := context.sampler.measure(trying.gains([alone(piece)]), deals)[0, side]).n < 2:
                break
            curve[cost] = value
    rows = ({"name": name, "cost": cost, "value": curve[cost].estimate()} for cost in sorted(curve))
    context.results.add(CURVES, ["name", "cost"], {"value": POINTS}, rows)
    fair, beyond = crossing({cost: (curve[cost] - typical).estimate() for cost in sorted(curve)}, now)
    row = {"name": name, "cost": now, "fair_cost": fair, "beyond": beyond, "typical": typical.estimate()}
    context.results.add(TABLE, ["name"], {"fair_cost": NUMBER, "typical": POINTS}, [row])


def crossing(gaps: dict[int, Estimate], printed: int) -> tuple[Estimate, str]:
    """The cost at which these gaps, and each end of their intervals, first reach 0, seen from the printed cost.

    Also whether that is beyond the costs that were tried. The estimate then stops at the last of them.
    """
    costs, start = list(gaps), list(gaps).index(printed)
    lines = np.array([[gap.value, gap.low, gap.high] for gap in gaps.values()], float)
    cheaper, dearer = np.maximum.accumulate(lines[start::-1]), np.minimum.accumulate(lines[start:])
    falling = np.vstack([cheaper[:0:-1], dearer])
    value, low, high = (float(np.interp(0, -line, costs)) for line in falling.T)
    beyond = OR_MORE if falling[-1, 0] > 0 else OR_LESS if falling[0, 0] < 0 else ""
    return Estimate(value, low, high, gaps[printed].n), beyond


def forecast(context: Context, names: Sequence[str] = ()) -> Forecast:
    pieces = len(context.setup.data.about.pieces)
    wanted = len(names) or (MOST_RETRAINED if context.setup.retrains else pieces)
    costs = (pieces + wanted * USUALLY_TRIED) * (not why_left_out(context.setup, context.sampler.effort))
    return context.forecast(costs * context.setup.players * context.scale * DEALS)
