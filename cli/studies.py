"""The commands that judge a game's balance, and what they print."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from analysis.stats.wording import bot, change_in, in_unit, plural
from analysis.store.results import Results, Row
from analysis.studies.ending import THE_GAME
from cli import options
from cli.terminal import command_line, say, say_json, say_table, step_bar, tables_as_json
from reports.html.page import Finding, Page

MOST_MOVES = 25
if TYPE_CHECKING:
    from analysis import Study

StudyFolder = Annotated[Path, typer.Argument(help="A folder that study wrote.", show_default=False)]


def _marked(finding: Finding) -> str:
    return finding.headline + f" [{finding.bots}]" * bool(finding.bots)


def say_opening(page: Page) -> None:
    for notice in page.notices:
        say(notice)
    for group in page.opening:
        say()
        say(f"{group.title}:" + f" {group.lead}" * bool(group.lead))
        for number, change in enumerate(group.changes, 1):
            say(f"{number}. {change.what}")
            say(f"   Why: {' '.join(map(_marked, change.why))}")
            say(f"   Effect: {change.effect}")
        for finding in group.findings:
            say(f"- {_marked(finding)}")
        if group.table:
            say_table(group.table.headings, [[cell.text for cell in row] for row in group.table.rows])
    say()


def changes_as_json(page: Page) -> list[dict[str, Any]]:
    """One for each value that changes."""
    return [
        {name: edit[name] for name in ("path", "old", "new")}
        | {"what": change.what, "why": " ".join(map(_marked, change.why)), "effect": change.effect}
        | {"predictions": change.predictions}
        for change in page.changes
        for edit in change.edits
    ]


def say_capped(row: Row, which: str = "The game") -> None:
    share = (
        f"{row['share'].value:.0%} of games never end at {plural(row['players'], 'player')} under {bot(row['policy'])}"
    )
    say(f"{which} cannot be judged where {share}. {row['cause']}")


def say_comparison(result: Results) -> None:
    differences, verdicts, moved = map(result.rows, ("differences", "verdicts", "moved"))
    for row in result.rows("capped"):
        say_capped(row, f"The {row['study']} study")
    say(f"Differences in data, bots, rules and settings: {len(differences) or 'none'}.")
    for row in differences:
        say(f"  {row['name']}: {row['change']}")
    if result.rows("capped", what=THE_GAME):
        return
    changed = [row for row in verdicts if row["column"] == "verdict"]
    say(f"Verdicts that changed: {len(changed) or 'none'}.")
    for row in changed:
        say(f"  {row['table']}, {row['row']}: {row['before']} -> {row['after']}")
    if len(verdicts) > len(changed):
        say(f"  and {len(verdicts) - len(changed)} of a mark for other bots, which --json lists.")
    say(f"Estimates that moved by more than chance: {len(moved) or 'none'}.")
    for row in moved[:MOST_MOVES]:
        old, new = (in_unit(row[side], row["unit"], bare=True) for side in ("before", "after"))
        where = ", ".join(row[part] for part in ("table", "row", "column"))
        say(f"  {where}: {old} -> {new}, by {change_in(row['change'], row['unit'])}")
    if len(moved) > MOST_MOVES:
        say(f"  and {len(moved) - MOST_MOVES} less clear ones, which --json lists.")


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
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    resume: Annotated[bool, typer.Option("--resume", help="Finish this same study where it was stopped.")] = False,
    json: options.Json = False,
) -> None:
    """Find what is out of balance, and write a report."""
    seating = {"players": players, "policies": policies}
    setups = edition.load_each_set(game, **seating) if each_set else [edition.load(game, **seating)]
    import analysis

    run = partial(analysis.atlas, setups) if each_set else partial(analysis.study, setups[0])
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
    from cli.studies import changes_as_json, say_opening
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
    from cli.studies import say_comparison

    result = analysis.compare(old, new)
    if json:
        say_json({"old": str(old), "new": str(new)} | tables_as_json(result))
    else:
        say_comparison(result)
