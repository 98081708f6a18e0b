"""Each game's default policy against the simpler ones: python -m benchmarks.strength"""

import tempfile
from collections.abc import Sequence

import polars as pl

import simcore
from analysis.estimates import rate
from analysis.tally import Tally
from reports.wording import percent
from simcore.giants.model import RACES


def win_rate(game: str, line_ups: Sequence[Sequence[str]], deals: int) -> str:
    """Of `heuristic`, with each deal played once by each line-up."""
    seats = []
    for policies in line_ups:
        with tempfile.TemporaryDirectory() as folder:
            run = simcore.simulate(simcore.load(game, policies=policies), games=deals, out=folder)
            seats.append(run.scan("players").filter(policy="heuristic").collect())
    tally = Tally()
    tally.add(pl.concat(seats), [], win=pl.col("win"))
    return percent(rate(tally.get("win")))


def main() -> None:
    for other in ("greedy", "rush", "random"):
        both_seats = [["heuristic", other], [other, "heuristic"]]
        print(f"Ascension, against {other}: {win_rate('ascension', both_seats, 50_000)}")
    for race in RACES:
        line_up = ["heuristic" if other == race else "random" for other in RACES]
        print(f"Giants, as {race} among five random seats: {win_rate('giants', [line_up], 5000)}")


if __name__ == "__main__":
    main()
