"""A scenario for each card. Expected values are from the cards' printed text and the rulings."""

from collections import Counter

import pytest

from simcore.games.ascension.data.loading import builtin
from simcore.games.ascension.rules.codes import Ask, Zone
from tests.ascension.table import FILLER, PASS, Table

DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
TESTED = set()


def about(*names):
    TESTED.update(names)
    return lambda test: test


# Runes, power, honor and cards drawn.
HEROES = {
    "Apprentice": (1, 0, 0, 0),
    "Militia": (0, 1, 0, 0),
    "Mystic": (2, 0, 0, 0),
    "Heavy Infantry": (0, 2, 0, 0),
    "Arha Initiate": (0, 0, 0, 1),
    "Ascetic of the Lidless Eye": (0, 0, 0, 2),
    "Master Dhartha": (0, 0, 0, 3),
    "Lifebound Initiate": (1, 0, 1, 0),
    "Wolf Shaman": (1, 0, 0, 1),
    "Flytrap Witch": (0, 0, 2, 1),
    "Landtalker": (3, 0, 0, 0),
    "Spike Vixen": (0, 1, 0, 1),
    "Demon Slayer": (0, 3, 0, 0),
    "Emri, One with the Void": (0, 4, 0, 0),
}
CONSTRUCTS = {"The All-Seeing Eye": (0, 0, 0, 1), "Shadow Star": (0, 1, 0, 0), "Muramasa": (0, 3, 0, 0)}
# The power that it takes, then the reward as above.
MONSTERS = {
    "Samael's Trickster": (3, 1, 0, 1, 0),
    "Tormented Soul": (3, 0, 0, 1, 1),
    "Wind Tyrant": (5, 3, 0, 3, 0),
    "Earth Tyrant": (6, 0, 0, 5, 2),
}


@about(*HEROES)
@pytest.mark.parametrize("name", HEROES)
def test_plain_hero(name):
    *gains, draws = HEROES[name]
    table = Table(hand=[name], deck=DECK).play(name)
    assert (table.gains, table.hand, table.played) == (tuple(gains), sorted(DECK[:draws]), [name])


@about(*CONSTRUCTS)
@pytest.mark.parametrize("name", CONSTRUCTS)
def test_plain_construct_works_once_in_each_turn_from_the_first(name):
    *gains, draws = CONSTRUCTS[name]
    table = Table(hand=[name], deck=DECK).play(name)
    assert table.gains == (0, 0, 0)
    table.use(name)
    assert (table.gains, table.hand, table.usable(name)) == (tuple(gains), DECK[:draws], [])
    assert table.end_turn(2).use(name).gains == tuple(gains)


@about(*MONSTERS)
@pytest.mark.parametrize("name", MONSTERS)
def test_plain_monster(name):
    cost, *gains, draws = MONSTERS[name]
    assert not Table(row=[name], power=cost - 1, runes=9).can_take(name)
    table = Table(row=[name], power=cost, deck=DECK).take(name)
    assert (table.gains, table.hand, table.void) == (tuple(gains), sorted(DECK[:draws]), [name])


@about("Cultist")
def test_cultist_stays_to_be_defeated_again():
    table = Table(power=7).take("Cultist", "Cultist", "Cultist")
    assert (table.gains, table.void, table.can_take("Cultist")) == ((0, 1, 3), [], False)


@about("Seer of the Forked Path")
def test_seer_draws_and_may_banish_from_the_row_for_no_reward():
    table = Table(hand=["Seer of the Forked Path"] * 2, deck=DECK, row=["Sea Tyrant"])
    table.play("Seer of the Forked Path").pick("Sea Tyrant")
    assert (table.void, table.row[0], table.honor) == (["Sea Tyrant"], FILLER, 0)
    table.play("Seer of the Forked Path").decline()
    assert (table.hand, table.void) == (["Militia", "Mystic"], ["Sea Tyrant"])


@about("Temple Librarian")
def test_librarian_must_discard_and_then_draws_two():
    table = Table(hand=["Temple Librarian", "Apprentice"], deck=DECK).play("Temple Librarian")
    assert PASS not in table.legal_moves()
    table.pick("Apprentice")
    assert (table.hand, table.discard) == (["Militia", "Mystic"], ["Apprentice"])


def test_librarian_with_an_empty_hand_draws_nothing():
    table = Table(hand=["Temple Librarian"], deck=DECK).play("Temple Librarian")
    assert (table.hand, table.asks) == ([], Ask.ACTION)


