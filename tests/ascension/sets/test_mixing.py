"""Choosing sets and modes, and what a designer can do with them."""

import importlib
from pathlib import Path

import pytest

import simcore
from analysis.training.trainer import plan_for
from reports.games.ascension.hooks import HOOKS
from reports.html.page import Page
from reports.sections.assumptions import add_assumptions
from simcore.games.ascension.bots.policy_files import POLICIES
from simcore.games.ascension.bots.weights import BASE_WEIGHTS
from simcore.games.ascension.data.boxes import BOXES, printed_name
from simcore.games.ascension.data.loading import builtin
from tests.ascension.table import ALL_TWELVE, Table, card, load
from tests.ascension.test_cards import TESTED
from tests.stored import play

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
        (["--sets", "cotg,rotv"], "Choose from cotg, cotg10, rotf, sos, ih, rov, du, ru, doc, ds, wos, gote or vota."),
        (["--sets", ","], "names no set"),
        (["--mode", "coop"], "Choose from standard, team or solo."),
        (["--mode", "event"], "rules.new_event=true"),
        (["--mode", "team", "--players", 3], "seats 4 or 6 players, not 3"),
        (["--mode", "solo", "--players", 2], "seats 1 player, not 2"),
        (["--players", 1], "seats 2, 3, 4, 5 or 6 players, not 1; --mode solo seats 1"),
        (["--sets", "sos", "--change", "rules.new_event=true"], "add ih to --sets"),
        (["--change", "rules.starting_event=true"], "add sos or ih"),
        (["--sets", BOTH, "--change", "Landtalker.cost=5"], 'Write "Landtalker (cotg)" or "Landtalker (cotg10)"'),
        (["--change", "seats.1.champion=Kor"], "add doc to --sets"),
        (["--sets", "doc", "--change", "seats.1.champion=Korr"], 'Did you mean "Kor"?'),
        (["--sets", "ru", "--change", "Canon Templar.faction=mechana+viod"], "viod"),
        (["--sets", "ds", "--change", "Dream Lab.copies=99"], "dream"),
        (["--change", "Landtalker (sos).cost=5"], 'Did you mean "Landtalker"?'),
    ],
)
def test_a_bad_choice_is_refused_with_what_is_valid(evenhand, options, message):
    status, _, err = evenhand("simulate", "ascension", "--out", "run", *options)
    assert (status, message in " ".join(err.split())) == (2, True), err


def test_giants_has_no_sets_or_modes(refusal):
    assert "giants has no sets" in refusal(simcore.load, "giants", sets="cotg")
    assert "giants has no sets" in refusal(simcore.load, "giants", mode="solo")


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
    evenhand("simulate", "ascension", "--sets", ALL_TWELVE, "--mode", mode, "--games", 300, "--out", "run")
    assert evenhand("replay", "run", 299).status == 0
    setup = simcore.Run("run").setup
    engine = setup.game.engine(setup.data, setup.policies)
    for index in range(40):
        story = "\n".join(engine.narrate(0, index).lines)
        assert ending in story or "the tie" in story
    report = evenhand("report", "run", "--json").json
    assert "rest on one source" in report["notices"][0]
    assert {"mechanics", "energize", "transforms"} <= set(report["tables"])
    wins = [side["win"]["value"] for side in report["seats"]]
    assert len(wins) == 1 if mode == "solo" else (len(wins), round(sum(wins), 9)) == (2, 1)


def test_a_win_by_a_cards_effect_is_told_as_that_and_not_as_a_tie():
    setup = load(changes="Apprentice.effect=win the game")
    assert "Player 1 wins by a card's effect." in setup.game.engine(setup.data, setup.policies).narrate(0, 0).lines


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
        ({"sets": "vota"}, "tuned-vota-2"),
        ({"sets": "cotg,ru"}, "tuned-later-2"),
        ({"sets": "ds", "players": 5}, "tuned-later-4"),
    ],
)
def test_tuned_has_the_weights_of_the_nearest_game(options, file):
    setup = simcore.load("ascension", **options)
    weights = setup.policy(POLICIES / f"{file}.toml").weights
    used = weights.keys() - setup.game.idle_weights(setup.data)
    assert {name: setup.policies[0].weights[name] for name in used} == {name: weights[name] for name in used}


def test_training_leaves_the_weights_of_absent_mechanics_alone():
    def free(**options):
        setup = simcore.load("ascension", **options)
        return set(plan_for(setup.game, setup.data, setup.players, setup.policies[0], 10_000).spaces["weights"].free)

    assert free() == set(BASE_WEIGHTS) - {"bundles"}
    assert free(mode="solo") - free() == {"deny_samael"}
    assert ({"energy", "transform"} <= free(sets="du"), "soul_gem" in free(sets="du")) == (True, False)


def test_an_assumption_that_holds_for_some_of_the_compared_sets_names_them():
    page, editions = Page("", "", "", []), {code: load(sets=code) for code in ("cotg", "ru", "doc")}
    add_assumptions(page, editions["cotg"], HOOKS.add_assumptions, editions)
    caps = [line.partition(" or ")[2] for line in page.assumptions if "is capped" in line]
    assert caps == ["500 actions in a turn. Not in ru.", "1000 actions in a turn. Only in ru."]
    assert [line for line in page.assumptions if "honor pool" in line and " in " in line] == []
    assert "Stone Blade" in page.credit


def test_the_cap_on_actions_is_higher_with_multi_unite_unless_the_designer_sets_it():
    setups = [load(sets="doc"), load(sets="doc,ru"), load(sets="ru", changes="rules.max_actions=300")]
    assert [(setup.data.rules.max_actions, len(setup.differences())) for setup in setups] == [
        (500, 0),
        (1000, 0),
        (300, 1),
    ]
