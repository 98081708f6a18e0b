"""A run's results as gathered for a report, and the section on its seats or sides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from analysis.run_tables import summary_and_tables
from analysis.stats.wording import percent
from analysis.store.results import records
from analysis.summary import Side, Summary
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Finding, Page, Section, Table, number_cell, percent_cell
from simcore.runs.run import FULL, Run

COMMON_ENOUGH = 0.05  # of games must reach a round for its scores to be drawn

Rows = list[dict[str, Any]]


@dataclass(frozen=True)
class RunResults:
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


def gather(run: Run, tolerance: float) -> RunResults:
    run.check()  # all the tables at once, so that every damaged part is named
    summary, tables = summary_and_tables(run, tolerance)
    return RunResults(run, summary, {name: records(table) for name, table in tables.items()})


JUDGED = "A {0} is inside or outside the tolerance only if its whole interval is, allowing for the number of {0}s."
TEAMS = "Partners sit opposite, and Team 1 goes first."
UNJUDGED = "The policies differ and are not rotated, so no verdict is given on the {0}s."


def add_sides(page: Page, results: RunResults, colours: Mapping[str, str]) -> None:
    """Where race fixes seat, the seats have nothing to add."""
    races, seats = results.summary.races, results.summary.seats
    shuffled = any(race.seat is None for race in races)
    order = "Turn order is shuffled." if shuffled else "They play in this order, so a rate includes the race's seat."
    groups = [Sides(results, "race", races, order)] if races else []
    noun, first = (
        ("seat", f"{seats[0].name} has the first seat.") if len(seats) == results.run.setup.players else ("team", TEAMS)
    )
    groups += [Sides(results, noun, seats, first)] if shuffled or not races else []
    for group in groups:
        page.findings += group.findings()
        page.sections.append(group.section(colours))


@dataclass(frozen=True)
class Sides:
    results: RunResults
    noun: str
    sides: Sequence[Side]
    order: str

    @property
    def judged(self) -> bool:
        return not self.results.mixed_policies

    def who(self, side: Side) -> str:
        return side.name.capitalize() + ("" if self.judged else f" ({side.policy})")

    def findings(self) -> list[Finding]:
        fair, noun, anchor = self.results.fair, self.noun, f"{self.noun}s"
        ranked = sorted((side for side in self.sides if side.win.n), key=lambda side: -(side.win.value or 0))
        if not ranked:
            return []
        best, worst = ranked[0], ranked[-1]
        if len(self.sides) == 1:
            return [
                Finding(f"The lone player wins {best.win.value:.0%} of games.", f"That is {percent(best.win)}.", anchor)
            ]
        detail = f"{self.who(best)} wins {percent(best.win)} and {self.who(worst)} {percent(worst.win)}"
        detail += f", against a fair {fair:.1%}."
        if not self.judged:
            caveat = f" The {noun}s have different policies, so this mixes the bot's strength with its {noun}."
            return [Finding(f"{self.who(best)} won most often.", detail + caveat, anchor)]
        verdicts, tolerance = (
            {side.verdict for side in ranked},
            f"tolerance of \u00b1{self.results.summary.tolerance:g}%",
        )
        if "outside" in verdicts:
            headline = f"The {noun}s are uneven: {self.who(best)} wins {best.win.value:.1%}, where {fair:.1%} is fair."
            outside = sum(side.verdict == "outside" for side in ranked)
            detail += f" Outside the {tolerance}: {outside} of the {len(ranked)} {noun}s."
            return [Finding(headline, detail, anchor, alert=True)]
        if verdicts == {"inside"}:
            return [Finding(f"The {noun}s are even, within the {tolerance}.", detail, anchor)]
        return [Finding(f"These games cannot say whether the {noun}s are within the {tolerance}.", detail, anchor)]

    def section(self, colours: Mapping[str, str]) -> Section:
        results, judged = self.results, self.judged
        points = [Point(self.who(side), side.win, colours.get(side.name, figures.BLUE)) for side in self.sides]
        caption = "The dashed line is a fair share" + (", and the band is the tolerance." if judged else ".")
        figure = figures.win_rates(points, results.fair, results.summary.tolerance / 100 if judged else None, caption)
        rows = [
            [
                Cell(side.name.capitalize(), side.policy, colour=colours.get(side.name, "")),
                percent_cell(side.win),
                number_cell(side.score),
                *[Cell(side.verdict)] * judged,
            ]
            for side in self.sides
        ]
        table = Table([self.noun.capitalize(), "Win rate", "Score"] + ["Tolerance"] * judged, rows)
        lead = f"{self.order} {(JUDGED if judged else UNJUDGED).format(self.noun)}"
        return Section(f"{self.noun}s", f"Win rate by {self.noun}", lead, [figure, table])
