"""Ascension's part of a study."""

from analysis.mechanics import TABLES
from analysis.studies import sides
from analysis.studies.ascension import cards, champions, dreams, events, factions, strategies, synergies, temples
from analysis.studies.inquiry import Inquiry, Step

PANEL = ("tuned", "thin", "heuristic", "tuned:errors=10%")
SCALE = 1.0


def _seats(inquiry: Inquiry) -> None:
    for players in inquiry.counts:
        inquiry.ledger.add("seats", ["players", "seat"], sides.UNITS, sides.judge(inquiry, players).rows)


def _mechanics(inquiry: Inquiry) -> None:
    for name, (key, units) in TABLES.items():
        if name in inquiry.observed:
            inquiry.ledger.add(name, [key], units, inquiry.observed[name])
    for mechanic in (events, champions, dreams, temples):
        mechanic.measure(inquiry)


SEATS, FACTIONS = Step("Seats", _seats), Step("Factions", factions.measure)
STEPS = [
    SEATS,
    Step("Card values", cards.measure_all),
    Step("Synergies", synergies.measure),
    FACTIONS,
    Step("The expansions' mechanics", _mechanics),
    Step("Strategies", strategies.measure),
]
ATLAS_STEPS = [SEATS, Step("Prices", cards.measure_prices), FACTIONS]
