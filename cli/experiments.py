"""The commands that change a game and see what comes of it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import simcore
from cli import options, playtests
from cli.terminal import NOTHING_WRITTEN, command_line, say, say_json, step_bar, tell, tell_game
from simcore.problems import refuse

if TYPE_CHECKING:
    from analysis import Study
    from analysis.store.results import Results

Targets = Annotated[
    list[str] | None,
    typer.Option(
        "--target",
        metavar="TARGET",
        help="sides, length=12, shares such as 'seat 1=55%', or one of the game's own. Repeatable.",
    ),
]


def whatif(
    game: options.Game,
    changes: Annotated[
        list[str] | None, typer.Option("--change", metavar="PATH=VALUE", help="An edit. Together they are one variant.")
    ] = None,
    variants: Annotated[
        list[Path] | None,
        typer.Option("--variant", metavar="FILE", help="A data file, as another variant. Repeatable."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--file", metavar="FILE", help="A TOML file of a whole experiment.")
    ] = None,
    out: options.ReportFolder = None,
    adapt: options.Adapt = False,
    quick: options.Quick = False,
    precision: options.Precision = None,
    tolerance: Annotated[
        float | None, typer.Option(metavar="PERCENT", help=options.TOLERANCE, show_default="2")
    ] = None,
    effort: options.Effort = None,
    players: options.Counts = None,
    policies: options.OnePolicy = None,
    sets: options.Sets = None,
    mode: options.Mode = None,
    data: options.DataFiles = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same games.", show_default="0")] = None,
    threads: options.Threads = None,
    cluster: options.Cluster = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Play variants against the baseline, and say what moved."""
    import analysis
    from analysis.experiments.variants import read_request

    request = read_request(game, file, changes or (), variants or ())
    # --quick stands for a precision and an effort, so it too comes before the file.
    filed = request.settings.model_dump(exclude_none=True, exclude={"precision", "effort"} if quick else None)
    given: dict[str, Any] = {
        "players": players,
        "seed": seed,
        "precision": precision,
        "tolerance": tolerance,
        "effort": effort,
    }
    settings: dict[str, Any] = filed | {
        name: value for name, value in (given | {"adapt": adapt or None}).items() if value is not None
    }
    filed_sets, filed_mode = settings.pop("sets", ()), settings.pop("mode", None)
    policy, counts = settings.pop("policy", ()), settings.get("players")
    setup = simcore.load(
        game,
        sets=sets or filed_sets,
        mode=mode or filed_mode,
        players=counts[0] if counts else None,
        policies=policies or policy,
        data=[*request.data, *(data or ())],
    )
    tell_game(setup)
    with step_bar(NOTHING_WRITTEN) as progress:
        result = analysis.whatif(
            setup,
            request.variants,
            out=out,
            quick=quick,
            threads=threads,
            cluster=cluster,
            overwrite=overwrite,
            progress=progress,
            command=command_line(),
            **settings,
        )
    _present("whatif", setup, settings.get("seed", 0), result, out, json)


def sweep(
    *,
    game: options.Game,
    vary: Annotated[list[str], typer.Option(metavar="PATH=A,B,C", help="Or PATH=LOW..HIGH. Twice for a heat map.")],
    targets: Targets = None,
    out: options.ReportFolder = None,
    adapt: options.Adapt = False,
    budget: options.Budget,
    players: options.Counts = None,
    policies: options.OnePolicy = None,
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Show the response to one or two values, and where it meets the tolerance."""
    setup = edition.load(game, players=players[0] if players else None, policies=policies)
    import analysis

    with step_bar(NOTHING_WRITTEN) as progress:
        result = analysis.sweep(
            setup,
            vary,
            targets=targets or (),
            players=players or (),
            out=out,
            adapt=adapt,
            **vars(budget),
            **vars(playing),
            overwrite=overwrite,
            progress=progress,
            command=command_line(),
        )
    _present("sweep", setup, playing.seed, result, out, json)


def balance(
    *,
    game: options.Game,
    targets: Targets = None,
    allow: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PATH=LOW..HIGH",
            help="A value that may move. Repeatable.",
            show_default="those that suit the target",
        ),
    ] = None,
    house_rules: Annotated[bool, typer.Option("--house-rules", help="Move only what needs no reprinting.")] = False,
    max_changes: Annotated[int, typer.Option(help="The most changes that a patch may have.")] = 8,
    out: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR", help="The folder for patch.toml and the report.", show_default="out/balance-GAME-N"
        ),
    ] = None,
    adapt: Annotated[
        bool | None,
        typer.Option("--adapt/--no-adapt", help="Retrain the bots on the patch.", show_default="yes, unless --quick"),
    ] = None,
    quick: Annotated[bool, typer.Option("--quick", help="A rough search, on a quarter of the games.")] = False,
    precision: Annotated[
        float | None,
        typer.Option(metavar="PERCENT", help="Of each look at a patch.", show_default="a third of the tolerance"),
    ] = None,
    tolerance: options.Tolerance = 2.0,
    effort: options.Effort = None,
    players: options.Counts = None,
    policies: options.OnePolicy = None,
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Search for the fewest and smallest changes that reach a target: by default even sides."""
    first = players[0] if players else None
    setup = edition.load(game, players=first, policies=policies)
    import analysis
    from analysis.experiments.balancing import Interrupted
    from analysis.experiments.parameters import PATCH

    if out and out.suffix.lower() == ".toml":
        raise refuse(out, f"--out names a folder, in which the patch is written as {PATCH}")
    out = out or options.numbered_folder(f"balance-{setup.game.name}")
    try:
        with step_bar() as progress:
            result = analysis.balance(
                setup,
                targets=targets or (),
                allow=allow or (),
                players=players or (),
                house_rules=house_rules,
                max_changes=max_changes,
                adapt=adapt,
                out=out,
                precision=precision,
                tolerance=tolerance,
                quick=quick,
                effort=effort,
                **vars(playing),
                overwrite=overwrite,
                progress=progress,
                command=command_line(),
            )
    except Interrupted as stop:
        tell("Interrupted. This is the best so far, and it has not been confirmed.")
        _present("balance", setup, playing.seed, stop.result, out, json)
        raise
    _present("balance", setup, playing.seed, result, out, json)


def report(stored: "Study", json: bool) -> None:
    if stored.head.kind == "playtests":
        playtests.present(stored.setup, stored, stored.folder, json)
        return
    _present(stored.head.kind, stored.setup, stored.head.seed, stored, stored.folder, json)


def _present(kind: str, setup: "simcore.Setup", seed: int, result: "Results", out: Path | None, json: bool) -> None:
    from analysis.experiments.variants import NOTICES, notices_of
    from cli.outcomes import SAY, variants_as_json

    written: dict[str, Any] = {}
    if out:
        from analysis import Study
        from reports.experiment import write_report

        written = {
            "report": str(write_report(Study(out))),
            **{Path(name).stem: str(out / name) for name in result.files},
        }
    notices = notices_of(result, setup)
    if json:
        about = {"game": setup.game.name, "players": setup.players, "seed": seed, "notices": notices}
        tables = (
            {"variants": variants_as_json(result)}
            if kind == "whatif"
            else {name: result.rows(name) for name in result.entries if name not in ("capped", NOTICES)}
        )
        tables["cannot_be_judged"] = result.rows("capped")
        say_json(about | {"games": result.games, "capped": result.capped} | written | tables)
        return
    SAY[kind](result)
    for line in [f"Games: {result.games:,}. Capped: {result.capped:,}. Brackets hold 95% intervals.", *notices]:
        say(line)
    for path in written.values():
        say(f"Wrote {path}")
