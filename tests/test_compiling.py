"""The kernel cold, from its cache, after an edit, and not compiled at all."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import simcore
from simcore.ascension.kernel.rules.piles import remove
from simcore.ascension.kernel.state import Pile
from simcore.kernel import jit
from simcore.kernel.records import blank

PROGRAM = """
import json, logging, sys, simcore
logging.basicConfig(level=logging.INFO)
setup = simcore.load("ascension", policies=["heuristic", "random", "greedy"], changes=sys.argv[1:])
tables = setup.game.engine(setup.data, setup.policies).play(0, range(3)).tables
print(json.dumps({name: table.to_pydict() for name, table in tables.items()}))
"""
GIANTS = """
import simcore
setup = simcore.load("giants", policies=["heuristic", "random", "heuristic", "heuristic"])
print(setup.game.engine(setup.data, setup.policies).narrate(0, 0))
"""


def run_in(folder, *changes, **environment):
    """The logs of a few games in a new process, and whether it compiled."""
    environment = os.environ | {"NUMBA_CACHE_DIR": str(folder / "cache")} | environment
    command = [sys.executable, "-c", PROGRAM, *changes]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, check=True)
    return json.loads(done.stdout), "Compiling" in done.stderr


def test_the_cache_serves_the_same_rules_and_never_hides_an_edit(tmp_path):
    shutil.copytree(Path(simcore.__file__).parent, tmp_path / "simcore", ignore=shutil.ignore_patterns("__pycache__"))
    cold, compiled = run_in(tmp_path)
    assert compiled
    assert run_in(tmp_path) == (cold, False)
    assert run_in(tmp_path, NUMBA_DISABLE_JIT="1") == (cold, False)

    new_card, compiled = run_in(tmp_path, "Mystic.effect=choose: draw 2 / steal 1 card from each opponent")
    assert (new_card != cold, compiled) == (True, False)

    rules = tmp_path / "simcore" / "ascension" / "kernel" / "rules" / "turns.py"
    rules.write_text(rules.read_text().replace("return player.tokens +", "return 1000 + player.tokens +"))
    edited, compiled = run_in(tmp_path)
    assert compiled
    assert edited["players"]["score"] == [1000 + score for score in cold["players"]["score"]]


def test_giants_plays_the_same_games_uncompiled():
    program = [sys.executable, "-c", GIANTS]
    logs = [subprocess.check_output(program, env=os.environ | {"NUMBA_DISABLE_JIT": off}) for off in "01"]
    assert logs[0] == logs[1]
    assert b"Final scores" in logs[0]


def test_an_unwritable_cache_folder_is_done_without(write, monkeypatch, caplog):
    monkeypatch.setattr(jit.numba.config, "CACHE_DIR", str(write("a file", "")))
    assert jit._cache_folder(Path(jit.__file__)) is None
    assert "compiled on every run" in caplog.text


@pytest.mark.parametrize("position", [-1, 10_000])
def test_an_index_out_of_bounds_is_an_error(position):
    pile = blank(Pile)
    pile.size = 1
    with pytest.raises(IndexError):
        remove(pile, position)
