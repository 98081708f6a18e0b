"""Balance studies, estimates from the logs of a run, matches between policies, and training."""

from typing import TYPE_CHECKING

from simcore.lazy import lazy_names

if TYPE_CHECKING:
    from analysis.duels import duel
    from analysis.estimates import Estimate
    from analysis.ladders import ladder
    from analysis.results import tables
    from analysis.stored import Study
    from analysis.studies.ascension.pricing import cards
    from analysis.studies.comparing import compare
    from analysis.studies.conduct import study
    from analysis.summary import summarize
    from analysis.training.trainer import train

__all__ = ["Estimate", "Study", "cards", "compare", "duel", "ladder", "study", "summarize", "tables", "train"]

_HOMES = {
    "Estimate": "estimates",
    "Study": "stored",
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
