"""What each format version stored still opens whole. The files in `formats` are never made anew."""

import shutil
from pathlib import Path

import pytest

import analysis
import simcore
from analysis.experiments.variants import read_request
from analysis.store.folder import RESULTS_FORMAT
from simcore.runs.run import RUN_FORMAT

FORMATS = Path(__file__).parent / "formats"
INPUTS = FORMATS / "inputs-1"


def unpack(name, folder):
    shutil.unpack_archive(FORMATS / f"{name}.zip", folder)
    return Path(folder)


def stored(kind):
    return sorted(path.stem for path in FORMATS.glob(f"{kind}-*.zip"))


@pytest.mark.parametrize(("kind", "released", "newest"), [("run", 2, RUN_FORMAT), ("results", 3, RESULTS_FORMAT)])
def test_every_format_version_has_a_sample(kind, released, newest):
    assert {int(name.split("-")[1]) for name in stored(kind)} == set(range(released, newest + 1))


@pytest.mark.parametrize("name", stored("run"))
def test_a_stored_run_is_reported_on(evenhand, name):
    run = simcore.Run(unpack(name, "run"))
    seats = evenhand("report", "run", "--json").json["seats"]
    assert {seat["win"]["n"] for seat in seats} == {run.games - sum(run.totals.caps.values())}
    assert sum(seat["win"]["value"] for seat in seats) == pytest.approx(1)


def test_a_released_run_is_extended_unless_the_rules_have_changed(tmp_path, refusal):
    run = simcore.Run(unpack("run-2-ascension", tmp_path))
    before = run.scan("players").collect()
    if run.manifest.rules_version == run.setup.game.rules_version:
        longer = simcore.simulate(run.setup, games=9, out=tmp_path, resume=True)
        assert (longer.games, longer.scan("players").head(len(before)).collect().rows()) == (9, before.rows())
    else:
        assert "the rules version" in refusal(simcore.simulate, run.setup, games=9, out=tmp_path, resume=True)


@pytest.mark.parametrize("name", stored("results"))
def test_stored_results_are_reported_on(evenhand, name):
    folder = unpack(name, "results")
    assert evenhand("report", folder).status == 0
    assert set(analysis.Study(folder).tables) == {path.stem for path in folder.glob("tables/*")}


def test_stored_data_files_mean_what_they_did():
    data = simcore.load("ascension", data=[INPUTS / "cards.csv", INPUTS / "ascension.toml"]).data
    assert (data.by_name["scrap seer"].copies, data.by_name["wolf shaman"].cost, data.rules.honor_per_player) == (
        2,
        4,
        25,
    )
    assert not data.by_name["xeron, duke of lies"].copies
    game = simcore.load("giants", data=INPUTS / "giants.toml").data.components
    assert (game.races["hill"].regular.strength, game.rules.shuffle_turn_order) == (2, True)


def test_stored_policies_mean_what_they_did():
    weights, lists = simcore.load("ascension", policies=[INPUTS / "weights.toml", INPUTS / "lists.toml"]).policies
    assert (weights.style, weights.weights["thinning"]) == ("void", 1)
    assert [(entry.card, entry.max_owned) for entry in lists.buy][1] == ("Mystic", 3)
    frost = simcore.load("giants", policies=INPUTS / "races.toml").policies[0].tables["frost"]
    assert (frost["caution"], frost["patience"]) == (0.4, 0.5)


def test_a_stored_experiment_means_what_it_did():
    request = read_request("ascension", INPUTS / "experiment.toml", (), ())
    assert (request.settings.players, request.settings.seed, list(request.data)) == ((3,), 7, [INPUTS / "cards.csv"])
    assert {name: list(variant.changes) for name, variant in request.variants.items()} == {
        "Dear Mystic": ["Mystic.cost=4"],
        "Short game": ["seats.2.honor=1"],
    }


def test_an_earlier_study_of_giants_marks_nothing_robust_since_it_did_not_test_the_stand_ins(evenhand):
    folder = unpack("results-3-giants", "results")
    assert "robust" in (folder / "tables" / "races.csv").read_text()
    marks = {finding["bots"] for finding in evenhand("report", folder, "--json").json["findings"]}
    assert ("robust" in marks, "rests on stand-ins" in marks) == (False, True)
