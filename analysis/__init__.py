"""Balance studies and experiments, estimates from the logs of a run, matches between policies, and training."""

from typing import TYPE_CHECKING

from simcore.lazy import lazy_names

if TYPE_CHECKING:
    from analysis.duels import duel
    from analysis.estimates import Estimate
    from analysis.experiments.balancing import balance
    from analysis.experiments.sweeps import sweep
    from analysis.experiments.variants import Variant
    from analysis.experiments.whatifs import whatif
    from analysis.ladders import ladder
    from analysis.results import tables
    from analysis.stored import Study
    from analysis.studies.ascension.atlas import atlas
    from analysis.studies.ascension.pricing import cards
    from analysis.studies.comparing import compare
    from analysis.studies.conduct import study
    from analysis.summary import summarize
    from analysis.training.trainer import train

__all__ = [
    "Estimate",
    "Study",
    "Variant",
    "atlas",
    "balance",
    "cards",
    "compare",
    "duel",
    "ladder",
    "study",
    "summarize",
    "sweep",
    "tables",
    "train",
    "whatif",
]

_HOMES = {
    "Estimate": "estimates",
    "Study": "stored",
    "Variant": "experiments.variants",
    "atlas": "studies.ascension.atlas",
    "balance": "experiments.balancing",
    "sweep": "experiments.sweeps",
    "whatif": "experiments.whatifs",
    "cards": "studies.ascension.pricing",
    "compare": "studies.comparing",
    "duel": "duels",
    "study": "studies.conduct",
    "ladder": "ladders",
    "summarize": "summary",
    "tables": "results",
    "train": "training.trainer",
}
__getattr__ = lazy_names(__name__, _HOMES)
