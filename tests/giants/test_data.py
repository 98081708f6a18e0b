"""The owner's form: provenance, corrections, a wholly different game, and faults."""

import re

import pytest

from simcore.games.giants.data.loading import BUILTIN, builtin
from simcore.games.giants.data.model import RACES, Rules
from simcore.games.giants.packing import pack
from tests.giants.board import load
from tests.stored import play

STAND_INS = builtin().stand_ins()


@pytest.fixture
def form(tmp_path):
    load().export(tmp_path / "form.toml")
    return (tmp_path / "form.toml").read_text()


def marks(setup):
    return {".".join(value.path): value.mark for value in setup.data.values}


def test_the_untouched_form_is_the_built_in_file_and_changes_nothing(form, write):
    assert form == (BUILTIN / "components.toml").read_text()
    assert load(data=write("mine.toml", form)).data == builtin()


def test_what_an_owner_changes_or_confirms_is_theirs(form, write):
    head, hill = form.split("[hill.regular]")
    hill = re.sub(r"strength = \{ stand_in = 1", "strength = { stand_in = 2", hill, count=1)
    hill = re.sub(r"cost = .*", "cost = 1", hill, count=1)
    setup = load(data=write("mine.toml", f"{head}[hill.regular]{hill}"))
    assert [marks(setup)[f"hill.regular.{field}"] for field in ("strength", "cost", "fortitude")] == [
        "yours",
        "yours",
        "stand_in",
    ]
    assert setup.data.stand_ins() == STAND_INS - 2
    assert [difference[:2] for difference in setup.differences()] == [
        ("hill.regular.cost", "confirmed"),
        ("hill.regular.strength", "1 -> 2"),
    ]


def test_a_corrected_form_exports_and_loads_again(tmp_path, write):
    patch = (
        'remove = ["spells.enlarge", "hill.second_champion"]\n[Spells."Quake \\"9\\""]\nCopies = 2\nnot_modelled = true'
    )
    setup = load(
        data=write("patch.toml", patch), changes=["hill.regular.strength=2", "regions.high moor.small_folk=yes"]
    )
    setup.export(tmp_path / "again.toml")
    assert load(data=tmp_path / "again.toml").data == setup.data
    assert "Enlarge" not in setup.data.components.spells


def test_renaming_an_entry_does_not_make_its_stand_ins_real(form, write):
    assert load(data=write("mine.toml", form.replace("Enlarge", "Growth"))).data.stand_ins() == STAND_INS


def test_the_order_of_entries_changes_nothing(form, write):
    preamble, *tables = form.split("\n\n[")
    backwards = load(data=write("mine.toml", "\n\n[".join([preamble, *tables[::-1]])))
    assert play(backwards, 20)["players"].equals(play(load(), 20)["players"])


def another_box():
    """A ring of twelve regions, with its own decks, events and giantslayer."""
    sections = [
        "regions",
        "events",
        "resources",
        "spells",
        "giantslayers",
        *(f"{race}.{part}" for race in RACES for part in ("events", "npc")),
    ]
    lines = [f"replace = {sections}"]
    for at in range(12):
        lines.append(f'[regions."<i>R{at}"]\nborders = ["<i>R{(at - 1) % 12}", "<i>R{(at + 1) % 12}"]')
        lines.append("small_folk = true" * (at % 2))
    for at, race in enumerate(RACES):
        lines.append(f'[{race}]\nstarting_region = "<i>R{2 * at}"\nnpc."<i>R{2 * at}" = ["elite"]')
        lines.append(f'events."Glory {at}" = {{ requires = "2 regions", runes = ["Sigil"], points = 7 }}')
    lines.append(
        '[resources]\nSigil = { kind = "rune", copies = 30 }\n'
        'Treasure = { kind = "other", copies = 9, effect = "add 1 plunder" }'
    )
    lines.append(
        "[spells]\nWish = { copies = 3, not_modelled = true }\n[giantslayers]\nKnight = { strength = 2, fortitude = 2 }"
    )
    lines.append('[events.Fair]\nregion = "<i>R1"\nrequires = "a giant here; pay 1 \\"Treasure\\""\npoints = 3')
    return "\n".join(lines)


@pytest.mark.parametrize("players", [3, 6])
def test_a_wholly_different_map_and_decks_play_through_to_a_report(evenhand, write, tmp_path, players):
    done = evenhand(
        "simulate",
        "giants",
        "--players",
        players,
        "--games",
        200,
        "--data",
        write("box.toml", another_box()),
        "--out",
        "run",
        "--json",
    )
    assert done.json["capped"]["count"] < 20
    assert done.json["notices"][1] == "Not modelled, in whole or in part: spells.Wish."
    tables = evenhand("report", "run", "--json").json["tables"]
    assert sorted(row["region"] for row in tables["regions"]) == sorted(f"<i>R{at}" for at in range(12))
    assert all(row["claimed"]["value"] > 0 and not row["stand_in"] for row in tables["events"])
    page = (tmp_path / "run" / "report.html").read_text()
    assert ("spells.Wish" in page, "<i>" in page, "The map is a stand-in" in page) == (True, False, False)
    assert "claims Glory" in evenhand("replay", "run", 0).out


def test_stand_ins_are_announced_until_there_are_none(evenhand, form, write, tmp_path):
    notice = f"{STAND_INS} of the {len(builtin().values)} values"
    assert notice in evenhand("simulate", "giants", "--games", 1, "--out", "run").out
    evenhand("report", "run")
    header = (tmp_path / "run" / "report.html").read_text().split("</header>")[0]
    assert notice in header
    assert "not the published game" in header
    confirmed = write("mine.toml", form.replace("{ stand_in =", "{ confirmed ="))
    assert "stand-in" not in evenhand("simulate", "giants", "--games", 1, "--out", "theirs", "--data", confirmed).out


