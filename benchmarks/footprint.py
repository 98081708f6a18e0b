"""Times whole commands and takes their peak memory, on Linux: python -m benchmarks.footprint"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def installed(program: str) -> str:
    return str(Path(sys.executable).with_name(program))


def measure(label: str, arguments: list[str], cache: Path) -> None:
    command = [installed("evenhand"), *arguments]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)}
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"evenhand {' '.join(arguments)} failed")
    print(f"{label:34}{time.perf_counter() - start:7.2f} s{usage.ru_maxrss / 1024:7.0f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="ascension")
    parser.add_argument("players", nargs="?", default="2")
    parser.add_argument("--games", type=int, nargs="+", default=[1_000_000])
    parser.add_argument("--log", default="full")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        cache, run = Path(folder, "cache"), Path(folder, "run")
        simulate = ["simulate", options.game, "--players", options.players, "--log", options.log]
        simulate += ["--out", str(run), "--overwrite", "--games"]
        measure("1,000 games, with a first compile", [*simulate, "1000"], cache)
        measure("1,000 games", [*simulate, "1000"], cache)
        measure("--help", ["--help"], cache)
        for games in options.games:
            measure(f"{games:,} games", [*simulate, str(games)], cache)
            measure("their report", ["report", str(run)], cache)
            print(f"{'their folder':43}{sum(path.stat().st_size for path in run.rglob('*')) / 2**20:7.0f} MB")


if __name__ == "__main__":
    main()
