"""Three win rates for each faction, which answer three different questions."""

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

import numpy as np

from analysis.games.ascension.tables import dominant_faction
from analysis.sampler import Arm, Experiment, Sampler, Scores
from analysis.stats.estimates import NO_DATA, verdict
from analysis.stats.jackknife import Array, Means, average
from analysis.store.results import POINTS, RATE, Row
from analysis.studies.context import OUTCOME, Context, leads
from analysis.studies.robustness import ABOVE_ZERO, ROBUST, lead_of, side_of
from analysis.studies.skill import lone_seats
from simcore.games.ascension.bots.weights import is_loyal
from simcore.policies import UNTRAINED
from simcore.setups import Setup

COMMITTING, DOING_WITHOUT, DOMINANT = "committing to it", "doing without it", "dominant in the final deck"
PANEL_GAMES = 10_000  # for each faction
RANKS = {"highest": 1, "lowest": -1}
KEYS, UNITS = ["question", "faction"], {"win": RATE, "gap": POINTS}


def measure(context: Context) -> None:
    factions = in_play(context.setup)
    # A bot that moves at random keeps to no faction.
    if context.policy.style != "random" and len(factions) > 1:
        if len(factions) >= context.setup.sides:
            _ask(context, COMMITTING, _committing, len(factions) * 2)
            _illustrate(context)
        _ask(context, DOING_WITHOUT, _doing_without, context.setup.sides)
    observed = (
        {"question": DOMINANT, "faction": row["faction"], "win": row["win"], "gap": NO_DATA}
        | dict.fromkeys(["verdict", "bots", "rank"], "")
        for row in context.observed["factions"]
        if row["faction"] in context.setup.data.factions
    )
    context.results.add("factions", KEYS, UNITS, observed)


def in_play(setup: Setup) -> list[str]:
    """The factions that have cards to buy."""
    cards = [card for card in setup.data.cards if card.copies and card.for_sale]
    return [
        name for name in setup.data.factions if any(name in card.factions and card.kind != "monster" for card in cards)
    ]


def _illustrate(context: Context) -> None:
    best = max(context.results.rows("factions", question=COMMITTING), key=lambda row: row["win"].value or 0)["faction"]
    games = leads(context.run()).filter(dominant_faction(context.setup.data) == best)
    what = f"Player {{player}} has mostly {best.title()} cards, and {OUTCOME}"
    context.illustrate("factions", subject_of(COMMITTING, best), context.run(), games, True, what)


def subject_of(question: str, faction: str) -> str:
    return question.removesuffix("it") + faction


def _ask(context: Context, question: str, design: Callable[[Context, Any], Experiment], games_a_deal: int) -> None:
    """A faction is judged against the mean of them all, since doing without any of them is a handicap."""
    sampler, judged = context.sampler, 2 * len(in_play(context.setup))
    wins = sampler.measure_precisely(
        design(context, context.policy), lambda means: max(means.widest(), (means - means.mean()).widest(judged))
    )
    others = [
        sampler.measure(design(context, bot), sampler.budget(PANEL_GAMES / games_a_deal)) for bot in context.panel
    ]
    gaps, rows = [each - each.mean() for each in (wins, *others)], list[Row]()
    for at, faction in enumerate(in_play(context.setup)):
        estimates = [gap[at].estimate() for gap in gaps]
        claim = side_of(estimates[0], 0, sampler.tolerance)
        rows.append(
            {
                "question": question,
                "faction": faction,
                "win": wins[at].rate(),
                "gap": estimates[0],
                "verdict": verdict(gaps[0][at].estimate(judged), 0, sampler.tolerance),
                "bots": context.check(("factions", subject_of(question, faction)), POINTS, claim, estimates, judged),
                "rank": "",
            }
        )
    for rank, sign in RANKS.items():
        _rank(context, rows, [each * sign for each in (wins, *others)], rank)
    context.results.add("factions", KEYS, UNITS, rows)


def _rank(context: Context, rows: Sequence[Row], by_bot: Sequence[Means], rank: str) -> None:
    """A faction has a rank only if it is clearly beyond the runner-up under every bot."""
    first = int(np.nan_to_num(by_bot[0].value).argmax())
    row, leads = rows[first], [lead_of(each, first).estimate() for each in by_bot]
    about = ("factions", f"{subject_of(row['question'], row['faction'])}: {rank}, by")
    row["rank"] = rank * (context.check(about, POINTS, ABOVE_ZERO, leads, len(rows)) == ROBUST)


def _cards_of(setup: Setup, factions: set[str]) -> list[str]:
    """A multi-faction card is among them only if all its factions are."""
    return [card.name for card in setup.data.cards if factions.issuperset(card.factions) and card.kind != "monster"]


def _loyal(setup: Setup, bot: Any, faction: str) -> Any:
    """Every bot commits in the same way: it is forbidden the other factions, whichever it was loyal to before."""
    free = bot.model_copy(update={"style": UNTRAINED}) if is_loyal(bot.style) else bot
    return free.without(_cards_of(setup, set(setup.data.factions) - {faction}))


def committing(sampler: Sampler, setup: Setup, factions: Sequence[str]) -> Experiment:
    """Each faction's wins, over every seating of different ones."""
    arena = setup.game.arena(setup.data, setup.players, [_loyal(setup, setup.policies[0], name) for name in factions])
    line_ups = list(permutations(range(len(factions)), setup.sides))

    def observe(scores: Scores) -> Array:
        return np.column_stack([average(scores.wins[:, np.equal(line_ups, at)], 1) for at in range(len(factions))])

    return sampler.contest(("factions",), [Arm(arena, line_up) for line_up in line_ups], observe)


def _committing(context: Context, bot: Any) -> Experiment:
    return committing(context.sampler, context.setup.seating(bot, context.setup.players), in_play(context.setup))


def _doing_without(context: Context, bot: Any) -> Experiment:
    setup = context.setup
    return lone_seats(context, [(bot.without(_cards_of(setup, {faction})), bot) for faction in in_play(setup)])
