"""What a designer's file says of the game that it is for: its sets and mode, and whether it is a whole game."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from simcore.ascension.boxes import BOXES, cards_of, printed_name, read_mode, read_sets
from simcore.ascension.columns import COLUMNS
from simcore.ascension.model import NAME
from simcore.inputs.documents import list_of, read_document
from simcore.inputs.sheets import is_sheet, open_sheet
from simcore.inputs.values import Given, read_switch
from simcore.problems import InputError, fold, listing, refuse, unknown

EDITION_KEYS = ("sets", "mode")
KEYS = (*EDITION_KEYS, "whole", "rules", "cards", "seats", "remove", "replace")  # of a TOML file
FEWEST_OF_A_SET = 10  # new cards, below which no file is looked at for a whole set


class Stated(NamedTuple):
    sets: tuple[str, ...] | None = None
    mode: str | None = None
    whole: bool = False
    place: str = ""


def stated_in_sheet(record: Mapping[str, Given] | None, path: Path) -> Stated:
    if record is None:
        return Stated()
    for key in (key for key in record if key not in EDITION_KEYS):
        raise refuse(record[key].place, unknown("setting", key, EDITION_KEYS))
    return _stated(record, True, path)


def stated_in_document(document: Mapping[str, Given], path: Path) -> Stated:
    whole, place = document.get("whole", Given(False, ""))
    try:
        return _stated(document, read_switch(whole), path)
    except InputError:
        raise
    except ValueError as error:
        raise refuse(place, str(error)) from None


def _stated(keys: Mapping[str, Given], whole: bool, path: Path) -> Stated:
    sets, mode = (keys.get(key) for key in EDITION_KEYS)
    codes = sets and read_sets([str(value) for value, _ in list_of(sets)], sets.place)
    return Stated(codes, mode and read_mode(str(mode.value), mode.place), whole, str(path))


def edition_of(files: Sequence[Path], sets: Sequence[str], mode: str | None) -> tuple[tuple[str, ...], str]:
    """The options, or else what the first file to state them says. A faulty file is refused when it is laid."""
    stated = []
    for path in files if not sets or mode is None else ():
        with suppress(InputError):
            if is_sheet(path):
                stated.append(stated_in_sheet(open_sheet(path, COLUMNS).record, path))
            else:
                stated.append(stated_in_document(read_document(path, NAME, KEYS, []), path))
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
