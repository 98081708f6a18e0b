"""A scenario for each card of Realms Unraveled. Expected values are from the card table and the rulings."""

from collections import Counter
from functools import partial

import pytest

from simcore.games.ascension.rules.codes import Ask, Cap, Zone
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_TWELVE, FILLER, Table, load

arranged = partial(Table, sets=ALL_TWELVE)
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SUPPLY_HEROES, SUPPLY_MONSTERS = ["Heavy Infantry", "Mystic"], ["Cultist", "Fanatic"]
FACTIONS = ["enlightened", "lifebound", "mechana", "void"]
ENLIGHTENED, LIFEBOUND, MECHANA, VOID = range(4)  # as branches of a choice
# A hero of each faction that asks nothing and gives no honor.
PLAIN = ["Arha Initiate", "Landtalker", "Skyrocket Drone", "Demon Slayer"]
SHARD, GIANT, ASKARA = "Energy Shard", "Sadistic Giant", "Twofold Askara"
DHARTHA, CETRA, FAMILIAR = "Dhartha, the Eternal", "Cetra, Matron of Stars", "Oziah's Familiar"
VIR, GURU = "Vir, Ascetic Master", "Vir, Ephemeral Guru"
REMUS, EMISSARY = "Remus, Pack Guardian", "Remus, Wild Emissary"
ALSET, SAVANT = "Alset, Monk Prodigy", "Alset, Reactor Savant"
EMRI, DEMONSBANE = "Emri, the Unmaker", "Emri, Demonsbane"
NIHILIST, MERCENARY = "Borderland Nihilist", "Borderland Mercenary"
TORMENTED, SERENE = "Adayu the Tormented", "Adayu the Serene"
NOBLE, MENTOR, SQUADRON = "Deathdealer Noble", "Neophyte Mentor", "Air Support Squadron"


def test_deck_totals():
    data = load(sets="ru").data
    totals = Counter()
    for card in data.pile("center"):
        totals["two" if "+" in card.faction else card.faction] += card.copies
    assert totals == {**dict.fromkeys(FACTIONS, 15), "two": 15, "none": 25}
    assert sum(card.copies for card in data.pile("center") if card.kind == "monster") == 25
    assert sum(card.copies for card in data.pile("transformed")) == 25
    assert (len(data.pile("center")), len(data.pile("transformed"))) == (46, 14)
    assert {card.name for card in data.pile("starter")} == {"Apprentice", "Militia"}


# Runes, power, honor and cards drawn.
HEROES = [
    ("Animus of the Wild", 2, 0, 0, 0),
    ("Everbloom Clique", 0, 0, 2, 0),
    ("Wolf Shaman (ru)", 1, 0, 0, 1),
    ("Disciple of Cetra", 1, 0, 1, 0),
    ("Scion of Cetra", 2, 0, 2, 0),
    (REMUS, 3, 0, 0, 0),
    (EMISSARY, 3, 0, 0, 0),
    ("Matron of Discovery", 2, 0, 0, 0),
    ("Disciple of Euloth", 1, 1, 0, 0),
    ("Scion of Euloth", 2, 2, 0, 0),
    (ALSET, 3, 0, 0, 0),
    (SAVANT, 4, 0, 0, 0),
    ("Black Watch Exemplar", 0, 3, 0, 0),
    (NOBLE, 0, 2, 0, 0),
    ("Spike Vixen (ru)", 0, 1, 0, 1),
    (EMRI, 0, 4, 0, 0),
    (DEMONSBANE, 0, 5, 0, 0),
    ("Canon Templar", 2, 0, 0, 0),
    ("Voidforged Paladin", 0, 2, 0, 0),
    (MENTOR, 0, 0, 0, 1),
    (SERENE, 1, 1, 1, 1),
]


@about(*(row[0].removesuffix(" (ru)") for row in HEROES))
@pytest.mark.parametrize(("name", "runes", "power", "honor", "draws"), HEROES)
def test_hero_played_alone(name, runes, power, honor, draws):
    table = arranged(hand=[name], deck=DECK, discard=["Militia"]).play(name)
    assert (table.gains, table.hand) == ((runes, power, honor), sorted(DECK[:draws]))
    assert (table.played, table.asks) == ([name], Ask.ACTION)


BANISHERS = {
    "Disciple of Emri": (0, 1, 0),
    "Scion of Emri": (0, 3, 0),
    "Deathbound Druid": (0, 0, 3),
    "Nightmare Delver": (2, 0, 0),
}


