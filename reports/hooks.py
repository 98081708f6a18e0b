"""What a game adds to the reports. The defaults are all that a game of `Rules` needs."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import cast

from analysis.stats.wording import points
from analysis.store.folder import Study
from analysis.store.results import Row
from reports.html import figures
from reports.html.page import Cell, Figure, Finding, Page, Section, Table, points_cell
from reports.sections.methods import COMMON, Method
from reports.sections.parts import ranked
from reports.sections.run import RunResults
from reports.sections.sides import Sides
from simcore.game import Game
from simcore.games import BUILT_IN
from simcore.problems import listing
from simcore.setups import Setup

PIECES = (
    "Worth of a piece",
    "What one seat gains by starting with it, or by never taking it while the others may. It is a mean over the seats.",
    "The bots are not retrained for it, and it was not checked under other bots.",
)


class Hooks:
    colours: Mapping[str, str] = {}
    drawn_sections: Sequence[str] = ()  # whose findings come from draws of the stand-ins

    def add_to_run(self, page: Page, results: RunResults) -> None:
        """Between the sides and the length of a game."""

    def add_to_study(self, page: Page, study: Study) -> None:
        seats, edits = Sides(study, "seat", {}), study.rows("changes", topic="seats")
        page.findings += (findings := seats.findings())
        steps = listing([f"{row['path']} from {row['old']} to {row['new']}" for row in edits])
        page.changes += seats.change(findings, f"Change {steps}.")
        page.sections.append(seats.section())
        _add_pieces(page, study)

    def add_assumptions(self, page: Page, setup: Setup) -> None:
        """Also what is not modelled, and the credit."""
        page.assumptions.append(
            "The trained bot was trained on this game as it was given. It weighs the features that the game gives for "
            "each move, and its lead after that move, and can see nothing else."
        )

    def methods(self, study: Study) -> Sequence[Method]:
        return [*COMMON, *[PIECES] * bool(study.rows("pieces"))]

    def notices(self, study: Study) -> list[str]:
        return study.setup.game.notices(study.setup.data)

    def left_open(self, study: Study) -> str:
        """How little the stand-ins settle."""
        return ""

    def checks(self, study: Study) -> list[Row]:
        """The findings under each bot."""
        return study.rows("robustness")

    def editions(self, study: Study) -> Mapping[str, Setup] | None:
        """By name, if the study sets several side by side."""
        return None


def _add_pieces(page: Page, study: Study) -> None:
    if not (rows := study.rows("pieces")):
        return
    headings = {"as_a_gift": "Starting with it", "if_forbidden": "Never taking it"}
    columns = {column: heading for column, heading in headings.items() if ranked(rows, column)}
    blocks: list[Figure | Table | None] = []
    for column, heading in columns.items():
        order = ranked(rows, column)[:: 1 if column == "as_a_gift" else -1]
        headline = f"{heading.replace(' it', ' ' + order[0]['name'])} changes a win rate by {points(order[0][column])}."
        page.findings.append(Finding(headline, "With the main bot, no other piece came out further.", "pieces"))
        dots = [figures.Point(row["name"], row[column].scaled(100), figures.BLUE) for row in order]
        blocks.append(figures.gaps(dots, None, "Change in win rate (%)", f"{heading}."))
    cells = [[Cell(row["name"]), *(points_cell(row[column]) for column in columns)] for row in rows]
    lead = "What each piece does to the win rate of one seat, when the others play as usual."
    page.sections.append(Section("pieces", "Pieces", lead, [*blocks, Table(["Piece", *columns.values()], cells)]))


def hooks_of(game: Game) -> Hooks:
    return cast(Hooks, import_module(f"reports.games.{game.name}.hooks").HOOKS) if game.name in BUILT_IN else Hooks()
