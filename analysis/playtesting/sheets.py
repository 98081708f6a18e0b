"""Reads a sheet of playtests, which has a row for each game or a row for each player."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from analysis.playtesting import headings as h
from analysis.playtesting.headings import Heading, heading_of
from analysis.playtesting.records import (
    MOST_PLAYERS,
    TIES,
    Noted,
    NotedGame,
    Playtests,
    UnreadableError,
    seat_in,
    side_in,
)
from analysis.playtesting.summaries import summaries
from simcore.inputs.files import decoded, file_and_tabs
from simcore.inputs.sheets import asked_tabs
from simcore.inputs.tabs import HEADER_WITHIN, Line, Tab, letter
from simcore.inputs.text_sheets import read_tab
from simcore.inputs.values import NUMBER, SWITCH_WORDS
from simcore.problems import Problem, fold, listing, printable, refuse, some_of

BLANKS = ("", "-", "--", "\u2014", "?", "n/a", "na", "none", "null", "nan", "unknown")
FLAGS = SWITCH_WORDS | dict.fromkeys(
    ["y", "x", "w", "1", "win", "won", "winner", "\u2713", "\u2714", "0.5", *TIES], True
)
FLAGS |= dict.fromkeys(["n", "l", "0", "loss", "lost", "lose", "loser"], False)
RESULTS = (h.SCORE, h.WINNER, h.RANK, h.ROUNDS, h.BEST, h.MARGIN, "")
LONGEST_VERSION, MOST_NAMED = 40, 100
EXAMPLE = "Game, Seat, Score and Winner for a row for each player, or P1 score, P2 score and Winner for each game"


def read_sheet(name: Path, playtests: Playtests) -> None:
    setup = playtests.setup
    named = (setup.game.sides(setup.data, count) for count in setup.edition.player_counts if setup.unequal)
    sides = list(dict.fromkeys(side for each in named for side in each))
    tabs = [(tab, _header_at(tab.lines, sides)) for tab in _tabs(name, sides, playtests)]
    if all(at is None for _, at in tabs):
        raise refuse(name, f"has no header row. It needs one that names its columns, such as {EXAMPLE}")
    for tab, at in tabs:
        if at is not None:
            Sheet(tab, tab.lines[at], sides, playtests).read(tab.lines[at + 1 :])


def _tabs(name: Path, sides: Sequence[str], playtests: Playtests) -> list[Tab]:
    """A tab is known by its number, since its title may be a name."""
    path, asked = file_and_tabs(name)
    if path.suffix.lower() != ".xlsx":
        return [read_tab(path, decoded(path)[0], lambda cells: len(_headings(cells, sides)))]
    from simcore.inputs.workbooks import Workbook

    book, tabs = Workbook(path), []
    chosen = [head for head in book.heads if not head.hidden] if asked is None else asked_tabs(name, book.heads, asked)
    for number, head in enumerate(book.heads, 1):
        head.place = f"{path}, tab {number}" if book.heads[1:] else str(path)
        if head in chosen and _header_at(head.lines, sides) is not None:
            tabs.append(book.whole(head))
        elif head.lines and asked is None:
            why = "is hidden" if head.hidden else "has no header that names a result"
            playtests.notes.append(Problem(head.place, f"passed over, since it {why}"))
    return tabs


def _headings(cells: Sequence[str], sides: Sequence[str]) -> dict[int, Heading]:
    """A number or a seat alone is a value, and no heading."""
    texts = ((at, cell) for at, cell in enumerate(cells) if cell and not NUMBER.fullmatch(cell))
    headings = {at: found for at, cell in texts if (found := heading_of(cell, sides))}
    if Heading("", 1) in headings.values() and Heading("", 0) not in headings.values():  # "First player" is then a seat
        return {at: Heading("", 0) if found == Heading(h.STARTER) else found for at, found in headings.items()}
    return headings


def _header_at(lines: Sequence[Line], sides: Sequence[str]) -> int | None:
    """The first row that names a result and another column. Failing that, the first that is one result alone."""
    named = [[each.field for each in _headings(line.cells, sides).values()] for line in lines[:HEADER_WITHIN]]
    found = [at for at, fields in enumerate(named) if len(fields) > 1 and set(fields) & set(RESULTS)]
    found += [at for at, fields in enumerate(named) if set(fields) & set(RESULTS[:-1])]
    return found[0] if found else None


@dataclass
class Sheet:
    tab: Tab
    header: Line
    sides: Sequence[str]
    playtests: Playtests
    columns: dict[Heading, int] = field(default_factory=dict)
    passed_over: list[int] = field(default_factory=list)  # rows
    flags: set[str] = field(default_factory=set)  # the fields whose cells say yes or no, and name nobody

    def read(self, lines: Sequence[Line]) -> None:
        self._read_header(lines)
        lines = self._without_summaries([line for line in lines if self._is_entry(line)])
        self._read_header(lines)
        by_game = any(heading.slot is not None for heading in self.columns) or not self._has(
            h.PERSON, h.SEAT, h.SIDE, h.SCORE, h.RANK
        )
        for rows in [[line] for line in lines] if by_game else self._games(lines):
            numbers = [line.number for line in rows]
            place = f"{self.tab.place}, row{'s' * (len(rows) > 1)} {some_of(list(map(str, numbers)))}"
            try:
                self.playtests.add(self._game(place, rows, by_game))
            except UnreadableError as cause:
                self.playtests.left_out.append(Problem(place, str(cause)))
        self._note_the_rest(lines)

    def _has(self, *fields: str) -> bool:
        return any(Heading(name) in self.columns for name in fields)

    def _read_header(self, lines: Sequence[Line]) -> None:
        self.columns = {}
        for at, heading in _headings(self.header.cells, self.sides).items():
            cells = [fold(line.at(at)) for line in lines if fold(line.at(at)) not in BLANKS]
            heading = self._settled(heading, cells)
            if heading.field == h.SIDE and not self.sides:
                continue
            if (other := self.columns.setdefault(heading, at)) != at and heading.field not in (h.NOTES, h.DATE, h.GAME):
                cause = f"columns {letter(other)} and {letter(at)} both hold the {heading.field}"
                raise refuse(f"{self.tab.place}, row {self.header.number}", f"{cause}. Start one heading with #")
            if heading.field == h.GAME and len(set(cells)) > 1:  # and not the game's title
                self.columns[heading] = at
            if heading.slot is None and _are_flags(cells, len(lines)):
                self.flags.add(heading.field)

    def _settled(self, heading: Heading, cells: Sequence[str]) -> Heading:
        """By what most of its cells hold."""
        numbers = 2 * sum(bool(NUMBER.fullmatch(cell)) for cell in cells) >= len(cells)
        if not (heading.field or cells):
            return heading._replace(field=h.NOTES)
        if not heading.field:
            named = 2 * sum(side_in(cell, self.sides) is not None for cell in cells) > len(cells)
            return heading._replace(field=h.SCORE if numbers else h.SIDE if named else h.PERSON)
        seats = cells and all(seat_in(cell) is not None for cell in cells)
        seated = Heading(h.SEAT) in _headings(self.header.cells, self.sides).values()
        return Heading(h.SEAT) if heading == Heading(h.PERSON) and seats and not seated else heading

    def _is_entry(self, line: Line) -> bool:
        """As against a comment, a title or the header again."""
        first = next(filter(None, line.cells), "")
        if list(map(fold, filter(None, line.cells))) == list(map(fold, filter(None, self.header.cells))):
            return False
        filled = [heading.field for heading, at in self.columns.items() if line.at(at) and heading.field != h.NOTES]
        lone = len(filled) == 1 and (filled[0] in (h.GAME, h.DATE, h.SETS, h.VERSION) or len(first.split()) > 3)
        if first.startswith(("# ", "##")) or not filled or lone:
            self.passed_over.append(line.number)
            return False
        return True

    def _without_summaries(self, lines: Sequence[Line]) -> list[Line]:
        def columns(*fields: str) -> list[int]:
            return [at for heading, at in self.columns.items() if heading.field in fields]

        others = columns(h.PERSON, h.SEAT, h.SIDE, h.WINNER, h.RANK, h.COUNT, h.STARTER, h.SETS, h.VERSION)
        found = summaries(lines, columns(h.GAME, h.DATE), columns(h.SCORE, h.ROUNDS, h.BEST, h.MARGIN), others)
        self.passed_over += found
        return [line for line in lines if line.number not in found]

    def _games(self, lines: Sequence[Line]) -> list[list[Line]]:
        """The rows with one number, or failing that with one date, up to where a seat or a name comes again."""
        numbered = len({self._text(line, Heading(h.GAME)) for line in lines} - {""}) > 1
        if not (numbered or self._has(h.PERSON, h.SEAT, h.SIDE)):
            cause = "has one score in a row, and nothing says which rows are one game"
            raise refuse(self.tab.place, f"{cause}. Use {EXAMPLE}")
        games = self._grouped(lines, h.GAME) if numbered else [list(lines)]
        games = [
            part for rows in games for part in (self._grouped(rows, h.DATE) if len(self._split(rows)) > 1 else [rows])
        ]
        return games if numbered else [part for rows in games for part in self._split(rows)]

    def _grouped(self, lines: Sequence[Line], by: str) -> list[list[Line]]:
        """An empty cell is as the one above it."""
        groups, key = dict[object, list[Line]](), object()
        for line in lines:
            text = self._text(line, Heading(by))
            key = _meaning(text) if text else key
            groups.setdefault(key, []).append(line)
        return list(groups.values())

    def _split(self, lines: Sequence[Line]) -> list[list[Line]]:
        by = next((Heading(name) for name in (h.SEAT, h.SIDE, h.PERSON) if self._has(name)), Heading(h.SEAT))
        games, seen = [list[Line]()], set[str]()
        for line in lines:
            if (who := fold(self._text(line, by))) and who in seen:
                games.append([])
                seen = set()
            games[-1].append(line)
            seen.add(who)
        return list(filter(None, games))

    def _game(self, place: str, rows: Sequence[Line], by_game: bool) -> NotedGame:
        for line, at in (
            (line, at) for line in rows for heading, at in self.columns.items() if heading.field != h.NOTES
        ):
            if cause := self.tab.unreadable.get((line.number, at)):
                raise UnreadableError(f"{letter(at)}{line.number} {cause}")
        if self.tab.separator and any(line.at(len(self.header.cells)) for line in rows):
            raise UnreadableError("it has more cells than the header. If a cell holds the separator, put it in quotes")
        players = list(self._slots(rows[0])) if by_game else [self._player(line, None) for line in rows]
        count, rounds, best, margin = (
            self._number(*self._shared(rows, name)) for name in (h.COUNT, h.ROUNDS, h.BEST, h.MARGIN)
        )
        if count is not None and count not in range(1, MOST_PLAYERS + 1):
            raise UnreadableError("its number of players is not possible")
        names = (h.WINNER, h.STARTER, h.SETS, h.VERSION)
        texts = [
            "" if name in self.flags & {*names[:2]} and not by_game else self._text(*self._shared(rows, name))
            for name in names
        ]
        winner, starter, sets, version = texts
        if by_game and self.playtests.setup.players == 1:
            players, winner = [*players, Noted()][:1], ""
            players[0].won = self._yes(rows[0], Heading(h.WINNER))
        version = printable(fold(version).removesuffix(".0")[:LONGEST_VERSION])
        return NotedGame(
            place, players, (count and int(count)) or None, winner, starter, rounds, sets, version, best, margin
        )

    def _slots(self, line: Line) -> Iterator[Noted]:
        """Up to the last seat that has anything in it, or the sides that have."""
        slots = list(dict.fromkeys(heading.slot for heading in self.columns if heading.slot is not None))
        used = [slot for slot in slots if any(self._text(line, each) for each in self.columns if each.slot == slot)]
        seats = [slot for slot in used if isinstance(slot, int)]
        numbered = sum(isinstance(slot, int) for slot in slots)
        fewest = min(self.playtests.setup.edition.player_counts)
        if numbered > fewest and not used and not self._text(line, Heading(h.COUNT)):
            raise UnreadableError("nothing says how many played. Add a column Players")
        for seat in range(max(max(seats, default=-1) + 1, min(numbered, fewest))):
            player = self._player(line, seat)
            player.seat = player.seat if Heading(h.SEAT, seat) in self.columns else seat
            yield player
        for side in (slot for slot in used if isinstance(slot, str)):
            player = self._player(line, side)
            player.side = side
            yield player

    def _player(self, line: Line, slot: int | str | None) -> Noted:
        person, side, seat = (self._text(line, Heading(name, slot)) for name in (h.PERSON, h.SIDE, h.SEAT))
        if seat and seat_in(seat) is None:
            raise self._fault(line, Heading(h.SEAT, slot), "a seat, from 1")
        score, rank = self._number(line, Heading(h.SCORE, slot)), self._text(line, Heading(h.RANK, slot))
        won = self._yes(line, Heading(h.WINNER, slot)) if slot is not None or h.WINNER in self.flags else None
        started = slot is None and h.STARTER in self.flags and self._yes(line, Heading(h.STARTER))
        if rank and seat_in(rank) is None:
            raise self._fault(line, Heading(h.RANK, slot), "a place, from 1")
        return Noted(person, seat_in(seat), side, score, won, (seat_in(rank) or 0) + 1 if rank else None, bool(started))

    def _shared(self, rows: Sequence[Line], name: str) -> tuple[Line, Heading]:
        """The row that has what is true of the whole game."""
        filled = {_meaning(text): line for line in rows if (text := self._text(line, Heading(name)))}
        if len(filled) > 1:
            raise UnreadableError(f"its rows differ in column {letter(self.columns[Heading(name)])}, the {name}")
        return next(iter(filled.values()), rows[0]), Heading(name)

    def _text(self, line: Line, heading: Heading) -> str:
        text = line.at(self.columns[heading]) if heading in self.columns else ""
        return "" if fold(text) in BLANKS else fold(text).rstrip(".")

    def _number(self, line: Line, heading: Heading) -> float | None:
        if (text := fold(self._text(line, heading)).replace("\u2212", "-")) and not NUMBER.fullmatch(text):
            raise self._fault(line, heading, "a number")
        return _as_number(text) if text else None

    def _yes(self, line: Line, heading: Heading) -> bool | None:
        if (text := self._text(line, heading)) and _flag(text) is None:
            raise self._fault(line, heading, "yes or no")
        return _flag(text)

    def _fault(self, line: Line, heading: Heading, wanted: str) -> UnreadableError:
        return UnreadableError(f"{letter(self.columns[heading])}{line.number}, the {heading.field}, must be {wanted}")

    def _note_the_rest(self, lines: Sequence[Line]) -> None:
        """By letter and number, since a heading may be a name."""
        unread = [
            at for at in range(self.tab.width) if at not in self.columns.values() and any(line.at(at) for line in lines)
        ]
        people = {fold(self._text(line, Heading(name))) for line in lines for name in (h.WINNER, h.STARTER)} - {""}
        if own := [letter(at) for at in unread if fold(self.header.at(at)) in people]:
            cause = f"has a column for each person ({listing(own)}), and not for each seat. Use {EXAMPLE}"
            raise refuse(self.tab.place, cause)
        columns = [letter(at) for at in unread if not self.header.at(at).startswith("#")]
        above = [line.number for line in self.tab.lines if line.number < self.header.number and _has_numbers(line)]
        passed = {
            ("column", "for want of a known heading"): columns,
            ("row", "as a title, a note or a summary"): [str(number) for number in sorted([*above, *self.passed_over])],
        }
        for (noun, why), items in ((about, items) for about, items in passed.items() if items):
            cause = f"passed over {noun}{'s' * (len(items) > 1)} {some_of(items, MOST_NAMED)}, {why}"
            self.playtests.notes.append(Problem(self.tab.place, cause))


def _as_number(text: str) -> float:
    return float(text.replace(",", "."))


def _meaning(text: str) -> object:
    return _as_number(text) if NUMBER.fullmatch(text) else fold(text)


def _flag(text: str) -> bool | None:
    if NUMBER.fullmatch(text):
        return _as_number(text) > 0 if 0 <= _as_number(text) <= 1 else None
    return FLAGS.get(re.sub(r" win$", "", fold(text)))


def _are_flags(cells: Sequence[str], rows: int) -> bool:
    """A 1 may also be a seat: in a column of numbers with no 0, which has higher ones too or is never empty."""
    if all(seat_in(cell) is not None for cell in cells) and (any(map(seat_in, cells)) or len(cells) == rows):
        return False
    return 2 * sum(_flag(cell) is not None for cell in cells) > len(cells)


def _has_numbers(line: Line) -> bool:
    return sum(bool(NUMBER.fullmatch(cell)) for cell in line.cells) > 1
