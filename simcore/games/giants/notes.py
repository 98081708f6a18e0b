"""What a policy remembers. It lies in the game's record so that a fork copies it, and the rules never read it."""

from typing import Annotated

from simcore.games.giants.rules import limits
from simcore.games.giants.rules.codes import COMMANDS, RACES
from simcore.kernel.records import Record


class Intent(Record):
    """The best first use of a command, and its value."""

    budget: int  # for which it was worked out
    value: float
    which: int
    where: int
    army: int


class Plan(Record):
    """A policy's view of its goals, kept from its last turn."""

    story_token: float
    progress: float  # the share of the points that have left the pools
    casualty: float  # the cost of a lost unit for each Recruit Point of its price
    scoring: float  # the worth of a point won in battle
    rivalry: Annotated[list[float], RACES]  # how much each race's points count against one's own
    intended: int  # the commands whose next answer is worked out, and still holds
    intents: Annotated[list[Intent], COMMANDS]
    draws: Annotated[list[float], 2]  # the worth of a card drawn from each deck
    gain: Annotated[list[float], limits.LANES]  # the worth of one more of each card
    keep: Annotated[list[float], limits.LANES]  # and of one that is held
    tie_break: Annotated[list[float], limits.LANES]  # a tiny cost, so that ties do not go by the regions' names
    hold: Annotated[list[float], limits.LANES]  # of having any giant in a region
    pull: Annotated[list[float], limits.LANES]  # of meeting an event's needs there
    need: Annotated[list[int], limits.LANES]  # how many giants that takes
    named: Annotated[list[int], limits.LANES]  # and the slots of one that must be among them
    nearness: Annotated[list[float], limits.LANES]  # of being on the way to a goal
    prey: Annotated[list[float], limits.LANES]  # how inviting the best neighbour is to attack
    threat: Annotated[list[float], limits.LANES]  # the most dice that a neighbour could attack with
    posts: Annotated[list[float], limits.LANES]  # of its own giants in a region, as they stand
