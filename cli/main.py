"""The commands. Each imports what it needs when it runs, so that --help is quick."""

import atexit
import gc
import io
import logging
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from typing import Annotated

import typer

import simcore
from cli import bots, cards, experiments, live, options, playtests, studies
from cli import games as own_commands
from cli.terminal import WORDING, Notices, command_line, progress_bar, say, say_json, say_summary, tell, waiting
from simcore.problems import InputError, Problem, raise_any, refuse
from simcore.shell import command_text

BAD_INPUT, INTERRUPTED = 2, 130

app = typer.Typer(
    help="Balance analysis for board games, from millions of simulated games.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def command(function: Callable[..., None]) -> None:
    app.command()(options.spread(function))


def _say_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        say(f"evenhand {version('evenhand')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    WORDING.set(str)


for judging in (
    studies.study,
    cards.cards,
    studies.compare,
    experiments.whatif,
    experiments.sweep,
    experiments.balance,
    playtests.playtests,
    live.play,
):
    command(judging)


@command
def simulate(
    *,
    game: options.Game,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The run folder to write.")],
    games: Annotated[int | None, typer.Option(help="How many games to play.", show_default="100000")] = None,
    log: Annotated[
        str | None,
        typer.Option(
            metavar="DETAIL",
            help="What to keep: full, results (a row for each player) or totals.",
            show_default="full",
            autocompletion=options.offering("full", "results", "totals"),
        ),
    ] = None,
    players: options.Players = None,
    policies: options.Policies = None,
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Finish this same run, remake its damaged parts, or extend it to --games.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Play a batch of games into a run folder."""
    setup = edition.load(game, players=players, policies=policies)
    if playing.threads and playing.threads > 0:
        os.environ.setdefault("POLARS_MAX_THREADS", str(min(playing.threads, os.cpu_count() or 1)))
    from analysis import summarize
    from simcore.runs.runner import games_for

    total = games_for(out, games, resume)
    with progress_bar(
        "The folder holds the games that were finished. Report on them, or repeat the command with --resume."
    ) as progress:
        run = simcore.simulate(
            setup,
            games=games,
            out=out,
            **vars(playing),
            log=log,
            overwrite=overwrite,
            resume=resume,
            progress=lambda done: progress(done, total),
            command=command_line(),
        )
    summary, notices = summarize(run), setup.game.notices(setup.data)
    if json:
        about = {
            "game": setup.game.name,
            "players": setup.players,
            "seed": playing.seed,
            "out": str(out),
            "notices": notices,
        }
        say_json(about | vars(summary))
        return
    say_summary(summary, partial(setup.replay_command, out))
    for notice in notices:
        say(notice)
    say(f"For the report: {command_text(['evenhand', 'report', str(out)])}")


@command
def report(
    folder: options.RunFolder,
    tolerance: Annotated[
        float | None, typer.Option(metavar="PERCENT", help=options.TOLERANCE, show_default="2")
    ] = None,
    json: options.Json = False,
) -> None:
    """Write DIR/report.html from a run, a study or an experiment, playing no games."""
    from simcore.runs.folders import FINISHED, RESULTS

    if (folder / FINISHED).exists():  # results that were ready when their command was stopped
        from analysis.store.unfinished import holding

        with holding(folder, afresh=False):
            pass  # which puts them in place
    if (folder / RESULTS).exists():
        from analysis import Study

        study = Study(folder)
        WORDING.set(study.setup.wording)
        if tolerance not in (None, study.head.tolerance):
            raise refuse("--tolerance", f"this was judged at {study.head.tolerance:g}. Run it again for another")
        (studies.report if study.head.kind in ("study", "atlas") else experiments.report)(study, json)
        return
    run = simcore.Run(folder)
    WORDING.set(run.setup.wording)
    from reports.run import notices_of, write_report
    from reports.sections.run import gather

    with waiting(f"Reading {run.games:,} games"):
        results = gather(run, 2.0 if tolerance is None else tolerance)
    path, findings = write_report(results)
    notices = notices_of(run)
    if json:
        sentences = [f"{finding.headline} {finding.detail}" for finding in findings]
        about = {
            "game": run.manifest.game,
            "report": str(path),
            "partial": run.partial,
            "findings": sentences,
        }
        say_json({**about, "notices": notices, **vars(results.summary), "tables": results.tables})
        return
    for line in notices + [f"- {finding.headline}" for finding in findings]:
        say(line)
    say(f"Wrote {path}")


@command
def replay(
    folder: options.RunFolder,
    index: Annotated[int, typer.Argument(metavar="INDEX", help="The game's number in the run, from 0.")],
    game: Annotated[
        str | None, typer.Option(metavar="FILE", help="The game's Python file, if it came from one.")
    ] = None,
    json: options.Json = False,
) -> None:
    """Show one game of a run, turn by turn."""
    story = simcore.Run(folder, game).replay(index)
    if json:
        say_json({"index": index, **story._asdict()})
        return
    for line in story.lines:
        say(line)


@command
def export(
    *,
    game: options.Game,
    out: Annotated[
        Path,
        typer.Option(metavar="FILE", help="A sheet (.xlsx; for cards also .csv or .tsv), or .toml for all the data."),
    ],
    edition: options.Edition,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write the game's data as a file to edit and pass to --data."""
    setup = edition.load(game, policies="random")
    setup.export(out, overwrite=overwrite)
    if json:
        say_json({"game": setup.game.name, "out": str(out)})
    else:
        say(f"Wrote {out}")


@command
def check(
    *,
    game: options.Game,
    edition: options.Edition,
    policies: options.Policies = None,
    json: options.Json = False,
) -> None:
    """Check a game, or a designer's files and edits.

    With --data, --change or --policy it lists every error in those, says what differs from the built-in game, and reads
    changed effects back in English. Without them it plays the game, and checks what must hold of any game.
    """
    try:
        setup = edition.load(game, policies="random")
        for policy in policies or ():
            setup.policy(policy)
        checks = [] if edition.data or edition.changes or policies else _check_game(setup)
        if not json:
            for name, failure in checks:
                say(f"{'FAILED' if failure else 'Passed'}: {name}.")
            if checks and (hidden := setup.game.hint("hidden")):
                say(hidden.strip())
        raise_any([Problem(name, failure) for name, failure in checks if failure])
    except InputError as error:
        if json:
            say_json({"ok": False, "errors": error.problems, "differences": []})
        raise
    differences = setup.differences()
    if json:
        listed = [difference._asdict() for difference in differences]
        about = {"passed": [name for name, _ in checks], "next_steps": setup.game.next_steps(setup.data)}
        say_json({"ok": True, "errors": [], "differences": listed} | about)
        return
    say("No errors." + f" Differences from the built-in game: {len(differences) or 'none'}." * (not checks))
    for difference in differences:
        say(f"  {difference.name}: {difference.change}")
        if difference.reading:
            say(f"      {difference.reading}")
    for line in [*setup.game.notices(setup.data), *setup.game.next_steps(setup.data)]:
        say(line)


def _check_game(setup: "simcore.Setup") -> list[tuple[str, str | None]]:
    from simcore.conformance import check_game

    with waiting("Playing the game under each bot"):
        return check_game(setup)


for measuring in (bots.duel, bots.ladder, bots.train):
    command(measuring)
for package in iter_modules(own_commands.__path__):
    for own in import_module(f"cli.games.{package.name}").COMMANDS:
        command(own)


def main() -> None:
    gc.set_threshold(100_000)  # or a tenth of a short command goes on collecting garbage among the imports
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    log = logging.getLogger("evenhand")
    log.handlers = [Notices()]
    log.setLevel(logging.INFO)
    try:
        app(prog_name="evenhand")
    except InputError as error:
        for problem in error.problems:
            tell(f"Error: {problem}")
        sys.exit(BAD_INPUT)
    except OSError as error:
        for line in (f"Error: {error}", *getattr(error, "__notes__", ())):
            tell(line)
        sys.exit(1)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def run() -> None:
    """The installed command."""
    atexit.register(gc.freeze)  # or Python would search the libraries for garbage as it ends, for half a second
    try:
        main()
    except SystemExit as stop:
        if stop.code != INTERRUPTED:
            raise
        # All is saved by now, and Python would wait for the threads, which may be in a long search or a compile.
        sys.stdout.flush()
        os._exit(INTERRUPTED)
