"""Sheets as designers keep them: nothing is misread or passed over in silence, and nothing ordinary is refused."""

import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font

import simcore
from simcore.games.ascension.data.loading import builtin

HEADER = ["name", "kind", "faction", "cost", "honor", "copies", "effect"]
SEER = ["Seer", "hero", "void", 3, 1, 2, "gain 1 rune; draw 1"]
OGRE = ["Ogre", "monster", "none", 4, 0, 2, "gain 3 honor"]
TOP, SEER_ROW = (",".join(map(str, row)) for row in (HEADER, SEER))


def own(*files):
    """The cards that the files add, as rows."""
    cards = simcore.load("ascension", data=files).data.cards
    return [[getattr(card, name) for name in HEADER] for card in cards if not builtin().find(card.name)]


def book_of(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title.replace("_", " "))
        for row in rows:
            tab.append(row)
    return book


def saved(book, **stored):
    """With these stored values of the first tab's formulas, as a spreadsheet would leave it."""
    first, second = io.BytesIO(), io.BytesIO()
    book.calculation.fullCalcOnLoad = False if stored else None
    book.save(first)
    with zipfile.ZipFile(first) as source, zipfile.ZipFile(second, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            for cell, value in stored.items() if name.endswith("sheet1.xml") else ():
                pattern = rf'(<c r="{cell}"[^>]*><f>.*?</f>)(<v ?/>|<v></v>)'.encode()
                content, count = re.subn(pattern, rf"\1<v>{value}</v>".encode(), content)
                assert count == 1
            target.writestr(name, content)
    return second.getvalue()


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (f"Card Name,Type,Faction,Cost,Honour,Qty,Card Text\n{SEER_ROW}", ""),
        (f"{TOP},Title,Type,Votes,File\n{SEER_ROW},a,b,c,d", 'columns "Title", "Type", "Votes" and "File"'),
        (f"{TOP.replace('copies', '# of copies')},Power\n{SEER_ROW},2", "cell H2"),
        (f'{TOP},notes\nSeer,hero,void,3,1,2,"gain 1 rune; draw 1", draw 1', ""),
        (f"{TOP}\n{SEER_ROW}\n\nName,Cost\nMystic,3", ""),
        (f"Karte,Art,Kosten,Anzahl\n{TOP}\n{SEER_ROW}", 'row 1 ("Karte")'),
        (f"{TOP},pile\n{SEER_ROW}, center ", ""),
        (f"{TOP}\nHeroes\n{SEER_ROW}\nTotal,,,3,1,2,", 'rows 2 ("Heroes") and 4 ("Total")'),
        (f"{TOP}\n{SEER_ROW}\n,,,3.0,,2,", 'row 3 ("3.0")'),
        (f"{TOP},,,\n{SEER_ROW},,mean cost,3", "cells I2 and J2"),
        (f"{TOP},,Faction,Count\n{SEER_ROW},,void,9", 'columns "Faction" and "Count"'),
        (f"{TOP}\n{SEER_ROW}\n# Imp,hero,void,1,1,1,", 'row 3 ("# Imp")'),
        (f'{TOP}\nSeer,hero,void,3,1,2,"gain 1 rune\ndraw 1"', ""),
        (f'{TOP}\nSeer,hero,void,3,1,2,"gain 1 rune\r\n\r\ndraw 1"', ""),
        (f'{TOP}\nSeer,hero,void,3,1,2,"gain 1\nrune;\ndraw 1" ', ""),
        (f'{TOP},notes\n{SEER_ROW},"one, two\nthree, ""four"""', ""),
        (f"{TOP},notes\r\n{SEER_ROW},don\u2019t\r\n".encode("cp1252"), ""),
        (f"{TOP}\r\n{SEER_ROW}\r\n".replace(",", "\t").encode("utf-16"), ""),
    ],
)
def test_an_ordinary_text_sheet_is_read_and_what_is_passed_over_is_named(write, caplog, content, named):
    assert own(write("cards.csv", content)) == [SEER]
    assert [message.partition("passed over ")[2] for message in caplog.messages] == [named] * bool(named)


