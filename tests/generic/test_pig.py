"""Every command, on a game that gives only its rules."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import cloudpickle
import numpy as np
import pytest

import analysis
import simcore
from simcore.arena import Match
from tests.test_commands import Page

PIG = Path(__file__).parents[2] / "examples" / "pig.py"
BEST_PLAY = 0.5306  # Neller and Presser, "Optimal Play of the Dice Game Pig", 2004
TWO = ["--players", 2]


def first_wins(goal, hold_at):
    """Exactly, when both hold at a fixed total, by iterating on the chance of a win at the start of a turn."""
    banked = np.zeros((goal, goal + 6))  # by the score so far: the chance of each score after a turn
    for score in range(goal):
        reach = np.zeros(goal + 6)
        reach[score] = 1
        for total in range(score, min(score + hold_at, goal)):
            banked[score, score] += reach[total] / 6
            reach[total + 2 : total + 7] += reach[total] / 6
            reach[total] = 0
        banked[score] += reach
    wins = np.zeros((goal, goal))
    for _ in range(300):
        wins = banked[:, goal:].sum(axis=1)[:, None] + banked[:, :goal] @ (1 - wins.T)
    return wins[0, 0]


def test_the_loop_gives_the_exact_chance_of_a_known_policy(tmp_path, write):
    holding = write("twenty.toml", "[weights]\nat_stake = -1\nrolling = -0.01")
    win = analysis.summarize(simcore.simulate(simcore.load(PIG, policies=holding), games=400_000, out=tmp_path / "run"))
    assert win.seats[0].win.value == pytest.approx(first_wins(100, 20), abs=0.003)


def test_the_default_bot_comes_near_best_play_and_beats_holding_at_twenty(evenhand, write):
    seats = evenhand("simulate", PIG, "--games", 200_000, "--out", "run", "--json").json["seats"]
    assert seats[0]["win"]["value"] == pytest.approx(BEST_PLAY, abs=0.01)
    holding = write("twenty.toml", "[weights]\nat_stake = -1\nrolling = -0.01")
    assert evenhand("duel", PIG, "tuned", holding, "--json").json["win"]["low"] > 0.51


def test_errors_weaken_a_bot_and_search_strengthens_one():
    setup = simcore.load(PIG, policies="random", changes="goal=30")
    assert analysis.duel(setup, "heuristic:search=40", "heuristic", games=2000).win.low > 0.55
    assert analysis.duel(simcore.load(PIG), "tuned:errors=20%", "tuned", games=4000).win.high < 0.45


def test_balance_finds_a_head_start_that_holds(evenhand):
    changes = evenhand("balance", PIG, "--quick", "--out", "even", "--json").json["changes"]
    assert [(change["path"], 2 <= change["after"] <= 6) for change in changes] == [("head_start.2", True)]
    seats = evenhand("simulate", PIG, "--data", "even/patch.toml", "--out", "run", "--seed", 1, "--json").json["seats"]
    assert [seat["verdict"] for seat in seats] == ["inside", "inside"]


def test_a_longer_game_is_longer_and_fairer(evenhand):
    metrics = evenhand("whatif", PIG, "--change", "goal=400", "--json").json["variants"][0]["metrics"]
    assert metrics["rounds"]["after"]["value"] > 3 * metrics["rounds"]["before"]["value"]
    assert metrics["Player 1.win"]["change"]["high"] < 0
    points = evenhand("sweep", PIG, "--vary", "head_start.2=0,4,20", "--json").json["points"]
    assert [point["verdict"] == "inside" for point in points] == [False, True, False]


def test_a_trained_file_and_a_ladder(evenhand):
    assert evenhand("train", PIG, "--from", "heuristic", "--games", 20_000, "--out", "mine.toml").status == 0
    ratings = evenhand("ladder", PIG, "--policy", "mine.toml", "--policy", "heuristic", "--json").json["ratings"]
    assert (ratings[0]["name"], ratings[0]["rating"]["low"] > 100) == ("mine", True)


def test_a_folder_is_reported_on_without_its_game_and_loads_no_code(evenhand, monkeypatch):
    evenhand("study", PIG, *TWO, "--quick", "--out", "study")
    evenhand("simulate", PIG, "--games", 50, "--out", "run")
    story = evenhand("replay", "run", 7, "--game", PIG).out
    assert ("rolls a" in story, "Final scores" in story) == (True, True)
    monkeypatch.setattr("simcore.generic.game.find_source", lambda _: pytest.fail("a folder had code loaded"))
    assert [evenhand("report", folder).status for folder in ("study", "run")] == [0, 0]
    assert f"--game {PIG}" in Page("study/report.html").text
    assert "Name its file with --game" in evenhand("replay", "run", 7).err
    head = json.loads(Path("study/results.json").read_text())
    Path("study/results.json").write_text(json.dumps(head | {"game": str(PIG)}))
    assert evenhand("report", "study").status == 0


def test_an_edited_game_is_not_resumed(evenhand, tmp_path):
    copy = Path(shutil.copy(PIG, tmp_path))
    command = ["simulate", copy, "--policy", "random", "--out", "run", "--resume", "--games"]
    assert [evenhand(*command, games).status for games in (10, 20)] == [0, 0]
    copy.write_text(PIG.read_text().replace("die > 1", "die > 2"))
    assert "cannot be resumed" in evenhand(*command, 30).err
    assert "no longer ends with its stored scores" in evenhand("replay", "run", 0, "--game", copy).err


def in_a_process(program, folder, **environment):
    return subprocess.check_output([sys.executable, "-c", program], cwd=folder, env=os.environ | environment, text=True)


def test_a_worker_and_stock_numba_play_the_same_games(tmp_path):
    """The job carries the game's text."""
    setup = simcore.load(PIG, policies="heuristic:search=4")
    arena, match = setup.game.arena(setup.data, 2, setup.policies[:1]), Match((0, 0), range(50))
    (tmp_path / "job").write_bytes(cloudpickle.dumps(lambda: arena.outcomes(0, match).scores.tolist()))
    program = "import pickle, sys; print(pickle.load(open('job', 'rb'))(), 'simcore.kernel.linking' in sys.modules)"
    scores = arena.outcomes(0, match).scores.tolist()
    assert in_a_process(program, tmp_path, EVENHAND_STOCK_NUMBA="1") == f"{scores} False\n"


