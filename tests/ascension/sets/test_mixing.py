"""Choosing sets and modes, and what a designer can do with them."""

import importlib
import json
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

import simcore
from analysis.training.plans import plan_for
from simcore.ascension.boxes import BOXES, BUILTIN, printed_name
from simcore.ascension.effects.english.cards import read_back
from simcore.ascension.loading import builtin
from simcore.ascension.weights import BASE_WEIGHTS
from tests.ascension.audit import audit
from tests.ascension.table import ALL_SIX, Table, card, load
from tests.ascension.test_cards import TESTED
from tests.stored import as_format_1, play

BOTH = "cotg,cotg10"


def scenarios():
    for path in Path(__file__).parent.glob("test_*.py"):
        for test in vars(importlib.import_module(f"{__package__}.{path.stem}")).values():
            yield from getattr(test, "cards", ()) if getattr(test, "__name__", "").startswith("test_") else ()


def test_every_card_of_every_set_has_a_scenario():
    base, covered = builtin().cards, set(scenarios())
    for code in BOXES:
        # A card of the anniversary edition needs one of its own if it was changed.
        untested = [
            each.name for each in builtin((code,)).cards if each.name not in (TESTED if each in base else covered)
        ]
        assert untested == []


@pytest.mark.parametrize(
    "sets", ["du,rov", " ROV ; du ", "rov du rov", ["rov", "du"], "Rise of Vigil, darkness unleashed"]
)
def test_sets_can_be_written_in_any_order_and_style(sets):
    assert simcore.load("ascension", sets=sets).data == builtin(("rov", "du"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--sets", "cotg,rotv"], "Choose from cotg, cotg10, rotf, sos, ih, rov or du."),
        (["--sets", ","], "names no set"),
        (["--mode", "coop"], "Choose from standard, team or solo."),
        (["--mode", "event"], "rules.new_event=true"),
        (["--mode", "team", "--players", 3], "seats 4 or 6 players, not 3"),
        (["--mode", "solo", "--players", 2], "seats 1 player, not 2"),
        (["--players", 1], "seats 2, 3, 4, 5 or 6 players, not 1; --mode solo seats 1"),
        (["--sets", "sos", "--change", "rules.new_event=true"], "add ih to --sets"),
        (["--change", "rules.starting_event=true"], "add sos or ih"),
        (["--sets", BOTH, "--change", "Landtalker.cost=5"], 'Write "Landtalker (cotg)" or "Landtalker (cotg10)"'),
        (["--change", "Landtalker (sos).cost=5"], 'Did you mean "Landtalker"?'),
    ],
)
def test_a_bad_choice_is_refused_with_what_is_valid(evenhand, options, message):
    status, _, err = evenhand("simulate", "ascension", "--out", "run", *options)
    assert (status, message in " ".join(err.split())) == (2, True), err


def test_giants_has_no_sets_or_modes(refusal):
    assert "for ascension only" in refusal(simcore.load, "giants", sets="cotg")
    assert "for ascension only" in refusal(simcore.load, "giants", mode="solo")


@pytest.mark.parametrize(
    ("sets", "name", "changed"),
    [
        (BOTH, "landtalker (COTG10)", "Landtalker (cotg10)"),
        ("cotg,sos", "Landtalker (cotg)", "Landtalker"),
        ("rov", "Energy Shard", "Energy Shard"),
        ("rov", "Energy Shard (starter)", "Energy Shard (starter)"),
        ("sos", "P.R.I.M.E.", "P.R.I.M.E."),
        ("sos", "Autobuilder 5.0", "Autobuilder 5.0"),
    ],
)
def test_an_edit_reaches_one_card_of_a_name(sets, name, changed):
    differences = simcore.load("ascension", sets=sets, changes=f"{name}.honor=9").differences()
    assert [difference.name for difference in differences] == [changed]


def test_a_sheet_must_say_which_of_two_namesakes_it_means(write, refusal):
    sheet = write("cards.csv", "name,cost\nLandtalker,5\n")
    assert "several sets have" in refusal(simcore.load, "ascension", sets=BOTH, data=sheet)


