"""The rulebook's worked examples (A), and cases worked out from the rules (B)."""

import pytest

from simcore.games.giants.data.model import RACES
from simcore.games.giants.rules.codes import NOTHING, Bonus, Phase, Role, Slay, Trade
from tests.giants.board import BLANK_DICE, Board, army

SUMBER, VALE, MOOR = "Sumber Hills", "Delimbiyr Vale", "High Moor"
THREE = ["regular"] * 3
B9_ROW = ["leader", "magic", "move"]


def march(board, steps, origin=SUMBER):
    """One regular goes back and forth, for as many of these steps as it is allowed."""
    other = VALE if origin == SUMBER else SUMBER
    if steps and board.can_go(origin, other, "regular"):
        return 1 + march(board.go(origin, other, "regular"), steps - 1, other)
    return 0


def test_a1_dividing_six_maneuvers():
    def moving():
        return Board("hill", {SUMBER: ("hill", *THREE * 2)}).play("move")

    assert (march(moving(), 6), march(moving(), 7)) == (6, 6)
    assert moving().go(SUMBER, VALE, *THREE * 2).at(VALE) == THREE * 2
    board = moving().go(SUMBER, MOOR, "regular", "regular").go(SUMBER, VALE, "regular")
    assert (board.game.turn.budget, board.give().phase) == (1, Phase.NEXT_TURN)


def test_a2_move_bonus():
    assert march(Board("hill", {SUMBER: ("hill", "regular")}, rows={"hill": ["trade", "magic"]}).play("move"), 9) == 8


def test_a3_one_toll_for_crossing_an_enemy_region():
    def crossing():
        board = Board(
            "hill", {SUMBER: ("hill", *THREE), VALE: ("frost", "regular")}, cards={"hill": ["Stone Rune"] * 2}
        )
        return board.play("move").go(SUMBER, MOOR, *THREE)

    paid = crossing().card("Stone Rune")
    assert (paid.at(MOOR), paid.hand("frost"), paid.game.turn.budget, paid.phase) == (
        THREE,
        ["Stone Rune"],
        0,
        Phase.NEXT_TURN,
    )
    hurt = crossing().give(NOTHING, 0)
    assert (hurt.at(MOOR), hurt.at(VALE)) == (["regular", "regular", "wounded regular"], ["regular"])


def test_a4_uneven_friendly_trade():
    def offering(row):
        giants, cards = (
            {SUMBER: ("hill", "regular"), VALE: ("frost", "regular")},
            {"hill": ["Food"] * 2, "frost": ["Wind Rune"]},
        )
        board = Board("hill", giants, cards=cards, rows={"hill": row}).play("trade")
        return board.give(Trade.FRIENDLY, RACES.index("frost")).card("Food")

    board = offering(["move", "magic"]).card("Food", "Wind Rune")
    assert (board.decider, board.give(0).hand("hill"), board.hand("frost")) == ("frost", ["Wind Rune"], ["Food"] * 2)
    assert offering([]).phase == Phase.TAKE  # a limit of 1 allows no second Food
    refused = offering([]).card("Wind Rune").give()
    assert [refused.allows((kind, RACES.index("frost"), 0)) for kind in Trade] == [True, False, True]


def hit(hits, *defenders, blocks=0, attackers=("regular",)):
    """Fire hits frost, whose regulars have Fortitude 4 on both sides and whose champion has 6."""
    changes = [*BLANK_DICE, f'fire.die=["{hits} hits"]', f'frost.die=["{blocks} blocks"]', "frost.regular.fortitude=4"]
    changes += ["frost.regular.wounded_fortitude=4", "frost.champion.fortitude=6"]
    board = Board("fire", {SUMBER: ("fire", *attackers), VALE: ("frost", *defenders)}, changes=changes)
    return board.play("attack").go(SUMBER, VALE, *attackers)


@pytest.mark.parametrize(
    ("hits", "blocks", "before", "after", "points"),
    [
        pytest.param(3, 3, ["regular"], ["regular"], 0, id="B1"),
        pytest.param(3, 0, ["regular"], ["wounded regular"], 0, id="B2"),
        pytest.param(4, 0, ["regular"], [], 2, id="B3"),
        pytest.param(1, 0, ["wounded regular"], [], 2, id="B4"),
        pytest.param(9, 0, THREE, ["wounded regular"], 4, id="B5"),
        pytest.param(5, 0, ["regular", "champion"], ["regular", "champion"], 0, id="B6"),
        pytest.param(7, 0, ["regular", "champion"], ["wounded regular"], 5, id="B7"),
    ],
)
def test_assigning_damage(hits, blocks, before, after, points):
    board = hit(hits, *before, blocks=blocks).fight_on()
    assert (board.at(VALE), board.points("fire")) == (after, points)


