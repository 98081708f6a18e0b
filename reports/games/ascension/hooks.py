"""What Ascension adds to the reports."""

from collections.abc import Mapping, Sequence

from analysis.store.folder import ATLAS, CARDS, Study
from analysis.store.results import Row
from reports.games.ascension import atlas, run
from reports.games.ascension.study import add_cards_to, add_to
from reports.hooks import Hooks
from reports.html.page import Page
from reports.sections import strategies
from reports.sections.methods import COMMON, Method
from simcore.setups import Setup

OF_ATLAS = ("Value", "Fair cost", "Factions")
OF_CARDS = ("Win rate", "Interval", "Robust", "Value", "Fair cost", "Owners win")

METHODS = [
    (
        "Value",
        "The game is forked as a player is about to spend, and in one branch they get a further copy for free, or "
        "the monster's reward. The value is what that adds to their chance of a win, or to their lead in honor.",
        "It leaves out the price. Nobody could afford a dear card on the first turn, and a chance cannot pass 100%, "
        "so the strongest cards look alike in win chance; read their honor.",
    ),
    (
        "Fair cost",
        "A curve gives what each cost usually buys at each stage, in honor. A card counts where it beats that curve, "
        "since nobody has to take it where it does not, at the moments when its cost can be paid. At its fair cost it "
        "gains as much in that way as a typical card. The interval covers three shapes of curve.",
        "The curve describes other cards, and is no law. Beyond their costs it is a guess. A card whose own effect "
        "changes its price gets no verdict.",
    ),
    (
        "At its price",
        "What a player loses in a game by never taking the card, while the others may. For its takers divides that "
        "among the players who would have taken it.",
        "It grows with the number of copies, and the bot is not retrained to do without.",
    ),
    (
        "Owners win",
        "The observed win rate of players who end with the card, or who defeated the monster.",
        "It is not causal. It flatters a card that only the leader can afford, and hides one that everybody takes.",
    ),
    (
        "Synergy",
        "The honor that two early gifts bring together, less what each brings alone. Every pair is tried, and the "
        "best ten are measured on fresh deals.",
        "It does not say how often a player gets both, and the search may miss a weak one.",
    ),
    (
        "Factions",
        "Committing: each bot is forbidden all factions but one, and they play each other. Doing without: one "
        "player shuns a faction. Both are judged against the mean of them all.",
        "Few players commit so hard. The dominant faction of a final deck is observed, not causal.",
    ),
    strategies.METHOD,
    (
        "Effect of an event",
        "Where there are events: the same deals with that event current from the start and no other, and with none.",
        "It is the most that an event can do: a real game has it for a part of the time. The bots are not retrained.",
    ),
]


class AscensionHooks(Hooks):
    add_to_run = staticmethod(run.add_to)
    add_assumptions = staticmethod(run.add_assumptions)

    def add_to_study(self, page: Page, study: Study) -> None:
        {ATLAS: atlas.add_to, CARDS: add_cards_to}.get(study.head.kind, add_to)(page, study)

    def methods(self, study: Study) -> Sequence[Method]:
        rows = [*COMMON, *(METHODS if study.head.kind != ATLAS else (row for row in METHODS if row[0] in OF_ATLAS))]
        rows = [row for row in rows if row[0] != "Factions" or study.setup.data.factions]
        return [row for row in rows if study.head.kind != CARDS or row[0] in OF_CARDS]

    def notices(self, study: Study) -> list[str]:
        return atlas.notices(study) if study.head.kind == ATLAS else super().notices(study)

    def checks(self, study: Study) -> list[Row]:
        return atlas.checks(study) if study.head.kind == ATLAS else super().checks(study)

    def editions(self, study: Study) -> Mapping[str, Setup] | None:
        return atlas.editions(study) if study.head.kind == ATLAS else None


HOOKS = AscensionHooks()
