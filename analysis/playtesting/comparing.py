"""Sets playtests beside the simulation."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import Unpack

import numpy as np

from analysis.capping import note_if_capped
from analysis.experiments.variants import one_policy
from analysis.hooks import hooks_of
from analysis.playtesting.bgstats import read_export
from analysis.playtesting.figures import DIFFERS, Samples, compared, misfit, samples_of
from analysis.playtesting.records import Games, Playtests, Table
from analysis.playtesting.sheets import read_sheet
from analysis.playtesting.simulating import CLEARLY, simulate
from analysis.progress import Forecast
from analysis.sampler import Sampler, Sampling, open_sampler
from analysis.store.folder import recording
from analysis.store.results import BY_ROW, Results, Row
from simcore.inputs.sheets import is_sheet
from simcore.policies import DEFAULT_POLICY, UNTRAINED
from simcore.problems import InputError, Problem, refuse
from simcore.setups import FileName, Setup

KIND = "playtests"
FIGURES, BOTS, REMARKS, DOUBTS = "playtests", "playtest_bots", "playtest_remarks", "playtest_stand_ins"
DEFAULT_TOLERANCE = 10.0  # percent of games; a study's 2 would take ten thousand real games
STRENGTHS = (DEFAULT_POLICY, UNTRAINED, *(f"{DEFAULT_POLICY}:errors={share}%" for share in (10, 25, 50)), "random")
TIMES_AS_MANY, FEWEST, MOST = 100, 2_000, 100_000  # simulated games
OTHER_BOTS = 0.25  # of those
MOST_EDITIONS = 50  # numbers of players and mixes of sets


def playtests(
    setup: Setup,
    file: FileName,
    *,
    out: FileName | None = None,
    overwrite: bool = False,
    command: str | None = None,
    **sampling: Unpack[Sampling],
) -> Results:
    """Set the real games in a sheet or a BG Stats export beside the simulation's.

    The result's table `playtests` has the figures. `tolerance` is how near a win rate must be to agree.
    """
    sampling.setdefault("tolerance", DEFAULT_TOLERANCE)
    one_policy(setup)
    sampler, records = open_sampler(**sampling), read_playtests(Path(file), setup)
    with recording(KIND, setup, sampler, out, overwrite, command, [Path(file)]) as results:
        sampler.progress.forecasts = [forecast(records)]
        sampler.progress.begin(1, 1, "Playing the same games")
        compare(sampler, results, records, sampler.tolerance)
    return results


def read_playtests(path: Path, setup: Setup) -> Playtests:
    records = Playtests(setup)
    if path.suffix.lower() in (".json", ".bgsplay"):
        read_export(path, records)
    elif is_sheet(path):
        read_sheet(path, records)
    else:
        raise refuse(path, "must be a sheet (.csv, .tsv, .txt or .xlsx), or an export of BG Stats (.json or .bgsplay)")
    if not records.games:
        raise InputError(Problem(str(path), "has no game that can be read"), *records.left_out[:20], *records.notes)
    if len({(table.players, table.sets) for table in records.games}) > MOST_EDITIONS:
        raise refuse(path, f"has more than the limit of {MOST_EDITIONS} numbers of players and mixes of sets")
    return records


def forecast(records: Playtests) -> Forecast:
    games = sum(_games_for(len(noted)) for noted in records.games.values())
    return Forecast(games * (1 + OTHER_BOTS * (len(STRENGTHS) - 1)))


def compare(sampler: Sampler, results: Results, records: Playtests, tolerance: float = DEFAULT_TOLERANCE / 100) -> None:
    remarks = [(each, True) for each in records.left_out] + [(each, False) for each in records.notes]
    rows = ({"place": each.place, "cause": each.cause, "left_out": game} for each, game in remarks)
    results.add(REMARKS, ["place", "cause"], {}, rows)
    setups = {table: records.setup_of(table) for table in sorted(records.games)}
    setups = {table: setup for table, setup in setups.items() if not note_if_capped(sampler, results, setup, KIND)}
    noted = {table: _noted(records.games[table], setup) for table, setup in setups.items()}
    simulator = Simulator(sampler, records)
    model = {table: simulator.samples(table, setup) for table, setup in setups.items()}
    units = {"table": BY_ROW, "simulation": BY_ROW}
    results.add(FIGURES, ["players", "sets", "version", "name"], units, figures(noted, model, tolerance))
    for version in dict.fromkeys(table.version for table in setups):
        own = {table: setup for table, setup in setups.items() if table.version == version}
        results.add(BOTS, ["version", "policy"], {}, _bots(simulator, own, noted, version))
    differing = [table for table in setups if results.rows(FIGURES, verdict=DIFFERS, **_about(table))]
    for table in sorted(differing, key=lambda table: -len(records.games[table]))[:1]:
        if (doubts := hooks_of(setups[table].game).doubts(sampler, setups[table], noted[table])) is not None:
            results.add(DOUBTS, ["value"], {}, (_about(table) | row for row in doubts))


def figures(noted: Mapping[Table, Samples], model: Mapping[Table, Samples], tolerance: float) -> list[Row]:
    pairs = [(table, figure) for table in noted for figure, values in noted[table].items() if len(values)]
    among = Counter(figure.unit for _, figure in pairs)
    return [
        _about(table) | compared(figure, noted[table][figure], model[table][figure], among[figure.unit], tolerance)
        for table, figure in pairs
    ]


def _about(table: Table) -> Row:
    return {"players": table.players, "sets": ",".join(table.sets), "version": table.version}


def _noted(games: list[Games], setup: Setup) -> Samples:
    joined = Games(*map(np.concatenate, zip(*games, strict=True)))
    return samples_of(joined, setup.game.sides(setup.data, setup.players), setup.unequal)


def _games_for(noted: int) -> int:
    return min(max(TIMES_AS_MANY * noted, FEWEST), MOST)


class Simulator:
    """The versions of a game are all set beside the same simulated games."""

    def __init__(self, sampler: Sampler, records: Playtests) -> None:
        self.sampler, self.played, self.noted = sampler, dict[object, Samples](), Counter[object]()
        for table, games in records.games.items():
            self.noted[table[:2]] += len(games)

    def samples(self, table: Table, setup: Setup, share: float = 1) -> Samples:
        if (key := (table[:2], setup.policy_names[0])) not in self.played:
            games = _games_for(self.noted[table[:2]]) * share * self.sampler.effort
            self.played[key] = simulate(self.sampler, setup, max(round(games), round(FEWEST * share)))
        return self.played[key]


def _bots(
    simulator: Simulator, setups: Mapping[Table, Setup], noted: Mapping[Table, Samples], version: str
) -> list[Row]:
    """The nearest first. A bot most of whose games do not end is left out."""
    misfits = {}
    for name in STRENGTHS:
        seated = {table: setup.seating(setup.policy(name), table.players) for table, setup in setups.items()}
        model = {table: simulator.samples(table, setup, OTHER_BOTS) for table, setup in seated.items()}
        if all(2 * min(map(len, samples.values())) > FEWEST * OTHER_BOTS for samples in model.values()):
            rows = figures({table: noted[table] for table in setups}, model, DEFAULT_TOLERANCE / 100)
            total = sum(misfit(noted[table], model[table]) for table in setups)
            misfits[name] = total, sum(row["verdict"] == DIFFERS for row in rows)
    least = min((total for total, _ in misfits.values()), default=0)
    return [
        {
            "version": version,
            "policy": name,
            "misfit": round(total, 1),
            "differing": count,
            "near": total < least + CLEARLY,
        }
        for name, (total, count) in sorted(misfits.items(), key=lambda entry: entry[1])
    ]
