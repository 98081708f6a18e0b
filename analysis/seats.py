"""A run's `players` table by side, where partners win together or a lone player faces the game itself."""

import polars as pl

from simcore.totals import by_side

KEPT = ("game", "seat", "score", "win", "capped", "cap", "rounds")


def with_whole_wins(players: pl.DataFrame) -> pl.DataFrame:
    """Each partner has the team's whole win, and not a share of it."""
    return players.with_columns(pl.col("win").sum().over("game", "team")) if "team" in players.columns else players


def all_sides(players: pl.DataFrame) -> pl.DataFrame:
    """The same, with a row as seat 1 for what a lone player plays against. These are the sides of `rounds`."""
    if "team" in players.columns or "lead" not in players.columns:
        return by_side(players)
    rival = players.with_columns(
        seat=pl.col("seat") + 1, score=pl.col("score") - pl.col("lead"), win=(1 - pl.col("win")) * ~pl.col("capped")
    )
    return pl.concat([players.select(KEPT), rival.select(KEPT)]).sort("game", "seat")
