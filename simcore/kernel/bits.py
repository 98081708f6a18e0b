"""Sets of small numbers, held as bit masks."""

from typing import Any

from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

from simcore.kernel.jit import inline


@inline
def has(mask: int, member: int) -> bool:
    return (mask >> member) & 1 == 1


def lowest_bit(mask: int) -> int:
    """The smallest member of a set that is not empty."""
    return int(mask & -mask).bit_length() - 1


@overload(lowest_bit, inline="always")  # type: ignore[untyped-decorator]
def _lowest_bit_in_one_instruction(mask: Any) -> Any:
    def implementation(mask: Any) -> Any:
        return trailing_zeros(mask)

    return implementation
