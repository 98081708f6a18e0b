"""How an Ascension policy is trained, and what it likes, in sentences."""

from collections.abc import Mapping

import polars as pl

from analysis.training.plans import Regimen
from simcore.ascension.model import Data

# Games are cheap and the weights are tightly coupled, so many generations do more than large ones.
REGIMEN = Regimen(
    games=6_000_000, candidates=32, generations=12, partners=("heuristic", "greedy", "rush"), adapting=400_000
)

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
