"""The fewest and smallest changes that bring a game to a target."""

import logging
from collections.abc import Callable, Iterable, Sequence

from analysis.adapting import ADAPTED, AS_BEFORE
from analysis.capping import note_if_capped
from analysis.experiments import checking
from analysis.experiments.knobs import PATCH, Knob, Panel
from analysis.experiments.levers import Patch, levers_of
from analysis.experiments.probes import module_of
from analysis.experiments.readings import Reading
from analysis.experiments.searching import CLOSER, GLANCE, NEAR, SNUG, Search, Tried
from analysis.experiments.targets import Target, read_targets
from analysis.experiments.variants import BASELINE, seated_at
from analysis.lab import Status, open_lab
from analysis.ledger import BY_ROW, Ledger, Row
from analysis.stored import recording
from analysis.summary import DEFAULT_TOLERANCE
from analysis.training.plans import is_trainable
from analysis.wording import plural
from simcore.caps import UNJUDGED
from simcore.policy_writing import policy_text
from simcore.problems import listing, refuse
from simcore.runner import DEFAULT_SEED
from simcore.setups import FileName, Setup, each

log = logging.getLogger("evenhand")

DEFAULT_CHANGES, MOST_CHANGES = 8, 50
SHARPNESS = 0.35  # tolerances, as the half-width that is enough for a verdict, unless a precision is given
QUICK_SHARPNESS, QUICK_EFFORT = 0.55, 0.25
CONFIRMING = 0.7  # of that half-width
STEPS = 6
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
    adapt: bool | None = None,
    out: FileName | None = None,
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
    """Search the values that `allow` names, as `PATH=LOW..HIGH`, for a patch that meets the `targets`.

    By default the target is even seats or races, at the setup's number of players or at each of `players`. The
    bots are retrained on the patch unless `adapt` is false or, by default, with `quick`. The result's `files` has the
    patch. With `out` all is also written to that folder, which after an interruption holds the best so far.
    """
    effort = QUICK_EFFORT if quick and effort is None else effort
    lab = open_lab(seed, threads, precision, tolerance, False, effort, progress, cluster)
    panel, setups = Panel(setup), seated_at(setup, players)
    if not 1 <= max_changes <= MOST_CHANGES:
        raise refuse("--max-changes", f"must be from 1 to {MOST_CHANGES}, not {max_changes}")
    wanted, allowed = read_targets(lab, setups, each(targets)), panel.ranges(each(allow))
    _check_house_rules(panel, wanted, allowed, house_rules)
    sharpness = (QUICK_SHARPNESS if quick else SHARPNESS) if precision is None else lab.precision / lab.tolerance
    if sharpness >= 1:
        log.warning("With a --precision as wide as the tolerance, no patch can be shown to meet the target.")
    search = Search(
        lab, panel, wanted, {seated.players: seated.policies[0] for seated in setups}, sharpness, max_changes
    )
    adapting, interruption = (not quick if adapt is None else adapt) and is_trainable(setup, setup.policies[0]), None
    with recording("balance", setup, lab, out, overwrite, command) as ledger:
        try:
            lab.begin(1, STEPS, "Measuring the baseline")
            if any(note_if_capped(lab, ledger, seated, BASELINE) for seated in setups):
                search.tried.append(best := Tried({}, Reading(wanted, ()), search.bots))
                confirmed = {BASELINE: best.reading}
            else:
                best = _conduct(search, allowed, house_rules, adapting)
                confirmed = _confirm(ledger, search, best, each(targets))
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
    base = search.attempt({}, search.bots)
    astray = [
        gauge.name
        for gauge, judged in zip(base.reading.gauges, base.reading.verdicts(), strict=True)
        if judged != "inside"
    ]
    if not astray or base.reading.verdict == "no data":
        return base
    lab.begin(2, STEPS, "Probing each value")
    usual: dict[Knob, list[int]] = {}
    for target in search.targets:
        for knob, values in module_of(panel.setup).suspects(panel, target, astray, house_rules):
            usual[knob] = sorted({*usual.get(knob, ()), *values})
    search.probe(levers_of(panel, allowed or usual))
    lab.begin(3, STEPS, "Trying patches")
    best = search.grow(search.bots, 1)
    if not (adapting and best.patch):
        return best
    lab.begin(4, STEPS, "Adapting the bots")
    return search.adapt()


