"""Each event, leader ability, unique command, story goal and card, against what its text says."""

import re

import pytest

from simcore.games.giants.data.loading import builtin
from simcore.games.giants.data.model import RACES, UNITS, read_face
from simcore.games.giants.rules.codes import Bonus, Phase, Role
from tests.giants.board import BLANK_DICE, SLOT_NAMES, Board, army
from tests.giants.test_examples import MOOR, SUMBER, VALE
from tests.giants.test_rules import battle

GAME = builtin().components
TWO, THREE = ["regular"] * 2, ["regular"] * 3
NO_STORY = [f"{race}.story_goal.tokens=0" for race in RACES]

# The claimer; the giants, cards and story tokens that just suffice; then the points and the cards held afterwards.
EVENTS = {
    "Sack Waterdeep": ("hill", {"Waterdeep": THREE}, ["Flame Rune"], 0, 6, 2),
    "Burn the Fleet": ("hill", {"Luskan": TWO}, ["Flame Rune"], 0, 4, 1),
    "Break the Gates": ("hill", {"Mithral Hall": ["second_champion"]}, ["Stone Rune"], 0, 5, 0),
    "Loot the Mines": ("hill", {"Mirabar": TWO}, ["Stone Rune"], 0, 4, 2),
    "Storm the Wards": ("hill", {"Neverwinter": THREE}, ["Wind Rune"], 0, 5, 2),
    "Toll the Long Road": ("hill", {"Triboar": TWO, MOOR: ["elite"]}, ["Blood Rune"], 0, 4, 0),
    "Fell the Great Tree": ("hill", {"High Forest": THREE}, ["Flame Rune"], 0, 5, 0),
    "Raise the Old Stones": ("hill", {MOOR: TWO}, ["Wind Rune"], 0, 5, 1),
    "Hold a Moot": ("hill", {VALE: ["leader"]}, ["Blood Rune", "Food"], 0, 6, 0),
    "Rescue King Hekaton": ("storm", {"Sea of Swords": TWO}, ["Wind Rune"], 0, 5, 0),
    "Slay Iymrith": ("storm", {"Anauroch": ["champion", "regular"]}, ["Blood Rune"], 0, 9, 0),
    "Trove of Dragon Magic": ("cloud", {}, ["Wind Rune", "Thunder Horn", "Dragon Scale"], 0, 10, 2),
    "Gather the Fragments": ("fire", {"Citadel Adbar": TWO}, ["Stone Rune"], 0, 4, 2),
    "Forge Vonindod": ("fire", {"Ironslag": ["regular"]}, ["Flame Rune", "Ore", "Ore"], 0, 5, 0),
    "March on Silverymoon": ("fire", {"Silverymoon": ["leader", *TWO]}, ["Blood Rune"], 0, 7, 0),
    "Seize the Ring of Winter": ("frost", {"Icewind Dale": TWO}, ["Wind Rune"], 2, 6, 0),
    "Everlasting Winter": ("frost", dict.fromkeys(["Luskan", "Mirabar", "Triboar"], TWO[:1]), ["Stone Rune"], 0, 8, 0),
    "Unmake the Towns": ("stone", {"Loudwater": TWO, "Luskan": ["elite"]}, ["Stone Rune"], 0, 10, 0),
    "The Great Feast": ("hill", {"Grudd Haug": ["leader"]}, ["Blood Rune"], 3, 8, 0),
}


def ready(event, giants=None, cards=None, story=None, changes=()):
    race, *enough, _, _ = EVENTS[event]
    giants, cards, story = (
        usual if given is None else given for given, usual in zip((giants, cards, story), enough, strict=True)
    )
    placed = {region: (race, *units) for region, units in giants.items() if units}
    face_up = [event] * (event in GAME.events)
    board = Board(race, placed, cards={race: cards}, story=story, events=face_up, changes=[*NO_STORY, *changes])
    if not face_up:
        board.player(race).next_event = board.events.index(event)
    if race == "cloud":
        board.player(race).castle = board.regions.index("High Forest")
    return board


def claimed(event, **options):
    board = ready(event, **options).claim(event)
    while board.phase == Phase.PAY:
        board.let_bot()
    return board


