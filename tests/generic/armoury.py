"""A game in which every piece's value follows from arithmetic.

Each player in turn takes any of the items, once each. The first then wins with a chance of 50%, plus their strength,
less the other's. An item adds its worth, less 4 for each coin that it costs. The Lens is in half of the games.
"""

from typing import Annotated

from pydantic import BaseModel, Field

from simcore.rules import NO_PIECE, OVER, Moves, Record, Rules, Stream, below, kernel, offer

ITEMS = {"Bread": (1, 0), "Sword": (37, 2), "Hat": (9, 2), "Pebble": (0, 1), "Lens": (10, 0), "Bow": (3, 0)}
ITEMS |= {"Arrow": (3, 0)}
LENS, BOW, ARROW, COUNT = 4, 5, 6, 7
BOW_WITH_ARROW = 8


class Item(BaseModel):
    name: str
    worth: int
    cost: int = Field(ge=0)


class Config(BaseModel):
    items: list[Item] = [Item(name=name, worth=worth, cost=cost) for name, (worth, cost) in ITEMS.items()]


class State(Record):
    seat: int
    lens: bool
    held: Annotated[list[Annotated[list[bool], COUNT]], 2]
    strength: Annotated[list[int], 2]
    winner: int


@kernel
def deal(state: State, config: Config, players: int, rng: Stream) -> None:
    state.lens = below(rng, 2) == 1


@kernel
def mover(state: State, config: Config) -> int:
    return OVER if state.seat == 2 else state.seat


@kernel
def in_game(state: State, config: Config, piece: int) -> bool:
    return piece != LENS or state.lens


@kernel
def moves(state: State, config: Config, legal: Moves) -> None:
    offer(legal, NO_PIECE)
    for item in range(COUNT):
        if in_game(state, config, item) and not state.held[state.seat][item]:
            offer(legal, item)


@kernel
def gain(state: State, config: Config, item: int) -> int:
    pair = item >= BOW and state.held[state.seat][BOW + ARROW - item]
    return config.items[item].worth - 4 * config.items[item].cost + (BOW_WITH_ARROW if pair else 0)


@kernel
def apply(state: State, config: Config, move: int, rng: Stream) -> None:
    if move != NO_PIECE:
        state.strength[state.seat] += gain(state, config, move)
        state.held[state.seat][move] = True
        return
    state.seat += 1
    if state.seat == 2:
        state.winner = 1 + (below(rng, 100) >= 50 + state.strength[0] - state.strength[1])


@kernel
def score(state: State, config: Config, seat: int) -> int:
    return int(state.winner == 1 + seat)


@kernel
def redeal(state: State, config: Config, seat: int, rng: Stream) -> None:
    pass


@kernel
def piece_of(state: State, config: Config, move: int) -> int:
    return move


class Features(Record):
    gain: float


@kernel
def features(state: State, config: Config, move: int, out: Features) -> None:
    out.gain = 0 if move == NO_PIECE else gain(state, config, move)


GAME = Rules(
    name="armoury",
    config=Config,
    state=State,
    deal=deal,
    mover=mover,
    moves=moves,
    apply=apply,
    score=score,
    redeal=redeal,
    features=features,
    panel=("tuned:errors=1%", "tuned:errors=2%"),
    pieces=tuple(ITEMS),
    piece_noun="item",
    basic_pieces=("Bread",),
    in_game=in_game,
    piece_of=piece_of,
)
