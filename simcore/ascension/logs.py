"""Turns the kernel's rows into the tables of a run folder."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import polars as pl

from simcore.ascension.kernel.batch import SUPPLY_MONSTERS
from simcore.ascension.kernel.codes import Cap, Faction, Kind, Verb, Zone

TOKEN_SOURCES = {
    "tokens_center_monsters": Kind.MONSTER,
    "tokens_supply_monsters": SUPPLY_MONSTERS,
    "tokens_heroes": Kind.HERO,
    "tokens_constructs": Kind.CONSTRUCT,
}
PRINTED_SOURCES = {"printed_heroes": Kind.HERO, "printed_constructs": Kind.CONSTRUCT}

Rows = Any  # a numpy array of one of the row records of `kernel/batch.py`


def _named(codes: Any, names: Iterable[str]) -> pl.Series:
    names = [*names]
    return pl.Series(names, dtype=pl.Enum(list(dict.fromkeys(names)))).gather(np.asarray(codes, np.uint32))


def _lower(codes: Iterable[Cap | Verb | Zone]) -> list[str]:
    return [code.name.lower() for code in codes]


def _card(rows: Rows, card_names: Sequence[str]) -> pl.Series:
    return _named(rows["card"] - 1, card_names)  # the blank card has no name


def players(rows: Rows, policy_names: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "game": rows["game"],
            "seat": rows["seat"],
            "policy": _named(rows["seat"], policy_names),
            "score": rows["score"],
            "win": rows["won"].astype(np.float64),
            "turns": rows["turns"],
            "capped": rows["cap"] != Cap.NONE,
            "cap": _named(rows["cap"], _lower(Cap)),
            "rounds": rows["rounds"],
            **{name: rows["tokens"][:, source] for name, source in TOKEN_SOURCES.items()},
            **{name: rows["printed"][:, kind] for name, kind in PRINTED_SOURCES.items()},
            **{f"honor_{faction.name.lower()}": rows["faction_honor"][:, faction] for faction in Faction},
            **{f"cards_{faction.name.lower()}": rows["faction_cards"][:, faction] for faction in Faction},
        }
    )


def events(rows: Rows, card_names: Sequence[str]) -> pl.DataFrame:
    return pl.DataFrame(
        {
            "game": rows["game"],
            "seat": rows["seat"],
            "turn": rows["turn"],
            "action": _named(rows["verb"], _lower([Verb.ACQUIRE, Verb.DEFEAT, Verb.BANISH])),
            "card": _card(rows, card_names),
            "zone": _named(rows["origin"], _lower(zone for zone in Zone if zone <= Zone.SUPPLY)),
        }
    )


def cards(rows: Rows, card_names: Sequence[str]) -> pl.DataFrame:
    counts = {name: rows[name] for name in ("chances", "picks", "owned")}
    return pl.DataFrame(
        {"game": rows["game"], "seat": rows["seat"], "card": _card(rows, card_names), **counts}
    )


def rounds(rows: Rows) -> pl.DataFrame:
    return pl.DataFrame({name: rows[name] for name in ("game", "seat", "round", "score")})
