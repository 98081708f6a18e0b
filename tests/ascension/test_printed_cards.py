"""Counters, dice, chosen opponents and the other parts of printed cards, played on a table."""

from collections import Counter

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.table import FILLER, Table, card

HEROES = {
    "Tithe": "You may pay 2 Honor to gain 4 Power.",
    "Toll": "Each opponent loses 3 Honor.",
    "Gambler": "Roll a die. On a 1-3, gain 2 Power. On a 4-5, gain 3 Runes. On a 6, gain 5 Honor.",
    "Halver": "Roll a die. If even, draw a card. If odd, gain Runes equal to half the result, rounded up.",
    "Two Dice": "Roll two dice. Gain Runes equal to the result.",
    "Bully": "Choose an opponent. That player discards a card. Take 2 Honor from them.",
    "Leveller": "Each opponent with more Honor than you loses 1 Honor.",
    "Extortion": "Each opponent discards a card unless they pay 2 Honor.",
    "Scout": "Reveal the top card of the center deck. If it's a Monster, defeat it. Otherwise, banish it.",
    "Miller": "Banish the top card of the center deck. Gain Honor equal to its cost.",
    "Sifter": "Look at the top three cards of your deck. Put one into your hand and discard the rest.",
    "Ambush": "Gain 1 Power. You may discard this from your hand to gain 3 Runes.",
    "Bribe": "Gain 1 Rune. While this is in the center row, you may pay 1 Rune and banish this to draw a card.",
    "Revenant": "Gain 1 Power. You may pay 2 Runes to return this from your discard pile to your hand.",
    "Echoer": "If you have gained 3 or more Honor this turn, draw a card.",
    "Miser": "Gain 1 Honor for every two Runes you have gained this turn.",
    "Cleaner": 'Banish all "Apprentice", "Militia" or "Mystic" in your discard pile.',
    "Doom": "End the game.",
    "Omen": "The game ends at the end of this round.",
    "Judge": "Draw a card. You may banish a card in the center row. If it was a Hero, gain 2 Runes.",
    "Patron": "Acquire a Hero with cost 4 or less for free. If it's a Lifebound Hero, put it into your hand.",
    "Salvager": "You may destroy a Construct you control. If you do, gain Runes equal to its cost.",
    "Purifier": "Banish up to two cards in your discard pile. Gain 1 Power for each card banished this way.",
    "Cycler": "Discard your hand, then draw that many cards.",
    "Both": "You may discard two cards. If you do, gain 5 Honor.",
    "Hunter": "If you defeat a Monster this turn, gain 2 Runes.",
    "Planner": "At the start of your next turn, gain 2 Runes.",
    "Sorter": "Draw a card. If it's a Hero, draw a card. If it's a Construct, gain 2 Power.",
    "Tinker": "Put a Tide counter on a Construct you control.",
    "Hexer": "Gain a Hex counter. Gain 1 Power for each Hex counter you have.",
    "Converter": "Pay any amount of Runes. Gain that much Honor.",
    "Broker": "You may spend up to 2 Runes to gain that much Honor.",
    "Mulcher": "Discard any number of cards, then draw that many cards. If you discarded two or more, gain 2 Honor.",
    "Pickpocket": "Take 1 Honor from an opponent who has more Honor than you.",
    "Builder": "Acquire a Construct for free. If you control a Construct, put it directly into play.",
    "Herald": "Unite with Heroes: The next Hero you acquire this turn goes on top of your deck.",
    "Changer": "This turn, you may spend Runes as though they were Power and Power as though it were Runes.",
    "Culler": "Banish a card in the center row. If a Monster replaces it, gain 2 Power.",
    "Guesser": "Name a card type, then reveal the top card of the center deck. If you guessed right, gain 3 Honor.",
    "Charger": "Put a counter on a Construct you control.",
    "Fresh": "If you control a transformed Construct, gain 3 Honor.",
}
CONSTRUCTS = {
    "Engine": "At the start of your turn, put a Tide counter on this. Remove 2 Tide counters from this: Gain 5 Power.",
    "Battery": "This enters play with two Charge counters on it. Once per turn, you may remove a Charge counter from "
    "this to gain 3 Power. When the last one is removed, destroy this.",
    "Bomb": "Whenever you play a Hero, put an Ember counter on this. "
    "Destroy this: Gain 2 Power for each Ember counter that was on it.",
    "Candle": "This enters play with a Wax counter on it. Once per turn, remove a Wax counter from this to gain "
    "2 Runes. When it has no Wax counters left, destroy it.",
    "Ledger": "At the end of your turn, gain 1 Honor for each unspent Rune. "
    "If you played a Hero this turn, gain 10 Honor.",
    "Wall": "Your other Constructs can't be destroyed by opponents.",
    "Fence": "Your other Constructs can't be destroyed by Monsters.",
    "Drum": "When you play your second Hero each turn, gain 2 Honor.",
    "Will": "When this is destroyed, gain 3 Honor.",
}
CARDS = (
    *(card(name, text) for name, text in HEROES.items()),
    *(card(name, text, "construct") for name, text in CONSTRUCTS.items()),
    card("Pack", "Reward: Gain 1 Honor, plus 1 Honor for each other Monster you have defeated this turn.", "monster"),
    card("Quake", "Reward: Destroy a Construct you control.", "monster"),
    card("Wrecker", "Each opponent destroys a Construct they control."),
    card("Relic", "", "construct", pile="transformed", copies=1),
)


