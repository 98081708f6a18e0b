"""Storm of Souls, card by card. Expected values are from the card table and the rulings."""

import pytest

from simcore.games.ascension.rules.codes import Zone
from tests.ascension.scenarios import about
from tests.ascension.sets.first_four import (
    DECK,
    WHELP,
    arrange,
    check_hero,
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
    rewards_after,
    spend_fanatic,
    tokens,
    totals,
    turn_up,
)
from tests.ascension.table import FILLER

RAJ, EMRI, TARIK, PRIME = "Raj, Psionic Master", "Emri, Soulslayer", "Tarik, the Trickster", "P.R.I.M.E."
GLASS, TREASURES = "Dreamer's Glass", "Treasures of the Study"

# Runes, power, honor and cards drawn, alone and united.
UNITERS = {
    "Granger": ((1, 0, 1, 0), (2, 0, 2, 0)),
    "Lionheart": ((0, 0, 3, 0), (0, 0, 3, 1)),
    "Syril, Runic Alpha": ((3, 0, 0, 0), (3, 3, 0, 0)),
}
# Cost and honor, then the trophy's runes and power, and its cards.
TROPHIES = {
    "Hoarding Whelp": (3, 2, (0, 1), []),
    "Minotaur": (4, 3, (0, 0), drawn(1)),
    "Hoarding Tyrant": (6, 4, (2, 0), []),
    "Unchained Fates": (7, 5, (0, 0), drawn(2)),
}
MECHANA_TRIGGERS = {"Synchronizer": (1, 0, 0), "Weapon 303-V": (0, 3, 0)}
# What it gives, a card of cost 3 that it makes cheaper, and one of cost 3 that it does not.
DISCOUNTS = {
    "Aiyana's Messenger": ((1, 0, 0), "Mystic", "Shadow Star"),
    "Grease Monk": ((1, 0, 0), "Shadow Star", "Mystic"),
    "Void Militia": ((0, 1, 0), WHELP, "Fanatic"),
}


def test_deck_totals():
    assert totals("sos") == {**factions(18), "monster": 24, "event": 5}
    assert totals("sos").total() == 101


@about("Starchild")
def test_starchild_gives_a_rune_an_honor_and_a_card():
    check_hero("Starchild", 1, 0, 1, 1)


@about(*UNITERS)
@pytest.mark.parametrize("name", UNITERS)
def test_hero_with_unite(name):
    check_unite(name, *UNITERS[name])


@about(*TROPHIES)
@pytest.mark.parametrize("name", TROPHIES)
def test_trophy_monster(name):
    check_trophy(name, *TROPHIES[name])


@about(*MECHANA_TRIGGERS)
@pytest.mark.parametrize("name", MECHANA_TRIGGERS)
def test_construct_that_pays_for_a_mechana_construct(name):
    check_mechana_trigger(name, MECHANA_TRIGGERS[name])


@about(*DISCOUNTS)
@pytest.mark.parametrize("name", DISCOUNTS)
def test_hero_that_takes_one_off_the_next_matching_card(name):
    gains, cheaper, other = DISCOUNTS[name]
    assert arrange(hand=[name]).play(name).gains == gains
    table = arrange(hand=[name], row=["Shadow Star", WHELP] * 2, runes=10, power=10).play(name)
    assert [table.take(card).runes + table.power for card in (other, cheaper, cheaper)] == [18, 16, 13]


@about("Prodigal")
def test_prodigal_defeats_a_monster_of_cost_three_or_less():
    table = arrange(hand=["Prodigal"], row=["Samael's Trickster", "Minotaur", "Wolf Shaman"]).play("Prodigal")
    assert must(table).options == ["Cultist", "Fanatic", "Samael's Trickster"]
    assert table.pick("Samael's Trickster").gains == (1, 0, 1)


@about("Nook Hound")
@pytest.mark.parametrize(("discards", "hand"), [(True, "Mystic"), (False, "Militia")])
def test_hound_may_discard_the_top_card_before_it_draws(discards, hand):
    table = arrange(hand=["Nook Hound"], deck=DECK).play("Nook Hound")
    assert table.options == ["Militia"]
    table.pick("Militia") if discards else table.decline()
    assert (table.hand, table.discard) == ([hand], ["Militia"] * discards)


