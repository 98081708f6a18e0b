"""Copying a record, or only the part of a record or an array that is in use."""

from typing import Any

import numba
import numpy as np
from numba.core import cgutils
from numba.extending import intrinsic, overload

from simcore.kernel.records import Record, layout


def offset_of(record: Any, field: str) -> int:
    """The bytes of a record that come before one of its fields."""
    fields: Any = layout(record).fields
    return int(fields[field][1])


def copy_whole(to: Record, of: Record) -> None:
    """Assigning a large record would do the same, but can take LLVM many minutes to compile."""
    copy_head(to, of, np.asarray(to).nbytes)


def copy_head(to: Record, of: Record, size: int) -> None:
    """Copy the first so many bytes of a record."""
    target, source = (np.asarray(record).reshape(1).view(np.uint8) for record in (to, of))
    target[:size] = source[:size]


def copy_first(to: list[Any], of: list[Any], count: int) -> None:
    """Copy the first so many items of a record's array."""
    to[:count] = of[:count]


@intrinsic  # type: ignore[untyped-decorator]
def _copy_head(_: Any, to: Any, of: Any, size: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.do_boundscheck(context, builder, args[2], args[2].type(to.size + 1))
        cgutils.raw_memcpy(builder, args[0], args[1], args[2], 1)

    return numba.none(to, to, numba.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def _copy_first(_: Any, to: Any, of: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.do_boundscheck(context, builder, args[2], args[2].type(to.nitems + 1))
        target, source = (context.make_array(to)(context, builder, array).data for array in args[:2])
        cgutils.raw_memcpy(builder, target, source, args[2], context.get_abi_sizeof(target.type.pointee))

    return numba.none(to, to, numba.int64), emit


def _copy_whole(to, of):  # type: ignore[no-untyped-def]  # numba matches these parameters with the result's
    size = to.size
    return lambda to, of: _copy_head(to, of, size)


overload(copy_whole, jit_options={"_nrt": False})(_copy_whole)
overload(copy_head, jit_options={"_nrt": False})(lambda to, of, size: lambda to, of, size: _copy_head(to, of, size))
overload(copy_first, jit_options={"_nrt": False})(
    lambda to, of, count: lambda to, of, count: _copy_first(to, of, count)
)
