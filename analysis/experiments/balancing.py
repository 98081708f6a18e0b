"""The fewest and smallest changes that bring a game to a target."""

import logging
from collections.abc import Callable, Iterable, Sequence

from analysis.adapting import ADAPTED, AS_BEFORE
from analysis.experiments.knobs import Knob, Panel
from analysis.experiments.levers import Patch, levers_of
from analysis.experiments.probes import module_of
from analysis.experiments.readings import Reading, read_precisely
from analysis.experiments.searching import Search, Tried
from analysis.experiments.targets import Target, read_targets
from analysis.experiments.variants import BASELINE, one_policy
from analysis.lab import Status, open_lab
from analysis.ledger import BY_ROW, Ledger, Row
from analysis.stored import recording
from analysis.summary import DEFAULT_TOLERANCE
from analysis.training.plans import is_trainable
from simcore.policy_writing import policy_text
from simcore.problems import listing, refuse
from simcore.runner import DEFAULT_SEED
from simcore.setups import FileName, Setup, check_count, each

log = logging.getLogger("evenhand")

PATCH = "patch.toml"
DEFAULT_CHANGES, MOST_CHANGES = 8, 50
SHARPNESS = 0.35  # tolerances, as the half-width that is enough for a verdict, unless a precision is given
CONFIRMING = 4  # fresh deals of their own
REACHED = "reached"
ALREADY = "met already"
CLOSE = "too close to call"
OUT_OF_REACH = "out of reach"
INTERRUPTED = "interrupted"


