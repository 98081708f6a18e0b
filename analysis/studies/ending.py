"""The first step of a study: whether enough games end, at each number of players and under each bot."""

from analysis.capping import capped_share, note_if_capped
from analysis.ledger import RATE, Row
from analysis.studies import patching
from analysis.studies.inquiry import Inquiry, Step

THE_GAME, ANOTHER_COUNT, ANOTHER_BOT = "the game", "another number of players", "another bot"


def check(inquiry: Inquiry) -> None:
    """What cannot be judged is left out. If that is the game itself, the study stops."""
    lab, setup, ledger = inquiry.lab, inquiry.setup, inquiry.ledger
    if capped := note_if_capped(lab, ledger, setup, THE_GAME):
        _advise(inquiry, capped)
        return
    others = (setup.seating(inquiry.policy, players) for players in inquiry.counts if players != setup.players)
    ending = [each.players for each in others if not note_if_capped(lab, ledger, each, ANOTHER_COUNT)]
    inquiry.counts = [players for players in inquiry.counts if players in (setup.players, *ending)]
    seated = (setup.seating(bot, setup.players) for bot in inquiry.panel)
    inquiry.panel = [each.policies[0] for each in seated if not note_if_capped(lab, ledger, each, ANOTHER_BOT)]
    inquiry.stopped = not inquiry.panel


def _advise(inquiry: Inquiry, capped: Row) -> None:
    edits = [
        patching.Edit("capped", name, path, value)
        for name, undoing in capped["undoing"].items()
        for path, value in undoing.items()
    ]
    inquiry.stopped = True
    patching.record(inquiry, edits)
    if edits:
        after = capped_share(
            inquiry.lab, inquiry.setup.with_data(patching.patched(inquiry, edits)), patching.PREDICTING
        )
        patching.predict(inquiry, ("capped", "", "capped"), RATE, capped["players"], capped["share"], after.rate())


STEP = Step("Whether games end", check)