def test_excels_plain_csv_keeps_its_accents(write):
    assert own(write("cards.csv", f"{TOP}\r\nÉlan\u2019s {SEER_ROW}".encode("cp1252")))[0][0] == "Élan\u2019s Seer"


def test_a_recent_emoji_is_a_letter_like_any_other(evenhand, write):
    sheet = write("cards.csv", f"{TOP}\n\U0001fabf{SEER_ROW}")
    assert "\U0001fabfSeer: new void hero" in evenhand("check", "ascension", "--data", sheet).out


def test_a_second_table_below_has_its_own_header_and_power_is_a_cost_only_for_a_monster(write, refusal):
    monsters = "Qty,Card,Type,Power,Reward\n2,Ogre,monster,4,gain 3 honor"
    assert own(write("two.csv", f"{TOP}\n{SEER_ROW}\n\n{monsters}")) == [OGRE, SEER]
    assert "also needs cost" in refusal(own, write("hero.csv", "Card,Type,Power,Qty,Text\nBrute,hero,4,2,draw 1"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'{TOP},notes\n{SEER_ROW},"too strong?\nImp,hero,,1,1,1,,ok', "row 2: a cell starts with a quote"),
        (f'{TOP},notes\n{SEER_ROW},"too strong?\nImp,hero,,1,1,1,,"ok"', "row 2: a cell starts with a quote"),
        (f'{TOP},notes\n{SEER_ROW},"too strong?\nImp,hero,,1,1,1,,3"', "row 2: a cell starts with a quote"),
        (f"{TOP},notes\n{SEER_ROW}".replace(",", ";"), 'row 2, column H: the row is ambiguous: "draw 1"'),
        (f"{TOP},,\n{SEER_ROW.replace(';', ',')},", 'row 2, column H: the row is ambiguous: "draw 1"'),
        (f"{TOP},notes\nSeer,hero,void,3,1,2,draw 1,then gain 1 rune", "the row is ambiguous"),
        (f"{TOP},notes\nSeer,hero,void,3,1,2,draw 1, gain 1 runne", "the row is ambiguous"),
        ("Name,Type,Cost,Qty,Text,Reward\nOgre,monster,4,2,draw 1,gain 3 honor", 'both here and under "Text"'),
        (f"{TOP.replace('honor', 'Honor Pts')}\n{SEER_ROW}", 'Did you mean "honor"?'),
        (f"{SEER_ROW}\n{TOP}", "row 1: is above the header"),
        (f"{TOP}\nSeer,,void,3,1,2,", "(kind): is empty"),
        (f"{TOP}\n,hero,void,3,1,2,", "a card needs a name"),
        (f"{TOP.replace('effect', 'Does')}\n{SEER_ROW}", 'If their effects are under "Does"'),
        (f"{TOP.replace('effect', 'Text')},Ability\n{SEER_ROW},", 'already a column "Text" for the effect'),
        (f"{TOP},,name,kind,cost\n{SEER_ROW},,Imp,hero,1", "a second table starts here"),
    ],
)
def test_a_text_sheet_that_could_be_misread_is_refused(write, refusal, content, message):
    assert message in refusal(own, write("cards.csv", content))


@pytest.mark.parametrize("name", ["Cetra, Weaver of the Stars", "Cetra Weaver of Stars", "Wolf Shamen", "Wolf Sahman"])
def test_a_name_that_is_a_slip_away_from_a_card_must_be_said_to_be_new(write, refusal, name):
    row = f'"{name}",hero,void,3,1,2,'
    assert 'say yes in a column "new"' in refusal(own, write("slip.csv", f"{TOP}\n{row}"))
    assert own(write("new.csv", f"{TOP},New\n{row},yes"))[0][0] == name
    assert own(write("new.toml", f'[cards."{name}"]\nnew = true\nkind = "hero"\ncost = 1\ncopies = 1'))[0][0] == name


@pytest.mark.parametrize(
    ("name", "like"),
    [
        ("Wolf Shaman II", "Wolf Shaman"),
        ("Burrower Mark III", "Burrower Mark II"),
        ("Cetra, Weaver", "Cetra, Weaver of Stars"),
        ("Cetra, Weaver of Dreams", "Cetra, Weaver of Stars"),
        ("Xeron", "Xeron, Duke of Lies"),
        ("Void Adept", None),
    ],
)
def test_a_name_that_is_a_word_away_is_added_and_named(write, caplog, name, like):
    assert own(write("new.csv", f'{TOP}\n"{name}",hero,void,3,1,2,'))[0][0] == name
    assert [f'is not "{like}"' in message for message in caplog.messages] == [True] * bool(like)


