"""Set-up, each command, battles, the phases of the game, and each switch."""

import itertools
from collections import Counter

import pytest

from simcore.games.giants.data.model import RACES, UNITS
from simcore.games.giants.rules.codes import NOTHING, Command, Phase, Role, Slay, Trade
from simcore.games.giants.rules.scoring import standing
from tests.giants.board import BLANK_DICE, SLOT_NAMES, Board, Dealt, army, load
from tests.giants.test_examples import MOOR, SUMBER, THREE, VALE, resting, slay

FROST = RACES.index("frost")
NEIGHBOURS = {SUMBER: ("hill", "regular"), VALE: ("frost", "regular")}


@pytest.mark.parametrize(
    ("players", "order", "pools"),
    [
        (3, "fire frost hill", (60, 15)),
        (4, "storm cloud stone hill", (80, 20)),
        (5, "storm cloud fire frost stone", (100, 25)),
        (6, "storm cloud fire frost stone hill", (120, 30)),
    ],
)
def test_setup_and_the_draft(players, order, pools):
    dealt, order, drafters = Dealt(load(players=players)), order.split(), []
    assert (dealt.game.pool_1, dealt.game.pool_2, dealt.game.face_up.bit_count()) == (*pools, 3)
    while dealt.phase == Phase.DRAFT:
        drafters.append((dealt.decider, dealt.game.draft.size))
        dealt.let_bot()
    assert drafters == list(zip(order + order[::-1], [*range(players, 0, -1)] * 2, strict=True))
    for name, race in dealt.components.races.items():
        usual = ["elite"] if name == "storm" else ["regular"] * 2
        expected = {race.starting_region: [*usual, "leader", "champion"]} if name in order else race.npc
        assert {region: sorted(dealt.at(region)) for region in expected} == {
            at: sorted(units) for at, units in expected.items()
        }
        assert len(dealt.hand(name)) == 2 * (name in order)


def test_shuffled_turn_order_puts_each_race_in_each_seat_alike():
    setup = load(players=3, changes=["rules.shuffle_turn_order=true"])
    players = setup.game.engine(setup.data, setup.policies).play(0, range(1500)).tables["players"].to_pydict()
    seatings = Counter(zip(players["race"], players["seat"], strict=True))
    assert len(seatings) == 9
    assert all(430 < count < 570 for count in seatings.values())  # 500, with a standard deviation of 18


def test_a_played_card_is_unavailable_until_rest():
    board = Board("hill").play("plunder").pass_turns(5).begin()
    assert [command for command in Command if not board.allows((command, 0, 0))] == [Command.PLUNDER]
    assert not board.allows((NOTHING, 0, 0))
    board.pass_turns(6).begin()
    assert all(board.allows((command, 0, 0)) for command in Command)


def test_move_ends_in_empty_or_friendly_regions_within_the_limit():
    giants = {
        SUMBER: ("storm", "regular", "elite"),
        "Triboar": ("storm", "regular", "elite"),
        VALE: ("frost", "regular"),
    }
    board = Board("storm", giants).play("move")
    assert [board.can_go(SUMBER, "Triboar", *units) for units in (["elite"], ["elite", "regular"], ["leader"])] == [
        True,
        False,
        False,
    ]
    assert not board.can_go(SUMBER, VALE, "elite")


@pytest.mark.parametrize(
    ("options", "allowed"),
    [({}, False), ({"pools": (0, 5)}, True), ({"changes": ["rules.starting_regions_open=true"]}, True)],
)
def test_stopping_in_another_races_starting_region(options, allowed):
    assert (
        Board("frost", {SUMBER: ("frost", "regular")}, **options).play("move").can_go(SUMBER, "Grudd Haug", "regular")
        == allowed
    )


def test_a_toll_is_due_once_for_a_region_in_a_turn_and_is_avoided_if_it_can_be():
    board = (
        Board("hill", {**NEIGHBOURS, SUMBER: ("hill", *THREE)})
        .play("move")
        .go(SUMBER, MOOR, "regular")
        .give(NOTHING, 0)
    )
    assert board.go(SUMBER, MOOR, "regular").phase == Phase.MOVE
    assert Board("hill", NEIGHBOURS).play("move").go(SUMBER, "Loudwater", "regular").phase == Phase.MOVE


