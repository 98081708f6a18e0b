"""The verdicts on the seats or the sides, at each number of players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from analysis.stats.wording import percent, plural, points
from analysis.store.folder import Study
from analysis.store.results import RATE, Row
from analysis.studies.sides import subject_of
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import (
    Cell,
    Change,
    Example,
    Figure,
    Finding,
    Section,
    Table,
    count_cell,
    percent_cell,
    points_cell,
)
from reports.sections.parts import between, examples, joint_mark, ranked, sentence, span, verdict_cell
from simcore.problems import listing


@dataclass(frozen=True)
class Sides:
    study: Study
    noun: str
    colours: Mapping[str, str]

    @property
    def word(self) -> str:
        """The table of seats has teams where partners play together."""
        named = self.noun == "seat" and self.study.setup.unequal
        return "team" if self.study.setup.sides < self.study.head.players else "side" if named else self.noun

    @property
    def rows(self) -> list[Row]:
        return self.study.rows(f"{self.noun}s")

    def name(self, row: Row) -> str:
        return sentence(row[self.noun])

    def at(self, players: int) -> list[Row]:
        return ranked((row for row in self.rows if row["players"] == players), "gap")

    def findings(self) -> list[Finding]:
        main = self.study.head.players
        others = [
            rows
            for count in dict.fromkeys(row["players"] for row in self.rows)
            if count != main and (rows := self.at(count))
        ]
        if not self.at(main):
            return [
                Finding(f"No game finished, so the {self.noun}s cannot be judged.", "", f"{self.noun}s", alert=True)
            ]
        if len(self.at(main)) == self.study.setup.sides == 1:
            row = self.at(main)[0]
            detail = f"That is {percent(row['win'])}. These are bots' rates, and a person's may be far from it."
            headline = f"The lone player wins {self._span(row)} of games."
            return [Finding(headline, detail, f"{self.noun}s", False, row["bots"], self._examples(row), size=10)]
        return self._at_main(self.at(main)) + ([self._elsewhere(others)] if others else [])

    def _at_main(self, rows: Sequence[Row]) -> list[Finding]:
        noun, best, worst = self.word, rows[0], rows[-1]
        outside = [row for row in rows if row["verdict"] == "outside"]
        if not outside:
            even = all(row["verdict"] == "inside" for row in rows)
            headline = (
                f"The {noun}s are even."
                if even
                else f"No {noun} is clearly out of balance, but not all are clearly in."
            )
            detail = f"{self.name(best)} wins {percent(best['win'])} and {self.name(worst)} {percent(worst['win'])}, "
            detail += (
                f"against a fair {best['fair']:.1%}.{self._searched(best)}"
                + " A finer --precision may decide it." * (not even)
            )
            return [
                Finding(headline, detail, f"{self.noun}s", bots=joint_mark(rows), examples=self._examples(best), size=1)
            ]
        # What one of two seats gains, the other loses.
        groups = [[row for row in outside if sign * row["gap"].value > 0][::sign] for sign in (1, -1)[: len(rows) - 1]]
        return [self._uneven(group) for group in groups if group]

    def _uneven(self, rows: Sequence[Row]) -> Finding:
        first, *rest = rows
        headline = f"{self.name(first)} wins too {'often' if first['gap'].value > 0 else 'seldom'}: "
        headline += (
            f"{self._span(first)} of games at {plural(first['players'], 'player')}, where {first['fair']:.0%} is fair."
        )
        detail = f"With the main bot it wins {percent(first['win'])}.{self._searched(first)}"
        if (seat := first.get("from_seat")) and seat.n:
            detail += f" Its place in the turn order accounts for {points(seat)}."
        if rest:
            detail += " Also out: " + listing([f"{self.name(row)} at {percent(row['win'])}" for row in rest]) + "."
        found = self._examples(first)
        return Finding(headline, detail, f"{self.noun}s", True, first["bots"], found, abs(first["gap"].value))

    def _about(self, row: Row) -> tuple[str, str]:
        return f"{self.noun}s", subject_of(row[self.noun], row["players"])

    def _span(self, row: Row) -> str:
        return span(self.study, self._about(row), RATE, row["win"])

    def _searched(self, row: Row) -> str:
        topic, subject = self._about(row)
        found = self.study.rows("searching", topic=topic, subject=subject)
        return "".join(
            f" With a bot that looks ahead, {self.name(row)} wins {percent(one['estimate'])}." for one in found
        )

    def head_starts(self, what: str, names: Sequence[str]) -> str:
        """The starting scores of the study's patch. `what` has a place for them, and `names` has whom each is for."""
        edits = self.study.rows("changes", topic=f"{self.noun}s")
        fresh = not any(row["old"] for row in edits)
        pairs = zip(edits, names, strict=True)
        amounts = [f"{row['new']} for {name}" + f" (now {row['old']})" * (not fresh) for row, name in pairs]
        return what.format(listing(amounts)) + " Now they have none." * fresh

    def change(self, findings: Sequence[Finding], what: str) -> list[Change]:
        if not (edits := self.study.rows("changes", topic=f"{self.noun}s")):
            return []
        predictions = self.study.rows("predictions", topic=f"{self.noun}s")
        groups = {
            row["players"]: [one for one in predictions if one["players"] == row["players"]] for row in predictions
        }
        main = groups[self.study.head.players]
        worst = max(main, key=lambda row: abs((row["before"].value or 0) - 1 / len(main)))
        rates = [f"{between(_known(rows, 'after'), '{:.1%}'.format)} at {players}" for players, rows in groups.items()]
        others = between(row[end] for row in main for end in ("lowest", "highest") if row[end] is not None)
        effect = (
            f"{sentence(worst['subject'])} then wins {percent(worst['after'])} instead of {worst['before'].value:.1%}. "
        )
        effect += f"The {self.word}s win {listing([rates[0] + ' players', *rates[1:]])}. "
        effect += f"Under all the bots tried they win {others} at {plural(self.study.head.players, 'player')}."
        why = [finding for finding in findings if finding.alert and (len(groups) > 1 or finding.size)]
        return [Change(what, why, effect, edits, predictions)]

    def _elsewhere(self, counts: Sequence[Sequence[Row]]) -> Finding:
        uneven = [rows for rows in counts if any(row["verdict"] == "outside" for row in rows)]
        numbers = listing([str(count) for count in sorted(rows[0]["players"] for rows in uneven or counts)])
        furthest = [max(rows, key=lambda row: abs(row["gap"].value)) for rows in uneven]
        if uneven:
            wins = [f"{self.name(row)} wins {self._span(row)} among {row['players']}" for row in furthest]
            headline = f"The {self.word}s are uneven at other numbers of players: {listing(wins)}."
        elif all(row["verdict"] == "inside" for rows in counts for row in rows):
            headline = f"The {self.word}s are even at {numbers} players."
        else:
            headline = f"No {self.word} is clearly out of balance at {numbers} players."
        ends = (
            f"With {rows[0]['players']}, "
            + " and ".join(f"{self.name(row)} wins {percent(row['win'])}" for row in (rows[0], rows[-1]))
            for rows in counts
        )
        marked = joint_mark(furthest or [row for rows in counts for row in rows])
        found = self._examples((uneven or counts)[0][0])
        return Finding(headline, ". ".join(ends) + ".", f"{self.noun}s", bool(uneven), marked, found)

    def _examples(self, row: Row) -> list[Example]:
        return examples(self.study, f"{self.noun}s", subject_of(row[self.noun], row["players"]))

    def section(self, order: str = "") -> Section:
        table = Table(self.headings, list(map(self.cells, self.rows)))
        return Section(f"{self.noun}s", f"{self.word.capitalize()}s", order + self.lead, [self.figure(), table])

    def figure(self) -> Figure | None:
        dots = [
            Point(
                f"{self.name(row)} ({plural(row['players'], 'player')})",
                row["gap"].scaled(100),
                self.colours.get(row[self.noun], figures.INK),
            )
            for row in self.rows
        ]
        caption = f"Each {self.word} at each number of players. The band is the tolerance."
        return figures.gaps(dots, self.study.head.tolerance, "Win rate above a fair share (%)", caption)

    def cells(self, row: Row) -> list[Cell]:
        side = Cell(self.name(row), colour=self.colours.get(row[self.noun], ""))
        return [side, count_cell(row["players"]), percent_cell(row["win"]), points_cell(row["gap"]), verdict_cell(row)]

    @property
    def headings(self) -> list[str]:
        return [self.word.capitalize(), "Players", "Win rate", "From fair", "Tolerance"]

    @property
    def lead(self) -> str:
        return (
            f"A {self.word} is inside or outside the tolerance only if its whole interval is, allowing for the number "
            f"of {self.word}s judged."
        )


def _known(rows: Sequence[Row], column: str) -> list[float]:
    return [row[column].value for row in rows if row[column].n] or [0.0]
