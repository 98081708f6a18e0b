"""Immortal Heroes, card by card. Expected values are from the card table and the rulings."""

import pytest

from tests.ascension.scenarios import about
from tests.ascension.sets.first_four import (
    DECK,
    GEM,
    WHELP,
    arrange,
    check_mechana_trigger,
    check_trophy,
    check_unite,
    comply,
    constructs_of,
    drawn,
    factions,
    hand_of,
    idle,
    must,
    pay_runes,
    spend_fanatic,
    tokens,
    totals,
    turn_up,
)
from tests.ascension.table import FILLER, prepared

AARON, BELTHAR, WANDERER = "Aaron, the Godslayer", "Belthar, Soul Collector", "Wandering Askara"
AKAM, KYTHIS, WARRIOR = "Akam, the Genie", "Kythis, Rebel Godling", "Deathsworn Warrior"

# Runes, power, honor and cards gained, alone and united.
UNITERS = {
    "Wolf Acolyte": ((1, 0, 0, 0), (1, 0, 0, 1)),
    "Spider Witch": ((0, 0, 2, 0), (0, 0, 2, 1)),
    "Sabre, the Moonlit": ((1, 1, 1, 1), (2, 2, 2, 2)),
}
# Cost and honor, then the trophy's runes and power, and its cards.
TROPHIES = {"Cackling Jackal": (3, 2, (1, 0), []), "Nothing Man": (4, 3, (0, 0), [GEM])}
MECHANA_TRIGGERS = {"Astrolabe TRX": ((0, 0, 1), []), "Driller Mark IV": ((0, 0, 0), [GEM])}
# Runes, power, honor and cards drawn.
PLAIN_GEMS = {
    "Soul Gem: Arha Initiate": (0, 0, 0, 1),
    "Soul Gem: Ascetic of the Lidless Eye": (0, 0, 0, 2),
    "Soul Gem: Master Dhartha": (0, 0, 0, 3),
    "Soul Gem: Landtalker": (3, 0, 0, 0),
    "Soul Gem: Lifebound Initiate": (1, 0, 1, 0),
    "Soul Gem: Wolf Shaman": (1, 0, 0, 1),
    "Soul Gem: Demon Slayer": (0, 3, 0, 0),
    "Soul Gem: Spike Vixen": (0, 1, 0, 1),
}
BANISHING_GEMS = {
    "Soul Gem: Arbiter of Fate": (0, 0, 0, 1),
    "Soul Gem: Shade of the Black Watch": (0, 2, 0, 0),
    "Soul Gem: Void Initiate": (1, 0, 0, 0),
}


def gain_gem(name, hand=(), **given):
    return arrange(gems=[name], hand=["Askara of Souls", *hand], **given).play("Askara of Souls")


def play_gem(name, **given):
    return gain_gem(name, **given).play(name)


def test_deck_totals():
    assert totals("ih") == {**factions(12), "monster": 16, "event": 5}
    assert totals("ih").total() == 69
    assert sum(card.copies for card in prepared(sets="ih")[0].data.pile("soul_gem")) == 40


@about(*UNITERS)
@pytest.mark.parametrize("name", UNITERS)
def test_hero_with_unite(name):
    check_unite(name, *UNITERS[name])


@about("Spider Witch")
def test_spider_witch_unites_for_a_soul_gem():
    assert arrange(hand=["Spider Witch"] * 2, deck=DECK).play("Spider Witch", "Spider Witch").hand == [GEM] * 2


@about(*TROPHIES)
@pytest.mark.parametrize("name", TROPHIES)
def test_trophy_monster(name):
    check_trophy(name, *TROPHIES[name])


@about(*MECHANA_TRIGGERS)
@pytest.mark.parametrize("name", MECHANA_TRIGGERS)
def test_construct_that_pays_for_a_mechana_construct(name):
    check_mechana_trigger(name, *MECHANA_TRIGGERS[name])


@about("Askara of Souls", "Elan, Soul Marshal")
@pytest.mark.parametrize(("name", "draws"), [("Askara of Souls", 0), ("Elan, Soul Marshal", 1)])
def test_hero_that_gains_a_soul_gem(name, draws):
    table = arrange(hand=[name], deck=DECK).play(name)
    assert (table.hand, table.gains) == ([*drawn(draws), GEM], (0, 0, 0))