@about("Arha Templar", "Oziah the Peerless")
@pytest.mark.parametrize(
    ("hero", "within_reach"),
    [("Arha Templar", []), ("Oziah the Peerless", ["Earth Tyrant", "Wind Tyrant"])],
)
def test_free_defeat_has_a_limit_that_power_does_not_raise(hero, within_reach):
    row = ["Corrosive Widow", "Wind Tyrant", "Earth Tyrant", "Avatar of the Fallen", "Wolf Shaman"]
    table = Table(hand=[hero], row=row, power=3).play(hero)
    assert table.options == ["Corrosive Widow", "Cultist", *within_reach]
    assert table.pick("Corrosive Widow").gains == (0, 3, 3)


@about("Twofold Askara")
def test_askara_copies_a_hero_played_earlier():
    table = Table(hand=["Twofold Askara", "Mystic", "Militia", "Shadow Star", "Landtalker"])
    table.play("Mystic", "Militia", "Shadow Star", "Twofold Askara")
    assert table.options == ["Militia", "Mystic"]
    assert table.pick("Mystic").gains == (4, 1, 0)


def test_askara_cannot_copy_an_askara():
    assert Table(hand=["Twofold Askara"] * 2).play("Twofold Askara", "Twofold Askara").asks == Ask.ACTION


def test_askara_copying_a_lycanthrope_finds_another_lifebound_hero_in_it():
    table = Table(hand=["Runic Lycanthrope", "Twofold Askara"]).play("Runic Lycanthrope", "Twofold Askara")
    assert table.pick("Runic Lycanthrope").gains == (4, 2, 0)


def test_askara_copies_the_choices_of_an_effect_and_its_discount():
    table = Table(hand=["Reactor Monk", "Twofold Askara"], row=["The Grand Design"])
    table.play("Reactor Monk", "Twofold Askara").pick("Reactor Monk").take("The Grand Design")
    assert table.runes == 0


@about("Tablet of Time's Dawn")
def test_tablet_is_banished_for_an_extra_turn():
    table = Table(play=["Tablet of Time's Dawn"]).use("Tablet of Time's Dawn")
    assert (table.in_play, table.void, table.game.players[0].printed_honor) == ([], ["Tablet of Time's Dawn"], 0)
    assert [table.end_turn().game.turn.seat for _ in range(3)] == [0, 1, 0]


def test_tablet_banished_another_way_gives_no_turn():
    table = Table(hand=["Void Initiate", "Tablet of Time's Dawn"]).play("Void Initiate")
    assert table.pick("Tablet of Time's Dawn").end_turn().game.turn.seat == 1


@about("Runic Lycanthrope")
@pytest.mark.parametrize(
    ("plays", "power"),
    [
        (["Runic Lycanthrope"], 0),
        (["Landtalker", "Runic Lycanthrope"], 2),
        (["Runic Lycanthrope", "Landtalker"], 0),
        (["Runic Lycanthrope", "Runic Lycanthrope"], 2),
        (["Snapdragon", "Mystic", "Runic Lycanthrope"], 0),
    ],
)
def test_lycanthrope_looks_back_for_another_lifebound_hero(plays, power):
    table = Table(hand=plays).play(*plays)
    assert table.power == power
    assert table.runes == sum({"Landtalker": 3, "Snapdragon": 0}.get(name, 2) for name in plays)


@about("Druids of the Stone Circle", "Cetra, Weaver of Stars")
@pytest.mark.parametrize(
    ("hero", "dearer"),
    [("Druids of the Stone Circle", []), ("Cetra, Weaver of Stars", ["Demon Slayer", "Master Dhartha"])],
)
def test_free_hero_goes_on_top_of_the_deck(hero, dearer):
    row = ["Wolf Shaman", "Demon Slayer", "Master Dhartha", "Shadow Star", "Mephit"]
    table = Table(hand=[hero], deck=["Militia"], row=row).play(hero)
    assert table.options == sorted(["Heavy Infantry", "Mystic", "Wolf Shaman", *dearer])
    table.pick("Wolf Shaman")
    assert (table.deck, table.row[0], table.runes) == (["Wolf Shaman", "Militia"], FILLER, 0)


@about("Yggdrasil Staff")
def test_staff_has_two_abilities_each_once_a_turn():
    assert len(Table(play=["Yggdrasil Staff"], runes=3).usable("Yggdrasil Staff")) == 1
    table = Table(play=["Yggdrasil Staff"], runes=9).use("Yggdrasil Staff").use("Yggdrasil Staff")
    assert (table.gains, table.usable("Yggdrasil Staff")) == ((5, 1, 3), [])


