"""A scenario for every card of Dominion, with the results that its rulebook gives."""

import pytest

from examples.dominion.cards import NAMES, PRINTED
from tests.dominion.table import PASS, Table

pytestmark = pytest.mark.quick

COVERED = set()
ESTATES = "Estate, Estate, Estate, Estate, Estate"
UP_TO_FOUR = {"Copper", "Curse", "Estate", "Silver", "Cellar", "Moat", "Village", "Workshop", "Gardens", "Smithy"}
FIVES = {"Duchy", "Laboratory", "Market", "Witch"}
COSTS = {
    0: "Copper, Curse",
    2: "Cellar, Chapel, Estate, Moat",
    3: "Harbinger, Merchant, Silver, Vassal, Village, Workshop",
    4: "Bureaucrat, Gardens, Militia, Moneylender, Poacher, Remodel, Smithy, Throne Room",
    5: "Bandit, Council Room, Duchy, Festival, Laboratory, Library, Market, Mine, Sentry, Witch",
    6: "Artisan, Gold",
    8: "Province",
}


def about(*names):
    COVERED.update(names)
    return lambda test: test


def test_every_card_has_a_scenario_and_its_printed_cost():
    assert (COVERED, len(NAMES)) == (set(NAMES), 7 + 26)
    assert {each.card.name: each.card.cost for each in PRINTED} == {
        name: cost for cost, names in COSTS.items() for name in names.split(", ")
    }


@about("Copper", "Silver", "Gold")
@pytest.mark.parametrize(("card", "coins"), [("Copper", 1), ("Silver", 2), ("Gold", 3)])
def test_a_treasure_gives_coins(card, coins):
    assert Table(f"{card}, {card}, Estate").means == (1, 1, 2 * coins)


@about("Estate", "Duchy", "Province", "Curse")
@pytest.mark.parametrize(("card", "points"), [("Estate", 1), ("Duchy", 3), ("Province", 6), ("Curse", -1)])
def test_a_card_scores_wherever_it_lies(card, points):
    assert Table(card, card, card).score() == 3 * points


@about("Gardens")
@pytest.mark.parametrize(("cards", "points"), [(9, 0), (10, 2), (29, 4), (30, 6)])
def test_two_gardens_score_for_every_ten_cards(cards, points):
    assert Table("Gardens", "Copper," * (cards - 2), "Gardens").score() == points


@about("Village", "Smithy", "Festival", "Laboratory", "Market")
@pytest.mark.parametrize(
    ("card", "drawn", "means"),
    [
        ("Village", 1, (2, 1, 0)),
        ("Smithy", 3, (0, 1, 0)),
        ("Festival", 0, (2, 2, 2)),
        ("Laboratory", 2, (1, 1, 0)),
        ("Market", 1, (1, 2, 1)),
    ],
)
def test_a_plain_action_gives_its_bonuses(card, drawn, means):
    table = Table(card, ESTATES).choose(card)
    assert (table.hand.count("Estate"), table.means, table.pile("in_play")) == (drawn, means, card)


@about("Cellar")
def test_cellar_draws_after_it_has_discarded_and_can_draw_the_same_cards():
    table = Table("Cellar, Estate, Duchy, Curse", "Gold").choose(f"Cellar, Estate, {PASS}")
    assert (table.hand, table.pile("discard"), table.means) == ("Curse, Duchy, Gold", "Estate", (1, 1, 3))
    assert Table("Cellar, Estate, Duchy", "Gold").choose("Cellar, Estate, Duchy").hand in (
        "Duchy, Gold",
        "Estate, Gold",
    )


@about("Chapel")
def test_chapel_trashes_up_to_four():
    table = Table(f"Chapel, {ESTATES}").choose("Chapel, Estate, Estate, Estate, Estate")
    assert (table.hand, table.score(), table.asked) == ("Estate", 1, (1, "buy"))
    assert Table("Chapel, Copper, Estate").choose(f"Chapel, Copper, {PASS}").trash == "Copper"


@about("Moat")
@pytest.mark.parametrize("attack", ["Witch", "Militia", "Bandit", "Bureaucrat"])
def test_moat_stops_an_attack_for_its_holder_alone(attack):
    rival = {"hand": "Moat, Estate, Estate, Estate, Estate", "deck": "Gold, Gold"}
    table = Table(attack, ESTATES, rivals=[rival, rival]).choose(attack)
    assert (table.asked, table.options, table.hand) == ((2, "reveal"), {"Moat", PASS}, "")
    table.choose(f"Moat, {PASS}")
    while table.asked[0] == 3:
        table.choose(min(table.options))
    piles = [[table.pile(zone, player) for zone in ("hand", "deck", "discard")] for player in (2, 3)]
    assert piles[0] == ["Estate, Estate, Estate, Estate, Moat", "Gold, Gold", ""] != piles[1]
    assert table.asked == (1, "buy")


