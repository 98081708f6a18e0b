"""Times the kernel beside a C yardstick and pyminion: python -m benchmarks.speed path/to/yardstick.c

Machines are noisy, so the contestants take turns over several rounds, and each ratio is the median of the
rounds' own ratios. Each is timed in a process of its own, after start-up.
"""

import argparse
import json
import logging
import os
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

Job = tuple[str, int, list[str], int]  # the game, its players, its sets, and how many games


class Timing(NamedTuple):
    turns_per_cpu_second: float
    games_per_second: float = 0


def time_evenhand(game: str, players: int, sets: list[str], games: int, threads: int) -> Timing:
    """The default policy, with every log written."""
    os.environ["POLARS_MAX_THREADS"] = str(threads)
    import simcore

    setup = simcore.load(game, players=players, sets=sets)
    with tempfile.TemporaryDirectory() as folder:
        simcore.simulate(setup, games=100, out=folder)
        cpu, wall = time.process_time(), time.perf_counter()
        run = simcore.simulate(setup, games=games, out=folder, threads=threads, overwrite=True)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        return Timing(run.scan("players").select("turns").sum().collect().item() / cpu, games / wall)


def time_pyminion(games: int) -> Timing:
    from pyminion.bots.examples import BigMoney, BigMoneySmithy
    from pyminion.expansions.base import base_set, smithy
    from pyminion.game import Game

    logging.disable(logging.CRITICAL)
    bots = [BigMoney(), BigMoneySmithy()]
    game = Game(players=bots, expansions=[base_set], kingdom_cards=[smithy], log_stdout=False)
    cpu = time.process_time()
    turns = sum(player.turns for _ in range(games) for player in game.play().player_summaries)
    return Timing(turns / (time.process_time() - cpu))


def time_yardstick(program: Path) -> Timing:
    return Timing(json.loads(subprocess.check_output([program, "200000"]))["player_turns_per_s"])


def apart(function: Callable[..., Timing], *args: Any) -> Timing:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *args).result()


def beside_yardstick(program: Path, job: Job) -> tuple[Timing, float]:
    """One thread's timing, and the yardstick's speed just before and after."""
    before, one, after = time_yardstick(program), apart(time_evenhand, *job, 1), time_yardstick(program)
    return one, (before.turns_per_cpu_second + after.turns_per_cpu_second) / 2


def time_all(program: Path, job: Job) -> dict[str, float]:
    one, yardstick = beside_yardstick(program, job)
    two, python = apart(time_evenhand, *job, 2), apart(time_pyminion, 300)
    return {
        "yardstick, player-turns per CPU second": yardstick,
        "pyminion, player-turns per CPU second": python.turns_per_cpu_second,
        "evenhand, player-turns per CPU second": one.turns_per_cpu_second,
        "evenhand, games per second on one thread": one.games_per_second,
        "evenhand / yardstick": one.turns_per_cpu_second / yardstick,
        "evenhand / pyminion": one.turns_per_cpu_second / python.turns_per_cpu_second,
        "two threads / one": two.games_per_second / one.games_per_second,
    }


def time_each_set(program: Path, games: int) -> dict[str, float]:
    from simcore.games.ascension.data.boxes import SETS

    timings = {sets: beside_yardstick(program, ("ascension", 2, [sets], games)) for sets in (*SETS, ",".join(SETS))}
    return {
        f"{sets if sets in SETS else 'all mixed'} / yardstick": one.turns_per_cpu_second / yardstick
        for sets, (one, yardstick) in timings.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", type=Path, help="the yardstick's C source")
    parser.add_argument("--game", default="ascension")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--sets", action="append", default=[])
    parser.add_argument("--each-set", action="store_true", help="only the ratio to the yardstick, for each set alone")
    parser.add_argument("--games", type=int, default=200_000)
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    job = options.game, options.players, options.sets, options.games
    figures: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "yardstick")
        subprocess.run(["cc", "-O3", "-march=native", options.yardstick, "-o", program], check=True)
        for _ in range(options.rounds):
            found = time_each_set(program, options.games) if options.each_set else time_all(program, job)
            for name, figure in found.items():
                figures.setdefault(name, []).append(figure)
    for name, values in figures.items():
        digits = 0 if median(values) > 10 else 3
        print(f"{name:42}{median(values):12,.{digits}f}   ({min(values):,.{digits}f} to {max(values):,.{digits}f})")


if __name__ == "__main__":
    main()
