"""A network of two hidden layers, from a position to the worth of each feature and of each kind of move.

It is an array of rows: what each input adds to the first layer, what each unit of that adds to the second, and the
weights of each output. The last unit of each layer is always 1, which gives the next its biases.
"""

import math
from typing import Any

from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.layers import WIDTH, Row, dot, sum_rows
from simcore.kernel.moves import MAX_PLAYERS

from . import given
from .given import FEATURES, PIECES, POSITION, STYLES, SUPPLY, Config
from .layouts import KINDS, NO_STYLE, Bots, Evaluation, Handicap, Table

BIAS_ROW = POSITION
SEAT_ROWS = BIAS_ROW + 1
STYLE_ROWS = SEAT_ROWS + MAX_PLAYERS
UNIT_ROWS = STYLE_ROWS + STYLES
VALUE_ROW = UNIT_ROWS + WIDTH
FEATURE_ROWS = VALUE_ROW + 1
KIND_ROWS = FEATURE_ROWS + FEATURES
ROWS = KIND_ROWS + KINDS


@kernel
def describe_position(table: Table, config: Config, bots: Bots) -> None:
    for place in range(POSITION):
        bots.position_values[place] = 0.0
    given.position(table.state, config, bots.position[0])


@kernel
def evaluate(
    table: Table, config: Config, handicap: Handicap, bots: Bots, network: int, evaluation: Evaluation
) -> None:
    first, second, units = evaluation.first, evaluation.second, evaluation.output.units
    describe_position(table, config, bots)
    # Or it would build its deck towards a piece that it may never take.
    for piece in range(PIECES if handicap.restricted and SUPPLY >= 0 else 0):
        bots.position_values[SUPPLY + piece] *= not handicap.forbidden[1 + piece]
    count = 0
    for place in range(POSITION):
        count = put(first, count, place, bots.position_values[place])
    count, style = put(first, count, BIAS_ROW, 1.0), table.styles[table.seat].number
    count = put(first, count, SEAT_ROWS + table.seat, 1.0)
    first.count = put(first, count, STYLE_ROWS + style, style != NO_STYLE)
    activate(evaluation.output, bots, network, first)
    count = 0
    for unit in range(WIDTH):
        count = put(second, count, UNIT_ROWS + unit, units[unit])
    second.count = count
    activate(evaluation.output, bots, network, second)


@rare
def choose_style(
    table: Table, config: Config, handicap: Handicap, bots: Bots, network: int, evaluation: Evaluation
) -> None:
    """The one under which the network values this position most, if any beats playing in none."""
    style, best, highest = table.styles[table.seat], NO_STYLE, -math.inf
    for number in range(NO_STYLE, STYLES or NO_STYLE):
        style.number = number
        evaluate(table, config, handicap, bots, network, evaluation)
        value = output(bots, evaluation, network + VALUE_ROW)
        if value > highest:
            best, highest = number, value
    style.chosen, style.number = True, best


@inline
def put(inputs: Any, count: int, row: int, factor: float) -> int:
    """The new count. A 0 is written too and then overwritten, which is faster than a branch."""
    inputs.rows[count], inputs.factors[count] = row, factor
    return count + (factor != 0)


@inline
def activate(layer: Row, bots: Bots, network: int, inputs: Any) -> None:
    sum_rows(layer, bots.networks, network, inputs.rows, inputs.factors, inputs.count)
    for unit in range(WIDTH):
        layer.units[unit] = layer.units[unit] if layer.units[unit] > 0 else 0
    layer.units[WIDTH - 1] = 1


@inline
def output(bots: Bots, evaluation: Evaluation, row: int) -> float:
    return dot(bots.networks[row], evaluation.output)
