"""Plays a batch of games, streaming their logs to a run folder, or goes on with one that is there."""

import logging
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from importlib.metadata import version
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl
from rich.filesize import decimal

from simcore.arena import Engine
from simcore.problems import check_range, fold, refuse, unknown
from simcore.runs.caps import are_many, diagnose
from simcore.runs.executors import Executor, available_cores
from simcore.runs.folders import MANIFEST, check_vacant, claiming, written
from simcore.runs.parquet import encode
from simcore.runs.recording import Part, Recorder
from simcore.runs.resuming import check_resumable, check_same, inputs_of
from simcore.runs.run import FULL, LOGS, RESULTS_ONLY, RUN_FORMAT, TOTALS_ONLY, Log, Manifest, Run
from simcore.runs.totals import totals_of
from simcore.setups import FileName, Setup

notices = logging.getLogger("evenhand")

DEFAULT_SEED, DEFAULT_GAMES = 0, 100_000
MAX_GAMES = 2_000_000_000
MAX_SEED = 2**63 - 1
MAX_THREADS = 1024
MAX_CHUNK = 1_000_000
LARGE_RUN = 100_000_000  # bytes


class Order(NamedTuple):
    """What is asked of a run. None is the default or, for a run that is resumed, what it had."""

    games: int | None
    seed: int
    log: Log | None = None
    chunk: int | None = None
    command: str | None = None


def simulate(
    setup: Setup,
    *,
    games: int | None = None,
    out: FileName,
    seed: int = DEFAULT_SEED,
    log: str | None = None,
    threads: int | None = None,
    cluster: str | None = None,
    overwrite: bool = False,
    resume: bool = False,
    chunk_size: int | None = None,
    progress: Callable[[int], None] | None = None,
    command: str | None = None,
) -> Run:
    """Play games 0 to `games` - 1 into the folder `out`. Their rows depend on the setup and the seed alone.

    `log` is "full", "results" or "totals". After an interruption the folder holds a partial run, which `resume`
    finishes; it also remakes damaged parts, and extends a run to more games. `progress` is told how many games
    are done, and `command` is kept for the report to cite.
    """
    check_batch(DEFAULT_GAMES if games is None else games, seed)
    check_range("chunk_size", 1 if chunk_size is None else chunk_size, 1, MAX_CHUNK)
    check_resumable(resume, overwrite)
    order = Order(games, seed, None if log is None else _read_log(log), chunk_size, command)
    with open_executor(threads, cluster) as executor:
        return play_run(executor, setup, Path(out), order, resume, overwrite, progress)


def play_run(
    executor: Executor,
    setup: Setup,
    folder: Path,
    order: Order,
    resume: bool,
    overwrite: bool = False,
    progress: Callable[[int], None] | None = None,
) -> Run:
    engine = setup.game.engine(setup.data, setup.policies)
    with claiming(folder, not (overwrite or resume)):
        if resume and (folder / MANIFEST).exists():
            recorder, stale = _resumed(Run(folder, setup.game), setup, order, engine), written(folder)
        else:
            stale = check_vacant(folder, setup.game.tables, overwrite)
            recorder = Recorder(folder, _manifest(setup, order, engine))
        if recorder.damaged:
            notices.info("Remaking the damaged or missing parts of %s games.", f"{sum(map(len, recorder.damaged)):,}")
        _record(executor, engine, recorder, stale, progress or (lambda _: None))
        run = Run(folder, setup.game)
        if are_many(sum(run.totals.caps.values()), run.games):
            recorder.manifest = recorder.manifest.model_copy(update={"cap_cause": diagnose(setup, order.seed).cause})
            recorder.save()
    return Run(folder, setup.game)


def open_executor(threads: int | None, cluster: str | None = None) -> Executor:
    """Use it in a `with` statement, which connects to the cluster if there is one."""
    threads = available_cores() if threads is None else threads
    check_range("--threads", threads, 1, MAX_THREADS)
    if cluster is None:
        return Executor(threads)
    from simcore.runs.cluster import Cluster  # which brings in Dask

    return Cluster(cluster)


def games_for(folder: FileName, games: int | None, resume: bool) -> int:
    """How many games `simulate` will have played."""
    if games is None and resume and Path(folder, MANIFEST).exists():
        return Run(folder).manifest.games
    return DEFAULT_GAMES if games is None else games


