"""Whether a piece that looks too weak is still so to a network that has practised on a single deal.

One network for all deals can miss a strategy that it finds within a minute on one of them. Other networks that were
trained in the same way miss it too, so their agreement proves little.
"""

from functools import reduce
from operator import add

from analysis.progress import Forecast
from analysis.stats.jackknife import Means
from analysis.store.results import POINTS, Row
from analysis.studies.context import Context
from analysis.studies.pieces import values
from analysis.studies.pieces.trials import Trying, alone, sides_of
from analysis.studies.robustness import DEPENDS, ROBUST, UNSETTLED
from analysis.studies.sides import LEAST_EFFORT
from simcore.generic.game import Data

TABLE = "practised"
UNITS = {"value": POINTS, "highest": POINTS}
PRACTISED, COMPARED = 8, 8  # deals, each being the one of so many that has most of the weak pieces
GAMES = 1_000  # of each deal, for each piece and seat
MEASURING = 3  # fresh deals of their own


def measure(context: Context) -> None:
    """It withdraws the verdict on a piece that is then clearly above the tolerance.

    It cannot make one robust, since a piece may be worth a great deal in deals that are too rare to be among so few.
    """
    weak = context.results.rows(values.TABLE, verdict=values.TOO_WEAK)
    if not weak or not _deals_differ(context):
        return
    found = _values(context, weak) if _can_practise(context) else [[] for _ in weak]
    for row, by_deal in zip(weak, found, strict=True):
        row["bots"] = UNSETTLED if row["bots"] == ROBUST else row["bots"]
        if by_deal:
            _judge(context, row, by_deal, len(weak))


def _deals_differ(context: Context) -> bool:
    """In their pieces, to a bot that is a network."""
    return context.setup.game.has_network and Trying.of(context).arena.source.rules.in_game is not None


def _can_practise(context: Context) -> bool:
    """Without `redeal` every game would have the same hidden cards, which the network would learn by heart."""
    has_redeal = Trying.of(context).arena.source.rules.redeal is not None
    return has_redeal and context.setup.retrains and context.sampler.effort >= LEAST_EFFORT


def _values(context: Context, rows: list[Row]) -> list[list[Means]]:
    """For each row, its value in each of the deals that have its piece."""
    data, found = context.setup.data, [list[Means]() for _ in rows]
    pieces, games = [data.about.pieces.index(row["name"]) for row in rows], context.sampler.budget(GAMES, MEASURING)
    for first in range(0, PRACTISED * COMPARED, COMPARED):
        deals = [data.repeating(deal) for deal in range(first, first + COMPARED)]
        deal, present = max(((each, _present(context, each, pieces)) for each in deals), key=lambda pair: len(pair[1]))
        if present:
            gains = Trying.retrained(context, deal).gains([alone(pieces[at]) for at in present])
            means = context.sampler.measure(gains, games)
            for place, at in enumerate(present):
                value = means[place, sides_of(context).index(rows[at]["side"])]
                found[at] += [value] if value.n > 1 else []
    return found


def _present(context: Context, deal: Data, pieces: list[int]) -> list[int]:
    """The places of those pieces that this repeated deal has."""
    has = Trying.of(context, data=deal).in_game(range(1), [[piece] for piece in pieces])[0]
    return [at for at in range(len(pieces)) if has[at]]


def _judge(context: Context, row: Row, by_deal: list[Means], among: int) -> None:
    mean, highest = reduce(add, by_deal) / len(by_deal), max(by_deal, key=lambda value: float(value.value))
    withdrawn = (mean.estimate(among).low or 0) > context.sampler.tolerance
    if withdrawn:
        row["verdict"], row["bots"] = values.UNDECIDED, DEPENDS
    practised = {"name": row["name"], "side": row["side"], "deals": len(by_deal), "withdrawn": withdrawn}
    estimates = {"value": mean.estimate(), "highest": highest.estimate(among * len(by_deal))}
    context.results.add(TABLE, ["name", "side"], UNITS, [practised | estimates])


def forecast(context: Context) -> Forecast:
    if not (_deals_differ(context) and _can_practise(context)):
        return Forecast(0)
    return Forecast(PRACTISED * context.setup.game.budgets.training / 2)
