"""No command gives a verdict on a game that often does not end, and each names the cause."""

from pathlib import Path

import pytest

import simcore
from simcore.runs.caps import diagnose
from tests.test_commands import Page

ROUGH = ["--effort", 0.01, "--precision", 10]
CARDS = "name,kind,cost,honor,copies,effect\nEngine,construct,3,1,3,activate: gain 1 honor\nPebble,hero,1,1,2,\n"
CAUSE = "The cause is Engine."

pytestmark = pytest.mark.usefixtures("hasty")


@pytest.fixture
def loop(write):
    """Engine can be used without end, and Pebble is harmless."""
    return write("loop.csv", CARDS)


def said(done):
    return " ".join((done.out + done.err).split())


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        ("ascension", ["Mystic.cost=4", "rules.max_turns=9", "rules.row_size=7"], "rules.max_turns"),
        ("ascension", ["Mystic.cost=4", "Cultist.cost=0"], "Cultist"),
        ("giants", ["hill.move_base=5", "rules.max_rounds=3"], "rules.max_rounds"),
    ],
)
def test_the_cause_is_found_among_harmless_edits(game, changes, cause):
    assert list(diagnose(simcore.load(game, changes=changes), seed=0).undoing) == [cause]


@pytest.mark.parametrize(
    "command",
    [
        ["simulate", "ascension", "--games", 100, "--out", "out"],
        ["duel", "ascension", "tuned", "rush", "--games", 100],
        ["balance", "ascension", "--house-rules", *ROUGH],
        ["whatif", "ascension", "--change", "seats.2.honor=2", *ROUGH],
        ["cards", "ascension", "--card", "Mystic", *ROUGH],
    ],
    ids=lambda command: command[0],
)
def test_a_command_withholds_its_verdict_and_names_the_card(evenhand, loop, command):
    words = said(evenhand(*command, "--data", loop))
    assert ("cannot be judged" in words, CAUSE in words) == (True, True)
    assert not any(verdict in words for verdict in ("is reached", "inside", "outside", "priced", "Pebble"))


def test_a_sweep_judges_only_the_points_at_which_games_end(evenhand, loop):
    options = ["--vary", "Engine.copies=0,3", "--target", "length=1..50", "--data", loop, *ROUGH, "--json"]
    found = evenhand("sweep", "ascension", *options).json
    assert [row["verdict"] for row in found["points"]] == ["inside", "cannot be judged"]
    assert [row["cause"].startswith(CAUSE) for row in found["cannot_be_judged"]] == [True]


@pytest.mark.parametrize("copies", [0, 3])
def test_pricing_stops_once_a_card_is_known_to_break_games(evenhand, loop, copies):
    options = ["--data", loop, "--change", f"Engine.copies={copies}", "--card", "Engine", "--json"]
    found = evenhand("cards", "ascension", *options).json
    assert ([row["verdict"] for row in found["cards"]], found["games"] < 20_000) == (["breaks games"], True)


def test_a_study_advises_taking_the_card_out_and_a_comparison_opens_with_it(evenhand, loop):
    study = ["study", "ascension", "--players", 2, "--effort", 0.001, "--precision", 10, "--data", loop]
    found = evenhand(*study, "--out", "old", "--json").json
    assert [(change["path"], change["new"]) for change in found["changes"]] == [("Engine.copies", 0)]
    assert ("seats" in found["tables"], CAUSE in Page("old/report.html").text) == (False, True)

    mended = evenhand(*study, "--data", "old/patch.toml", "--out", "new", "--json").json
    assert "seats" in mended["tables"]
    words = said(evenhand("compare", "old", "new"))
    assert (words.startswith("The old study cannot be judged"), CAUSE in words, "Verdicts" in words) == (
        True,
        True,
        False,
    )


def test_training_is_refused_where_no_game_ends(evenhand):
    done = evenhand("train", "ascension", "--change", "Cultist.cost=0", "--out", "bot.toml")
    assert (done.status, Path("bot.toml").exists()) == (2, False)
    assert "no game ends, so there is nothing to learn from. The cause is Cultist." in said(done)
