"""study and cards as a designer runs them, and what they write."""

import csv
import re
import shlex
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import analysis
import simcore
from analysis.store.unfinished import staging
from simcore.runs.folders import LOCK
from tests.test_commands import Page

ROUGH = ["--effort", 0.001, "--precision", 10]
TWO = ["--players", 2, *ROUGH]

pytestmark = pytest.mark.usefixtures("hasty")


def rough(out, game="ascension", seed=0, threads=None, **options):
    setup = simcore.load(game, **options)
    return analysis.study(setup, out=out, effort=0.001, precision=10, every_count=False, seed=seed, threads=threads)


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    return rough(tmp_path_factory.mktemp("study") / "old")


@pytest.mark.parametrize(
    ("game", "table", "counts"), [("ascension", "seats", {2, 3, 4}), ("giants", "races", {3, 4, 5, 6})]
)
def test_a_study_writes_a_report_and_tables_and_its_examples_replay(evenhand, game, table, counts):
    done = evenhand("study", game, "--out", "my study", *ROUGH, "--json")
    assert done.status == 0
    assert {row["players"] for row in done.json["tables"][table]} == counts
    study, page = analysis.Study("my study"), Page("my study/report.html")
    for name, frame in study.tables.items():
        assert list(pd.read_csv(f"my study/tables/{name}.csv")) == list(frame)
    assert pd.read_csv(f"my study/tables/{table}.csv")["win_low"].tolist() == pytest.approx(
        study.tables[table]["win_low"]
    )
    assert not re.search(r"\b(nan|None|inf)\b", page.text)
    ids = [attributes["id"] for _, attributes in page.tags if "id" in attributes]
    assert {attributes["href"][1:] for tag, attributes in page.tags if tag == "a"} <= set(ids)
    for finding in done.json["findings"]:
        assert finding["bots"] or "misleads" in finding["headline"], finding
    command = re.search(r"evenhand (replay '.+?' \d+)", page.text)[1]
    assert evenhand(*shlex.split(command)).out.splitlines() == next(iter(study.head.stories.values()))

    first = Path("my study/report.html").read_text()
    assert evenhand("report", "my study", "--json").json == done.json
    assert Path("my study/report.html").read_text() == first
    assert "judged at 2" in evenhand("report", "my study", "--tolerance", 3).err


def test_a_study_does_not_depend_on_the_threads(earlier, tmp_path):
    assert rough(tmp_path / "alone", threads=1).entries == earlier.entries


