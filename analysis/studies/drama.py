"""How games unfold: their length and closeness, the changes of lead, and how early the winner shows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl

from analysis.sampler import PIECES, Experiment, Played
from analysis.stats.estimates import Sums, rate
from analysis.stats.jackknife import Array, Means, means_of
from analysis.store.results import BY_ROW, NUMBER, RATE, Row
from analysis.studies.context import Context
from analysis.studies.robustness import near
from analysis.tallying import all_sides
from simcore.runs.run import Run

MEASURES = {
    "rounds": NUMBER,
    "winning_margin": NUMBER,
    "close": RATE,
    "lead_changes": NUMBER,
    "comeback": RATE,
    "deficit_overcome": NUMBER,
    "ahead_for_good": RATE,
}
ROUNDS, MARGIN, CLOSE, CHANGES, COMEBACK, DEFICIT, SETTLED = range(len(MEASURES))
TENTHS = range(1, 10)
CLOSE_SHARE = 0.1  # of the winner's score
PANEL_GAMES, DRAWN_GAMES = 10_000, 100
RATE_BAND, NUMBER_BAND = 0.05, 0.15  # how far another bot may move a figure: as a difference, and as a share of it
EXAMPLES = {
    ROUNDS: "It lasts {measure:.0f} rounds",
    MARGIN: "It is won by {measure:.0f}",
    DEFICIT: "The winner has been {measure:.0f} behind",
}


def measure(context: Context) -> None:
    sampler, players = context.sampler, context.setup.players
    budget = sampler.budget(context.scale * PANEL_GAMES)
    others = [sampler.measure(_logged(context, bot, context.setup.data), budget) for bot in context.panel]
    drawn = context.across(lambda data: _logged(context, context.policy, data), DRAWN_GAMES)
    for count in context.counts:
        means = means_of(games := _of_run(context.run(count)))
        rows = (_row(context, count, name, [means, *others], drawn) for name in MEASURES)
        context.results.add("drama", ["players", "measure"], {"estimate": BY_ROW}, rows)
        leaders = (
            {"players": count, "played": tenth / 10, "leader_wins": means[at].rate()}
            for at, tenth in enumerate(TENTHS, len(MEASURES))
        )
        context.results.add("leaders", ["players", "played"], {"leader_wins": RATE}, leaders)
        if count == players:
            _lengths(context, games[:, ROUNDS])
            for column, what in EXAMPLES.items():
                measured = pl.DataFrame({"game": np.arange(len(games)), "measure": games[:, column]})
                context.illustrate("drama", list(MEASURES)[column], context.run(), measured, True, what)


def _row(context: Context, players: int, name: str, by_bot: list[Means], by_draw: list[Means]) -> Row:
    at, unit = list(MEASURES).index(name), MEASURES[name]
    estimates, drawn = ([each[at].in_unit(unit) for each in group] for group in (by_bot, by_draw))
    claim = near(estimates[0], RATE_BAND if unit == RATE else NUMBER_BAND * (estimates[0].value or 0))
    checked = players == context.setup.players
    bots = context.check(("drama", name), unit, claim, estimates, len(MEASURES), drawn) if checked else ""
    return {"players": players, "measure": name, "unit": unit, "estimate": estimates[0], "bots": bots}


def _lengths(context: Context, rounds: Array) -> None:
    lengths, counts = np.unique(rounds[~np.isnan(rounds)], return_counts=True)
    rows = (
        {"rounds": int(length), "share": rate(Sums.of_trials(int(count), int(counts.sum())))}
        for length, count in zip(lengths, counts, strict=True)
    )
    context.results.add("lengths", ["rounds"], {"share": RATE}, rows)


def _of_run(run: Run) -> Array:
    parts = zip(run.parts("players"), run.parts("rounds"), strict=True)
    return np.vstack([of_games(all_sides(players), rounds, max(run.setup.sides, 2)) for players, rounds in parts])


def _logged(context: Context, bot: Any, data: Any) -> Experiment:
    setup, seed = context.setup, context.sampler.seed
    engine = setup.game.engine(data, [bot] * setup.players)

    def play(deals: range) -> Played:
        parts = []
        while deals:
            played, tables = engine.play(seed, deals)
            parts.append(of_games(all_sides(pl.DataFrame(tables["players"])), tables["rounds"], max(setup.sides, 2)))
            deals = range(played.stop, deals.stop)
        games = np.vstack(parts)
        return Played(games, len(games), int(np.isnan(games[:, ROUNDS]).sum()))

    return Experiment(("drama", engine), play, max(engine.games_per_chunk // PIECES, 1))


def of_games(players: Any, rounds: Any, seats: int) -> Array:
    """A row for each game: the MEASURES, and then how much of the win goes to whoever leads at each of the TENTHS."""
    final: Mapping[str, Any] = {name: players[name].to_numpy().reshape(-1, seats) for name in ("game", "score", "win")}
    finished = final["win"].any(axis=1)
    games = np.full((len(finished), len(MEASURES) + len(TENTHS)), np.nan)
    game_of_round = rounds["game"].to_numpy()[::seats]
    kept = np.isin(game_of_round, final["game"][finished, 0])
    if finished.any():
        lengths = np.unique(game_of_round[kept], return_counts=True)[1]
        scores = rounds["score"].to_numpy().reshape(-1, seats)[kept]
        games[finished] = _of_finished(final["score"][finished], final["win"][finished], scores, lengths)
    return games


def _of_finished(final: Any, wins: Any, scores: Any, lengths: Any) -> Array:
    """`scores` has a row for each round of each game in turn."""
    starts, game = np.cumsum(lengths) - lengths, np.repeat(np.arange(len(lengths)), lengths)
    second, best = np.sort(final, axis=1)[:, -2:].T
    ahead = scores == scores.max(axis=1, keepdims=True)
    deficit = scores.max(axis=1) - np.where(wins[game] > 0, scores, scores.min()).max(axis=1)
    number = np.arange(len(game)) - starts[game] + 1
    # The winner is ahead for good from the round after the last in which another was level or ahead.
    contested = np.maximum.reduceat(number * (ahead & (wins[game] == 0)).any(axis=1), starts)

    def after(share: float) -> Any:
        return starts + np.maximum(np.floor(share * lengths + 0.5).astype(int), 1) - 1

    return np.column_stack(
        [
            lengths,
            best - second,
            best - second <= CLOSE_SHARE * np.abs(best),
            _lead_changes(ahead, game, len(lengths)),
            deficit[after(0.5)] > 0,
            np.maximum.reduceat(deficit, starts),
            np.minimum(contested + 1, lengths) / lengths,
            *((ahead[at] * wins).sum(axis=1) / ahead[at].sum(axis=1) for at in (after(tenth / 10) for tenth in TENTHS)),
        ]
    )


def _lead_changes(ahead: Any, game: Any, games: int) -> Any:
    """How often the sole leader is another than the last one. A tie changes nothing."""
    sole = ahead.sum(axis=1) == 1
    leader, game = ahead[sole].argmax(axis=1), game[sole]
    changed = (leader[1:] != leader[:-1]) & (game[1:] == game[:-1])
    return np.bincount(game[1:][changed], minlength=games)
