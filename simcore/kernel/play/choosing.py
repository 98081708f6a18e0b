"""A bot's own choice: by its lists, and then by the weighted features of each move."""

from simcore.kernel.copying import copy_whole
from simcore.kernel.jit import inline, kernel
from simcore.kernel.layers import NO_NETWORK
from simcore.kernel.streams import below

from . import given
from .given import FEATURES, Config
from .layouts import Batch, Bots, Evaluation, Policy, Table
from .lists import narrow
from .network import FEATURE_ROWS, KIND_ROWS, choose_style, evaluate, output
from .playing import best_other, deal_anew, kind_of, list_moves


@kernel
def choose(batch: Batch, table: Table, config: Config, policy: Policy, bots: Bots) -> int:
    """The index in `batch.legal` of the move of the highest value, with ties drawn at random."""
    legal, rng = batch.legal, table.policy_rngs[table.seat]
    list_moves(batch, table, config, legal)
    count = narrow(batch, table, config, policy, bots) if policy.has_lists else legal.count
    if count == 1 or policy.sides[table.seat].random:
        return below(rng, count) if count > 1 else 0
    appraise(batch, table, config, policy, bots, count, batch.evaluation)
    found, ties = 0, 1
    for index in range(1, count):
        value, best = batch.values[index], batch.values[found]
        ties = 1 if value > best else ties + (value == best)
        if value > best or (value == best and below(rng, ties) == 0):
            found = index
    return found


@kernel
def appraise(
    batch: Batch, table: Table, config: Config, policy: Policy, bots: Bots, count: int, evaluation: Evaluation
) -> None:
    """Fill `batch.values` for the first so many legal moves."""
    weights, network = batch.weights, policy.network
    for feature in range(FEATURES + 1):
        weights[feature] = policy.sides[table.seat].weights[feature]
    if network != NO_NETWORK:
        if not table.styles[table.seat].chosen:
            choose_style(table, config, batch.trial.seats[table.seat], bots, network, evaluation)
        evaluate(table, config, batch.trial.seats[table.seat], bots, network, evaluation)
        for feature in range(FEATURES):
            weights[feature] += output(bots, evaluation, network + FEATURE_ROWS + feature)
    if weights[FEATURES]:
        copy_whole(batch.guess, table)
        deal_anew(batch.guess, config, table.policy_rngs[table.seat])
    for index in range(count):
        move, value = batch.legal.listed[index], 0.0
        if network != NO_NETWORK:
            value = output(bots, evaluation, network + KIND_ROWS + kind_of(table, config, move))
        describe(table, config, move, bots)
        bots.feature_values[FEATURES] = lead_after(batch, config, move) if weights[FEATURES] else 0
        for feature in range(FEATURES + 1):
            value += weights[feature] * bots.feature_values[feature]
        batch.values[index] = value


@inline
def describe(table: Table, config: Config, move: int, bots: Bots) -> None:
    for feature in range(FEATURES):
        bots.feature_values[feature] = 0.0
    given.features(table.state, config, move, bots.features[0])


@kernel
def lead_after(batch: Batch, config: Config, move: int) -> int:
    after, seat = batch.after, batch.guess.seat
    copy_whole(after, batch.guess)
    given.apply(after.state, config, move, after.rng)
    return given.score(after.state, config, seat) - best_other(batch, after, config, seat)
