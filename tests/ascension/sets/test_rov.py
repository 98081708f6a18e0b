"""A scenario for each card of Rise of Vigil. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_SIX, FILLER, Table, load

arranged = partial(Table, sets=ALL_SIX)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SHARD, DARK, STARTER = "Energy Shard", "Dark Energy Shard", "Energy Shard (starter)"
OZIAH, ULU, ORAS = "Oziah, Judge of Logos", "Ulu, Askara Prince", "Oras, the Redeemer"
TERRUS = "Terrus, Paragon of Strife"


def turned_up(*deals, **given):
    """Buys a card that does nothing, so that these are dealt to its slot."""
    return arranged(row=["Arha Initiate"], runes=1, deals=list(deals), **given).take("Arha Initiate")


def test_deck_totals():
    data = load(sets="rov").data
    totals = Counter()
    for card in data.pile("center"):
        totals[card.kind if card.faction == "none" else card.faction] += card.copies
    assert totals == {"enlightened": 18, "lifebound": 18, "mechana": 18, "void": 18, "monster": 28, "treasure": 30}
    assert (len(data.pile("center")), data.pile("transformed")) == (47, [])


# The energy beforehand, then runes, power, honor, cards drawn and energy gained.
HEROES = [
    (SHARD, 0, 0, 0, 0, 1, 1),
    (STARTER, 2, 0, 0, 0, 1, 1),
    ("Monk of the Lidless Eye", 0, 0, 0, 0, 2, 0),
    ("Leotan's Familiar", 0, 1, 0, 0, 0, 0),
    ("Leotan's Familiar", 1, 1, 0, 2, 0, 0),
    ("Loamspeaker Druid", 0, 3, 0, 0, 0, 0),
    ("Runic Honiskrot", 2, 2, 0, 0, 0, 0),
    ("Runic Honiskrot", 3, 2, 2, 0, 0, 0),
    ("Starcaller Leotan", 0, 0, 0, 4, 0, 0),
    ("Starcaller Leotan", 3, 0, 0, 7, 0, 0),
    ("Blackwatch Vanquisher", 2, 0, 2, 0, 0, 0),
    ("Blackwatch Vanquisher", 3, 0, 4, 0, 0, 0),
    ("Illiya the Demonborn", 0, 0, 4, 0, 0, 0),
    ("Illiya the Demonborn", 3, 0, 7, 0, 0, 0),
    ("Nyxian Spiritcaster", 1, 0, 0, 0, 1, 3),
]
# The power that it takes and the energy, then runes, honor and cards drawn.
MONSTERS = [
    ("Deviant Fiend", 5, 0, 0, 3, 0),
    ("Deviant Fiend", 5, 4, 0, 7, 0),
    ("Lagoon Troll", 3, 0, 0, 2, 1),
    ("Raging Ursine", 3, 1, 0, 3, 0),
    ("Raging Ursine", 3, 2, 2, 3, 0),
    ("Twisted Tyrant", 6, 2, 0, 6, 0),
    ("Twisted Tyrant", 6, 3, 0, 6, 3),
]
# The threshold, then runes, power and honor with two mechana constructs in play, this one included.
MECHANA = {"Foresight Monacle": (4, 2, 0, 0), "Zeta Arsenal": (3, 0, 2, 0), "Reactor Shrine": (2, 0, 0, 2)}


@about(*(row[0] for row in HEROES))
@pytest.mark.parametrize(("name", "energy", "runes", "power", "honor", "draws", "gained"), HEROES)
def test_plain_hero_or_treasure(name, energy, runes, power, honor, draws, gained):
    table = arranged(hand=[name], deck=DECK, energy=energy).play(name)
    assert (table.gains, table.hand, table.energy) == ((runes, power, honor), sorted(DECK[:draws]), energy + gained)
    assert (table.played, table.asks) == ([name], Ask.ACTION)


@about(*(row[0] for row in MONSTERS))
@pytest.mark.parametrize(("name", "cost", "energy", "runes", "honor", "draws"), MONSTERS)
def test_plain_monster(name, cost, energy, runes, honor, draws):
    assert not arranged(row=[name], power=cost - 1, energy=energy).can_take(name)
    table = arranged(row=[name], power=cost, energy=energy, deck=DECK).take(name)
    assert (table.gains, table.hand, table.void) == ((runes, 0, honor), sorted(DECK[:draws]), [name])


@about(*MECHANA)
@pytest.mark.parametrize("name", MECHANA)
def test_energized_construct_counts_mechana_constructs_once_in_a_turn(name):
    threshold, *gains = MECHANA[name]
    table = arranged(hand=[SHARD], play=[name, "Burrower Mark II", "Shadow Star"], energy=threshold - 1)
    assert table.usable(name) == []
    table.play(SHARD).use(name)
    assert (table.gains, table.usable(name)) == (tuple(gains), [])


@about("Monastic Tutor")
@pytest.mark.parametrize("choice", ["Mystic", "Heavy Infantry"])
@pytest.mark.parametrize(("energy", "zone"), [(0, Zone.DISCARD), (1, Zone.HAND)])
def test_monastic_tutor_acquires_from_the_supply_and_to_hand_when_energized(choice, energy, zone):
    table = arranged(hand=["Monastic Tutor"], row=["Arha Initiate"], energy=energy).play("Monastic Tutor")
    assert table.options == ["Heavy Infantry", "Mystic"]
    table.pick(choice)
    assert (table.pile(zone), table.hand + table.discard, table.asks) == ([choice], [choice], Ask.ACTION)


@about("Monk of the Lidless Eye")
@pytest.mark.parametrize("treasure", [0, 1, 2])
def test_fate_of_monk_of_the_lidless_eye_draws_everyone_a_card_for_each_treasure(treasure):
    table = turned_up(*[SHARD] * treasure, "Monk of the Lidless Eye", deck=DECK, others=[{"deck": DECK}])
    assert table.hand == sorted(table.pile(Zone.HAND, 1)) == sorted(DECK[:treasure])


@about(OZIAH)
def test_oziah_is_free_in_the_row_at_seven_energy():
    table = arranged(row=[OZIAH], hand=[SHARD], energy=6, runes=3)
    assert (table.price(OZIAH), table.can_take(OZIAH)) == (9, False)
    table.play(SHARD).take(OZIAH)
    assert (table.runes, table.energy, table.discard) == (3, 7, [OZIAH])


@about(OZIAH)
def test_oziah_is_not_free_for_the_next_player():
    assert arranged(row=[OZIAH], energy=7).end_turn().price(OZIAH) == 9


@about(OZIAH)
@pytest.mark.parametrize("order", [("Raging Ursine", "Twisted Tyrant"), ("Twisted Tyrant", "Raging Ursine")])
def test_oziah_defeats_the_monsters_of_the_row_in_any_order_and_not_their_replacements(order):
    row = ["Raging Ursine", "Arha Initiate", "Twisted Tyrant"]
    table = arranged(hand=[OZIAH], row=row, deals=["Lagoon Troll"] * 2).play(OZIAH)
    assert table.options == sorted(order)
    assert table.pick(order[0]).options == [order[1]]
    table.pick(order[1])
    assert (table.asks, table.honor, table.row[:3]) == (Ask.ACTION, 9, ["Lagoon Troll", row[1], "Lagoon Troll"])


@about(OZIAH)
def test_oziah_spares_the_replacement_of_a_monster_that_a_reward_banished():
    table = arranged(hand=[OZIAH], row=["Mephit", "Twisted Tyrant"], deals=[FILLER, "Lagoon Troll"])
    table.play(OZIAH).pick("Mephit").pick("Twisted Tyrant")
    assert (table.asks, table.honor, table.row[1]) == (Ask.ACTION, 2, "Lagoon Troll")


@about("Reality Sculptor")
def test_reality_sculptor_copies_another_played_hero_costing_three_or_less():
    played = ["Mystic", "Demon Slayer", SHARD, "Apprentice"]
    table = arranged(hand=["Reality Sculptor"], played=played).play("Reality Sculptor")
    assert table.options == ["Apprentice", "Mystic"]
    assert table.pick("Mystic").gains == (2, 0, 0)


@about("Reality Sculptor")
def test_reality_sculptor_never_copies_itself():
    table = arranged(hand=["Reality Sculptor"]).play("Reality Sculptor")
    assert (table.asks, table.gains) == (Ask.ACTION, (0, 0, 0))


@about("Reality Sculptor")
def test_reality_sculptor_copies_directly_what_a_second_reality_sculptor_could():
    table = arranged(hand=["Reality Sculptor"], played=["Reality Sculptor", "Mystic"]).play("Reality Sculptor")
    assert table.options == ["Mystic"]


@about("Righteous Templar")
@pytest.mark.parametrize(("energy", "dearer"), [(2, []), (3, ["Deviant Fiend", "Herald of Doom"])])
def test_righteous_templar_defeats_a_monster_costing_four_or_any_when_energized(energy, dearer):
    row = ["Vault Sphinx", "Deviant Fiend", "Herald of Doom"]
    table = arranged(hand=["Righteous Templar"], row=row, energy=energy).play("Righteous Templar")
    assert table.options == sorted(["Cultist", "Fanatic", "Vault Sphinx", *dearer])
    table.pick("Vault Sphinx")
    assert (table.gains, table.trophies, table.asks) == ((0, 0, 2), ["Vault Sphinx"], Ask.ACTION)


@about("Tablet of the Dreamer")
@pytest.mark.parametrize(("choice", "honor", "discard"), [(FILLER, 0, [FILLER]), ("Deviant Fiend", 7, [])])
def test_tablet_of_the_dreamer_takes_one_row_card_in_a_turn_at_four_energy(choice, honor, discard):
    name = "Tablet of the Dreamer"
    assert arranged(play=[name], energy=3).usable(name) == []
    table = arranged(play=[name], energy=4, row=["Deviant Fiend"]).use(name)
    assert table.options == ["Deviant Fiend", *[FILLER] * 5]
    table.pick(choice)
    assert (table.gains, table.discard, table.usable(name)) == ((0, 0, honor), discard, [])


@about("Temporal Eye")
def test_temporal_eye_draws_as_it_enters_play_and_does_nothing_alone():
    table = arranged(hand=["Temporal Eye"], deck=DECK, others=[{"play": ["Temporal Eye"]}]).play("Temporal Eye")
    assert (table.hand, table.in_play, table.usable("Temporal Eye")) == (["Militia"], ["Temporal Eye"], [])


@about("Temporal Eye")
def test_two_temporal_eyes_may_be_banished_for_an_extra_turn():
    eye = "Temporal Eye"
    assert arranged(play=[eye] * 2).end_turn().decider == 1
    table = arranged(play=[eye] * 3).use(eye).pick(eye)
    assert (table.in_play, table.void, table.usable(eye), table.score()) == ([eye], [eye] * 2, [], 1)
    assert [table.end_turn().decider, table.end_turn().decider] == [0, 1]


@about("Truth Seeker")
def test_truth_seeker_draws_and_need_not_banish():
    table = arranged(hand=["Truth Seeker"], deck=DECK, row=["Oxipede"], power=3, deals=[SHARD]).take("Oxipede")
    table.play("Truth Seeker").decline()
    assert (table.hand, table.void, table.discard, table.under(0)) == (["Militia"], ["Oxipede"], [], [SHARD])


@about("Truth Seeker")
@pytest.mark.parametrize(
    ("deals", "acquired", "left"),
    [
        ([], [], [DARK]),
        ([SHARD], [SHARD], [DARK]),
        ([SHARD, SHARD], [SHARD], [DARK, SHARD]),
        (["Void Rising", SHARD], [], [DARK, SHARD]),
    ],
)
def test_truth_seeker_acquires_only_the_first_card_of_the_refill_if_it_is_treasure(deals, acquired, left):
    table = arranged(hand=["Truth Seeker"], row=["Oxipede"], under={0: [DARK]}, deals=[*deals, FILLER])
    table.play("Truth Seeker").pick("Oxipede")
    assert (table.void, table.honor, table.discard, table.under(0)) == (["Oxipede"], 0, acquired, left)


@about(ULU)
@pytest.mark.parametrize(("energy", "power"), [(1, 4), (2, 8)])
def test_ulu_copies_a_played_hero_and_the_same_again_when_energized(energy, power):
    table = arranged(hand=[ULU], played=["Emri, One with the Void", "Mystic", SHARD], energy=energy).play(ULU)
    assert table.options == ["Emri, One with the Void", "Mystic"]
    table.pick("Emri, One with the Void")
    assert (table.gains, table.asks) == ((0, power, 0), Ask.ACTION)


@about(ULU)
def test_ulu_is_not_energized_by_the_energy_that_it_copies():
    table = arranged(hand=[ULU], played=["Nyxian Spiritcaster"], deck=DECK).play(ULU).pick("Nyxian Spiritcaster")
    assert (table.energy, table.hand) == (3, ["Militia"])


@about(ULU)
def test_ulu_copies_the_same_hero_again_after_a_copy_that_picked_a_card():
    table = arranged(hand=[ULU, "Militia", "Mystic"], played=["Darkwalker"], energy=2).play(ULU)
    table.pick("Darkwalker").pick("Mystic").pick("Militia")
    assert (table.gains, table.hand) == ((0, 4, 0), [])


@about(ULU)
def test_ulu_with_no_hero_to_copy_does_nothing():
    table = arranged(hand=[ULU], energy=2).play(ULU)
    assert (table.gains, table.asks) == ((0, 0, 0), Ask.ACTION)


@about(ULU)
@pytest.mark.parametrize("copier", ["Twofold Askara", "Toric, Devoted Disciple"])
def test_ulu_cannot_be_copied(copier):
    table = arranged(hand=[copier], played=[ULU, "Landtalker"], row=[ULU, "Landtalker"]).play(copier)
    assert table.options == ["Landtalker"]


@about("Beacon Shaman")
@pytest.mark.parametrize(("deck", "honor"), [([SHARD], 3), ([STARTER], 3), ([DARK], 3), (["Mystic"], 0), ([], 0)])
def test_beacon_shaman_gains_honor_if_it_draws_treasure(deck, honor):
    table = arranged(hand=["Beacon Shaman", SHARD], deck=deck).play("Beacon Shaman")
    assert (table.hand, table.honor) == (sorted([SHARD, *deck]), honor)


@about("Lifebound Muse")
@pytest.mark.parametrize(("energy", "dearer"), [(1, []), (2, ["Flytrap Witch", OZIAH])])
def test_lifebound_muse_acquires_a_hero_costing_four_or_any_when_energized(energy, dearer):
    row = ["Demon Slayer", "Flytrap Witch", OZIAH, "Shadow Star"]
    table = arranged(hand=["Lifebound Muse"], row=row, energy=energy).play("Lifebound Muse")
    assert table.options == sorted(["Demon Slayer", "Heavy Infantry", "Mystic", *dearer])
    assert (table.pick("Demon Slayer").discard, table.asks) == (["Demon Slayer"], Ask.ACTION)


@about("Loamspeaker Druid")
@pytest.mark.parametrize(("treasure", "pool", "after"), [(0, 60, 60), (1, 60, 70), (2, 1, 21)])
def test_fate_of_loamspeaker_druid_adds_ten_to_the_pool_for_each_treasure(treasure, pool, after):
    table = turned_up(*[SHARD] * treasure, "Loamspeaker Druid", pool=pool)
    assert (table.game.pool, table.gains) == (after, (0, 0, 0))


@about("Loamspeaker Druid")
def test_loamspeaker_druid_adds_nothing_to_an_empty_pool():
    table = turned_up(SHARD, "Loamspeaker Druid", pool=0)
    assert (table.game.pool, table.end_turn(2).asks) == (0, Ask.GAME_OVER)


@about("Ogo Demontrap")
def test_ogo_demontrap_gives_power_and_apart_from_that_honor_at_four_energy():
    name = "Ogo Demontrap"
    table = arranged(play=[name], hand=[SHARD], energy=3).use(name)
    assert (table.gains, table.usable(name)) == ((0, 1, 0), [])
    table.play(SHARD).use(name)
    assert (table.gains, table.usable(name)) == ((0, 1, 3), [])


@about(ORAS)
def test_oras_gives_the_printed_honor_of_each_hero_then_acquired_from_the_row():
    row = ["Arha Initiate", "Landtalker", "Shadow Star", "Demon Slayer", "Wolf Shaman"]
    table = arranged(hand=[ORAS, "Lifebound Muse"], row=row, runes=9).take("Arha Initiate").play(ORAS)
    assert table.gains == (12, 0, 0)
    assert table.take("Shadow Star", "Mystic").honor == 0
    assert table.take("Landtalker").honor == 3
    assert table.play("Lifebound Muse").pick("Demon Slayer").honor == 5


@about(ORAS)
def test_oras_lasts_for_the_turn_only():
    table = arranged(hand=[ORAS], deck=["Apprentice"] * 5, row=["Arha Initiate"]).play(ORAS).end_turn(2)
    assert table.play("Apprentice").take("Arha Initiate").honor == 0


@about("Wildcall Staff")
def test_wildcall_staff_cheapens_the_first_card_over_treasure_acquired_in_each_turn():
    row = ["Landtalker", "Muramasa", "Oxipede", "Demon Slayer"]
    under = {slot: [SHARD] for slot in range(3)}
    table = arranged(play=["Wildcall Staff"], row=row, under=under, runes=8, power=3)
    assert [table.price(name) for name in row] == [4, 5, 3, 4]
    table.take("Demon Slayer", "Oxipede", "Landtalker")
    assert (table.runes, table.price("Muramasa")) == (0, 7)
    assert [table.end_turn().price("Muramasa"), table.end_turn().price("Muramasa")] == [7, 5]


@about("Wildcall Staff")
def test_wildcall_staffs_add_up_and_stop_at_no_cost():
    row = ["Landtalker", "Arha Initiate"]
    table = arranged(play=["Wildcall Staff"] * 2, row=row, under={0: [SHARD], 1: [SHARD]})
    assert [table.price(name) for name in row] == [2, 0]
    assert table.take("Arha Initiate").runes == 0


@about("Cognition Courier")
@pytest.mark.parametrize("energy", [0, 3])
def test_cognition_courier_cheapens_the_next_construct_by_the_energy_when_it_was_played(energy):
    table = arranged(hand=["Cognition Courier", SHARD], row=["Muramasa", "Arha Initiate"], energy=energy, runes=6)
    table.play("Cognition Courier", SHARD).take("Arha Initiate")
    assert (table.runes, table.price("Muramasa"), table.price("Mystic")) == (7, 7 - energy, 3)
    assert (table.take("Muramasa").runes, table.price(FILLER)) == (energy, 8)


@about("Magnet Monk")
@pytest.mark.parametrize(("play", "energy"), [([], 0), (["Shadow Star", "Muramasa"], 1), (["Muramasa", FILLER], 2)])
def test_magnet_monk_gives_energy_for_each_faction_of_construct(play, energy):
    table = arranged(hand=["Magnet Monk"], play=play, others=[{"play": ["Snapdragon"]}]).play("Magnet Monk")
    assert (table.gains, table.energy) == ((0, 2, 0), energy)


@about("Omnicron")
def test_omnicron_gives_energy_for_each_mechana_construct_once_in_a_turn():
    table = arranged(hand=["Omnicron"], play=[FILLER, "Shadow Star"]).play("Omnicron").use("Omnicron")
    assert (table.energy, table.usable("Omnicron"), len(table.row)) == (2, [], 6)


@about("Omnicron")
@pytest.mark.parametrize(("treasure", "extra"), [(0, []), (1, ["Landtalker"]), (2, ["Landtalker"])])
def test_fate_of_omnicron_adds_one_slot_if_it_covers_treasure(treasure, extra):
    assert turned_up(*[SHARD] * treasure, "Omnicron", "Landtalker").row == ["Omnicron", *[FILLER] * 5, *extra]


@about("Omnicron")
def test_the_seventh_slot_is_refilled_and_outlasts_omnicron():
    deals = [SHARD, "Omnicron", "Landtalker", FILLER, "Demon Slayer"]
    table = arranged(row=["Arha Initiate"], runes=14, deals=deals).take("Arha Initiate", "Omnicron", "Landtalker")
    assert table.end_turn(2).row == [*[FILLER] * 6, "Demon Slayer"]


@about("Omnicron")
def test_a_second_fate_of_omnicron_replaces_the_seventh_card_and_voids_its_treasure():
    deals = [SHARD, "Omnicron", SHARD, "Landtalker", SHARD, "Omnicron", "Demon Slayer"]
    table = arranged(row=["Arha Initiate"] * 2, runes=2, deals=deals).take("Arha Initiate", "Arha Initiate")
    assert (table.row[6:], table.under(6), table.void) == (["Demon Slayer"], [], [SHARD, "Landtalker"])


@about("Portabillet")
def test_portabillet_draws_for_one_mechana_construct_in_a_turn_itself_included():
    assert arranged(hand=["Portabillet", FILLER], deck=DECK).play("Portabillet", FILLER).hand == ["Militia"]
    table = arranged(play=["Portabillet"], hand=["Shadow Star", FILLER], deck=DECK)
    assert table.play("Shadow Star").hand == [FILLER]
    assert table.play(FILLER).hand == ["Militia"]


@about("Portabillet")
def test_portabillet_draws_once_more_at_five_energy():
    assert arranged(play=["Portabillet"], energy=4).usable("Portabillet") == []
    table = arranged(hand=["Portabillet"], energy=5, deck=DECK).play("Portabillet").use("Portabillet")
    assert (table.hand, table.usable("Portabillet")) == (["Militia", "Mystic"], [])


@about("Prototype CH32")
def test_prototype_needs_energy_and_a_mechana_construct():
    table = arranged(play=["Prototype CH32"], hand=[SHARD], row=["Shadow Star"], runes=11).take(FILLER)
    assert table.asks == Ask.ACTION
    table.play(SHARD).take("Shadow Star")
    assert (table.asks, table.in_play) == (Ask.ACTION, ["Prototype CH32"])


@about("Prototype CH32")
def test_prototype_may_put_one_acquired_mechana_construct_into_play():
    table = arranged(play=["Prototype CH32"], row=["Portabillet"], energy=1, runes=21, deck=DECK)
    table.take(FILLER).decline().take("Portabillet").accept().take(FILLER)
    assert (table.in_play, table.discard) == (["Portabillet", "Prototype CH32"], [FILLER] * 2)
    assert (table.hand, table.asks) == (["Militia"], Ask.ACTION)


@about("Skyrocket Drone")
@pytest.mark.parametrize(("play", "runes"), [([], 1), (["Shadow Star"], 2), (["Shadow Star", FILLER], 2)])
def test_skyrocket_drone_gives_a_further_rune_with_a_construct(play, runes):
    table = arranged(hand=["Skyrocket Drone"], play=play, others=[{"play": [FILLER]}])
    assert table.play("Skyrocket Drone").gains == (runes, 0, 0)


@about("Darkwalker")
def test_darkwalker_without_energy_only_gives_power():
    table = arranged(hand=["Darkwalker", "Militia"]).play("Darkwalker")
    assert (table.gains, table.asks) == ((0, 2, 0), Ask.ACTION)


@about("Darkwalker", "Spirit Merchant")
@pytest.mark.parametrize(("name", "before", "power"), [("Darkwalker", 1, 2), ("Spirit Merchant", 0, 0)])
def test_hero_may_banish_one_card_from_hand_or_discard(name, before, power):
    def played():
        return arranged(hand=[name, "Militia"], discard=["Apprentice"], energy=before).play(name)

    table = played()
    assert (table.options, table.gains, table.energy) == (["Apprentice", "Militia"], (0, power, 0), 1)
    assert (table.pick("Apprentice").discard, table.asks) == ([], Ask.ACTION)
    table = played().decline()
    assert (table.hand, table.discard) == (["Militia"], ["Apprentice"])


@about("Spirit Merchant")
def test_fate_of_spirit_merchant_lets_everyone_banish_a_card_for_each_treasure():
    theirs = {"hand": ["Militia"], "discard": ["Apprentice"] * 2}
    assert turned_up("Spirit Merchant", others=[theirs]).asks == Ask.ACTION
    table = turned_up(SHARD, SHARD, "Spirit Merchant", hand=["Mystic"], others=[theirs])
    assert (table.decider, table.options) == (0, ["Arha Initiate", "Mystic"])
    table.pick("Mystic").decline()
    assert (table.decider, table.options) == (1, ["Apprentice", "Apprentice", "Militia"])
    table.pick("Militia").pick("Apprentice")
    assert (table.asks, table.hand, table.energy) == (Ask.ACTION, [], 0)
    assert (table.pile(Zone.HAND, 1), table.pile(Zone.DISCARD, 1)) == ([], ["Apprentice"])


@about("Tome of Erabus")
def test_tome_of_erabus_gives_energy_once_in_each_turn():
    name = "Tome of Erabus"
    table = arranged(hand=[name]).play(name).use(name)
    assert (table.energy, table.usable(name)) == (1, [])
    assert table.end_turn(2).use(name).energy == 1


@about("Treasure Hunter")
def test_treasure_hunter_cheapens_the_next_monster_over_treasure():
    row = ["Raging Ursine", "Deviant Fiend", "Oxipede", "Landtalker"]
    under = {slot: [SHARD] for slot in (0, 1, 3)}
    table = arranged(hand=["Treasure Hunter"], row=row, under=under, power=5).play("Treasure Hunter")
    assert (table.power, [table.price(name) for name in row]) == (7, [2, 4, 3, 6])
    table.take("Oxipede", "Cultist", "Raging Ursine")
    assert (table.power, table.price("Deviant Fiend")) == (0, 5)


@about("Voidfeeder")
def test_voidfeeder_gives_power_and_apart_from_that_may_banish_at_two_energy():
    name = "Voidfeeder"
    table = arranged(play=[name], hand=[SHARD], deck=DECK, discard=["Apprentice"], energy=1).use(name)
    assert (table.gains, table.usable(name)) == ((0, 1, 0), [])
    assert table.play(SHARD).use(name).options == ["Apprentice", "Militia"]
    assert (table.pick("Militia").hand, table.usable(name)) == ([], [])
    assert arranged(play=[name], hand=["Militia"], energy=2).use(name, 1).decline().hand == ["Militia"]


@about("Firestorm Effigy")
@pytest.mark.parametrize(("energy", "picks"), [(0, ["Militia"]), (1, ["Militia", "Apprentice"])])
def test_firestorm_effigy_may_banish_one_card_or_two_when_energized(energy, picks):
    name = "Firestorm Effigy"
    table = arranged(row=[name], power=4, energy=energy, hand=["Militia"], discard=["Apprentice"] * 2).take(name)
    for pick in picks:
        table.pick(pick)
    assert (table.gains, table.asks, len(table.hand + table.discard)) == ((0, 0, 3), Ask.ACTION, 3 - len(picks))
    table = arranged(row=[name], power=4, energy=energy, hand=["Militia"]).take(name)
    for _ in picks:
        table.decline()
    assert (table.hand, table.asks) == (["Militia"], Ask.ACTION)


@about("Herald of Doom")
@pytest.mark.parametrize(("choice", "honor", "discard"), [("Landtalker", 6, ["Landtalker"]), ("Oxipede", 10, [])])
def test_herald_of_doom_takes_one_row_card_below_seven_energy(choice, honor, discard):
    table = arranged(row=["Herald of Doom", "Oxipede"], deals=["Landtalker"], power=8, energy=6).take("Herald of Doom")
    assert table.options == [*[FILLER] * 4, "Landtalker", "Oxipede"]
    table.pick(choice)
    assert (table.gains, table.discard, table.asks) == ((0, 0, honor), discard, Ask.ACTION)


@about("Herald of Doom")
def test_herald_of_doom_takes_the_whole_row_at_seven_energy_and_not_the_replacements():
    deals = ["Landtalker", *["Lagoon Troll"] * 6]
    table = arranged(row=["Herald of Doom", "Oxipede"], under={2: [SHARD]}, deals=deals, power=8, energy=7)
    table.take("Herald of Doom")
    for name in [FILLER, "Oxipede", "Landtalker", *[FILLER] * 3]:
        assert "Lagoon Troll" not in table.options
        table.pick(name)
    assert (table.asks, table.honor, table.row) == (Ask.ACTION, 10, ["Lagoon Troll"] * 6)
    assert table.discard == [SHARD, *[FILLER] * 4, "Landtalker"]


@about("Mordant Widow")
def test_mordant_widow_destroys_a_construct_of_each_opponent_at_the_players_choice():
    others = [{"play": ["Muramasa", "Shadow Star"]}, {"play": ["Snapdragon", FILLER]}]
    table = arranged(row=["Mordant Widow"], power=5, play=["Everbloom"], others=others).take("Mordant Widow")
    assert (table.decider, table.options) == (0, ["Muramasa", "Shadow Star"])
    assert (table.pick("Muramasa").decider, table.options) == (0, [FILLER, "Snapdragon"])
    table.pick(FILLER)
    assert [table.pile(Zone.DISCARD, seat) for seat in range(3)] == [[], ["Muramasa"], [FILLER]]
    assert (table.gains, table.asks) == ((0, 0, 4), Ask.ACTION)


@about("Protean Sea Slug")
def test_protean_sea_slug_destroys_all_the_opponents_constructs():
    others = [{"play": ["Muramasa", "Shadow Star"]}, {"play": [FILLER]}]
    table = arranged(row=["Protean Sea Slug"], power=6, play=["Everbloom"], others=others).take("Protean Sea Slug")
    while table.asks == Ask.PICK:
        table.pick(table.options[0])
    assert [table.pile(Zone.PLAY, seat) for seat in range(3)] == [["Everbloom"], [], []]
    assert (table.gains, sorted(table.pile(Zone.DISCARD, 1))) == ((0, 0, 5), ["Muramasa", "Shadow Star"])


@about("Serpent Siren", "Vault Sphinx")
@pytest.mark.parametrize(("name", "cost", "honor", "energy"), [("Serpent Siren", 2, 1, 1), ("Vault Sphinx", 4, 2, 2)])
def test_trophy_is_kept_until_it_is_banished_for_energy(name, cost, honor, energy):
    table = arranged(row=[name], power=cost).take(name)
    assert (table.gains, table.energy, table.trophies, table.void) == ((0, 0, honor), 0, [name], [])
    table.end_turn(2).use(name)
    assert (table.energy, table.trophies, table.void, table.usable(name)) == (energy, [], [name], [])


@about(TERRUS)
def test_terrus_makes_each_opponent_discard_and_may_take_one_of_those_cards_for_good():
    others = [{"hand": ["Landtalker"] * 2}, {"hand": ["Mystic"], "discard": [FILLER]}]
    table = arranged(row=[TERRUS], power=7, others=others).take(TERRUS)
    assert (table.decider, table.options) == (0, ["Landtalker", "Mystic"])
    table.pick("Landtalker")
    assert (table.hand, table.asks, table.score(0), table.score(1)) == (["Landtalker"], Ask.ACTION, 5 + 3, 3)
    assert [table.pile(Zone.DISCARD, seat) for seat in (1, 2)] == [[], [FILLER, "Mystic"]]
    assert table.end_turn().hand == ["Landtalker"]


@about(TERRUS)
def test_terrus_need_not_take_a_card_and_cannot_take_an_earlier_discard():
    table = arranged(row=[TERRUS], power=7, others=[{"hand": ["Mystic"]}, {"discard": [FILLER]}]).take(TERRUS)
    assert table.options == ["Mystic"]
    assert (table.decline().hand, table.pile(Zone.DISCARD, 1)) == ([], ["Mystic"])


@about(TERRUS)
def test_terrus_discards_at_random():
    others = [{"hand": ["Mystic", "Militia"]}]
    tables = [arranged(row=[TERRUS], power=7, others=others, seed=seed).take(TERRUS) for seed in range(20)]
    assert {tuple(table.options) for table in tables} == {("Mystic",), ("Militia",)}
