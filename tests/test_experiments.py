"""What-ifs and sweeps, on changes whose effect is known beforehand."""

import json
import re
import shlex
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from numba.core import event

import analysis
import simcore
from analysis.experiments.parameters import Baseline
from simcore.arena import Match
from simcore.games.ascension.packing import pack as pack_ascension
from simcore.games.giants.packing import pack as pack_giants
from tests.test_commands import Page

EXAMPLES = Path(__file__).parents[1] / "examples"
ROUGH = ["--effort", 0.02, "--precision", 5]


def metrics(game, variants, precision=5, effort=0.02, adapt=False, **options):
    found = analysis.whatif(simcore.load(game, **options), variants, precision=precision, effort=effort, adapt=adapt)
    return found, {row["metric"]: row for row in found.rows("metrics", variant=next(iter(variants)))}


@pytest.mark.parametrize(("game", "same"), [("ascension", "Mystic.cost=3"), ("giants", "hill.move_base=6")])
def test_a_variant_equal_to_the_baseline_gives_differences_of_exactly_0(evenhand, game, same):
    done = evenhand("whatif", game, "--change", same, *ROUGH, "--json")
    (variant,) = done.json["variants"]
    assert len(variant["metrics"]) > 50
    assert {(metric["change"]["low"], metric["change"]["high"]) for metric in variant["metrics"].values()} == {(0, 0)}
    assert (variant["outcome"], "changes nothing" in done.err) == ("changes nothing", True)


def test_an_edit_that_reaches_no_game_is_reported_as_such():
    found, _ = metrics("giants", {"npc": "fire.move_base=9"}, players=4)
    assert found.rows("variants")[0]["outcome"] == "changes no game"


def others(value, names):
    """Values to try in place of one, the likeliest to be allowed first."""
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int):
        return [value + 1, value - 1, value + 7, value - 7]
    if isinstance(value, list | tuple):
        value = list(value)
        return [[*value[:-1], other] for other in others(value[-1], names)] + [value[:-1]] if value else [["Mystic"]]
    return [re.sub(r"\d+", lambda found: str(int(found[0]) + 1), value, count=1), *names]


# These are for people: they name a piece, draw the map, or annotate a card.
NOT_FOR_THE_KERNEL = ("name", "notes", "x", "y")
WORDS = ["draw 3", "gain 9 points", "add 9 hits", "9 giants", "2 hits", "leader", "regular", "hero", "construct"]
WORDS += [
    "snake",
    "shared",
    "void",
    "mechana",
    "center",
    "supply",
    "food",
    "ore",
    "Wind Rune",
    "Blood Rune",
    "High Moor",
    "Luskan",
    "hill",
    "fire",
]


def kernel_bytes(setup, data, players):
    pack = pack_ascension if setup.game.name == "ascension" else pack_giants
    return pack(getattr(data, "components", data), players, []).data.tobytes()


def tied_edits(path, values):
    """Values that can only change together with another."""
    *owner, field = path
    if field == "borders":
        far = next(at for at in values if at[-1] == "borders" and at != path and at[1] not in values[path])
        return [{path: [*values[path], far[1]], far: [*values[far], path[1]]}]
    if field in ("order", "ordning_number"):
        rivals = (at for at in values if at[-1] == field and at != path and (field != "order" or at[0] == path[0]))
        return [{path: values[at], at: values[path]} for at in rivals]
    if field == "kind" and values[path] == "rune":
        users = [at for at in values if at[-1] == "runes" and owner[1] in values[at]]
        return [{path: "food"} | {at: [] for at in users}]
    if field == "kind":
        return [{path: kind, (*owner, "effect"): ""} for kind in ("hero", "construct") if len(path) == 2]
    if field == "regulars":
        return [{path: 1, (owner[2], "stacking_limit"): 9}]
    if field == "has_castle":
        return [{path: False, (*owner, "unique_command", "effect"): ""}]
    if field == "small_folk":
        homes = [at for at in values if at[-1] == "starting_region" and values[at] == owner[1]]
        return [{path: True, at: "High Moor"} for at in homes]
    return [{path: ["storm"]}] if field == "npc_races" else []