@about("Nook Hound")
def test_hounds_fate_lets_each_player_discard_their_top_card():
    table = turn_up("Nook Hound", deck=DECK, others=[{"deck": DECK[1:]}]).decline().pick("Mystic")
    assert (table.deck, table.pile(Zone.DISCARD, 1), table.hand, hand_of(table, 1)) == (DECK, ["Mystic"], [], [])


@about("Elder Skeptic")
def test_skeptic_draws_two_and_must_discard_one():
    table = must(arrange(hand=["Elder Skeptic"], deck=DECK).play("Elder Skeptic")).pick("Militia")
    assert (table.hand, table.discard, idle(table)) == (["Mystic"], ["Militia"], True)


@about("Elemental Adept")
@pytest.mark.parametrize(("event", "draws"), [(None, 1), ("Void Rising", 1), ("Arha Rising", 2)])
@pytest.mark.parametrize("banishes", [True, False])
def test_adept_draws_more_under_an_enlightened_event_and_may_always_banish(event, draws, banishes):
    table = arrange(hand=["Elemental Adept"], deck=DECK, row=["Mephit"], event=event).play("Elemental Adept")
    table.pick("Mephit") if banishes else table.decline()
    assert (table.hand, table.void) == (drawn(draws), ["Mephit"] * banishes)


@about("Tower Askara")
def test_tower_askara_draws_three_and_discards_one_enlightened_card():
    table = arrange(hand=["Tower Askara", GLASS, "Prodigal"], deck=DECK).play("Tower Askara")
    assert table.options == [GLASS, "Prodigal"]
    assert (table.pick(GLASS).hand, table.discard, idle(table)) == ([*drawn(3), "Prodigal"], [GLASS], True)


@about("Tower Askara")
@pytest.mark.parametrize("enlightened", [[], ["Prodigal"]])
def test_tower_askara_otherwise_discards_two(enlightened):
    table = arrange(hand=["Tower Askara", *enlightened], deck=DECK).play("Tower Askara")
    if enlightened:
        table.decline()
    must(must(table).pick("Militia")).pick("Mystic")
    assert (table.hand, idle(table)) == (["Heavy Infantry", *enlightened], True)


@about(RAJ)
@pytest.mark.parametrize(
    ("hero", "dearer"),
    [("Apprentice", []), ("Deathseeker", ["Landtalker"]), ("Granger", ["Avatar of Aiyana", "Landtalker"])],
)
def test_raj_trades_a_hero_for_one_of_up_to_two_more_honor(hero, dearer):
    row = ["Syril, Runic Alpha", "Landtalker", "Avatar of Aiyana", "Adayu, the Chosen", "Everbloom"]
    table = arrange(hand=[RAJ, hero, "Shadow Star"], row=row).play(RAJ)
    assert must(table).options == [hero]
    assert table.pick(hero).options == sorted(["Heavy Infantry", "Mystic", "Syril, Runic Alpha", *dearer])
    assert (table.pick("Syril, Runic Alpha").hand, table.runes) == (["Shadow Star", "Syril, Runic Alpha"], 0)


def test_raj_with_no_hero_in_hand_acquires_nothing():
    assert idle(arrange(hand=[RAJ, "Shadow Star"]).play(RAJ))


@about(GLASS)
def test_glass_keeps_one_card_a_turn_under_it_to_draw_one():
    assert arrange(play=[GLASS], deck=DECK).usable(GLASS) == []
    table = arrange(play=[GLASS], hand=["Landtalker"], deck=DECK).use(GLASS).pick("Landtalker")
    assert (table.hand, table.tucked, table.usable(GLASS)) == (drawn(1), ["Landtalker"], [])
    table.end_turn(2)
    assert (table.tucked, "Landtalker" in table.hand + table.deck + table.discard) == (["Landtalker"], False)


@about(GLASS)
def test_cards_under_the_glass_still_score():
    table = arrange(play=[GLASS], hand=["Landtalker"], pool=0).use(GLASS).pick("Landtalker").end_turn(2)
    assert table.score() == 6


