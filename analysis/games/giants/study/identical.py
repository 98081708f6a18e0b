"""What the rules do by themselves: every race is made a copy of one, and the turn order is shuffled.

The homes still differ, but each comes to each seat equally often. So a seat's win rate is due to its turn alone.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np

from analysis.sampler import Arm, Experiment, Played, chunk_of
from analysis.stats.estimates import Estimate, Z
from analysis.stats.jackknife import Means, means_of
from analysis.store.results import NUMBER, RATE
from analysis.studies.context import DRAWN, FEWEST_IN_A_DRAW, Context
from analysis.studies.robustness import Claim, without_luck
from simcore.arena import Match
from simcore.games.giants.arena import Arena
from simcore.games.giants.data.model import Components, Data
from simcore.games.giants.rules.codes import Cap
from simcore.games.giants.rules.limits import MAX_EVENTS
from simcore.runs.caps import are_many

DEALS, HALVED_DEALS, PANEL_DEALS = 500, 100, 40  # for each draw
PRINTED, HALVED = "printed", "halved"
FIRST, LAST, LENGTH = "the first seat", "the last seat", "the length with halved pools"
OWN_FIELDS = ("ordning_number", "starting_region", "npc")
SHORTER = Claim(0, 0.9, 0.05)  # as a share of the rounds
COPIES = 4  # of each race, where there are no draws
ROUNDS = -1


class Measured(NamedTuple):
    """For each draw in which games end: each seat's wins and then the rounds, with each size of the pools."""

    printed: list[Means]
    halved: list[Means]

    def figures(self) -> dict[str, list[Means]]:
        shares = [short[ROUNDS] / full[ROUNDS] for full, short in zip(*self, strict=True)]
        return {FIRST: [each[0] for each in self.printed], LAST: [each[-2] for each in self.printed], LENGTH: shares}


def measure(context: Context) -> None:
    main = _play(context, context.policy, DEALS, HALVED_DEALS)
    if not main.printed:
        return
    by_bot = [main.figures(), *(_play(context, bot, PANEL_DEALS, PANEL_DEALS).figures() for bot in context.panel)]
    for pools, draws in zip((PRINTED, HALVED), main, strict=True):
        seats = range(context.setup.players)
        rows = ({"pools": pools, "seat": seat + 1} | _summary([each[seat] for each in draws]) for seat in seats)
        context.results.add("identical_seats", ["pools", "seat"], {"estimate": RATE}, rows)
    fair, tolerance = context.fair, context.sampler.tolerance
    no_worse, no_better = Claim(fair - tolerance, math.inf, tolerance), Claim(-math.inf, fair + tolerance, tolerance)
    early = (_pooled(by_bot[0][FIRST]).value or 0) >= (_pooled(by_bot[0][LAST]).value or 0)
    claims = {FIRST: no_worse if early else no_better, LAST: no_better if early else no_worse, LENGTH: SHORTER}
    for subject, claim in claims.items():
        estimates, drawn = [_pooled(each[subject]) for each in by_bot], [each.estimate() for each in by_bot[0][subject]]
        bots = context.check(("identical races", subject), RATE, claim, estimates, len(claims), drawn)
        row = {"subject": subject, **_summary(by_bot[0][subject]), "bots": bots}
        context.results.add("identical", ["subject"], {"estimate": RATE}, [row])
    rounds = (
        {"pools": pools} | _summary([each[ROUNDS] for each in draws])
        for pools, draws in zip((PRINTED, HALVED), main, strict=True)
    )
    context.results.add("identical_rounds", ["pools"], {"estimate": NUMBER}, rounds)


def _pooled(draws: Sequence[Means]) -> Estimate:
    """The draw is the independent unit."""
    return means_of(np.array([float(each.value) for each in draws] or [np.nan])).estimate()


def _summary(draws: Sequence[Means]) -> dict[str, Any]:
    luck = float(np.mean([((each.estimate().half or 0) / Z) ** 2 for each in draws]))
    lowest, highest = np.quantile(without_luck(np.array([each.value for each in draws]), luck), [0.05, 0.95]).tolist()
    return {"estimate": _pooled(draws), "lowest": lowest, "highest": highest}


def _play(context: Context, bot: Any, *budgets: int) -> Measured:
    """Copies of some races hardly score, and their games do not end. Those draws are left out."""
    sampler, players = context.sampler, context.setup.players
    games = context.draws or [context.setup.data] * players * COPIES
    results = []
    for budget, share in zip(budgets, (1, 0.5), strict=True):
        deals = max(round(budget * math.sqrt(sampler.effort)), FEWEST_IN_A_DRAW)

        def design(at: int, share: float = share) -> Experiment:
            game = games[at].components
            return among_copies(sampler.seed, game, players, game.played(players)[at % players], bot, share)

        measured = sampler.measure_each(design, len(games), deals, DRAWN)
        results.append([None if are_many(deals - int(each.n[0]), deals) else each for each in measured])
    pairs = [(full, short) for full, short in zip(*results, strict=True) if full and short]
    return Measured([full for full, _ in pairs], [short for _, short in pairs])


def among_copies(seed: int, game: Components, players: int, race: str, bot: Any, pools: float) -> Experiment:
    """Each seat's wins and then the rounds, when all play copies of one race, with this share of the pools."""
    played, table, model = game.played(players), game.players[str(players)], game.races[race]
    if len(game.all_events()) + players * len(model.events) > MAX_EVENTS:
        model = model.model_copy(update={"events": {}})
    copies = {
        name: model.model_copy(update={own: getattr(game.races[name], own) for own in OWN_FIELDS}) for name in played
    }
    sizes = {pool: math.ceil(getattr(table, pool) * pools) for pool in ("pool_1", "pool_2")}
    tables = {str(players): table.model_copy(update=sizes | dict.fromkeys(played, game.start(race, players)))}
    rules = game.rules.model_copy(update={"shuffle_turn_order": True})
    data = Data(
        components=game.model_copy(update=copies | {"rules": rules, "players": game.players | tables}), values=()
    )
    arena, line_up = Arena(data, players, [bot.with_tables(dict.fromkeys(played, bot.tables[race]))]), (0,) * players

    def play(deals: range) -> Played:
        seats = cast(Any, arena.seats(seed, Match(line_up, deals))).reshape(-1, players)
        seen = np.column_stack([(seats["place"] == 1) / np.maximum(seats["sharing"], 1), seats["rounds"][:, 0]])
        seen[capped := seats["cap"][:, 0] != Cap.NONE] = np.nan
        return Played(seen, len(deals), int(capped.sum()))

    return Experiment(("identical", arena), play, chunk_of([Arm(arena, line_up)]))
