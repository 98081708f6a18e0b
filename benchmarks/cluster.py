"""Sets two Dask workers on this machine, of a thread each, against two threads: python -m benchmarks.cluster

They take turns over several rounds. The workers have played before, and connecting to them is part of the time.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

import distributed

import simcore
from benchmarks.footprint import installed

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@contextmanager
def two_workers(folder: Path) -> Iterator[str]:
    """Gives their scheduler's address."""
    card = folder / "scheduler.json"
    worker = ["worker", "--nthreads", "1", "--no-nanny", "--local-directory", str(folder)]
    with ExitStack() as running:
        for arguments in (["scheduler", "--port", "0"], worker, worker):
            command = [installed("dask"), *arguments, *LOOPBACK, "--scheduler-file", str(card)]
            running.callback(running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)).kill)
        with distributed.Client(scheduler_file=str(card)) as client:
            client.wait_for_workers(2, timeout=60)
            address = client.scheduler.address
        yield address


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="ascension")
    parser.add_argument("--games", type=int, default=500_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    setup = simcore.load(options.game)
    with tempfile.TemporaryDirectory() as folder, two_workers(Path(folder)) as address:

        def seconds(cluster: str | None, games: int = options.games) -> float:
            start = time.perf_counter()
            simcore.simulate(setup, games=games, out=Path(folder, "run"), threads=2, cluster=cluster, overwrite=True)
            return time.perf_counter() - start

        for cluster in (None, address):
            seconds(cluster, options.games // 4)
        ratios = [seconds(None) / seconds(address) for _ in range(options.rounds)]
    print(
        f"two workers / two threads, in games per second: {median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    )


if __name__ == "__main__":
    main()
