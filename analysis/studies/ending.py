"""The first step of a study: whether enough games end, at each number of players and under each bot."""

from analysis.capping import capped_share, note_if_capped
from analysis.store.results import RATE, Row
from analysis.studies import patching
from analysis.studies.context import Context, Step

THE_GAME, ANOTHER_COUNT, ANOTHER_BOT = "the game", "another number of players", "another bot"


def check(context: Context) -> None:
    """What cannot be judged is left out. If that is the game itself, the study stops."""
    sampler, setup, results = context.sampler, context.setup, context.results
    if capped := note_if_capped(sampler, results, setup, THE_GAME):
        _advise(context, capped)
        return
    others = (setup.seating(context.policy, players) for players in context.counts if players != setup.players)
    ending = [each.players for each in others if not note_if_capped(sampler, results, each, ANOTHER_COUNT)]
    context.counts = [players for players in context.counts if players in (setup.players, *ending)]
    seated = (setup.seating(bot, setup.players) for bot in context.panel)
    context.panel = [each.policies[0] for each in seated if not note_if_capped(sampler, results, each, ANOTHER_BOT)]
    context.stopped = not context.panel


def _advise(context: Context, capped: Row) -> None:
    edits = [
        patching.Edit("capped", name, path, value)
        for name, undoing in capped["undoing"].items()
        for path, value in undoing.items()
    ]
    context.stopped = True
    patching.record(context, edits)
    if edits:
        after = capped_share(
            context.sampler, context.setup.with_data(patching.patched(context, edits)), patching.PREDICTING
        )
        patching.predict(context, ("capped", "", "capped"), RATE, capped["players"], capped["share"], after.rate())


STEP = Step("Whether games end", check)
