"""Ascension's part of a study."""

from analysis.lab import Lab
from analysis.mechanics import TABLES
from analysis.studies import sides
from analysis.studies.ascension import (
    cards,
    champions,
    changes,
    dreams,
    events,
    factions,
    impact,
    strategies,
    synergies,
    temples,
)
from analysis.studies.inquiry import Inquiry, Step
from simcore.setups import Setup

PANEL = ("tuned", "thin", "heuristic", "tuned:errors=10%")
SCALE = 1.0
SEARCH = 50, 500  # rollouts a decision, and games


def draws(lab: Lab, setup: Setup) -> None:
    """Ascension has no stand-ins."""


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
IMPACT = Step("What your cards do", impact.measure)
STEPS = [
    SEATS,
    Step("Card values", cards.measure_all),
    Step("Synergies", synergies.measure),
    FACTIONS,
    Step("The expansions' mechanics", _mechanics),
    Step("Strategies", strategies.measure),
    IMPACT,
    Step("What to change", changes.propose),
]
ATLAS_STEPS = [SEATS, Step("Prices", cards.measure_prices), FACTIONS]
