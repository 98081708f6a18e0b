"""One game in which a person holds a seat among the bots."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple


class Prompt(NamedTuple):
    """All of it is what the person's seat may see."""

    told: Sequence[str]  # what has happened since their last move
    table: Sequence[str] = ()  # all that is in view
    status: Sequence[str] = ()  # the little of it that bears on every move
    question: str = ""
    moves: Sequence[str] = ()  # none once the game is over
    hint: int = 0  # the move that their seat's bot would make
    new_turn: bool = False


class LiveGame(ABC):
    """The same moves always give the same game, which is how one is taken back."""

    @abstractmethod
    def deal(self) -> Prompt:
        """Start, or start again, and play up to the person's first decision."""

    @abstractmethod
    def answer(self, move: int) -> Prompt:
        """Make one of the last prompt's moves, and play up to the next decision."""

    def explain(self, name: str) -> str:
        """What a piece does."""
        return "This game gives no text for its pieces."

    def replay(self, moves: Sequence[int]) -> Prompt:
        prompt = self.deal()
        for move in moves:
            prompt = self.answer(move)
        return prompt
