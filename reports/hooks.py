"""What a game adds to the reports. The defaults are all that a game of `Rules` needs."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import cast

from analysis.stats.wording import points
from analysis.store.folder import Study
from analysis.store.results import Row
from reports.html import figures
from reports.html.page import Cell, Figure, Finding, Page, Section, Table, points_cell
from reports.sections.methods import COMMON, EFFECT, Method
from reports.sections.parts import ranked
from reports.sections.run import RunResults
from reports.sections.sides import Sides
from simcore.game import Game
from simcore.games import BUILT_IN
from simcore.problems import listing
from simcore.setups import Setup

PIECES = (
    "Worth of a piece",
    "What one player gains by starting with it, or by making no move with it while the others may.",
    "The bots are not retrained for it, and it was not checked under other bots.",
)
RETRAINED = (EFFECT[0], f"{EFFECT[1]} The trained bot is trained again on the changed game.", "It depends on that bot.")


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
        return [
            *(RETRAINED if each == EFFECT and study.setup.retrains else each for each in COMMON),
            *[PIECES] * bool(study.rows("pieces")),
        ]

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
    headings = {"as_a_gift": "starts with it", "if_forbidden": "never uses it"}
    columns = {column: heading for column, heading in headings.items() if ranked(study.rows("pieces"), column)}
    rows = [row for row in study.rows("pieces") if any(row[column].value or row[column].half for column in columns)]
    last = [*columns][-1:]
    telling = {row["name"] for row in rows if any(row[column].value or row[column].half for column in last)}
    if idle := [*dict.fromkeys(row["name"] for row in study.rows("pieces") if last and row["name"] not in telling)]:
        headline = f"No result changes if a player {columns[last[0]].removesuffix(' it')} {listing(idle, 'or')}."
        detail = "Either the main bot finds no use for such a piece, or the game's give or piece_of leaves it out."
        page.findings.append(Finding(headline, detail, "pieces", True))
    blocks: list[Figure | Table | None] = []
    for column, heading in columns.items() if rows else ():
        first, *_ = order = ranked(rows, column)[:: 1 if column == "as_a_gift" else -1]
        headline = f"If {first['side']} {heading.replace(' it', ' ' + first['name'])}, their win rate changes by "
        detail = f"That is the largest {'gain' if column == 'as_a_gift' else 'loss'} of any piece, with the main bot."
        page.findings.append(Finding(f"{headline}{points(first[column])}.", detail, "pieces"))
        dots = [figures.Point(_piece(row, study), row[column].scaled(100), figures.BLUE) for row in order]
        blocks.append(figures.gaps(dots, None, "Change in win rate (%)", f"If a player {heading}."))
    cells = [[Cell(_piece(row, study)), *(points_cell(row[column]) for column in columns)] for row in rows]
    lead = "What each piece does to one player's win rate, when the others play as usual."
    table = Table(["Piece", *(f"If a player {heading}" for heading in columns.values())], cells)
    page.sections += [Section("pieces", "Pieces", lead, [*blocks, table])] * bool(columns)


def _piece(row: Row, study: Study) -> str:
    return f"{row['name']}, for {row['side']}" if study.setup.unequal else str(row["name"])


def hooks_of(game: Game) -> Hooks:
    return cast(Hooks, import_module(f"reports.games.{game.name}.hooks").HOOKS) if game.name in BUILT_IN else Hooks()
