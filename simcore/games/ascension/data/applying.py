"""Writes a patch's changes to cards into a designer's sheet."""

import logging
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, cast

from simcore.game import Difference
from simcore.games.ascension.data.boxes import printed_name
from simcore.games.ascension.data.columns import CARD_FIELDS, NEW
from simcore.games.ascension.data.comparing import differences
from simcore.games.ascension.data.exporting import in_box_order
from simcore.games.ascension.data.files import edition_of, opener_for
from simcore.games.ascension.data.loading import edited, load_data
from simcore.games.ascension.data.model import NAME, Card, Data
from simcore.games.ascension.data.names import errs
from simcore.inputs.files import check_target, file_and_tabs, save
from simcore.inputs.revising import Revision
from simcore.inputs.sheets import SHEET_SUFFIXES, Sheet, is_sheet
from simcore.inputs.tables import Row, Table
from simcore.problems import InputError, fold, listing, raise_any, refuse

DEFAULTS = {name: "" if field.is_required() else field.default for name, field in Card.model_fields.items()}

log = logging.getLogger("evenhand")


class Applied(NamedTuple):
    written: list[Difference]
    left: list[Difference]  # the changes to rules and seats, which a sheet cannot hold


def apply(
    patch: Path,
    to: Path,
    out: Path,
    sets: Sequence[str],
    mode: str | None,
    overwrite: bool,
    earlier: Sequence[Path] = (),
) -> Applied:
    """The `earlier` files are laid before the sheet, as one that declares its factions is."""
    if not is_sheet(to):
        cause = f"must be a card sheet of {NAME}: {listing(SHEET_SUFFIXES, 'or')}"
        raise refuse(to, f"{cause}. To join TOML files, pass them all to export with --data")
    check_target(out, [file_and_tabs(to)[0].suffix.lower()], overwrite, inputs=[patch, *earlier])
    opener = opener_for([*earlier, to, patch])
    before = load_data([*earlier, to], [], True, *edition_of([*earlier, to, patch], sets, mode, opener), opener)
    after = edited(before, [patch], [])
    revision = Revision(cast(Sheet, opener(to).content))
    _Writer(revision, after).write(before)
    raise_any(revision.obstacles)
    content = revision.content(out.suffix.lower())
    if not _loads_as(content, to.name, after, earlier):
        raise refuse(to, "is laid out so that the patch cannot be written into it. Pass the patch after it with --data")
    save(out, content)
    found = list(differences(after, before))
    of_cards = [each for each in found if fold(each.name) in after.by_name]
    return Applied(of_cards, [each for each in found if each not in of_cards])


def _loads_as(content: bytes, name: str, data: Data, earlier: Sequence[Path]) -> bool:
    def quiet(_: logging.LogRecord) -> bool:
        return False  # the same was said of the sheet itself

    log.addFilter(quiet)
    try:
        with tempfile.TemporaryDirectory() as folder:
            file_and_tabs(path := Path(folder, name))[0].write_bytes(content)
            return list(map(dict, load_data([*earlier, path], [], True, data.sets, data.mode).cards)) == list(
                map(dict, data.cards)
            )
    except InputError:
        return False
    finally:
        log.removeFilter(quiet)


def card_of(data: Data, row: Row) -> Card | None:
    name = str(row.cells["name"].value)
    return data.by_name.get(fold(name)) or data.by_name.get(fold(printed_name(name)))


class _Writer:
    def __init__(self, revision: Revision, data: Data) -> None:
        self.revision, self.data = revision, data
        self.rows = {card.name: row for row in revision.sheet.rows if (card := card_of(data, row))}

    def write(self, before: Data) -> None:
        """A card that has no row gets one, in the last table of the tab that has the most columns."""
        last = max((reading.tables[-1] for reading in self.revision.sheet.readings), key=lambda each: len(each.fields))
        for card in in_box_order(self.data):
            old, new = before.by_name.get(fold(card.name)), self.data.as_typed(card)
            was = before.as_typed(old) if old else DEFAULTS
            changed = [name for name in CARD_FIELDS if new[name] != was[name]]
            if changed and card.name not in self.rows:
                if last.for_one_kind:  # it is laid out for monsters
                    last = self.revision.add_table(last.tab, CARD_FIELDS)
                self.rows[card.name] = self.revision.add_row(last)
                log.info("%s gets row %d, below all others.", card.name, self.rows[card.name].line.number)
                changed = list(dict.fromkeys([*(name for name in last.fields if name in new), *changed]))
            for name in changed:
                row = self.rows[card.name]
                column = row.table.columns_of(row.line).get(name)
                self.revision.put(row, self._add_column(row.table, name) if column is None else column, new[name])
        added = (card.name for card in self.data.cards if fold(card.name) not in before.by_name)
        for row in map(self.rows.__getitem__, sorted(errs(added, (card.name for card in before.cards)))):
            column = row.table.fields.get(NEW)
            self.revision.put(row, self.revision.add_column(row.table, NEW) if column is None else column, "yes")

    def _add_column(self, table: Table, field: str) -> int:
        """Every row gets its value there, since an empty cell would say something else."""
        column = self.revision.add_column(table, field)
        for name, row in self.rows.items():
            if row.table is table and field not in table.columns_of(row.line):
                self.revision.put(row, column, self.data.as_typed(self.data.by_name[fold(name)])[field])
        table.fields[field] = column
        return column
