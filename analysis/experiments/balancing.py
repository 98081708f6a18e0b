"""The fewest and smallest changes that bring a game to a target."""

import logging
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Unpack

from analysis.capping import note_if_capped
from analysis.experiments.factors import Patch, screening_multiple
from analysis.experiments.parameters import PATCH, Baseline, Parameter
from analysis.experiments.searching import CLOSER, GLANCE, HOPELESS, NEAR, SNUG, Bots, Search, Tried
from analysis.experiments.targets import Reading, Target, read_precisely, read_targets
from analysis.experiments.variants import BASELINE, note_notices, seated_at
from analysis.hooks import hooks_of
from analysis.progress import Forecast
from analysis.sampler import Sampling, open_sampler
from analysis.stats.wording import plural
from analysis.store.folder import recording
from analysis.store.results import BY_ROW, Results, Row
from analysis.training.adapting import ADAPTED, AS_BEFORE, TRAININGS, is_trainable
from simcore.problems import listing, refuse
from simcore.runs.caps import UNJUDGED
from simcore.setups import FileName, Setup, each
from simcore.training.policy_text import policy_text

log = logging.getLogger("evenhand")

DEFAULT_CHANGES, MOST_CHANGES = 8, 50
SHARPNESS = 0.35  # tolerances, as the half-width that is enough for a verdict, unless a precision is given
QUICK_SHARPNESS, QUICK_EFFORT = 0.55, 0.25
CONFIRMING = 0.7  # of that half-width
STEPS = 6
LOOKS_A_GAUGE, CLOSING_LOOKS = 3, 5  # that the patches usually take, and that each of the last two steps takes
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
    overwrite: bool = False,
    command: str | None = None,
    **sampling: Unpack[Sampling],
) -> Results:
    """Search the values that `allow` names, as `PATH=LOW..HIGH`, for a patch that meets the `targets`.

    By default the target is even sides, at the setup's number of players or at each of `players`. The
    bots are retrained on the patch unless `adapt` is false or, by default, with `quick`. The result's `files` has the
    patch. With `out` all is also written to that folder, which after an interruption holds the best so far.
    """
    quick, precision = sampling.pop("quick", False), sampling.get("precision")
    if quick and sampling.get("effort") is None:
        sampling["effort"] = QUICK_EFFORT
    sampler = open_sampler(**sampling)
    baseline, setups = Baseline(setup), seated_at(setup, players)
    if not 1 <= max_changes <= MOST_CHANGES:
        raise refuse("--max-changes", f"must be from 1 to {MOST_CHANGES}, not {max_changes}")
    wanted, allowed = (
        read_targets(sampler, setups, each(targets), hooks_of(setup.game).targets),
        baseline.ranges(each(allow)),
    )
    _check_house_rules(baseline, wanted, allowed, house_rules)
    sharpness = (
        (QUICK_SHARPNESS if quick else SHARPNESS) if precision is None else sampler.precision / sampler.tolerance
    )
    if sharpness >= 1:
        log.warning("With a --precision as wide as the tolerance, no patch can be shown to meet the target.")
    search = Search(
        sampler, baseline, wanted, {seated.players: seated.policies[0] for seated in setups}, sharpness, max_changes
    )
    adapt = (not quick or setup.retrains) if adapt is None else adapt
    adapting, interruption = adapt and is_trainable(setup, setup.policies[0]), None
    with recording("balance", setup, sampler, out, overwrite, command) as results:
        try:
            sampler.progress.begin(1, STEPS, "Measuring the baseline")
            if any(note_if_capped(sampler, results, seated, BASELINE) for seated in setups):
                search.tried.append(best := Tried({}, Reading(wanted, ()), search.bots))
                confirmed = {BASELINE: best.reading}
            else:
                best = _search(search, allowed, house_rules, adapting)
                confirmed = _confirm(results, search, best, each(targets))
        except KeyboardInterrupt as stop:
            best, interruption = _best_so_far(search, stop), stop
            confirmed = {
                BASELINE: search.tried[0].reading,
                AS_BEFORE if best.bots is search.bots else ADAPTED: best.reading,
            }
        _record(results, search, best, confirmed, interrupted=interruption is not None)
    if interruption:
        raise Interrupted(results) from None
    return results


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the best that the search had found."""

    def __init__(self, result: Results) -> None:
        super().__init__()
        self.result = result


def _check_house_rules(
    baseline: Baseline, targets: Sequence[Target], allowed: Iterable[Parameter], house_rules: bool
) -> None:
    own = hooks_of(baseline.setup.game)
    if house_rules and (
        printed := [str(parameter) for parameter in allowed if not own.house_rule(parameter.path, 0, 0)]
    ):
        raise refuse("--house-rules", f"{listing(printed)} would need reprinting")
    if house_rules and not any(any(own.suspects(baseline, target, [], True)) for target in targets):
        raise refuse("--house-rules", f"no starting bonus can mend the {targets[0].kind}")


def _search(search: Search, allowed: dict[Parameter, list[int]], house_rules: bool, adapting: bool) -> Tried:
    sampler, baseline = search.sampler, search.baseline
    usual = partial(hooks_of(baseline.setup.game).suspects, baseline)
    if not search.start(lambda target, astray: allowed.items() or usual(target, astray, house_rules)):
        return search.tried[0]
    sampler.progress.forecasts = _forecasts(search, adapting)
    sampler.progress.begin(2, STEPS, "Trying each value")
    search.screen()
    sampler.progress.begin(3, STEPS, "Trying patches")
    best = search.grow(search.bots, 1)
    if not (adapting and best.patch):
        return best
    sampler.progress.begin(4, STEPS, "Adapting the bots")
    return search.retrain() if baseline.setup.retrains else search.adapt()


def _forecasts(search: Search, adapting: bool) -> list[Forecast]:
    """The baseline has been measured, and that says what a close look at a patch costs."""
    sampler, budgets, reading = search.sampler, search.baseline.setup.game.budgets, search.tried[0].reading
    closer = max(GLANCE / search.sharpness, 1) if reading.worst >= HOPELESS else 1
    look = closer**2 * sum(int(means.n.max()) for means in reading.means)
    gauges = max(len(reading.gauges) - 1, 1)  # the last side has what the others leave
    glance = len(search.targets) * budgets.screening * sampler.effort
    patches = LOOKS_A_GAUGE * min(gauges, search.most) * look
    training = TRAININGS * budgets.adapting * sampler.effort * len(search.bots)
    games = [0, glance * screening_multiple(len(search.factors), gauges), patches, (training + patches) * adapting]
    return [*map(Forecast, games), *[Forecast(CLOSING_LOOKS * look)] * 2]


def _confirm(results: Results, search: Search, best: Tried, targets: Sequence[str]) -> dict[str, Reading]:
    """Everything here is measured on deals that the search never saw."""
    sampler, readings = search.sampler, {BASELINE: search.tried[0].reading}
    sampler.progress.begin(5, STEPS, "Confirming on fresh deals")
    if best.patch and any(
        note_if_capped(sampler, results, one, PATCH) for one in search.setups(best.patch, best.bots).values()
    ):
        return readings | {AS_BEFORE: Reading(search.targets, ())}
    if best.bots is not search.bots:
        readings[AS_BEFORE] = _read(search, best.patch, search.bots, 2 * search.sharpness)
    # The precision is fixed before these games are played, by how near the edge the search found the patch.
    near_edge = SNUG < best.reading.worst < 1
    last = _read(search, best.patch, best.bots, (CLOSER if near_edge else CONFIRMING) * search.sharpness)
    readings[AS_BEFORE if best.bots is search.bots else ADAPTED] = last
    _add_trade_off(results, search, best.patch, readings)
    sampler.progress.begin(6, STEPS, "Other bots and numbers of players")
    _add_other_bots(results, search, best.patch, targets)
    _add_other_counts(results, search, best.patch)
    return readings


def _best_so_far(search: Search, stop: KeyboardInterrupt) -> Tried:
    if len(search.tried) > 1:
        return search.best()
    if search.glimpsed is None:
        raise stop
    return min(search.tried[0], search.glimpsed, key=Tried.distance)


def _record(results: Results, search: Search, best: Tried, readings: dict[str, Reading], interrupted: bool) -> None:
    baseline, (players, last) = search.baseline, list(readings.items())[-1]
    outcome = {"inside": REACHED if best.patch else ALREADY, "undecided": CLOSE}.get(last.verdict, OUT_OF_REACH)
    outcome = UNJUDGED if last.verdict == UNJUDGED else outcome
    row: Row = {"outcome": INTERRUPTED if interrupted else outcome, "changes": len(best.patch), "with": players}
    row["adapted_to_it"] = search.adapted_to == best.patch
    missed = dict.fromkeys(each["policy"] for each in results.rows("other_bots", verdict="outside"))
    row["missed_for"] = ", ".join(missed)
    results.add(
        "outcome",
        ["outcome"],
        {"gap": BY_ROW},
        [row | last.furthest() | {"probes": search.screened, "patches": len(search.tried) - 1}],
    )
    changes = [_change(baseline, parameter, best.patch) for parameter in best.patch]
    results.add("changes", ["path"], {}, changes)
    note_notices(results, baseline.setup, {"the patch": baseline.data(best.patch)})
    rows = ({"with": name} | row for name, reading in readings.items() for row in reading.rows())
    results.add("gauges", ["with", "players", "gauge"], {"estimate": BY_ROW}, rows)
    results.add("trade_off", ["changes"], {"gap": BY_ROW}, [])
    results.add("baseline", ["option", "value"], {}, _baseline_rows(search))
    results.files |= _files(search, best, [f"The target: {row['outcome']}.", *(row["sentence"] for row in changes)])


def _files(search: Search, best: Tried, findings: list[str]) -> dict[str, str]:
    files, game = {PATCH: _file(search.baseline, best.patch, findings)}, search.baseline.setup.game
    for count, bot in best.bots.items() if best.bots is not search.bots else ():
        files[f"adapted-{count}.toml"] = policy_text(game, bot, [f"Adapted to {PATCH}, at {count} players."])
    return files


def _file(baseline: Baseline, patch: Patch, notes: Sequence[str]) -> str:
    return baseline.file(baseline.data(patch), ["A patch by evenhand balance, for --data.", *notes])


def _baseline_rows(search: Search) -> Iterable[Row]:
    setup = search.baseline.setup
    options: dict[str, Iterable[object]] = {"--data": setup.files, "--change": setup.changes, "--players": search.bots}
    return ({"option": option, "value": str(value)} for option, values in options.items() for value in values)


def _change(baseline: Baseline, parameter: Parameter, patch: Patch) -> Row:
    before, after = baseline.now(parameter), patch[parameter]
    old, new = (
        f'"{value}"' if parameter.amount else value
        for value in (baseline.values[parameter.path], baseline.edits({parameter: after})[parameter.path])
    )
    sentence = (
        hooks_of(baseline.setup.game).house_rule(parameter.path, before, after)
        or f"Change {'.'.join(parameter.path)} from {old} to {new}."
    )
    return {"path": str(parameter), "before": before, "after": after, "sentence": sentence}


def _add_trade_off(results: Results, search: Search, chosen: Patch, readings: dict[str, Reading]) -> None:
    """The best patch of each smaller size that does better than the one before, with the players as before."""
    tried, least = [one for one in search.tried if one.bots is search.bots], search.tried[0].reading.worst
    found: list[tuple[Patch, Reading, str]] = [({}, readings[BASELINE], "")]
    for size in sorted({len(one.patch) for one in tried if 0 < len(one.patch) < len(chosen)}):
        patch, seen, _ = min((one for one in tried if len(one.patch) == size), key=lambda one: one.reading.worst)
        if seen.worst < least:
            sharpness, least = search.sharpness if seen.worst < NEAR else max(GLANCE, search.sharpness), seen.worst
            name = f"patch-{plural(size, 'change').replace(' ', '-')}.toml"
            found.append((patch, _read(search, patch, search.bots, sharpness), name))
    found += [(chosen, readings[AS_BEFORE], PATCH)] * bool(chosen)
    for patch, reading, name in found:
        sentences = [_change(search.baseline, parameter, patch)["sentence"] for parameter in patch]
        row = {"patch": "; ".join(f"{parameter}={value}" for parameter, value in patch.items())}
        row |= {"sentences": " ".join(sentences), "file": name}
        results.add("trade_off", ["changes"], {"gap": BY_ROW}, [{"changes": len(patch)} | reading.furthest() | row])
        if name not in ("", PATCH):
            results.files[name] = _file(
                search.baseline, patch, [f"It is smaller than {PATCH}, and does less.", *sentences]
            )


FRESH_DEALS = 4  # fresh deals of their own
BLUNTER = 1.4  # than a close look, which halves the games


def _read(search: Search, patch: Patch, bots: Bots, sharpness: float) -> Reading:
    return read_precisely(search.sampler, search.targets, search.setups(patch, bots), sharpness, FRESH_DEALS)


def _add_other_bots(results: Results, search: Search, patch: Patch, targets: Sequence[str]) -> None:
    sampler, setup = search.sampler, search.baseline.setup
    for name in (name for name in setup.game.panel if name != setup.policy_names[0]):
        bots = {players: setup.seating(bot, players).policy(name) for players, bot in search.bots.items()}
        setups = search.setups(patch, bots)
        if not any(note_if_capped(sampler, results, each, PATCH) for each in setups.values()):
            # A target may hold what it has measured of the baseline, such as a cost curve, so each bot gets its own.
            wanted = read_targets(
                sampler, list(search.setups({}, bots).values()), targets, hooks_of(setup.game).targets
            )
            reading = read_precisely(sampler, wanted, setups, BLUNTER * search.sharpness, FRESH_DEALS)
            rows = ({"policy": name} | row for row in reading.rows())
            results.add("other_bots", ["policy", "players", "gauge"], {"estimate": BY_ROW}, rows)


def _add_other_counts(results: Results, search: Search, patch: Patch) -> None:
    """Whether the sides are even there, before and after, with the players as before."""
    sampler, setup = search.sampler, search.baseline.setup
    touches, data = hooks_of(setup.game).touches, search.baseline.data(patch)
    for players in (count for count in setup.edition.usual_counts if count not in search.bots):
        before = setup.seating(setup.policies[0], players)
        after, touched = before.with_data(data), any(touches(parameter.path, players) for parameter in patch)
        if touched and not note_if_capped(sampler, results, after, PATCH):
            even = read_targets(sampler, [before], (), {})
            old, new = (
                read_precisely(sampler, even, {players: each}, BLUNTER * search.sharpness, FRESH_DEALS)
                for each in (before, after)
            )
            rows = (row | {"before": estimate} for row, estimate in zip(new.rows(), old.estimates(), strict=True))
            results.add("other_counts", ["players", "gauge"], {"before": BY_ROW, "estimate": BY_ROW}, rows)