@pytest.mark.parametrize("game", ["ascension", "giants"])
def test_every_editable_path_reaches_the_kernel(game):
    setup = simcore.load(game, players=6)
    panel, unreached = Baseline(setup), []
    before = {count: kernel_bytes(setup, setup.data, count) for count in setup.edition.player_counts}

    def packed(edits, count):
        changes = [f"{'.'.join(at)}={new if isinstance(new, str) else json.dumps(new)}" for at, new in edits.items()]
        with suppress(simcore.InputError):
            return kernel_bytes(setup, setup.game.edited(setup.data, [], changes), count) if edits else before[count]

    def reaches(edits, counts):
        # Where the edits that go with it make a game by themselves, it must differ from that one.
        rest = dict(list(edits.items())[1:])
        return any(packed(edits, count) not in (None, packed(rest, count) or before[count]) for count in counts)

    for path, value in panel.values.items():
        counts = [int(path[1])] if path[0] == "players" else [3, 4, 5] if "npc" in path else [setup.players]
        edits = [*tied_edits(path, panel.values), *({path: other} for other in others(value, WORDS) if other != value)]
        if path[-1] not in NOT_FOR_THE_KERNEL and not any(reaches(edit, counts) for edit in edits):
            unreached.append(path)
    assert len(panel.values) > 400
    assert set(unreached) == {path for path in panel.values if cannot_matter(setup, path)}


def cannot_matter(setup, path):
    if setup.game.name == "ascension":
        # These need an expansion or a mode, and are walked with them among Ascension's own tests.
        if path[0] == "rules":
            return path[1] in ("new_event", "starting_event", "solo_pool", "unite_needs_hero")
        if path[0] == "seats":
            return path[-1] == "champion"
        return path[-1] == "honor" and len(path) == 2 and setup.data.by_name[path[0].lower()].kind == "monster"
    game = setup.data.components
    if path[0] == "players":
        # An NPC race has no house rule, and at six players no race can be an NPC.
        return path[2] in game.players[path[1]].npc_races or path[1:] == ("6", "npc_races")
    return path[-1] == "order" and len(game.races[path[0]].events) == 1


def test_no_experiment_compiles_anything():
    metrics("ascension", {"warm": []}), metrics("giants", {"warm": []})
    with event.install_recorder("numba:compile") as compiled:
        metrics("ascension", {"a": ["Mephit.effect=draw 2; take an extra turn", "rules.row_size=9", "Mystic.copies=0"]})
        metrics("giants", {"b": ['hill.die=["miss"]', "rules.events_reshuffle=true", "players.6.hill.regulars=2"]})
    assert compiled.buffer == []


def test_starting_honor_adds_to_the_score_of_that_seat_alone():
    # Lists heed no score, so every game is played as before.
    setup = simcore.load("ascension", players=3, policies="greedy")
    variant = setup.game.edited(setup.data, [], ["seats.2.honor=4"])
    before, after = (
        setup.game.arena(data, 3, setup.policies[:1]).outcomes(0, Match((0,) * 3, range(100))).scores
        for data in (setup.data, variant)
    )
    assert np.unique(after - before, axis=0).tolist() == [[0, 4, 0]]


def test_a_seats_other_bonuses_come_in_its_first_turn(evenhand):
    changes = ["seats.2.runes=3", "seats.2.draws=6", 'seats.2.cards=["Militia"]', "rules.row_size=0", "Mystic.cost=11"]
    evenhand(
        "simulate",
        "ascension",
        "--games",
        1,
        "--out",
        "run",
        *(f"--change={change}" for change in changes),
        "--policy",
        "greedy",
    )
    story = evenhand("replay", "run", 0).out
    first_turn = story[story.index("Player 2, turn 1") : story.index("Player 1, turn 2")]
    assert "Hand: Apprentice (x8) | Militia (x3)" in first_turn
    assert (story.count("acquires Mystic for 11"), first_turn.count("acquires Mystic for 11")) == (1, 1)


def test_a_races_house_rules_are_in_its_set_up(evenhand):
    rules = [f"--change=players.4.hill.{rule}" for rule in ("points=-5", "resources=2", "spells=1", "regulars=1")]
    evenhand("simulate", "giants", "--players", 4, "--games", 1, "--out", "run", *rules)
    story = evenhand("replay", "run", 0).out
    set_up = story[: story.index("Round 1")]
    assert (set_up.count("Hill draws"), set_up.count(" draws "), "3 regulars in Grudd Haug" in set_up) == (3, 3, True)
    assert "-5 by a house rule" in story


def test_a_dear_card_is_taken_less_and_the_change_is_to_the_precision():
    _, rows = metrics("ascension", {"dear": "Muramasa.cost=30"}, precision=1, effort=0.1)
    assert (rows["Muramasa.pick_rate"]["after"].n, rows["Muramasa.pick_rate"]["moved"]) == (0, True)
    for name in ("Player 1.win", "Muramasa.value"):
        assert rows[name]["change"].high - rows[name]["change"].value <= 0.01
    assert rows["Player 1.win"]["variance_saved"] > 1.5


def test_a_removed_card_leaves_most_of_each_deal_alone():
    _, rows = metrics("ascension", {"gone": "Landtalker.copies=0"}, effort=0.3)
    assert rows["Player 1.win"]["variance_saved"] > 2


