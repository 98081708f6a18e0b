"""The commands that only Ascension has."""

from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.terminal import say, say_json
from simcore.shell import command_text


def apply(
    patch: Annotated[Path, typer.Argument(metavar="PATCH", help="A file of changes, such as a study's patch.toml.")],
    to: Annotated[Path, typer.Option(metavar="SHEET", help="Your card sheet of Ascension.")],
    out: Annotated[Path, typer.Option(metavar="FILE", help="The sheet to write, of the same type.")],
    data: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A file that the sheet needs, as to declare its factions.")
    ] = None,
    sets: options.Sets = None,
    mode: options.Mode = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write a patch into your card sheet, and change no other cell."""
    from simcore.games.ascension.data import applying

    written, left = applying.apply(patch, to, out, sets or (), mode, overwrite, data or ())
    if json:
        say_json(
            {
                "out": str(out),
                "written": [each._asdict() for each in written],
                "left": [each._asdict() for each in left],
            }
        )
        return
    say(f"Cards that the patch changes: {len(written) or 'none'}.")
    for difference in written:
        say(f"  {difference.name}: {difference.change}")
    if left:
        both = command_text(["--data", str(out), "--data", str(patch)])
        say(f"A sheet cannot hold the patch's other changes. To play them too, pass {both}")
    for difference in left:
        say(f"  {difference.name}: {difference.change}")
    say(f"Wrote {out}")


COMMANDS = (apply,)
