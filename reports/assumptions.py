"""The close of every report: what was assumed, and how the data differs from the built-in game."""

from importlib import import_module

from analysis.wording import plural
from reports.page import Cell, Page, Table
from simcore.policies import DEFAULT_POLICY, SEARCH
from simcore.setups import Setup

UNADAPTED = (
    "The bots were trained on the built-in game, and may misjudge the changes. "
    "evenhand train fits a policy to the game as changed."
)


def add_assumptions(page: Page, setup: Setup, *others: Setup) -> None:
    """`others` are further editions of the game, with the same changes."""
    page.assumptions += [
        "Bots played these games. Other bots, or people, may get other results.",
        "Brackets, small figures and bars are 95% intervals, with the deal as the independent unit. "
        "They show sampling error alone, not the error that comes from the bots.",
    ]
    rows = [[Cell(name), Cell(change, reading or "")] for name, change, reading in setup.differences()]
    if rows:
        page.changes = Table(["What", "Change"], rows)
        trained = (DEFAULT_POLICY, SEARCH, *setup.game.styles)
        if any(name.partition(":")[0] in trained for name in setup.policy_names):
            page.assumptions.insert(1, UNADAPTED)
        page.subtitle += f", with {plural(len(rows), 'change')} to the built-in game"
    for each in (setup, *others):
        import_module(f"reports.{setup.game.name}").add_assumptions(page, each)
    for lines in (page.assumptions, page.not_modelled):
        lines[:] = dict.fromkeys(lines)
