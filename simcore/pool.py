"""Jobs on a pool of threads, with their results in order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

AHEAD = 4  # jobs in flight for each thread


def in_order(work: Callable[[T], R], jobs: Iterable[T], threads: int) -> Generator[R, None, None]:
    """Like `map`. Jobs are taken only a few ahead of the results, so there may be any number of them."""
    pending: deque[Future[R]] = deque()
    pool = ThreadPoolExecutor(threads)
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > AHEAD * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
