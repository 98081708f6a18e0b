"""Plays games in which a network draws its moves at random, and sums the gradient that would improve it.

This is an actor-critic. The advantage of a move is the generalised estimate of Schulman and others (2016), with the
network's own value of a position as the baseline.
"""

import math
from typing import Annotated, NamedTuple

from simcore.kernel.jit import inline, kernel
from simcore.kernel.layers import WIDTH, Row, add_row, dot, sum_rows
from simcore.kernel.moves import MAX_MOVES, MAX_PLAYERS, OVER
from simcore.kernel.records import Record, Single, Word
from simcore.kernel.search import RESOLUTION
from simcore.kernel.streams import Stream, below

from .choosing import appraise, describe
from .deciding import decide
from .given import FEATURES, PIECES, STYLES, Config, give, in_game, score
from .layouts import KINDS, KINDS_A_VERB, NO_STYLE, Batch, Bots, Evaluation, Table
from .network import FEATURE_ROWS, KIND_ROWS, UNIT_ROWS, VALUE_ROW, output
from .playing import (
    best_other,
    close_margin,
    find_mover,
    goes_on,
    kind_of,
    list_moves,
    make,
    sharing_win,
    start,
    uses_a_piece,
)

LEARNER = 0  # among the policies. Its network is the first
OUTPUTS = 1 + FEATURES + MAX_MOVES
WIN_SHARE = 0.8  # of a game's reward; the rest follows the margin, which teaches a bot that never wins
LOSS = -1.0
LEAST_CHANCE = 1e-30


class Choice(Record):
    """A move that was drawn. The outputs that it rested on are the value, the features and each legal move's kind."""

    seat: int
    value: float
    reward: float  # of its style, for the move itself
    decay: float  # the lambda of its advantage
    count: int
    evaluation: Evaluation
    rows: Annotated[list[Word], OUTPUTS]
    factors: Annotated[list[Single], OUTPUTS]  # the slope of the logarithm of the move's chance in each
    variety: Annotated[list[Single], OUTPUTS]  # that of the entropy and the barrier, with their weights


class Learner(Record):
    likings: Annotated[list[float], KINDS]
    quota_met: float  # the share of it, so far in this game


class Quota(Record):
    """How much of a feature a style must show in a game, over its moves that use a piece."""

    feature: int
    total: float


class Settings(Record):
    """`simcore/training/gradient.py` gives the reason for each."""

    trace_decay: float  # the lambda of the advantage
    use_decay: float  # in its place, after a move that uses a piece
    critic: float  # the weight of the value's squared error
    entropy: float  # its weight
    barrier: float  # the weight of the mean logarithm of the moves' chances
    taking_barrier: float  # in its place, where a piece can be taken
    gift_chance: float  # of each piece, for each seat
    liked_share: float  # of the pieces
    liking: float  # added to the value of taking one of those
    assigned_share: float  # of the seats, which do not choose their own style
    styled_share: float  # of those, which get one
    prize: float  # for meeting its quota, win or lose
    quotas: Annotated[list[Quota], STYLES + 1]  # by style


class Workspace(Record):
    second: Row  # the slopes of each layer
    first: Row
    settings: Settings
    learners: Annotated[list[Learner], MAX_PLAYERS]


class Lesson(NamedTuple):
    choices: list[Choice]  # room for those of a game, which is cut short if it has more
    gradient: list[Row]


@kernel
def learn_batch(batch: Batch, config: Config, bots: Bots, work: Workspace, lesson: Lesson) -> None:
    table = batch.table
    while batch.next_game < batch.end_game:
        batch.trial.game, count = batch.next_game, 0
        start(batch, config)
        vary_start(batch, config, work)
        while goes_on(table) and count < len(lesson.choices):
            if batch.seats[table.seat].policy == LEARNER:
                list_moves(batch, table, config, batch.legal)
                index = explore(batch, config, bots, work, lesson.choices[count]) if batch.legal.count > 1 else 0
                move, count = batch.legal.listed[index], count + (batch.legal.count > 1)
            else:
                move = decide(batch, config, bots)
            make(batch, table, config, move)
        for seat in range(batch.players):
            learn(bots, work, lesson, count, seat, in_style(table, work, seat, reward(batch, config, seat)))
        batch.next_game += 1


@kernel
def vary_start(batch: Batch, config: Config, work: Workspace) -> None:
    """Give each learner some pieces, a liking for some others that lasts the game, and perhaps a style."""
    table, settings = batch.table, work.settings
    for seat in range(batch.players):
        rng = table.policy_rngs[seat]
        for piece in range(PIECES if batch.seats[seat].policy == LEARNER else 0):
            work.learners[seat].likings[1 + piece] = settings.liking * (uniform(rng) < settings.liked_share)
            if uniform(rng) < settings.gift_chance and in_game(table.state, config, piece):
                give(table.state, config, seat, piece)
        if STYLES and batch.seats[seat].policy == LEARNER and uniform(rng) < settings.assigned_share:
            table.styles[seat].chosen = True
            table.styles[seat].number = below(rng, STYLES) if uniform(rng) < settings.styled_share else NO_STYLE
        work.learners[seat].quota_met = 0
    find_mover(batch, table, config)


@inline
def uniform(rng: Stream) -> float:
    return below(rng, RESOLUTION) / RESOLUTION


