"""A study in progress: what its steps share, and where they put what they find."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from analysis.progress import Forecast
from analysis.sampler import DEFAULT_PRECISION, Experiment, Sampler
from analysis.stats.estimates import Estimate, verdict
from analysis.stats.jackknife import Means
from analysis.store.results import BY_ROW, RATE, Results, Row, records
from analysis.studies.robustness import FAILS, HOLDS, Claim, for_verdict, mark
from analysis.training.adapting import TRAININGS, adapted, check_adaptable
from simcore.arena import Arena
from simcore.runs.folders import RUNS
from simcore.runs.run import Run
from simcore.runs.runner import Order, play_run
from simcore.setups import Setup
from simcore.training.policy_text import policy_text

LOGGED_GAMES = 60_000  # at the main number of players; a game's own budgets scale these
LOGGED_ELSEWHERE = 6_000
MOST_LOGGED = 200_000
FEWEST_IN_A_DRAW = 10  # deals
DRAWN = 5  # the fresh deals that draws of the stand-ins are played on
OUTCOME = "ends {measure:+.0f} against the best of the others"  # of a row of `leads`


class Step(NamedTuple):
    title: str
    work: "Callable[[Context], None]"
    forecast: "Callable[[Context], Forecast]" = lambda context: Forecast(0)


def usually(budgeted: float, precise: float = 0) -> "Callable[[Context], Forecast]":
    """A step's forecast, from the games that it plays on fixed budgets and to the precision in a usual study."""
    return lambda context: context.forecast(budgeted, precise)


