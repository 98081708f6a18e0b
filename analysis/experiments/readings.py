"""Where a game stands against some targets."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analysis.estimates import NO_DATA, Estimate, verdict
from analysis.experiments.targets import Gauge, Target
from analysis.lab import Lab
from analysis.ledger import NUMBER, POINTS
from analysis.sampling import Array, Means
from simcore.caps import UNJUDGED
from simcore.setups import Setup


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
    lab: Lab, targets: Sequence[Target], setups: dict[int, Setup], share: float, fresh: int = 0
) -> Reading:
    """Until every interval, widened for the number of gauges, is within this share of its tolerance."""
    comparisons, all_means = sum(len(target.gauges) for target in targets), []
    for target in targets:
        scale = lab.precision / (share * target.gauges[0].tolerance)

        def width(means: Means, target: Target = target, scale: float = scale) -> float:
            return target.values(means).widest(comparisons) * scale

        all_means.append(lab.measure_precisely(target.experiment(lab, setups[target.players]), width, fresh))
    return Reading(targets, all_means)
