"""The keywords and rulings of the first four sets. Sections are those of the base rules."""

import pytest

from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.sets.first_four import (
    DECK,
    FOUR,
    GEM,
    WHELP,
    arrange,
    check_hero,
    comply,
    constructs_of,
    drawn,
    hand_of,
    idle,
    must,
    tokens,
    totals,
    turn_up,
)
from tests.ascension.table import FILLER, PASS, Dealt, Table, card, prepared

GORPH, SADRANIS, SAMAEL = "Ravenous Gorph", "Sadranis, Dark Emissary", "Samael the Fallen"
TARIK, TWOFOLD, WANDERER = "Tarik, the Trickster", "Twofold Askara", "Wandering Askara"
AKAM, KYTHIS, GLASS = "Akam, the Genie", "Kythis, Rebel Godling", "Dreamer's Glass"


def switch(name, on):
    return {"changes": [f"rules.{name}={str(on).lower()}"]}


def with_gem(hand=(), **given):
    return arrange(hand=["Askara of Souls", *hand], **given).play("Askara of Souls")


def openings(count):
    setup, packed = prepared(sets=FOUR)
    return (Dealt(setup, seed, packed=packed) for seed in range(count))


# Section 4: taking a card and refilling its slot.


def test_a_slot_is_refilled_in_place_before_the_reward():
    table = arrange(row=["Granger", "Fettered Soul"], deals=["Lionheart"], power=3).take("Fettered Soul")
    assert (table.row[:2], "Lionheart" in table.options) == (["Granger", "Lionheart"], True)


def test_an_event_turned_up_by_a_defeat_is_current_for_its_reward():
    table = arrange(row=["Fettered Soul", "Mephit"], deals=["Souls Unbound"], power=3).take("Fettered Soul")
    assert "Mephit" not in table.options


def test_an_event_turned_up_by_a_defeat_is_current_for_its_triggers():
    assert turn_up("Void Rising").honor == 3
    assert turn_up("Ogo Rising", event="Void Rising").honor == 2


def test_a_defeat_gives_the_reward_then_the_triggers_then_the_new_cards_fate():
    table = arrange(row=["Fettered Soul"], deals=["Askara of Fate"], play=["Canopic Jar"], deck=DECK, power=3)
    assert (table.take("Fettered Soul").asks, table.gains) == (Ask.PICK, (0, 0, 2))
    assert (table.decline().asks, table.gains, table.hand) == (Ask.MAY, (1, 0, 2), [])
    assert table.accept().hand == drawn(1)


def test_the_defeated_monster_is_in_the_void_that_becomes_the_center_deck():
    table = arrange(row=["Doom Weeper"], center=[], power=4).take("Doom Weeper")
    assert (table.row[0], table.void) == ("Doom Weeper", [])


def test_a_slot_stays_empty_when_the_last_monster_is_kept_as_a_trophy():
    assert turn_up(center=[]).row[0] is None


@pytest.mark.parametrize("first", [True, False])
def test_of_several_destinations_one_is_picked_and_the_other_is_not_spent(first):
    table = arrange(play=["Stone Circle", "Eye of Destiny"], runes=5).take("Mystic")
    table.accept() if first else table.decline().accept()
    assert idle(table)
    table.take("Heavy Infantry").accept()
    assert (len(table.hand), len(table.deck), table.discard) == (1, 1, [])


def test_a_construct_put_into_play_on_acquiring_it_counts_as_played():
    table = arrange(event="Cosmic Protocol", row=["Weapon 303-V"], play=["Synchronizer"], runes=8)
    assert table.take("Weapon 303-V").accept().gains == (1, 3, 0)


def test_several_next_effects_add_up_and_unused_ones_lapse():
    hand = ["Void Militia", "Void Militia", "Trophy Hunter", "Soul Assassin", "Belthar, Soul Collector"]
    table = arrange(hand=hand, row=["Minotaur"]).play(*hand)
    assert table.take("Minotaur").gains == (5, 8, 3)
    table = arrange(hand=hand, row=[WHELP], deck=["Demon Slayer"] * 5).play(*hand).end_turn(2)
    assert table.play("Demon Slayer").take(WHELP).gains == (0, 0, 2)


# Section 7: Fate.


