"""Turns the kernel's rows into the tables of a run folder."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa

from simcore.arena import Outcomes
from simcore.games.ascension.batch import BANISH_FROM_ROW, Events
from simcore.games.ascension.data.boxes import SOLO, STANDARD, TEAM
from simcore.games.ascension.data.model import TAKEN, Data
from simcore.games.ascension.effects import syntax as s
from simcore.games.ascension.effects.vocabulary import NO_FACTION
from simcore.games.ascension.rules.codes import SEVERAL, Cap, Giver, Kind, Resource, Verb
from simcore.runs.parquet import Coded, table

ACTIONS = ["banish_from_row" if verb == BANISH_FROM_ROW else verb.name.lower() for verb in Verb if verb < Verb.SHED]
PICK_COLUMNS = {
    "games": "games",
    "x": "picks",
    "n": "chances",
    "xx": "picks_squared",
    "xn": "picks_by_chances",
    "nn": "chances_squared",
}

Rows = Any  # a numpy array of one of the row records of `batch.py`


def players(rows: Rows, policy_names: Sequence[str], data: Data) -> pa.Table:
    policies, policy_of_seat = np.unique(policy_names, return_inverse=True)
    factions = list(enumerate([NO_FACTION, *data.vocabulary.factions]))
    return table(
        {
            "game": rows["game"],
            "seat": rows["seat"],
            "policy": Coded(policy_of_seat[rows["seat"]], policies),
            "score": rows["score"],
            "win": rows["won"] / (2.0 if data.mode == TEAM else 1.0),
            "turns": rows["turns"],
            "capped": rows["cap"] != Cap.NONE,
            "cap": Coded(rows["cap"], [cap.name.lower() for cap in Cap]),
            "rounds": rows["rounds"],
            **{f"tokens_{giver.name.lower()}": rows["tokens"][:, giver] for giver in Giver if giver != Giver.OTHERS},
            "printed_heroes": rows["printed"][:, Kind.HERO],
            "printed_constructs": rows["printed"][:, Kind.CONSTRUCT],
            **{f"honor_{faction}": rows["faction_honor"][:, code] for code, faction in factions},
            **{f"cards_{faction}": rows["faction_cards"][:, code] for code, faction in factions},
            **_further_columns(rows, data, len(policy_names)),
        }
    )


def _further_columns(rows: Rows, data: Data, players: int) -> dict[str, Any]:
    """Those that only some games have any use for."""
    columns: dict[str, Any] = {}
    if _has_other_tokens(data) or any(card.kind not in TAKEN for card in data.cards):
        columns |= {
            "tokens_others": rows["tokens"][:, Giver.OTHERS],
            "printed_others": rows["printed"][:, Kind.TREASURE],
        }
    if any(len(card.factions) > 1 for card in data.cards):
        columns["honor_several"] = rows["faction_honor"][:, SEVERAL]
    if data.of_kind("champion"):
        columns["champion"] = Coded(rows["champion"] - 1, [card.name for card in data.cards])
        columns["reputation"] = rows["reputation"]
    if data.pile("dream"):
        columns["insight"] = rows["insight"]
    if data.of_kind("temple"):
        columns["printed_temples"] = rows["printed"][:, Kind.TEMPLE]
    if data.mode != STANDARD:
        columns["lead"] = rows["lead"]
    if data.mode == TEAM:
        columns["team"] = rows["seat"] % data.sides(players)
    return columns


@lru_cache(maxsize=4)
def _has_other_tokens(data: Data) -> bool:
    """Whether honor can be stolen, lost, or gained by a seat's own effect."""
    nodes = [node for tree in data.trees for node in s.nodes(tree) if isinstance(node, s.Rob | s.Pay)]
    taken = any(isinstance(node, s.Rob) or node.resource == Resource.HONOR for node in nodes)
    return taken or any(tree.abilities for tree in data.seat_effects)


def outcomes(rows: Rows, seats: int, data: Data) -> Outcomes:
    rows, sides = rows.reshape(-1, seats), min(data.sides(seats), seats)
    scores, leads = (
        rows["score"].reshape(len(rows), seats // sides, sides).sum(axis=1),
        rows["lead"].copy() if data.mode == SOLO else None,
    )
    return Outcomes(
        rows["won"][:, :sides].astype(float), scores, rows["cap"][:, 0] != Cap.NONE, rows["rounds"][:, 0], leads
    )


def events(columns: Events, card_names: Sequence[str]) -> pa.Table:
    return table(
        columns._asdict() | {"action": Coded(columns.action, ACTIONS), "card": Coded(columns.card, card_names)}
    )


def picks(rows: Rows, card_names: Sequence[str], games: range) -> pa.Table:
    sums = {column: rows[field] for field, column in PICK_COLUMNS.items()}
    first_game = np.full(len(rows), games.start, np.int32)
    return table({"first_game": first_game, "card": Coded(np.arange(len(rows)), card_names), **sums})
