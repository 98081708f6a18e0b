"""How a Giants policy is trained, and what it likes, in sentences."""

from collections.abc import Mapping

import polars as pl

from analysis.training.plans import Regimen
from simcore.giants.model import Data
from simcore.problems import listing

# Games are dear, so luck is what limits training. It moves the mean of many candidates less than that of a few.
REGIMEN = Regimen(games=1_800_000, candidates=128, generations=6, partners=("heuristic",), adapting=230_000)

SHOWN = 3


def likes(tables: Mapping[str, pl.DataFrame], data: Data) -> list[str]:
    means = tables["players"].group_by("race").agg(pl.col("^(plays|points)_.*$").mean()).sort("race")
    sentences = []
    for row in means.iter_rows(named=True):
        plays, points = _most(row, "plays_"), _most(row, "points_")
        commands = [f"{name.capitalize()} {count:.1f}" for name, count in plays if name != "rest"][:SHOWN]
        sources = [f"{amount:.0f} from {name.replace('_', ' ')}" for name, amount in points[:SHOWN]]
        sentences.append(
            f"- {row['race'].capitalize()} plays {listing(commands)} times a game, and scores {listing(sources)}."
        )
    return sentences


def _most(row: Mapping[str, float], prefix: str) -> list[tuple[str, float]]:
    found = [(name.removeprefix(prefix), value) for name, value in row.items() if name.startswith(prefix)]
    return sorted(found, key=lambda pair: -pair[1])
