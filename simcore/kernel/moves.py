"""The legal moves of a position, as a game's `Rules` list them."""

from typing import Annotated

from simcore.kernel.jit import inline
from simcore.kernel.records import Record

OVER = -1  # in place of a seat
NO_PIECE = -1
MAX_MOVES = 1024
MAX_PLAYERS = 6
LONGEST_GAME = 30_000  # moves
MAX_ENTRIES, MAX_CONDITIONS = 200, 4  # of a bot's lists together, and of one entry


class Moves(Record):
    count: int
    listed: Annotated[list[int], MAX_MOVES]


@inline
def offer(moves: Moves, move: int) -> None:
    if moves.count == MAX_MOVES:
        raise ValueError("more than 1,024 moves are offered at once. Split the decision in two")
    moves.listed[moves.count] = move
    moves.count += 1