@about(GLASS)
@pytest.mark.parametrize(("hero", "destroyed"), [("Scrap Flinger", True), ("Energy Monk", False)])
def test_cards_under_the_glass_are_discarded_when_it_leaves_play(hero, destroyed):
    table = arrange(play=[GLASS], hand=["Landtalker", hero]).use(GLASS).pick("Landtalker").play(hero).pick(GLASS)
    assert (table.tucked, table.discard) == ([], [*[GLASS] * destroyed, "Landtalker"])


@about(TREASURES)
def test_treasures_turn_two_discards_into_three_honor_once_a_turn():
    assert arrange(play=[TREASURES], hand=["Militia"]).usable(TREASURES) == []
    table = must(arrange(play=[TREASURES], hand=DECK).use(TREASURES).pick("Militia")).pick("Mystic")
    assert (table.honor, table.discard, table.usable(TREASURES)) == (3, ["Militia", "Mystic"], [])


@about("Eye of Destiny")
def test_eye_puts_one_hero_a_turn_into_hand():
    table = arrange(play=["Eye of Destiny"], row=["Shadow Star", "Wolf Shaman"], runes=20)
    assert idle(table.take("Shadow Star"))
    table.take("Heavy Infantry").decline().take("Wolf Shaman").accept().take("Mystic")
    assert (table.hand, table.discard) == (["Wolf Shaman"], ["Heavy Infantry", "Mystic", "Shadow Star"])
    assert idle(table)


def test_nothing_in_play_triggers_in_another_players_turn():
    table = turn_up("Stone Circle", others=[{"play": ["Eye of Destiny"]}]).decline().pick("Mystic")
    assert (idle(table), table.pile(Zone.DECK, 1)) == (True, ["Mystic"])


@about("Arha Rising")
def test_arha_rising_returns_one_discarded_card_a_turn():
    table = arrange(event="Arha Rising", hand=["Elder Skeptic"] * 3, deck=DECK * 2)
    table.play("Elder Skeptic").pick("Militia").decline()
    table.play("Elder Skeptic").pick("Mystic").accept()
    assert (table.discard, "Mystic" in table.hand) == (["Militia"], True)
    table.play("Elder Skeptic").pick("Apprentice")
    assert (table.discard, idle(table)) == (["Apprentice", "Militia"], True)


def test_arha_rising_returns_one_of_two_cards_discarded_as_a_cost():
    table = arrange(event="Arha Rising", play=[TREASURES], hand=["Militia", "Mystic"]).use(TREASURES)
    table.pick("Militia").decline().pick("Mystic").accept()
    assert (table.honor, table.hand, table.discard) == (3, ["Mystic"], ["Militia"])


def test_arha_rising_ignores_a_card_discarded_from_the_deck():
    table = arrange(event="Arha Rising", hand=["Nook Hound"], deck=DECK).play("Nook Hound").pick("Militia")
    assert (table.discard, idle(table)) == (["Militia"], True)


@about("Arha Rising", "Ogo Rising", "Rise of the Cult")
@pytest.mark.parametrize(
    ("event", "gains", "draws"),
    [("Arha Rising", (0, 0, 0), 1), ("Ogo Rising", (1, 0, 0), 0), ("Rise of the Cult", (0, 0, 1), 0)],
)
def test_plain_event_trophy(event, gains, draws):
    table = spend_fanatic(event, deck=DECK)
    assert (table.gains, table.hand, table.trophies) == (gains, drawn(draws), [])


@about("Snake Shaman")
@pytest.mark.parametrize(("event", "runes"), [(None, 1), ("Void Rising", 1), ("Ogo Rising", 2)])
def test_snake_shaman_gives_another_rune_under_a_lifebound_event(event, runes):
    table = arrange(hand=["Snake Shaman"], event=event).play("Snake Shaman")
    assert (table.gains, idle(table)) == ((runes, 0, 0), True)


@about("Snake Shaman")
@pytest.mark.parametrize("paid", [1, 2, 3, 4])
def test_snake_shaman_later_turns_up_to_four_runes_into_honor_once(paid):
    table = arrange(hand=["Snake Shaman", "Landtalker"], runes=2).play("Snake Shaman", "Landtalker")
    assert (pay_runes(table.use("Snake Shaman"), paid).gains, table.usable("Snake Shaman")) == ((6 - paid, 0, paid), [])


