"""The smallest change of cost that makes a piece fair, played before it is advised."""

from collections.abc import Sequence

import numpy as np

from analysis.experiments.parameters import Baseline, Parameter
from analysis.progress import Forecast
from analysis.stats.estimates import Estimate
from analysis.store.results import POINTS, Row
from analysis.studies import patching
from analysis.studies.context import Context
from analysis.studies.patching import Edit
from analysis.studies.pieces import values
from analysis.studies.pieces.trials import Trying, piece_subject
from analysis.studies.pieces.values import FAIR, TOO_STRONG, TOO_WEAK
from analysis.studies.robustness import DEPENDS
from analysis.studies.sides import LEAST_EFFORT
from simcore.setups import Setup

TABLE = "costs_tried"
LARGEST_CHANGE = 2
TRYING, CONFIRMING = 13, 13 + LARGEST_CHANGE  # fresh deals, of which each attempt has its own
USUALLY_TRIED = 25  # costs, for a forecast


def propose(context: Context) -> list[Edit]:
    """All the faulty pieces move together, by one at a time, and each stops where it is clearly fair."""
    if is_too_quick(context.setup, context.sampler.effort):
        return []
    baseline, mended = Baseline(context.setup), list[Edit]()
    rows = [row for row in context.results.rows(values.TABLE) if row["verdict"] in (TOO_STRONG, TOO_WEAK)]
    faulty = {piece_subject(row): row for row in rows if row["cost"] is not None and row["bots"] != DEPENDS}
    for change in range(1, LARGEST_CHANGE + 1):
        edits = [_moved(baseline, row, change) for row in faulty.values()]
        edits = [edit for edit in edits if edit.new >= 0 and baseline.permits({Parameter(edit.path): edit.new})]
        for edit, value in zip(edits, _values(context, edits, mended, TRYING + change - 1), strict=True):
            verdict = values.verdict(value, *values.limits(context))
            tried = {"subject": edit.subject, "cost": edit.new, "value": value, "verdict": verdict}
            context.results.add(TABLE, ["subject", "cost"], {"value": POINTS}, [tried])
            mended += [edit] * (verdict == FAIR)
            if verdict not in (faulty[edit.subject]["verdict"], values.UNDECIDED):
                del faulty[edit.subject]
    return mended


def is_too_quick(setup: Setup, effort: float) -> bool:
    """A network knows a piece by its name, and so must be trained on each new cost, whatever the effort."""
    return setup.game.has_network and effort < LEAST_EFFORT


def confirm(context: Context, edits: Sequence[Edit], others: Sequence[Edit] = ()) -> list[Edit]:
    """Those that hold on fresh deals, with each other and with the `others`. What they then do is noted."""
    (low, high), fresh, rows = values.limits(context), CONFIRMING, _by_subject(context)
    while True:
        found = _values(context, edits, others, fresh)
        held = [edit for edit, value in zip(edits, found, strict=True) if low <= (value.value or 0) <= high]
        if len(held) == len(edits):
            break
        edits, fresh = held, fresh + 1
    for edit, value in zip(held, found, strict=True):
        about = values.TABLE, edit.subject, "value"
        patching.predict(context, about, POINTS, context.setup.players, rows[edit.subject]["value"], value)
    return held


def _by_subject(context: Context) -> dict[str, Row]:
    return {piece_subject(row): row for row in context.results.rows(values.TABLE)}


def _moved(baseline: Baseline, row: Row, change: int) -> Edit:
    cost = row["cost"] + (change if row["verdict"] == TOO_STRONG else -change)
    return Edit(values.TABLE, piece_subject(row), values.cost_path(baseline, row["name"]) or (), cost)


def _values(context: Context, edits: Sequence[Edit], others: Sequence[Edit], fresh: int) -> list[Estimate]:
    """Of the pieces that these edits are for, each to the side that gains most."""
    if not edits:
        return []
    trying = Trying.retrained(context, patching.patched(context, [*others, *edits]))
    rows, known = _by_subject(context), list(context.setup.data.about.pieces)
    means = values.measured(context, trying, [known.index(rows[edit.subject]["name"]) for edit in edits], fresh)
    return [means[at, int(np.nan_to_num(by_side).argmax())].estimate() for at, by_side in enumerate(means.value)]


def forecast(context: Context) -> Forecast:
    tried = min(len(context.setup.data.about.pieces), USUALLY_TRIED)
    return context.forecast(tried * context.setup.players * context.scale * values.LEAST_DEALS)
