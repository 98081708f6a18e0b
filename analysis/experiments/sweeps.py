"""The response of a game to one value, or to two."""

import json
from collections.abc import Iterable
from itertools import product
from typing import Any, Unpack

from analysis.capping import note_if_capped
from analysis.experiments.parameters import Baseline, Parameter, Patch
from analysis.experiments.targets import Length, Reading, Target, read_precisely, read_targets
from analysis.experiments.variants import note_notices, seated_at
from analysis.hooks import hooks_of
from analysis.sampler import Sampler, Sampling, open_sampler
from analysis.stats.estimates import NO_DATA
from analysis.store.folder import recording
from analysis.store.results import BY_ROW, NUMBER, Results
from analysis.training.adapting import adapted, check_adaptable
from simcore.problems import refuse
from simcore.setups import FileName, Setup, each

MOST_POINTS = 900
LENGTH_DEALS = 1_000


def sweep(
    setup: Setup,
    vary: str | Iterable[str],
    *,
    targets: str | Iterable[str] = (),
    players: Iterable[int] = (),
    out: FileName | None = None,
    adapt: bool = False,
    overwrite: bool = False,
    command: str | None = None,
    **sampling: Unpack[Sampling],
) -> Results:
    """Play every value of one or two `PATH=A,B,C`, on the same deals, and judge each by the `targets`.

    The targets are at the setup's number of players, or at each of `players`.
    The result's tables are `axes`, `points` and `gauges`. With `out` they are also written to that folder.
    """
    sampler, baseline = open_sampler(**sampling), Baseline(setup)
    counts = seated_at(setup, players)
    if adapt:
        check_adaptable(setup)
    axes = _axes(baseline, each(vary))
    patches = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    baseline.check(patches, "--vary")
    variants = setup.game.aligned([baseline.data(patch) for patch in patches])
    if any(
        len({frozenset(setup.game.sides(data, one.players)) for data in (setup.data, *variants)}) > 1 for one in counts
    ):
        raise refuse(
            "--vary", f"changes which {setup.game.noun}s play, so there is no one curve. whatif can compare those"
        )
    own = hooks_of(setup.game)
    wanted = read_targets(sampler, counts, each(targets) or own.natural_targets(baseline, list(axes)), own.targets)
    with recording("sweep", setup, sampler, out, overwrite, command) as results:
        results.add(
            "axes",
            ["path"],
            {},
            ({"path": str(parameter), "now": _shown(baseline.now(parameter))} for parameter in axes),
        )
        note_notices(results, setup, {"the values that were tried": variants[-1]})
        for step, (patch, variant) in enumerate(zip(patches, variants, strict=True), 1):
            sampler.progress.expect_alike(step - 1)
            sampler.progress.begin(step, len(patches), _named(patch))
            _add_point(results, sampler, wanted, patch, {one.players: one.with_data(variant) for one in counts}, adapt)
    return results


def _named(patch: Patch) -> str:
    return ", ".join(f"{parameter}={value}" for parameter, value in patch.items())


def _add_point(
    results: Results, sampler: Sampler, targets: list[Target], patch: Patch, setups: dict[int, Setup], adapt: bool
) -> None:
    """With adapted players it is they who are judged. The rounds are at the first number of players."""
    if any(note_if_capped(sampler, results, setup, _named(patch)) for setup in setups.values()):
        readings, rounds = [Reading(targets, ())] * (1 + adapt), NO_DATA
    else:
        tables = [setups, *([{players: adapted(sampler, setup) for players, setup in setups.items()}] if adapt else [])]
        readings = [read_precisely(sampler, targets, each, sampler.precision / sampler.tolerance) for each in tables]
        first = next(iter(tables[-1].values()))
        rounds = sampler.measure(Length(first, 0, 0).experiment(sampler, first), sampler.budget(LENGTH_DEALS))[
            0
        ].estimate()
    *earlier, reading = readings
    where = dict(zip(("x", "y"), map(_shown, patch.values()), strict=False))
    point, rows, units = where | reading.furthest() | {"rounds": rounds}, reading.rows(), {"estimate": BY_ROW}
    for before in earlier:
        point["verdict_as_before"], units["as_before"] = before.verdict, BY_ROW
        rows = [row | {"as_before": estimate} for row, estimate in zip(rows, before.estimates(), strict=True)]
    results.add("points", list(where), {"gap": BY_ROW, "rounds": NUMBER}, [point])
    results.add("gauges", [*where, "gauge", "players"], units, (where | row for row in rows))


def _axes(baseline: Baseline, texts: list[str]) -> dict[Parameter, list[Any]]:
    if len(texts) not in (1, 2):
        raise refuse("--vary", f"give it once for a curve or twice for a heat map, not {len(texts)} times")
    axes = {parameter: values for parameter, values, _ in (baseline.read("--vary", text) for text in texts)}
    if len(axes) < len(texts):
        raise refuse("--vary", "names the same value twice")
    if (points := len(list(product(*axes.values())))) > MOST_POINTS:
        raise refuse("--vary", f"makes {points:,} points, and the limit is {MOST_POINTS}")
    return {
        parameter: sorted(values) if all(type(value) is int for value in values) else values
        for parameter, values in axes.items()
    }


def _shown(value: Any) -> int | str:
    return value if type(value) in (int, str) else json.dumps(value, ensure_ascii=False)