def test_fates_of_the_opening_row_resolve_with_hands_already_drawn():
    fates = {card.name for card in prepared(sets=FOUR)[0].data.cards if "fate:" in card.effect}
    game = next(game for game in openings(500) if [name for name in game.row if name in fates] == ["Askara of Fate"])
    game.answer(PASS)
    assert (game.asks, [len(hand_of(game, seat)) for seat in range(2)]) == (Ask.MAY, [5, 5])
    for _ in range(2):
        game.answer(game.legal_moves()[0])
    assert (game.asks, [len(hand_of(game, seat)) for seat in range(2)]) == (Ask.ACTION, [6, 6])


def test_fates_of_the_opening_row_resolve_in_slot_order():
    asks = {"Askara of Fate": Ask.MAY, "Nook Hound": Ask.PICK}
    fates = {card.name for card in prepared(sets=FOUR)[0].data.cards if "fate:" in card.effect}
    seen = set()
    for game in openings(3000):
        order = tuple(name for name in game.row if name in fates)
        if sorted(order) == sorted(asks):
            assert [game.answer(PASS).asks for _ in range(5)] == [*(asks[n] for n in order for _ in "12"), Ask.ACTION]
            seen.add(order)
        if len(seen) == 2:
            break
    assert len(seen) == 2


def test_a_fate_starts_with_the_active_player_and_goes_clockwise():
    others = [{"hand": ["Demon Slayer"], "deck": DECK}, {"deck": DECK}]
    table = arrange(row=[WHELP], deals=["Askara of Fate"], deck=DECK * 2, others=others).end_turn()
    table.play("Demon Slayer").take(WHELP)
    assert [table.decider, table.decline().decider, table.decline().decider] == [1, 2, 0]


def test_a_fate_resolves_after_a_purchase_or_a_banishing_too():
    given = {"row": ["Granger"], "deals": ["Nemesis"], "event": "Ogo Rising"}
    assert arrange(**given, runes=3).take("Granger").event is None
    assert arrange(**given, hand=["Eternal Askara"]).play("Eternal Askara").pick("Granger").event is None


def test_a_fate_does_nothing_when_its_card_is_played():
    table = arrange(hand=["Stone Circle", "Dream Machine"]).play("Stone Circle", "Dream Machine")
    assert (idle(table), table.deck, table.hand) == (True, [], [])


def test_a_fate_resolves_again_when_its_card_comes_back_from_the_void():
    table = arrange(row=["Granger"], center=[], void=["Nemesis"], event="Ogo Rising", runes=3).take("Granger")
    assert (table.row[0], table.event) == ("Nemesis", None)


# Section 7: Unite.


def test_unite_resolves_with_the_card_after_an_earlier_lifebound_hero():
    assert arrange(hand=["Landtalker", "Granger"]).play("Landtalker", "Granger").honor == 2


def test_unite_otherwise_waits_for_the_next_lifebound_hero_and_pays_once():
    hand = ["Granger", "Militia", "Landtalker", "Landtalker"]
    table = arrange(hand=hand)
    assert [table.play(name).honor for name in hand] == [1, 1, 2, 2]


def test_two_heroes_with_unite_satisfy_each_other():
    assert arrange(hand=["Granger"] * 3).play("Granger", "Granger", "Granger").gains == (6, 0, 6)


@pytest.mark.parametrize("order", [1, -1])
def test_a_lifebound_construct_does_not_satisfy_unite(order):
    plays = ["Everbloom", "Granger"][::order]
    assert arrange(hand=plays).play(*plays).gains == (1, 0, 1)


def test_unite_does_not_reach_across_turns():
    table = arrange(hand=["Granger"], deck=["Landtalker"] * 5, others=[{"hand": ["Granger"]}]).play("Granger")
    assert tokens(table.end_turn().play("Granger").end_turn().play("Landtalker")) == [1, 1]


def test_dandelion_witch_counts_itself_unlike_multi_unite():
    check_hero("Dandelion Witch", 0, 0, 1, 1)


# Section 7: Trophy and Ongoing Trophy.


def test_a_trophy_keeps_for_a_later_turn_of_its_holder_and_then_goes_to_the_void():
    table = turn_up().end_turn()
    assert table.usable(WHELP) == []
    assert (table.end_turn().use(WHELP).power, table.void) == (1, [WHELP])


