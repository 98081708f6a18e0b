"""A run or a study that is stopped in any way is finished by --resume, as if nothing had happened."""

import errno
import itertools
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

import analysis
import simcore
from analysis.sampler import open_sampler
from analysis.store import unfinished
from analysis.training.adapting import adapted
from simcore.runs import recording, runner
from simcore.runs.executors import Executor
from tests.processes import contents, games_held, started, wait_until
from tests.test_commands import Page

SETUP = simcore.load("ascension")
ROUGH = {"effort": 0.001, "precision": 25, "every_count": False}

pytestmark = pytest.mark.usefixtures("hasty")


def simulate(out, games=100, setup=SETUP, **options):
    return simcore.simulate(setup, games=games, out=out, chunk_size=10, **options)


def stopping_at(games):
    def progress(done):
        if done >= games:
            raise KeyboardInterrupt

    return progress


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    return contents(simulate(tmp_path_factory.mktemp("unbroken")).folder)


def test_a_run_killed_at_five_random_moments_has_the_files_of_an_unbroken_one(evenhand):
    command, chance = ["simulate", "ascension", "--out", "run", "--games"], random.Random(1)
    for _ in range(5):
        held = games_held("run")
        with started("evenhand", *command, 1_000_000, "--resume", "--threads", 1) as process:
            wait_until(lambda held=held: games_held("run") > held)
            time.sleep(chance.uniform(0, 0.3))
        assert (process.returncode, simcore.Run("run").partial) == (-signal.SIGKILL, True)
    command.append(games_held("run") + 1_234)
    assert evenhand(*command, "--resume").status == 0
    Path("run").rename("resumed")
    assert evenhand(*command).status == 0
    assert contents("resumed") == contents("run")


def test_ctrl_c_leaves_a_partial_run_and_until_then_nothing_else_can_write_there(evenhand):
    command = ["simulate", "ascension", "--games", 2_000_000_000, "--log", "totals", "--out", "run", "--threads", 1]
    # Where the tests run in the background, the signal starts out ignored.
    listening = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.default_int_handler)}
    with started("evenhand", *command, stderr=subprocess.PIPE, **listening) as process:
        wait_until(lambda: games_held("run"))
        for rival in ([*command, "--resume"], ["study", "giants", "--out", "run", "--overwrite"]):
            assert "is being written by another evenhand" in evenhand(*rival).err
        process.send_signal(signal.SIGINT)
        assert "repeat the command with --resume" in process.communicate()[1]
    assert (process.returncode, list(contents("run"))) == (130, ["run.json"])
    assert evenhand("report", "run", "--json").json["partial"]
    assert f"It holds {games_held('run'):,} of the 2,000,000,000 games" in Page().text


ENDLESS = """
import os, signal, time
signal.signal(signal.SIGINT, signal.default_int_handler)
import polars
from simcore.runs.executors import Executor

def endless(*_):
    time.sleep(0.3)
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(1000)

try:
    {}
except KeyboardInterrupt:
    os._exit(130)
"""


@pytest.mark.parametrize(
    "waiting",
    [
        "list(Executor(1).in_order(endless, [0]))",
        "from simcore.kernel import jit; jit._load_entry_point = endless; jit.kernel(endless)()",
    ],
    ids=["a long search", "a first compile"],
)
def test_ctrl_c_does_not_wait_for_compiled_code(waiting):
    assert subprocess.run([sys.executable, "-c", ENDLESS.format(waiting)], timeout=60, check=False).returncode == 130


@pytest.mark.parametrize("log", ["full", "results", "totals"])
@pytest.mark.parametrize("first", [100, 40, 43])
def test_a_stopped_run_is_finished_and_a_finished_one_extended(tmp_path, log, first):
    with pytest.raises(KeyboardInterrupt):
        simulate(tmp_path / "run", first, log=log, progress=stopping_at(20))
    assert simcore.Run(tmp_path / "run").games == 20
    assert simulate(tmp_path / "run", None, resume=True).games == first
    simulate(tmp_path / "run", resume=True)
    assert contents(tmp_path / "run") == contents(simulate(tmp_path / "unbroken", log=log).folder)


