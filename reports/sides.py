"""Win rates by race and by seat, and the verdict on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.summary import Side
from analysis.wording import percent
from reports import figures
from reports.figures import Point
from reports.page import Cell, Finding, Page, Section, Table, number_cell, percent_cell
from reports.results import Results

JUDGED = "A {0} is inside or outside the tolerance only if its whole interval is, allowing for the number of {0}s."
TEAMS = "Partners sit opposite, and Team 1 goes first."
UNJUDGED = "The policies differ and are not rotated, so no verdict is given on the {0}s."


def add_sides(page: Page, results: Results, colours: Mapping[str, str]) -> None:
    """Where race fixes seat, the seats have nothing to add."""
    races, seats = results.summary.races, results.summary.seats
    shuffled = any(race.seat is None for race in races)
    order = "Turn order is shuffled." if shuffled else "They play in this order, so a rate includes the race's seat."
    groups = [Sides(results, "race", races, order)] if races else []
    noun, first = ("seat", "Player 1 goes first.") if len(seats) == results.run.setup.players else ("team", TEAMS)
    groups += [Sides(results, noun, seats, first)] if shuffled or not races else []
    for group in groups:
        page.findings += group.findings()
        page.sections.append(group.section(colours))


@dataclass(frozen=True)
class Sides:
    results: Results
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
