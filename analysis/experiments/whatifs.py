"""Variants against the baseline, on the same deals."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

import numpy as np

from analysis.capping import note_if_capped
from analysis.experiments.metrics import CHANGED, OTHERS, SIDES, Measurement, Metric, Series, capped, paired
from analysis.experiments.variants import BASELINE, Variants, edits_between, files_of, note_notices, resolve, seated_at
from analysis.hooks import hooks_of
from analysis.sampler import Sampler, Sampling, open_sampler
from analysis.stats.estimates import NO_DATA, student, verdict
from analysis.stats.jackknife import GROUPS
from analysis.store.folder import recording
from analysis.store.results import BY_ROW, NUMBER, Results, Row
from analysis.training.adapting import ADAPTED, AS_BEFORE, adapted, check_adaptable
from simcore.runs.caps import UNJUDGED
from simcore.setups import FileName, Setup

SAME_DATA, SAME_GAMES, NO_MOVE, MOVES = "changes nothing", "changes no game", "no clear effect", "moves"
ENDS = "lets games end"  # where the baseline's often do not
ROUNDING = 1e-9
NUMBER_SCALE = 4  # so that halving a count ranks with about 12 points of a rate
CAPPED_ONLY = [Measurement("capped", capped, 2_000)]
KEYS = ["variant", "players", "player_count", "metric"]
UNITS = dict.fromkeys(["before", "after", "change"], BY_ROW)


class Trace(NamedTuple):
    """What it takes to tell one variant's changes from another's: for each metric, its value and deviations."""

    places: dict[str, int]
    figures: Any
    one_sided: frozenset[str]  # the metrics that came or went


def whatif(
    setup: Setup,
    variants: Variants,
    *,
    players: Iterable[int] = (),
    out: FileName | None = None,
    adapt: bool = False,
    overwrite: bool = False,
    command: str | None = None,
    **sampling: Unpack[Sampling],
) -> Results:
    """Play each variant against the setup's game. A variant is a `Variant`, or just its edits, under its name.

    It is played at the setup's number of players, or at each of `players`.
    The result's tables are `variants`, `edits` and `metrics`. With `out` they are also written to that folder.
    """
    sampler = open_sampler(**sampling)
    counts = seated_at(setup, players)
    if adapt:
        check_adaptable(setup)
    resolved = resolve(setup, variants)
    aligned = dict(zip([BASELINE, *resolved], setup.game.aligned([setup.data, *resolved.values()]), strict=True))
    with recording("whatif", setup, sampler, out, overwrite, command, files_of(variants)) as results:
        for place, seated in enumerate(counts):
            games = {name: seated.with_data(data) for name, data in aligned.items()}
            _add_count(results, sampler, games, adapt, range(place * len(games), len(counts) * len(games)))
        note_notices(results, setup, resolved)
        for name, data in resolved.items():
            differences = setup.game.differences(data, setup.data)
            listed = ({"variant": name, "name": what, "change": change} for what, change, _ in differences)
            results.add("edits", ["variant", "name"], {}, listed)
    return results


def _add_count(results: Results, sampler: Sampler, games: dict[str, Setup], adapt: bool, steps: range) -> None:
    """All the variants at one number of players. `steps` are those of the progress that are left."""
    base = games.pop(BASELINE)
    sampler.progress.begin(steps.start + 1, steps.stop, "The baseline")
    trials, base_ends = [Trial(sampler, AS_BEFORE, base)], not note_if_capped(sampler, results, base, BASELINE)
    if adapt and base_ends:
        trials.append(Trial(sampler, ADAPTED, adapted(sampler, base)))
    rows, traces = [], {}
    for step, (name, variant) in enumerate(games.items(), steps.start + 2):
        sampler.progress.expect_alike(step - 2)
        sampler.progress.begin(step, steps.stop, name)
        if (unending := note_if_capped(sampler, results, variant, name)) or not base_ends:
            results.add(
                "metrics", KEYS, UNITS, Trial(sampler, AS_BEFORE, base).measure(name, variant, CAPPED_ONLY, set())
            )
            outcome = UNJUDGED if unending else ENDS
        else:
            outcome, traces[name] = _add_variant(results, trials, name, variant), trials[-1].traces[name]
        rows.append({"variant": name, "player_count": base.players, "outcome": outcome})
    like = {name: group[0] for group in alike(traces) for name in group}
    rows = [row | {"like": like.get(str(row["variant"]), row["variant"])} for row in rows]
    results.add("variants", ["variant", "player_count"], {}, rows)


@dataclass
class Trial:
    """The baseline with one set of players. Its games are played once, for all the variants."""

    sampler: Sampler
    players: str
    base: Setup
    shared: dict[str, Series] = field(default_factory=dict)
    traces: dict[str, Trace] = field(default_factory=dict)

    def measure(self, name: str, variant: Setup, measurements: list[Measurement], pieces: set[str]) -> list[Row]:
        pairs: dict[str, tuple[Metric | None, Metric | None]] = {}
        # What the last variant alone needed is let go, so that memory does not grow with their number.
        self.shared = {
            measurement.key: self.shared.get(measurement.key) or self._series(measurement, self.base)
            for measurement in measurements
        }
        for measurement in measurements:
            old, new = paired(self.shared[measurement.key], self._series(measurement, variant))
            pairs |= {metric: (old.get(metric), new.get(metric)) for metric in new | old}
        pairs = {
            metric: pair for metric, pair in pairs.items() if any(side and side.means.estimate().n for side in pair)
        }
        changes = {metric: new.means - old.means for metric, (old, new) in pairs.items() if old and new}
        figures = np.array([np.append(change.value, change.deviations) for change in changes.values()], np.float32)
        rows: list[Row] = [
            {"variant": name, "players": self.players, "player_count": self.base.players}
            | self._row(old, new, pieces, len(changes))
            for old, new in pairs.values()
        ]
        one_sided = frozenset(row["metric"] for row in rows if row["moved"] and not row["change"].n)
        self.traces[name] = Trace(
            {metric: at for at, metric in enumerate(changes)}, figures.reshape(-1, 1 + GROUPS), one_sided
        )
        return sorted(rows, key=_largest_first)

    def _series(self, measurement: Measurement, setup: Setup) -> Series:
        return Series(self.sampler, measurement, measurement.design(self.sampler, setup))

    def _row(self, old: Metric | None, new: Metric | None, pieces: set[str], compared: int) -> Row:
        metric = new or old
        assert metric
        group = CHANGED if metric.group == OTHERS and metric.subject in pieces else metric.group
        before, after = (side.means.in_unit(side.unit) if side else NO_DATA for side in (old, new))
        row: Row = {"metric": metric.name, "subject": metric.subject, "measure": metric.measure, "group": group}
        row |= {"unit": metric.unit, "before": before, "after": after}
        row |= {"change": NO_DATA, "moved": False, "variance_saved": None, "verdict": ""}
        if old and new:
            change = new.means - old.means
            row |= {"change": change.estimate(), "moved": verdict(change.estimate(compared), 0, ROUNDING) == "outside"}
            if change.variance > 0:
                row["variance_saved"] = round(float((old.means.variance + new.means.variance) / change.variance), 2)
        if bool(before.n) != bool(after.n) and group in (CHANGED, SIDES):
            row["moved"] = True  # it came into the game, or left it
        if new and (new.group, new.measure) == (SIDES, "win"):
            sides = self.base.sides
            row["verdict"] = verdict(new.means.rate(sides if sides > 2 else 1), self.base.fair, self.sampler.tolerance)
        return row


def _add_variant(results: Results, trials: list[Trial], name: str, variant: Setup) -> str:
    base = trials[0].base
    edits = edits_between(base, variant.data)
    measurements, pieces = hooks_of(base.game).measurements(edits)
    for trial in trials:
        rows = trial.measure(
            name, adapted(trial.sampler, variant) if trial.players == ADAPTED else variant, measurements, pieces
        )
        results.add("metrics", KEYS, UNITS, rows)
    return _outcome(rows, bool(edits))


def _largest_first(row: Row) -> tuple[bool, float]:
    """A rate by its change, and any other number by a part of its change as a share of it."""
    before, after = row["before"].value or 0, row["after"].value or 0
    scale = NUMBER_SCALE * max(abs(before), abs(after), 1) if row["unit"] == NUMBER else 1
    return not row["moved"], -abs(after - before) / scale


def _outcome(rows: list[Row], edited: bool) -> str:
    if not edited:
        return SAME_DATA
    if all(row["before"] == row["after"] for row in rows):
        return SAME_GAMES
    return MOVES if any(row["moved"] for row in rows) else NO_MOVE


def alike(traces: Mapping[str, Trace]) -> list[list[str]]:
    """Groups in which no two differ clearly in any figure that both have. The first holds the baseline."""

    def differ(a: str, b: str) -> bool:
        second = traces[b]
        shared = list(second.places if a == BASELINE else second.places.keys() & traces[a].places)
        figures = second.figures[[second.places[name] for name in shared]]
        figures = figures if a == BASELINE else figures - traces[a].figures[[traces[a].places[name] for name in shared]]
        halves = student(GROUPS - 1, max(len(shared), 1)) * np.linalg.norm(figures[:, 1:], axis=1)
        same_pieces = second.one_sided == (frozenset() if a == BASELINE else traces[a].one_sided)
        return not same_pieces or bool((np.abs(figures[:, 0]) > halves + ROUNDING).any())

    groups = [[BASELINE]]
    for name in traces:
        group = next((group for group in groups if not any(differ(other, name) for other in group)), None)
        if group is None:
            groups.append(group := [])
        group.append(name)
    return groups
