"""Designers' files and edits: what they mean, that they reach the kernel, and how they are refused."""

import io
import zipfile

import openpyxl
import pytest

import simcore
from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.data.model import Rules
from simcore.games.ascension.packing import pack
from tests.ascension.table import Table, load
from tests.stored import play

HEADER = "name,kind,faction,cost,honor,copies,effect\n"
SHEET = HEADER + 'Mystic,hero,none,4,1,30,gain 2 runes\n"Åsa, the New",hero,void,3,2,2,gain 1 power; draw 1\n'
ODD_NAMES = ["=1+1", "'=1", "+x", "-x", "@x", 'say "hi"; ok', "<b>[red]$x^$", "007", "'Tis"]


def data(*files, changes=()):
    return simcore.load("ascension", data=files, changes=changes).data


def workbook(*tabs):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for rows in tabs:
        tab = book.create_sheet()
        for row in rows:
            tab.append(row)
    book.save(content)
    return content.getvalue()


def test_known_names_replace_and_new_names_add(write):
    cards = data(write("cards.csv", SHEET)).by_name
    assert (cards["mystic"].cost, cards["mystic"].pile, len(cards)) == (4, "supply", 54)
    assert (cards["åsa, the new"].faction, cards["åsa, the new"].pile) == ("void", "center")


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        SHEET.replace("\n", "\r"),
        SHEET.replace("\n", ",remarks\n").replace(",30,", ",3.0E+01,"),
        "My cards, version 2\n\n" + SHEET.replace("\n", "\n,,,,,,\n\n"),
        SHEET.replace("\n", ",,\n"),
        "".join(f",{line}\n" for line in SHEET.splitlines()),
        SHEET.replace(HEADER, " Name, KIND, Faction, Cost, Honor, Copies, Effect\n").replace(
            "Mystic,hero", " MYSTIC\u00a0, Hero"
        ),
        SHEET.replace(",4,1,30,", ",4.0,1.00,30,").replace("none", ""),
        'sep=;\nname;kind;faction;cost;honor;copies;effect\nÅsa, the New;hero;void;3,0;2;2;"gain 1 power; draw 1"\n'
        "Mystic;hero;none;4;1;30;gain 2 runes",
        "cost\tname\tkind\tcopies\tfaction\thonor\teffect\t#mine\n4\tMystic\thero\t30\t\t1\tgain 2 runes\tx\n"
        "3\tA\u030asa, the New\thero\t2\tvoid\t2\tgain 1 power; draw 1\n",
    ],
)
def test_a_sheet_means_the_same_however_it_was_saved(write, saved):
    assert data(write("saved.csv", saved)) == data(write("clean.csv", SHEET))


def test_a_workbook_with_a_title_and_a_tab_of_notes(write):
    rows = [
        ["My cards"],
        [],
        [None, *HEADER.strip().split(",")],
        [None, "Mystic", "hero", None, 4.0, 1, "30", "gain 2 runes"],
        [None, "Åsa, the New", "hero", "void", 3, 2, 2, "gain 1 power;\ndraw 1"],
    ]
    assert data(write("cards.xlsx", workbook([["ideas"]], rows))) == data(write("clean.csv", SHEET))


def test_a_sheet_may_give_only_some_columns(write):
    sheet = write("costs.csv", "name,cost\nSamael\u2019s Trickster,2\n")
    assert data(sheet) == data(changes=["samael's trickster.cost=2"])


def test_layers_apply_in_order(write):
    first, second = (
        write("1.csv", "name,cost,honor\nMystic,4,2"),
        write("2.toml", "[cards.Mystic]\ncost = 5\ncopies = 9"),
    )
    mystic = data(first, second, changes=["Mystic.copies=7"]).by_name["mystic"]
    assert (mystic.cost, mystic.honor, mystic.copies) == (5, 2, 7)


def test_removing_cards_and_replacing_a_pile(write):
    patch = (
        'replace = ["center"]\nremove = ["Mystic"]\n[cards.Mephit]\n[cards.Imp]\nkind = "monster"\ncost = 1\ncopies = 4'
    )
    result = data(write("patch.toml", patch))
    assert {card.name: card.copies for card in result.pile("center")} == {"Imp": 4, "Mephit": 3}
    assert [card.name for card in result.pile("supply")] == ["Cultist", "Heavy Infantry"]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".toml"])
