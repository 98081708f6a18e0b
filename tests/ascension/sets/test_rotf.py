"""Return of the Fallen, card by card. Expected values are from the card table and the rulings."""

import pytest

from simcore.games.ascension.rules.codes import Zone
from tests.ascension.scenarios import about
from tests.ascension.sets.first_four import (
    DECK,
    WHELP,
    arrange,
    check_hero,
    check_mechana_trigger,
    comply,
    constructs_of,
    drawn,
    factions,
    hand_of,
    idle,
    must,
    rewards_after,
    tokens,
    totals,
    turn_up,
)
from tests.ascension.table import FILLER

ADAYU, SADRANIS, SAMAEL = "Adayu, the Chosen", "Sadranis, Dark Emissary", "Samael the Fallen"
BAZU, GORPH, RETREAT = "Bazu, Duke of Scorn", "Ravenous Gorph", "Dhartha's Retreat"


def test_deck_totals():
    assert totals("rotf") == {**factions(12), "monster": 17}
    assert totals("rotf").total() == 65


@about("Nairi, Henge Queen")
def test_nairi_gives_five_honor():
    check_hero("Nairi, Henge Queen", 0, 0, 5, 0)


@about("Hectic Scribe")
def test_scribe_draws_two_and_must_discard_two():
    table = arrange(hand=["Hectic Scribe", "Apprentice"], deck=DECK).play("Hectic Scribe")
    assert table.options == ["Apprentice", "Militia", "Mystic"]
    must(must(table).pick("Apprentice")).pick("Militia")
    assert (table.hand, table.discard, idle(table)) == (["Mystic"], ["Apprentice", "Militia"], True)


@about("Arha Sensei")
@pytest.mark.parametrize("name", ["Mystic", "Heavy Infantry"])
def test_sensei_must_trade_a_card_in_hand_for_a_supply_hero(name):
    table = arrange(hand=["Arha Sensei", "Shadow Star"], discard=["Militia"], row=["Wolf Shaman"]).play("Arha Sensei")
    assert must(table).options == ["Shadow Star"]
    assert must(table.pick("Shadow Star")).options == ["Heavy Infantry", "Mystic"]
    assert (table.pick(name).hand, table.void, table.runes) == ([name], ["Shadow Star"], 0)


def test_sensei_with_an_empty_hand_acquires_nothing():
    check_hero("Arha Sensei", 0, 0, 0, 0)


@about("Askara of Fate")
@pytest.mark.parametrize("banishes", [True, False])
def test_askara_of_fate_draws_lets_the_others_draw_and_may_banish(banishes):
    table = arrange(hand=["Askara of Fate"], deck=DECK, row=["Mephit"], others=[{"deck": DECK}] * 2)
    assert (table.play("Askara of Fate").hand, table.decider) == (drawn(2), 1)
    assert table.accept().decider == 2
    assert table.decline().decider == 0
    table.pick("Mephit") if banishes else table.decline()
    assert (table.hand, hand_of(table, 1), hand_of(table, 2)) == (drawn(2), drawn(1), [])
    assert (table.void, table.honor) == (["Mephit"] * banishes, 0)


@about("Askara of Fate")
def test_askara_of_fates_fate_lets_each_player_draw():
    table = turn_up("Askara of Fate", deck=DECK, others=[{"deck": DECK}] * 2).accept().decline().accept()
    assert ([hand_of(table, seat) for seat in range(3)], idle(table)) == ([drawn(1), [], drawn(1)], True)


@about("Eternal Askara")
@pytest.mark.parametrize(("name", "honor"), [("Earth Tyrant", 3), ("Wolf Shaman", 0), ("Shadow Star", 0)])
def test_eternal_askara_gains_honor_for_banishing_a_monster(name, honor):
    table = arrange(hand=["Eternal Askara"], row=[name], deals=["Mephit"]).play("Eternal Askara").pick(name)
    assert (table.gains, table.void) == ((0, 0, honor), [name])


