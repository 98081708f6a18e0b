"""The atlas: Ascension's sets side by side."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from analysis.games.ascension.study.atlas import code_of
from analysis.games.ascension.study.cards import distance
from analysis.games.ascension.study.factions import COMMITTING, DOING_WITHOUT
from analysis.games.ascension.study.prices import HALF, MISPRICED, OVERPRICED, TOO_STRONG, TOO_WEAK, UNDERPRICED
from analysis.stats.wording import plural
from analysis.store.folder import Study
from analysis.store.results import Row
from analysis.studies.skill import HEADLINE
from reports.games.ascension import atlas_findings as findings
from reports.games.ascension.atlas_findings import title
from reports.games.ascension.factions import COLOURS, card_colour, cost_cell
from reports.games.ascension.prices import GAP_LABEL, best_cost_cell, fair_cost_cell, gap_of
from reports.games.ascension.study import QUESTIONS
from reports.html import figures
from reports.html.figures import Point
from reports.html.page import Cell, Page, Section, Table, count_cell, percent_cell, points_cell, shaded, unit_cell
from reports.sections.parts import MEASURES, ranked, sentence, verdict_cell
from simcore.games.ascension.data.boxes import BOXES, STANDARD
from simcore.setups import Setup

DIRECTIONS = (UNDERPRICED, TOO_STRONG), (OVERPRICED, TOO_WEAK)
NAMED, DRAWN = 2, 8  # of each verdict: for each set, and over all sets
SEAT_SHADE, FACTION_SHADE = 0.1, 0.25  # the gaps that get the deepest colour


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
            "Highest faction": self.column(factions, _faction_cell),
            "Lowest faction": self.column(factions[::-1], _faction_cell),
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
        page.findings += findings.of_seats(study, rows)
        page.sections.append(Section("seats", "Seat advantage", "Seats are numbered in turn order.", blocks))

    def factions(self, page: Page) -> None:
        tables, cell = [], _gap_cell(FACTION_SHADE)
        for question in (COMMITTING, DOING_WITHOUT):
            rows = {name: self.study.rows("factions", question=question, faction=name) for name in COLOURS}
            columns = {sentence(name): self.column(own, cell) for name, own in rows.items() if own}
            tables += [self.table(columns, f"{sentence(question)}. {QUESTIONS[question]}")] * bool(columns)
        lead = "Win rate above the mean of the set's factions. A multi-faction card is open to each of its factions."
        page.findings += findings.of_factions(
            self.study, ranked(self.study.rows("factions", question=COMMITTING), "gap")
        )
        page.sections += [Section("factions", "Faction balance", lead, tables)] * bool(tables)

    def length(self, page: Page) -> None:
        rows = ranked(self.main("drama", measure="rounds"), "estimate")
        dots = [Point(title(row["set"]), row["estimate"]) for row in rows]
        columns = {name: self.column(self.main("drama", measure=key), _drama_cell) for key, name in MEASURES.items()}
        blocks = [figures.amounts(dots, "Rounds", "The dashed line is the mean of the sets."), self.table(columns)]
        lead = "A close game is won by a tenth of the score or less. In a comeback the winner was behind halfway."
        page.findings += findings.of_lengths(self.study, rows)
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
        page.findings += findings.of_skill(rows)
        page.sections.append(Section("skill", "Luck against skill", lead, blocks))

    def prices(self, page: Page) -> None:
        under, over = map(self.furthest, DIRECTIONS)
        dots = [
            Point(f"{row['set']}: {row['name']}", gap_of(row), card_colour(row))
            for row in under[:DRAWN] + over[:DRAWN][::-1]
        ]
        cells = [
            [
                Cell(row["name"], row["effect"], colour=card_colour(row)),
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
        page.findings += findings.of_prices(self.study, under) + findings.of_prices(self.study, over)
        page.sections.append(Section("prices", "The most mispriced cards", lead, [figure, table if cells else None]))


def _set_cell(code: str) -> Cell:
    return Cell(title(code), code * (code in BOXES))


def _gap_cell(reach: float) -> Callable[[Row], Cell]:
    return lambda row: shaded(points_cell(row["gap"]), 0, reach)


def _faction_cell(row: Row) -> Cell:
    gap = points_cell(row["gap"])
    return replace(gap, text=f"{sentence(row['faction'])} {gap.text}", numeric=False, colour=card_colour(row))


def _drama_cell(row: Row) -> Cell:
    return unit_cell(row["estimate"], row["unit"])


def _share_cell(row: Row) -> Cell:
    return percent_cell(row["of_fair_share"])
