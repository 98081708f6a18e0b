"""A network as a policy keeps it: each row under its name, in base 64."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from simcore.kernel.layers import WIDTH

Matrix = NDArray[np.float32]  # with a row for each name
HALF, SINGLE = np.dtype("<f2"), np.dtype("<f4")
BY_LENGTH = {WIDTH * each.itemsize: each for each in (HALF, SINGLE)}
HALF_RANGE = 1e-3, 1e4  # of a row's largest number, within which half precision is enough


def encoded(names: Sequence[str], matrix: Matrix) -> dict[str, str]:
    """A row of zeros is left out."""
    rows = ((name, row, np.abs(row).max()) for name, row in zip(names, matrix, strict=True))
    return {
        name: b64encode(row.astype(HALF if HALF_RANGE[0] < size < HALF_RANGE[1] else SINGLE).tobytes()).decode()
        for name, row, size in rows
        if size
    }


def decoded(names: Sequence[str], network: Mapping[str, str]) -> Matrix:
    """Raises ValueError for a damaged row."""
    matrix = np.zeros((len(names), WIDTH), np.float32)
    for row, name in zip(matrix, names, strict=True):
        if name in network:
            content = b64decode(network[name], validate=True)
            row[:] = np.frombuffer(content, BY_LENGTH[len(content)]) if len(content) in BY_LENGTH else np.nan
    if not np.isfinite(matrix).all():
        raise ValueError("a row of the network is damaged")
    return matrix
