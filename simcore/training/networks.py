"""A network as a policy keeps it: each row under its name, in half precision and base 64."""

from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from simcore.kernel.layers import WIDTH

Matrix = NDArray[np.float32]  # with a row for each name
HALF = np.dtype("<f2")


def encoded(names: Sequence[str], matrix: Matrix) -> dict[str, str]:
    """A row of zeros is left out."""
    rows = zip(names, matrix.clip(np.finfo(HALF).min, np.finfo(HALF).max).astype(HALF), strict=True)
    return {name: b64encode(row.tobytes()).decode() for name, row in rows if row.any()}


def decoded(names: Sequence[str], network: Mapping[str, str]) -> Matrix:
    """Raises ValueError for a damaged row."""
    zeros = bytes(WIDTH * HALF.itemsize)
    rows = [b64decode(network[name], validate=True) if name in network else zeros for name in names]
    matrix = np.frombuffer(b"".join(rows), HALF).astype(np.float32)
    if any(len(row) != len(zeros) for row in rows) or not np.isfinite(matrix).all():
        raise ValueError("a row of the network is damaged")
    return matrix.reshape(-1, WIDTH)
