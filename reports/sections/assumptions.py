"""The close of every report: what was assumed, and how the data differs from the built-in game."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import chain

from analysis.stats.wording import plural
from reports.html.page import Cell, Page, Table
from simcore.policies import DEFAULT_POLICY, SEARCH
from simcore.problems import listing
from simcore.setups import Setup

UNADAPTED = (
    "The bots were trained on the built-in game, and may misjudge the changes. "
    "evenhand train fits a policy to the game as changed."
)
FOREIGN = "The bots were trained on another game, and may misjudge this one. evenhand train fits a policy to it."


def add_assumptions(
    page: Page, setup: Setup, add_own: Callable[[Page, Setup], None], editions: Mapping[str, Setup] | None = None
) -> None:
    """A page that compares `editions` of the game gives them all by name, `setup` among them."""
    page.assumptions += [
        "Bots played these games. Other bots, or people, may get other results.",
        "Brackets, small figures and bars are 95% intervals, with the deal as the independent unit. "
        "They show sampling error alone, not the error that comes from the bots.",
        "A signed percentage is a difference between two chances: from 50% to 53% is +3%.",
    ]
    page.wording = setup.wording
    rows = [[Cell(name), Cell(change, reading or "")] for name, change, reading in setup.differences()]
    if setup.edition.is_own_game:
        page.assumptions.insert(1, FOREIGN)
    elif rows:
        page.differences = Table(["What", "Change"], rows)
        trained = (DEFAULT_POLICY, SEARCH, *setup.styles)
        if not setup.game.retrains and any(name.partition(":")[0] in trained for name in setup.policy_names):
            page.assumptions.insert(1, UNADAPTED)
        page.subtitle += f", with {plural(len(rows), 'change')} to the built-in game"
    own = {}
    for name, each in (editions or {"": setup}).items():
        own[name] = replace(page, assumptions=[], not_modelled=[])
        add_own(own[name], each)
        page.credit = own[name].credit
    page.assumptions += _merged({name: each.assumptions for name, each in own.items()})
    page.not_modelled += _merged({name: each.not_modelled for name, each in own.items()})


def _merged(editions: dict[str, list[str]]) -> list[str]:
    """Each line once, with the editions that it holds for unless it holds for all."""
    merged = []
    for line in dict.fromkeys(chain.from_iterable(editions.values())):
        within = [name for name, lines in editions.items() if line in lines]
        without = [name for name in editions if name not in within]
        scope = f"Not in {listing(without, 'or')}" if len(without) < len(within) else f"Only in {listing(within)}"
        merged.append(f"{line} {scope}." if without else line)
    return merged
