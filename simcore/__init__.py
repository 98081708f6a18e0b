"""Games, their data and policies, and batches of them played into run folders."""

from typing import TYPE_CHECKING

from simcore.lazy import lazy_names

if TYPE_CHECKING:
    from simcore.problems import InputError
    from simcore.runs.run import Run
    from simcore.runs.runner import simulate
    from simcore.setups import Setup, load

__all__ = ["InputError", "Run", "Setup", "load", "simulate"]

_HOMES = {"InputError": "problems", "Run": "runs.run", "simulate": "runs.runner", "Setup": "setups", "load": "setups"}
__getattr__ = lazy_names(__name__, _HOMES)
