"""An export is a whole game: it says its sets and mode, and the game is the one that its rows show."""

import csv
import re
import tomllib
from pathlib import Path

import openpyxl
import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

import simcore
from simcore.games.ascension.data.boxes import BOXES, PLAYER_COUNTS
from simcore.games.ascension.data.columns import CARD_FIELDS
from tests.ascension.table import ALL_SIX
from tests.stored import play

SUFFIXES = [".csv", ".tsv", ".xlsx", ".toml"]
EARLIER = Path(__file__).parents[1] / "formats" / "inputs-1"


def load(*files, **options):
    return simcore.load("ascension", data=files, policies="heuristic", **options)


@pytest.mark.parametrize("sets", [*BOXES, "cotg,cotg10", ALL_SIX])
def test_an_export_alone_is_the_game_that_made_it(tmp_path, caplog, sets):
    for mode in PLAYER_COUNTS:
        setup = load(sets=sets, mode=mode)
        for path in (tmp_path / f"{mode}{suffix}" for suffix in SUFFIXES):
            setup.export(path)
            assert load(path) == setup
    assert caplog.messages == []


def rows_of(path):
    if path.suffix == ".toml":
        cards = tomllib.loads(path.read_text())["cards"]
        return [{"name": name, "notes": ""} | card for name, card in cards.items()]
    if path.suffix == ".xlsx":
        header, *rows = openpyxl.load_workbook(path).worksheets[0].values
    else:
        _, header, *rows = csv.reader(path.read_text().splitlines(), delimiter="," if path.suffix == ".csv" else "\t")
    return [dict(zip(header, ("" if cell is None else cell for cell in row), strict=True)) for row in rows]


def rewrite(path, rows):
    """All else in the file stays."""
    cells = [[row[name] for name in CARD_FIELDS] for row in rows]
    if path.suffix == ".toml":
        cards = {row["name"]: {name: row[name] for name in CARD_FIELDS[1:]} for row in rows}
        path.write_text(tomli_w.dumps(tomllib.loads(path.read_text()) | {"cards": cards}))
    elif path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book.worksheets[0].delete_rows(2, 1000)
        for row in cells:
            book.worksheets[0].append(row)
        book.save(path)
    else:
        head = path.read_text().splitlines(keepends=True)[:2]
        with path.open("w", newline="") as file:
            file.writelines(head)
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(cells)


def shown(rows):
    """But for the names within an effect, which follow a renamed card."""
    return {
        tuple(re.sub('".*?"', "NAME", str(row[name])) for name in CARD_FIELDS) for row in rows if int(row["copies"])
    }


def edited_export(folder, edit, suffix=".csv", **options):
    path = folder / f"game{suffix}"
    load(**options).export(path, overwrite=True)
    rewrite(path, rows := [new for row in rows_of(path) if (new := edit(row))])
    return path, rows


@settings(max_examples=40)
@given(st.sampled_from(SUFFIXES), st.sampled_from(["cotg", "rotf", "wos"]), st.randoms(use_true_random=True))
def test_the_game_is_the_one_that_an_edited_export_shows(tmp_path_factory, suffix, sets, rng):
    def edit(row):
        renamed = row | {"name": rng.choice([row["name"] + "s", "Great " + row["name"], f"Card {rng.random()}"])}
        edited = row | {"cost": rng.randrange(10), "copies": rng.randrange(4), "notes": "edited"}
        return rng.choices([row, None, renamed, edited], [6, 1, 1, 1])[0] if row["pile"] != "starter" else row

    path, rows = edited_export(tmp_path_factory.mktemp("game"), edit, suffix, sets=sets)
    rewrite(path, rng.sample(rows, len(rows)))
    data = load(path).data
    assert (data.sets, shown(map(dict, data.cards))) == ((sets,), shown(rows))


def test_a_renamed_card_plays_as_before_and_effects_go_on_meaning_it(tmp_path):
    old = "Otherworldly Guide"
    path, _ = edited_export(tmp_path, lambda row: row | {"name": row["name"].replace(old, f"{old}s")}, sets="du")
    setup = load(path)
    assert [card.name for card in setup.data.cards if f'"{old}"' in card.effect] == []
    assert play(setup, 50)["players"].equals(play(load(sets="du"), 50)["players"])
    assert "0 added, 1 changed, 0 removed and 1 renamed" in setup.summary()[1]


def test_a_deleted_card_that_another_would_still_bring_in_is_an_error(tmp_path, refusal):
    path, _ = edited_export(tmp_path, lambda row: row["name"] != "Otherworldly Guide" and row, sets="du")
    assert 'names "Otherworldly Guide", which the file no longer has' in refusal(load, path)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_an_option_that_contradicts_the_file_is_refused(tmp_path, refusal, suffix):
    load(sets="sos", mode="team").export(path := tmp_path / f"game{suffix}")
    assert load(path, sets="SoS", mode="team").players == 4
    assert "Pass --sets sos, or edit" in refusal(load, path, sets="cotg,sos")
    assert "Pass --mode team, or edit" in refusal(load, path, mode="standard")


def test_a_whole_game_drops_no_earlier_files_cards_and_needs_a_starting_deck(tmp_path, write, refusal):
    load().export(whole := tmp_path / "whole.csv")
    mine = write("mine.csv", "name,kind,cost,copies\nImp,hero,1,1")
    assert "would remove Imp of an earlier file" in refusal(load, mine, whole)
    assert load(whole, mine) == load(mine)
    path, _ = edited_export(tmp_path, lambda row: row["name"] == "Muramasa" and row)
    assert "has no starting deck" in refusal(load, path)


def test_a_toml_file_can_state_its_sets_without_being_whole(write):
    assert load(write("patch.toml", 'sets = ["sos"]\n[cards.Mystic]\ncost = 4')) == load(
        sets="sos", changes="Mystic.cost=4"
    )


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
def test_an_export_of_the_first_release_loads_with_its_options_and_names_them_otherwise(refusal, suffix):
    path = EARLIER / f"export-rotf{suffix}"
    assert load(path, sets="rotf", mode="solo") == load(sets="rotf", mode="solo")
    assert "Pass --sets rotf, or --sets cotg,rotf for the mix" in refusal(load, path)


@pytest.mark.parametrize(
    "command",
    [["check"], ["simulate", "--games", 1, "--out", "run"], ["export", "--out", "a.toml"], ["whatif", "--out", "a"]],
    ids=lambda command: command[0],
)
def test_a_command_first_says_what_game_it_will_play(evenhand, tmp_path, command):
    edits = {"Mystic": {"effect": ""}, "Apprentice": {"name": "Novice"}}
    path, rows = edited_export(
        tmp_path, lambda row: row["name"] != "Cultist" and row | edits.get(row["name"], {}), sets="sos"
    )
    rewrite(path, [*rows, rows[-1] | {"name": "Imp"}])
    assert evenhand(command[0], "ascension", "--data", path, *command[1:]).err.splitlines()[:4] == [
        "The game is Ascension: Storm of Souls (--sets sos).",
        "Cards: 1 added, 1 changed, 1 removed and 1 renamed.",
        "Removed: Cultist.",
        "No longer with any effect: Mystic.",
    ]


def test_so_does_one_for_giants(evenhand):
    said = evenhand("check", "giants", "--change", "hill.move_base=5").err
    assert said == "The game is Assault of the Giants.\nValues: 0 added, 1 changed and 0 removed.\n"
