"""A run that keeps less has fewer tables, and the same figures in those that it has."""

from pathlib import Path

import polars as pl
import pytest

import analysis
import simcore
from simcore.runs.folders import LOCK
from tests.test_commands import Page

SHORT = ["--games", 60]


@pytest.mark.parametrize(
    ("setup", "kept", "lost"),
    [
        (["ascension", "--mode", "team", "--change", "rules.max_turns=13"], "factions", "cards"),
        (["giants", "--change", "rules.shuffle_turn_order=true"], "points_by_source", "attacks"),
    ],
    ids=["ascension", "giants"],
)
def test_less_detail_changes_no_figure(evenhand, setup, kept, lost):
    reports, stories = {}, set()
    for log in ("full", "results", "totals"):
        assert evenhand("simulate", *setup, *SHORT, "--log", log, "--out", log).status == 0
        reports[log] = evenhand("report", log, "--json").json
        stories.add(evenhand("replay", log, 59).out)
        assert (f"played with --log {log}" in Page(f"{log}/report.html").text) == (log != "full")
    full, results, totals = (report["tables"] for report in reports.values())
    assert totals.items() < results.items() < full.items()
    assert (kept in results, kept in totals, lost in results) == (True, False, False)
    assert reports["totals"]["capped"] == reports["full"]["capped"]
    assert len(stories) == 1
    assert sorted(path.name for path in Path("totals").iterdir()) == [LOCK, "report.html", "run.json"]


def test_totals_agree_with_the_rows(tmp_path, refusal):
    setup = simcore.load("ascension", players=3, changes="rules.max_turns=16")
    rows = simcore.simulate(setup, games=200, out=tmp_path / "rows", log="results").scan("players").collect()
    run = simcore.simulate(setup, games=200, out=tmp_path / "totals", log="totals", chunk_size=7)
    summary, last = analysis.summarize(run), rows.filter(seat=2, capped=False)
    assert 0 < summary.capped.count == 200 - len(last) < 200
    assert summary.capped.examples == rows.filter(pl.col("capped"), seat=0)["game"].head(5).to_list()
    assert (summary.seats[2].win.value, summary.seats[2].score.value, summary.rounds.value) == pytest.approx(
        last.select("win", "score", "rounds").mean().row(0)
    )
    assert "was played with --log totals, so it has no players table" in refusal(run.scan, "players")
