import gc
import itertools
import json
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import cloudpickle
import pytest
from hypothesis import HealthCheck, settings

import simcore
from analysis.sampler import open_sampler
from analysis.studies.context import Step
from analysis.studies.running import open_context
from cli import terminal
from cli.main import main
from simcore.games.ascension.data.boxes import SETS
from simcore.runs.executors import Executor

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

gc.set_threshold(100_000)  # as the command does: a compiled kernel leaves millions of objects to look through

# Slow tests that share no fixture. Handed out singly at the end, they keep both processes busy.
ONE_BY_ONE = ("test_adapting.py", "test_balancing.py", "test_compiling.py", "test_sampling.py", "test_whole_games.py")
QUICK = {*SETS, "architecture", "cards", "components", "effects", "formats", "keywords", "pig", "rules", "treasure"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The tests of a file stay in one process, so that its fixtures are made once."""
    for item in items:
        if item.path.stem.removeprefix("test_") in QUICK or "signature" in item.name:
            item.add_marker(pytest.mark.quick)
        if item.path.name not in ONE_BY_ONE:
            item.add_marker(pytest.mark.xdist_group(f"{item.path.parent.name}-{item.path.stem}"))


@pytest.fixture(autouse=True)
def all_work_could_go_to_a_cluster(monkeypatch):
    """Once in a test for each function that an executor is given, since pickling takes a while."""
    in_order, seen = Executor.in_order, set()

    def checked(executor, work, jobs):
        if (code := getattr(work, "__code__", None)) not in seen:
            seen.add(code)
            cloudpickle.dumps(work)
        return in_order(executor, work, jobs)

    monkeypatch.setattr(Executor, "in_order", checked)
    monkeypatch.setattr(Executor, "__reduce__", lambda _: pytest.fail("a job refers to the sampler"), raising=False)


@pytest.fixture(scope="module")
def hasty():
    """For tests of how the parts of a whole study or training fit together, and not of how good its figures are."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("analysis.sampler.FIRST_LOOK", 32)
        patch.setattr("simcore.training.stages.STAGES", 2)
        yield


@pytest.fixture
def one_other_bot(monkeypatch):
    """To check findings and patches under, in place of three."""
    monkeypatch.setattr("simcore.games.ascension.game.Ascension.panel", ("heuristic",))
    monkeypatch.setattr("simcore.games.giants.game.Giants.panel", ("warlike",))


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def evenhand(monkeypatch, capsys, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(terminal.output, "width", 80)

    def run(*args):
        monkeypatch.setattr(sys, "argv", ["evenhand", *map(str, args)])
        with pytest.raises(SystemExit) as stop:
            main()
        return Outcome(stop.value.code, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def weighing(write):
    """A file for the untrained policy with these weights changed."""
    numbers = itertools.count()

    def weighing(**weights):
        lines = (f"{name} = {value}" for name, value in weights.items())
        return write(f"weights-{next(numbers)}.toml", "\n".join(["[weights]", *lines]))

    return weighing


@pytest.fixture
def refusal():
    """The message with which a call refuses its input."""

    def refusal(function, *args, **kwargs):
        with pytest.raises(simcore.InputError) as caught:
            function(*args, **kwargs)
        return str(caught.value)

    return refusal


@pytest.fixture
def inquire(tmp_path):
    """Follows some steps of a study, with few other `bots` to save time, and gives what they found."""

    def inquire(setup, *steps, precision=5, effort=0.002, tolerance=2, seed=0, bots=1):
        sampler = open_sampler(precision, tolerance, effort=effort, seed=seed)
        context = open_context(sampler, setup, False, (), Path(tempfile.mkdtemp(dir=tmp_path)))
        context.panel = context.panel[:bots]
        context.follow([Step("", step) for step in steps])
        return context.results

    return inquire
