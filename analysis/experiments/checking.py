"""A patch under what it was not tuned for: fresh deals, other bots, and other numbers of players."""

from collections.abc import Sequence
from importlib import import_module

from analysis.capping import note_if_capped
from analysis.experiments.knobs import PATCH
from analysis.experiments.levers import Patch
from analysis.experiments.probes import module_of
from analysis.experiments.readings import Reading, read_precisely
from analysis.experiments.searching import Bots, Search
from analysis.experiments.targets import read_targets
from analysis.ledger import BY_ROW, Ledger

CONFIRMING = 4  # fresh deals of their own
BLUNTER = 1.4  # than a close look, which halves the games


def read(search: Search, patch: Patch, bots: Bots, sharpness: float) -> Reading:
    return read_precisely(search.lab, search.targets, search.setups(patch, bots), sharpness, CONFIRMING)


def add_other_bots(ledger: Ledger, search: Search, patch: Patch, targets: Sequence[str]) -> None:
    lab, setup = search.lab, search.panel.setup
    names = import_module(f"analysis.studies.{setup.game.name}").PANEL
    for name in (name for name in names if name != setup.policy_names[0]):
        bots = {players: setup.seating(bot, players).policy(name) for players, bot in search.bots.items()}
        setups = search.setups(patch, bots)
        if not any(note_if_capped(lab, ledger, each, PATCH) for each in setups.values()):
            # A target may hold what it has measured of the baseline, such as a cost curve, so each bot gets its own.
            wanted = read_targets(lab, list(search.setups({}, bots).values()), targets)
            reading = read_precisely(lab, wanted, setups, BLUNTER * search.sharpness, CONFIRMING)
            rows = ({"policy": name} | row for row in reading.rows())
            ledger.add("other_bots", ["policy", "players", "gauge"], {"estimate": BY_ROW}, rows)


def add_other_counts(ledger: Ledger, search: Search, patch: Patch) -> None:
    """Whether the seats or races are even there, before and after, with the players as before."""
    lab, setup = search.lab, search.panel.setup
    touches, data = module_of(setup).touches, search.panel.data(patch)
    for players in (count for count in setup.edition.usual_counts if count not in search.bots):
        before = setup.seating(setup.policies[0], players)
        after, touched = before.with_data(data), any(touches(knob.path, players) for knob in patch)
        if touched and not note_if_capped(lab, ledger, after, PATCH):
            even = read_targets(lab, [before], ())
            old, new = (
                read_precisely(lab, even, {players: each}, BLUNTER * search.sharpness, CONFIRMING)
                for each in (before, after)
            )
            rows = (row | {"before": estimate} for row, estimate in zip(new.rows(), old.estimates(), strict=True))
            ledger.add("other_counts", ["players", "gauge"], {"before": BY_ROW, "estimate": BY_ROW}, rows)
