"""The atlas: Ascension's sets side by side."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from analysis.games.ascension.study import factions
from analysis.games.ascension.study.atlas import code_of
from analysis.games.ascension.study.cards import distance
from analysis.games.ascension.study.factions import COMMITTING, DOING_WITHOUT
from analysis.games.ascension.study.prices import HALF, MISPRICED, OVERPRICED, TOO_STRONG, TOO_WEAK, UNDERPRICED
from analysis.stats.wording import percent, plural
from analysis.store.folder import Study
from analysis.store.results import NUMBER, POINTS, RATE, Row
from analysis.studies import sides
from analysis.studies.skill import HEADLINE
from reports.games.ascension.factions import card_colour, cost_cell, cost_of, text_of
from reports.games.ascension.prices import GAP_LABEL, best_cost_cell, fair_cost_cell, gap_of
from reports.games.ascension.study import QUESTIONS
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import (
    Cell,
    Finding,
    Page,
    Section,
    Table,
    count_cell,
    percent_cell,
    points_cell,
    shaded,
    unit_cell,
)
from reports.sections.parts import MEASURES, joint_mark, one_decimal, ranked, sentence, span, stands_out, verdict_cell
from simcore.games.ascension.data.boxes import BOXES, STANDARD
from simcore.games.ascension.data.model import Data
from simcore.problems import listing
from simcore.setups import Setup

DIRECTIONS = (UNDERPRICED, TOO_STRONG), (OVERPRICED, TOO_WEAK)
NAMED, DRAWN = 2, 8  # of each verdict: for each set, and over all sets
SEAT_SHADE, FACTION_SHADE = 0.1, 0.25  # the gaps that get the deepest colour


def title(code: str) -> str:
    return BOXES[code].title if code in BOXES else code


def _furthest_outside(rows: list[Row]) -> Row | None:
    return max(
        (row for row in rows if row["verdict"] == "outside"), key=lambda row: abs(row["gap"].value), default=None
    )


def _findings_on_seats(study: Study, rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    seat, row = rows[0]["seat"], _furthest_outside(rows)
    lowest, highest = (f"{percent(end['win'])} in {title(end['set'])}" for end in (rows[-1], rows[0]))
    detail = f"With the main bot {seat} wins from {lowest} to {highest}."
    if study.setup.sides == 1:
        return [Finding(f"The lone player wins most in {title(rows[0]['set'])}.", detail, "seats")]
    if not row:
        return [Finding(f"{seat} is not clearly out of balance in any set.", detail, "seats", bots=joint_mark(rows))]
    wins = span(study, ("seats", sides.subject_of(seat, row["players"])), RATE, row["win"], set=row["set"])
    headline = f"In {title(row['set'])}, {seat} wins {wins} of games, where {row['fair']:.0%} is fair."
    detail += f" It is outside the tolerance in {sum(row['verdict'] == 'outside' for row in rows)} of {len(rows)} sets."
    return [Finding(headline, detail, "seats", True, row["bots"], size=abs(row["gap"].value))]


def _findings_on_factions(study: Study, rows: list[Row]) -> list[Finding]:
    if not (row := _furthest_outside(rows)):
        headline = "No faction is clearly better to commit to than another."
        return [Finding(headline, "", "factions", bots=joint_mark(rows))] * bool(rows)
    leaders = Counter({each["set"]: each["faction"] for each in reversed(rows)}.values())
    counts = listing([f"{sentence(name)} in {plural(count, 'set')}" for name, count in leaders.most_common()])
    about, mean = (
        ("factions", factions.subject_of(row["question"], row["faction"])),
        row["win"].value - row["gap"].value,
    )
    wins = span(study, about, POINTS, row["gap"], above=mean, set=row["set"])
    headline = f"In {title(row['set'])}, a player who commits to {sentence(row['faction'])} wins {wins} of games, "
    headline += f"where the mean is {mean:.0%}."
    detail = f"With the main bot that is the widest gap, and the highest rate goes to {counts}."
    return [Finding(headline, detail, "factions", True, row["bots"], size=abs(row["gap"].value))]


def _findings_on_lengths(study: Study, rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    ends = rows[-1], rows[0]
    rounds = (
        span(study, ("drama", "rounds"), NUMBER, row["estimate"], "{:.0f}".format, set=row["set"]) for row in ends
    )
    lengths = [f"{length} rounds in {title(row['set'])}" for length, row in zip(rounds, ends, strict=True)]
    detail = "With the main bot those are the shortest and the longest."
    return [Finding(f"A game lasts about {listing(lengths)}.", detail, "length", bots=joint_mark(ends))]


def _findings_on_skill(rows: list[Row]) -> list[Finding]:
    if not rows:
        return []
    most, least = (percent(row["of_fair_share"]) for row in (rows[0], rows[-1]))
    degree = "most" if stands_out(rows, "of_fair_share") else "as much as any set"
    detail = f"A player who errs at one choice in ten keeps {most} of a fair share there, "
    detail += f"and {least} in {title(rows[-1]['set'])}."
    return [Finding(f"{title(rows[0]['set'])} forgives errors {degree}.", detail, "skill")]


def _findings_on_prices(study: Study, rows: list[Row]) -> list[Finding]:
    """From the cards that are off in one direction, the furthest first."""
    if not rows:
        return []
    row = rows[0]
    fair = span(study, ("cards", row["name"]), NUMBER, row["fair_cost"], one_decimal, set=row["set"])
    headline = (
        f"{row['name']} ({row['set']}) is {row['verdict']}: it costs {cost_of(row)}, and is worth {cost_of(row, fair)}."
    )
    detail = f"With the main bot it is the furthest out of {plural(len(rows), 'such card')}."
    return [Finding(headline, detail, "prices", True, row["bots"])]


def add_to(page: Page, study: Study) -> None:
    atlas, mode = Atlas(study), study.setup.data.mode
    page.kind, page.title = "Atlas", f"Ascension: {plural(len(study.setups), 'set')} side by side"
    page.title += f", {mode} play" * (mode != STANDARD)
    for add in (atlas.overview, atlas.seats, atlas.factions, atlas.length, atlas.skill, atlas.prices):
        add(page)


def editions(study: Study) -> dict[str, Setup]:
    return {code_of(setup): setup for setup in study.setups}


def notices(study: Study) -> list[str]:
    """Those of all its sets mixed."""
    sets = tuple(dict.fromkeys(code for setup in study.setups for code in setup.data.sets))
    return study.setup.game.notices(study.setup.data.model_copy(update={"sets": sets}))


def checks(study: Study) -> list[Row]:
    """Those under other bots that the page shows. Of its hundreds of cards it has only the ones that it names."""
    named = {(row["set"], row["name"]) for row in Atlas(study).named_cards()}
    return [
        row | {"topic": f"{row['topic']}, {row['set']}"}
        for row in study.rows("robustness")
        if row["topic"] != "cards" or (row["set"], row["subject"]) in named
    ]


@dataclass(frozen=True)
class Atlas:
    study: Study

    @property
    def codes(self) -> list[str]:
        return list(map(code_of, self.study.setups))

    @property
    def first_seats(self) -> list[Row]:
        return self.main("seats", seat=self.study.rows("seats")[0]["seat"])

    def main(self, table: str, **having: Any) -> list[Row]:
        """The rows for the main number of players."""
        return self.study.rows(table, players=self.study.head.players, **having)

    def furthest(self, verdicts: tuple[str, ...], **having: Any) -> list[Row]:
        rows = (row for row in self.study.rows("cards", **having) if row["verdict"] in verdicts)
        return sorted(rows, key=lambda row: -distance(row))

    def named_cards(self) -> list[Row]:
        return [
            row for code in self.codes for verdicts in DIRECTIONS for row in self.furthest(verdicts, set=code)[:NAMED]
        ]

    def column(self, rows: list[Row], cell: Callable[[Row], Cell]) -> list[Cell]:
        """From each set's first row."""
        cells = {row["set"]: cell(row) for row in reversed(rows)}
        return [cells.get(code, Cell("", numeric=True)) for code in self.codes]

    def table(self, columns: dict[str, list[Cell]], caption: str = "", wide: bool = True) -> Table:
        rows = zip(map(_set_cell, self.codes), *columns.values(), strict=True)
        return Table(["Set", *columns], list(rows), caption, wide)

    def overview(self, page: Page) -> None:
        study, factions = self.study, ranked(self.study.rows("factions", question=COMMITTING), "gap")
        judged = [[row for row in study.rows("cards", set=code) if row["excess"].n] for code in self.codes]
        columns = {
            f"{self.first_seats[0]['seat']}, from fair": self.column(self.first_seats, _gap_cell(SEAT_SHADE)),
            "Highest faction": self.column(factions, partial(_faction_cell, self.study.setup.data)),
            "Lowest faction": self.column(factions[::-1], partial(_faction_cell, self.study.setup.data)),
            "Rounds": self.column(self.main("drama", measure="rounds"), _drama_cell),
            "Kept by a player who errs": self.column(study.rows("skill", errors=HEADLINE), _share_cell),
            "Mispriced cards": [
                replace(count_cell(sum(row["verdict"] in MISPRICED for row in rows)), detail=f"of {len(rows)}")
                for rows in judged
            ],
        }
        lead = f"Each set alone, at {plural(study.head.players, 'player')}. Gaps are in win rate, "
        lead += "and a faction's is for a player who commits to it. "
        lead += "A set's own study adds card values, synergies, strategies and games to read."
        command = f"evenhand study ascension --sets {self.codes[-1]}"
        page.sections.append(Section("overview", "At a glance", lead, [self.table(columns)], [command]))

    def seats(self, page: Page) -> None:
        study, rows, columns = self.study, ranked(self.first_seats, "gap"), {}
        for players in sorted({row["players"] for row in study.rows("seats")}):
            seats = list(dict.fromkeys(row["seat"] for row in study.rows("seats", players=players)))
            for seat in seats[: 1 if len(seats) == 2 else None]:
                own = study.rows("seats", players=players, seat=seat)
                columns[f"{seat} of {len(seats)}"] = self.column(own, _gap_cell(SEAT_SHADE))
        verdicts = {"Win rate": self.column(rows, lambda row: percent_cell(row["win"]))}
        dots = [Point(title(row["set"]), row["gap"].scaled(100)) for row in rows]
        caption = f"{self.first_seats[0]['seat']} at {plural(study.head.players, 'player')}. The band is the tolerance."
        blocks = [
            figures.gaps(dots, study.head.tolerance, "Win rate above a fair share (%)", caption),
            self.table(verdicts | {"Tolerance": self.column(rows, verdict_cell)}, wide=False),
            self.table(columns, "Win rate above a fair share. A small box seats two.") if len(columns) > 1 else None,
        ]
        page.findings += _findings_on_seats(study, rows)
        page.sections.append(Section("seats", "Seat advantage", "Seats are numbered in turn order.", blocks))

    def factions(self, page: Page) -> None:
        tables, cell = [], _gap_cell(FACTION_SHADE)
        for question in (COMMITTING, DOING_WITHOUT):
            rows = {
                name: self.study.rows("factions", question=question, faction=name)
                for name in self.study.setup.data.vocabulary.factions
            }
            columns = {sentence(name): self.column(own, cell) for name, own in rows.items() if own}
            tables += [self.table(columns, f"{sentence(question)}. {QUESTIONS[question]}")] * bool(columns)
        lead = "Win rate above the mean of the set's factions. A multi-faction card is open to each of its factions."
        page.findings += _findings_on_factions(
            self.study, ranked(self.study.rows("factions", question=COMMITTING), "gap")
        )
        page.sections += [Section("factions", "Faction balance", lead, tables)] * bool(tables)

    def length(self, page: Page) -> None:
        rows = ranked(self.main("drama", measure="rounds"), "estimate")
        dots = [Point(title(row["set"]), row["estimate"]) for row in rows]
        columns = {name: self.column(self.main("drama", measure=key), _drama_cell) for key, name in MEASURES.items()}
        blocks = [figures.amounts(dots, "Rounds", "The dashed line is the mean of the sets."), self.table(columns)]
        lead = "A close game is won by a tenth of the score or less. In a comeback the winner was behind halfway."
        page.findings += _findings_on_lengths(self.study, rows)
        page.sections.append(Section("length", "Length and closeness", lead, blocks))

    def skill(self, page: Page) -> None:
        rows, columns = ranked(self.study.rows("skill", errors=HEADLINE), "of_fair_share"), {}
        for row in self.study.rows("skill", set=self.study.rows("skill")[0]["set"]):
            heading = f"{row['errors']:.0%} errors" if row["errors"] else row["policy"]
            columns[heading] = self.column(self.study.rows("skill", policy=row["policy"]), _share_cell)
        dots = [Point(title(row["set"]), row["of_fair_share"].scaled(100)) for row in rows]
        caption = "For a player who errs at one choice in ten. The dashed line is the mean of the sets."
        blocks = [figures.amounts(dots, "Percent of a fair share", caption), self.table(columns)]
        lead = "What a worse player keeps of a fair share of wins: all of it in a game of pure luck, and none in one "
        lead += "of pure skill. A set that asks for more choices gives more chances to err."
        page.findings += _findings_on_skill(rows)
        page.sections.append(Section("skill", "Luck against skill", lead, blocks))

    def prices(self, page: Page) -> None:
        under, over = map(self.furthest, DIRECTIONS)
        dots = [
            Point(f"{row['set']}: {row['name']}", gap_of(row), card_colour(row, self.study.setup.data))
            for row in under[:DRAWN] + over[:DRAWN][::-1]
        ]
        cells = [
            [
                Cell(row["name"], text_of(row), colour=card_colour(row, self.study.setup.data)),
                _set_cell(row["set"]),
                verdict_cell(row),
                cost_cell(row),
                best_cost_cell(row),
                fair_cost_cell(row["fair_cost"]),
            ]
            for row in self.named_cards()
        ]
        table = Table(["Card", "Set", "Verdict", "Cost", "Cost to print", "Fair cost"], cells, wide=True)
        figure = figures.gaps(dots, HALF, GAP_LABEL, "The furthest in any set.")
        lead = f"Each card is set against the cost curve of its own set. Up to {NAMED} of each verdict are listed for "
        lead += (
            "a set, and tables/cards.csv has them all. A set's own study tries those costs out."
            + " No card is clearly mispriced." * (not cells)
        )
        page.findings += _findings_on_prices(self.study, under) + _findings_on_prices(self.study, over)
        page.sections.append(Section("prices", "The most mispriced cards", lead, [figure, table if cells else None]))


def _set_cell(code: str) -> Cell:
    return Cell(title(code), code * (code in BOXES))


def _gap_cell(reach: float) -> Callable[[Row], Cell]:
    return lambda row: shaded(points_cell(row["gap"]), 0, reach)


def _faction_cell(data: Data, row: Row) -> Cell:
    gap = points_cell(row["gap"])
    return replace(gap, text=f"{sentence(row['faction'])} {gap.text}", numeric=False, colour=card_colour(row, data))


def _drama_cell(row: Row) -> Cell:
    return unit_cell(row["estimate"], row["unit"])


def _share_cell(row: Row) -> Cell:
    return percent_cell(row["of_fair_share"])