def table(**given):
    return Table(cards=CARDS, **given)


def played(name, hand=(), **given):
    return table(hand=[name, *hand], **given).play(name)


def tokens(at):
    return [player.tokens for player in at.game.players[: at.data.players]]


def test_honor_that_is_paid_goes_back_to_the_pool():
    at = played("Tithe", tokens=3, pool=10).accept()
    assert (at.gains, at.game.pool) == ((0, 4, 1), 12)
    assert played("Tithe", tokens=1).asks == Ask.ACTION


def test_honor_that_is_paid_does_not_fill_an_empty_pool():
    assert played("Tithe", tokens=3, pool=0).accept().game.pool == 0


def test_a_loss_takes_what_there_is():
    at = played("Toll", tokens=5, pool=10, others=[{"tokens": 7}, {"tokens": 2}])
    assert (tokens(at), at.game.pool) == ([5, 4, 0], 15)


def test_a_die_is_fair():
    results = Counter(played("Gambler", seed=seed).gains for seed in range(600))
    assert results.keys() == {(0, 2, 0), (3, 0, 0), (0, 0, 5)}
    for gains, expected in (((0, 2, 0), 300), ((3, 0, 0), 200), ((0, 0, 5), 100)):
        assert abs(results[gains] - expected) < 40  # over three standard deviations


def test_each_sentence_after_a_roll_is_about_that_roll():
    tables = [played("Halver", deck=["Mystic"], seed=seed) for seed in range(60)]
    assert {(at.runes, len(at.hand)) for at in tables} == {(0, 1), (1, 0), (2, 0), (3, 0)}


def test_two_dice_are_added():
    assert {played("Two Dice", seed=seed).runes for seed in range(300)} == set(range(2, 13))


def test_one_opponent_is_chosen_for_the_rest_of_the_text():
    others = [{"hand": ["Mystic"], "tokens": 5}, {"hand": ["Militia"], "tokens": 5}]
    at = played("Bully", others=others).pick_at(2).pick("Militia")
    assert (tokens(at), at.pile(Zone.HAND, 1), at.pile(Zone.HAND, 2)) == ([2, 5, 3], ["Mystic"], [])


def test_opponents_are_compared_with_the_player():
    assert tokens(played("Leveller", tokens=4, others=[{"tokens": 5}, {"tokens": 4}])) == [4, 4, 4]