@about(*BANISHERS)
@pytest.mark.parametrize("name", BANISHERS)
def test_hero_may_banish_one_card_from_the_discard_only(name):
    def played():
        return arranged(hand=[name, "Mystic"], discard=["Apprentice", "Militia"], play=[FILLER] * 2).play(name)

    table = played()
    assert (table.gains, table.options) == (BANISHERS[name], ["Apprentice", "Militia"])
    assert (table.pick("Militia").discard, table.asks) == (["Apprentice"], Ask.ACTION)
    assert played().decline().discard == ["Apprentice", "Militia"]


@about("Nightmare Delver")
def test_nightmare_delver_banishes_nothing_with_one_construct():
    table = arranged(hand=["Nightmare Delver"], discard=["Militia"], play=[FILLER]).play("Nightmare Delver")
    assert (table.gains, table.asks) == ((2, 0, 0), Ask.ACTION)


@about("Wildgear Druid")
@pytest.mark.parametrize(("constructs", "honor"), [(1, 0), (2, 2), (3, 2)])
def test_wildgear_druid_gives_honor_with_two_constructs(constructs, honor):
    assert arranged(hand=["Wildgear Druid"], play=[FILLER] * constructs).play("Wildgear Druid").gains == (2, 0, honor)


@about("Shadow Stalker")
def test_shadow_stalker_may_banish_from_the_discard_before_it_draws():
    name = "Shadow Stalker"
    table = arranged(hand=[name], discard=["Militia", "Mystic"]).play(name)
    assert (table.hand, table.options) == ([], ["Militia", "Mystic"])
    assert (table.pick("Militia").hand, table.deck) == (["Mystic"], [])
    assert arranged(hand=[name], discard=["Militia"]).play(name).decline().hand == ["Militia"]


@about("Timestream Seer")
def test_timestream_seer_may_banish_from_the_row():
    name = "Timestream Seer"
    table = arranged(hand=[name] * 2, row=[GIANT], discard=["Militia"]).play(name).decline().play(name)
    assert table.options == [*[FILLER] * 5, GIANT]
    assert (table.pick(GIANT).void, table.gains, table.asks) == ([GIANT], (4, 0, 0), Ask.ACTION)


@about("Journeyman Outrider")
def test_journeyman_outrider_acquires_a_hero_or_construct_up_to_cost_five():
    row = ["Snapdragon", "Flytrap Witch", "Landtalker", GIANT]
    table = arranged(hand=["Journeyman Outrider"], row=row).play("Journeyman Outrider")
    assert table.options == sorted([*row[:2], *SUPPLY_HEROES])
    assert (table.pick("Snapdragon").discard, table.asks) == (["Snapdragon"], Ask.ACTION)


@about(FAMILIAR, "Disciple of Oziah", "Scion of Oziah")
@pytest.mark.parametrize(("name", "limit"), [("Disciple of Oziah", 3), (FAMILIAR, 4), ("Scion of Oziah", 5)])
def test_hero_defeats_a_monster_up_to_its_limit(name, limit):
    row = ["Tidestalker", GIANT, "Wind Tyrant", "Earth Tyrant"]  # they cost 3 to 6
    table = arranged(hand=[name], row=row).play(name)
    assert table.options == sorted([*row[: limit - 2], *SUPPLY_MONSTERS])
    assert (table.pick("Tidestalker").gains, table.void, table.asks) == ((0, 0, 4), ["Tidestalker"], Ask.ACTION)


@about("Canon Templar")
def test_canon_templar_may_defeat_a_monster_up_to_the_cost_of_the_dearest_construct():
    name, row = "Canon Templar", ["Wind Tyrant", "Earth Tyrant"]
    table = arranged(hand=[name] * 2, play=["Shadow Star", "Snapdragon"], row=row, others=[{"play": [FILLER]}])
    assert table.play(name).decline().play(name).options == [*SUPPLY_MONSTERS, "Wind Tyrant"]
    assert (table.pick("Wind Tyrant").gains, table.asks) == ((4 + 3, 0, 3), Ask.ACTION)


@about("Canon Templar")
def test_canon_templar_counts_only_the_rune_part_of_a_cost():
    # Pillar of Resolve costs 3 runes and 3 power, and Yggdrasil Canopy 5 insight.
    table = arranged(hand=["Canon Templar"], play=["Pillar of Resolve", "Yggdrasil Canopy"], row=[GIANT, "Mephit"])
    assert table.play("Canon Templar").options == [*SUPPLY_MONSTERS, "Mephit"]


@about("Scryer of the Lidless Eye")
@pytest.mark.parametrize(
    ("name", "returns"), [("Militia", False), ("The All-Seeing Eye", True), ("Timestream Seer", True)]
)
def test_scryer_draws_two_and_discards_one_which_returns_if_enlightened(name, returns):
    scryer = "Scryer of the Lidless Eye"
    table = arranged(hand=[scryer], deck=[name, "Mystic", "Apprentice"], discard=["Arha Initiate"]).play(scryer)
    assert table.options == sorted([name, "Mystic"])
    assert (table.pick(name).hand, table.asks) == (sorted(["Mystic", *[name] * returns]), Ask.ACTION)
    assert table.discard == sorted(["Arha Initiate", *[name] * (not returns)])


