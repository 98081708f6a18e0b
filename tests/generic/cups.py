"""A game with a hidden card, unequal sides and pieces, small enough to solve by hand.

A ball lies under one of three cups, and the hider may add a fourth. The seeker lifts one, or two with a lamp.
"""

from typing import Annotated

from pydantic import BaseModel

from simcore.rules import NO_PIECE, OVER, Moves, Record, Rules, Stream, below, kernel, offer, shuffle

HIDER, SEEKER = 0, 1
LAMP, SHELF = 0, 1
KEEP, ADD_A_CUP = 10, 11


class Prize(BaseModel):
    name: str
    points: int


class Config(BaseModel):
    cups: int = 3
    prizes: tuple[Prize, ...] = (Prize(name="Found", points=2), Prize(name="Kept", points=1))


class State(Record):
    cups: int
    order: Annotated[list[int], 8]  # the ball is under the first
    lifted: int
    lifts: int
    hidden: bool
    found: bool


@kernel
def deal(state: State, config: Config, players: int, rng: Stream) -> None:
    state.cups, state.lifts = config.cups, 1
    for cup in range(config.cups):
        state.order[cup] = cup
    shuffle(rng, state.order, config.cups)


@kernel
def mover(state: State, config: Config) -> int:
    return OVER if state.lifts == 0 or state.found else int(state.hidden)


@kernel
def moves(state: State, config: Config, legal: Moves) -> None:
    if not state.hidden:
        offer(legal, KEEP)
        offer(legal, ADD_A_CUP)
    for cup in range(state.cups * state.hidden):
        if not state.lifted >> cup & 1:
            offer(legal, cup)


@kernel
def apply(state: State, config: Config, move: int, rng: Stream) -> None:
    if move >= KEEP:
        state.hidden, state.cups = True, state.cups + (move == ADD_A_CUP)
        state.order[0] = below(rng, state.cups)
    else:
        state.found, state.lifted, state.lifts = move == state.order[0], state.lifted | 1 << move, state.lifts - 1


@kernel
def score(state: State, config: Config, seat: int) -> int:
    return config.prizes[0].points * state.found if seat == SEEKER else config.prizes[1].points


@kernel
def redeal(state: State, config: Config, seat: int, rng: Stream) -> None:
    while seat == SEEKER:
        state.order[0] = below(rng, state.cups)
        if not state.lifted >> state.order[0] & 1:
            break


class Features(Record):
    adds_a_cup: float


@kernel
def features(state: State, config: Config, move: int, out: Features) -> None:
    out.adds_a_cup = move == ADD_A_CUP


@kernel
def give(state: State, config: Config, seat: int, piece: int) -> None:
    state.lifts += seat == SEEKER and piece == LAMP


@kernel
def piece_of(state: State, config: Config, move: int) -> int:
    return SHELF if move == ADD_A_CUP else NO_PIECE


GAME = Rules(
    name="cups",
    config=Config,
    state=State,
    sides=("Hider", "Seeker"),
    deal=deal,
    mover=mover,
    moves=moves,
    apply=apply,
    score=score,
    redeal=redeal,
    features=features,
    pieces=("Lamp", "Shelf"),
    give=give,
    piece_of=piece_of,
)
