"""A person in a game of `Rules`. The play loop runs as plain Python, which is fast enough for one game."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from simcore import live
from simcore.generic.compiling import Source
from simcore.generic.mistakes import interpreting
from simcore.kernel.moves import NO_PIECE, OVER
from simcore.kernel.records import blank
from simcore.kernel.streams import Stream
from simcore.live import Prompt
from simcore.problems import fold, printable, refuse, unknown

REDEALS = 100  # a value that is the same in all of them is in view
HIDDEN = "?"


class LiveGame(live.LiveGame):
    """`fresh` makes a batch of one game. `shell` has the kernel's config and bots."""

    def __init__(
        self,
        source: Source,
        data: Any,
        fresh: Callable[[], Any],
        shell: tuple[Any, ...],
        seat: int,
        pieces: Sequence[str],
    ) -> None:
        self.source, self.rules, self.kernel, self.about = source, source.rules, source.kernel, data.about
        self.given, self.playing = source.kernel.given, source.kernel.playing
        self.fresh, self.shell, self.seat, self.pieces = fresh, shell, seat, list(map(self._piece, pieces))
        self.config = source.rules.config.model_validate(data.config)
        self.moves: list[int] = []

    def _piece(self, name: str) -> int:
        if self.rules.give is None:
            raise refuse("--hand", f"{self.about.name} has no pieces to give")
        if fold(name) not in (names := list(map(fold, self.about.pieces))):
            raise refuse("--hand", unknown("piece", name, self.about.pieces))
        return names.index(fold(name))

    def deal(self) -> Prompt:
        self.batch = batch = self.fresh()
        batch.seats[self.seat].errors = 0
        with interpreting(self.source.texts, self.rules):
            self.playing.start(batch, self.shell[0])
            for piece in self.pieces:
                self.given.give(batch.table.state, self.shell[0], self.seat, piece)
            return self._play([])

    def answer(self, move: int) -> Prompt:
        with interpreting(self.source.texts, self.rules):
            return self._play([self._make(self.moves[move])])

    def _play(self, told: list[str]) -> Prompt:
        batch, table, config = self.batch, self.batch.table, self.shell[0]
        while self.playing.goes_on(table) and table.seat != self.seat:
            told.append(self._make(self.kernel.deciding.decide(batch, *self.shell)))
        if not self.playing.goes_on(table):
            sides = enumerate(self.about.sides[: batch.players])
            scores = ", ".join(f"{side} {self.given.score(table.state, config, seat)}" for seat, side in sides)
            return Prompt([*told, "", f"{'Final scores:' if table.seat == OVER else 'Capped at'} {scores}."])
        hint = self.kernel.deciding.decide(batch, *self.shell)
        self.playing.list_moves(batch, table, config, batch.legal)
        self.moves = [int(move) for move in batch.legal.listed[: batch.legal.count]]
        view = self._view()
        return Prompt(told, view, view, "What next?", list(map(self._label, self.moves)), self.moves.index(hint))

    def _make(self, move: int) -> str:
        """A replay's words may name any card, so a game that hides something is told without them."""
        table = self.batch.table
        seat, before, label = table.seat, _copy(table), self._label(move)
        self.playing.make(self.batch, table, self.shell[0], move)
        side = self.about.sides[seat] + " (you)" * (seat == self.seat)
        if self.rules.redeal and seat != self.seat:
            return f"{side} moves."
        if self.rules.words and not self.rules.redeal:
            return printable(f"{side} {self.rules.words(before.state, table.state, self.config, move)}.")
        return f"{side}: {label}."

    def _label(self, move: int) -> str:
        state = self.batch.table.state
        if self.rules.label:
            return printable(self.rules.label(state, self.config, move))
        piece = self.given.piece_of(state, self.shell[0], move)
        return f"Move {move}" + ("" if piece == NO_PIECE else f" ({self.about.pieces[piece]})")

    def _view(self) -> list[str]:
        """It is made from copies that have been dealt anew, so that it cannot depend on anything hidden."""
        redeals = REDEALS if self.rules.redeal and not self.rules.view else 1
        rng, copies = blank(Stream), [_copy(self.batch.table) for _ in range(redeals)]
        for copy in copies:
            self.given.redeal(copy.state, self.shell[0], self.seat, rng)
        if self.rules.view:
            return list(map(printable, self.rules.view(copies[0].state, self.config, self.seat)))
        states = np.array([np.asarray(copy.state) for copy in copies])
        return [printable("; ".join(_fields(states)))]


def _copy(record: Any) -> Any:
    return np.asarray(record).reshape(1).copy()[0]


def _fields(states: Any, path: str = "") -> Iterator[str]:
    for name in states.dtype.names or ():
        yield from _fields(states[name], f"{path} {name.replace('_', ' ')}")
    if not states.dtype.names:
        shown = np.where((states == states[0]).all(axis=0), states[0].astype(str), HIDDEN)
        yield f"{path.strip()}: " + str(shown.tolist()).replace("'", "")
