"""The runner and the run folder."""

import json
import os

import numpy as np
import pandas as pd
import polars as pl
import pytest

import simcore
from simcore.games.ascension import arena
from simcore.runs import parquet
from simcore.runs.folders import LOCK

SETUP = simcore.load("ascension", policies=["heuristic", "random", "greedy"])


def rows(run):
    """Every table. The picks are totals for each part, so they are added up."""
    tables = {name: run.scan(name).collect() for name in run.manifest.tables}
    tables["picks"] = tables["picks"].drop("first_game").group_by("card", maintain_order=True).sum()
    return {name: table.rows() for name, table in tables.items()}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return simcore.simulate(SETUP, games=150, out=tmp_path_factory.mktemp("run [1]"), seed=3, threads=1)


@pytest.mark.parametrize(("threads", "chunk_size"), [(2, 50), (7, 13), (7, 1), (1, 149)])
def test_results_do_not_depend_on_threads_or_chunks(run, tmp_path, threads, chunk_size):
    other = simcore.simulate(SETUP, games=150, out=tmp_path, seed=3, threads=threads, chunk_size=chunk_size)
    assert rows(other) == rows(run)


def test_a_chunk_with_too_many_rows_is_split(run, tmp_path, monkeypatch):
    monkeypatch.setattr(arena, "ENOUGH_ROWS", 3000)
    other = simcore.simulate(SETUP, games=150, out=tmp_path, seed=3)
    assert len(other.manifest.parts) > 1
    assert rows(other) == rows(run)


def test_seeds_give_different_games_and_do_not_overlap(run, tmp_path):
    def games(run):
        return set(run.scan("events").group_by("game").agg(pl.col("card").cast(str).str.join()).collect()["card"])

    assert not games(run) & games(simcore.simulate(SETUP, games=150, out=tmp_path, seed=4))


def test_replay_ends_with_the_stored_scores(run):
    for index in (0, 77, 149):
        scores = run.scan("players").filter(game=index).collect()["score"].to_list()
        last_line = simcore.Run(run.folder).replay(index).lines[-1]
        assert last_line == "Final scores: Player 1 {}, Player 2 {}, Player 3 {}".format(*scores)


def test_a_run_replays_without_the_files_that_it_was_made_from(tmp_path, write):
    files = write("cards.csv", "name,cost\nMystic,1"), write("bot.toml", 'buy = ["Mystic"]\ndefeat = ["Cultist"]')
    setup = simcore.load("ascension", data=files[0], policies=files[1])
    simcore.simulate(setup, games=2, out=tmp_path / "run")
    for file in files:
        file.unlink()
    assert "acquires Mystic for 1 rune" in "\n".join(simcore.Run(tmp_path / "run").replay(1).lines)


def test_a_looping_game_replays(tmp_path):
    setup = simcore.load(
        "ascension",
        changes=["Apprentice.effect=gain 1 rune; gain 1 power; move this to hand", "rules.max_actions=1000"],
    )
    text = "\n".join(simcore.simulate(setup, games=1, out=tmp_path).replay(0).lines)
    assert "details are left out" in text
    assert "rules.max_actions" in text


def test_plain_polars_and_pandas_open_every_table(tmp_path):
    run = simcore.simulate(SETUP, games=20, out=tmp_path, chunk_size=7)
    for table in run.manifest.tables:
        by_polars = pl.scan_parquet(tmp_path / table / "*.parquet").collect()
        assert by_polars.rows() == list(pd.read_parquet(tmp_path / table).itertuples(index=False, name=None))
    assert {"game", "seat", "policy", "score", "win", "turns", "capped"} <= set(run.scan("players").collect_schema())


def test_a_slice_of_a_table_gives_its_own_rows():
    rows = parquet.table({"game": np.arange(5), "card": parquet.Coded([0, 0, 1, 0, 1], ["a", "b"])})
    columns = parquet.arrays(rows.slice(2, 2))
    assert (columns["game"].tolist(), columns["card"].codes.tolist()) == ([2, 3], [1, 0])


def test_tables_join_on_columns_of_one_type(run):
    schemas = [run.scan(table).select("game", "seat").collect_schema() for table in ("players", "events", "rounds")]
    assert schemas[0] == schemas[1] == schemas[2]


def test_a_folder_that_holds_anything_is_not_written_unasked(tmp_path, write, refusal):
    write("notes.txt", "mine")
    assert "--overwrite" in refusal(simcore.simulate, SETUP, games=1, out=tmp_path)
    assert "is a file" in refusal(simcore.simulate, SETUP, games=1, out=tmp_path / "notes.txt", overwrite=True)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_every_writer_of_a_folder_locks_the_same_file(tmp_path):
    simcore.simulate(SETUP, games=1, out=tmp_path)
    with (tmp_path / LOCK).open() as first:
        simcore.simulate(SETUP, games=1, out=tmp_path, overwrite=True)
        assert os.path.samestat(os.fstat(first.fileno()), (tmp_path / LOCK).stat())


def test_overwrite_replaces_the_earlier_run_and_nothing_else(tmp_path, write):
    simcore.simulate(SETUP, games=30, out=tmp_path, chunk_size=10)
    stale, mine = write("report.html", "old"), [write("notes.txt", "mine"), write("players/notes.txt", "mine")]
    simcore.simulate(SETUP, games=5, out=tmp_path, overwrite=True)
    assert len(pl.read_parquet(tmp_path / "players" / "*.parquet")) == 15
    assert (stale.exists(), [path.read_text() for path in mine]) == (False, ["mine", "mine"])


@pytest.mark.parametrize("name", ["run.json", "report.html"])
def test_overwrite_spares_another_programs_files(tmp_path, write, refusal, name):
    theirs = write(name, "{}")
    assert "evenhand" in refusal(simcore.simulate, SETUP, games=1, out=tmp_path, overwrite=True)
    assert theirs.read_text() == "{}"


def test_a_damaged_run_is_named(tmp_path, refusal):
    run = simcore.simulate(SETUP, games=4, out=tmp_path, chunk_size=2)
    assert "games 0 to 3" in refusal(run.replay, 4)
    (tmp_path / "players" / "part-0000000002.parquet").write_bytes(b"PAR1")
    assert "part-0000000002.parquet: is missing or damaged" in refusal(run.parts, "players")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ({"seed": 9}, "stored scores"),
        ({"rules_version": 0}, "rules version 0"),
        ({"format": 99}, "newer evenhand"),
        ({"data": 1}, "damaged"),
    ],
)
def test_a_run_that_cannot_be_replayed_says_why(tmp_path, refusal, edit, message):
    simcore.simulate(SETUP, games=1, out=tmp_path)
    manifest = tmp_path / "run.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | edit))
    assert message in refusal(lambda: simcore.Run(tmp_path).replay(0))
