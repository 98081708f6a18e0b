"""The commands that judge a game's balance."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import simcore
from cli import groups, options
from cli.terminal import command_line, say, say_json, say_table, step_bar
from simcore.games import find_game
from simcore.problems import InputError, Problem, refuse

if TYPE_CHECKING:
    from analysis import Study
    from analysis.ledger import Ledger

MOST_MOVES = 25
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
    from reports.studies.report import notices_of, write_report

    path, findings = write_report(study)
    notices = notices_of(study)
    if json:
        about = study.head.model_dump(include={"game", "players", "seed", "precision", "tolerance", "games", "capped"})
        said = [
            {name: getattr(finding, name) for name in ("headline", "detail", "alert", "bots")} for finding in findings
        ]
        say_json(about | {"report": str(path), "notices": notices, "findings": said, "tables": _tables(study)})
        return
    for line in notices + [f"- {finding.headline}" + f" [{finding.bots}]" * bool(finding.bots) for finding in findings]:
        say(line)
    say(f"Wrote {path}")


def cards(
    *,
    game: options.Game,
    names: Annotated[
        list[str] | None,
        typer.Option("--card", metavar="NAME", help="A card to value. Repeatable.", show_default="all"),
    ] = None,
    new: Annotated[bool, typer.Option("--new", help="The new and changed cards, whose costs may be blank.")] = False,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the sheet back with the answers.")] = None,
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

    with step_bar() as progress:
        result = analysis.cards(
            setup,
            names or (),
            new=new,
            out=out,
            **vars(budget),
            also=also or (),
            adapt=adapt,
            **vars(playing),
            overwrite=overwrite,
            progress=progress,
        )
    if json:
        about = {"game": setup.game.name, "players": setup.players, "seed": playing.seed, "out": out and str(out)}
        say_json(about | {"games": result.games, "capped": result.capped} | _tables(result))
        return
    _say_cards(result)
    if out:
        say(f"Wrote {out}")


def compare(old: StudyFolder, new: StudyFolder, json: options.Json = False) -> None:
    """Say what differs between two studies, and what came of it."""
    import analysis

    result = analysis.compare(old, new)
    if json:
        say_json({"old": str(old), "new": str(new)} | _tables(result))
    else:
        _say_comparison(result)


def _tables(ledger: "Ledger") -> dict[str, Any]:
    return {name: ledger.rows(name) for name in ledger.entries}


def _say_cards(result: "Ledger") -> None:
    from analysis.wording import fair_cost, percent, points

    rows = sorted(result.rows("cards"), key=lambda row: (row["value"].value is None, -(row["value"].value or 0)))
    columns: dict[str, Callable[[dict[str, Any]], str]] = {
        "Card": lambda row: row["name"],
        "Cost": lambda row: "" if row["cost"] is None else str(row["cost"]),
        "Value": lambda row: points(row["value"]),
        "Fair cost": lambda row: fair_cost(row["fair_cost"]),
        "Verdict": lambda row: row["verdict"],
        "Other bots": lambda row: row["bots"],
        "Bought": lambda row: row["stage"],
        "At its price": lambda row: points(row["at_its_price"]),
        "Owners win": lambda row: percent(row["win_when_owned"]),
    }
    if "value_as_before" in rows[0]:
        say("The players have adapted, but for the last two columns.")
        columns["Value as before"] = lambda row: points(row["value_as_before"])
        columns["Fair cost as before"] = lambda row: fair_cost(row["fair_cost_as_before"])
    say_table(list(columns), [[cell(row) for cell in columns.values()] for row in rows])
    say("Value: the points of win chance that a free copy adds on the first turn. Intervals are 95%.")
    say("At its price: the points that a player loses by never taking it. What owners win is observed, not causal.")
    saved = [row["variance_saved"] for row in rows if row["variance_saved"]]
    pairing = f" Pairing cut the variance {min(saved):.1f} to {max(saved):.1f} times." if saved else ""
    say(f"Games: {result.games:,}. Capped: {result.capped:,}.{pairing}")
    for row in (row for row in rows if row["capped"]):
        say(f"{row['name']}: a gift of it leaves up to {row['capped']:.1%} more games capped, which are left out.")


def _say_comparison(result: "Ledger") -> None:
    from analysis.wording import change_in, in_unit

    differences, verdicts, moved = map(result.rows, ("differences", "verdicts", "moved"))
    say(f"Differences in data, bots, rules and settings: {len(differences) or 'none'}.")
    for row in differences:
        say(f"  {row['name']}: {row['change']}")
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