@pytest.mark.parametrize("room", range(0, 12, 2))
def test_a_full_disk_loses_nothing_that_was_written(tmp_path, monkeypatch, unbroken, room):
    writes, open_file = itertools.count(), Path.open

    def filling(path, mode="r", *args, **kwargs):
        file = open_file(path, mode, *args, **kwargs)
        if "w" in mode and next(writes) >= room:
            file.close()
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return file

    monkeypatch.setattr(recording, "SAVE_SECONDS", 0)
    with monkeypatch.context() as patch, pytest.raises(OSError, match="No space"):
        patch.setattr(Path, "open", filling)
        simulate(tmp_path)
    assert contents(simulate(tmp_path, resume=True).folder) == unbroken


def test_a_run_that_will_not_fit_is_refused_before_it_replaces_anything(tmp_path, monkeypatch, refusal, unbroken):
    simulate(tmp_path)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=2 * 10**9))
    message = refusal(simulate, tmp_path, games=10**8, overwrite=True)
    assert "and 2.0 GB are free" in message
    assert "--log results would take" in message
    assert contents(tmp_path) == unbroken


def test_the_size_of_a_large_run_is_foretold(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(runner, "LARGE_RUN", 0)
    with caplog.at_level("INFO", "evenhand"):
        simcore.simulate(SETUP, games=4_000, out=tmp_path, chunk_size=1_000)
    megabytes = float(caplog.text.split("will take about ")[1].split(" MB")[0])
    assert megabytes == pytest.approx(sum(path.stat().st_size for path in tmp_path.glob("*/*")) / 1e6, rel=0.1)


def test_each_damaged_part_is_named_and_remade(evenhand, unbroken):
    simulate("run")
    cut, lost, flipped, swapped = (
        Path("run", table, f"part-{first:010}.parquet")
        for table, first in (("players", 0), ("events", 30), ("rounds", 50), ("picks", 90))
    )
    cut.write_bytes(cut.read_bytes()[:-20])
    lost.unlink()
    flipped.write_bytes(bytes(byte ^ (at == 200) for at, byte in enumerate(flipped.read_bytes())))
    shutil.copy(swapped.with_name("part-0000000080.parquet"), swapped)
    refused = evenhand("report", "run")
    assert (refused.status, Path("run/report.html").exists()) == (2, False)
    assert [line.split(": ")[1] for line in refused.err.splitlines()] == list(map(str, (cut, lost, flipped, swapped)))
    assert evenhand("simulate", "ascension", "--out", "run", "--resume").status == 0
    assert contents("run") == unbroken


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["giants"], "It differs in the game (ascension then, giants now)"),
        (["ascension", "--seed", 1], "--seed (0 then, 1 now)"),
        (["ascension", "--players", 3], "--players (2 then, 3 now)"),
        (["ascension", "--change", "Mystic.cost=4"], "It differs in the data"),
        (["ascension", "--policy", "rush"], "It differs in the policies"),
        (["ascension", "--log", "Totals"], "--log (full then, totals now)"),
        (["ascension", "--log", "result"], 'Did you mean "results"?'),
        (["ascension", "--games", 99], "already holds 100 games"),
        (["ascension", "--overwrite"], "Give one of them"),
    ],
)
def test_another_setup_is_refused(evenhand, unbroken, arguments, message):
    simulate("run")
    done = evenhand("simulate", *arguments, "--out", "run", "--resume")
    assert (done.status, contents("run")) == (2, unbroken)
    assert message in done.err


@pytest.fixture(scope="module")
def whole_study(tmp_path_factory):
    return analysis.study(SETUP, out=tmp_path_factory.mktemp("study"), **ROUGH)


