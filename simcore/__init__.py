"""Games, their data and policies, and batches of them played into run folders."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simcore.problems import InputError
    from simcore.runner import simulate
    from simcore.runs import Run
    from simcore.setups import Setup, load

__all__ = ["InputError", "Run", "Setup", "load", "simulate"]

_HOMES = {"InputError": "problems", "Run": "runs", "Setup": "setups", "load": "setups", "simulate": "runner"}


def __getattr__(name: str) -> Any:
    # Imported on first use, so that a command pays only for the libraries that it needs.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"simcore.{_HOMES[name]}"), name)
