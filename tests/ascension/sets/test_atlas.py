"""The atlas, on short games."""

import pytest

import analysis
import simcore
from analysis.games.ascension.hooks import SEATS

ROUGH = {"precision": 25, "effort": 0.001}
SHORT = "rules.honor_per_player=8"

pytestmark = pytest.mark.usefixtures("hasty")


def test_each_set_has_the_figures_of_its_own_study_and_its_own_data(tmp_path, inquire):
    setups = [
        simcore.load("ascension", sets="wos", changes=SHORT),
        simcore.load("ascension", sets="rotf", changes=[SHORT, "seats.2.honor=99"]),
    ]
    atlas = analysis.atlas(setups, out=tmp_path / "atlas", every_count=False, **ROUGH)
    firsts = {row["set"]: row["win"].value for row in atlas.rows("seats", seat="Player 1")}
    assert firsts == {"wos": inquire(setups[0], SEATS.work, **ROUGH).rows("seats")[0]["win"].value, "rotf": 0}
    assert [setup.data for setup in analysis.Study(tmp_path / "atlas").setups] == [setup.data for setup in setups]
    names = [{row["name"] for row in atlas.rows("cards", set=code)} for code in firsts]
    assert ["Marsh Ranger" in each for each in names] == [True, False]


def test_the_command_writes_a_report_that_can_be_made_again(evenhand, tmp_path):
    options = [
        "--each-set",
        "--sets",
        "du,doc",
        "--players",
        2,
        "--change",
        SHORT,
        "--precision",
        25,
        "--effort",
        0.001,
    ]
    status, out, _ = evenhand("study", "ascension", *options)
    report = tmp_path / "out" / "atlas-ascension-1" / "report.html"
    page = report.read_text()
    assert (status, "rest on one source" in " ".join(out.split())) == (0, True)
    sections = ["Seat advantage", "Faction balance", "Length and closeness", "Luck against skill", "most mispriced"]
    assert [text for text in [*sections, "Darkness Unleashed", "Dawn of Champions"] if text not in page] == []
    assert page.index('id="bots"') < page.index("<details") < page.index("</details>") < page.index('id="methods"')
    report.unlink()
    assert (evenhand("report", report.parent).status, report.exists()) == (0, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["giants"], "giants has no sets"),
        (["ascension", "--sets", "ds"], "from 2 to 30 sets, not 1"),
        (["ascension", "--sets", "ds,dss"], 'Did you mean "ds"?'),
        (["ascension", "--change", "Landtalker.cost=5"], "Landtalker"),
    ],
)
def test_what_cannot_be_compared_is_refused_before_any_game(evenhand, tmp_path, options, message):
    status, _, err = evenhand("study", *options, "--each-set")
    assert (status, message in " ".join(err.split()), list(tmp_path.glob("out/*"))) == (2, True, []), err


def test_setups_must_be_alike_and_of_different_sets(refusal, tmp_path):
    base = simcore.load("ascension")
    assert "twice" in refusal(analysis.atlas, [base, base], out=tmp_path)
    assert "the same mode" in refusal(
        analysis.atlas, [base, simcore.load("ascension", sets="ru", players=3)], out=tmp_path
    )