@about(ADAYU)
@pytest.mark.parametrize(
    ("name", "discard", "gains"),
    [("Master Dhartha", True, (0, 0, 0)), (FILLER, True, (0, 0, 0)), ("Wind Tyrant", False, (3, 0, 3))],
)
def test_adayu_takes_any_card_of_the_row_for_nothing(name, discard, gains):
    table = arrange(hand=[ADAYU], row=["Master Dhartha", "Wind Tyrant"]).play(ADAYU)
    assert set(must(table).options) == {"Master Dhartha", "Wind Tyrant", FILLER}
    assert (table.pick(name).discard, table.gains) == ([name] * discard, gains)


@about(RETREAT)
@pytest.mark.parametrize(("accepts", "cards"), [(True, 7), (False, 5)])
def test_retreat_may_draw_two_more_after_a_quiet_turn(accepts, cards):
    table = arrange(hand=[RETREAT, "Mystic"], deck=DECK * 2).play(RETREAT, "Mystic").end_turn()
    assert len(table.hand) == 5
    table.accept() if accepts else table.decline()
    assert len(table.hand) == cards


@about(RETREAT)
@pytest.mark.parametrize("name", ["Wolf Shaman", "Doom Weeper"])
def test_retreat_is_off_after_taking_from_the_row(name):
    table = arrange(play=[RETREAT], deck=DECK * 2, row=[name], runes=3, power=4).take(name).end_turn()
    assert (len(table.hand), table.game.turn.seat) == (5, 1)


def test_retreat_does_nothing_at_the_end_of_an_opponents_turn():
    table = arrange(others=[{"play": [RETREAT], "deck": DECK}]).end_turn()
    assert (table.game.turn.seat, idle(table), hand_of(table, 1)) == (1, True, [])


@about("Great-Omen Raven")
@pytest.mark.parametrize(("named", "honor"), [("Militia", 3), ("Mystic", 0)])
def test_raven_takes_the_top_card_and_pays_for_naming_it(named, honor):
    table = arrange(hand=["Great-Omen Raven"], deck=DECK).play("Great-Omen Raven")
    assert table.hand == []
    assert (table.pick(named).hand, table.honor) == (["Militia"], honor)


def test_raven_with_nothing_to_reveal_gives_nothing():
    table = arrange(hand=["Great-Omen Raven", "Mystic"]).play("Great-Omen Raven").pick("Mystic")
    assert (table.hand, table.honor) == (["Mystic"], 0)


@about("Lunar Stag")
@pytest.mark.parametrize(("branch", "gains"), [(0, (2, 0, 0)), (1, (0, 0, 2))])
def test_stag_gives_runes_or_honor(branch, gains):
    assert arrange(hand=["Lunar Stag"]).play("Lunar Stag").choose(branch).gains == gains


@about("Dandelion Witch")
def test_dandelion_witch_pays_for_each_lifebound_hero_of_the_turn():
    hand = ["Landtalker", "Everbloom", "Dandelion Witch", "Apprentice", "Landtalker", "Landtalker"]
    table = arrange(hand=hand, deck=["Militia", *["Landtalker"] * 5])
    assert [table.play(name).honor for name in hand] == [0, 0, 2, 2, 3, 4]
    assert table.hand == ["Militia"]
    assert table.end_turn(2).play("Landtalker").honor == 4


def test_two_dandelion_witches_count_each_other():
    assert arrange(hand=["Dandelion Witch"] * 2).play("Dandelion Witch", "Dandelion Witch").honor == 4


@about("Stone Circle")
def test_stone_circle_puts_one_hero_a_turn_on_the_deck():
    table = arrange(play=["Stone Circle"], row=["Shadow Star", "Wolf Shaman"], deck=["Militia"], runes=20)
    assert idle(table.take("Shadow Star"))
    table.take("Heavy Infantry").decline().take("Wolf Shaman").accept().take("Mystic")
    assert (table.deck, table.discard) == (["Wolf Shaman", "Militia"], ["Heavy Infantry", "Mystic", "Shadow Star"])
    assert idle(table)


