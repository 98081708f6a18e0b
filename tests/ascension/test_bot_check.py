"""The check on how the bot plays a designer's cards."""

import pytest

import analysis
from analysis.games.ascension.study import bot_check
from reports.study import write_report
from tests.ascension.table import card, load
from tests.ascension.test_trials import THRONE

pytestmark = pytest.mark.usefixtures("one_other_bot")

ROD = card("Rod", "once per turn, pay 2 runes: gain 9 honor", "construct", copies=2)


def checked(cards, policy="tuned"):
    found = analysis.cards(load(cards, policies=policy), new=True, precision=5, effort=0.02)
    return found, *({row["name"]: row for row in found.rows(table)} for table in ("cards", "bot_check"))


def test_a_good_option_is_taken_and_a_useless_one_is_not():
    idle = card("Idle", "once per turn, pay 2 runes: shuffle deck", "construct", copies=2)
    _, cards, check = checked([ROD, idle, card("Plain", "gain 2 runes", copies=2)])
    assert check["Rod"]["used"].low > 0.9
    assert check["Idle"]["used"].high < 0.05
    assert [check[name]["outcome"] for name in ("Rod", "Idle", "Plain")] == ["passed", "passed", "nothing to decide"]
    assert [bool(bot_check.remark_on(check[name])) for name in ("Rod", "Idle")] == [False, True]
    assert all(row["fair_cost"].n for row in cards.values())


def test_a_card_that_the_bot_misplays_gets_no_price(tmp_path):
    """`rush` spends its runes on cards, and so has none left for the Rod."""
    found, cards, check = checked([ROD], "rush")
    assert check["Rod"]["used"].high < 0.5
    assert (check["Rod"]["outcome"], cards["Rod"]["verdict"], cards["Rod"]["best_cost"]) == (
        "misplayed",
        "withheld",
        None,
    )
    write_report(found, tmp_path / "page.html")
    assert "Your Rod gets no price, since the bot plays it badly." in (tmp_path / "page.html").read_text()


def test_a_card_that_wins_the_game_is_among_the_dearest():
    _, cards, check = checked([THRONE.model_copy(update={"copies": 2})])
    assert (cards["Throne"]["verdict"], check["Throne"]["measured"]) == ("underpriced", True)
    assert cards["Throne"]["fair_cost"].low > 6
