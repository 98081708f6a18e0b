"""Who plays the games: threads of this process, or the workers of a cluster. The results are the same."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from typing import Self, TypeVar

from simcore.kernel.waiting import awaited
from simcore.problems import check_range

T = TypeVar("T")
R = TypeVar("R")

MAX_THREADS = 1024
AHEAD = 4  # jobs in flight for each thread


class Crew:
    """Threads. Jobs write no files and change nothing, so one can be dropped or repeated at any moment."""

    def __init__(self, threads: int) -> None:
        self.threads = threads

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        pass

    def in_order(self, work: Callable[[T], R], jobs: Iterable[T]) -> Generator[R, None, None]:
        """Like `map`. Jobs are taken only a few ahead of the results, so there may be any number of them.

        For a cluster `work` is pickled, with all that it refers to.
        """
        pending: deque[Future[R]] = deque()
        executor = self._executor()
        try:
            for job in jobs:
                pending.append(executor.submit(work, job))
                if len(pending) > AHEAD * self.threads:
                    yield self._result(pending.popleft())
            while pending:
                yield self._result(pending.popleft())
        finally:
            for future in pending:
                future.cancel()
            # Ctrl-C cannot enter compiled code, so it does not wait for the games in play.
            executor.shutdown(wait=False)

    def _executor(self) -> Executor:
        return ThreadPoolExecutor(self.threads)

    def _result(self, future: Future[R]) -> R:
        return awaited(future)


def hire(threads: int | None, cluster: str | None = None) -> Crew:
    """Use it in a `with` statement, which connects to the cluster if there is one."""
    threads = available_cores() if threads is None else threads
    check_range("--threads", threads, 1, MAX_THREADS)
    if cluster is None:
        return Crew(threads)
    from simcore.cluster import Cluster

    return Cluster(cluster)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