@about("Animus of the Wild")
def test_animus_cheapens_the_next_hero_only():
    table = arranged(hand=["Animus of the Wild"], row=["Landtalker", "Shadow Star"], runes=9).play("Animus of the Wild")
    assert [table.take(name).runes for name in ("Shadow Star", "Landtalker", "Mystic")] == [8, 3, 0]


@about("Snapdragon Witch")
@pytest.mark.parametrize(("theirs", "draws"), [((4, 4), 2), ((5, 0), 1), ((0, 5), 1)])
def test_snapdragon_witch_draws_again_if_her_own_honor_puts_you_ahead_of_all_in_tokens(theirs, draws):
    others = [{"tokens": tokens, "deck": [FILLER]} for tokens in theirs]
    table = arranged(hand=["Snapdragon Witch"], deck=DECK, tokens=4, others=others).play("Snapdragon Witch")
    assert (table.honor, table.hand) == (5, sorted(DECK[:draws]))


@about("Voidforged Paladin")
def test_voidforged_paladin_draws_on_the_next_row_defeat_even_if_it_is_not_the_first():
    table = arranged(hand=["Voidforged Paladin"], deck=DECK, row=[GIANT] * 3, power=12).take(GIANT)
    assert table.play("Voidforged Paladin").take("Cultist").hand == []
    assert [table.take(GIANT).hand for _ in range(2)] == [DECK[:2]] * 2


@about(DHARTHA)
@pytest.mark.parametrize(
    ("top", "discard", "honor"),
    [("Landtalker", ["Landtalker"], 0), (SHARD, [SHARD], 0), (GIANT, [], 5), (NIHILIST, [MERCENARY], 0)],
)
def test_dhartha_takes_the_top_of_the_center_deck_whatever_it_is(top, discard, honor):
    table = arranged(hand=[DHARTHA], deals=[top, "Mephit"]).play(DHARTHA)
    assert (table.discard, table.gains, table.void) == (discard, (0, 0, honor), [GIANT] * bool(honor))
    assert (table.row, table.asks) == ([FILLER] * 6, Ask.ACTION)


@about(DHARTHA)
def test_dhartha_may_take_another_for_each_other_enlightened_hero():
    table = arranged(hand=[DHARTHA, *["Arha Initiate"] * 3], deck=DECK, deals=[GIANT] * 4)
    assert table.play("Arha Initiate", DHARTHA).accept().honor == 10
    assert table.play("Arha Initiate").decline().play("Arha Initiate").accept().honor == 15


@about(DHARTHA)
def test_an_event_that_dhartha_reveals_becomes_current_and_he_reveals_again():
    table = arranged(hand=[DHARTHA], deals=["Void Rising", GIANT]).play(DHARTHA)
    # Void Rising pays only for a monster of the row.
    assert (table.event, table.honor) == ("Void Rising", 5)


@about(DHARTHA)
@pytest.mark.parametrize("reputation", [0, 8])
def test_dhartha_gives_no_reputation_and_no_rally(reputation):
    table = arranged(hand=[DHARTHA], deals=["Undaunted Scout", NOBLE], champion="Sadranis", reputation=reputation)
    assert (table.play(DHARTHA).discard, table.reputation) == (["Undaunted Scout"], reputation)


@about(CETRA)
def test_cetra_acquires_a_hero_to_the_deck_and_may_again_for_each_other_lifebound_hero():
    table = arranged(hand=[CETRA, "Landtalker", "Landtalker"], row=["Master Dhartha"], deck=["Militia"]).play(CETRA)
    assert table.options == sorted(["Master Dhartha", *SUPPLY_HEROES])
    table.pick("Master Dhartha").play("Landtalker").decline().play("Landtalker").pick("Mystic")
    assert (table.deck, table.asks) == (["Mystic", "Master Dhartha", "Militia"], Ask.ACTION)


# The faction, which of runes, power and honor it gives, and how much a plain hero of that faction gives of the same.
UNITERS = {"Everbloom Clique": (LIFEBOUND, 2, 0), "Matron of Discovery": (MECHANA, 0, 1), NOBLE: (VOID, 1, 3)}