@about("Snapdragon")
def test_snapdragon_rewards_the_first_lifebound_hero():
    table = Table(play=["Snapdragon"], hand=["Mystic", "Landtalker", "Landtalker"]).use("Snapdragon")
    assert table.play("Mystic").gains == (3, 0, 0)
    assert table.play("Landtalker", "Landtalker").gains == (9, 0, 1)


def test_snapdragon_gives_nothing_if_the_first_came_before_it():
    plays = ["Landtalker", "Snapdragon", "Landtalker"]
    assert Table(hand=plays).play(*plays).honor == 0


@about("Mechana Initiate")
@pytest.mark.parametrize(("branch", "gains"), [(0, (1, 0, 0)), (1, (0, 1, 0))])
def test_mechana_initiate_gives_one_or_the_other(branch, gains):
    assert Table(hand=["Mechana Initiate"]).play("Mechana Initiate").choose(branch).gains == gains


@about("Kor, the Ferromancer")
@pytest.mark.parametrize(("constructs", "hand"), [(1, []), (2, ["Militia"]), (3, ["Militia"])])
def test_kor_draws_with_two_constructs(constructs, hand):
    table = Table(hand=["Kor, the Ferromancer"], play=["Shadow Star"] * constructs, deck=DECK)
    assert (table.play("Kor, the Ferromancer").power, table.hand) == (2, hand)


@about("Avatar Golem")
@pytest.mark.parametrize(
    ("constructs", "honor"),
    [
        ([], 0),
        (["Shadow Star", "Muramasa"], 1),
        (["Shadow Star", "Hedron Link Device"], 2),
        (["Shadow Star", "Snapdragon", "Hedron Cannon", "The All-Seeing Eye", "Muramasa"], 4),
    ],
)
def test_golem_counts_different_factions(constructs, honor):
    assert Table(hand=["Avatar Golem"], play=constructs).play("Avatar Golem").gains == (0, 2, honor)


@about("Reactor Monk")
def test_monk_takes_one_off_the_next_construct_only():
    table = Table(hand=["Reactor Monk"], row=["Shadow Star", "Shadow Star"], runes=6).play("Reactor Monk")
    assert [table.take(name).runes for name in ("Mystic", "Shadow Star", "Shadow Star")] == [5, 3, 0]


def test_two_monks_add_up_and_lapse_at_the_end_of_the_turn():
    table = Table(hand=["Reactor Monk"] * 2, row=["The Grand Design"], deck=["Mystic"] * 2 + ["Militia"] * 3)
    assert table.play("Reactor Monk", "Reactor Monk").can_take("The Grand Design")
    assert not table.end_turn(2).play("Mystic", "Mystic").can_take("The Grand Design")


def test_monks_discount_is_used_up_by_a_free_construct():
    row = ["Avatar of the Fallen", "Muramasa", "Shadow Star"]
    table = Table(hand=["Reactor Monk"], row=row, power=7).play("Reactor Monk")
    assert table.can_take("Shadow Star")
    assert not table.take("Avatar of the Fallen").pick("Muramasa").can_take("Shadow Star")


@about("Burrower Mark II")
def test_burrower_draws_once_a_turn_for_each_copy_itself_included():
    table = Table(hand=["Burrower Mark II", "Hedron Cannon", "Burrower Mark II"], deck=DECK)
    drawn = [len(DECK) - len(table.play(name).deck) for name in ("Burrower Mark II", FILLER, "Burrower Mark II")]
    assert drawn == [1, 1, 2]


def test_burrower_ignores_other_constructs_and_mechana_heroes():
    table = Table(play=["Burrower Mark II"], hand=["Shadow Star", "Reactor Monk"], deck=DECK)
    assert table.play("Shadow Star", "Reactor Monk").hand == []


@about("Rocket Courier X-99")
def test_courier_is_spent_only_when_used():
    table = Table(play=["Rocket Courier X-99"], row=["Shadow Star"], runes=27)
    assert table.take("Shadow Star").asks == Ask.ACTION
    table.take(FILLER).decline().take(FILLER).accept()
    assert table.take(FILLER).asks == Ask.ACTION
    assert (table.in_play, table.discard) == ([FILLER, "Rocket Courier X-99"], [FILLER, FILLER, "Shadow Star"])


def test_construct_put_into_play_counts_as_played_and_can_be_used():
    table = Table(play=["Rocket Courier X-99", "Burrower Mark II"], runes=8, deck=DECK).take(FILLER).accept()
    assert (table.hand, table.use(FILLER).power) == (["Militia"], 3)