def test_each_copy_of_a_trophy_is_spent_on_its_own():
    table = arrange(row=[WHELP] * 2, power=6).take(WHELP, WHELP).use(WHELP)
    assert (table.trophies, table.use(WHELP).power) == ([WHELP], 2)


def test_a_trophy_is_not_a_construct_and_scores_nothing():
    table = arrange(trophies=[WHELP, KYTHIS], hand=["Kor, the Ferromancer", "Scrap Flinger"], deck=["Militia"])
    assert (idle(table.play("Kor, the Ferromancer", "Scrap Flinger")), table.hand, table.score()) == (True, [], 4)


@pytest.mark.parametrize("monster", ["Corrosive Widow", "Vandal Soul", "Acidic Crawler"])
def test_trophies_cannot_be_destroyed(monster):
    table = arrange(row=[monster], power=6, others=[{"trophies": [WHELP, KYTHIS, "Growmites"]}]).take(monster)
    assert (idle(table), table.game.players[1].trophies.size) == (True, 3)


def test_a_trophy_monster_banished_from_the_row_is_not_kept():
    table = arrange(hand=[WANDERER], row=[WHELP]).play(WANDERER).pick(WHELP)
    assert (table.trophies, table.void, table.honor) == ([], [WHELP], 0)


def test_an_ongoing_trophy_stays_when_used():
    assert arrange(trophies=[KYTHIS]).use(KYTHIS).trophies == [KYTHIS]


# Section 7: Event.


def test_an_event_goes_to_the_event_zone_and_its_slot_is_dealt_again():
    table = turn_up("Ogo Rising", "Granger")
    assert (table.event, table.row[0], table.void) == ("Ogo Rising", "Granger", [])


def test_an_event_banishes_the_one_before():
    table = turn_up("Ogo Rising", "Arha Rising", "Granger", event="Rise of the Cult")
    assert (table.event, table.row[0], table.void) == ("Arha Rising", "Granger", ["Ogo Rising", "Rise of the Cult"])
    assert table.price("Cultist") == 2


def test_an_event_applies_to_all_players_at_once():
    table = turn_up("Rise of the Cult", others=[{"hand": ["Demon Slayer"]}])
    assert table.price("Cultist") == 3
    assert (tokens(table.end_turn().play("Demon Slayer").take("Cultist")), table.power) == ([2, 2], 0)


def test_a_game_starts_with_an_event_only_if_the_opening_deal_turns_one_up():
    events = {event.name for event in prepared(sets=FOUR)[0].data.events}
    starts = set()
    for game in openings(40):
        turned_up = events - set(game.cards_of(game.game.center))
        assert (events & set(game.row), len(game.row), None in game.row) == (set(), 6, False)
        assert game.names[game.game.event] in (turned_up or {None})
        starts.add(bool(turned_up))
    assert starts == {True, False}


@pytest.mark.parametrize("event", ["Rise of the Cult", "Souls Unbound"])
def test_two_events_have_no_faction(event):
    hand = ["Snake Shaman", "Elemental Adept", "Shadowcaster"]
    table = arrange(event=event, hand=hand, play=["Cog Maw"], deck=DECK).use("Cog Maw").pick("Cog Maw")
    table.play("Snake Shaman", "Elemental Adept").decline().play("Shadowcaster").decline()
    assert (table.runes, table.hand, idle(table)) == (2, drawn(2), True)


# Section 7: Fanatic.


@pytest.mark.parametrize(("sets", "present"), [("cotg,rotf", False), ("cotg,sos", True), ("cotg,ih", True)])
def test_fanatic_comes_with_storm_of_souls_or_immortal_heroes(sets, present):
    assert ("Fanatic" in Table(sets=sets).census()) == present


def test_you_hold_one_fanatic_and_further_defeats_give_only_their_one_honor():
    table = arrange(power=9, others=[{"trophies": ["Fanatic"]}]).take("Fanatic", "Fanatic", "Fanatic")
    assert (table.gains, table.trophies) == ((0, 0, 3), ["Fanatic"])


def test_fanatic_cannot_be_spent_with_no_event():
    assert arrange(power=3).take("Fanatic").usable("Fanatic") == []


def test_fanatic_cannot_be_spent_under_an_event_with_no_event_trophy():
    lull = card("Lull", "always: constructs count as mechana", kind="event", cost=0)
    assert arrange(cards=[lull], event="Lull", trophies=["Fanatic"]).usable("Fanatic") == []


