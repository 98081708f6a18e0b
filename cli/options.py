"""Options that mean the same on every command. Those that always come together reach it as one argument."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import simcore
from cli.terminal import tell_game
from simcore.games import BUILT_IN
from simcore.problems import InputError, Problem


def offering(*words: str) -> Callable[[str], list[str]]:
    """For the shell to complete a value."""
    return lambda incomplete: [word for word in words if word.startswith(incomplete)]


Game = Annotated[
    str,
    Argument(
        metavar="GAME",
        help=f"{', '.join(BUILT_IN)}, an installed game, or a Python file or package.",
        show_default=False,
        autocompletion=offering(*BUILT_IN),
    ),
]
RunFolder = Annotated[Path, Argument(metavar="DIR", help="A folder that an earlier command wrote.", show_default=False)]
ReportFolder = Annotated[Path | None, Option(metavar="DIR", help="A folder to write, with report.html and tables/.")]
Players = Annotated[int | None, Option(help="How many players.", show_default="the game's usual number")]
Counts = Annotated[
    list[int] | None, Option("--players", help="How many players. Repeatable.", show_default="the game's usual number")
]
Title = Annotated[str | None, Option(metavar="TEXT", help="A title for the report.", show_default="the game's")]
Games = Annotated[int, Option(help="How many games to play.")]
Seed = Annotated[int, Option(help="The same seed gives the same games.")]
Threads = Annotated[int | None, Option(help="How many threads to play on.", show_default="all cores")]
Cluster = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the workers of this Dask scheduler, and not on threads.")
]
Overwrite = Annotated[bool, Option("--overwrite", help="Replace what an earlier command wrote at --out.")]
Policies = Annotated[
    list[str] | None,
    Option(
        "--policy",
        metavar="NAME_OR_FILE",
        help="A bot, such as tuned, search:1000 or a TOML file. Once for all seats, or once per seat.",
    ),
]
DataFiles = Annotated[
    list[Path] | None,
    Option("--data", metavar="FILE", help="A card sheet or TOML file. BOOK.xlsx#TAB reads one tab. Repeatable."),
]
Changes = Annotated[
    list[str] | None,
    Option(
        "--change",
        metavar="PATH=VALUE",
        help="One edit of a value, by its path. Repeatable; applied after --data.",
    ),
]
Sets = Annotated[
    list[str] | None,
    Option(
        "--sets",
        metavar="CODES",
        help="Which of the game's sets to mix, with commas.",
        show_default="the --data file's, or the base set",
    ),
]
Mode = Annotated[
    str | None,
    Option(
        "--mode",
        metavar="NAME",
        help="The game's mode, such as team or solo.",
        show_default="the --data file's, or standard",
        autocompletion=offering("standard", "team", "solo"),
    ),
]
TOLERANCE = "How far from a fair win rate still counts as even: at 2, from 48% to 52%."
Tolerance = Annotated[float, Option(metavar="PERCENT", help=TOLERANCE)]
Precision = Annotated[
    float | None,
    Option(
        metavar="PERCENT", help="The 95% half-width of the headline estimates.", show_default="1, or 3 with --quick"
    ),
]
Effort = Annotated[
    float | None,
    Option(metavar="FACTOR", help="Scales the games behind all other tables.", show_default="1, or 0.08 with --quick"),
]
Quick = Annotated[bool, Option("--quick", help="A rough answer, in under a minute.")]
OnePolicy = Annotated[
    list[str] | None, Option("--policy", metavar="NAME_OR_FILE", help="The bot in every seat.", show_default="tuned")
]
Adapt = Annotated[bool, Option("--adapt", help="Retrain the bots on the game as given before measuring.")]
Also = Annotated[
    list[str] | None, Option(metavar="NAME_OR_FILE", help="A further bot to check the findings under. Repeatable.")
]
Json = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]


def numbered_folder(stem: str, latest: bool = False) -> Path:
    """The default of --out: the one after the latest, so that nothing is replaced."""
    numbers = (path.name.removeprefix(f"{stem}-") for path in Path("out").glob(f"{stem}-*"))
    last = max((int(number) for number in numbers if number.isdecimal()), default=0)
    return Path("out", f"{stem}-{last if latest and last else last + 1}")


@dataclass
class Edition:
    sets: Sets = None
    mode: Mode = None
    data: DataFiles = None
    changes: Changes = None

    def load(self, game: str, **seating: Any) -> "simcore.Setup":
        setup = simcore.load(game, **vars(self), **seating)
        if self.data or self.changes:
            tell_game(setup)
        return setup

    def load_each_set(self, game: str, **seating: Any) -> "list[simcore.Setup]":
        """An edit may suit one set and not another, so an error says which."""
        from simcore.registry import find_game

        setups = []
        for code in find_game(game).sets(self.sets or ()):
            try:
                setups.append(replace(self, sets=[code]).load(game, **seating))
            except InputError as error:
                placed = (Problem(f"{problem.place}, in the set {code}", problem.cause) for problem in error.problems)
                raise InputError(*placed) from None
        return setups


@dataclass
class Budget:
    quick: Quick = False
    precision: Precision = None
    tolerance: Tolerance = 2.0
    effort: Effort = None


@dataclass
class Playing:
    seed: Seed = 0
    threads: Threads = None
    cluster: Cluster = None


GROUPS = (Edition, Budget, Playing)


def spread(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with each group's options in that group's place."""
    own = inspect.signature(command).parameters.values()
    groups = {each.name: inspect.signature(each.annotation).parameters for each in own if each.annotation in GROUPS}
    flat = [part for each in own for part in (groups[each.name].values() if each.name in groups else [each])]

    @wraps(command)
    def gathered(**given: Any) -> None:
        for each in (each for each in own if each.name in groups):
            given[each.name] = each.annotation(**{name: given.pop(name) for name in groups[each.name]})
        command(**given)

    gathered.__annotations__ = {each.name: each.annotation for each in flat}
    gathered.__signature__ = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])  # type: ignore[attr-defined]
    return gathered