@about("Arha Medium")
@pytest.mark.parametrize("name", ["Mystic", "Heavy Infantry"])
def test_medium_is_banished_for_a_supply_hero_in_hand(name):
    table = arrange(hand=["Arha Medium"], row=["Wolf Shaman"]).play("Arha Medium").accept()
    assert table.options == ["Heavy Infantry", "Mystic"]
    assert (table.pick(name).hand, table.played, table.void) == ([name], [], ["Arha Medium"])


@about("Arha Medium")
def test_medium_may_stay_and_do_nothing():
    table = arrange(hand=["Arha Medium"]).play("Arha Medium").decline()
    assert (table.hand, table.played, idle(table)) == ([], ["Arha Medium"], True)


@about(WANDERER)
@pytest.mark.parametrize("banishes", [True, False])
def test_wandering_askara_draws_and_may_banish_from_the_row(banishes):
    table = arrange(hand=[WANDERER] * 2, discard=[WANDERER], deck=DECK, row=["Mephit"]).play(WANDERER)
    table.pick("Mephit") if banishes else table.decline()
    assert (table.hand, table.void, idle(table)) == (["Militia", WANDERER], ["Mephit"] * banishes, True)


@about(WANDERER)
@pytest.mark.parametrize(("accepts", "seats"), [(True, [0, 1]), (False, [1, 0])])
def test_two_wandering_askaras_may_be_banished_for_an_extra_turn(accepts, seats):
    table = arrange(hand=[WANDERER] * 2).play(WANDERER).decline().play(WANDERER).decline()
    comply(table.accept() if accepts else table.decline())
    assert (table.void, table.played) == ([WANDERER] * 2 * accepts, [WANDERER] * 2 * (not accepts))
    assert [table.end_turn().game.turn.seat for _ in range(2)] == seats


@about("Temple Guardian")
@pytest.mark.parametrize(("event", "draws"), [(None, 0), ("Annihilation", 0), ("Moment of Clarity", 1)])
def test_guardian_defeats_up_to_five_and_draws_under_an_enlightened_event(event, draws):
    table = arrange(hand=["Temple Guardian"], row=["Wind Tyrant", "Earth Tyrant"], deck=DECK, event=event)
    assert table.play("Temple Guardian").options == ["Cultist", "Fanatic", "Wind Tyrant"]
    assert (table.pick("Wind Tyrant").gains, table.hand) == ((3, 0, 3), drawn(draws))


def test_guardian_looks_at_the_event_after_the_defeat():
    table = arrange(hand=["Temple Guardian"], row=[WHELP], deals=["Arha Rising"], deck=DECK)
    assert table.play("Temple Guardian").pick(WHELP).hand == drawn(1)


@about(AARON)
def test_aaron_defeats_any_monster():
    table = arrange(hand=[AARON], row=[KYTHIS, "Wolf Shaman"]).play(AARON)
    assert must(table).options == ["Cultist", "Fanatic", KYTHIS]
    assert (table.pick(KYTHIS).gains, table.trophies) == ((0, 0, 8), [KYTHIS])


@about("Moment of Clarity")
def test_clarity_may_draw_for_every_enlightened_card_acquired():
    row = ["Arha Initiate", "Prodigal", "The All-Seeing Eye", "Wolf Shaman"]
    table = arrange(event="Moment of Clarity", row=row, deck=DECK, runes=20)
    table.take("Arha Initiate").accept().take("Prodigal").decline().take("The All-Seeing Eye").accept()
    assert (idle(table.take("Wolf Shaman", "Mystic")), table.hand) == (True, drawn(2))


@about("Moment of Clarity")
def test_claritys_trophy_trades_a_card_in_hand_for_a_mystic():
    table = must(spend_fanatic("Moment of Clarity", hand=["Granger"], discard=["Militia"]))
    assert table.options == ["Granger"]
    assert (comply(table).hand, table.void, table.stock("Mystic")) == (["Mystic"], ["Granger"], 29)


def test_claritys_trophy_gives_no_mystic_for_an_empty_hand():
    table = spend_fanatic("Moment of Clarity")
    assert (table.hand, idle(table)) == ([], True)


