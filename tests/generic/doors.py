"""A game that no fixed weights can play. The prize is behind the right door if just one of two lamps is lit."""

from typing import Annotated

from pydantic import BaseModel

from simcore.rules import OVER, Moves, Record, Rules, Stream, below, kernel, offer


class Config(BaseModel):
    prize: int = 1


class State(Record):
    seat: int
    lamps: Annotated[list[int], 4]  # two for each player
    scores: Annotated[list[int], 2]


class Position(Record):
    lamps: Annotated[list[float], 3]  # and one that is never lit


@kernel
def deal(state: State, config: Config, players: int, rng: Stream) -> None:
    for lamp in range(4):
        state.lamps[lamp] = below(rng, 2)


@kernel
def mover(state: State, config: Config) -> int:
    return OVER if state.seat == 2 else state.seat


@kernel
def moves(state: State, config: Config, legal: Moves) -> None:
    offer(legal, 0)
    offer(legal, 1)


@kernel
def apply(state: State, config: Config, move: int, rng: Stream) -> None:
    state.scores[state.seat] = config.prize * (move == state.lamps[2 * state.seat] ^ state.lamps[2 * state.seat + 1])
    state.seat += 1


@kernel
def score(state: State, config: Config, seat: int) -> int:
    return state.scores[seat]


@kernel
def position(state: State, config: Config, out: Position) -> None:
    out.lamps[0], out.lamps[1] = state.lamps[2 * state.seat], state.lamps[2 * state.seat + 1]


@kernel
def piece_of(state: State, config: Config, move: int) -> int:
    return move


GAME = Rules(
    name="doors",
    config=Config,
    state=State,
    deal=deal,
    mover=mover,
    moves=moves,
    apply=apply,
    score=score,
    position=position,
    pieces=("Left", "Right"),
    piece_of=piece_of,
)
