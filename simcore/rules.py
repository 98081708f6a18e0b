"""All that the code of a new game imports from the toolkit."""

from simcore.game import Rules
from simcore.kernel.bits import count_bits, has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.moves import NO_PIECE, OVER, Moves, offer
from simcore.kernel.piles import cards_in, push, remove
from simcore.kernel.records import Byte, Code, Record, Short, as_set
from simcore.kernel.streams import Stream, any_member, below, shuffle
from simcore.problems import fold, unknown

__all__ = [
    "NO_PIECE", "OVER", "Byte", "Code", "Moves", "Record", "Rules", "Short", "Stream", "any_member", "as_set", "below",
    "cards_in", "count_bits", "fold", "has", "inline", "kernel", "lowest_bit", "offer", "push", "remove", "shuffle",
    "unknown",
]  # fmt: skip
