"""Random streams small enough to live in a game's state (SplitMix64)."""

from typing import Any

import numpy as np

from simcore.kernel.bits import count_bits, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Record

GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)
FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
SECOND_MIX = np.uint64(0x94D049BB133111EB)
HALF = np.uint64(32)


class Stream(Record):
    position: np.uint64


@inline
def mix(bits: np.uint64) -> np.uint64:
    bits = (bits ^ (bits >> np.uint64(30))) * FIRST_MIX
    bits = (bits ^ (bits >> np.uint64(27))) * SECOND_MIX
    return bits ^ (bits >> np.uint64(31))


@inline
def seed_stream(stream: Stream, seed: int, game_index: int, purpose: int) -> None:
    """Start a stream that depends on nothing but the run's seed, the game's index and its purpose."""
    bits = mix(np.uint64(seed) + GOLDEN_GAMMA)
    bits = mix(bits + np.uint64(game_index) * GOLDEN_GAMMA)
    stream.position = mix(bits + np.uint64(purpose) * GOLDEN_GAMMA)


@inline
def below(stream: Stream, limit: int) -> int:
    """The stream's next number, from 0 to limit - 1."""
    stream.position += GOLDEN_GAMMA
    return ahead(stream.position, 0, limit)


@inline
def ahead(position: np.uint64, steps: int, limit: int) -> int:
    """The number that a stream gives so many steps on. Unlike a series of `below`, many can be drawn at once."""
    return int(np.int64(((mix(position + np.uint64(steps) * GOLDEN_GAMMA) >> HALF) * np.uint64(limit)) >> HALF))


@inline
def skip_ahead(stream: Stream, steps: int) -> None:
    stream.position += np.uint64(steps) * GOLDEN_GAMMA


@kernel
def any_member(stream: Stream, mask: int) -> int:
    """A random member of a set that is not empty."""
    for _ in range(below(stream, count_bits(mask))):
        mask &= mask - 1
    return lowest_bit(mask)


@inline
def branch_off(stream: Stream, origin: Stream) -> None:
    """Start a stream afresh from another's next number."""
    origin.position += GOLDEN_GAMMA
    stream.position = mix(origin.position)


@kernel
def shuffle(stream: Stream, items: Any, count: int) -> None:
    """Put the first so many items of an array of numbers in a random order."""
    for last in range(count - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
