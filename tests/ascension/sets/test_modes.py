"""Team and solo play, the New Event variant, the pools and the opening deal."""

from collections import Counter
from functools import partial

import pytest

import simcore
from simcore.games.ascension.rules.codes import Ask, Do, Verb, Zone
from simcore.games.ascension.rules.sides import winners, wins
from simcore.games.ascension.rules.state import SAMAEL
from tests.ascension.scenarios import about
from tests.ascension.table import ALL_SIX, FILLER, PASS, Dealt, Table, load, prepared

teams = partial(Table, sets=ALL_SIX, mode="team")
solo = partial(Table, sets=ALL_SIX, mode="solo")
DECK = ["Militia", "Mystic", "Heavy Infantry", "Apprentice"]
SHARD, DARK = "Energy Shard", "Dark Energy Shard"
# Worth 1, 2, 3, 4, 2 and 3, from the slot nearest the center deck.
ROW = ["Arha Initiate", "Demon Slayer", "Arha Templar", "Muramasa", "Shadow Star", "Landtalker"]
NEW_EVENT = "rules.new_event=true"
IH_EVENTS = {"Moment of Clarity", "The Great Eclipse", "Cosmic Protocol", "Annihilation", "Souls Unbound"}


class Opening(Table):
    """A game as it is really dealt, with the means to drive it."""

    def __init__(self, seed, **options):
        setup, packed = prepared(**options)
        Dealt.__init__(self, setup, seed, packed=packed)

    def kind(self, name):
        return self.setup.data.find(name).kind


def pick_all(table):
    while table.asks == Ask.PICK:
        table.pick(table.options[0])
    return table


def sizes(table, zone):
    return [len(table.pile(zone, seat)) for seat in range(table.data.players)]


def can_give(table):
    return {table.names[table.game.market.cards[move.which]] for move in table.legal_moves() if move.do == Do.GIVE}


@pytest.mark.parametrize(
    ("mode", "players", "pool"),
    [
        ("solo", 1, 50),
        *(("standard", players, pool) for players, pool in [(2, 60), (3, 90), (4, 120), (5, 150), (6, 180)]),
        ("team", 4, 120),
        ("team", 6, 180),
    ],
)
def test_pool_and_starting_decks(mode, players, pool):
    table = Opening(0, sets="cotg,rov", mode=mode, players=players)
    assert (table.game.pool, sizes(table, Zone.HAND), sizes(table, Zone.DECK)) == (pool, [5] * players, [6] * players)


@pytest.mark.parametrize(("mode", "players"), [("team", 2), ("team", 5), ("solo", 2), ("standard", 1), ("standard", 7)])
def test_a_mode_refuses_other_numbers_of_players(mode, players):
    with pytest.raises(simcore.InputError):
        load(mode=mode, players=players)


@pytest.mark.parametrize("players", [4, 6])
def test_team_play_goes_clockwise_and_finishes_the_round(players):
    table = teams(players=players, pool=1, power=2).take("Cultist")
    assert [table.end_turn().decider for _ in range(players - 1)] == list(range(1, players))
    assert table.end_turn().asks == Ask.GAME_OVER


@pytest.mark.parametrize(("players", "seat", "partner"), [(4, 0, 2), (4, 3, 1), (6, 0, 3), (6, 2, 5), (6, 4, 1)])
def test_a_card_can_be_bought_for_the_partner_opposite_for_one_rune_more(players, seat, partner):
    hand = {"hand": ["Landtalker", "Mystic"]}
    table = teams(players=players, row=["Demon Slayer"], others=[hand] * 5, **hand).end_turn(seat)
    before = [table.score(other) for other in range(players)]
    table.play("Landtalker", "Mystic").give("Demon Slayer")
    assert (table.runes, table.row[0], table.pile(Zone.DISCARD, partner)) == (0, FILLER, ["Demon Slayer"])
    gained = [table.score(other) - before[other] for other in range(players)]
    assert gained == [2 * (other == partner) for other in range(players)]


def test_a_gift_needs_the_fee_and_may_come_from_the_supply_but_is_never_a_monster():
    table = teams(row=["Demon Slayer", "Shadow Star", "Oxipede"], runes=4, power=9)
    assert (table.can_take("Demon Slayer"), can_give(table)) == (True, {"Shadow Star", "Mystic", "Heavy Infantry"})
    assert (table.give("Mystic").pile(Zone.DISCARD, 2), table.stock("Mystic"), table.runes) == (["Mystic"], 29, 0)


def test_there_are_no_gifts_outside_team_play():
    assert can_give(Table(sets=ALL_SIX, players=4, runes=9)) == can_give(solo(runes=9)) == set()


