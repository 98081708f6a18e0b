"""Jobs run on a thread pool or a Dask cluster, and their results come back in order."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Executor as Pool
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Self, TypeVar

from simcore.kernel.waiting import awaited

T = TypeVar("T")
R = TypeVar("R")

AHEAD = 4  # jobs in flight for each thread


class Executor:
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
        pool = self._pool()
        try:
            for job in jobs:
                pending.append(pool.submit(work, job))
                if len(pending) > AHEAD * self.threads:
                    yield self._result(pending.popleft())
            while pending:
                yield self._result(pending.popleft())
        finally:
            for future in pending:
                future.cancel()
            # Ctrl-C cannot enter compiled code, so it does not wait for the games in play.
            pool.shutdown(wait=False)

    def _pool(self) -> Pool:
        return ThreadPoolExecutor(self.threads)

    def _result(self, future: Future[R]) -> R:
        return awaited(future)


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
