"""A real game as it was noted, and as it is compared. The players' names go no further than this."""

import hashlib
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simcore.problems import InputError, Problem, fold, listing
from simcore.setups import Setup

ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
SEAT = re.compile(r"(?:p|player|seat|team)? ?#?([1-9])(?:[.,]0+|\.|st|nd|rd|th)?(?: player| seat)?")
SEVERAL = re.compile(r" ?(?:[,;/+&]|\band\b) ?")
TIES = ("tie", "tied", "draw", "shared", "both", "all")
MOST_PLAYERS = 9


class UnreadableError(Exception):
    """Why a game is left out. It quotes no cell, since any might hold a name."""


@dataclass
class Noted:
    """What was noted of one player."""

    person: str = ""
    seat: int | None = None  # from 0
    side: str = ""  # a race or the like
    score: float | None = None
    won: bool | None = None
    rank: int | None = None  # from 0
    started: bool = False


@dataclass
class NotedGame:
    place: str
    players: list[Noted] = field(default_factory=list)
    count: int | None = None  # of players, if it was noted
    winner: str = ""  # a seat, a side or a name; several; or a tie
    starter: str = ""
    rounds: float | None = None
    sets: str = ""
    version: str = ""
    winning_score: float | None = None  # where they were noted in place of the scores
    margin: float | None = None


class Games(NamedTuple):
    """A row for each game, with NaN for what is not known."""

    wins: NDArray[np.float64]  # by side
    scores: NDArray[np.float64]
    all_scores: NDArray[np.float64]  # in any order, where none is missing
    winning_score: NDArray[np.float64]
    margin: NDArray[np.float64]
    rounds: NDArray[np.float64]


class Table(NamedTuple):
    """Games that are compared together."""

    players: int
    sets: tuple[str, ...]
    version: str


@dataclass
class Playtests:
    setup: Setup
    games: dict[Table, list[Games]] = field(default_factory=dict)
    left_out: list[Problem] = field(default_factory=list)  # a game each
    notes: list[Problem] = field(default_factory=list)  # on all else that was passed over
    editions: dict[tuple[str, ...], Setup | None] = field(default_factory=dict)

    def add(self, noted: NotedGame) -> None:
        try:
            setup = self._edition(noted.sets)
            count = _count(noted, setup)
            game = _resolved(noted, count, setup)
        except UnreadableError as cause:
            self.left_out.append(Problem(noted.place, str(cause)))
            return
        if (game.all_scores > game.winning_score).any():
            self.notes.append(Problem(noted.place, "the winner does not have the highest score, and is taken as noted"))
        self.games.setdefault(Table(count, tuple(setup.game.sets_of(setup.data)), noted.version), []).append(game)

    def is_title(self, text: str) -> bool:
        """Of this game, with whatever edition."""
        return fold(self.setup.edition.title).partition(":")[0] in fold(text) or fold(text) == self.setup.game.name

    def digest(self) -> str:
        games = {str(table): [[part.tolist() for part in game] for game in each] for table, each in self.games.items()}
        return hashlib.sha256(repr(games).encode()).hexdigest()[:16]

    def setup_of(self, table: Table) -> Setup:
        setup = self.editions.get(table.sets) or self.setup
        return setup.seating(setup.policies[0], table.players)

    def _edition(self, text: str) -> Setup:
        setup, game = self.setup, self.setup.game
        if (named := game.sets_named(text)) is None:
            raise UnreadableError("it names a set that is not known")
        if not (sets := tuple(named)) or sets == tuple(game.sets_of(setup.data)):
            return setup
        if sets not in self.editions:
            try:
                self.editions[sets] = setup.with_sets(sets)
            except InputError:
                self.editions[sets] = None
        if (edition := self.editions[sets]) is None:
            raise UnreadableError(f"--data and --change do not fit its sets, {listing(sets)}")
        return edition


