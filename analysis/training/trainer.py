"""What a training is asked to do, checked before any game."""

import logging
import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import polars as pl

from analysis.duels import Duel, compare, line_ups_in_duel
from analysis.hooks import hooks_of
from analysis.stats.wording import percent, plural, points
from analysis.training.adapting import FEWEST_GAMES, is_trainable
from simcore.arena import GAMES_A_ROLLOUT, Progress
from simcore.inputs.files import save, writable
from simcore.inputs.values import key_of
from simcore.policies import DEFAULT_POLICY, SETTING, UNTRAINED
from simcore.problems import InputError, fold, listing, quoted, refuse, unknown
from simcore.runs.caps import FIRST_GAMES, count_caps, diagnose
from simcore.runs.runner import DEFAULT_SEED, check_batch, open_executor
from simcore.setups import FileName, Setup, each
from simcore.training.policy_text import policy_text
from simcore.training.stages import STAGES, plan_for, train_in_stages
from simcore.training.tournament import FIRST_TRAINING_DEAL, Tournament, TrainingPlan

log = logging.getLogger("evenhand")


def make_plan(
    setup: Setup, start: FileName | None, against: FileName | None, style: str | None, races: Iterable[str], games: int
) -> TrainingPlan:
    game = setup.game
    if games < FEWEST_GAMES:
        raise refuse("--games", f"training needs at least {FEWEST_GAMES:,} games, not {games:,}")
    if style is not None and fold(style) not in setup.styles:
        raise refuse("--style", unknown("style", style, setup.styles))
    policy = setup.policy(start or style or DEFAULT_POLICY)
    if not is_trainable(setup, policy):
        cause = "is not a plain policy of weights. Lists, random play, errors and search have nothing to train"
        raise refuse("--from", f"{quoted(policy.name)} {cause}")
    plan = plan_for(game, setup.data, setup.players, policy, games, style and fold(style), _roles(setup, each(races)))
    if not plan.spaces:
        raise refuse("train", "no feature differs between two moves, so there is nothing to learn")
    opponent = None if against is None else setup.policy(against)
    if opponent and opponent.rollouts:
        log.warning(
            "Against %s, training is some %s times slower.", opponent.name, f"{GAMES_A_ROLLOUT * opponent.rollouts:,}"
        )
    return replace(plan, opponent=opponent)


def _roles(setup: Setup, races: list[str]) -> list[str]:
    roles = list(dict.fromkeys(setup.game.roles(setup.data, setup.players)))
    if races and not setup.unequal:
        raise refuse("--race", f"{setup.game.name} has no races")
    for race in races:
        if key_of(race) not in roles:
            raise refuse("--race", f"among {setup.players} players {unknown('race', race, roles)}")
    return [role for role in roles if not races or role in map(key_of, races)]


def check_destination(setup: Setup, path: Path, overwrite: bool) -> None:
    if path.suffix.lower() != ".toml":
        raise refuse(path, "the name must end in .toml")
    if SETTING.fullmatch(str(path)):
        raise refuse(path, "would be read as a policy with a setting. Choose a name without a colon")
    if not os.path.lexists(path):
        return
    if not overwrite:
        raise refuse(path, "already exists. Choose another name, or pass --overwrite")
    try:
        of_weights = setup.policy(path).style in (UNTRAINED, *setup.styles)
    except InputError:
        of_weights = False
    if not of_weights:
        raise refuse(path, f"is not a file of weights for {setup.game.name}, so --overwrite leaves it alone")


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
    games, path = setup.game.budgets.training if games is None else games, Path(out)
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
    with open_executor(threads, cluster) as executor, record.noting_interruption():
        tournament = Tournament(setup.game, setup.data, setup.players, plan, seed, executor, tell)
        for stage, best in enumerate(train_in_stages(tournament, plan, list(map(setup.policy, setup.game.partners)))):
            # An earlier file is kept until there is something to put in its place.
            if stage or not os.path.lexists(path):
                record.save(best, f"Unfinished: this is the best policy after {stage} of {STAGES} stages.")
        fresh = range(FIRST_CONFIRMING_DEAL, FIRST_CONFIRMING_DEAL + deals)
        best = best.model_copy(update={"name": setup.policy(path).name})
        rival = plan.opponent or plan.start
        duel = compare(setup, best, rival, fresh, seed, executor, lambda done, _: tell(games, done))
    likes = _likes(setup, best)
    record.save(best, _confirmed(duel, plan), ["", *likes])
    style = plan.style if plan.style in setup.styles else None
    return Training(str(out), plan.start.name, style, tournament.played, duel, likes)


def _check_games_end(setup: Setup, seed: int) -> None:
    """A capped game teaches nothing."""
    if count_caps(setup, seed, FIRST_GAMES).total() == FIRST_GAMES:
        raise refuse("train", f"no game ends, so there is nothing to learn from. {diagnose(setup, seed).cause}")


@dataclass
class _Record:
    """The policy file, which says how it came about."""

    setup: Setup
    plan: TrainingPlan
    path: Path
    command: str | None
    saved: bool = False

    def save(self, policy: Any, status: str, more: Sequence[str] = ()) -> None:
        game, head = self.setup.game, list(self._origin())
        with writable(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            save(
                self.path,
                policy_text(game, policy, [*head, status, *game.notices(self.setup.data)[:1], *more]).encode(),
            )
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
        plan, changed = self.plan, len(self.setup.differences())
        against = f" against {plan.opponent.name}" if plan.opponent else ""
        changes = f", with {changed} of the game's parts changed" if changed else ""
        trained = f"trained at {plural(self.setup.players, 'player')} from {plan.start.name}"
        yield f"A policy for {self.setup.edition.title}, {trained}{against}{changes}."
        if plan.style in self.setup.styles:
            yield f"Its style is {plan.style}: {self.setup.styles[plan.style].constraint}."
        if self.command:
            yield f"Made by: {self.command}"


def _confirmed(duel: Duel, plan: TrainingPlan) -> str:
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
    sentences = hooks_of(setup.game).likes(tables, setup.data)
    return [f"What it likes, from {len(chunk.games):,} games against itself:", *sentences] if sentences else []
