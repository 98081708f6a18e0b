"""The verdict on each race, the part of it that is due to its seat, and the house rule that evens them out."""

from analysis.games.giants.tables import SOURCES
from analysis.stats.estimates import NO_DATA
from analysis.stats.jackknife import Means
from analysis.store.results import NUMBER, POINTS, RATE
from analysis.studies import patching, sides
from analysis.studies.context import Context
from simcore.games.giants.data.model import Data

UNITS = sides.UNITS | {"shuffled": RATE, "from_seat": POINTS}


def measure(context: Context) -> None:
    for players in context.counts:
        rows, wins = sides.judge(context, players)
        shuffled = _shuffled(context, players, wins)
        for side, row in enumerate(rows):
            row["seat"] = None if shuffled is None else side + 1
            row["shuffled"] = row["win"] if shuffled is None else shuffled[side].rate()
            row["from_seat"] = NO_DATA if shuffled is None else (wins - shuffled)[side].estimate()
        context.results.add("races", ["players", "race"], UNITS, rows)
    points = context.observed["points_by_source"]
    context.results.add("points_by_source", ["race"], dict.fromkeys(SOURCES, NUMBER), points)


def propose(context: Context) -> None:
    players = context.setup.players
    paths = [("players", str(players), race, "points") for race in context.setup.data.components.played(players)]
    edits = patching.head_starts(context, [], {players: paths})
    patching.record(context, edits)
    patching.predict_sides(context, patching.patched(context, edits), [players] * bool(edits))


def _shuffled(context: Context, players: int, wins: Means) -> Means | None:
    """The wins with the turn order drawn for each game, or None if it is already."""
    game = context.setup.data.components
    if game.rules.shuffle_turn_order:
        return None
    rules = game.rules.model_copy(update={"shuffle_turn_order": True})
    data = Data(components=game.model_copy(update={"rules": rules}), values=())
    experiment = sides.self_play(context, players, context.bots(players)[:1], data)
    return context.sampler.measure(experiment, range(max(int(wins.n.max()), 1)))[0]
