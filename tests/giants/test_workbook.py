"""The box as a workbook."""

import openpyxl
import pytest

from simcore.games.giants.data.loading import builtin
from simcore.games.giants.data.model import Face, read_face
from simcore.games.giants.data.workbook.progress import WEIGHTIEST
from simcore.games.giants.effects.parser import parse
from tests.giants.board import load

HEADER = 2


class Owner:
    def __init__(self, path, setup):
        setup.export(path, overwrite=True)
        self.path, self.book = path, openpyxl.load_workbook(path)

    def row(self, tab, *keys):
        return next(row for row in self.book[tab].iter_rows() if tuple(cell.value for cell in row[: len(keys)]) == keys)

    def cell(self, tab, keys, heading):
        return self.row(tab, *keys)[[cell.value for cell in self.book[tab][HEADER]].index(heading)]

    def type(self, tab, keys, **values):
        cells = {heading: self.cell(tab, keys, heading.replace("_", " ")) for heading in values}
        for heading, value in values.items():
            cells[heading].value = value

    def delete(self, tab, *keys):
        self.book[tab].delete_rows(self.row(tab, *keys)[0].row)

    def load(self):
        self.book.save(self.path)
        return load(data=self.path)

    def changes(self):
        return {name: change for name, change, _ in self.load().differences()}


@pytest.fixture
def owner(tmp_path):
    return Owner(tmp_path / "box.xlsx", load())


def test_untouched_it_is_the_built_in_game_and_confirms_nothing(owner):
    assert load(data=owner.path).data == owner.load().data == builtin()
    del owner.book["evenhand"]
    assert owner.load().data == builtin()


def test_only_stand_ins_are_coloured_and_few_values_have_a_drop_down(owner):
    assert owner.cell("Units", ("hill", "leader"), "Strength").fill.patternType == "solid"
    assert owner.cell("Units", ("hill", "leader"), "Count").fill.patternType is None
    kind = owner.cell("Resources", ("Food",), "Kind").coordinate
    offered = [each.formula1 for each in owner.book["Resources"].data_validations.dataValidation if kind in each.sqref]
    assert offered == ['"food,ore,rune,artifact,other"']


def test_the_first_tab_has_the_weightiest_stand_ins(owner):
    assert tuple(row[0] for row in owner.book.worksheets[0].iter_rows(HEADER + 1, values_only=True)) == WEIGHTIEST


def test_a_changed_cell_or_a_checked_row_is_the_owners(owner):
    owner.type("Units", ("hill", "regular"), Count=11, Cost="1.0")
    owner.type("Giantslayers", ("Elminster",), Checked="Yes")
    assert owner.changes() == {
        "hill.regular.count": "10 -> 11",
        "giantslayers.Elminster.strength": "confirmed",
        "giantslayers.Elminster.fortitude": "confirmed",
    }
    assert owner.load().data.stand_ins() == builtin().stand_ins() - 3


def test_a_value_can_be_entered_on_either_tab_but_not_in_two_ways(owner, refusal):
    owner.type("Start here", ("resources.Food.copies",), Value=20)
    assert owner.changes() == {"resources.Food.copies": "16 -> 20"}
    owner.type("Resources", ("Food",), Copies=12)
    assert "differs from" in refusal(owner.load)
    owner.type("Start here", ("resources.Food.copies",), Value=16)
    assert owner.changes() == {"resources.Food.copies": "16 -> 12"}


def test_a_border_is_typed_once(owner):
    listed = [row[1] for row in owner.book["Map"].iter_rows(HEADER + 1, values_only=True) if row[1]]
    borders = sum(len(region.borders) for region in builtin().components.regions.values())
    assert sum(len(each.split(",")) for each in listed) == borders / 2
    owner.book["Map"].append(["Isle", "luskan, Sea of Swords", "x"])
    regions = owner.load().data.components.regions
    assert "Isle" in regions["Luskan"].borders
    assert regions["Isle"].small_folk


def test_faces_armies_and_texts_are_typed_as_the_box_has_them(owner):
    owner.type("Dice", ("hill",), Face_1="Hit", Face_2="hit + hit + block", Face_3="blank")
    owner.type("Races", ("hill",), Starting_units="Chief Guh, champion and 3 regulars")
    owner.type("Abilities", ("hill", "story goal"), Effect="Gain four Ordning Points\nDraw a Spell Card.")
    hill = owner.load().data.components.hill
    assert list(map(read_face, hill.die[:3])) == [Face(1, 0, 0), Face(2, 1, 0), Face(0, 0, 0)]
    assert hill.starting_units == ("leader", "champion", "regular", "regular", "regular")
    assert parse(hill.story_goal.effect) == parse("gain 4 points; draw 1 spell")


def test_a_deleted_row_goes_and_a_deleted_tab_or_column_stays(owner):
    owner.delete("Spells", "Enlarge")
    owner.delete("Rules", "max dice")
    del owner.book["Map"]
    owner.book["Giantslayers"].delete_cols(2)
    assert owner.changes() == {"spells.Enlarge": "removed"}


