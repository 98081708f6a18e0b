"""What a policy makes of threats, rivals and the end, one weight at a time, and what the trained ones do."""

import polars as pl
import pytest

import analysis
from simcore.games.giants.data.model import RACES
from simcore.games.giants.rules.codes import Command, Trade
from tests.giants.board import Board, load
from tests.giants.test_examples import MOOR, SUMBER, THREE, VALE
from tests.stored import check_signature, middling, play


def inputs_of(board):
    return board.planned().player(board.race).plan


def test_it_attacks_the_rival_who_seems_to_be_ahead(weighing):
    def target(famous):
        giants = {
            VALE: ("frost", "champion", "elite", "regular"),
            MOOR: ("stone", "regular"),
            SUMBER: ("fire", "regular"),
        }
        alike = [f"stone.regular.{field}={value}" for field, value in (("fortitude", 4), ("cost", 3), ("strength", 2))]
        board = Board("frost", giants, policies=weighing(leader=1, casualty=0.3), changes=alike, pools=(10, 60))
        board.player(famous).defeated = 20
        return board.regions[board.planned().play("attack").let_bot().game.battle.region]

    assert (target("stone"), target("fire")) == (MOOR, SUMBER)


def test_a_neighbour_that_has_played_attack_is_less_of_a_threat(weighing):
    def threat(row):
        board = Board(
            "frost", {MOOR: ("fire", "regular", "regular")}, rows={"fire": row}, policies=weighing(spent_attack=0.75)
        )
        return inputs_of(board).threat[board.regions.index(VALE)]

    assert (threat(["move"]), threat(["attack"])) == (4, 1)


def test_late_points_are_worth_more_to_the_leader_and_less_to_the_rest(weighing):
    def scoring(points):
        board = Board("frost", pools=(0, 15), policies=weighing(finishing=0.5))
        board.player("frost").points = points
        return inputs_of(board).scoring

    # 135 of the 150 points are gone.
    assert (scoring(60), scoring(5)) == pytest.approx((1 + 0.5 * 0.9**2, 1 - 0.5 * 0.9**2))


def test_it_rests_in_time_to_attack_in_the_last_round(weighing):
    def command(rounds_left):
        board = Board("hill", {SUMBER: ("hill", *THREE)}, rows={"hill": ["attack"]}, policies=weighing(last_attack=6))
        board.game.last_round = board.game.round + rounds_left
        return board.begin().bots_answer().which

    assert command(1) == Command.REST != command(2)


@pytest.mark.parametrize("players", [3, 4, 5, 6])
def test_tuned_does_better_than_the_heuristic_as_every_race(players):
    duel = analysis.duel(load(players=players), "tuned", "heuristic", games=600 * players)
    assert [side.name for side in duel.sides if side.gain.low <= 0] == []
    assert duel.capped == 0


def test_each_style_plays_as_its_name_says():
    def habits(style):
        tables = play(load(policies=style), 400)
        fought = tables["battles"].filter(~pl.col("giantslayers"))
        turns = tables["players"]["turns"].sum()
        assert not tables["players"]["capped"].any()
        return len(fought) / turns, len(tables["claims"]) / turns, fought["defender_points"].mean()

    tuned, warlike, questing, defensive = map(habits, ("tuned", "warlike", "questing", "defensive"))
    assert warlike[0] > tuned[0] > questing[0], "battles started in a turn"
    assert questing[1] > warlike[1], "events claimed in a turn"
    assert defensive[2] < tuned[2], "points given away in an attack"


def test_errors_and_search_change_a_policys_strength():
    setup = load(players=3)
    assert analysis.duel(setup, "tuned:errors=20%", "tuned", games=600).win.high < 1 / 3
    assert analysis.duel(setup, "heuristic:search=60", "heuristic", games=150).margin.low > (
        analysis.duel(setup, "heuristic", "heuristic", games=3000).margin.value
    )


def test_fixed_seed_signature(weighing):
    policy = weighing(**middling(load().game))
    check_signature([load(policies=[policy, f"{policy}:errors=10%", f"{policy}:search=6"])], 30, "judgement")


def test_a_forced_trade_does_not_hand_the_hill_giants_their_food():
    def given(partner):
        giants, cards = {VALE: ("frost", "regular"), MOOR: (partner, "regular")}, {"frost": ["Food", "Ore"]}
        board = Board("frost", giants, cards=cards | {partner: ["Wind Rune"]}).planned().play("trade")
        return board.cards[board.give(Trade.FORCED, RACES.index(partner)).bots_answer().which]

    assert (given("hill"), given("fire")) == ("Ore", "Food")


def test_a_card_that_was_spent_on_maneuvers_pays_no_toll(weighing):
    """Two champions are hemmed in, with one maneuver and one Food. Only the Food can pay the toll."""
    around = load().data.components.regions["Sumber Hills"].borders
    giants = {"Sumber Hills": ("hill", "champion", "second_champion")} | dict.fromkeys(around, ("stone", "regular"))
    options = {"changes": ["hill.move_base=1"], "policies": str(weighing(region=5))}
    board = Board("hill", giants, cards={"hill": ["Food"]}, **options).planned().give(Command.MOVE)
    assert board.let_bot_finish_turn().at("Sumber Hills") == ["champion", "second_champion"]
