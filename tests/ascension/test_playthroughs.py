"""Stored games and a signature, which a refactor must leave as they are.

After a deliberate change to the rules or the bots, raise the game's rules version and run this file with
EVENHAND_RECORD=1; the diff then shows what the change did.
"""

import hashlib
import os
from pathlib import Path

import pytest

from tests.ascension.table import load, play

STORED = Path(__file__).with_name("playthroughs")
LINE_UPS = {
    "two-heuristics": ["heuristic", "heuristic"],
    "four-policies": ["heuristic", "greedy", "rush", "random"],
}


def check_stored(name, text):
    if os.environ.get("EVENHAND_RECORD"):
        (STORED / name).write_text(text)
    assert text == (STORED / name).read_text()


@pytest.mark.parametrize("name", LINE_UPS)
def test_stored_playthrough(name):
    setup = load(policies=LINE_UPS[name])
    story = setup.game.engine(setup.data, setup.policies).narrate(seed=1, index=0)
    check_stored(f"{name}.txt", "\n".join(story.lines) + "\n")


def test_fixed_seed_signature():
    digest = hashlib.sha256()
    for policies in LINE_UPS.values():
        for table in play(load(policies=policies), 1000, seed=1).values():
            digest.update(repr(table.rows()).encode())
    check_stored("signature.txt", f"rules version {load().game.rules_version}: {digest.hexdigest()}\n")
