"""What each event does to a game."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from analysis.lab import Arm, Experiment, Lab, Played, chunk_of
from analysis.ledger import NUMBER, POINTS
from analysis.studies.inquiry import Inquiry
from analysis.studies.robustness import side_of
from simcore.ascension.engine import Arena
from simcore.ascension.model import Card, Data
from simcore.matches import Match
from simcore.setups import Setup

EVENT_DEALS, PANEL_DEALS = 8_000, 2_000
MOST_EVENTS = 40
ROUNDS, SCORE, FIRST_WINS = range(3)
ENOUGH = 0.1  # rounds, for an effect on the length to count under another bot


def measure(inquiry: Inquiry) -> None:
    lab, events = inquiry.lab, inquiry.setup.data.events[:MOST_EVENTS]
    if not events:
        return
    main, *others = (
        lab.measure(under_each(lab, inquiry.setup, bot, events), lab.budget(PANEL_DEALS if at else EVENT_DEALS))
        for at, bot in enumerate(inquiry.bots())
    )
    rows = []
    for at, event in enumerate(events):
        lengths = [each[at, ROUNDS].estimate() for each in (main, *others)]
        row = {"name": event.name, "faction": event.faction, "effect": event.effect, "rounds": lengths[0]}
        row |= {"score": main[at, SCORE].estimate(), "first_wins": main[at, FIRST_WINS].estimate()}
        claim = side_of(lengths[0], 0, ENOUGH)
        rows.append(row | {"bots": inquiry.check(("events", event.name), NUMBER, claim, lengths, len(events))})
    inquiry.ledger.add("events", ["name"], {"rounds": NUMBER, "score": NUMBER, "first_wins": POINTS}, rows)


def under_each(lab: Lab, setup: Setup, bot: Any, events: Sequence[Card]) -> Experiment:
    """By event: what it changes if it is current from the start and no other comes, against a game with none."""
    variants = setup.game.aligned([_only(setup.data, event) for event in (None, *events)])
    arenas, line_up = [Arena(data, setup.players, [bot]) for data in variants], (0,) * setup.sides
    seed, players = lab.seed, setup.players

    def play(deals: range) -> Played:
        seen, capped = np.empty((len(deals), len(arenas), 3)), 0
        for at, arena in enumerate(arenas):
            outcomes, rounds = arena.lengths(seed, Match(line_up, deals))
            seen[:, at] = np.column_stack([rounds, outcomes.scores.sum(axis=1) / players, outcomes.wins[:, 0]])
            seen[outcomes.capped, at], capped = np.nan, capped + int(outcomes.capped.sum())
        return Played(seen[:, 1:] - seen[:, :1], len(deals) * len(arenas), capped)

    return Experiment(play, chunk_of([Arm(arena, line_up) for arena in arenas]))


def _only(data: Data, event: Card | None) -> Data:
    cards = tuple(
        card.model_copy(update={"copies": int(card == event)}) if card in data.events else card for card in data.cards
    )
    rules = data.rules.model_copy(update={"new_event": False, "starting_event": event is not None})
    return Data(rules=rules, cards=cards, seats=data.seats, sets=data.sets, mode=data.mode)
