"""The search for balance, on games that were put out of it on purpose."""

import re
from pathlib import Path

import numpy as np
import pytest

import analysis
import simcore
from analysis.experiments.factors import Effect, Factor, corrections, options_of, propose
from analysis.experiments.parameters import Baseline, Parameter
from analysis.experiments.searching import Search
from tests.giants.test_study import clones  # noqa: F401
from tests.test_commands import Page

QUICKLY = ["--no-adapt", "--effort", 0.2]


pytestmark = pytest.mark.usefixtures("one_other_bot")


def factor(name, slope, reach=5):
    effects = {end: Effect(np.multiply(slope, end, dtype=float), np.zeros(len(slope))) for end in (-reach, reach)}
    return Factor(Parameter((name,)), 0, range(-reach, reach + 1), effects)


def test_the_model_prefers_the_fewest_and_smallest_changes():
    factors = [factor("first", [1, 0]), factor("second", [0, 1]), factor("both", [1, 1]), factor("strong", [2, 2])]

    def best(off, changes):
        options = options_of(factors, np.eye(2), np.zeros((4, 2)), {})
        return {
            str(parameter): value for parameter, value in propose(options, {}, np.array(off), changes)[0][1].items()
        }

    assert best([2.0, 2.0], 3) == {"strong": -1}
    assert best([3.0, -2.0], 2) == {"first": -3, "second": 2}
    assert best([5.0, 0.5], 1) == {"first": -5}


def test_the_model_learns_a_slope_from_the_patches_that_were_tried():
    parameter, factors = Parameter(("first",)), [factor("first", [1, 0]), factor("second", [0, 1])]
    tried = [({parameter: value}, np.array([2.0 * value + 7, 0])) for value in (-4, 0, 4)]
    assert corrections(factors, np.eye(2), [tried]) == pytest.approx(np.array([[1, 0], [0, 0]]), abs=0.02)


def test_numbers_in_an_effect_move_together_and_a_name_is_left_alone():
    panel = Baseline(
        simcore.load("ascension", changes='Mystic.effect=gain 2 runes; acquire 1 "Rocket Courier X-99"; draw 3')
    )
    first, _, last = panel.numbers(("Mystic", "effect"))
    assert (
        panel.data({first: 10, last: 1}).by_name["mystic"].effect
        == 'gain 10 runes; acquire 1 "Rocket Courier X-99"; draw 1'
    )


def test_a_card_made_too_strong_is_brought_back(evenhand, write):
    sheet = write("mine.csv", "name,kind,cost,honor,copies,effect\nBrute,hero,2,2,2,gain 5 power")
    options = ["--target", "cards=new", "--precision", 1.3, "--out", "out", "--json"]
    done = evenhand("balance", "ascension", "--data", sheet, *options, *QUICKLY).json
    assert (done["outcome"][0]["outcome"], 1 <= len(done["changes"]) <= 3) == ("reached", True)
    (card,) = analysis.cards(
        simcore.load("ascension", data=[sheet, done["patch"]]), "Brute", precision=2, effort=0.1
    ).rows("cards")
    assert abs(card["excess"].value) < 0.02


def test_a_race_made_too_strong_is_brought_back(evenhand, clones):  # noqa: F811
    strong = ["--data", clones, "--change", "frost.story_goal.effect=gain 30 points", "--policy", "heuristic"]
    allow = ["frost.story_goal.effect#1=1..30", "frost.regular.cost=1..9", "fire.story_goal.tokens=1..9"]
    options = [*(f"--allow={text}" for text in allow), "--tolerance", 5, "--precision", 2, "--out", "out", "--json"]
    done = evenhand("balance", "giants", *strong, *options, *QUICKLY).json
    assert done["gauges"][2]["estimate"]["value"] > 0.5
    assert (done["outcome"][0]["outcome"], len(done["changes"]) <= 3) == ("reached", True)
    # The other five have 4 points there.
    assert 2 <= {row["path"]: row["after"] for row in done["changes"]}["frost.story_goal.effect#1"] <= 6


