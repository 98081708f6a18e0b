"""Options that mean the same on every command that takes them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simcore.games import GAMES

Game = Annotated[str, Argument(metavar="GAME", help=f"The game: {' or '.join(GAMES)}.", show_default=False)]
RunFolder = Annotated[Path, Argument(metavar="DIR", help="A folder that simulate wrote.", show_default=False)]
Players = Annotated[int | None, Option(help="How many players.", show_default="the game's usual number")]
Games = Annotated[int, Option(help="How many games to play.")]
Seed = Annotated[int, Option(help="The same seed gives the same games.")]
Threads = Annotated[int | None, Option(help="How many threads to play on.", show_default="all cores")]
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
    Option("--data", metavar="FILE", help="A card sheet or TOML file to lay over the built-in data. Repeatable."),
]
Changes = Annotated[
    list[str] | None,
    Option(
        "--change",
        metavar="PATH=VALUE",
        help="One edit, such as 'Mystic.cost=4'. Repeatable; applied after --data.",
    ),
]
Tolerance = Annotated[float, Option(metavar="POINTS", help="How far from a fair win rate still counts as even.")]
Json = Annotated[bool, Option("--json", help="Print the result as one JSON object.")]
