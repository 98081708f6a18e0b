"""Options that always come together, declared once and handed to a command as one argument."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

import simcore
from cli import options
from cli.terminal import tell_game
from simcore.problems import InputError, Problem


@dataclass
class Edition:
    sets: options.Sets = None
    mode: options.Mode = None
    data: options.DataFiles = None
    changes: options.Changes = None

    def load(self, game: str, **seating: Any) -> "simcore.Setup":
        setup = simcore.load(game, **vars(self), **seating)
        if self.data or self.changes:
            tell_game(setup)
        return setup

    def load_each_set(self, game: str, **seating: Any) -> "list[simcore.Setup]":
        """An edit may suit one set and not another, so an error says which."""
        from simcore.registry import find_game

        setups = []
        for code in find_game(game).sets(self.sets or ()):
            try:
                setups.append(replace(self, sets=[code]).load(game, **seating))
            except InputError as error:
                placed = (Problem(f"{problem.place}, in the set {code}", problem.cause) for problem in error.problems)
                raise InputError(*placed) from None
        return setups


@dataclass
class Budget:
    quick: options.Quick = False
    precision: options.Precision = None
    tolerance: options.Tolerance = 2.0
    effort: options.Effort = None


@dataclass
class Playing:
    seed: options.Seed = 0
    threads: options.Threads = None
    cluster: options.Cluster = None


GROUPS = (Edition, Budget, Playing)


def spread(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it, with each group's options in that group's place."""
    own = inspect.signature(command).parameters.values()
    groups = {each.name: inspect.signature(each.annotation).parameters for each in own if each.annotation in GROUPS}
    flat = [part for each in own for part in (groups[each.name].values() if each.name in groups else [each])]

    @wraps(command)
    def gathered(**given: Any) -> None:
        for each in (each for each in own if each.name in groups):
            given[each.name] = each.annotation(**{name: given.pop(name) for name in groups[each.name]})
        command(**given)

    gathered.__annotations__ = {each.name: each.annotation for each in flat}
    gathered.__signature__ = inspect.Signature([each.replace(kind=each.KEYWORD_ONLY) for each in flat])  # type: ignore[attr-defined]
    return gathered