@pytest.mark.parametrize(("fee", "left"), [(0, 2), (2, 0)])
def test_the_fee_for_a_gift_can_be_changed(fee, left):
    assert teams(runes=5, changes=f"rules.partner_fee={fee}").give("Mystic").runes == left


@pytest.mark.parametrize(
    ("options", "deck", "discard"),
    [({}, ["Militia"], ["Mystic"]), ({"changes": "rules.partner_gift_on_deck=true"}, ["Militia", "Mystic"], [])],
)
def test_a_gift_goes_to_the_discard_unless_switched_to_the_top_of_the_deck(options, deck, discard):
    table = teams(runes=4, others=[{}, {"deck": ["Militia"]}], **options).give("Mystic")
    assert (table.pile(Zone.DECK, 2), table.pile(Zone.DISCARD, 2), table.discard) == (deck, discard, [])


def test_a_gift_uses_the_buyers_discount_and_leaves_them_the_treasure():
    table = teams(hand=["Raven Siren"], energy=2, runes=4, row=["Landtalker"], under={0: [SHARD]})
    table.play("Raven Siren").give("Landtalker")
    assert (table.runes, table.discard, table.pile(Zone.DISCARD, 2)) == (0, [SHARD], ["Landtalker"])
    assert table.price("Mystic") == 3


def test_a_gift_cannot_be_taken_back_by_the_buyers_trigger():
    table = teams(play=["Eye of Destiny"], discard=["Mystic"], runes=4).give("Mystic")
    assert (table.asks, table.hand, table.pile(Zone.DISCARD, 2)) == (Ask.ACTION, [], ["Mystic"])


