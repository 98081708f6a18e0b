"""The command that values a game's cards."""

from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from cli import options
from cli.terminal import command_line, say, say_json, step_bar, tables_as_json
from simcore.games import BUILT_IN
from simcore.problems import InputError, Problem, raise_any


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
    """Measure what a game's cards or other pieces are worth, and what they should cost."""
    setup = edition.load(game, players=players, policies=policies, unpriced=new)
    from analysis.studies import valuing

    if page:
        from reports.study import check_page, write_report

        check_page(page, overwrite)
    unsaved: list[Problem] = []
    try:
        with step_bar() as progress:
            result = valuing.cards(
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
    except valuing.UnsavedError as error:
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
        name = setup.game.name
        import_module(f"cli.games.{name}.findings" if name in BUILT_IN else "cli.findings").say_cards(result)
        for path in filter(None, (out, page)):
            say(f"Wrote {path}")
    raise_any(unsaved)
