"""Operations on a record's short arrays that take one vector instruction or two, and no branch.

Each plain function here defines its twin in the kernel, and runs as written when compilation is off.
"""

from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic, overload

BLOCK = 16


def at_most(values: list[int], limit: int) -> int:
    """The set of positions that hold no more than `limit`, which must fit the array's type."""
    return sum(1 << position for position, value in enumerate(values) if value <= limit)


def set_lane(values: list[int], position: int, value: int) -> None:
    """Set one value by rewriting them all. The processor stalls if it reads a vector just after a part of it."""
    values[position] = value


def copy_block(destination: list[int], at: int, origin: list[int], start: int) -> None:
    """Copy BLOCK values. Both arrays must have room for all of them."""
    destination[at : at + BLOCK] = origin[start : start + BLOCK]


def differences(ones: list[int], others: list[int], start: int) -> int:
    """Among BLOCK values of two arrays, the set of the offsets at which they differ."""
    return sum(1 << offset for offset in range(BLOCK) if ones[start + offset] != others[start + offset])


def sum_of(values: list[int], positions: int) -> int:
    """The sum at a set of positions, which must fit the array's type."""
    return sum(int(value) for position, value in enumerate(values) if positions >> position & 1)


def _address(context: Any, builder: Any, array_type: Any, array: Any, offset: Any, lanes: int) -> Any:
    vector = ir.VectorType(context.get_data_type(array_type.dtype), lanes)
    cgutils.do_boundscheck(context, builder, offset, offset.type(array_type.nitems - lanes + 1))
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [offset]), vector.as_pointer())


def _whole(context: Any, builder: Any, array_type: Any, array: Any) -> Any:
    return _address(context, builder, array_type, array, ir.IntType(64)(0), array_type.nitems)


def _spread(builder: Any, value: Any, vector: Any) -> Any:
    lanes = ir.Constant(vector, None)
    for lane in range(vector.count):
        lanes = builder.insert_element(lanes, value, cgutils.int32_t(lane))
    return lanes


def _as_set(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), ir.IntType(64))


def _as_flags(builder: Any, positions: Any, lanes: int) -> Any:
    return builder.bitcast(builder.trunc(positions, ir.IntType(lanes)), ir.VectorType(ir.IntType(1), lanes))


@intrinsic  # type: ignore[untyped-decorator]
def _at_most(_: Any, values: Any, limit: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = builder.load(_whole(context, builder, values, args[0]), align=1)
        return _as_set(builder, builder.icmp_signed("<=", lanes, _spread(builder, args[1], lanes.type)))

    return numba.int64(values, values.dtype), emit


@intrinsic  # type: ignore[untyped-decorator]
def _set_lane(_: Any, values: Any, position: Any, value: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = _whole(context, builder, values, args[0])
        lanes = builder.load(address, align=1)
        positions = ir.Constant(lanes.type, list(range(lanes.type.count)))
        chosen = builder.icmp_signed("==", positions, _spread(builder, args[1], lanes.type))
        builder.store(builder.select(chosen, _spread(builder, args[2], lanes.type), lanes), address, align=1)
        return context.get_dummy_value()

    return numba.none(values, values.dtype, values.dtype), emit


@intrinsic  # type: ignore[untyped-decorator]
def _copy_block(_: Any, destination: Any, at: Any, origin: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        block = builder.load(_address(context, builder, origin, args[2], args[3], BLOCK), align=1)
        builder.store(block, _address(context, builder, destination, args[0], args[1], BLOCK), align=1)
        return context.get_dummy_value()

    return numba.none(destination, numba.int64, origin, numba.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def _differences(_: Any, ones: Any, others: Any, start: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        blocks = (builder.load(_address(context, builder, ones, each, args[2], BLOCK), align=1) for each in args[:2])
        return _as_set(builder, builder.icmp_signed("!=", *blocks))

    return numba.int64(ones, ones, numba.int64), emit


@intrinsic  # type: ignore[untyped-decorator]
def _sum_of(_: Any, values: Any, positions: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = builder.load(_whole(context, builder, values, args[0]), align=1)
        kind = lanes.type
        chosen = builder.select(_as_flags(builder, args[1], kind.count), lanes, ir.Constant(kind, None))
        name = f"llvm.vector.reduce.add.v{kind.count}{kind.element}"
        add = cgutils.get_or_insert_function(builder.module, ir.FunctionType(kind.element, [kind]), name)
        return builder.sext(builder.call(add, [chosen]), ir.IntType(64))

    return numba.int64(values, numba.int64), emit


_OPTIONS = {"_nrt": False, "forceinline": True}
overload(at_most, _OPTIONS)(lambda values, limit: lambda values, limit: _at_most(values, limit))
overload(set_lane, _OPTIONS)(lambda values, at, value: lambda values, at, value: _set_lane(values, at, value))
overload(copy_block, _OPTIONS)(lambda to, at, of, start: lambda to, at, of, start: _copy_block(to, at, of, start))
overload(differences, _OPTIONS)(lambda of, to, start: lambda of, to, start: _differences(of, to, start))
overload(sum_of, _OPTIONS)(lambda values, at: lambda values, at: _sum_of(values, at))
