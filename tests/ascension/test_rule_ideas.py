"""Rules that the printed game lacks: fixed rounds, snake order, tie-breaks, a mulligan and a seat's own effect."""

import polars as pl
import pytest

import simcore
from simcore.games.ascension.rules.codes import Ask
from simcore.games.ascension.rules.sides import winners
from tests.ascension.table import Table, load
from tests.stored import play


def seats_in_turn(table):
    seats = []
    while table.asks != Ask.GAME_OVER:
        seats.append(table.game.turn.seat)
        table.end_turn()
    return seats


def test_a_game_of_so_many_rounds_ends_after_them_whatever_is_scored():
    table = Table(changes=("rules.rounds=3",), power=200).take(*["Cultist"] * 100)
    assert (table.honor, seats_in_turn(table)) == (100, [0, 1] * 3)
    games = play(load(changes=["rules.rounds=7"], players=3), 50)["players"]
    assert (set(games["rounds"]), games["capped"].any()) == ({7}, False)


def test_snake_order_turns_round_after_each_round():
    table = Table(changes=("rules.rounds=3", "rules.turn_order=snake"), players=3)
    assert seats_in_turn(table) == [0, 1, 2, 2, 1, 0, 0, 1, 2]


def test_in_snake_order_the_round_in_which_the_pool_empties_is_finished():
    table = Table(changes=("rules.turn_order=snake",), pool=1, others=[{"deck": ["Heavy Infantry"] * 5}])
    table.end_turn(2).play("Heavy Infantry").take("Cultist")
    assert seats_in_turn(table) == [1, 0]


@pytest.mark.parametrize(
    ("tie_break", "seats"),
    [
        ("later_seat", [2]),
        ("earlier_seat", [0]),
        ("fewest_cards", [1]),
        ("most_cards", [0]),
        ("most_tokens", [1]),
        ("most_printed", [2]),
        ("shared", [0, 1, 2]),
    ],
)
def test_tie_breaks(tie_break, seats):
    """Three players have 3 honor each, and the fourth has none."""
    others = [{"tokens": 3}, {"hand": ["Landtalker"]}, {}]
    table = Table(changes=(f"rules.tie_break={tie_break}",), tokens=2, hand=["Mystic", "Militia"], others=others)
    assert winners(table.game, table.data) == sum(1 << seat for seat in seats)


def test_a_shared_win_is_split():
    players = play(load(changes=["rules.tie_break=shared", "rules.rounds=2"]), 300)["players"]
    assert set(players["win"]) == {0, 0.5, 1}
    assert set(players.group_by("game").agg(pl.col("win").sum())["win"]) == {1}


def test_a_mulligan_is_offered_once_and_deals_a_new_hand():
    given = {"changes": ("rules.mulligan=true",), "hand": ["Militia"] * 2, "deck": ["Mystic"] * 60}
    assert Table(**given).decline().hand == ["Militia"] * 2
    table = Table(**given).accept()
    assert (table.hand, table.deck.count("Militia")) == (["Mystic"] * 2, 2)
    assert table.end_turn().decline().end_turn().asks == Ask.ACTION


def test_a_seat_cannot_buy_from_the_row_in_its_first_turn():
    effect = "seats.1.effect=You cannot acquire cards from the center row in your first turn."
    given = {"changes": (effect,), "row": ["Wolf Shaman"], "deck": ["Mystic"] * 10}
    table = Table(runes=3, others=[{"hand": ["Mystic"] * 2}], **given)
    assert (table.can_take("Wolf Shaman"), table.can_take("Mystic")) == (False, True)
    assert table.end_turn().play("Mystic", "Mystic").can_take("Wolf Shaman")
    assert table.end_turn().play("Mystic", "Mystic").can_take("Wolf Shaman")


@pytest.mark.parametrize(
    ("change", "runes"),
    [
        ("seats.2.effect=Gain 2 Runes.", [0, 2, 0, 0]),
        ("seats.2.effect=At the start of your turn, gain 2 Runes.", [0, 2, 0, 2]),
        ("rules.effect=At the start of your second turn, gain 1 Rune.", [0, 0, 1, 1]),
    ],
)
def test_a_seats_effect_happens_in_its_first_turn_unless_it_says_when(change, runes):
    table = Table(changes=(change,))
    assert [table.runes, *(table.end_turn().runes for _ in range(3))] == runes


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("seats.1.effect=Banish this.", "in no pile"),
        ("seats.1.effect=This cannot be copied.", "only a card can have"),
        ("rules.tie_break=coin", "fewest_cards"),
        ("rules.rounds=400", "every game would be capped"),
    ],
)
def test_faulty_rules_say_why(refusal, change, message):
    assert message in refusal(simcore.load, "ascension", changes=[change])