@about("Stone Circle")
def test_stone_circles_fate_offers_each_player_a_mystic_on_their_deck():
    table = turn_up("Stone Circle", deck=["Militia"], others=[{"deck": ["Militia"]}] * 2)
    assert table.options == ["Mystic"]
    table.pick("Mystic").decline().pick("Mystic")
    assert [table.pile(Zone.DECK, seat)[-1] for seat in range(3)] == ["Mystic", "Militia", "Mystic"]
    assert (table.stock("Mystic"), table.score(2), table.runes) == (28, 1, 0)


@about("Serpentcall")
def test_serpentcall_gives_runes_and_buys_one_hero_from_the_void():
    void = ["Wolf Shaman", "Arha Initiate", "Landtalker", "Shadow Star", "Mephit"]
    table = arrange(play=["Serpentcall"], void=void, runes=2, power=3).use("Serpentcall")
    assert table.runes == 4
    assert table.use("Serpentcall").options == ["Arha Initiate", "Wolf Shaman"]
    assert (table.pick("Wolf Shaman").discard, table.runes, table.usable("Serpentcall")) == (["Wolf Shaman"], 1, [])
    assert "Wolf Shaman" not in table.void


@pytest.mark.parametrize(("hero", "left"), [("Aiyana's Messenger", 0), ("Avatar of Aiyana", 4)])
def test_serpentcall_pays_the_price_of_the_center_row(hero, left):
    table = arrange(hand=[hero], play=["Serpentcall"], void=["Master Dhartha"], runes=5).play(hero)
    assert table.use("Serpentcall", 1).pick("Master Dhartha").runes == left


@about("Battery Monk")
def test_battery_monk_draws_and_takes_one_off_the_next_construct():
    table = arrange(hand=["Battery Monk"], deck=DECK, row=["Shadow Star"] * 2, runes=8).play("Battery Monk")
    assert table.hand == drawn(1)
    assert [table.take(name).runes for name in ("Mystic", "Shadow Star", "Shadow Star")] == [5, 3, 0]


@about("Dimension Diver")
def test_diver_makes_your_constructs_mechana_for_the_turn():
    table = arrange(hand=["Dimension Diver"], play=[FILLER, "Shadow Star", "Everbloom"]).play("Dimension Diver")
    assert table.use(FILLER).gains == (2, 3, 0)
    assert table.end_turn(2).use(FILLER).power == 1


def test_diver_reaches_constructs_played_from_hand():
    table = arrange(hand=["Dimension Diver", "Shadow Star"], play=["Socket Altar"])
    assert table.play("Dimension Diver", "Shadow Star").runes == 4


@about("Reclamax")
def test_reclamax_is_destroyed_to_buy_a_mechana_construct_from_the_void():
    void = ["Combustion Idol", "Shadow Star", "Battery Monk", FILLER]
    table = arrange(play=["Reclamax"], void=void, runes=6).use("Reclamax")
    assert table.options == ["Combustion Idol"]
    table.pick("Combustion Idol")
    assert (table.in_play, table.discard, table.runes) == ([], ["Combustion Idol", "Reclamax"], 1)


def test_reclamax_can_pay_with_restricted_runes_and_discounts():
    table = arrange(hand=["Battery Monk"], play=["Reclamax", "The Grand Design"], void=["Combustion Idol"], runes=2)
    table.play("Battery Monk").use("The Grand Design").use("Reclamax").pick("Combustion Idol")
    assert (table.discard, table.runes) == (["Combustion Idol", "Reclamax"], 0)


@about("Reclamax")
def test_reclamaxs_fate_lets_each_player_take_back_a_construct():
    pile = ["Shadow Star", "Mystic"]
    table = turn_up("Reclamax", discard=pile, others=[{"discard": pile}])
    assert table.options == ["Shadow Star"]
    table.decline().pick("Shadow Star")
    assert (table.hand, hand_of(table, 1), idle(table)) == ([], ["Shadow Star"], True)


