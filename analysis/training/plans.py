"""What a training is asked to do, checked before any game."""

import logging
import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from analysis.duels import has_races
from analysis.training.space import Space
from simcore.matches import GAMES_A_ROLLOUT
from simcore.policies import DEFAULT_POLICY, SETTING, UNTRAINED
from simcore.problems import InputError, fold, quoted, refuse, unknown
from simcore.setups import FileName, Setup, each

log = logging.getLogger("evenhand")

FEWEST_GAMES = 10_000


class Regimen(NamedTuple):
    """What suits a game. A smaller budget gets fewer generations, and then fewer candidates."""

    games: int
    candidates: int  # in a generation
    generations: int  # in a stage
    partners: tuple[str, ...]  # the untrained policies in the pool
    adapting: int  # games, for each of the short trainings that adapt a policy to a changed game


def module_of(setup: Setup) -> ModuleType:
    """The game's own module, with its REGIMEN and `likes`."""
    return import_module(f"analysis.training.{setup.game.name}")


@dataclass(frozen=True)
class Plan:
    start: Any
    style: str
    spaces: dict[str, Space]  # for each role that is to learn
    opponent: Any | None
    games: int
    generations: int | None = None  # in a stage, if fewer than the game's usual


def make_plan(
    setup: Setup, start: FileName | None, against: FileName | None, style: str | None, races: Iterable[str], games: int
) -> Plan:
    game = setup.game
    if games < FEWEST_GAMES:
        raise refuse("--games", f"training needs at least {FEWEST_GAMES:,} games, not {games:,}")
    if style is not None and fold(style) not in game.styles:
        raise refuse("--style", unknown("style", style, game.styles))
    policy = setup.policy(start or style or DEFAULT_POLICY)
    if not is_trainable(setup, policy):
        cause = "is not a plain policy of weights. Lists, random play, errors and search have nothing to train"
        raise refuse("--from", f"{quoted(policy.name)} {cause}")
    plan = plan_for(setup, policy, games, fold(style) if style else policy.style, each(races))
    opponent = None if against is None else setup.policy(against)
    if opponent and opponent.rollouts:
        log.warning(
            "Against %s, training is some %s times slower.", opponent.name, f"{GAMES_A_ROLLOUT * opponent.rollouts:,}"
        )
    return replace(plan, opponent=opponent)


def is_trainable(setup: Setup, policy: Any) -> bool:
    return policy.style in (UNTRAINED, *setup.game.styles) and not (policy.errors or policy.rollouts)


def plan_for(setup: Setup, policy: Any, games: int, style: str | None = None, races: Iterable[str] = ()) -> Plan:
    game, style = setup.game, style or policy.style
    idle = game.idle_weights(setup.data)
    ranges = {name: (weight.low, weight.high) for name, weight in game.weights.items() if name not in idle}
    ranges |= game.styles[style].ranges if style in game.styles else {}
    spaces = {role: Space(ranges, policy.tables[role]) for role in _roles(setup, list(races))}
    return Plan(policy, style, spaces, None, games)


def _roles(setup: Setup, races: list[str]) -> list[str]:
    roles = list(dict.fromkeys(setup.game.roles(setup.data, setup.players)))
    if races and not has_races(setup):
        raise refuse("--race", f"{setup.game.name} has no races")
    for race in races:
        if fold(race) not in roles:
            raise refuse("--race", f"among {setup.players} players {unknown('race', race, roles)}")
    return [role for role in roles if not races or role in map(fold, races)]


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
        of_weights = setup.policy(path).style in (UNTRAINED, *setup.game.styles)
    except InputError:
        of_weights = False
    if not of_weights:
        raise refuse(path, f"is not a file of weights for {setup.game.name}, so --overwrite leaves it alone")
