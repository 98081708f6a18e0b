"""The 17 cards that the anniversary edition changes. Expected values are from its table of changes."""

import pytest

from tests.ascension.scenarios import about
from tests.ascension.sets.first_four import DECK, drawn, factions, hand_of, idle, must, totals
from tests.ascension.table import FILLER, Table, prepared

ARBITER, TABLET, XERON = "Arbiter of the Precipice", "Tablet of Time's Dawn", "Xeron, Duke of Lies"
DRUIDS, KOR, COURIER = "Druids of the Stone Circle", "Kor, the Ferromancer", "Rocket Courier X-99"

# Cost and printed honor.
REPRICED = {
    "Ascetic of the Lidless Eye": (5, 3),
    "Master Dhartha": (7, 4),
    TABLET: (5, 3),
    "The All-Seeing Eye": (6, 3),
    "Landtalker": (6, 4),
    "Snapdragon": (5, 3),
    KOR: (3, 3),
    ARBITER: (5, 3),
    "Emri, One with the Void": (6, 4),
}
# Runes, power, honor and cards drawn.
HEROES = {
    "Ascetic of the Lidless Eye": (0, 0, 0, 2),
    "Master Dhartha": (0, 0, 0, 3),
    "Landtalker": (3, 0, 0, 0),
    "Mechana Initiate": (1, 1, 0, 0),
    "Emri, One with the Void": (0, 4, 0, 0),
}
# The power that it takes, then the reward as above.
MONSTERS = {"Samael's Trickster": (3, 1, 0, 2, 0), "Tormented Soul": (3, 0, 0, 2, 1), "Wind Tyrant": (5, 3, 0, 3, 0)}


def anniversary(**given):
    return Table(sets="cotg10", **given)


def cards(sets):
    return {card.name: card for card in prepared(sets=sets)[0].data.cards}


def test_deck_totals():
    assert totals("cotg10") == {**factions(18), "monster": 27}
    assert totals("cotg10").total() == 99


def test_only_the_seventeen_cards_differ_from_the_original():
    old, new = cards("cotg"), cards("cotg10")
    changed = {*REPRICED, *HEROES, *MONSTERS, "Runic Lycanthrope", DRUIDS, COURIER, XERON}
    assert (old.keys(), len(changed)) == (new.keys(), 17)
    assert {name for name in old if old[name] != new[name]} == changed


@about("Wind Tyrant")
def test_wind_tyrant_has_two_copies():
    assert cards("cotg10")["Wind Tyrant"].copies == 2


@about(*REPRICED)
@pytest.mark.parametrize("name", REPRICED)
def test_cost_and_printed_honor(name):
    cost, honor = REPRICED[name]
    table = anniversary(row=[name], runes=cost).take(name)
    assert (table.runes, table.score()) == (0, honor)


@about(*HEROES)
@pytest.mark.parametrize("name", HEROES)
def test_plain_hero(name):
    *gains, draws = HEROES[name]
    table = anniversary(hand=[name], deck=DECK).play(name)
    assert (table.gains, table.hand, idle(table)) == (tuple(gains), drawn(draws), True)


@about(*MONSTERS)
@pytest.mark.parametrize("name", MONSTERS)
def test_plain_monster(name):
    cost, *gains, draws = MONSTERS[name]
    table = anniversary(row=[name], power=cost, deck=DECK).take(name)
    assert (table.gains, table.hand) == (tuple(gains), drawn(draws))


@about(TABLET)
def test_tablet_is_still_banished_for_an_extra_turn():
    table = anniversary(play=[TABLET]).use(TABLET)
    assert (table.void, [table.end_turn().game.turn.seat for _ in range(2)]) == ([TABLET], [0, 1])


@about("The All-Seeing Eye")
def test_eye_still_draws_once_a_turn():
    table = anniversary(play=["The All-Seeing Eye"], deck=DECK).use("The All-Seeing Eye")
    assert (table.hand, table.usable("The All-Seeing Eye")) == (drawn(1), [])


@about(KOR)
@pytest.mark.parametrize(("constructs", "draws"), [(1, 0), (2, 1)])
def test_kor_still_draws_with_two_constructs(constructs, draws):
    table = anniversary(hand=[KOR], play=["Shadow Star"] * constructs, deck=DECK).play(KOR)
    assert (table.gains, table.hand) == ((0, 2, 0), drawn(draws))


@about(ARBITER)
def test_arbiter_still_draws_two_and_must_banish():
    table = must(anniversary(hand=[ARBITER], deck=DECK).play(ARBITER)).pick("Militia")
    assert (table.hand, table.discard) == (["Mystic"], [])


@about("Runic Lycanthrope")
@pytest.mark.parametrize(
    ("plays", "gains"),
    [
        (["Runic Lycanthrope", "Mystic"], (4, 0, 0)),
        (["Landtalker", "Runic Lycanthrope"], (5, 2, 0)),
        (["Runic Lycanthrope", "Landtalker", "Landtalker"], (8, 2, 0)),
        (["Runic Lycanthrope", "Runic Lycanthrope"], (4, 4, 0)),
    ],
)
def test_lycanthrope_has_unite(plays, gains):
    assert anniversary(hand=plays).play(*plays).gains == gains


@about(DRUIDS)
def test_druids_reach_a_hero_of_cost_four():
    table = anniversary(hand=[DRUIDS], row=["Demon Slayer", "Flytrap Witch", "Shadow Star"], deck=["Militia"])
    assert table.play(DRUIDS).options == ["Demon Slayer", "Heavy Infantry", "Mystic"]
    assert table.pick("Demon Slayer").deck == ["Demon Slayer", "Militia"]


@about("Snapdragon")
def test_snapdragon_gives_only_its_rune_without_a_lifebound_hero():
    table = anniversary(hand=["Snapdragon", "Militia"]).play("Snapdragon", "Militia").use("Snapdragon")
    assert (table.gains, table.usable("Snapdragon")) == ((1, 1, 0), [])


@about("Snapdragon")
@pytest.mark.parametrize("order", [1, -1])
def test_snapdragon_gives_one_honor_for_lifebound_heroes_played_before_or_after_it(order):
    plays = ["Snapdragon", "Landtalker", "Landtalker"][::order]
    table = anniversary(hand=plays).play(*plays).use("Snapdragon").use("Snapdragon")
    assert (table.gains, table.usable("Snapdragon")) == ((7, 0, 1), [])


@about(COURIER)
def test_courier_puts_one_mechana_construct_a_turn_into_hand():
    table = anniversary(play=[COURIER], row=["Shadow Star"], runes=30)
    table.take("Shadow Star", FILLER).decline().take(FILLER).accept().take(FILLER)
    assert (table.hand, table.in_play, table.discard) == ([FILLER], [COURIER], [FILLER, FILLER, "Shadow Star"])
    assert idle(table)


@about(XERON)
def test_xeron_gives_four_honor_and_a_card_from_each_opponent():
    table = anniversary(row=[XERON], power=6, others=[{"hand": ["Mystic"] * 2}, {"hand": ["Militia"]}]).take(XERON)
    assert (table.gains, table.hand) == ((0, 0, 4), ["Militia", "Mystic"])
    assert (hand_of(table, 1), hand_of(table, 2)) == (["Mystic"], [])
