"""Log tables, from the kernel's arrays to Parquet and back, at as little cost a cell as possible."""

from collections.abc import Collection, Container, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from simcore.kernel.records import blanks


class Coded(NamedTuple):
    """A column of text, as indexes into a list of different names."""

    codes: Any
    names: Collection[Any]

    def at(self, rows: Any) -> "Coded":
        return Coded(self.codes[rows], self.names)

    def among(self, names: Container[Any]) -> Any:
        """For each row, whether it has one of these names."""
        return np.array([name in names for name in self.names], bool).take(self.codes)


def room_for(row: Any, count: int) -> Any:
    """An array of rows that are not cleared. Arrow reuses memory, where fresh pages would take a twentieth of a run."""
    dtype = cast(Any, blanks(row, 0)).dtype
    return np.frombuffer(pa.allocate_buffer(count * dtype.itemsize), dtype)


def table(columns: Mapping[str, Any]) -> pa.Table:
    """A table of numpy arrays and `Coded` columns, with no nulls."""
    arrays = [_column(values) for values in columns.values()]
    fields = [pa.field(name, array.type, nullable=False) for name, array in zip(columns, arrays, strict=True)]
    return pa.Table.from_arrays(arrays, schema=pa.schema(fields))


def rounds_table(rows: Any) -> pa.Table:
    """The score by round, which every game logs alike."""
    return table({name: rows[name] for name in ("game", "seat", "round", "score")})


def _column(values: Any) -> pa.Array:
    # Built from buffers, because `pa.array` imports pandas, which takes longer than a small run.
    if isinstance(values, Coded):
        names = [name.encode() for name in values.names]
        offsets = np.cumsum([0, *map(len, names)], dtype=np.int32)
        text = pa.StringArray.from_buffers(len(names), pa.py_buffer(offsets), pa.py_buffer(b"".join(names)))
        return pa.DictionaryArray.from_arrays(_column(np.asarray(values.codes, np.int32)), text, safe=False)
    buffer = np.packbits(values, bitorder="little") if values.dtype == bool else np.ascontiguousarray(values)
    return pa.Array.from_buffers(pa.from_numpy_dtype(values.dtype), len(values), [None, pa.py_buffer(buffer)])


def encode(rows: pa.Table) -> bytes:
    text = [field.name for field in rows.schema if pa.types.is_dictionary(field.type)]
    numbers = {field.name: "BYTE_STREAM_SPLIT" for field in rows.schema if pa.types.is_integer(field.type)}
    # Small numbers, split into their bytes, are mostly runs of zeros: both the fastest and the smallest.
    options = {"compression": "lz4", "write_statistics": False, "write_batch_size": 16384}
    file = pa.BufferOutputStream()
    pq.write_table(rows, file, use_dictionary=text, column_encoding=numbers, **options)
    return bytes(file.getvalue().to_pybytes())


def read(paths: Sequence[Path], columns: Sequence[str] | None = None) -> pa.Table:
    """Of `columns`, those that the table has."""
    parts = [_read_part(path, columns) for path in paths]
    return pa.concat_tables(parts).unify_dictionaries().combine_chunks() if len(parts) > 1 else parts[0]


def _read_part(path: Path, columns: Sequence[str] | None) -> pa.Table:
    # Given the bytes, Arrow is spared a search for the file system and a call to it for each column.
    return pq.ParquetFile(pa.BufferReader(path.read_bytes()), pre_buffer=False).read(columns, use_threads=False)


def arrays(rows: pa.Table) -> dict[str, Any]:
    """The reverse of `table`."""
    return {name: _array(rows[name]) for name in rows.column_names}


def _array(chunks: pa.ChunkedArray) -> Any:
    values = chunks.chunk(0) if chunks.num_chunks == 1 else chunks.combine_chunks()
    if pa.types.is_dictionary(values.type):
        return Coded(_numbers(values.indices), values.dictionary.to_pylist())
    return _numbers(values) if pa.types.is_integer(values.type) else values.to_numpy(zero_copy_only=False)


def _numbers(values: pa.Array) -> Any:
    """`to_numpy` would be read-only, and so be copied for a kernel."""
    if not len(values):
        return values.to_numpy()
    return np.frombuffer(values.buffers()[1], values.type.to_pandas_dtype(), values.offset + len(values))[
        values.offset :
    ]
