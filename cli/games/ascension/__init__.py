"""The commands that only Ascension has."""

from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.terminal import command_line, say, say_json, step_bar, tables_as_json
from simcore.problems import InputError, Problem, raise_any
from simcore.shell import command_text


def cards(
    *,
    game: options.Game,
    names: Annotated[
        list[str] | None,
        typer.Option("--card", metavar="NAME", help="A card to value. Repeatable.", show_default="all"),
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="The new and changed cards, whose costs may be blank.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the sheet back with the answers.")] = None,
    page: Annotated[
        Path | None, typer.Option("--report", metavar="FILE", help="Write a page on these cards, ending in .html.")
    ] = None,
    title: options.Title = None,
    budget: options.Budget,
    players: options.Players = None,
    policies: options.OnePolicy = None,
    also: options.Also = None,
    adapt: options.Adapt = False,
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Measure what Ascension's cards are worth, and what they should cost."""
    setup = edition.load(game, players=players, policies=policies, unpriced=new)
    from analysis.games.ascension.study.pricing import UnsavedError
    from analysis.games.ascension.study.pricing import cards as price
    from cli.games.ascension.findings import say_cards

    if page:
        from reports.study import check_page, write_report

        check_page(page, overwrite)
    unsaved: list[Problem] = []
    try:
        with step_bar() as progress:
            result = price(
                setup,
                names or (),
                new=new,
                impact=page is not None,
                title=title,
                out=out,
                **vars(budget),
                also=also or (),
                adapt=adapt,
                **vars(playing),
                overwrite=overwrite,
                progress=progress,
                command=command_line(),
            )
    except UnsavedError as error:
        result, unsaved, out = error.result, list(error.problems), None
    try:
        if page:
            write_report(result, page)
    except InputError as error:
        unsaved, page = [*unsaved, *error.problems], None
    if json:
        about = {"game": setup.game.name, "players": setup.players, "seed": playing.seed, "games": result.games}
        about |= {"out": out and str(out), "report": page and str(page), "cannot_be_judged": result.rows("capped")}
        say_json(about | tables_as_json(result) | {"capped": result.capped})
    else:
        say_cards(result)
        for path in filter(None, (out, page)):
            say(f"Wrote {path}")
    raise_any(unsaved)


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


COMMANDS = (cards, apply)