def test_b8_seven_dice_at_most_and_one_is_the_race_die():
    changes = [*BLANK_DICE, 'fire.die=["1 block"]', 'dice.standard=["1 hit"]', "fire.regular.strength=3"]
    board = Board("fire", {SUMBER: ("fire", *THREE), VALE: ("frost", "champion")}, changes=changes)
    attacker = board.play("attack").go(SUMBER, VALE, *THREE).force(Role.ATTACKER)
    assert (attacker.dice, attacker.hits, attacker.blocks) == (7, 6, 1)


def with_rows(rows, changes=()):
    board = Board(
        "fire", {SUMBER: ("fire", "champion", "regular"), VALE: ("frost", "regular")}, rows=rows, changes=changes
    )
    return board.play("attack").go(SUMBER, VALE, "champion", "regular")


def allowances(force):
    return [force.bonuses.amounts[bonus] for bonus in (Bonus.REROLLS, Bonus.ARCANE_TO_BLOCKS, Bonus.ARCANE_TO_HITS)]


def test_b9_b10_what_the_row_allows_an_attacker_and_a_defender():
    board = with_rows({"fire": B9_ROW, "frost": [*B9_ROW, "attack"]})
    assert (allowances(board.force(Role.ATTACKER)), allowances(board.force(Role.DEFENDER))) == ([3, 2, 3], [3, 2, 0])
    assert (board.allows((0b00111, 0, 0)), board.allows((0b01111, 0, 0))) == (True, False)


def test_b11_no_arcane_result_is_converted_twice():
    board = with_rows({"fire": B9_ROW}, ['fire.die=["2 hits"]', 'dice.standard=["1 arcane"]']).give()
    assert [board.allows((*conversion, 0)) for conversion in ((4, 0), (3, 2), (0, 3))] == [False] * 3
    attacker = board.give(3, 1).force(Role.ATTACKER)
    assert (attacker.hits, attacker.blocks) == (8, 1)


def test_b12_at_least_half_move_in():
    board = hit(4, "regular", attackers=["regular"] * 5).fight_on()
    assert [count for count in range(7) if board.allows((0, 0, army(*["regular"] * count)))] == [3, 4, 5]
    assert not board.allows((NOTHING, 0, 0))
    board.give(0, 0, army(*THREE))
    assert (board.at(VALE), board.at(SUMBER)) == (THREE, ["regular"] * 2)


def resting(defenders, left=4, changes=(), race="frost", **options):
    row = ["move", "plunder", "trade", "recruit", "leader", "magic", "attack", "unique"][:left]
    giants = {region: (race, *units) for region, units in defenders.items()}
    return Board("hill", giants, rows={"hill": row}, changes=[*BLANK_DICE, *changes], **options).play("rest")


def slay(board, action, region, figures):
    return board.give(action, board.regions.index(region), figures)


def test_b13_four_giantslayer_actions():
    board = slay(slay(resting({VALE: ["regular"]}), Slay.RECRUIT, "Waterdeep", 1), Slay.MOVE, VALE, 1)
    assert board.allows((Slay.ATTACK, board.regions.index(VALE), 1))
    board = slay(slay(resting({"Waterdeep": ["regular"]}), Slay.RECRUIT, "Waterdeep", 1), Slay.RECRUIT, "Waterdeep", 2)
    assert board.phase == Phase.NEXT_TURN


def test_b14_giantslayers_score_half_rounded_up_for_each_giant():
    board = resting({"Waterdeep": ["elite"] * 2}, changes=['dice.standard=["3 hits"]', "frost.elite.strength=0"])
    board = slay(slay(board, Slay.RECRUIT, "Waterdeep", 1), Slay.ATTACK, "Waterdeep", 1).fight_on()
    assert (board.at("Waterdeep"), board.points("hill")) == ([], 4)


def test_b15_defeated_giantslayers_give_resources_and_no_points():
    board = resting({"Waterdeep": ["regular"]}, 6, ['frost.die=["9 hits"]'])
    for figure in (1, 2):
        slay(board, Slay.RECRUIT, "Waterdeep", figure)
    slay(board, Slay.ATTACK, "Waterdeep", 3).fight_on()
    assert (len(board.hand("frost")), board.points("frost"), board.game.slayers) == (2, 0, 0)


def test_b16_npc_giants_give_points_and_earn_none():
    changes = [*BLANK_DICE, 'fire.die=["9 hits"]', 'stone.die=["9 hits"]']
    board = Board("fire", {SUMBER: ("fire", "regular"), VALE: ("stone", "elite")}, players=3, changes=changes)
    board.play("attack").go(SUMBER, VALE, "regular").fight_on()
    assert (board.at(SUMBER), board.at(VALE)) == ([], [])
    assert {race: board.points(race) for race in RACES if board.points(race)} == {"fire": 3}


def test_b17_the_round_is_finished_and_one_more_is_played():
    board = Board("cloud", players=4, pools=(0, 1), changes=["cloud.unique_command.effect=gain 1 point"])
    board.game.round = 12
    board.play("unique").pass_turns(2 + 3)
    assert (board.phase, board.pass_turns(1).phase, board.game.round) == (Phase.NEXT_TURN, Phase.GAME_OVER, 13)
