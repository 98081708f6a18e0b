"""A model of what each value does to the targets, measured one value at a time, and the best patch by that model."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from analysis.experiments.parameters import Baseline, Parameter
from analysis.stats.jackknife import Array

# Each heat has this many times the games of the first for a value, and keeps this many parameters for each gauge.
HEATS = ((1, 18), (3, 9), (9, 9))
BEAM = 300
MISTRUST = 0.15  # of a predicted move
GOOD_ENOUGH = 0.45  # tolerances; below this a smaller change beats a closer fit
CHANGE_COST, SIZE_COST = 0.06, 0.08  # tolerances: for any change, and for one as large as the value was
SLOPE_DOUBT, READING_NOISE = 0.4, 0.25  # as a share of a slope, and in tolerances
SMALLEST_SCALE = 3

Patch = dict[Parameter, int]


class Effect(NamedTuple):
    move: Array  # of the signals
    noise: Array


@dataclass
class Factor:
    parameter: Parameter
    now: int
    values: Sequence[int]
    effects: dict[int, Effect] = field(default_factory=dict)

    def effect(self, value: int) -> Effect:
        """Along straight lines between the values that were measured."""
        some = next(iter(self.effects.values())).move
        points = sorted({**self.effects, self.now: Effect(0 * some, 0 * some)}.items())
        places = [place for place, _ in points]
        weights = np.array([np.interp(value, places, row) for row in np.eye(len(places))])
        return Effect(*(weights @ np.array(part) for part in zip(*(effect for _, effect in points), strict=True)))

    def reachable(self) -> list[int]:
        measured = [self.now, *self.effects]
        return [value for value in self.values if value != self.now and min(measured) <= value <= max(measured)]

    def steepest(self, slopes: Array) -> float:
        """The most that a step moves any gauge."""
        return max(
            float(np.abs(slopes @ effect.move).max()) / abs(value - self.now) for value, effect in self.effects.items()
        )

    def size(self, value: int) -> float:
        return abs(value - self.now) / max(abs(self.now), SMALLEST_SCALE)


def factors_of(baseline: Baseline, allowed: Mapping[Parameter, Sequence[int]]) -> list[Factor]:
    return [
        Factor(parameter, baseline.now(parameter), values)
        for parameter, values in allowed.items()
        if set(values) - {baseline.now(parameter)}
    ]


def screen(factors: list[Factor], slopes: Array, measure: Callable[[int, Patch], Effect | None]) -> list[Factor]:
    """Measure each parameter at its two ends, on more games in each heat, and drop those that do least.

    `slopes` turns signals into tolerances. `measure` is given the multiple of the games, and answers None for a patch
    that the game does not allow.
    """
    for heat, (multiple, kept) in enumerate(HEATS):
        for factor in factors:
            sides = [[value for value in factor.values if sign * (value - factor.now) > 0][::-sign] for sign in (1, -1)]
            if heat:
                sides = [[value] for value in _worth_repeating(factor, halves=heat == len(HEATS) - 1)]
            for side in sides:
                for value in side:
                    if (found := measure(multiple, {factor.parameter: value})) is not None:
                        factor.effects[value] = found
                        break
        factors = _strongest([factor for factor in factors if factor.effects], slopes, kept)
    return factors


def screening_multiple(factors: int, gauges: int) -> int:
    """About how many times the games of one first glance `screen` plays."""
    total = 0
    for multiple, kept in HEATS:
        total, factors = total + 2 * factors * multiple, min(factors, kept * gauges)
    return total


def _worth_repeating(factor: Factor, halves: bool) -> Iterator[int]:
    for end in list(factor.effects):
        yield end
        middle = min(factor.values, key=lambda value: abs(2 * value - end - factor.now))
        if halves and abs(end - factor.now) > 2 and middle not in (end, factor.now):
            yield middle


def _strongest(factors: list[Factor], slopes: Array, kept: int) -> list[Factor]:
    if not factors:
        return []
    reach = np.array(
        [np.max([np.abs(slopes @ effect.move) for effect in factor.effects.values()], axis=0) for factor in factors]
    )
    chosen = np.unique(np.argsort(-np.nan_to_num(reach), axis=0, kind="stable")[:kept])
    return [factors[at] for at in chosen.tolist()]


def corrections(factors: Sequence[Factor], slopes: Array, results: Sequence[Sequence[tuple[Patch, Array]]]) -> Array:
    """For each factor and gauge, what to add to the model for each step, going by how measured patches differed.

    `results` are groups of patches that were played by the same bots, each with how far out it was.
    """
    steps, errors = [np.zeros((1, len(factors)))], [np.zeros((1, len(slopes)))]
    for group in filter(None, results):
        values = np.array([[patch.get(factor.parameter, factor.now) for factor in factors] for patch, _ in group])
        foretold = [
            sum(factor.effect(value).move for factor, value in zip(factors, row, strict=True))
            for row in values.tolist()
        ]
        missed = np.array([off for _, off in group]) - np.array(foretold) @ slopes.T
        steps.append(values - values.mean(axis=0))
        errors.append(missed - missed.mean(axis=0))
    # A ridge regression, in which a strong factor may be out by more.
    doubt = np.array([SLOPE_DOUBT * factor.steepest(slopes) for factor in factors])
    design = np.vstack(steps) * doubt
    found: Array = np.linalg.solve(
        design.T @ design + READING_NOISE**2 * np.eye(len(factors)), design.T @ np.vstack(errors)
    )
    found *= doubt[:, None]
    return found


class Options(NamedTuple):
    """Every value of every factor, with what it does against the baseline."""

    choices: list[tuple[Parameter, int]]
    owners: Any  # the factor of each
    moves: Array
    risks: Array  # what it adds to the variance of a prediction from the centre
    sizes: Array
    risk_of_none: float


def options_of(factors: Sequence[Factor], slopes: Array, mended: Array, centre: Patch) -> Options:
    def effect(at: int, value: int) -> tuple[Array, float]:
        factor = factors[at]
        there, here = factor.effect(value), factor.effect(centre.get(factor.parameter, factor.now))
        distance = np.abs(slopes @ (there.move - here.move)).max()
        noise = (slopes**2 @ (there.noise - here.noise) ** 2).max()
        return slopes @ there.move + mended[at] * (value - factor.now), float((MISTRUST * distance) ** 2 + noise)

    places = [(at, value) for at, factor in enumerate(factors) for value in factor.reachable()]
    undone = np.array([effect(at, factor.now)[1] for at, factor in enumerate(factors)])
    owners = np.array([at for at, _ in places])
    moves, risks = (np.array(part) for part in zip(*(effect(*place) for place in places), strict=True))
    sizes = np.array([CHANGE_COST + SIZE_COST * factors[at].size(value) for at, value in places])
    return Options(
        [(factors[at].parameter, value) for at, value in places],
        owners,
        moves,
        risks - undone[owners],
        sizes,
        undone.sum(),
    )


def propose(options: Options, centre: Patch, off: Array, changes: int) -> list[tuple[float, Patch]]:
    """The best patches of at most so many changes, by a beam search, each with its predicted worst gauge.

    `off` is how far out the game is with the patch `centre`. The further a patch is from that, the less the
    prediction is trusted.
    """
    choices, owners, moves, risks, sizes, risk_of_none = options
    held = [index for index, (parameter, value) in enumerate(choices) if centre.get(parameter) == value]
    start, beam, found = off - moves[held].sum(axis=0), [list[int]()], []

    def least(values: Array, count: int) -> list[tuple[int, int]]:
        order = np.argsort(values, axis=None, kind="stable")[:count].tolist()
        return [divmod(at, len(choices)) for at in order if np.isfinite(values.flat[at])]

    for size in range(1, changes + 1):
        offs, risk, cost = (
            np.array([part[chosen].sum(axis=0) for chosen in beam])[:, None] + part for part in (moves, risks, sizes)
        )
        offs, risk = offs + start, np.maximum(risk + risk_of_none, 0)
        taken, worst = np.array([np.isin(owners, owners[chosen]) for chosen in beam]), np.abs(offs).max(axis=2)
        guide = np.where(taken, np.inf, np.sqrt((offs**2).sum(axis=2) + risk) + cost)
        # Far from the target, a patch that mends one of several equal faults is progress, though the worst remains.
        score = np.maximum(worst + np.sqrt(risk), GOOD_ENOUGH) + cost + 0.1 * guide
        found += [(score[at], worst[at], sorted([*beam[at[0]], at[1]])) for at in least(score, 40)]
        grown = list(dict.fromkeys(tuple(sorted([*beam[row], option])) for row, option in least(guide, 4 * BEAM)))
        # The centre's own parts stay in the beam, so that each of its neighbours is looked at.
        near = combinations(held, size) if size >= len(held) - 2 else ()
        if not (beam := [list(chosen) for chosen in (*grown[:BEAM], *near)]):
            break
    return [(float(worst), dict(choices[at] for at in chosen)) for _, worst, chosen in sorted(found)]