def test_moat_draws_two():
    assert Table("Moat", ESTATES).choose("Moat").hand == "Estate, Estate"


@about("Harbinger")
def test_harbinger_draws_and_then_may_put_a_discard_on_the_deck():
    table = Table("Harbinger", "Estate, Curse", "Gold, Duchy").choose("Harbinger")
    assert (table.hand, table.options) == ("Estate", {"Gold", "Duchy", PASS})
    assert (table.choose("Gold").pile("deck"), table.pile("discard"), table.means) == (
        "Gold, Curse",
        "Duchy",
        (1, 1, 0),
    )


@about("Merchant")
@pytest.mark.parametrize(("treasures", "coins"), [("Silver, Silver", 4 + 2), ("Gold", 3)])
def test_each_merchant_adds_a_coin_to_the_first_silver(treasures, coins):
    table = Table(f"Merchant, Merchant, {treasures}", ESTATES).choose("Merchant, Merchant")
    assert (table.means, table.hand.count("Estate")) == ((1, 1, coins), 2)


@about("Vassal")
def test_vassal_may_play_the_action_that_it_discards():
    table = Table("Vassal", f"Smithy, {ESTATES}").choose("Vassal, Smithy")
    assert (table.pile("in_play"), table.hand.count("Estate"), table.means) == ("Smithy, Vassal", 3, (0, 1, 2))
    assert Table("Vassal", "Smithy").choose(f"Vassal, {PASS}").pile("discard") == "Smithy"
    table = Table("Vassal", "Gold").choose("Vassal")
    assert (table.pile("discard"), table.means) == ("Gold", (0, 1, 2))


@about("Workshop")
def test_workshop_must_gain_a_card_up_to_four():
    table = Table("Workshop, Gold", left={"Moat": 0}).choose("Workshop")
    assert table.options == UP_TO_FOUR - {"Moat"}
    assert (table.choose("Smithy").pile("discard"), table.means) == ("Smithy", (0, 1, 3))


@about("Bureaucrat")
def test_bureaucrat_puts_a_silver_on_its_deck_and_victory_cards_on_theirs():
    rivals = [{"hand": "Gardens, Duchy, Curse", "deck": "Copper"}, {"hand": "Curse, Gold"}]
    table = Table("Bureaucrat", "Copper", rivals=rivals).choose("Bureaucrat")
    assert (table.asked, table.options) == ((2, "topdeck"), {"Gardens", "Duchy"})
    table.choose("Duchy")
    assert [table.pile("deck", player) for player in (1, 2, 3)] == ["Silver, Copper", "Duchy, Copper", ""]


@about("Militia")
def test_militia_leaves_each_rival_three_cards():
    table = Table("Militia", rivals=[{"hand": "Gold, Gold, Gold"}, {"hand": f"Gold, {ESTATES}"}]).choose("Militia")
    assert (table.asked, table.options) == ((3, "discard"), {"Gold", "Estate"})
    table.choose("Estate, Estate, Estate")
    assert (table.pile("hand", 3), table.asked, table.means) == ("Estate, Estate, Gold", (1, "buy"), (0, 1, 2))


@about("Moneylender")
@pytest.mark.parametrize(
    ("hand", "choice", "coins", "trash"),
    [("Copper, Copper", "Copper", 3 + 1, "Copper"), ("Copper", PASS, 1, ""), ("Silver", "", 2, "")],
)
def test_moneylender_gives_three_only_for_a_copper(hand, choice, coins, trash):
    table = Table(f"Moneylender, {hand}").choose(f"Moneylender, {choice}")
    assert (table.means, table.trash) == ((0, 1, coins), trash)


@about("Poacher")
def test_poacher_discards_for_each_empty_pile():
    assert Table("Poacher", ESTATES).choose("Poacher").means == (1, 1, 1)
    table = Table("Poacher, Duchy, Gold", ESTATES, left={"Moat": 0, "Curse": 0}).choose("Poacher")
    assert table.options == {"Duchy", "Gold", "Estate"}
    assert (table.choose("Duchy, Estate").hand, table.means) == ("Gold", (1, 1, 4))


@about("Remodel")
def test_remodel_gains_up_to_two_more():
    table = Table("Remodel, Estate, Gold").choose("Remodel")
    assert (table.options, table.choose("Estate").options) == ({"Estate", "Gold"}, UP_TO_FOUR)
    table = Table("Remodel, Gold").choose("Remodel, Gold, Province")
    assert (table.trash, table.pile("discard")) == ("Gold", "Province")
    assert Table("Remodel").choose("Remodel").state.buying


