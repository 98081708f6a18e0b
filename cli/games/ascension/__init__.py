"""The commands that only Ascension has."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from analysis.games.ascension.study import bot_check
from analysis.games.ascension.study.advice import advice_on
from analysis.games.ascension.study.cards import BREAKS, distance
from analysis.games.ascension.study.uptake import ALWAYS, SELDOM
from analysis.stats.wording import fair_cost, in_unit, points
from analysis.store.results import NUMBER, Results, Row
from cli import options
from cli.studies import say_capped
from cli.terminal import command_line, say, say_json, say_table, step_bar, tables_as_json
from simcore.problems import InputError, Problem, raise_any
from simcore.shell import command_text


def say_cards(result: Results) -> None:
    for row in result.rows("capped"):
        say_capped(row)
    rows = sorted(
        result.rows("cards"), key=lambda row: (row["verdict"] != BREAKS, row["cost"] is not None, -distance(row))
    )
    columns: dict[str, Callable[[Row], str]] = {
        "Card": lambda row: row["name"],
        "Cost": lambda row: "" if row["cost"] is None else str(row["cost"]),
        "Print": lambda row: str(row["best_cost"] or ""),
        "Fair cost": lambda row: fair_cost(row["fair_cost"]),
        "Verdict": lambda row: row["verdict"],
        "Other bots": lambda row: row["bots"],
        "Value": lambda row: points(row["value"]),
        "Taken": lambda row: in_unit(row["then_pick_rate" if row["cost"] is None else "pick_rate"], "rate", bare=True),
    }
    if "value_as_before" in rows[0]:
        say("The players have adapted, but for the last two columns.")
        columns["Value as before"] = lambda row: points(row["value_as_before"])
        columns["Fair cost as before"] = lambda row: fair_cost(row["fair_cost_as_before"])
    say_table(list(columns), [[cell(row) for cell in columns.values()] for row in rows])
    for row in rows:
        # The table says all that there is to say of a plain cost that was filled in.
        if row["advice"] and (row["cost"] is not None or advice_on(row) != f"Print a cost of {row['best_cost']}."):
            say(f"{row['name']}: {advice_on(row)}")
        elif row["taken"] in (SELDOM, ALWAYS):
            say(f"{row['name']}: It is {row['taken']} taken when a player can afford it.")
        if row["capped"]:
            say(f"{row['name']}: A gift of it leaves up to {row['capped']:.1%} more games capped, which are left out.")
    _say_bot_check(result)
    say("Print: the whole cost to print. Value: what a free copy on the first turn adds to the chance of a win.")
    say("Taken: in what share of the turns in which it is affordable. Brackets hold 95% intervals.")
    say(f"Games: {result.games:,}. Capped: {result.capped:,}.")


def _say_bot_check(result: Results) -> None:
    for row in (row for row in result.rows(bot_check.TABLE) if row["outcome"] != bot_check.PLAIN):
        used = f"its option is taken at {row['used'].value:.0%} of chances" if row["used"].value is not None else ""
        gain = f"a search gains {in_unit(row['search_gain'], NUMBER)} honor with it" if row["search_gain"].n else ""
        found = "; ".join(filter(None, [row["outcome"], used, gain]))
        say(f"Check of the bot with {row['name']}: {found}. {bot_check.remark_on(row)}".rstrip())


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
    from cli.games.ascension import say_cards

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
    sets: options.Sets = None,
    mode: options.Mode = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write a patch into your card sheet, and change no other cell."""
    from simcore.games.ascension.data import applying

    written, left = applying.apply(patch, to, out, sets or (), mode, overwrite)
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
