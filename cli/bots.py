"""The commands that train policies and measure their strength."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import simcore
from cli import options
from cli.terminal import command_line, progress_bar, say, say_json, say_table

if TYPE_CHECKING:
    from analysis.duels import Duel
    from analysis.ladders import Ladder

POLICY = "NAME_OR_FILE"


def duel(
    *,
    game: options.Game,
    a: Annotated[str, typer.Argument(metavar="A", help="A policy, by name or as a file.", show_default=False)],
    b: Annotated[str, typer.Argument(metavar="B", help="The policy in all the other seats.", show_default=False)],
    games: options.Games = 20_000,
    players: options.Players = None,
    edition: options.Edition,
    playing: options.Playing,
    json: options.Json = False,
) -> None:
    """Play policy A against policy B, with seats rotated."""
    setup = edition.load(game, players=players)
    import analysis

    with progress_bar() as progress:
        result = analysis.duel(setup, a, b, games=games, **vars(playing), progress=progress)
    if json:
        say_json(_about(setup, playing.seed) | asdict(result))
        return
    _say_duel(result)
    _say_notices(setup)


def ladder(
    *,
    game: options.Game,
    policies: Annotated[
        list[str] | None,
        typer.Option("--policy", metavar=POLICY, help="An entrant. Repeatable.", show_default="the built-in policies"),
    ] = None,
    games: Annotated[int, typer.Option(help="How many games to play in each matchup.")] = 20_000,
    players: options.Players = None,
    edition: options.Edition,
    playing: options.Playing,
    json: options.Json = False,
) -> None:
    """Play every policy against every other, and rate them."""
    setup = edition.load(game, players=players)
    import analysis

    with progress_bar() as progress:
        result = analysis.ladder(setup, policies or (), games=games, **vars(playing), progress=progress)
    if json:
        say_json(_about(setup, playing.seed) | asdict(result))
        return
    _say_ladder(result)
    _say_notices(setup)


def train(
    *,
    game: options.Game,
    out: Annotated[Path, typer.Option(metavar="FILE", help="The policy file to write, ending in .toml.")],
    start: Annotated[
        str | None,
        typer.Option("--from", "--policy", metavar=POLICY, help="The policy to start from.", show_default="tuned"),
    ] = None,
    against: Annotated[str | None, typer.Option(metavar=POLICY, help="Fit a best response to this policy.")] = None,
    style: Annotated[str | None, typer.Option(metavar="NAME", help="Keep to a style's constraint.")] = None,
    races: Annotated[
        list[str] | None,
        typer.Option(
            "--race", "--side", metavar="NAME", help="Train only this side, where the sides differ. Repeatable."
        ),
    ] = None,
    games: Annotated[
        int | None, typer.Option(help="How many games to train on.", show_default="a few minutes' worth")
    ] = None,
    players: options.Players = None,
    edition: options.Edition,
    playing: options.Playing,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Fit a policy's weights to the game as given."""
    setup = edition.load(game, players=players, policies="heuristic")
    import analysis

    with progress_bar() as progress:
        result = analysis.train(
            setup,
            out=out,
            start=start,
            against=against,
            style=style,
            races=races or (),
            games=games,
            **vars(playing),
            overwrite=overwrite,
            progress=progress,
            command=command_line(),
        )
    if json:
        say_json(_about(setup, playing.seed) | asdict(result) | {"win": result.confirmation.win})
        return
    say(f"Trained from {result.start} on {result.games:,} games. On fresh deals:")
    _say_duel(result.confirmation)
    for line in ["", *result.likes, ""]:
        say(line)
    _say_notices(setup)
    say(f"Wrote {out}")


def _about(setup: "simcore.Setup", seed: int) -> dict[str, Any]:
    return {"game": setup.game.name, "players": setup.players, "seed": seed, "notices": setup.game.notices(setup.data)}


def _say_notices(setup: "simcore.Setup") -> None:
    for notice in setup.game.notices(setup.data):
        say(notice)


def _say_duel(duel: "Duel") -> None:
    from analysis.stats.wording import number, percent, plural, points

    if duel.cap_cause:
        say(f"The duel cannot be judged: {duel.capped:,} of its {duel.games:,} games did not finish. {duel.cap_cause}")
        return
    others, noun = len(duel.sides) - 1, "seats" if len(duel.sides) == duel.players else "teams"
    company = duel.b if others == 1 else f"{others} {noun} of {duel.b}"
    against = f"against {company}, where {duel.fair:.1%} is even" if others else f"alone, and {duel.b} {duel.fair:.1%}"
    say(f"{duel.a} wins {percent(duel.win)} {against}. Intervals are 95%.")
    rows = [
        [
            side.name.capitalize(),
            percent(side.win),
            *([percent(side.baseline), points(side.gain)] if side.baseline and side.gain else []),
        ]
        for side in duel.sides
    ]
    say_table(["As", "Win rate", f"{duel.b} instead", "Gain"][: len(rows[0])], rows)
    say(f"Margin over the best opponent: {number(duel.margin)}.")
    say(f"Capped: {duel.capped:,} of {plural(duel.games, 'game')}.")


def _say_ladder(ladder: "Ladder") -> None:
    from analysis.stats.wording import percent, rating

    if ladder.cap_cause:
        say(f"The ladder cannot be judged, since many of its games did not finish. {ladder.cap_cause}")
    say(f"Ratings, with {ladder.anchor} at 0. A policy that is rated 400 higher wins ten times as often.")
    names = [rated.name for rated in ladder.ratings]
    say_table(
        ["", "Policy", "Rating (95% interval)"],
        [[str(at), rated.name, rating(rated.rating)] for at, rated in enumerate(ladder.ratings, 1)],
    )
    if any(rated.rating.value is None for rated in ladder.ratings) and not ladder.cap_cause:
        say("A policy that never won, or never lost, is too far from the rest to be rated.")
    say(f"Win rates of one seat of the row's policy against the column's in the others. {ladder.fair:.1%} is even.")
    cells = {(matchup.a, matchup.b): percent(matchup.win) for matchup in ladder.matchups}
    say_table(["", *names], [[a, *(cells.get((a, b), "") for b in names)] for a in names])
    capped = sum(matchup.capped for matchup in ladder.matchups) // (2 if ladder.fair == 1 / 2 else 1)
    say(f"{ladder.games:,} games in each matchup. Capped: {capped:,} in all.")