@about("Combustion Idol")
def test_idol_draws_once_with_three_mechana_constructs():
    table = arrange(play=["Combustion Idol", FILLER, "Shadow Star"], hand=[FILLER], deck=DECK)
    assert table.usable("Combustion Idol") == []
    table.play(FILLER).use("Combustion Idol")
    assert (table.hand, table.usable("Combustion Idol")) == (drawn(1), [])


@about("Socket Altar")
def test_socket_altar_gives_two_runes_for_a_mechana_construct():
    check_mechana_trigger("Socket Altar", (2, 0, 0))


@about("Project Alpha")
@pytest.mark.parametrize(
    ("cannons", "options"),
    [
        (0, ["Arha Initiate"]),
        (1, ["Arha Initiate", "Heavy Infantry"]),
        (2, ["Arha Initiate", "Heavy Infantry", "Mystic", "Shadow Star"]),
    ],
)
def test_project_alpha_acquires_up_to_the_number_of_mechana_constructs(cannons, options):
    row = ["Arha Initiate", "Shadow Star", "Demon Slayer", "Mephit"]
    table = arrange(play=["Project Alpha", "Everbloom", *[FILLER] * cannons], row=row).use("Project Alpha")
    assert table.options == options
    assert (table.pick(options[-1]).discard, table.runes, table.usable("Project Alpha")) == (options[-1:], 0, [])


@about("Guardian of Sadranis")
def test_guardian_pays_for_the_next_center_row_monster_only():
    assert rewards_after("Guardian of Sadranis", power=1) == [(0, 1), (0, 5), (0, 7)]


@about("Deathseeker")
def test_deathseeker_gives_two_power():
    check_hero("Deathseeker", 0, 2, 0, 0)


@about("Deathseeker")
@pytest.mark.parametrize(("pile", "honor"), [("hand", 3), ("discard", 3), ("row", 0)])
def test_deathseeker_pays_when_banished_from_hand_or_discard(pile, honor):
    hero = "Seer of the Forked Path" if pile == "row" else "Void Initiate"
    piles = {"hand": [hero]}
    piles[pile] = [*piles.get(pile, []), "Deathseeker"]
    table = arrange(**piles).play(hero).pick("Deathseeker")
    assert (table.honor, table.void) == (honor, ["Deathseeker"])


def test_deathseeker_pays_its_owner_in_another_players_turn():
    assert tokens(turn_up("Arbiter of Fate", others=[{"hand": ["Deathseeker"]}]).pick("Deathseeker")) == [2, 3]


@about("Arbiter of Fate", "Black Watch Elite")
@pytest.mark.parametrize(("name", "power", "draws"), [("Arbiter of Fate", 0, 1), ("Black Watch Elite", 3, 0)])
@pytest.mark.parametrize("banished", ["Shadow Star", "Landtalker", None])
def test_hero_that_may_banish_from_hand_or_discard(name, power, draws, banished):
    table = arrange(hand=[name, "Shadow Star"], discard=["Landtalker"], deck=DECK).play(name)
    assert table.options == sorted(["Landtalker", "Shadow Star", *drawn(draws)])
    table.pick(banished) if banished else table.decline()
    assert (table.gains, table.void, idle(table)) == ((0, power, 0), [banished] if banished else [], True)


@about("Arbiter of Fate")
def test_arbiters_fate_lets_each_player_banish():
    theirs = {"hand": ["Shadow Star"], "discard": ["Landtalker"]}
    table = turn_up("Arbiter of Fate", hand=["Wolf Shaman"], deck=DECK, others=[theirs] * 2).pick("Wolf Shaman")
    assert table.options == ["Landtalker", "Shadow Star"]
    table.pick("Landtalker").decline()
    assert (table.void, table.hand, idle(table)) == (["Landtalker", "Wolf Shaman"], [], True)


@about(SADRANIS)
def test_sadranis_pays_to_defeat_a_monster_in_the_void_and_buries_it():
    void = ["Doom Weeper", "Wind Tyrant", "Wolf Shaman"]
    table = arrange(hand=[SADRANIS], void=void, row=["Mephit"], power=1).play(SADRANIS)
    assert table.options == ["Doom Weeper"]
    assert (table.pick("Doom Weeper").gains, table.void) == ((2, 0, 2), ["Wind Tyrant", "Wolf Shaman"])


