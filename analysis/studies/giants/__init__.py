"""The part of a study that belongs to Assault of the Giants."""

from analysis.studies.giants import cards, causes, races, unknowns
from analysis.studies.inquiry import Step

PANEL = ("tuned", "warlike", "heuristic", "tuned:errors=10%")
SCALE = 0.3  # a game takes ten times as long as one of Ascension

STEPS = [
    Step("Races", races.measure),
    Step("Abilities", causes.measure_parts),
    Step("Neighbours", causes.measure_neighbours),
    Step("Resources and spells", cards.measure),
    Step("Unknown values", unknowns.measure),
]