def test_an_installed_game_goes_by_its_name(tmp_path):
    shutil.copy(PIG, tmp_path / "hog.py")
    (tmp_path / "hog-1.dist-info").mkdir()
    (tmp_path / "hog-1.dist-info" / "METADATA").write_text("Name: hog\nVersion: 1")
    (tmp_path / "hog-1.dist-info" / "entry_points.txt").write_text("[evenhand.games]\npig = hog:GAME")
    playing = "import simcore; simcore.simulate(simcore.load('Pig', policies='random'), games=5, out='run')"
    in_a_process(playing, tmp_path)
    opening = "import simcore, sys; run = simcore.Run('run'); print(run.setup.sides, 'hog' in sys.modules, end=' ')"
    assert in_a_process(f"{opening}; print(max(run.replay(3).scores) >= 100)", tmp_path) == "2 False True\n"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("gaol=50", 'Did you mean "goal"?'),
        ("goal=many", "goal: Input should be a valid integer"),
        ("goal=1", "goal: Input should be greater than or equal to 2"),
        ("head_start.2=99", "head_start.2: Input should be less than or equal to 50"),
        ("head_start=[0, 4]", "head_start must be a list of 4"),
        ("goal", "must have the form PATH=VALUE"),
    ],
)
def test_a_bad_edit_is_named(refusal, change, cause):
    assert cause in refusal(simcore.load, PIG, changes=change)


def test_the_example_is_short_and_is_the_one_in_the_tutorial():
    source, tutorial = PIG.read_text(), (PIG.parents[1] / "docs" / "new-game.md").read_text()
    blocks = [part.split("```")[0] for part in tutorial.split("## Reference")[0].split("```python\n")[1:]]
    assert (len(source.splitlines()) <= 150, len(blocks) >= 3) == (True, True)
    assert [block for block in blocks if block not in source] == []


def test_a_search_spends_no_budget_on_a_value_at_which_games_never_end(write):
    """Nobody banks anything once `stuck` is 1."""
    text = PIG.read_text().replace("    head_start: list", "    stuck: int = 0\n    head_start: list")
    path = write("stuck.py", text.replace("+= state.at_stake\n", "+= state.at_stake * (config.stuck == 0)\n"))
    setup = simcore.load(path, policies=write("twenty.toml", "[weights]\nat_stake = -1\nrolling = -0.01"))
    found = analysis.balance(setup, allow=["stuck=0..1", "head_start.2=0..8"], quick=True)
    assert ([row["path"] for row in found.rows("changes")], found.capped) == (["head_start.2"], 0)
