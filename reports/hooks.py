"""What a game adds to the reports. The defaults are all that a game of `Rules` needs."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import cast

from analysis.store.folder import CARDS, Study
from analysis.store.results import Row
from reports.html.page import Page
from reports.sections import fair_costs, pieces, practice, strategies
from reports.sections.methods import COMMON, EFFECT, Method
from reports.sections.run import RunResults
from reports.sections.sides import Sides
from simcore.game import Game
from simcore.games import BUILT_IN
from simcore.problems import listing
from simcore.setups import Setup

FEATURES = (
    "It weighs the features that the game gives for each move, and its lead after that move, and sees nothing else."
)
NETWORK = (
    "It is a small neural network that learnt by playing itself, and sees only what the game tells it of a position "
    "and of each move. A strategy that it never found counts for nothing here."
)
LISTS = "A priority list skips a {noun} that a game lacks, so it looks weak if its {noun}s are in few of the games."
OF_CARDS = ("Win rate", "Interval", "Verdict", "Robust", EFFECT[0])
RETRAINED = (EFFECT[0], f"{EFFECT[1]} The trained bot is trained again on the changed game.", "It depends on that bot.")


class Hooks:
    colours: Mapping[str, str] = {}
    drawn_sections: Sequence[str] = ()  # whose findings come from draws of the stand-ins

    def add_to_run(self, page: Page, results: RunResults) -> None:
        """Between the sides and the length of a game."""

    def add_to_study(self, page: Page, study: Study) -> None:
        if study.head.kind != CARDS:
            seats, edits = Sides(study, "seat", {}), study.rows("changes", topic="seats")
            page.findings += (findings := seats.findings())
            steps = listing([f"{row['path']} from {row['old']} to {row['new']}" for row in edits])
            meanings, fields = study.setup.data.about.meanings, {row["path"].partition(".")[0] for row in edits}
            notes = "".join(f" {name} is {text}." for name, text in meanings.items() if name in fields)
            what = f"Change {steps}.{notes}"
            if study.setup.game.has_network and len({row["players"] for row in seats.rows}) > 1:
                # Its patch was sought for the main number of players alone.
                what = f"With {study.head.players} players only, change {steps}.{notes}"
                findings = [finding for finding in findings if finding.size]
            page.changes += seats.change(findings, what)
            page.sections.append(seats.section())
        pieces.add_to(page, study)
        lists = (row["strategy"] for row in study.rows("strategies", is_list=True))
        rules = {name: f"it follows the priority list {name}" for name in lists}
        strategies.add_to(page, study, rules, LISTS.format(noun=study.setup.data.about.piece_noun))

    def add_assumptions(self, page: Page, setup: Setup) -> None:
        """Also what is not modelled, and the credit."""
        sees = NETWORK if setup.game.has_network else FEATURES
        page.assumptions.append(f"The trained bot was trained on this game as it was given. {sees}")
        if own := [name for name in setup.game.panel if name in setup.data.about.shipped]:
            page.assumptions.append(f"These other bots come with the game, whose files describe them: {listing(own)}.")
        page.credit = setup.data.about.credit

    def methods(self, study: Study) -> Sequence[Method]:
        common = [RETRAINED if each == EFFECT and study.setup.retrains else each for each in COMMON]
        own = [
            *pieces.methods(study),
            *practice.methods(study),
            *fair_costs.methods(study),
            *[strategies.METHOD] * bool(study.rows("strategies")),
        ]
        return [*(each for each in common if study.head.kind != CARDS or each[0] in OF_CARDS), *own]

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


def hooks_of(game: Game) -> Hooks:
    return cast(Hooks, import_module(f"reports.games.{game.name}.hooks").HOOKS) if game.name in BUILT_IN else Hooks()
