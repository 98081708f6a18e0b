"""The folder of a study or an experiment: `results.json`, a CSV file for each table, and any runs and files."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from analysis.drafts import drafting, holding
from analysis.lab import Lab
from analysis.ledger import Ledger, Table
from analysis.migrating import migrate
from simcore.folders import RESULTS, RUNS, TABLES, damaged, read_head
from simcore.games import find_game
from simcore.inputs.text_sheets import text_sheet
from simcore.inputs.values import Model
from simcore.problems import printable, refuse
from simcore.resuming import Plan
from simcore.setups import FileName, Setup

RESULTS_FORMAT = 4
STUDY, ATLAS, CARDS = "study", "atlas", "cards"
LONGEST_TITLE = 200


class StoredSetup(Model):
    policies: list[Any]
    data: Any


class Head(Model):
    format: int
    evenhand: str
    kind: str
    game: str
    rules_version: int
    seed: int
    players: int
    precision: float  # in percent, like the tolerance
    tolerance: float
    effort: float
    games: int
    capped: int
    command: str | None
    title: str | None = None  # the designer's own, for the report
    plan: Plan | None = None  # what --resume compares; only a study or an atlas has one, and none in format 1
    runs: list[str]
    tables: dict[str, Table]
    stories: dict[str, list[str]]  # the readable logs of the examples, by run and index
    files: dict[str, str] = {}  # noqa: RUF012 (pydantic copies defaults)
    policies: list[Any]
    data: Any
    others: list[StoredSetup] = []  # noqa: RUF012 (the further sets of an atlas)


class Study(Ledger):
    """A study, or an atlas, what-if, sweep or balancing, on disk. `tables` has its results."""

    def __init__(self, folder: FileName, head: Head | None = None) -> None:
        """With a `head`, nothing is read."""
        self.folder = Path(folder)
        self.head = head or read_head(Head, self.folder / RESULTS, "study", RESULTS_FORMAT)
        try:
            entries = {name: table.from_json() for name, table in self.head.tables.items()}
            if self.head.format < RESULTS_FORMAT:
                migrate(entries, self.head.kind, self.head.players, self.setups)
        except (KeyError, TypeError):
            raise damaged(self.folder / RESULTS, ValueError("a table lacks an estimate")) from None
        super().__init__(entries, self.head.games, self.head.capped, self.head.files)

    def __repr__(self) -> str:
        return f"Study({str(self.folder)!r})"

    @property
    def setup(self) -> Setup:
        return self.setups[0]

    @cached_property
    def setups(self) -> list[Setup]:
        """Only an atlas has more than one."""
        game = find_game(self.head.game)
        stored: list[Head | StoredSetup] = [self.head, *self.head.others]
        try:
            restored = [game.restore(each.data, each.policies) for each in stored]
        except ValidationError as error:
            raise damaged(self.folder / RESULTS, error) from None
        return [Setup(game, data, tuple(policies)) for data, policies in restored]


@contextmanager
def recording(
    kind: str,
    setup: Setup,
    lab: Lab,
    out: FileName | None,
    overwrite: bool,
    command: str | None,
    inputs: Sequence[Path] = (),
) -> Iterator[Ledger]:
    """A ledger to fill, which is then written to the folder `out`, if there is one."""
    ledger, draft = Ledger(), None
    with ExitStack() as stack:
        stack.enter_context(lab.crew)
        if out is not None:
            stack.enter_context(holding(Path(out), not overwrite))
            draft = stack.enter_context(drafting(Path(out), overwrite, [*setup.inputs, *inputs]))
        yield ledger
        ledger.games, ledger.capped = lab.games, lab.capped
        if draft:
            write_results(draft, head_of(kind, setup, lab, ledger, command))


def checked_title(title: str | None) -> str | None:
    if title and len(title) > LONGEST_TITLE:
        raise refuse("--title", f"is longer than the limit of {LONGEST_TITLE} characters")
    return printable(title.strip()) if title else None


def head_of(
    kind: str,
    setup: Setup,
    lab: Lab,
    ledger: Ledger,
    command: str | None,
    title: str | None = None,
    plan: Plan | None = None,
    others: Sequence[Setup] = (),
) -> Head:
    return Head(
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
        title=title,
        runs=[],
        tables={name: table.as_json() for name, table in ledger.entries.items()},
        stories={},
        plan=plan,
        files=ledger.files,
        **dict(_stored(setup)),
        others=list(map(_stored, others)),
    )


def write_results(folder: Path, head: Head) -> None:
    head = head.model_copy(update={"runs": sorted(path.name for path in (folder / RUNS).glob("*"))})
    ledger = Study(folder, head)
    (folder / RESULTS).write_text(head.model_dump_json(indent=1), encoding="utf-8")
    for name, text in ledger.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / TABLES).mkdir(exist_ok=True)
    for name, table in ledger.tables.items():
        cells = table.astype(object).where(table.notna(), None)
        (folder / TABLES / f"{name}.csv").write_bytes(text_sheet([list(table), *cells.itertuples(index=False)]))


def _stored(setup: Setup) -> StoredSetup:
    policies = [policy.model_dump(mode="json") for policy in setup.policies]
    return StoredSetup(policies=policies, data=setup.data.model_dump(mode="json"))