def test_sadraniss_monster_is_the_last_card_that_the_center_deck_deals():
    table = arrange(hand=[SADRANIS], void=["Doom Weeper"], center=[FILLER] * 3, power=1, runes=40).play(SADRANIS)
    table.pick("Doom Weeper")
    assert [table.take(FILLER).row[0] for _ in range(4)] == [FILLER, FILLER, FILLER, "Doom Weeper"]


def test_sadranis_buries_a_trophy_monster_too():
    table = arrange(hand=[SADRANIS], void=[WHELP]).play(SADRANIS).pick(WHELP)
    assert (table.honor, table.trophies, table.cards_of(table.game.center)[0]) == (2, [], WHELP)


@about(SADRANIS)
def test_sadranis_may_be_declined_and_keeps_the_power():
    table = arrange(hand=[SADRANIS], void=["Mephit"]).play(SADRANIS).decline()
    assert (table.gains, table.void, table.usable(SADRANIS)) == ((0, 3, 0), ["Mephit"], [])


@about("Black Hole")
def test_black_hole_turns_one_card_in_hand_into_power():
    assert arrange(play=["Black Hole"], discard=["Militia"]).usable("Black Hole") == []
    table = arrange(play=["Black Hole"], hand=["Militia", "Apprentice"], discard=["Mystic"]).use("Black Hole")
    assert table.options == ["Apprentice", "Militia"]
    table.pick("Apprentice")
    assert (table.power, table.hand, table.discard, table.usable("Black Hole")) == (1, ["Militia"], ["Mystic"], [])


@about(GORPH)
@pytest.mark.parametrize("banishes", [True, False])
def test_gorph_may_banish_one_neighbour(banishes):
    table = arrange(row=["Mephit", "Wolf Shaman", GORPH, "Shadow Star"], power=3).take(GORPH)
    assert (table.gains, table.options) == ((0, 0, 3), ["Shadow Star", "Wolf Shaman"])
    table.pick("Shadow Star") if banishes else table.decline()
    assert (table.void, idle(table)) == ([GORPH, *["Shadow Star"] * banishes], True)


@about(GORPH)
@pytest.mark.parametrize(("slot", "neighbours"), [(0, [1]), (2, [1, 3]), (5, [4])])
def test_gorphs_fate_banishes_its_neighbours_without_wrapping_around(slot, neighbours):
    row = ["Arha Initiate", "Demon Slayer", "Landtalker", "Mephit", "Shadow Star", "Wolf Shaman"]
    row[slot] = WHELP
    table = comply(turn_up(GORPH, row=row))
    assert (table.void, table.honor, idle(table)) == ([row[place] for place in neighbours], 2, True)
    assert table.row == [GORPH if at == slot else FILLER if at in neighbours else row[at] for at in range(6)]


@about("Sordid Asp")
@pytest.mark.parametrize(
    ("before", "after"), [([0, 9], [3, 7]), ([0, 2], [3, 0]), ([5, 3], [6, 3]), ([0, 4, 7], [3, 4, 5])]
)
def test_asp_takes_two_tokens_from_a_richer_opponent(before, after):
    others = [{"tokens": count} for count in before[1:]]
    table = arrange(row=["Sordid Asp"], power=3, tokens=before[0], others=others, pool=40).take("Sordid Asp")
    assert (tokens(table), table.game.pool, idle(table)) == (after, 39, True)


def test_asp_lets_you_choose_among_the_richest():
    table = arrange(row=["Sordid Asp"], power=3, others=[{"tokens": 5}] * 2).take("Sordid Asp")
    assert tokens(must(table).pick_at(2)) == [3, 5, 3]


@about("Doom Weeper")
def test_weeper_gives_honor_and_runes():
    table = arrange(row=["Doom Weeper"], power=4).take("Doom Weeper")
    assert (table.gains, table.void) == ((2, 0, 2), ["Doom Weeper"])