def test_snake_shaman_stops_at_four_runes_and_lapses_with_the_turn():
    table = arrange(hand=["Snake Shaman"] * 2, runes=9, deck=["Mystic"] * 5).play("Snake Shaman", "Snake Shaman")
    assert idle(table.use("Snake Shaman").accept().accept().accept())
    assert len(table.usable("Snake Shaman")) == 1
    assert table.end_turn(2).play("Mystic").usable("Snake Shaman") == []


@about("Honey Siren")
@pytest.mark.parametrize("accepts", [True, False])
def test_siren_may_put_only_the_next_hero_on_the_deck(accepts):
    table = arrange(hand=["Honey Siren"], row=["Shadow Star"], deck=["Militia"], runes=6).play("Honey Siren")
    assert table.runes == 8
    table.take("Shadow Star", "Mystic")
    table.accept() if accepts else table.decline()
    assert idle(table.take("Heavy Infantry"))
    assert table.deck == [*["Mystic"] * accepts, "Militia"]


@about("Honey Siren")
def test_sirens_fate_lets_each_player_put_a_discarded_hero_on_their_deck():
    piles = {"discard": ["Mystic", "Shadow Star"], "deck": ["Militia"]}
    table = turn_up("Honey Siren", **piles, others=[piles])
    assert table.options == ["Mystic"]
    table.decline().pick("Mystic")
    assert (table.deck, table.pile(Zone.DECK, 1)[::-1]) == (["Militia"], ["Mystic", "Militia"])


@about("Avatar of Aiyana")
def test_avatar_lets_center_row_heroes_cost_their_honor_for_the_turn():
    row = ["Master Dhartha", "Landtalker", "Muramasa", "Demon Slayer"]
    table = arrange(hand=["Avatar of Aiyana"], row=row, deals=["Wolf Shaman"], runes=5).play("Avatar of Aiyana")
    assert (table.runes, table.price("Muramasa"), table.price("Mystic")) == (7, 7, 3)
    assert [table.take(name).runes for name in ("Master Dhartha", "Landtalker", "Wolf Shaman")] == [4, 1, 0]
    assert [table.end_turn().price("Demon Slayer") for _ in range(2)] == [4, 4]


@about("Everbloom")
def test_everbloom_gives_an_honor_each_turn():
    table = arrange(hand=["Everbloom"]).play("Everbloom").use("Everbloom")
    assert (table.gains, table.usable("Everbloom")) == ((0, 0, 1), [])
    assert table.end_turn(2).use("Everbloom").honor == 2


@about("Ogo Rising")
def test_ogo_rising_makes_only_each_turns_first_hero_lifebound():
    piles = {"hand": ["Shadow Star", "Militia", "Militia"], "play": ["The World Tree"]}
    table = arrange(event="Ogo Rising", **piles, others=[piles])
    for _ in range(2):
        assert [table.play(name).runes for name in piles["hand"]] == [0, 1, 1]
        table.end_turn()


def test_ogo_risings_hero_stays_lifebound_when_the_event_is_replaced():
    table = arrange(event="Ogo Rising", hand=["Militia", "Granger"], row=[WHELP], deals=["Arha Rising"], power=2)
    assert table.play("Militia").take(WHELP).play("Granger").runes == 2


@about("Brazer Drone")
@pytest.mark.parametrize("accepts", [True, False])
def test_drone_may_take_back_a_discarded_construct(accepts):
    table = arrange(hand=["Brazer Drone"], discard=["Shadow Star", "Mystic"]).play("Brazer Drone")
    assert table.options == ["Shadow Star"]
    table.pick("Shadow Star") if accepts else table.decline()
    assert (table.gains, table.hand) == ((1, 0, 0), ["Shadow Star"] * accepts)


