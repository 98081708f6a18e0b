"""Log rows that do not depend on the game."""

from simcore.kernel.jit import inline
from simcore.kernel.records import Record, Short, Word


class RoundRow(Record):
    game: Word
    round: Short
    seat: Word
    score: int


class Ratio(Record):
    """Sums over games that give a ratio and its interval, with x a game's numerator and n its denominator."""

    games: int  # in which n was not 0
    x: int
    n: int
    xx: int
    xn: int
    nn: int


@inline
def add_game(ratio: Ratio, x: int, n: int) -> None:
    ratio.games += int(n > 0)
    ratio.x += x
    ratio.n += n
    ratio.xx += x * x
    ratio.xn += x * n
    ratio.nn += n * n
