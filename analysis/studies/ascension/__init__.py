"""Ascension's part of a study."""

from analysis.studies import sides
from analysis.studies.ascension import cards, expansions, factions, strategies, synergies
from analysis.studies.inquiry import Inquiry, Step

PANEL = ("tuned", "thin", "heuristic", "tuned:errors=10%")
SCALE = 1.0


def _seats(inquiry: Inquiry) -> None:
    for players in inquiry.counts:
        inquiry.ledger.add("seats", ["players", "seat"], sides.UNITS, sides.judge(inquiry, players).rows)


STEPS = [
    Step("Seats", _seats),
    Step("Card values", cards.measure_all),
    Step("Synergies", synergies.measure),
    Step("Factions", factions.measure),
    Step("Events and mechanics", expansions.measure),
    Step("Strategies", strategies.measure),
]
