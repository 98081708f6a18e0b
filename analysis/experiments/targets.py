"""What a designer wants of a game, as gauges that should each stand within a tolerance of an aim."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logit, softmax

from analysis.duels import has_races
from analysis.experiments.probes import module_of, self_play
from analysis.lab import FRESH, Experiment, Lab
from analysis.ledger import NUMBER, RATE
from analysis.sampling import Array, Means
from simcore.problems import fold, listing, quoted, refuse, unknown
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
    def experiment(self, lab: Lab, setup: Setup, rough: bool = False) -> Experiment:
        """With `rough`, it may take short cuts that hold near the baseline."""

    def values(self, means: Means) -> Means:
        return means

    def signals(self, means: Means) -> Means:
        """Quantities that follow the game's numbers in nearly straight lines, with little noise."""
        return self.values(means)

    def steering(self, lab: Lab, setup: Setup, means: Means) -> Steering:
        return Steering(self.values(means).value - [gauge.aim for gauge in self.gauges], np.eye(len(self.gauges)))


class Shares(Target):
    """The win rates of seats or races."""

    def __init__(self, setup: Setup, shares: dict[str, float], tolerance: float) -> None:
        names = setup.game.sides(setup.data, setup.players)
        self.kind, self.players = "races" if has_races(setup) else "seats", setup.players
        # What one of two seats gains, the other loses.
        stated = list(shares)[: 1 if setup.sides == 2 else None]
        self.names, self.sides = names, np.array([names.index(name) for name in stated])
        self.gauges = [Gauge(name, setup.players, RATE, shares[name], tolerance) for name in stated]

    def experiment(self, lab: Lab, setup: Setup, rough: bool = False) -> Experiment:
        # A variant may put the races in another order.
        order = list(map(setup.game.sides(setup.data, setup.players).index, self.names))
        return self_play(lab, setup, lambda scores: np.concatenate(scores, axis=1)[:, :, order])

    def values(self, means: Means) -> Means:
        return means[0, self.sides]

    def signals(self, means: Means) -> Means:
        return means[1] - means[1].mean() if len(self.names) > 1 else means[1]

    def steering(self, lab: Lab, setup: Setup, means: Means) -> Steering:
        """A side that nearly always wins does not show it by how much. So it is steered by its score instead.

        The head starts that would give the aims are found on a sample of final scores, and turned back into win
        rates at the slope that they would have there.
        """
        deals = range(3 * FRESH, 3 * FRESH + min(SHAPE_DEALS, int(means.n.max()) + 1))
        halves = deals[: len(deals) // 2 + 1], deals[len(deals) // 2 + 1 :]
        scores = np.vstack(list(lab.each(self.experiment(lab, setup).play, filter(None, halves))))[:, 1]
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

    def experiment(self, lab: Lab, setup: Setup, rough: bool = False) -> Experiment:
        experiment: Experiment = module_of(setup).lengths(lab, setup)
        return experiment


def read_targets(lab: Lab, setups: Sequence[Setup], texts: Sequence[str]) -> list[Target]:
    """At each of the setups' numbers of players. The default is even seats or races."""
    if not lab.tolerance:
        raise refuse("--tolerance", "must be above 0, or no game could meet it")
    targets: list[Target] = []
    for setup in setups:
        shares: dict[str, float] = {}
        for text in dict.fromkeys(texts or ["even"]):
            found = _target(lab, setup, text)
            if isinstance(found, Target):
                targets.append(found)
            else:
                shares |= found
        if shares:
            _check_shares(shares, max(setup.sides, 2))
            targets.append(Shares(setup, shares, lab.tolerance))
    names = [(gauge.name, gauge.players) for target in targets for gauge in target.gauges]
    for name, _ in (entry for entry in names if names.count(entry) > 1):
        raise refuse("--target", f"sets {name} twice")
    return targets


def _target(lab: Lab, setup: Setup, text: str) -> Target | dict[str, float]:
    place, names = f"--target {quoted(text)}", setup.game.sides(setup.data, setup.players)
    word, _, rest = (part.strip() for part in text.partition("="))
    word = fold(word).removeprefix("even ")
    own = module_of(setup).TARGETS
    even = "races" if has_races(setup) else "seats"
    if word in ("even", even) and not rest:
        return dict.fromkeys(names, setup.fair)
    if word in own:
        target: Target = own[word](lab, setup, rest, place)
        return target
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
