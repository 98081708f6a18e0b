"""Balance studies and experiments, estimates from the logs of a run, matches between policies, and training."""

from importlib import import_module
from typing import TYPE_CHECKING

from simcore.games import BUILT_IN
from simcore.lazy import lazy_names

if TYPE_CHECKING:
    from analysis.duels import duel as duel
    from analysis.experiments.balancing import balance as balance
    from analysis.experiments.sweeps import sweep as sweep
    from analysis.experiments.variants import Variant as Variant
    from analysis.experiments.whatifs import whatif as whatif
    from analysis.ladders import ladder as ladder
    from analysis.playtesting.comparing import playtests as playtests
    from analysis.run_tables import tables as tables
    from analysis.stats.estimates import Estimate as Estimate
    from analysis.store.folder import Study as Study
    from analysis.studies.comparing import compare as compare
    from analysis.studies.running import study as study
    from analysis.studies.valuing import cards as cards
    from analysis.summary import summarize as summarize
    from analysis.training.trainer import train as train

_HOMES = {
    "Estimate": "stats.estimates",
    "Study": "store.folder",
    "Variant": "experiments.variants",
    "balance": "experiments.balancing",
    "sweep": "experiments.sweeps",
    "whatif": "experiments.whatifs",
    "cards": "studies.valuing",
    "compare": "studies.comparing",
    "duel": "duels",
    "study": "studies.running",
    "ladder": "ladders",
    "playtests": "playtesting.comparing",
    "summarize": "summary",
    "tables": "run_tables",
    "train": "training.trainer",
} | {
    name: f"games.{game}.{module}"
    for game in BUILT_IN
    for name, module in getattr(import_module(f"analysis.games.{game}"), "PUBLIC", {}).items()
}
__all__ = sorted(_HOMES)
__getattr__ = lazy_names(__name__, _HOMES)