def margins(scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Between the two highest."""
    gaps: NDArray[np.float64] = np.ptp(np.sort(scores, axis=1)[:, -2:], axis=1)
    return gaps


def seat_in(text: str) -> int | None:
    """From 0."""
    word = fold(text).removesuffix(" player")
    found = SEAT.fullmatch(word)
    return ORDINALS.index(word) if word in ORDINALS else int(found[1]) - 1 if found else None


def side_in(text: str, sides: Sequence[str]) -> int | None:
    """Further words make no difference, so that "The Red Army" is the side red."""
    found = [at for at, side in enumerate(sides) if re.search(rf"\b{re.escape(fold(side))}\b", fold(text))]
    return found[0] if len(found) == 1 else None


def _count(noted: NotedGame, setup: Setup) -> int:
    count = noted.count or len(noted.players) or setup.players
    if len(noted.players) > count:
        raise UnreadableError(f"it has {len(noted.players)} players, and says that there were {count}")
    if count not in (counts := setup.edition.player_counts):
        seats = listing([str(each) for each in counts], "or")
        raise UnreadableError(f"it has {count} player{'s' * (count != 1)}, and {setup.edition.name} seats {seats}")
    return count


def _resolved(noted: NotedGame, count: int, setup: Setup) -> Games:
    sides = setup.game.sides(setup.data, count)
    players = [*map(replace, noted.players), *(Noted() for _ in range(count - len(noted.players)))]
    _seat(players, noted, sides, setup.unequal)
    _find_winners(players, noted.winner, sides, setup.unequal)
    wins, scores = np.full((2, 1, len(sides)), np.nan)
    partners, winners = count // len(sides), [each for each in players if each.won]
    seated = all(each.seat is not None for each in players)
    for side in range(len(sides)):
        members = [each for each in players if each.seat is not None and each.seat % len(sides) == side]
        if members and players[0].won is not None:
            wins[0, side] = any(each.won for each in members)
        if len(members) == partners:
            scores[0, side] = sum(math.nan if each.score is None else each.score for each in members)
    wins /= max(np.nansum(wins) if seated else len(winners) / partners, 1)
    every = scores.copy() if partners > 1 else np.array([[each.score for each in players]], float)
    best = np.array([winners[0].score if winners else None], float) if partners == 1 else every.max(axis=1)
    best = every[:, 0] if count == 1 else best
    every = every + 0 * every.sum()
    found = np.concatenate([best, margins(every), [math.nan]])
    figures = np.where(np.isnan(found), np.array([noted.winning_score, noted.margin, noted.rounds], float), found)
    game = Games(wins, scores, every, *figures[:, None])
    if all(np.isnan(part).all() for part in game):
        raise UnreadableError("it has no result that can be compared")
    return game


def _seat(players: list[Noted], noted: NotedGame, sides: Sequence[str], unequal: bool) -> None:
    """Where the sides differ, a seat is a place among them."""
    if unequal and any(each.side for each in players):
        for each in players:
            each.seat = side_in(each.side, sides)
            if each.side and each.seat is None:
                raise UnreadableError(f"at {len(players)} players the simulation has only {listing(sides)}")
    seats = [each.seat for each in players if each.seat is not None]
    if len(set(seats)) < len(seats) or max(seats, default=0) >= len(players):
        raise UnreadableError(f"its {len(players)} players do not have different seats from 1 to {len(players)}")
    starters = [each for each in players if each.started] or _named(players, noted.starter, sides, unequal, "starter")
    if len(starters) > 1:
        raise UnreadableError("more than one player starts")
    if starters and not unequal:
        first = starters[0].seat = starters[0].seat or 0
        noted.winner = _turned(noted.winner, first, len(players))
        for each in (each for each in players if each.seat is not None):
            each.seat = ((each.seat or 0) - first) % len(players)
    free = set(range(len(players))) - {each.seat for each in players}
    unseated = [each for each in players if each.seat is None]
    if len(free) == 1 or all(each == Noted() for each in unseated):
        for each, seat in zip(unseated, sorted(free), strict=False):
            each.seat = seat


def _turned(winner: str, first: int, count: int) -> str:
    """A winner's number is that of their column, which need not be their place in turn order."""
    parts = SEVERAL.split(fold(winner))
    seats = [seat for part in parts if (seat := seat_in(part)) is not None and seat < count]
    return "+".join(str((seat - first) % count + 1) for seat in seats) if len(seats) == len(parts) else winner


def _named(players: list[Noted], text: str, sides: Sequence[str], unequal: bool, role: str) -> list[Noted]:
    """By name, seat or side."""
    if whole := [each for each in players if text and fold(each.person) == fold(text)]:
        return whole
    found = []
    for part in filter(None, SEVERAL.split(fold(text))):
        seat = side_in(part, sides) if unequal and seat_in(part) is None else seat_in(part)
        meant = [each for each in players if fold(each.person) == part]
        if not (meant := meant or [each for each in players if seat is not None and each.seat == seat]):
            raise UnreadableError(f"the {role} is none of its players")
        found += meant
    return found


def _find_winners(players: list[Noted], text: str, sides: Sequence[str], unequal: bool) -> None:
    """As noted, or else by rank or score. If that does not tell, it stays unknown for all."""
    scores, ranks = ([getattr(each, name) for each in players] for name in ("score", "rank"))
    if len(players) == 1:
        return
    if text and fold(text) not in TIES:
        winners = _named(players, text, sides, unequal, "winner")
    elif any(each.won for each in players):
        winners = [each for each in players if each.won]
    elif 0 in ranks:
        winners = [each for each in players if each.rank == 0]
    elif text and len(sides) == 2:
        winners = players
    elif None not in scores and (len(players) == len(sides) or all(each.seat is not None for each in players)):
        totals = [
            sum(other.score or 0 for other in players if _are_partners(each, other, len(sides))) for each in players
        ]
        winners = [each for each, total in zip(players, totals, strict=True) if total == max(totals)]
    else:
        winners = []
    for each in players:
        each.won = any(each is winner for winner in winners) if winners else None


def _are_partners(one: Noted, other: Noted, sides: int) -> bool:
    """They sit opposite, and a player counts as their own."""
    return one is other or (one.seat is not None and other.seat is not None and (one.seat - other.seat) % sides == 0)