def test_every_event_has_a_case():
    assert set(EVENTS) == {path[-1] for path in GAME.all_events()}


@pytest.mark.parametrize("event", EVENTS)
def test_an_event_needs_everything_that_it_names_and_pays_its_points(event):
    race, giants, cards, story, points, held = EVENTS[event]
    board = claimed(event)
    assert (board.points(race), len(board.hand(race)), board.game.discards[0].size) == (points, held, len(cards))
    short = [{"cards": cards[:at] + cards[at + 1 :]} for at in range(len(cards))] + [{"story": story - 1}] * bool(story)
    short += [{"giants": giants | {region: units[1:]}} for region, units in giants.items()]
    assert [lacking for lacking in short if ready(event, **lacking).can_claim(event)] == []


@pytest.mark.parametrize(
    ("event", "options"),
    [
        ("Break the Gates", {"cards": ["Ore"] * 3}),
        ("Gather the Fragments", {"cards": ["Ore"] * 3}),
        ("Toll the Long Road", {"cards": [], "giants": dict.fromkeys(["Triboar", MOOR, VALE, SUMBER], TWO)}),
        ("Raise the Old Stones", {"cards": ["Thunder Horn"] * 2, "giants": {MOOR: ["leader", "regular"]}}),
        ("Rescue King Hekaton", {"cards": [], "story": 2, "giants": {"Sea of Swords": ["leader", "regular"]}}),
        ("Trove of Dragon Magic", {"cards": ["Thunder Horn", "Dragon Scale"] * 2}),
        ("Seize the Ring of Winter", {"cards": [], "story": 5}),
        ("The Great Feast", {"cards": [], "story": 6}),
    ],
)
def test_an_extra_condition_waives_the_rune(event, options):
    assert ready(event, **options).can_claim(event)


def test_one_event_a_turn_before_the_command_and_only_the_top_special_one():
    giants = {"Citadel Adbar": ("fire", *TWO), "Ironslag": ("fire", "regular")}
    board = Board("fire", giants, cards={"fire": ["Stone Rune", "Flame Rune", "Ore", "Ore"]})
    assert not board.can_claim("Forge Vonindod")
    assert board.claim("Gather the Fragments").phase == Phase.COMMAND
    assert board.pass_turns(6).can_claim("Forge Vonindod")


@pytest.mark.parametrize(("deck", "reshuffle", "face_up"), [(0b10, False, 1), (0, False, 0), (0, True, 1)])
def test_a_claimed_universal_event_is_replaced_while_there_are_more(deck, reshuffle, face_up):
    board = ready("Sack Waterdeep", changes=[f"rules.events_reshuffle={reshuffle}"])
    board.game.event_deck = deck
    assert board.claim("Sack Waterdeep").game.face_up.bit_count() == face_up


@pytest.mark.parametrize(
    ("event", "home", "unit"),
    [("Rescue King Hekaton", "Maelstrom", "second_champion"), ("Forge Vonindod", "Ironslag", "second_leader")],
)
def test_hekaton_and_the_vonindod_wait_for_their_events(event, home, unit):
    assert ready(event).player(EVENTS[event][0]).supply[UNITS.index(unit)] == 0
    assert unit in claimed(event).at(home)


def test_other_rewards():
    moot = claimed("Hold a Moot", giants={VALE: ["wounded leader", "wounded regular", "wounded regular"]})
    assert moot.let_bot().let_bot().at(VALE) == ["regular", "wounded regular", "leader"]
    assert (
        claimed("The Great Feast").recruit("elite", "Grudd Haug").recruit("elite", "Grudd Haug").phase == Phase.COMMAND
    )
    assert lasting(claimed("Seize the Ring of Winter").pass_turns(1), "frost") == {(Role.ATTACKER, Bonus.HITS): 1}
    assert lasting(claimed("Unmake the Towns").pass_turns(1), "stone") == {(Role.DEFENDER, Bonus.BLOCKS): 1}


def lasting(board, race):
    totals = board.player(race).lasting["amounts"].sum(axis=0)
    return {(role, bonus): totals[role, bonus] for role in Role for bonus in Bonus if totals[role, bonus]}