def test_an_opponent_pays_or_suffers():
    rich, poor = [{"hand": ["Mystic"], "tokens": 2}], [{"hand": ["Mystic"], "tokens": 1}]
    assert tokens(played("Extortion", others=rich).accept()) == [0, 0]
    for at in (played("Extortion", others=rich).decline(), played("Extortion", others=poor)):
        assert at.pick("Mystic").pile(Zone.DISCARD, 1) == ["Mystic"]


def test_the_top_of_the_center_deck_is_revealed_and_taken_or_banished():
    at = played("Scout", deals=["Mistake of Creation"])
    assert (at.honor, at.void) == (4, ["Mistake of Creation"])
    at = played("Scout", deals=["Landtalker"])
    assert (at.honor, at.void, at.row) == (0, ["Landtalker"], [FILLER] * 6)
    at = played("Miller", deals=["Landtalker"])
    assert (at.honor, at.void) == (6, ["Landtalker"])


def test_cards_that_are_looked_at_are_picked_from():
    at = played("Sifter", deck=["Militia", "Mystic", "Apprentice", "Landtalker"]).pick("Mystic")
    while at.asks == Ask.PICK:
        at.pick(at.options[0])
    assert (at.hand, at.discard, at.deck) == (["Mystic"], ["Apprentice", "Militia"], ["Landtalker"])


def test_an_ability_is_used_from_the_hand_in_place_of_a_play():
    at = table(hand=["Ambush", "Ambush"]).use("Ambush")
    assert (at.gains, at.discard) == ((3, 0, 0), ["Ambush"])
    assert (at.play("Ambush").gains, at.usable("Ambush")) == ((3, 1, 0), [])


def test_an_ability_is_used_from_the_center_row():
    assert table(row=["Bribe"]).usable("Bribe") == []
    at = table(row=["Bribe"], runes=2, deck=["Mystic"]).use("Bribe")
    assert (at.runes, at.hand, at.void, at.row[0], at.usable("Bribe")) == (1, ["Mystic"], ["Bribe"], FILLER, [])


def test_an_ability_is_used_from_the_discard_pile():
    at = table(discard=["Revenant"], runes=4).use("Revenant")
    assert (at.runes, at.hand, at.usable("Revenant")) == (2, ["Revenant"], [])


def test_what_was_gained_this_turn_is_not_what_is_held():
    assert played("Echoer", tokens=9, deck=["Mystic"]).hand == []
    at = table(hand=["Echoer"], deck=["Mystic"], power=6).take("Cultist", "Cultist", "Cultist")
    assert at.play("Echoer").hand == ["Mystic"]
    at = table(hand=["Miser", "Mystic", "Mystic", "Apprentice"]).play("Mystic", "Mystic", "Apprentice").take("Mystic")
    assert at.play("Miser").gains == (2, 0, 2)


def test_a_selector_has_any_number_of_names():
    at = played("Cleaner", discard=["Apprentice", "Militia", "Mystic", "Landtalker"])
    while at.asks == Ask.PICK:
        at.pick(at.options[0])
    assert at.discard == ["Landtalker"]


def test_transformed_is_a_filter():
    assert (played("Fresh", play=["Relic"]).honor, played("Fresh", play=["Muramasa"]).honor) == (3, 0)


def test_a_card_ends_the_game_at_once_or_with_the_round():
    assert played("Doom").asks == Ask.GAME_OVER
    at = played("Omen").end_turn()
    assert (at.asks, at.end_turn().asks) == (Ask.ACTION, Ask.GAME_OVER)


def test_it_is_the_card_last_picked_and_nothing_if_the_pick_was_declined():
    given = {"deck": ["Mystic"], "row": ["Landtalker", "Mephit"]}
    assert played("Judge", **given).pick("Landtalker").runes == 2
    assert played("Judge", **given).pick("Mephit").runes == 0
    assert played("Judge", **given).decline().runes == 0