def check_batch(games: int, seed: int) -> None:
    check_range("--games", games, 1, MAX_GAMES)
    check_range("--seed", seed, 0, MAX_SEED)


def _read_log(name: str) -> Log:
    for log in (log for log in LOGS if log == fold(name)):
        return log
    raise refuse("--log", unknown("log detail", name, LOGS))


def _manifest(setup: Setup, order: Order, engine: Engine) -> Manifest:
    tables: dict[Log, list[str]] = {FULL: list(setup.game.tables), RESULTS_ONLY: ["players"], TOTALS_ONLY: []}
    return Manifest(
        format=RUN_FORMAT,
        evenhand=version("evenhand"),
        game=setup.game.name,
        rules_version=setup.game.rules_version,
        seed=order.seed,
        players=setup.players,
        games=order.games or DEFAULT_GAMES,
        games_played=0,
        command=order.command,
        log=order.log or FULL,
        chunk=order.chunk or engine.games_per_chunk,
        tables=tables[order.log or FULL],
        parts=[],
        checksums={table: [] for table in tables[order.log or FULL]},
        policies=[policy.model_dump(mode="json") for policy in setup.policies],
        data=setup.data.model_dump(mode="json"),
    )


def _resumed(run: Run, setup: Setup, order: Order, engine: Engine) -> Recorder:
    earlier = run.manifest
    games, log = order.games or earlier.games, order.log or earlier.log
    then: dict[str, Any] = {"the rules version": earlier.rules_version, "--seed": earlier.seed, "--log": earlier.log}
    now = inputs_of(setup) | {"--seed": order.seed, "--log": log}
    check_same(run.folder, inputs_of(Run(run.folder).setup) | then, now, earlier.command)
    if games < run.games:
        raise refuse("--games", f"{run.folder} already holds {run.games:,} games, and --resume takes none away")
    command = earlier.command if games == earlier.games else order.command
    order = Order(games, order.seed, log, earlier.chunk, command)
    return Recorder.continuing(run, _manifest(setup, order, engine))


def _record(
    executor: Executor, engine: Engine, recorder: Recorder, stale: list[Path], progress: Callable[[int], None]
) -> None:
    manifest, held = recorder.manifest, recorder.held.games
    done = held - sum(map(len, recorder.damaged))
    jobs = chain(recorder.damaged, _chunks(range(held, manifest.games), manifest.chunk))
    with closing(executor.in_order(partial(_play, engine, manifest.seed, manifest.log), jobs)) as results:
        # Nothing is replaced until the kernel has compiled, and has shown how large the logs are.
        parts = chain.from_iterable(results)
        first = list(islice(parts, 1))
        for sample in first:
            _check_room(recorder.folder, sample, manifest.games - done, [] if held else stale)
        progress(done)
        with recorder.writing(stale):
            for part in chain(first, parts):
                recorder.add(part)
                done += len(part.games)
                progress(done)


def _chunks(games: range, size: int) -> Iterator[range]:
    """Cut at the multiples of `size`, so that a resumed run has the parts of an unbroken one."""
    for first in range(games.start - games.start % size, games.stop if games else 0, size):
        yield range(max(first, games.start), min(first + size, games.stop))


def _play(engine: Engine, seed: int, log: Log, games: range) -> list[Part]:
    parts = []
    while games:
        played, tables = engine.play(seed, games, log == FULL)
        if log == TOTALS_ONLY:
            parts.append(Part(played, {}, totals_of(pl.DataFrame(tables["players"]))))
        else:
            parts.append(Part(played, {name: encode(table) for name, table in tables.items()}))
        games = range(played.stop, games.stop)
    return parts


def _check_room(folder: Path, sample: Part, games: int, replaced: list[Path]) -> None:
    sizes = {table: len(content) * games // len(sample.games) for table, content in sample.files.items()}
    if (needed := sum(sizes.values())) < LARGE_RUN:
        return
    free = shutil.disk_usage(folder).free + sum(path.stat().st_size for path in replaced if path.is_file())
    size = f"{games:,} games will take about {decimal(needed)}, and {decimal(free)} are free."
    less = f"--log results would take {decimal(sizes['players'])}, and " * (len(sizes) > 1)
    advice = f"{less}--log totals {'' if less else 'would take '}under 1 MB"
    if needed > free:
        raise refuse(folder, f"{size} {advice}")
    notices.info("%s %s.", size, advice)
