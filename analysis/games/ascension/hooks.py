"""What Ascension adds to a study, an experiment and a training."""

from collections.abc import Mapping

import polars as pl

from analysis.games.ascension import experiments, tables
from analysis.games.ascension.study import cards, changes, factions, mechanics, pricing, synergies
from analysis.hooks import Hooks
from analysis.studies import strategies
from analysis.studies.context import Context, Step, usually
from analysis.studies.sides import SEATS
from simcore.games.ascension.bots.weights import suits
from simcore.games.ascension.data.model import Data
from simcore.policies import DEFAULT_POLICY

FACTIONS = Step("Factions", factions.measure, usually(175_000, 120_000))
ATLAS_STEPS = [SEATS, Step("Prices", cards.measure_prices, cards.forecast_prices), FACTIONS]
SHOWN = 6
FEWEST_CHANCES = 100


def likes(tables: Mapping[str, pl.DataFrame], data: Data) -> list[str]:
    rates = (
        tables["picks"]
        .filter(pl.col("chances") >= FEWEST_CHANCES)
        .select(pl.col("card").cast(str), rate=pl.col("picks") / pl.col("chances"))
        .sort("rate", "card", descending=[True, False])
        .rows()
    )
    monsters = {card.name for card in data.cards if card.kind == "monster"}
    buys, fights = (
        [f"{name} {rate:.0%}" for name, rate in rates if (name in monsters) == kind] for kind in (False, True)
    )
    players, banishes = tables["players"], tables["events"].filter(action="banish")
    score, printed = players.select("score", pl.sum_horizontal("^printed_.*$")).mean().row(0)
    choices = {
        "buys most readily": buys[:SHOWN],
        "buys least readily": buys[SHOWN:][::-1][:SHOWN],
        "defeats most readily": fights[:SHOWN],
    }
    return [
        *(
            f"- Of the cards that it can afford, it {verb} {'; '.join(cards)}."
            for verb, cards in choices.items()
            if cards
        ),
        f"- In a game it scores {score:.0f} honor, {printed:.0f} of them printed on its "
        f"cards, and banishes {len(banishes) / len(players):.1f} of its own cards.",
    ]


def _rivals(context: Context) -> list[str]:
    return [*(style for style in context.setup.styles if suits(style, context.setup.data)), "greedy", "rush"]


def _measure_strategies(context: Context) -> None:
    strategies.measure(context, map(context.setup.policy, (DEFAULT_POLICY, *_rivals(context))))


class AscensionHooks(Hooks):
    steps = (
        SEATS,
        Step("Card values", cards.measure_all, cards.forecast_all),
        Step("Synergies", synergies.measure, usually(1_000_000)),
        FACTIONS,
        Step("The expansions' mechanics", mechanics.measure, mechanics.forecast),
        Step("Strategies", _measure_strategies, lambda context: strategies.forecast(context, len(_rivals(context)))),
        pricing.IMPACT,
        Step("What to change", changes.propose, usually(200_000, 300_000)),
    )
    targets = experiments.TARGETS
    tallying = staticmethod(tables.tallying)
    valuing = staticmethod(pricing.valuing)
    likes = staticmethod(likes)
    measurements = staticmethod(experiments.measurements)
    suspects = staticmethod(experiments.suspects)
    house_rule = staticmethod(experiments.house_rule)
    touches = staticmethod(experiments.touches)
    natural_targets = staticmethod(experiments.natural_targets)


HOOKS = AscensionHooks()
