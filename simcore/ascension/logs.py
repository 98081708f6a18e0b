"""Turns the kernel's rows into the tables of a run folder."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from simcore.ascension.kernel.batch import Events
from simcore.ascension.kernel.codes import Cap, Faction, Giver, Kind, Verb
from simcore.matches import Outcomes
from simcore.parquet import Coded, table

ACTIONS = [*(verb.name.lower() for verb in Verb if verb <= Verb.LOSE), "banish_from_row"]
PICK_COLUMNS = {
    "games": "games",
    "x": "picks",
    "n": "chances",
    "xx": "picks_squared",
    "xn": "picks_by_chances",
    "nn": "chances_squared",
}

Rows = Any  # a numpy array of one of the row records of `kernel/batch.py`


def players(rows: Rows, policy_names: Sequence[str]) -> pa.Table:
    policies, policy_of_seat = np.unique(policy_names, return_inverse=True)
    return table(
        {
            "game": rows["game"],
            "seat": rows["seat"],
            "policy": Coded(policy_of_seat[rows["seat"]], policies),
            "score": rows["score"],
            "win": rows["won"].astype(np.float64),
            "turns": rows["turns"],
            "capped": rows["cap"] != Cap.NONE,
            "cap": Coded(rows["cap"], [cap.name.lower() for cap in Cap]),
            "rounds": rows["rounds"],
            **{f"tokens_{giver.name.lower()}": rows["tokens"][:, giver] for giver in Giver},
            "printed_heroes": rows["printed"][:, Kind.HERO],
            "printed_constructs": rows["printed"][:, Kind.CONSTRUCT],
            **{f"honor_{faction.name.lower()}": rows["faction_honor"][:, faction] for faction in Faction},
            **{f"cards_{faction.name.lower()}": rows["faction_cards"][:, faction] for faction in Faction},
        }
    )


def outcomes(rows: Rows, seats: int) -> Outcomes:
    rows = rows.reshape(-1, seats)
    return Outcomes(rows["won"].astype(float), rows["score"].copy(), rows["cap"][:, 0] != Cap.NONE)


def events(columns: Events, card_names: Sequence[str]) -> pa.Table:
    return table(
        columns._asdict() | {"action": Coded(columns.action, ACTIONS), "card": Coded(columns.card, card_names)}
    )


def picks(rows: Rows, card_names: Sequence[str], games: range) -> pa.Table:
    sums = {column: rows[field] for field, column in PICK_COLUMNS.items()}
    first_game = np.full(len(rows), games.start, np.int32)
    return table({"first_game": first_game, "card": Coded(np.arange(len(rows)), card_names), **sums})
