"""What a study advises for Ascension: new numbers on a few cards, and starting honor for the seats."""

from analysis.ledger import NUMBER, RATE, Row
from analysis.studies import patching
from analysis.studies.ascension.advice import CONFIRMED
from analysis.studies.ascension.cards import distance
from analysis.studies.ascension.uptake import SELDOM, pick_rates
from analysis.studies.inquiry import Inquiry
from analysis.studies.patching import Edit
from analysis.studies.robustness import DEPENDS

MOST_CARDS = 5  # unless the designer has more of their own
PICK_DEALS = 120_000


def propose(inquiry: Inquiry) -> None:
    lab, setup = inquiry.lab, inquiry.setup
    advised = sorted(
        filter(is_patchable, inquiry.ledger.rows("cards")), key=lambda row: (not row["yours"], -distance(row))
    )
    cards = advised[: max(MOST_CARDS, sum(row["yours"] for row in advised))]
    edits = [
        Edit("cards", row["name"], (row["name"], field), row[f"best_{field}"])
        for row in cards
        for field in ("cost", "honor", "effect")
        if row[f"best_{field}"] not in (None, row[field])
    ]
    seats = {players: range(len(setup.game.sides(setup.data, players))) for players in inquiry.counts}
    paths = {players: [("seats", str(seat + 1), "honor") for seat in each] for players, each in seats.items()}
    edits += (starts := patching.head_starts(inquiry, edits, paths))
    patching.record(inquiry, edits)
    data = patching.patched(inquiry, edits)
    patching.predict_sides(inquiry, data, inquiry.counts if starts else ())
    rates = pick_rates(lab, setup.with_data(data), lab.budget(PICK_DEALS, patching.PREDICTING)) if cards else {}
    for row in cards:
        name = row["name"]
        patching.predict(
            inquiry, ("cards", name, "fair_cost"), NUMBER, setup.players, row["fair_cost"], row["then_fair_cost"]
        )
        patching.predict(inquiry, ("cards", name, "pick_rate"), RATE, setup.players, row["pick_rate"], rates[name])


def is_patchable(row: Row) -> bool:
    """A built-in card that is always on offer is left alone, since every other price is set around it."""
    sound = row["trial"] == CONFIRMED and row["bots"] != DEPENDS and row["then_taken"] != SELDOM
    return bool(sound and row["copies"] and (row["yours"] or row["pile"] != "supply"))