def test_the_shortest_route_with_fewest_tolls_is_found():
    board = Board("frost", {"Svardborg": ("frost", "regular"), "Mirabar": ("storm", "regular")}).play("move")
    assert board.go("Svardborg", "Mithral Hall", "regular").at("Mithral Hall") == ["regular"]


@pytest.mark.parametrize(("scores", "points"), [(False, 0), (True, 1)])
def test_a_toll_defeats_a_wounded_unit(scores, points):
    board = Board(
        "hill", {**NEIGHBOURS, SUMBER: ("hill", "wounded regular")}, changes=[f"rules.toll_defeat_scores={scores}"]
    )
    board.play("move").go(SUMBER, MOOR, "wounded regular").give(NOTHING, 1)
    assert (board.at(MOOR), board.points("frost")) == ([], points)


def test_a_champion_needs_a_card_for_a_toll_and_an_npc_discards_it():
    giants = {SUMBER: ("hill", "champion"), VALE: ("stone", "regular")}
    assert not Board("hill", giants, players=3).play("move").can_go(SUMBER, MOOR, "champion")
    board = (
        Board("hill", giants, players=3, cards={"hill": ["Ore"]}).play("move").go(SUMBER, MOOR, "champion").card("Ore")
    )
    assert (board.at(MOOR), board.hand("stone"), board.game.discards[0].size) == (["champion"], [], 1)


@pytest.mark.parametrize(
    ("command", "row", "cards"), [("plunder", [], 2), ("plunder", ["move", "trade"], 3), ("magic", [], 1)]
)
def test_plunder_and_magic_draw_with_no_units_on_the_board(command, row, cards):
    board = Board("hill", rows={"hill": row}).play(command)
    deck = board.components.spells if command == "magic" else board.components.resources
    assert [card in deck for card in board.hand("hill")] == [True] * cards


@pytest.mark.parametrize(("reshuffle", "drawn"), [(True, ["Ore"]), (False, [])])
def test_an_empty_deck_is_made_again_from_the_discards(reshuffle, drawn):
    board = Board("hill", changes=[f"rules.decks_reshuffle={reshuffle}"])
    board.game.decks[0].size, board.game.discards[0].size = 0, 1
    board.game.discards[0].cards[0] = board.cards.index("Ore")
    assert board.play("plunder").hand("hill") == drawn


@pytest.mark.parametrize(("victim_picks", "picker"), [(False, "hill"), (True, "frost")])
def test_a_forced_trade_is_even_and_cannot_be_refused(victim_picks, picker):
    cards = {"hill": ["Food", "Ore"], "frost": ["Wind Rune", "Stone Rune", "Stoneskin"]}
    board = Board("hill", NEIGHBOURS, cards=cards, changes=[f"rules.forced_trade_victim_picks={victim_picks}"])
    board.play("trade").give(Trade.FORCED, FROST).card("Food")
    assert (board.decider, board.allows((NOTHING, 0, 0)), board.allows((board.cards.index("Stoneskin"), 0, 0))) == (
        picker,
        False,
        False,
    )
    assert (board.card("Wind Rune").hand("hill"), board.phase) == (["Ore", "Wind Rune"], Phase.NEXT_TURN)


@pytest.mark.parametrize("adjacency", [True, False])
def test_who_can_be_traded_with(adjacency):
    giants = {SUMBER: ("hill", "regular"), VALE: ("stone", "regular"), MOOR: ("frost", "regular")}
    board = Board("hill", giants, players=3, changes=[f"rules.friendly_trade_needs_adjacency={adjacency}"]).play(
        "trade"
    )
    partners = [
        [race for race in RACES if board.allows((kind, RACES.index(race), 0))]
        for kind in (Trade.FORCED, Trade.FRIENDLY)
    ]
    assert partners == [[], [] if adjacency else ["fire", "frost"]]


def test_trading_with_the_deck_takes_at_most_one_discard():
    board = Board("hill", cards={"hill": ["Food", "Ore"]}, rows={"hill": ["move", "magic"]}).play("trade")
    deck = board.game.decks[0].size
    board.give(Trade.DECK).card("Food", "Ore", "Ore")
    assert (len(board.hand("hill")), board.game.decks[0].size, board.game.discards[0].size) == (2, deck - 1, 1)