@about("Scrap Flinger")
@pytest.mark.parametrize(("destroys", "power"), [(True, 4), (False, 2)])
def test_flinger_may_destroy_a_construct_for_more_power(destroys, power):
    table = arrange(hand=["Scrap Flinger"], play=["Everbloom"], others=[{"play": [FILLER]}]).play("Scrap Flinger")
    assert table.options == ["Everbloom"]
    table.pick("Everbloom") if destroys else table.decline()
    assert (table.gains, table.discard) == ((0, power, 0), ["Everbloom"] * destroys)


@about(PRIME)
def test_prime_gives_three_runes_or_any_construct_of_the_row():
    assert arrange(hand=[PRIME]).play(PRIME).choose(0).gains == (3, 0, 0)
    table = arrange(hand=[PRIME], row=["Muramasa", "Wolf Shaman", "Mephit"]).play(PRIME).choose(1)
    assert set(table.options) == {FILLER, "Muramasa"}
    assert (table.pick(FILLER).discard, table.runes) == ([FILLER], 0)


@about(PRIME)
def test_prime_may_return_from_the_discard_for_each_mechana_construct():
    table = arrange(hand=["Shadow Star", FILLER, FILLER], discard=[PRIME])
    assert idle(table.play("Shadow Star"))
    assert table.play(FILLER).decline().discard == [PRIME]
    assert (table.play(FILLER).accept().hand, table.discard) == ([PRIME], [])


@about("Personal Wormhole")
@pytest.mark.parametrize("banished", ["Landtalker", "Shadow Star"])
def test_wormhole_may_banish_once_a_turn_for_a_mechana_construct(banished):
    table = arrange(hand=["Personal Wormhole", FILLER, "Shadow Star"], discard=["Landtalker"])
    assert table.play("Personal Wormhole").pick(banished).void == [banished]
    assert idle(table.play(FILLER))


@about("Personal Wormhole")
def test_wormhole_ignores_other_constructs_and_may_be_declined():
    table = arrange(play=["Personal Wormhole"], hand=["Shadow Star", FILLER], discard=["Landtalker"])
    assert idle(table.play("Shadow Star"))
    assert (table.play(FILLER).decline().void, idle(table)) == ([], True)


@about("Autobuilder 5.0")
def test_autobuilder_is_destroyed_for_two_off_the_next_mechana_construct():
    table = arrange(play=["Autobuilder 5.0"], row=["Shadow Star"], runes=17).use("Autobuilder 5.0")
    assert (table.in_play, table.discard) == ([], ["Autobuilder 5.0"])
    assert [table.take(name).runes for name in ("Shadow Star", FILLER, FILLER)] == [14, 8, 0]


@about("Cog Maw")
@pytest.mark.parametrize(("event", "runes"), [(None, 1), ("Void Rising", 1), ("Cosmic Protocol", 2)])
@pytest.mark.parametrize("victim", ["Cog Maw", FILLER])
def test_maw_destroys_a_mechana_construct_for_runes(event, runes, victim):
    table = arrange(play=["Cog Maw", FILLER, "Shadow Star"], event=event).use("Cog Maw")
    assert table.options == ["Cog Maw", FILLER]
    assert (table.pick(victim).gains, table.discard, table.usable("Cog Maw")) == ((runes, 0, 0), [victim], [])


@about("Dream Machine")
def test_dream_machine_returns_one_other_mechana_construct_a_turn():
    table = arrange(play=["Dream Machine", FILLER, "Synchronizer", "Shadow Star"]).use("Dream Machine")
    assert table.options == [FILLER, "Synchronizer"]
    assert (table.pick(FILLER).hand, table.usable("Dream Machine")) == ([FILLER], [])


@about("Dream Machine")
def test_dream_machines_fate_lets_each_player_return_any_construct():
    table = turn_up("Dream Machine", play=[FILLER], others=[{"play": ["Shadow Star"]}]).decline().pick("Shadow Star")
    assert (table.in_play, constructs_of(table, 1), hand_of(table, 1)) == ([FILLER], [], ["Shadow Star"])


@about("Hedron Rising")
def test_hedron_rising_makes_every_players_constructs_mechana():
    play = [FILLER, "Shadow Star", "Everbloom"]
    table = arrange(event="Hedron Rising", play=play, others=[{"play": play}])
    assert [table.use(FILLER).power, table.end_turn().use(FILLER).power] == [3, 3]