def _confirm(ledger: Ledger, search: Search, best: Tried, targets: Sequence[str]) -> dict[str, Reading]:
    """Everything here is measured on deals that the search never saw."""
    lab, readings = search.lab, {BASELINE: search.tried[0].reading}
    lab.begin(5, STEPS, "Confirming on fresh deals")
    if best.patch and any(
        note_if_capped(lab, ledger, one, PATCH) for one in search.setups(best.patch, best.bots).values()
    ):
        return readings | {AS_BEFORE: Reading(search.targets, ())}
    if best.bots is not search.bots:
        readings[AS_BEFORE] = checking.read(search, best.patch, search.bots, 2 * search.sharpness)
    # The precision is fixed before these games are played, by how near the edge the search found the patch.
    near_edge = SNUG < best.reading.worst < 1
    last = checking.read(search, best.patch, best.bots, (CLOSER if near_edge else CONFIRMING) * search.sharpness)
    readings[AS_BEFORE if best.bots is search.bots else ADAPTED] = last
    _add_trade_off(ledger, search, best.patch, readings)
    lab.begin(6, STEPS, "Other bots and numbers of players")
    checking.add_other_bots(ledger, search, best.patch, targets)
    checking.add_other_counts(ledger, search, best.patch)
    return readings


def _best_so_far(search: Search, stop: KeyboardInterrupt) -> Tried:
    if len(search.tried) > 1:
        return search.best()
    if search.glimpsed is None:
        raise stop
    return min(search.tried[0], search.glimpsed, key=Tried.distance)


def _record(ledger: Ledger, search: Search, best: Tried, readings: dict[str, Reading], interrupted: bool) -> None:
    panel, (players, last) = search.panel, list(readings.items())[-1]
    outcome = {"inside": REACHED if best.patch else ALREADY, "undecided": CLOSE}.get(last.verdict, OUT_OF_REACH)
    outcome = UNJUDGED if last.verdict == UNJUDGED else outcome
    row: Row = {"outcome": INTERRUPTED if interrupted else outcome, "changes": len(best.patch), "with": players}
    row["adapted_to_it"] = search.adapted_to == best.patch
    missed = dict.fromkeys(each["policy"] for each in ledger.rows("other_bots", verdict="outside"))
    row["missed_for"] = ", ".join(missed)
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
    ledger.add("trade_off", ["changes"], {"gap": BY_ROW}, [])
    ledger.add("baseline", ["option", "value"], {}, _baseline(search))
    ledger.files |= _files(search, best, [f"The target: {row['outcome']}.", *(row["sentence"] for row in changes)])


def _files(search: Search, best: Tried, findings: list[str]) -> dict[str, str]:
    files, game = {PATCH: _file(search.panel, best.patch, findings)}, search.panel.setup.game
    for count, bot in best.bots.items() if best.bots is not search.bots else ():
        files[f"adapted-{count}.toml"] = policy_text(game, bot, [f"Adapted to {PATCH}, at {count} players."])
    return files


def _file(panel: Panel, patch: Patch, notes: Sequence[str]) -> str:
    return panel.file(panel.data(patch), ["A patch by evenhand balance, for --data.", *notes])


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


def _add_trade_off(ledger: Ledger, search: Search, chosen: Patch, readings: dict[str, Reading]) -> None:
    """The best patch of each smaller size that does better than the one before, with the players as before."""
    tried, least = [one for one in search.tried if one.bots is search.bots], search.tried[0].reading.worst
    found: list[tuple[Patch, Reading, str]] = [({}, readings[BASELINE], "")]
    for size in sorted({len(one.patch) for one in tried if 0 < len(one.patch) < len(chosen)}):
        patch, seen, _ = min((one for one in tried if len(one.patch) == size), key=lambda one: one.reading.worst)
        if seen.worst < least:
            sharpness, least = search.sharpness if seen.worst < NEAR else max(GLANCE, search.sharpness), seen.worst
            name = f"patch-{plural(size, 'change').replace(' ', '-')}.toml"
            found.append((patch, checking.read(search, patch, search.bots, sharpness), name))
    found += [(chosen, readings[AS_BEFORE], PATCH)] * bool(chosen)
    for patch, reading, name in found:
        sentences = [_change(search.panel, knob, patch)["sentence"] for knob in patch]
        row = {"patch": "; ".join(f"{knob}={value}" for knob, value in patch.items())}
        row |= {"sentences": " ".join(sentences), "file": name}
        ledger.add("trade_off", ["changes"], {"gap": BY_ROW}, [{"changes": len(patch)} | reading.furthest() | row])
        if name not in ("", PATCH):
            ledger.files[name] = _file(search.panel, patch, [f"It is smaller than {PATCH}, and does less.", *sentences])
