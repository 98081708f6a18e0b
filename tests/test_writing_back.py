"""cards --out and apply change their own cells alone, and no command loses a designer's file or its own work."""

import datetime
import os
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.styles import Font

import analysis
import simcore
from simcore.games.ascension.data.columns import ADVICE, ANSWERS
from tests.ascension.test_sheets import HEADER, book_of, saved

PRICING = ["cards", "ascension", "--new", "--effort", 0.002, "--precision", 10]
PATCH = '[cards.Seer]\ncost = 5\neffect = "draw 1; draw 1"\n[cards.Muramasa]\ncost = 9\n'

pytestmark = pytest.mark.usefixtures("hasty", "one_other_bot")


def designers_book(cost):
    own = {"Due": datetime.datetime(2026, 3, 4), "Id": "007", "Done": True, "Value": 1 / 3, "Sum": "=E2*F2"}
    seer = ["Seer", "hero", "void", cost, "=F2-1", 2, "gain 2 runes", *own.values()]
    book = book_of(Cards=[[*HEADER, *own], seer, ["Total", *[None] * 4, "=SUM(F2:F2)"]], Notes=[["to do"]], Old=[[1]])
    cards, chart = book["Cards"], BarChart()
    book["Old"].sheet_state, cards["D2"].font, cards["A2"].comment = "hidden", Font(bold=True), Comment("Ask", "Ann")
    chart.add_data(Reference(cards, 6, 2))
    book["Notes"].add_chart(chart)
    return saved(book, E2=1, L2=2, F3=2)


def cells_of(path):
    formulas, values = (openpyxl.load_workbook(path, data_only=stored) for stored in (False, True))
    return {
        (tab.title, cell.coordinate): (
            cell.value,
            cell.data_type,
            values[tab.title][cell.coordinate].value,
            cell.style_id,
        )
        for tab in formulas
        for row in tab
        for cell in row
        if cell.value is not None
    }


def changed_cells(old, new):
    """All other parts of the workbook must be the same to the byte."""
    first, second = zipfile.ZipFile(old), zipfile.ZipFile(new)
    differing = [name for name in first.namelist() if first.read(name) != second.read(name)]
    assert sorted(differing) == ["xl/workbook.xml", "xl/worksheets/sheet1.xml"]
    assert openpyxl.load_workbook(new)["Old"].sheet_state == "hidden"
    before, after = cells_of(old), cells_of(new)
    return {
        at: after.get((tab, at), [None])[0]
        for tab, at in before | after
        if before.get((tab, at)) != after.get((tab, at))
    }


def test_pricing_a_workbook_in_place_adds_its_columns_and_fills_the_cost(evenhand, write):
    old, book = write("old.xlsx", designers_book(None)), write("book.xlsx", designers_book(None))
    for _ in range(2):
        assert evenhand(*PRICING, "--data", book, "--out", book, "--overwrite").status == 0
        changed = changed_cells(old, book)
        headings = {value for at, value in changed.items() if at[1:] == "1"}
        assert headings == {*ANSWERS, *ADVICE} - {"value"} | {"evenhand_value"}
        assert [at for at in changed if at < "M"] == ["D2"]
    seer = simcore.load("ascension", data=book).data.find("Seer")
    assert (seer.cost, seer.honor, openpyxl.load_workbook(book)["Cards"]["D2"].font.bold) == (changed["D2"], 1, True)


def test_a_patch_goes_into_a_workbook_and_what_a_sheet_cannot_hold_is_named(evenhand, write):
    book, patch = write("book.xlsx", designers_book(3)), write("patch.toml", PATCH + "[seats.2]\nhonor = 1")
    done = evenhand("apply", patch, "--to", book, "--out", "new.xlsx")
    changed = changed_cells(book, "new.xlsx")
    assert {at: value for at, value in changed.items() if at[1:] != "4"} == {"D2": 5, "G2": "draw 1; draw 1"}
    assert (changed["A4"], changed["D4"]) == ("Muramasa", 9)
    assert simcore.load("ascension", data="new.xlsx", changes="seats.2.honor=1") == simcore.load(
        "ascension", data=[book, patch]
    )
    assert ("seats.2.honor: 0 -> 1" in done.out, "the formulas in E2 keep their stored values" in done.err) == (
        True,
        True,
    )


