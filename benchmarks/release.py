"""Times what a user waits for, here and at an earlier commit, in turns: python -m benchmarks.release COMMIT [JOB ...]

Both run in this environment, which needs the extra `bench`, so the time that installing takes is left out.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[1]
LAUNCHER = f"#!{sys.executable}\nfrom cli.main import run\nif __name__ == '__main__':\n    run()\n"
TWELVE_SETS = "cotg,rotf,sos,ih,rov,du,ru,doc,ds,wos,gote,vota"
PLAYERS = {"ascension": 2, "giants": 6}
LOGGED_GAMES, TRAINING_GAMES = 1_000_000, 200_000


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float


class Tree:
    """A fresh copy of one commit, with nothing compiled."""

    def __init__(self, commit: str, folder: Path) -> None:
        self.folder, self.program = folder, folder / ".venv/bin/evenhand"
        self.program.parent.mkdir(parents=True)
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "--extract"], input=archive, cwd=folder, check=True)
        self.program.write_text(LAUNCHER)
        self.program.chmod(0o755)
        (folder / ".venv/installed").touch()

    def run(self, *command: object) -> Cost:
        paths = {"PYTHONPATH": str(self.folder), "NUMBA_CACHE_DIR": str(self.folder / "cache")}
        words, start = list(map(str, command)), time.perf_counter()
        with (self.folder / "log").open("w") as log:
            process = subprocess.Popen(words, cwd=self.folder, env=os.environ | paths, stdout=log, stderr=log)
            _, status, usage = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"{' '.join(words)} failed:\n{(self.folder / 'log').read_text()}")
        return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

    def simulate(self, game: str, games: int) -> Cost:
        return self.evenhand("simulate", game, "--players", PLAYERS[game], "--games", games, "--out", "run")

    def evenhand(self, *arguments: object) -> Cost:
        return self.run(self.program, *arguments, "--overwrite")


def report(game: str, tree: Tree) -> Cost:
    tree.simulate(game, LOGGED_GAMES)
    return tree.run(tree.program, "report", "run")


def study(game: str, tree: Tree) -> Cost:
    tree.simulate(game, 1)
    return tree.evenhand("study", game, "--out", "study")


def train(tree: Tree) -> Cost:
    tree.simulate("ascension", 1)
    return tree.evenhand("train", "ascension", "--sets", TWELVE_SETS, "--games", TRAINING_GAMES, "--out", "bot.toml")


JOBS: dict[str, Callable[[Tree], Cost]] = {
    "first-run": lambda tree: tree.run("make", "report"),  # it comes first, while nothing is compiled
    **{f"{job.__name__}-{game}": partial(job, game) for job in (report, study) for game in PLAYERS},
    "train": train,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit", help="to set HEAD against")
    parser.add_argument("jobs", nargs="*", metavar="job", help=f"of {', '.join(JOBS)}; by default all")
    options = parser.parse_args()
    if unknown := set(options.jobs) - set(JOBS):
        parser.error(f"no such job: {', '.join(sorted(unknown))}")
    with tempfile.TemporaryDirectory() as folder:
        trees = Tree(options.commit, Path(folder, "then")), Tree("HEAD", Path(folder, "now"))
        for name in (name for name in JOBS if name in (options.jobs or JOBS)):
            then, now = costs = [JOBS[name](tree) for tree in trees]
            figures = ("{:5.0f} s, {:5.0f} CPU s, {:5.0f} MB".format(*cost) for cost in costs)
            print(f"{name:18}{'  ->  '.join(figures)}   time x{now.seconds / then.seconds:.2f}", flush=True)


if __name__ == "__main__":
    main()
