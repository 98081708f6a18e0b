"""A scenario for each card of Dawn of Champions. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_TWELVE, FILLER, Dealt, Table, load, prepared

GIANT = "Sadistic Giant"
# The usual filler is mechana, and so would be rallied.
arranged = partial(Table, sets=ALL_TWELVE, center=[GIANT] * 20)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SUPPLY_HEROES, SUPPLY_MONSTERS = ["Heavy Infantry", "Mystic"], ["Cultist", "Fanatic"]
SHARD, SLAYER, INITIATE, DRONE = "Energy Shard", "Demon Slayer", "Arha Initiate", "Skyrocket Drone"
SIGHT, QUEEN = "Dhartha, Master of Sight", "Nairi, Wild Queen"
IRONMIND, SAVANT = "Kor, the Ironmind", "Sadranis, Dark Savant"
SURYA, ADAM = "Surya, Light's Sword", "Adam, Builder Adept"
ARANYX, XERON = "Aranyx, the Glutton", "Xeron, Lord of Deofol"
SCOUT, CRUSHER, CONJUROR = "Undaunted Scout", "Maniacal Crusher", "Riftgate Conjuror"
SAGE, DAYBREAK, BELL, PORT = "Austere Sage", "Daybreak Askara", "Premonition Bell", "Conversion Port"
SHEPHERD, SANCTUM, CLIQUE = "Shepherd of the Lost", "Starlight Sanctum", "Moonveil Clique"
# The level of its hero, that hero, and a hero and a monster of its faction.
CHAMPIONS = {
    "Dhartha": (2, SIGHT, INITIATE, "Corrupted Sage"),
    "Nairi": (3, QUEEN, "Landtalker", "Thorned Charger"),
    "Kor": (4, IRONMIND, DRONE, "Exhaust Lurker"),
    "Sadranis": (4, SAVANT, SLAYER, "Wild Riftdrake"),
}


def test_deck_totals():
    data = load(sets="doc").data
    totals = Counter()
    for card in data.pile("center"):
        totals["monster" if card.kind == "monster" else "two" if "+" in card.faction else card.faction] += card.copies
    assert totals == {"enlightened": 12, "lifebound": 11, "mechana": 11, "void": 10, "two": 27, "monster": 25}
    assert (len(data.pile("center")), sum(data.center_deck.values())) == (48, 96)
    assert Counter(card.kind for card in data.pile("champion")) == {"champion": 4, "hero": 4}


@pytest.mark.parametrize("players", [2, 4, 6])
def test_each_player_starts_with_a_champion_which_repeats_only_when_all_are_taken(players):
    setup, packed = prepared(sets="doc", players=players)
    firsts = set()
    for index in range(30):
        dealt = Dealt(setup, index=index, packed=packed)
        seats = dealt.game.players[:players]
        names = [dealt.names[seat.champion] for seat in seats]
        assert (len(set(names)), {seat.reputation for seat in seats}) == (min(players, 4), {0})
        assert not {card.name for card in setup.data.pile("champion")} & set(dealt.census())
        assert dealt.game.pool == 30 * players
        firsts.add(names[0])
    assert firsts == set(CHAMPIONS)


@pytest.mark.parametrize(("sets", "shards"), [("ru,doc", 0), ("rov,ru,doc", 90)])
def test_the_sets_add_shards_only_to_a_game_that_has_treasure(sets, shards):
    assert load(sets=sets).data.center_deck.get(SHARD.lower(), 0) == shards


@about(*CHAMPIONS)
@pytest.mark.parametrize("name", CHAMPIONS)
def test_champion_gains_reputation_for_each_row_card_of_its_faction_acquired_or_defeated(name):
    own = list(CHAMPIONS[name][2:])
    strangers = [row[2] for other, row in CHAMPIONS.items() if other != name]
    table = arranged(champion=name, row=[*own, *strangers], hand=own[:1], deck=DECK, runes=30, power=20)
    assert table.play(own[0]).take(*strangers, "Mystic", "Cultist", GIANT).reputation == 0
    assert [table.take(card).reputation for card in own] == [1, 2]


@about(*CHAMPIONS)
@pytest.mark.parametrize("name", CHAMPIONS)
def test_champion_sells_one_reputation_in_a_turn_for_two_runes(name):
    assert arranged(champion=name, runes=1, power=2).usable(name) == []
    table = arranged(champion=name, runes=4, deck=["Mystic"] * 5).use(name)
    assert (table.reputation, table.runes, table.usable(name), table.score()) == (1, 2, [], 5)
    assert table.end_turn(2).play("Mystic").use(name).reputation == 2


@about(*CHAMPIONS)
@pytest.mark.parametrize("name", CHAMPIONS)
def test_champions_hero_joins_the_discard_once_at_its_level(name):
    level, hero = CHAMPIONS[name][:2]
    found = [arranged(champion=name, reputation=before, runes=2).use(name).discard for before in range(8)]
    assert found == [[hero] * (before + 1 == level) for before in range(8)]


@about(*CHAMPIONS)
@pytest.mark.parametrize("name", CHAMPIONS)
@pytest.mark.parametrize(("before", "rallied"), [(6, 0), (7, 2), (8, 2)])
def test_champion_rallies_in_a_chain_from_the_card_that_brings_reputation_to_eight(name, before, rallied):
    hero = CHAMPIONS[name][2]
    table = arranged(champion=name, reputation=before, row=[hero], deals=[hero] * 2, runes=6).take(hero)
    assert (table.discard, table.reputation) == ([hero] * (1 + rallied), min(before + 1, 8))
    assert table.row[0] == (GIANT if rallied else hero)


def test_champion_rallies_on_a_defeat_but_not_after_a_card_of_another_faction():
    row = ["Wild Riftdrake", INITIATE]
    table = arranged(champion="Sadranis", reputation=8, row=row, deals=[SLAYER] * 2, runes=1, power=5).take(INITIATE)
    assert table.take("Wild Riftdrake").decline().discard == [INITIATE, SLAYER]


@pytest.mark.parametrize(("name", "reputation"), [("Dhartha", 0), ("Nairi", 1), ("Kor", 0), ("Sadranis", 1)])
def test_a_card_of_two_factions_gives_reputation_to_either_champion(name, reputation):
    assert arranged(champion=name, row=[SHEPHERD], runes=3).take(SHEPHERD).reputation == reputation


def test_reputation_comes_only_from_ones_own_takes_and_not_from_banishing():
    theirs = {"champion": "Sadranis"}
    table = arranged(champion="Sadranis", hand=[SAGE], row=[SLAYER] * 2, runes=4, others=[theirs])
    table.play(SAGE).pick(SLAYER).take(SLAYER)
    assert (table.reputation, table.game.players[1].reputation) == (1, 0)


def test_a_level_takes_effect_before_the_monsters_reward():
    table = arranged(champion="Nairi", reputation=2, row=["Thorned Charger"], power=4).take("Thorned Charger")
    assert table.pick(QUEEN).deck == [QUEEN]


def test_a_banished_champion_hero_leaves_the_game():
    table = arranged(hand=["Muse of Rebirth", QUEEN]).play("Muse of Rebirth").pick(QUEEN)
    assert (table.hand, table.void) == ([], [])


@about(SIGHT)
def test_master_of_sight_may_banish_a_card_in_hand_or_himself_for_a_supply_hero_to_hand():
    def played():
        return arranged(hand=[SIGHT, "Militia"], discard=["Apprentice"], row=[INITIATE]).play(SIGHT)

    table = played()
    assert (table.options, table.pick("Militia").options) == (["Militia"], SUPPLY_HEROES)
    assert (table.pick("Mystic").hand, table.played, table.asks) == (["Mystic"], [SIGHT], Ask.ACTION)
    table = played().decline().accept().pick("Mystic")
    assert (table.hand, table.played, table.void) == (["Militia", "Mystic"], [], [])
    table = played().decline().decline()
    assert (table.hand, table.played, table.asks) == (["Militia"], [SIGHT], Ask.ACTION)


@about(QUEEN)
@pytest.mark.parametrize("place", range(3))
def test_wild_queen_unites_once_with_a_lifebound_hero_earlier_or_later(place):
    hand = ["Landtalker", SHEPHERD]
    hand.insert(place, QUEEN)
    table = arranged(hand=hand, deck=DECK).play(*hand)
    assert (table.gains, table.hand) == ((5, 0, 2), DECK[:2])


@about(QUEEN)
def test_defeating_a_monster_of_a_faction_is_not_playing_a_card_of_it():
    name = "Cult of the False Circle"
    table = arranged(hand=[QUEEN], play=["Flytrap Staff"], deck=DECK, row=[name], power=6).play(QUEEN)
    assert (table.take(name).decline().honor, table.usable("Flytrap Staff")) == (1 + 5, [])


@about(SAVANT)
def test_dark_savant_draws_two_discards_one_and_may_banish_from_the_discard():
    def discarded():
        return arranged(hand=[SAVANT], deck=DECK, discard=["Apprentice"]).play(SAVANT).pick("Militia")

    table = discarded()
    assert (table.hand, table.options) == (["Mystic"], ["Apprentice", "Militia"])
    assert (table.pick("Militia").discard, table.asks) == (["Apprentice"], Ask.ACTION)
    assert discarded().decline().discard == ["Apprentice", "Militia"]


# Constructs in play, then runes, power, honor and cards drawn.
HEROES = [
    (QUEEN, 0, 0, 0, 1, 1),
    (IRONMIND, 1, 2, 2, 0, 0),
    (IRONMIND, 2, 2, 2, 0, 1),
    ("Serene Ascetic", 0, 0, 0, 0, 2),
    ("Pack Leader", 0, 2, 0, 0, 0),
    ("Ogo Courier", 0, 2, 0, 0, 0),
    (CLIQUE, 0, 2, 0, 0, 0),
    ("Overhaul Cleric", 1, 2, 0, 0, 0),
    ("Overhaul Cleric", 2, 3, 0, 0, 0),
    ("Prospector Scout", 0, 2, 0, 0, 0),
    (ADAM, 0, 4, 0, 0, 0),
    (SCOUT, 0, 0, 2, 0, 0),
    (CRUSHER, 0, 0, 2, 0, 0),
    (CONJUROR, 0, 0, 3, 0, 0),
    (SHEPHERD, 0, 2, 0, 0, 0),
    ("Clockwork Sentry", 1, 0, 2, 0, 0),
    ("Clockwork Sentry", 2, 0, 4, 0, 0),
]


@about(*(row[0] for row in HEROES))
@pytest.mark.parametrize(("name", "constructs", "runes", "power", "honor", "draws"), HEROES)
def test_hero_played_alone(name, constructs, runes, power, honor, draws):
    table = arranged(hand=[name], deck=DECK, play=[FILLER] * constructs).play(name)
    assert (table.gains, table.hand) == ((runes, power, honor), DECK[:draws])
    assert (table.played, table.discard, table.asks) == ([name], [], Ask.ACTION)


RALLIERS = {
    "Seer of Days Past": INITIATE,
    "Pack Leader": "Snapdragon",
    "Overhaul Cleric": FILLER,
    SCOUT: SHEPHERD,
    "Corrupted Sage": "Rootscryer",
    "Thorned Charger": "Landtalker",
    "Rejected Prototype": DRONE,
    "Deathfinder": "Muramasa",
}


@about(*RALLIERS)
@pytest.mark.parametrize(("name", "hit"), RALLIERS.items())
def test_rally_takes_a_refill_of_its_faction_free_and_once_and_leaves_any_other(name, hit):
    def taken(refill):
        return arranged(row=[name], deals=[refill] * 2, deck=DECK, runes=4, power=4).take(name)

    table, miss = taken(hit), SLAYER if hit in (INITIATE, "Rootscryer") else INITIATE
    missed = taken(miss)
    assert (table.discard, table.row[0]) == (sorted([*missed.discard, hit]), hit)
    assert (missed.row[0], miss in missed.discard, table.gains) == (miss, False, missed.gains)


def test_a_rallied_monster_is_defeated():
    table = arranged(row=[SCOUT], deals=["Wild Riftdrake"], runes=3).take(SCOUT).decline()
    assert (table.gains, table.void, table.row[0]) == ((0, 0, 4), ["Wild Riftdrake"], GIANT)


def test_a_rally_goes_on_through_cards_that_rally_and_each_gives_reputation():
    table = arranged(champion="Sadranis", row=[SCOUT], deals=[SCOUT, SLAYER, SLAYER], runes=3).take(SCOUT)
    assert (table.discard, table.row[0], table.reputation) == ([SLAYER, SCOUT, SCOUT], SLAYER, 3)


def test_a_card_acquired_free_rallies():
    table = arranged(hand=["Emissary of Dawn"], row=[SCOUT], deals=[SLAYER]).play("Emissary of Dawn").pick(SCOUT)
    assert (table.discard, table.honor) == ([SLAYER, SCOUT], 2)


@pytest.mark.parametrize("refill", ["Landtalker", SLAYER, SHEPHERD])
def test_several_rallies_on_one_refill_make_one_check_against_all_their_factions(refill):
    table = arranged(hand=["Ogo Courier"], row=[SCOUT], deals=[refill] * 2, runes=1).play("Ogo Courier").take(SCOUT)
    assert (table.discard, table.row[0]) == (sorted([SCOUT, refill]), refill)


def test_a_treasure_dealt_first_ends_the_rally():
    table = arranged(row=[SCOUT], deals=[SHARD, SLAYER], runes=3).take(SCOUT)
    assert (table.discard, table.row[0], table.under(0)) == ([SCOUT], SLAYER, [SHARD])


def test_treasure_under_the_card_taken_does_not_end_the_rally():
    table = arranged(row=[SCOUT], under={0: [SHARD]}, deals=[SLAYER], runes=3).take(SCOUT)
    assert table.discard == [SLAYER, SHARD, SCOUT]


@pytest.mark.parametrize(("refill", "rallied"), [(SLAYER, [SLAYER]), (INITIATE, [])])
def test_a_rally_skips_an_event(refill, rallied):
    table = arranged(row=[SCOUT], deals=["Void Rising", refill], runes=3).take(SCOUT)
    assert (table.event, table.discard) == ("Void Rising", [*rallied, SCOUT])


def test_a_rally_finds_nothing_when_no_card_can_be_dealt():
    table = arranged(row=[SCOUT, SLAYER], center=[], runes=3).take(SCOUT)
    assert (table.discard, table.row[:2], table.asks) == ([SCOUT], [None, SLAYER], Ask.ACTION)


def test_a_rally_comes_before_the_reward():
    table = arranged(row=["Thorned Charger"], deals=["Landtalker"], power=4).take("Thorned Charger")
    assert table.pick("Landtalker").deck == ["Landtalker"]


def test_the_fate_of_a_rallied_card_comes_after_the_rally():
    table = arranged(row=[SCOUT], deals=["Arbiter of Fate"], runes=3).take(SCOUT)
    assert (table.options, table.row[0]) == (["Arbiter of Fate", SCOUT], GIANT)


def test_reward_triggers_and_fate_follow_in_that_order():
    hand = ["Voidforged Paladin", "Militia"]
    table = arranged(hand=hand, deck=DECK[1:], row=["Deathfinder"], deals=["Arbiter of Fate"], power=1)
    assert table.play(hand[0]).take("Deathfinder").options == ["Arbiter of Fate", "Militia"]
    assert table.decline().options == ["Arbiter of Fate", "Heavy Infantry", "Militia", "Mystic"]


def test_an_optional_once_per_turn_trigger_can_be_used_on_either_card_of_a_rally():
    def taken():
        table = arranged(play=["Air Support Squadron"], row=["Overhaul Cleric"], deals=[FILLER], runes=3)
        return table.take("Overhaul Cleric")

    second = taken().decline()
    assert second.asks == Ask.MAY
    assert sorted(taken().accept().hand + second.accept().hand) == [FILLER, "Overhaul Cleric"]


def test_a_rallied_dreamborn_card_gives_insight_for_entering_and_for_being_acquired():
    table = arranged(row=[SCOUT], deals=["Fear Wielder"], runes=3).take(SCOUT)
    assert (table.discard, table.insight, table.game.players[1].insight) == (["Fear Wielder", SCOUT], 2, 1)


def test_a_rallied_card_with_a_dual_cost_is_wholly_free():
    table = arranged(row=[SCOUT], deals=["Dark Gladiator"], runes=3, power=1).take(SCOUT)
    assert (table.discard, table.power) == (["Dark Gladiator", SCOUT], 1)


def test_a_monster_defeated_in_the_void_empties_no_slot_and_so_does_not_rally():
    name = "Emri, Demonsbane"
    table = arranged(hand=[name], void=["Corrupted Sage"], row=[SLAYER], deals=[INITIATE] * 2, deck=DECK, runes=4)
    table.take(SLAYER).play(name).use(name).pick("Corrupted Sage")
    assert (table.honor, table.discard, table.row[0]) == (2, [SLAYER], INITIATE)


def test_a_solo_rally_checks_the_card_that_enters_nearest_the_deck():
    row = [INITIATE, "Muramasa", SCOUT]
    table = arranged(mode="solo", row=row, deals=[SLAYER], runes=3).take(SCOUT)
    assert (table.discard, table.row[:3]) == ([SLAYER, SCOUT], [GIANT, *row[:2]])


@pytest.mark.parametrize("holdings", [{}, {"champion": "Sadranis", "reputation": 8}])
def test_a_card_bought_for_the_partner_rallies_for_its_buyer(holdings):
    table = arranged(mode="team", row=[SCOUT], deals=[SLAYER], runes=4, **holdings).give(SCOUT)
    assert (table.pile(Zone.DISCARD, 2), table.discard) == ([SCOUT], [SLAYER])


# What sets off its rally, what does not, and a hit.
SUMMONERS = {
    "Ogo Courier": (INITIATE, ["Mystic", "Shadow Star", GIANT], "Snapdragon"),
    "Prospector Scout": ("Shadow Star", ["Mystic", INITIATE, GIANT], DRONE),
    CRUSHER: (GIANT, ["Cultist", INITIATE, "Shadow Star"], SLAYER),
}


@about(*SUMMONERS)
@pytest.mark.parametrize("name", SUMMONERS)
def test_hero_rallies_on_the_next_row_card_of_its_kind_only(name):
    cause, others, hit = SUMMONERS[name]
    table = arranged(hand=[name], row=[cause, cause, *others[1:]], center=[hit] * 9, runes=20, power=20).play(name)
    assert hit not in table.take(*others).discard
    assert [table.take(cause).discard.count(hit) for _ in range(2)] == [1, 1]


@about(*SUMMONERS)
@pytest.mark.parametrize("name", SUMMONERS)
def test_an_unused_rally_lapses_with_the_turn(name):
    cause, _, hit = SUMMONERS[name]
    deck = ["Mystic", "Mystic", "Heavy Infantry", "Heavy Infantry", "Militia"]
    table = arranged(hand=[name], deck=deck, row=[cause], deals=[hit]).play(name).end_turn(2)
    assert table.play(*deck).take(cause).row[0] == hit


@about(SAGE)
@pytest.mark.parametrize(("deals", "discard"), [([INITIATE] * 2, [INITIATE]), ([SLAYER], []), ([SHARD, INITIATE], [])])
def test_austere_sage_draws_and_rallies_on_the_slot_that_it_banishes_from(deals, discard):
    table = arranged(hand=[SAGE], deck=DECK, row=[FILLER, "Landtalker"], deals=deals).play(SAGE).pick("Landtalker")
    assert (table.hand, table.void, table.discard, table.row[1]) == (["Militia"], ["Landtalker"], discard, deals[-1])


@about(SAGE)
def test_austere_sage_does_not_rally_without_a_banish():
    table = arranged(hand=[SAGE], deck=DECK, row=[SLAYER], deals=[INITIATE], runes=4).take(SLAYER).play(SAGE).decline()
    assert (table.discard, table.row[0], table.asks) == ([SLAYER], INITIATE, Ask.ACTION)


@about("Seer of Days Past")
@pytest.mark.parametrize(("reputation", "draws"), [(7, 1), (8, 2)])
def test_seer_of_days_past_draws_again_at_eight_reputation_with_any_champion(reputation, draws):
    table = arranged(hand=["Seer of Days Past"], deck=DECK, champion="Kor", reputation=reputation)
    assert table.play("Seer of Days Past").hand == DECK[:draws]


@about(DAYBREAK)
@pytest.mark.parametrize(("name", "power", "draws"), [(SLAYER, 3, 0), (INITIATE, 0, 2), ("Voidforged Paladin", 4, 0)])
def test_daybreak_askara_copies_a_played_hero_and_twice_if_it_is_enlightened(name, power, draws):
    table = arranged(hand=[DAYBREAK], played=[name], play=[FILLER], deck=DECK).play(DAYBREAK)
    assert table.options == [name]
    assert (table.pick(name).power, table.hand, table.asks) == (power, DECK[:draws], Ask.ACTION)


@about(DAYBREAK)
def test_daybreak_askara_copies_twice_a_hero_that_was_played_as_enlightened():
    table = arranged(hand=["Neophyte Mentor", DAYBREAK], deck=["Mystic"]).play("Neophyte Mentor", "Mystic").choose(0)
    assert table.play(DAYBREAK).pick("Mystic").runes == 3 * 2


@about(DAYBREAK)
def test_daybreak_askara_cannot_be_copied():
    assert arranged(hand=["Twofold Askara"], played=[DAYBREAK, "Mystic"]).play("Twofold Askara").options == ["Mystic"]


@about("Serene Ascetic")
def test_serene_ascetic_may_go_to_the_top_of_the_deck_when_acquired():
    name = "Serene Ascetic"
    table = arranged(row=[name] * 2, deck=["Militia"], runes=12).take(name).decline().take(name).accept()
    assert (table.discard, table.deck, table.hand) == ([name], [name, "Militia"], [])


@about(SURYA)
@pytest.mark.parametrize(("name", "honor", "seat"), [("Earth Tyrant", 5, 1), ("Yur, Eye of Chaos", 4, 0)])
def test_surya_defeats_a_row_monster_and_earns_a_turn_if_it_cost_seven(name, honor, seat):
    table = arranged(hand=[SURYA], row=[name], deck=DECK).play(SURYA)
    assert table.options == [name]
    assert (table.pick(name).honor, table.end_turn().decider) == (honor, seat)


@about(SURYA)
@pytest.mark.parametrize(("name", "refill", "seat"), [(ARANYX, "Tidestalker", 0), ("Corrupted Sage", SURYA, 1)])
def test_surya_looks_at_the_cost_of_the_monster_and_not_of_what_it_rallies(name, refill, seat):
    table = arranged(hand=[SURYA], row=[name], deals=[refill], deck=DECK).play(SURYA).pick(name)
    assert (table.row[0], table.end_turn().decider) == (GIANT, seat)


# A hero of its faction, its gains and the cards that it draws.
TRINKETS = {
    "Mantra of Renewal": ("Voidforged Paladin", (0, 0, 0), 1),
    "Flytrap Staff": ("Landtalker", (0, 0, 2), 0),
    "Spark Bug": (DRONE, (2, 0, 0), 0),
    "Shade's Bargain": (SLAYER, (0, 2, 0), 0),
}


@about(*TRINKETS)
@pytest.mark.parametrize("name", TRINKETS)
def test_construct_needs_two_cards_of_its_faction_played_and_counts_itself_only_when_played(name):
    hero, gains, draws = TRINKETS[name]
    table = arranged(hand=[name, hero, "Mystic"], deck=[hero] * 7).play(name, "Mystic")
    assert table.usable(name) == []
    expected = tuple(map(sum, zip(table.play(hero).gains, gains, strict=True)))
    assert (table.use(name).gains, table.hand, table.usable(name)) == (expected, [hero] * draws, [])
    assert table.end_turn(2).play(hero).usable(name) == []
    assert table.play(hero).usable(name)


@about(BELL)
def test_premonition_bell_is_destroyed_to_copy_a_row_hero_up_to_cost_five():
    row = ["Flytrap Witch", "Landtalker", DAYBREAK, "Snapdragon"]
    table = arranged(hand=[BELL], deck=DECK, row=row).play(BELL).use(BELL)
    assert table.options == ["Flytrap Witch"]
    assert (table.pick("Flytrap Witch").honor, table.hand) == (2, ["Militia"])
    assert (table.in_play, table.discard, table.row[:4]) == ([], [BELL], row)


@about(BELL)
def test_what_premonition_bell_copies_for_the_turn_outlasts_the_bell():
    table = arranged(play=[BELL], hand=[SLAYER], row=["Deathdealer Noble"]).use(BELL).pick("Deathdealer Noble")
    assert table.play(SLAYER).power == 2 + 3 + 1


@about("Pack Leader")
def test_pack_leader_lets_runes_pay_for_lifebound_monsters_only_and_in_this_turn():
    name, row = "Pack Leader", ["Thorned Charger", "Thorned Charger", "Deathfinder", GIANT]
    table = arranged(hand=[name], deck=["Mystic"] * 5, row=row, runes=1, power=1).play(name)
    assert [table.can_take(monster) for monster in [*row[1:], "Cultist"]] == [True, False, False, False]
    assert table.take("Thorned Charger").gains == (0, 0, 3)
    assert not table.end_turn(2).play("Mystic", "Mystic").can_take("Thorned Charger")


@about(CLIQUE)
@pytest.mark.parametrize(
    ("hand", "kept"),
    [
        ([CLIQUE, "Everbloom", SLAYER], 0),
        ([CLIQUE, "Landtalker"], 1),
        (["Landtalker", CLIQUE, SHEPHERD], 1),
        ([CLIQUE, CLIQUE], 2),
    ],
)
def test_a_united_moonveil_clique_is_kept_beside_the_new_hand(hand, kept):
    table = arranged(hand=hand, deck=["Militia"] * 10).play(*hand).end_turn()
    assert (table.hand, table.discard.count(CLIQUE)) == (["Militia"] * 5 + [CLIQUE] * kept, hand.count(CLIQUE) - kept)


@about(CLIQUE)
def test_moonveil_clique_must_unite_anew_in_each_turn():
    table = arranged(hand=[CLIQUE, "Landtalker"], deck=["Militia"] * 10).play(CLIQUE, "Landtalker").end_turn(2)
    assert table.play(CLIQUE).end_turn().hand == ["Militia"] * 5


@about("Emissary of Dawn")
@pytest.mark.parametrize(("name", "honor"), [("Adayu, the Chosen", 6), ("Mystic", 1)])
def test_emissary_of_dawn_acquires_a_hero_and_gains_its_printed_honor(name, honor):
    table = arranged(hand=["Emissary of Dawn"], row=["Adayu, the Chosen"]).play("Emissary of Dawn")
    assert table.options == ["Adayu, the Chosen", *SUPPLY_HEROES]
    assert (table.pick(name).discard, table.gains) == ([name], (0, 0, honor))


@about(SANCTUM)
def test_starlight_sanctum_may_add_a_hero_no_dearer_to_one_row_hero_in_a_turn():
    row = [SLAYER, INITIATE, "Prodigal", "Arha Templar", "Flytrap Witch", "Shadow Star"]
    table = arranged(play=[SANCTUM], row=row, runes=12).take("Mystic", "Shadow Star", INITIATE)
    assert table.options == ["Prodigal"]
    assert table.decline().take(SLAYER).options == sorted(["Arha Templar", "Prodigal", *SUPPLY_HEROES])
    assert "Arha Templar" in table.pick("Arha Templar").take("Prodigal").discard
    assert (table.runes, table.asks) == (0, Ask.ACTION)


@about(ADAM)
def test_adam_may_acquire_a_row_construct_when_acquired():
    table = arranged(row=[ADAM, ADAM, SLAYER, *[GIANT] * 3], deals=["Muramasa"], runes=14).take(ADAM)
    assert table.options == ["Muramasa"]
    assert (table.decline().take(ADAM).pick("Muramasa").discard, table.asks) == ([ADAM, ADAM, "Muramasa"], Ask.ACTION)


ENGINES = {SANCTUM: (2, 0, 0), "Emri's Sting": (0, 2, 0), "Morbid Hammer": (0, 1, 0), "Riftwatch Turret": (0, 1, 0)}


@about(*ENGINES)
@pytest.mark.parametrize("name", ENGINES)
def test_construct_gives_once_in_each_turn(name):
    table = arranged(play=[name], hand=["Militia"]).use(name)
    assert (table.gains, table.usable(name), table.asks) == (ENGINES[name], [], Ask.ACTION)
    assert table.end_turn(2).use(name).gains == ENGINES[name]


@about("Gnome Repairbot")
def test_gnome_repairbot_puts_a_mechana_construct_from_the_discard_on_the_deck():
    name = "Gnome Repairbot"
    table = arranged(play=[name], deck=["Militia"], discard=[DRONE, "Muramasa", "Riftwatch Turret"]).use(name)
    assert table.options == ["Riftwatch Turret"]
    assert (table.pick("Riftwatch Turret").deck, table.usable(name)) == (["Riftwatch Turret", "Militia"], [])


@about("Plasma Cannon")
@pytest.mark.parametrize(("pick", "discard", "honor"), [(SLAYER, [SLAYER], 0), (GIANT, [], 5)])
def test_plasma_cannon_takes_a_row_card_with_four_mechana_constructs(pick, discard, honor):
    name = "Plasma Cannon"
    table = arranged(play=[name, FILLER, FILLER, "Muramasa"], hand=[FILLER], row=[SLAYER, GIANT])
    assert table.usable(name) == []
    assert table.play(FILLER).use(name).options == [SLAYER, *[FILLER] * 4, GIANT]
    assert (table.pick(pick).discard, table.honor, table.usable(name)) == (discard, honor, [])


@about(PORT)
def test_conversion_port_gives_constructs_every_faction_in_play_and_as_they_are_played_or_drawn():
    hand = ["Flytrap Staff", "Muramasa", "Wildgear Sower", "Rootscryer"]
    table = arranged(play=[PORT], hand=hand, deck=[FILLER]).play(*hand[:2]).use("Flytrap Staff")
    assert [table.play(name).honor for name in hand[2:]] == [2 + 4, 2 + 4 + 3]


@about(PORT)
def test_conversion_port_reaches_the_row_for_reputation_and_rally_but_only_for_its_owner():
    def taken(**given):
        return arranged(champion="Sadranis", row=[SCOUT], deals=["Snapdragon"], runes=3, **given).take(SCOUT)

    table = taken(play=[PORT])
    assert (table.discard, table.reputation) == (["Snapdragon", SCOUT], 2)
    assert taken(others=[{"play": [PORT]}]).discard == [SCOUT]


@about(PORT)
def test_conversion_port_can_be_declined_to_avoid_a_rally_and_taken_up_again():
    def ready():
        given = {"champion": "Sadranis", "hand": ["Apprentice"], "row": [SCOUT], "deals": ["Snapdragon"]}
        return arranged(play=[PORT], runes=2, **given).use(PORT).play("Apprentice")

    assert ready().take(SCOUT).discard == [SCOUT]
    assert ready().use(PORT).take(SCOUT).discard == ["Snapdragon", SCOUT]


BANISHERS = {"Emri's Sting": (0, 0, 0), "Morbid Hammer": (0, 0, 0), "Muse of Rebirth": (2, 0, 0)}


@about(*BANISHERS)
@pytest.mark.parametrize("name", BANISHERS)
def test_card_may_banish_one_from_hand_or_discard_when_played(name):
    def played():
        return arranged(hand=[name, "Militia"], discard=["Apprentice"]).play(name)

    table = played()
    assert (table.options, table.gains) == (["Apprentice", "Militia"], BANISHERS[name])
    assert (table.pick("Militia").hand, table.asks) == ([], Ask.ACTION)
    assert played().decline().hand == ["Militia"]


@about(CONJUROR)
def test_riftgate_conjuror_repeats_the_reward_of_the_next_void_monster_only():
    name = "Wild Riftdrake"
    table = arranged(hand=[CONJUROR], discard=["Militia"] * 4, row=[name, name, GIANT], power=11).play(CONJUROR)
    assert table.take(GIANT).honor == 5
    table.take(name).pick("Militia").pick("Militia").pick("Militia").pick("Militia")
    assert (table.honor, table.discard, table.take(name).honor) == (5 + 8, [], 5 + 8 + 4)


@about(CONJUROR)
def test_riftgate_conjuror_does_not_repeat_a_rally():
    table = arranged(hand=[CONJUROR], row=["Deathfinder"], deals=[SLAYER] * 2).play(CONJUROR).take("Deathfinder")
    assert (table.decline().decline().honor, table.discard, table.row[0]) == (4, [SLAYER], SLAYER)


@about(CONJUROR)
def test_riftgate_conjuror_repeats_the_monster_defeated_first_and_not_one_that_it_rallies():
    table = arranged(hand=[CONJUROR], row=["Deathfinder"], deals=["Wild Riftdrake"]).play(CONJUROR)
    assert table.take("Deathfinder").honor == 2 * 2 + 4


@about("Rootscryer", "Canopy Sanctuary")
@pytest.mark.parametrize(
    ("deck", "honor"), [([INITIATE], 3), (["Snapdragon"], 3), (["Rootscryer"], 3), ([SLAYER], 0), ([], 0)]
)
def test_a_card_drawn_that_is_enlightened_or_lifebound_gives_three_honor(deck, honor):
    hero = arranged(hand=["Rootscryer"], deck=deck).play("Rootscryer")
    construct = arranged(play=["Canopy Sanctuary"], deck=deck).use("Canopy Sanctuary")
    assert (hero.hand, hero.honor) == (construct.hand, construct.honor) == (deck, honor)
    assert construct.usable("Canopy Sanctuary") == []


@about("Surge Protector")
def test_surge_protector_acquires_a_construct_or_defeats_a_monster_up_to_cost_five():
    name, row = "Surge Protector", ["Snapdragon", "The All-Seeing Eye", "Wind Tyrant", "Earth Tyrant", SLAYER]
    table = arranged(hand=[name] * 2, row=row)
    assert table.play(name).choose(0).options == ["Snapdragon"]
    assert table.pick("Snapdragon").play(name).choose(1).options == [*SUPPLY_MONSTERS, GIANT, "Wind Tyrant"]
    assert (table.pick("Wind Tyrant").discard, table.gains, table.asks) == (["Snapdragon"], (3, 0, 3), Ask.ACTION)


@about("Library Familiar")
@pytest.mark.parametrize("construct", [FILLER, BELL])
def test_library_familiar_draws_for_one_enlightened_or_mechana_construct_in_a_turn_itself_included(construct):
    name = "Library Familiar"
    hand = ["Muramasa", DRONE, construct, construct, name]
    table = arranged(play=[name], hand=hand, deck=DECK)
    assert [4 - len(table.play(card).deck) for card in hand] == [0, 0, 1, 1, 2]


@about("Riftwatch Turret")
def test_riftwatch_turret_gives_power_for_one_mechana_construct_in_a_turn_itself_included():
    name = "Riftwatch Turret"
    hand = ["Muramasa", FILLER, FILLER, name]
    table = arranged(play=[name], hand=hand)
    assert [table.play(card).power for card in hand] == [0, 1, 1, 2]
    assert table.use(name).use(name).power == 4


@about("Guide of Lost Souls")
def test_guide_of_lost_souls_may_trade_a_card_for_a_supply_hero_in_the_same_zone():
    name = "Guide of Lost Souls"
    table = arranged(hand=[*[name] * 3, "Militia"], discard=["Apprentice"], row=[INITIATE]).play(name).decline()
    assert table.play(name).pick("Apprentice").options == SUPPLY_HEROES
    table.pick("Heavy Infantry").play(name).pick("Militia").pick("Mystic")
    assert (table.hand, table.discard, table.asks) == (["Mystic"], ["Heavy Infantry"], Ask.ACTION)


@about("Riftdrake Rider", "Wild Riftdrake", "Deathfinder")
@pytest.mark.parametrize(
    ("name", "limit", "honor"), [("Riftdrake Rider", 2, 0), ("Wild Riftdrake", 2, 4), ("Deathfinder", 1, 2)]
)
def test_card_may_banish_up_to_its_limit_from_hand_and_discard(name, limit, honor):
    def resolved():
        if honor:
            return arranged(row=[name], hand=DECK[:2], discard=["Apprentice"], power=5).take(name)
        return arranged(hand=[name], deck=DECK, discard=["Apprentice"]).play(name)

    table = resolved()
    assert (table.options, table.honor) == (["Apprentice", "Militia", "Mystic"], honor)
    for card in ["Apprentice", "Militia"][:limit]:
        table.pick(card)
    assert (table.hand, table.discard, table.asks) == (DECK[limit - 1 : 2], [], Ask.ACTION)
    assert resolved().decline().asks == Ask.ACTION


@about("Wildgear Sower")
@pytest.mark.parametrize(
    ("constructs", "honor"),
    [([], 0), ([FILLER, FILLER, "Chronicle of Vigil"], 1), (["Riftwatch Turret", "Genesis Capsule"], 3)],
)
def test_wildgear_sower_gives_honor_for_each_faction_among_constructs(constructs, honor):
    assert arranged(hand=["Wildgear Sower"], play=constructs).play("Wildgear Sower").gains == (2, 0, honor)


@about("Genesis Capsule")
@pytest.mark.parametrize("name", ["Landtalker", FILLER])
def test_genesis_capsule_may_put_one_lifebound_hero_or_mechana_construct_in_a_turn_on_the_deck(name):
    table = arranged(play=["Genesis Capsule"], row=["Snapdragon", DRONE, *[name] * 3], runes=30)
    table.take("Snapdragon", DRONE, name).decline().take(name).accept().take(name)
    assert (table.deck, table.discard.count(name), table.asks) == ([name], 2, Ask.ACTION)


@about(SHEPHERD)
@pytest.mark.parametrize(("zone", "honor"), [("hand", 5), ("discard", 5), ("played", 0), ("row", 0)])
def test_shepherd_gives_honor_when_banished_from_hand_or_discard_only(zone, honor):
    banisher = {"played": "Venom Priestess", "row": SAGE}.get(zone, "Muse of Rebirth")
    piles = {"hand": [banisher]}
    piles.setdefault(zone, []).append(SHEPHERD)
    table = arranged(**piles).play(banisher).pick(SHEPHERD)
    assert (table.honor, table.void) == (honor, [SHEPHERD])


@about(SHEPHERD)
def test_shepherd_pays_its_owner_in_an_opponents_turn():
    table = arranged(row=[INITIATE], deals=["Arbiter of Fate"], runes=1, others=[{"hand": [SHEPHERD]}]).take(INITIATE)
    assert (table.decline().pick(SHEPHERD).honor, table.game.players[1].tokens) == (0, 5)


@about("Corrupted Sage")
def test_corrupted_sage_gives_honor_and_a_card():
    table = arranged(row=["Corrupted Sage"], deck=DECK, power=3).take("Corrupted Sage")
    assert (table.gains, table.hand) == ((0, 0, 2), ["Militia"])


@about("Betrayed Templar")
def test_betrayed_templar_may_defeat_a_row_monster_up_to_cost_five():
    def defeated():
        return arranged(row=["Betrayed Templar", "Wind Tyrant", "Earth Tyrant"], power=6).take("Betrayed Templar")

    assert defeated().options == [GIANT, "Wind Tyrant"]
    assert (defeated().pick(GIANT).gains, defeated().decline().gains) == ((0, 0, 10), (0, 0, 5))


@about("Thorned Charger")
def test_thorned_charger_may_put_a_hero_from_the_discard_on_the_deck():
    name = "Thorned Charger"
    table = arranged(row=[name] * 2, deck=["Militia"], discard=["Mystic", FILLER], power=8).take(name).decline()
    assert table.take(name).options == ["Mystic"]
    assert (table.pick("Mystic").deck, table.gains) == (["Mystic", "Militia"], (0, 0, 6))


@about("Cult of the False Circle")
def test_cult_of_the_false_circle_may_acquire_a_hero_up_to_cost_five():
    name = "Cult of the False Circle"
    table = arranged(row=[name, name, "Flytrap Witch", "Landtalker", "Snapdragon"], power=12).take(name).decline()
    assert table.take(name).options == ["Flytrap Witch", *SUPPLY_HEROES]
    assert (table.pick("Flytrap Witch").discard, table.gains) == (["Flytrap Witch"], (0, 0, 10))


@about("Rejected Prototype")
@pytest.mark.parametrize("deals", [[GIANT], ["Spark Bug"]])
def test_rejected_prototype_cheapens_the_next_construct_after_any_that_it_rallies(deals):
    row = ["Rejected Prototype", "Muramasa", "Gnome Repairbot", "Spark Bug"]
    table = arranged(row=row, deals=deals, runes=4, power=4).take("Rejected Prototype")
    assert [table.price(name) for name in [*row[1:], "Mystic"]] == [4, 0, 0, 3]
    assert (table.take("Muramasa").gains, table.price("Gnome Repairbot")) == ((0, 0, 3), 3)


@about("Exhaust Lurker")
@pytest.mark.parametrize(("mine", "left"), [(0, [0, 3, 1]), (1, [1, 2, 0]), (2, [2, 1, 0])])
def test_exhaust_lurker_has_each_opponent_destroy_as_many_constructs_as_you_control(mine, left):
    others = [{"play": [FILLER] * 3}, {"play": [FILLER]}]
    table = arranged(row=["Exhaust Lurker"], power=5, play=[FILLER] * mine, others=others).take("Exhaust Lurker")
    while table.asks == Ask.PICK:
        assert table.decider != 0
        table.pick(FILLER)
    assert ([len(table.pile(Zone.PLAY, seat)) for seat in range(3)], table.gains) == (left, (0, 0, 5))


@about(ARANYX)
@pytest.mark.parametrize(("refill", "honor", "top"), [("Tidestalker", 8, GIANT), (SLAYER, 4, SLAYER)])
def test_aranyx_gives_power_and_rallies_any_monster(refill, honor, top):
    table = arranged(row=[ARANYX], deals=[refill], power=7).take(ARANYX)
    assert (table.gains, table.row[0], table.discard) == ((0, 7, honor), top, [])


@about(ARANYX, XERON)
@pytest.mark.parametrize("name", CHAMPIONS)
def test_aranyx_and_xeron_give_no_reputation(name):
    assert arranged(champion=name, row=[ARANYX, XERON], power=9).take(ARANYX, XERON).reputation == 0


@about(XERON)
def test_xeron_stays_and_lets_power_defeat_any_number_of_row_heroes_for_their_honor_and_effect():
    row = [XERON, SLAYER, "Landtalker", "Master Dhartha", "Shadow Star"]
    table = arranged(row=row, under={2: [SHARD]}, runes=9, power=9 + 6 + 1).take(XERON)
    assert (table.honor, table.trophies) == (6, [XERON])
    assert table.use(XERON).pick(SLAYER).gains == (9, 7 - 4 + 3, 6 + 2)
    assert table.use(XERON).options == ["Landtalker"]
    assert (table.pick("Landtalker").gains, table.discard) == ((9 + 3, 0, 8 + 3), [SHARD])
    assert (table.void, table.row[1:3], table.trophies) == ([SLAYER, "Landtalker"], [GIANT] * 2, [XERON])
    assert table.usable(XERON) == []


@about(XERON)
def test_a_hero_that_xeron_defeats_gives_reputation_but_is_not_acquired():
    table = arranged(trophies=[XERON], champion="Sadranis", row=[SCOUT], deals=[SLAYER], power=3).use(XERON).pick(SCOUT)
    assert (table.reputation, table.discard, table.row[0], table.gains) == (1, [], SLAYER, (0, 2, 2))


@about(XERON)
def test_a_hero_that_xeron_defeats_sets_off_the_champions_rally():
    table = arranged(trophies=[XERON], champion="Sadranis", reputation=8, row=[SLAYER], deals=[SHEPHERD], power=4)
    assert (table.use(XERON).pick(SLAYER).gains, table.discard) == ((0, 3, 2), [SHEPHERD])


@about(XERON)
def test_a_hero_that_xeron_defeats_is_no_monster():
    table = arranged(trophies=[XERON], hand=[CRUSHER], event="Void Rising", row=[INITIATE], deals=[SLAYER])
    assert (table.play(CRUSHER).use(XERON).pick(INITIATE).honor, table.row[0]) == (1, SLAYER)


@about(XERON, DAYBREAK)
def test_xeron_gains_the_honor_of_a_hero_that_cannot_be_copied():
    table = arranged(trophies=[XERON], played=["Mystic"], row=[DAYBREAK], power=5).use(XERON).pick(DAYBREAK)
    assert (table.gains, table.asks) == ((0, 0, 3), Ask.ACTION)
