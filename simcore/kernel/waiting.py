"""Waits for a thread that is in compiled code, where Ctrl-C cannot enter."""

from concurrent.futures import Future, wait
from typing import TypeVar

R = TypeVar("R")

TICK = 0.1  # seconds


def awaited(future: Future[R]) -> R:
    """polars has the system take up an endless wait again after a signal, and Python would never hear of it."""
    while not future.done():
        wait([future], TICK)
    return future.result()
