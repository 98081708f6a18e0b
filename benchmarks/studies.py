"""Times studies and what-ifs, and takes their peak memory, on Linux: python -m benchmarks.studies [GAME]"""

import sys
import tempfile
from pathlib import Path

import tomli_w

from benchmarks.footprint import measure

CHANGES = {
    "ascension": ("Mystic.cost=4", "Mystic.honor={}"),
    "giants": ("hill.regular.strength=2", "hill.regular.ordning_value={}"),
}


def main(game: str = "ascension") -> None:
    one, numbered = CHANGES[game]
    with tempfile.TemporaryDirectory() as folder:
        cache, out = Path(folder, "cache"), ["--out", str(Path(folder, "out")), "--overwrite"]
        measure("a first compile", ["simulate", game, "--games", "1", *out], cache)
        measure("a study, with --quick", ["study", game, "--quick", *out], cache)
        measure("a study", ["study", game, *out], cache)
        measure("a what-if, to 0.5%", ["whatif", game, "--change", one, "--precision", "0.5"], cache)
        for count in (5, 50):
            file = Path(folder, "experiment.toml")
            variants = {str(at): {"changes": numbered.format(at + 3)} for at in range(count)}
            file.write_text(tomli_w.dumps({"variants": variants}))
            measure(f"{count} variants, with --quick", ["whatif", game, "--file", str(file), "--quick"], cache)


if __name__ == "__main__":
    main(*sys.argv[1:])