@pytest.mark.parametrize(("game", "cap"), [("ascension", "rules.max_turns=2"), ("giants", "rules.max_rounds=1")])
def test_a_study_in_which_no_game_ends_says_so(evenhand, game, cap):
    done = evenhand("study", game, "--out", "out", "--players", 3, *ROUGH, "--change", cap)
    assert "The game cannot be judged: 100% of its games never end." in done.out
    assert f"The cause is {cap.split('=')[0]}." in " ".join(done.out.split())
    assert not re.search(r"\b(nan|None|inf)\b", Page("out/report.html").text)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["study", "ascension", "--out", "out", "--precision", 0], "--precision: must be from"),
        (["study", "ascension", "--out", "out", "--precision", "nan"], "--precision: must be from"),
        (["study", "giants", "--out", "out", "--tolerance", -1], "--tolerance"),
        (["study", "giants", "--out", "out", "--effort", 1000], "--effort"),
        (["study", "giants", "--out", "out", "--also", "warlik"], 'Did you mean "warlike"?'),
        (["study", "ascension", "--out", "out", "--policy", "rush", "--policy", "greedy"], "one for all seats"),
        (["cards", "ascension", "--card", "Mistic"], 'Did you mean "Mystic"?'),
        (["cards", "ascension", "--new"], "no card is new"),
        (["cards", "ascension", "--out", "cards.pdf"], "must end in .csv"),
        (["cards", "giants"], "evenhand study giants"),
        (["compare", "a", "b"], "not a study folder"),
    ],
)
def test_bad_input_stops_before_any_game(evenhand, tmp_path, arguments, message):
    done = evenhand(*arguments)
    assert (done.status, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in done.err
    assert not re.search(r"\d games", done.err)


def test_overwrite_replaces_a_study_or_a_run_and_nothing_else(evenhand, earlier):
    out = Path(shutil.copytree(earlier.folder, "out"))
    mine = [out / "notes.txt", out / "tables" / "mine.csv"]
    for path in mine:
        path.write_text("mine")
    assert "is not empty" in evenhand("study", "ascension", "--out", out).err
    assert evenhand("simulate", "ascension", "--games", 5, "--out", out, "--overwrite").status == 0
    assert sorted(path.name for path in out.iterdir()) == [
        LOCK,
        "events",
        "notes.txt",
        "picks",
        "players",
        "rounds",
        "run.json",
        "tables",
    ]
    assert "tables: was not written by evenhand" in evenhand("study", "ascension", "--out", out, "--overwrite").err
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    shutil.rmtree(out / "tables")
    short = ["--change", "rules.honor_per_player=5"]
    assert evenhand("study", "ascension", "--out", out, "--overwrite", *TWO, *short).status == 0
    assert sorted(path.name for path in out.iterdir()) == [
        LOCK,
        "notes.txt",
        "patch.toml",
        "report.html",
        "results.json",
        "runs",
        "tables",
    ]


SHEET = [
    ["My spring set"],
    [],
    ["Name", "Kind", "Cost", "Honor", "Copies", "Effect", "# art"],
    ["=Slayer Again", "hero", "", "2", "2", "gain 3 power", "Ann; 007"],
    ["Bargain", "hero", "1", "2", "1", "gain 3 power", "1.5"],
]


def price(evenhand, sheet, out, *more):
    return evenhand(
        "cards", "ascension", "--data", sheet, "--new", "--out", out, "--effort", 0.01, "--precision", 4, *more
    )


@pytest.mark.parametrize("separator", [",", ";"])
def test_a_sheet_is_priced_and_written_back_as_it_was(evenhand, separator):
    with Path("new.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=separator).writerows(SHEET)
    assert "must be a whole number" in evenhand("check", "ascension", "--data", "new.csv").err
    cards = {row["name"]: row for row in price(evenhand, "new.csv", "priced.csv", "--json").json["cards"]}
    assert (cards["=Slayer Again"]["cost"], cards["=Slayer Again"]["verdict"]) == (None, "no cost")
    title, empty, header, again, bargain = csv.reader(Path("priced.csv").read_text().splitlines(), delimiter=separator)
    assert [title, empty, header[:7], bargain[:7]] == [SHEET[0], SHEET[1], SHEET[2], SHEET[4]]
    # It is Demon Slayer, which costs 4.
    assert (again[0], again[2] in ("4", "5"), again[6]) == ("=Slayer Again", True, "Ann; 007")
    assert (again[header.index("verdict")], bargain[header.index("verdict")]) == ("cost filled in", "underpriced")
    assert ("," in again[header.index("value")]) == (separator == ";")
    checked = evenhand("check", "ascension", "--data", "priced.csv")
    game = "The game is Ascension: Chronicle of the Godslayer.\nCards: 2 added, 0 changed and 0 removed.\n"
    assert (checked.status, checked.err) == (0, game)

    assert price(evenhand, "priced.csv", "priced.csv", "--overwrite").status == 0
    assert list(csv.reader(Path("priced.csv").read_text().splitlines(), delimiter=separator))[2] == header


def test_a_workbook_keeps_its_tabs_and_gets_a_column_of_costs(evenhand):
    book = openpyxl.Workbook()
    book.active.append(["To do", "print it"])
    for row in [["name", "kind", "effect"], ["Imp", "monster", "gain 3 honor"]]:
        (book["Cards"] if "Cards" in book else book.create_sheet("Cards")).append(row)
    book.save("new.xlsx")
    assert "Imp" in price(evenhand, "new.xlsx", "priced.xlsx").out
    notes, cards = ([*tab.values] for tab in openpyxl.load_workbook("priced.xlsx"))
    assert notes == [("To do", "print it")]
    assert (
        dict(zip(*cards, strict=True))["cost"] == 3
    )  # between Mephit's 2 honor for 3 and the Widow's 3 and more for 4


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--data", "edits.csv", "--data", "new.csv", "--out", "edits.csv"], "is part of the data"),
        (["--data", "new.csv", "--change", "Imp.cost=2", "--out", "new.csv"], "is part of the data"),
        (["--data", "new.csv", "--out", "edits.csv"], "not a sheet that cards wrote"),
    ],
)
def test_pricing_loses_nothing_of_the_designers(evenhand, write, arguments, message):
    sheets = {
        "edits.csv": "name,cost\nMystic,4",
        "new.csv": "name,kind\nImp,hero",
    }
    paths = [write(name, text) for name, text in sheets.items()]
    assert message in evenhand("cards", "ascension", "--new", "--overwrite", *arguments).err
    assert [path.read_text() for path in paths] == list(sheets.values())


