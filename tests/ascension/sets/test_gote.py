"""A scenario for each card of Gift of the Elements. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_TWELVE, FILLER, Dealt, Table, prepared

arranged = partial(Table, sets=ALL_TWELVE)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SUPPLY = ["Heavy Infantry", "Mystic"]
NOM, YUK, BAM, EEK = "Nom Tribe Gremlin", "Yuk Tribe Gremlin", "Bam Tribe Gremlins", "Eek Tribe Gremlin"
SISTER, OUTCAST, ASCETIC = "Sister of the Wind", "Yuk Tribe Outcast", "Whirlwind Ascetic"
SONNY, KIRI, PURA = "Sonny, Lightwielder", "Kiri, Meadow Witch", "Earthmender Pura"
MONK, CELL, PRIME = "Conduit Monk", "Cell Block E", "P.R.I.M.E. Directive"
TODD, ULAN, FIST = "Grand-Arbiter Todd", "Ulan, the Crusher", "Ulan's Fist"
DHARTHA, CETRA, REYSA = "Dhartha, Eternal Seer", "Cetra, Celestial Body", "Forgemother Reysa"
EMRI, XERON = "Emri, Born of Battle", "Xeron, False Ally"
SOUL = "Tidestalker"  # a monster with no more to it than 4 honor for 3 power
TRIALS = {
    "Dhartha's Trial": DHARTHA,
    "Cetra's Trial": CETRA,
    "Reysa's Trial": REYSA,
    "Emri's Trial": EMRI,
    "Xeron's Trial": XERON,
}
EMPOWER = {
    **{"Radiant Aspirant": 2, "Thunder Templar": 2, "Brother Laias": 1, SONNY: 1},
    **{"Keen-eyed Aspirant": 3, "Thicket Familiar": 2, "Flourishing Druidess": 3, "Hearthglow Clique": 2},
    **{"Innovative Aspirant": 2, MONK: 2, "Deranged Aspirant": 3, "Voidrift Stalker": 2, TODD: 1, ULAN: 1},
}
INFEST = {NOM: 4, YUK: 4, BAM: 4, EEK: 1}


def discards(table):
    return [sorted(table.pile(Zone.DISCARD, seat)) for seat in range(table.data.players)]


def tokens(table):
    return [player.tokens for player in table.game.players[: table.data.players]]


def seats(table):
    assert table.asks == Ask.PICK
    return sorted(table.game.decision.options["position"][: table.game.decision.count])


def test_deck_totals():
    data = prepared(sets="gote")[0].data
    center, totals = data.pile("center"), Counter()
    for card in center:
        totals[card.faction] += card.copies
    assert totals == {"enlightened": 20, "lifebound": 20, "mechana": 20, "void": 20, "none": 27}
    assert (len(center), sum(card.copies for card in center if card.kind == "event")) == (55, 5)
    assert {card.name: card.copies for card in data.pile("transformed")} == dict.fromkeys(TRIALS.values(), 1)
    for keyword, cards, total in (("empower", EMPOWER, 27), ("infest", INFEST, 13)):
        assert {card.name: card.copies for card in center if keyword in card.effect.split("; ")} == cards
        assert sum(cards.values()) == total


# Heroes.

# A card in the discard pile, then runes, power, honor and cards drawn.
HEROES = [
    ("Radiant Aspirant", "Militia", 0, 0, 0, 1),
    ("Water Elemental", "Militia", 0, 0, 0, 1),
    ("Brother Laias", "Militia", 0, 0, 0, 2),
    ("Keen-eyed Aspirant", "Militia", 1, 0, 1, 0),
    ("Verdant Elemental", "Militia", 0, 0, 3, 0),
    (KIRI, "Militia", 0, 0, 0, 1),
    ("Hearthglow Clique", "Militia", 2, 0, 2, 0),
    (PURA, "Militia", 3, 0, 0, 0),
    ("Innovative Aspirant", "Militia", 1, 1, 0, 0),
    ("Scrap Weaver", "Militia", 0, 0, 0, 1),
    ("Iron Elemental", "Militia", 2, 0, 0, 0),
    (MONK, "Militia", 3, 0, 0, 0),
    ("Shadow Elemental", "Militia", 0, 2, 0, 0),
    ("Patient Assassin", "Militia", 0, 2, 0, 0),
    ("Patient Assassin", "Muramasa", 0, 3, 0, 0),
    ("Voidrift Stalker", "Militia", 0, 3, 0, 0),
    ("Voidrift Stalker", "Demon Slayer", 0, 3, 0, 1),
    (ULAN, FIST, 0, 4, 0, 0),
    (DHARTHA, "Militia", 0, 0, 0, 4),
    (EMRI, "Militia", 0, 4, 0, 0),
    (XERON, NOM, 5, 0, 0, 0),
]


@about(*(row[0] for row in HEROES))
@pytest.mark.parametrize(("name", "discarded", "runes", "power", "honor", "draws"), HEROES)
def test_plain_hero(name, discarded, runes, power, honor, draws):
    table = arranged(hand=[name], deck=DECK, discard=[discarded]).play(name)
    assert (table.gains, table.hand) == ((runes, power, honor), sorted(DECK[:draws]))
    assert (table.played, table.asks) == ([name], Ask.ACTION)


@about(SISTER)
@pytest.mark.parametrize("taken", [["Mystic", "Heavy Infantry"], ["Mystic"], ["Heavy Infantry"], []])
def test_sister_banishes_herself_and_a_card_in_hand_for_either_or_both_supply_heroes(taken):
    table = arranged(hand=[SISTER, "Militia"], discard=["Apprentice"]).play(SISTER)
    assert (table.options, len(table.legal_moves())) == (["Militia"], 1)
    table.pick("Militia")
    for name in ("Mystic", "Heavy Infantry"):
        table.pick(name) if name in taken else table.decline()
    assert (table.hand, table.played, table.void, table.asks) == (sorted(taken), [], [SISTER], Ask.ACTION)


@about(SISTER)
def test_sister_is_banished_for_nothing_with_an_empty_hand():
    table = arranged(hand=[SISTER]).play(SISTER)
    assert (table.hand, table.void, table.asks) == ([], [SISTER], Ask.ACTION)


@about(OUTCAST)
@pytest.mark.parametrize("fodder", [OUTCAST, YUK])
@pytest.mark.parametrize(("prize", "discard", "honor"), [("Landtalker", ["Landtalker"], 0), (SOUL, [], 4)])
def test_outcast_banishes_from_the_row_and_may_trade_a_yuk_for_any_card_there(fodder, prize, discard, honor):
    table = arranged(hand=[OUTCAST, OUTCAST, YUK, NOM], deck=DECK, row=["Mephit"], deals=[prize]).play(OUTCAST)
    assert (len(table.legal_moves()), table.pick("Mephit").options) == (6, [YUK, OUTCAST])
    assert table.pick(fodder).options == sorted([prize, *[FILLER] * 5])
    assert (table.pick(prize).discard, table.honor, table.asks) == (discard, honor, Ask.ACTION)
    assert table.hand == sorted({"Militia", NOM, OUTCAST, YUK} - {fodder})


@about(OUTCAST)
def test_outcast_takes_nothing_unless_a_yuk_is_banished_from_hand():
    assert arranged(hand=[OUTCAST], discard=[YUK], deck=DECK).play(OUTCAST).pick(FILLER).asks == Ask.ACTION
    assert arranged(hand=[OUTCAST, YUK]).play(OUTCAST).pick(FILLER).decline().asks == Ask.ACTION


@about("Thunder Templar")
def test_thunder_templar_defeats_a_monster_costing_five_or_less():
    table = arranged(hand=["Thunder Templar"], row=["Wind Tyrant", "Earth Tyrant"]).play("Thunder Templar")
    assert table.options == ["Cultist", "Fanatic", "Wind Tyrant"]
    assert table.pick("Wind Tyrant").gains == (3, 0, 3)


@about(ASCETIC)
@pytest.mark.parametrize("deck", [["Mystic", "Mystic", "Militia"], ["Heavy Infantry", "Apprentice", "Militia"]])
def test_whirlwind_ascetic_draws_three_and_must_discard_two(deck):
    table = arranged(hand=[ASCETIC], deck=[*deck, "Apprentice"]).play(ASCETIC)
    assert len(table.pick(deck[0]).legal_moves()) == 2
    assert (table.pick(deck[1]).hand, table.discard, table.asks) == (["Militia"], sorted(deck[:2]), Ask.ACTION)


@about(ASCETIC)
def test_whirlwind_ascetic_may_take_back_a_discarded_mystic_and_heavy_infantry():
    table = arranged(hand=[ASCETIC], deck=DECK).play(ASCETIC).accept().pick("Mystic").pick("Heavy Infantry")
    assert (table.hand, table.discard, table.asks) == (sorted(DECK[:3]), [], Ask.ACTION)
    table = arranged(hand=[ASCETIC], deck=DECK).play(ASCETIC).decline().pick("Mystic").pick("Heavy Infantry")
    assert (table.hand, table.discard, table.asks) == (["Militia"], SUPPLY, Ask.ACTION)


@about("Brother Laias")
@pytest.mark.parametrize(("first", "to_hand"), [("Mystic", True), ("Apprentice", False)])
@pytest.mark.parametrize("empowers", [True, False])
def test_laias_is_acquired_to_hand_after_a_mystic_even_one_that_he_banishes(first, to_hand, empowers):
    name = "Brother Laias"
    table = arranged(hand=[first], row=[name], runes=6).play(first).take(name)
    table.pick(first) if empowers else table.decline()
    assert (table.hand, table.discard) == (([name], []) if to_hand else ([], [name]))


@about(SONNY)
@pytest.mark.parametrize("seat", [0, 1, None])
def test_sonny_defeats_any_monster_and_may_send_it_to_any_discard(seat):
    name = "Iku, Valley Tyrant"
    table = arranged(hand=[SONNY], row=[name]).play(SONNY)
    assert (table.options, table.pick(name).honor) == (["Cultist", "Fanatic", name], 8)
    table.decline() if seat is None else table.pick_at(seat)
    assert (discards(table), table.void) == ([[name] * (seat == 0), [name] * (seat == 1)], [name] * (seat is None))


@about(SONNY)
@pytest.mark.parametrize("name", ["Cultist", "Fanatic", "Minotaur", "Borderland Nihilist"])
def test_sonny_cannot_send_a_monster_that_is_not_bound_for_the_void(name):
    table = arranged(hand=[SONNY], row=["Minotaur", "Borderland Nihilist"]).play(SONNY).pick(name)
    assert (table.asks, table.void) == (Ask.ACTION, [])


@about(SONNY)
def test_sonny_does_not_send_a_monster_that_has_already_infested():
    table = arranged(hand=[SONNY], row=[BAM], void=[BAM]).play(SONNY).pick(BAM).pick_at(1)
    assert (discards(table), table.void, table.asks) == ([[], [BAM]], [BAM], Ask.ACTION)


@about("Thicket Familiar")
@pytest.mark.parametrize(("top", "honor"), [("Radiant Aspirant", 2), ("Water Elemental", 0), (NOM, 0), (None, 0)])
def test_thicket_familiar_gives_honor_if_the_card_it_draws_has_empower(top, honor):
    deck = [top] if top else []
    table = arranged(hand=["Thicket Familiar"], deck=deck).play("Thicket Familiar")
    assert (table.hand, table.honor) == (deck, honor)


@about("Flourishing Druidess")
@pytest.mark.parametrize(("theirs", "runes"), [((4, 0), 3), ((5, 0), 2), ((0, 6), 2)])
def test_druidess_needs_more_tokens_than_each_opponent_whatever_their_cards(theirs, runes):
    others = [{"tokens": count, "deck": [FILLER]} for count in theirs]
    assert arranged(hand=["Flourishing Druidess"], tokens=5, others=others).play("Flourishing Druidess").runes == runes


@about(KIRI, "Hearthglow Clique")
@pytest.mark.parametrize(("name", "honor"), [(KIRI, 5), ("Hearthglow Clique", 2)])
@pytest.mark.parametrize("place", [0, 2])
def test_unite_pays_once_before_or_after(name, honor, place):
    plays = ["Landtalker"] * 2
    plays.insert(place, name)
    table = arranged(hand=plays, deck=DECK).play(*plays)
    assert (table.honor, table.hand) == (honor, ["Militia"])


@about(PURA)
@pytest.mark.parametrize(("name", "left"), [(NOM, YUK), (YUK, NOM)])
def test_pura_may_send_a_monster_from_hand_or_discard_to_an_opponent(name, left):
    def played():
        return arranged(hand=[PURA, NOM, "Militia"], discard=[YUK], played=[BAM], players=3).play(PURA)

    table = played()
    assert (table.options, seats(table.pick(name))) == ([NOM, YUK], [1, 2])
    assert (discards(table.pick_at(2))[1:], table.asks) == ([[], [name]], Ask.ACTION)
    assert sorted(table.hand + table.discard) == ["Militia", left]
    table = played().decline()
    assert (discards(table), table.asks) == ([[YUK], [], []], Ask.ACTION)


@about("Scrap Weaver")
@pytest.mark.parametrize("accepts", [True, False])
def test_scrap_weaver_may_put_only_the_next_construct_into_play(accepts):
    table = arranged(hand=["Scrap Weaver"], row=["Muramasa"], runes=18).play("Scrap Weaver").take("Mystic", "Muramasa")
    table.accept() if accepts else table.decline()
    assert (table.take(FILLER).in_play, table.asks) == (["Muramasa"] * accepts, Ask.ACTION)


@about("Deranged Aspirant")
def test_deranged_aspirant_may_banish_from_hand_or_discard():
    name = "Deranged Aspirant"
    table = arranged(hand=[name, name, "Militia"], discard=["Apprentice"]).play(name).decline().play(name)
    assert table.options == ["Apprentice", "Militia"]
    assert (table.pick("Militia").hand, table.gains, table.asks) == ([], (0, 0, 0), Ask.ACTION)


@about("Venom Priestess")
def test_venom_priestess_may_banish_from_the_discard_or_the_played_cards():
    name = "Venom Priestess"
    table = arranged(hand=[name, name, "Militia", "Mystic"], discard=["Apprentice"]).play("Militia", name)
    assert table.options == ["Apprentice", "Militia", name]
    assert (table.pick("Militia").play(name).decline().played, table.gains) == ([name, name], (0, 5, 0))


@about(TODD)
@pytest.mark.parametrize(
    ("banished", "hand"), [(NOM, ["Heavy Infantry", "Militia", "Mystic"]), ("Militia", ["Mystic", NOM])]
)
def test_todd_draws_two_must_banish_from_hand_and_draws_again_for_a_monster(banished, hand):
    table = arranged(hand=[TODD, NOM], deck=DECK, discard=["Apprentice"]).play(TODD)
    assert (table.options, len(table.legal_moves())) == (["Militia", "Mystic", NOM], 3)
    assert (table.pick(banished).hand, table.asks) == (hand, Ask.ACTION)


@about(ULAN, FIST)
def test_ulan_draws_with_his_fist_which_gives_power_twice_once_he_is_played():
    table = arranged(hand=[ULAN], play=[FIST], deck=DECK).use(FIST)
    assert (table.power, table.usable(FIST)) == (2, [])
    assert (table.play(ULAN).use(FIST).power, table.hand, table.usable(FIST)) == (8, ["Militia"], [])


@about(CETRA)
def test_cetra_gives_the_printed_honor_of_the_heroes_and_constructs_in_the_row():
    row = ["Landtalker", "Muramasa", "Arha Initiate", SOUL, "Earth Tyrant", FILLER]
    table = arranged(hand=[CETRA], row=row).play(CETRA)
    assert (table.gains, table.row) == ((0, 0, 3 + 4 + 1 + 8), row)


@about(REYSA)
@pytest.mark.parametrize("number", range(3))
def test_reysa_draws_or_acquires_any_of_the_constructs_in_the_row_but_no_refill(number):
    def played():
        return arranged(hand=[REYSA], deck=DECK, row=["Muramasa", "Snapdragon", "Landtalker", *[SOUL] * 3]).play(REYSA)

    assert played().choose(0).hand == ["Militia"]
    table, constructs = played().choose(1), ["Muramasa", "Snapdragon"]
    for taken in range(number):
        assert table.options == constructs[taken:]
        table.pick(constructs[taken])
    if number < 2:
        table.decline()
    assert (table.discard, table.hand, table.asks) == (constructs[:number], [], Ask.ACTION)


@about(EMRI)
def test_emri_steals_up_to_two_from_each_opponent_on_the_next_row_defeat_only():
    table = arranged(hand=[EMRI], row=[SOUL] * 2, power=4, others=[{"tokens": 5}, {"tokens": 1}]).play(EMRI)
    assert tokens(table.take("Cultist")) == [1, 5, 1]
    assert tokens(table.take(SOUL)) == [1 + 4 + 3, 3, 0]
    assert (tokens(table.take(SOUL)), table.game.pool) == ([12, 3, 0], 90 - 9)


@about(EMRI)
def test_yggdrasil_canopy_does_not_double_what_emri_steals():
    table = arranged(hand=[EMRI], play=["Yggdrasil Canopy"], row=[SOUL], others=[{"tokens": 5}])
    assert tokens(table.play(EMRI).take(SOUL)) == [4 + 2, 3]


@about(XERON)
def test_xeron_gives_runes_for_each_monster_played_before_or_after_but_not_defeated():
    table = arranged(hand=[YUK, YUK, XERON, BAM, "Militia"], row=[SOUL], power=3)
    assert [table.play(name).runes for name in (YUK, YUK, XERON, BAM, "Militia")] == [0, 0, 9, 11, 11]
    assert table.take(SOUL).runes == 11


# Constructs.


@about("Piercing Eye", "Wildbark Mail", "Madness' Embrace")
@pytest.mark.parametrize(
    ("name", "hand", "honor", "discard"),
    [
        ("Piercing Eye", ["Apprentice", "Militia"], 0, ["Mystic"]),
        ("Wildbark Mail", ["Apprentice"], 2, ["Mystic"]),
        ("Madness' Embrace", ["Apprentice"], 0, []),
    ],
)
def test_construct_works_once_after_a_row_defeat_even_one_before_it_was_played(name, hand, honor, discard):
    assert arranged(play=[name], hand=["Militia"], power=2).take("Cultist").usable(name) == []
    table = arranged(hand=[name, "Apprentice"], deck=DECK, discard=["Mystic"], row=[SOUL] * 2, power=6)
    table.take(SOUL).play(name).use(name)
    if not discard:
        assert table.options == ["Apprentice", "Mystic"]
        table.pick("Mystic")
    assert (table.hand, table.honor, table.discard, table.take(SOUL).usable(name)) == (hand, 4 + honor, discard, [])


@about("Temple of the Wind")
def test_temple_of_the_wind_trades_a_card_in_the_discard_for_a_supply_hero():
    name = "Temple of the Wind"
    assert arranged(play=[name], hand=["Militia"]).usable(name) == []
    table = arranged(play=[name], hand=["Militia"], discard=["Apprentice"]).use(name)
    assert (table.options, table.pick("Apprentice").options) == (["Apprentice"], SUPPLY)
    assert (table.pick("Mystic").discard, table.usable(name)) == (["Mystic"], [])


@about("Temple of Heroes")
@pytest.mark.parametrize("played", ["Landtalker", YUK])
def test_temple_of_heroes_pays_once_after_a_lifebound_hero_or_a_monster_is_played(played):
    name = "Temple of Heroes"
    table = arranged(hand=[name, "Militia", played, played], row=[SOUL], power=3).play(name, "Militia").take(SOUL)
    assert table.usable(name) == []
    assert (table.play(played).use(name).honor, table.play(played).usable(name)) == (4 + 2, [])


@about("Temple of Heroes", "Temple of the Wind")
def test_constructs_named_temple_are_not_temples():
    table = arranged(play=["Temple of Heroes", "Temple of the Wind"], row=["Iku, Valley Tyrant"])
    assert (table.price("Iku, Valley Tyrant"), table.temples) == (10, [])


# The mechana constructs needed, itself included, then gains and cards drawn.
THRESHOLDS = [
    ("Elemental Projector", 2, (0, 2, 0), 0),
    ("Processing Hub", 3, (2, 0, 0), 0),
    ("Spire of Insight", 4, (0, 0, 0), 2),
    ("Blast Goggles", 5, (0, 0, 5), 0),
]


@about(*(row[0] for row in THRESHOLDS))
@pytest.mark.parametrize(("name", "needed", "gains", "draws"), THRESHOLDS)
def test_construct_works_once_with_enough_mechana_constructs(name, needed, gains, draws):
    table = arranged(play=[name, "Muramasa", *[FILLER] * (needed - 2)], hand=[FILLER], deck=DECK)
    assert table.usable(name) == []
    assert (table.play(FILLER).use(name).gains, table.hand, table.usable(name)) == (gains, sorted(DECK[:draws]), [])


@about(MONK)
def test_conduit_monk_adds_two_to_mechana_and_plain_counts_for_the_turn():
    table = arranged(hand=[MONK, MONK, "Excavator Pilot"], play=["Processing Hub"], deck=DECK * 3)
    assert table.play(MONK).use("Processing Hub").play("Excavator Pilot").keystones == (1, 0)
    assert table.end_turn(2).usable("Processing Hub") == []
    assert arranged(hand=[MONK] * 2, play=[FILLER]).play(MONK, MONK).use(FILLER).power == 5


@about(MONK)
def test_conduit_monks_constructs_are_not_played_and_cannot_be_destroyed():
    assert arranged(hand=[MONK], play=["Weapon 303-V"]).play(MONK).power == 0
    assert arranged(hand=[MONK, "Scrap Flinger"]).play(MONK, "Scrap Flinger").asks == Ask.ACTION


@about(CELL)
def test_cell_block_may_hold_each_row_monster_defeated_as_a_mechana_construct():
    table = arranged(play=[CELL, FILLER], row=[SOUL] * 3, power=11).take("Cultist")
    table.take(SOUL).accept().take(SOUL).decline().take(SOUL).accept()
    assert (table.in_play, table.void, table.score()) == ([CELL, FILLER, SOUL, SOUL], [SOUL], 1 + 12 + 7 + 8)
    assert table.end_turn(2).use(FILLER).power == 4


@about(CELL)
def test_cell_block_may_hold_a_monster_played_from_hand():
    table = arranged(play=[CELL, FILLER], hand=[YUK, BAM]).play(YUK).accept().play(BAM).decline()
    assert (table.in_play, table.played, table.use(FILLER).power) == ([CELL, FILLER, YUK], [BAM], 3)


@about(CELL)
def test_a_monster_held_on_a_defeat_fires_triggers_on_playing_a_construct():
    assert arranged(play=[CELL, "Socket Altar"], row=[SOUL], power=3).take(SOUL).accept().runes == 2


@about(CELL)
def test_a_monster_cannot_both_infest_and_be_held():
    table = arranged(play=[CELL], row=[BAM] * 2, power=6).take(BAM).pick_at(1)
    assert (table.in_play, table.asks) == ([CELL], Ask.ACTION)
    assert (table.take(BAM).decline().accept().in_play, table.void) == ([BAM, CELL], [])


@about(CELL)
def test_a_held_monster_is_destroyed_to_its_holders_discard():
    table = arranged(play=[CELL], hand=["Scrap Flinger"], row=[SOUL], power=3).take(SOUL).accept()
    assert (table.play("Scrap Flinger").pick(SOUL).discard, table.in_play, table.void) == ([SOUL], [CELL], [])


@about(CELL)
def test_held_monsters_stop_counting_without_the_cell_block():
    table = arranged(play=[CELL, FILLER], hand=["Scrap Flinger"], row=[SOUL], power=3).take(SOUL).accept()
    assert table.play("Scrap Flinger").pick(CELL).use(FILLER).power == 4 + 1


@about(PRIME, MONK, CELL)
@pytest.mark.parametrize(("last", "before"), [(FILLER, 7), (MONK, 6), (YUK, 7)])
def test_prime_directive_wins_at_once_with_eight_mechana_constructs_whatever_the_honor(last, before):
    play = [PRIME, CELL, "Muramasa", *[FILLER] * (before - 2)]
    table = arranged(play=play, hand=[last], others=[{"tokens": 200}])
    assert table.asks == Ask.ACTION
    if table.play(last).asks == Ask.MAY:
        table.accept()
    assert (table.asks, table.game.victor) == (Ask.GAME_OVER, 0)


@about(PRIME)
def test_prime_directive_wins_only_in_play_and_in_its_owners_turn():
    table = arranged(hand=[PRIME], play=[FILLER] * 8, others=[{"play": [PRIME, *[FILLER] * 7]}])
    assert table.asks == Ask.ACTION
    assert (table.end_turn().asks, table.game.victor) == (Ask.GAME_OVER, 1)


@about("Oblivion Blossoms")
@pytest.mark.parametrize(("hero", "banished"), [("Void Initiate", "Militia"), ("Seer of the Forked Path", FILLER)])
def test_oblivion_blossoms_gives_power_and_after_any_banishing_honor(hero, banished):
    name = "Oblivion Blossoms"
    table = arranged(play=[name], hand=[hero, "Militia"], row=[SOUL], power=3).take(SOUL).use(name)
    assert (table.gains, table.usable(name)) == ((0, 1, 4), [])
    assert (table.play(hero).pick(banished).use(name).honor, table.usable(name)) == (5, [])


@about("Oblivion Blossoms")
def test_a_trophy_banished_for_its_effect_counts_for_oblivion_blossoms():
    name = "Oblivion Blossoms"
    table = arranged(play=[name], trophies=["Hoarding Whelp"]).use(name).use("Hoarding Whelp")
    assert table.usable(name)
    assert table.use(name).gains == (0, 2, 1)


# Monsters.


@about("Bramble Elemental")
def test_bramble_elemental_may_banish_from_hand_or_discard():
    name = "Bramble Elemental"
    table = arranged(row=[name] * 2, power=8, hand=["Militia"], discard=["Apprentice"])
    assert table.take(name).decline().take(name).options == ["Apprentice", "Militia"]
    assert (table.pick("Apprentice").discard, table.gains, table.asks) == ([], (0, 0, 10), Ask.ACTION)


@about("Wildfire Elemental")
def test_wildfire_elemental_may_banish_two_row_cards_chosen_together():
    name = "Wildfire Elemental"

    def defeated():
        return arranged(row=[name, SOUL], deals=["Landtalker", "Mephit"], power=4).take(name)

    table = defeated().pick(SOUL)
    assert table.options == [*[FILLER] * 4, "Landtalker"]
    assert (table.pick("Landtalker").void, table.gains, table.asks) == (
        ["Landtalker", SOUL, name],
        (0, 0, 4),
        Ask.ACTION,
    )
    assert (defeated().decline().void, defeated().pick(SOUL).decline().void) == ([name], [SOUL, name])


@about("Unspeakable Doom")
def test_unspeakable_doom_gives_two_more_for_each_monster_in_opponents_hands():
    others = [{"hand": [NOM, NOM, "Militia"], "discard": [YUK]}, {"hand": [BAM], "deck": [YUK]}]
    table = arranged(row=["Unspeakable Doom"], power=5, hand=[YUK], others=others).take("Unspeakable Doom")
    assert table.gains == (0, 0, 5 + 2 * 3)


@about("Tectonic Thrasher")
def test_tectonic_thrasher_has_each_opponent_destroy_two_constructs_of_their_choice():
    three = ["Muramasa", "Shadow Star", "Snapdragon"]
    table = arranged(row=["Tectonic Thrasher"], power=5, play=three, others=[{"play": three}, {"play": [FILLER]}])
    assert (table.take("Tectonic Thrasher").decider, table.options) == (1, three)
    table.pick("Snapdragon").pick("Muramasa").pick(FILLER)
    assert (discards(table), table.in_play) == ([[], ["Muramasa", "Snapdragon"], [FILLER]], three)
    assert (table.gains, table.asks) == ((0, 0, 4), Ask.ACTION)


@about("Static Elemental")
def test_static_elemental_puts_opponents_constructs_on_their_decks_in_random_order():
    name, two, orders = "Static Elemental", ["Muramasa", "Snapdragon"], set()
    for seed in range(12):
        table = arranged(row=[name], power=6, play=two, others=[{"play": two, "deck": DECK}], seed=seed).take(name)
        deck = table.pile(Zone.DECK, 1)[::-1]
        assert (deck[2:], table.pile(Zone.PLAY, 1), table.in_play) == (DECK, [], two)
        assert (table.gains, table.asks) == ((0, 0, 5), Ask.ACTION)
        orders.add(tuple(deck[:2]))
    assert orders == {tuple(two), tuple(two[::-1])}


@about("Yur, Eye of Chaos")
def test_yur_draws_three():
    table = arranged(row=["Yur, Eye of Chaos"], power=7, deck=DECK).take("Yur, Eye of Chaos")
    assert (table.gains, table.hand) == ((0, 0, 4), sorted(DECK[:3]))


@about("Deluge Elemental")
def test_deluge_elemental_may_banish_four_from_hand_deck_discard_and_played_cards():
    piles = {"hand": ["Militia"], "discard": ["Apprentice"], "played": ["Mystic"], "play": ["Muramasa"]}
    table = arranged(row=["Deluge Elemental"], power=8, deck=[FILLER, NOM, FILLER], **piles).take("Deluge Elemental")
    assert table.options == ["Apprentice", FILLER, FILLER, "Militia", "Mystic", NOM]
    table.pick(NOM).pick("Militia").pick("Apprentice").pick("Mystic")
    assert (table.hand + table.discard + table.played, table.deck) == ([], [FILLER] * 2)
    assert (table.gains, table.asks) == ((0, 0, 6), Ask.ACTION)


@about("Deluge Elemental")
def test_deluge_elemental_shuffles_the_deck_only_if_it_banished():
    def defeated():
        return arranged(row=["Deluge Elemental"], power=8, deck=DECK * 3, hand=[NOM]).take("Deluge Elemental")

    assert defeated().decline().deck == DECK * 3
    deck = defeated().pick(NOM).decline().deck
    assert deck != DECK * 3
    assert sorted(deck) == sorted(DECK * 3)


# Events.


def test_trials_are_shuffled_into_the_center_deck_and_never_stay_in_the_opening_row():
    (setup, packed), events = prepared(sets="gote"), set()
    for seed in range(20):
        dealt = Dealt(setup, seed, packed=packed)
        event, cards = dealt.names[dealt.game.event], dealt.census()
        assert {name for name in TRIALS if cards[name]} == TRIALS.keys() - {event}
        assert not any(cards[hero] for hero in TRIALS.values())
        assert not {None, *TRIALS} & set(dealt.row)
        events.add(event)
    assert events & TRIALS.keys()


@pytest.mark.parametrize(
    ("old", "new"),
    [("Emri's Trial", "Cetra's Trial"), ("Void Rising", "Cetra's Trial"), ("Emri's Trial", "Ogo Rising")],
)
def test_a_revealed_event_banishes_the_one_before_and_its_slot_takes_the_next_card(old, new):
    table = arranged(event=old, deals=[new, SOUL], runes=16).take(FILLER)
    assert (table.event, table.void, table.row[0], table.usable(old), table.price(SOUL)) == (new, [old], SOUL, [], 3)


@about(*TRIALS, *TRIALS.values())
@pytest.mark.parametrize(("event", "hero"), TRIALS.items())
def test_the_active_player_may_pay_eight_to_remove_a_trial_for_good_and_acquire_its_hero(event, hero):
    price, other = ("power", "runes") if hero == XERON else ("runes", "power")
    assert arranged(event=event, **{price: 7, other: 8}).usable(event) == []
    table = arranged(event=event, **{price: 8}).use(event)
    assert (table.discard, table.gains, table.score(), table.void) == ([hero], (0, 0, 0), 6, [])
    assert table.end_turn().event is None


def test_any_player_can_transform_a_trial_in_their_turn():
    table = arranged(event="Emri's Trial", others=[{"hand": ["Mystic"] * 4}]).end_turn().play(*["Mystic"] * 4)
    assert discards(table.use("Emri's Trial")) == [[], [EMRI]]


def test_transforming_a_trial_is_an_acquisition():
    hand = ["Burial Guardian", "Asalas, the Impaler", "Caretaker Zahral"]
    table = arranged(event="Cetra's Trial", hand=hand, runes=1).play(*hand).use("Cetra's Trial").accept()
    assert (table.keystones, table.power, table.deck) == ((0, 1), 8, [CETRA])


def test_a_discount_on_the_next_hero_applies_to_a_trial_as_an_ordinary_purchase():
    table = arranged(event="Emri's Trial", hand=["Aiyana's Messenger"], runes=7).play("Aiyana's Messenger")
    assert (table.use("Emri's Trial").runes, table.price("Mystic")) == (1, 3)


def test_a_trial_has_a_faction_but_no_event_trophy():
    table = arranged(event="Cetra's Trial", hand=["Snake Shaman"], power=3).play("Snake Shaman").take("Fanatic")
    assert (table.runes, table.usable("Fanatic")) == (2, [])


@about("Dhartha's Trial")
@pytest.mark.parametrize("played", SUPPLY)
def test_dharthas_trial_draws_once_in_a_turn_after_a_supply_hero_is_played(played):
    name, theirs = "Dhartha's Trial", {"hand": [played], "deck": DECK}
    table = arranged(event=name, hand=["Apprentice", played, played], deck=DECK, others=[theirs])
    assert table.play("Apprentice").usable(name) == []
    assert (table.play(played).use(name).play(played).hand, table.usable(name)) == (["Militia"], [])
    assert table.end_turn().usable(name) == []
    assert table.play(played).use(name).pile(Zone.HAND, 1) == ["Militia"]


@about("Cetra's Trial", "Reysa's Trial", "Emri's Trial")
@pytest.mark.parametrize(
    ("event", "prices"), [("Cetra's Trial", [5, 7, 3]), ("Reysa's Trial", [6, 6, 3]), ("Emri's Trial", [6, 7, 2])]
)
def test_trial_takes_one_off_its_kind_in_the_row_for_everyone_but_not_below_one(event, prices):
    row = ["Landtalker", "Muramasa", SOUL, "Arha Initiate", "Piercing Eye", NOM]
    table = arranged(event=event, row=row)
    for _ in range(2):
        assert [table.price(name) for name in (*row, "Mystic", "Cultist")] == [*prices, 1, 1, 1, 3, 2]
        table.end_turn()


def test_a_trials_discount_ends_as_it_is_transformed():
    assert arranged(event="Reysa's Trial", runes=8).use("Reysa's Trial").price(FILLER) == 8


@about("Xeron's Trial")
def test_xerons_trial_gives_any_player_power_for_each_monster_played():
    table = arranged(event="Xeron's Trial", hand=[YUK, BAM], row=[SOUL], others=[{"hand": [YUK]}])
    assert (table.play(YUK, BAM).power, table.take(SOUL).power) == (4, 1)
    assert table.end_turn().play(YUK).power == 2


# Empower.


@about(*EMPOWER)
@pytest.mark.parametrize("name", EMPOWER)
def test_empower_may_banish_one_played_card_and_what_it_gave_is_kept(name):
    def acquired():
        table = arranged(row=[name], hand=["Militia", "Demon Slayer", "Mystic"], discard=["Apprentice"], runes=7)
        return table.play("Militia", "Demon Slayer").take(name)

    table = acquired()
    assert table.options == ["Demon Slayer", "Militia"]
    assert (table.pick("Demon Slayer").void, table.power, table.asks) == (["Demon Slayer"], 4, Ask.ACTION)
    assert (table.discard, acquired().decline().played) == (["Apprentice", name], ["Demon Slayer", "Militia"])


def test_empower_does_not_reach_a_construct():
    table = arranged(row=["Radiant Aspirant"], hand=["Muramasa"], runes=1).play("Muramasa")
    assert table.take("Radiant Aspirant").asks == Ask.ACTION


def test_empower_counts_a_free_acquisition_and_can_banish_the_hero_that_made_it():
    name = "Cetra, Weaver of Stars"
    table = arranged(hand=[name], row=[ULAN]).play(name).pick(ULAN).pick(name)
    assert (table.deck, table.void, table.asks) == ([ULAN], [name], Ask.ACTION)


def test_empower_counts_a_rallied_card():
    table = arranged(row=["Undaunted Scout"], deals=[ULAN], hand=["Mystic"], runes=1).play("Mystic")
    assert (table.take("Undaunted Scout").pick("Mystic").discard, table.played) == ([ULAN, "Undaunted Scout"], [])


def test_empower_comes_after_the_card_is_placed_and_before_the_refill_and_triggers():
    table = arranged(row=[KIRI, "Keen-eyed Aspirant"], deals=[SOUL], hand=["Burial Guardian"]).play("Burial Guardian")
    assert (table.take("Keen-eyed Aspirant").discard, table.keystones) == (["Keen-eyed Aspirant"], (0, 0))
    assert SOUL not in table.row
    assert (table.pick("Burial Guardian").row[1], table.keystones) == (SOUL, (0, 1))


def test_a_hero_banished_by_empower_still_counts_as_played():
    table = arranged(row=["Radiant Aspirant"], hand=["Landtalker", KIRI]).play("Landtalker").take("Radiant Aspirant")
    assert table.pick("Landtalker").play(KIRI).honor == 5


# The four Elemental heroes: the gains and cards drawn when one is banished.

ELEMENTALS = {
    "Water Elemental": ((0, 0, 0), 2),
    "Verdant Elemental": ((0, 0, 3), 0),
    "Iron Elemental": ((2, 0, 0), 0),
    "Shadow Elemental": ((0, 2, 0), 0),
}


@about(*ELEMENTALS)
@pytest.mark.parametrize("name", ELEMENTALS)
@pytest.mark.parametrize("zone", ["hand", "discard", "played", "deck", "row"])
def test_elemental_hero_pays_when_banished_from_any_zone(name, zone):
    (runes, power, honor), draws = ELEMENTALS[name]
    monster, cost, reward = ("Wildfire Elemental", 4, 4) if zone == "row" else ("Deluge Elemental", 8, 6)
    piles = {"row": [monster], "deck": ["Militia"] * 3}
    piles[zone] = [*piles.get(zone, []), name]
    table = arranged(power=cost, **piles).take(monster).pick(name).decline()
    assert (table.gains, table.hand) == ((runes, power, reward + honor), ["Militia"] * draws)


@about("Iron Elemental")
def test_elemental_hero_pays_again_when_empower_banishes_it():
    table = arranged(hand=["Iron Elemental"], row=["Radiant Aspirant"]).play("Iron Elemental").take("Radiant Aspirant")
    assert table.pick("Iron Elemental").runes == 2 - 1 + 2


@about(*ELEMENTALS)
@pytest.mark.parametrize("name", ELEMENTALS)
def test_elemental_hero_banished_by_an_opponent_pays_the_active_player(name):
    gains, draws = ELEMENTALS[name]
    table = arranged(deals=["Arbiter of Fate"], runes=8, deck=DECK, others=[{"hand": [name], "deck": DECK}])
    table.take(FILLER).decline().pick(name)
    assert (table.gains, table.hand) == (gains, sorted(DECK[:draws]))
    assert (table.pile(Zone.HAND, 1), tokens(table)[1]) == ([], 0)


@about("Verdant Elemental")
def test_elemental_hero_pays_when_a_fate_banishes_it_from_the_row():
    table = arranged(row=[FILLER, "Verdant Elemental"], deals=["Ravenous Gorph"], runes=8).take(FILLER)
    while table.asks == Ask.PICK:
        table.pick("Verdant Elemental")
    assert (table.void, table.honor) == (["Verdant Elemental"], 3)


@pytest.mark.parametrize("kind", ["Bramble", "Wildfire", "Static", "Deluge"])
def test_elemental_monster_pays_nothing_when_banished(kind):
    name = f"{kind} Elemental"
    table = arranged(row=["Mephit", name], power=3).take("Mephit").pick(name)
    assert (table.gains, table.asks) == ((0, 0, 2), Ask.ACTION)


# Infest.


@about(*INFEST)
@pytest.mark.parametrize(("name", "cost", "honor"), [(NOM, 1, 1), (YUK, 2, 1), (BAM, 3, 2), (EEK, 6, 5)])
@pytest.mark.parametrize("seat", [0, 2, None])
def test_infest_may_put_the_monster_in_any_discard_after_its_reward(name, cost, honor, seat):
    table = arranged(row=[name], power=cost, players=3).take(name)
    assert (table.gains, seats(table)) == ((0, 0, honor), [0, 1, 2])
    table.decline() if seat is None else table.pick_at(seat)
    assert (discards(table), table.void) == ([[name] * (seat == each) for each in range(3)], [name] * (seat is None))
    assert ([table.score(each) for each in range(3)], table.asks) == ([honor, 0, 0], Ask.ACTION)


def test_a_gremlin_banished_from_the_row_does_not_infest():
    table = arranged(row=["Mephit", BAM], power=3).take("Mephit").pick(BAM)
    assert (table.void, table.asks) == ([BAM, "Mephit"], Ask.ACTION)


def test_a_gremlin_infests_when_the_void_has_just_become_the_center_deck():
    table = arranged(row=[BAM], power=3, center=[], void=[FILLER] * 9).take(BAM)
    assert (discards(table.pick_at(1)), table.census()[BAM]) == ([[], [BAM]], 1)


def test_a_gremlin_defeated_from_the_void_and_bound_for_the_center_deck_does_not_infest():
    table = arranged(hand=["Erabus, Son of Nyx"], void=[BAM]).play("Erabus, Son of Nyx").pick(BAM)
    assert (table.honor, table.cards_of(table.game.center)[0], table.asks) == (2, BAM, Ask.ACTION)


def test_samael_the_fallen_cannot_acquire_a_monster_that_has_infested():
    table = arranged(row=["Samael the Fallen", BAM], power=11).take("Samael the Fallen", BAM).pick_at(1)
    assert (discards(table), table.asks) == ([[], [BAM]], Ask.ACTION)


@pytest.mark.parametrize("name", [YUK, BAM, EEK, "Earth Tyrant"])
def test_a_monster_played_from_hand_does_nothing_and_stays_in_the_deck(name):
    table = arranged(hand=[name], deck=DECK * 2, void=[SOUL]).play(name)
    assert (table.gains, table.hand, table.played, table.asks) == ((0, 0, 0), [], [name], Ask.ACTION)
    assert table.end_turn().discard == [name]


@about(NOM)
def test_nom_played_from_hand_may_move_to_an_opponents_discard():
    table = arranged(hand=[NOM] * 2, players=3).play(NOM).decline().play(NOM)
    assert seats(table) == [1, 2]
    assert (discards(table.pick_at(2)), table.played, table.gains) == ([[], [], [NOM]], [NOM], (0, 0, 0))


@about(NOM)
def test_nom_counts_as_played_after_it_has_moved_on():
    table = arranged(event="Xeron's Trial", hand=[NOM, XERON], play=["Temple of Heroes", CELL]).play(NOM).pick_at(1)
    assert (table.play(XERON).use("Temple of Heroes").gains, discards(table)) == ((7, 2, 2), [[], [NOM]])


@about(EEK)
@pytest.mark.parametrize("seat", [0, 1])
def test_eek_must_send_another_monster_from_the_void_to_any_discard_before_it_infests(seat):
    table = arranged(row=[EEK], power=6, void=[SOUL, "Minotaur", "Landtalker"]).take(EEK)
    assert (table.options, len(table.legal_moves())) == (["Minotaur", SOUL], 2)
    assert len(table.pick(SOUL).legal_moves()) == 2
    assert discards(table.pick_at(seat))[seat] == [SOUL]
    assert (table.decline().void, table.honor, table.asks) == ([EEK, "Landtalker", "Minotaur"], 5, Ask.ACTION)


def test_in_team_play_only_infest_can_reach_a_partner():
    table = arranged(mode="team", row=["Unspeakable Doom", BAM], power=8, hand=[NOM], others=[{}, {"hand": [YUK]}])
    assert (table.take("Unspeakable Doom").honor, seats(table.take(BAM))) == (5, [0, 1, 2, 3])
    assert seats(table.decline().play(NOM)) == [1, 3]
