"""Pig, the dice game that John Scarne described in 1945.

On your turn you roll a die as often as you like, and add up what it shows. If you hold, you bank that total. If you
roll a 1 first, you lose it. Either way the turn passes. The first to bank the goal wins.
"""

from typing import Annotated

from pydantic import BaseModel, Field

from simcore.rules import OVER, Moves, Record, Rules, Stream, below, kernel, offer

MAX_PLAYERS = 4
ROLL, HOLD = 0, 1


class Config(BaseModel):
    goal: int = Field(default=100, ge=2, le=1000)
    head_start: list[Annotated[int, Field(ge=0, le=50)]] = Field(default=[0] * MAX_PLAYERS)


class State(Record):
    players: int
    seat: int
    at_stake: int  # this turn's total
    banked: Annotated[list[int], MAX_PLAYERS]
    over: bool


@kernel
def deal(state: State, config: Config, players: int, rng: Stream) -> None:
    state.players = players
    for seat in range(players):
        state.banked[seat] = min(config.head_start[seat], config.goal - 1)


@kernel
def mover(state: State, config: Config) -> int:
    return OVER if state.over else state.seat


@kernel
def moves(state: State, config: Config, legal: Moves) -> None:
    """Nobody would roll on with the goal in hand, or hold with nothing."""
    if state.banked[state.seat] + state.at_stake < config.goal:
        offer(legal, ROLL)
    if state.at_stake > 0:
        offer(legal, HOLD)


@kernel
def apply(state: State, config: Config, move: int, rng: Stream) -> None:
    if move == ROLL:
        die = 1 + below(rng, 6)
        if die > 1:
            state.at_stake += die
            return
    else:
        state.banked[state.seat] += state.at_stake
        state.over = state.banked[state.seat] >= config.goal
    state.at_stake = 0
    state.seat = (state.seat + 1) % state.players


@kernel
def score(state: State, config: Config, seat: int) -> int:
    return state.banked[seat]


class Features(Record):
    """What speaks for rolling again, or against it. Holding leaves them all at 0."""

    rolling: float
    at_stake: float  # beyond 20, at which a roll neither gains nor loses on average
    behind: float  # the leading rival
    near_the_end: float


@kernel
def features(state: State, config: Config, move: int, out: Features) -> None:
    if move == ROLL:
        rival = 0
        for seat in range(state.players):
            if seat != state.seat:
                rival = max(rival, state.banked[seat])
        out.rolling = 1
        out.at_stake = state.at_stake - 20
        out.behind = rival - state.banked[state.seat]
        out.near_the_end = config.goal - max(rival, state.banked[state.seat]) < 30


def words(before: State, after: State, config: Config, move: int) -> str:
    if move == HOLD:
        return f"holds, and has {after.banked[before.seat]}"
    if after.at_stake == 0:
        return f"rolls a 1, and loses {before.at_stake}"
    return f"rolls a {after.at_stake - before.at_stake}, for {after.at_stake}"


def label(state: State, config: Config, move: int) -> str:
    return "Hold" if move == HOLD else "Roll"


GAME = Rules(
    name="pig",
    config=Config,
    state=State,
    players=(2, 3, 4),
    deal=deal,
    mover=mover,
    moves=moves,
    apply=apply,
    score=score,
    features=features,
    words=words,
    label=label,
)
