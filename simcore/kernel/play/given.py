"""A game's own types and functions, and the defaults of those that it may leave out."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

from simcore.kernel.jit import inline
from simcore.kernel.moves import NO_PIECE, Moves
from simcore.kernel.streams import Stream

if TYPE_CHECKING:
    State: TypeAlias = Any
    Config: TypeAlias = Any
    Features: TypeAlias = Any
    Position: TypeAlias = Any

GIVEN: dict[str, Any] = globals()["GIVEN"]
FEATURES: int = GIVEN["FEATURES"]  # how many floats that record has
POSITION: int = GIVEN["POSITION"]
PIECES: int = GIVEN["PIECES"]
VERBS: int = GIVEN["VERBS"]
STYLES: int = GIVEN["STYLES"]
SUPPLY: int = GIVEN["SUPPLY"]  # where that list starts in the position, or -1
OWN_ROUNDS, OWN_TURNS = "round" in GIVEN, "on_turn" in GIVEN

deal: Callable[[State, Config, int, Stream], None] = GIVEN["deal"]
mover: Callable[[State, Config], int] = GIVEN["mover"]
moves: Callable[[State, Config, Moves], None] = GIVEN["moves"]
apply: Callable[[State, Config, int, Stream], None] = GIVEN["apply"]
score: Callable[[State, Config, int], int] = GIVEN["score"]


@inline
def tiebreak(state: State, config: Config, seat: int) -> int:
    return 0


@inline
def on_turn(state: State, config: Config) -> int:
    return 0


@inline
def round(state: State, config: Config) -> int:
    return 0


@inline
def redeal(state: State, config: Config, seat: int, rng: Stream) -> None:
    pass


@inline
def features(state: State, config: Config, move: int, out: Features) -> None:
    """A liking for each of the first moves, whatever the position."""
    if 0 <= move < FEATURES:
        out.move[move] = 1.0


@inline
def position(state: State, config: Config, out: Position) -> None:
    pass


@inline
def give(state: State, config: Config, seat: int, piece: int) -> None:
    pass


@inline
def piece_of(state: State, config: Config, move: int) -> int:
    return NO_PIECE


@inline
def verb_of(state: State, config: Config, move: int) -> int:
    return 0


@inline
def in_game(state: State, config: Config, piece: int) -> bool:
    return True


globals().update(GIVEN)  # the game's own, in place of those defaults
