"""Writes fair costs and verdicts beside the cards of a designer's sheet, or into a plain one."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from analysis.games.ascension.study.advice import advice_on
from analysis.games.ascension.study.cards import NO_COST
from analysis.store.results import Row
from simcore.games.ascension.data.applying import card_of
from simcore.games.ascension.data.columns import ADVICE, ANSWERS, CARD_FIELDS, COLUMNS, NEW, OURS, columns_for
from simcore.games.ascension.data.exporting import record_of
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import Card
from simcore.games.ascension.data.names import errs
from simcore.inputs.files import check_target, is_among, save, set_aside
from simcore.inputs.revising import Revision
from simcore.inputs.sheets import Sheet, is_sheet, new_sheet, open_sheet
from simcore.inputs.tables import Table, heading_key
from simcore.problems import InputError, fold, refuse
from simcore.setups import Setup

OUT_SUFFIXES = (".csv", ".tsv", ".xlsx")

log = logging.getLogger("evenhand")


@dataclass
class Target:
    setup: Setup
    out: Path
    sheet: Sheet | None  # the designer's own

    def write(self, rows: Sequence[Row]) -> None:
        answers = {fold(row["name"]): _answers(row) for row in rows}
        if not self.sheet:
            return save(self.out, self._plain(answers))
        try:  # the designer may have saved it again while the games were played
            sheet = open_sheet(self.setup.files[-1], columns_for(self.setup.data.vocabulary))
        except InputError as error:
            aside = set_aside(self.out, self._revised(self.sheet, answers))
            raise refuse(
                self.out, f"is not written, since the sheet can no longer be read ({error}). {aside}"
            ) from None
        return save(self.out, self._revised(sheet if _fits(sheet, self.out) else self.sheet, answers))

    def _revised(self, sheet: Sheet, answers: dict[str, Row]) -> bytes:
        revision = Revision(sheet)
        for row in sheet.rows:
            card, fields = card_of(self.setup.data, row), row.table.columns_of(row.line)
            found = dict(answers.get(fold(card.name), {})) if card else {}
            cost = found.pop("cost", None)
            if cost is not None and not ("cost" in fields and row.line.at(fields["cost"])):
                column = fields["cost"] if "cost" in fields else revision.add_column(row.table, "cost")
                found["verdict"] = found["verdict"] if revision.put(row, column, cost) else NO_COST
            for name, value in found.items():
                revision.put(row, _column(revision, row.table, name), value)
        for obstacle in revision.obstacles:
            log.warning("%s", obstacle)
        return revision.content(self.out.suffix.lower())

    def _plain(self, answers: dict[str, Row]) -> bytes:
        data = self.setup.data
        rows = [data.as_typed(data.by_name[key]) | found for key, found in answers.items()]
        new = errs((row["name"] for row in rows), (card.name for card in builtin(data.sets).cards))
        headings = [*CARD_FIELDS, *[NEW] * bool(new), *ANSWERS, *ADVICE]
        rows = [row | {NEW: "yes" * (row["name"] in new)} for row in rows]
        lines = [headings, *([row[name] for name in headings] for row in rows)]
        return new_sheet(self.out.suffix.lower(), lines, record_of(data, whole=False))


def target_for(setup: Setup, chosen: Sequence[Card], out: Path, overwrite: bool) -> Target:
    """The designer's own sheet if it has the last word on all these cards, and otherwise a plain one."""
    last = setup.files[-1] if setup.files and not setup.changes else None
    sheet = open_sheet(last, columns_for(setup.data.vocabulary)) if last and is_sheet(last) else None
    suffixes = list(dict.fromkeys([*OUT_SUFFIXES, *([sheet.path.suffix.lower()] if sheet else [])]))
    if sheet:
        listed = {card.name for row in sheet.rows if (card := card_of(setup.data, row))}
        sheet = sheet if _fits(sheet, out) and {card.name for card in chosen} <= listed else None
    in_place = sheet is not None and is_among(out, [sheet.path])
    check_target(out, suffixes, overwrite, () if in_place else setup.inputs)
    if out.exists() and not in_place and not _is_answered(out):
        raise refuse(out, "is not a sheet that cards wrote, so --overwrite leaves it alone")
    return Target(setup, out, sheet)


def _fits(sheet: Sheet, out: Path) -> bool:
    return len(sheet.readings) == 1 or out.suffix.lower() == ".xlsx"


def _headings(table: Table) -> dict[str, int]:
    return {heading_key(heading): at for at, heading in enumerate(table.header.cells)}


def _has_answers(table: Table) -> bool:
    return all(name in _headings(table) or OURS + name in _headings(table) for name in ANSWERS)


def _is_answered(path: Path) -> bool:
    return any(_has_answers(table) for reading in open_sheet(path, COLUMNS).readings for table in reading.tables)


def _column(revision: Revision, table: Table, name: str) -> int:
    """Unless all the answers' columns are there, one that has such a name is the designer's own."""
    headings = _headings(table)
    name = OURS + name if OURS + name in headings or (name in headings and not _has_answers(table)) else name
    return headings[name] if name in headings else revision.add_column(table, name)


def _answers(row: Row) -> Row:
    def rounded(name: str, digits: int) -> Row:
        parts = {name: row[name].value, f"{name}_low": row[name].low, f"{name}_high": row[name].high}
        return {column: None if part is None else round(part, digits) for column, part in parts.items()}

    answers = rounded("fair_cost", 2) | {name: row[name] for name in ("verdict", "bots", "stage")} | rounded("value", 4)
    answers |= {"best_cost": row["best_cost"], "price_advice": advice_on(row) or None}
    if row["cost"] is None and row["best_cost"] is not None:
        answers |= {"cost": row["best_cost"], "verdict": "cost filled in"}
    return answers