@about("Stone Circle Elder")
@pytest.mark.parametrize("event", [None, "Annihilation"])
def test_elder_puts_a_hero_of_cost_five_or_less_on_the_deck(event):
    row = ["Flytrap Witch", "Landtalker", "Shadow Star"]
    table = arrange(hand=["Stone Circle Elder"], row=row, deck=["Militia"], event=event).play("Stone Circle Elder")
    assert table.options == ["Flytrap Witch", "Heavy Infantry", "Mystic"]
    assert (table.pick("Flytrap Witch").deck, table.hand) == (["Flytrap Witch", "Militia"], [])


@about("Beast Staff")
@pytest.mark.parametrize(("deck", "honor"), [(["Landtalker", "Mystic"], 3), (["Militia", "Mystic"], 0), ([], 0)])
def test_beast_staff_gives_a_power_and_the_top_cards_honor_for_a_rune(deck, honor):
    table = arrange(play=["Beast Staff"], hand=["Mystic"], deck=deck).use("Beast Staff")
    assert (table.gains, table.usable("Beast Staff")) == ((0, 1, 0), [])
    table.play("Mystic").use("Beast Staff")
    assert (table.gains, table.deck, table.usable("Beast Staff")) == ((1, 1, honor), deck, [])


def test_beast_staff_reshuffles_to_reveal():
    table = arrange(play=["Beast Staff"], discard=["Landtalker"], runes=1).use("Beast Staff", 1)
    assert (table.honor, table.deck) == (3, ["Landtalker"])


@about("The World Tree")
@pytest.mark.parametrize("paid", [1, 3, 5])
def test_world_tree_turns_runes_into_honor_once_a_turn(paid):
    table = pay_runes(arrange(play=["The World Tree"], runes=7).use("The World Tree"), paid)
    assert (table.gains, table.usable("The World Tree")) == ((7 - paid, 0, paid), [])


@pytest.mark.parametrize(("runes", "honor"), [(0, 0), (2, 2), (7, 5)])
def test_world_tree_takes_at_most_five_of_the_runes_that_you_have(runes, honor):
    table = arrange(play=["The World Tree"], runes=runes)
    if table.usable("The World Tree"):
        table.use("The World Tree")
    while not idle(table):
        table.accept()
    assert table.gains == (runes - honor, 0, honor)


@about("The World Tree")
def test_world_tree_gives_a_rune_for_every_lifebound_hero():
    hand = ["Flytrap Witch", "Militia", "Everbloom", "Flytrap Witch"]
    table = arrange(play=["The World Tree"], hand=hand)
    assert [table.play(name).runes for name in hand] == [1, 1, 1, 2]


@about("The Great Eclipse")
def test_eclipse_may_put_every_lifebound_hero_acquired_on_the_deck():
    row = ["Granger", "Lionheart", "Starchild", "Everbloom"]
    table = arrange(event="The Great Eclipse", row=row, runes=20)
    table.take("Granger").accept().take("Lionheart").decline().take("Starchild").accept()
    assert (idle(table.take("Everbloom", "Mystic")), table.deck) == (True, ["Starchild", "Granger"])


@about("The Great Eclipse")
def test_eclipses_trophy_makes_the_heroes_of_one_name_lifebound_for_the_turn():
    hand = ["Militia", "Heavy Infantry", "Militia"]
    table = spend_fanatic("The Great Eclipse", hand=hand, play=["The World Tree"])
    assert "The World Tree" not in table.options
    table.pick("Militia")
    assert [table.play(name).runes for name in hand] == [1, 1, 2]
    assert table.end_turn(2).play("Militia").runes == 0


def test_eclipses_trophy_reaches_a_hero_that_is_acquired():
    table = spend_fanatic("The Great Eclipse", runes=3).pick("Mystic")
    assert table.take("Mystic").accept().deck == ["Mystic"]


@about("Energy Monk")
@pytest.mark.parametrize("returns", [True, False])
def test_energy_monk_may_return_a_construct_to_hand(returns):
    table = arrange(hand=["Energy Monk"], play=["Everbloom"]).play("Energy Monk")
    table.pick("Everbloom") if returns else table.decline()
    assert (table.gains, table.hand, len(table.in_play)) == ((0, 2, 0), ["Everbloom"] * returns, 1 - returns)


