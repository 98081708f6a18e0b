"""compare, on studies whose differences are known."""

import json
from pathlib import Path

import pytest

import analysis
from tests.test_studies import rough


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    return rough(tmp_path_factory.mktemp("study") / "old")


def test_compare_finds_nothing_between_a_study_and_itself_or_a_reseeding(evenhand, earlier, tmp_path):
    assert evenhand("compare", earlier.folder, earlier.folder).out.count("none.") == 3
    found = analysis.compare(earlier, rough(tmp_path / "new", seed=1))
    assert [row["name"] for row in found.rows("differences")] == ["seed"]
    assert len(found.rows("moved")) <= 1


def test_compare_names_the_edit_and_what_came_of_it(evenhand, earlier):
    rough("new", changes=["Wolf Shaman.honor=9", "rules.max_turns=99"], policies="thin")
    found = evenhand("compare", earlier.folder, "new", "--json").json
    differences = {row["name"]: (row["what"], row["change"]) for row in found["differences"]}
    assert differences["Wolf Shaman"] == ("data", "honor 1 -> 9")
    assert differences["rules.max_turns"] == ("rules", "100 -> 99")
    assert differences["policy"] == ("bots", "tuned -> thin")
    verdicts = {(row["row"], row["column"]): row["after"] for row in found["verdicts"]}
    assert verdicts["Wolf Shaman", "verdict"] == "underpriced"
    moved = {(row["row"], row["column"]): row["change"]["value"] for row in found["moved"]}
    assert moved["Wolf Shaman", "honor_end"] == 8
    assert "Wolf Shaman: honor 1 -> 9" in evenhand("compare", earlier.folder, "new").out


@pytest.mark.parametrize(
    ("edit", "message"),
    [({"format": 99}, "newer evenhand"), ({"game": "giants"}, "is a study of giants"), ({"tables": 1}, "is damaged")],
)
def test_compare_refuses_what_it_cannot_compare(evenhand, earlier, edit, message):
    Path("other").mkdir()
    Path("other/results.json").write_text(json.dumps(json.loads((earlier.folder / "results.json").read_text()) | edit))
    done = evenhand("compare", earlier.folder, "other")
    assert (done.status, message in done.err) == (2, True)