def test_a_variant_from_a_file_names_its_changed_pieces():
    _, rows = metrics("ascension", {"new": analysis.Variant(data=EXAMPLES / "anniversary-cards.toml", changes=[])})
    assert rows["Mechana Initiate.pick_rate"]["moved"]
    assert rows["Mechana Initiate.pick_rate"]["group"] == "changed pieces"


def test_a_changed_event_and_its_race_move_most():
    _, rows = metrics("giants", {"rich": "stone.events.Unmake the Towns.points=40"}, effort=0.05)
    assert (rows["stone.win"]["change"].low > 0.4, rows["stone.win"]["verdict"]) == (True, "outside")
    assert rows["Unmake the Towns.claims"]["group"] == "changed pieces"
    points, claims = (
        rows[name]["after"].value for name in ("stone.points_from_special_events", "Unmake the Towns.claims")
    )
    assert points == pytest.approx(40 * claims)


def test_variants_that_cannot_be_told_apart_are_grouped():
    variants = {
        "a": "seats.2.honor=9",
        "b": "Mystic.notes=new",
        "c": "seats.2.honor=30",
        "d": ["seats.2.honor=9", "rules.max_turns=99"],
    }
    found, _ = metrics("ascension", variants)
    assert [row["like"] for row in found.rows("variants")] == ["a", "baseline", "c", "a"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            '[variants.a]\nchanges = "Mystic.cost=4"\n[variants.b]\nchanges = "Mistic.cost=4"',
            'variants.b, change "Mistic.cost=4": there is no card',
        ),
        ('[variants.a]\nchanges = "Mystic.cost=400"', "from 0 to 99"),
        ('[variants.a]\nchanges = "seats.7.honor=1"', "the seats are 1, 2, 3, 4, 5 and 6"),
        ('[variants.a]\nchanges = "seats.2.cards=Mephit"', "a monster cannot"),
        ('[variants.a]\nchange = "Mystic.cost=4"', 'Did you mean "changes"?'),
        ("[variants.a]\nchanges = [4]", "must be text"),
        ('[variants.a]\ndata = "none.csv"', "none.csv: cannot be read"),
        ("precision = 0\n[variants.a]", "must be from 0.05"),
        ('precision = "fine"\n[variants.a]', "precision: must be a number"),
        ("players = 9\n[variants.a]", "not 9"),
        ('policy = "greedy"\nadapt = true\n[variants.a]', "nothing to retrain"),
        ("[variants.baseline]", "cannot be called"),
        ("seed = 1", "has no variant"),
        ('game = "giants"', "not for ascension"),
    ],
)
def test_a_mistake_anywhere_in_an_experiment_stops_it_before_any_game(evenhand, write, content, message):
    done = evenhand("whatif", "ascension", "--file", write("experiment.toml", content), "--out", "out")
    assert (done.status, done.out, Path("out").exists()) == (2, "", False)
    assert message in done.err


def test_a_whatif_writes_a_report_in_which_names_stay_text(evenhand, write):
    sheet = write("<i>new.csv", "name,kind,cost,honor,copies\n<script>x</script> $^$,hero,1,9,3")
    done = evenhand("whatif", "ascension", "--variant", sheet, "--change", "Mystic.cost=4", "--out", "out", *ROUGH)
    page = Page("out/report.html")
    assert "<script>x</script> $^$: pick rate" in page.text
    assert [tag for tag, _ in page.tags if tag in ("script", "i")] == ["script"]
    assert evenhand("report", "out").out == done.out
    assert "not a study" in evenhand("compare", "out", "out").err


def test_a_sweep_marks_the_values_that_meet_the_tolerance(evenhand):
    # Each point of honor is worth some 3.5 points of win rate, and the first seat starts some 7 ahead.
    done = evenhand(
        "sweep",
        "ascension",
        "--vary",
        "seats.2.honor=9,-4,1,2,3",
        "--tolerance",
        7,
        "--precision",
        2,
        "--effort",
        0.1,
        "--out",
        "out",
    )
    assert "seats.2.honor meets the tolerance at 1 to 3." in done.out
    assert "meets the tolerance at 1 to 3" in Page("out/report.html").text
    wins = analysis.Study("out").tables["gauges"]["estimate"]
    assert wins.is_monotonic_decreasing