def test_recruit_spends_points_at_home_within_the_limit():
    board = Board("hill", {"Grudd Haug": ("hill", *THREE * 2)}).play("recruit")
    assert not board.allows((UNITS.index("champion"), board.regions.index("Grudd Haug"), 0))
    assert not board.allows((0, board.regions.index(SUMBER), 0))
    board.recruit("elite", "Grudd Haug").recruit("regular", "Grudd Haug")
    assert (len(board.at("Grudd Haug")), board.phase) == (8, Phase.NEXT_TURN)


def test_a_card_strengthens_its_command():
    board = Board("hill", cards={"hill": ["Ore"]}).play("recruit", "Ore").recruit("champion", "Grudd Haug")
    assert (board.game.turn.budget, board.hand("hill")) == (4 + 2 - 5, [])


def test_a_race_that_has_lost_its_home_recruits_where_it_has_a_unit():
    lost = {"Grudd Haug": ("frost", "regular")}
    assert Board("hill", lost).play("recruit").phase == Phase.NEXT_TURN
    assert len(Board("hill", {**lost, MOOR: ("hill", "elite")}).play("recruit").recruit("regular", MOOR).at(MOOR)) == 2


@pytest.mark.parametrize("allowed", [True, False])
def test_whether_recruit_brings_back_a_leader(allowed):
    board = Board("hill", changes=[f"rules.leaders_can_be_recruited={allowed}"]).play("recruit")
    assert board.allows((UNITS.index("leader"), board.regions.index("Grudd Haug"), 0)) == allowed


def test_leader_returns_a_defeated_leader_in_place_of_the_ability():
    board = Board("hill").play("leader").give(UNITS.index("leader"))
    assert (board.at("Grudd Haug"), board.hand("hill")) == (["leader"], [])


def test_attack_takes_an_adjacent_enemy_or_moves_into_an_empty_region():
    giants = {
        SUMBER: ("frost", *THREE),
        MOOR: ("fire", "regular"),
        "Grudd Haug": ("hill", "regular"),
        "Triboar": ("frost", "elite"),
    }
    board = Board("frost", giants, changes=["rules.empty_region_limit=2"]).play("attack")
    assert [board.can_go(SUMBER, region, "regular") for region in (MOOR, "Grudd Haug", "Triboar")] == [False] * 3
    assert not board.can_go(SUMBER, VALE, *THREE)
    assert board.go(SUMBER, VALE, "regular", "regular").at(VALE) == ["regular"] * 2
    assert Board("frost", giants, pools=(0, 5)).play("attack").can_go(SUMBER, "Grudd Haug", "regular")


def battle(attackers=("elite",), defenders=("regular",), changes=(), **options):
    giants = {SUMBER: ("fire", *attackers), VALE: ("frost", *defenders)}
    board = Board("fire", giants, changes=[*BLANK_DICE, *changes], **options)
    return board.play("attack").go(SUMBER, VALE, *attackers)


def test_spells_alternate_until_both_pass_in_succession():
    board = battle(cards={"fire": ["Enlarge"] * 2, "frost": ["Fog Cloud", "Foresight"]})
    order = [board.decider, board.give().decider, board.card("Fog Cloud").decider, board.card("Enlarge").decider]
    assert [*order, board.give().decider] == ["fire", "frost", "fire", "frost", "fire"]
    assert board.give().force(Role.ATTACKER).dice == 2 + 2 - 2


def test_a_spell_that_targets_a_giant():
    board = battle(defenders=["champion", "elite"], cards={"fire": ["Hurled Boulder"]}).card("Hurled Boulder")
    assert not board.allows((SLOT_NAMES.index("champion"), 0, 0))
    assert (board.slot("elite").at(VALE), board.force(Role.DEFENDER).dice) == (["wounded elite", "champion"], 4 + 2)


def test_cards_come_after_the_commands_conversions():
    cards = {"fire": ["Rune Fire", "Ancient Blade"], "frost": ["Rune Ward"]}
    changes = ['fire.die=["2 arcane"]', 'frost.die=["1 arcane"]']
    board = battle(changes=changes, cards=cards, rows={"fire": ["move"]}).give(1, 0).card("Rune Fire", "Ancient Blade")
    assert (board.force(Role.ATTACKER).hits, board.card("Rune Ward").force(Role.DEFENDER).blocks) == (2 + 2 + 2, 2)


def test_a_fallen_defender_still_deals_its_damage():
    board = battle(changes=['fire.die=["3 hits"]', 'frost.die=["5 hits"]']).fight_on()
    assert (board.at(SUMBER), board.at(VALE), board.points("fire"), board.points("frost")) == ([], [], 2, 3)