@about(*UNITERS)
@pytest.mark.parametrize("name", UNITERS)
@pytest.mark.parametrize(("earlier", "later"), [(2, 0), (0, 2), (1, 2)])
def test_multi_unite_pays_for_each_other_hero_of_the_faction_earlier_or_later(name, earlier, later):
    faction, resource, each = UNITERS[name]
    hero = PLAIN[faction]
    table = arranged(hand=[name, "Arha Initiate", *[hero] * (earlier + later)])
    assert table.play(*[hero] * earlier, name, "Arha Initiate").gains[resource] == 2 + earlier * (each + 1)
    assert table.play(*[hero] * later).gains[resource] == 2 + (earlier + later) * (each + 1)


def test_multi_unite_counts_other_copies_but_never_the_card_itself():
    table = arranged(hand=[NOBLE] * 3)
    assert [table.play(NOBLE).power for _ in range(3)] == [2, 2 * 3, 3 * 4]


def test_multi_unite_ignores_constructs_soul_gems_and_defeated_monsters():
    hand = ["Shadow Star", NOBLE, "Shadow Star", "Soul Gem: Demon Slayer"]
    table = arranged(hand=hand, row=["Wild Riftdrake"]).play(*hand)
    assert (table.power, table.take("Wild Riftdrake").power) == (2 + 3, 0)


def test_multi_unite_counts_constructs_if_switched():
    hand = ["Workshop Gargoyle", "Matron of Discovery", "Workshop Gargoyle"]
    table = Table(sets="ru", changes="rules.unite_needs_hero=false", hand=hand, row=[GIANT] * 6, center=[])
    assert table.play(*hand).runes == 2 + 2


def test_multi_unite_lapses_with_the_turn():
    table = arranged(hand=[NOBLE], deck=["Demon Slayer"] * 5).play(NOBLE).end_turn(2)
    assert table.play("Demon Slayer").power == 3


@about("Black Watch Exemplar")
def test_black_watch_exemplar_may_banish_from_the_discard_for_each_other_void_hero():
    name, slayer = "Black Watch Exemplar", "Demon Slayer"
    table = arranged(hand=[name, *[slayer] * 3], discard=["Militia"] * 3).play(slayer, slayer, name)
    assert table.options == ["Militia"] * 3
    assert table.decline().pick("Militia").asks == Ask.ACTION
    assert (table.play(slayer).pick("Militia").discard, table.power) == (["Militia"], 12)


@about(FAMILIAR)
def test_oziahs_familiar_defeats_again_for_each_other_enlightened_hero():
    table = arranged(hand=[FAMILIAR, "Arha Initiate", "Arha Initiate"], row=[GIANT, GIANT, "Wind Tyrant"])
    assert table.play("Arha Initiate", FAMILIAR).pick(GIANT).options == [*SUPPLY_MONSTERS, GIANT]
    assert (table.pick(GIANT).play("Arha Initiate").pick("Cultist").honor, table.asks) == (11, Ask.ACTION)


@about(FAMILIAR)
def test_fate_comes_before_multi_unite():
    table = arranged(hand=["Arha Initiate", FAMILIAR], deck=DECK, row=[GIANT], deals=["Arbiter of Fate"])
    assert table.play("Arha Initiate", FAMILIAR).pick(GIANT).options == ["Militia"]
    assert table.decline().options == SUPPLY_MONSTERS


def test_a_hero_of_two_factions_unites_with_both():
    hand = [NOBLE, "Everbloom Clique", "Granger", "Matron of Discovery", "Deathbound Druid"]
    runes, power, honor = arranged(hand=hand).play(*hand[:4]).gains
    assert arranged(hand=hand).play(*hand).gains == (runes, power + 1, honor + 3 + 1)
    assert arranged(hand=hand).play("Granger", "Deathbound Druid").gains == (2, 0, 2 + 3)


@about(SERENE)
@pytest.mark.parametrize("first", [True, False])
@pytest.mark.parametrize(
    ("other", "gains", "draws"),
    [
        ("Arha Initiate", (1, 1, 1), 1 + 1 + 1),
        ("Landtalker", (1 + 3, 1, 1 + 1), 1),
        ("Skyrocket Drone", (1 + 1 + 1, 1, 1), 1),
        ("Demon Slayer", (1, 1 + 3 + 1, 1), 1),
        ("Wildgear Druid", (1 + 2 + 1, 1, 1 + 1), 1),
        ("Voidforged Paladin", (1, 1 + 2 + 1, 1), 1 + 1),
        ("Mystic", (1 + 2, 1, 1), 1),
    ],
)
def test_adayu_the_serene_has_a_multi_unite_for_each_faction(other, gains, draws, first):
    table = arranged(hand=[SERENE, other], deck=DECK).play(*[SERENE, other][:: 1 if first else -1])
    assert (table.gains, table.hand) == (gains, sorted(DECK[:draws]))


