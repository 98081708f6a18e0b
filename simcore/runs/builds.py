"""Which evenhand this is, exactly enough to know that two processes will get the same results."""

import hashlib
import sys
from functools import cache
from importlib.metadata import version
from pathlib import Path

PACKAGES = ("simcore", "analysis")
SOURCES = (".py", ".toml", ".csv")


@cache
def this_build() -> dict[str, str]:
    return {
        "evenhand": version("evenhand"),
        **{name: version(name) for name in ("numpy", "numba")},  # their arithmetic and random streams
        "sources": _digest(),
        "Python": "{}.{}".format(*sys.version_info),  # pickled functions are byte code
    }


def _digest() -> str:
    digest, root = hashlib.sha256(), Path(__file__).parents[2]
    files = (path for package in PACKAGES for path in (root / package).rglob("*") if path.suffix in SOURCES)
    for path in sorted(files, key=Path.as_posix):
        digest.update(path.read_text(encoding="utf-8").encode())  # as text, whatever the system's line ends
    return digest.hexdigest()[:12]