def test_only_the_attacking_units_take_damage_and_the_owner_chooses():
    board = Board(
        "fire",
        {SUMBER: ("fire", "regular", "elite", "leader"), VALE: ("frost", "regular")},
        changes=[*BLANK_DICE, 'frost.die=["1 hit"]'],
    )
    board.play("attack").go(SUMBER, VALE, "regular", "elite")
    assert (board.decider, board.allows((SLOT_NAMES.index("leader"), 0, 0))) == ("fire", False)
    assert board.slot("elite").at(SUMBER) == ["regular", "wounded elite", "leader"]


@pytest.mark.parametrize(("survivors", "fewest"), [(True, 1), (False, 2)])
def test_half_of_whom_must_move_in(survivors, fewest):
    changes = ['fire.die=["9 hits"]', 'frost.die=["4 hits"]', f"rules.conquest_counts_survivors={survivors}"]
    board = battle(THREE, changes=changes).fight_on()
    assert min(count for count in (1, 2) if board.allows((0, 0, army(*THREE[:count])))) == fewest


@pytest.mark.parametrize(("returns", "supply"), [(True, 6), (False, 5)])
def test_whether_a_defeated_unit_returns_to_the_supply(returns, supply):
    board = battle(changes=['fire.die=["9 hits"]', f"rules.defeated_units_return={returns}"]).fight_on()
    assert board.player("frost").supply[0] == supply


def test_other_readings_of_the_dice():
    changes = ['fire.die=["2 arcane"]', "rules.convert_whole_dice=true", "rules.strength_per_die=2"]
    attacker = battle(["champion", "elite"], changes=changes).force(Role.ATTACKER)
    assert (attacker.dice, attacker.arcane) == (3, 1)


def test_npc_giants_reroll_and_convert_two():
    giants = {SUMBER: ("fire", "regular"), VALE: ("stone", "champion")}
    board = Board("fire", giants, players=3, changes=['stone.die=["1 arcane"]', 'dice.standard=["1 arcane"]'])
    board.play("attack").go(SUMBER, VALE, "regular")
    assert (board.decider, board.allows((0b011, 0, 0)), board.allows((0b111, 0, 0))) == ("stone", True, False)
    assert [board.give().allows((0, 2, 0)), board.allows((0, 3, 0)), board.allows((1, 0, 0))] == [True, False, False]


def test_simulated_battles_match_the_odds_from_enumerating_the_dice():
    """Two dice and Fortitude 5 against two dice and Fortitude 3. The attacker re-rolls a race die with no hit."""
    fire = [(1, 0), (2, 0), (3, 0), (0, 1), (0, 2), (0, 0)]
    frost, standard = [(0, 0), (1, 0), (2, 0), (4, 0), (0, 1), (0, 0)], [(0, 0), (1, 0), (2, 0), (3, 0), (0, 1), (0, 0)]

    def state(damage, fortitude):
        return "whole" if damage <= 0 else "wounded" if damage < fortitude else "defeated"

    exact = Counter()
    for first, again, second, third, fourth in itertools.product(fire, fire, standard, frost, standard):
        own = first if first[0] else again
        dealt, taken = own[0] + second[0] - third[1] - fourth[1], third[0] + fourth[0] - own[1] - second[1]
        exact[state(taken, 5), state(dealt, 3)] += 1 / 6**5

    board = Board("fire", {SUMBER: ("fire", "elite"), VALE: ("frost", "regular")}, rows={"fire": ["leader"]}).play(
        "attack"
    )
    board.copies[1] = board.copies[0]
    battles, seen = 4000, Counter()
    for _ in range(battles):
        stream = board.game.dice.position
        board.copies[0] = board.copies[1]
        board.game.dice.position = stream
        board.go(SUMBER, VALE, "elite")
        board.give(NOTHING if fire[board.force(Role.ATTACKER).faces[0]][0] else 1).fight_on()
        seen[
            tuple(
                "defeated" if not units else "wounded" if "wounded" in units[0] else "whole"
                for units in (board.at(SUMBER), board.at(VALE))
            )
        ] += 1
    chi_square = sum((seen[outcome] - battles * chance) ** 2 / (battles * chance) for outcome, chance in exact.items())
    assert len(exact) == 9
    assert chi_square < 26.1  # exceeded once in 1,000 times with 8 degrees of freedom