@about("Throne Room")
def test_throne_room_plays_a_card_twice():
    table = Table("Throne Room, Market", ESTATES).choose("Throne Room, Market")
    assert (table.means, table.hand, table.pile("in_play")) == ((2, 3, 2), "Estate, Estate", "Market, Throne Room")
    assert Table("Throne Room, Market").choose(f"Throne Room, {PASS}").hand == "Market"


def test_throne_room_on_itself_plays_two_cards_twice_each_and_the_second_may_be_drawn_meanwhile():
    table = Table("Throne Room, Throne Room, Smithy", f"{ESTATES}, Festival, Gold")
    table.choose("Throne Room, Throne Room, Smithy, Festival")
    assert (table.means, table.pile("deck")) == ((4, 3, 4), "Gold")


def test_a_doubled_attack_is_reacted_to_twice():
    table = Table("Throne Room, Witch", rivals=[{"hand": "Moat"}]).choose(f"Throne Room, Witch, Moat, {PASS}")
    assert table.pile("discard", 2) == "Curse"


@about("Bandit")
def test_bandit_gains_a_gold_and_each_rival_chooses_a_treasure_to_trash():
    rivals = [{"deck": "Gold, Silver, Gold"}, {"deck": "Copper", "discard": "Estate"}]
    table = Table("Bandit", rivals=rivals).choose("Bandit")
    assert (table.asked, table.options) == ((2, "trash"), {"Gold", "Silver"})
    table.choose("Silver")
    assert [table.pile("discard", player) for player in (1, 2, 3)] == ["Gold", "Gold", "Copper, Estate"]
    assert table.trash == "Silver"


@about("Council Room")
def test_council_room_is_no_attack():
    table = Table("Council Room", ESTATES, rivals=[{"hand": "Moat", "deck": "Gold, Curse"}]).choose("Council Room")
    assert (table.hand.count("Estate"), table.means, table.pile("hand", 2)) == (4, (0, 2, 0), "Gold, Moat")


@about("Library")
def test_library_draws_to_seven_and_keeps_what_it_set_aside_out_of_the_shuffle():
    table = Table("Library, Copper, Copper, Copper", "Smithy, Village, Duchy", "Estate, Estate")
    table.choose(f"Library, Smithy, {PASS}")
    assert (table.hand, table.pile("discard")) == ("Copper, Copper, Copper, Duchy, Estate, Estate, Village", "Smithy")


def test_library_stops_with_seven_or_with_nothing_left():
    assert Table(f"Library, Curse, Curse, {ESTATES}", "Gold").choose("Library").pile("deck") == "Gold"
    assert Table("Library", "Gold").choose("Library").hand == "Gold"


@about("Mine")
def test_mine_gains_a_better_treasure_to_the_hand():
    table = Table("Mine, Copper, Silver, Estate").choose("Mine")
    assert (table.options, table.choose("Copper").options) == ({"Copper", "Silver", PASS}, {"Copper", "Silver"})
    assert Table("Mine, Silver").choose("Mine, Silver, Gold").means == (0, 1, 3)
    assert Table("Mine, Silver").choose(f"Mine, {PASS}").means == (0, 1, 2)


@about("Sentry")
def test_sentry_trashes_discards_and_orders_two_cards():
    table = Table("Sentry", "Estate, Curse, Duchy, Gold").choose(f"Sentry, Curse, {PASS}, Duchy")
    assert (table.hand, table.trash, table.pile("discard"), table.pile("deck")) == ("Estate", "Curse", "Duchy", "Gold")
    table = Table("Sentry", "Estate, Silver, Gold, Curse").choose(f"Sentry, {PASS}, {PASS}, Silver, Gold")
    assert (table.pile("deck"), table.means) == ("Gold, Silver, Curse", (1, 1, 0))


@about("Witch")
def test_the_last_curses_go_out_in_turn_order():
    table = Table("Witch", ESTATES, rivals=[{}, {}, {}], left={"Curse": 2}).choose("Witch")
    assert (table.hand, [table.score(player) for player in (2, 3, 4)]) == ("Estate, Estate", [-1, -1, 0])


@about("Artisan")
def test_artisan_gains_to_the_hand_and_puts_a_card_back():
    table = Table("Artisan, Copper", "Estate").choose("Artisan")
    assert (table.options, table.choose("Market").options) == (UP_TO_FOUR | FIVES, {"Market", "Copper"})
    assert (table.choose("Market").pile("deck"), table.hand) == ("Market, Estate", "Copper")