@dataclass
class Context:
    sampler: Sampler
    setup: Setup  # at the main number of players, with one policy in every seat
    counts: Sequence[int]  # of players
    panel: Sequence[Any]  # the other bots
    folder: Path
    tables_of: Callable[[Run], Mapping[str, Any]]
    results: Results = field(default_factory=Results)
    stories: dict[str, list[str]] = field(default_factory=dict)
    runs: dict[int, Run] = field(default_factory=dict)
    adapted: dict[int, Any] = field(default_factory=dict)  # the main policy by the number of players, if retrained
    searched: dict[tuple[str, str], Estimate] = field(default_factory=dict)  # by topic and subject
    draws: Sequence[Any] | None = None  # other data that the stand-ins allow; None if the game has no stand-in
    inputs: list[Path] = field(default_factory=list)  # that were read, beside the setup's
    stopped: bool = False  # since too few games end

    @property
    def policy(self) -> Any:
        return self.setup.policies[0]

    @property
    def scale(self) -> float:
        return self.setup.game.budgets.study

    @property
    def fair(self) -> float:
        return self.setup.fair

    def bots(self, players: int | None = None) -> list[Any]:
        """The main policy, and then the panel."""
        seated = (self.setup.seating(bot, players or self.setup.players) for bot in (self.policy, *self.panel))
        main, *panel = (setup.policies[0] for setup in seated)
        return [self.adapted.get(players or self.setup.players, main), *panel]

    @cached_property
    def lists(self) -> list[Any]:
        """The priority lists that come with a game of `Rules`, and those that the study was given."""
        shipped = (name for name in self.setup.game.policy_names if name in self.setup.data.about.shipped)
        return [bot for bot in (*map(self.setup.policy, shipped), *self.bots()) if bot.listed]

    def adapt(self) -> None:
        """The policy as it was becomes the first of the panel."""
        before = self.policy
        self.adapted = {
            count: adapted(self.sampler, self.setup.seating(before, count)).policies[0] for count in self.counts
        }
        self.setup, self.panel = self.setup.seating(self.bots()[0], self.setup.players), [before, *self.panel]
        for count, bot in self.adapted.items():
            self.results.files[f"adapted-{count}.toml"] = policy_text(
                self.setup.game, bot, [f"Adapted at {count} players."]
            )

    def arena(self, policies: Sequence[Any], players: int | None = None, data: Any = None) -> Arena:
        return self.setup.game.arena(data or self.setup.data, players or self.setup.players, policies)

    def forecast(self, budgeted: float, precise: float = 0, slowness: float = 1) -> Forecast:
        finer = DEFAULT_PRECISION / 100 / self.sampler.precision
        return Forecast(budgeted * self.sampler.effort + precise * finer**2, slowness)

    def follow(self, steps: Sequence[Step], place: int = 0, among: int = 1) -> None:
        """The progress that is shown allows for its `place` `among` contexts with as many steps."""
        for number, (title, work, _) in enumerate(steps, 1 + place * len(steps)):
            if not self.stopped:
                self.sampler.progress.forecasts = [step.forecast(self) for step in steps] * among
                self.sampler.progress.begin(number, among * len(steps), title)
                work(self)
        for row in (row for table in self.results.entries.values() for row in table.rows if "bots" in row):
            row["bots"] = for_verdict(row["bots"], row.get("verdict", ""))
        self.results.games, self.results.capped = self.sampler.games, self.sampler.capped

    def run(self, players: int | None = None) -> Run:
        """Logged games, for what is observed and for examples."""
        players, sampler = players or self.setup.players, self.sampler
        if players not in self.runs:
            games = len(
                sampler.budget(self.scale * (LOGGED_GAMES if players == self.setup.players else LOGGED_ELSEWHERE))
            )
            setup, out = self.setup.seating(self.bots(players)[0], players), self.folder / RUNS / f"{players}-players"
            run = play_run(sampler.executor, setup, out, Order(min(games, MOST_LOGGED), sampler.seed), resume=True)
            sampler.count(run.games, sum(run.totals.caps.values()))
            self.runs[players] = run
        return self.runs[players]

    @cached_property
    def observed(self) -> dict[str, list[Row]]:
        """The tables of the main run."""
        return {name: records(table) for name, table in self.tables_of(self.run()).items()}

    def across(self, design: Callable[[Any], Experiment], deals: int) -> list[Means]:
        """The experiment that `design` makes of some data, on each draw of the stand-ins."""
        draws, deals = self.draws or (), max(round(deals * math.sqrt(self.sampler.effort)), FEWEST_IN_A_DRAW)
        return self.sampler.measure_each(lambda draw: design(draws[draw]), len(draws), deals, DRAWN) if draws else []

    def check(
        self,
        about: tuple[str, str],
        unit: str,
        claim: Claim,
        estimates: Sequence[Estimate],
        among: int = 1,
        drawn: Sequence[Estimate] = (),
        names: Sequence[str] = (),
        invented: bool = False,
    ) -> str:
        """Mark a claim about a topic and a subject, as one `among` so many, by its estimates under each bot.

        The main bot's comes first. `drawn` has an estimate for each draw of the stand-ins. Those vary a piece's
        numbers, but not what kind of thing it does, so a claim about an `invented` piece rests on them regardless.
        """
        searched, names = self.searched.get(about), names or [bot.name for bot in self.bots()]
        where, bots = {"topic": about[0], "subject": about[1], "unit": unit}, len(estimates) + bool(searched)
        outcomes = [claim.under(estimate, among, bots) for estimate in estimates]
        rows = (
            where | {"policy": name, "estimate": estimate, "claim": outcome}
            for name, estimate, outcome in zip(names, estimates, outcomes, strict=True)
        )
        self.results.add("robustness", ["topic", "subject", "policy"], {"estimate": BY_ROW}, rows)
        if searched:
            outcome = claim.under(searched, among, bots)
            differs = verdict(searched.less(estimates[0]).widened(among), 0, 0) == "outside"
            row = where | {"estimate": searched, "differs": differs, "claim": outcome}
            self.results.add("searching", ["topic", "subject"], {"estimate": BY_ROW}, [row])
            outcomes += [outcome] * (outcome == FAILS)  # it plays too few games to confirm a finding
        across = where | claim.across(drawn)
        if drawn:
            self.results.add("stand_ins", ["topic", "subject"], {"share": RATE}, [across])
        across_draws = HOLDS if self.draws is None else across["claim"]
        return mark(outcomes, FAILS if invented else across_draws) if estimates[0].n else "no data"

    def illustrate(self, topic: str, subject: str, run: Run, games: pl.DataFrame, highest: bool, what: str) -> None:
        """Keep the median and the extreme of these games by their `measure`. `what` describes one by its columns."""
        ranked = games.drop_nans("measure").sort("measure", "game", descending=[highest, False], maintain_order=True)
        # One freak game is often the extreme of everything, and is worth reading only once.
        shown = [row["game"] for row in self.results.rows("examples", run=run.folder.name)]
        unread = (index for index, game in enumerate(ranked["game"]) if game not in shown)
        picks = {"typical": len(ranked) // 2, "extreme": next(unread, 0)} if len(ranked) else {}
        rows = []
        for kind, index in picks.items():
            game, name = ranked.row(index, named=True), run.folder.name
            self.stories[f"{name}/{game['game']}"] = run.replay(game["game"]).lines
            where = {"run": name, "game": game["game"], "what": what.format_map(game)}
            rows.append({"topic": topic, "subject": subject, "kind": kind, **where})
        self.results.add("examples", ["topic", "subject", "kind"], {}, rows)


def adapting(setup: Setup, adapt: bool) -> list[Step]:
    if adapt:
        check_adaptable(setup)
    games = TRAININGS * setup.game.budgets.adapting
    return [
        Step("Adapting the bots", Context.adapt, lambda context: context.forecast(games * len(context.counts)))
    ] * adapt


def leads(run: Run) -> pl.DataFrame:
    """The seats of a run's finished games, each with its lead over the best of the others as `measure`."""
    score = pl.col("score")
    best, second = score.max().over("game"), score.top_k(2).min().over("game")
    seats = run.scan("players").filter(~pl.col("capped"))
    lead = score - pl.when(score == best).then(second).otherwise(best)
    lead = pl.col("lead") if "lead" in seats.collect_schema() else lead
    return seats.with_columns(measure=lead.cast(pl.Float64), player=pl.col("seat") + 1).collect()
