"""A race's policy as the kernel sees it. Worth is measured in Ordning Points."""

from typing import Annotated

from simcore.giants.kernel.codes import BONUSES, RACES
from simcore.giants.kernel.limits import MAX_CARDS, MAX_REGIONS
from simcore.kernel.records import Record


class Weights(Record):
    """`builtin/heuristic.toml` explains each."""

    special_event: float
    universal_event: float
    reward: float
    resource: float
    spell: float
    recruit_point: float
    story_token: float
    rivalry: float
    casualty: float
    wound: float
    region: float
    restlessness: float
    muster: float
    prey: float
    caution: float
    nearness: float
    fading: float
    toll: float
    effort: float
    patience: float
    preparation: float
    rest: float
    hit: float
    block: float
    lasting: float


class Average(Record):
    """What one die shows."""

    hits: float
    blocks: float
    arcane: float
    variance: float  # of its hits


class Policy(Record):
    random: bool
    weights: Weights
    cards: Annotated[list[float], MAX_CARDS]  # each card's worth apart from any event
    bonuses: Annotated[list[float], BONUSES]  # the worth of one point of each
    fading: Annotated[list[float], MAX_REGIONS]  # the share of a goal's pull that is felt at each distance
    dice: Annotated[list[Average], RACES + 1]
