"""Sets of small numbers, held as bit masks."""

from typing import Any

import numba
from numba.core import cgutils
from numba.extending import intrinsic, overload

from simcore.kernel.jit import inline


@inline
def has(mask: int, member: int) -> bool:
    return (mask >> member) & 1 == 1


def lowest_bit(mask: int) -> int:
    """The smallest member of a set that is not empty."""
    return int(mask & -mask).bit_length() - 1


def count_bits(mask: int) -> int:
    return int(mask).bit_count()


@intrinsic  # type: ignore[untyped-decorator]
def _count_ones(_: Any, mask: Any) -> Any:
    return numba.int64(numba.int64), lambda context, builder, signature, args: builder.ctpop(args[0])


@intrinsic  # type: ignore[untyped-decorator]
def _count_trailing_zeros(_: Any, mask: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], cgutils.true_bit)

    return numba.int64(numba.int64), emit


overload(lowest_bit, jit_options={"_nrt": False})(lambda mask: lambda mask: _count_trailing_zeros(mask))
overload(count_bits, jit_options={"_nrt": False})(lambda mask: lambda mask: _count_ones(mask))