def deck_counts(board, race):
    return [sum(card in deck for card in board.hand(race)) for deck in (GAME.resources, GAME.spells)]


@pytest.mark.parametrize(
    ("race", "drawn", "bonuses"),
    [
        ("storm", [0, 1], {(Role.DEFENDER, Bonus.BLOCKS): 1}),
        ("cloud", [1, 1], {}),
        ("fire", [0, 0], {(role, Bonus.RECRUIT_POINTS): 3 for role in Role}),
        ("frost", [0, 0], {(Role.ATTACKER, Bonus.HITS): 2}),
        ("stone", [0, 0], {(Role.DEFENDER, Bonus.BLOCKS): 2}),
        ("hill", [2, 0], {}),
    ],
)
def test_a_leader_ability_is_immediate_or_lasts_until_rest(race, drawn, bonuses):
    board = Board(race, {MOOR: (race, "leader")}).play("leader")
    assert (deck_counts(board, race), lasting(board, race)) == (drawn, bonuses)
    assert lasting(board.pass_turns(6), race) == {}


def test_lasting_bonuses_reach_battles_and_commands():
    giants = {SUMBER: ("frost", "leader"), VALE: ("fire", "leader")}
    board = Board("fire", giants, changes=BLANK_DICE).play("leader").play("leader").pass_turns(4).play("recruit")
    assert board.game.turn.budget == 5 + 3
    assert board.give().play("attack").go(SUMBER, VALE, "leader").force(Role.ATTACKER).hits == 2


def test_storm_allies_with_the_small_folk():
    board = Board("storm", dict.fromkeys(["Luskan", "Triboar", MOOR], ("storm", "regular"))).play("unique")
    assert (board.points("storm"), len(board.hand("storm")), board.player("storm").story_tokens) == (2, 2, 2)


def test_lyn_armaal_flies_over_enemies_with_its_giants_and_takes_the_recruits():
    board = Board("cloud", {"Evermoors": ("cloud", *THREE), "High Forest": ("hill", "regular")}).play("unique")
    assert [board.allows((0, board.regions.index(region), 0)) for region in (MOOR, "Daggerford", "High Forest")] == [
        True,
        False,
        False,
    ]
    board.give(0, board.regions.index(MOOR), army(*TWO))
    assert (board.player("cloud").story_tokens, len(board.hand("cloud"))) == (1, 1)
    assert (board.pass_turns(5).play("recruit").recruit("regular", MOOR).at(MOOR), board.at("Evermoors")) == (
        THREE,
        ["regular"],
    )


def test_fire_forges_giants_from_ore():
    board = Board("fire", cards={"fire": ["Ore"] * 3}).play("unique").card("Ore", "Ore")
    assert (board.phase, board.game.turn.budget, board.player("fire").story_tokens) == (Phase.RECRUIT, 6, 2)


def test_frost_searches_with_four_dice_a_region():
    giants = dict.fromkeys([MOOR, VALE], ("frost", "regular"))
    board = Board("frost", giants, changes=['dice.standard=["1 arcane"]']).play("unique")
    assert (board.player("frost").story_tokens, len(board.hand("frost"))) == (8, 1)


def test_stone_dreams():
    board = Board("stone", {MOOR: ("stone", "wounded elite"), VALE: ("stone", "regular")}).play("unique")
    board.give(SLOT_NAMES.index("wounded elite"), board.regions.index(MOOR))
    assert (board.at(MOOR), deck_counts(board, "stone"), board.player("stone").story_tokens) == (["elite"], [0, 1], 2)


def test_hill_feeds_guh():
    board = Board("hill", cards={"hill": ["Food"] * 4}).play("unique").card("Food", "Food", "Food")
    assert (board.points("hill"), board.hand("hill"), board.phase) == (6, ["Food"], Phase.NEXT_TURN)


@pytest.mark.parametrize(
    ("race", "tokens", "points"),
    [("storm", 4, 4), ("cloud", 3, 3), ("fire", 3, 3), ("frost", 4, 4), ("stone", 5, 4), ("hill", 5, 4)],
)
def test_a_story_goal_pays_once(race, tokens, points):
    assert Board(race, story=tokens - 1).pass_turns(1).points(race) == 0
    assert Board(race, story=tokens).pass_turns(7).points(race) == points