@about("Vaultbreaker Wurm")
def test_wurm_destroys_each_opponents_dearest_construct():
    others = [{"play": ["Shadow Star", "Muramasa", "Serpentcall"]}, {"play": ["Everbloom", "Black Hole"]}]
    table = arrange(row=["Vaultbreaker Wurm"], power=5, play=[FILLER], others=others).take("Vaultbreaker Wurm")
    assert (table.decider, must(table).options) == (1, ["Muramasa", "Serpentcall"])
    comply(table.pick("Serpentcall"))
    assert [table.pile(Zone.DISCARD, seat) for seat in range(3)] == [[], ["Serpentcall"], ["Black Hole"]]
    assert table.gains == (0, 0, 4)


@about(BAZU)
@pytest.mark.parametrize(("branch", "cards", "constructs"), [(0, 2, 2), (1, 4, 0)])
def test_bazu_makes_each_opponent_discard_per_construct_or_destroy_them(branch, cards, constructs):
    others = [{"hand": DECK, "play": ["Shadow Star", "Everbloom"]}]
    table = arrange(row=[BAZU], power=6, play=[FILLER], hand=["Mystic"], others=others).take(BAZU)
    assert table.decider == 1
    comply(table.choose(branch))
    assert (len(hand_of(table, 1)), len(constructs_of(table, 1))) == (cards, constructs)
    assert (table.gains, table.hand, table.in_play) == ((0, 0, 4), ["Mystic"], [FILLER])


@about("Fire Tyrant")
def test_fire_tyrant_makes_each_opponent_discard_a_card_of_their_choice():
    others = [{"hand": ["Militia", "Mystic"]}] * 2
    table = arrange(row=["Fire Tyrant"], power=6, hand=["Mystic"], others=others).take("Fire Tyrant")
    assert must(table).decider == 1
    table.pick("Militia").pick("Mystic")
    assert [hand_of(table, seat) for seat in range(3)] == [["Mystic"], ["Mystic"], ["Militia"]]
    assert table.gains == (0, 0, 6)


@about(SAMAEL)
def test_samael_is_unbanishable_and_stays_with_whoever_defeats_him():
    table = arrange(hand=["Eternal Askara"], row=[SAMAEL], power=8).play("Eternal Askara")
    assert SAMAEL not in table.options
    table.pick(FILLER).take(SAMAEL)
    assert (table.gains, table.void, table.discard, table.in_play) == ((0, 0, 8), [FILLER], [], [])
    assert (idle(table), table.usable(SAMAEL)) == (True, [])


@about(SAMAEL)
def test_samael_may_acquire_defeated_monsters_but_not_the_supplys():
    table = arrange(row=[SAMAEL, "Doom Weeper", "Wind Tyrant"], power=22).take(SAMAEL)
    table.take("Doom Weeper").accept().take("Wind Tyrant").decline()
    assert (table.gains, table.discard, table.void) == ((5, 5, 13), ["Doom Weeper"], ["Wind Tyrant"])
    assert idle(table.take("Cultist"))
    assert idle(table.take("Fanatic"))


@about(SAMAEL)
def test_samaels_monsters_are_heroes_that_give_their_cost_in_power_in_later_turns():
    table = arrange(row=[SAMAEL, "Wind Tyrant"], power=13).take(SAMAEL, "Wind Tyrant").accept().end_turn(2)
    assert (table.play("Wind Tyrant").gains, table.played) == ((0, 5, 11), ["Wind Tyrant"])


def test_samaels_monster_is_a_hero_to_raj():
    table = arrange(row=[SAMAEL], power=8, hand=["Raj, Psionic Master", "Mephit"]).take(SAMAEL)
    assert table.play("Raj, Psionic Master").pick("Mephit").pick("Mystic").hand == ["Mystic"]


def test_samaels_monster_is_a_hero_whose_power_twofold_askara_copies():
    table = arrange(row=[SAMAEL], power=8, hand=["Wind Tyrant", "Twofold Askara"]).take(SAMAEL)
    table.play("Wind Tyrant", "Twofold Askara")
    assert table.pick("Wind Tyrant").gains == (0, 10, 8)
