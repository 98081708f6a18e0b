"""What every game's `players` table adds up to. It is kept in whole numbers, so the order of adding cannot matter."""

from collections import Counter

import polars as pl
from pydantic import Field

from simcore.inputs.values import Model

WHOLE_WIN = 60  # any number of players up to six can share this
# Of the table of players: those that say how a game ended.
RESULT_COLUMNS = ("game", "seat", "race", "team", "score", "lead", "win", "capped", "cap", "rounds")
EXAMPLES = 5


class SideTotals(Model):
    """Over the finished games in which a race, or the seat's holder, sat in a seat. A team has its first seat."""

    seat: int
    race: str | None
    sums: dict[str, int]  # of games, and of win (in sixtieths), score, win_squared and score_squared


class Totals(Model):
    sides: tuple[SideTotals, ...] = ()
    lengths: dict[int, int] = Field(default_factory=dict)  # finished games, by their rounds
    caps: dict[str, int] = Field(default_factory=dict)  # capped games, by the reason
    examples: tuple[int, ...] = ()  # the first capped games

    def __add__(self, later: "Totals") -> "Totals":
        sides: dict[tuple[int, str | None], Counter[str]] = {}
        for side in self.sides + later.sides:
            sides.setdefault((side.seat, side.race), Counter()).update(side.sums)
        return Totals(
            sides=tuple(SideTotals(seat=seat, race=race, sums=sides[seat, race]) for seat, race in sorted(sides)),
            lengths=dict(sorted((Counter(self.lengths) + Counter(later.lengths)).items())),
            caps=dict(sorted((Counter(self.caps) + Counter(later.caps)).items())),
            examples=(self.examples + later.examples)[:EXAMPLES],
        )


def totals_of(players: pl.DataFrame) -> Totals:
    finished = ~pl.col("capped")
    measures = {"win": (pl.col("win") * WHOLE_WIN).round(), "score": pl.col("score").cast(pl.Float64)}
    sums = {name: value * finished for name, value in measures.items()}
    sums |= {f"{name}_squared": value * value for name, value in sums.items()} | {"games": finished}
    keys = [column for column in ("seat", "race") if column in players.columns]
    sides = by_side(players).lazy().select(*keys, **sums).group_by(keys).sum().collect()
    games = players.select("game", "seat", "capped", "cap", "rounds").filter(seat=0)
    capped = games.filter("capped")
    return Totals(
        sides=tuple(
            SideTotals(seat=row["seat"], race=row.get("race"), sums={name: int(row[name]) for name in sums})
            for row in sides.iter_rows(named=True)
        ),
        lengths=Counter(games.filter(finished)["rounds"].to_list()),
        caps=Counter(capped["cap"].to_list()),
        examples=tuple(capped["game"].head(EXAMPLES)),
    )


def by_side(players: pl.DataFrame) -> pl.DataFrame:
    """A row for each side that holds a policy. A team has its first seat's row, with the score of both."""
    if "team" not in players.columns:
        return players
    summed = players.with_columns(pl.col("score", "win").sum().over("game", "team"))
    return summed.filter(pl.col("seat") == pl.col("team"))