@about("Hedron Pyromaniac")
@pytest.mark.parametrize("destroys", [True, False])
def test_pyromaniac_may_destroy_a_construct_for_a_soul_gem(destroys):
    table = arrange(hand=["Hedron Pyromaniac"], play=["Everbloom"]).play("Hedron Pyromaniac")
    table.pick("Everbloom") if destroys else table.decline()
    assert (table.gains, table.hand, table.discard) == ((2, 0, 0), [GEM] * destroys, ["Everbloom"] * destroys)


@about("Recyclicrab")
def test_crab_may_return_from_the_discard_for_each_mechana_construct():
    table = arrange(hand=["Shadow Star", FILLER, FILLER], discard=["Recyclicrab"])
    assert idle(table.play("Shadow Star"))
    assert table.play(FILLER).decline().discard == ["Recyclicrab"]
    assert (table.play(FILLER).accept().hand, table.discard) == (["Recyclicrab"], [])


@about("Recyclicrab")
def test_crab_does_nothing_in_play():
    table = arrange(hand=["Recyclicrab", FILLER]).play("Recyclicrab", FILLER)
    assert (idle(table), table.gains, table.hand, table.usable("Recyclicrab")) == (True, (0, 0, 0), [], [])


def test_two_crabs_both_return_for_one_construct():
    assert arrange(hand=[FILLER], discard=["Recyclicrab"] * 2).play(FILLER).accept().accept().discard == []


@about("Spark Sprayer")
@pytest.mark.parametrize(("event", "power"), [(None, 1), ("Annihilation", 1), ("Cosmic Protocol", 2)])
@pytest.mark.parametrize("victim", ["Spark Sprayer", FILLER])
def test_sprayer_destroys_a_mechana_construct_for_power(event, power, victim):
    table = arrange(play=["Spark Sprayer", FILLER, "Shadow Star"], event=event).use("Spark Sprayer")
    assert table.options == [FILLER, "Spark Sprayer"]
    assert (table.pick(victim).gains, table.discard, table.usable("Spark Sprayer")) == ((0, power, 0), [victim], [])


@about("Repurposer")
def test_repurposer_takes_back_one_construct_a_turn_for_a_mechana_construct():
    table = arrange(hand=["Repurposer", FILLER], discard=["Shadow Star", "Everbloom", "Mystic"]).play("Repurposer")
    assert table.options == ["Everbloom", "Shadow Star"]
    assert (table.pick("Everbloom").play(FILLER).hand, idle(table)) == (["Everbloom"], True)


@about("Repurposer")
def test_repurposer_ignores_other_constructs_and_may_be_declined():
    table = arrange(play=["Repurposer"], hand=["Shadow Star", FILLER], discard=["Everbloom"])
    assert idle(table.play("Shadow Star"))
    assert (table.play(FILLER).decline().hand, idle(table)) == ([], True)


@about("Cosmic Protocol")
def test_protocol_may_put_every_mechana_construct_acquired_into_play():
    table = arrange(event="Cosmic Protocol", row=["Shadow Star", "Grease Monk"], runes=30)
    table.take(FILLER).accept().take(FILLER).decline().take(FILLER).accept().take("Shadow Star", "Grease Monk")
    assert (table.in_play, table.discard, idle(table)) == ([FILLER] * 2, ["Grease Monk", FILLER, "Shadow Star"], True)


@about("Cosmic Protocol")
def test_protocols_trophy_takes_two_off_the_next_mechana_construct():
    table = spend_fanatic("Cosmic Protocol", row=["Shadow Star"], runes=9)
    assert (table.take("Shadow Star", FILLER).decline().runes, table.price(FILLER)) == (0, 8)


@about(WARRIOR)
@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(("itself", "second"), [(False, False), (True, False), (True, True)])
def test_warrior_may_banish_a_card_and_then_itself_for_another(first, itself, second):
    table = arrange(hand=[WARRIOR, "Granger"], discard=["Lionheart"]).play(WARRIOR)
    assert table.options == ["Granger", "Lionheart"]
    table.pick("Granger") if first else table.decline()
    table.accept() if itself else table.decline()
    if itself:
        table.pick("Lionheart") if second else table.decline()
    assert table.void == [WARRIOR] * itself + ["Granger"] * first + ["Lionheart"] * second
    assert (table.gains, idle(table)) == ((0, 1, 0), True)


