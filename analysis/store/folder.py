"""The folder of a study or an experiment: `results.json`, a CSV file for each table, and any runs and files."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from analysis.sampler import Sampler
from analysis.store.results import Results, Row, Table
from analysis.store.unfinished import holding, staging
from analysis.studies.robustness import STAND_INS
from simcore.inputs.text_sheets import text_sheet
from simcore.inputs.values import Model
from simcore.problems import printable, refuse
from simcore.registry import stored_game
from simcore.runs.caps import UNJUDGED
from simcore.runs.folders import RESULTS, RUNS, TABLES, damaged, read_head
from simcore.runs.resuming import Inputs
from simcore.setups import FileName, Setup

OLDEST_FORMAT, RESULTS_FORMAT = 3, 4
STUDY, ATLAS, CARDS = "study", "atlas", "cards"
LONGEST_TITLE = 200


NEW_COLUMNS: dict[str, Row] = {
    "factions": {"rank": ""},
    "trade_off": {"sentences": "", "file": ""},
    "outcome": {"missed_for": ""},
}
NEW_IN_CARDS: Row = {"power_cost": 0, "yours": False, "best_cost": None, "advice": "", "trial": "", "then_taken": ""}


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
    plan: Inputs | None  # what --resume compares; only a study or an atlas has one
    runs: list[str]
    tables: dict[str, Table]
    stories: dict[str, list[str]]  # the readable logs of the examples, by run and index
    files: dict[str, str]
    policies: list[Any]
    data: Any
    others: list[StoredSetup]  # the further sets of an atlas


class Study(Results):
    """A study, or an atlas, what-if, sweep or balancing, on disk. `tables` has its results."""

    def __init__(self, folder: FileName, head: Head | None = None) -> None:
        """With a `head`, nothing is read."""
        self.folder = Path(folder)
        self.head = head or read_head(Head, self.folder / RESULTS, "study", range(OLDEST_FORMAT, RESULTS_FORMAT + 1))
        try:
            entries = {name: table.from_json() for name, table in self.head.tables.items()}
            if self.head.format < RESULTS_FORMAT:
                _migrate(entries, self.head.kind, self.head.players, self.setups)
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
        stored: list[Head | StoredSetup] = [self.head, *self.head.others]
        try:
            game = stored_game(self.head.game, self.head.data)
            restored = [game.restore(each.data, each.policies) for each in stored]
        except ValidationError as error:
            raise damaged(self.folder / RESULTS, error) from None
        return [Setup(game, data, tuple(policies)) for data, policies in restored]


@contextmanager
def recording(
    kind: str,
    setup: Setup,
    sampler: Sampler,
    out: FileName | None,
    overwrite: bool,
    command: str | None,
    inputs: Sequence[Path] = (),
) -> Iterator[Results]:
    """A results to fill, which is then written to the folder `out`, if there is one."""
    results, draft = Results(), None
    with ExitStack() as stack:
        stack.enter_context(sampler.executor)
        if out is not None:
            stack.enter_context(holding(Path(out), not overwrite))
            draft = stack.enter_context(staging(Path(out), overwrite, [*setup.inputs, *inputs]))
        yield results
        results.games, results.capped = sampler.games, sampler.capped
        if draft:
            write_results(draft, head_of(kind, setup, sampler, results, command))


def checked_title(title: str | None) -> str | None:
    if title and len(title) > LONGEST_TITLE:
        raise refuse("--title", f"is longer than the limit of {LONGEST_TITLE} characters")
    return printable(title.strip()) if title else None


def head_of(
    kind: str,
    setup: Setup,
    sampler: Sampler,
    results: Results,
    command: str | None,
    title: str | None = None,
    plan: Inputs | None = None,
    others: Sequence[Setup] = (),
) -> Head:
    return Head(
        format=RESULTS_FORMAT,
        evenhand=version("evenhand"),
        kind=kind,
        game=setup.game.name,
        rules_version=setup.game.rules_version,
        seed=sampler.seed,
        players=setup.players,
        precision=round(100 * sampler.precision, 9),
        tolerance=round(100 * sampler.tolerance, 9),
        effort=sampler.effort,
        games=sampler.games,
        capped=sampler.capped,
        command=command,
        title=title,
        runs=[],
        tables={name: table.as_json() for name, table in results.entries.items()},
        stories={},
        plan=plan,
        files=results.files,
        **dict(_stored(setup)),
        others=list(map(_stored, others)),
    )


def write_results(folder: Path, head: Head) -> None:
    head = head.model_copy(update={"runs": sorted(path.name for path in (folder / RUNS).glob("*"))})
    results = Study(folder, head)
    (folder / RESULTS).write_text(head.model_dump_json(indent=1), encoding="utf-8")
    for name, text in results.files.items():
        (folder / name).write_text(text, encoding="utf-8")
    (folder / TABLES).mkdir(exist_ok=True)
    for name, table in results.tables.items():
        cells = table.astype(object).where(table.notna(), None)
        (folder / TABLES / f"{name}.csv").write_bytes(text_sheet([list(table), *cells.itertuples(index=False)]))


def _stored(setup: Setup) -> StoredSetup:
    policies = [policy.model_dump(mode="json") for policy in setup.policies]
    return StoredSetup(policies=policies, data=setup.data.model_dump(mode="json"))


def _migrate(tables: Mapping[str, Table], kind: str, players: int, setups: Sequence[Setup]) -> None:
    """Bring tables of format 3 up to date. No figure changes, and nothing is measured anew."""
    columns: dict[str, Any] = dict(NEW_COLUMNS)
    if kind == "whatif":
        columns |= {name: {"player_count": players} for name in ("variants", "metrics")}
    if "cards" in tables and "fair_cost" in tables["cards"].units:
        columns["cards"] = NEW_IN_CARDS
    # Those studies did not test their findings against the stand-ins.
    untested = any(value.mark == "stand_in" for value in getattr(setups[0].data, "values", ()))
    for name, table in tables.items():
        for row in table.rows:
            row |= {column: value for column, value in columns.get(name, {}).items() if column not in row}
            if untested and row.get("bots") not in (None, "", "no data"):
                row["bots"] = STAND_INS
            if row.get("outcome") == "no game finished":
                row["outcome"] = UNJUDGED