def test_a_card_from_a_toml_file_gets_a_sheet_that_loads_and_a_loop_gets_no_price(evenhand, write):
    imp = '[cards.Imp]\nkind = "construct"\ncopies = 3\neffect = "once per turn: gain 1 power"\n'
    loop = '[cards.Loop]\nkind = "construct"\ncost = 8\ncopies = 0\neffect = "once per turn: take an extra turn"'
    cards = price(evenhand, write("new.toml", imp + loop), "priced.csv", "--change", "Imp.honor=2", "--json").json[
        "cards"
    ]
    assert [(row["verdict"], row["fair_cost"]["n"] > 0) for row in cards] == [
        ("breaks games", False),
        ("no cost", True),
    ]
    card = simcore.load("ascension", data="priced.csv").data.by_name["imp"]
    assert (card.honor, card.copies, card.cost in (3, 4)) == (2, 3, True)  # it is Shadow Star, which costs 3


def test_a_table_of_the_users_that_is_in_the_way_is_kept(earlier, tmp_path):
    out = Path(shutil.copytree(earlier.folder, tmp_path / "out"))
    (out / "tables" / "races.csv").write_text("mine")
    with staging(out, overwrite=True) as draft:
        (draft / "tables").mkdir()
        (draft / "tables" / "races.csv").write_text("new")
        shutil.copy(out / "results.json", draft)
    assert {path.name: path.read_text() for path in out.glob("tables/*")} == {
        "races.csv": "new",
        "races-yours-1.csv": "mine",
    }


def test_a_few_cards_get_a_page_with_their_title_and_are_listed_furthest_off_first(evenhand, write):
    rows = "Twin,hero,4,2,2,gain 3 power\nSteal,hero,1,2,2,gain 3 power\nBargain,hero,2,2,2,gain 3 power"
    sheet = write("new.csv", f"name,kind,cost,honor,copies,effect\n{rows}")
    options = ["--data", sheet, "--new", "--effort", 0.01, "--precision", 4, "--report", "page.html"]
    done = evenhand("cards", "ascension", *options, "--title", "<i>Spring</i>")
    assert sorted(["Twin", "Bargain", "Steal"], key=done.out.index) == ["Steal", "Bargain", "Twin"]
    page = Page("page.html")
    assert ("<i>Spring</i>" in page.text, "i" in [tag for tag, _ in page.tags]) == (True, False)
    parts = ["What to change", "Steal: raise its cost from 1 to", "Your Steal is underpriced", "Your cards"]
    assert sorted(parts, key=page.text.index) == parts
    assert "What your cards do to the game" in page.text
    assert "--overwrite" in evenhand("cards", "ascension", *options).err