def threatened(monster, event="Hedron Rising"):
    theirs = {"play": ["Everbloom", "Muramasa"], "trophies": ["Fanatic"]}
    return arrange(event=event, row=[monster], power=6, others=[theirs]).take(monster)


@about("Hedron Rising")
@pytest.mark.parametrize("saves", [True, False])
def test_hedron_risings_trophy_saves_a_construct_in_an_opponents_turn(saves):
    table = threatened("Vandal Soul")
    assert table.decider == 1
    comply(table.accept() if saves else table.decline())
    assert constructs_of(table, 1) == [*["Everbloom"] * saves, "Muramasa"]
    assert table.game.players[1].trophies.size == (not saves)


@about("Hedron Rising")
def test_hedron_risings_trophy_saves_only_one_of_several():
    table = threatened("Acidic Crawler").accept().pick("Everbloom")
    assert (constructs_of(table, 1), idle(table)) == (["Muramasa"], True)


@pytest.mark.parametrize(("hand", "name"), [(["Scrap Flinger"], "Everbloom"), ([], "Cog Maw"), ([], "Autobuilder 5.0")])
def test_hedron_risings_trophy_does_not_save_a_construct_that_pays_for_something(hand, name):
    table = arrange(event="Hedron Rising", trophies=["Fanatic"], play=[name], hand=hand)
    table.play(*hand) if hand else table.use(name)
    while not idle(table):
        table.answer(table.legal_moves()[0])
    assert (table.in_play, table.trophies) == ([], ["Fanatic"])


def test_hedron_risings_trophy_is_only_a_reaction_and_needs_that_event():
    assert arrange(event="Hedron Rising", trophies=["Fanatic"], play=[FILLER]).usable("Fanatic") == []
    table = comply(threatened("Vandal Soul", event="Ogo Rising"))
    assert (constructs_of(table, 1), idle(table)) == (["Muramasa"], True)


@about("Abolisher", "Nihilmancer")
@pytest.mark.parametrize(
    ("name", "banishes", "gains"),
    [
        ("Abolisher", False, (1, 0, 0)),
        ("Abolisher", True, (2, 0, 0)),
        ("Nihilmancer", False, (0, 2, 0)),
        ("Nihilmancer", True, (0, 3, 0)),
    ],
)
def test_hero_that_gives_more_for_banishing_from_hand(name, banishes, gains):
    table = arrange(hand=[name, "Landtalker"], discard=["Militia"]).play(name)
    assert table.options == ["Landtalker"]
    table.pick("Landtalker") if banishes else table.decline()
    assert (table.gains, table.void) == (gains, ["Landtalker"] * banishes)


@about("Soul Assassin")
def test_assassin_gives_runes_for_the_next_center_row_monster():
    assert rewards_after("Soul Assassin", power=2) == [(0, 1), (2, 3), (2, 5)]


@about("Shadowcaster")
@pytest.mark.parametrize("event", [None, "Ogo Rising"])
@pytest.mark.parametrize(("banishes", "hand"), [(True, ["Mystic"]), (False, ["Militia"])])
def test_shadowcaster_draws_again_for_banishing_from_hand(event, banishes, hand):
    table = arrange(hand=["Shadowcaster"], deck=DECK, discard=["Landtalker"], event=event).play("Shadowcaster")
    assert table.options == ["Militia"]
    table.pick("Militia") if banishes else table.decline()
    assert (table.hand, idle(table)) == (hand, True)


@about("Shadowcaster")
@pytest.mark.parametrize("from_hand", [True, False])
@pytest.mark.parametrize("from_discard", [True, False])
def test_shadowcaster_may_also_banish_from_the_discard_under_a_void_event(from_hand, from_discard):
    table = arrange(hand=["Shadowcaster"], deck=DECK, discard=["Landtalker"], event="Void Rising").play("Shadowcaster")
    table.pick("Militia") if from_hand else table.decline()
    assert table.options == ["Landtalker"]
    table.pick("Landtalker") if from_discard else table.decline()
    assert (len(table.hand), table.void) == (1, ["Landtalker"] * from_discard)