@about(WARRIOR)
def test_warriors_fate_lets_each_player_banish_one():
    piles = {"hand": ["Granger"], "discard": ["Lionheart"]}
    table = turn_up(WARRIOR, **piles, others=[piles] * 2).pick("Granger").decline().pick("Lionheart")
    assert (table.void, table.power, table.row[0], idle(table)) == (["Granger", "Lionheart"], 0, WARRIOR, True)


@about("Soulshaper")
@pytest.mark.parametrize(
    ("event", "options"), [(None, ["Granger"]), ("Ogo Rising", ["Granger"]), ("Annihilation", ["Granger", "Lionheart"])]
)
def test_soulshaper_banishes_one_card_for_a_gem_from_the_discard_only_under_a_void_event(event, options):
    table = arrange(hand=["Soulshaper", "Granger"], discard=["Lionheart"], event=event).play("Soulshaper")
    assert table.options == options
    assert (table.pick(options[-1]).void, table.hand.count(GEM), idle(table)) == (options[-1:], 1, True)


@about("Soulshaper")
@pytest.mark.parametrize("event", [None, "Annihilation"])
@pytest.mark.parametrize("itself", [True, False])
def test_soulshaper_may_banish_itself_instead(event, itself):
    table = arrange(hand=["Soulshaper", "Granger"], event=event).play("Soulshaper").decline()
    table.accept() if itself else table.decline()
    assert (table.void, table.hand, idle(table)) == (["Soulshaper"] * itself, ["Granger", *[GEM] * itself], True)


@pytest.mark.parametrize("event", [None, "Annihilation"])
def test_soulshaper_with_no_other_card_can_banish_itself(event):
    table = arrange(hand=["Soulshaper"], event=event).play("Soulshaper").accept()
    assert (table.void, table.hand) == (["Soulshaper"], [GEM])


@about("Trophy Hunter")
@pytest.mark.parametrize("monster", [WHELP, "Growmites", "Fanatic"])
def test_hunter_takes_one_off_the_next_trophy_monster(monster):
    table = arrange(hand=["Trophy Hunter"], row=["Tormented Soul", *[WHELP, "Growmites"] * 2], power=8)
    assert table.play("Trophy Hunter").power == 10
    assert [table.take(name).power for name in ("Tormented Soul", "Cultist", monster, monster)] == [7, 5, 3, 0]


@about("Void Avenger", BELTHAR)
@pytest.mark.parametrize(("name", "prize"), [("Void Avenger", (0, [GEM])), (BELTHAR, (3, []))])
def test_hero_that_pays_for_the_next_center_row_monster(name, prize):
    table = arrange(hand=[name], row=[WHELP] * 2, power=5).play(name)
    assert table.power == 8
    outcomes = [(table.take(monster).runes, table.hand) for monster in ("Cultist", WHELP, WHELP)]
    assert outcomes == [(0, []), prize, prize]


@about("Orb of Nyx")
def test_orb_gives_three_power_and_a_gem_for_every_center_row_monster():
    table = arrange(play=["Orb of Nyx"], row=[WHELP] * 2, power=5).use("Orb of Nyx")
    assert (table.power, table.usable("Orb of Nyx")) == (8, [])
    assert [table.take(name).hand for name in ("Cultist", WHELP, WHELP)] == [[], [GEM], [GEM] * 2]


@about("Annihilation")
def test_annihilation_may_banish_for_every_void_card_acquired():
    row = ["Spike Vixen", "Shadow Star", "Demon Slayer"]
    table = arrange(event="Annihilation", row=row, hand=["Granger"], discard=["Lionheart"], runes=20)
    table.take("Spike Vixen").pick("Granger").take("Demon Slayer").decline().take("Shadow Star").pick("Lionheart")
    assert (idle(table.take("Mystic")), table.void) == (True, ["Granger", "Lionheart"])


@about("Annihilation")
def test_annihilations_trophy_gives_a_power():
    assert spend_fanatic("Annihilation").gains == (0, 1, 0)


