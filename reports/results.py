"""A run's results, gathered for a report."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from analysis import summarize
from analysis.frames import records
from analysis.results import tables_around
from analysis.summary import Summary
from simcore.runs import FULL, Run

COMMON_ENOUGH = 0.05  # of games must reach a round for its scores to be drawn

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class Results:
    run: Run
    summary: Summary
    tables: Mapping[str, Rows]

    @property
    def fair(self) -> float:
        return self.run.setup.fair

    @property
    def full(self) -> bool:
        """Whether the log has the course of each game, and not only how it ended."""
        return self.run.log == FULL

    @property
    def mixed_policies(self) -> bool:
        policies = self.run.setup.policies
        return any(policy != policies[0] for policy in policies)

    @property
    def last_common_round(self) -> int:
        return self.length_quantile(1 - COMMON_ENOUGH)

    def length_quantile(self, share: float) -> int:
        counts = self.summary.lengths
        reached = zip(counts, accumulate(counts.values()), strict=True)
        return next((rounds for rounds, seen in reached if seen >= share * sum(counts.values())), 0)


def gather(run: Run, tolerance: float) -> Results:
    run.check()  # all the tables at once, so that every damaged part is named
    summary = summarize(run, tolerance)
    return Results(run, summary, {name: records(table) for name, table in tables_around(run, summary).items()})
