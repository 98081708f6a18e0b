"""Plays experiments: on a fixed budget, or until their estimates are precise enough."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypedDict, TypeVar

import numpy as np

from analysis.progress import Progress, Status
from analysis.stats.jackknife import GROUPS, Array, Collection, Means, Sample, means_of
from analysis.store.unfinished import Checkpoint, Checkpoints
from analysis.summary import DEFAULT_TOLERANCE, check_tolerance
from simcore.arena import Arena, Match
from simcore.problems import refuse
from simcore.runs.executors import Executor
from simcore.runs.runner import DEFAULT_SEED, check_batch, open_executor

T = TypeVar("T")

DEFAULT_PRECISION, QUICK_PRECISION = 1.0, 3.0
QUICK_EFFORT = 0.08
FINEST, COARSEST = 0.05, 50
LEAST_EFFORT, MOST_EFFORT = 0.001, 100

FRESH = 1 << 48  # deals from here on confirm what a search found; training has its own, lower down
FEWEST_DEALS = 20  # on a budget
FIRST_LOOK = GROUPS  # deals, before any interval is believed
LONGEST_STRIDE, SHORTEST_STRIDE = 4, 1.02  # by which the deals grow between looks
SETTLING = 0.25  # the share of the parts still in play that the next look is to settle
PIECES = 4  # of an arena's chunk, so that the threads finish a short experiment together


Name = tuple[Any, ...]  # of a checkpoint: a word, and then the data, bots and settings that were measured


class Played(NamedTuple):
    observations: Array  # a row for each deal
    games: int
    capped: int


class Experiment(NamedTuple):
    name: Name
    play: Callable[[range], Played]  # is called on any thread or worker, so it must not refer to the sampler
    chunk: int  # deals

    def narrowed(self, columns: slice) -> "Experiment":
        def play(deals: range) -> Played:
            played = self.play(deals)
            return played._replace(observations=played.observations[:, columns])

        return Experiment((*self.name, columns.start, columns.stop), play, self.chunk)

    def spread(self, columns: Sequence[int], count: int) -> "Experiment":
        """With its observations in these of so many columns, and nothing observed in the others."""

        def play(deals: range) -> Played:
            played = self.play(deals)
            seen = np.full((len(deals), count, *played.observations.shape[2:]), np.nan)
            seen[:, columns] = played.observations
            return played._replace(observations=seen)

        return Experiment((*self.name, list(columns), count), play, self.chunk)


class Arm(NamedTuple):
    arena: Arena
    line_up: tuple[int, ...]


class Scores(NamedTuple):
    """By deal, arm and side, with NaN for a capped game."""

    wins: Array
    points: Array  # a lone player's are the lead over the game's own


@dataclass
class Sampler:
    """What it measures depends on the seed, and not on the executor."""

    seed: int
    executor: Executor
    precision: float  # as a fraction, like the tolerance
    tolerance: float
    effort: float  # scales every fixed budget
    progress: Progress = field(default_factory=Progress)
    games: int = 0
    capped: int = 0
    checkpoints: Checkpoints = field(default_factory=Checkpoints)

    def count(self, games: int, capped: int, played: bool = True) -> None:
        self.games, self.capped = self.games + games, self.capped + capped
        self.progress.reach(self.games, played)

    def budget(self, deals: float, fresh: int = 0, fewest: int = FEWEST_DEALS) -> range:
        """This many deals at the usual effort. Each number for `fresh` gives deals that no other has."""
        return range(fresh * FRESH, fresh * FRESH + max(round(deals * self.effort), fewest))

    def each(self, play: Callable[[T], Played], jobs: Iterable[T]) -> Generator[Array, None, None]:
        with closing(self.executor.in_order(play, jobs)) as results:
            for played in results:
                self.count(played.games, played.capped)
                yield played.observations

    def collect(self, name: Name, play: Callable[[int], Played], jobs: range) -> Array:
        """A row for each job."""
        collection = Collection()
        self._fill((*name, jobs), collection, play, jobs, lambda job: job)
        return np.array(collection.rows)

    def measure_each(self, experiments: Callable[[int], Experiment], count: int, deals: int, fresh: int) -> list[Means]:
        """Many small experiments side by side, each on deals of its own. They are made only as they are needed."""

        def job(number: int) -> tuple[Experiment, range]:
            first = fresh * FRESH + number * deals
            return experiments(number), range(first, first + deals)

        collection = Collection()
        self._fill(
            (*experiments(0).name, count, deals, fresh), collection, lambda job: job[0].play(job[1]), range(count), job
        )
        return list(map(means_of, collection.rows))

    def measure(self, experiment: Experiment, deals: range, sample: Sample | None = None) -> Means:
        sample, (name, play, chunk) = sample or Sample(), experiment
        self._fill(
            (*name, deals), sample, play, deals[::chunk], lambda first: range(first, min(first + chunk, deals.stop))
        )
        return sample.means()

    def _fill(
        self,
        name: Name,
        kept: Sample | Collection,
        play: Callable[[T], Played],
        numbers: range,
        job: Callable[[int], T],
    ) -> None:
        checkpoint, done = self.checkpoints.named(*name), 0
        if noted := self.recall(checkpoint):
            kept.restore(noted)
            done = int(noted["jobs"])
        with closing(self.each(play, map(job, numbers[done:]))) as results:
            for jobs, observations in enumerate(results, done + 1):
                kept.add(observations)
                if checkpoint.is_due(finished=jobs == len(numbers)):
                    self.note(checkpoint, jobs=jobs, **kept.state())

    def note(self, checkpoint: Checkpoint, **arrays: Any) -> None:
        checkpoint.write(games=self.games, capped=self.capped, **arrays)

    def recall(self, checkpoint: Checkpoint) -> dict[str, Any]:
        """What was noted there before an interruption. Its games count as played."""
        if noted := checkpoint.read():
            self.count(int(noted["games"]) - self.games, int(noted["capped"]) - self.capped, played=False)
        return noted

    def measure_precisely(self, experiment: Experiment, width: Callable[[Means], float], fresh: int = 0) -> Means:
        """Play until `width`, the widest half-width that matters, is within the precision."""
        return self.measure_each_precisely(lambda _: experiment, 1, lambda means: np.array([width(means)]), fresh)

    def measure_each_precisely(
        self,
        experiment: Callable[[Sequence[int]], Experiment],
        count: int,
        widths: Callable[[Means], Array],
        fresh: int = 0,
    ) -> Means:
        """Play each of so many parts until its own half-width is within the precision.

        `experiment` plays the parts that it is given, and observes nothing of the others. A part stops on precision
        alone. Looking at whether an effect is significant would bias the intervals.
        """
        # A rare event that has not been seen yet has no variance. So many deals bound it, by the rule of three.
        fewest = max(FIRST_LOOK, math.ceil(3 / self.precision))
        sample, first, wanted, playing = Sample(), fresh * FRESH, fewest, np.arange(count)
        while True:
            means = self.measure(experiment(playing.tolist()), range(first + sample.deals, first + wanted), sample)
            needs = (widths(means)[playing] / self.precision) ** 2
            if not (short := needs > 1).any():
                return means
            stride = np.clip(np.quantile(needs[short], SETTLING, method="lower"), SHORTEST_STRIDE, LONGEST_STRIDE)
            seen = means.n.reshape(count, -1).min(axis=1)[playing]
            playing, wanted = playing[short | (seen < fewest)], math.ceil(wanted * stride)

    def contest(self, name: Name, arms: Sequence[Arm], observe: Callable[[Scores], Array]) -> Experiment:
        """Every arm on the same deals. Arms that are alike are played once."""
        seed, distinct = self.seed, list(dict.fromkeys(arms))
        places = [distinct.index(arm) for arm in arms]

        def play(deals: range) -> Played:
            outcomes = [arena.outcomes(seed, Match(line_up, deals)) for arena, line_up in distinct]
            columns = zip(
                *((each.wins, each.scores if each.leads is None else each.leads, each.capped) for each in outcomes),
                strict=True,
            )
            wins, points, capped = (np.stack(column, axis=1) for column in columns)
            scores = Scores(*(np.where(capped[..., None], np.nan, part)[:, places] for part in (wins, points)))
            return Played(observe(scores), capped.size, int(capped.sum()))

        return Experiment((*name, arms), play, chunk_of(distinct))


def lengths(sampler: Sampler, arena: Arena) -> Experiment:
    """With the arena's first policy in every seat: each side's win, then each one's score, and last the rounds."""
    seed, line_up = sampler.seed, (0,) * arena.players

    def play(deals: range) -> Played:
        outcomes = arena.outcomes(seed, Match(line_up, deals))
        seen = np.where(
            outcomes.capped[:, None], np.nan, np.column_stack([outcomes.wins, outcomes.scores, outcomes.rounds])
        )
        return Played(seen, len(deals), int(outcomes.capped.sum()))

    return Experiment(("lengths", arena), play, chunk_of([Arm(arena, line_up)]))


