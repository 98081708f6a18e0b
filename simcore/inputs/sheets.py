"""A designer's sheet (CSV, TSV or xlsx): which of its tabs are read, and whether it is a whole game."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from simcore.inputs.files import decoded, file_and_tabs
from simcore.inputs.tables import EFFECT, KIND, NAME, NOTES, Columns, Reading, Row, find_header, heading_key
from simcore.inputs.tabs import Tab
from simcore.inputs.text_sheets import read_tab, text_sheet
from simcore.inputs.values import Given
from simcore.problems import Problem, fold, listing, quoted, refuse, some_of, unknown
from simcore.shell import command_text

if TYPE_CHECKING:
    from simcore.inputs.workbooks import Workbook

SHEET_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")
RECORD_TAB = "evenhand"
RECORD_LINE = re.compile(
    r"#\s*evenhand(?:(?P<whole>\s+whole\s+game\b):?|\s*:?(?=\s*\w+\s*=))(?P<settings>.*)", re.IGNORECASE | re.DOTALL
)
RECORD_GUIDE = (
    "The line above makes this workbook a whole game: a card whose row you delete is out of the game.",
    "To lay your cards over the built-in game instead, delete this tab.",
)
SET_ASIDE = re.compile(
    r"\b(cuts?|old|ideas?|archived?|drafts?|backup|unused|copy|scrapped|removed|rejected|maybe|wip|graveyard)\b"
)
FULL = 4  # fields, with which a table could hold whole cards


class Record(NamedTuple):
    """What a sheet says of its game."""

    settings: Mapping[str, Given]
    whole: bool = True

    @property
    def line(self) -> str:
        """It holds no separator, so that a spreadsheet keeps it in one cell."""
        settings = (f"{key}={value}" for key, (value, _) in self.settings.items())
        return " ".join([f"# evenhand{' whole game' * self.whole}:", *settings])


@dataclass
class Sheet:
    path: Path  # of the file itself
    columns: Columns
    readings: list[Reading] = field(default_factory=list)
    record: Record | None = None
    problems: list[Problem] = field(default_factory=list)
    notes: list[Problem] = field(default_factory=list)  # on all that was passed over, or was read though hidden
    workbook: "Workbook | None" = None
    text: str = ""
    encoding: str = ""

    @property
    def rows(self) -> list[Row]:
        return [row for reading in self.readings for row in reading.rows]


def is_sheet(name: Path) -> bool:
    return file_and_tabs(name)[0].suffix.lower() in SHEET_SUFFIXES


def open_sheet(name: Path, columns: Columns) -> Sheet:
    """A workbook's name may end in the tabs to read, as in book.xlsx#Heroes,Monsters."""
    path, asked = file_and_tabs(name)
    sheet = Sheet(path, columns)
    if path.suffix.lower() == ".xlsx":
        from simcore.inputs.workbooks import Workbook

        sheet.workbook = Workbook(path)
        heads = sheet.workbook.heads
        chosen = _card_tabs(sheet, heads) if asked is None else asked_tabs(name, heads, asked)
        tabs = list(map(sheet.workbook.whole, chosen))
        others = [head for head in heads if head not in chosen]
    else:
        sheet.text, sheet.encoding = decoded(path)
        tabs, others = [read_tab(path, sheet.text, lambda cells: len(columns.named_in(cells)))], []
    for place in [tab.place for tab in tabs if find_header(tab.lines, columns) is None] + [str(path)] * (not tabs):
        raise refuse(place, f"has no header row. It needs one that names the columns: {listing(columns.main)}")
    sheet.readings = [Reading(tab, columns, sheet.problems) for tab in tabs]
    sheet.notes += (note for reading in sheet.readings for note in reading.notes())
    sheet.record = _record([*tabs, *others])
    return sheet


def asked_tabs(name: Path, heads: Sequence[Tab], asked: str) -> list[Tab]:
    by_title = {fold(head.title): head for head in heads}
    titles = [asked] if fold(asked) in by_title else asked.split(",")
    for title in (title for title in titles if fold(title) not in by_title):
        raise refuse(name, unknown("tab", title, [head.title for head in heads]))
    return [by_title[title] for title in dict.fromkeys(map(fold, titles))]