def test_fanatic_gives_the_trophy_of_the_event_that_is_current_when_it_is_spent():
    table = arrange(event="Ogo Rising", row=[WHELP], deals=["Annihilation"], power=6).take("Fanatic", WHELP)
    assert table.use("Fanatic").gains == (0, 1, 3)


def test_a_spent_fanatic_returns_to_the_supply_and_can_be_won_again():
    table = arrange(event="Ogo Rising", power=6).take("Fanatic").use("Fanatic").take("Fanatic").use("Fanatic")
    assert (table.gains, table.void, table.trophies) == ((2, 0, 2), [], [])


# Section 7: Soul Gem.


@pytest.mark.parametrize("used", [True, False])
def test_a_soul_gem_is_lost_at_the_end_of_the_turn(used):
    table = with_gem(gems=[GEM]).play(*[GEM] * used).end_turn()
    assert (table.hand, table.deck, table.discard, table.void) == (["Askara of Souls"], [], [], [])


def test_the_soul_gem_discard_is_reshuffled_only_when_the_deck_runs_out():
    gems = ["Soul Gem: Demon Slayer", GEM, "Soul Gem: Spike Vixen"]
    table, gained = arrange(gems=gems, trophies=[KYTHIS]), []
    for _ in range(6):
        gained += table.use(KYTHIS).hand
        table.end_turn(2)
    assert sorted(gained[:3]) == sorted(gained[3:]) == gems


def test_a_used_soul_gem_is_not_discarded_before_the_end_of_the_turn():
    assert with_gem(gems=[GEM], trophies=[KYTHIS]).play(GEM).use(KYTHIS).hand == []


def test_a_soul_gem_has_no_honor_and_no_fate():
    table = with_gem(gems=["Soul Gem: Arbiter of Fate"], discard=["Militia"])
    assert (table.score(), idle(table)) == (2, True)


@pytest.mark.parametrize("order", [1, -1])
def test_a_soul_gem_is_no_lifebound_hero(order):
    table = with_gem(hand=["Granger"], play=["The World Tree"]).play(*[GEM, "Granger"][::order])
    assert table.gains == (5, 0, 1)


def test_a_soul_gem_is_not_the_first_hero_under_ogo_rising():
    table = arrange(event="Ogo Rising", trophies=[KYTHIS], hand=["Militia"], play=["The World Tree"]).use(KYTHIS)
    assert [table.play(name).runes for name in (GEM, "Militia")] == [3, 4]


def test_twofold_askara_cannot_copy_a_soul_gem():
    assert with_gem(hand=[TWOFOLD]).play(GEM, TWOFOLD).options == ["Askara of Souls"]


@pytest.mark.parametrize("hero", ["Abolisher", "Temple Librarian", "Arha Sensei"])
def test_by_default_a_soul_gem_cannot_be_discarded_or_banished(hero):
    assert with_gem(hand=[hero, "Militia"]).play(hero).options == ["Militia"]


@pytest.mark.parametrize("cards", [True, False])
def test_switch_for_whether_a_soul_gem_pays_a_discard_or_banish_cost(cards):
    costly = ["Black Hole", "Treasures of the Study"]
    table = with_gem(hand=["Militia"], play=costly[1:], **switch("soul_gems_are_cards", cards))
    assert bool(table.usable(costly[1])) == cards
    table = with_gem(play=costly[:1], **switch("soul_gems_are_cards", cards))
    assert bool(table.usable(costly[0])) == cards


def test_a_soul_gem_that_pays_a_cost_goes_to_neither_the_discard_nor_the_void():
    hand, play = ["Askara of Souls", "Temple Librarian"], ["Black Hole"]
    table = with_gem(hand=hand, play=play, deck=DECK, **switch("soul_gems_are_cards", True)).play("Askara of Souls")
    table.use("Black Hole").pick(GEM).play("Temple Librarian").pick(GEM)
    assert (table.power, table.hand, table.discard, table.void) == (1, drawn(2), [], [])


def test_a_soul_gem_cannot_be_kept_past_the_turn_under_dreamers_glass():
    table = with_gem(hand=["Militia"], play=[GLASS], **switch("soul_gems_are_cards", True)).use(GLASS)
    table.pick(GEM if GEM in table.options else "Militia").end_turn()
    assert GEM not in table.tucked + table.hand + table.deck + table.discard


