"""Hidden things, unequal sides and pieces, in a game whose answers follow from arithmetic."""

from pathlib import Path

import pytest

import analysis
import simcore
from tests.test_commands import Page

CUPS = Path(__file__).with_name("cups.py")


def holds(estimate, truth):
    return abs(estimate.value - truth) <= 1.6 * estimate.half + 1e-9


@pytest.mark.parametrize(
    ("policy", "found"), [("tuned", 1 / 4), ("random", 7 / 24), ("heuristic", 7 / 24), ("tuned:search=20", 1 / 4)]
)
def test_no_bot_finds_the_ball_more_often_than_chance(tmp_path, policy, found):
    run = simcore.simulate(
        simcore.load(CUPS, policies=["tuned" if "tuned" in policy else policy, policy]), out=tmp_path
    )
    seeker = analysis.summarize(run).seats[1]
    assert (seeker.name, holds(seeker.win, found)) == ("Seeker", True)


def test_a_study_values_the_pieces_and_names_the_sides(evenhand):
    found = evenhand("study", CUPS, "--quick", "--effort", 0.4, "--out", "out", "--json").json
    pieces = {(row["name"], row["side"]): row for row in analysis.Study("out").rows("cards")}
    assert holds(pieces["Lamp", "Seeker"]["as_a_gift"], 2 / 4 - 1 / 4)
    assert holds(pieces["Shelf", "Hider"]["value"], 3 / 4 - 2 / 3)
    assert (pieces["Lamp", "Hider"]["as_a_gift"].value, pieces["Lamp", "Seeker"]["value"].value) == (0, 0)
    assert found["findings"][0]["headline"].startswith("Hider wins too often")
    assert [(change["path"], change["new"]) for change in found["changes"]] == [("cups", 1)]
    assert "If Seeker starts with Lamp" in Page("out/report.html").text
    assert "No result changes if a player starts with Shelf." in Page("out/report.html").text


def test_each_side_has_weights_of_its_own(evenhand, write):
    policy = write("mine.toml", "[weights]\nadds_a_cup = 1\n[hider]\nadds_a_cup = -1")
    hider, seeker = evenhand("duel", CUPS, policy, "tuned", "--json").json["sides"]
    assert (hider["gain"]["value"], seeker["gain"]["value"]) == pytest.approx((2 / 3 - 3 / 4, 0), abs=0.02)


def test_paths_go_by_name_and_an_export_loads_as_it_was(tmp_path, write):
    setup = simcore.load(CUPS, policies="random", changes=["Prizes.found.Points = 5"], data=write("a.toml", "CUPS = 4"))
    assert [each[:2] for each in setup.differences()] == [("cups", "3 -> 4"), ("prizes.Found.points", "2 -> 5")]
    setup.export(tmp_path / "all.toml")
    assert simcore.load(CUPS, policies="random", data=tmp_path / "all.toml").data == setup.data