@about(EMRI)
@pytest.mark.parametrize(
    ("banished", "power"),
    [
        ([], 4),
        (["Granger"], 5),
        (["Granger", "Prodigal"], 6),
        (["Lionheart", "Granger"], 5),
        (["Lionheart", "Starchild"], 4),
    ],
)
def test_emri_banishes_up_to_two_and_is_paid_for_those_from_hand(banished, power):
    table = arrange(hand=[EMRI, "Granger", "Prodigal"], discard=["Lionheart", "Starchild"]).play(EMRI)
    for name in banished:
        table.pick(name)
    while len(banished) < 2 and not idle(table):
        table.decline()
    assert (table.gains, table.void, idle(table)) == ((0, power, 0), sorted(banished), True)


@about(EMRI)
def test_emris_fate_lets_each_player_banish_up_to_two_for_no_power():
    piles = {"hand": ["Granger", "Prodigal"], "discard": ["Lionheart"]}
    table = turn_up(EMRI, **piles, others=[piles]).pick("Granger").pick("Lionheart")
    assert table.decider == 1
    table.pick("Prodigal").decline()
    assert (table.void, table.power, idle(table)) == (["Granger", "Lionheart", "Prodigal"], 0, True)


@about("Canopic Jar")
def test_jar_gives_a_power_and_a_rune_for_one_center_row_monster():
    table = arrange(play=["Canopic Jar"], row=[WHELP] * 2, power=7).use("Canopic Jar")
    assert (table.power, table.usable("Canopic Jar")) == (8, [])
    assert [table.take(name).runes for name in ("Cultist", WHELP, WHELP)] == [0, 1, 1]


def test_jar_needs_no_defeat_to_be_the_turns_first():
    table = arrange(hand=["Canopic Jar"], row=[WHELP] * 2, power=6).take(WHELP).play("Canopic Jar")
    assert table.take(WHELP).runes == 1


@about("Penumbral Edge", "Umbral Edge")
@pytest.mark.parametrize(("name", "twin"), [("Penumbral Edge", "Umbral Edge"), ("Umbral Edge", "Penumbral Edge")])
def test_an_edge_gives_double_with_its_twin(name, twin):
    assert arrange(play=[name], hand=[twin], others=[{"play": [twin]}]).use(name).gains == (0, 2, 0)
    table = arrange(play=[name, twin]).use(name)
    assert (table.gains, table.usable(name)) == ((0, 4, 0), [])


@about("Void Rising")
def test_void_rising_pays_each_player_for_one_center_row_monster_a_turn():
    table = arrange(event="Void Rising", row=[WHELP] * 3, power=8, others=[{"hand": ["Demon Slayer"]}])
    assert [table.take(name).honor for name in ("Cultist", WHELP, WHELP)] == [1, 4, 6]
    assert tokens(table.end_turn().play("Demon Slayer").take(WHELP)) == [6, 3]


@about("Void Rising")
def test_void_risings_trophy_must_banish_from_hand_or_discard():
    table = must(spend_fanatic("Void Rising", hand=["Granger"], discard=["Lionheart"]))
    assert table.options == ["Granger", "Lionheart"]
    assert (table.pick("Lionheart").void, idle(table)) == (["Lionheart"], True)


@about("Fettered Soul")
@pytest.mark.parametrize("banishes", [True, False])
def test_fettered_soul_may_banish_from_the_row(banishes):
    table = arrange(row=["Fettered Soul", "Mephit"], power=3).take("Fettered Soul")
    table.pick("Mephit") if banishes else table.decline()
    assert (table.gains, table.void) == ((0, 0, 2), ["Fettered Soul", *["Mephit"] * banishes])


@about("Vandal Soul")
def test_vandal_destroys_each_opponents_cheapest_construct():
    others = [{"play": ["Shadow Star", "Muramasa", "Everbloom"]}, {"play": [FILLER, "Black Hole"]}]
    table = arrange(row=["Vandal Soul"], power=4, play=["Everbloom"], others=others).take("Vandal Soul")
    assert (table.decider, must(table).options) == (1, ["Everbloom", "Shadow Star"])
    comply(table.pick("Shadow Star"))
    assert [table.pile(Zone.DISCARD, seat) for seat in range(3)] == [[], ["Shadow Star"], ["Black Hole"]]
    assert table.gains == (0, 0, 3)


