"""What one more of each resource and spell is worth to a race at the start of the game."""

from dataclasses import replace
from typing import Any

import numpy as np

from analysis.sampler import Arm, Experiment, Played, Sampler, chunk_of
from analysis.stats.jackknife import Means
from analysis.store.results import NUMBER, POINTS
from analysis.studies.context import Context
from analysis.studies.robustness import side_of
from simcore.arena import Match
from simcore.games.giants.arena import Arena
from simcore.games.giants.rules.codes import NOTHING
from simcore.setups import Setup

GAMES, PANEL_GAMES, DRAWN_GAMES = 200_000, 8_000, 150
EMPTY_HANDED = 0.2  # the share of races that get nothing, which every card is measured against
WIN, SCORE = range(2)


def measure(context: Context) -> None:
    sampler, data = context.sampler, context.setup.data
    cards = data.components.cards()
    values = _values(context, context.policy, list(range(len(cards))), sampler.budget(GAMES)) if cards else []
    rows = [
        {
            "name": name,
            "deck": (deck := "resources" if name in data.components.resources else "spells"),
            "copies": card.copies,
            "effect": card.effect,
            "stand_in": data.stand_ins(deck, name) > 0,
            "value": value[WIN].estimate(),
            "points": value[SCORE].estimate(),
            "bots": "",
        }
        for (name, card), value in zip(cards.items(), values, strict=True)
    ]
    if rows:
        best = max(range(len(rows)), key=lambda card: np.nan_to_num(values[card][SCORE].value))
        others = [_values(context, bot, [best], sampler.budget(PANEL_GAMES, fresh=1))[0] for bot in context.panel]
        estimates = [value[SCORE].estimate() for value in (values[best], *others)]
        setup, bot = context.setup, context.policy
        by_draw = context.across(lambda drawn: giving(sampler, setup.with_data(drawn), bot, [best]), DRAWN_GAMES)
        drawn, claim = [values_of(each)[0][SCORE].estimate() for each in by_draw], side_of(estimates[0], 0, 0)
        about, invented = ("cards", list(cards)[best]), bool(rows[best]["stand_in"])
        rows[best]["bots"] = context.check(about, NUMBER, claim, estimates, len(rows), drawn, invented=invented)
    context.results.add("cards", ["name"], {"value": POINTS, "points": NUMBER}, rows)


def _values(context: Context, bot: Any, cards: list[int], deals: range) -> list[Means]:
    return values_of(context.sampler.measure(giving(context.sampler, context.setup, bot, cards), deals))


def giving(sampler: Sampler, setup: Setup, bot: Any, cards: list[int]) -> Experiment:
    """Every race draws lots for a gift in every game, so that a game gives as many observations as it has players."""
    players, seed = setup.players, sampler.seed
    arena, line_up, lots = Arena(setup.data, players, [bot]), (0,) * players, np.array([NOTHING, *cards])
    empty = max(EMPTY_HANDED, 1 / len(lots))
    chances = [empty, *[(1 - empty) / len(cards)] * len(cards)]

    def play(deals: range) -> Played:
        gifts = np.random.default_rng([seed, deals.start]).choice(lots, (len(deals), players), p=chances)
        wins, scores, capped, *_ = arena.outcomes(seed, Match(line_up, deals), gifts)
        drawn = (gifts[:, :, None] == lots) & ~capped[:, None, None]
        seen = np.where(drawn[..., None], np.stack([wins, scores], axis=-1)[:, :, None], np.nan)
        return Played(seen, len(deals), int(capped.sum()))

    return Experiment(("gifts", arena, cards), play, chunk_of([Arm(arena, line_up)]))


def values_of(by_race: Means) -> list[Means]:
    """For each card that was given, what it adds to the chance of a win and to the score."""
    means = replace(by_race.mean(), n=by_race.n.sum(axis=0))
    return [means[lot] - means[0] for lot in range(1, len(means.n))]
