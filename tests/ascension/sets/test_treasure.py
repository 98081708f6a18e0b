"""The rules of setup, energy, treasure and transforming that Rise of Vigil and Darkness Unleashed add."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.table import ALL_SIX, FILLER, Dealt, Table, load

arranged = partial(Table, sets=ALL_SIX)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SHARD, DARK, STARTER = "Energy Shard", "Dark Energy Shard", "Energy Shard (starter)"
TRIBESMAN, CHIEFTAIN = "Honiskrot Tribesman", "Honiskrot Chieftain"


def center_cards(dealt):
    return Counter(dealt.cards_of(dealt.game.center) + dealt.cards_of(dealt.game.hoard) + dealt.row)


@pytest.mark.parametrize(
    ("sets", "plain", "dark"),
    [
        ("rov", 30, 0),
        ("du", 10, 10),
        ("rov,du", 40, 10),
        ("cotg,rov", 60, 0),
        ("cotg,du", 40, 10),
        ("rotf,ih,rov", 70, 0),
        ("sos,du", 40, 10),
        (ALL_SIX, 140, 10),
        ("cotg,rotf,sos,ih", 0, 0),
    ],
)
def test_a_mix_with_treasure_has_thirty_shards_a_large_set_twenty_a_small_one_and_one_a_player(sets, plain, dark):
    dealt = Dealt(load(sets=sets))
    cards = center_cards(dealt)
    assert (cards[SHARD], cards[DARK], cards[STARTER]) == (plain, dark, 0)
    for seat in range(2):
        hand, deck = dealt.pile(Zone.HAND, seat), dealt.pile(Zone.DECK, seat)
        assert (len(hand), Counter(hand + deck)) == (5, Counter({"Apprentice": 8, "Militia": 2, STARTER: plain > 0}))


@pytest.mark.parametrize(("sets", "size"), [("rov", 130), ("du", 85), ("rov,du", 215)])
def test_treasure_comes_on_top_of_the_center_total_and_leaves_pool_and_supply_as_they_are(sets, size):
    dealt = Dealt(load(sets=sets))
    assert (center_cards(dealt).total(), dealt.game.pool) == (size, 60)
    assert (dealt.stock("Mystic"), dealt.stock("Heavy Infantry"), "Fanatic" in dealt.names) == (30, 29, False)


def test_transformed_cards_are_never_dealt_into_the_center_deck():
    dealt = Dealt(load(sets="du"))
    forms = {card.name for card in dealt.setup.data.pile("transformed")}
    assert len(forms) == 9
    assert not forms & set(center_cards(dealt))


@pytest.mark.parametrize(("sets", "counts"), [("du", [2]), ("rov", [2, 3, 4]), ("rov,du", [2, 3, 4, 5, 6])])
def test_darkness_unleashed_alone_seats_two_and_rise_of_vigil_four(sets, counts):
    setup = load(sets=sets)
    assert list(setup.game.edition(setup.data).usual_counts) == counts


def test_a_defeated_monster_is_in_the_void_before_the_row_is_refilled():
    assert arranged(row=["Oxipede"], center=[], power=3).take("Oxipede").row[0] == "Oxipede"


def test_the_row_is_refilled_before_the_reward():
    table = arranged(row=["Vault Lich"], deals=[SHARD, "Landtalker"], power=3).take("Vault Lich")
    assert table.options == ["Landtalker"]


def test_the_reward_comes_before_the_triggers_and_those_before_the_fate():
    table = arranged(
        hand=["Nightmare Sentinel"], deck=DECK, discard=[FILLER], row=["Lagoon Troll"], deals=[DARK], power=1
    )
    table.play("Nightmare Sentinel").take("Lagoon Troll")
    assert (table.honor, table.options) == (2, [FILLER, "Militia"])
    assert table.decline().options == [FILLER]


def test_an_acquired_card_and_its_triggers_come_before_the_fate():
    table = arranged(hand=["Anointed Askara"], row=["Landtalker"], under={0: [SHARD]}, deals=[DARK], runes=6)
    table.play("Anointed Askara").take("Landtalker")
    assert (table.asks, table.discard) == (Ask.MAY, [SHARD, "Landtalker"])
    assert table.accept().options == [SHARD]


def test_fates_resolve_in_order_of_arrival():
    deals = [SHARD, "Monk of the Lidless Eye", SHARD, "Spirit Merchant"]
    table = arranged(row=["Mephit", "Landtalker"], deals=deals, deck=DECK, power=3).take("Mephit")
    assert table.hand == []
    assert table.pick("Landtalker").options == ["Militia"]


def test_energy_is_not_spent_and_serves_any_number_of_cards():
    table = arranged(hand=["Blackwatch Vanquisher"] * 2, play=["Mosaic Horn"], row=["Oxipede"], energy=3)
    table.play("Blackwatch Vanquisher", "Blackwatch Vanquisher").use("Mosaic Horn").take("Oxipede")
    assert (table.gains, table.energy) == ((2, 5, 4), 3)


def test_energy_resets_at_end_of_turn():
    table = arranged(play=["Mosaic Horn"], energy=3)
    assert [table.end_turn().energy, table.end_turn().energy, table.usable("Mosaic Horn")] == [0, 0, []]


def test_energy_resets_before_an_extra_turn():
    table = arranged(play=["Tablet of Time's Dawn"], energy=3).use("Tablet of Time's Dawn").end_turn()
    assert (table.decider, table.energy) == (0, 0)


def test_a_hero_checks_energy_once_when_played():
    table = arranged(hand=["Leotan's Familiar", TRIBESMAN, "Nyxian Ritualist"])
    table.play("Leotan's Familiar", TRIBESMAN, "Nyxian Ritualist")
    assert (table.gains, table.hand) == ((2, 3, 0), [])


def test_a_monster_checks_energy_when_its_reward_resolves():
    table = arranged(row=["Oxipede"] * 2, trophies=["Vault Sphinx"], power=6).take("Oxipede").use("Vault Sphinx")
    assert [table.honor, table.take("Oxipede").honor] == [2, 6]


def test_a_construct_is_open_for_the_rest_of_the_turn_and_once_for_each_copy():
    name = "Mosaic Horn"
    table = arranged(play=[name], hand=["Nyxian Ritualist", "Militia", name]).play("Nyxian Ritualist", "Militia", name)
    assert (table.use(name).use(name).runes, table.usable(name)) == (4, [])


def test_per_energy_reads_the_counter_when_the_clause_resolves():
    name = "Illiya the Demonborn"
    table = arranged(hand=[name, SHARD, name], energy=1)
    assert [table.play(card).power for card in (name, SHARD, name)] == [5, 5, 11]


def test_a_trophy_is_used_only_in_its_owners_turn():
    table = arranged(others=[{"trophies": ["Serpent Siren"]}])
    assert table.usable("Serpent Siren") == []
    assert table.end_turn().use("Serpent Siren").energy == 1


def test_a_cost_limit_means_the_printed_cost():
    table = arranged(hand=["Raven Siren", "Lifebound Muse"], row=["Flytrap Witch"], energy=1).play("Raven Siren")
    assert table.price("Flytrap Witch") == 4
    assert table.play("Lifebound Muse").options == ["Heavy Infantry", "Mystic"]


def test_a_discount_stops_at_no_cost():
    table = arranged(hand=["Raven Siren"], energy=5).play("Raven Siren")
    assert (table.price("Mystic"), table.take("Mystic").runes) == (0, 1)


def test_treasure_is_dealt_onto_until_another_card_lands_and_the_stack_is_one_slot():
    table = arranged(row=["Oxipede"], deals=[SHARD, SHARD, SHARD, "Landtalker", SHARD], power=3).take("Oxipede")
    assert (table.row, table.under(0)) == (["Landtalker", *[FILLER] * 5], [SHARD] * 3)


def test_an_event_does_not_end_a_stack():
    table = arranged(row=["Oxipede"], deals=[SHARD, "Ogo Rising", SHARD, "Landtalker"], power=3).take("Oxipede")
    assert (table.row[0], table.under(0), table.event) == ("Landtalker", [SHARD] * 2, "Ogo Rising")


@pytest.mark.parametrize("free", [False, True])
@pytest.mark.parametrize(("name", "kept"), [("Landtalker", ["Landtalker"]), ("Oxipede", []), ("Vault Sphinx", [])])
def test_taking_the_top_card_free_or_paid_sends_its_treasure_to_the_discard(name, kept, free):
    under = {0: [SHARD, DARK], 1: [SHARD]}
    table = arranged(hand=["Adayu, the Chosen"], row=[name], under=under, deals=[SHARD], runes=6, power=4)
    table = table.play("Adayu, the Chosen").pick(name) if free else table.take(name)
    assert (table.discard, table.under(0), table.under(1)) == ([DARK, SHARD, *kept], [SHARD], [SHARD])


def test_treasure_goes_to_the_discard_even_if_the_top_card_goes_elsewhere():
    name = "Cetra, Weaver of Stars"
    table = arranged(hand=[name], row=["Landtalker"], under={0: [SHARD]}).play(name).pick("Landtalker")
    assert (table.deck, table.discard) == (["Landtalker"], [SHARD])


def test_treasure_is_in_the_discard_before_the_reward():
    assert arranged(row=["Phasefiend"], under={0: [SHARD]}, power=2).take("Phasefiend").options == [SHARD]


def test_banishing_the_top_card_leaves_the_treasure_under_its_replacement():
    name = "Seer of the Forked Path"
    deals = [SHARD, "Loamspeaker Druid"]
    table = arranged(hand=[name], row=["Oxipede"], under={0: [DARK]}, deals=deals, discard=["Militia"] * 2).play(name)
    assert table.options == [*[FILLER] * 5, "Oxipede"]
    table.pick("Oxipede")
    assert (table.void, table.under(0), table.asks) == (["Oxipede"], [DARK, SHARD], Ask.ACTION)
    assert table.game.pool == 60 + 20


def test_treasure_cannot_be_taken_by_itself_as_a_card_of_the_row():
    table = arranged(hand=["Adayu, the Chosen"], under={0: [SHARD]}).play("Adayu, the Chosen")
    assert table.options == [FILLER] * 6


@pytest.mark.parametrize("name", [SHARD, DARK, STARTER])
def test_treasure_is_played_like_a_hero_but_is_none_and_scores_nothing(name):
    table = arranged(hand=[name, "Twofold Askara"], deck=["Militia"] * 6).play(name, "Twofold Askara")
    assert (table.asks, table.score()) == (Ask.ACTION, 2)
    assert name in table.end_turn().discard


def test_treasure_is_not_the_turns_first_hero():
    table = arranged(event="Ogo Rising", hand=[SHARD, "Militia"], play=["Snapdragon"])
    assert [table.play(SHARD).honor, table.play("Militia").honor] == [0, 1]


def test_unite_needs_a_hero_and_not_just_a_card_of_the_faction():
    assert arranged(hand=["Mosaic Horn", "Granger", "Ogo Demontrap"]).play("Mosaic Horn", "Granger").honor == 1


def test_a_fate_happens_once_and_after_its_stack_is_complete():
    deals = [SHARD, SHARD, "Loamspeaker Druid"]
    table = arranged(row=["Arha Initiate"], deals=deals, runes=1, hand=["Crystalline Monk"], under={1: [SHARD]})
    assert table.take("Arha Initiate").game.pool == 80
    table.play("Crystalline Monk").pick_at(0).pick("Loamspeaker Druid")
    assert (table.under(0), table.end_turn(2).game.pool) == ([SHARD] * 3, 80)


def test_each_dark_shard_has_its_own_fate_before_that_of_the_card_over_it():
    deals = [DARK, DARK, "Monk of the Lidless Eye"]
    table = arranged(row=["Oxipede"], deals=deals, power=3, deck=DECK, discard=["Apprentice"] * 3).take("Oxipede")
    assert (table.row[0], table.pick("Apprentice").hand) == ("Monk of the Lidless Eye", [])
    table.pick("Apprentice")
    assert (table.hand, table.discard, table.asks) == (["Militia", "Mystic"], ["Apprentice"], Ask.ACTION)


@pytest.mark.parametrize(("name", "void"), [(STARTER, []), (SHARD, [SHARD]), (DARK, [DARK])])
def test_a_banished_starting_shard_leaves_the_game_and_others_go_to_the_void(name, void):
    table = arranged(hand=["Void Initiate", name]).play("Void Initiate").pick(name)
    assert (table.void, table.hand) == (void, [])


def test_treasure_with_no_card_left_to_cover_it_stays_in_its_slot():
    table = arranged(row=["Landtalker"], center=[], void=[SHARD], runes=6).take("Landtalker")
    assert (table.row[0], table.under(0), table.asks) == (None, [SHARD], Ask.ACTION)


def test_a_transformed_hero_is_playable_at_once_and_stays_transformed():
    table = arranged(hand=[TRIBESMAN], energy=2).play(TRIBESMAN, CHIEFTAIN)
    assert table.runes == 3
    table.end_turn(2)
    assert (table.hand, table.score(), table.census()[TRIBESMAN]) == ([CHIEFTAIN], 3, 0)


def test_a_hero_transforms_only_when_it_is_played():
    table = arranged(hand=[TRIBESMAN, SHARD], row=[TRIBESMAN], energy=2, runes=2).play(SHARD).take(TRIBESMAN)
    assert (table.hand, table.discard) == ([TRIBESMAN], [TRIBESMAN])


def test_transforming_leaves_a_copy_that_was_played_earlier():
    table = arranged(hand=[TRIBESMAN, SHARD, TRIBESMAN], energy=1).play(TRIBESMAN, SHARD, TRIBESMAN)
    assert (table.hand, table.played, table.score()) == ([CHIEFTAIN], [SHARD, TRIBESMAN], 3 + 1)


@pytest.mark.parametrize(
    ("copier", "runes"), [("Twofold Askara", 1), ("Reality Sculptor", 1), ("Ulu, Askara Prince", 2)]
)
def test_a_copy_of_a_played_hero_has_its_ordinary_effect_whatever_the_energy(copier, runes):
    table = arranged(hand=[copier], played=[TRIBESMAN], energy=4).play(copier).pick(TRIBESMAN)
    assert (table.runes, table.hand, table.played) == (runes, [], [TRIBESMAN, copier])


def test_a_copy_of_a_hero_in_the_row_transforms_nothing():
    toric, tarik = "Toric, Devoted Disciple", "Tarik, the Trickster"
    table = arranged(hand=[toric], row=[TRIBESMAN, tarik], energy=3, power=6).play(toric).pick(TRIBESMAN)
    table.take(tarik).pick(TRIBESMAN)
    assert (table.runes, table.hand, table.played, table.row[0]) == (2, [], [toric], TRIBESMAN)


@pytest.mark.parametrize("order", [("Granger", TRIBESMAN), (TRIBESMAN, "Granger")])
@pytest.mark.parametrize(("options", "honor"), [({}, 1), ({"changes": "rules.transforming_is_playing=true"}, 2)])
def test_the_play_that_transforms_is_not_playing_a_hero_unless_switched(order, options, honor):
    table = arranged(hand=order, energy=2, **options).play(*order)
    assert (table.honor, table.hand) == (honor, [CHIEFTAIN])
    assert table.play(CHIEFTAIN).honor == 2


@pytest.mark.parametrize(
    ("options", "void"), [({}, []), ({"changes": "rules.banished_transformed_leave=false"}, [CHIEFTAIN])]
)
def test_a_banished_transformed_card_leaves_the_game_unless_switched(options, void):
    table = arranged(hand=[TRIBESMAN, "Void Initiate"], energy=2, **options).play(TRIBESMAN, "Void Initiate")
    assert (table.pick(CHIEFTAIN).void, table.score()) == (void, 1)


@pytest.mark.parametrize(("hero", "zone"), [("Aaron, the Godslayer", "row"), ("Sadranis, Dark Emissary", "void")])
def test_erabus_transforms_however_he_is_defeated(hero, zone):
    name = "Erabus, the Exiled"
    table = arranged(hand=[hero], power=6, **{zone: [name]}).play(hero).pick(name)
    assert (table.hand, table.honor, table.census()[name]) == (["Erabus, Son of Nyx"], 0, 0)


def test_a_loop_ends_at_the_cap_on_actions():
    table = arranged(hand=["Dream Machine"], play=["Dream Machine"], discard=["Yolocryx, the Guardian"])
    for _ in range(table.setup.data.rules.max_actions + 1):
        if table.asks == Ask.GAME_OVER:
            break
        table.answer(table.legal_moves()[-1 if table.asks == Ask.MAY else 0])
    assert (table.asks, table.game.turn.number, bool(table.game.capped)) == (Ask.GAME_OVER, 1, True)
