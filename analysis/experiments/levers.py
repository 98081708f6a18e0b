"""A model of what each value does to the targets, measured one value at a time, and the best patch by that model."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from analysis.experiments.knobs import Knob, Panel
from analysis.sampling import Array

# Each heat has this many times the games of the first for a probe, and keeps this many knobs for each gauge.
HEATS = ((1, 16), (3, 7), (9, 7))
BEAM = 300
MISTRUST = 0.15  # of a predicted move
GOOD_ENOUGH = 0.45  # tolerances; below this a smaller change beats a closer fit
SIZE_COST = 0.08  # tolerances, for a change as large as the value was
SMALLEST_SCALE = 3

Patch = dict[Knob, int]


class Probe(NamedTuple):
    move: Array  # of the signals
    noise: Array


@dataclass
class Lever:
    knob: Knob
    now: int
    values: Sequence[int]
    probes: dict[int, Probe] = field(default_factory=dict)

    def effect(self, value: int) -> Probe:
        """Along straight lines between the probes."""
        some = next(iter(self.probes.values())).move
        points = sorted({**self.probes, self.now: Probe(0 * some, 0 * some)}.items())
        places = [place for place, _ in points]
        weights = np.array([np.interp(value, places, row) for row in np.eye(len(places))])
        return Probe(*(weights @ np.array(part) for part in zip(*(probe for _, probe in points), strict=True)))

    def reachable(self) -> list[int]:
        probed = [self.now, *self.probes]
        return [value for value in self.values if value != self.now and min(probed) <= value <= max(probed)]

    def size(self, value: int) -> float:
        return abs(value - self.now) / max(abs(self.now), SMALLEST_SCALE)


def levers_of(panel: Panel, allowed: Mapping[Knob, Sequence[int]]) -> list[Lever]:
    return [Lever(knob, panel.now(knob), values) for knob, values in allowed.items() if set(values) - {panel.now(knob)}]


def screen(levers: list[Lever], slopes: Array, probe: Callable[[int, Patch], Probe | None]) -> list[Lever]:
    """Probe each knob at its two ends, on more games in each heat, and drop those that do least.

    `slopes` turns signals into tolerances. `probe` is given the multiple of the games, and answers None for a patch
    that the game does not allow.
    """
    for heat, (multiple, kept) in enumerate(HEATS):
        for lever in levers:
            sides = [[value for value in lever.values if sign * (value - lever.now) > 0][::-sign] for sign in (1, -1)]
            if heat:
                sides = [[value] for value in _worth_repeating(lever, halves=heat == len(HEATS) - 1)]
            for side in sides:
                for value in side:
                    if (found := probe(multiple, {lever.knob: value})) is not None:
                        lever.probes[value] = found
                        break
        levers = _strongest([lever for lever in levers if lever.probes], slopes, kept)
    return levers


def _worth_repeating(lever: Lever, halves: bool) -> Iterator[int]:
    for end in list(lever.probes):
        yield end
        middle = min(lever.values, key=lambda value: abs(2 * value - end - lever.now))
        if halves and abs(end - lever.now) > 2 and middle not in (end, lever.now):
            yield middle


def _strongest(levers: list[Lever], slopes: Array, kept: int) -> list[Lever]:
    if not levers:
        return []
    reach = np.array(
        [np.max([np.abs(slopes @ probe.move) for probe in lever.probes.values()], axis=0) for lever in levers]
    )
    chosen = np.unique(np.argsort(-np.nan_to_num(reach), axis=0, kind="stable")[:kept])
    return [levers[at] for at in chosen.tolist()]


def propose(
    levers: Sequence[Lever], slopes: Array, centre: Patch, off: Array, changes: int
) -> list[tuple[float, Patch]]:
    """The best patches of at most so many changes, by a beam search, each with its predicted worst gauge.

    `off` is how far out the game is with the patch `centre`. The further a patch is from that, the less the
    prediction is trusted.
    """
    options = [(at, value) for at, lever in enumerate(levers) for value in lever.reachable()]
    if not options:
        return []

    def effect(at: int, value: int) -> tuple[Array, float]:
        """What a value does against the baseline, and the variance of that as seen from the centre."""
        there, here = levers[at].effect(value), levers[at].effect(centre.get(levers[at].knob, levers[at].now))
        distance = np.abs(slopes @ (there.move - here.move)).max()
        noise = np.sqrt((slopes**2 @ (there.noise - here.noise) ** 2).max())
        return np.nan_to_num(slopes @ there.move), float(
            np.nan_to_num((MISTRUST * distance) ** 2 + noise**2, nan=np.inf)
        )

    undone = np.array([effect(at, lever.now)[1] for at, lever in enumerate(levers)])
    owners = np.array([at for at, _ in options])
    moves, risks = (np.array(part) for part in zip(*(effect(*option) for option in options), strict=True))
    risks, sizes = risks - undone[owners], np.array([levers[at].size(value) for at, value in options])
    held = [index for index, (at, value) in enumerate(options) if centre.get(levers[at].knob) == value]
    start = off - moves[held].sum(axis=0)

    def totals(chosen: Sequence[int]) -> tuple[Array, float, float]:
        return start + moves[[*chosen]].sum(axis=0), undone.sum() + risks[[*chosen]].sum(), sizes[[*chosen]].sum()

    beam: list[tuple[int, ...]] = [()]
    found = []
    for depth in range(changes):
        offs, risk, size = (np.array(part) for part in zip(*map(totals, beam), strict=True))
        offs, risk, size = offs[:, None] + moves, np.maximum(risk[:, None] + risks, 0), size[:, None] + sizes
        taken = np.array([np.isin(owners, owners[[*chosen]]) for chosen in beam])
        worst = np.abs(offs).max(axis=2)
        guide = np.where(taken, np.inf, np.sqrt((offs**2).sum(axis=2) + risk) + SIZE_COST * size)
        # Far from the target, a patch that mends one of several equal faults is progress, though the worst remains.
        score = np.maximum(worst + np.sqrt(risk), GOOD_ENOUGH) + SIZE_COST * size + 0.1 * guide
        found += [
            (score.flat[at], worst.flat[at], (*beam[at // len(options)], at % len(options))) for at in _least(score, 20)
        ]
        grown = (tuple(sorted((*beam[at // len(options)], at % len(options)))) for at in _least(guide, 4 * BEAM))
        near = [tuple(held[:at] + held[at + 1 :]) for at in range(len(held))] * (depth + 2 == len(held))
        beam = [*list(dict.fromkeys(grown))[:BEAM], *near, *[tuple(held)] * (depth + 1 == len(held))]
        if not beam:
            break
    return [
        (float(worst), {levers[options[at][0]].knob: options[at][1] for at in sorted(chosen)})
        for _, worst, chosen in sorted(found)
    ]


def _least(values: Array, count: int) -> list[int]:
    order = np.argsort(values, axis=None, kind="stable")[:count]
    return [int(at) for at in order if np.isfinite(values.flat[at])]
