"""Ascension's own result tables: factions, cards and where honor came from. All are observed, not causal."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
import polars as pl

from analysis.games.ascension.mechanics import count_mechanics, has_mechanics, mechanics_tables
from analysis.games.ascension.owners import count_cards
from analysis.stats.estimates import mean, rate
from analysis.stats.sums import Aggregate, coded
from analysis.store.results import frame
from analysis.tallying import OUTCOMES, Part, Tallying
from simcore.games.ascension.data.comparing import text_of
from simcore.games.ascension.data.exporting import in_box_order
from simcore.games.ascension.data.model import Data
from simcore.runs.run import FULL, Run

SOURCES = [
    "tokens_center_monsters",
    "tokens_supply_monsters",
    "tokens_heroes",
    "tokens_constructs",
    "printed_heroes",
    "printed_constructs",
    "tokens_others",
    "printed_others",
    "printed_temples",
]
NO_FACTION = ("tied", "none")  # is dominant
USUAL_SOURCES = 6  # only some games have the rest
PICK_SUMS = ["games", "picks", "chances", "picks_squared", "picks_by_chances", "chances_squared"]


def tallying(run: Run) -> Tallying:
    data = run.setup.data
    return Tallying(("events", "picks"), partial(_count, data, has_mechanics(data)), partial(_tables, run))


def _tables(run: Run, tally: Aggregate) -> dict[str, pd.DataFrame]:
    data = run.setup.data
    dominant = [*data.factions, *NO_FACTION]
    factions = (
        {
            "faction": name,
            "share": rate(tally.get(f"share_{name}")),
            "win": rate(tally.get("faction_win", name)),
        }
        for name in dominant
    )
    sources = [name for at, name in enumerate(SOURCES) if at < USUAL_SOURCES or tally.get(name).xx]
    groups = [*data.factions, *["several"] * bool(tally.get("honor_several").n), "none"]
    champions = {"champions": frame(_champions(tally, data))} if data.of_kind("champion") else {}
    by_card = {**mechanics_tables(tally, data), "cards": list(_cards(tally, data))} if run.log == FULL else {}
    return {
        "factions": frame(factions),
        **champions,
        **{name: frame(rows) for name, rows in by_card.items()},
        "honor_by_source": frame(_honor(tally, "source", {name: name for name in [*sources, "score"]})),
        "honor_by_faction": frame(_honor(tally, "faction", {name: f"honor_{name}" for name in groups})),
    }


def _count(data: Data, with_mechanics: bool, tally: Aggregate, part: Part) -> None:
    seats = part.seats.with_columns(dominant=dominant_faction(data))
    _count_seats(tally, seats, [*data.factions, *NO_FACTION])
    if part.logs:
        events = part.finished("events")
        _count_picks(tally, part.logs["picks"])
        count_cards(tally, data, events, seats["win"].to_numpy().reshape(-1, part.each_game))
        if with_mechanics:
            count_mechanics(tally, events, len(seats) // part.each_game, data)


def _count_seats(tally: Aggregate, seats: pl.DataFrame, dominant: list[str]) -> None:
    honor = {name: seats[name] for name in seats.columns if name in ("score", *SOURCES) or name.startswith("honor_")}
    game, faction = seats["game"], coded(seats["dominant"])
    tally.add(game, [faction], faction_win=seats["win"])
    tally.add(game, [coded(seats["won"])], **honor)
    if "champion" in seats.columns:
        tally.add(game, [coded(seats["champion"])], champion_win=seats["won"], reputation=seats["reputation"])
    tally.add(game, [], **honor, **{f"share_{name}": faction.among([name]) for name in dominant})


def _count_picks(tally: Aggregate, picks: dict[str, Any]) -> None:
    card = picks["card"]
    sums = [np.bincount(card.codes, picks[column], len(card.names)) for column in PICK_SUMS]
    tally.add_sums("picked", [card], np.array(sums))


def dominant_faction(data: Data) -> pl.Expr:
    """The faction with the most cards in a final deck."""
    counts = {faction: pl.col(f"cards_{faction}") for faction in data.factions}
    if not counts:
        return pl.lit("none")
    most = pl.max_horizontal(counts.values())
    leaders = pl.sum_horizontal(count == most for count in counts.values())
    leader = pl.coalesce(pl.when(count == most).then(pl.lit(faction)) for faction, count in counts.items())
    return pl.when(most == 0).then(pl.lit("none")).when(leaders > 1).then(pl.lit("tied")).otherwise(leader)


def _champions(tally: Aggregate, data: Data) -> Iterator[dict[str, Any]]:
    for card in data.of_kind("champion"):
        yield {
            "name": card.name,
            "faction": card.faction,
            "win": rate(tally.get("champion_win", card.name)),
            "reputation": mean(tally.get("reputation", card.name)),
        }


def _cards(tally: Aggregate, data: Data) -> Iterator[dict[str, Any]]:
    for card in (card for card in in_box_order(data) if card.giftable):
        yield {
            **card.model_dump(include={"name", "kind", "faction", "cost", "honor", "copies", "effect", "pile"}),
            "text": text_of(data, card),
            "power_cost": card.tree.power_cost,
            "pick_rate": rate(tally.get("picked", card.name)),
            "turn": mean(tally.get("turn", card.name)),
            "win_when_owned": rate(tally.get("owner_win", card.name)),
        }


def _honor(tally: Aggregate, key: str, columns: dict[str, str]) -> Iterator[dict[str, Any]]:
    for name, column in columns.items():
        by_outcome = {outcome: mean(tally.get(column, won)) for won, outcome in OUTCOMES.items()}
        yield {key: name, "all": mean(tally.get(column)), **by_outcome}
