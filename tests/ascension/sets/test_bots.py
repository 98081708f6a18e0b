"""The bots' judgement of the expansions' mechanics, in positions where the right move is plain."""

import pytest

from simcore.games.ascension.rules.codes import Ask, Do, Zone
from tests.ascension.table import ALL_SIX, ALL_TWELVE, FILLER, Table, card

SHARD = "Energy Shard"
JUNK = ["Apprentice"] * 8 + ["Militia"] * 2


def turn(**given):
    return Table(**{"sets": ALL_SIX, "deck": JUNK, **given}).let_bot_finish_turn()


def test_a_trophy_is_spent_when_it_brings_a_card_within_reach():
    table = turn(trophies=["Hoarding Whelp"], power=5, row=["Fire Tyrant"])
    assert (table.honor, table.trophies) == (6, [])


def test_a_trophy_is_kept_while_it_would_buy_nothing():
    assert turn(trophies=["Hoarding Whelp"]).trophies == ["Hoarding Whelp"]


def test_a_trophy_that_draws_is_spent_at_once():
    assert turn(trophies=["Minotaur"]).played == ["Apprentice"]


@pytest.mark.parametrize(("hand", "kept"), [(["Blackwatch Vanquisher"], []), (["Militia"], ["Vault Sphinx"])])
def test_energy_is_taken_from_a_trophy_only_for_an_energize_that_it_meets(hand, kept):
    assert turn(trophies=["Vault Sphinx"], energy=1, hand=hand).trophies.count("Vault Sphinx") == len(kept)


@pytest.mark.parametrize("source", [SHARD, "Gem-Eater Leprechaun", "Spirit Merchant"])
def test_energy_is_gained_before_an_energize_is_played(source):
    table = Table(sets=ALL_SIX, hand=["Leotan's Familiar", source], deck=JUNK)
    while "Leotan's Familiar" in table.hand:
        table.let_bot()
    assert table.honor == 2


def test_a_hero_that_can_transform_waits_for_the_energy_that_a_draw_finds():
    table = turn(hand=["Gemcatcher Spirit", SHARD], deck=[SHARD, *JUNK])
    assert "Otherworldly Guide" in table.played


@pytest.mark.parametrize("slot", [0, 1])
def test_of_two_like_cards_the_one_on_treasure_is_taken(slot):
    table = turn(row=["Darkwalker"] * 2, under={slot: [SHARD] * 2}, runes=3, discard=["Darkwalker"])
    assert table.discard.count(SHARD) == 2


@pytest.mark.parametrize(("deck", "bought"), [([SHARD] * 10, "Voidsworn Warrior"), (["Mystic"] * 10, "Deathseeker")])
def test_a_card_that_transforms_is_bought_by_a_deck_that_has_the_energy(deck, bought, weighing):
    policy = weighing(energy_prospects=0)
    table = turn(row=["Voidsworn Warrior", "Deathseeker"], runes=2, discard=deck, policies=policy)
    assert bought in table.discard


def test_a_card_goes_to_the_partner_whose_deck_it_suits():
    altars = ["Synchronizer", "Socket Altar", "Astrolabe TRX", "Burrower Mark II", "Watchmaker's Altar"]
    for own, partners, move in ((altars, [], Do.TAKE), ([], altars, Do.GIVE)):
        others = [{}, {"deck": JUNK, "play": partners}, {}]
        table = Table(sets=ALL_SIX, mode="team", runes=9, deck=JUNK, discard=own, others=others, center=[])
        assert (table.bots_move().do, table.row[table.bots_move().which]) == (move, FILLER)


def test_of_two_like_monsters_the_one_that_samael_would_get_is_defeated():
    row = ["Fire Tyrant", "Arha Initiate", "Arha Initiate", "Arha Initiate", "Fire Tyrant", "Arha Initiate"]
    for seed in range(4):
        assert Table(sets=ALL_SIX, mode="solo", row=row, power=6, deck=JUNK, seed=seed).bots_move() == (Do.TAKE, 4)


@pytest.mark.parametrize("construct", ["Muramasa", "Yggdrasil Staff"])
def test_polaris_demon_chooses_the_parity_that_destroys_something(construct):
    table = turn(row=["Polaris Demon"], power=5, others=[{"play": [construct]}])
    assert table.pile(Zone.PLAY, 1) == []


def test_mordant_widow_picks_the_opponents_best_construct():
    table = turn(row=["Mordant Widow"], power=5, others=[{"play": ["Shadow Star", "Muramasa", "Shadow Star"]}])
    assert table.pile(Zone.DISCARD, 1) == ["Muramasa"]


def test_the_raven_names_what_the_deck_has_most_of_and_not_its_top_card():
    table = Table(sets=ALL_SIX, hand=["Great-Omen Raven"], deck=["Militia", "Mystic", "Mystic"]).let_bot()
    assert table.names[table.game.decision.options[table.bots_move().which].card] == "Mystic"