def test_a_formula_is_never_written_over(evenhand, write):
    book, patch = write("book.xlsx", designers_book(3)), write("patch.toml", "[cards.Seer]\nhonor = 4")
    done = evenhand("apply", patch, "--to", book, "--out", "new.xlsx")
    assert ("cell E2: holds a formula, so set it to 4 yourself" in done.err, Path("new.xlsx").exists()) == (True, False)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
def test_a_text_sheet_stays_as_it_was_typed(evenhand, write, encoding):
    def typed(cost, effect, more=""):
        rows = f'Mine\r\n\r\nCard; Type;Cost;Qty;Text;#delta;#id\r\nSeer; hero;{cost};2;{effect};-1,5;"007"\r\n'
        return (rows + 'Élan;hero;1,0;1;;=A1;"a\nb"' + more).encode(encoding)

    sheet = write("mine.csv", typed(3, "draw 1"))
    assert evenhand("apply", write("patch.toml", PATCH), "--to", sheet, "--out", sheet, "--overwrite").status == 0
    muramasa = simcore.load("ascension").data.find("Muramasa")
    assert sheet.read_bytes() == typed(5, '"draw 1; draw 1"', f"\r\nMuramasa;construct;9;1;{muramasa.effect}\r\n")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize("whole", [False, True])
def test_the_patched_sheet_is_the_sheet_with_the_patch(evenhand, write, suffix, whole):
    sheet, few = Path(f"mine{suffix}"), [["name", "cost"], ["Mystic", 4]]
    if whole:
        simcore.load("ascension").export(sheet)
    else:
        write(sheet, saved(book_of(Cards=few)) if suffix == ".xlsx" else "name,cost\nMystic,4")
    imp = '[cards."=Imp"]\nkind = "monster"\ncost = 2\ncopies = 3\neffect = "gain 1 honor"\npile = "supply"'
    imp += '\n[cards.Mystics]\nnew = true\nkind = "hero"\ncost = 1\ncopies = 1'
    patch = write("patch.toml", f'remove = ["Mephit"]\n[cards.Militia]\nhonor = 1\n{imp}')
    assert evenhand("apply", patch, "--to", sheet, "--out", f"new{suffix}").status == 0
    assert simcore.load("ascension", data=f"new{suffix}") == simcore.load("ascension", data=[sheet, patch])


def test_a_table_of_monsters_keeps_its_columns_and_other_cards_get_a_table_of_their_own(evenhand, write):
    sheet = write("mine.csv", "Name,Type,Power,Qty,Reward\nOgre,monster,4,2,gain 1 honor\n")
    patch = write("patch.toml", "[cards.Ogre]\ncost = 5\n[cards.Mystic]\ncost = 4")
    assert evenhand("apply", patch, "--to", sheet, "--out", "new.csv").status == 0
    assert Path("new.csv").read_text().splitlines()[1:] == [
        "Ogre,monster,5,2,gain 1 honor",
        "",
        "name,kind,faction,cost,honor,copies,effect,pile,notes",
        "Mystic,hero,none,4,1,30,gain 2 runes,supply,",
    ]


def test_a_whole_game_stays_one_when_it_is_priced_into_another_type(evenhand):
    setup = simcore.load("ascension", sets="rotf", changes="Mystic.honor=2")
    setup.export("game.xlsx")
    assert evenhand(*PRICING, "--data", "game.xlsx", "--out", "priced.csv").status == 0
    assert simcore.load("ascension", data="priced.csv") == setup


@pytest.mark.parametrize(
    "command",
    [
        ["export", "ascension", "--data", "book.xlsx", "--out", "book.xlsx"],
        ["export", "ascension", "--data", "book.xlsx#Cards", "--out", "./book.xlsx"],
        ["export", "giants", "--data", "mine.toml", "--out", "mine.toml"],
    ],
)
def test_an_export_never_replaces_its_own_input(evenhand, write, command):
    files = {"book.xlsx": designers_book(3), "mine.toml": b"# my remarks"}
    paths = [write(name, content) for name, content in files.items()]
    assert "is part of the data" in evenhand(*command, "--overwrite").err
    assert [path.read_bytes() for path in paths] == list(files.values())


def test_nor_does_an_experiment_replace_the_patch_that_it_tries(evenhand):
    evenhand("balance", "ascension", "--tolerance", 40, "--no-adapt", "--effort", 0.01, "--out", "out")
    done = evenhand("whatif", "ascension", "--variant", "out/patch.toml", "--out", "out", "--overwrite")
    assert ("is part of the data" in done.err, Path("out/patch.toml").exists()) == (True, True)


