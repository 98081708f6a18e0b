"""Card values and fair costs alone, and a designer's sheet written back with them."""

import tempfile
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path

from analysis.lab import Status, open_lab
from analysis.ledger import Ledger, Row
from analysis.stored import CARDS, Study, checked_title, head_of
from analysis.studies import ending
from analysis.studies.ascension import IMPACT
from analysis.studies.ascension.advice import advice_on
from analysis.studies.ascension.cards import BREAKS, UNITS, blank_row, measure
from analysis.studies.inquiry import Step, adapting, open_inquiry
from analysis.summary import DEFAULT_TOLERANCE
from simcore.ascension.boxes import ANSWERS, COLUMNS
from simcore.ascension.exporting import in_box_order, is_built_in
from simcore.ascension.model import NAME, Card, Data
from simcore.caps import UNJUDGED
from simcore.inputs.answering import answer_columns, names_in, write_answered
from simcore.inputs.files import check_target, replacing
from simcore.inputs.sheets import SHEET_SUFFIXES, Sheet, open_sheet
from simcore.problems import Problem, fold, quoted, raise_any, refuse, unknown
from simcore.runner import DEFAULT_SEED
from simcore.setups import FileName, Setup, each

OUT_SUFFIXES = (".csv", ".tsv", ".xlsx")


def cards(
    setup: Setup,
    names: str | Iterable[str] = (),
    *,
    new: bool = False,
    adapt: bool = False,
    impact: bool = False,
    title: str | None = None,
    out: FileName | None = None,
    precision: float | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    quick: bool = False,
    effort: float | None = None,
    also: FileName | Iterable[FileName] = (),
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    overwrite: bool = False,
    progress: Callable[[Status], None] | None = None,
    command: str | None = None,
) -> Study:
    """Value and price the cards with these `names`, and with `new` those that are new or changed; by default all.

    `out` is a sheet to write them to, with the answers. The result's `tables["cards"]` has everything.
    With `impact`, the table of that name says what the designer's cards do to the game. `title` is for a page.
    """
    if setup.game.name != NAME:
        raise refuse("GAME", f"cards is for {NAME}. evenhand study {setup.game.name} values that game's cards")
    lab = open_lab(seed, threads, precision, tolerance, quick, effort, progress, cluster)
    chosen, title = _chosen(setup.data, each(names), new), checked_title(title)
    sheet = None if out is None else _sheet_to_answer(setup, chosen, Path(out), overwrite)
    with lab.crew, tempfile.TemporaryDirectory() as folder:
        inquiry = open_inquiry(lab, setup, False, each(also), Path(folder))
        valuing = Step("Card values", partial(measure, cards=chosen))
        inquiry.follow([ending.STEP, *adapting(setup, adapt), valuing, *[IMPACT] * impact])
    if inquiry.stopped:
        _withhold(inquiry.ledger, setup.data, chosen)
    if sheet and out is not None:
        answers = {fold(row["name"]): _answers(row) for row in inquiry.ledger.rows("cards")}
        with replacing(Path(out)) as draft:
            write_answered(sheet, COLUMNS, answers, draft, Path(out).suffix.lower())
    return Study(".", head_of(CARDS, inquiry.setup, lab, inquiry.ledger, command, title))


def _withhold(ledger: Ledger, data: Data, chosen: Sequence[Card]) -> None:
    """Too few games end for any card to be valued."""
    culprits = {row["subject"] for row in ledger.rows("changes")}
    rows = (blank_row(data, card) | {"verdict": BREAKS if card.name in culprits else UNJUDGED} for card in chosen)
    ledger.add("cards", ["name"], UNITS, rows)


def _chosen(data: Data, names: Sequence[str], new: bool) -> list[Card]:
    known = [card.name for card in data.cards]
    raise_any([Problem("--card", unknown("card", name, known)) for name in names if fold(name) not in data.by_name])
    if new and all(is_built_in(data, card) for card in data.cards):
        raise refuse("--new", "no card is new or changed. Give your sheet with --data")
    wanted = set(map(fold, names))
    asked = [card for card in in_box_order(data) if fold(card.name) in wanted or (new and not is_built_in(data, card))]
    valued = [card for card in asked or in_box_order(data) if card.giftable]
    for card in (card for card in asked if not card.giftable and (fold(card.name) in wanted or not valued)):
        cause = f"{quoted(card.name)} cannot be given to a player, so it has no value. study and whatif show its effect"
        raise refuse("--card" if wanted else "--new", cause)
    return valued


def _sheet_to_answer(setup: Setup, chosen: Sequence[Card], out: Path, overwrite: bool) -> Sheet:
    """The designer's own sheet if it has the last word on all these cards, and otherwise a plain one."""
    check_target(out, OUT_SUFFIXES, overwrite)
    last = setup.files[-1] if setup.files and not setup.changes else None
    own = open_sheet(last, COLUMNS) if last and last.suffix.lower() in SHEET_SUFFIXES else None
    fits = own and (len(own.tabs) == 1 or out.suffix.lower() == ".xlsx")
    if not (own and last and fits and {fold(card.name) for card in chosen} <= names_in(own, COLUMNS)):
        _check_replaceable(setup, out)
        return _plain_sheet(setup.data, chosen)
    if (clashes := answer_columns(own, COLUMNS)) and not set(ANSWERS) <= set(clashes):
        raise refuse(last, f"its column {quoted(clashes[0])} would be written over. Start that heading with #")
    if out.exists() and out.samefile(last) and last.suffix.lower() == ".xlsx":
        raise refuse(out, "would lose its formulas and formatting. Choose another name")
    if not (out.exists() and out.samefile(last)):
        _check_replaceable(setup, out)
    return own


def _check_replaceable(setup: Setup, out: Path) -> None:
    if out.exists() and any(map(out.samefile, setup.files)):
        raise refuse(out, "is part of the data, and would be lost. Choose another name")
    if out.exists() and not set(ANSWERS) <= set(answer_columns(open_sheet(out, COLUMNS), COLUMNS)):
        raise refuse(out, "is not a sheet that cards wrote, so --overwrite leaves it alone")


def _plain_sheet(data: Data, chosen: Sequence[Card]) -> Sheet:
    rows = [COLUMNS.every]
    for card in chosen:
        stated = {"cost": "", "copies": data.unpriced[card.name]} if card.name in data.unpriced else {}
        rows.append([str((card.model_dump() | stated)[name]) for name in COLUMNS.every])
    return Sheet({"": list(enumerate(rows, 1))}, [], ",")


def _answers(row: Row) -> Row:
    def rounded(name: str, digits: int) -> Row:
        parts = {name: row[name].value, f"{name}_low": row[name].low, f"{name}_high": row[name].high}
        return {column: None if part is None else round(part, digits) for column, part in parts.items()}

    answers = rounded("fair_cost", 2) | {name: row[name] for name in ("verdict", "bots", "stage")} | rounded("value", 4)
    answers |= {"best_cost": row["best_cost"], "price_advice": advice_on(row) or None}
    if row["cost"] is None and row["best_cost"] is not None:
        answers |= {"cost": row["best_cost"], "verdict": "cost filled in"}
    return answers
