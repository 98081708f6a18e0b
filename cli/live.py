"""A person against the bots."""

import secrets
import sys
import textwrap
from collections.abc import Iterable
from typing import Annotated

import typer

from cli import options
from cli.terminal import WORDING, output, say
from simcore.live import LiveGame, Prompt
from simcore.problems import check_range, printable

LARGEST_SEED = 1_000_000  # that is drawn
HELP = (
    "Type a move's number, or: h for a hint, b to make the bot's move, u to undo, t for the table, "
    "c NAME for a card's text, q to quit."
)


def play(
    *,
    game: options.Game,
    seat: Annotated[int, typer.Option(help="Your place in turn order, from 1.")] = 1,
    hand: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Start with a further copy of this card. Repeatable.")
    ] = None,
    players: options.Players = None,
    policies: Annotated[
        list[str] | None,
        typer.Option(
            "--policy", metavar="NAME_OR_FILE", help="The bots, once or for each seat. Yours gives the hints."
        ),
    ] = None,
    edition: options.Edition,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same deal.", show_default="random")] = None,
) -> None:
    """Play a game yourself, against the bots."""
    from simcore.runs.runner import check_batch

    setup = edition.load(game, players=players, policies=policies, unpriced=True)
    seed = secrets.randbelow(LARGEST_SEED) if seed is None else seed
    check_range("--seat", seat, 1, setup.players)
    check_batch(1, seed)
    live = setup.game.engine(setup.data, setup.policies).live(seed, seat - 1, hand or ())
    prompt = live.deal()
    _show([f"{setup.edition.title}, with --seed {seed}.", *setup.game.notices(setup.data), HELP])
    Terminal(live, prompt).run()


class Terminal:
    def __init__(self, live: LiveGame, prompt: Prompt) -> None:
        self.live, self.prompt, self.made = live, prompt, list[int]()

    def run(self) -> None:
        self._present()
        while self.prompt.moves:
            print("> ", end="", flush=True)
            typed = sys.stdin.readline()
            if not sys.stdin.isatty():
                say(typed.strip())
            if not typed or typed.strip().lower() in ("q", "quit"):
                say("The game was left unfinished.")
                return
            self._obey(*typed.split(maxsplit=1))

    def _obey(self, word: str = "", rest: str = "") -> None:
        prompt, numbers = self.prompt, [str(move + 1) for move in range(len(self.prompt.moves))]
        match word.lower().rstrip("."):
            case number if number in numbers and not rest:
                self._make(numbers.index(number))
            case "b" | "bot":
                self._make(prompt.hint)
            case "h" | "hint":
                _show([f"The bot would choose {prompt.hint + 1}. {prompt.moves[prompt.hint]}"])
            case "u" | "undo" if self.made:
                self.made.pop()
                self.prompt = self.live.replay(self.made)._replace(told=["Your last move is taken back."])
                self._present()
            case "u" | "undo":
                say("There is no move to take back.")
            case "t" | "table":
                self.prompt = prompt._replace(told=(), new_turn=True)
                self._present()
            case "c" | "card" if rest:
                _show([self.live.explain(rest.strip())])
            case _:
                _show([HELP])

    def _make(self, move: int) -> None:
        self.made.append(move)
        self.prompt = self.live.answer(move)
        self._present()

    def _present(self) -> None:
        prompt = self.prompt
        _show(prompt.told)
        if prompt.moves:
            table = [*prompt.table, ""] * (prompt.new_turn and prompt.table != prompt.status)
            moves = (f"{number:3}. {move}" for number, move in enumerate(prompt.moves, 1))
            _show(["", *table, *prompt.status, prompt.question, *moves])


def _show(lines: Iterable[str]) -> None:
    """A line that is too long goes on further in."""
    for line in map(WORDING.get(), lines):
        for part in textwrap.wrap(line, output.width, subsequent_indent=" " * 5 * line.startswith(" ")) or [""]:
            output.print(printable(part), soft_wrap=True)
