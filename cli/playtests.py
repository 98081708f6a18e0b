"""The command that sets real games beside the simulation."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cli import options
from cli.terminal import NOTHING_WRITTEN, command_line, say, say_json, say_table, step_bar, tell

if TYPE_CHECKING:
    from analysis.store.results import Results
    from simcore import Setup


def playtests(
    *,
    game: options.Game,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A sheet of real games, or an export of BG Stats.")],
    out: options.ReportFolder = None,
    tolerance: Annotated[float, typer.Option(metavar="PERCENT", help="How near a win rate must be to agree.")] = 10.0,
    quick: options.Quick = False,
    effort: options.Effort = None,
    players: Annotated[
        int | None, typer.Option(help="For a game whose row does not say.", show_default="the usual")
    ] = None,
    policies: options.OnePolicy = None,
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Say whether real games went as the simulation's do."""
    setup = edition.load(game, players=players, policies=policies)
    import analysis

    with step_bar(NOTHING_WRITTEN) as progress:
        result = analysis.playtests(
            setup,
            file,
            out=out,
            tolerance=tolerance,
            quick=quick,
            effort=effort,
            **vars(playing),
            overwrite=overwrite,
            progress=progress,
            command=command_line(),
        )
    present(setup, result, out, json)


def present(setup: "Setup", result: "Results", out: Path | None, json: bool) -> None:
    from analysis import Study
    from analysis.playtesting.comparing import BOTS, DOUBTS, FIGURES, REMARKS
    from cli.findings import say_capped
    from reports.experiment import write_report
    from reports.sections import playtests as section

    written = {"report": str(write_report(Study(out)))} if out else {}
    findings, notices = [each.headline for each in section.findings(result)], setup.game.notices(setup.data)
    for row in result.rows(REMARKS):
        tell(f"Warning: {row['place']}: {'left out: ' * row['left_out']}{row['cause']}")
    if json:
        tables = {
            "figures": FIGURES,
            "bots": BOTS,
            "stand_ins": DOUBTS,
            "remarks": REMARKS,
            "cannot_be_judged": "capped",
        }
        about = {"game": setup.game.name, "notices": notices, "findings": findings} | written
        say_json(about | {key: result.rows(name) for key, name in tables.items()})
        return
    for name, rows in section.groups(result):
        say(f"At {name}:")
        cells = [[cell.text for cell in section.cells(row)] for row in rows]
        say_table(section.HEADINGS, cells)
    for row in result.rows("capped"):
        say_capped(row)
    for line in [*findings, *notices, *(f"Wrote {path}" for path in written.values())]:
        say(line)
