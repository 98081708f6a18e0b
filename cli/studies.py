"""The commands that judge a game's balance."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import simcore
from cli import groups, options
from cli.terminal import command_line, say, say_json, step_bar
from simcore.games import find_game
from simcore.problems import InputError, Problem, raise_any, refuse

if TYPE_CHECKING:
    from analysis import Study
    from analysis.ledger import Ledger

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
        bool, typer.Option("--each-set", help="An atlas: Ascension's twelve sets, or those of --sets, side by side.")
    ] = False,
    budget: groups.Budget,
    players: Annotated[
        int | None, typer.Option(help="Study only this many players.", show_default="every number")
    ] = None,
    policies: options.OnePolicy = None,
    also: options.Also = None,
    adapt: options.Adapt = False,
    edition: groups.Edition,
    playing: groups.Playing,
    overwrite: options.Overwrite = False,
    resume: Annotated[bool, typer.Option("--resume", help="Finish this same study where it was stopped.")] = False,
    json: options.Json = False,
) -> None:
    """Find what is out of balance, and write a report."""
    editions = _each_set(game, edition) if each_set else [edition]
    setups = [_load(each, each_set, game, players=players, policies=policies) for each in editions]
    import analysis

    conduct = partial(analysis.atlas, setups) if each_set else partial(analysis.study, setups[0])
    with step_bar("To finish the study, repeat the command with --resume.") as progress:
        result = conduct(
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


def _each_set(game: str, edition: groups.Edition) -> list[groups.Edition]:
    from simcore.ascension import boxes
    from simcore.ascension.model import NAME

    if find_game(game).name != NAME:
        raise refuse("--each-set", f"is for {NAME} only")
    return [replace(edition, sets=[code]) for code in (boxes.read_sets(edition.sets) if edition.sets else boxes.SETS)]


def _load(edition: groups.Edition, among_others: bool, game: str, **seating: Any) -> "simcore.Setup":
    """An edit may suit one set and not another, so an error says which."""
    try:
        return edition.load(game, **seating)
    except InputError as error:
        which = f", in the set {edition.sets[0]}" if among_others and edition.sets else ""
        raise InputError(*(Problem(problem.place + which, problem.cause) for problem in error.problems)) from None


def report(study: "Study", json: bool) -> None:
    from analysis.experiments.knobs import PATCH
    from cli.findings import changes_as_json, say_opening
    from reports.studies.report import write_report

    path, page = write_report(study)
    written = {"report": str(path)} | ({"patch": str(study.folder / PATCH)} if PATCH in study.files else {})
    if json:
        about = study.head.model_dump(include={"game", "players", "seed", "precision", "tolerance", "games", "capped"})
        said = [
            {name: getattr(each, name) for name in ("headline", "detail", "alert", "bots")} for each in page.findings
        ]
        about |= written | {"title": page.title, "notices": page.notices, "changes": changes_as_json(page)}
        say_json(about | {"findings": said, "tables": _tables(study)})
        return
    say_opening(page)
    for name in written.values():
        say(f"Wrote {name}")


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
    budget: groups.Budget,
    players: options.Players = None,
    policies: options.OnePolicy = None,
    also: options.Also = None,
    adapt: options.Adapt = False,
    edition: groups.Edition,
    playing: groups.Playing,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Measure what Ascension's cards are worth, and what they should cost."""
    setup = edition.load(game, players=players, policies=policies, unpriced=new)
    import analysis
    from analysis.studies.ascension.pricing import UnsavedError
    from cli.findings import say_cards

    if page:
        from reports.studies.report import check_page, write_report

        check_page(page, overwrite)
    unsaved: list[Problem] = []
    try:
        with step_bar() as progress:
            result = analysis.cards(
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
        say_json(about | _tables(result) | {"capped": result.capped})
    else:
        say_cards(result)
        for path in filter(None, (out, page)):
            say(f"Wrote {path}")
    raise_any(unsaved)


def compare(old: StudyFolder, new: StudyFolder, json: options.Json = False) -> None:
    """Say what differs between two studies, and what came of it."""
    import analysis
    from cli.findings import say_comparison

    result = analysis.compare(old, new)
    if json:
        say_json({"old": str(old), "new": str(new)} | _tables(result))
    else:
        say_comparison(result)


def _tables(ledger: "Ledger") -> dict[str, Any]:
    return {name: ledger.rows(name) for name in ledger.entries}