def balance(
    setup: Setup,
    *,
    targets: str | Iterable[str] = (),
    allow: str | Iterable[str] = (),
    players: Iterable[int] = (),
    house_rules: bool = False,
    max_changes: int = DEFAULT_CHANGES,
    adapt: bool = True,
    out: FileName | None = None,
    precision: float | None = None,
    tolerance: float = DEFAULT_TOLERANCE,
    effort: float | None = None,
    seed: int = DEFAULT_SEED,
    threads: int | None = None,
    cluster: str | None = None,
    overwrite: bool = False,
    progress: Callable[[Status], None] | None = None,
    command: str | None = None,
) -> Ledger:
    """Search the values that `allow` names, as `PATH=LOW..HIGH`, for a patch that meets the `targets`.

    By default the target is even seats or races, at the setup's number of players or at each of `players`. The
    result's tables are `outcome`, `changes`, `gauges` and `trade_off`, and `files` has the patch. With `out` they
    are also written to that folder, which after an interruption holds the best so far.
    """
    lab = open_lab(seed, threads, precision, tolerance, False, effort, progress, cluster)
    panel = Panel(setup)
    policy = one_policy(setup)
    if not 1 <= max_changes <= MOST_CHANGES:
        raise refuse("--max-changes", f"must be from 1 to {MOST_CHANGES}, not {max_changes}")
    setups = [setup.seating(policy, check_count(setup.edition, count)) for count in dict.fromkeys(players)] or [setup]
    wanted, allowed = read_targets(lab, setups, each(targets)), panel.ranges(each(allow))
    _check_house_rules(panel, wanted, allowed, house_rules)
    sharpness = SHARPNESS if precision is None else lab.precision / lab.tolerance
    if sharpness >= 1:
        log.warning("With a --precision as wide as the tolerance, no patch can be shown to meet the target.")
    search = Search(
        lab, panel, wanted, {seated.players: seated.policies[0] for seated in setups}, sharpness, max_changes
    )
    adapting, interruption = adapt and is_trainable(setup, policy), None
    with recording("balance", setup, lab, out, overwrite, command) as ledger:
        try:
            best = _conduct(search, allowed, house_rules, adapting)
            lab.begin(5, 5, "Confirming on fresh deals")
            confirmed = _confirm(search, best)
        except KeyboardInterrupt as stop:
            best, interruption = _best_so_far(search, stop), stop
            confirmed = {
                BASELINE: search.tried[0].reading,
                AS_BEFORE if best.bots is search.bots else ADAPTED: best.reading,
            }
        _record(ledger, search, best, confirmed, interrupted=interruption is not None)
    if interruption:
        raise Interrupted(ledger) from None
    return ledger


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the best that the search had found."""

    def __init__(self, result: Ledger) -> None:
        super().__init__()
        self.result = result


def _check_house_rules(panel: Panel, targets: Sequence[Target], allowed: Iterable[Knob], house_rules: bool) -> None:
    own = module_of(panel.setup)
    if house_rules and (printed := [str(knob) for knob in allowed if not own.house_rule(knob.path, 0, 0)]):
        raise refuse("--house-rules", f"{listing(printed)} would need reprinting")
    if house_rules and not any(any(own.suspects(panel, target, [], True)) for target in targets):
        raise refuse("--house-rules", f"no starting bonus can mend the {targets[0].kind}")


def _conduct(search: Search, allowed: dict[Knob, list[int]], house_rules: bool, adapting: bool) -> Tried:
    lab, panel = search.lab, search.panel
    lab.begin(1, 5, "Measuring the baseline")
    base = search.attempt({}, search.bots)
    astray = [
        gauge.name
        for gauge, judged in zip(base.reading.gauges, base.reading.verdicts(), strict=True)
        if judged != "inside"
    ]
    if not astray or base.reading.verdict == "no data":
        return base
    lab.begin(2, 5, "Probing each value")
    usual = (
        entry
        for target in search.targets
        for entry in module_of(panel.setup).suspects(panel, target, astray, house_rules)
    )
    search.probe(levers_of(panel, allowed or dict(usual)))
    lab.begin(3, 5, "Trying patches")
    best = search.grow(search.bots, 1)
    if not (adapting and best.patch):
        return best
    lab.begin(4, 5, "Adapting the bots")
    return search.adapt()


def _confirm(search: Search, best: Tried) -> dict[str, Reading]:
    def read(patch: Patch, bots: dict[int, object], sharpness: float) -> Reading:
        return read_precisely(search.lab, search.targets, search.setups(patch, bots), sharpness, CONFIRMING)

    readings = {BASELINE: search.tried[0].reading}
    if best.bots is not search.bots:
        readings[AS_BEFORE] = read(best.patch, search.bots, 2 * search.sharpness)
    return readings | {
        AS_BEFORE if best.bots is search.bots else ADAPTED: read(best.patch, best.bots, 0.7 * search.sharpness)
    }


def _best_so_far(search: Search, stop: KeyboardInterrupt) -> Tried:
    if len(search.tried) > 1:
        return search.best()
    if search.glimpsed is None:
        raise stop
    return min(search.tried[0], search.glimpsed, key=Tried.distance)


def _record(ledger: Ledger, search: Search, best: Tried, readings: dict[str, Reading], interrupted: bool) -> None:
    panel, (players, last) = search.panel, list(readings.items())[-1]
    outcome = {"inside": REACHED if best.patch else ALREADY, "undecided": CLOSE}.get(last.verdict, OUT_OF_REACH)
    row: Row = {"outcome": INTERRUPTED if interrupted else outcome, "changes": len(best.patch), "with": players}
    row["adapted_to_it"] = search.adapted_to == best.patch
    ledger.add(
        "outcome",
        ["outcome"],
        {"gap": BY_ROW},
        [row | last.furthest() | {"probes": search.probed, "patches": len(search.tried) - 1}],
    )
    changes = [_change(panel, knob, best.patch) for knob in best.patch]
    ledger.add("changes", ["path"], {}, changes)
    rows = ({"with": name} | row for name, reading in readings.items() for row in reading.rows())
    ledger.add("gauges", ["with", "players", "gauge"], {"estimate": BY_ROW}, rows)
    ledger.add("trade_off", ["changes"], {"gap": BY_ROW}, _trade_off(search))
    ledger.add("baseline", ["option", "value"], {}, _baseline(search))
    ledger.files |= _files(search, best, [f"The target: {row['outcome']}.", *(row["sentence"] for row in changes)])


def _files(search: Search, best: Tried, findings: list[str]) -> dict[str, str]:
    panel, setup = search.panel, search.panel.setup
    notes = ["A patch by evenhand balance, for --data.", *findings]
    notes += [f"It also holds the baseline's edits: {'; '.join(setup.changes)}."] * bool(setup.changes)
    notes += [f"Lay it over {listing([str(path) for path in setup.files])}."] * bool(setup.files)
    files = {PATCH: panel.file(panel.data(best.patch), notes + setup.game.notices(setup.data)[:1])}
    for count, bot in best.bots.items() if best.bots is not search.bots else ():
        files[f"adapted-{count}.toml"] = policy_text(setup.game, bot, [f"Adapted to {PATCH}, at {count} players."])
    return files


def _baseline(search: Search) -> Iterable[Row]:
    setup = search.panel.setup
    options: dict[str, Iterable[object]] = {"--data": setup.files, "--change": setup.changes, "--players": search.bots}
    return ({"option": option, "value": str(value)} for option, values in options.items() for value in values)


def _change(panel: Panel, knob: Knob, patch: Patch) -> Row:
    before, after = panel.now(knob), patch[knob]
    old, new = (
        f'"{value}"' if knob.amount else value
        for value in (panel.values[knob.path], panel.edits({knob: after})[knob.path])
    )
    sentence = (
        module_of(panel.setup).house_rule(knob.path, before, after)
        or f"Change {'.'.join(knob.path)} from {old} to {new}."
    )
    return {"path": str(knob), "before": before, "after": after, "sentence": sentence}


def _trade_off(search: Search) -> Iterable[Row]:
    """The best patch that was tried of each size, with the players as before."""
    tried = [one for one in search.tried if one.bots is search.bots]
    for size in sorted({len(one.patch) for one in tried}):
        patch, reading, _ = min((one for one in tried if len(one.patch) == size), key=lambda one: one.reading.worst)
        yield (
            {"changes": size}
            | reading.furthest()
            | {"patch": "; ".join(f"{knob}={value}" for knob, value in patch.items())}
        )