def test_export_followed_by_import_changes_nothing(tmp_path, write, suffix):
    odd = "".join('"{}",hero,,1,1,1,draw 1\n'.format(name.replace('"', '""')) for name in ODD_NAMES)
    for number, files in enumerate([[], [write("odd.csv", SHEET + odd)]]):
        setup = simcore.load("ascension", data=files, changes=["Mephit.copies=0"] * number)
        setup.export(tmp_path / f"{number}{suffix}")
        assert data(tmp_path / f"{number}{suffix}") == setup.data


def test_an_exported_name_is_never_a_formula(tmp_path, write):
    setup = simcore.load("ascension", data=write("odd.csv", HEADER + "=1+1,hero,,1,1,1,\n"))
    setup.export(tmp_path / "out.csv")
    setup.export(tmp_path / "out.xlsx")
    assert "\n'=1+1,hero" in (tmp_path / "out.csv").read_text()
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "out.xlsx").read("xl/worksheets/sheet1.xml")


def test_export_loses_nothing(tmp_path, write, refusal):
    setup = load(changes=["rules.hand_size=6"])
    assert ".toml" in refusal(setup.export, tmp_path / "cards.csv")
    assert "--overwrite" in refusal(setup.export, write("mine.toml", "mine"))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def kernel_bytes(changes, **game):
    setup = load(changes=changes, **game)
    return pack(setup.data, setup.players, setup.policies).data.tobytes()


@pytest.mark.parametrize("field", ["cost", "honor", "copies"])
def test_every_number_of_every_card_reaches_the_kernel(field):
    baseline = kernel_bytes([])
    for card in builtin().cards:
        if (field, card.kind) != ("honor", "monster"):
            assert kernel_bytes([f"{card.name}.{field}={getattr(card, field) + 1}"]) != baseline, card.name


@pytest.mark.parametrize(
    "change",
    [
        "Apprentice.copies=7",
        "Apprentice.honor=1",
        "Militia.effect=gain 2 power",
        "Mystic.cost=4",
        "Mystic.copies=2",
        "Heavy Infantry.honor=2",
        "Heavy Infantry.copies=3",
        "Cultist.cost=3",
        "Cultist.copies=0",
        "Wolf Shaman.faction=void",
        "Wolf Shaman.pile=supply",
        "rules.honor_per_player=31",
        "rules.honor_base=1",
        "rules.hand_size=6",
        "rules.row_size=5",
        "rules.max_turns=15",
        "rules.max_actions=15",
    ],
)
def test_basic_cards_and_rules_change_the_games(change):
    assert not play(load(changes=[change]), 100)["players"].equals(play(load(), 100)["players"])


@pytest.mark.parametrize("name", Rules.model_fields)
def test_every_rule_reaches_the_kernel(name):
    value, game = getattr(builtin().rules, name), {"sets": "ih", "mode": "solo" if name == "solo_pool" else None}
    words = {"turn_order": "snake", "tie_break": "shared", "effect": "Gain 1 Rune."}
    other = words.get(name) or (not value if isinstance(value, bool) else value + 1)
    assert kernel_bytes([f"rules.{name}={other}"], **game) != kernel_bytes([], **game)


