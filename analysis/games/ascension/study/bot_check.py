"""Whether the bot plays a designer's cards well enough for their verdicts to stand."""

from collections.abc import Mapping, Sequence

import numpy as np

from analysis.games.ascension.study.prices import TOO_STRONG
from analysis.games.ascension.study.uptake import RARELY
from analysis.sampler import Experiment, Played, Sampler
from analysis.stats.estimates import NO_DATA, Estimate
from analysis.stats.jackknife import Means
from analysis.store.results import NUMBER, RATE, Row
from analysis.studies.context import Context
from simcore.arena import Match
from simcore.games.ascension.arena import Arena
from simcore.games.ascension.bots.appraising.understanding import is_plain, unvalued_cards
from simcore.games.ascension.bots.policy_files import default_weights
from simcore.games.ascension.data.model import Card
from simcore.setups import Setup

TABLE, UNITS = "bot_check", {"used": RATE, "search_gain": NUMBER}
WITHHELD = "withheld"
PLAIN, PASSED, MISPLAYED, NOT_SEARCHED = "nothing to decide", "passed", "misplayed", "not searched"
ROLLOUTS = 40
USE_DEALS, FEWEST_USE_DEALS, USE_CHUNK = 1_500, 200, 50
SCREENING_DEALS, FEWEST_SCREENING_DEALS = 120, 16
CONFIRMING_DEALS, FEWEST_CONFIRMING_DEALS = 400, 80
MUCH = 4.0  # honor, which is more than a whole cost is worth at any stage
CONFIRMING = 11  # fresh deals of its own
USES, CHANCES = range(2)


def check(context: Context, cards: Sequence[Card], rows: Mapping[str, Row]) -> None:
    """Of the cards in `rows` that the bot misplays, take back the verdict."""
    sampler, setup, bot = context.sampler, context.setup, context.policy
    names = [card.name for card in cards if not is_plain(card)]
    used = _use_rates(sampler, setup, names)
    gains = {} if bot.rollouts or bot.style == "random" else _search_gains(sampler, setup, names)
    measured = {card.name for card in unvalued_cards(setup.data, default_weights())}
    for name in (card.name for card in cards):
        gain, confirmed = gains.get(name, (NO_DATA, False))
        searched = MISPLAYED if confirmed else PASSED if gain.n else NOT_SEARCHED
        row = {"name": name, "measured": name in measured, "used": used.get(name, NO_DATA), "search_gain": gain}
        context.results.add(TABLE, ["name"], UNITS, [row | {"outcome": searched if name in names else PLAIN}])
        if confirmed and rows[name]["fair_cost"].n and rows[name]["verdict"] != TOO_STRONG:
            rows[name] |= _withheld(rows[name], gain)


def _withheld(row: Row, gain: Estimate) -> Row:
    why = f"A bot that searches gets {gain.value:.0f} honor more from it than the main bot does"
    least = f"so it is worth more than the cost of {row['fair_cost'].value:.1f} that the main bot makes of it"
    unknown = dict.fromkeys(("fair_cost", "excess", "fair_honor"), NO_DATA)
    return unknown | {"verdict": WITHHELD, "best_cost": None, "bots": "", "advice": f"{why}, {least}."}


def remark_on(row: Row) -> str:
    """An option that neither bot finds a use for adds nothing to its card's value."""
    idle = row["used"].value is not None and row["used"].value < RARELY and row["outcome"] == PASSED
    return "Its option is hardly ever worth taking." * idle


def _use_rates(sampler: Sampler, setup: Setup, names: Sequence[str]) -> dict[str, Estimate]:
    if not names:
        return {}
    seed, arena, line_up = sampler.seed, Arena(setup.data, setup.players, setup.policies[:1]), (0,) * setup.players

    def play(deals: range) -> Played:
        usage = arena.usage(seed, Match(line_up, deals), [[name] for name in names], 0)
        seen = np.where(usage.capped[..., None], np.nan, np.stack([usage.uses, usage.chances], axis=-1))
        return Played(seen, usage.capped.size, int(usage.capped.sum()))

    means = sampler.measure(
        Experiment(("use", arena, names), play, USE_CHUNK), sampler.budget(USE_DEALS, fewest=FEWEST_USE_DEALS)
    )
    return {name: (means[at, USES] / means[at, CHANCES]).rate() for at, name in enumerate(names)}


def _search_gains(sampler: Sampler, setup: Setup, names: Sequence[str]) -> dict[str, tuple[Estimate, bool]]:
    """Each card's gain, and whether it is much. One that looks so at first is measured again, on fresh deals."""
    first = _gains(sampler, setup, names, sampler.budget(SCREENING_DEALS, fewest=FEWEST_SCREENING_DEALS))
    suspects = [name for name, gain in first.items() if (gain.value or 0) > max(MUCH, (gain.half or 0) / 2)]
    again = _gains(sampler, setup, suspects, sampler.budget(CONFIRMING_DEALS, CONFIRMING, FEWEST_CONFIRMING_DEALS))
    return {name: (gain, name in again and _is_much(gain, len(again))) for name, gain in (first | again).items()}


def _is_much(gain: Estimate, among: int) -> bool:
    return (gain.value or 0) >= MUCH and (gain.widened(among).low or 0) > 0


def _gains(sampler: Sampler, setup: Setup, names: Sequence[str], deals: range) -> dict[str, Estimate]:
    """What a gift adds to the lead of a player who searches, less what it adds to that of one who does not."""
    if not names:
        return {}
    seed, arena, line_up = sampler.seed, Arena(setup.data, setup.players, setup.policies[:1]), (0,) * setup.players
    gifts = [(), *([name] for name in names)]

    def play(deals: range) -> Played:
        plain, searching = (arena.usage(seed, Match(line_up, deals), gifts, rollouts) for rollouts in (0, ROLLOUTS))
        capped = plain.capped | searching.capped
        gains = np.where(capped, np.nan, searching.lead - plain.lead)
        return Played(gains[:, 1:] - gains[:, :1], 2 * capped.size, int(plain.capped.sum() + searching.capped.sum()))

    means: Means = sampler.measure(Experiment(("search-gains", arena, names), play, 1), deals)
    return {name: means[at].estimate() for at, name in enumerate(names)}
