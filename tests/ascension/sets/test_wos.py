"""A scenario for each card and rule of War of Shadows. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.effects.parser import parse
from simcore.games.ascension.rules.codes import Ask, Tag, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_TWELVE, FILLER, PASS, Table, prepared

arranged = partial(Table, sets=ALL_TWELVE)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SUPPLY = ["Heavy Infantry", "Mystic"]
LIGHT, DARK = "Sunstreak Courier", "Shrine Attendant"
TAHYR, VYRAK, LURO, ISHA = "Ta'hyr, the Sun", "Vyrak, the First", "Luro, the Hunter", "Isha, the Pursuer"
LEGION, AKLYS, CONVERTER, RESCUEBOT = "Legion of Aklys", "Aklys, the Scourge", "Shade Converter", "Rescuebot 505"
ANTS, HOPE, CREEPER, VIPER = "Scavenger Ants", "Light of False Hope", "Cavern Creeper", "Shade Viper"
GHOUL, MOTH, DUROS = "Deceitful Ghoul", "Emberwing Moth", "Lieutenant Duros"
OWN_DAY = [CONVERTER, FILLER, FILLER]
# Each outweighs one further card in the row.
SKIES = {"day": [LIGHT] * 2, "night": [DARK] * 2, "neither": []}
# Runes and power.
DUAL_COSTS = {
    "Twilight Scout": (1, 1), "Pillar of Resolve": (3, 3), "Bringer of Hope": (4, 2), "Marsh Ranger": (3, 3),
    "Lunar Guardian": (1, 1), "Verdant Chanter": (2, 2), "Solar Sentry": (1, 1), "Foundry Hound": (3, 2),
    "Wrecklamax": (4, 2), "Illuminator": (6, 3), "Dark Gladiator": (1, 1), "Wartorn Arbiter": (1, 3), ISHA: (1, 6),
}  # fmt: skip


def under(sky, row=(), **given):
    return arranged(row=[*row, *SKIES[sky]], **{"deck": DECK, **given})


def yields(table):
    """Runes, power, honor and the size of the hand."""
    assert table.asks == Ask.ACTION
    return (*table.gains, len(table.hand))


def pick_all(table):
    """For compulsory picks whose order makes no difference."""
    while table.asks == Ask.PICK:
        table.pick(table.options[0])
    return table


def test_deck_totals():
    cards = prepared(sets="wos")[0].data.pile("center")
    factions, sides = Counter(), Counter()
    for card in cards:
        factions[card.faction] += card.copies
        sides[frozenset(parse(card.effect).tags) & {Tag.LIGHT, Tag.DARK}] += card.copies
    assert (len(cards), factions) == (43, {"enlightened": 18, "lifebound": 18, "mechana": 17, "void": 18, "none": 25})
    assert sides == {frozenset({Tag.LIGHT}): 48, frozenset({Tag.DARK}): 48}
    assert {card.name for card in cards if parse(card.effect).power_cost} == set(DUAL_COSTS)
    assert sum(card.copies for card in cards if card.name in DUAL_COSTS) == 29


# Day and night.


@pytest.mark.parametrize(
    ("row", "day", "night"),
    [
        ([], False, False),
        ([LIGHT], True, False),
        ([DARK], False, True),
        ([LIGHT, DARK] * 3, False, False),
        ([LIGHT, ANTS, DARK, "Landtalker", "Mephit"], True, False),
        ([LIGHT, HOPE, DARK, None], False, True),
    ],
)
def test_the_side_with_more_cards_in_the_row_makes_day_or_night_and_other_sets_count_for_neither(row, day, night):
    hand = ["Solar Sentry", "Dark Gladiator"]
    assert arranged(row=row, hand=hand).play(*hand).gains == (2 + 2 * day, 2 + 2 * night, 0)


def test_a_hero_tests_the_sky_as_it_is_played_and_never_later():
    table = arranged(row=[DARK], deals=[LIGHT], hand=["Solar Sentry"] * 2).play("Solar Sentry").take(DARK)
    assert (table.runes, table.play("Solar Sentry").runes) == (0, 4)


def test_a_construct_tests_the_sky_as_it_is_used():
    table = arranged(row=[DARK], deals=[LIGHT], play=["Illuminator"], runes=3)
    assert table.usable("Illuminator") == []
    assert len(table.take(DARK).usable("Illuminator")) == 1
    assert table.take(LIGHT).usable("Illuminator") == []


@pytest.mark.parametrize(("others", "refill", "runes"), [([], DARK, 3), ([DARK], LIGHT, 0), ([LIGHT, DARK], DARK, 3)])
def test_a_reward_uses_the_sky_with_the_monster_still_in_the_row(others, refill, runes):
    assert arranged(row=[ANTS, *others], deals=[refill], power=4).take(ANTS).runes == runes
    table = arranged(row=[ANTS, *others], deals=[refill], hand=["Arha Templar"]).play("Arha Templar")
    assert table.pick(ANTS).runes == runes


def test_a_monster_in_the_void_counts_for_neither_side():
    name = "Sadranis, Dark Emissary"
    for sky, runes in (("neither", 0), ("day", 3)):
        assert under(sky, hand=[name], void=[ANTS], power=1).play(name).pick(ANTS).gains == (runes, 0, 4)


# Dual costs.


@pytest.mark.parametrize("name", DUAL_COSTS)
def test_a_dual_cost_needs_both_the_runes_and_the_power(name):
    runes, power = DUAL_COSTS[name]
    assert not arranged(row=[name], runes=runes - 1, power=20).can_take(name)
    assert not arranged(row=[name], runes=20, power=power - 1).can_take(name)
    table = arranged(row=[name], runes=runes, power=power).take(name)
    assert (table.gains, table.discard) == ((0, 0, 0), [name])


def test_paying_a_dual_cost_is_an_acquisition_and_not_a_defeat():
    table = arranged(row=[ISHA], play=["Arbiter's Censer"], hand=["Verdagris, the Wild"], power=6)
    assert (table.play("Verdagris, the Wild").take(ISHA).honor, table.insight, table.void) == (0, 3, [])


def test_a_discount_lowers_only_the_runes_of_a_dual_cost():
    hand = ["Aiyana's Messenger", "Aiyana's Messenger", "Void Militia"]
    assert arranged(row=[ISHA], hand=hand, power=5).play(*hand).take(ISHA).gains == (2, 0, 0)


def test_a_limit_on_cost_compares_only_the_runes_of_a_dual_cost():
    row = [ISHA, "Illuminator", "Bringer of Hope"]
    table = arranged(hand=["Dreamwillow Druids"], row=row).play("Dreamwillow Druids").choose(0)
    assert table.options == sorted(["Bringer of Hope", ISHA, *SUPPLY])
    assert (table.pick(ISHA).discard, table.gains) == ([ISHA], (0, 0, 0))
    table = arranged(hand=["Ominous Augur"], row=row).play("Ominous Augur")
    assert table.options == sorted(["Bringer of Hope", ISHA, *SUPPLY])
    assert arranged(hand=["Flanking Askara", ISHA]).play("Flanking Askara", ISHA).power == 6


# Heroes. Runes, power, honor and cards drawn, and then the sky that changes them and to what.

HEROES = [
    ("Twilight Scout", (0, 0, 0, 1), "day", (0, 0, 0, 2)),
    ("Arha Historian", (0, 0, 0, 1), None, None),
    (LIGHT, (1, 1, 0, 0), None, None),
    ("Everbloom Witch", (0, 0, 3, 0), None, None),
    ("Marsh Ranger", (1, 0, 1, 1), None, None),
    (VYRAK, (0, 0, 10, 0), None, None),
    ("Lunar Guardian", (2, 0, 0, 0), "night", (2, 2, 0, 0)),
    ("Verdant Chanter", (2, 0, 0, 0), None, None),
    (LURO, (3, 0, 0, 0), None, None),
    ("Solar Sentry", (2, 0, 0, 0), "day", (4, 0, 0, 0)),
    ("Sureshot Tracker", (0, 2, 0, 0), None, None),
    ("Flare Tracker", (2, 0, 0, 0), None, None),
    ("Deadeye Assassin", (0, 3, 0, 0), None, None),
    ("Dark Gladiator", (0, 2, 0, 0), "night", (0, 4, 0, 0)),
    ("Shade of Sadranis", (0, 4, 0, 0), None, None),
    (ISHA, (0, 3, 0, 0), None, None),
]


@about(*(row[0] for row in HEROES))
@pytest.mark.parametrize(("name", "usual", "sky", "better"), HEROES)
def test_plain_hero(name, usual, sky, better):
    assert {each: yields(under(each, hand=[name]).play(name)) for each in SKIES} == {
        each: better if each == sky else usual for each in SKIES
    }


@about("Everbloom Witch", "Marsh Ranger", "Arha Historian", "Sureshot Tracker", "Flare Tracker")
@pytest.mark.parametrize(
    ("name", "ally", "stranger", "bonus"),
    [
        ("Everbloom Witch", "Landtalker", "Mystic", (0, 0, 3, 0)),
        ("Marsh Ranger", "Landtalker", "Snapdragon", (1, 0, 1, 1)),
        ("Arha Historian", "Mystic", "Apprentice", (0, 0, 0, 1)),
        ("Arha Historian", "Heavy Infantry", "Solar Sentry", (0, 0, 0, 1)),
        ("Sureshot Tracker", "Flare Tracker", "Solar Sentry", (0, 0, 0, 1)),
        ("Flare Tracker", "Sureshot Tracker", "Flare Tracker", (0, 0, 0, 1)),
    ],
)
def test_hero_gives_its_bonus_once_for_an_ally_played_before_or_after(name, ally, stranger, bonus):
    def total(*names):
        return yields(arranged(hand=names, deck=["Militia"] * 9).play(*names))

    def apart(*names):
        return tuple(map(sum, zip(*(total(each) for each in names), strict=True)))

    # Each Tracker is the other's ally.
    for names in ([name, ally], [ally, name], [name, ally, ally]):
        bonuses = len(names) if "Tracker" in name else 1
        assert total(*names) == tuple(own + bonuses * more for own, more in zip(apart(*names), bonus, strict=True))
    assert total(name, stranger) == apart(name, stranger)


@about("Inspired Templar")
@pytest.mark.parametrize(("sky", "dearer"), [("day", ["Earth Tyrant"]), ("night", []), ("neither", [])])
def test_inspired_templar_defeats_up_to_cost_four_or_any_monster_by_day(sky, dearer):
    table = under(sky, ["Corrosive Widow", "Earth Tyrant"], hand=["Inspired Templar"]).play("Inspired Templar")
    assert table.options == sorted(["Corrosive Widow", "Cultist", "Fanatic", *dearer])
    assert yields(table.pick("Corrosive Widow")) == (0, 0, 3, 0)


@about("Inspired Templar", TAHYR)
def test_templar_and_tahyr_fix_the_sky_before_the_target_is_chosen():
    table = arranged(hand=["Inspired Templar"], row=[MOTH, "Mephit"], deals=[DARK]).play("Inspired Templar")
    assert yields(table.pick(MOTH)) == (0, 0, 5, 0)
    table = arranged(hand=[TAHYR], row=[LIGHT], deals=[DARK]).play(TAHYR).pick(LIGHT)
    assert (table.hand, table.asks) == ([LIGHT], Ask.ACTION)
    table = arranged(hand=[TAHYR], row=[DARK], deals=[LIGHT]).play(TAHYR).pick(DARK)
    assert (table.discard, table.asks) == ([DARK], Ask.ACTION)


@about(TAHYR)
@pytest.mark.parametrize(("sky", "zone"), [("day", Zone.HAND), ("night", Zone.DISCARD), ("neither", Zone.DISCARD)])
def test_tahyr_acquires_any_row_card_and_to_hand_by_day(sky, zone):
    table = under(sky, ["Landtalker", "Mephit"], hand=[TAHYR]).play(TAHYR)
    assert set(table.options) == {"Landtalker", FILLER, *SKIES[sky]}
    assert (table.pick(FILLER).pile(zone), table.asks) == ([FILLER], Ask.ACTION)


@about(TAHYR, LEGION)
@pytest.mark.parametrize(("name", "same", "other"), [(TAHYR, LIGHT, DARK), (LEGION, DARK, LIGHT)])
def test_tahyr_and_legion_are_free_only_while_the_whole_row_is_of_their_side(name, same, other):
    assert arranged(row=[name, *[same] * 5]).take(name).gains[:2] == (0, 0)
    assert [arranged(row=[name, last, *[same] * 4]).price(name) for last in (other, FILLER)] == [7, 7]
    table = arranged(row=[name, other, *[same] * 4], deals=[same], runes=2)
    assert table.take(other).price(name) == 0


@about(TAHYR)
def test_a_day_of_ones_own_does_not_make_tahyr_free():
    assert arranged(row=[TAHYR], play=OWN_DAY).price(TAHYR) == 7


@about(DARK)
@pytest.mark.parametrize("hero", SUPPLY)
def test_shrine_attendant_takes_a_supply_hero_to_hand(hero):
    table = arranged(hand=[DARK], row=[LIGHT]).play(DARK)
    assert (table.options, table.pick(hero).hand, table.asks) == (SUPPLY, [hero], Ask.ACTION)


@about("Searing Askara")
def test_searing_askara_must_banish_from_the_row_and_then_may_acquire_up_to_three_runes():
    def banished():
        row = [ANTS, "Pillar of Resolve", "Wrecklamax", CREEPER]
        table = arranged(hand=["Searing Askara"], row=row, deals=[ISHA]).play("Searing Askara")
        assert PASS not in table.legal_moves()
        return table.pick(ANTS)

    table = banished()
    assert table.options == ["Heavy Infantry", ISHA, "Mystic", "Pillar of Resolve"]
    assert (yields(table.pick(ISHA)), table.discard, table.void) == ((0, 0, 0, 0), [ISHA], [ANTS])
    assert banished().decline().discard == []


@about("Bringer of Hope")
def test_bringer_of_hope_must_trade_a_card_in_hand_for_both_supply_heroes():
    name = "Bringer of Hope"
    table = arranged(hand=[name, "Militia"], discard=["Apprentice"]).play(name)
    assert (table.options, PASS in table.legal_moves()) == (["Militia"], False)
    assert pick_all(table).hand == SUPPLY
    assert yields(arranged(hand=[name]).play(name)) == (0, 0, 0, 0)


@about(VYRAK)
@pytest.mark.parametrize(("runes", "power", "left"), [(12, 3, 3), (5, 8, 1), (0, 12, 0)])
def test_vyrak_is_paid_in_runes_and_then_in_power(runes, power, left):
    table = arranged(row=[VYRAK], runes=runes, power=power).take(VYRAK)
    assert (table.gains, table.discard) == ((0, left, 0), [VYRAK])
    assert not arranged(row=[VYRAK], runes=5, power=6, insight=9).can_take(VYRAK)


@about("Verdant Chanter")
def test_verdant_chanter_played_at_night_may_put_each_hero_acquired_on_top_of_the_deck():
    name = "Verdant Chanter"
    table = arranged(hand=[name], row=[DARK], deals=[LIGHT], runes=16).play(name)
    table.take(DARK).accept().take(FILLER, "Heavy Infantry").decline().take("Mystic").accept()
    assert (table.deck, table.discard) == (["Mystic", DARK], ["Heavy Infantry", FILLER])
    assert under("neither", hand=[name]).play(name).take("Heavy Infantry").asks == Ask.ACTION


@about(LURO)
def test_luro_played_at_night_makes_runes_and_power_interchangeable_for_the_turn():
    def played(sky):
        return under(sky, [ISHA], hand=[LURO], power=4, deck=["Mystic"] * 5).play(LURO)

    assert played("night").take("Cultist", "Cultist", "Cultist").gains == (1, 0, 3)
    assert played("night").take("Mystic", "Mystic").gains == (0, 1, 0)
    assert played("night").take(ISHA).gains == (0, 0, 0)
    assert not played("night").end_turn(2).play("Mystic").can_take("Cultist")
    assert not played("day").take("Mystic").can_take("Mystic")


@about(LURO, "Shardwing Beetle")
def test_luro_lets_power_pay_the_runes_of_an_effect():
    table = under("night", ["Shardwing Beetle"], hand=[LURO], power=6).play(LURO).take("Mystic", "Shardwing Beetle")
    assert table.accept().gains == (0, 0, 6)


@about("Dogs of War")
def test_dogs_of_war_give_a_further_power_for_banishing():
    table = arranged(hand=["Dogs of War"] * 2, discard=["Apprentice"]).play("Dogs of War")
    assert (table.options, table.decline().power) == (["Apprentice", "Dogs of War"], 1)
    assert (table.play("Dogs of War").pick("Apprentice").power, table.discard) == (3, [])


@about("Deadeye Assassin")
def test_deadeye_assassin_counts_the_void_cards_in_the_discard_pile():
    discard = ["Demon Slayer", "Shadow Star", "Pasythea, the Aegis", "Militia", "Mephit"]
    table = arranged(hand=["Deadeye Assassin", ISHA], discard=discard, played=[ISHA], void=[ISHA])
    assert table.play("Deadeye Assassin").power == 3 + 3


@about("Dread Conjurer")
def test_dread_conjurer_draws_and_at_night_may_banish():
    def played(sky):
        return under(sky, hand=["Dread Conjurer"], discard=["Apprentice"]).play("Dread Conjurer")

    assert played("night").options == ["Apprentice", "Militia"]
    assert yields(played("night").pick("Militia")) == (0, 0, 0, 0)
    assert {yields(table) for table in (played("night").decline(), played("day"), played("neither"))} == {(0, 0, 0, 1)}


@about("Wartorn Arbiter")
@pytest.mark.parametrize(("sky", "times"), [("day", 1), ("night", 2), ("neither", 1)])
@pytest.mark.parametrize("banishes", [True, False])
def test_wartorn_arbiter_gives_power_and_may_banish_and_twice_at_night(sky, times, banishes):
    table = under(sky, hand=["Wartorn Arbiter", "Militia"], discard=["Apprentice"] * 3).play("Wartorn Arbiter")
    for _ in range(times):
        assert set(table.options) == {"Apprentice", "Militia"}
        table = table.pick("Apprentice") if banishes else table.decline()
    assert (yields(table), len(table.discard)) == ((0, times, 0, 1), 3 - times * banishes)


@about("Shade of Sadranis")
def test_shade_of_sadranis_at_night_sells_one_monster_in_the_void_that_is_no_trophy():
    name, void = "Shade of Sadranis", [HOPE, CREEPER, GHOUL, LEGION, AKLYS]
    table = under("night", hand=[name, "Demon Slayer"], void=void, play=["Arbiter's Censer"]).play(name)
    assert table.play("Demon Slayer").use(name).options == [CREEPER, HOPE]
    assert (yields(table.pick(HOPE)), table.usable(name)) == ((0, 3, 4 + 2, 2), [])
    assert (table.cards_of(table.game.center)[0], HOPE in table.void) == (HOPE, False)
    assert under("neither", hand=[name], void=void).play(name).usable(name) == []


@about(ISHA)
@pytest.mark.parametrize(("monster", "runes"), [("Cultist", 2), ("Sea Tyrant", 5), (AKLYS, 10)])
def test_isha_gives_runes_for_the_printed_cost_of_the_next_monster(monster, runes):
    table = under("day", ["Sea Tyrant", AKLYS], hand=[ISHA], power=4).play(ISHA)
    assert table.take(monster, "Cultist").runes == runes


# Constructs.


@about("Pillar of Resolve")
@pytest.mark.parametrize("order", [SUPPLY, SUPPLY[::-1]])
def test_pillar_of_resolve_draws_two_once_both_supply_heroes_are_played(order):
    name = "Pillar of Resolve"
    table = under("neither", play=[name], hand=[order[0], *order])
    assert table.play(order[0], order[0]).usable(name) == []
    assert (table.play(order[1]).use(name).hand, table.usable(name)) == (DECK[:2], [])


@about("Map of the Stars")
def test_map_of_the_stars_gives_a_rune_and_a_power_once_in_a_turn():
    name = "Map of the Stars"
    table = arranged(hand=[name]).play(name).use(name)
    assert (table.gains, table.usable(name)) == ((1, 1, 0), [])


@about("Foundry Hound", "Watchtower Golem")
@pytest.mark.parametrize(("name", "gains"), [("Foundry Hound", (2, 0, 0)), ("Watchtower Golem", (0, 2, 0))])
def test_hound_and_golem_work_once_in_a_turn_for_a_mechana_construct_or_by_day(name, gains):
    def ready(sky):
        return under(sky, play=[name], hand=[FILLER, FILLER, "Shadow Star"])

    assert under("night", hand=[name]).play(name).gains == gains
    table = ready("neither").play("Shadow Star")
    assert (table.gains, table.usable(name), table.play(FILLER, FILLER).gains) == ((0, 0, 0), [], gains)
    table = ready("day").use(name)
    assert (table.usable(name), table.play(FILLER).gains) == ([], gains)
    table = ready("day").play(FILLER)
    assert (table.gains, table.usable(name), table.end_turn(2).use(name).gains) == (gains, [], gains)


@about("Wrecklamax")
def test_wrecklamax_draws_once_in_a_turn_after_a_mechana_construct_or_by_day():
    name = "Wrecklamax"
    table = under("night", play=[name], hand=["Shadow Star", FILLER]).play("Shadow Star")
    assert table.usable(name) == []
    for ready in (table.play(FILLER), under("night", hand=[name]).play(name), under("day", play=[name])):
        assert (ready.use(name).hand, ready.usable(name)) == (["Militia"], [])


@about("Illuminator")
def test_illuminator_by_day_gives_a_rune_and_a_power_for_each_mechana_construct():
    name = "Illuminator"
    table = under("day", play=[name, FILLER, "Shadow Star"]).use(name)
    assert (table.gains, table.usable(name), under("neither", play=[name]).usable(name)) == ((2, 2, 0), [], [])


@about(RESCUEBOT)
@pytest.mark.parametrize(("sky", "zone"), [("day", Zone.PLAY), ("night", Zone.DISCARD), ("neither", Zone.DISCARD)])
def test_rescuebot_goes_into_play_if_acquired_by_day(sky, zone):
    table = under(sky, [RESCUEBOT], runes=5).take(RESCUEBOT)
    assert (table.pile(zone), table.in_play + table.discard, table.asks) == ([RESCUEBOT], [RESCUEBOT], Ask.ACTION)


@about(RESCUEBOT)
def test_rescuebot_puts_every_mechana_construct_acquired_into_play_as_if_played():
    table = under("night", ["Shadow Star", "Watchtower Golem"], play=[RESCUEBOT] * 2, runes=15)
    table.take("Shadow Star", "Watchtower Golem", FILLER)
    assert (table.in_play, table.discard) == ([FILLER, RESCUEBOT, RESCUEBOT, "Watchtower Golem"], ["Shadow Star"])
    assert yields(table) == (0, 2, 0, 0)


@about(CONVERTER)
@pytest.mark.parametrize(("third", "runes"), [(FILLER, 4), ("Shadow Star", 2)])
def test_shade_converter_with_three_mechana_constructs_adds_day_without_removing_night(third, runes):
    hand = ["Solar Sentry", "Dark Gladiator"]
    assert under("night", play=[CONVERTER, FILLER, third], hand=hand).play(*hand).gains == (runes, 4, 0)


@about(CONVERTER)
def test_shade_converter_makes_day_for_its_controller_alone():
    table = under("neither", hand=["Solar Sentry"], others=[{"play": OWN_DAY, "hand": ["Solar Sentry"]}])
    assert (table.play("Solar Sentry").runes, table.end_turn().play("Solar Sentry").runes) == (2, 4)


@about(CONVERTER)
def test_shade_converter_can_be_declined_and_taken_up_again():
    table = under("neither", play=OWN_DAY, hand=["Solar Sentry"] * 2).use(CONVERTER)
    assert (table.play("Solar Sentry").runes, table.use(CONVERTER).play("Solar Sentry").runes) == (2, 2 + 4)


@about(CONVERTER)
def test_shade_converter_counts_phantom_constructs():
    hand = ["Conduit Monk", "Solar Sentry"]
    assert arranged(play=[CONVERTER], hand=hand).play(*hand).runes == 3 + 4


@about("Riftwatch Outpost")
def test_riftwatch_outpost_gives_a_power_in_each_turn_and_one_for_being_destroyed():
    name = "Riftwatch Outpost"
    table = arranged(play=[name]).use(name)
    assert (table.power, table.in_play, len(table.usable(name))) == (1, [name], 1)
    assert (table.use(name).power, table.in_play, table.discard) == (2, [], [name])


# Monsters.


@about(CREEPER, ANTS, HOPE)
@pytest.mark.parametrize(
    ("name", "cost", "by_day", "at_night"),
    [
        (CREEPER, 1, (1, 0, 1, 0), (1, 0, 1, 0)),
        (ANTS, 4, (3, 0, 4, 0), (0, 0, 4, 0)),
        (HOPE, 4, (0, 0, 4, 0), (0, 0, 4, 2)),
    ],
)
def test_plain_monster(name, cost, by_day, at_night):
    assert [yields(under(sky, [name], power=cost).take(name)) for sky in ("day", "night")] == [by_day, at_night]


@about("Shardwing Beetle")
def test_shardwing_beetle_may_turn_three_runes_into_three_more_honor_once():
    name = "Shardwing Beetle"
    table = arranged(row=[name] * 4, runes=8, power=12)
    assert yields(table.take(name).decline()) == (8, 9, 3, 0)
    assert yields(table.take(name).accept()) == (5, 6, 9, 0)
    assert yields(table.take(name).accept().take(name)) == (2, 0, 18, 0)


@about(GHOUL)
def test_deceitful_ghoul_is_kept_and_later_banished_to_banish_from_the_row():
    table = arranged(row=[GHOUL, ANTS], power=3).take(GHOUL)
    assert (table.gains, table.trophies, table.void) == ((0, 0, 2), [GHOUL], [])
    table.end_turn(2).use(GHOUL).pick(ANTS)
    assert (table.honor, table.trophies, table.void) == (2, [], [GHOUL, ANTS])


@about(VIPER)
@pytest.mark.parametrize(
    ("sky", "play", "gains"), [("day", [], (1, 0, 2)), ("night", [], (0, 1, 2)), ("night", OWN_DAY, (1, 1, 2))]
)
def test_shade_viper_is_spent_for_a_rune_by_day_and_a_power_at_night(sky, play, gains):
    table = under(sky, [VIPER], play=play, power=3).take(VIPER)
    assert (table.gains, table.trophies) == ((0, 0, 2), [VIPER])
    assert (table.use(VIPER).gains, table.trophies, table.void) == (gains, [], [VIPER])


@about(VIPER)
def test_shade_viper_uses_the_sky_when_it_is_spent_and_needs_one():
    table = arranged(row=[VIPER], deals=[FILLER, LIGHT], power=3, runes=8).take(VIPER)
    assert table.usable(VIPER) == []
    assert table.take(FILLER).use(VIPER).gains == (1, 0, 2)


@about(MOTH)
@pytest.mark.parametrize(
    ("row", "deciders", "left"), [([], [0, 0], [2, 0]), ([DARK] * 2, [1, 1], [1, 1]), ([DARK], [], [3, 1])]
)
def test_emberwing_moth_destroys_one_construct_of_each_opponent_by_day_and_all_but_one_at_night(row, deciders, left):
    three = ["Muramasa", "Shadow Star", "Snapdragon"]
    table = arranged(row=[MOTH, *row], power=5, play=three, others=[{"play": three}, {"play": three[:1]}]).take(MOTH)
    for decider in deciders:
        assert table.decider == decider
        table.pick(table.options[0])
    assert ([len(table.pile(Zone.PLAY, seat)) for seat in range(3)], yields(table)) == ([3, *left], (0, 0, 5, 0))


def duros(row, **given):
    others = [{"hand": ["Landtalker"] * 2, "tokens": 8}, {"hand": ["Militia"], "tokens": 3}]
    return arranged(row=[DUROS, *row], power=6, others=others, **given).take(DUROS)


@about(DUROS)
def test_lieutenant_duros_by_day_takes_a_card_from_each_opponents_hand_for_good():
    table = duros([LIGHT] * 2)
    assert (table.hand, table.honor, table.asks) == (["Landtalker", "Militia"], 4, Ask.ACTION)
    assert [table.score(seat) for seat in range(3)] == [4 + 3, 8 + 3, 3]
    assert yields(duros([LIGHT])) == (0, 0, 4, 0)


@about(DUROS)
@pytest.mark.parametrize(("victim", "tokens"), [(1, [4 + 5, 3, 3]), (2, [4 + 3, 8, 0])])
def test_lieutenant_duros_at_night_steals_up_to_five_honor_from_one_opponent(victim, tokens):
    table = duros([]).pick_at(victim)
    assert ([player.tokens for player in table.game.players[:3]], table.game.pool, table.hand) == (tokens, 90 - 4, [])


@about(DUROS, CONVERTER)
def test_a_reward_has_both_its_parts_when_it_is_day_and_night():
    assert yields(duros([], play=OWN_DAY).pick_at(1)) == (0, 0, 4 + 5, 2)


@about(LEGION)
def test_legion_of_aklys_is_never_spent_and_pays_for_every_dark_card_acquired_or_defeated():
    row = [DARK, CREEPER, LIGHT, ANTS, FILLER, CREEPER]
    table = arranged(trophies=[LEGION], row=row, runes=11, power=5, deck=["Militia"] * 5)
    assert [table.take(name).honor for name in row[:5]] == [2, 5, 5, 9, 9]
    assert (table.end_turn(2).play("Militia").take(CREEPER).honor, table.usable(LEGION)) == (12, [])


@about(LEGION)
def test_legion_of_aklys_gives_five_honor_and_is_kept_in_time_to_pay_for_its_own_defeat():
    # The reward comes before the triggers of a defeat, and the card does not say "another".
    table = arranged(row=[LEGION], power=7).take(LEGION)
    assert (table.gains, table.trophies) == ((0, 0, 5 + 2), [LEGION])


@about(AKLYS)
@pytest.mark.parametrize(("row", "cost"), [([LIGHT] * 2, 5), ([LIGHT], 10)])
def test_aklys_costs_five_less_by_day_and_without_night_gives_only_honor(row, cost):
    row = [AKLYS, "Mephit", *row]
    assert not arranged(row=row, power=cost - 1).can_take(AKLYS)
    assert yields(arranged(row=row, power=cost).take(AKLYS)) == (0, 0, 6, 0)


@about(AKLYS)
def test_aklys_at_night_defeats_the_monsters_present_after_his_refill_but_not_later_ones():
    deals = ["Tidestalker", "Earth Tyrant", "Sea Tyrant", "Mephit"]
    table = pick_all(arranged(row=[AKLYS, CREEPER, VIPER], deals=deals, power=10).take(AKLYS))
    assert (table.gains, table.trophies, sorted(table.row[:3])) == ((1, 0, 6 + 4 + 1 + 2), [VIPER], sorted(deals[1:]))


@about(AKLYS, CONVERTER)
def test_shade_converter_makes_aklys_cheap_at_night():
    table = pick_all(arranged(row=[AKLYS, "Tidestalker"], play=OWN_DAY, power=5).take(AKLYS))
    assert table.gains == (0, 0, 6 + 4)
