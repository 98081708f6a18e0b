"""Turns the kernel's rows into the tables of a run folder."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa

from simcore.arena import Outcomes
from simcore.games.giants.data.model import RACES
from simcore.games.giants.rules.codes import GIANTSLAYERS, Cap, Command, Result, Source, Verb
from simcore.runs.parquet import Coded, table

LOGGED_VERBS = (Verb.CLAIM, Verb.BATTLE, Verb.RESULT)

Rows = Any  # a numpy array of one of the row records of `batch.py`


def players(rows: Rows, policy_names: Mapping[str, str]) -> pa.Table:
    policies, policy_of_race = np.unique([policy_names.get(race, "npc") for race in RACES], return_inverse=True)
    capped = rows["cap"] != Cap.NONE
    return table(
        {
            "game": rows["game"],
            "seat": rows["seat"],
            "race": Coded(rows["race"], RACES),
            "policy": Coded(policy_of_race[rows["race"]], policies),
            "score": rows["score"],
            "win": _wins(rows),
            "place": rows["place"],
            "turns": rows["turns"],
            "capped": capped,
            "cap": Coded(rows["cap"], [cap.name.lower() for cap in Cap]),
            "rounds": rows["rounds"],
            **{f"points_{source.name.lower()}": rows["points"][:, source] for source in Source},
            **{f"plays_{command.name.lower()}": rows["plays"][:, command] for command in Command},
        }
    )


def _wins(rows: Rows) -> Any:
    return ((rows["place"] == 1) & (rows["cap"] == Cap.NONE)) / rows["sharing"]


def outcomes(rows: Rows, races: Sequence[int]) -> Outcomes:
    """With a column for each of these races, wherever it sat."""
    rows = rows.reshape(-1, len(races))
    seats = (rows["race"][:, None, :] == np.array(races)[:, None]).argmax(axis=2)
    wins, scores = (np.take_along_axis(column, seats, axis=1) for column in (_wins(rows), rows["score"]))
    return Outcomes(wins, scores, rows["cap"][:, 0] != Cap.NONE, rows["rounds"][:, 0])


def control(rows: Rows, regions: Sequence[str]) -> pa.Table:
    rows = rows[rows["seat"] == 0]
    games, races, held = np.nonzero(rows["regions"][:, :, None] >> np.arange(len(regions)) & 1)
    return table({"game": rows["game"][games], "race": Coded(races, RACES), "region": Coded(held, regions)})


def claims(events: Rows, names: Sequence[str]) -> pa.Table:
    rows = events[events["entry"]["verb"] == Verb.CLAIM]
    race, event = Coded(rows["race"], RACES), Coded(rows["entry"]["first"], names)
    return table({"game": rows["game"], "round": rows["round"], "race": race, "event": event})


def battles(events: Rows, regions: Sequence[str]) -> pa.Table:
    # A result follows its declaration, except in a game that was capped in mid-battle.
    ends = np.flatnonzero(events["entry"]["verb"] == Verb.RESULT)
    rows, declared, result = events[ends], events["entry"][ends - 1], events["entry"][ends]
    return table(
        {
            "game": rows["game"],
            "round": rows["round"],
            "attacker": Coded(rows["race"], RACES),
            "giantslayers": declared["race"] == GIANTSLAYERS,
            "defender": Coded(declared["third"], RACES),
            "region": Coded(declared["second"], regions),
            "result": Coded(result["first"], [outcome.name.lower() for outcome in Result]),
            "attacker_points": result["second"],
            "defender_points": result["third"],
        }
    )
