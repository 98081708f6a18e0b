"""Reads a sheet of playtests, which has a row for each game or a row for each player."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, product
from pathlib import Path

from analysis.playtesting import headings as h
from analysis.playtesting.columns import Columns, meaning
from analysis.playtesting.headings import Heading, header_at, headings_in
from analysis.playtesting.records import (
    MOST_PLAYERS,
    Noted,
    NotedGame,
    Playtests,
    UnreadableError,
)
from analysis.playtesting.summaries import summaries
from simcore.inputs.files import decoded, file_and_tabs
from simcore.inputs.sheets import asked_tabs
from simcore.inputs.tabs import Line, Tab, address, letter
from simcore.inputs.text_sheets import read_tab
from simcore.inputs.values import NUMBER
from simcore.problems import Problem, fold, listing, printable, refuse, some_of

LABEL = re.compile(r"\D{0,9}[0-9.,]+|")  # as a cell under Game that is no title
LONGEST_VERSION, MOST_NAMED = 40, 100
EXAMPLE = "Game, Seat, Score and Winner for a row for each player, or P1 score, P2 score and Winner for each game"


def read_sheet(name: Path, playtests: Playtests) -> None:
    setup = playtests.setup
    named = (setup.game.sides(setup.data, count) for count in setup.edition.player_counts if setup.unequal)
    sides = list(dict.fromkeys(side for each in named for side in each))
    tabs = [(tab, header_at(tab.lines, sides)) for tab in _tabs(name, sides, playtests)]
    if all(at is None for _, at in tabs):
        raise refuse(name, f"has no header row. It needs one that names its columns, such as {EXAMPLE}")
    for tab, at in tabs:
        if at is not None:
            Sheet(tab, at, sides, playtests).read()


def _tabs(name: Path, sides: Sequence[str], playtests: Playtests) -> list[Tab]:
    """A tab is known by its number, since its title may be a name."""
    path, asked = file_and_tabs(name)
    if path.suffix.lower() != ".xlsx":
        return [read_tab(path, decoded(path)[0], lambda cells: len(headings_in(cells, sides)))]
    from simcore.inputs.workbooks import Workbook

    book, tabs = Workbook(path), []
    chosen = [head for head in book.heads if not head.hidden] if asked is None else asked_tabs(name, book.heads, asked)
    for number, head in enumerate(book.heads, 1):
        head.place = f"{path}, tab {number}" if book.heads[1:] else str(path)
        if head in chosen and header_at(head.lines, sides) is not None:
            tabs.append(book.whole(head))
        elif head.lines and asked is None:
            why = "is hidden" if head.hidden else "has no header that names a result"
            playtests.notes.append(Problem(head.place, f"passed over, since it {why}"))
    return tabs


class Sheet:
    def __init__(self, tab: Tab, header: int, sides: Sequence[str], playtests: Playtests) -> None:
        self.tab, self.header, self.playtests = tab, tab.lines[header], playtests
        body = [line for line in tab.lines[header + 1 :] if _filled(line) != _filled(self.header)]
        self.columns = Columns(tab.place, self.header, body, sides)
        own = self._of_this_game(body)
        self.lines = self._without_summaries([line for line in own if self._is_entry(line)])
        self.columns = Columns(tab.place, self.header, self.lines, sides)
        above = {
            line.number for line in tab.lines[:header] if sum(bool(NUMBER.fullmatch(cell)) for cell in line.cells) > 1
        }
        self.passed_over = above | _numbers(own) - _numbers(self.lines)
        self.other_games = _numbers(body) - _numbers(own)

    def read(self) -> None:
        has_seats = any(heading.slot is not None for heading in self.columns.at)
        by_game = has_seats or not self.columns.has(h.PERSON, h.SEAT, h.SIDE, h.SCORE, h.RANK)
        for rows in [[line] for line in self.lines] if by_game or not self.lines else self._games():
            place = f"{self.tab.place}, {_several('row', sorted(_numbers(rows)))}"
            try:
                self._check_cells(rows)
                self.playtests.add(self._game(place, rows, by_game))
            except UnreadableError as cause:
                self.playtests.left_out.append(Problem(place, str(cause)))
        self._note_the_rest()

    def _of_this_game(self, lines: list[Line]) -> list[Line]:
        """A log of all that was played has titles under Game. An empty cell is as the one above it."""
        for at in (at for at, heading in headings_in(self.header.cells, ()).items() if heading == Heading(h.GAME)):
            cells, is_title = [line.at(at) for line in lines], self.playtests.is_title
            if any(map(is_title, cells)):
                titles: Iterator[str] = accumulate(cells, lambda above, title: title or above)
                return [
                    line for line, title in zip(lines, titles, strict=True) if is_title(title) or LABEL.fullmatch(title)
                ]
        return lines

    def _is_entry(self, line: Line) -> bool:
        """As against a comment or a title."""
        first = next(filter(None, line.cells), "")
        filled = [heading.field for heading, at in self.columns.at.items() if line.at(at) and heading.field != h.NOTES]
        lone = len(filled) == 1 and (filled[0] in (h.GAME, h.DATE, h.SETS, h.VERSION) or len(first.split()) > 3)
        return bool(filled) and not lone and not first.startswith(("# ", "##"))

    def _without_summaries(self, lines: Sequence[Line]) -> list[Line]:
        of = self.columns.of
        others = of(h.PERSON, h.SEAT, h.SIDE, h.WINNER, h.RANK, h.COUNT, h.STARTER, h.SETS, h.VERSION)
        found = summaries(lines, of(h.GAME, h.DATE), of(h.SCORE, h.ROUNDS, h.BEST, h.MARGIN), others)
        return [line for line in lines if line.number not in found]

    def _values(self, field: str) -> set[str]:
        return {self.columns.text(line, Heading(field)) for line in self.lines} - {""}

    def _games(self) -> list[list[Line]]:
        """The rows with one number, or failing that with one date, up to where a seat or a name comes again."""
        who = next((Heading(name) for name in (h.SEAT, h.SIDE, h.PERSON) if self._values(name)), Heading(h.PERSON))
        numbered = sum(text[-1].isdigit() or not self.playtests.is_title(text) for text in self._values(h.GAME)) > 1
        if not (numbered or self._values(who.field)):
            cause = "has one score in a row, and nothing says which rows are one game"
            raise refuse(self.tab.place, f"{cause}. Use {EXAMPLE}")
        games = []
        for rows in self._grouped(self.lines, h.GAME) if numbered else [self.lines]:
            games += self._grouped(rows, h.DATE) if len(self._split(rows, who)) > 1 else [rows]
        return games if numbered else [part for rows in games for part in self._split(rows, who)]

    def _grouped(self, lines: Sequence[Line], by: str) -> list[list[Line]]:
        """An empty cell is as the one above it."""
        groups, key = dict[object, list[Line]](), object()
        for line in lines:
            text = self.columns.text(line, Heading(by))
            key = meaning(text) if text else key
            groups.setdefault(key, []).append(line)
        return list(groups.values())

    def _split(self, lines: Sequence[Line], by: Heading) -> list[list[Line]]:
        games, seen = [list[Line]()], set[str]()
        for line in lines:
            if (who := self.columns.text(line, by)) and who in seen:
                games.append([])
                seen = set()
            games[-1].append(line)
            seen.add(who)
        return list(filter(None, games))

    def _check_cells(self, rows: Sequence[Line]) -> None:
        read = set(self.columns.at.values()) - set(self.columns.of(h.NOTES))
        for spot in sorted(self.tab.unreadable.keys() & set(product(_numbers(rows), read))):
            raise UnreadableError(f"{address(spot)} {self.tab.unreadable[spot]}")
        if self.tab.separator and any(line.at(len(self.header.cells)) for line in rows):
            raise UnreadableError("it has more cells than the header. If a cell holds the separator, put it in quotes")

    def _game(self, place: str, rows: Sequence[Line], by_game: bool) -> NotedGame:
        columns, alone = self.columns, self.playtests.setup.players == 1

        def text(field: str) -> str:
            is_flag = field in columns.flags and field in (h.WINNER, h.STARTER) and (alone or not by_game)
            return "" if is_flag else columns.text(*columns.shared(rows, field))

        def number(field: str) -> float | None:
            return columns.number(*columns.shared(rows, field))

        players = list(self._slots(rows[0])) if by_game else [self._player(line, None) for line in rows]
        if by_game and alone:
            players = [replace([*players, Noted()][0], won=columns.yes(rows[0], Heading(h.WINNER)))]
        if (count := number(h.COUNT)) is not None and count not in range(1, MOST_PLAYERS + 1):
            raise UnreadableError("its number of players is not possible")
        title = columns.text(rows[0], Heading(h.GAME))
        return NotedGame(
            place,
            players,
            count=int(count) if count else None,
            winner=text(h.WINNER),
            starter=text(h.STARTER),
            rounds=number(h.ROUNDS),
            sets=text(h.SETS) or title * (self.playtests.is_title(title) and ":" in title),
            version=printable(text(h.VERSION).removesuffix(".0")[:LONGEST_VERSION]),
            winning_score=number(h.BEST),
            margin=number(h.MARGIN),
        )

    def _slots(self, line: Line) -> Iterator[Noted]:
        """Up to the last seat that has anything in it, or the sides that have."""
        columns, fewest = self.columns, min(self.playtests.setup.edition.player_counts)
        slots = list(dict.fromkeys(heading.slot for heading in columns.at if heading.slot is not None))
        used = [slot for slot in slots if any(columns.text(line, each) for each in columns.at if each.slot == slot)]
        seats, numbered = [slot for slot in used if isinstance(slot, int)], sum(isinstance(slot, int) for slot in slots)
        if numbered > fewest and not used and not columns.text(line, Heading(h.COUNT)):
            raise UnreadableError("nothing says how many played. Add a column Players")
        for seat in range(max(max(seats, default=-1) + 1, min(numbered, fewest))):
            player = self._player(line, seat)
            yield player if Heading(h.SEAT, seat) in columns.at else replace(player, seat=seat)
        yield from (replace(self._player(line, side), side=side) for side in used if isinstance(side, str))

    def _player(self, line: Line, slot: int | str | None) -> Noted:
        columns, has_flag = self.columns, slot is not None or h.WINNER in self.columns.flags
        return Noted(
            person=columns.text(line, Heading(h.PERSON, slot)),
            seat=columns.place(line, Heading(h.SEAT, slot)),
            side=columns.text(line, Heading(h.SIDE, slot)),
            score=columns.number(line, Heading(h.SCORE, slot)),
            won=columns.yes(line, Heading(h.WINNER, slot)) if has_flag else None,
            rank=columns.place(line, Heading(h.RANK, slot)),
            started=slot is None and h.STARTER in columns.flags and bool(columns.yes(line, Heading(h.STARTER))),
        )

    def _note_the_rest(self) -> None:
        """By letter and number, since a heading may be a name."""
        known = {*self.columns.at.values(), *(at for at, cell in enumerate(self.header.cells) if cell.startswith("#"))}
        unread = [at for at in range(self.tab.width) if at not in known and any(line.at(at) for line in self.lines)]
        people = self._values(h.WINNER) | self._values(h.STARTER)
        if own := [letter(at) for at in unread if fold(self.header.at(at)) in people]:
            cause = f"has a column for each person ({listing(own)}), and not for each seat. Use {EXAMPLE}"
            raise refuse(self.tab.place, cause)
        passed = {
            "for want of a known heading": _several("column", list(map(letter, unread))),
            "as a title, a note or a summary": _several("row", sorted(self.passed_over)),
            "as plays of other games": _several("row", sorted(self.other_games)),
        }
        self.playtests.notes += (
            Problem(self.tab.place, f"passed over {what}, {why}") for why, what in passed.items() if what
        )


def _filled(line: Line) -> list[str]:
    return [fold(cell) for cell in line.cells if cell]


def _numbers(lines: Sequence[Line]) -> set[int]:
    return {line.number for line in lines}


def _several(noun: str, items: Sequence[object]) -> str:
    return f"{noun}{'s' * (len(items) > 1)} {some_of(list(map(str, items)), MOST_NAMED)}" * bool(items)