def count_jobs(monkeypatch):
    """A list that gets an entry for each job that is done."""
    done, in_order = [], Executor.in_order

    def counting(*args):
        for result in in_order(*args):
            done.append(1)
            yield result

    monkeypatch.setattr(Executor, "in_order", counting)
    return done


def test_a_resumed_study_plays_only_the_rest_and_finds_the_same(tmp_path, monkeypatch, refusal):
    setup, jobs = simcore.load("giants", players=3), count_jobs(monkeypatch)

    def study(out, **options):
        return analysis.study(setup, out=tmp_path / out, **ROUGH, **options)

    whole = study("whole")
    needed = len(jobs)
    jobs.clear()
    monkeypatch.setattr(unfinished.Checkpoint, "is_due", lambda _, finished: True)
    for share in (0.5, 0.9):
        with pytest.raises(KeyboardInterrupt):
            study("broken", resume=True, progress=lambda _, share=share: stopping_at(share * needed)(len(jobs)))
    assert "unfinished study" in refusal(analysis.Study, tmp_path / "broken")
    assert "or pass --resume" in refusal(study, "broken")
    assert "--seed (0 then, 1 now)" in refusal(study, "broken", resume=True, seed=1)
    assert contents(study("broken", resume=True).folder) == contents(whole.folder)
    assert len(jobs) <= needed + 2  # the two that were in hand


def test_a_study_without_a_folder_takes_a_new_one_and_resumes_the_latest(evenhand, monkeypatch):
    folders = []

    def stopped(_, out, **options):
        folders.append(out.name)
        out.mkdir(parents=True, exist_ok=True)
        raise KeyboardInterrupt

    monkeypatch.setattr(analysis, "study", stopped)
    evenhand("study", "Giants", "--resume"), evenhand("study", "giants")
    Path("out/study-giants-1").rename("out/study-giants-old")
    evenhand("study", "giants", "--resume"), evenhand("study", "giants", "--overwrite"), evenhand("study", "ascension")
    assert folders == [f"study-giants-{number}" for number in (1, 2, 2, 3)] + ["study-ascension-1"]


def test_bots_that_were_adapted_are_not_trained_again(tmp_path, monkeypatch):
    untrained = simcore.load("ascension", policies="heuristic")

    def adapt():
        sampler = open_sampler(effort=0.001)
        sampler.checkpoints = unfinished.Checkpoints(tmp_path)
        return adapted(sampler, untrained).policies, sampler.games

    first, jobs = adapt(), count_jobs(monkeypatch)
    assert (adapt(), jobs) == (first, [])
    assert first[0][0].weights != untrained.policies[0].weights


def test_a_study_replaces_the_earlier_one_only_when_whole_and_can_be_killed_in_the_act(
    whole_study, tmp_path, monkeypatch
):
    def study(**options):
        return analysis.study(SETUP, out=tmp_path, **ROUGH, **options)

    shutil.copytree(whole_study.folder, tmp_path, dirs_exist_ok=True)
    with pytest.raises(KeyboardInterrupt):
        study(overwrite=True, progress=lambda status: stopping_at(2)(status.step))
    assert contents(tmp_path).items() > contents(whole_study.folder).items()
    replace = Path.replace

    def dying(path, target):
        if ".finished" in path.parts and path.name == "run.json":
            raise KeyboardInterrupt
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", dying)
        study(resume=True)
    assert contents(study(resume=True).folder) == contents(whole_study.folder)


def test_resuming_a_finished_study_remakes_the_parts_of_its_runs(whole_study, tmp_path, refusal):
    shutil.copytree(whole_study.folder, tmp_path, dirs_exist_ok=True)
    next(tmp_path.glob("runs/*/events/*")).unlink()
    assert "--also" in refusal(analysis.study, SETUP, out=tmp_path, resume=True, also="random", **ROUGH)
    analysis.study(SETUP, out=tmp_path, resume=True, **ROUGH)
    assert contents(tmp_path) == contents(whole_study.folder)