def test_a_value_that_is_merged_down_is_in_each_row_and_a_merged_title_in_none(write, refusal):
    book = book_of(Cards=[HEADER, ["Heroes"], SEER, ["Warden", "hero", None, 5, None, 1]])
    for cells in ("A2:G2", "C3:C4", "E3:E4", "G3:G4"):
        book.active.merge_cells(cells)
    assert own(write("book.xlsx", saved(book))) == [SEER, ["Warden", "hero", "void", 5, 1, 1, SEER[-1]]]
    book = book_of(Cards=[HEADER, SEER])
    book.active.merge_cells("D2:E2")
    assert "the honor is merged with column D" in refusal(own, write("across.xlsx", saved(book)))


def test_a_formula_is_read_by_its_stored_value_and_refused_without_one(write, refusal):
    book = book_of(Cards=[[*HEADER, "#sum"], [*SEER[:4], "=D2-2", *SEER[5:], "=D2+E2"], ["Total", None, None, "=D2"]])
    assert own(write("stored.xlsx", saved(book, E2=1))) == [SEER]
    assert re.findall(r"(\w+) is a formula with no stored", refusal(own, write("bare.xlsx", saved(book)))) == ["E2"]
    mirror = book_of(Cards=[HEADER, SEER, ["=A2", "=B2"]])
    assert "A3 is a formula" in refusal(own, write("mirror.xlsx", saved(mirror)))


def test_hidden_rows_are_played_hidden_tabs_are_not_and_both_are_named(write, caplog):
    book = book_of(Cards=[HEADER, [*SEER[:-1], "gain 1 rune_x000D_\ndraw 1"]], More=[HEADER, OGRE])
    book["Cards"].row_dimensions[2].hidden, book["More"].sheet_state = True, "hidden"
    path = write("book.xlsx", saved(book))
    assert own(path) == [SEER]
    assert ('"More" (hidden)' in caplog.text, "hidden, but read like the rest: row 2 (Seer)" in caplog.text) == (
        True,
        True,
    )
    assert own(f"{path}#cards,More") == [OGRE, SEER]


def test_a_row_that_is_struck_through_is_named(write, caplog):
    book = book_of(Cards=[HEADER, SEER, OGRE])
    book.active["A3"].font = Font(strike=True)
    assert own(write("book.xlsx", saved(book))) == [OGRE, SEER]
    assert "struck through, but read like the rest: row 3 (Ogre)" in caplog.text


def test_other_tabs_are_named_however_long_they_are(write, caplog):
    log = [["Date", "Card", "Count"], *[["May", "Mystic", 1]] * 6000]
    monsters = [["Card", "Type", "Power", "Qty", "Text"], ["Ogre", "monster", 4, 2, "gain 3 honor"]]
    book = book_of(Log=log, Cards=[HEADER, SEER], Sums=[["Faction", "Copies"], ["void", 2]], Monsters=monsters)
    assert own(write("book.xlsx", saved(book))) == [OGRE, SEER]
    assert 'read the tabs "Cards" and "Monsters", and passed over "Log" and "Sums"' in caplog.text


@pytest.mark.parametrize("other", [{"Cut_ideas": [HEADER, OGRE]}, {"More": [["Card", "Text"], ["Mystic", "draw 1"]]}])
def test_a_tab_that_might_be_cards_must_be_chosen_as_the_message_says(evenhand, write, other):
    write("book.xlsx", saved(book_of(Cards=[HEADER, SEER], **other)))
    done = evenhand("check", "ascension", "--data", "book.xlsx")
    without, together = re.findall(r"--data '(.+?)'", done.err)
    assert (done.status, own(without)) == (2, [SEER])
    assert len(simcore.load("ascension", data=together).differences()) == 2
    assert 'Did you mean "Cards"?' in evenhand("check", "ascension", "--data", "book.xlsx#Cars").err
