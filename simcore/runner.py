"""Plays a batch of games on a pool of threads, streaming their logs to a run folder."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path

from simcore.folders import MANIFEST, check_vacant, remove
from simcore.games import Engine
from simcore.problems import refuse
from simcore.runs import RUN_FORMAT, Manifest, Run, write_chunk, write_manifest
from simcore.setups import FileName, Setup

DEFAULT_SEED = 0
MAX_GAMES = 2_000_000_000
MAX_SEED = 2**63 - 1
MAX_THREADS = 1024
MAX_CHUNK = 1_000_000


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    setup: Setup,
    *,
    games: int,
    out: FileName,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    overwrite: bool = False,
    chunk_size: int | None = None,
    progress: Callable[[int], None] | None = None,
    command: str | None = None,
) -> Run:
    """Play games 0 to `games` - 1 into the folder `out`. Their rows depend on the setup and the seed alone.

    `progress` is told how many games are done, and `command` is kept for the report to cite. After an
    interruption the folder holds a partial run.
    """
    threads = check_batch(games, seed, threads)
    _check_range("chunk_size", 1 if chunk_size is None else chunk_size, 1, MAX_CHUNK)
    folder, manifest = Path(out), _manifest(setup, games, seed, command)
    try:
        stale = check_vacant(folder, setup.game.tables, overwrite)
        folder.mkdir(parents=True, exist_ok=True)
        engine = setup.game.engine(setup.data, setup.policies)
        # Compiling comes before anything is replaced, and on this thread, where Ctrl-C can stop it.
        engine.play(seed, range(0))
        write_manifest(folder, manifest)
        remove(path for path in stale if path != folder / MANIFEST)
        for table in manifest.tables:
            (folder / table).mkdir(exist_ok=True)
    except OSError as error:
        raise refuse(folder, f"cannot be written ({error.strerror})") from None
    _play_all(engine, folder, manifest, threads, chunk_size or engine.games_per_chunk, progress or _ignore)
    return Run(folder)


def check_batch(games: int, seed: int, threads: int | None) -> int:
    """Refuse what is out of range, and return the number of threads to play on."""
    threads = available_cores() if threads is None else threads
    _check_range("--games", games, 1, MAX_GAMES)
    _check_range("--seed", seed, 0, MAX_SEED)
    _check_range("--threads", threads, 1, MAX_THREADS)
    return threads


def _ignore(_: int) -> None:
    pass


def _check_range(option: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise refuse(option, f"must be from {low:,} to {high:,}, not {value:,}")


def _manifest(setup: Setup, games: int, seed: int, command: str | None) -> Manifest:
    return Manifest(
        format=RUN_FORMAT,
        evenhand=version("evenhand"),
        game=setup.game.name,
        rules_version=setup.game.rules_version,
        seed=seed,
        players=setup.players,
        games=games,
        games_played=0,
        command=command,
        tables=list(setup.game.tables),
        parts=[],
        policies=[policy.model_dump(mode="json") for policy in setup.policies],
        data=setup.data.model_dump(mode="json"),
    )


def _play_all(
    engine: Engine, folder: Path, manifest: Manifest, threads: int, size: int, progress: Callable[[int], None]
) -> None:
    """Keep a few chunks in flight and collect them in order, so that what is done has no gaps."""
    done: list[range] = []
    pending: deque[Future[list[range]]] = deque()

    def collect() -> None:
        done.extend(pending[0].result())
        pending.popleft()
        progress(done[-1].stop)

    progress(0)
    pool = ThreadPoolExecutor(threads)
    try:
        for first in range(0, manifest.games, size):
            games = range(first, min(first + size, manifest.games))
            pending.append(pool.submit(_play_chunk, engine, folder, manifest.seed, games))
            if len(pending) > 2 * threads:
                collect()
        while pending:
            collect()
    finally:
        pool.shutdown(cancel_futures=True)
        while pending and not pending[0].cancelled() and not pending[0].exception():
            done.extend(pending.popleft().result())
        parts = sorted({part.start for part in done})
        played = done[-1].stop if done else 0
        write_manifest(folder, manifest.model_copy(update={"parts": parts, "games_played": played}))


def _play_chunk(engine: Engine, folder: Path, seed: int, games: range) -> list[range]:
    parts = []
    while games:
        chunk = engine.play(seed, games)
        write_chunk(folder, chunk)
        parts.append(chunk.games)
        games = range(chunk.games.stop, games.stop)
    return parts