@pytest.mark.parametrize(
    ("card", "command", "budget"),
    [("Food", "move", 8), ("Wind Walk", "move", 10), ("Scrying Orb", "magic", 3), ("Sending", "rest", 2)],
)
def test_cards_for_commands(card, command, budget):
    assert (
        Board("hill", {MOOR: ("hill", "regular")}, cards={"hill": [card]}).play(command, card).game.turn.budget
        == budget
    )


@pytest.mark.parametrize(
    ("card", "totals"),
    [("Lightning Bolt", (2, 2, 0)), ("Stoneskin", (2, 0, 2)), ("Dragon Scale", (2, 0, 2)), ("Thunder Horn", (4, 0, 0))],
)
def test_cards_for_battles(card, totals):
    attacker = battle(cards={"fire": [card]}).card(card).force(Role.ATTACKER)
    assert (attacker.dice, attacker.hits, attacker.blocks) == totals


def test_a_designers_conditions_and_counts():
    effect = (
        'gain 1 point per card to the left; if 2 wounded giants: gain 10 points; if a champion in "High Moor": '
        "gain 50 points; gain 20 points per spell; move with 2 maneuvers"
    )
    board = Board(
        "hill",
        {MOOR: ("hill", "wounded elite", "wounded leader")},
        rows={"hill": ["move", "trade"]},
        cards={"hill": ["Enlarge"]},
        changes=[f"hill.unique_command.effect={effect}"],
    )
    assert (board.play("unique").points("hill"), board.phase, board.game.turn.budget) == (32, Phase.MOVE, 2)


def test_an_effect_ends_at_a_payment_that_cannot_be_made():
    changes = ["hill.unique_command.effect=gain 1 point; pay 2 ore; gain 5 points"]
    board = Board("hill", cards={"hill": ["Ore"]}, changes=changes).play("unique")
    assert (board.points("hill"), board.hand("hill")) == (1, ["Ore"])


def test_a_multiplied_amount_has_a_ceiling():
    changes = ["hill.unique_command.effect=gain 99 points per story token; summon elite per spell", *NO_STORY]
    board = Board("hill", story=50, changes=changes).play("unique")
    assert (board.points("hill"), board.at("Grudd Haug")) == (999, [])


def test_the_stand_ins_keep_the_known_constraints():
    races, regions = GAME.races, GAME.regions
    assert len(regions) >= 20
    assert (VALE in regions[SUMBER].borders, MOOR in regions[VALE].borders, MOOR in regions[SUMBER].borders) == (
        True,
        True,
        False,
    )
    assert (len(GAME.events), len(GAME.giantslayers)) == (9, 3)
    assert all(
        len(race.events) in ((1,) if name in ("hill", "stone", "cloud") else (2, 3)) for name, race in races.items()
    )
    assert {
        name: min(race.stacking_limit, 6 if name == "hill" else 4) for name, race in races.items()
    } == dict.fromkeys(RACES, 4) | {"storm": 3, "hill": 6}
    for faces in (
        [read_face(face) for face in die] for die in (GAME.dice.standard, *(race.die for race in races.values()))
    ):
        assert all(face.hits <= 4 and face.blocks <= 2 and face.arcane <= 2 for face in faces)
        assert not any(face.arcane for face in faces) or {(2, 0, 0), (0, 1, 0)} <= set(faces)
    assert all(max(race.trade_limit) >= 4 for race in races.values())


def test_every_stand_in_number_lies_in_its_range():
    numbers = [value for value in builtin().values if value.mark == "stand_in" and re.search(r"\d", str(value.value))]
    assert [value.path for value in numbers if value.range is None] == []
    for value in numbers:
        bounds = [
            [int(digits) for digits in re.findall(r"\d+", str(part))]
            for part in (value.range[0], value.value, value.range[1])
        ]
        low, middle, high = map(sum, bounds)
        assert low <= middle <= high or value.path[-1] in ("die", "standard"), value.path
