"""All that the file of a new game imports from the toolkit."""

from simcore.game import Rules
from simcore.kernel.jit import kernel
from simcore.kernel.moves import NO_PIECE, OVER, Moves, offer
from simcore.kernel.records import Code, Record
from simcore.kernel.streams import Stream, below, shuffle

__all__ = ["NO_PIECE", "OVER", "Code", "Moves", "Record", "Rules", "Stream", "below", "kernel", "offer", "shuffle"]
