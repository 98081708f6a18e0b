"""Finds a game by what the user typed, or by what a folder stored."""

from importlib import import_module
from typing import Any, cast

from simcore.game import Game
from simcore.games import BUILT_IN
from simcore.problems import fold


def find_game(name: str) -> Game:
    """A built-in name, an installed entry point, or the path of a Python file."""
    if fold(name) in BUILT_IN:
        return cast(Game, import_module(f"simcore.games.{fold(name)}.game").GAME)
    from simcore.generic.game import GenericGame

    return GenericGame.named(name)


def stored_game(name: str, data: Any) -> Game:
    """It loads no code from outside the toolkit."""
    if name in BUILT_IN:
        return find_game(name)
    from simcore.generic.game import Data, GenericGame

    return GenericGame(Data.model_validate(data).about)
