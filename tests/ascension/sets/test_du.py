"""A scenario for each card of Darkness Unleashed. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_SIX, FILLER, Table, load

arranged = partial(Table, sets=ALL_SIX)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SHARD, DARK, STARTER = "Energy Shard", "Dark Energy Shard", "Energy Shard (starter)"
VEYA, MOKEN = "Veya, Handmaiden of Logos", "Moken, the Huntmaster"
TORIC, ASCENDANT = "Toric, Devoted Disciple", "Toric, Ascendant"
JAKEB, KING = "Jakeb, Cobra Shaman", "Jakeb, Cobra King"
AZERAX, CHOSEN = "Azerax of the Black Watch", "Azerax, Nyx's Chosen"
EXILED, SON = "Erabus, the Exiled", "Erabus, Son of Nyx"
MONOLITH, YOLOCRYX = "Yolothian Monolith", "Yolocryx, the Guardian"
DREDGER, DRONE = "Hedron Dredger", "Replication Drone"


def pick_all(table):
    """For compulsory picks whose order makes no difference."""
    while table.asks == Ask.PICK:
        table.pick(table.options[0])
    return table


def test_deck_totals():
    data = load(sets="du").data
    totals = Counter()
    for card in data.pile("center"):
        totals[card.name if card.kind == "treasure" else card.faction] += card.copies
    assert totals == {"enlightened": 11, "lifebound": 11, "mechana": 11, "void": 11, "none": 21, SHARD: 10, DARK: 10}
    assert sum(card.copies for card in data.pile("center") if card.kind == "monster") == 21
    assert sum(card.copies for card in data.pile("transformed")) == 13


# The energy beforehand, then runes, power, honor, cards drawn and energy gained.
HEROES = [
    (SHARD, 0, 0, 0, 0, 1, 1),
    (STARTER, 0, 0, 0, 0, 1, 1),
    (DARK, 1, 0, 0, 0, 1, 1),
    ("Gemcatcher Spirit", 1, 0, 0, 0, 1, 0),
    ("Otherworldly Guide", 2, 0, 0, 0, 2, 0),
    ("Dendris the Gladewyrm", 2, 2, 2, 2, 0, 0),
    ("Dendris the Gladewyrm", 3, 4, 4, 4, 0, 0),
    ("Gem-Eater Leprechaun", 0, 2, 0, 0, 0, 2),
    (MOKEN, 0, 0, 0, 5, 0, 0),
    ("Honiskrot Tribesman", 1, 1, 0, 0, 0, 0),
    ("Honiskrot Chieftain", 2, 3, 0, 0, 0, 0),
    (JAKEB, 3, 0, 0, 3, 0, 0),
    (KING, 4, 0, 0, 6, 0, 0),
    ("Scrap Scrabbler", 1, 1, 1, 0, 0, 0),
    ("Scrabbling Squad", 2, 2, 2, 0, 0, 0),
    ("Nyxian Ritualist", 0, 0, 3, 0, 0, 3),
    ("Voidsworn Warrior", 1, 0, 1, 0, 0, 0),
    ("Voidsworn Champion", 2, 0, 4, 0, 0, 0),
]
# The threshold, the other form and its printed honor.
FORMS = {
    "Gemcatcher Spirit": (2, "Otherworldly Guide", 3),
    TORIC: (4, ASCENDANT, 5),
    "Honiskrot Tribesman": (2, "Honiskrot Chieftain", 3),
    JAKEB: (4, KING, 5),
    "Scrap Scrabbler": (2, "Scrabbling Squad", 3),
    "Voidsworn Warrior": (2, "Voidsworn Champion", 3),
    AZERAX: (4, CHOSEN, 5),
}


@about(*(row[0] for row in HEROES))
@pytest.mark.parametrize(("name", "energy", "runes", "power", "honor", "draws", "gained"), HEROES)
def test_plain_hero_or_treasure(name, energy, runes, power, honor, draws, gained):
    table = arranged(hand=[name], deck=DECK, discard=["Militia"], energy=energy).play(name)
    assert (table.gains, table.hand, table.energy) == ((runes, power, honor), sorted(DECK[:draws]), energy + gained)
    assert (table.played, table.asks) == ([name], Ask.ACTION)


@about(*FORMS)
@pytest.mark.parametrize("name", FORMS)
def test_energized_hero_transforms_to_hand_and_skips_its_effect(name):
    energy, form, honor = FORMS[name]
    table = arranged(hand=[name], deck=["Militia"], discard=["Militia"], row=["Landtalker"], energy=energy).play(name)
    assert (table.hand, table.played, table.void, table.asks) == ([form], [], [], Ask.ACTION)
    assert (table.gains, table.score()) == ((0, 0, 0), honor)


@about("Mosaic Horn", "Riftwalker's Axe")
@pytest.mark.parametrize(("name", "gains"), [("Mosaic Horn", (2, 0, 0)), ("Riftwalker's Axe", (0, 2, 0))])
def test_construct_works_once_in_a_turn_at_two_energy(name, gains):
    table = arranged(hand=[name, SHARD], energy=1).play(name)
    assert table.usable(name) == []
    assert (table.play(SHARD).use(name).gains, table.usable(name)) == (gains, [])


@about(DARK)
def test_fate_of_dark_energy_shard_lets_everyone_banish_from_their_discard():
    theirs = {"hand": ["Mystic"], "discard": ["Apprentice", "Militia"]}
    table = arranged(row=["Oxipede"], power=3, deals=[DARK], hand=["Mystic"], discard=["Militia"], others=[theirs])
    assert (table.take("Oxipede").decider, table.options) == (0, ["Militia"])
    assert (table.decline().decider, table.options) == (1, ["Apprentice", "Militia"])
    table.pick("Militia")
    assert (table.discard, table.pile(Zone.DISCARD, 1)) == (["Militia"], ["Apprentice"])
    assert (table.asks, table.energy, table.under(0)) == (Ask.ACTION, 0, [DARK])


@about("Anointed Askara")
@pytest.mark.parametrize("name", ["Demon Slayer", "Snapdragon"])
def test_anointed_askara_draws_and_may_send_one_card_acquired_from_the_row_to_hand(name):
    row = [name, "Arha Initiate", "Void Initiate"]
    table = arranged(hand=["Anointed Askara"], deck=DECK, row=row, under={0: [SHARD]}, runes=10)
    table.play("Anointed Askara").take("Mystic", "Arha Initiate").decline().take(name).accept().take("Void Initiate")
    assert (table.hand, table.asks) == (sorted([name, "Militia"]), Ask.ACTION)
    assert table.discard == ["Arha Initiate", SHARD, "Mystic", "Void Initiate"]


@about("Anointed Askara")
def test_anointed_askara_lapses_with_the_turn():
    table = arranged(hand=["Anointed Askara"], deck=["Apprentice"] * 6, row=["Arha Initiate"]).play("Anointed Askara")
    assert table.end_turn(2).play("Apprentice").take("Arha Initiate").asks == Ask.ACTION


@about("Arha Mentor")
@pytest.mark.parametrize(("energy", "drawn"), [(1, []), (2, ["Militia"])])
def test_arha_mentor_draws_if_energized_and_may_trade_a_card_in_hand_for_a_supply_hero(energy, drawn):
    def played():
        table = arranged(hand=["Arha Mentor", "Apprentice"], deck=DECK, discard=[FILLER], energy=energy)
        return table.play("Arha Mentor")

    table = played()
    assert table.options == ["Apprentice", *drawn]
    assert table.pick("Apprentice").options == ["Heavy Infantry", "Mystic"]
    assert table.pick("Mystic").hand == [*drawn, "Mystic"]
    table = played().decline()
    assert (table.hand, table.asks) == (["Apprentice", *drawn], Ask.ACTION)


@about("Shardfinder Compass")
def test_shardfinder_compass_is_banished_to_acquire_all_the_treasure_in_the_row():
    name, row = "Shardfinder Compass", ["Oxipede", "Landtalker"]
    table = arranged(hand=[name], row=row, under={0: [SHARD, DARK], 1: [SHARD]}).play(name)
    assert (table.in_play, table.discard) == ([name], [])
    pick_all(table.use(name))
    assert (table.discard, table.in_play, table.void) == ([DARK, SHARD, SHARD], [], [name])
    assert (table.row[:2], table.under(0), table.under(1)) == (row, [], [])


@about("Valiant Ascetic")
def test_valiant_ascetic_may_banish_itself_to_defeat_a_monster_costing_five_or_less():
    name = "Valiant Ascetic"
    table = arranged(hand=[name] * 2, row=["Deviant Fiend", "Twisted Tyrant"]).play(name).decline()
    assert (table.played, table.asks) == ([name], Ask.ACTION)
    assert table.play(name).accept().options == ["Cultist", "Deviant Fiend", "Fanatic"]
    table.pick("Deviant Fiend")
    assert (table.honor, table.played, table.void) == (3, [name], ["Deviant Fiend", name])


@about(VEYA)
@pytest.mark.parametrize("first", [0, 1])
def test_veya_acquires_or_defeats_up_to_cost_six_and_may_do_both_when_energized(first):
    row = ["Landtalker", "Master Dhartha", "Twisted Tyrant", "Smoke Tyrant", "Shadow Star"]
    options = [["Heavy Infantry", "Landtalker", "Mystic"], ["Cultist", "Fanatic", "Twisted Tyrant"]]
    picks, results = ["Landtalker", "Twisted Tyrant"], [(["Landtalker"], 0), ([], 6)]

    def after_first(energy):
        table = arranged(hand=[VEYA], row=row, energy=energy).play(VEYA).choose(first)
        assert table.options == options[first]
        return table.pick(picks[first])

    for table in (after_first(1), after_first(2).decline()):
        assert ((table.discard, table.honor), table.asks) == (results[first], Ask.ACTION)
    table = after_first(2)
    assert table.options == options[1 - first]
    assert (table.pick(picks[1 - first]).discard, table.honor, table.asks) == (["Landtalker"], 6, Ask.ACTION)


@about(TORIC)
def test_toric_copies_a_hero_in_the_row_below_four_energy():
    table = arranged(hand=[TORIC], played=["Mystic"], row=["Illiya the Demonborn", "Oxipede"], energy=3).play(TORIC)
    assert table.options == ["Illiya the Demonborn"]
    table.pick("Illiya the Demonborn")
    assert (table.gains, table.row[0], table.played) == ((0, 7, 0), "Illiya the Demonborn", ["Mystic", TORIC])


@about(TORIC)
def test_toric_can_copy_a_hero_that_copies():
    table = arranged(hand=[TORIC], played=["Mystic"], row=["Reality Sculptor"]).play(TORIC)
    assert table.pick("Reality Sculptor").pick("Mystic").gains == (2, 0, 0)


@about(ASCENDANT)
def test_toric_ascendant_acquires_any_hero_to_hand():
    table = arranged(hand=[ASCENDANT], row=["Adayu, the Chosen"], under={0: [SHARD]}).play(ASCENDANT)
    assert table.options == ["Adayu, the Chosen", "Heavy Infantry", "Mystic"]
    assert (table.pick("Adayu, the Chosen").hand, table.discard) == (["Adayu, the Chosen"], [SHARD])


@about(MOKEN)
def test_moken_is_worth_one_for_each_treasure_owned():
    assert arranged(deck=[MOKEN], others=[{"deck": [SHARD]}]).score() == 0
    table = arranged(row=[MOKEN, "Oxipede"], under={1: [SHARD]}, hand=[STARTER], deck=[DARK], runes=7, power=3)
    assert table.take(MOKEN).score() == 2
    assert table.take("Oxipede").score() == 3 + 2


@about(MOKEN)
def test_moken_loses_worth_with_a_banished_treasure_and_all_when_banished():
    table = arranged(hand=["Void Initiate"] * 2, discard=[MOKEN, SHARD, SHARD])
    assert table.play("Void Initiate").pick(SHARD).score() == 2 + 1
    assert table.play("Void Initiate").pick(MOKEN).score() == 2


@about("Raven Siren")
@pytest.mark.parametrize("energy", [0, 2])
def test_raven_siren_cheapens_the_next_hero_by_the_energy_when_it_was_played(energy):
    table = arranged(hand=["Raven Siren", SHARD], row=["Landtalker", "Shadow Star"], energy=energy, runes=8)
    table.play("Raven Siren", SHARD).take("Shadow Star")
    assert (table.runes, table.price("Landtalker"), table.price("Mystic")) == (6, 6 - energy, 3 - energy)
    assert (table.take("Landtalker").runes, table.price("Mystic")) == (energy, 3)


@about(KING)
def test_cobra_king_doubles_later_honor_from_heroes_constructs_and_monsters():
    table = arranged(hand=["Lifebound Initiate", KING, MOKEN], play=["Everbloom"], row=["Oxipede"], power=5)
    assert table.play("Lifebound Initiate", KING).honor == 1 + 6
    assert table.play(MOKEN).use("Everbloom").take("Oxipede", "Cultist").honor == 7 + 2 * (5 + 1 + 2 + 1)
    assert table.game.pool == 60 - 25
    assert table.end_turn(2).use("Everbloom").honor == 26


@about(KING)
def test_a_second_doubling_is_not_fourfold():
    table = arranged(hand=[KING, "Twofold Askara"], power=2).play(KING, "Twofold Askara").pick(KING)
    before = table.honor
    assert table.take("Cultist").honor == before + 2


@about(KING)
def test_cobra_king_leaves_printed_honor_alone():
    table = arranged(hand=[KING], deck=[MOKEN, SHARD], row=["Landtalker"], runes=6).play(KING).take("Landtalker")
    assert table.score() == 6 + 5 + 1 + 3


@about("Charging Chamber")
def test_charging_chamber_gives_energy_for_one_mechana_construct_in_a_turn_itself_included():
    name = "Charging Chamber"
    assert arranged(hand=[name, FILLER]).play(name, FILLER).energy == 1
    table = arranged(play=[name], hand=["Shadow Star", FILLER, name])
    assert [table.play(card).energy for card in ("Shadow Star", FILLER, name)] == [0, 1, 2]


@about("Crystalline Monk")
def test_crystalline_monk_may_move_one_treasure_to_another_slot():
    name = "Crystalline Monk"
    table = arranged(hand=[name] * 2, row=["Oxipede", "Demon Slayer"], under={0: [SHARD, DARK]}, discard=["Militia"])
    assert (table.play(name).decline().under(0), table.runes, table.asks) == ([DARK, SHARD], 2, Ask.ACTION)
    assert table.play(name).pick(DARK).options == ["Demon Slayer", *[FILLER] * 4]
    table.pick("Demon Slayer")
    assert (table.under(0), table.under(1), table.asks) == ([SHARD], [DARK], Ask.ACTION)
    assert table.take("Demon Slayer").discard == [DARK, "Demon Slayer", "Militia"]


@about("Crystalline Monk")
def test_crystalline_monk_with_no_treasure_in_the_row_only_gives_runes():
    table = arranged(hand=["Crystalline Monk"]).play("Crystalline Monk")
    assert (table.gains, table.asks) == ((2, 0, 0), Ask.ACTION)


@about(DREDGER)
def test_hedron_dredger_energizes_one_construct_for_the_turn_and_gives_no_energy():
    table = arranged(play=[DREDGER, FILLER, "Mosaic Horn", "Mosaic Horn"], hand=["Zeta Arsenal"])
    assert table.usable(DREDGER) == []
    table.play("Zeta Arsenal").use(DREDGER).pick("Mosaic Horn")
    assert (table.energy, table.usable(DREDGER), table.usable("Zeta Arsenal")) == (0, [], [])
    assert (table.use("Mosaic Horn").runes, table.usable("Mosaic Horn")) == (2, [])
    assert table.end_turn(2).usable("Mosaic Horn") == []
    assert table.use(DREDGER).decline().usable("Mosaic Horn") == []


@about(DREDGER)
def test_hedron_dredger_energizes_a_trigger():
    table = arranged(play=[DREDGER, DRONE, "Prototype CH32"], runes=8).use(DREDGER).pick("Prototype CH32")
    assert FILLER in table.take(FILLER).accept().in_play


@about(DREDGER, MONOLITH)
def test_hedron_dredger_can_transform_the_monolith():
    table = arranged(play=[DREDGER, FILLER, MONOLITH]).use(DREDGER).pick(MONOLITH)
    assert (table.hand, table.in_play, table.energy) == ([YOLOCRYX], [FILLER, DREDGER], 0)


@about(DRONE)
def test_replication_drone_counts_as_two_constructs_while_in_play():
    assert arranged(play=[DRONE, FILLER], discard=[DRONE]).use(FILLER).power == 3
    assert arranged(play=[DRONE, DREDGER]).usable(DREDGER)
    table = arranged(play=[DRONE], hand=["Kor, the Ferromancer", "Magnet Monk"], deck=DECK)
    assert (table.play("Kor, the Ferromancer", "Magnet Monk").hand, table.energy) == (["Militia"], 1)


@about(DRONE, "Webclaw")
def test_replication_drone_counts_as_two_against_its_owner():
    table = arranged(row=["Webclaw"], power=4, others=[{"play": [DRONE, "Muramasa"]}]).take("Webclaw")
    assert (table.decider, table.options) == (1, ["Muramasa", DRONE])


@about(MONOLITH)
def test_monolith_in_play_transforms_to_hand_as_energy_reaches_four():
    table = arranged(hand=[MONOLITH, SHARD], energy=3).play(MONOLITH)
    assert table.in_play == [MONOLITH]
    table.play(SHARD)
    assert (table.hand, table.in_play, table.void, table.score()) == ([YOLOCRYX], [], [], 8)
    assert (table.play(YOLOCRYX).played, table.power) == ([SHARD, YOLOCRYX], 5)


@about(MONOLITH)
def test_monolith_transforms_only_once_it_is_in_play_and_in_its_owners_turn():
    table = arranged(hand=[MONOLITH], energy=4, others=[{"play": [MONOLITH]}])
    assert table.hand == [MONOLITH]
    assert (table.play(MONOLITH).hand, table.pile(Zone.PLAY, 1)) == ([YOLOCRYX], [MONOLITH])


@about(YOLOCRYX)
def test_yolocryx_gives_power_for_each_mechana_construct_and_stays_played():
    table = arranged(hand=[YOLOCRYX, DREDGER], play=[FILLER, FILLER, "Muramasa"]).play(YOLOCRYX, DREDGER)
    assert (table.gains, table.played, table.asks) == ((0, 7, 0), [YOLOCRYX], Ask.ACTION)


@about(YOLOCRYX)
def test_yolocryx_may_return_from_the_discard_when_a_mechana_construct_is_played():
    table = arranged(hand=["Muramasa", FILLER, FILLER], discard=[YOLOCRYX]).play("Muramasa")
    assert table.asks == Ask.ACTION
    assert table.play(FILLER).decline().discard == [YOLOCRYX]
    assert (table.play(FILLER).accept().hand, table.discard) == ([YOLOCRYX], [])


@about("Arbiter of the Lost", AZERAX)
@pytest.mark.parametrize(("name", "power", "energy"), [("Arbiter of the Lost", 0, 5), (AZERAX, 4, 3)])
def test_hero_may_banish_one_card_from_hand_or_discard(name, power, energy):
    def played():
        return arranged(hand=[name, "Militia"], discard=["Apprentice"], energy=3).play(name)

    table = played()
    assert (table.options, table.gains, table.energy) == (["Apprentice", "Militia"], (0, power, 0), energy)
    assert (table.pick("Militia").hand, table.asks) == ([], Ask.ACTION)
    table = played().decline()
    assert (table.hand, table.discard) == (["Militia"], ["Apprentice"])


@about(CHOSEN)
@pytest.mark.parametrize("number", range(5))
def test_azerax_chosen_may_banish_any_number_from_hand_and_discard(number):
    table = arranged(hand=[CHOSEN, "Militia", "Militia"], discard=["Apprentice"] * 2).play(CHOSEN)
    for name in ["Militia", "Apprentice", "Apprentice", "Militia"][:number]:
        table.pick(name)
    if number < 4:
        table.decline()
    assert (table.gains, len(table.hand + table.discard), table.asks) == ((0, 6, 0), 4 - number, Ask.ACTION)


@about("Nightmare Sentinel")
@pytest.mark.parametrize("banishes", [True, False])
def test_nightmare_sentinel_may_banish_after_the_next_row_monster_only(banishes):
    name = "Nightmare Sentinel"
    table = arranged(hand=[name, "Militia"], discard=["Apprentice"], row=["Oxipede"] * 2, power=6).play(name)
    assert (table.power, table.take("Cultist").asks) == (8, Ask.ACTION)
    assert table.take("Oxipede").options == ["Apprentice", "Militia"]
    table = table.pick("Militia") if banishes else table.decline()
    assert (table.take("Oxipede").asks, table.hand) == (Ask.ACTION, [] if banishes else ["Militia"])


@about("Cacklecast Wretch")
def test_cacklecast_wretch_is_free_at_four_energy():
    name = "Cacklecast Wretch"
    table = arranged(row=[name] * 3, hand=[SHARD], energy=3, power=5).take(name)
    assert (table.gains, table.can_take(name)) == ((0, 1, 4), False)
    assert table.play(SHARD).take(name).gains == (0, 1, 8)
    assert table.end_turn().price(name) == 4


@about("Oxipede")
@pytest.mark.parametrize(("energy", "honor"), [(1, 2), (2, 4)])
def test_oxipede_gives_more_honor_when_energized(energy, honor):
    assert arranged(row=["Oxipede"], power=3, energy=energy).take("Oxipede").gains == (0, 0, honor)


@about("Phasefiend")
def test_phasefiend_may_banish_from_hand_or_discard():
    table = arranged(row=["Phasefiend"] * 2, power=4, hand=["Militia"], discard=["Apprentice"])
    assert table.take("Phasefiend").decline().take("Phasefiend").options == ["Apprentice", "Militia"]
    assert (table.pick("Apprentice").discard, table.gains, table.asks) == ([], (0, 0, 2), Ask.ACTION)


@about("Plunder Devil")
@pytest.mark.parametrize(("energy", "dearer"), [(1, []), (2, ["Demon Slayer", "Zeta Arsenal"])])
def test_plunder_devil_may_acquire_up_to_cost_three_or_six_when_energized(energy, dearer):
    def defeated():
        row = ["Plunder Devil", "Shadow Star", "Demon Slayer", "Zeta Arsenal", "Master Dhartha", "Phasefiend"]
        return arranged(row=row, power=5, energy=energy).take("Plunder Devil")

    table = defeated()
    assert table.options == sorted(["Heavy Infantry", "Mystic", "Shadow Star", *dearer])
    assert (table.pick("Shadow Star").discard, table.gains, table.asks) == (["Shadow Star"], (0, 0, 5), Ask.ACTION)
    table = defeated().decline()
    assert (table.discard, table.asks) == ([], Ask.ACTION)


def smoke_tyrant(**given):
    seven = [SHARD, "Oxipede", DARK, "Void Rising", "Arbiter of Fate", "Oxipede", SHARD]
    return arranged(row=["Smoke Tyrant"], power=7, deals=["Landtalker", *seven, SHARD], **given).take("Smoke Tyrant")


@about("Smoke Tyrant")
def test_smoke_tyrant_keeps_the_treasure_of_seven_cards_and_voids_the_rest():
    table = smoke_tyrant(discard=["Militia"])
    assert (table.gains, table.trophies, table.tucked) == ((0, 0, 4), ["Smoke Tyrant"], [DARK, SHARD, SHARD])
    assert table.void == ["Arbiter of Fate", "Oxipede", "Oxipede", "Void Rising"]
    assert (table.row[0], table.event, table.asks) == ("Landtalker", None, Ask.ACTION)


@about("Smoke Tyrant")
def test_smoke_tyrant_first_pays_on_the_next_turn_and_then_on_each_of_its_owners():
    table = smoke_tyrant()
    assert (table.energy, table.usable("Smoke Tyrant")) == (0, [])
    assert [table.end_turn().energy for _ in range(4)] == [0, 3, 0, 3]


@about("Smoke Tyrant", MOKEN)
def test_treasure_under_smoke_tyrant_does_not_count_for_moken():
    assert smoke_tyrant(deck=[MOKEN, STARTER]).score() == 4 + 1


@about("Smoke Tyrant")
def test_smoke_tyrant_takes_seven_different_cards_when_the_center_deck_runs_out():
    table = arranged(row=["Smoke Tyrant"], power=7, center=["Oxipede"] * 5, void=[SHARD] * 3).take("Smoke Tyrant")
    assert (table.tucked, table.void) == ([SHARD] * 3, ["Oxipede"] * 4)


@about("Vault Lich")
def test_vault_lich_may_banish_a_row_card_over_treasure():
    row = ["Vault Lich", "Vault Lich", "Landtalker", "Oxipede"]
    table = arranged(row=row, under={2: [SHARD]}, power=6).take("Vault Lich").decline().take("Vault Lich")
    assert table.options == ["Landtalker"]
    table.pick("Landtalker")
    assert (table.gains, table.void, table.under(2)) == ((0, 0, 6), ["Landtalker", *row[:2]], [SHARD])


@about("Vault Lich")
@pytest.mark.parametrize(("own", "top"), [([], "Vault Lich"), ([SHARD], FILLER)])
def test_fate_of_vault_lich_banishes_the_cards_over_treasure_but_not_their_replacements(own, top):
    row = ["Arha Initiate", "Landtalker", "Oxipede", "Demon Slayer", "Avatar of the Fallen"]
    table = arranged(row=row, under={slot: [SHARD] for slot in (1, 2, 4)}, deals=[*own, "Vault Lich"], runes=1)
    pick_all(table.take("Arha Initiate"))
    assert table.row == [top, FILLER, FILLER, *row[3:], FILLER]
    assert (table.void, table.honor) == (["Landtalker", "Oxipede", *["Vault Lich"] * len(own)], 0)
    assert [table.under(slot) for slot in range(3)] == [own, [SHARD], [SHARD]]


@about("Webclaw")
@pytest.mark.parametrize(("energy", "left"), [(2, [2, 2]), (3, [2, 1])])
def test_webclaw_hits_opponents_with_three_constructs_or_all_when_energized(energy, left):
    three = ["Muramasa", "Shadow Star", "Snapdragon"]
    table = arranged(row=["Webclaw"], power=4, energy=energy, play=three, others=[{"play": three}, {"play": three[:2]}])
    assert (table.take("Webclaw").decider, table.options) == (1, three)
    pick_all(table)
    assert [len(table.pile(Zone.PLAY, seat)) for seat in range(3)] == [3, *left]
    assert (table.gains, table.pile(Zone.DISCARD, 1)) == ((0, 0, 3), ["Muramasa"])


@about(EXILED)
def test_erabus_costs_two_less_in_a_turn_in_which_a_dark_shard_was_played():
    table = arranged(row=[EXILED], hand=[SHARD, DARK, DARK])
    assert [table.play(name).price(EXILED) for name in (SHARD, DARK, DARK)] == [9, 7, 7]
    assert [table.end_turn().price(EXILED) for _ in range(2)] == [9, 9]


@about(EXILED)
def test_erabus_transforms_to_hand_as_his_whole_reward():
    table = arranged(row=[EXILED], hand=[DARK], under={0: [SHARD]}, power=7).play(DARK).take(EXILED)
    assert (table.gains, table.hand, table.discard) == ((0, 0, 0), [SON], [SHARD])
    assert (table.void, table.trophies, table.score(), table.game.pool) == ([], [], 7, 60)


@about(SON)
def test_son_of_nyx_defeats_a_monster_in_the_void_which_goes_to_the_bottom_of_the_center_deck():
    void = ["Twisted Tyrant", "Landtalker", "Oxipede"]
    table = arranged(hand=[SON], void=void, row=["Mephit"], center=["Demon Slayer"] * 2, runes=24).play(SON)
    assert table.options == ["Oxipede", "Twisted Tyrant"]
    table.pick("Twisted Tyrant")
    assert (table.honor, table.void, table.row) == (6, ["Landtalker", "Oxipede"], ["Mephit", *[FILLER] * 5])
    assert table.take(FILLER, FILLER, FILLER).row[1:4] == ["Demon Slayer", "Demon Slayer", "Twisted Tyrant"]


@about(SON)
def test_son_of_nyx_does_not_keep_a_trophy_monster():
    table = arranged(hand=[SON], void=["Vault Sphinx"]).play(SON).pick("Vault Sphinx")
    assert (table.honor, table.trophies, table.cards_of(table.game.center)[0]) == (2, [], "Vault Sphinx")


@about(SON)
def test_son_of_nyx_does_nothing_with_no_monster_in_the_void():
    assert arranged(hand=[SON], void=["Landtalker"], row=["Oxipede"]).play(SON).asks == Ask.ACTION
