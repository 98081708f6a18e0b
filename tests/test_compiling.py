"""The kernel cold, from its cache, after an edit, and not compiled at all."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import simcore
from simcore.games.ascension.rules.state import Pile
from simcore.kernel import jit
from simcore.kernel.piles import remove
from simcore.kernel.records import blank

PROGRAM = """
import json, logging, sys, simcore
logging.basicConfig(level=logging.INFO)
logs = []
for options in {}, {"sets": "rotf,sos,ih,rov,du", "mode": "team"}:
    setup = simcore.load("ascension", policies=["tuned", "random", "greedy", "rush"], changes=sys.argv[1:], **options)
    tables = setup.game.engine(setup.data, setup.policies).play(0, range(3)).tables
    logs.append({name: table.to_pydict() for name, table in tables.items()})
print(json.dumps(logs))
"""
# A small entry point, which does its work in another file.
SMALL = """
import logging
from simcore.games.ascension.rules.dreams import gain_gems
from simcore.games.ascension.rules.state import Game
from simcore.kernel.records import blank
logging.basicConfig(level=logging.INFO)
game = blank(Game)
game.gems.size = game.gems.cards[0] = 1
gain_gems(game, 0, 1)
print(game.journal.size)
"""
GIANTS = """
import simcore
setup = simcore.load("giants", policies=["heuristic", "random", "heuristic", "heuristic"])
print(setup.game.engine(setup.data, setup.policies).narrate(0, 0))
"""


def run(program, *arguments, folder=None, **environment):
    """What a program prints in a new process, and whether it compiled."""
    command, environment = [sys.executable, "-c", program, *arguments], os.environ | environment
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True)
    return json.loads(done.stdout), "Compiling" in done.stderr


def test_the_cached_kernel_plays_the_same_games_as_its_source_and_takes_new_cards():
    first, _ = run(PROGRAM)
    assert run(PROGRAM) == run(PROGRAM, NUMBA_DISABLE_JIT="1") == (first, False)
    new_card, compiled = run(PROGRAM, "Mystic.effect=choose: draw 2 / steal 1 card from each opponent")
    assert (new_card != first, compiled) == (True, False)


def test_the_cache_never_hides_an_edit_and_a_damaged_one_is_made_anew(tmp_path):
    shutil.copytree(Path(simcore.__file__).parent, tmp_path / "simcore", ignore=shutil.ignore_patterns("__pycache__"))
    small = partial(run, SMALL, folder=tmp_path, NUMBA_CACHE_DIR=str(tmp_path / "cache"))
    assert [small(), small()] == [(1, True), (1, False)]
    for pattern, kept in (("*.nbi", 0), ("*.nbc", 100)):
        for path in tmp_path.rglob(pattern):
            os.truncate(path, kept)
        assert small() == (1, True)
    assert small() == (1, False)
    journal = tmp_path / "simcore" / "games" / "ascension" / "rules" / "journal.py"
    journal.write_text(journal.read_text().replace("game.journal.size += 1", "game.journal.size += 20"))
    assert small() == (20, True)


def test_giants_plays_the_same_games_uncompiled():
    program = [sys.executable, "-c", GIANTS]
    logs = [subprocess.check_output(program, env=os.environ | {"NUMBA_DISABLE_JIT": off}) for off in "01"]
    assert logs[0] == logs[1]
    assert b"Final scores" in logs[0]


def test_an_unwritable_cache_folder_is_done_without(write, monkeypatch, caplog):
    monkeypatch.setattr(jit.numba.config, "CACHE_DIR", str(write("a file", "")))
    assert jit.cache_folder.__wrapped__(jit) is None
    assert "compiled on every run" in caplog.text


@pytest.mark.parametrize("position", [-1, 10_000])
def test_an_index_out_of_bounds_is_an_error(position):
    pile = blank(Pile)
    pile.size = 1
    with pytest.raises(IndexError):
        remove(pile, position)