def test_it_is_the_card_just_acquired_or_destroyed():
    assert played("Patron", row=["Wolf Shaman"]).pick("Wolf Shaman").hand == ["Wolf Shaman"]
    assert played("Patron").pick("Mystic").discard == ["Mystic"]
    assert played("Salvager", play=["Muramasa"]).pick("Muramasa").runes == 7


def test_two_cases_of_one_card_are_not_about_a_card_that_the_first_draws():
    assert played("Sorter", deck=["Mystic", "Muramasa"]).power == 0
    assert played("Sorter", deck=["Muramasa", "Mystic"]).power == 2


def test_that_many_is_what_was_just_picked_or_paid():
    assert played("Purifier", discard=["Militia"] * 3).pick("Militia").decline().power == 1
    assert played("Purifier", discard=["Militia"] * 3).pick("Militia").pick("Militia").power == 2
    assert played("Purifier").power == 0
    assert played("Converter", runes=3).accept().accept().decline().gains == (1, 0, 2)
    at = played("Cycler", ["Militia"] * 2, deck=["Mystic"] * 5)
    while at.asks == Ask.PICK:
        at.pick("Militia")
    assert at.hand == ["Mystic"] * 2


def test_a_payment_up_to_a_limit():
    table = played("Broker", runes=5)
    while table.asks == Ask.MAY:
        table.accept()
    assert table.gains == (3, 0, 2)


def test_a_condition_on_how_many_were_picked():
    given = {"hand": ["Militia"] * 3, "deck": ["Mystic"] * 5}
    assert played("Mulcher", **given).pick("Militia").decline().honor == 0
    assert played("Mulcher", **given).pick("Militia").pick("Militia").decline().honor == 2


def test_a_construct_goes_as_soon_as_its_counters_have():
    at = played("Candle")
    assert (at.in_play, at.use("Candle").runes, at.in_play) == (["Candle"], 2, [])


def test_you_may_with_several_cards_is_all_or_none():
    assert played("Both", ["Militia"]).asks == Ask.ACTION
    at = played("Both", ["Militia"] * 2).accept().pick("Militia")
    assert (at.legal_moves()[1:], at.pick("Militia").honor) == ([], 5)


def test_if_you_defeat_this_turn_is_once_for_a_deed_before_or_after():
    assert table(hand=["Hunter"], power=4).take("Cultist").play("Hunter").take("Cultist").runes == 2
    assert table(hand=["Hunter"], power=4).play("Hunter").take("Cultist", "Cultist").runes == 2
    assert played("Hunter").runes == 0


def test_a_reward_counts_the_other_monsters():
    assert table(row=["Pack"], power=3).take("Pack").honor == 1
    assert table(row=["Pack", "Pack"], power=8).take("Cultist", "Pack", "Pack").honor == 1 + 2 + 3


def test_a_clause_waits_for_the_next_turn_and_happens_once():
    at = played("Planner", deck=["Militia"] * 15)
    assert [at.runes, *(at.end_turn().runes for _ in range(4))] == [0, 0, 2, 0, 0]


def test_the_end_of_a_turn_still_knows_what_was_played_and_left_unspent():
    assert table(play=["Ledger"], hand=["Mystic"], deck=["Militia"] * 9).play("Mystic").end_turn().honor == 2 + 10


def test_counters_stay_on_their_own_copy_of_a_card():
    at = table(play=["Engine"], hand=["Engine"], deck=["Militia"] * 20).play("Engine")
    assert at.usable("Engine") == []
    assert len(at.end_turn(2).usable("Engine")) == 1
    assert (at.use("Engine").power, at.usable("Engine")) == (5, [])
    assert len(at.end_turn(2).usable("Engine")) == 1


def test_a_counter_is_put_on_another_card():
    assert played("Tinker", play=["Engine"]).pick("Engine").use("Engine").power == 5


def test_counters_run_out():
    at = played("Battery", deck=["Militia"] * 20)
    assert (at.use("Battery").power, at.in_play, at.usable("Battery")) == (3, ["Battery"], [])
    assert (at.end_turn(2).use("Battery").power, at.in_play) == (3, [])