def chunk_of(arms: Sequence[Arm]) -> int:
    games = min(arena.games_per_chunk(line_up) for arena, line_up in arms)
    # Below a hundredth of a chunk, calling the kernel takes about as long as playing.
    return max(games // (PIECES * len(arms)), games // 100, 1)


class Sampling(TypedDict, total=False):
    """The options of every study and experiment. The precision and the tolerance are in percent of games."""

    precision: float | None
    tolerance: float
    quick: bool
    effort: float | None
    seed: int
    threads: int | None
    cluster: str | None
    progress: Callable[[Status], None] | None


def open_sampler(
    precision: float | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    quick: bool = False,
    effort: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    progress: Callable[[Status], None] | None = None,
) -> Sampler:
    if precision is None:
        precision = QUICK_PRECISION if quick else DEFAULT_PRECISION
    if effort is None:
        effort = QUICK_EFFORT if quick else 1.0
    if not FINEST <= precision <= COARSEST:
        raise refuse("--precision", f"must be from {FINEST} to {COARSEST} percent of games, not {precision:g}")
    if not LEAST_EFFORT <= effort <= MOST_EFFORT:
        raise refuse("--effort", f"must be from {LEAST_EFFORT} to {MOST_EFFORT}, not {effort:g}")
    check_tolerance(tolerance)
    check_batch(1, seed)
    return Sampler(seed, open_executor(threads, cluster), precision / 100, tolerance / 100, effort, Progress(progress))