@pytest.mark.parametrize(("top", "drawn"), [("Militia", "Landtalker"), ("Master Dhartha", "Master Dhartha")])
def test_nook_hound_discards_only_a_weak_card(top, drawn):
    assert Table(sets=ALL_SIX, hand=["Nook Hound"], deck=[top, "Landtalker", *JUNK]).let_bot(2).hand == [drawn]


@pytest.mark.parametrize(("void", "in_play"), [([], ["Reclamax"]), ([FILLER], [])])
def test_reclamax_is_destroyed_only_for_something_in_the_void(void, in_play):
    assert turn(play=["Reclamax"], void=void, runes=8, row=["Mephit"] * 6).in_play == in_play


@pytest.mark.parametrize(("event", "held", "defeated"), [("Arha Rising", [], "Fanatic"), (None, [], "Cultist")])
def test_a_fanatic_is_defeated_for_the_current_events_trophy(event, held, defeated):
    table = Table(sets=ALL_SIX, event=event, trophies=held, power=3, deck=JUNK)
    assert table.names[table.game.market.cards[table.bots_move().which]] == defeated


def test_constructs_that_bring_each_other_back_do_not_cap_the_game():
    loop = card(
        "Loop", "once per turn: gain 1 honor; once per turn: move 1 other construct from play to hand", "construct"
    )
    table = turn(cards=[loop], play=["Loop", "Loop"], pool=9999)
    assert (table.asks, table.honor > 2) == (Ask.ACTION, True)


def later_turn(**given):
    return turn(sets=ALL_TWELVE, **given)


def test_a_multi_unite_banishes_a_starter_for_each_partner():
    hand = ["Black Watch Exemplar", "Spiteful Gladiator", "Shadowridge Scout"]
    assert later_turn(hand=hand, discard=["Militia"] * 3).discard == ["Militia"]


def test_a_hero_waits_in_hand_for_the_play_that_transforms_it():
    assert "Scion of Cetra" in later_turn(hand=["Disciple of Cetra", "Ancient Stag"]).played


@pytest.mark.parametrize(("worth", "bought"), [(5, "Nairi, Wild Queen"), (0, "Heavy Infantry")])
def test_reputation_is_bought_if_it_is_worth_more_than_the_card_that_its_runes_would_buy(worth, bought, weighing):
    table = later_turn(champion="Nairi", reputation=2, runes=2, policies=weighing(reputation_early=worth))
    assert table.discard == [bought]


@pytest.mark.parametrize(("champion", "bought"), [("Nairi", "Green"), ("Sadranis", "Black")])
def test_of_two_like_cards_that_of_the_champions_faction_is_bought(champion, bought):
    twins = [card(name, "draw 2", faction=faction) for name, faction in (("Green", "lifebound"), ("Black", "void"))]
    assert later_turn(cards=twins, champion=champion, row=["Green", "Black"], runes=3).discard == [bought]


def test_insight_buys_a_dream_and_is_saved_for_a_far_better_one():
    dreams = [card(name, effect, cost=cost, pile="dream") for name, effect, cost in
              (("Small", "gain 3 runes", 2), ("Great", "draw 9", 3))]  # fmt: skip
    assert later_turn(cards=dreams, dreamscape=["Small"], insight=2).discard == ["Small"]
    assert later_turn(cards=dreams, dreamscape=["Small", "Great"], insight=2).insight == 2


@pytest.mark.parametrize(("constructs", "insight"), [([], 3), (["Muramasa", "The Grand Design", FILLER], 0)])
def test_a_vision_is_kept_until_it_would_do_something(constructs, insight):
    assert later_turn(dreamscape=["Dust to Dust"], insight=3, others=[{"play": constructs}]).insight == insight


def test_a_dual_cost_is_paid():
    table = later_turn(row=["Marsh Ranger"], runes=3, power=3)
    assert (table.discard, table.gains) == (["Marsh Ranger"], (0, 0, 0))


def test_empower_banishes_a_played_starter():
    table = later_turn(row=["Radiant Aspirant"], played=["Militia", "Master Dhartha"], runes=1)
    assert (table.discard, table.played) == (["Radiant Aspirant"], ["Master Dhartha"])


@pytest.mark.parametrize(("tokens", "victim"), [((0, 0, 9), 3), ((0, 9, 0), 2), ((0, 0, 0), 1)])
def test_a_monster_infests_the_leader_or_else_the_next_player(tokens, victim):
    table = later_turn(row=["Bam Tribe Gremlins"], power=3, others=[{"tokens": each} for each in tokens])
    assert table.pile(Zone.DISCARD, victim) == ["Bam Tribe Gremlins"]


def test_the_next_player_after_the_second_is_the_third():
    table = Table(sets=ALL_TWELVE, row=["Bam Tribe Gremlins"], others=[{"hand": ["Militia"] * 3}, {}]).end_turn()
    assert table.let_bot_finish_turn().pile(Zone.DISCARD, 2) == ["Bam Tribe Gremlins"]


def test_keystones_take_a_temple_and_then_that_of_immortality():
    assert later_turn(life=2).temples == ["Temple of Immortality", "Temple of Life"]


def test_armistice_is_bought_for_a_second_hand():
    assert len(later_turn(dreamscape=["Armistice"], insight=7).played) == 5
