"""What a designer wants of a game, as gauges that should each stand near an aim, and where a game stands on them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import logit, softmax

from analysis.experiments.metrics import self_play
from analysis.sampler import FRESH, Experiment, Sampler, lengths
from analysis.stats.estimates import NO_DATA, Estimate, verdict
from analysis.stats.jackknife import Array, Means
from analysis.store.results import NUMBER, POINTS, RATE
from simcore.problems import fold, listing, quoted, refuse, unknown
from simcore.runs.caps import UNJUDGED
from simcore.setups import Setup

SHARE = re.compile(r"\s*(?P<side>[^=]+?)\s*=\s*(?P<percent>[0-9]{1,3}([.][0-9]+)?)\s*%?\s*")
LENGTH = re.compile(r"(?P<low>[0-9]{1,4}([.][0-9]+)?)(\s*\.\.\s*(?P<high>[0-9]{1,4}([.][0-9]+)?))?(\s*rounds)?")
HALF_A_ROUND = 0.5
SHAPE_DEALS = 2_000
LEAST_SHARE = 1e-4


class Gauge(NamedTuple):
    name: str
    players: int
    unit: str
    aim: float
    tolerance: float


class Steering(NamedTuple):
    """A linear view of a target: how far each gauge is off, and how its signals would move it."""

    off: Array
    slopes: Array  # by gauge and signal


class Target(ABC):
    kind: str
    players: int
    gauges: list[Gauge]
    cost = 1.0  # of one deal, in games

    @abstractmethod
    def experiment(self, sampler: Sampler, setup: Setup, rough: bool = False) -> Experiment:
        """With `rough`, it may take short cuts that hold near the baseline."""

    def values(self, means: Means) -> Means:
        return means

    def signals(self, means: Means) -> Means:
        """Quantities that follow the game's numbers in nearly straight lines, with little noise."""
        return self.values(means)

    def steering(self, sampler: Sampler, setup: Setup, means: Means) -> Steering:
        return Steering(self.values(means).value - [gauge.aim for gauge in self.gauges], np.eye(len(self.gauges)))


OwnTargets = Mapping[str, Callable[[Sampler, Setup, str, str], Target]]  # given what follows =, and its place