def test_a_card_that_pays_with_itself_counts_the_counters_that_it_had():
    assert table(play=["Bomb"], hand=["Apprentice"] * 3).play(*["Apprentice"] * 3).use("Bomb").power == 6


def test_a_players_counters_last():
    at = played("Hexer", deck=["Hexer"] * 10)
    assert (at.power, at.end_turn(2).play("Hexer").power) == (1, 2)


@pytest.mark.parametrize(("constructs", "left"), [(["Wall", "Muramasa"], ["Muramasa"]), (["Muramasa"], [])])
def test_constructs_are_kept_from_opponents(constructs, left):
    at = table(row=["Corrosive Widow"], power=4, others=[{"play": constructs}]).take("Corrosive Widow")
    assert at.options == constructs[:1]
    assert at.pick(constructs[0]).pile(Zone.PLAY, 1) == left


def test_a_construct_acts_as_it_is_destroyed():
    at = table(row=["Corrosive Widow"], power=4, others=[{"play": ["Will"]}]).take("Corrosive Widow")
    assert tokens(at.pick("Will")) == [3, 3]


@pytest.mark.parametrize(("guard", "safe"), [("Wall", False), ("Fence", True)])
def test_only_a_construct_that_is_safe_from_monsters_is_kept_from_ones_own_reward(guard, safe):
    at = table(row=["Quake"], power=3, play=[guard, "Muramasa"]).take("Quake")
    assert ("Muramasa" not in at.options) == safe


@pytest.mark.parametrize(("guard", "safe"), [("Wall", True), ("Fence", False)])
def test_only_a_construct_that_is_safe_from_opponents_is_kept_from_their_hero(guard, safe):
    assert ("Muramasa" not in played("Wrecker", others=[{"play": [guard, "Muramasa"]}]).options) == safe


@pytest.mark.parametrize(("theirs", "after"), [(4, [4, 3]), (3, [3, 3])])
def test_only_an_opponent_with_more_honor_is_robbed(theirs, after):
    assert tokens(played("Pickpocket", tokens=3, others=[{"tokens": theirs}])) == after


def test_a_construct_that_was_just_acquired_is_put_into_play():
    assert played("Builder", row=["Muramasa"], play=["Will"]).pick("Muramasa").pile(Zone.PLAY) == ["Will", "Muramasa"]
    assert played("Builder", row=["Muramasa"]).pick("Muramasa").discard == ["Muramasa"]


def test_a_unite_can_wait_for_the_next_acquisition():
    assert played("Herald", hand=["Apprentice"], runes=2).play("Apprentice").take("Mystic").pile(Zone.DECK) == [
        "Mystic"
    ]
    assert played("Herald", runes=3).take("Mystic").discard == ["Mystic"]


def test_two_resources_pay_for_each_other():
    assert played("Changer", power=3).take("Mystic").power == 0
    assert played("Changer", runes=2).take("Cultist").runes == 0


@pytest.mark.parametrize(("dealt", "power"), [("Mephit", 2), ("Landtalker", 0)])
def test_what_replaces_a_banished_card_is_asked_about(dealt, power):
    assert played("Culler", row=["Muramasa"], deals=[dealt]).pick("Muramasa").power == power


@pytest.mark.parametrize(("guess", "honor"), [(0, 0), (2, 3)])
def test_a_card_type_is_guessed(guess, honor):
    assert tokens(played("Guesser", deals=["Mephit"]).choose(guess))[0] == honor


def test_only_the_second_play_sets_off_a_trigger_on_the_second():
    at = table(play=["Drum"], hand=["Apprentice"] * 3)
    assert [tokens(at.play("Apprentice"))[0] for _ in range(3)] == [0, 2, 2]


def test_a_counter_with_no_name_is_the_kind_that_its_construct_uses():
    at = played("Charger", play=["Bomb"]).pick("Bomb")
    assert at.use("Bomb").power == 2 * 2  # with the one for the hero's play