def test_second_courier_does_not_move_another_copy():
    table = Table(play=["Rocket Courier X-99"] * 2, discard=[FILLER], runes=16).take(FILLER).accept()
    assert (table.asks, table.discard) == (Ask.ACTION, [FILLER])
    assert table.take(FILLER).accept().in_play.count(FILLER) == 2


@about("Watchmaker's Altar", "The Grand Design")
@pytest.mark.parametrize(("name", "runes"), [("Watchmaker's Altar", 1), ("The Grand Design", 2)])
def test_restricted_runes_buy_only_mechana_constructs(name, runes):
    row = ["Rocket Courier X-99", "Yggdrasil Staff", "Avatar Golem"]
    table = Table(play=[name], row=row, runes=4 - runes).use(name)
    assert [table.can_take(card) for card in row] == [True, False, False]
    assert (table.take("Rocket Courier X-99").runes, table.usable(name)) == (0, [])


def test_restricted_runes_are_spent_first_and_the_rest_of_them_keep():
    table = Table(play=["The Grand Design"] * 2, row=["Burrower Mark II"] * 2, runes=5)
    table.use("The Grand Design").use("The Grand Design")
    assert [table.take("Burrower Mark II").runes for _ in range(2)] == [5, 3]


def test_restricted_runes_do_not_pay_for_the_staff():
    table = Table(play=["The Grand Design", "Yggdrasil Staff"], runes=2).use("The Grand Design")
    assert len(table.usable("Yggdrasil Staff")) == 1


@about("Hedron Link Device")
def test_link_makes_every_construct_mechana_in_play_in_hand_and_in_the_row():
    constructs = ["Hedron Link Device", "Rocket Courier X-99", "Burrower Mark II", "The Grand Design", FILLER]
    table = Table(play=constructs, hand=["Snapdragon"], deck=DECK, row=["Shadow Star"], runes=1)
    assert table.play("Snapdragon").hand == ["Militia"]
    assert table.use("The Grand Design").take("Shadow Star").accept().use(FILLER).power == 7


def test_link_reaches_restricted_runes_gained_before_it():
    table = Table(play=["The Grand Design"], hand=["Hedron Link Device"], row=["Shadow Star"], runes=1)
    assert not table.use("The Grand Design").can_take("Shadow Star")
    assert table.play("Hedron Link Device").can_take("Shadow Star")


def test_link_works_for_its_owner_alone():
    table = Table(play=[FILLER, "Shadow Star"], others=[{"play": ["Hedron Link Device"]}])
    assert table.use(FILLER).power == 1


@about("Hedron Cannon")
def test_cannon_counts_mechana_constructs_when_it_is_used():
    table = Table(play=["Hedron Cannon", "Shadow Star"], hand=["Watchmaker's Altar"], discard=["The Grand Design"])
    assert (table.play("Watchmaker's Altar").use("Hedron Cannon").power, table.usable("Hedron Cannon")) == (2, [])


@about("Void Initiate", "Shade of the Black Watch")
@pytest.mark.parametrize(("hero", "gains"), [("Void Initiate", (1, 0, 0)), ("Shade of the Black Watch", (0, 2, 0))])
def test_optional_banish_from_hand_or_discard(hero, gains):
    def played():
        return Table(hand=[hero, "Militia"], discard=["Apprentice"], played=["Mystic"], deck=DECK).play(hero)

    assert (played().gains, played().options) == (gains, ["Apprentice", "Militia"])
    assert played().pick("Militia").hand == played().pick("Apprentice").discard == []
    assert played().decline().hand == ["Militia"]


@about("Arbiter of the Precipice")
def test_arbiter_draws_two_and_must_banish_from_hand():
    table = Table(hand=["Arbiter of the Precipice"], deck=DECK, discard=["Apprentice"]).play("Arbiter of the Precipice")
    assert (table.options, PASS in table.legal_moves()) == (["Militia", "Mystic"], False)
    assert table.pick("Militia").hand == ["Mystic"]


@about("Voidthirster")
def test_voidthirster_rewards_the_first_center_row_monster():
    table = Table(play=["Voidthirster"], row=["Tormented Soul"] * 2, power=7).use("Voidthirster")
    assert [table.take(name).honor for name in ("Cultist", "Tormented Soul", "Tormented Soul")] == [1, 3, 4]


def test_voidthirster_gives_nothing_if_the_first_came_before_it():
    table = Table(hand=["Voidthirster"], row=["Tormented Soul"] * 2, power=6)
    assert table.take("Tormented Soul").play("Voidthirster").take("Tormented Soul").honor == 2


