"""A scenario for each card of Valley of the Ancients. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_TWELVE, FILLER, Dealt, Table, prepared

arranged = partial(Table, sets=ALL_TWELVE)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SUPPLY = ["Heavy Infantry", "Mystic"]
LIFE, DEATH, IMMORTALITY = "Temple of Life", "Temple of Death", "Temple of Immortality"
AUGUR, KEEPER, FIST, ASKARA = "Ominous Augur", "Keeper of Secrets", "Fist of the Dragon", "Flanking Askara"
ISLA, ASALAS, RANDALL = "Isla, Serene Prodigy", "Asalas, the Impaler", "Randall, Umbral Sage"
TYRANYX, DIRGE, IMPS = "Tyranyx, the Pillager", "Deranged Dirge", "Hellfrost Imps"
KANZIR, HURRAS, IKU = "Kan'zir, the Ravager", "Hurras, Sea's Fury", "Iku, Valley Tyrant"
PREY = "Tidestalker"  # a monster with no more to it than 4 honor for 3 power
SHARD = "Energy Shard"
ENLIGHTENED, LIFEBOUND, MECHANA, VOID = range(4)  # the branches of a choice of faction


def test_deck_totals():
    data, totals = prepared(sets="vota")[0].data, Counter()
    for card in data.pile("center"):
        totals[card.faction] += card.copies
    assert totals == {"enlightened": 18, "lifebound": 18, "mechana": 18, "void": 18, "none": 27}
    assert len(data.pile("center")) == 48
    assert {card.name: card.copies for card in data.pile("temple")} == {LIFE: 1, DEATH: 1, IMMORTALITY: 1}


# Heroes.

# The discard pile, then runes, power and honor, cards drawn, and life and death keystones.
HEROES = [
    ("Blind Seer", ["Militia"], (0, 0, 0), 1, (0, 0)),
    ("Blind Seer", [], (0, 0, 0), 1, (1, 0)),
    (ASKARA, [], (0, 0, 0), 1, (0, 0)),
    ("Ancient Stag", [], (0, 0, 3), 0, (0, 0)),
    ("Cheerful Consort", [], (0, 0, 1), 1, (0, 0)),
    ("Alosyan Guide", [], (0, 0, 3), 0, (0, 0)),
    ("Sirewood Elder", [], (2, 0, 0), 0, (0, 0)),
    ("Burial Guardian", [], (2, 0, 0), 0, (0, 0)),
    ("Qadim Stalker", [], (2, 2, 0), 0, (0, 0)),
    ("Caretaker Zahral", [], (3, 0, 0), 0, (0, 0)),
    (ASALAS, [], (2, 0, 0), 0, (0, 0)),
    ("Resourceful Trader", [], (0, 0, 0), 1, (0, 0)),
    ("Brother Marius", [], (1, 0, 0), 0, (0, 0)),
    ("Excavator Pilot", [], (2, 0, 0), 0, (0, 0)),
    ("Salvagemaster Mila", [], (4, 0, 0), 0, (0, 0)),
    ("Shadowridge Scout", ["Landtalker"], (0, 2, 0), 0, (0, 0)),
    ("Shadowridge Scout", ["Demon Slayer"], (0, 2, 0), 0, (0, 1)),
    ("Spiteful Gladiator", ["Militia"], (0, 2, 0), 0, (0, 0)),
    ("Spiteful Gladiator", ["Muramasa", "Demon Slayer"], (0, 4, 0), 0, (0, 0)),
    ("Soulsnare Hunter", [], (0, 2, 0), 0, (0, 0)),
    ("Endbringer Jora", [], (0, 3, 0), 0, (0, 0)),
]


@about(*(row[0] for row in HEROES))
@pytest.mark.parametrize(("name", "discard", "gains", "draws", "keystones"), HEROES)
def test_plain_hero(name, discard, gains, draws, keystones):
    table = arranged(hand=[name], deck=DECK, discard=discard).play(name)
    assert (table.gains, table.hand, table.keystones) == (gains, DECK[:draws], keystones)
    assert (table.played, table.asks) == ([name], Ask.ACTION)


@about("Blind Seer")
def test_blind_seer_draws_first_so_a_reshuffle_turns_serenity_on():
    assert arranged(hand=["Blind Seer"], discard=DECK).play("Blind Seer").keystones == (1, 0)


@about(AUGUR)
@pytest.mark.parametrize(
    ("before", "hand", "after"), [([], ["Snapdragon"], []), (["Militia"], [], ["Militia", "Snapdragon"])]
)
def test_augur_acquires_up_to_five_runes_and_to_hand_with_serenity(before, hand, after):
    row = ["Snapdragon", "Landtalker", PREY, "Isha, the Pursuer"]  # Isha costs 1 rune and 6 power
    table = arranged(hand=[AUGUR], row=row, discard=before).play(AUGUR)
    assert table.options == ["Heavy Infantry", "Isha, the Pursuer", "Mystic", "Snapdragon"]
    assert (table.pick("Snapdragon").hand, table.discard, table.asks) == (hand, after, Ask.ACTION)


@about(AUGUR)
def test_augur_tests_serenity_before_acquiring():
    table = arranged(hand=[AUGUR], row=["Snapdragon"], under={0: [SHARD]}).play(AUGUR).pick("Snapdragon")
    assert (table.hand, table.discard, table.asks) == (["Snapdragon"], [SHARD], Ask.ACTION)


@about("Jubilant Monk")
@pytest.mark.parametrize(
    ("deck", "draws"),
    [
        (["Apprentice", "Mystic"], 1),
        (["Mystic", "Heavy Infantry", "Sacred Pot", "Timestream Seer", "Landtalker", "Mystic"], 5),
        (["Mystic", "Blind Seer"], 2),
        ([], 0),
    ],
)
def test_jubilant_monk_draws_on_after_each_supply_hero_or_enlightened_card(deck, draws):
    table = arranged(hand=["Jubilant Monk"], deck=deck).play("Jubilant Monk")
    assert (table.hand, table.asks) == (sorted(deck[:draws]), Ask.ACTION)


@about(KEEPER)
def test_keeper_must_trade_a_card_in_hand_for_a_supply_hero():
    table = arranged(hand=[KEEPER, "Militia"], discard=["Apprentice"]).play(KEEPER)
    assert (len(table.legal_moves()), table.pick("Militia").options) == (1, SUPPLY)
    assert (table.pick("Mystic").hand, table.asks) == (["Mystic"], Ask.ACTION)
    assert arranged(hand=[KEEPER]).play(KEEPER).asks == Ask.ACTION


@about(KEEPER)
@pytest.mark.parametrize("order", [SUPPLY, SUPPLY[::-1]])
@pytest.mark.parametrize("place", range(4))
def test_keeper_gives_one_death_keystone_once_both_supply_heroes_are_played(order, place):
    plays = [order[0], *order, *order]
    plays.insert(place, KEEPER)
    table, seen = arranged(hand=[*plays, "Militia"]), []
    for name in plays:
        if table.play(name).asks == Ask.PICK:
            table.pick("Militia").pick("Mystic")
        seen.append(table.keystones)
    assert seen == [(0, 0)] * 3 + [(0, 1)] * 3


@about(FIST)
@pytest.mark.parametrize(("dealt", "honor", "left"), [(IKU, 8, PREY), ("Landtalker", 0, "Landtalker")])
def test_fist_of_the_dragon_must_banish_from_the_row_and_defeats_a_monster_that_replaces_it(dealt, honor, left):
    table = arranged(hand=[FIST], deck=DECK, row=["Mephit"], deals=[dealt, PREY]).play(FIST)
    assert (len(table.legal_moves()), table.hand) == (6, ["Militia"])
    assert (table.pick("Mephit").honor, table.row[0], table.discard, table.asks) == (honor, left, [], Ask.ACTION)


@about(FIST)
@pytest.mark.parametrize(("first", "discard"), [(SHARD, [SHARD]), ("Ogo Rising", [])])
def test_fist_of_the_dragon_finds_the_replacement_after_a_treasure_or_an_event(first, discard):
    table = arranged(hand=[FIST], deals=[first, PREY]).play(FIST).pick(FILLER)
    assert (table.honor, table.discard) == (4, discard)


@about(ASKARA)
@pytest.mark.parametrize(("name", "gains"), [("Apprentice", (2, 0, 0)), ("Mystic", (4, 0, 0))])
def test_askara_copies_only_the_next_hero_costing_three_or_less_starters_included(name, gains):
    plays = [ASKARA, "Shadow Star", "Demon Slayer", name, "Militia"]
    assert arranged(hand=plays).play(*plays).gains == (gains[0], 3 + 1, 0)


@about(ASKARA)
def test_askara_compares_only_the_rune_part_of_a_dual_cost():
    assert arranged(hand=[ASKARA, "Isha, the Pursuer"]).play(ASKARA, "Isha, the Pursuer").power == 6


@about(ASKARA)
def test_two_askaras_both_copy_the_same_hero_and_an_unused_copy_lapses():
    assert arranged(hand=[ASKARA, ASKARA, "Mystic"]).play(ASKARA, ASKARA, "Mystic").runes == 6
    assert arranged(hand=[ASKARA], deck=["Mystic"] * 6).play(ASKARA).end_turn(2).play("Mystic").runes == 2


@about(ISLA)
def test_isla_acquires_from_the_row_and_shuffles_herself_and_the_discard_into_the_deck():
    table = arranged(hand=[ISLA], row=["Landtalker", PREY], deck=DECK, discard=["Muramasa"], played=["Militia"])
    assert table.play(ISLA).options == [*[FILLER] * 4, "Landtalker"]
    assert sorted(table.pick(FILLER).deck) == sorted([*DECK, "Muramasa", FILLER, ISLA])
    assert (table.discard, table.played, table.asks) == ([], ["Militia"], Ask.ACTION)


@about("Ancient Stag", "Sirewood Elder", "Qadim Stalker")
@pytest.mark.parametrize(
    ("name", "honor", "hand", "life"),
    [("Ancient Stag", 3, [], 1), ("Sirewood Elder", 0, ["Militia"], 0), ("Qadim Stalker", 2, [], 0)],
)
@pytest.mark.parametrize("place", [0, 2])
def test_unite_pays_once_before_or_after(name, honor, hand, life, place):
    plays = ["Landtalker"] * 2
    plays.insert(place, name)
    table = arranged(hand=plays, deck=DECK).play(*plays)
    assert (table.honor, table.hand, table.keystones) == (honor, hand, (life, 0))


@about("Alosyan Guide")
def test_alosyan_guide_is_acquired_to_hand_after_a_lifebound_hero():
    name = "Alosyan Guide"
    table = arranged(row=[name] * 2, hand=["Snapdragon", "Landtalker"], runes=3).play("Snapdragon").take(name)
    assert (table.hand, table.discard) == (["Landtalker"], [name])
    assert (table.play("Landtalker").take(name).hand, table.discard) == ([name], [name])


@about("Burial Guardian", "Resourceful Trader", "Soulsnare Hunter")
@pytest.mark.parametrize(
    ("name", "other", "target", "keystones"),
    [
        ("Burial Guardian", "Mystic", "Snapdragon", (0, 1)),
        ("Burial Guardian", FILLER, "Landtalker", (0, 1)),
        ("Resourceful Trader", "Mystic", "Snapdragon", (0, 1)),
        ("Soulsnare Hunter", "Cultist", PREY, (1, 0)),
    ],
)
def test_hero_gives_a_keystone_for_the_next_matching_card_only(name, other, target, keystones):
    table = arranged(hand=[name], row=[target] * 2, runes=20, power=6).play(name)
    assert [table.take(card).keystones for card in (other, target, target)] == [(0, 0), keystones, keystones]


@about("Caretaker Zahral")
@pytest.mark.parametrize("accepts", [True, False])
def test_zahral_may_put_only_the_next_hero_on_the_deck(accepts):
    table = arranged(hand=["Caretaker Zahral"], deck=DECK, runes=10).play("Caretaker Zahral").take(FILLER, "Mystic")
    table.accept() if accepts else table.decline()
    assert (table.take("Heavy Infantry").deck, table.asks) == (["Mystic"] * accepts + DECK, Ask.ACTION)


@about(ASALAS)
def test_asalas_gives_power_for_the_printed_cost_of_the_next_hero():
    table = arranged(hand=[ASALAS], row=["Landtalker"], event="Cetra's Trial", runes=14).play(ASALAS)
    assert [table.take(name).power for name in (FILLER, "Landtalker", "Mystic")] == [0, 6, 6]


@about(ASALAS)
def test_asalas_counts_only_the_rune_part_of_a_cost():
    table = arranged(hand=[ASALAS], row=["Marsh Ranger"], runes=1, power=3).play(ASALAS)
    assert table.take("Marsh Ranger").gains == (0, 3, 0)
    table = arranged(hand=[ASALAS], dreamscape=["Reverie Muse"], insight=3).play(ASALAS)
    assert table.buy_dream("Reverie Muse").power == 0


@about("Brother Marius")
@pytest.mark.parametrize(
    ("play", "factions"), [([FILLER, FILLER, "Muramasa"], 2), (["Genesis Capsule", "Vigil's Resolve", "Sacred Pot"], 3)]
)
def test_marius_gives_a_rune_for_each_faction_among_constructs(play, factions):
    assert arranged(hand=["Brother Marius"], play=play).play("Brother Marius").runes == 1 + factions


@about("Excavator Pilot")
def test_excavator_pilot_gives_a_life_keystone_with_two_constructs_and_temples_are_none():
    name = "Excavator Pilot"
    table = arranged(hand=[name, name, FILLER], play=["Muramasa"], temples=[LIFE, DEATH])
    assert [table.play(card).keystones for card in (name, FILLER, name)] == [(0, 0), (0, 0), (1, 0)]


@about("Salvagemaster Mila")
def test_mila_may_put_each_construct_into_play_in_this_turn():
    table = arranged(hand=["Salvagemaster Mila"], row=["Muramasa", "Sacred Pot"], deck=["Mystic"] * 5, runes=22)
    table.play("Salvagemaster Mila").take("Muramasa").accept().take(FILLER).decline().take("Mystic", FILLER).accept()
    assert (table.in_play, table.discard) == ([FILLER, "Muramasa"], [FILLER, "Mystic"])
    assert table.end_turn(2).play("Mystic").take("Sacred Pot").asks == Ask.ACTION


@about("Excavation Sentry", "Silenced Prophet")
@pytest.mark.parametrize(("name", "power", "draws"), [("Excavation Sentry", 2, 0), ("Silenced Prophet", 0, 1)])
def test_hero_discards_the_top_of_the_deck_and_may_banish_it_or_another(name, power, draws):
    def played(**piles):
        table = arranged(hand=[name, "Muramasa"], **piles).play(name)
        return table.pick(table.options[0]) if len(table.legal_moves()) == 1 else table

    table = played(deck=DECK, discard=[FILLER])
    assert (table.power, table.options) == (power, sorted([*DECK[: draws + 1], "Muramasa", FILLER]))
    assert (table.pick(DECK[draws]).discard, table.deck, table.asks) == ([FILLER], DECK[draws + 1 :], Ask.ACTION)
    table = played(deck=DECK[:draws], discard=[FILLER] * 3).decline()
    assert (table.deck, table.discard) == ([FILLER] * 2, [FILLER])


@about("Endbringer Jora")
def test_jora_gives_runes_for_each_later_row_defeat_in_this_turn():
    table = arranged(hand=["Endbringer Jora"], row=[PREY] * 4, deck=["Demon Slayer"] * 5, power=8)
    table.take(PREY).play("Endbringer Jora")
    assert [table.take(name).runes for name in ("Cultist", PREY, PREY)] == [0, 2, 4]
    assert table.end_turn(2).play("Demon Slayer").take(PREY).runes == 0


@about(RANDALL)
def test_randall_discards_the_deck_and_must_take_a_void_card_from_the_discard():
    table = arranged(hand=[RANDALL], deck=["Militia", "Muramasa"], discard=["Demon Slayer", "Mystic"]).play(RANDALL)
    assert (table.options, len(table.legal_moves())) == (["Demon Slayer", "Muramasa"], 2)
    assert (table.pick("Muramasa").hand, table.deck, table.power) == (["Muramasa"], [], 3)
    assert table.discard == ["Demon Slayer", "Militia", "Mystic"]


# Constructs.


@about("Sacred Pot")
def test_sacred_pot_draws_once_while_the_discard_is_empty():
    name = "Sacred Pot"
    table = arranged(play=[name], hand=["Void Initiate"], discard=["Apprentice"], deck=DECK)
    assert table.usable(name) == []
    assert (table.play("Void Initiate").pick("Apprentice").use(name).hand, table.usable(name)) == (["Militia"], [])


@about("Beacon of the Lost")
def test_beacon_gives_power_once_with_echo():
    name = "Beacon of the Lost"
    table = arranged(play=[name], row=["Shadow Star"], discard=["Militia"], runes=3)
    assert table.usable(name) == []
    assert (table.take("Shadow Star").use(name).power, table.usable(name)) == (1, [])


@about("Templar Outpost")
def test_templar_outpost_defeats_one_row_monster_costing_four_or_less():
    name = "Templar Outpost"
    table = arranged(play=[name], row=["Sadistic Giant", "Wind Tyrant", PREY]).use(name)
    assert table.options == ["Sadistic Giant", PREY]
    assert (table.pick("Sadistic Giant").gains, table.usable(name)) == ((0, 0, 5), [])


@about("Pathfinder's Totem")
def test_pathfinders_totem_gives_a_rune_once_after_a_lifebound_hero():
    name = "Pathfinder's Totem"
    table = arranged(hand=[name, "Militia", "Alosyan Guide"]).play(name, "Militia")
    assert table.usable(name) == []
    assert (table.play("Alosyan Guide").use(name).runes, table.usable(name)) == (1, [])


# Gains and cards drawn.
MACHINES = {
    "Forgemaster's Suit": ((0, 0, 1), []),
    "Stormsmith Anvil": ((1, 0, 0), []),
    "Siegemaster's Ram": ((0, 2, 0), []),
    "K-YL3 Repairbot": ((0, 0, 0), ["Militia"]),
}


@about(*MACHINES)
@pytest.mark.parametrize("name", MACHINES)
def test_machine_pays_once_for_a_mechana_construct_played_itself_included(name):
    table = arranged(hand=[name], deck=DECK).play(name)
    assert (table.gains, table.hand) == MACHINES[name]
    table = arranged(play=[name], hand=["Muramasa", FILLER, FILLER], deck=DECK, others=[{"temples": [LIFE]}])
    assert (table.play("Muramasa").gains, table.hand, table.usable(name)) == ((0, 0, 0), [FILLER] * 2, [])
    assert (table.play(FILLER, FILLER).gains, table.hand) == MACHINES[name]


@about(*MACHINES)
@pytest.mark.parametrize("name", MACHINES)
def test_machine_can_be_used_with_a_temple_but_pays_once_in_all(name):
    table = arranged(play=[name], hand=[FILLER], deck=DECK, life=1).use(LIFE).use(name).play(FILLER)
    assert (table.gains, table.hand, table.usable(name)) == (*MACHINES[name], [])
    table = arranged(play=[name], hand=[FILLER], deck=DECK, temples=[IMMORTALITY]).play(FILLER)
    assert (table.gains, table.hand, table.usable(name)) == (*MACHINES[name], [])


@about(TYRANYX)
@pytest.mark.parametrize("runes", [0, 3, 7])
def test_tyranyx_is_bought_with_any_mix_of_runes_and_power(runes):
    assert not arranged(row=[TYRANYX], runes=runes // 2, power=6 - runes // 2).can_take(TYRANYX)
    table = arranged(row=[TYRANYX], runes=runes, power=7 - runes).take(TYRANYX)
    assert (table.gains, table.discard) == ((0, 0, 0), [TYRANYX])


@about(TYRANYX)
def test_tyranyx_in_play_lets_power_pay_for_mechana_constructs_only():
    table = arranged(hand=[TYRANYX], row=["Muramasa", "Reactor Monk"], runes=2, power=6)
    assert not table.can_take(FILLER)
    table.play(TYRANYX)
    assert [table.can_take(name) for name in ("Muramasa", "Reactor Monk", "Mystic")] == [False] * 3
    assert table.take(FILLER).gains == (0, 0, 0)


@about("Reckless Excavator")
@pytest.mark.parametrize(("branch", "keystones"), [(0, (1, 0)), (1, (0, 1))])
def test_reckless_excavator_gives_either_keystone_for_one_mechana_construct_in_a_turn(branch, keystones):
    name = "Reckless Excavator"
    table = arranged(hand=[name, FILLER]).play(name).choose(branch).play(FILLER)
    assert (table.keystones, table.asks) == (keystones, Ask.ACTION)
    table = arranged(play=[name], hand=["Muramasa", FILLER], temples=[LIFE]).play("Muramasa")
    assert (table.usable(name), table.play(FILLER).choose(branch).keystones) == ([], keystones)


@about(DIRGE)
@pytest.mark.parametrize("twin", [[], [DIRGE]])
def test_dirge_gives_power_and_is_destroyed_to_banish_a_card_other_than_itself(twin):
    table = arranged(play=[DIRGE], hand=["Militia"], discard=["Apprentice", *twin]).use(DIRGE)
    assert (table.power, table.use(DIRGE).options) == (1, ["Apprentice", *twin, "Militia"])
    assert (table.pick("Apprentice").discard, table.in_play, table.asks) == ([DIRGE, *twin], [], Ask.ACTION)


# Monsters.

# The cost, then runes, power and honor, and keystones.
MONSTERS = [
    ("Crypt Lurker", 4, (0, 0, 3), (0, 1)),
    ("Starved Abomination", 4, (0, 0, 3), (1, 0)),
    ("Mutated Scavenger", 6, (5, 0, 4), (0, 0)),
    (HURRAS, 7, (0, 0, 4), (1, 1)),
    (IKU, 10, (0, 0, 8), (0, 0)),
]


@about(*(row[0] for row in MONSTERS))
@pytest.mark.parametrize(("name", "cost", "gains", "keystones"), MONSTERS)
def test_plain_monster(name, cost, gains, keystones):
    table = arranged(row=[name], power=cost).take(name)
    assert (table.gains, table.keystones, table.void, table.asks) == (gains, keystones, [name], Ask.ACTION)


@about("Cavern Horror")
def test_cavern_horror_may_shuffle_the_discard_but_not_the_played_cards_into_the_deck():
    name = "Cavern Horror"
    table = arranged(row=[name] * 2, power=4, deck=DECK, discard=[FILLER], played=["Landtalker"])
    assert (table.take(name).decline().deck, table.discard) == (DECK, [FILLER])
    assert (sorted(table.take(name).accept().deck), table.discard) == (sorted([*DECK, FILLER]), [])
    assert (table.played, table.gains) == (["Landtalker"], (0, 0, 2))


@about(IMPS)
def test_imps_may_defeat_other_imps_in_a_chain_that_includes_refills():
    table = arranged(row=[IMPS, IMPS, PREY], deals=[FILLER, IMPS], power=3).take(IMPS)
    assert table.options == [IMPS]
    assert (table.pick(IMPS).pick(IMPS).gains, table.void, table.asks) == ((0, 0, 6), [IMPS] * 3, Ask.ACTION)
    assert arranged(row=[IMPS] * 2, power=3).take(IMPS).decline().honor == 2


@about("Death's Widow")
@pytest.mark.parametrize(("second", "draws"), [({"play": [FILLER]}, 0), ({"temples": [LIFE]}, 1)])
def test_deaths_widow_draws_for_each_opponent_who_has_no_construct_to_destroy(second, draws):
    name, first = "Death's Widow", {"play": ["Muramasa", "Snapdragon"]}
    table = arranged(row=[name], power=4, deck=DECK, others=[first, second | {"deck": DECK}]).take(name)
    assert (table.decider, len(table.legal_moves())) == (1, 2)
    if table.pick("Muramasa").asks == Ask.PICK:
        table.pick(FILLER)
    assert (table.hand, table.pile(Zone.PLAY, 1), table.pile(Zone.HAND, 2)) == (DECK[:draws], ["Snapdragon"], [])
    assert arranged(row=[name], power=4, deck=DECK, players=3).take(name).hand == DECK[:2]
    assert (table.honor, table.temples_of(2)) == (2, second.get("temples", []))


def grave_golem(*others):
    table = arranged(row=["Grave Golem"], power=5, others=others).take("Grave Golem")
    while table.decider != 0:
        table.pick(table.options[0])
    return table


@about("Grave Golem")
def test_grave_golem_copies_one_hero_that_opponents_discard_from_their_decks():
    table = grave_golem({"deck": ["Landtalker", "Militia"], "discard": ["Mystic"]}, {"discard": ["Demon Slayer"]})
    assert table.options == ["Demon Slayer", "Landtalker"]
    assert (table.pick("Landtalker").gains, table.asks) == ((3, 0, 4), Ask.ACTION)
    assert (table.pile(Zone.DISCARD, 1), table.pile(Zone.DECK, 1)) == (["Mystic", "Landtalker"], ["Militia"])


@about("Grave Golem")
def test_grave_golem_copies_nothing_if_no_hero_is_turned_up():
    table = grave_golem({"deck": ["Muramasa"], "discard": ["Mystic"]})
    assert (table.gains, table.asks) == ((0, 0, 4), Ask.ACTION)


@about("Iku's Minions")
def test_ikus_minions_may_banish_from_hand_or_discard():
    name = "Iku's Minions"
    table = arranged(row=[name] * 2, power=10, hand=["Militia"], discard=["Apprentice"])
    assert table.take(name).decline().take(name).options == ["Apprentice", "Militia"]
    assert (table.pick("Apprentice").discard, table.gains, table.asks) == ([], (0, 0, 8), Ask.ACTION)


@about(IKU, "Iku's Minions")
def test_iku_costs_two_less_for_each_temple_and_his_minions_for_any():
    table = arranged(row=[IKU, "Iku's Minions"], life=2, death=1, others=[{"temples": [DEATH]}])
    prices = [(table.price(IKU), table.price("Iku's Minions"))]
    prices += [(table.use(temple).price(IKU), table.price("Iku's Minions")) for temple in (LIFE, LIFE, DEATH)]
    assert prices == [(10, 5), (8, 3), (6, 3), (4, 3)]
    assert table.end_turn().price(IKU) == 10


@about(IKU, "Iku's Minions")
def test_a_cost_limit_ignores_the_discount_for_temples():
    table = arranged(row=[IKU, "Iku's Minions"], hand=["Arha Templar"], temples=[LIFE, DEATH, IMMORTALITY])
    assert table.play("Arha Templar").options == ["Cultist", "Fanatic"]


@about(KANZIR)
def test_kanzir_frees_opponents_temples_and_destroys_their_constructs():
    others = [{"temples": [DEATH], "play": [FILLER, "Muramasa"]}, {"temples": [IMMORTALITY]}]
    table = arranged(row=[KANZIR], power=6, temples=[LIFE], play=[FILLER], others=others).take(KANZIR)
    while table.asks == Ask.PICK:
        table.pick(table.options[0])
    assert [table.temples_of(seat) for seat in range(3)] == [[LIFE], [], []]
    assert [table.score(seat) for seat in range(3)] == [5 + 5 + 8, 8 + 4, 0]
    assert (table.in_play, sorted(table.pile(Zone.DISCARD, 1))) == ([FILLER], [FILLER, "Muramasa"])


@about(KANZIR, "Death's Widow")
def test_a_partner_keeps_their_temples_and_is_no_opponent_for_deaths_widow():
    others = [{"temples": [DEATH]}, {"temples": [LIFE]}]
    table = arranged(mode="team", row=[KANZIR, "Death's Widow"], power=10, deck=DECK, others=others)
    assert (table.take(KANZIR, "Death's Widow").temples_of(1), table.temples_of(2)) == ([], [LIFE])
    assert table.hand == DECK[:2]


# Temples and keystones.


def test_temples_start_unclaimed_and_in_no_pile():
    setup, packed = prepared(sets="vota")
    dealt = Dealt(setup, packed=packed)
    assert [player.temples for player in dealt.game.players[:2]] == [0, 0]
    assert not {LIFE, DEATH, IMMORTALITY} & dealt.census().keys()


@about(LIFE, DEATH)
@pytest.mark.parametrize(("name", "keystone", "other"), [(LIFE, "life", DEATH), (DEATH, "death", LIFE)])
@pytest.mark.parametrize("held", [True, False])
def test_a_keystone_takes_its_temple_unclaimed_or_from_an_opponent_and_does_no_more(name, keystone, other, held):
    table = arranged(hand=["Militia"], others=[{"temples": [name] * held + [IMMORTALITY]}], **{keystone: 1})
    assert (table.usable(other), table.usable(IMMORTALITY)) == ([], [])
    assert (table.use(name).temples, table.temples_of(1), table.keystones) == ([name], [IMMORTALITY], (0, 0))
    assert (table.score(), table.score(1), table.gains, table.game.pool) == (5, 10, (0, 0, 0), 60)
    assert (table.asks, table.usable(name), table.in_play + table.discard) == (Ask.ACTION, [], [])


@about(LIFE, IMMORTALITY)
def test_further_life_keystones_give_two_runes_each_and_take_immortality():
    table = arranged(life=3, others=[{"temples": [IMMORTALITY]}])
    assert [(table.use(LIFE).runes, table.score(), table.score(1)) for _ in range(3)] == [
        (0, 5, 10),
        (2, 15, 0),
        (4, 15, 0),
    ]


@about(DEATH)
def test_the_holder_of_death_takes_immortality_and_may_banish_for_each_keystone():
    table = arranged(temples=[DEATH], death=2, hand=["Militia"], discard=["Apprentice"])
    assert table.use(DEATH).decline().temples == [DEATH, IMMORTALITY]
    assert table.use(DEATH).options == ["Apprentice", "Militia"]
    assert (table.pick("Militia").hand, table.score(), table.keystones) == ([], 15, (0, 0))


def test_keystones_lapse_with_the_turn_and_temples_stay():
    table = arranged(life=2, death=1).use(LIFE)
    assert [table.end_turn().keystones for _ in range(2)] == [(0, 0)] * 2
    assert (table.temples, table.usable(LIFE), table.usable(DEATH)) == ([LIFE], [], [])


def test_keystones_do_not_carry_into_an_extra_turn():
    table = arranged(life=1, play=["Tablet of Time's Dawn"]).use("Tablet of Time's Dawn").end_turn()
    assert (table.decider, table.keystones) == (0, (0, 0))


def test_a_temple_scores_for_whoever_holds_it_at_the_end():
    table = arranged(temples=[LIFE, IMMORTALITY], pool=0, others=[{"hand": ["Blind Seer"]}]).end_turn()
    table.play("Blind Seer").use(LIFE).end_turn()
    assert (table.asks, table.score(), table.score(1)) == (Ask.GAME_OVER, 10, 5 + 1)


def test_temples_cannot_be_destroyed_as_constructs():
    table = arranged(row=["Corrosive Widow"], power=4, others=[{"temples": [LIFE]}]).take("Corrosive Widow")
    assert (table.temples_of(1), table.asks) == ([LIFE], Ask.ACTION)


def immortal(faction, **given):
    return arranged(temples=[IMMORTALITY], **given).use(IMMORTALITY).choose(faction)


@about(IMMORTALITY)
@pytest.mark.parametrize(
    ("faction", "bought", "dealt", "free"),
    [
        (ENLIGHTENED, "Blind Seer", "Sacred Pot", True),
        (LIFEBOUND, "Landtalker", "Timestream Seer", True),
        (MECHANA, "Reactor Monk", FILLER, True),
        (VOID, "Deathbound Druid", "Muramasa", True),
        (VOID, "Landtalker", "Snapdragon", False),
        (VOID, "Landtalker", "Muramasa", False),
        (VOID, "Demon Slayer", "Snapdragon", False),
        (VOID, "Demon Slayer", "Wild Riftdrake", False),
    ],
)
def test_immortality_acquires_the_replacement_if_both_cards_have_the_named_faction(faction, bought, dealt, free):
    table = immortal(faction, row=[bought], deals=[dealt, PREY], runes=6).take(bought)
    assert (table.discard, table.row[0]) == (sorted([bought, *[dealt] * free]), PREY if free else dealt)
    assert (table.asks, table.usable(IMMORTALITY)) == (Ask.ACTION, [])


@about(IMMORTALITY)
def test_immortality_chains_and_works_for_each_acquisition_of_the_turn():
    deals = ["Muramasa", "Shadow Star", PREY, "Voidthirster", PREY]
    table = immortal(VOID, row=["Demon Slayer"] * 2, deals=deals, runes=8).take("Demon Slayer", "Demon Slayer")
    assert table.discard == ["Demon Slayer", "Demon Slayer", "Muramasa", "Shadow Star", "Voidthirster"]


@about(IMMORTALITY)
def test_immortality_ignores_a_defeat():
    table = immortal(VOID, row=["Wild Riftdrake"], deals=["Muramasa"], power=5).take("Wild Riftdrake")
    assert (table.row[0], table.discard) == ("Muramasa", [])


@about(IMMORTALITY)
def test_the_named_faction_lapses_with_the_turn():
    table = immortal(MECHANA, deck=["Mystic"] * 5).end_turn()
    assert table.usable(IMMORTALITY) == []
    assert table.end_turn().play(*["Mystic"] * 4).take(FILLER).discard == [FILLER]
    assert table.usable(IMMORTALITY)


@about(IMMORTALITY)
def test_immortality_can_be_used_in_the_turn_it_is_taken():
    assert arranged(life=2).use(LIFE).use(LIFE).usable(IMMORTALITY)


@about(IMMORTALITY)
def test_immortality_and_a_rally_take_one_replacement_between_them():
    table = immortal(VOID, row=["Undaunted Scout"], deals=["Muramasa", PREY], runes=3).take("Undaunted Scout")
    assert (table.discard, table.row[0]) == (["Muramasa", "Undaunted Scout"], PREY)


@about(IMMORTALITY)
def test_immortality_finds_the_replacement_over_a_treasure():
    table = immortal(VOID, row=["Demon Slayer"], deals=[SHARD, "Muramasa"], runes=4).take("Demon Slayer")
    assert table.discard == ["Demon Slayer", SHARD, "Muramasa"]


# Echo and Serenity.


def test_echo_sees_a_card_bought_but_not_one_played_and_never_looks_later():
    name = "Spiteful Gladiator"
    table = arranged(hand=[name] * 3, row=["Shadow Star"], void=["Muramasa"], runes=3)
    assert [table.play(name).power, table.play(name).power, table.take("Shadow Star").power] == [2, 4, 4]
    assert table.play(name).power == 8


@pytest.mark.parametrize(("discarded", "power"), [("Deathbound Druid", 4), ("Deathfinder", 4), (PREY, 2)])
def test_echo_is_met_by_any_card_with_the_void_faction(discarded, power):
    assert arranged(hand=["Spiteful Gladiator"], discard=[discarded]).play("Spiteful Gladiator").power == power


def test_serenity_is_lost_by_a_card_bought_but_not_by_one_played_and_never_looks_later():
    table = arranged(hand=["Mystic", "Blind Seer", "Blind Seer", "Void Initiate"], deck=DECK)
    assert table.play("Mystic", "Blind Seer").keystones == (1, 0)
    table.take("Heavy Infantry").play("Blind Seer", "Void Initiate").pick("Heavy Infantry")
    assert (table.discard, table.keystones) == ([], (1, 0))


def test_a_monster_sent_to_the_discard_ends_serenity():
    table = arranged(row=["Nom Tribe Gremlin"], power=1, others=[{"play": ["Sacred Pot"], "deck": DECK}])
    assert table.take("Nom Tribe Gremlin").pick_at(1).end_turn().usable("Sacred Pot") == []
