"""A real scheduler and real workers, on loopback."""

import json
import socket
from contextlib import contextmanager
from pathlib import Path

import distributed
import pytest

import simcore
from simcore.runs import cluster
from tests.processes import contents, started, wait_until

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
ROUGH = ["--effort", 0.001, "--precision", 25]

pytestmark = pytest.mark.usefixtures("hasty")


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    card = tmp_path_factory.mktemp("scheduler") / "scheduler.json"
    with started("dask", "scheduler", *LOOPBACK, "--port", 0, "--scheduler-file", card):
        wait_until(lambda: card.exists() and card.read_text().rstrip().endswith("}"))
        with distributed.Client(json.loads(card.read_text())["address"], set_as_default=False) as client:
            yield client


@contextmanager
def worker(scheduler, folder, *options):
    """It starts in a folder of its own, where a run's relative path leads nowhere."""
    before = set(scheduler.nthreads())
    arguments = [scheduler.scheduler.address, *LOOPBACK, "--nthreads", 1, "--no-nanny", "--local-directory", folder]
    with started("dask", "worker", *arguments, *options, cwd=folder) as process:
        wait_until(lambda: set(scheduler.nthreads()) - before)
        yield process
    wait_until(lambda: set(scheduler.nthreads()) <= before)


@pytest.fixture(scope="module")
def address(scheduler, tmp_path_factory):
    with worker(scheduler, tmp_path_factory.mktemp("worker")):
        yield scheduler.scheduler.address


def test_a_run_that_loses_a_worker_half_way_has_the_files_of_one_on_threads(scheduler, address, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(cluster, "MOST_JOBS", 1)
    setup, options = simcore.load("ascension"), {"games": 20_000, "chunk_size": 500}
    simcore.simulate(setup, out="threads", **options)
    Path("doomed").mkdir()
    with worker(scheduler, tmp_path / "doomed") as doomed:

        def lose_it(done):
            if done >= 10_000 and doomed.poll() is None:
                doomed.kill()

        simcore.simulate(setup, out="cluster", cluster=address, progress=lose_it, **options)
        assert doomed.poll() is not None
    assert contents("cluster") == contents("threads")


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "giants", "--games", 50, "--log", "totals", "--out", "out"],
        ["duel", "giants", "tuned", "random", "--games", 60],
        ["ladder", "ascension", "--policy", "rush", "--policy", "greedy", "--games", 100],
        ["train", "ascension", "--games", 10_000, "--out", "out.toml"],
        ["study", "giants", "--players", 3, *ROUGH, "--out", "out"],
        ["cards", "ascension", "--card", "Mystic", *ROUGH],
        ["whatif", "giants", "--players", 3, "--change", "frost.regular.strength=3", *ROUGH],
        ["sweep", "ascension", "--vary", "seats.2.honor=0,2", *ROUGH],
        ["balance", "ascension", "--tolerance", 40, *ROUGH, "--out", "out"],
    ],
    ids=lambda command: command[0],
)
def test_every_command_that_plays_gives_the_same_on_a_cluster(evenhand, address, monkeypatch, command):
    monkeypatch.setattr("reports.html.page.Page.write", lambda *_: None)
    with monkeypatch.context() as patch:
        patch.delattr("simcore.runs.executors.ThreadPoolExecutor")
        there = evenhand(*command, "--json", "--cluster", address)
    assert there.json == evenhand(*command, "--json", *["--overwrite"] * ("--out" in command)).json


@pytest.mark.parametrize(
    ("difference", "message"),
    [("'sources': '0'", "has sources 0, and this command has"), ("'numpy': '9.9'", "has numpy 9.9")],
)
def test_a_worker_with_other_rules_or_another_version_is_refused(
    evenhand, scheduler, address, tmp_path, difference, message
):
    preload = f"from simcore.runs.builds import this_build\nthis_build().update({{{difference}}})"
    with worker(scheduler, tmp_path, "--preload", preload):
        done = evenhand("simulate", "ascension", "--games", 5, "--out", "out", "--cluster", address)
    assert (done.status, Path("out").exists()) == (2, False)
    assert message in done.err


def test_one_that_joins_later_is_named_and_gets_no_work(scheduler, address, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "HEAD_COUNT", 0.05)
    preload, good = (
        "from simcore.runs.builds import this_build\nthis_build()['numba'] = '0.1'",
        set(scheduler.nthreads()),
    )
    with cluster.Cluster(address) as executor, worker(scheduler, tmp_path, "--preload", preload):
        assert set(executor.in_order(lambda _: distributed.get_worker().address, range(300))) == good
    assert ("has numba 0.1" in caplog.text, "is given no work" in caplog.text) == (True, True)


def test_work_goes_on_when_its_only_worker_is_replaced(scheduler, address, monkeypatch):
    monkeypatch.setattr(cluster, "HEAD_COUNT", 0.05)
    with cluster.Cluster(address) as executor:
        executor.workers = frozenset(["tcp://127.0.0.1:1"])  # a name alone, which the scheduler does not know
        assert list(executor.in_order(abs, range(-9, 0))) == list(range(9, 0, -1))


def test_a_jobs_own_failure_to_read_is_not_a_lost_scheduler(address, tmp_path):
    with cluster.Cluster(address) as executor, pytest.raises(FileNotFoundError, match="nowhere"):
        list(executor.in_order(Path.read_text, [tmp_path / "nowhere"]))


def test_a_scheduler_that_is_not_there_is_named(evenhand, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE", 0.1)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = evenhand("duel", "ascension", "rush", "greedy", "--cluster", f"127.0.0.1:{deaf.getsockname()[1]}")
    assert done.status == 2
    assert "no Dask scheduler answers" in done.err
