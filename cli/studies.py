"""The commands that judge a game's balance."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli import options
from cli.terminal import command_line, say, say_json, step_bar, tables_as_json
from simcore.problems import refuse

if TYPE_CHECKING:
    from analysis import Study

StudyFolder = Annotated[Path, typer.Argument(help="A folder that study wrote.", show_default=False)]


def study(
    *,
    game: options.Game,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The folder to write, with report.html and tables/.", show_default="out/study-GAME-N"
        ),
    ] = None,
    title: options.Title = None,
    each_set: Annotated[
        bool, typer.Option("--each-set", help="An atlas: all the game's sets, or those of --sets, side by side.")
    ] = False,
    budget: options.Budget,
    players: Annotated[
        int | None, typer.Option(help="Study only this many players.", show_default="every number")
    ] = None,
    policies: options.OnePolicy = None,
    also: options.Also = None,
    adapt: options.Adapt = False,
    playtests: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Real games, to set beside the simulation in the report.")
    ] = None,
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    resume: Annotated[bool, typer.Option("--resume", help="Finish this same study where it was stopped.")] = False,
    json: options.Json = False,
) -> None:
    """Find what is out of balance, and write a report."""
    if each_set and playtests:
        raise refuse("--playtests", "cannot go with --each-set. evenhand playtests compares each mix of sets")
    seating = {"players": players, "policies": policies}
    setups = edition.load_each_set(game, **seating) if each_set else [edition.load(game, **seating)]
    import analysis

    run = partial(analysis.atlas, setups) if each_set else partial(analysis.study, setups[0], playtests=playtests)
    with step_bar("To finish the study, repeat the command with --resume.") as progress:
        result = run(
            out=out or options.numbered_folder(f"{'atlas' if each_set else 'study'}-{setups[0].game.name}", resume),
            title=title,
            **vars(budget),
            every_count=players is None and len(policies or ()) < 2,
            also=also or (),
            adapt=adapt,
            **vars(playing),
            overwrite=overwrite,
            resume=resume,
            progress=progress,
            command=command_line(),
        )
    report(result, json)


def report(study: "Study", json: bool) -> None:
    from analysis.experiments.parameters import PATCH
    from cli.findings import changes_as_json, say_opening
    from reports.study import write_report

    path, page = write_report(study)
    written = {"report": str(path)} | ({"patch": str(study.folder / PATCH)} if PATCH in study.files else {})
    if json:
        about = study.head.model_dump(include={"game", "players", "seed", "precision", "tolerance", "games", "capped"})
        said = [
            {name: getattr(each, name) for name in ("headline", "detail", "alert", "bots")} for each in page.findings
        ]
        about |= written | {"title": page.title, "notices": page.notices, "changes": changes_as_json(page)}
        say_json(about | {"findings": said, "tables": tables_as_json(study)})
        return
    say_opening(page)
    for name in written.values():
        say(f"Wrote {name}")


def compare(old: StudyFolder, new: StudyFolder, json: options.Json = False) -> None:
    """Say what differs between two studies, and what came of it."""
    import analysis
    from cli.findings import say_comparison

    result = analysis.compare(old, new)
    if json:
        say_json({"old": str(old), "new": str(new)} | tables_as_json(result))
    else:
        say_comparison(result)
