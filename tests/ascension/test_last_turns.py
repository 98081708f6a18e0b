"""The last seat takes a certain win, and does not end a game that it would lose."""

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.table import Table, card, load
from tests.ascension.watched_games import blunders
from tests.stored import play

INFANTRY = ["Heavy Infantry"]


def last_turn(hand, behind, pool, **table):
    """The second seat's turn, played by the bot, with the first seat so far ahead."""
    mine = {"hand": hand, "play": table.pop("play", []), "deck": ["Apprentice"] * 10}
    table = Table(others=[mine], pool=pool, policies="tuned", **table).end_turn()
    table.game.players[0].tokens = table.score(1) + behind
    while table.asks < Ask.NEXT_TURN:
        table.let_bot()
    return table


def has_won(table):
    return table.asks == Ask.GAME_OVER and table.score(1) >= table.score(0)


def test_no_game_of_ten_thousand_is_thrown_or_missed():
    found = blunders(load(policies="tuned"), range(10_000))
    assert (found.thrown, found.missed) == ([], [])
    assert found.searched > 1_000_000


def test_the_same_count_finds_both_blunders_in_a_bot_that_does_not_watch_the_end():
    found = blunders(load(policies="heuristic"), range(200))
    assert found.thrown
    assert found.missed


@pytest.mark.parametrize(("behind", "pool_left"), [(3, -1), (4, 1)])
def test_it_empties_the_pool_only_for_a_win(behind, pool_left):
    """Six power are three honor, and a tie goes to the last seat."""
    table = last_turn(INFANTRY * 3, behind, pool=2)
    assert (table.game.pool, has_won(table)) == (pool_left, behind == 3)


def test_it_keeps_back_a_hero_that_would_end_the_game_and_plays_the_others():
    table = last_turn(["Lifebound Initiate", "Mystic"], 9, pool=1)
    assert (table.game.pool, table.game.players[1].copies[table.names.index("Heavy Infantry")]) == (1, 1)


def test_it_declines_a_reward_that_would_end_the_game():
    cards = [card("Imp", "may gain 5 honor", cost=1)]
    assert last_turn(["Imp"], 9, pool=3, cards=cards).game.pool == 3


def test_it_finds_a_win_that_takes_two_choices():
    assert has_won(last_turn(["Mechana Initiate"] * 2 + ["Mystic"], 0, pool=1, row=["Landtalker", "Wolf Shaman"]))


def test_it_does_not_discard_what_a_certain_win_needs():
    assert has_won(last_turn(["Temple Librarian", *INFANTRY], 1, pool=1))


def test_it_does_not_pay_honor_for_an_extra_turn_when_it_has_won():
    table = last_turn([], 0, pool=0, play=["Tablet of Time's Dawn"])
    assert (has_won(table), table.pile(Zone.PLAY, 1)) == (True, ["Tablet of Time's Dawn"])


def test_it_does_not_wait_for_ever_for_a_leader_who_takes_no_honor(write):
    setup = load(policies=[write("idle.toml", 'buy = ["Mystic"]'), "tuned"], changes="seats.1.honor=99")
    assert not play(setup, 50)["players"]["capped"].any()
