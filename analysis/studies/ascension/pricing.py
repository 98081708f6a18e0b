"""Card values and fair costs alone, and a designer's sheet written back with them."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from analysis.lab import Status, open_lab
from analysis.ledger import Ledger, Row
from analysis.studies.ascension.cards import measure
from analysis.studies.inquiry import Step, open_inquiry
from analysis.summary import DEFAULT_TOLERANCE
from simcore.ascension.exporting import in_box_order, is_built_in
from simcore.ascension.loading import COLUMNS
from simcore.ascension.model import NAME, Card, Data
from simcore.inputs.answering import names_in, write_answered
from simcore.inputs.files import check_target, replacing
from simcore.inputs.sheets import SHEET_SUFFIXES, Sheet, open_sheet
from simcore.problems import Problem, fold, raise_any, refuse, unknown
from simcore.runner import DEFAULT_SEED
from simcore.setups import FileName, Setup, each

OUT_SUFFIXES = (".csv", ".tsv", ".xlsx")


def cards(
    setup: Setup,
    names: str | Iterable[str] = (),
    *,
    new: bool = False,
    out: FileName | None = None,
    precision: float | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    quick: bool = False,
    effort: float | None = None,
    also: FileName | Iterable[FileName] = (),
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    overwrite: bool = False,
    progress: Callable[[Status], None] | None = None,
) -> Ledger:
    """Value and price the cards with these `names`, and with `new` those that are new or changed; by default all.

    `out` is a sheet to write them to, with the answers. The result's `tables["cards"]` has everything.
    """
    if setup.game.name != NAME:
        raise refuse("GAME", f"cards is for {NAME}. evenhand study {setup.game.name} values that game's cards")
    lab = open_lab(seed, threads, precision, tolerance, quick, effort, progress)
    chosen = _chosen(setup.data, each(names), new)
    sheet = None if out is None else _sheet_to_answer(setup, chosen, Path(out), overwrite)
    with tempfile.TemporaryDirectory() as folder:
        inquiry = open_inquiry(lab, setup, False, each(also), Path(folder))
        inquiry.follow([Step("Card values", partial(measure, cards=chosen))])
    if sheet and out is not None:
        answers = {fold(row["name"]): _answers(row) for row in inquiry.ledger.rows("cards")}
        with replacing(Path(out)) as draft:
            write_answered(sheet, COLUMNS, answers, draft, Path(out).suffix.lower())
    return inquiry.ledger


def _chosen(data: Data, names: Sequence[str], new: bool) -> list[Card]:
    known = [card.name for card in data.cards]
    raise_any([Problem("--card", unknown("card", name, known)) for name in names if fold(name) not in data.by_name])
    if new and all(map(is_built_in, data.cards)):
        raise refuse("--new", "no card is new or changed. Give your sheet with --data")
    wanted = set(map(fold, names))
    asked = [card for card in in_box_order(data) if fold(card.name) in wanted or (new and not is_built_in(card))]
    return asked or in_box_order(data)


def _sheet_to_answer(setup: Setup, chosen: Sequence[Card], out: Path, overwrite: bool) -> Sheet:
    """The designer's own sheet if it has all these cards, and otherwise a plain one."""
    check_target(out, OUT_SUFFIXES, overwrite)
    for path in reversed([path for path in setup.files if path.suffix.lower() in SHEET_SUFFIXES]):
        if out.exists() and out.samefile(path) and path.suffix.lower() == ".xlsx":
            raise refuse(out, "would lose its formulas and formatting. Choose another name")
        sheet = open_sheet(path, COLUMNS)
        fits = len(sheet.tabs) == 1 or out.suffix.lower() == ".xlsx"
        if fits and {fold(card.name) for card in chosen} <= names_in(sheet, COLUMNS):
            return sheet
        if out.exists() and out.samefile(path):
            raise refuse(out, "does not hold all the cards to be priced, and would be lost. Choose another name")
    blank = {"cost": "", "copies": ""}
    fields = (card.model_dump() | (blank if card.name in setup.data.unpriced else {}) for card in chosen)
    rows = [COLUMNS.every, *([str(card[name]) for name in COLUMNS.every] for card in fields)]
    return Sheet({"": list(enumerate(rows, 1))}, [], ",")


def _answers(row: Row) -> Row:
    def rounded(name: str, digits: int) -> Row:
        parts = {name: row[name].value, f"{name}_low": row[name].low, f"{name}_high": row[name].high}
        return {column: None if part is None else round(part, digits) for column, part in parts.items()}

    answers = rounded("fair_cost", 2) | {name: row[name] for name in ("verdict", "bots", "stage")} | rounded("value", 4)
    if row["cost"] is None and row["fair_cost"].value is not None:
        answers |= {"cost": round(row["fair_cost"].value), "verdict": "cost filled in"}
    return answers
