"""What Assault of the Giants adds to the reports."""

from collections.abc import Sequence

from analysis.store.folder import Study
from reports.games.giants import identical, run, unknowns
from reports.games.giants.study import add_to
from reports.hooks import Hooks
from reports.sections.methods import COMMON, Method

METHODS = [
    (
        "From its seat",
        "A race's win rate, less its win rate when the turn order is drawn for each game.",
        "The bots were trained in the fixed order.",
    ),
    (
        "Worth of a part",
        "What the race loses when that part does nothing, or when a standard die replaces its own.",
        "Parts do not add up: a command may be the only way to a story goal or an event. The bots are not retrained.",
    ),
    (
        "Harm",
        "What a race gains when a rival holds back its Attack until the last round, beyond its share of the wins "
        "that the rival gives up.",
        "It is relative, so a rival that hurts all alike shows 0. The rival still raids, trades and takes up room.",
    ),
    (
        "Value of a card",
        "What a further copy at the start adds for the average race, in games where most races get such a gift.",
        "A card may be worth more to one race, or later on.",
    ),
    (
        "Across the draws",
        "Each stand-in that has a range is drawn evenly from it, rule readings included. A finding holds if "
        "clearly over nine draws in ten show it, and is robust only if nine in ten do.",
        "The ranges are guesses too. The map, the regions and Runes of events, and the kinds of effect are never "
        "varied, and the bots are not retrained, so the real game may lie outside.",
    ),
    (
        "Effect of an unknown",
        "How the race that it moves most fares at the top of its range, against the bottom, over all the other "
        "unknowns. It is found on one set of draws and measured on another.",
        "It misses a value that matters only together with another, or only in the middle of its range.",
    ),
]


class GiantsHooks(Hooks):
    colours = run.COLOURS
    drawn_sections = (identical.ANCHOR,)
    left_open = staticmethod(unknowns.left_open)
    add_to_run = staticmethod(run.add_to)
    add_to_study = staticmethod(add_to)
    add_assumptions = staticmethod(run.add_assumptions)

    def methods(self, study: Study) -> Sequence[Method]:
        return [*COMMON, *METHODS]


HOOKS = GiantsHooks()