@about("Growmites")
def test_growmites_stays_and_pays_only_for_its_holders_other_growmites():
    table = arrange(row=["Growmites", WHELP, "Growmites"], power=9, others=[{"trophies": ["Growmites"]}])
    assert [table.take(name).honor for name in ("Growmites", WHELP, "Growmites")] == [2, 4, 8]
    assert (table.trophies.count("Growmites"), table.usable("Growmites"), tokens(table)[1]) == (2, [], 0)


@about("Acidic Crawler")
@pytest.mark.parametrize(
    ("before", "after"),
    [([1, 3, 2], [1, 0, 2]), ([1, 2, 2], [1, 0, 0]), ([3, 2, 1], [3, 2, 1]), ([0, 0, 0], [0, 0, 0])],
)
def test_crawler_destroys_all_constructs_of_the_opponents_with_the_most(before, after):
    mine, *others = [{"play": ["Shadow Star"] * count} for count in before]
    table = comply(arrange(row=["Acidic Crawler"], power=6, **mine, others=others).take("Acidic Crawler"))
    assert ([len(constructs_of(table, seat)) for seat in range(3)], table.gains) == (after, (0, 0, 5))


@about(AKAM)
def test_akam_grants_one_wish_a_turn_and_is_banished_with_the_third():
    table = arrange(row=[AKAM], power=7).take(AKAM)
    for branch, gains in [(0, (2, 0, 3)), (1, (0, 2, 3)), (0, (2, 0, 3))]:
        assert (table.trophies, table.void) == ([AKAM], [])
        assert (table.use(AKAM).choose(branch).gains, table.usable(AKAM)) == (gains, [])
        table.end_turn(2)
    assert (table.trophies, table.void, table.usable(AKAM)) == ([], [AKAM], [])


@about(KYTHIS)
def test_kythis_gives_a_gem_in_every_turn():
    table = arrange(row=[KYTHIS], power=8).take(KYTHIS)
    assert (table.gains, table.hand) == ((0, 0, 8), [])
    for _ in range(4):
        assert (table.use(KYTHIS).hand, table.usable(KYTHIS), table.trophies) == ([GEM], [], [KYTHIS])
        table.end_turn(2)


@about("Souls Unbound")
def test_souls_unbound_keeps_monsters_from_being_banished_but_not_defeated():
    table = arrange(event="Souls Unbound", hand=["Eternal Askara"], row=["Doom Weeper", "Granger"], power=4)
    assert set(table.play("Eternal Askara").options) == {"Granger", FILLER}
    assert table.pick("Granger").take("Doom Weeper").void == ["Doom Weeper", "Granger"]


def test_souls_unbound_protects_only_the_center_row():
    table = arrange(event="Souls Unbound", hand=["Abolisher", "Mephit"], trophies=["Samael the Fallen", WHELP])
    assert table.play("Abolisher").pick("Mephit").use(WHELP).void == [WHELP, "Mephit"]


@about("Souls Unbound")
def test_souls_unbounds_trophy_trades_a_discard_for_a_gem():
    table = must(spend_fanatic("Souls Unbound", hand=["Militia"])).pick("Militia")
    assert (table.hand, table.discard) == ([GEM], ["Militia"])
    assert spend_fanatic("Souls Unbound").hand == []


@about(*PLAIN_GEMS)
@pytest.mark.parametrize("name", PLAIN_GEMS)
def test_plain_gem(name):
    *gains, draws = PLAIN_GEMS[name]
    table = play_gem(name, deck=DECK)
    assert (table.gains, table.hand, idle(table)) == (tuple(gains), drawn(draws), True)


@about(*BANISHING_GEMS)
@pytest.mark.parametrize("name", BANISHING_GEMS)
@pytest.mark.parametrize("banished", ["Granger", "Lionheart", None])
def test_gem_that_may_banish_from_hand_or_discard(name, banished):
    *gains, draws = BANISHING_GEMS[name]
    table = play_gem(name, hand=["Granger"], discard=["Lionheart"], deck=DECK)
    assert table.options == ["Granger", "Lionheart", *drawn(draws)]
    table.pick(banished) if banished else table.decline()
    assert (table.gains, table.void, idle(table)) == (tuple(gains), [banished] if banished else [], True)