@about("Mephit")
def test_mephit_may_banish_its_own_replacement():
    table = Table(row=["Mephit"], center=["Landtalker"] * 2, power=3).take("Mephit").pick("Landtalker")
    assert (table.gains, table.void) == ((0, 0, 2), ["Landtalker", "Mephit"])


@about("Corrosive Widow")
def test_widow_has_each_opponent_destroy_a_construct_of_their_choice():
    others = [{"play": ["Shadow Star", "Muramasa"]}, {}, {"play": ["Snapdragon"]}]
    table = Table(row=["Corrosive Widow"], power=4, play=[FILLER], others=others).take("Corrosive Widow")
    assert (table.game.decision.seat, table.pick("Muramasa").game.decision.seat) == (1, 3)
    table.pick("Snapdragon")
    assert [table.pile(Zone.PLAY, seat) for seat in range(4)] == [[FILLER], ["Shadow Star"], [], []]
    assert (table.pile(Zone.DISCARD, 1), table.gains) == (["Muramasa"], (0, 0, 3))


@about("Mistake of Creation")
def test_mistake_may_banish_from_the_row_and_from_the_discard():
    def defeated():
        table = Table(row=["Mistake of Creation"], power=4, hand=["Militia"], discard=["Apprentice"])
        return table.take("Mistake of Creation")

    assert defeated().decline().options == ["Apprentice"]
    table = defeated().pick(FILLER).pick("Apprentice")
    assert (table.gains, table.discard, table.void) == ((0, 0, 4), [], [FILLER, "Mistake of Creation"])


@about("Sea Tyrant")
def test_sea_tyrant_leaves_each_opponent_one_construct():
    others = [{"play": ["Shadow Star", "Muramasa", "Snapdragon"]}, {"play": ["Voidthirster"]}]
    table = Table(row=["Sea Tyrant"], power=5, play=[FILLER] * 2, others=others).take("Sea Tyrant")
    table.pick("Snapdragon").pick("Shadow Star")
    assert [table.pile(Zone.PLAY, seat) for seat in range(3)] == [[FILLER] * 2, ["Muramasa"], ["Voidthirster"]]
    assert (table.asks, table.gains) == (Ask.ACTION, (0, 0, 5))
    assert table.end_turn().usable("Shadow Star") == []


@about("Xeron, Duke of Lies")
def test_xeron_takes_a_card_from_each_opponents_hand_for_good():
    others = [{"hand": ["Landtalker"] * 2, "deck": DECK}, {"deck": DECK}, {"hand": ["Militia"]}]
    table = Table(row=["Xeron, Duke of Lies"], power=6, others=others).take("Xeron, Duke of Lies")
    assert (table.hand, table.pile(Zone.HAND, 1), table.honor) == (["Landtalker", "Militia"], ["Landtalker"], 3)
    assert table.game.players[0].printed_honor == 3


def test_xeron_takes_any_card_of_the_hand_with_the_same_chance():
    stolen = Counter()
    for seed in range(90):
        table = Table(row=["Xeron, Duke of Lies"], power=6, others=[{"hand": DECK[:3]}], seed=seed)
        stolen.update(table.take("Xeron, Duke of Lies").hand)
    # 30 each are expected, with a standard deviation of 4.5.
    assert all(15 < stolen[name] < 45 for name in DECK[:3])


@about("Avatar of the Fallen")
def test_avatar_may_take_any_center_row_card_for_free():
    def defeated():
        return Table(row=["Avatar of the Fallen", "Earth Tyrant"], power=7).take("Avatar of the Fallen")

    assert defeated().options == ["Earth Tyrant"] + [FILLER] * 5
    assert [defeated().pick("Earth Tyrant").honor, defeated().decline().honor] == [9, 4]
    assert defeated().pick(FILLER).discard == [FILLER]


def test_avatar_cannot_be_banished():
    table = Table(hand=["Seer of the Forked Path"], row=["Avatar of the Fallen"])
    assert table.play("Seer of the Forked Path").options == [FILLER] * 5


def test_every_card_has_a_scenario():
    assert {card.name for card in builtin().cards} == TESTED


def test_the_box_has_the_published_counts():
    copies = Counter()
    for card in builtin().pile("center"):
        copies[card.faction] += card.copies
    assert copies == {"enlightened": 18, "lifebound": 18, "mechana": 18, "void": 18, "none": 28}
    assert len(builtin().pile("center")) == 48
    supply, starters = ({card.name: card.copies for card in builtin().pile(pile)} for pile in ("supply", "starter"))
    assert supply == {"Mystic": 30, "Heavy Infantry": 29, "Cultist": 1}
    assert starters == {"Apprentice": 8, "Militia": 2}