# Section 9.


@pytest.mark.parametrize(
    ("monster", "power"), [("Mephit", 3), ("Mistake of Creation", 4), ("Avatar of the Fallen", 7), (TARIK, 6)]
)
def test_a_reward_can_choose_the_card_that_replaced_its_monster(monster, power):
    assert "Granger" in arrange(row=[monster], deals=["Granger"], power=power).take(monster).options


@pytest.mark.parametrize(
    "hero", ["Arha Templar", "Oziah the Peerless", "Prodigal", "Temple Guardian", "Aaron, the Godslayer"]
)
@pytest.mark.parametrize("monster", ["Cultist", "Fanatic"])
def test_a_free_defeat_happens_at_once_and_can_take_a_supply_monster(hero, monster):
    table = must(arrange(hand=[hero], power=1).play(hero)).pick(monster)
    assert (table.gains, table.trophies) == ((0, 1, 1), ["Fanatic"] * (monster == "Fanatic"))


@pytest.mark.parametrize(("hero", "monster"), [("Prodigal", "Minotaur"), ("Temple Guardian", "Earth Tyrant")])
def test_a_free_defeat_cannot_be_combined_with_power(hero, monster):
    assert monster not in arrange(hand=[hero], row=[monster], power=9).play(hero).options


@pytest.mark.parametrize("hero", ["Druids of the Stone Circle", "Cetra, Weaver of Stars", "Stone Circle Elder"])
def test_a_free_hero_acquisition_can_take_a_supply_hero(hero):
    assert arrange(hand=[hero]).play(hero).options == ["Heavy Infantry", "Mystic"]


def test_a_monster_defeated_through_sadranis_is_a_center_row_monster():
    hand = ["Void Militia", "Guardian of Sadranis", "Soul Assassin", "Void Avenger", SADRANIS]
    table = arrange(hand=hand, play=["Voidthirster", "Canopic Jar"], event="Void Rising", void=["Tormented Soul"])
    table.play(*hand).pick("Tormented Soul")
    assert (table.gains, table.hand) == ((2 + 1, 10 - 2, 1 + 2 + 1 + 1), [GEM])


@pytest.mark.parametrize(("monster", "cost"), [("Cultist", 2), ("Fanatic", 3)])
def test_a_supply_monster_is_never_a_center_row_monster(monster, cost):
    hand = ["Void Militia", "Guardian of Sadranis", "Soul Assassin", "Void Avenger"]
    table = arrange(hand=hand, play=["Voidthirster", "Canopic Jar", "Orb of Nyx"], event="Void Rising")
    assert (table.play(*hand).take(monster).gains, table.hand) == ((0, 7 - cost, 1), [])


@pytest.mark.parametrize(("sets", "power"), [("cotg", 0), ("cotg10", 2)])
def test_lycanthrope_does_not_count_itself_and_looks_forward_only_in_the_anniversary_edition(sets, power):
    table = Table(sets=sets, hand=["Runic Lycanthrope", "Landtalker"])
    assert [table.play(name).power for name in ("Runic Lycanthrope", "Landtalker")] == [0, power]


def test_snapdragon_and_voidthirster_miss_a_first_that_came_before_them():
    table = arrange(event="Ogo Rising", hand=["Militia", "Snapdragon", "Landtalker"])
    assert table.play("Militia", "Snapdragon", "Landtalker").honor == 0
    table = arrange(hand=[SADRANIS, "Voidthirster"], void=[WHELP], row=[WHELP], power=3).play(SADRANIS).pick(WHELP)
    assert table.play("Voidthirster").take(WHELP).honor == 4


def test_twofold_askara_copies_unite_but_not_the_faction():
    table = arrange(hand=["Granger", TWOFOLD]).play("Granger", TWOFOLD).pick("Granger")
    assert table.gains == (1 + 2, 0, 1 + 2)


def test_twofold_askara_copying_a_wandering_askara_is_banished_with_it():
    table = arrange(hand=[WANDERER, TWOFOLD]).play(WANDERER).decline().play(TWOFOLD).pick(WANDERER).decline()
    assert table.played == [TWOFOLD, WANDERER]
    assert comply(table.accept()).void == [TWOFOLD, WANDERER]


