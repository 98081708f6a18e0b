"""A game's config and its bots, as the kernel's records."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from simcore.generic.compiling import Source
from simcore.generic.policy_files import quantities
from simcore.kernel.layers import NO_NETWORK, Row
from simcore.kernel.records import blank, blanks, fill
from simcore.policies import Bot, Condition
from simcore.training.networks import Matrix, decoded

LEAD = "lead_after_move"  # the weight that follows the features'


def pack_config(config: Any) -> bytes:
    record = blank(type(config))
    fill(record, _in_layout(config, np.asarray(record).dtype))
    return np.asarray(record).tobytes()


def _in_layout(value: Any, dtype: Any) -> Any:
    """Without the text, which the kernel's record has no fields for."""
    if isinstance(value, list | tuple):
        return [_in_layout(item, dtype) for item in value]
    if dtype.base.names:
        return {name: _in_layout(getattr(value, name, 0), dtype.base[name]) for name in dtype.base.names}
    return value


def pack_bots(source: Source, bots: Sequence[Bot], roles: Sequence[str], units: Sequence[float]) -> tuple[Any, Any]:
    """Their records, and the rows of their networks. Each weight is divided by its feature's unit."""
    networks = [decoded(source.row_names, bot.network) for bot in bots if bot.network]
    firsts = iter(range(0, len(source.row_names) * len(networks), len(source.row_names)))
    records = blanks(source.kernel.layouts.Policy, len(bots))
    for record, bot in zip(records, bots, strict=True):
        sides = [_side(bot, role, dict(zip([*source.feature_names, LEAD], units, strict=False))) for role in roles]
        fill(record, {"network": next(firsts) if bot.network else NO_NETWORK, "sides": sides} | _lists(source, bot))
    return records, as_rows(np.concatenate(networks)) if networks else blanks(Row, 0)


def as_rows(matrix: Matrix) -> Any:
    rows = blanks(Row, len(matrix))
    np.asarray(rows)["units"] = matrix
    return rows


def _side(bot: Bot, role: str, units: dict[str, float]) -> dict[str, Any]:
    scaled = [bot.tables[role].get(name, 0.0) / (unit or 1) for name, unit in units.items()]
    return {"random": not (any(scaled) or bot.network), "weights": scaled}


def _lists(source: Source, bot: Bot) -> dict[str, Any]:
    pieces, known = [None, *source.rules.pieces], quantities(source)
    kinds = [(verb, piece) for verb in source.rules.verbs for piece in pieces] if bot.listed else []
    entries = [
        {
            "kind": kinds.index((entry.verb, entry.piece)),
            "count": len(entry.conditions),
            "reads_position": any(each.quantity in source.position_names for each in entry.conditions),
            "conditions": [_bounds(each, known) for each in entry.conditions],
        }
        for entry in bot.entries
    ]
    listed = np.array([verb in bot.listed and piece is not None for verb, piece in kinds], bool)
    return {"has_lists": bool(bot.listed), "entry_count": len(entries), "entries": entries, "listed": listed}


def _bounds(condition: Condition, known: list[str]) -> dict[str, float]:
    number = condition.number
    low, high = {
        "<": (-math.inf, math.nextafter(number, -math.inf)),
        "<=": (-math.inf, number),
        "=": (number, number),
        ">=": (number, math.inf),
        ">": (math.nextafter(number, math.inf), math.inf),
    }[condition.comparison]
    return {"quantity": known.index(condition.quantity), "low": low, "high": high}
