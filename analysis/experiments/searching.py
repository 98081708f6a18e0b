"""The course of a search for balance: single values, ever larger patches, and players who adapt to them."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import scipy

from analysis.experiments.factors import Effect, Factor, Patch, corrections, factors_of, options_of, propose, screen
from analysis.experiments.parameters import Baseline, Parameter
from analysis.experiments.targets import Reading, Target, read_precisely
from analysis.sampler import Sampler
from analysis.stats.jackknife import Array, Means
from analysis.training.adapting import adapted, blend
from simcore.problems import InputError
from simcore.setups import Setup

GLANCE = 0.75  # tolerances, as the half-width of a first look at a patch
HOPELESS = 2.0  # tolerances off, beyond which a patch gets no closer look
NEAR = 3.0  # tolerances off, within which a gauge follows the model closely enough to correct it
ATTEMPTS = 6  # at each number of changes
SNUG = 0.55  # tolerances off, at which a patch is left as it is
LIKELY, CLOSER = 0.8, 0.5  # tolerances off, within which an undecided patch gets a look that is so much closer
ADAPTATIONS, RETRAININGS = 3, 5
PILOT = 16  # deals
FINISHING = 0.95  # of the baseline's finished games
SMALL, RIVALS = 3, 4  # up to so many changes, so many patches are played against each other
PROBING, TRYING = 1, 2  # fresh deals of their own

Bots = dict[int, Any]  # by the number of players


class Tried(NamedTuple):
    patch: Patch
    reading: Reading
    bots: Bots

    def distance(self) -> float:
        return self.reading.worst + 0.1 * float(np.linalg.norm(self.reading.offs))

    def standing(self) -> tuple[bool, float, float]:
        """The least is the best. Among those that meet the target, fewer changes come first."""
        inside = self.reading.verdict == "inside"
        return not inside, len(self.patch) * inside, self.distance()


@dataclass
class Search:
    sampler: Sampler
    baseline: Baseline
    targets: Sequence[Target]
    bots: Bots
    sharpness: float  # the half-width of a close look, in tolerances
    most: int  # changes
    factors: list[Factor] = field(default_factory=list)
    tried: list[Tried] = field(default_factory=list)
    glimpsed: Tried | None = None  # the best of the single values, in case the search goes no further
    baselines: dict[int, list[Means]] = field(default_factory=dict)  # in screening, by the multiple of the games
    screened: int = 0
    adapted_to: Patch | None = None

    def setups(self, patch: Patch, bots: Bots) -> dict[int, Setup]:
        base, data = self.baseline.setup, self.baseline.data(patch)
        return {players: Setup(base.game, base.data, (bot,) * players).with_data(data) for players, bot in bots.items()}

    def best(self, bots: Bots | None = None, changes: int | None = None) -> Tried:
        """With these players, by default the latest."""
        bots = bots or self.tried[-1].bots
        fitting = (each for each in self.tried if each.bots is bots and (changes is None or len(each.patch) <= changes))
        return min(fitting, key=Tried.standing)

    def attempt(self, patch: Patch, bots: Bots) -> Tried:
        setups = self.setups(patch, bots)
        reading = read_precisely(self.sampler, self.targets, setups, max(GLANCE, self.sharpness), TRYING)
        if reading.worst < HOPELESS and self.sharpness < GLANCE:
            reading = read_precisely(self.sampler, self.targets, setups, self.sharpness, TRYING)
        self.tried.append(Tried(patch, reading, bots))
        return self.tried[-1]

    def settle(self, tried: Tried) -> Tried:
        """More games cost a designer less than one more change."""
        if tried.reading.verdict != "undecided" or tried.reading.worst > LIKELY:
            return tried
        return self._look_again(
            next(at for at, each in enumerate(self.tried) if each is tried), CLOSER * self.sharpness
        )

    def _look_again(self, at: int, sharpness: float) -> Tried:
        patch, _, bots = self.tried[at]
        reading = read_precisely(self.sampler, self.targets, self.setups(patch, bots), sharpness, TRYING)
        self.tried[at] = Tried(patch, reading, bots)
        return self.tried[at]

    def steering(self, tried: Tried) -> tuple[Array, Array]:
        """How far out each gauge is, and its slopes by signal, in tolerances."""
        setups = self.setups(tried.patch, tried.bots)
        tolerances = np.array([gauge.tolerance for gauge in tried.reading.gauges])
        parts = [
            target.steering(self.sampler, setups[target.players], means)
            for target, means in zip(self.targets, tried.reading.means, strict=True)
        ]
        off, slopes = (
            np.concatenate([part.off for part in parts]),
            scipy.linalg.block_diag(*(part.slopes for part in parts)),
        )
        return off / tolerances, slopes / tolerances[:, None]

    def _glance(self, multiple: int, patch: Patch) -> list[Means]:
        """Nothing, if a pilot shows that the patch keeps games from ending. Such games take very long."""
        setups, games = self.setups(patch, self.bots), multiple * self.baseline.setup.game.budgets.screening
        experiments = [target.experiment(self.sampler, setups[target.players], rough=True) for target in self.targets]
        budgets = [self.sampler.budget(games / target.cost, PROBING) for target in self.targets]
        pilots = (each.play(deals[:PILOT]) for each, deals in zip(experiments, budgets, strict=True))
        if patch and any(2 * pilot.capped > pilot.games for pilot in pilots):
            return []
        return list(map(self.sampler.measure, experiments, budgets))

    def _effect_of(self, multiple: int, patch: Patch) -> Effect | None:
        try:
            after = self._glance(multiple, patch)
        except InputError:
            return None
        if not after:
            return None
        before = self.baselines[multiple] = self.baselines.get(multiple) or self._glance(multiple, {})
        seen = Tried(patch, Reading(self.targets, after), self.bots)
        self.glimpsed, self.screened = min(self.glimpsed or seen, seen, key=Tried.distance), self.screened + 1
        pairs = list(zip(self.targets, before, after, strict=True))
        moves = [target.signals(new) - target.signals(old) for target, old, new in pairs]
        noise = np.sqrt(np.concatenate([move.variance for move in moves]))
        # A value that keeps games from ending is of no use.
        if not np.isfinite(noise).all() or any(new.n.min() < FINISHING * old.n.min() for _, old, new in pairs):
            return None
        return Effect(np.concatenate([move.value for move in moves]), noise)

    def start(self, suspects: Callable[[Target, list[str]], Iterable[tuple[Parameter, Iterable[int]]]]) -> bool:
        """Measure the baseline and, if it misses, note the values that `suspects` gives. Says whether it does miss."""
        reading = self.attempt({}, self.bots).reading
        astray = [
            gauge.name for gauge, each in zip(reading.gauges, reading.verdicts(), strict=True) if each != "inside"
        ]
        if not astray or reading.verdict == "no data":
            return False
        allowed: dict[Parameter, list[int]] = {}
        for parameter, values in (found for target in self.targets for found in suspects(target, astray)):
            allowed[parameter] = sorted({*allowed.get(parameter, ()), *values})
        self.factors = factors_of(self.baseline, allowed)
        return True

    def screen(self) -> None:
        """Measure each of those values, and keep the ones that do most."""
        self.factors = screen(self.factors, self.steering(self.tried[0])[1], self._effect_of)

    def improve(self, bots: Bots, changes: int) -> Tried:
        """Try what the model holds to be best, correct the model by the result, and again."""
        for attempt in range(ATTEMPTS):
            centre = self.best(bots, changes)
            if centre.reading.verdict == "inside" and centre.reading.worst <= SNUG:
                break
            seen = [each.patch for each in self.tried if each.bots is bots]
            proposals = self._proposals(centre, changes)
            fresh = ((worst, patch) for worst, patch in proposals if patch not in seen and self.baseline.permits(patch))
            worst, patch = next(fresh, (np.inf, {}))
            if not patch or (attempt and worst > min(1.0, centre.reading.worst - 0.1)):
                break
            self.attempt(patch, bots)
        return self.best(bots, changes)

    def _proposals(self, centre: Tried, changes: int) -> list[tuple[float, Patch]]:
        off, slopes = self.steering(centre)
        if not (self.factors and np.isfinite(off).all()):
            return []
        groups = {id(each.bots): each.bots for each in self.tried}.values()
        near = [
            [(each.patch, each.reading.offs) for each in self.tried if each.bots is bots and each.reading.worst < NEAR]
            for bots in groups
        ]
        mended = corrections(self.factors, slopes, near)
        return propose(options_of(self.factors, slopes, mended, centre.patch), centre.patch, off, changes)

    def contest(self, changes: int) -> Tried:
        """A designer may print a small patch that misses the target, so the best of its size is worth finding."""
        kinds, rivals = Counter[frozenset[Parameter]](), []
        for worst, patch in sorted(self._proposals(self.tried[0], changes), key=lambda proposal: proposal[0]):
            kinds[frozenset(patch)] += 1
            if len(patch) == changes and kinds[frozenset(patch)] <= RIVALS // 2 and self.baseline.permits(patch):
                rivals.append((worst, patch))
        for worst, patch in rivals[:RIVALS]:
            if worst < min(rivals[0][0], NEAR) + 1 and all(patch != each.patch for each in self.tried):
                self.attempt(patch, self.bots)
        least = self.best(self.bots, changes).reading.worst
        for at, (patch, reading, _) in enumerate(self.tried):
            if (
                len(patch) == changes
                and HOPELESS <= reading.worst < min(least, NEAR) + GLANCE
                and self.sharpness < GLANCE
            ):
                self._look_again(at, self.sharpness)
        return self.best(self.bots, changes)

    def grow(self, bots: Bots, fewest: int) -> Tried:
        """With one more change at a time, until the target is met."""
        for changes in range(fewest, self.most + 1):
            best = self.improve(bots, changes)
            if best.reading.verdict != "inside" and changes <= SMALL and bots is self.bots:
                best = self.contest(changes)
            if self.settle(best).reading.verdict == "inside":
                break
        return self.best(bots)

    def retrain(self) -> Tried:
        """Judge the best patch by the players that a later command will train on it, mend it for them, and again."""
        best, judged = self.best(), list[Tried]()
        while len(judged) < RETRAININGS and best.patch and all(best.patch != each.patch for each in judged):
            bots = {count: setup.retrained().policies[0] for count, setup in self.setups(best.patch, self.bots).items()}
            judged.append(self.settle(self.attempt(best.patch, bots)))
            if judged[-1].reading.verdict != "inside":
                best = self.grow(bots, len(best.patch))
        best = min(judged, key=Tried.standing, default=best)
        self.adapted_to = best.patch
        return best

    def adapt(self) -> Tried:
        """Retrain on the best patch, and mend what that upsets. Each set of players is blended with the last."""
        best = self.best()
        for attempt in range(ADAPTATIONS):
            trained = {
                players: adapted(self.sampler, setup, attempt).policies[0]
                for players, setup in self.setups(best.patch, self.bots).items()
            }
            bots = (
                {players: blend([bot, best.bots[players]]) for players, bot in trained.items()} if attempt else trained
            )
            hopeless, patch = best.reading.worst > HOPELESS, best.patch
            self.adapted_to = patch
            if self.settle(self.attempt(patch, bots)).reading.verdict == "inside" or hopeless:
                return self.best()
            best = self.grow(bots, max(len(patch), 1))
            if best.patch == patch:
                break
        return best
