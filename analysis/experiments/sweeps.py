"""The response of a game to one value, or to two."""

import json
from collections.abc import Callable, Iterable
from itertools import product
from typing import Any

from analysis.adapting import adapted, check_adaptable
from analysis.capping import note_if_capped
from analysis.estimates import NO_DATA
from analysis.experiments.knobs import Knob, Panel, Patch
from analysis.experiments.probes import module_of
from analysis.experiments.readings import Reading, read_precisely
from analysis.experiments.targets import Target, read_targets
from analysis.experiments.variants import seated_at
from analysis.lab import Lab, Status, open_lab
from analysis.ledger import BY_ROW, NUMBER, Ledger
from analysis.stored import recording
from analysis.summary import DEFAULT_TOLERANCE
from simcore.problems import refuse
from simcore.runner import DEFAULT_SEED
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
    precision: float | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    quick: bool = False,
    effort: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    overwrite: bool = False,
    progress: Callable[[Status], None] | None = None,
    command: str | None = None,
) -> Ledger:
    """Play every value of one or two `PATH=A,B,C`, on the same deals, and judge each by the `targets`.

    The targets are at the setup's number of players, or at each of `players`.
    The result's tables are `axes`, `points` and `gauges`. With `out` they are also written to that folder.
    """
    lab, panel = open_lab(seed, threads, precision, tolerance, quick, effort, progress, cluster), Panel(setup)
    counts = seated_at(setup, players)
    if adapt:
        check_adaptable(setup)
    axes = _axes(panel, each(vary))
    patches = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())]
    panel.check(patches, "--vary")
    variants = setup.game.aligned([panel.data(patch) for patch in patches])
    if any(
        len({frozenset(setup.game.sides(data, one.players)) for data in (setup.data, *variants)}) > 1 for one in counts
    ):
        raise refuse("--vary", "changes which races are played, so there is no one curve. whatif can compare those")
    wanted = read_targets(lab, counts, each(targets) or module_of(setup).natural_targets(panel, list(axes)))
    with recording("sweep", setup, lab, out, overwrite, command) as ledger:
        ledger.add("axes", ["path"], {}, ({"path": str(knob), "now": _shown(panel.now(knob))} for knob in axes))
        for step, (patch, variant) in enumerate(zip(patches, variants, strict=True), 1):
            lab.begin(step, len(patches), _named(patch))
            _add_point(ledger, lab, wanted, patch, {one.players: one.with_data(variant) for one in counts}, adapt)
    return ledger


def _named(patch: Patch) -> str:
    return ", ".join(f"{knob}={value}" for knob, value in patch.items())


def _add_point(
    ledger: Ledger, lab: Lab, targets: list[Target], patch: Patch, setups: dict[int, Setup], adapt: bool
) -> None:
    """With adapted players it is they who are judged. The rounds are at the first number of players."""
    if any(note_if_capped(lab, ledger, setup, _named(patch)) for setup in setups.values()):
        readings, rounds = [Reading(targets, ())] * (1 + adapt), NO_DATA
    else:
        tables = [setups, *([{players: adapted(lab, setup) for players, setup in setups.items()}] if adapt else [])]
        readings = [read_precisely(lab, targets, each, lab.precision / lab.tolerance) for each in tables]
        first = next(iter(tables[-1].values()))
        rounds = lab.measure(module_of(first).lengths(lab, first), lab.budget(LENGTH_DEALS))[0].estimate()
    *earlier, reading = readings
    where = dict(zip(("x", "y"), map(_shown, patch.values()), strict=False))
    point, rows, units = where | reading.furthest() | {"rounds": rounds}, reading.rows(), {"estimate": BY_ROW}
    for before in earlier:
        point["verdict_as_before"], units["as_before"] = before.verdict, BY_ROW
        rows = [row | {"as_before": estimate} for row, estimate in zip(rows, before.estimates(), strict=True)]
    ledger.add("points", list(where), {"gap": BY_ROW, "rounds": NUMBER}, [point])
    ledger.add("gauges", [*where, "gauge", "players"], units, (where | row for row in rows))


def _axes(panel: Panel, texts: list[str]) -> dict[Knob, list[Any]]:
    if len(texts) not in (1, 2):
        raise refuse("--vary", f"give it once for a curve or twice for a heat map, not {len(texts)} times")
    axes = {knob: values for knob, values, _ in (panel.read("--vary", text) for text in texts)}
    if len(axes) < len(texts):
        raise refuse("--vary", "names the same value twice")
    if (points := len(list(product(*axes.values())))) > MOST_POINTS:
        raise refuse("--vary", f"makes {points:,} points, and the limit is {MOST_POINTS}")
    return {
        knob: sorted(values) if all(type(value) is int for value in values) else values for knob, values in axes.items()
    }


def _shown(value: Any) -> int | str:
    return value if type(value) in (int, str) else json.dumps(value, ensure_ascii=False)
