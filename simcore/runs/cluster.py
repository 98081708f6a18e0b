"""Jobs on Dask workers. Each carries all that it needs and returns its result, so they need no shared disk."""

import logging
import pickle
import time
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from concurrent.futures import Executor as Pool
from contextlib import closing, suppress
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any, Self, TypeVar, cast

from simcore.problems import Problem, quoted, raise_any, refuse
from simcore.runs.builds import this_build
from simcore.runs.executors import Executor

try:
    import cloudpickle
    import distributed
except ImportError:
    raise refuse("--cluster", "needs Dask. In evenhand's source folder, run: pip install '.[cluster]'") from None

T = TypeVar("T")
R = TypeVar("R")

log = logging.getLogger("evenhand")

PATIENCE = 10  # seconds, for the scheduler to answer, and then for a first worker
HEAD_COUNT = 2  # seconds between looks at how many workers there are
TASK_SECONDS = 0.3  # a task costs Dask some milliseconds, so shorter jobs are sent several at a time
MOST_JOBS = 200  # in one task


class Cluster(Executor):
    def __init__(self, address: str) -> None:
        super().__init__(1)
        self.address, self.counted = address, 0.0
        self.faults: dict[str, Problem | None] = {}  # of each worker that has been inspected
        self.workers: frozenset[str] = frozenset()  # that are there now, and have this evenhand

    def __enter__(self) -> Self:
        try:
            self._inspect()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if "client" in vars(self):
            with suppress(OSError):
                vars(self).pop("client").close(timeout=0.5)

    @cached_property
    def client(self) -> Any:
        if not self.address.strip():  # for which Dask would start a cluster of its own
            raise refuse("--cluster", "needs the scheduler's address, such as tcp://127.0.0.1:8786")
        try:
            return distributed.Client(self.address, timeout=PATIENCE, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise refuse("--cluster", f"no Dask scheduler answers at {quoted(self.address)} ({error})") from None

    def in_order(self, work: Callable[[T], R], jobs: Iterable[T]) -> Generator[R, None, None]:
        # Pickled apart, so that a worker opens it once for all its jobs, and the scheduler never does.
        parcel = zlib.compress(cloudpickle.dumps(work), 1)
        waiting, at_once = iter(jobs), 1

        def tasks() -> Iterator[list[T]]:
            while task := list(islice(waiting, at_once)):
                yield task

        with closing(super().in_order(partial(_carry_out, parcel), tasks())) as done:
            for results, seconds in done:
                if isinstance(results, Exception):
                    raise results
                at_once = min(max(int(TASK_SECONDS * len(results) / max(seconds, 1e-6)), 1), MOST_JOBS)
                yield from results

    def _pool(self) -> Pool:
        return _Sender(self)

    def _result(self, future: Future[R]) -> R:
        """Dask itself repeats the jobs of a worker that is lost, if another of those that a job may use is left."""
        task = cast(_Task, future)
        try:
            self._count_threads()
            while not wait([task.sent], HEAD_COUNT).done:
                self._count_threads()
                if self.workers and not self.workers & task.workers:
                    task.send(self.client, self.workers)
            return cast(R, task.sent.result())
        except distributed.KilledWorker:
            raise ConnectionError(f"one job was lost with several workers of {self.address} in turn") from None
        except (CancelledError, OSError):
            raise ConnectionError(f"the scheduler at {self.address} no longer answers") from None

    def _count_threads(self) -> None:
        if time.monotonic() < self.counted + HEAD_COUNT:
            return
        if self.client.status != "running":
            raise ConnectionError
        had = self.workers
        for fault in self._admit():
            log.warning("%s. It is given no work.", fault)
        if had and not self.workers:
            log.warning("The cluster has no workers left. Waiting for one to join.")

    def _admit(self) -> list[Problem]:
        """Inspect the workers that have joined since the last look, and return what is wrong with them."""
        threads = self.client.nthreads()
        new = [name for name in threads if name not in self.faults]
        builds = self.client.run(this_build, workers=new, on_error="return") if new else {}
        # One that could not be reached is asked again, if it is still there.
        reached = {name: build for name, build in sorted(builds.items()) if not isinstance(build, OSError)}
        self.faults |= {name: _mismatch(name, build, this_build()) for name, build in reached.items()}
        self.workers = frozenset(name for name in threads if self.faults.get(name, True) is None)
        self.threads, self.counted = sum(threads[name] for name in self.workers), time.monotonic()
        return [fault for name in reached if (fault := self.faults[name])]

    def _inspect(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise refuse("--cluster", f"has no workers. Start one with: dask worker {self.address}") from None
        try:
            self.client.run_on_scheduler(this_build)
        except ImportError:
            raise refuse("--cluster", "the scheduler needs evenhand installed, as the workers do") from None
        raise_any(self._admit())


class _Task(Future[Any]):
    """A call that can be sent again, to other workers."""

    def __init__(self, call: Callable[..., Any], *arguments: Any) -> None:
        super().__init__()
        self.call, self.arguments = call, arguments
        self.sent: Future[Any] = Future()
        self.workers: frozenset[str] = frozenset()

    def send(self, client: Any, workers: frozenset[str]) -> None:
        self.sent.cancel()
        self.workers = workers
        if workers:  # to Dask, no workers would mean any
            self.sent = client.get_executor(pure=False, workers=sorted(workers)).submit(self.call, *self.arguments)

    def cancel(self) -> bool:
        return self.sent.cancel()


class _Sender(Pool):
    """It sends work only to the workers that have been inspected."""

    def __init__(self, cluster: Cluster) -> None:
        self.cluster = cluster

    def submit(self, call: Callable[..., Any], /, *arguments: Any, **_: Any) -> Future[Any]:
        task = _Task(call, *arguments)
        task.send(self.cluster.client, self.cluster.workers)
        return task


def _carry_out(parcel: bytes, jobs: list[Any]) -> tuple[list[Any] | Exception, float]:
    """Runs on a worker. A job's own OSError is returned, so that it cannot pass for a lost connection."""
    work, start = _opened(parcel), time.perf_counter()
    try:
        return list(map(work, jobs)), time.perf_counter() - start
    except OSError as error:
        error.add_note(f"That was on the worker {distributed.get_worker().address}.")
        return error, 0


@lru_cache(maxsize=4)
def _opened(work: bytes) -> Callable[[Any], Any]:
    return cast(Callable[[Any], Any], pickle.loads(zlib.decompress(work)))


def _mismatch(worker: str, theirs: dict[str, str] | BaseException, ours: dict[str, str]) -> Problem | None:
    if isinstance(theirs, BaseException):
        return Problem(f"worker {worker}", f"cannot run this evenhand ({theirs}). Install it there, and restart")
    for part in (part for part in ours if theirs.get(part) != ours[part]):
        cause = f"has {part} {theirs.get(part)}, and this command has {ours[part]}. Install the same, and restart it"
        return Problem(f"worker {worker}", cause)
    return None