def test_when_twofold_askara_copies_banish_this_it_banishes_itself():
    table = arrange(hand=["Arha Medium", TWOFOLD]).play("Arha Medium").decline().play(TWOFOLD).pick("Arha Medium")
    table.accept().pick("Mystic")
    assert (table.void, table.played, table.hand) == ([TWOFOLD], ["Arha Medium"], ["Mystic"])


@pytest.mark.parametrize("hero", ["Arha Medium", "Soulshaper", "Deathsworn Warrior"])
def test_when_tarik_copies_banish_this_there_is_nothing_to_banish(hero):
    table = arrange(row=[TARIK, hero], power=6).take(TARIK).pick(hero)
    assert (idle(table), table.hand, table.void, table.row[1]) == (True, [], [TARIK], hero)


def test_tarik_copying_a_lifebound_hero_does_not_satisfy_unite():
    table = arrange(hand=["Granger"], row=[TARIK, "Landtalker"], power=6).play("Granger")
    assert table.take(TARIK).pick("Landtalker").gains == (4, 0, 6)


def test_tablet_banished_by_black_hole_gives_no_turn():
    table = arrange(play=["Black Hole"], hand=["Tablet of Time's Dawn"]).use("Black Hole")
    assert comply(table).end_turn().game.turn.seat == 1


def test_eternal_askara_must_banish():
    assert PASS not in arrange(hand=["Eternal Askara"]).play("Eternal Askara").legal_moves()


@pytest.fixture(params=["Hedron Link Device", "Dimension Diver", "Hedron Rising"])
def all_mechana(request):
    def arranged(hand=(), **given):
        if request.param == "Hedron Rising":
            return arrange(event=request.param, hand=list(hand), **given)
        return arrange(hand=[request.param, *hand], **given).play(request.param)

    return arranged


def test_added_mechana_keeps_the_printed_faction(all_mechana):
    assert all_mechana(hand=["Avatar Golem"], play=["Shadow Star", "Everbloom"]).play("Avatar Golem").honor == 3


def test_added_mechana_lets_restricted_runes_buy_any_construct(all_mechana):
    table = all_mechana(play=["The Grand Design"], row=["Shadow Star"], runes=1).use("The Grand Design")
    runes = table.runes
    assert table.take("Shadow Star").runes == runes - 1


def test_added_mechana_lets_rocket_courier_work_on_any_construct(all_mechana):
    table = all_mechana(play=["Rocket Courier X-99"], row=["Shadow Star"], runes=3)
    assert "Shadow Star" in table.take("Shadow Star").accept().in_play


def test_added_mechana_reaches_the_void(all_mechana):
    assert all_mechana(play=["Reclamax"], void=["Shadow Star"], runes=3).use("Reclamax").options == ["Shadow Star"]


def test_restricted_runes_stop_buying_any_construct_when_hedron_rising_ends():
    given = {"play": ["The Grand Design"], "row": [WHELP, "Shadow Star"], "deals": ["Ogo Rising"]}
    table = arrange(event="Hedron Rising", **given, runes=1, power=3).use("The Grand Design")
    assert (table.can_take("Shadow Star"), table.take(WHELP).can_take("Shadow Star")) == (True, False)


def test_mechana_triggers_are_once_per_turn_for_each_copy():
    table = arrange(hand=["Socket Altar", "Socket Altar", FILLER])
    assert [table.play(name).runes for name in ("Socket Altar", "Socket Altar", FILLER)] == [2, 4, 4]


def test_burrower_need_not_see_the_turns_first_mechana_construct():
    plays = ["Recyclicrab", "Burrower Mark II"]
    assert arrange(hand=plays, deck=DECK).play(*plays).hand == drawn(1)


@pytest.mark.parametrize(("fresh", "runes"), [(None, 4), (True, 4), (False, 2)])
def test_switch_for_whether_a_replayed_construct_triggers_again(fresh, runes):
    rules = {} if fresh is None else switch("replayed_constructs_are_fresh", fresh)
    table = arrange(hand=["Socket Altar"], play=["Dream Machine"], **rules).play("Socket Altar")
    assert table.use("Dream Machine").pick("Socket Altar").play("Socket Altar").runes == runes


@pytest.mark.parametrize("fresh", [True, False])
def test_switch_for_whether_a_replayed_construct_can_be_used_again(fresh):
    table = arrange(hand=["Energy Monk"], play=["Everbloom"], **switch("replayed_constructs_are_fresh", fresh))
    table.use("Everbloom").play("Energy Monk").pick("Everbloom").play("Everbloom")
    assert bool(table.usable("Everbloom")) == fresh
    assert table.end_turn(2).usable("Everbloom")