@about(SERENE)
@pytest.mark.parametrize(("most", "capped"), [(20, True), (1000, False)])
def test_a_long_turn_with_adayu_is_stopped_only_by_the_cap_on_actions(most, capped):
    table = arranged(hand=[SERENE], deck=["Arha Initiate"] * 30, changes=f"rules.max_actions={most}").play(SERENE)
    while table.hand and table.asks == Ask.ACTION:
        table.play("Arha Initiate")
    assert (table.game.capped == Cap.ACTIONS, table.asks == Ask.GAME_OVER) == (capped, capped)
    assert (len(table.played) == 1 + 30) != capped


@about(MERCENARY)
@pytest.mark.parametrize(
    ("faction", "gains", "draws"),
    [(ENLIGHTENED, (1, 1, 1), 3), (LIFEBOUND, (1, 1, 2), 2), (MECHANA, (2, 1, 1), 2), (VOID, (1, 2, 1), 2)],
)
def test_mercenary_draws_and_counts_as_a_hero_of_the_chosen_faction(faction, gains, draws):
    before = arranged(hand=[MERCENARY, SERENE], deck=DECK).play(MERCENARY).choose(faction).play(SERENE)
    after = arranged(hand=[MERCENARY, SERENE], deck=DECK).play(SERENE, MERCENARY).choose(faction)
    assert (before.gains, before.hand) == (after.gains, after.hand) == (gains, sorted(DECK[:draws]))


@about(MERCENARY)
def test_each_mercenary_has_its_own_faction():
    table = arranged(hand=[MERCENARY, MERCENARY, NOBLE]).play(MERCENARY).choose(VOID).play(MERCENARY).choose(MECHANA)
    assert table.play(NOBLE).power == 3


@about(MENTOR)
@pytest.mark.parametrize(("name", "power"), [("Mystic", 0), ("Heavy Infantry", 2)])
def test_neophyte_mentor_gives_a_faction_to_the_next_supply_hero_only(name, power):
    table = arranged(hand=[NOBLE, MENTOR, "Apprentice", name, name, "Mystic", NOBLE]).play(NOBLE, MENTOR, "Apprentice")
    assert table.play(name).choose(VOID).power == 3 + power
    assert table.play(name, "Mystic", NOBLE).power == 2 * (2 + 2) + 2 * power


@about(MENTOR)
def test_neophyte_mentor_lapses_with_the_turn():
    assert arranged(hand=[MENTOR], deck=["Mystic"] * 6).play(MENTOR).end_turn(2).play("Mystic").asks == Ask.ACTION


SCIONS = {f"Disciple of {name}": f"Scion of {name}" for name in ("Oziah", "Cetra", "Euloth", "Emri")}


@about(*SCIONS)
@pytest.mark.parametrize(("faction", "name"), list(enumerate(SCIONS)))
def test_disciple_in_hand_transforms_once_a_hero_of_its_faction_is_played(faction, name):
    strangers = [*PLAIN[:faction], *PLAIN[faction + 1 :], "The All-Seeing Eye", "Everbloom", FILLER, "Shadow Star"]
    table = arranged(hand=[name, PLAIN[faction], *strangers]).play(*strangers)
    score = table.score()
    assert table.hand == sorted([name, PLAIN[faction]])
    assert (table.play(PLAIN[faction]).hand, table.score(), table.void) == ([SCIONS[name]], score + 1, [])
    assert SCIONS[name] in table.play(SCIONS[name]).played


def test_a_played_disciple_transforms_another_and_stays_as_it_is():
    name = "Disciple of Cetra"
    table = arranged(hand=[name] * 2, discard=[name], others=[{"hand": [name]}]).play(name)
    assert (table.hand, table.played, table.discard) == ([SCIONS[name]], [name], [name])
    assert table.pile(Zone.HAND, 1) == [name]


def test_a_bot_does_not_skip_a_transform_by_playing_its_whole_hand():
    table = arranged(hand=["Disciple of Cetra"] * 2).let_bot_finish_turn()
    assert table.played == ["Disciple of Cetra", "Scion of Cetra"]


def test_a_hero_transforms_when_drawn_later_in_the_turn_but_not_in_the_next_hand():
    name = "Disciple of Emri"
    table = arranged(hand=["Spike Vixen (ru)"], deck=[name, name, *DECK]).play("Spike Vixen (ru)")
    assert table.hand == [SCIONS[name]]
    assert table.end_turn(2).hand == sorted([name, *DECK])


def test_transforming_in_hand_is_not_playing():
    table = arranged(hand=[NOBLE, "Disciple of Emri"]).play(NOBLE)
    assert (table.power, table.play("Scion of Emri").power) == (2, 2 + 3 + 1)


def test_a_chosen_faction_transforms_a_disciple():
    assert arranged(hand=[MERCENARY, "Disciple of Emri"]).play(MERCENARY).choose(VOID).hand == ["Scion of Emri"]


