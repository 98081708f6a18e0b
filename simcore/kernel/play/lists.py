"""A bot's priority lists."""

from simcore.kernel.jit import inline, kernel

from .given import PIECES, POSITION, Config
from .layouts import Batch, Bots, Entry, Policy, Table
from .network import describe_position
from .playing import kind_of


@kernel
def narrow(batch: Batch, table: Table, config: Config, policy: Policy, bots: Bots) -> int:
    """Bring the moves that the lists allow to the front of the legal ones, and say how many they are.

    They are those of the first entry that holds, or else those of which no list speaks, or else all.
    """
    legal, described, count = batch.legal, False, 0
    batch.listings += 1
    for index in range(legal.count):
        batch.kinds[index] = kind = kind_of(table, config, legal.listed[index])
        batch.offered_at[kind] = batch.listings
    for number in range(policy.entry_count):
        entry = policy.entries[number]
        if batch.offered_at[entry.kind] == batch.listings:
            if entry.reads_position and not described:
                describe_position(table, config, bots)
                described = True
            if holds(table, bots, entry):
                for index in range(legal.count):
                    count = bring_forward(batch, index, count) if batch.kinds[index] == entry.kind else count
                return count
    for index in range(legal.count):
        count = count if policy.listed[batch.kinds[index]] else bring_forward(batch, index, count)
    return count or legal.count


@inline
def bring_forward(batch: Batch, index: int, count: int) -> int:
    listed = batch.legal.listed
    listed[index], listed[count] = listed[count], listed[index]
    return count + 1


@inline
def holds(table: Table, bots: Bots, entry: Entry) -> bool:
    for number in range(entry.count):
        condition = entry.conditions[number]
        if not condition.low <= quantity(table, bots, condition.quantity) <= condition.high:
            return False
    return True


@inline
def quantity(table: Table, bots: Bots, index: int) -> float:
    if index < POSITION:
        return bots.position_values[index]
    return table.taken[table.seat].counts[1 + index - POSITION] if index < POSITION + PIECES else table.rounds + 1
