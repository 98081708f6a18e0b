"""`train`: plans a training, keeps its best policy on disk as it goes, and confirms the result."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from analysis.duels import Duel, compare, line_ups_in_duel
from analysis.training.coach import STAGES, coach
from analysis.training.plans import Plan, check_destination, make_plan, module_of
from analysis.training.sparring import FIRST_TRAINING_DEAL, Sparring
from analysis.wording import percent, plural, points
from simcore.caps import FIRST_GAMES, count_caps, diagnose
from simcore.crews import hire
from simcore.inputs.files import writable
from simcore.matches import Progress
from simcore.policy_writing import write_policy
from simcore.problems import listing, refuse
from simcore.runner import DEFAULT_SEED, check_batch
from simcore.setups import FileName, Setup

log = logging.getLogger("evenhand")

FIRST_CONFIRMING_DEAL = 2 * FIRST_TRAINING_DEAL
CONFIRMING_SHARE = 0.1  # of the training's games, and on top of them
MOST_CONFIRMING_DEALS = 20_000


@dataclass(frozen=True)
class Training:
    out: str
    start: str
    style: str | None
    games: int  # played in training
    confirmation: Duel  # against the opponent or else the start, on deals that the training never saw
    likes: list[str]


def train(
    setup: Setup,
    *,
    out: FileName,
    start: FileName | None = None,
    against: FileName | None = None,
    style: str | None = None,
    races: Iterable[str] = (),
    games: int | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    overwrite: bool = False,
    progress: Progress | None = None,
    command: str | None = None,
) -> Training:
    """Fit a policy to the setup's game and write it to `out`. It depends on these arguments, but not on who plays.

    `start` is `tuned` by default, or the built-in policy of the `style`. With `against`, the result is a best
    response to that policy. `command` is cited in the file. After an interruption `out` holds the best so far.
    """
    games, path = module_of(setup).REGIMEN.games if games is None else games, Path(out)
    check_batch(games, seed)
    plan = make_plan(setup, start, against, style, races, games)
    check_destination(setup, path, overwrite)
    _check_games_end(setup.seating(plan.start, setup.players), seed)
    deals = min(max(int(games * CONFIRMING_SHARE) // line_ups_in_duel(setup), 1), MOST_CONFIRMING_DEALS)
    confirming = deals * line_ups_in_duel(setup)

    def tell(trained: int, confirmed: int = 0) -> None:
        if progress:
            progress(min(trained, games) + confirmed, games + confirming)

    record = _Record(setup, plan, path, command)
    with hire(threads, cluster) as crew, record.noting_interruption():
        sparring = Sparring(setup, list(plan.spaces), plan.opponent is not None, seed, crew, tell)
        for stage, best in enumerate(coach(sparring, plan)):
            # An earlier file is kept until there is something to put in its place.
            if stage or not os.path.lexists(path):
                record.save(best, f"Unfinished: this is the best policy after {stage} of {STAGES} stages.")
        fresh = range(FIRST_CONFIRMING_DEAL, FIRST_CONFIRMING_DEAL + deals)
        best = best.model_copy(update={"name": setup.policy(path).name})
        rival = plan.opponent or plan.start
        duel = compare(setup, best, rival, fresh, seed, crew, lambda done, _: tell(games, done))
    likes = _likes(setup, best)
    record.save(best, _confirmed(duel, plan), ["", *likes])
    style = plan.style if plan.style in setup.game.styles else None
    return Training(str(out), plan.start.name, style, sparring.played, duel, likes)


def _check_games_end(setup: Setup, seed: int) -> None:
    """A capped game teaches nothing."""
    if count_caps(setup, seed, FIRST_GAMES).total() == FIRST_GAMES:
        raise refuse("train", f"no game ends, so there is nothing to learn from. {diagnose(setup, seed).cause}")


@dataclass
class _Record:
    """The policy file, which says how it came about."""

    setup: Setup
    plan: Plan
    path: Path
    command: str | None
    saved: bool = False

    def save(self, policy: Any, status: str, more: Sequence[str] = ()) -> None:
        game, head = self.setup.game, list(self._origin())
        with writable(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            write_policy(self.path, game, policy, [*head, status, *game.notices(self.setup.data)[:1], *more])
        self.saved = True

    @contextmanager
    def noting_interruption(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            if self.saved:
                log.info("Interrupted. %s holds the best policy so far.", self.path)
            raise

    def _origin(self) -> Iterator[str]:
        game, plan, changed = self.setup.game, self.plan, len(self.setup.differences())
        against = f" against {plan.opponent.name}" if plan.opponent else ""
        changes = f", with {changed} of the game's parts changed" if changed else ""
        trained = f"trained at {plural(self.setup.players, 'player')} from {plan.start.name}"
        yield f"A policy for {self.setup.edition.title}, {trained}{against}{changes}."
        if plan.style in game.styles:
            yield f"Its style is {plan.style}: {game.styles[plan.style].constraint}."
        if self.command:
            yield f"Made by: {self.command}"


def _confirmed(duel: Duel, plan: Plan) -> str:
    gains = [f"{side.name} {points(side.gain)}" for side in duel.sides if side.gain and side.name in plan.spaces]
    if duel.cap_cause:
        return f"It cannot be judged: {duel.capped:,} of {duel.games:,} fresh games did not finish. {duel.cap_cause}"
    if duel.players == 1:
        return f"In {duel.games:,} fresh games it won {percent(duel.win)}, and {duel.b} {duel.fair:.1%}."
    return (
        f"In {duel.games:,} fresh games, one seat of it among seats of {duel.b} won {percent(duel.win)}, where "
        f"{duel.fair:.1%} is even." + (f" Win rate gained: {listing(gains)}." if gains else "")
    )


def _likes(setup: Setup, policy: Any) -> list[str]:
    """What the policy is seen to do when it plays itself."""
    engine = setup.game.engine(setup.data, [policy] * setup.players)
    chunk = engine.play(DEFAULT_SEED, range(engine.games_per_chunk))
    tables = {name: pl.from_arrow(table) for name, table in chunk.tables.items()}
    sentences = module_of(setup).likes(tables, setup.data)
    return [f"What it likes, from {len(chunk.games):,} games against itself:", *sentences]