@pytest.mark.parametrize("players", [4, 6])
@pytest.mark.parametrize(
    ("monster", "zone"),
    [
        *((name, Zone.PLAY) for name in ("Corrosive Widow", "Mordant Widow", "Protean Sea Slug", "Webclaw")),
        *((name, Zone.PLAY) for name in ("Vaultbreaker Wurm", "Vandal Soul", "Acidic Crawler")),
        *((name, Zone.HAND) for name in ("Xeron, Duke of Lies", "Fire Tyrant", "Terrus, Paragon of Strife")),
    ],
)
def test_effects_that_harm_opponents_spare_the_partner(players, monster, zone):
    others = [{"hand": ["Mystic"], "play": ["Muramasa"]}] * 5
    table = pick_all(teams(players=players, row=[monster], power=9, energy=3, others=others).take(monster))
    assert sizes(table, zone)[1:] == [seat == players // 2 for seat in range(1, players)]


def test_sordid_asp_spares_a_richer_partner():
    table = teams(row=["Sordid Asp"], power=3, others=[{"tokens": 5}, {"tokens": 9}, {}]).take("Sordid Asp")
    assert [table.game.players[seat].tokens for seat in range(4)] == [3, 3, 9, 0]


def test_effects_for_all_players_include_the_partner():
    deals, others = [SHARD, "Monk of the Lidless Eye"], [{"deck": DECK}] * 3
    table = teams(row=["Oxipede"], power=3, deals=deals, deck=DECK, others=others).take("Oxipede")
    assert sizes(table, Zone.HAND) == [1, 1, 1, 1]


@pytest.mark.parametrize(
    ("tokens", "winners"),
    [
        ([6, 10, 6, 1], [0, 2]),
        ([10, 6, 1, 6], [1, 3]),
        ([5, 9, 5, 1], [1, 3]),
        ([9, 6, 1, 1, 6, 9], [1, 4]),
        ([9, 1, 5, 1, 9, 5], [2, 5]),
        ([9, 5, 1, 1, 5, 1], [1, 4]),
    ],
)
def test_team_scores_are_added_and_a_tie_goes_to_the_team_of_the_later_player(tokens, winners):
    table = teams(players=len(tokens), tokens=tokens[0], others=[{"tokens": each} for each in tokens[1:]])
    assert [seat for seat in range(len(tokens)) if wins(table.game, table.data, seat)] == winners


def test_a_teams_score_includes_the_partners_cards():
    table = teams(others=[{"tokens": 7}, {"deck": [FILLER]}])
    assert winners(table.game, table.data) == 1 << 0


def test_the_solo_pool_can_be_changed():
    assert [solo().game.pool, solo(changes="rules.solo_pool=40").game.pool] == [50, 40]


def test_the_solo_player_goes_first_and_takes_every_turn():
    table = Opening(0, sets="cotg", mode="solo").answer(PASS)
    assert (table.decider, table.score(SAMAEL), table.game.center.size) == (0, 0, 94)
    assert (table.end_turn().decider, len(table.hand), table.game.center.size) == (0, 5, 92)


@pytest.mark.parametrize("slot", range(6))
def test_the_solo_row_slides_away_from_the_deck_and_the_new_card_enters_nearest_it(slot):
    assert solo(row=ROW, runes=9).take(ROW[slot]).row == [FILLER, *ROW[:slot], *ROW[slot + 1 :]]


def test_the_solo_row_slides_after_a_banish_too():
    table = solo(row=ROW, hand=["Seer of the Forked Path"]).play("Seer of the Forked Path").pick(ROW[2])
    assert table.row == [FILLER, *ROW[:2], *ROW[3:]]


def test_treasure_slides_with_the_card_over_it():
    table = solo(row=ROW, runes=4, under={0: [DARK], 1: [SHARD] * 2, 2: [SHARD], 4: [DARK]}, deals=[SHARD]).take(ROW[2])
    assert [table.under(slot) for slot in range(6)] == [[SHARD], [DARK], [SHARD] * 2, [], [DARK], []]
    assert table.discard == [ROW[2], SHARD]


def test_fixed_targets_are_followed_as_the_solo_row_slides():
    name, row = "Oziah, Judge of Logos", ["Oxipede", "Landtalker", "Raging Ursine", "Twisted Tyrant"]
    table = solo(hand=[name], row=row, deals=["Lagoon Troll"] * 3).play(name)
    table.pick("Raging Ursine").pick("Twisted Tyrant").pick("Oxipede")
    assert (table.honor, table.asks, table.row[:4]) == (11, Ask.ACTION, [*["Lagoon Troll"] * 3, "Landtalker"])


def test_samael_sets_aside_the_two_farthest_cards_for_their_printed_honor():
    table = solo(row=ROW, deals=["Wolf Shaman", "Spike Vixen"]).end_turn()
    assert table.row == ["Spike Vixen", "Wolf Shaman", *ROW[:4]]
    assert (table.score(SAMAEL), table.game.pool, table.void) == (2 + 3, 50, [])
    assert table.end_turn().score(SAMAEL) == 5 + 3 + 4


@pytest.mark.parametrize(("takes", "honor"), [(0, 0), (1, 3), (3, 9), (6, 15), (7, 15)])
def test_the_number_of_cards_that_samael_takes_can_be_changed(takes, honor):
    table = solo(row=ROW, changes=f"rules.samael_takes={takes}").end_turn()
    assert (table.row, table.score(SAMAEL)) == (([FILLER] * takes + ROW)[:6], honor)


def test_samael_takes_both_cards_before_the_row_is_refilled():
    table = solo(row=[None, None, None, None, "Oxipede", "Raging Ursine"], center=[]).end_turn()
    assert (table.score(SAMAEL), Counter(table.row)) == (5, {None: 4, "Oxipede": 1, "Raging Ursine": 1})
    assert solo(row=[*[None] * 5, "Raging Ursine"], center=[]).end_turn().score(SAMAEL) == 3


@pytest.mark.parametrize(
    ("monster", "honor"),
    [
        ("Fire Tyrant", 6),
        ("Protean Sea Slug", 5),
        ("Xeron, Duke of Lies", 3),
        ("Avatar of the Fallen", 4),
        ("Sordid Asp", 1),
        ("Vault Sphinx", 2),
        ("Smoke Tyrant", 4),
        ("Samael the Fallen", 8),
        ("Deviant Fiend", 3),
        ("Oxipede", 2),
        ("Erabus, the Exiled", 0),
    ],
)
def test_samael_takes_only_a_monsters_fixed_honor_and_keeps_no_trophy(monster, honor):
    row = [*ROW[:5], monster]
    table = solo(row=row, deck=["Mystic"] * 5, play=["Muramasa"], tokens=20, energy=7).end_turn()
    assert (table.score(SAMAEL), table.game.pool, table.void) == (honor + 2, 50 - honor, [monster])
    assert (table.hand, table.in_play, table.honor, table.asks) == (["Mystic"] * 5, ["Muramasa"], 20, Ask.ACTION)


def test_nothing_transforms_for_samael():
    table = solo(row=[*ROW[:4], "Jakeb, Cobra Shaman", "Voidsworn Warrior"], energy=4).end_turn()
    assert table.score(SAMAEL) == 3 + 1


def test_the_treasure_under_samaels_cards_goes_with_them_and_scores_nothing():
    table = solo(row=ROW, under={3: [DARK], 4: [SHARD], 5: [SHARD]}).end_turn()
    assert ([table.under(slot) for slot in range(6)], table.score(SAMAEL)) == ([[]] * 5 + [[DARK]], 5)


def test_samael_ignores_events():
    table = solo(row=[*ROW[:4], "Oxipede", "Oxipede"], event="Void Rising").end_turn()
    assert (table.score(SAMAEL), table.honor) == (4, 0)


def test_samael_ignores_a_fate_that_he_turns_up_and_the_player_does_not():
    table = solo(row=ROW, deals=["Arbiter of Fate"], deck=["Militia"] * 5).end_turn()
    assert (table.decider, table.options) == (0, ["Militia"] * 5)
    table.pick("Militia").answer(PASS)
    assert (table.asks, len(table.hand), table.score(SAMAEL)) == (Ask.ACTION, 4, 5)


@pytest.mark.parametrize(
    "monster", ["Xeron, Duke of Lies", "Protean Sea Slug", "Terrus, Paragon of Strife", "Bazu, Duke of Scorn"]
)
def test_effects_aimed_at_opponents_do_nothing_to_samael(monster):
    table = solo(row=[monster, *ROW[1:]], deck=["Emri, One with the Void"] * 5, play=["Muramasa"]).end_turn()
    table.play("Emri, One with the Void").use("Muramasa").take(monster)
    assert (table.asks, table.score(SAMAEL), len(table.hand), table.in_play) == (Ask.ACTION, 5, 4, ["Muramasa"])


def test_sordid_asp_takes_samaels_tokens():
    table = solo(row=["Sordid Asp", *ROW[1:5], "Fire Tyrant"], play=["Muramasa"]).end_turn()
    table.use("Muramasa").take("Sordid Asp")
    assert (table.honor, table.game.players[SAMAEL].tokens, table.game.pool) == (3, 4, 50 - 7)


@pytest.mark.parametrize(("options", "honor"), [({}, 5), ({"changes": "rules.samael_plays_last_round=false"}, 0)])
def test_samael_takes_his_turn_in_the_last_round_unless_switched(options, honor):
    assert solo(row=ROW, pool=1, **options).end_turn().score(SAMAEL) == 5
    table = solo(row=ROW, pool=1, power=2, **options).take("Cultist").end_turn()
    assert (table.asks, table.score(SAMAEL)) == (Ask.GAME_OVER, honor)


def test_the_solo_game_ends_when_samael_empties_the_pool_and_his_honor_counts_in_full():
    table = solo(row=[*ROW[:4], "Fire Tyrant", "Fire Tyrant"], pool=1).end_turn()
    assert (table.asks, table.score(SAMAEL)) == (Ask.GAME_OVER, 12)


def test_an_extra_turn_comes_before_samaels():
    table = solo(row=ROW, play=["Tablet of Time's Dawn"]).use("Tablet of Time's Dawn")
    assert [table.end_turn().score(SAMAEL) for _ in range(2)] == [0, 5]


@pytest.mark.parametrize(("options", "tie"), [({}, SAMAEL), ({"changes": "rules.samael_wins_ties=false"}, 0)])
def test_the_higher_total_wins_and_samael_wins_a_tie_unless_switched(options, tie):
    tables = [solo(row=ROW, pool=0, tokens=tokens, deck=["Mystic"], **options).end_turn() for tokens in (3, 4, 5)]
    assert [winners(table.game, table.data) for table in tables] == [1 << SAMAEL, 1 << tie, 1 << 0]


@about("New Event")
@pytest.mark.parametrize(("sets", "cards", "events"), [("ih", 5, 5), ("cotg,ih", 10, 5), ("cotg,rotf,sos,ih", 20, 10)])
def test_new_event_cards_replace_the_events_in_the_center_deck_five_a_set(sets, cards, events):
    table = Opening(0, sets=sets, changes=NEW_EVENT)
    center = table.cards_of(table.game.center) + table.void
    assert [name for name in center if table.kind(name) == "event"] == ["New Event"] * cards
    assert len({*table.cards_of(table.game.events), table.event} - {None}) == events


def test_without_the_variant_the_events_are_in_the_center_deck():
    table = Opening(0, sets="cotg,ih")
    cards = [*table.cards_of(table.game.center), *table.void, *filter(None, [table.event])]
    assert sorted(name for name in cards if table.kind(name) == "event") == sorted(IH_EVENTS)


@pytest.mark.parametrize(("sets", "change"), [("cotg,sos", NEW_EVENT), ("cotg,rov", "rules.starting_event=true")])
def test_the_event_variants_need_their_cards(sets, change):
    with pytest.raises(simcore.InputError):
        load(sets=sets, changes=[change])


def with_whole_event_deck(seed=0, **given):
    """The first game from this seed on whose opening deal called no event."""
    while Opening(seed, sets="cotg,ih", changes=NEW_EVENT).event:
        seed += 1
    return Table(sets="cotg,ih", changes=NEW_EVENT, seed=seed, **given)


@about("New Event")
def test_new_event_calls_an_event_and_goes_to_the_void_and_its_slot_is_dealt_again():
    table = with_whole_event_deck(deals=["New Event", "Landtalker"], runes=8).take(FILLER)
    assert (table.event in IH_EVENTS, table.void, table.row[0]) == (True, ["New Event"], "Landtalker")


@about("New Event")
@pytest.mark.parametrize("seed", [0, 10, 20])
def test_replaced_events_form_their_own_pile_which_is_reshuffled_when_the_event_deck_is_empty(seed):
    table = with_whole_event_deck(seed, row=["Wind Tyrant"], deals=["New Event", "Wind Tyrant"] * 9, power=45)
    events = [table.take("Wind Tyrant").event for _ in range(9)]
    assert (set(events[:5]), set(events[5:])) == (IH_EVENTS, set(events[:4]))
    assert set(table.void) == {"New Event", "Wind Tyrant"}


def test_the_event_deck_is_shuffled():
    tables = [with_whole_event_deck(seed, deals=["New Event"], runes=8).take(FILLER) for seed in range(60)]
    assert {table.event for table in tables} == IH_EVENTS


@pytest.mark.parametrize("variant", [[NEW_EVENT], []])
def test_a_game_starts_with_an_event_only_if_asked_to_or_if_the_deal_turns_one_up(variant):
    def events(*changes):
        setup = load(sets="cotg,ih", changes=[*variant, *changes])
        first = Dealt(setup)
        games = [Dealt(setup, seed, packed=(first.data, first.policies)) for seed in range(60)]
        for dealt in games:
            piles = [*dealt.cards_of(dealt.game.center), *dealt.cards_of(dealt.game.void)]
            piles += [*dealt.cards_of(dealt.game.events), dealt.names[dealt.game.event]]
            assert sorted(name for name in piles if name in IH_EVENTS) == sorted(IH_EVENTS)
        return {dealt.names[dealt.game.event] for dealt in games}

    assert None in events()
    assert events("rules.starting_event=true") == IH_EVENTS


def test_the_opening_row_has_its_treasure_underneath_and_its_events_in_the_event_zone():
    tables = [Opening(seed, sets=ALL_SIX) for seed in range(100)]
    for table in tables:
        assert len(table.row) == 6
        assert {table.kind(name) for name in table.row} <= {"hero", "construct", "monster"}
        treasure = [name for slot in range(6) for name in table.under(slot)]
        assert set(treasure) <= {SHARD, DARK}
        assert {table.kind(name) for name in table.void} <= {"event"}
        elsewhere = 6 + len(treasure) + len(table.void) + bool(table.event)
        assert table.game.center.size + elsewhere == 100 + 65 + 101 + 69 + 100 + 65 + 150
    assert any(table.event for table in tables)
    assert any(table.under(0) for table in tables)


@pytest.mark.parametrize("mode", ["standard", "solo"])
def test_opening_fates_resolve_in_slot_order_and_dark_shards_before_the_card_over_them(mode):
    fateful = {"Monk of the Lidless Eye", "Loamspeaker Druid", "Omnicron", "Spirit Merchant", "Vault Lich", DARK}
    longest = 0
    for seed in range(100):
        table = Opening(seed, sets="rov,du", mode=mode)
        due = [name for slot in range(6) for name in [*table.under(slot), table.row[slot]] if name in fateful]
        journal = pick_all(table.answer(PASS)).game.journal
        resolved = [table.names[entry.card] for entry in journal.entries[: journal.size] if entry.verb == Verb.FATE]
        assert (resolved[: len(due)], table.asks, table.decider) == (due, Ask.ACTION, 0)
        longest = max(longest, len(due))
    assert longest >= 3


def test_opening_fates_find_the_hands_already_drawn():
    name, seen = "Monk of the Lidless Eye", 0
    for seed in range(200):
        table = Opening(seed, sets="rov")
        if name in table.row and not {"Spirit Merchant", "Omnicron"} & set(table.row):
            drawn = sum(len(table.under(slot)) for slot in range(6) if table.row[slot] == name)
            assert sizes(table.answer(PASS), Zone.HAND) == [5 + drawn] * 2
            seen += drawn
    assert seen