@kernel
def explore(batch: Batch, config: Config, bots: Bots, work: Workspace, choice: Choice) -> int:
    """Draw the index of a legal move by the softmax of their values."""
    table, count, chances = batch.table, batch.legal.count, batch.values
    appraise(batch, table, config, bots.policies[LEARNER], bots, count, choice.evaluation)
    choice.seat, choice.value = table.seat, output(bots, choice.evaluation, VALUE_ROW)
    highest, total = -math.inf, 0.0
    for index in range(count):
        batch.kinds[index] = kind_of(table, config, batch.legal.listed[index])
        chances[index] += work.learners[table.seat].likings[batch.kinds[index]]
        highest = max(highest, chances[index])
    for index in range(count):
        chances[index] = max(math.exp(chances[index] - highest), LEAST_CHANCE)
        total += chances[index]
    drawn, left = 0, uniform(table.policy_rngs[table.seat])
    for index in range(count):
        chances[index] /= total
        drawn = index if left >= 0 else drawn
        left -= chances[index]
    note_slopes(batch, config, bots, work, choice, drawn)
    is_use = uses_a_piece(batch.kinds[drawn])
    choice.decay = work.settings.use_decay if is_use else work.settings.trace_decay
    choice.reward = style_reward(table, config, bots, work, batch.legal.listed[drawn]) if is_use else 0.0
    return drawn


@inline
def style_reward(table: Table, config: Config, bots: Bots, work: Workspace, move: int) -> float:
    """It stops at the quota, or it would pay to draw the game out."""
    style, learner = table.styles[table.seat], work.learners[table.seat]
    if style.number == NO_STYLE:
        return 0.0
    describe(table, config, move, bots)
    quota = work.settings.quotas[style.number]
    share = min(max(bots.feature_values[quota.feature], 0) / quota.total, 1 - learner.quota_met)
    learner.quota_met += share
    return work.settings.prize * share


@inline
def note_slopes(batch: Batch, config: Config, bots: Bots, work: Workspace, choice: Choice, drawn: int) -> None:
    count, chances, entropy, settings, barrier = (
        batch.legal.count,
        batch.values,
        0.0,
        work.settings,
        work.settings.barrier,
    )
    choice.count = 1 + FEATURES + count
    for place in range(1 + FEATURES):
        choice.rows[place], choice.factors[place], choice.variety[place] = FEATURE_ROWS - 1 + place, 0, 0
    for index in range(count):
        choice.variety[1 + FEATURES + index] = surprise = -math.log(chances[index])
        entropy += chances[index] * surprise
        barrier = settings.taking_barrier if 0 < batch.kinds[index] < KINDS_A_VERB else barrier
    for index in range(count):
        move, place = batch.legal.listed[index], 1 + FEATURES + index
        slope, variety = (index == drawn) - chances[index], barrier * (1 / count - chances[index])
        variety += settings.entropy * chances[index] * (choice.variety[place] - entropy)
        choice.rows[place] = KIND_ROWS + batch.kinds[index]
        choice.factors[place], choice.variety[place] = slope, variety
        describe(batch.table, config, move, bots)
        for feature in range(FEATURES):
            choice.factors[1 + feature] += slope * bots.feature_values[feature]
            choice.variety[1 + feature] += variety * bots.feature_values[feature]


@inline
def reward(batch: Batch, config: Config, seat: int) -> float:
    """From -1 to 1. A game that did not end is lost for all, so that stalling never pays."""
    table = batch.table
    own, other = score(table.state, config, seat), best_other(batch, table, config, seat)
    sharing, margin = sharing_win(batch, table, config, seat), (own - other) / close_margin(own, other)
    won = 2 / sharing - 1 if sharing else LOSS
    return WIN_SHARE * won + (1 - WIN_SHARE) * margin / math.sqrt(1 + margin**2) if table.seat == OVER else LOSS


@inline
def in_style(table: Table, work: Workspace, seat: int, final: float) -> float:
    """A win counts only as far as the style's quota was met."""
    styled = table.styles[seat].chosen and table.styles[seat].number != NO_STYLE
    return LOSS + work.learners[seat].quota_met * (final - LOSS) if styled else final


@kernel
def learn(bots: Bots, work: Workspace, lesson: Lesson, count: int, seat: int, final: float) -> None:
    advantage, following, settings = 0.0, final, work.settings
    for number in range(count - 1, -1, -1):
        choice = lesson.choices[number]
        if choice.seat == seat:
            advantage = choice.reward + following - choice.value + choice.decay * advantage
            following = choice.value
            for place in range(choice.count):
                choice.factors[place] = advantage * choice.factors[place] + choice.variety[place]
            choice.factors[0] = settings.critic * advantage
            propagate(bots.networks, work, lesson.gradient, choice)


@inline
def propagate(network: list[Row], work: Workspace, gradient: list[Row], choice: Choice) -> None:
    """Backwards from the outputs' slopes."""
    evaluation, first, second = choice.evaluation, work.first, work.second
    for place in range(choice.count):
        add_row(gradient[choice.rows[place]], evaluation.output, choice.factors[place])
    sum_rows(second, network, 0, choice.rows, choice.factors, choice.count)
    for unit in range(WIDTH):
        second.units[unit] = second.units[unit] if evaluation.output.units[unit] > 0 else 0
    for unit in range(WIDTH):
        first.units[unit] = 0
    second.units[WIDTH - 1] = 0
    for place in range(evaluation.second.count):
        row = evaluation.second.rows[place]
        add_row(gradient[row], second, evaluation.second.factors[place])
        first.units[row - UNIT_ROWS] = dot(network[row], second)
    first.units[WIDTH - 1] = 0
    for place in range(evaluation.first.count):
        add_row(gradient[evaluation.first.rows[place]], first, evaluation.first.factors[place])
