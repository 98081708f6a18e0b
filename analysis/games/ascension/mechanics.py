"""How often the mechanics of Ascension's expansions and modes come about in a run. All is observed, not causal."""

from typing import Any

import numpy as np

from analysis.stats.estimates import mean, rate
from analysis.stats.sums import Aggregate
from analysis.store.results import NUMBER, RATE
from simcore.games.ascension.data.boxes import STANDARD
from simcore.games.ascension.data.exporting import in_box_order
from simcore.games.ascension.data.model import TAKEN, Data
from simcore.games.ascension.effects.syntax import Rally, Unite, clauses_of

# By the action that the `events` table has for each, two kinds of `acquire` aside.
MECHANICS = {
    "fate": "Fates resolved",
    "event": "Events begun",
    "unite": "Unite bonuses",
    "soul_gem": "Soul gems gained",
    "spend_trophy": "Trophies spent",
    "treasure": "Treasures acquired",
    "energize": "Energize met",
    "fall_short": "Energize not met",
    "transform": "Transforms",
    "rally": "Cards won by a Rally",
    "dreamborn": "Dreamborn cards dealt",
    "dream": "Cards dreamt",
    "dream_acquired": "Dreams acquired",
    "infest": "Monsters sent to a deck",
    "imprison": "Monsters put into play",
    "claim_temple": "Temples taken",
    "win": "Wins by a card's effect",
    "give": "Cards bought for a partner",
    "samael": "Cards taken by Samael",
}
# For each table: its key, and the units of its estimates.
TABLES = {
    "mechanics": ("mechanic", {"per_game": NUMBER, "in_games": RATE}),
    "energize": ("name", {"met": RATE}),
    "transforms": ("name", {"transformed": RATE, "turn": NUMBER}),
}
TAKES = ("acquire", "defeat")

Rows = list[dict[str, Any]]


def has_mechanics(data: Data) -> bool:
    trees = [card.tree for card in data.cards]
    marked = any(tree.fate.clauses or tree.trophy or tree.threshold or tree.transforms or tree.tags for tree in trees)
    unites = any(isinstance(clause, Unite | Rally) for tree in trees for clause in clauses_of(tree))
    return data.mode != STANDARD or marked or unites or any(card.kind not in TAKEN for card in data.cards)


def count_mechanics(tally: Aggregate, events: dict[str, Any], games: int, data: Data) -> None:
    """`events` has the rows of so many finished games."""
    game, action, card = events["game"], events["action"], events["card"]
    acquired = {"treasure": data.of_kind("treasure"), "dream_acquired": data.pile("dream")}
    happens = {name: action.among([name]) for name in MECHANICS if name not in acquired}
    for name, cards in acquired.items():
        happens[name] = action.among(["acquire"]) & card.among({each.name for each in cards})
    for name, rows in happens.items():
        count = np.bincount(game[rows], minlength=games)
        tally.add(np.arange(games), [], **{f"count {name}": count, f"any {name}": count > 0})
    rows = happens["energize"] | happens["fall_short"]
    tally.add(game[rows], [card.at(rows)], met=happens["energize"][rows])
    rows = happens["transform"]
    tally.add(game[rows], [card.at(rows)], transformed_in=events["turn"][rows])
    rows = card.among({each.name for each in data.cards if each.tree.transforms})
    takes, pairs = action.at(rows).among(TAKES), game[rows].astype(int) * len(card.names) + card.codes[rows]
    tally.add(game[rows], [card.at(rows)], takes, transformed=happens["transform"][rows] & np.isin(pairs, pairs[takes]))


def mechanics_tables(tally: Aggregate, data: Data) -> dict[str, Rows]:
    """Only those that have rows."""
    cards = in_box_order(data)
    tables: dict[str, Rows] = {
        "mechanics": [
            {
                "mechanic": title,
                "per_game": mean(tally.get(f"count {name}")),
                "in_games": rate(tally.get(f"any {name}")),
            }
            for name, title in MECHANICS.items()
            if tally.get(f"count {name}").x
        ],
        "energize": [
            {"name": card.name, "kind": card.kind, "faction": card.faction, "energy": card.tree.threshold}
            | {"met": rate(tally.get("met", card.name))}
            for card in cards
            if card.copies and card.tree.threshold
        ],
        "transforms": [
            {"name": card.name, "faction": card.faction, "into": card.tree.transforms[0].into.name}
            | {"transformed": rate(tally.get("transformed", card.name))}
            | {"turn": mean(tally.get("transformed_in", card.name))}
            for card in cards
            if card.copies and card.tree.transforms and card.kind != "event"
        ],
    }
    return {name: rows for name, rows in tables.items() if rows}