def test_a_copy_has_the_ordinary_effect_and_neither_transforms_nor_has_the_faction():
    name = "Disciple of Euloth"
    table = arranged(hand=[ASKARA, name], played=[name]).play(ASKARA).pick(name)
    assert (table.gains, table.hand, table.played) == ((1, 1, 0), [name], [name, ASKARA])


def test_a_banished_transformed_card_leaves_the_game():
    table = arranged(hand=["Deathbound Druid"], discard=["Scion of Emri"]).play("Deathbound Druid")
    assert (table.pick("Scion of Emri").discard, table.void, table.score()) == ([], [], 3 + 3)


@about(VIR)
@pytest.mark.parametrize("heroes", [PLAIN, ["Wildgear Druid", "Voidforged Paladin"], [SERENE]])
def test_vir_transforms_once_the_heroes_played_cover_four_factions(heroes):
    table = arranged(hand=[VIR, "Mystic", "Shadow Star", *heroes]).play("Mystic", "Shadow Star", *heroes[:-1])
    assert VIR in table.hand
    assert table.play(heroes[-1]).hand == [GURU]


@about(VIR)
def test_vir_acquires_a_hero_of_the_row_to_hand():
    table = arranged(hand=[VIR], row=["Master Dhartha", GIANT]).play(VIR)
    assert table.options == ["Master Dhartha"]
    assert (table.pick("Master Dhartha").hand, table.asks) == (["Master Dhartha"], Ask.ACTION)


@about(GURU)
def test_ephemeral_guru_acquires_the_heroes_of_the_row_to_hand_but_not_their_replacements():
    table = arranged(hand=[GURU], row=["Landtalker", GIANT, NOBLE], under={0: [SHARD]}, deals=["Granger"] * 2)
    assert table.play(GURU).pick(NOBLE).options == ["Landtalker"]
    assert (table.pick("Landtalker").hand, table.discard, table.asks) == ([NOBLE, "Landtalker"], [SHARD], Ask.ACTION)
    assert table.row[:3] == ["Granger", GIANT, "Granger"]


@about(REMUS)
def test_remus_transforms_at_three_honor_tokens_gained_in_the_turn():
    table = arranged(hand=[REMUS, "Everbloom Clique"], row=["Landtalker"], tokens=9, runes=6, power=2)
    assert table.take("Landtalker").play("Everbloom Clique").hand == [REMUS]
    assert table.take("Cultist").hand == [EMISSARY]


@about(REMUS)
def test_remus_counts_stolen_honor_but_not_an_earlier_turns():
    table = arranged(hand=[REMUS], deck=[REMUS, *DECK], row=["Sordid Asp"], power=3, others=[{"tokens": 9}])
    assert (table.take("Sordid Asp").hand, table.honor) == ([EMISSARY], 3)
    assert REMUS in table.end_turn(2).hand


@about(EMISSARY)
def test_wild_emissary_lets_runes_pay_power_costs_in_this_turn():
    table = arranged(hand=[EMISSARY], deck=["Mystic"] * 5, row=[GIANT], runes=2, power=1)
    assert not table.can_take("Cultist")
    assert table.play(EMISSARY).take(GIANT, "Cultist").gains == (0, 0, 6)
    assert not table.end_turn(2).play("Mystic").can_take("Cultist")


@about(EMISSARY)
def test_wild_emissary_does_not_let_power_pay_rune_costs():
    assert not arranged(hand=[EMISSARY], row=["Landtalker"], power=9).play(EMISSARY).can_take("Landtalker")


@about(ALSET)
def test_alset_transforms_with_two_constructs_in_its_owners_turn():
    table = arranged(hand=[ALSET, FILLER], play=["Shadow Star"], others=[{"hand": [ALSET], "play": [FILLER] * 2}])
    assert table.hand == [ALSET, FILLER]
    assert (table.play(FILLER).hand, table.pile(Zone.HAND, 1)) == ([SAVANT], [ALSET])
    assert table.end_turn().pile(Zone.HAND, 1) == [SAVANT]


@about(SAVANT)
def test_reactor_savant_may_put_each_construct_acquired_in_this_turn_into_play():
    row = ["Shadow Star", "Everbloom", "Snapdragon", "Workshop Gargoyle"]
    table = arranged(hand=[SAVANT], deck=["Mystic"] * 5, row=row, runes=10).play(SAVANT)
    table.take("Mystic", "Shadow Star").accept().take("Everbloom").decline().take("Snapdragon").accept()
    assert (table.in_play, table.discard) == (["Shadow Star", "Snapdragon"], ["Everbloom", "Mystic"])
    assert table.end_turn(2).play("Mystic").take("Workshop Gargoyle").asks == Ask.ACTION