@about("Noxious Soul")
def test_noxious_soul_makes_each_opponent_discard_at_random():
    lost = set()
    for seed in range(30):
        table = arrange(row=["Noxious Soul"], power=5, hand=["Mystic"], others=[{"hand": DECK}] * 2, seed=seed)
        assert (idle(table.take("Noxious Soul")), table.gains) == (True, (0, 0, 4))
        assert [len(hand_of(table, seat)) for seat in range(3)] == [1, 3, 3]
        lost.update(table.pile(Zone.DISCARD, 1))
    assert lost == set(DECK)


@about("Polaris Demon")
@pytest.mark.parametrize(("branch", "left"), [(0, ["Canopic Jar", FILLER]), (1, ["Everbloom", "Muramasa"])])
def test_polaris_demon_destroys_opponents_constructs_of_odd_or_even_cost(branch, left):
    play = ["Canopic Jar", "Everbloom", FILLER, "Muramasa"]
    table = arrange(row=["Polaris Demon"], power=5, play=play[1:], others=[{"play": play}] * 2).take("Polaris Demon")
    assert table.decider == 0
    comply(table.choose(branch))
    assert ([constructs_of(table, seat) for seat in range(3)], table.gains) == ([play[1:], left, left], (0, 0, 5))


@about(TARIK)
@pytest.mark.parametrize(("copies", "runes"), [(True, 3), (False, 0)])
def test_tarik_may_copy_a_hero_of_the_row(copies, runes):
    table = arrange(row=[TARIK, "Landtalker", "Mephit"], power=6).take(TARIK)
    assert table.options == ["Landtalker"]
    table.pick("Landtalker") if copies else table.decline()
    assert (table.gains, table.row[1], table.played) == ((runes, 0, 5), "Landtalker", [])


@about("Nemesis")
@pytest.mark.parametrize("count", [0, 2, 3])
def test_nemesis_takes_up_to_three_trophies_from_the_void_without_rewards(count):
    trophies = ["Growmites", "Hoarding Tyrant", "Minotaur", "Unchained Fates"]
    table = arrange(row=["Nemesis"], power=8, void=[*trophies, "Mephit", "Granger"]).take("Nemesis")
    assert table.options == trophies
    for name in trophies[:count]:
        table.pick(name)
    if count < 3:
        table.decline()
    assert (table.trophies, table.gains, idle(table)) == (trophies[:count], (0, 0, 6), True)
    assert count == 0 or table.use("Hoarding Tyrant").runes == 2


@about("Nemesis")
def test_nemesiss_fate_banishes_the_event():
    table = turn_up("Nemesis", event="Rise of the Cult")
    assert (table.event, table.void, table.price("Cultist")) == (None, ["Rise of the Cult"], 2)
    assert (turn_up("Nemesis").void, idle(turn_up("Nemesis"))) == ([], True)


@about("Rise of the Cult")
def test_rise_of_the_cult_adds_a_power_and_an_honor_to_supply_monsters():
    table = arrange(event="Rise of the Cult", row=[WHELP], power=13)
    outcomes = [table.take(name).gains[1:] for name in ("Cultist", "Cultist", "Fanatic", WHELP)]
    assert outcomes == [(10, 2), (7, 4), (3, 6), (0, 8)]
    assert (table.end_turn().price("Cultist"), table.price("Mystic")) == (3, 3)


def test_a_limit_is_on_the_printed_cost_even_under_rise_of_the_cult():
    assert arrange(event="Rise of the Cult", hand=["Prodigal"]).play("Prodigal").options == ["Cultist", "Fanatic"]


@about("Fanatic")
def test_fanatic_gives_an_honor_and_is_kept_for_the_event_trophy():
    assert not arrange(power=2).can_take("Fanatic")
    table = arrange(event="Ogo Rising", power=3).take("Fanatic")
    assert (table.gains, table.trophies) == ((0, 0, 1), ["Fanatic"])
    assert (table.use("Fanatic").gains, table.trophies, table.void) == ((1, 0, 1), [], [])