def test_giantslayer_actions_keep_their_order_and_their_places():
    board = resting({"Waterdeep": ["regular"]}, 8)
    waterdeep, home = board.regions.index("Waterdeep"), board.regions.index("Maelstrom")
    assert [board.allows((Slay.RECRUIT, board.regions.index(region), 1)) for region in ("Waterdeep", VALE)] == [
        True,
        False,
    ]
    slay(board, Slay.RECRUIT, "Daggerford", 1)
    assert [board.allows(given) for given in ((Slay.ATTACK, waterdeep, 1), (Slay.MOVE, home, 1))] == [False, False]
    assert not slay(board, Slay.MOVE, "Waterdeep", 1).allows((Slay.RECRUIT, waterdeep, 2))
    slay(board, Slay.ATTACK, "Waterdeep", 1).fight_on()
    assert [board.allows(given) for given in ((Slay.ATTACK, waterdeep, 1), (Slay.MOVE, 0, 1))] == [False, False]


def test_giantslayers_in_one_region_fight_one_battle():
    board = slay(
        slay(resting({"Waterdeep": ["regular"]}, 8), Slay.RECRUIT, "Waterdeep", 1), Slay.RECRUIT, "Waterdeep", 2
    )
    assert (
        not slay(board, Slay.ATTACK, "Waterdeep", 1)
        .fight_on()
        .allows((Slay.ATTACK, board.regions.index("Waterdeep"), 2))
    )


def test_giantslayers_spare_their_controller_and_cannot_be_targeted_as_giants():
    own = slay(resting({"Waterdeep": ["regular"]}, race="hill"), Slay.RECRUIT, "Waterdeep", 1)
    assert not own.allows((Slay.ATTACK, own.regions.index("Waterdeep"), 1))
    board = resting({"Waterdeep": ["regular"]}, cards={"hill": ["Enlarge"], "frost": ["Hurled Boulder", "Fog Cloud"]})
    slay(slay(board, Slay.RECRUIT, "Waterdeep", 1), Slay.ATTACK, "Waterdeep", 1)
    usable = [board.allows((board.cards.index(card), 0, 0)) for card in ("Hurled Boulder", "Fog Cloud")]
    assert (board.decider, usable) == ("frost", [False, True])


@pytest.mark.parametrize(("last", "figure"), [(True, "wounded regular"), (False, "regular")])
def test_whether_a_giantslayers_wound_lasts(last, figure):
    board = resting(
        {"Waterdeep": ["regular"]}, changes=['frost.die=["1 hit"]', f"rules.giantslayer_wounds_last={last}"]
    )
    slay(slay(board, Slay.RECRUIT, "Waterdeep", 1), Slay.ATTACK, "Waterdeep", 1).fight_on()
    assert board.game.slayers == army(figure)


def scoring(points, pools, race="storm", changes=()):
    return Board(race, pools=pools, changes=[f"{race}.unique_command.effect=gain {points} points", *changes]).play(
        "unique"
    )


@pytest.mark.parametrize(
    ("points", "changes", "pools", "last_round"),
    [(2, [], (1, 5), 0), (5, [], (0, 3), 0), (5, ["rules.awards_spill_over=false"], (0, 5), 0), (20, [], (0, 0), 2)],
)
def test_an_award_is_paid_in_full_from_the_pools(points, changes, pools, last_round):
    board = scoring(points, (3, 5), changes=changes)
    assert (board.points("storm"), board.game.pool_1, board.game.pool_2, board.game.last_round) == (
        points,
        *pools,
        last_round,
    )


@pytest.mark.parametrize(("ends_round", "last_round"), [(True, 2), (False, 3)])
def test_the_pool_empties_in_the_last_seats_turn(ends_round, last_round):
    assert scoring(5, (0, 5), "hill", [f"rules.last_seat_ends_round={ends_round}"]).game.last_round == last_round


def test_ties_go_to_resource_cards_then_regions_and_are_then_shared():
    giants = {SUMBER: ("fire", "regular"), VALE: ("fire", "regular"), MOOR: ("cloud", *THREE)}
    board = Board("storm", giants, cards={"hill": ["Food"], "stone": ["Stoneskin"] * 2})
    board.player("storm").points = 1
    storm, cloud, fire, frost, stone, hill = (standing(board.game, board.data, race) for race in range(6))
    assert storm > hill > fire > cloud > frost == stone
