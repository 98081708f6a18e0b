"""A scenario for each card and rule of Dreamscape. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_TWELVE, FILLER, PASS, Dealt, Table, prepared

arranged = partial(Table, sets=ALL_TWELVE)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SUPPLY = ["Heavy Infantry", "Mystic"]
EMISSARY, HATCHLING, VERDAGRIS = "Unbound Emissary", "Verdant Hatchling", "Verdagris, the Wild"
EMRI, NILUS, JESSE = "Emri, Shadowslayer", "Nilus, the Despair", "Dreamshaper Jesse"
PASYTHEA, WARD, AURA = "Pasythea, the Aegis", "Pasythea's Ward", "Aura of the Askara"
LAB, MUSE, CANOPY, CENSER = "Dream Lab", "Reverie Muse", "Yggdrasil Canopy", "Arbiter's Censer"
BLESSING, GEAR, FRENZY, STALK = "Nairi's Blessing", "Order of the Gear", "Berserker Frenzy", "Stalk the Shadows"
BERSERKER, DUST = "Hedron Berserker", "Dust to Dust"
DREAMBORN = {
    "Auspicious Askara": 2, EMISSARY: 15, HATCHLING: 2, VERDAGRIS: 7,
    "Synapse Spire": 4, "Chaos Cannon": 8, "Fear Wielder": 4, "Nightmare Harvester": 6,
}  # fmt: skip
DREAM_COSTS = {
    1: ["Askaran Armor", "Lunar Embrace", STALK],
    2: [LAB, "Chronicle of Vigil", "Vigil's Resolve"],
    3: ["Imaginative Matron", MUSE, "Brainstorm Sentry", "Bringer of Despair", CENSER, "Ashes to Ashes", DUST],
    5: ["Test of Faith", CANOPY, "Technological Leap"],
    6: ["Cetra's Respite"],
    7: [PASYTHEA, "Armistice", "Wicked End"],
    8: ["Call of Darkness"],
    10: [AURA, BLESSING, GEAR, FRENZY],
}
COST = {name: cost for cost, names in DREAM_COSTS.items() for name in names}


def bought(name, **given):
    """From the dreamscape, with just enough insight."""
    return arranged(dreamscape=[name], insight=COST[name], **given).buy_dream(name)


def pick_all(table):
    """For compulsory picks whose order makes no difference."""
    while table.asks == Ask.PICK:
        table.pick(table.options[0])
    return table


def each(table, holding):
    return [player[holding] for player in table.game.players[: table.data.players]]


def dreamscapes(table):
    return [sorted(table.cards_of(pile)) for pile in each(table, "dreamscape")]


def dealt(seed):
    setup, packed = prepared(sets="ds")
    return Dealt(setup, seed, packed=packed).answer(PASS)


def test_deck_totals():
    data = prepared(sets="ds")[0].data
    center, dreams = Counter(), Counter()
    for card in data.pile("center"):
        center[card.faction] += card.copies
    for card in data.pile("dream"):
        dreams[card.kind] += card.copies
    assert center == {"enlightened": 18, "lifebound": 18, "mechana": 18, "void": 16, "none": 28}
    assert dreams == {"hero": 9, "construct": 12, "vision": 14}
    assert len(data.pile("center")) == 48
    assert sum(card.copies for card in data.pile("center") if card.name in DREAMBORN) == 13


# Setting up, insight and the dream deck.


@pytest.mark.parametrize("seed", range(3))
def test_each_player_keeps_three_of_five_dreams_and_the_rest_are_shuffled_back(seed):
    table, kept = dealt(seed), []
    for seat in range(2):
        five = dreamscapes(table)[seat]
        assert (table.game.decision.seat, len(five), PASS in table.legal_moves()) == (seat, 5, False)
        for _ in range(2):
            five.remove(table.names[table.game.decision.options[0].card])
            table.answer(table.legal_moves()[0])
        kept.append(five)
    assert (dreamscapes(table), table.asks) == (kept, Ask.ACTION)
    assert (table.game.dreams.size, table.game.dreams.fresh) == (35 - 6, 35 - 6)
    everywhere = Counter(table.cards_of(table.game.dreams) + kept[0] + kept[1])
    assert everywhere == {card.name: card.copies for card in table.setup.data.pile("dream")}


def test_dreamborn_cards_of_the_opening_row_give_insight_once_the_dreams_are_chosen():
    seen = set()
    for seed in range(12):
        table = dealt(seed)
        assert each(table, "insight") == [0, 0]
        dreamborn = sum(name in DREAMBORN for name in table.row)
        assert each(table.let_bot(4), "insight") == [dreamborn] * 2
        seen.add(dreamborn)
    assert len(seen) > 1


@pytest.mark.parametrize("name", DREAMBORN)
def test_dreamborn_gives_everyone_insight_on_entering_the_row_and_its_buyer_one_more(name):
    table = arranged(row=["Arha Initiate"], deals=[name], runes=1 + DREAMBORN[name])
    assert each(table.take("Arha Initiate"), "insight") == [1, 1]
    assert (each(table.take(name), "insight"), table.runes) == ([2, 1], 0)


def test_dreamborn_pays_for_a_free_acquisition_but_not_for_a_banishing():
    table = arranged(hand=["Dreamwillow Druids", "Seer of the Forked Path"], row=[HATCHLING] * 2)
    assert table.play("Seer of the Forked Path").pick(HATCHLING).insight == 0
    assert each(table.play("Dreamwillow Druids").choose(0).pick(HATCHLING), "insight") == [1, 0]


def test_the_buyers_dreamborn_insight_comes_before_triggers_and_that_of_the_refill_after():
    table = arranged(play=["Planar Aperture"], row=["Synapse Spire"], runes=4).take("Synapse Spire").accept()
    assert (table.insight, table.in_play) == (0, ["Planar Aperture", "Synapse Spire"])
    table = arranged(play=["Planar Aperture"], deals=[HATCHLING], runes=8).take(FILLER)
    assert (table.insight, table.discard, table.asks) == (1, [FILLER], Ask.ACTION)


def test_a_rallied_dreamborn_card_pays_for_entering_and_for_being_acquired():
    table = arranged(row=["Pack Leader"], deals=[HATCHLING], runes=3).take("Pack Leader")
    assert (each(table, "insight"), table.discard) == ([2, 1], ["Pack Leader", HATCHLING])


def test_insight_is_kept_between_turns_and_neither_it_nor_a_dreamscape_scores():
    table = arranged(insight=4, dreamscape=[PASYTHEA]).end_turn(2)
    assert (table.insight, table.dreamscape, table.score()) == (4, [PASYTHEA], 0)


def test_insight_buys_nothing_from_the_row_or_the_supply():
    table = arranged(row=["Landtalker", "Tidestalker"], insight=20)
    assert table.legal_moves() == [PASS]


@pytest.mark.parametrize("name", COST)
def test_a_dream_costs_insight_alone(name):
    assert not arranged(dreamscape=[name], insight=COST[name] - 1, runes=20, power=20).can_buy_dream(name)
    assert bought(name).insight == 0


@pytest.mark.parametrize(("name", "honor"), [(MUSE, 2), ("Vigil's Resolve", 3)])
def test_a_dream_hero_or_construct_goes_to_the_discard_pile_and_is_not_replaced(name, honor):
    table = bought(name, dreams=[LAB])
    assert (table.discard, table.dreamscape, table.dreams, table.score()) == ([name], [], [LAB], honor)


def test_only_the_active_players_own_dreamscape_is_for_sale():
    table = arranged(insight=9, others=[{"dreamscape": [LAB], "insight": 2}])
    assert table.legal_moves() == [PASS]
    assert (each(table.end_turn().buy_dream(LAB), "insight"), table.pile(Zone.DISCARD, 1)) == ([9, 0], [LAB])


def test_free_acquisitions_do_not_reach_the_dreamscape_unless_they_name_it():
    assert arranged(hand=["Journeyman Outrider"], dreamscape=[MUSE]).play("Journeyman Outrider").options == SUPPLY


def test_rune_discounts_do_not_lower_an_insight_cost():
    table = arranged(hand=["Aiyana's Messenger"], dreamscape=[MUSE], insight=2).play("Aiyana's Messenger")
    assert not table.can_buy_dream(MUSE)


def test_an_insight_cost_counts_as_nothing_against_a_limit_on_cost():
    table = arranged(hand=["Reality Sculptor"], played=[PASYTHEA]).play("Reality Sculptor")
    assert table.pick(PASYTHEA).gains == (3, 3, 3)


def test_a_vision_resolves_at_once_and_goes_to_the_dream_discards():
    table = bought("Wicked End", row=["Tidestalker"]).pick("Tidestalker")
    assert (table.honor, table.discard, table.void, table.dreams) == (4, [], ["Tidestalker"], ["Wicked End"])


def test_an_ongoing_vision_stays_and_is_not_a_construct():
    table = bought(FRENZY, hand=[BERSERKER], play=[FILLER] * 2, others=[{"dreamscape": [DUST], "insight": 3}])
    assert table.play(BERSERKER).choose(0).gains == (3, 0, 10)
    pick_all(table.end_turn().buy_dream(DUST))
    assert (table.in_play, table.trophies, table.dreams) == ([], [FRENZY], [DUST])


@pytest.mark.parametrize("seed", range(4))
def test_banished_dreams_are_dreamt_again_only_when_the_dream_deck_has_run_out(seed):
    hand = ["Void Initiate", *["Templar Dragoon"] * 3]
    table = arranged(hand=hand, discard=[MUSE], dreams=[LAB], seed=seed).play("Void Initiate").pick(MUSE)
    assert (table.void, table.dreams) == ([], [LAB, MUSE])
    assert [table.play(name).choose(1).dreamscape for name in hand[1:]] == [[LAB], [LAB, MUSE], [LAB, MUSE]]


# The center deck. Runes, power, honor, insight, cards drawn and cards dreamt.

HEROES = [
    ("Auspicious Askara", 0, 0, 0, 0, 1, 0),
    ("Nocturnal Seer", 0, 0, 0, 0, 1, 0),
    ("Garden Attendant", 0, 0, 0, 1, 1, 0),
    ("Loa, Sleeping Dragon", 0, 0, 0, 3, 1, 0),
    (HATCHLING, 0, 0, 2, 0, 0, 0),
    ("Flytrap Fairy", 1, 0, 1, 1, 0, 0),
    ("Lunar Pack", 2, 0, 0, 0, 0, 0),
    ("Raka, Dreamtender", 0, 0, 5, 0, 0, 1),
    (VERDAGRIS, 4, 0, 0, 0, 0, 0),
    ("Dreamkiller", 0, 2, 0, 1, 0, 0),
    ("Fear Wielder", 0, 3, 0, 0, 0, 0),
    (EMRI, 0, 5, 0, 0, 0, 0),
    (MUSE, 1, 0, 0, 0, 0, 0),
    ("Bringer of Despair", 0, 2, 0, 0, 0, 0),
    (PASYTHEA, 3, 3, 3, 0, 0, 0),
]
EPHEMERAL = [
    ("Ephemeral Monk", 0, 0, 0, 0, 2, 0),
    ("Ephemeral Druid", 0, 0, 5, 0, 0, 0),
    ("Ephemeral Inventor", 3, 0, 0, 0, 0, 0),
    ("Ephemeral Ritualist", 0, 4, 0, 0, 0, 0),
]
# With the cost first.
MONSTERS = [
    ("Rust Gremlin", 2, 0, 0, 1, 0, 1, 0),
    ("Thieving Gryphon", 3, 2, 0, 2, 0, 0, 0),
    ("Tidestalker", 3, 0, 0, 4, 0, 0, 0),
    ("Fen Maw", 4, 0, 0, 3, 2, 0, 0),
    ("Trinket Harpy", 4, 0, 0, 3, 0, 0, 1),
    ("Deluding Djinn", 5, 0, 0, 5, 0, 0, 0),
    ("Fleeting Hope Djinn", 6, 0, 0, 5, 0, 0, 2),
]
stocked = partial(arranged, deck=DECK, dreams=[LAB] * 3)


def yields(table):
    assert table.asks == Ask.ACTION
    return (*table.gains, table.insight, len(table.hand), len(table.dreamscape))


@about(*(row[0] for row in HEROES))
@pytest.mark.parametrize("row", HEROES, ids=lambda row: row[0])
def test_plain_hero(row):
    table = stocked(hand=[row[0]]).play(row[0])
    assert (yields(table), table.played) == (row[1:], [row[0]])


@about(*(row[0] for row in EPHEMERAL))
@pytest.mark.parametrize("row", EPHEMERAL, ids=lambda row: row[0])
def test_ephemeral_hero_banishes_itself_and_scores_only_while_unplayed(row):
    table = stocked(hand=[row[0]])
    before = table.score()
    assert (yields(table.play(row[0])), table.played, table.void) == (row[1:], [], [row[0]])
    assert table.score() == before - 1 + table.honor


@about(*(row[0] for row in MONSTERS))
@pytest.mark.parametrize("row", MONSTERS, ids=lambda row: row[0])
def test_plain_monster(row):
    assert yields(stocked(row=[row[0]], power=row[1]).take(row[0])) == row[2:]


@about(HATCHLING, "Lunar Pack")
def test_hatchling_and_lunar_pack_unite_once_each():
    table = arranged(hand=[HATCHLING, "Lunar Pack", "Landtalker"]).play(HATCHLING, "Lunar Pack")
    assert (table.gains, table.insight) == ((4, 0, 2), 2)
    assert (table.play("Landtalker").runes, table.insight) == (7, 2)


def test_an_ephemeral_hero_still_counts_for_unite_after_it_is_banished():
    assert arranged(hand=["Ephemeral Druid", HATCHLING]).play("Ephemeral Druid", HATCHLING).runes == 2


@about("Auspicious Askara")
def test_auspicious_askara_may_banish_from_the_row_on_uniting_with_an_enlightened_hero():
    def united():
        table = arranged(hand=["Auspicious Askara", "Landtalker", "Arha Initiate"], row=["Tidestalker"])
        return table.play("Auspicious Askara", "Landtalker", "Arha Initiate")

    table = united().pick("Tidestalker")
    assert (table.void, table.honor, table.asks) == (["Tidestalker"], 0, Ask.ACTION)
    assert united().decline().void == []


@about("Nocturnal Seer")
def test_nocturnal_seer_cheapens_the_next_dreamborn_card_only():
    table = arranged(hand=["Nocturnal Seer"], row=["Lunar Pack", "Synapse Spire", HATCHLING], runes=9)
    table.play("Nocturnal Seer")
    assert [table.take(name).runes for name in ("Lunar Pack", "Synapse Spire", HATCHLING)] == [5, 2, 0]


@about("Arha Sensei")
@pytest.mark.parametrize("hero", SUPPLY)
def test_arha_sensei_must_trade_a_card_in_hand_for_a_supply_hero(hero):
    name = "Arha Sensei (ds)"
    table = arranged(hand=[name, "Militia"], discard=["Apprentice"]).play(name)
    assert (table.options, PASS in table.legal_moves()) == (["Militia"], False)
    assert (table.pick("Militia").options, table.pick(hero).hand) == (SUPPLY, [hero])
    assert arranged(hand=[name]).play(name).asks == Ask.ACTION


@about("Templar Dragoon", "Dreamwillow Druids")
@pytest.mark.parametrize(
    ("name", "options", "result"),
    [
        ("Templar Dragoon", ["Fen Maw", "Cultist", "Fanatic"], (3, [])),
        ("Dreamwillow Druids", [BERSERKER, *SUPPLY], (0, [BERSERKER])),
    ],
)
def test_dragoon_and_druids_take_a_cheap_card_or_dream(name, options, result):
    def played():
        return stocked(hand=[name], row=["Fen Maw", "Puppetmaster", BERSERKER, "Landtalker", WARD]).play(name)

    table = played().choose(0)
    assert table.options == sorted(options)
    assert (table.pick(options[0]).honor, table.discard, table.dreamscape) == (*result, [])
    assert yields(played().choose(1)) == (0, 0, 0, 0, 0, 1)


@about(WARD, "Dreamwillow", "Fatality Blades")
@pytest.mark.parametrize(
    ("name", "gains"), [(WARD, (0, 0, 0, 1)), ("Dreamwillow", (1, 0, 0, 0)), ("Fatality Blades", (0, 1, 0, 0))]
)
def test_construct_works_once_in_each_turn(name, gains):
    table = arranged(hand=[name]).play(name).use(name)
    assert (yields(table)[:4], table.usable(name), len(table.end_turn(2).usable(name))) == (gains, [], 1)


@about(JESSE)
def test_jesse_acquires_the_top_dream_and_a_vision_resolves():
    table = arranged(hand=[JESSE] * 2, dreams=[MUSE]).play(JESSE, JESSE)
    assert (table.discard, table.dreamscape, table.asks) == ([MUSE], [], Ask.ACTION)
    table = arranged(hand=[JESSE], dreams=[FRENZY]).play(JESSE)
    assert (table.honor, table.discard, table.trophies) == (10, [], [FRENZY])


@about(EMISSARY)
@pytest.mark.parametrize(("runes", "insight", "left"), [(15, 3, 3), (10, 7, 2), (0, 15, 0)])
def test_unbound_emissary_is_paid_in_runes_and_then_in_insight(runes, insight, left):
    table = arranged(row=[EMISSARY], runes=runes, insight=insight).take(EMISSARY)
    assert (table.runes, table.insight) == (0, left + 1)
    assert not arranged(row=[EMISSARY], runes=7, insight=7, power=9).can_take(EMISSARY)


@about(EMISSARY)
@pytest.mark.parametrize(
    ("pick", "honor", "discard"), [("Tidestalker", 4, []), (FILLER, 0, [FILLER]), (MUSE, 0, [MUSE]), (FRENZY, 10, [])]
)
def test_unbound_emissary_takes_any_card_from_the_row_or_the_dreamscape(pick, honor, discard):
    table = arranged(hand=[EMISSARY], row=["Tidestalker"], dreamscape=[MUSE, FRENZY]).play(EMISSARY)
    assert set(table.options) == {"Tidestalker", FILLER, MUSE, FRENZY}
    assert (table.pick(pick).honor, table.discard, table.asks) == (honor, discard, Ask.ACTION)


@about("Alluring Shaman")
def test_alluring_shaman_may_pay_one_insight_for_three_honor():
    name = "Alluring Shaman"
    table = arranged(hand=[name] * 4, insight=2)
    assert yields(table.play(name).decline())[:4] == (1, 0, 0, 2)
    assert yields(table.play(name).accept())[:4] == (2, 0, 3, 1)
    assert yields(table.play(name).accept().play(name))[:4] == (4, 0, 6, 0)


@about("Dreamwillow")
def test_dreamwillow_gives_insight_for_the_turns_first_lifebound_hero():
    hand = ["Mystic", "Landtalker", HATCHLING]
    table = arranged(play=["Dreamwillow"], hand=hand)
    assert [table.play(name).insight for name in hand] == [0, 1, 1]
    assert arranged(hand=["Dreamwillow", *hand]).play("Landtalker", "Dreamwillow", HATCHLING).insight == 0


@about(VERDAGRIS)
def test_verdagris_gives_insight_for_the_printed_honor_of_each_hero_acquired_in_the_turn():
    table = arranged(hand=[VERDAGRIS], row=["Landtalker"], dreamscape=[MUSE], runes=13, deck=["Apprentice"] * 5)
    table.play(VERDAGRIS)
    assert [table.take(name).insight for name in ("Landtalker", FILLER, "Mystic")] == [3, 3, 4]
    assert table.buy_dream(MUSE).insight == 4 - 3 + 2
    assert table.end_turn(2).play("Apprentice", "Apprentice").take("Heavy Infantry").insight == 3


@about("Planar Aperture")
def test_planar_aperture_may_pay_insight_to_put_each_mechana_construct_acquired_into_play():
    table = arranged(play=["Planar Aperture"], row=["Shadow Star"], runes=35, insight=2)
    table.take("Shadow Star", FILLER).decline().take(FILLER).accept().take(FILLER).accept().take(FILLER)
    assert (table.in_play, table.discard) == ([FILLER, FILLER, "Planar Aperture"], [FILLER, FILLER, "Shadow Star"])
    assert (table.insight, table.asks) == (0, Ask.ACTION)


@about("ID34 Detector", "Synapse Spire", "Deluxe Capacitor")
@pytest.mark.parametrize(
    ("name", "gains"), [("ID34 Detector", (1, 0, 0)), ("Synapse Spire", (0, 0, 1)), ("Deluxe Capacitor", (0, 1, 0))]
)
def test_construct_answers_one_mechana_construct_in_a_turn_itself_included(name, gains):
    assert yields(stocked(hand=[name]).play(name))[3:] == gains
    assert yields(stocked(play=[name], hand=[FILLER] * 2).play(FILLER, FILLER))[3:] == gains
    assert yields(stocked(play=[name], hand=["Shadow Star"]).play("Shadow Star"))[3:] == (0, 0, 0)


@about("Deluxe Capacitor")
def test_deluxe_capacitor_makes_dream_constructs_mechana():
    table = stocked(play=["Deluxe Capacitor", FILLER, "Shadow Star"], hand=[CENSER]).play(CENSER)
    assert (table.hand, table.use(FILLER).power) == (["Militia"], 3)


@about(BERSERKER)
def test_hedron_berserker_gives_runes_or_power_and_both_with_three_constructs():
    for branch, gains in enumerate([(3, 0, 0), (0, 3, 0)]):
        assert arranged(hand=[BERSERKER], play=[FILLER] * 2).play(BERSERKER).choose(branch).gains == gains
    assert yields(arranged(hand=[BERSERKER], play=[FILLER, WARD, CENSER]).play(BERSERKER))[:3] == (3, 3, 0)


@about("TH07 Tank")
def test_tank_turns_one_insight_into_three_runes_for_mechana_constructs():
    name = "TH07 Tank"
    assert arranged(play=[name], runes=5).usable(name) == []
    table = arranged(play=[name], row=["ID34 Detector", "Shadow Star", "Ephemeral Inventor"], insight=2).use(name)
    assert [table.can_take(card) for card in table.row[:3]] == [True, False, False]
    assert (table.take("ID34 Detector").insight, table.runes, table.usable(name)) == (1, 0, [])


@about("Inquarry Hydra")
def test_inquarry_hydra_gives_insight_for_each_mechana_construct():
    table = arranged(play=["Inquarry Hydra", FILLER, WARD]).use("Inquarry Hydra")
    assert (table.insight, table.usable("Inquarry Hydra")) == (2, [])


@about("Chaos Cannon")
@pytest.mark.parametrize(("others", "price"), [(0, 5), (2, 3), (5, 0), (6, 0)])
def test_chaos_cannon_costs_five_insight_less_the_other_mechana_constructs(others, price):
    name = "Chaos Cannon"
    play = [name, WARD, *[FILLER] * others]
    table = arranged(play=play, insight=price).use(name)
    assert (table.power, table.insight, table.usable(name)) == (10, 0, [])
    assert price == 0 or arranged(play=play, insight=price - 1).usable(name) == []


@about("Caustic Conjurer", "Loam Summoner")
@pytest.mark.parametrize(("name", "insight", "dreamt"), [("Caustic Conjurer", 1, 0), ("Loam Summoner", 0, 1)])
def test_hero_may_banish_one_card_from_hand_or_discard(name, insight, dreamt):
    def played():
        return stocked(hand=[name, "Militia"], discard=["Apprentice"]).play(name)

    assert played().options == ["Apprentice", "Militia"]
    assert yields(played().pick("Militia")) == (0, 0, 0, insight, 0, dreamt)
    assert yields(played().decline()) == (0, 0, 0, insight, 1, dreamt)


@about("Fear Wielder", "Fatality Blades")
def test_fear_wielder_and_fatality_blades_answer_one_row_monster():
    table = stocked(hand=["Fear Wielder"], play=["Fatality Blades"], row=["Tidestalker"] * 2, power=5)
    table.play("Fear Wielder")
    results = [(table.take(name).dreamscape, table.insight) for name in ("Cultist", "Tidestalker", "Tidestalker")]
    assert results == [([], 0), ([LAB], 1), ([LAB], 1)]


@about("Nightmare Harvester")
def test_nightmare_harvester_gives_power_or_runes_for_one_insight():
    name = "Nightmare Harvester"
    table = arranged(hand=[name] * 3, insight=1)
    assert yields(table.play(name).decline())[:4] == (0, 4, 0, 1)
    assert yields(table.play(name).accept())[:4] == (4, 4, 0, 0)
    assert yields(table.play(name))[:4] == (4, 8, 0, 0)


@about(EMRI)
def test_emri_lets_power_pay_for_dreams_and_abilities_for_the_turn():
    hand = [EMRI, "Alluring Shaman"]
    table = arranged(hand=hand, play=["TH07 Tank"], dreamscape=[MUSE, LAB], deck=["Heavy Infantry"] * 5).play(EMRI)
    assert table.buy_dream(MUSE).use("TH07 Tank").play("Alluring Shaman").accept().gains == (1, 0, 3)
    assert not table.end_turn(2).play("Heavy Infantry").can_buy_dream(LAB)


@about(EMRI)
def test_emri_lets_power_and_insight_share_a_cost():
    table = arranged(hand=[EMRI], dreamscape=[PASYTHEA], insight=2).play(EMRI).buy_dream(PASYTHEA)
    assert (table.power, table.insight, table.discard) == (0, 0, [PASYTHEA])


@about("Deluding Djinn")
@pytest.mark.parametrize(("power", "insight", "left"), [(5, 2, 2), (3, 4, 2), (0, 5, 0)])
def test_deluding_djinn_is_paid_in_power_and_then_in_insight(power, insight, left):
    name = "Deluding Djinn"
    assert yields(arranged(row=[name], power=power, insight=insight).take(name))[:4] == (0, 0, 5, left)
    assert not arranged(row=[name], power=2, insight=2, runes=5).can_take(name)


@about("Hulking Crab")
@pytest.mark.parametrize(("had", "left"), [(1, 0), (2, 1), (3, 1), (4, 2)])
def test_hulking_crab_makes_opponents_destroy_half_their_constructs_rounded_up(had, left):
    table = arranged(row=["Hulking Crab"], power=5, play=[WARD], others=[{"play": [FILLER] * had}])
    assert table.take("Hulking Crab").decider == 1
    assert (len(pick_all(table).pile(Zone.PLAY, 1)), len(table.pile(Zone.DISCARD, 1))) == (left, had - left)
    assert (table.honor, table.in_play) == (4, [WARD])


@about("Puppetmaster")
def test_puppetmaster_steals_one_insight_from_each_opponent_who_has_any():
    table = arranged(row=["Puppetmaster"], power=5, others=[{"insight": 3}, {}]).take("Puppetmaster")
    assert (table.honor, each(table, "insight")) == (4, [1, 2, 0])


@about("Nightmare Tyrant")
def test_nightmare_tyrant_acquires_from_the_dreamscape_for_nothing():
    name = "Nightmare Tyrant"
    table = arranged(row=[name], power=6, dreamscape=[PASYTHEA, LAB], insight=1).take(name)
    assert table.options == [LAB, PASYTHEA]
    assert (yields(table.pick(PASYTHEA)), table.discard) == ((0, 0, 5, 1, 0, 1), [PASYTHEA])


@about("Engulfing Kraken")
def test_engulfing_kraken_takes_a_random_dream_from_each_opponent():
    name, taken = "Engulfing Kraken", set()
    for seed in range(12):
        others = [{"dreamscape": [LAB, MUSE]}, {"dreamscape": [STALK]}]
        table = arranged(row=[name], power=7, others=others, seed=seed).take(name)
        assert dreamscapes(table) in ([[LAB, STALK], [MUSE], []], [[MUSE, STALK], [LAB], []])
        assert (table.honor, table.asks) == (6, Ask.ACTION)
        taken.update(table.dreamscape)
    assert taken == {LAB, MUSE, STALK}


@about(NILUS)
def test_nilus_acquires_the_top_three_dreams_one_at_a_time():
    table = arranged(row=[NILUS], power=8, dreams=[MUSE] * 4).take(NILUS)
    assert (table.honor, table.discard, table.dreams) == (7, [MUSE] * 3, [MUSE])
    table = arranged(row=[NILUS, "Tidestalker"], power=8, dreams=["Wicked End"] * 4).take(NILUS)
    assert table.game.dreams.fresh == 3
    assert (table.pick("Tidestalker").game.dreams.fresh, table.honor) == (1, 7 + 4)


# The dream deck.


@about("Imaginative Matron")
def test_imaginative_matron_draws_then_discards_and_on_uniting_takes_a_card_back():
    name = "Imaginative Matron"
    table = stocked(hand=[name, "Arha Initiate"], discard=["Landtalker"]).play(name)
    assert (table.options, PASS in table.legal_moves()) == (["Arha Initiate", "Militia"], False)
    assert table.pick("Militia").play("Arha Initiate").options == ["Landtalker", "Militia"]
    assert PASS not in table.legal_moves()
    assert (table.pick("Landtalker").hand, table.discard) == (["Landtalker", "Mystic"], ["Militia"])


@about("Askaran Armor")
def test_askaran_armor_may_dream_once_in_a_turn_on_acquiring_from_the_dreamscape():
    table = stocked(play=["Askaran Armor"], hand=[JESSE], dreamscape=[MUSE, DUST, MUSE], insight=9, runes=3)
    table.take("Mystic").play(JESSE).buy_dream(MUSE).decline().buy_dream(DUST).accept().buy_dream(MUSE)
    assert (table.dreamscape, table.asks) == ([LAB], Ask.ACTION)


@about("Test of Faith")
@pytest.mark.parametrize(
    ("top", "hand", "discard", "honor"),
    [("Landtalker", ["Landtalker"], [], 0), (WARD, [], [WARD], 0), ("Tidestalker", [], [], 4)],
)
def test_vision_of_faith_takes_the_top_of_the_center_deck_and_a_hero_goes_to_hand(top, hand, discard, honor):
    table = bought("Test of Faith", deals=[top])
    assert (table.hand, table.discard, table.honor, table.row) == (hand, discard, honor, [FILLER] * 6)


@about("Test of Faith")
def test_vision_of_faith_makes_an_event_current_and_a_dreamborn_card_never_enters_the_row():
    table = bought("Test of Faith", deals=["Void Rising", HATCHLING])
    assert (table.event, table.hand, each(table, "insight")) == ("Void Rising", [HATCHLING], [1, 0])


@about(AURA)
def test_aura_of_the_askara_copies_one_played_hero_in_each_turn():
    table = bought(AURA, hand=["Landtalker", "Militia"], deck=["Mystic"] * 5).play("Landtalker", "Militia")
    assert table.use(AURA).options == ["Landtalker", "Militia"]
    assert (table.pick("Landtalker").runes, table.usable(AURA)) == (6, [])
    assert table.end_turn(2).play("Mystic").use(AURA).pick("Mystic").runes == 4


@about(AURA, BLESSING, GEAR)
@pytest.mark.parametrize(
    ("name", "hand"),
    [
        (AURA, ["Mystic", "Mystic", "Garden Attendant", "Ephemeral Monk", "Ephemeral Monk"]),
        (BLESSING, ["Dreamwillow", "Mystic", "Landtalker", "Ephemeral Druid", HATCHLING]),
        (GEAR, [FILLER, WARD, "Mystic", CENSER, LAB]),
    ],
)
def test_ongoing_vision_is_free_once_its_condition_is_met(name, hand):
    table = arranged(hand=hand, dreamscape=[name])
    assert [table.play(card).can_buy_dream(name) for card in hand] == [False] * 4 + [True]
    insight = table.insight
    assert (table.buy_dream(name).insight, table.trophies) == (insight, [name])


@about(MUSE, "Bringer of Despair")
@pytest.mark.parametrize(
    ("name", "ally", "purchase", "early", "late"),
    [
        (MUSE, "Landtalker", "Mystic", (2 * (1 + 3 + 3), 3), (2 * (1 + 3), 3)),
        ("Bringer of Despair", "Demon Slayer", "Cultist", (3, 2 * (2 + 3 + 3)), (3, 2 * (2 + 3 + 1))),
    ],
)
def test_muse_and_bringer_double_what_is_unspent_as_unite_fires(name, ally, purchase, early, late):
    start = partial(arranged, hand=[name, ally], runes=3, power=3)
    assert start().play(ally, name).gains[:2] == early
    assert start().play(name).take(purchase).play(ally).gains[:2] == late


@about(MUSE)
def test_reverie_muse_doubles_neither_later_nor_restricted_runes():
    table = arranged(hand=["Landtalker", MUSE, "Mystic"], play=["The Grand Design"]).use("The Grand Design")
    assert (table.play("Landtalker", MUSE, "Mystic").runes, table.price(FILLER)) == (2 * 4 + 2, 8 - 2)


@about(CANOPY)
@pytest.mark.parametrize(("copies", "times"), [(1, 2), (2, 4)])
def test_yggdrasil_canopy_doubles_honor_that_does_not_come_from_a_monster(copies, times):
    table = bought(BLESSING, play=[CENSER, *[CANOPY] * copies], hand=["Ephemeral Druid"], row=["Tidestalker"], power=5)
    assert table.play("Ephemeral Druid").honor == times * (10 + 5)
    assert table.take("Cultist", "Tidestalker").honor == times * (10 + 5 + 2) + 1 + 4
    assert table.game.pool == 60 - table.honor


@about(CANOPY)
def test_yggdrasil_canopy_does_not_double_stolen_honor():
    name = "Emri, Born of Battle"
    table = arranged(play=[CANOPY], hand=[name], row=["Tidestalker"], others=[{"tokens": 9}])
    assert each(table.play(name).take("Tidestalker"), "tokens") == [4 + 2, 7]


@about("Lunar Embrace")
def test_lunar_embrace_lets_runes_pay_power_costs_for_the_turn():
    table = bought("Lunar Embrace", row=["Tidestalker", "Dark Gladiator"], runes=6, power=1, deck=["Mystic"] * 5)
    assert table.take("Tidestalker", "Cultist", "Dark Gladiator").gains == (0, 0, 5)
    assert not table.end_turn(2).play("Mystic").can_take("Cultist")
    assert not bought("Lunar Embrace", power=5).can_take("Mystic")


@about("Cetra's Respite", "Wicked End")
@pytest.mark.parametrize(
    ("name", "pick", "discard", "honor"), [("Cetra's Respite", EMRI, [EMRI], 0), ("Wicked End", NILUS, [], 7)]
)
def test_vision_takes_a_row_card_of_its_kind_at_any_cost(name, pick, discard, honor):
    table = bought(name, row=[EMRI, NILUS, WARD])
    assert table.options == [pick]
    assert (table.pick(pick).discard, table.honor) == (discard, honor)


@about(BLESSING)
def test_nairis_blessing_gives_honor_once_and_is_a_lifebound_hero_played_in_each_turn():
    table = bought(BLESSING, play=["Dreamwillow"], hand=["Lunar Pack"], deck=[HATCHLING] * 5)
    assert (table.honor, table.insight, table.play("Lunar Pack").insight) == (10, 1, 1 + 2)
    assert (table.end_turn().insight, table.end_turn().insight, table.honor) == (3, 4, 10)
    assert table.play(HATCHLING).runes == 2


@about("Brainstorm Sentry")
@pytest.mark.parametrize("mechana", [0, 2])
def test_brainstorm_sentry_gives_a_rune_and_a_power_for_each_mechana_construct(mechana):
    table = arranged(hand=["Brainstorm Sentry"], play=[WARD, *[FILLER] * mechana]).play("Brainstorm Sentry")
    assert table.gains == (mechana, mechana, 0)


@about(LAB)
def test_dream_lab_cheapens_every_construct_in_the_row_for_its_controller():
    table = arranged(play=[LAB], row=[WARD, "Landtalker"], dreamscape=[CENSER], insight=2, runes=17)
    assert [table.take(name).runes for name in (WARD, FILLER, "Landtalker")] == [13, 6, 0]
    assert (table.can_buy_dream(CENSER), table.end_turn().price(FILLER)) == (False, 8)


@about("Technological Leap")
def test_technological_leap_acquires_the_constructs_in_the_row_but_not_their_replacements():
    heroes = ["Landtalker", "Tidestalker", "Lunar Pack"]
    table = pick_all(bought("Technological Leap", row=[WARD, "Chaos Cannon", FILLER, *heroes]))
    assert (table.discard, table.row) == (["Chaos Cannon", FILLER, WARD], [*[FILLER] * 3, *heroes])
    assert table.insight == 1


@about(GEAR)
def test_order_of_the_gear_keeps_mechana_heroes_in_play_to_be_used_once_in_each_turn():
    name = "Brainstorm Sentry"
    table = bought(GEAR, hand=[name, "Landtalker"], play=["ID34 Detector"]).play(name, "Landtalker")
    assert (table.in_play, table.played, table.insight) == ([name, "ID34 Detector"], ["Landtalker"], 1)
    assert (table.use(name).gains, table.usable(name)) == ((3 + 2, 2, 0), [])
    assert table.end_turn(2).use(name).gains == (2, 2, 0)


@about(GEAR)
def test_heroes_that_order_of_the_gear_changes_do_not_set_off_unite():
    assert bought(GEAR, hand=[PASYTHEA, HATCHLING]).play(HATCHLING, PASYTHEA).runes == 0


@about(GEAR)
def test_a_geared_ephemeral_hero_banishes_itself_when_used():
    name = "Ephemeral Inventor"
    table = bought(GEAR, hand=[name]).play(name).use(name)
    assert (table.runes, table.in_play, table.void) == (3, [], [name])


@about(CENSER)
def test_arbiters_censer_gives_honor_for_every_row_monster():
    table = arranged(play=[CENSER], row=["Tidestalker"] * 2, power=8)
    assert [table.take(name).honor for name in ("Cultist", "Tidestalker", "Tidestalker")] == [1, 7, 13]


@about(STALK)
def test_stalk_the_shadows_sells_the_monsters_in_the_void_which_go_under_the_center_deck():
    void = ["Tidestalker", "Thieving Gryphon", NILUS, "Landtalker"]
    table = bought(STALK, void=void, power=7, play=[CENSER, "Fatality Blades"])
    assert table.use(STALK).options == ["Thieving Gryphon", "Tidestalker"]
    table.pick("Tidestalker").use(STALK).pick("Thieving Gryphon")
    assert (table.gains, table.insight, table.void) == ((2, 1, 4 + 2 + 2 * 2), 1, ["Landtalker", NILUS])
    assert (table.cards_of(table.game.center)[:2], table.usable(STALK)) == (["Thieving Gryphon", "Tidestalker"], [])


@about(STALK)
def test_stalk_the_shadows_lapses_with_the_turn():
    table = bought(STALK, void=["Rust Gremlin"], deck=["Heavy Infantry"] * 5)
    assert table.end_turn(2).play("Heavy Infantry").usable(STALK) == []


@about("Call of Darkness")
@pytest.mark.parametrize("number", [0, 2, 5])
def test_call_of_darkness_may_banish_up_to_five_from_hand_and_discard(number):
    table = bought("Call of Darkness", hand=["Militia"] * 3, discard=["Apprentice"] * 3)
    for name in (["Militia", "Apprentice"] * 3)[:number]:
        table.pick(name)
    if number < 5:
        table.decline()
    assert (len(table.hand + table.discard), table.asks) == (6 - number, Ask.ACTION)


@about(FRENZY)
def test_berserker_frenzy_is_free_after_three_row_monsters():
    table = arranged(dreamscape=[FRENZY], row=["Tidestalker"] * 3, power=11)
    assert [table.take(name).can_buy_dream(FRENZY) for name in ["Cultist", *table.row[:3]]] == [False] * 3 + [True]
    assert (table.buy_dream(FRENZY).honor, table.insight) == (1 + 12 + 10, 0)


@about(FRENZY)
def test_berserker_frenzy_doubles_the_honor_of_one_chosen_monster_in_each_turn():
    table = bought(FRENZY, row=["Thieving Gryphon", "Tidestalker"], power=8, deck=["Heavy Infantry"] * 5)
    table.take("Cultist").decline().take("Thieving Gryphon").accept().take("Tidestalker")
    assert (table.gains, table.asks) == ((2, 0, 10 + 1 + 2 * 2 + 4), Ask.ACTION)
    assert table.end_turn(2).play("Heavy Infantry").take("Cultist").accept().honor == 19 + 2


@about(FRENZY)
def test_berserker_frenzy_doubles_all_of_a_reward_and_nothing_beside_it():
    table = bought(FRENZY, play=[CENSER], row=["Oxipede"], power=3, energy=2).take("Oxipede").accept()
    assert table.honor == 10 + 2 * 4 + 2


@about(FRENZY)
def test_berserker_frenzy_can_pick_a_monster_that_another_monsters_reward_defeats():
    table = bought(FRENZY, row=["Avatar of the Fallen", "Sea Tyrant"], power=7).take("Avatar of the Fallen")
    assert table.pick("Sea Tyrant").accept().honor == 10 + 4 + 2 * 5


@about(PASYTHEA, WARD)
def test_pasythea_is_free_and_may_go_to_hand_with_her_ward_in_play():
    table = arranged(hand=[WARD], dreamscape=[PASYTHEA])
    assert not table.can_buy_dream(PASYTHEA)
    assert (table.play(WARD).use(WARD).buy_dream(PASYTHEA).accept().hand, table.insight) == ([PASYTHEA], 1)
    assert (bought(PASYTHEA).discard, bought(PASYTHEA, play=[WARD]).decline().discard) == ([PASYTHEA], [PASYTHEA])


@about(PASYTHEA)
def test_pasythea_unites_with_every_faction():
    table = arranged(hand=[PASYTHEA, HATCHLING, "Bringer of Despair"]).play(PASYTHEA, HATCHLING, "Bringer of Despair")
    assert table.gains == (3 + 2, 2 * (3 + 2), 3 + 2)


@about("Chronicle of Vigil")
@pytest.mark.parametrize(("others", "honor"), [(["Vigil's Resolve"], 0), ([FILLER, LAB, WARD, CENSER], 3)])
def test_chronicle_of_vigil_gives_honor_for_each_faction_among_constructs(others, honor):
    name = "Chronicle of Vigil"
    table = arranged(play=[name, *others]).use(name)
    assert (table.honor, table.usable(name)) == (honor, [])


@about("Vigil's Resolve")
def test_vigils_resolve_strengthens_every_mystic_and_heavy_infantry():
    hand = [*SUPPLY * 2, "Mystic", "Apprentice", "Militia"]
    assert arranged(play=["Vigil's Resolve"], hand=hand).play(*hand).gains == (3 * 3 + 1, 2 * 3 + 1, 0)


@about("Ashes to Ashes")
def test_ashes_to_ashes_banishes_the_row_once_but_for_what_is_unbanishable():
    row = ["Avatar of the Fallen", HATCHLING, "Landtalker", WARD, "Tidestalker", "Tidestalker"]
    table = pick_all(bought("Ashes to Ashes", row=row))
    assert (table.row, table.void, table.honor, table.insight) == ([row[0], *[FILLER] * 5], sorted(row[1:]), 0, 0)


@about(DUST)
def test_dust_to_dust_destroys_all_the_constructs_of_opponents():
    table = pick_all(bought(DUST, play=[WARD], others=[{"play": [FILLER, LAB]}, {"play": [CENSER]}]))
    assert [table.pile(Zone.PLAY, seat) for seat in range(3)] == [[WARD], [], []]
    assert (sorted(table.pile(Zone.DISCARD, 1)), table.pile(Zone.DISCARD, 2)) == ([LAB, FILLER], [CENSER])


@about("Armistice")
def test_armistice_has_everyone_discard_their_hand_and_draw_five_the_buyer_first():
    piles = {"hand": ["Militia", "Mystic"], "deck": ["Apprentice"] * 6}
    table = bought("Armistice", **piles, others=[piles])
    assert table.decider == 0
    pick_all(table)
    for seat in range(2):
        assert table.pile(Zone.HAND, seat) == ["Apprentice"] * 5
        assert sorted(table.pile(Zone.DISCARD, seat)) == piles["hand"]


def test_power_that_may_pay_for_a_dream_is_spent_before_insight():
    table = (
        arranged(hand=[EMRI], dreamscape=["Bringer of Despair"], insight=3).play(EMRI).buy_dream("Bringer of Despair")
    )
    assert (table.power, table.insight) == (5 - 3, 3)


@pytest.mark.parametrize(("mode", "others"), [("solo", []), ("team", [{"insight": 2}] * 3)])
def test_a_theft_of_insight_spares_a_partner_and_finds_none_on_samael(mode, others):
    table = arranged(mode=mode, row=["Puppetmaster"], power=9, others=others).take("Puppetmaster")
    assert (table.insight, table.game.players[2].insight) == ((2, 2) if others else (0, 0))