def test_a_loop_of_replayed_constructs_is_stopped_by_the_cap_on_actions():
    table = arrange(play=["Dream Machine"] * 2)
    for _ in range(200):
        if idle(table) and table.use("Dream Machine").asks == Ask.PICK and idle(table.pick("Dream Machine")):
            table.play("Dream Machine")
    assert (table.asks, bool(table.game.capped)) == (Ask.GAME_OVER, True)


def test_prime_does_not_return_from_the_played_area():
    table = arrange(hand=["P.R.I.M.E.", FILLER]).play("P.R.I.M.E.").choose(0).play(FILLER)
    assert (idle(table), table.played) == (True, ["P.R.I.M.E."])


@pytest.mark.parametrize("name", ["Cultist", "Fanatic", "Mystic"])
def test_the_supply_switches_off_dharthas_retreat_for_the_turn(name):
    table = arrange(play=["Dhartha's Retreat"], deck=DECK * 4, runes=3, power=3).take(name).end_turn()
    assert (len(table.hand), table.game.turn.seat) == (5, 1)
    assert len(table.end_turn(2).accept().hand) == 7


@pytest.mark.parametrize(("neighbour", "event"), [(SAMAEL, None), ("Mephit", "Souls Unbound")])
def test_gorphs_fate_spares_an_unbanishable_neighbour(neighbour, event):
    table = comply(turn_up(GORPH, row=[neighbour, WHELP, "Granger"], event=event))
    assert (table.row[:3], table.void) == ([neighbour, GORPH, FILLER], ["Granger"])


def test_gorphs_fate_refills_both_slots_before_the_new_cards_fates():
    table = comply(turn_up(GORPH, "Askara of Fate", "Lionheart", row=["Granger", WHELP, "Starchild"], deck=DECK))
    assert (table.asks, sorted(table.row[:3])) == (Ask.MAY, ["Askara of Fate", "Lionheart", GORPH])


def test_gorphs_fates_chain():
    table = comply(turn_up(GORPH, GORPH, row=[WHELP, "Granger", "Starchild"]))
    assert (table.row[:3], table.void) == ([FILLER, GORPH, FILLER], ["Granger", GORPH, "Starchild"])


def test_gorph_defeated_from_the_void_has_no_neighbours():
    table = arrange(hand=[SADRANIS], void=[GORPH]).play(SADRANIS).pick(GORPH)
    assert (table.gains, idle(table)) == ((0, 0, 3), True)


def test_a_monster_acquired_through_samael_gives_no_reward_when_played_and_is_worth_nothing():
    table = arrange(trophies=[SAMAEL], hand=["Earth Tyrant"], deck=["Militia"]).play("Earth Tyrant")
    assert (table.gains, table.hand, table.score()) == ((0, 6, 0), [], 0)


@pytest.mark.parametrize("monster", [WHELP, "Growmites"])
@pytest.mark.parametrize("acquires", [True, False])
def test_with_samael_a_trophy_monster_is_either_kept_or_acquired(monster, acquires):
    table = arrange(trophies=[SAMAEL], row=[monster], power=3).take(monster)
    table.accept() if acquires else table.decline()
    assert (table.discard, monster in table.trophies, table.honor) == ([monster] * acquires, not acquires, 2)


def test_arha_rising_is_not_triggered_by_the_end_of_turn_discard():
    table = arrange(event="Arha Rising", hand=["Granger"], deck=DECK * 2).end_turn()
    assert (table.discard, table.game.turn.seat, idle(table)) == (["Granger"], 1, True)


def test_under_ogo_rising_an_apprentice_played_first_switches_on_unite():
    assert arrange(event="Ogo Rising", hand=["Apprentice", "Granger"]).play("Apprentice", "Granger").honor == 2
    assert arrange(event="Ogo Rising", hand=["Apprentice", "Granger"]).play("Granger", "Apprentice").honor == 1


