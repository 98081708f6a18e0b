"""Arithmetic on the rows of a network, in vector instructions.

As in `vectors.py`, each plain function defines its twin in the kernel. Both round alike, in the same order, so a bot
plays the same on any processor and in Python.
"""

from typing import Annotated, Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload

from simcore.kernel.records import Record, Single

WIDTH = 64
NO_NETWORK = -1
VECTOR = ir.VectorType(ir.FloatType(), WIDTH)


class Row(Record):
    units: Annotated[list[Single], WIDTH]


def add_row(target: Row, source: Row, factor: float) -> None:
    np.asarray(target.units)[:] += np.asarray(source.units) * np.float32(factor)


def sum_rows(total: Row, network: list[Row], first: int, rows: list[int], factors: list[float], count: int) -> None:
    """So many rows, counted from the `first`, each times its factor."""
    np.asarray(total.units)[:] = 0
    for place in range(count):
        add_row(total, network[first + rows[place]], factors[place])


def dot(one: Row, other: Row) -> float:
    terms = np.asarray(one.units) * np.asarray(other.units)
    while half := len(terms) // 2:
        terms = terms[:half] + terms[half:]
    return float(terms[0])


def _vector(builder: Any, row: Any) -> Any:
    return builder.bitcast(row, VECTOR.as_pointer())


def _lanes(builder: Any, vector: Any, lanes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, ir.Constant(ir.VectorType(cgutils.int32_t, len(lanes)), list(lanes)))


def _plus(builder: Any, total: Any, row: Any, factor: Any) -> None:
    factors = _lanes(builder, builder.insert_element(VECTOR(None), factor, cgutils.int32_t(0)), [0] * WIDTH)
    term = builder.fmul(builder.load(_vector(builder, row), align=4), factors)
    builder.store(builder.fadd(builder.load(total, align=4), term), total, align=4)


@intrinsic  # type: ignore[untyped-decorator]
def _add_row(_: Any, target: Any, source: Any, factor: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _plus(builder, _vector(builder, args[0]), args[1], args[2])

    return numba.none(target, source, numba.float32), emit


@intrinsic  # type: ignore[untyped-decorator]
def _sum_rows(_: Any, total: Any, network: Any, first: Any, rows: Any, factors: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        arrays = [context.make_array(signature.args[at])(context, builder, args[at]) for at in (1, 3, 4)]
        cgutils.do_boundscheck(context, builder, args[5], args[5].type(min(rows.nitems, factors.nitems) + 1))
        running = cgutils.alloca_once_value(builder, VECTOR(None))  # which stays in registers
        with cgutils.for_range(builder, args[5]) as loop:
            row, factor = (builder.load(builder.gep(array.data, [loop.index])) for array in arrays[1:])
            row = builder.add(args[2], builder.sext(row, args[2].type))
            cgutils.do_boundscheck(context, builder, row, arrays[0].nitems)
            _plus(builder, running, builder.gep(arrays[0].data, [row]), factor)
        builder.store(builder.load(running), _vector(builder, args[0]), align=4)

    return numba.none(total, network, numba.int64, rows, factors, numba.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def _dot(_: Any, one: Any, other: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        terms = builder.fmul(*(builder.load(_vector(builder, row), align=4) for row in args))
        while half := terms.type.count // 2:
            terms = builder.fadd(_lanes(builder, terms, range(half)), _lanes(builder, terms, range(half, 2 * half)))
        return builder.extract_element(terms, cgutils.int32_t(0))

    return numba.float32(one, other), emit


_OPTIONS = {"_nrt": False, "forceinline": True}
overload(add_row, _OPTIONS)(lambda to, of, factor: lambda to, of, factor: _add_row(to, of, factor))
overload(dot, _OPTIONS)(lambda one, other: lambda one, other: _dot(one, other))
overload(sum_rows, _OPTIONS)(
    lambda to, of, first, rows, factors, count: (
        lambda to, of, first, rows, factors, count: _sum_rows(to, of, first, rows, factors, count)
    )
)
