"""A race's policy as the kernel sees it. Worth is measured in Ordning Points."""

from typing import Annotated

from simcore.games.giants.rules.codes import BONUSES, COMMANDS, RACES
from simcore.games.giants.rules.limits import LANES, MAX_DICE, MAX_REGIONS
from simcore.kernel.records import Record
from simcore.kernel.search import Seat


class Weights(Record):
    """`weights.py` explains each."""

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
    focus: float
    foresight: float
    exposure: float
    spent_attack: float
    sanctuary: float
    crowding: float
    leader: float
    easy_prey: float
    bounty: float
    aggression: float
    walk_in: float
    spell_edge: float
    spell_fear: float
    raid: float
    sturdy: float
    modest: float
    waiting: float
    haste: float
    last_stand: float
    finishing: float
    last_attack: float


class Average(Record):
    """What one die shows."""

    hits: float
    blocks: float
    arcane: float
    variance: float  # of its hits


class Policy(Record):
    random: bool
    weights: Weights
    favour: Annotated[list[float], COMMANDS]
    cards: Annotated[list[float], LANES]  # each card's worth apart from any event
    bonuses: Annotated[list[float], BONUSES]  # the worth of one point of each
    forces: Annotated[list[float], MAX_DICE + 1]  # each number of dice, as a share of the most
    dice: Annotated[list[Average], RACES + 1]
    fading: Annotated[
        list[Annotated[list[float], LANES]], MAX_REGIONS
    ]  # the share of a goal's pull felt in each region


class Policies(Record):
    """One policy's way of playing each race. The NPC races are played by the untrained heuristic."""

    races: Annotated[list[Policy], RACES]


class Seating(Record):
    races: Annotated[list[Seat], RACES]
