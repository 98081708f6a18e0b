"""A game whose best strategy no gradient leads to.

Each player in turn takes ten things, and then turns each Cog that they took, to the left or the right. A Cog scores
nothing and any other thing 1, but eight Cogs together score the config's `mill`.
"""

from typing import Annotated

from pydantic import BaseModel

from simcore.rules import OVER, Moves, Record, Rules, Stream, kernel, offer

THINGS = ("Cog", "Apple", "Pear", "Plum", "Fig")
COG, TAKEN, COGS_A_MILL = 0, 10, 8
LEFT, RIGHT = 5, 6


class Config(BaseModel):
    mill: int = 20


class State(Record):
    seat: int
    taken: int
    turned: int
    cogs: Annotated[list[int], 2]


@kernel
def deal(state: State, config: Config, players: int, rng: Stream) -> None:
    pass


@kernel
def mover(state: State, config: Config) -> int:
    return OVER if state.seat == 2 else state.seat


@kernel
def moves(state: State, config: Config, legal: Moves) -> None:
    for move in range(LEFT) if state.taken < TAKEN else range(LEFT, RIGHT + 1):
        offer(legal, move)


@kernel
def apply(state: State, config: Config, move: int, rng: Stream) -> None:
    state.taken += move < LEFT
    state.turned += move >= LEFT
    state.cogs[state.seat] += move == COG
    if state.taken == TAKEN and state.turned == state.cogs[state.seat]:
        state.seat, state.taken, state.turned = state.seat + 1, 0, 0


@kernel
def score(state: State, config: Config, seat: int) -> int:
    return TAKEN - state.cogs[seat] + config.mill * (state.cogs[seat] >= COGS_A_MILL)


@kernel
def piece_of(state: State, config: Config, move: int) -> int:
    return move if move < LEFT else COG


@kernel
def verb_of(state: State, config: Config, move: int) -> int:
    return int(move >= LEFT)


class Features(Record):
    turned: float


@kernel
def features(state: State, config: Config, move: int, out: Features) -> None:
    out.turned = move >= LEFT


class Position(Record):
    cogs: float
    taken: float


@kernel
def position(state: State, config: Config, out: Position) -> None:
    out.cogs, out.taken = state.cogs[state.seat], state.taken


GAME = Rules(
    name="mill",
    config=Config,
    state=State,
    deal=deal,
    mover=mover,
    moves=moves,
    apply=apply,
    score=score,
    features=features,
    position=position,
    styles=("turned",),
    pieces=THINGS,
    piece_of=piece_of,
    verbs=("take", "turn"),
    verb_of=verb_of,
)