def test_a_starters_cost_counts_where_an_effect_asks_for_it():
    changes = ["Militia.cost=2", "Mystic.effect=gain 1 honor per card costing 2 or more in hand"]
    assert Table(hand=["Mystic", "Militia", "Apprentice"], changes=changes).play("Mystic").honor == 1


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("name,cots\nMystic,4", 'row 1, column B: there is no column "cots". Did you mean "cost"?'),
        ("nme,cost,honor\nMystic,4,1", 'Did you mean "name"?'),
        ("name,cost\nMistic,4", 'row 2, column A (name): there is no card "Mistic". Did you mean "Mystic"?'),
        ("name,cost\n\nMystic,-1", 'row 3, column B (cost): must be a whole number from 0 to 99, not "-1"'),
        ("name,cost\nMystic,2.5", "whole number"),
        ("name,copies\nMystic,1.000", "whole number"),
        ("name,cost\nMystic,", "it is empty"),
        ("name,cost\nMystic,4\nmystic ,5", 'row 3, column A (name): "mystic" is already at'),
        ("name,cost,cost\nMystic,4,5", 'already a column "cost"'),
        (
            "name,faction\nMystic,mechanna",
            'column B (faction): there is no faction "mechanna". Did you mean "mechana"?',
        ),
        ("name,kind\nMystic,heor", 'Did you mean "hero"?'),
        (
            "name,effect\nMystic,drwa 1",
            'row 2, column B (effect): "drwa" at the start is not an effect word. Did you mean "draw 1"?',
        ),
        ('name,effect\nMystic,"acquire 1 ""Mistic"""', 'Did you mean "Mystic"?'),
        ("name,kind\nMuramasa,hero", "row 2, column A (name), with the card's built-in effect: only a construct"),
        ("name,honor\nMephit,3", 'put "gain 3 honor" in its effect'),
        (
            "name,copies\nMephit,2000",
            "row 2, column B (copies): the kernel holds at most 2,000 cards in the center deck",
        ),
        ("name,copies\nMilitia,93", "at most 100 cards in a starting deck, and there are 101"),
        ("name,cost\nCetra, Weaver of Stars,4", "put that cell in double quotes"),
        (HEADER + "\x1b[31m,hero,,1,1,1,", '\\x1b[31m" holds a control'),
        (HEADER + "".join(f"Card {number},hero,,1,1,1,\n" for number in range(1001)), "at most 1,000 different cards"),
        ("name,cost\n" + "x,1\n" * 6000, "limit of 5,000 rows"),
        ("x" * 6_000_000, "limit of 5 MB"),
        ("just some words", "has no header row"),
        (SHEET.encode("utf-16")[:-1], "is damaged text"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_faulty_sheets_are_refused_with_place_and_cause(write, refusal, sheet, message):
    said = refusal(data, write("cards.csv", sheet))
    assert message in said
    assert "cards.csv" in said


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        (
            "a.toml",
            "[rules]\nhand_sise = 4",
            'a.toml, rules.hand_sise: there is no field "hand_sise". Did you mean "hand_size"?',
        ),
        ("a.toml", '[cards."Wolf Shaman"]\ncost = true', 'a.toml, cards."Wolf Shaman".cost: must be a whole number'),
        ("a.toml", "[card.Mystic]", 'Did you mean "cards"?'),
        ("a.toml", '[cards.Mystic]\nname = "Sage"', "cannot be renamed here"),
        ("a.toml", "cards = 3", "must be a table"),
        ("a.toml", 'remove = ["Mistic"]', 'Did you mean "Mystic"?'),
        ("a.toml", 'replace = ["centre"]', 'Did you mean "center"?'),
        ("a.toml", "format = 2", "reads format 1"),
        ("a.xlsx", "not a workbook", "cannot be read as an xlsx workbook"),
        ("a.ods", "", "must be .csv"),
    ],
)
def test_other_faulty_files(write, refusal, name, content, message):
    assert message in refusal(data, write(name, content))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("Mistic.cost=4", 'Did you mean "Mystic"?'),
        ("Cetra.cost=4", 'Did you mean "Cetra, Weaver of Stars"?'),
        ("Mystic.cots=4", 'Did you mean "cost"?'),
        ("rules.extra_turns_stack=maybe", "true or false"),
        ('Mystic.effect=defeat 1 "Militia"', '"Militia" is a hero, which this can never apply to'),
        ('Mystic.effect=if you control a "Militia": draw 1', "can never apply to"),
        ("Mystic=4", "NAME.field=VALUE"),
    ],
)
def test_faulty_changes(refusal, change, message):
    assert message in refusal(data, changes=[change])


def test_all_faults_are_listed_at_once(write):
    with pytest.raises(simcore.InputError) as caught:
        data(write("cards.csv", HEADER + "A,hero,viod,-1,1,1,drwa 1\nB,heor,,1,1,1,\n"), changes=["Mistic.cost=1"])
    assert len(caught.value.problems) == 5
