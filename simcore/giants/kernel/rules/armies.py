"""An army is one number: four bits for each slot, holding how many units of that type and side it has."""

from simcore.giants.kernel.codes import SLOTS
from simcore.giants.kernel.data import RaceData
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
    while army:
        slot = first_slot(army)
        total += number(army, slot) * race.units[slot].strength
        army = without_slot(army, slot)
    return total


@kernel
def contains(army: int, part: int) -> bool:
    missing = part >> (BITS * SLOTS)
    for slot in range(SLOTS):
        missing |= int(number(part, slot) > number(army, slot))
    return missing == 0


@kernel
def greatest(army: int, count: int) -> int:
    """So many of an army's units, from champions down to regulars."""
    return army - least(army, size(army) - count)


@kernel
def least(army: int, count: int) -> int:
    part = 0
    while army and count > 0:
        slot = first_slot(army)
        part += min(number(army, slot), count) * one(slot)
        count -= number(army, slot)
        army = without_slot(army, slot)
    return part