@about(EMRI)
def test_emri_transforms_with_eight_monsters_in_the_void():
    table = arranged(hand=[EMRI], void=[*[GIANT] * 7, NOBLE], row=[GIANT], power=6)
    assert (table.take("Cultist").hand, table.take(GIANT).hand) == ([EMRI], [DEMONSBANE])


@about(DEMONSBANE)
def test_demonsbane_pays_to_defeat_any_number_in_the_void_which_go_under_the_center_deck():
    void = [GIANT, "Tidestalker", "Vault Sphinx", "Earth Tyrant", NOBLE]
    table = arranged(hand=[DEMONSBANE], void=void, row=["Mephit"], power=6).play(DEMONSBANE)
    assert table.use(DEMONSBANE).options == sorted(void[:4])
    table.pick(GIANT).use(DEMONSBANE).pick("Tidestalker")
    assert table.use(DEMONSBANE).options == ["Vault Sphinx"]
    assert (table.pick("Vault Sphinx").gains, table.trophies, table.usable(DEMONSBANE)) == ((0, 0, 11), [], [])
    assert (table.cards_of(table.game.center)[:3], table.row) == (void[2::-1], ["Mephit", *[FILLER] * 5])


@about(DEMONSBANE)
def test_demonsbane_defeats_as_if_from_the_row_and_only_in_this_turn():
    hand = [DEMONSBANE, "Voidforged Paladin"]
    table = arranged(hand=hand, deck=["Heavy Infantry"] * 7, void=[GIANT, "Tidestalker"]).play(*hand)
    assert table.use(DEMONSBANE).pick(GIANT).hand == ["Heavy Infantry"] * 2
    assert table.end_turn(2).play("Heavy Infantry", "Heavy Infantry").usable(DEMONSBANE) == []


@about(DEMONSBANE, NIHILIST)
def test_a_monster_defeated_in_the_void_transforms_and_is_not_left_in_the_center_deck():
    table = arranged(hand=[DEMONSBANE], void=[NIHILIST]).play(DEMONSBANE).use(DEMONSBANE).pick(NIHILIST)
    assert (table.discard, table.census()[NIHILIST], table.trophies) == ([MERCENARY], 0, [])


# The other form, with its gains and the cards that it draws.
CONSTRUCTS = {
    "Forgotten Scripture": ("Mantra of True Sight", (0, 0, 0), 1),
    "Druid's Wreath": ("Verdant Crown", (0, 0, 2), 0),
    "Secluded Laboratory": ("Zero Point Reactor", (2, 0, 0), 0),
    "Initiate's Gauntlets": ("Clutch of Darkness", (0, 2, 0), 0),
}


@about(*CONSTRUCTS)
@pytest.mark.parametrize(("faction", "name"), list(enumerate(CONSTRUCTS)))
def test_construct_transforms_in_play_after_two_heroes_of_its_faction(faction, name):
    form, hero = CONSTRUCTS[name][0], PLAIN[faction]
    table = arranged(play=[name] * 2, hand=[name, hero, *PLAIN]).play(*PLAIN)
    score = table.score()
    assert (table.in_play, table.usable(name)) == ([name] * 2, [])
    assert (table.play(hero).in_play, table.hand, table.score()) == ([form] * 2, [name], score + 2)
    assert (table.play(name).in_play, len(table.usable(form)), table.void) == ([form] * 3, 3, [])


@about(*(row[0] for row in CONSTRUCTS.values()))
@pytest.mark.parametrize(("name", "gains", "draws"), CONSTRUCTS.values())
def test_transformed_construct_works_once_in_each_turn(name, gains, draws):
    table = arranged(play=[name], deck=DECK).use(name)
    assert (table.gains, table.hand, table.usable(name)) == (gains, DECK[:draws], [])
    assert table.end_turn(2).usable(name)


def test_a_construct_that_transforms_in_play_is_not_played_again():
    hand = ["Skyrocket Drone"] * 2
    table = arranged(play=["Secluded Laboratory", "Astrolabe TRX"], hand=hand).play(*hand)
    assert (table.in_play, table.honor) == (["Astrolabe TRX", "Zero Point Reactor"], 0)


@about(NIHILIST, TORMENTED)
@pytest.mark.parametrize(("name", "cost", "form", "honor"), [(NIHILIST, 3, MERCENARY, 2), (TORMENTED, 7, SERENE, 6)])
def test_monster_transforms_to_the_discard_as_its_whole_reward(name, cost, form, honor):
    table = arranged(row=[name], power=cost).take(name)
    assert (table.discard, table.gains, table.score()) == ([form], (0, 0, 0), honor)
    assert (table.void, table.trophies, table.row[0]) == ([], [], FILLER)


