"""The verdict on each race, the part of it that is due to its seat, and the house rule that evens them out."""

from analysis.estimates import NO_DATA
from analysis.giants import SOURCES
from analysis.ledger import NUMBER, POINTS, RATE
from analysis.sampling import Means
from analysis.studies import patching, sides
from analysis.studies.inquiry import Inquiry
from simcore.giants.model import Data

UNITS = sides.UNITS | {"shuffled": RATE, "from_seat": POINTS}


def measure(inquiry: Inquiry) -> None:
    for players in inquiry.counts:
        rows, wins = sides.judge(inquiry, players)
        shuffled = _shuffled(inquiry, players, wins)
        for side, row in enumerate(rows):
            row["seat"] = None if shuffled is None else side + 1
            row["shuffled"] = row["win"] if shuffled is None else shuffled[side].rate()
            row["from_seat"] = NO_DATA if shuffled is None else (wins - shuffled)[side].estimate()
        inquiry.ledger.add("races", ["players", "race"], UNITS, rows)
    points = inquiry.observed["points_by_source"]
    inquiry.ledger.add("points_by_source", ["race"], dict.fromkeys(SOURCES, NUMBER), points)


def propose(inquiry: Inquiry) -> None:
    players = inquiry.setup.players
    paths = [("players", str(players), race, "points") for race in inquiry.setup.data.components.played(players)]
    edits = patching.head_starts(inquiry, [], {players: paths})
    patching.record(inquiry, edits)
    patching.predict_sides(inquiry, patching.patched(inquiry, edits), [players] * bool(edits))


def _shuffled(inquiry: Inquiry, players: int, wins: Means) -> Means | None:
    """The wins with the turn order drawn for each game, or None if it is already."""
    game = inquiry.setup.data.components
    if game.rules.shuffle_turn_order:
        return None
    rules = game.rules.model_copy(update={"shuffle_turn_order": True})
    data = Data(components=game.model_copy(update={"rules": rules}), values=())
    experiment = sides.self_play(inquiry, players, inquiry.bots(players)[:1], data)
    return inquiry.lab.measure(experiment, range(max(int(wins.n.max()), 1)))[0]
