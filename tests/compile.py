"""Fills the kernel's cache before the tests' processes start, so that none of them compiles what another has.

python -m tests.compile
"""

import gc
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module

# A process types each kernel function once, so the entry points that share the most are compiled together.
SHARES = (
    ("simcore.games.ascension.arena", "simcore.games.giants.arena", "tests.giants.board"),
    ("tests.ascension.table", "analysis.stats.sums", "analysis.games.ascension.owners"),
)


def compile_all(modules):
    """Every kernel function that these modules import, and so call from Python."""
    gc.set_threshold(100_000)
    for module in map(import_module, modules):
        for function in vars(module).values():
            if type(function).__name__ == "KernelFunction":
                function.load()


if __name__ == "__main__":
    with ProcessPoolExecutor(len(SHARES)) as processes:
        list(processes.map(compile_all, SHARES))
