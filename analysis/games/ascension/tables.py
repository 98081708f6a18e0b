"""Ascension's own result tables: factions, cards and where honor came from. All are observed, not causal."""

from collections.abc import Iterator
from typing import Any

import pandas as pd
import polars as pl

from analysis.games.ascension.mechanics import count_mechanics, has_mechanics, mechanics_tables
from analysis.run_tables import OUTCOMES, finished_seats
from analysis.stats.estimates import mean, rate
from analysis.stats.sums import Aggregate
from analysis.store.results import frame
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
USUAL_SOURCES = 6  # only some games have the rest
PICK_SUMS = ["games", "picks", "chances", "picks_squared", "picks_by_chances", "chances_squared"]


def tables(run: Run) -> dict[str, pd.DataFrame]:
    tally, data = Aggregate(), run.setup.data
    dominant = [*data.factions, "tied", "none"]
    logs = ("players", "events", "picks") if run.log == FULL else ("players",)
    for players, *others in zip(*map(run.parts, logs), strict=True):
        seats = finished_seats(players).with_columns(dominant=dominant_faction(data))
        _count_seats(tally, seats, dominant)
        if others:
            _count_cards(tally, data, seats, *others)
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


def _count_seats(tally: Aggregate, seats: pl.DataFrame, dominant: list[str]) -> None:
    honor = {name: pl.col(name) for name in seats.columns if name in ("score", *SOURCES) or name.startswith("honor_")}
    tally.add(seats, ["dominant"], faction_win=pl.col("win"))
    tally.add(seats, ["won"], **honor)
    if "champion" in seats.columns:
        tally.add(seats, ["champion"], champion_win=pl.col("won"), reputation=pl.col("reputation"))
    tally.add(seats, [], **honor, **{f"share_{name}": pl.col("dominant") == name for name in dominant})


def _count_cards(tally: Aggregate, data: Data, seats: pl.DataFrame, events: pl.DataFrame, picks: pl.DataFrame) -> None:
    tally.add_sums("picked", picks.select("card", *PICK_SUMS))
    events = events.join(seats.filter(seat=0).select("game"), on="game", how="semi")
    tally.add(events.filter(pl.col("action").is_in(["acquire", "defeat"])), ["card"], turn=pl.col("turn"))
    if has_mechanics(data):
        count_mechanics(tally, events, seats.filter(seat=0), data)
    owners = holdings(events, seats, data).join(seats.select("game", "seat", "win"), on=["game", "seat"])
    tally.add(owners, ["card"], owner_win=pl.col("win"))


def dominant_faction(data: Data) -> pl.Expr:
    """The faction with the most cards in a final deck."""
    counts = {faction: pl.col(f"cards_{faction}") for faction in data.factions}
    if not counts:
        return pl.lit("none")
    most = pl.max_horizontal(counts.values())
    leaders = pl.sum_horizontal(count == most for count in counts.values())
    leader = pl.coalesce(pl.when(count == most).then(pl.lit(faction)) for faction, count in counts.items())
    return pl.when(most == 0).then(pl.lit("none")).when(leaders > 1).then(pl.lit("tied")).otherwise(leader)


def holdings(events: pl.DataFrame, seats: pl.DataFrame, data: Data) -> pl.DataFrame:
    """How many of each card a seat owns at the end, or has defeated; only where that is at least one."""
    action = pl.col("action")
    monster = pl.col("card").is_in([card.name for card in data.cards if card.kind == "monster"])
    comes = action.is_in(["acquire", "steal", "receive", "become"])
    gained = pl.when(monster).then(action == "defeat").otherwise(comes)
    lost = action.is_in(["banish", "lose", "give", "transform"]) & ~monster
    changes = [events.lazy().select("game", "seat", "card", copies=gained.cast(pl.Int32) - lost.cast(pl.Int32))]
    for starter in data.pile("starter"):
        name, copies = pl.lit(starter.name, events.schema["card"]), pl.lit(starter.copies, pl.Int32)
        changes.append(seats.lazy().select("game", "seat", card=name, copies=copies))
    totals = pl.concat(changes).group_by("game", "seat", "card").agg(pl.col("copies").sum())
    return totals.filter(pl.col("copies") > 0).collect()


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
