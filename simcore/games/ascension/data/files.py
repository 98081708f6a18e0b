"""Opens a designer's file, and finds what it says of its game: the sets, the mode, and whether it is whole."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from simcore.games.ascension.data.boxes import BOXES, cards_of, printed_name, read_mode, read_sets
from simcore.games.ascension.data.columns import COLUMNS, columns_for
from simcore.games.ascension.data.declaring import DECLARED, Declarations, as_document
from simcore.games.ascension.data.model import NAME
from simcore.games.ascension.effects.vocabulary import BUILT_IN, Vocabulary
from simcore.inputs.documents import list_of, read_document
from simcore.inputs.sheets import SHEET_SUFFIXES, Record, Sheet, is_sheet, open_sheet
from simcore.inputs.tables import Columns
from simcore.inputs.values import Given, read_switch
from simcore.problems import InputError, Problem, fold, listing, refuse, unknown

EDITION_KEYS = ("sets", "mode")
RECORD_KEYS = (*EDITION_KEYS, "factions")  # of a sheet
KEYS = (*EDITION_KEYS, *DECLARED, "whole", "rules", "cards", "seats", "remove", "replace")  # of a TOML file
FEWEST_OF_A_SET = 10  # new cards, below which no file is looked at for a whole set


class Stated(NamedTuple):
    sets: tuple[str, ...] | None = None
    mode: str | None = None
    whole: bool = False
    place: str = ""


class DataFile(NamedTuple):
    path: Path
    content: Sheet | dict[str, Given]  # or the top level of a TOML file
    problems: list[Problem]

    def stated(self) -> Stated:
        if isinstance(self.content, Sheet):
            return _stated_in_sheet(self.content.record, self.path)
        return _stated_in_document(self.content, self.path)

    @property
    def settings(self) -> Mapping[str, Given]:
        if isinstance(self.content, Sheet):
            return self.content.record.settings if self.content.record else {}
        return self.content


Opener = Callable[[Path], DataFile]


def opener_for(files: Sequence[Path], earlier: Vocabulary = BUILT_IN) -> Opener:
    """It opens each file once. The names that TOML files give are known to it as a sheet's headings."""
    documents, declarations = [path for path in files if not is_sheet(path)], Declarations()
    declarations.add({key: Given(value, "") for key, value in as_document(earlier, "").items()})
    declare(declarations, documents, open_file)
    return cache(partial(open_file, columns=columns_for(declarations.vocabulary())))


def declare(declarations: Declarations, files: Sequence[Path], opener: Opener) -> None:
    """A faulty file is refused when it is laid."""
    for path in files:
        with suppress(InputError):
            declarations.add(opener(path).settings)


def open_file(path: Path, columns: Columns = COLUMNS) -> DataFile:
    if is_sheet(path):
        sheet = open_sheet(path, columns)
        return DataFile(path, sheet, sheet.problems)
    if path.suffix.lower() != ".toml":
        raise refuse(path, f"a data file must be {listing([*SHEET_SUFFIXES, '.toml'], 'or')}")
    problems: list[Problem] = []
    return DataFile(path, read_document(path, NAME, KEYS, problems), problems)


def _stated_in_sheet(record: Record | None, path: Path) -> Stated:
    if record is None:
        return Stated()
    for key in (key for key in record.settings if key not in RECORD_KEYS):
        raise refuse(record.settings[key].place, unknown("setting", key, RECORD_KEYS))
    return _stated(record.settings, record.whole, path)


def _stated_in_document(document: Mapping[str, Given], path: Path) -> Stated:
    whole, place = document.get("whole", Given(False, ""))
    try:
        is_whole = read_switch(whole)
    except ValueError as error:
        raise refuse(place, str(error)) from None
    return _stated(document, is_whole, path)


def _stated(keys: Mapping[str, Given], whole: bool, path: Path) -> Stated:
    sets, mode = (keys.get(key) for key in EDITION_KEYS)
    codes = sets and read_sets([str(value) for value, _ in list_of(sets)], sets.place)
    return Stated(codes, mode and read_mode(str(mode.value), mode.place), whole, str(path))


def edition_of(
    files: Sequence[Path], sets: Sequence[str], mode: str | None, opener: Opener
) -> tuple[tuple[str, ...], str]:
    """The options, or else what the first file to state them says. A faulty file is refused when it is laid."""
    stated = []
    for path in files:
        with suppress(InputError):
            stated.append(opener(path).stated())
    sets = sets or next((each.sets for each in stated if each.sets), ())
    return read_sets(sets), read_mode(next((each.mode for each in stated if each.mode), None) if mode is None else mode)


def check_agrees(stated: Stated, sets: tuple[str, ...], mode: str) -> None:
    for option, own, played in (("sets", ",".join(stated.sets or sets), ",".join(sets)), ("mode", stated.mode, mode)):
        if own not in (None, played):
            cause = f"is a game with --{option} {own}, and this command plays --{option} {played}"
            raise refuse(stated.place, f"{cause}. Pass --{option} {own}, or edit the {option} that the file states")


def check_sets_selected(names: Iterable[str], known: Iterable[str], sets: tuple[str, ...], path: Path) -> None:
    """A file that brings in most cards of a set as new ones was exported with that set."""
    listed = set(map(_bare, names))
    if len(new := listed - set(map(_bare, known))) < FEWEST_OF_A_SET:
        return
    shared = _names(())
    boxes = {code: _names((code,)) - shared for code in BOXES if code in sets or not BOXES[code].revises}
    if missing := [code for code, box in boxes.items() if code not in sets and 2 * len(box & new) > len(box)]:
        held = [
            code
            for code, box in boxes.items()
            if code in missing or (code in sets and 2 * len(box & listed) > len(box))
        ]
        mixed = [code for code in BOXES if code in (*sets, *missing)]
        cause = (
            f"holds the cards of {listing([BOXES[code].title for code in missing])}, which this command does not play"
        )
        mixing = f", or --sets {','.join(mixed)} for the mix" * (mixed != held)
        raise refuse(path, f"{cause}. Pass --sets {','.join(held)}{mixing}")


def _bare(name: str) -> str:
    return fold(printed_name(name))


def _names(sets: tuple[str, ...]) -> set[str]:
    return {_bare(str(card["name"].value)) for card in cards_of(sets)}