@pytest.mark.parametrize("option", ["--policy", "--also"])
def test_nor_a_study_the_bot_that_it_plays(evenhand, option):
    evenhand("balance", "ascension", "--target", "length=12", "--effort", 0.005, "--out", "out")
    done = evenhand("study", "ascension", option, "out/adapted-2.toml", "--out", "out", "--overwrite")
    assert ("is part of the data" in done.err, Path("out/adapted-2.toml").exists()) == (True, True)


def test_a_sheet_that_was_spoilt_meanwhile_is_left_alone(write, refusal):
    rows = "name,kind,cost,copies,effect\nSeer,hero,,2,gain 2 runes\n"
    sheet = write("new.csv", rows)
    setup = simcore.load("ascension", data=sheet, unpriced=True)
    options = {"effort": 0.002, "precision": 10, "out": sheet, "overwrite": True}
    said = refusal(analysis.cards, setup, new=True, progress=lambda _: sheet.write_text(rows + '"Imp'), **options)
    assert (sheet.read_text(), "fair_cost" in Path(said.partition("is in ")[2]).read_text()) == (rows + '"Imp', True)


def test_a_target_that_is_opened_in_excel_meanwhile_loses_none_of_the_work(evenhand, write, monkeypatch):
    def in_use(source, target, replace=os.replace):
        if Path(target).name == "priced.csv":
            raise PermissionError(13, "Permission denied")
        replace(source, target)

    monkeypatch.setattr(os, "replace", in_use)
    sheet = write("new.csv", "name,kind,cost,copies,effect\nSeer,hero,,2,gain 2 runes")
    done = evenhand(*PRICING, "--data", sheet, "--out", "priced.csv")
    spare = re.search(r"Nothing is lost: the result is in (.+)", done.err)[1]
    assert (done.status, "Seer" in done.out) == (2, True)
    assert simcore.load("ascension", data=spare).data.find("Seer").cost > 0


def test_what_the_designer_saves_while_cards_are_priced_is_kept(write):
    rows = "name,kind,cost,copies,effect\nSeer,hero,,2,gain 2 runes\n"
    sheet = write("new.csv", rows)
    setup = simcore.load("ascension", data=sheet, unpriced=True)
    options = {"effort": 0.002, "precision": 10, "out": sheet, "overwrite": True}
    analysis.cards(setup, new=True, progress=lambda _: sheet.write_text(rows + "Imp,hero,1,1,\n"), **options)
    assert [difference.name for difference in simcore.load("ascension", data=sheet).differences()] == ["Imp", "Seer"]


@pytest.mark.parametrize(
    ("command", "head"),
    [
        (["simulate", "ascension", "--games", 5], "run.json"),
        (["whatif", "ascension", "--change", "Mystic.cost=3", "--effort", 0.001, "--precision", 20], "results.json"),
    ],
)
def test_a_folders_head_is_on_the_disk_before_it_replaces_the_old_one(evenhand, monkeypatch, command, head):
    synced, early = set(), []

    def replace(source, target, replace=os.replace):
        if Path(target).name == head:
            status = Path(source).stat()
            early.append((status.st_ino, status.st_mtime_ns) not in synced)
        replace(source, target)

    monkeypatch.setattr(os, "fsync", lambda file: synced.add((os.fstat(file).st_ino, os.fstat(file).st_mtime_ns)))
    monkeypatch.setattr(os, "replace", replace)
    assert evenhand(*command, "--out", "out").status == 0
    assert set(early) == {False}


def test_results_that_could_not_be_put_in_place_are_put_there_by_report(evenhand, monkeypatch):
    def in_use(source, target, replace=os.replace):
        if Path(target).name == "metrics.csv":
            raise PermissionError(13, "Permission denied")
        replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", in_use)
        done = evenhand(
            "whatif", "ascension", "--change", "Mystic.cost=3", "--effort", 0.001, "--precision", 20, "--out", "out"
        )
    assert (done.status, "run evenhand report" in done.err, "Nothing was written" in done.err) == (1, True, False)
    assert (evenhand("report", "out").status, Path("out/tables/metrics.csv").exists()) == (0, True)
