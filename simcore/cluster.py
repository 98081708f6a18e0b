"""A crew of Dask workers. Each job carries all that it needs and returns its result, so they need no shared disk."""

import logging
import pickle
import time
import zlib
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, wait
from contextlib import closing, suppress
from functools import cached_property, lru_cache, partial
from itertools import islice
from typing import Any, NamedTuple, Self, TypeVar, cast

from simcore.builds import this_build
from simcore.crews import Crew
from simcore.problems import InputError, Problem, quoted, raise_any, refuse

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


class Cluster(Crew):
    def __init__(self, address: str) -> None:
        super().__init__(1)
        self.address, self.counted = address, 0.0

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
        parcel = Parcel(this_build(), zlib.compress(cloudpickle.dumps(work), 1))
        waiting, at_once = iter(jobs), 1

        def tasks() -> Iterator[list[T]]:
            while task := list(islice(waiting, at_once)):
                yield task

        with closing(super().in_order(partial(_carry_out, parcel), tasks())) as done:
            for results, seconds in done:
                at_once = min(max(int(TASK_SECONDS * len(results) / max(seconds, 1e-6)), 1), MOST_JOBS)
                yield from results

    def _executor(self) -> Executor:
        return cast(Executor, self.client.get_executor(pure=False))

    def _result(self, future: Future[R]) -> R:
        """Dask itself repeats the jobs of a worker that is lost."""
        try:
            self._count_threads()
            while not wait([future], HEAD_COUNT).done:
                self._count_threads()
            return future.result()
        except distributed.KilledWorker:
            raise ConnectionError(f"one job was lost with several workers of {self.address} in turn") from None
        except (CancelledError, OSError):
            raise ConnectionError(f"the scheduler at {self.address} no longer answers") from None

    def _count_threads(self) -> None:
        if time.monotonic() < self.counted + HEAD_COUNT:
            return
        if self.client.status != "running":
            raise ConnectionError
        had, self.threads, self.counted = self.threads, sum(self.client.nthreads().values()), time.monotonic()
        if had and not self.threads:
            log.warning("The cluster has no workers left. Waiting for one to join.")

    def _inspect(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise refuse("--cluster", f"has no workers. Start one with: dask worker {self.address}") from None
        try:
            self.client.run_on_scheduler(this_build)
        except ImportError:
            raise refuse("--cluster", "the scheduler needs evenhand installed, as the workers do") from None
        builds = self.client.run(this_build, on_error="return")
        raise_any([fault for name, build in sorted(builds.items()) if (fault := _mismatch(name, build, this_build()))])
        self._count_threads()


class Parcel(NamedTuple):
    build: dict[str, str]  # of the sender
    work: bytes  # pickled apart, so that a worker opens it once for all its jobs, and the scheduler never does


def _carry_out(parcel: Parcel, jobs: list[Any]) -> tuple[list[Any], float]:
    """Runs on a worker, which may have joined after the others were inspected."""
    if fault := _mismatch(distributed.get_worker().address, this_build(), parcel.build):
        raise InputError(fault)
    work, start = _opened(parcel.work), time.perf_counter()
    return list(map(work, jobs)), time.perf_counter() - start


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
