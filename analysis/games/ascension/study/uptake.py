"""Cards at their printed prices: how often they are taken, and what a player loses by never taking one."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
import polars as pl

from analysis.duels import rotations
from analysis.sampler import Arm, Experiment, Played, Sampler, Scores, chunk_of
from analysis.stats.estimates import NO_DATA, Estimate, Sums, rate
from analysis.stats.jackknife import Array, Means, average
from analysis.store.results import RATE, Row
from analysis.studies.context import Context
from analysis.studies.robustness import Claim
from simcore.arena import Match
from simcore.games.ascension.arena import Arena
from simcore.games.ascension.data.model import Card
from simcore.setups import Setup

BAN_GAMES, PANEL_GAMES = 14_000, 5_000
BANS_AT_ONCE = 32  # each has its own tables of values
RARELY = 0.05  # the share of chances at which a card is seldom taken, or seldom passed over
SELDOM, ALWAYS = "seldom", "nearly always"
ENOUGH_TAKERS, ENOUGH_SEATS = 30, 100


def measure_uptake(context: Context, cards: Sequence[Card]) -> dict[str, Row]:
    observed = {row["name"]: row for row in context.observed["cards"]}
    finished = context.run().scan("players").filter(~pl.col("capped")).select("game", "seat")
    takes = _takes(context).unique().join(finished, on=["game", "seat"], how="semi")
    counts, seats = dict(takes.group_by("card").len().collect().iter_rows()), finished.collect().height
    offered = [card.name for card in cards if card.for_sale or card.pile == "dream"]
    losses = _losses(context, [name for name in offered if observed[name]["pick_rate"].n or name in counts])
    usual, rows = usual_win(context), {}
    for card in cards:
        loss, takers = losses.get(card.name, NO_DATA), counts.get(card.name, 0)
        own = _per_taker(loss, rate(Sums.of_trials(takers, seats))) if takers >= ENOUGH_TAKERS else NO_DATA
        row = {"at_its_price": loss, "for_its_takers": own}
        row |= {name: observed[card.name][name] for name in ("pick_rate", "turn", "win_when_owned")}
        judged = misleads(row["win_when_owned"].shifted(-usual), own, context.sampler.tolerance)
        taken = _taken(card, row["pick_rate"], takers) if seats >= ENOUGH_SEATS else ""
        rows[card.name] = row | {"taken": taken, "observed": judged}
    _check_pick_rates(context, rows)
    return rows


def usual_win(context: Context) -> float:
    """What any player wins, owner or not. Alone, that is no fair share."""
    alone = context.setup.sides == 1
    return (
        context.run().scan("players").filter(~pl.col("capped")).select(pl.col("win").mean()).collect().item() or 0
        if alone
        else context.fair
    )


def _check_pick_rates(context: Context, rows: Mapping[str, Row]) -> None:
    """Whether each card is seldom taken, or is not."""
    sampler, setup, picked = context.sampler, context.setup, [name for name in rows if rows[name]["pick_rate"].n]
    seated = (setup.seating(bot, setup.players) for bot in context.panel if picked)
    others = [pick_rates(sampler, each, sampler.budget(PANEL_GAMES)) for each in seated]
    for name, row in rows.items():
        row["taken_by_bots"] = ""
        if name in picked:
            claim = Claim(0, RARELY, RARELY) if row["taken"] == SELDOM else Claim(RARELY, 1, RARELY)
            estimates = [row["pick_rate"], *(rates[name] for rates in others)]
            row["taken_by_bots"] = context.check(("pick rate", name), RATE, claim, estimates, len(picked))


def watching(sampler: Sampler, setup: Setup) -> Experiment:
    """For each game: its rounds, each side's score, and each card's picks and then its chances."""
    seed, arena, line_up = sampler.seed, Arena(setup.data, setup.players, setup.policies[:1]), (0,) * setup.players

    def play(deals: range) -> Played:
        outcomes, rounds, picks, chances = arena.watch(seed, Match(line_up, deals))
        seen = np.column_stack([rounds, outcomes.scores, picks, chances]).astype(float)
        seen[outcomes.capped] = np.nan
        return Played(seen, len(deals), int(outcomes.capped.sum()))

    return Experiment(("picks", arena), play, chunk_of([Arm(arena, line_up)]))


def picked_shares(watched: Means, cards: int) -> Means:
    return watched[-2 * cards : -cards] / watched[-cards:]


def pick_rates(sampler: Sampler, setup: Setup, deals: range) -> dict[str, Estimate]:
    shares = picked_shares(sampler.measure(watching(sampler, setup), deals), len(setup.data.cards))
    return {card.name: shares[at].rate() for at, card in enumerate(setup.data.cards)}


def _takes(context: Context) -> pl.LazyFrame:
    events = context.run().scan("events")
    return events.filter(pl.col("action").is_in(["acquire", "defeat"])).select("game", "seat", "card")


def takers(context: Context, name: str) -> pl.DataFrame:
    """A game and a seat for each time that a card was taken."""
    return _takes(context).filter(pl.col("card") == name).select("game", "seat").collect()


def _losses(context: Context, cards: Sequence[str]) -> dict[str, Estimate]:
    """The chance of a win that one player loses by never taking a card."""
    sampler, setup, losses = context.sampler, context.setup, dict[str, Estimate]()
    # A bot that moves at random heeds no ban.
    for start in range(0, len(cards) * (context.policy.style != "random"), BANS_AT_ONCE):
        names = cards[start : start + BANS_AT_ONCE]
        means = sampler.measure(banning(sampler, setup, names), sampler.budget(BAN_GAMES / setup.sides))
        losses |= {name: _never_exact(means[ban].estimate()) for ban, name in enumerate(names)}
    return losses


def banning(sampler: Sampler, setup: Setup, names: Sequence[str]) -> Experiment:
    players, bot = setup.sides, setup.policies[0]
    arena = setup.game.arena(setup.data, setup.players, [bot, *(bot.without([name]) for name in names)])
    line_ups = [line_up for ban in range(len(names)) for line_up in rotations(players, 1 + ban, 0)]

    def observe(scores: Scores) -> Array:
        banned = scores.wins[:, 1:].reshape(len(scores.wins), -1, players, players)
        return average(scores.wins[:, :1] - np.diagonal(banned, axis1=2, axis2=3), 2)

    return sampler.contest(("bans",), [Arm(arena, line_up) for line_up in [(0,) * players, *line_ups]], observe)


def _never_exact(loss: Estimate) -> Estimate:
    """If no deal went another way, the rule of three bounds the share that could."""
    return Estimate(0.0, -3 / loss.n, 3 / loss.n, loss.n) if loss.low == loss.high == 0 else loss


def _per_taker(loss: Estimate, share: Estimate) -> Estimate:
    """A ban changes little for a player who would not have taken the card, so the loss falls on those who would."""
    if loss.value is None or loss.high is None or not share.value or share.high is None:
        return NO_DATA
    value = loss.value / share.value
    half = math.hypot(loss.high - loss.value, value * (share.high - share.value)) / share.value
    return Estimate(value, value - half, value + half, loss.n)


def misleads(owners: Estimate, effect: Estimate, tolerance: float) -> str:
    """Whether what a card's owners win above a fair share is clearly not what the card does for them."""
    if owners.low is None or owners.high is None or effect.low is None or effect.high is None:
        return ""
    if owners.low > effect.high + tolerance:
        return "flatters"
    return "hides" if owners.high < effect.low - tolerance else ""


def _taken(card: Card, pick_rate: Estimate, takers: int) -> str:
    if not card.for_sale or not card.copies:
        return ""
    if pick_rate.high is None:
        return "only for free" if takers else "out of reach"
    return extreme(pick_rate)


def extreme(pick_rate: Estimate) -> str:
    if pick_rate.value is None:
        return "out of reach"
    return SELDOM if pick_rate.value < RARELY else ALWAYS if pick_rate.value > 1 - RARELY else ""
