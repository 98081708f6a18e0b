"""The folder of a study or an experiment: `results.json`, a CSV file for each table, and any runs and files."""

import logging
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import cached_property
from importlib.metadata import version
from itertools import count, filterfalse
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from analysis.lab import Lab
from analysis.ledger import Ledger, Table
from simcore.folders import MANIFEST, RESULTS, RUNS, TABLES, check_vacant, damaged, read_head, remove
from simcore.games import find_game
from simcore.inputs.sheets import write_sheet
from simcore.inputs.values import Model
from simcore.problems import refuse
from simcore.setups import FileName, Setup

log = logging.getLogger("evenhand")

RESULTS_FORMAT = 1


class Head(Model):
    format: int
    evenhand: str
    kind: str
    game: str
    rules_version: int
    seed: int
    players: int
    precision: float  # in points, like the tolerance
    tolerance: float
    effort: float
    games: int
    capped: int
    command: str | None
    runs: list[str]
    tables: dict[str, Table]
    stories: dict[str, list[str]]  # the readable logs of the examples, by run and index
    files: dict[str, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    policies: list[Any]
    data: Any


class Study(Ledger):
    """A study, or a what-if, sweep or balancing, on disk. `tables` has its results."""

    def __init__(self, folder: FileName) -> None:
        self.folder = Path(folder)
        self.head = read_head(Head, self.folder / RESULTS, "study", RESULTS_FORMAT)
        try:
            entries = {name: table.from_json() for name, table in self.head.tables.items()}
        except (KeyError, TypeError):
            raise damaged(self.folder / RESULTS, ValueError("a table lacks an estimate")) from None
        super().__init__(entries, self.head.games, self.head.capped, self.head.files)

    def __repr__(self) -> str:
        return f"Study({str(self.folder)!r})"

    @cached_property
    def setup(self) -> Setup:
        game = find_game(self.head.game)
        try:
            data, policies = game.restore(self.head.data, self.head.policies)
        except ValidationError as error:
            raise damaged(self.folder / RESULTS, error) from None
        return Setup(game, data, tuple(policies))


@contextmanager
def drafting(folder: Path, overwrite: bool, inputs: Sequence[Path] = ()) -> Iterator[Path]:
    """A folder to work in. What it holds replaces the earlier results only once the work is done."""
    is_new = not folder.exists()
    try:
        stale = check_vacant(folder, (TABLES, RUNS), overwrite)
        for path in (path for path in inputs if path.resolve() in map(Path.resolve, stale)):
            raise refuse(path, "is part of the data, and would be lost. Choose another --out")
        folder.mkdir(parents=True, exist_ok=True)
        draft = Path(tempfile.mkdtemp(prefix=".draft-", dir=folder))
    except OSError as error:
        raise refuse(folder, f"cannot be written ({error.strerror})") from None
    try:
        yield draft
        remove(stale)
        for path in [*draft.glob(f"{TABLES}/*"), *draft.glob(f"{RUNS}/*"), *draft.glob("*.toml")]:
            _move_aside(folder / path.relative_to(draft))
        for path in sorted((path for path in draft.rglob("*") if path.is_file()), key=lambda at: at.name == RESULTS):
            target = folder / path.relative_to(draft)
            target.parent.mkdir(parents=True, exist_ok=True)
            path.replace(target)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        remove([folder] * is_new)


@contextmanager
def recording(
    kind: str, setup: Setup, lab: Lab, out: FileName | None, overwrite: bool, command: str | None
) -> Iterator[Ledger]:
    """A ledger to fill, which is then written to the folder `out`, if there is one."""
    ledger = Ledger()
    with nullcontext() if out is None else drafting(Path(out), overwrite, setup.files) as draft:
        yield ledger
        ledger.games, ledger.capped = lab.games, lab.capped
        if draft:
            write_results(draft, kind, setup, lab, ledger, {}, command)


def _move_aside(path: Path) -> None:
    """A file or a run of the user's own may have taken a name that the earlier results did not use."""
    if path.is_file() or (path / MANIFEST).exists():
        names = (path.with_stem(f"{path.stem}-yours-{number}") for number in count(1))
        log.warning(
            "%s was not written by evenhand, and is now %s.", path, path.rename(next(filterfalse(Path.exists, names)))
        )


def write_results(
    folder: Path, kind: str, setup: Setup, lab: Lab, ledger: Ledger, stories: dict[str, list[str]], command: str | None
) -> None:
    head = Head(
        format=RESULTS_FORMAT,
        evenhand=version("evenhand"),
        kind=kind,
        game=setup.game.name,
        rules_version=setup.game.rules_version,
        seed=lab.seed,
        players=setup.players,
        precision=round(100 * lab.precision, 9),
        tolerance=round(100 * lab.tolerance, 9),
        effort=lab.effort,
        games=lab.games,
        capped=lab.capped,
        command=command,
        runs=sorted(path.name for path in (folder / RUNS).glob("*")),
        tables={name: table.as_json() for name, table in ledger.entries.items()},
        stories=stories,
        files=ledger.files,
        policies=[policy.model_dump(mode="json") for policy in setup.policies],
        data=setup.data.model_dump(mode="json"),
    )
    (folder / RESULTS).write_text(head.model_dump_json(indent=1), encoding="utf-8")
    for name, text in ledger.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / TABLES).mkdir()
    for name, table in ledger.tables.items():
        cells = table.astype(object).where(table.notna(), None)
        write_sheet(folder / TABLES / f"{name}.csv", ".csv", [list(table), *cells.itertuples(index=False)])