def test_the_rules_take_namesakes_for_one_name():
    askaras = ["Twofold Askara (cotg)", "Twofold Askara (cotg10)"]
    assert set(map(printed_name, askaras)) == {"Twofold Askara"}
    counting = card("Counter", 'gain 1 honor per "Landtalker" in hand')
    filler = ["Hedron Cannon (cotg)"] * 6
    hand = [*askaras, "Counter", "Landtalker (cotg)", "Landtalker (cotg10)"]
    table = Table(sets=BOTH, cards=[counting], hand=hand, row=filler, center=filler).play(*askaras, "Counter")
    assert table.honor == 2


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".toml"])
def test_an_exported_mix_loads_back_unchanged(tmp_path, suffix):
    setup = simcore.load("ascension", sets=list(BOXES))
    setup.export(tmp_path / f"cards{suffix}")
    assert simcore.load("ascension", sets=list(BOXES), data=tmp_path / f"cards{suffix}").data == setup.data


def test_every_card_reads_back_in_english():
    readings = {each.name: read_back(each.tree, each.kind_code) for each in builtin(tuple(ALL_SIX.split(","))).cards}
    assert [name for name, reading in readings.items() if "None" in reading or "no effect" in reading] == []
    assert readings["Lionheart"] == (
        "When played: gain 3 honor; then once, if you play another hero of this faction in this turn, earlier or "
        "later, draw 1 card."
    )


def test_a_designer_can_add_an_event_a_treasure_and_a_gem_to_the_base_game(write):
    sheet = write(
        "new.csv",
        "name,kind,cost,copies,effect\n"
        "Boom,event,,9,when you defeat a monster: gain 1 soul gem\n"
        "Coin,treasure,,9,gain 1 rune\n"
        "Spark,Soul Gem,,3,gain 2 honor\n",
    )
    events = play(simcore.load("ascension", data=sheet), 20)["events"].select("action", "card").unique().rows()
    assert {("event", "Boom"), ("acquire", "Coin"), ("soul_gem", "Spark")} <= set(events)


def test_gaining_a_gem_in_a_game_without_any_is_warned_of(caplog):
    simcore.load("ascension", changes="Mystic.effect=gain 1 soul gem")
    assert "the game has no soul gems" in caplog.text


@pytest.mark.parametrize(("mode", "ending"), [("standard", " wins."), ("team", " win."), ("solo", "Samael has")])
def test_a_run_replays_and_is_reported(evenhand, mode, ending):
    evenhand("simulate", "ascension", "--sets", ALL_SIX, "--mode", mode, "--games", 300, "--out", "run")
    for index in range(12):
        status, out, _ = evenhand("replay", "run", index)
        assert (status, ending in out or "the tie" in out) == (0, True)
    report = evenhand("report", "run", "--json").json
    assert "rest on one source" in report["notices"][0]
    assert {"mechanics", "energize", "transforms"} <= set(report["tables"])
    wins = [side["win"]["value"] for side in report["seats"]]
    assert len(wins) == 1 if mode == "solo" else (len(wins), round(sum(wins), 9)) == (2, 1)


def test_a_run_from_before_the_expansions_opens_and_replays(tmp_path):
    run = simcore.simulate(simcore.load("ascension"), games=5, out=tmp_path)
    story, manifest = run.replay(4), as_format_1(tmp_path)
    del manifest["data"]["sets"], manifest["data"]["mode"]
    manifest["data"]["rules"] = dict(list(manifest["data"]["rules"].items())[:8])
    for policy in manifest["policies"]:
        policy["weights"] = dict(list(policy["weights"].items())[: list(policy["weights"]).index("energy")])
    (tmp_path / "run.json").write_text(json.dumps(manifest))
    assert simcore.Run(tmp_path).replay(4) == story