@about("Soul Gem: Arha Templar")
def test_templar_gem_defeats_a_monster_of_cost_four_or_less():
    table = play_gem("Soul Gem: Arha Templar", row=["Doom Weeper", "Wind Tyrant"])
    assert table.options == ["Cultist", "Doom Weeper", "Fanatic"]
    assert table.pick("Doom Weeper").gains == (2, 0, 2)


@about("Soul Gem: Askara of Fate")
@pytest.mark.parametrize("accepts", [True, False])
def test_askara_gem_draws_lets_the_others_draw_and_may_banish(accepts):
    table = play_gem("Soul Gem: Askara of Fate", deck=DECK, row=["Mephit"], others=[{"deck": DECK}])
    assert table.decider == 1
    table.accept().pick("Mephit") if accepts else table.decline().decline()
    assert (table.hand, hand_of(table, 1), table.void) == (drawn(2), drawn(accepts), ["Mephit"] * accepts)


@about("Soul Gem: Seer of the Forked Path")
@pytest.mark.parametrize("banishes", [True, False])
def test_seer_gem_draws_and_may_banish_from_the_row(banishes):
    table = play_gem("Soul Gem: Seer of the Forked Path", deck=DECK, row=["Mephit"])
    table.pick("Mephit") if banishes else table.decline()
    assert (table.hand, table.void) == (drawn(1), ["Mephit"] * banishes)


@about("Soul Gem: Druids of the Stone Circle")
def test_druids_gem_puts_a_hero_of_cost_three_or_less_on_the_deck():
    row = ["Granger", "Starchild", "Everbloom"]
    table = play_gem("Soul Gem: Druids of the Stone Circle", row=row, deck=["Militia"])
    assert table.options == ["Granger", "Heavy Infantry", "Mystic"]
    assert table.pick("Granger").deck == ["Granger", "Militia"]


@about("Soul Gem: Great-Omen Raven")
@pytest.mark.parametrize(("named", "honor"), [("Militia", 3), ("Mystic", 0)])
def test_raven_gem_takes_the_top_card_and_pays_for_naming_it(named, honor):
    table = play_gem("Soul Gem: Great-Omen Raven", deck=DECK).pick(named)
    assert (table.hand, table.honor) == (["Militia"], honor)


@about("Soul Gem: Runic Lycanthrope")
@pytest.mark.parametrize(("order", "power"), [(1, 2), (-1, 0)])
def test_lycanthrope_gem_only_looks_back_for_a_lifebound_hero(order, power):
    gem = "Soul Gem: Runic Lycanthrope"
    assert gain_gem(gem, hand=["Landtalker"]).play(*["Landtalker", gem][::order]).gains == (5, power, 0)


@about("Soul Gem: Avatar Golem")
@pytest.mark.parametrize(
    ("play", "honor"),
    [([], 0), (["Shadow Star", "Muramasa"], 1), (["Shadow Star", "Everbloom", FILLER, "Eye of Destiny"], 4)],
)
def test_golem_gem_gives_an_honor_for_each_faction_of_your_constructs(play, honor):
    assert play_gem("Soul Gem: Avatar Golem", play=play).gains == (0, 2, honor)


@about("Soul Gem: Dimension Diver")
def test_diver_gem_makes_your_constructs_mechana_for_the_turn():
    table = play_gem("Soul Gem: Dimension Diver", play=[FILLER, "Shadow Star"])
    assert table.use(FILLER).gains == (2, 2, 0)
    assert table.end_turn(2).use(FILLER).power == 1


@about("Soul Gem: Mechana Initiate")
@pytest.mark.parametrize(("branch", "gains"), [(0, (1, 0, 0)), (1, (0, 1, 0))])
def test_mechana_initiate_gem_gives_a_rune_or_a_power(branch, gains):
    assert play_gem("Soul Gem: Mechana Initiate").choose(branch).gains == gains


@about("Soul Gem: Reactor Monk")
def test_reactor_monk_gem_takes_one_off_the_next_construct():
    table = play_gem("Soul Gem: Reactor Monk", row=["Shadow Star"] * 2)
    assert (table.runes, table.price("Mystic")) == (2, 3)
    assert (table.take("Shadow Star").runes, table.price("Shadow Star")) == (0, 3)