def test_a_sweep_of_two_values_has_every_pair(evenhand):
    vary = ["--vary", "rules.events_reshuffle=true,false", "--vary", "hill.unique_command.effect#2=1..2"]
    done = evenhand("sweep", "giants", "--players", 3, *vary, *ROUGH, "--out", "out", "--json")
    assert [(row["x"], row["y"]) for row in done.json["points"]] == [
        ("true", 1),
        ("true", 2),
        ("false", 1),
        ("false", 2),
    ]
    hill = [row["estimate"]["value"] for row in done.json["gauges"] if row["gauge"] == "hill"]
    assert (hill[0] < hill[1], hill[2] < hill[3]) == (True, True)
    assert [tag for tag, _ in Page("out/report.html").tags].count("svg") == 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["whatif", "giants"], "nothing to try"),
        (["whatif", "giants", "--change", "players.6.hill.regulars=-3"], "only 2 regulars"),
        (["whatif", "giants", "--change", "players.6.storm.regulars=1"], "stacking_limit"),
        (["sweep", "ascension", "--vary", "Mystic.cots=1,2"], 'Did you mean "Mystic.cost"?'),
        (["sweep", "ascension", "--vary", "Mystic.cost=3,4,100"], "with Mystic.cost=100: must be"),
        (["sweep", "ascension", "--vary", "Mystic.cost"], "must have the form"),
        (["sweep", "ascension", "--vary", "Mystic.effect#2=1..2"], "has no number #2"),
        (["sweep", "ascension", "--vary", "rules.honor_base=0..9999"], "limit of 200"),
        (["balance", "ascension", "--target", "seets"], 'Did you mean "seats"?'),
        (["balance", "giants", "--target", "hil=20%"], 'Did you mean "hill"?'),
        (["balance", "giants", "--target", "hill=70%,fire=40%"], "add up to 110%"),
        (["balance", "giants", "--players", 6, "--players", 7], "not 7"),
        (["balance", "ascension", "--allow", "Mystic.cost=0..100"], "with Mystic.cost=100"),
        (["balance", "ascension", "--allow", "Mystic.effect=1..3"], "only whole numbers"),
        (["balance", "ascension", "--allow", "Mystic.cost=1..4", "--house-rules"], "would need reprinting"),
        (["balance", "ascension", "--target", "factions", "--house-rules"], "no starting bonus"),
        (["balance", "ascension", "--target", "length=10", "--target", "length=20"], "sets rounds twice"),
        (["sweep", "giants", "--players", 5, "--vary", 'players.5.npc_races=[["hill"], ["fire"]]'], "which races"),
        (["balance", "ascension", "--tolerance", 0], "must be above 0"),
        (["balance", "ascension", "--out", "patch.toml"], "names a folder"),
    ],
)
def test_bad_options_stop_before_any_game(evenhand, tmp_path, arguments, message):
    done = evenhand(*arguments)
    assert (done.status, done.out, list(tmp_path.iterdir())) == (2, "", [])
    assert message in done.err


@pytest.mark.parametrize(
    "command", re.findall(r"^    evenhand (.+)$", (EXAMPLES / "README.md").read_text(), re.MULTILINE)
)
def test_an_example_runs(evenhand, command):
    Path("examples").symlink_to(EXAMPLES)
    arguments = shlex.split(command)
    if arguments[0] == "balance":
        arguments += ["--no-adapt", "--tolerance", 40]
    assert evenhand(*arguments, "--effort", 0.002, "--precision", 20).status == 0


def test_a_race_keeps_its_name_in_a_sweep_that_reorders_the_races():
    setup = simcore.load("giants", players=3, changes="hill.unique_command.effect=gain 20 points")
    found = analysis.sweep(setup, "hill.ordning_number=1,9", precision=10, effort=0.01)
    assert [row["estimate"].value > 0.9 for row in found.rows("gauges", gauge="hill")] == [True, True]


def test_a_new_card_and_a_mended_game_count_as_moves(write):
    new = analysis.Variant(data=write("new.csv", "name,kind,cost,honor,copies\nPebble,hero,1,1,1"))
    found, rows = metrics("ascension", {"new": new})
    assert (rows["Pebble.pick_rate"]["moved"], found.rows("variants")[0]["like"]) == (True, "new")
    found, _ = metrics(
        "ascension", {"mended": "rules.max_turns=99", "not": "Mystic.cost=4"}, changes="rules.max_turns=2"
    )
    assert [row["outcome"] for row in found.rows("variants")] == ["lets games end", "cannot be judged"]


def test_a_whatif_and_a_sweep_take_several_numbers_of_players(evenhand):
    counts = ["--players", 2, "--players", 3, *ROUGH, "--json"]
    variants = evenhand("whatif", "ascension", "--change", "seats.3.honor=30", *counts).json["variants"]
    assert [(row["players"], row["outcome"]) for row in variants] == [(2, "changes no game"), (3, "moves")]
    gauges = evenhand("sweep", "ascension", "--vary", "seats.3.honor=0,99", *counts).json["gauges"]
    first = {(row["players"], row["x"]): row["estimate"]["value"] for row in gauges if row["gauge"] == "Player 1"}
    assert (first[2, 99], first[3, 99], first[3, 0] > 0.3) == (first[2, 0], 0, True)