@pytest.mark.parametrize(
    ("changes", "sections"), [([], ["races"]), (["--change", "rules.shuffle_turn_order=on"], ["races", "seats"])]
)
def test_the_report_tells_race_from_seat_when_the_order_is_shuffled(evenhand, tmp_path, changes, sections):
    evenhand("simulate", "giants", "--games", 150, "--players", 4, "--out", "run", *changes)
    evenhand("report", "run")
    found = re.findall(r'<section id="(\w+)"', (tmp_path / "run" / "report.html").read_text())
    assert found == [
        "findings",
        *sections,
        "places",
        "points",
        "attacks",
        "commands",
        "events",
        "map",
        "length",
        "capped",
        "assumptions",
    ]


def test_a_game_that_nobody_can_end_is_capped(evenhand):
    done = evenhand("simulate", "giants", "--games", 3, "--out", "run", "--change", "rules.max_rounds=2", "--json")
    assert done.json["capped"]["reasons"] == {"turns": 3}
    assert "3 games did not finish" in evenhand("report", "run").out
    assert "rules.max_rounds" in evenhand("replay", "run", 2).out


def test_every_rule_reaches_the_kernel():
    def packed(changes):
        setup = load(changes=changes)
        return pack(setup.data.components, setup.players, setup.policies).data.tobytes()

    baseline = packed([])
    for name in Rules.model_fields:
        value = getattr(builtin().components.rules, name)
        assert packed([f"rules.{name}={not value if isinstance(value, bool) else value + 1}"]) != baseline, name


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[hil]", 'there is no key "hil". Did you mean "hill"?'),
        (
            "[hill.regular]\nstrenght = 2",
            'hill.regular.strenght: there is no field "strenght". Did you mean "strength"?',
        ),
        ("[hill.regualr]\nstrength = 2", 'hill.regualr: there is no field "regualr". Did you mean "regular"?'),
        ("[hill]\nregular = 2", "hill.regular: cannot be both"),
        ("[hill]\nmove_base = { stand_in = 2, rnage = [1, 2] }", 'Did you mean "range"?'),
        (
            '[hill]\nstarting_region = "Grud Haug"',
            'hill.starting_region: there is no region "Grud Haug". Did you mean "Grudd Haug"?',
        ),
        ('[hill]\nstarting_region = "Luskan"', "Small Folk Region cannot be a Starting Region"),
        ('[hill]\nstarting_region = "Ironslag"', "fire starts there too"),
        (
            '[regions.Isle]\nborders = ["Luskan"]',
            'regions.Isle.borders: the border is one-way: "Luskan" does not list "Isle"',
        ),
        ("[regions.Isle]\nborders = []", 'regions.Isle.borders: "Isle" cannot be reached'),
        ("[regions.Luskn]\nsmall_folk = false", 'Did you mean "Luskan"?'),
        ("[hill]\ndie = []", "hill.die: has no faces"),
        ('[dice]\nstandard = ["2 hist"]', 'dice.standard: "2 hist" is not a face'),
        (
            '[storm]\nstarting_units = ["elite", "elite", "elite", "elite"]',
            "storm.starting_units: 4 units are more than the race's stacking_limit of 3",
        ),
        ('[storm.npc]\nLuskan = ["elite", "elite", "regular", "regular"]', "storm.npc.Luskan: 4 units are more"),
        ('[storm]\nstarting_units = ["second champion"]', "has 0 that are not reserved"),
        ('[storm.npc]\nIronslag = ["regular"]', "at 3 players fire starts there too"),
        ("[hill]\ntrade_limit = [1, 2]", "it needs 8"),
        ('[players.3]\nnpc_races = ["hill"]', "leaves 5 races"),
        ('[events."Hold a Moot"]\nrunes = ["Blod Rune"]', 'Did you mean "Blood Rune"?'),
        ('[events."Hold a Moot"]\nrequires = "gain 1 point"', "must be a requirement"),
        ('[events."Hold a Moot"]\nrequires = "pay 1 resource"', "could count towards two"),
        ('[hill.unique_command]\neffect = "gain 2 pionts"', 'Did you mean "points"?'),
        ('[hill.unique_command]\neffect = "fly 2 regions"', "no castle"),
        ('[hill.unique_command]\neffect = "gain 1 point per giant here"', '"here" needs'),
        ('[spells.Enlarge]\neffect = "add 1 die; add 1 hit"', "for one moment"),
        ('remove = ["spells.Enlarg"]', 'Did you mean "spells.Enlarge"?'),
        ("[spells.Fireball]", "spells.Fireball: is an empty table"),
        ('replace = ["map"]', "section to replace"),
        ("[resources.Food]\ncopies = 500", "at most 500 Resource Cards"),
    ],
)
def test_faults_are_refused_with_their_path(write, refusal, content, message):
    said = refusal(load, data=write("mine.toml", content))
    assert message in said
    assert said.count("mine.toml") == len(said.splitlines()) == 1


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("hil.regular.strength=2", 'Did you mean "hill.regular"?'),
        ("hill.regular.strenght=2", 'Did you mean "strength"?'),
        ("hill.regular.strength=-1", "whole number"),
        ("hill.stacking_limit=3", "hill.starting_units: 4 units are more"),
    ],
)
def test_faulty_changes(refusal, change, message):
    assert message in refusal(load, changes=change)