def test_house_rules_are_sentences_and_the_patch_holds_the_baselines_edits(evenhand):
    done = evenhand(
        "balance",
        "ascension",
        "--house-rules",
        "--change",
        "seats.1.honor=6",
        "--change",
        "Mystic.notes=mine",
        "--tolerance",
        4,
        *QUICKLY,
    )
    assert "The target is reached with 1 change, at 2 players, for the bot" in done.out
    assert re.search(r"Player (1 takes \d+ honor|2 starts with \d+ honor|2 has \d+ more (runes|power))", done.out)
    patched = simcore.load("ascension", data="out/balance-ascension-1/patch.toml")
    assert patched.data.by_name["mystic"].notes == "mine"
    assert abs(analysis.summarize(simcore.simulate(patched, games=8000, out="run")).seats[0].win.value - 0.5) < 0.05
    assert "Fewer changes" in Page("out/balance-ascension-1/report.html").text


def test_a_handicap_is_a_move_and_every_smaller_patch_is_written(evenhand):
    # Only Player 1's bonus makes the game very uneven, so no bonus for one other seat can mend it.
    counts = ["--players", 2, "--players", 3]
    options = ["--house-rules", "--change", "seats.1.draws=2", "--max-changes", 2, "--quick", "--out", "out", "--json"]
    done = evenhand("balance", "ascension", *counts, *options, "--precision", 1.5).json
    smallest = done["trade_off"][1]
    assert (smallest["changes"], smallest["patch"].startswith("seats.1.")) == (1, True)
    assert abs(smallest["gap"]["value"]) < abs(done["trade_off"][0]["gap"]["value"]) / 2
    assert simcore.load("ascension", data=Path("out", smallest["file"])).data != simcore.load("ascension").data
    assert {(row["policy"], row["players"]) for row in done["other_bots"]} == {("heuristic", 2), ("heuristic", 3)}
    assert {row["players"] for row in done["other_counts"]} == {4}


def test_a_patch_that_suits_one_bot_alone_says_so(evenhand):
    # A bot that mostly errs gains honor slowly, so the pool that lasts it 12 rounds is gone sooner under any other.
    options = ["--allow", "rules.honor_per_player=5..30", "--target", "length=12", "--policy", "tuned:errors=70%"]
    said = evenhand("balance", "ascension", *options, *QUICKLY).out
    assert "for the bot that the search used, but not for heuristic." in " ".join(said.split())


def test_a_length_is_reached_with_adapted_players():
    found = analysis.balance(simcore.load("ascension"), targets="length=12", effort=0.02)
    assert [(row["path"], row["after"] < 30) for row in found.rows("changes")] == [("rules.honor_per_player", True)]
    assert found.rows("outcome")[0]["with"] == "players adapted"
    assert abs(found.rows("gauges")[-1]["estimate"].value - 12) <= 0.5
    assert set(found.files) == {"patch.toml", "adapted-2.toml"}


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--target", "seat 1=90%", "--allow", "seats.1.honor=0..2"], "out of reach"),
        (["--tolerance", 15], "met already"),
        (["--change", "rules.max_turns=2"], "The target cannot be judged"),
    ],
)
def test_it_says_when_there_is_nothing_to_be_done(evenhand, options, words):
    done = evenhand("balance", "ascension", *options, *QUICKLY)
    assert (done.status, words in done.out) == (0, True)


def test_an_interrupted_search_keeps_and_reports_its_best_so_far(evenhand, monkeypatch):
    def stop(search):
        raise KeyboardInterrupt

    monkeypatch.setattr(Search, "adapt", stop)
    done = evenhand("balance", "ascension", "--effort", 0.2, "--tolerance", 4, "--out", "out")
    assert (done.status, "interrupted" in done.out, "interrupted" in Page("out/report.html").text) == (130, True, True)
    assert simcore.load("ascension", data=Path("out/patch.toml")).data.seats


def test_a_patch_is_never_written_over_the_one_that_it_builds_on(evenhand):
    options = ["balance", "ascension", "--tolerance", 15, *QUICKLY, "--out", "out", "--overwrite"]
    evenhand(*options)
    assert "is part of the data" in evenhand(*options, "--data", "out/patch.toml").err
