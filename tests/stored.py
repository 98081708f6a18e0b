"""Stored games and signatures, which a refactor must leave as they are.

After a deliberate change to the rules or the bots, raise the game's rules version and run the tests with
EVENHAND_RECORD=1; the diff then shows what the change did.
"""

import hashlib
import os
from pathlib import Path

import polars as pl


def play(setup, games, seed=0):
    """The log tables of some games, without a run folder."""
    chunk = setup.game.engine(setup.data, setup.policies).play(seed, range(games))
    assert len(chunk.games) == games
    return {name: pl.from_arrow(table) for name, table in chunk.tables.items()}


def check_stored(game, name, text):
    path = Path(__file__).parent / game.name / "playthroughs" / f"{name}.txt"
    if os.environ.get("EVENHAND_RECORD"):
        path.write_text(text)
    assert text == path.read_text()


def check_playthrough(setup, name):
    story = setup.game.engine(setup.data, setup.policies).narrate(seed=1, index=0)
    check_stored(setup.game, name, "\n".join(story.lines) + "\n")


def check_signature(setups, games, name="signature"):
    digest, game = hashlib.sha256(), setups[0].game
    for setup in setups:
        for table in play(setup, games, seed=1).values():
            digest.update(repr(table.rows()).encode())
    check_stored(game, name, f"rules version {game.rules_version}: {digest.hexdigest()}\n")


def middling(game):
    """Every weight in the middle of its range: all of a policy's judgement is at work, and no training changes it."""
    return {name: (weight.low + weight.high) / 2 for name, weight in game.weights.items()}
