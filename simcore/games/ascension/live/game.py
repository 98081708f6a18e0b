"""The Python shell of a game with a person in it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from simcore import live
from simcore.games.ascension.batch import Batch, PlayerRow
from simcore.games.ascension.data.model import Card, Data
from simcore.games.ascension.effects.english.clauses import capitalised
from simcore.games.ascension.effects.program import Program
from simcore.games.ascension.live.questions import Questions
from simcore.games.ascension.live.view import View, cards_in, is_hidden
from simcore.games.ascension.narration import TurnTeller, ending, player
from simcore.games.ascension.rules.codes import Ask, Do, Verb, Zone
from simcore.games.ascension.rules.limits import MAX_GIFT
from simcore.games.ascension.rules.state import NO_SIDE, Move
from simcore.kernel.records import fill
from simcore.live import Prompt
from simcore.problems import quoted, refuse, unknown

PASS, PLAY_ALL = Move(Do.PASS, 0), Move(Do.PLAY_ALL, 0)
STARTS_WITH = ("hero", "construct", "monster", "treasure")


class LiveGame(live.LiveGame):
    """`fresh` makes a batch of one game, and `run` calls the kernel on it and gives the players' rows."""

    def __init__(
        self,
        data: Data,
        players: int,
        program: Program,
        fresh: Callable[[], Batch],
        run: Callable[[Batch], Sequence[PlayerRow]],
        seat: int,
        cards: Sequence[str],
    ) -> None:
        if len(cards) > MAX_GIFT:
            raise refuse("--hand", f"takes at most {MAX_GIFT} cards")
        self.data, self.players, self.program, self.fresh, self.run, self.seat = (
            data,
            players,
            program,
            fresh,
            run,
            seat,
        )
        self.cards = [1 + data.cards.index(_to_start_with(data, name)) for name in cards]
        self.moves: list[Move] = []

    def deal(self) -> Prompt:
        self.batch = batch = self.fresh()
        fill(batch.person, {"present": True, "seat": self.seat, "cards": self.cards})
        fill(batch.seating.seats[self.seat], {"plain": False, "errors": 0})
        batch.game.journal.tracing = True
        self.view = View(batch.game, self.data, self.players, self.seat)
        self.turn = self.heard = self.prompted = 0
        return self._play(PASS)

    def answer(self, move: int) -> Prompt:
        return self._play(self.moves[move])

    def explain(self, name: str) -> str:
        if card := self.data.find(name):
            return self.view.described(
                card, f"cost {card.cost}" * (card.for_sale and card.name not in self.data.unpriced)
            )
        return capitalised(unknown("card", name, [card.name for card in self.data.cards]))

    def _play(self, move: Move) -> Prompt:
        batch, game, told = self.batch, self.batch.game, list[str]()
        while True:
            fill(batch.person.move, move._asdict())
            rows, move = self.run(batch), PASS
            told += self._news()
            if game.decision.ask == Ask.GAME_OVER:
                return Prompt([*told, "", *ending(rows, self.data, game.victor != NO_SIDE)])
            if game.decision.ask != Ask.NEXT_TURN:
                return self._prompt(told)

    def _news(self) -> list[str]:
        """The journal's entries that have not been told yet."""
        game, lines = self.batch.game, []
        entries = game.journal.entries[: game.journal.size]
        if game.turn.number != self.turn:
            self.turn, self.heard = game.turn.number, 1
            self.teller = TurnTeller(self.data, entries, partial(is_hidden, seat=self.seat))
            whose = f"{player(game.turn.seat)}{' (you)' * (game.turn.seat == self.seat)}"
            extra = " (extra)" * (entries[0].verb == Verb.EXTRA_TURN)
            lines += ["", f"{whose}, turn {game.players[game.turn.seat].turns}{extra}"]
        new, self.heard = entries[self.heard :], len(entries)
        return [*lines, *self.teller.go_on(new)]

    def _prompt(self, told: list[str]) -> Prompt:
        person, game, questions = self.batch.person, self.batch.game, Questions(self.view, self.program)
        hint, legal = _move(person.move), list(map(_move, person.legal[: person.count]))
        if game.decision.ask == Ask.PICK:  # a deck's order is not to be seen
            legal.sort(key=questions.label)
        legal = [PLAY_ALL] * (hint == PLAY_ALL or self._can_play_all()) + legal + [PASS] * bool(person.may_pass)
        hint = hint if hint in legal else legal[-1]
        hinted = questions.label(hint)
        by_label = {questions.label(move): move for move in legal} | {hinted: hint}
        self.moves = list(by_label.values())
        new_turn, self.prompted = self.prompted != self.turn and game.turn.seat == self.seat, self.turn
        table, labels = list(self.view.table()), list(by_label)
        return Prompt(told, table, self.view.status(), questions.question(), labels, labels.index(hinted), new_turn)

    def _can_play_all(self) -> bool:
        game = self.batch.game
        hand = cards_in(game.players[self.seat].piles[Zone.HAND])
        simple = [card for card in hand if self.view.card(card).kind == "hero" and self._is_simple(card)]
        return game.decision.ask == Ask.ACTION and len(simple) > 1

    def _is_simple(self, card: int) -> bool:
        return bool(self.program.cards[card - 1]["effect"]["simple"])


def _move(stored: Any) -> Move:
    return Move(stored.do, stored.which * (stored.do not in (Do.PASS, Do.PLAY_ALL)))


def _to_start_with(data: Data, name: str) -> Card:
    if (card := data.find(name)) is None:
        raise refuse("--hand", unknown("card", name, [card.name for card in data.cards]))
    if card.kind not in STARTS_WITH or (card.kind == "monster" and data.rules.row_size < MAX_GIFT):
        raise refuse("--hand", f"{quoted(card.name)} can start neither in a hand nor in the center row")
    return card
