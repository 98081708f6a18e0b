"""An army is one number: four bits for each slot, holding how many units of that type and side it has."""

from simcore.games.giants.rules.codes import SLOTS, UNITS
from simcore.games.giants.rules.data import OCTET, OCTETS, RaceData
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel

BITS = 4
MOST = (1 << BITS) - 1
ONE_OF_EACH = 0x111111111111
HEALTHY = 0x0F0F0F0F0F0F
WOUNDED = HEALTHY << BITS


@inline
def one(slot: int) -> int:
    return 1 << (BITS * slot)


@inline
def number(army: int, slot: int) -> int:
    return (army >> (BITS * slot)) & MOST


@inline
def size(army: int) -> int:
    """The multiplication adds up all the slots in the highest."""
    return (army * ONE_OF_EACH >> (BITS * (SLOTS - 1))) & MOST


@inline
def first_slot(army: int) -> int:
    return lowest_bit(army) // BITS


@inline
def without_slot(army: int, slot: int) -> int:
    return army & ~(MOST << (BITS * slot))


@inline
def strength(race: RaceData, army: int) -> int:
    total = 0
    for unit in range(UNITS):
        total += race.strengths[unit][army >> (OCTET * unit) & OCTETS - 1]
    return total


@kernel
def contains(army: int, part: int) -> bool:
    missing = part >> (BITS * SLOTS)
    for slot in range(SLOTS):
        missing |= int(number(part, slot) > number(army, slot))
    return missing == 0


@inline
def greatest(army: int, count: int) -> int:
    """So many of an army's units, from champions down to regulars."""
    return army - least(army, size(army) - count)


@inline
def least(army: int, count: int) -> int:
    """So many of an army's units, from regulars up: all of the lower slots, and part of the next."""
    count = min(max(count, 0), size(army))
    running = army * ONE_OF_EACH  # each slot has the sum up to it
    slot = first_slot(reaching(running, count) | reaching(running >> BITS, count) << BITS)
    lower = army & (one(slot) - 1)
    return lower + (count - size(lower)) * one(slot)


@inline
def reaching(army: int, count: int) -> int:
    """One in each healthy slot that holds at least `count`. Each is topped up so that it then carries over."""
    ones = ONE_OF_EACH & HEALTHY
    return ((army & HEALTHY) + (MOST + 1 - count) * ones) >> BITS & ones
