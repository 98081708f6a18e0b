"""A mistake in a game gets a message with its own file and line, and `check` finds those that raise no error."""

import subprocess
import sys
from pathlib import Path

import pytest

import simcore
from simcore import conformance
from simcore.games import BUILT_IN
from tests.generic.test_cups import CUPS
from tests.generic.test_pig import PIG

DIE = "die = 1 + below(rng, 6)"


@pytest.fixture
def edited(tmp_path, monkeypatch):
    """A copy of a game with one edit, and the number of the line that has the given text."""
    monkeypatch.setattr("simcore.generic.game.MOST_TRAINING_GAMES", 10_000)

    def edited(game, old, new, line=None):
        assert game.read_text().count(old) == 1
        (path := tmp_path / game.name).write_text(text := game.read_text().replace(old, new))
        return path, text[: text.index(line or new)].count("\n") + 1

    return edited


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("state.banked[state.seat] += state", "state.banked[state.seat - 1] += state", None, "index -1 is out of"),
        (DIE, "assert state.at_stake < 30; " + DIE, None, "AssertionError, in game"),
        (DIE, "config.goal += 1; " + DIE, None, "read-only"),
        (DIE, "die = 1 + state.bnaked[0]", None, "numba cannot compile this. The record has no field 'bnaked'"),
        (DIE, "die = 1 +", None, "SyntaxError"),
        ("ROLL, HOLD = 0, 1", "ROLL, HOLD = 0, one", None, "NameError"),
        ("if state.at_stake > 0:", "if state.at_stake < 0:", "def moves(", "moves offers no move"),
        (DIE, "die = 1 + below(rng)", None, "numba cannot compile this"),
        ("[state.seat] += state.at_stake\n", "[state.seat] += 0\n", "def mover", "no game ends"),
        ("(state.seat + 1) % state.players", "state.seat + 1", "def mover", "returns neither OVER nor a seat"),
        ("seat: int) -> int:", "seat) -> int:", None, "score needs @kernel, and annotations on 3 arguments"),
        ("banked: Annotated[list[int], MAX_PLAYERS]", "banked: list[int]", "class State", "has the field banked"),
        ("goal: int = Field(default=100,", "goal: int = Field(", "class Config", "needs a default for the field goal"),
    ],
)
def test_a_mistake_is_placed(edited, refusal, old, new, line, cause):
    path, number = edited(PIG, old, new, line)
    message = refusal(simcore.load, path, policies="random")
    assert (message.startswith(f"{path}, line {number}: "), cause in message) == (True, True), message


def test_an_endless_loop_is_placed_and_the_command_ends(edited):
    path, number = edited(
        PIG, "        if die > 1:\n", "        while die == 6: state.at_stake ^= 1\n        if die > 1:\n"
    )
    program = "import simcore.generic.mistakes as m, cli.main; m.PATIENCE = 1; cli.main.run()"
    done = subprocess.run([sys.executable, "-c", program, "check", path], capture_output=True, text=True, timeout=200)
    assert (done.returncode, f"line {number}: TimeoutError: this loop does not end" in done.stderr) == (2, True)


def failed(path):
    return {name: failure for name, failure in conformance.check_game(simcore.load(path, policies="random")) if failure}


def test_check_finds_a_feature_that_peeks(edited):
    path, _ = edited(CUPS, "move == ADD_A_CUP\n\n\n@kernel\ndef give", "move == state.order[0]\n\n\n@kernel\ndef give")
    assert list(found := failed(path)) == [conformance.NO_PEEKING]
    assert f"features ({path}, line " in found[conformance.NO_PEEKING]


def test_check_finds_games_that_only_some_bots_never_end(edited, write):
    path, _ = edited(
        CUPS, "state.hidden, state.cups = True, state.cups + (move == ADD_A_CUP)", "state.hidden = move == KEEP"
    )
    setup = simcore.load(path, policies=write("stalls.toml", "[weights]\nadds_a_cup = 1"))
    ((name, failure),) = conformance._failures(setup, 0)
    assert (name, f"In {path}, line " in failure) == (conformance.ENDS, True)


def test_without_a_redeal_no_bot_looks_ahead_at_a_random_deal(edited, refusal, tmp_path):
    path, _ = edited(CUPS, "    redeal=redeal,\n", "", "GAME")
    setup = simcore.load(path, policies="heuristic")
    assert (
        simcore.simulate(setup, games=2000, out=tmp_path / "run").scan("players").collect()["win"][1::2].mean() < 0.35
    )
    assert "has no redeal" in setup.game.notices(setup.data)[0]
    assert "looks ahead" in refusal(simcore.simulate, simcore.load(path, policies="search:5"), out=tmp_path / "other")


@pytest.mark.parametrize("game", [*BUILT_IN, CUPS], ids=lambda game: Path(game).stem)
def test_sound_games_pass(evenhand, game):
    assert evenhand("check", game, "--json").json["passed"] == list(conformance.CHECKS)


@pytest.mark.parametrize("options", [{"sets": "ih,du,ds,vota", "mode": "team"}, {"sets": "sos,ru,doc", "mode": "solo"}])
def test_and_so_do_the_expansions(options):
    setup = simcore.load("ascension", **options)
    audit = setup.game.arena(setup.data, setup.players, setup.policies[:1]).audit(0, conformance.Match((0,), range(10)))
    assert (audit.decisions > 500, audit.forks > 30, audit.peeks, audit.strays) == (True, True, 0, 0)


def test_check_says_what_it_takes_to_be_hidden_and_tries_the_words(evenhand, edited):
    assert "redeal changes order. The bots" in " ".join(evenhand("check", CUPS).out.split())
    path, number = edited(CUPS, "GAME = Rules(", "GAME = Rules(words=lambda a, b, config, move: config.prizes[2].name,")
    assert f"line {number}: IndexError" in evenhand("check", path).err
