"""Who holds a seat: a policy, and what is laid over its answers."""

from simcore.kernel.jit import inline
from simcore.kernel.records import Record
from simcore.kernel.streams import Stream, below

RESOLUTION = 1 << 30


class Seat(Record):
    policy: int  # an index into the packed policies
    errors: float  # the chance of a slip at each choice
    rollouts: int  # for each decision that it searches
    plain: bool  # it neither slips nor searches


@inline
def slips(seat: Seat, whims: Stream) -> bool:
    return seat.errors > 0 and below(whims, RESOLUTION) < seat.errors * RESOLUTION