ACTIONS = st.sampled_from(
    [
        "gain 2 energy",
        "gain 3 power",
        "gain 2 soul gems",
        "draw 1",
        "discard 2 at random",
        "banish all cards from center row",
        "banish 1 adjacent card from center row",
        "acquire or defeat all cards from center row",
        "acquire all treasure from center row",
        "acquire 1 hero from supply to hand",
        "move 1 treasure from center row to another slot",
        "pay to acquire 1 card from the void",
        "defeat 1 monster from the void to bottom of center deck",
        "move 2 trophy monsters from the void to your trophies",
        "move 1 card from top of deck to hand",
        "move 1 construct from play to hand",
        "put 1 card from hand under this",
        "destroy all constructs",
        "banish this",
        "move this to hand",
        "acquire it",
        "copy it",
        "copy 1 hero from center row or the void",
        "name a card",
        "reveal the first card dealt",
        "steal 1 discarded card",
        "steal 3 honor from the richest opponent",
        'transform into "Scrabbling Squad"',
        "energize 1 construct",
        "dig 9 cards for treasure",
        "add a slot",
        "add 1 honor to the pool per energy",
        "banish the current event",
        "(this turn: honor from other cards is doubled)",
        "(this turn: monsters you own count as heroes)",
    ]
)
FRAMES = ["({}; {})", "may {}", "(energize 1: {}; otherwise: {})", "(each player: {})", "(2 times: {})"]
FRAMES += ["(next time you defeat a card: {})", "(once this turn: {})", "(this turn, when you acquire a card: {})"]
CLAUSES = st.recursive(
    ACTIONS, lambda inner: st.builds(str.format, st.sampled_from(FRAMES), inner, inner), max_leaves=3
)
HEADINGS = {
    "hero": ["when played", "fate", "while in discard, when you play a card", "when this is banished"],
    "construct": ["at once", "at start of turn", "at end of turn", "once per turn", "when you discard a card"],
    "monster": ["reward", "trophy", "ongoing trophy, when you defeat a card", "ongoing trophy, once per turn, 2 uses"],
    "treasure": ["when played", "fate"],
    "soul_gem": ["when played"],
    "event": ["event trophy", "once per turn", "when you defeat a card", "at end of turn"],
}
PLACES = st.sampled_from([(kind, heading) for kind, headings in HEADINGS.items() for heading in headings])


@settings(max_examples=120)
@given(st.lists(st.tuples(PLACES, CLAUSES), min_size=3, max_size=3), st.sampled_from(["standard", "team", "solo"]))
def test_designers_cards_with_the_new_parts_conserve_cards_and_honor(designs, mode):
    cards = []
    for (kind, heading), clause in designs:
        try:
            cards.append(card(f"New {len(cards)}", f"{heading}: {clause}", kind, cost=1, copies=15))
        except ValidationError:
            continue
    assume(cards)
    setup = load(cards, sets="ih,du", mode=mode, changes=["rules.max_turns=15", "rules.max_actions=200"])
    assert not audit(setup, 40, 40).faults.any()
    assert len(play(setup, 40)["players"]) == 40 * setup.players


def test_the_anniversary_example_is_the_anniversary_edition():
    example = Path(__file__).parents[3] / "examples" / "anniversary-cards.toml"
    assert simcore.load("ascension", data=example).data.cards == builtin(("cotg10",)).cards


@pytest.mark.parametrize(
    ("options", "file"),
    [
        ({"sets": "cotg10", "players": 6}, "tuned-5"),
        ({"mode": "solo"}, "tuned-solo"),
        ({"sets": "ih"}, "tuned-ih-2"),
        ({"sets": "cotg,ih"}, "tuned-mixed-2"),
        ({"sets": "ih", "players": 3}, "tuned-mixed-4"),
        ({"sets": "du", "mode": "team", "players": 6}, "tuned-mixed-team"),
        ({"sets": "du", "mode": "solo"}, "tuned-mixed-solo"),
    ],
)
def test_tuned_has_the_weights_of_the_nearest_game_and_a_style_shares_those_of_its_mechanics(options, file):
    setup = simcore.load("ascension", **options)
    weights = setup.policy(BUILTIN / "policies" / f"{file}.toml").weights
    assert (setup.policies[0].weights, setup.policy("void").weights["patience"]) == (weights, weights["patience"])


def test_training_leaves_the_weights_of_absent_mechanics_alone():
    def free(**options):
        setup = simcore.load("ascension", **options)
        return set(plan_for(setup, setup.policies[0], 10_000).spaces["weights"].free)

    assert free() == set(BASE_WEIGHTS) - {"bundles"}
    assert free(mode="solo") - free() == {"deny_samael"}
    assert ({"energy", "transform"} <= free(sets="du"), "soul_gem" in free(sets="du")) == (True, False)