def _card_tabs(sheet: Sheet, heads: Sequence[Tab]) -> list[Tab]:
    """Those that plainly hold cards. It refuses to guess about a further one that might."""
    headers = {head: _header(head, sheet.columns) for head in heads if not head.hidden}
    named = {head: sheet.columns.named_in(header) - {NOTES} for head, header in headers.items() if header}
    likely = [head for head, fields in named.items() if NAME in fields and len(fields) > 1] or list(named)[:1]
    plain = [head for head in likely if _is_plain(head, headers[head], sheet.columns)] if likely[1:] else likely
    for head in (head for head in likely if head not in plain):
        if not plain or len(named[head]) >= FULL or EFFECT in named[head]:
            choices = (_choosing(sheet, tabs) for tabs in (plain or [head], [*plain, head] if plain else likely))
            cause = "might or might not be cards of this game. Name the tabs to read: {} or {}".format(*choices)
            raise refuse(head.place, cause)
    passed = [head for head in heads if head not in plain and head.lines and not _record([head])]
    if passed or len(plain) > 1:
        titles = some_of([quoted(head.title) + " (hidden)" * head.hidden for head in passed])
        read = f"read the tab{'s' * (len(plain) > 1)} {some_of([quoted(head.title) for head in plain])}"
        read += f", and passed over {titles}" * bool(passed)
        possible = [head for head in passed if NAME in sheet.columns.named_in(_header(head, sheet.columns))]
        example = _choosing(sheet, [*plain, possible[0]] if possible else plain[:1])
        sheet.notes.append(Problem(str(sheet.path), f"{read}. To choose the tabs, name them as in {example}"))
    return plain


def _header(head: Tab, columns: Columns) -> list[str]:
    at = find_header(head.lines, columns)
    return [] if at is None else head.lines[at].cells


def _is_plain(head: Tab, header: Sequence[str], columns: Columns) -> bool:
    """It has whole cards, or nothing but columns under their own names."""
    known, fields = {*columns.main, *columns.optional, *columns.written}, columns.named_in(header) - {NOTES}
    exact = all(heading_key(heading) in known for heading in header if heading and not heading.startswith("#"))
    return (exact or (KIND in fields and len(fields) >= FULL)) and not SET_ASIDE.search(fold(head.title))


def _choosing(sheet: Sheet, tabs: Sequence[Tab]) -> str:
    return command_text(["--data", f"{sheet.path}#{','.join(tab.title for tab in tabs)}"])


def _record(tabs: Iterable[Tab]) -> Record | None:
    """It may be anywhere, since sorting a sheet moves it."""
    found: dict[tuple[str, bool], str] = {}
    for place, line in ((tab.place, line) for tab in tabs for line in tab.lines):
        if stated := RECORD_LINE.fullmatch(",".join(filter(None, line.cells))):
            found.setdefault((fold(stated["settings"]), bool(stated["whole"])), f"{place}, row {line.number}")
    if not found:
        return None
    ((text, whole), place), *others = found.items()
    if others:
        raise refuse(others[0][1], f"says that this is another game than {place} does. Delete one of the two")
    _, *parts = re.split(r"(\w+)\s*=", text)
    pairs = zip(parts[::2], parts[1::2], strict=True)
    return Record({key: Given(value.strip(" ,;"), place) for key, value in pairs}, whole)


def new_sheet(suffix: str, rows: Sequence[Sequence[object]], record: Record | None = None) -> bytes:
    lines = [] if record is None else [[record.line]]
    if suffix != ".xlsx":
        return text_sheet([*lines, *rows], "," if suffix == ".csv" else "\t")
    from simcore.inputs.workbooks import new_workbook

    guide = [[line] for line in RECORD_GUIDE if record and record.whole]
    return new_workbook({"Sheet": rows} | ({RECORD_TAB: [*lines, *guide]} if lines else {}))