@about(TORMENTED)
def test_a_transformed_monster_is_acquired_but_not_from_the_row():
    table = arranged(row=[TORMENTED], power=7, play=["Hedron Watchtower"], champion="Kor").take(TORMENTED)
    assert (table.honor, table.reputation) == (6, 0)


def test_nothing_transforms_for_samael_who_scores_only_fixed_honor():
    table = arranged(mode="solo", row=[*[FILLER] * 4, TORMENTED, "Sower of Betrayal"]).end_turn()
    assert (table.score(1), table.void) == (3, [TORMENTED, "Sower of Betrayal"])


# What each gives for a mechana card whose printed honor is 2: gains and cards drawn.
WATCHERS = {
    "Defense Generator": ((0, 2, 0), 0),
    "Hedron Watchtower": ((0, 0, 2), 0),
    "Upgrade Foundry": ((0, 0, 0), 2),
    "Workshop Gargoyle": ((0, 0, 1), 0),
}


@about(*WATCHERS)
@pytest.mark.parametrize("name", WATCHERS)
@pytest.mark.parametrize(("first", "cost"), [("Wildgear Druid", 3), ("Workshop Gargoyle", 2)])
def test_construct_pays_for_one_mechana_card_acquired_in_a_turn(name, first, cost):
    gains, draws = WATCHERS[name]
    table = arranged(play=[name], row=[first, NOBLE], deck=DECK, runes=3 + cost + 8).take(NOBLE)
    assert (table.gains[1:], table.hand) == ((0, 0), [])
    assert (table.take(first, FILLER).gains, table.hand) == (gains, DECK[:draws])


@about(*WATCHERS)
@pytest.mark.parametrize("name", WATCHERS)
def test_construct_put_into_play_does_not_pay_for_its_own_acquisition(name):
    table = arranged(hand=[SAVANT], row=[name], deck=DECK, runes=3).play(SAVANT).take(name).accept()
    assert (table.in_play, table.gains[1:], table.hand) == ([name], (0, 0), [])


@about(SQUADRON)
def test_air_support_squadron_may_send_one_mechana_card_in_a_turn_to_hand():
    table = arranged(play=[SQUADRON], row=[NOBLE, "Wildgear Druid"], runes=22).take(NOBLE, FILLER).decline()
    table.take("Wildgear Druid").accept().take(FILLER)
    assert (table.hand, table.discard, table.asks) == (["Wildgear Druid"], [NOBLE, FILLER, FILLER], Ask.ACTION)


@about(GIANT, "Terrorizing Fiend")
@pytest.mark.parametrize(("name", "honor", "draws"), [(GIANT, 5, 0), ("Terrorizing Fiend", 2, 2)])
def test_plain_monster(name, honor, draws):
    table = arranged(row=[name], deck=DECK, power=4).take(name)
    assert (table.gains, table.hand, table.void) == ((0, 0, honor), DECK[:draws], [name])


@about("Foundation Burrower")
def test_foundation_burrower_may_banish_from_the_refilled_row():
    name = "Foundation Burrower"
    table = arranged(row=[name] * 2, deals=[FILLER, GIANT], power=4).take(name).decline().take(name).pick(GIANT)
    assert (table.gains, table.void, table.asks) == ((0, 0, 2), [name, name, GIANT], Ask.ACTION)


@about("Sower of Betrayal", "Sower of Discontent")
@pytest.mark.parametrize(("name", "fixed", "each"), [("Sower of Betrayal", 3, 2), ("Sower of Discontent", 2, 1)])
@pytest.mark.parametrize(("faction", "heroes"), [(ENLIGHTENED, 1), (LIFEBOUND, 0), (MECHANA, 0), (VOID, 3)])
def test_sower_pays_for_each_hero_played_of_the_chosen_faction(name, fixed, each, faction, heroes):
    hand = ["Demon Slayer", "Demon Slayer", "Voidforged Paladin", "Shadow Star", FILLER, "Mystic"]
    table = arranged(hand=hand, row=[name]).play(*hand).take(name).choose(faction)
    assert (table.honor, table.asks) == (fixed + each * heroes, Ask.ACTION)


@about("Wailing Spectre")
@pytest.mark.parametrize("number", range(3))
def test_wailing_spectre_may_banish_up_to_two_from_the_discard(number):
    table = arranged(row=["Wailing Spectre"], power=5, hand=["Mystic"], discard=["Militia"] * 3).take("Wailing Spectre")
    assert table.options == ["Militia"] * 3
    for _ in range(number):
        table.pick("Militia")
    if number < 2:
        table.decline()
    assert (table.gains, len(table.discard), table.asks) == ((0, 0, 4), 3 - number, Ask.ACTION)