def test_a_renamed_entry_keeps_its_stand_ins_through_another_export(owner):
    owner.type("Giantslayers", ("Elminster",), Giantslayer="=Mordenkainen", Strength=6)
    owner.cell("Giantslayers", ("=Mordenkainen",), "Giantslayer").data_type = "s"
    edited = owner.load()
    marks = {value.path[1:]: value.mark for value in edited.data.values if value.path[0] == "giantslayers"}
    assert (marks["=Mordenkainen", "strength"], marks["=Mordenkainen", "fortitude"]) == ("yours", "stand_in")
    again = Owner(owner.path.with_name("again.xlsx"), edited)
    assert again.cell("Giantslayers", ("=Mordenkainen",), "Giantslayer").data_type == "s"
    assert again.load().data == edited.data


def test_a_guess_and_a_text_with_mended_names_stay_stand_ins(owner):
    owner.type("Giantslayers", ("Elminster",), Strength=9, Checked="no")
    owner.type("Special events", ("hill",), Requires="Have 3 story tokens and a leader in Luskan.")
    edited = owner.load()
    assert set(owner.changes()) == {"giantslayers.Elminster.strength", "hill.events.The Great Feast.requires"}
    assert edited.data.stand_ins() == builtin().stand_ins()
    for name in ("again.xlsx", "again.toml"):
        edited.export(path := owner.path.with_name(name))
        assert load(data=path).data == edited.data


def test_titles_empty_rows_letter_case_and_columns_of_ones_own_change_nothing(owner, caplog):
    units = owner.book["Units"]
    for cell in [*units[HEADER], *units["A"][HEADER:], *units["B"][HEADER:]]:
        cell.value = cell.value.upper()
    units.cell(HEADER, units.max_column + 1, "Painted")
    units.cell(HEADER + 2, 1).value = None  # the race of the row above
    units.insert_rows(6, 2)
    units.insert_rows(2)
    owner.book.create_sheet("Shopping").append(["glue"])
    assert owner.changes() == {}
    assert 'passed over column "Painted"' in caplog.text
    assert 'passed over the tabs "Shopping"' in caplog.text


@pytest.mark.parametrize(
    ("tab", "keys", "values", "message"),
    [
        ("Units", ("hill", "elite"), {"Cost": "two"}, r'"Units", row \d+, column E \(cost\): must be a whole number'),
        ("Units", ("hill", "elite"), {"Cost": None}, r'"Units", row \d+.*cost is missing'),
        ("Units", ("hill", "elite"), {"Cost": "=1+1"}, "formula with no stored value"),
        ("Units", ("hill", "elite"), {"Unit": "regular"}, '"hill regular" is already in'),
        ("Units", ("hill", "elite"), {"Race": "hil"}, 'Did you mean "hill"'),
        ("Units", ("Race",), {"Strength": "Strenght"}, 'Did you mean "strength"'),
        ("Map", ("Anauroch",), {"Borders": "Ironslug"}, r'"Map", row 3, column B.*Did you mean "Ironslag"'),
        ("Spells", ("Enlarge",), {"Checked": "soon"}, "must be yes, no or empty"),
    ],
)
def test_a_fault_is_named_with_its_cell(owner, tab, keys, values, message):
    owner.type(tab, keys, **values)
    with pytest.raises(ValueError, match=message):
        owner.load()


def test_a_misspelt_tab_is_not_passed_over(owner, refusal):
    owner.book["Resources"].title = "Resourses"
    assert 'Did you mean "Resources"' in refusal(owner.load)


def test_check_says_how_far_the_owner_has_come_and_what_is_next(owner, evenhand):
    owner.type("Start here", (WEIGHTIEST[0],), Checked="yes")
    owner.load()
    so_far, following = evenhand("check", "giants", "--data", owner.path, "--json").json["next_steps"]
    assert so_far.startswith("You have entered or confirmed 1 value.")
    assert following.startswith(f"Enter next: {WEIGHTIEST[1]}")
    for tab in owner.book.worksheets[:-1]:
        column = [cell.value for cell in tab[HEADER]].index("Checked")
        for row in tab.iter_rows(HEADER + 1):
            row[column].value = "yes"
    assert owner.load().data.stand_ins() == 0
    assert "No stand-in is left" in evenhand("check", "giants", "--data", owner.path).out


def test_a_what_if_counts_the_stand_ins_of_its_variant(owner, evenhand):
    owner.type("Units", ("hill", "regular"), Checked="yes", Count=11)
    left = owner.load().data.stand_ins()
    assert left == builtin().stand_ins() - 7
    asked = "whatif", "giants", "--players", 3, "--variant", owner.path, "--precision", 30, "--effort", 0.001, "--json"
    own, baseline = evenhand(*asked).json["notices"]
    assert own.startswith(f"With box: {left} of")
    assert baseline.startswith(f"In the baseline: {left + 7} of")
