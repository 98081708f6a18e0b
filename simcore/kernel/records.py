"""Kernel records, declared as annotated classes.

A class here is never instantiated. It names the fields of a numpy structured record, so that mypy checks the
kernel's field access and numba passes one pointer. `Annotated[list[T], n]` is a fixed array of n.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from enum import EnumType, IntEnum
from functools import cache
from typing import Annotated, Any, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np
from pydantic import BaseModel

# Narrow numbers, for arrays and log rows. A plain `int` is 64 bits.
Byte = Annotated[int, np.int8]
Short = Annotated[int, np.int16]
Word = Annotated[int, np.int32]
Single = Annotated[float, np.float32]

# Set while a game is played again in Python, to find the line of a mistake.
INTERPRETING = ContextVar("interpreting", default=False)

CACHE_LINE = 64  # bytes, on a multiple of which an array starts

_SCALARS = {int: np.int64, float: np.float64, bool: np.bool_, np.uint64: np.uint64}


class SourceError(Exception):
    """Its arguments are a game's function or class, and what is wrong with it."""


class CodeType(EnumType):
    pass


class Code(IntEnum, metaclass=CodeType):
    """An enumeration whose members are plain integers in the kernel, like the fields that hold them."""


def as_set(members: Iterable[int]) -> int:
    """Small numbers as a bit mask, which is how a record holds a set."""
    return sum(1 << member for member in set(members))


class Record:
    """The base of every record layout."""


R = TypeVar("R", bound=Record)
T = TypeVar("T")


@cache
def layout(annotation: Any) -> np.dtype[Any]:
    """The numpy type of a field's annotation or of a record class."""
    if get_origin(annotation) is Annotated:
        inner, detail = get_args(annotation)
        if get_origin(inner) is not list:
            return cast(np.dtype[Any], np.dtype(detail))
        item = layout(Byte if get_args(inner)[0] is bool else get_args(inner)[0])  # numba has no such lists of bools
        return np.dtype((item.base, (detail, *item.shape)))
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return _struct(annotation, _settings_of(annotation))
    if isinstance(annotation, type) and issubclass(annotation, Record):
        return _struct(annotation, get_type_hints(annotation, include_extras=True))
    return np.dtype(_SCALARS[int if isinstance(annotation, CodeType) else annotation])


def _struct(owner: type, fields: dict[str, Any]) -> np.dtype[Any]:
    layouts = []
    for name, annotation in fields.items():
        try:
            layouts.append((name, layout(annotation)))
        except (KeyError, TypeError, ValueError):
            kinds = "an int, a float, a bool, a Code, a record, or a list of those with a fixed length"
            raise SourceError(owner, f"has the field {name}, which must be {kinds}") from None
    return np.dtype(layouts or [("_", np.dtype(bool))], align=True)


def _settings_of(config: type[BaseModel]) -> dict[str, Any]:
    """A list is as long as its default, and text stays out of the kernel."""

    def plain(annotation: Any, default: Any) -> Any:
        if get_origin(annotation) in (list, tuple) and isinstance(default, list | tuple) and default:
            item = plain(get_args(annotation)[0], default[0])
            return item if item is str else Annotated[list[item], len(default)]  # type: ignore[valid-type]
        return plain(get_args(annotation)[0], default) if get_origin(annotation) is Annotated else annotation

    fields = config.model_fields.items()
    found = {name: plain(field.annotation, field.get_default(call_default_factory=True)) for name, field in fields}
    return {name: annotation for name, annotation in found.items() if annotation is not str}


def blank(record: type[R]) -> R:
    """One record of zeros."""
    return blanks(record, 1)[0]


def blanks(record: type[R], count: int) -> list[R]:
    """An array of records of zeros. Its pages take no memory until they are written."""
    dtype = _with_attributes(layout(cast(Any, record)))
    # Asked for the records themselves, numpy takes several times as long over a large layout.
    memory = np.zeros(count * dtype.itemsize + CACHE_LINE, np.uint8)
    return cast(list[R], np.frombuffer(memory, dtype, count, -memory.ctypes.data % CACHE_LINE))


def fill(target: Any, values: dict[Any, Any] | list[Any]) -> None:
    """Copy nested dicts and lists into a record or an array, leaving the rest of it as it is."""
    # As an array of no dimensions a record is still a view, and is spared the slow attributes of `_Fields`.
    array = np.asarray(target)
    for key, value in values.items() if isinstance(values, dict) else enumerate(values):
        if isinstance(value, (dict, list)):
            fill(array[key] if isinstance(key, str) else array[key, ...], value)
        elif isinstance(value, np.ndarray):
            array[key][tuple(map(slice, value.shape))] = value
        else:
            array[key] = value


def fill_each(
    records: list[R], sources: Sequence[T], fields: Callable[[Sequence[T]], Iterator[dict[str, Any]]]
) -> None:
    """Fill a record from each source. One that repeats the last, as a policy does in every seat, is copied."""
    repeats = [at > 0 and source == sources[at - 1] for at, source in enumerate(sources)]
    made = fields([source for source, repeat in zip(sources, repeats, strict=True) if not repeat])
    for at, repeat in enumerate(repeats):
        if repeat:
            records[at] = records[at - 1]
        else:
            fill(records[at], next(made))


@cache
def _with_attributes(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The same layout, with fields that Python can read as attributes at every depth, as numba does."""
    if dtype.subdtype:
        return np.dtype((_with_attributes(dtype.base), dtype.shape))
    if not dtype.fields:
        return dtype
    fields: Any = {
        "names": dtype.names,
        "formats": [_with_attributes(field[0]) for field in dtype.fields.values()],
        "offsets": [field[1] for field in dtype.fields.values()],
        "itemsize": dtype.itemsize,
    }
    return np.dtype((_Fields, np.dtype(fields, align=True)))


class _Fields(np.record):  # type: ignore[misc]
    """A record whose fields win over numpy's own attributes of the same name, such as `size` and `item`."""

    def __getattribute__(self, name: str) -> Any:
        if name in np.void.__getattribute__(self, "dtype").fields:
            return _widened(np.void.__getitem__(self, name))
        if name == "data":
            # numba asks at every call. numpy's own answer describes each nested field, which takes longer than a game.
            return np.frombuffer(self, np.uint8).data
        return np.void.__getattribute__(self, name)


class _Array(np.ndarray[Any, Any]):
    def __getitem__(self, index: Any) -> Any:
        return _widened(super().__getitem__(_checked(index)))

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(_checked(index), value)


def _checked(index: Any) -> Any:
    if INTERPRETING.get() and isinstance(index, int) and index < 0:
        raise IndexError(f"index {index} is out of bounds")
    return index


def _widened(value: Any) -> Any:
    """As in numba, arithmetic on a narrow integer must not overflow."""
    if isinstance(value, np.ndarray) and (value.dtype.kind == "i" or INTERPRETING.get()):
        return value.view(_Array)
    return int(value) if isinstance(value, np.signedinteger) else value