@pytest.mark.parametrize(("event", "hero"), [("Ogo Rising", "Granger"), ("The Great Eclipse", "Demon Slayer")])
def test_stone_circle_elder_under_a_lifebound_event_draws_the_hero_it_acquired(event, hero):
    table = arrange(event=event, hand=["Stone Circle Elder"], row=[hero], deck=DECK).play("Stone Circle Elder")
    assert (table.pick(hero).hand, table.deck) == ([hero], DECK)


def test_the_nth_growmites_gives_twice_n_honor():
    table = arrange(row=["Growmites"] * 5, power=15)
    assert [table.take("Growmites").honor for _ in range(5)] == [2, 6, 12, 20, 30]


@pytest.mark.parametrize("monster", [KYTHIS, AKAM])
def test_kythis_and_akam_can_be_used_in_the_turn_they_are_defeated(monster):
    assert arrange(row=[monster], power=8).take(monster).usable(monster)


# Section 11, and the defaults for mixed sets.


@pytest.mark.parametrize(("players", "pool"), [(3, 90), (4, 120)])
def test_the_pool_is_thirty_a_player(players, pool):
    assert arrange(players=players).game.pool == pool


def test_emri_soulslayer_pays_nothing_for_cards_from_the_discard():
    table = arrange(hand=["Emri, Soulslayer"], discard=["Militia"] * 2).play("Emri, Soulslayer")
    assert table.pick("Militia").pick("Militia").power == 4


@pytest.mark.parametrize("acquires", [True, False])
def test_samaels_acquiring_is_optional_and_reaches_the_void(acquires):
    table = arrange(trophies=[SAMAEL], hand=[SADRANIS], void=["Tormented Soul"], deck=DECK).play(SADRANIS)
    table.pick("Tormented Soul")
    table.accept() if acquires else table.decline()
    buried = table.cards_of(table.game.center).count("Tormented Soul")
    assert (table.discard, buried, table.honor) == (["Tormented Soul"] * acquires, 1 - acquires, 1)


@pytest.mark.parametrize(("on_tie", "after"), [(None, [4, 4]), (False, [4, 4]), (True, [6, 2])])
def test_switch_for_whether_sordid_asp_steals_on_a_tie(on_tie, after):
    rules = {} if on_tie is None else switch("steal_honor_on_tie", on_tie)
    table = arrange(row=["Sordid Asp"], power=3, tokens=3, others=[{"tokens": 4}], **rules)
    assert tokens(table.take("Sordid Asp")) == after


def test_an_opponent_tied_with_you_loses_everything_to_acidic_crawler():
    play = ["Everbloom", "Shadow Star"]
    table = comply(arrange(row=["Acidic Crawler"], power=6, play=play, others=[{"play": play}]).take("Acidic Crawler"))
    assert (table.in_play, constructs_of(table, 1)) == (play, [])


def test_arha_rising_triggers_only_for_the_active_player():
    table = arrange(event="Arha Rising", row=["Fire Tyrant"], power=6, others=[{"hand": ["Mystic"]}])
    assert (idle(table.take("Fire Tyrant").pick("Mystic")), table.pile(Zone.DISCARD, 1)) == (True, ["Mystic"])


def test_arha_medium_is_banished_only_by_choice():
    assert arrange(hand=["Arha Medium"]).play("Arha Medium").decline().void == []


def test_cards_have_their_displayed_names():
    assert {"Astrolabe TRX", "Adayu, the Chosen"} <= set(arrange().names)


@pytest.mark.parametrize("sets", ["rotf", "sos", "ih", FOUR, "ru", "doc", "ds", "wos", "gote", "vota"])
def test_supply_piles_and_starting_decks_are_the_same_whatever_the_sets(sets):
    game = Dealt(prepared(sets=sets)[0])
    assert (game.stock("Mystic"), game.stock("Heavy Infantry")) == (30, 29)
    for seat in range(2):
        assert sorted(hand_of(game, seat) + game.pile(Zone.DECK, seat)) == ["Apprentice"] * 8 + ["Militia"] * 2


def test_the_center_decks_of_mixed_sets_are_shuffled_together():
    assert totals(FOUR).total() == 100 + 65 + 101 + 69


@pytest.mark.parametrize(("needs_hero", "honor"), [(True, 1), (False, 2)])
def test_unite_is_met_by_a_construct_only_with_its_switch(needs_hero, honor):
    table = arrange(hand=["Granger", "Everbloom"], **switch("unite_needs_hero", needs_hero))
    assert table.play("Granger", "Everbloom").honor == honor
