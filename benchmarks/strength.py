"""Ascension's default policy against the others, seats rotated: python -m benchmarks.strength"""

import tempfile

import polars as pl

import simcore
from analysis.estimates import rate
from analysis.tally import Tally
from reports.wording import percent

DEALS = 50_000  # each is played from both seats


def main() -> None:
    for opponent in ("greedy", "rush", "random"):
        seats = []
        for order in (["heuristic", opponent], [opponent, "heuristic"]):
            with tempfile.TemporaryDirectory() as folder:
                run = simcore.simulate(simcore.load("ascension", policies=order), games=DEALS, out=folder)
                seats.append(run.scan("players").filter(policy="heuristic").collect())
        tally = Tally()
        tally.add(pl.concat(seats), [], win=pl.col("win"))
        print(f"heuristic against {opponent:7} {percent(rate(tally.get('win')))}")


if __name__ == "__main__":
    main()