class Shares(Target):
    """The win rates of seats or races."""

    def __init__(self, setup: Setup, shares: dict[str, float], tolerance: float) -> None:
        names = setup.game.sides(setup.data, setup.players)
        self.kind, self.players = f"{setup.game.noun}s", setup.players
        # What one of two seats gains, the other loses.
        stated = list(shares)[: 1 if setup.sides == 2 else None]
        self.by_score = setup.game.scores_add_up
        self.names, self.sides = names, np.array([names.index(name) for name in stated])
        self.gauges = [Gauge(name, setup.players, RATE, shares[name], tolerance) for name in stated]

    def experiment(self, sampler: Sampler, setup: Setup, rough: bool = False) -> Experiment:
        # A variant may put the races in another order.
        order = list(map(setup.game.sides(setup.data, setup.players).index, self.names))
        return self_play(sampler, setup, "shares", lambda scores: np.concatenate(scores, axis=1)[:, :, order])

    def values(self, means: Means) -> Means:
        return means[0, self.sides]

    def signals(self, means: Means) -> Means:
        if not self.by_score:
            return self.values(means)
        return means[1] - means[1].mean() if len(self.names) > 1 else means[1]

    def steering(self, sampler: Sampler, setup: Setup, means: Means) -> Steering:
        """A side that nearly always wins does not show it by how much. So it is steered by its score instead.

        The head starts that would give the aims are found on a sample of final scores, and turned back into win
        rates at the slope that they would have there.
        """
        if not self.by_score:
            return super().steering(sampler, setup, means)
        deals = range(3 * FRESH, 3 * FRESH + min(SHAPE_DEALS, int(means.n.max()) + 1))
        halves = deals[: len(deals) // 2 + 1], deals[len(deals) // 2 + 1 :]
        scores = np.vstack(list(sampler.each(self.experiment(sampler, setup).play, filter(None, halves))))[:, 1]
        scores = scores[~np.isnan(scores[:, 0])]
        if not len(scores):
            return Steering(np.full(len(self.sides), np.nan), np.zeros((len(self.sides), len(self.names))))
        scores = scores if len(self.names) > 1 else np.column_stack([scores, 0 * scores])  # a lone player's are leads
        softness, starts = max(0.15 * float((scores - scores.mean(axis=0)).std()), 0.5), np.zeros(scores.shape[1])
        # A soft maximum knows nothing of ties, so the measured rates correct it.
        bias = softmax(scores / softness, axis=1).mean(axis=0)[self.sides] - self.values(means).value
        wanted = np.clip([gauge.aim for gauge in self.gauges] + bias, LEAST_SHARE, 1 - LEAST_SHARE)
        for _ in range(100):
            wins = softmax((scores + starts) / softness, axis=1)
            shares = np.clip(wins.mean(axis=0)[self.sides], LEAST_SHARE**3, 1 - LEAST_SHARE**3)
            starts[self.sides] += softness * (logit(wanted) - logit(shares))
        slopes = ((np.diag(wins.sum(axis=0)) - wins.T @ wins) / (len(wins) * softness))[self.sides]
        return Steering(-slopes @ starts, slopes[:, : len(self.names)])


class Length(Target):
    kind = "length"

    def __init__(self, setup: Setup, low: float, high: float) -> None:
        self.players = setup.players
        self.gauges = [Gauge("rounds", setup.players, NUMBER, (low + high) / 2, (high - low) / 2 or HALF_A_ROUND)]

    def experiment(self, sampler: Sampler, setup: Setup, rough: bool = False) -> Experiment:
        arena = setup.game.arena(setup.data, setup.players, setup.policies[:1])
        return lengths(sampler, arena).narrowed(slice(-1, None))


def read_targets(sampler: Sampler, setups: Sequence[Setup], texts: Sequence[str], own: OwnTargets) -> list[Target]:
    """At each of the setups' numbers of players. The default is even seats or races."""
    if not sampler.tolerance:
        raise refuse("--tolerance", "must be above 0, or no game could meet it")
    targets: list[Target] = []
    for setup in setups:
        shares: dict[str, float] = {}
        for text in dict.fromkeys(texts or ["even"]):
            found = _target(sampler, setup, text, own)
            if isinstance(found, Target):
                targets.append(found)
            else:
                shares |= found
        if shares:
            _check_shares(shares, max(setup.sides, 2))
            targets.append(Shares(setup, shares, sampler.tolerance))
    names = [(gauge.name, gauge.players) for target in targets for gauge in target.gauges]
    for name, _ in (entry for entry in names if names.count(entry) > 1):
        raise refuse("--target", f"sets {name} twice")
    return targets


def _target(sampler: Sampler, setup: Setup, text: str, own: OwnTargets) -> Target | dict[str, float]:
    place, names = f"--target {quoted(text)}", setup.game.sides(setup.data, setup.players)
    word, _, rest = (part.strip() for part in text.partition("="))
    word = fold(word).removeprefix("even ")
    even = f"{setup.game.noun}s"
    if word in ("even", "sides", even) and not rest:
        return dict.fromkeys(names, setup.fair)
    if word in own:
        return own[word](sampler, setup, rest, place)
    if word in ("length", "rounds"):
        if not (found := LENGTH.fullmatch(fold(rest))):
            raise refuse(place, "must be a number of rounds, as in length=12 or length=11..13")
        low, high = sorted(float(found[end] or found["low"]) for end in ("low", "high"))
        return Length(setup, low, high)
    shares = {}
    known = {fold(name): name for name in names} | {fold(name).replace("player", "seat"): name for name in names}
    for part in text.split(","):
        if not (found := SHARE.fullmatch(part)):
            raise refuse(place, unknown("target", text, [even, *own, "length=12", f"{names[0]}=30%"]))
        if fold(found["side"]) not in known:
            raise refuse(place, f"at {setup.players} players {unknown(even[:-1], found['side'], names)}")
        if not 1 <= float(found["percent"]) <= 99:
            raise refuse(place, "a share must be from 1% to 99%")
        shares[known[fold(found["side"])]] = float(found["percent"]) / 100
    return shares


def _check_shares(shares: dict[str, float], players: int) -> None:
    total = sum(shares.values())
    if total > 1.005 or (len(shares) == players and total < 0.995) or (len(shares) < players and total >= 1):
        raise refuse(
            "--target", f"the shares of {listing(list(shares))} add up to {total:.0%}, and all must add up to 100%"
        )


@dataclass(frozen=True)
class Reading:
    """Every gauge of some targets, on one game."""

    targets: Sequence[Target]
    means: Sequence[Means]  # none if too few games end to judge it

    @property
    def gauges(self) -> list[Gauge]:
        return [gauge for target in self.targets for gauge in target.gauges]

    def estimates(self, together: bool = False) -> list[Estimate]:
        """With `together`, in intervals that hold for all the gauges at once."""
        if not self.means:
            return [NO_DATA] * len(self.gauges)
        comparisons = len(self.gauges) if together else 1
        values = (
            target.values(means)[at]
            for target, means in zip(self.targets, self.means, strict=True)
            for at in range(len(target.gauges))
        )
        return [value.in_unit(gauge.unit, comparisons) for gauge, value in zip(self.gauges, values, strict=True)]

    def verdicts(self) -> list[str]:
        return [
            verdict(value, gauge.aim, gauge.tolerance) if self.means else UNJUDGED
            for gauge, value in zip(self.gauges, self.estimates(True), strict=True)
        ]

    @property
    def verdict(self) -> str:
        verdicts = set(self.verdicts())
        return next((found for found in (UNJUDGED, "no data", "outside", "undecided") if found in verdicts), "inside")

    @property
    def offs(self) -> Array:
        """How many tolerances each gauge is from its aim; without data, endlessly many."""
        pairs = zip(self.gauges, self.estimates(), strict=True)
        return np.array(
            [np.inf if value.value is None else (value.value - gauge.aim) / gauge.tolerance for gauge, value in pairs]
        )

    @property
    def worst(self) -> float:
        return float(np.abs(self.offs).max())

    def rows(self) -> list[dict[str, object]]:
        return [
            {
                "gauge": gauge.name,
                "players": gauge.players,
                "unit": gauge.unit,
                "aim": gauge.aim,
                "tolerance": gauge.tolerance,
            }
            | {"estimate": value, "verdict": judged}
            for gauge, value, judged in zip(self.gauges, self.estimates(), self.verdicts(), strict=True)
        ]

    def furthest(self) -> dict[str, object]:
        """The gauge that is most out, with its distance from its aim."""
        at = int(np.abs(self.offs).argmax())
        gauge, gap = self.gauges[at], self.estimates()[at].shifted(-self.gauges[at].aim)
        unit = NUMBER if gauge.unit == NUMBER else POINTS
        return {
            "gauge": gauge.name,
            "players": gauge.players,
            "unit": unit,
            "gap": gap,
            "tolerances": _finite(self.worst),
            "verdict": self.verdict,
        }


def _finite(number: float) -> float | None:
    return round(number, 3) if np.isfinite(number) else None


def read_precisely(
    sampler: Sampler, targets: Sequence[Target], setups: dict[int, Setup], share: float, fresh: int = 0
) -> Reading:
    """Until every interval, widened for the number of gauges, is within this share of its tolerance."""
    comparisons, all_means = sum(len(target.gauges) for target in targets), []
    for target in targets:
        scale = sampler.precision / (share * target.gauges[0].tolerance)

        def width(means: Means, target: Target = target, scale: float = scale) -> float:
            return target.values(means).widest(comparisons) * scale

        all_means.append(sampler.measure_precisely(target.experiment(sampler, setups[target.players]), width, fresh))
    return Reading(targets, all_means)
