"""The rules that belong to no one card."""

from collections import Counter

import pytest

from simcore.games.ascension.rules.codes import Ask, Cap, Do, Zone
from simcore.games.ascension.rules.setup import deal
from simcore.games.ascension.rules.sides import winners
from simcore.games.ascension.rules.state import Move
from tests.ascension.table import FILLER, Dealt, Table, card, load
from tests.stored import play

TABLET = "Tablet of Time's Dawn"


@pytest.mark.parametrize(("players", "pool"), [(2, 60), (3, 90), (4, 120)])
def test_setup(players, pool):
    dealt = Dealt(load(players=players))
    assert (dealt.game.pool, len(dealt.row), dealt.game.center.size) == (pool, 6, 94)
    for seat in range(players):
        hand, deck = dealt.pile(Zone.HAND, seat), dealt.pile(Zone.DECK, seat)
        assert (len(hand), Counter(hand + deck)) == (5, {"Apprentice": 8, "Militia": 2})


def test_the_deal_is_fair():
    dealt, games = Dealt(load()), 4000
    militia, monsters = Counter(), 0
    for index in range(games):
        deal(dealt.game, dealt.data, 0, index)
        militia[dealt.pile(Zone.HAND).count("Militia")] += 1
        monsters += sum(dealt.setup.data.by_name[name.casefold()].kind == "monster" for name in dealt.row)
    # Two Militia among ten cards, five drawn: hypergeometric.
    assert [militia[count] / games for count in range(3)] == pytest.approx([2 / 9, 5 / 9, 2 / 9], abs=0.025)
    assert monsters / (6 * games) == pytest.approx(0.28, abs=0.01)


def test_a_change_of_policy_leaves_the_deal_alone():
    first, second = (Dealt(load(policies=policy), seed=5, index=9) for policy in ("random", "greedy"))
    assert (first.row, first.pile(Zone.DECK, 1)) == (second.row, second.pile(Zone.DECK, 1))


def test_acquiring_pays_runes_and_refills_the_slot_in_place():
    table = Table(row=["Mephit", "Wolf Shaman", "Landtalker"], runes=4, power=9).take("Wolf Shaman")
    assert (table.runes, table.discard, table.row[:3]) == (1, ["Wolf Shaman"], ["Mephit", FILLER, "Landtalker"])
    assert not table.can_take("Landtalker")


def test_end_of_turn_discards_draws_five_and_loses_what_is_unspent():
    table = Table(hand=["Mystic", "Militia", "Shadow Star"], deck=["Apprentice"] * 6)
    table.play("Mystic", "Shadow Star").use("Shadow Star").end_turn()
    assert (table.hand, table.discard, table.in_play) == (["Apprentice"] * 5, ["Militia", "Mystic"], ["Shadow Star"])
    assert (table.gains, table.game.turn.seat) == ((0, 0, 0), 1)


def test_the_discard_is_shuffled_only_when_a_card_must_be_drawn():
    table = Table(hand=["Arha Initiate"] * 3, deck=["Mystic"], discard=["Militia"]).play("Arha Initiate")
    assert (table.deck, table.discard) == ([], ["Militia"])
    # Played heroes are not shuffled in, so the third draws nothing.
    assert table.play("Arha Initiate", "Arha Initiate").hand == ["Militia", "Mystic"]


def test_large_piles_move_whole():
    table = Table(hand=["Mystic"] * 20 + ["Militia"] * 20, deck=["Apprentice"] * 33, changes=["rules.hand_size=33"])
    table.end_turn()
    assert (table.hand, table.discard) == (["Apprentice"] * 33, ["Militia"] * 20 + ["Mystic"] * 20)


def test_the_void_becomes_the_center_deck_when_that_is_empty():
    table = Table(row=["Wolf Shaman"], center=[], void=["Mephit", "Mephit"], runes=3).take("Wolf Shaman")
    assert (table.row[0], table.cards_of(table.game.center), table.void) == ("Mephit", ["Mephit"], [])


def test_with_no_center_deck_and_no_void_a_slot_stays_empty():
    table = Table(row=["Wolf Shaman"], center=[], runes=200).take("Wolf Shaman")
    assert table.row[0] is None
    assert Move(Do.TAKE.value, 0) not in table.legal_moves()


def test_a_supply_pile_runs_out():
    table = Table(runes=9, changes=["Mystic.copies=2"]).take("Mystic", "Mystic")
    assert not table.can_take("Mystic")


def test_banished_basic_cards_never_enter_the_void():
    table = Table(hand=["Void Initiate"] * 3, discard=["Apprentice", "Mystic", "Landtalker"])
    for name in ("Apprentice", "Mystic", "Landtalker"):
        table.play("Void Initiate").pick(name)
    assert (table.void, table.stock("Mystic"), table.game.players[0].printed_honor) == (["Landtalker"], 31, 3)


@pytest.mark.parametrize("returns", [True, False])
def test_switch_for_whether_a_banished_mystic_reopens_its_pile(returns):
    changes = ["Mystic.copies=1", f"rules.banished_supply_returns={returns}"]
    table = Table(hand=["Void Initiate"], runes=6, changes=changes).take("Mystic")
    assert table.play("Void Initiate").pick("Mystic").can_take("Mystic") == returns


def test_the_round_is_finished_and_late_honor_counts_in_full():
    table = Table(power=4, pool=1, others=[{}, {"hand": ["Flytrap Witch"]}]).take("Cultist", "Cultist")
    assert table.end_turn(2).play("Flytrap Witch").end_turn().asks == Ask.GAME_OVER
    assert [(player.tokens, player.turns) for player in table.game.players[:3]] == [(2, 1), (0, 1), (2, 1)]


def test_the_game_ends_at_once_after_the_last_seat_empties_the_pool():
    table = Table(pool=2, others=[{"hand": ["Flytrap Witch"]}]).end_turn().play("Flytrap Witch")
    assert table.end_turn().asks == Ask.GAME_OVER


def test_the_game_goes_on_while_the_pool_holds_one():
    assert Table(pool=2, power=2).take("Cultist").end_turn(2).asks == Ask.ACTION


def test_the_last_seat_takes_an_extra_turn_in_the_last_round():
    table = Table(pool=0, others=[{"play": [TABLET]}]).end_turn().use(TABLET).end_turn()
    assert (table.asks, table.game.turn.seat, table.end_turn().asks) == (Ask.ACTION, 1, Ask.GAME_OVER)


@pytest.mark.parametrize(("stack", "seats"), [(False, [0, 1, 0]), (True, [0, 0, 1])])
def test_switch_for_two_extra_turns_earned_at_once(stack, seats):
    table = Table(play=[TABLET] * 2, changes=[f"rules.extra_turns_stack={stack}"]).use(TABLET).use(TABLET)
    assert [table.end_turn().game.turn.seat for _ in range(3)] == seats


def test_score_is_tokens_and_every_owned_card_and_a_tie_goes_to_the_later_seat():
    mine = {"hand": ["Mystic"], "deck": ["Landtalker"], "discard": ["Demon Slayer"], "play": ["Shadow Star"]}
    table = Table(**mine, power=2, others=[{"deck": [FILLER]}, {"deck": ["Muramasa"]}])
    assert winners(table.game, table.data) == 1 << 1  # 1 + 3 + 2 + 2 against 8
    assert winners(table.take("Cultist").game, table.data) == 1 << 0


def test_playing_all_equals_playing_one_by_one():
    def arranged():
        hand = ["Mystic", "Wolf Shaman", "Militia", "Lifebound Initiate", "Shadow Star", "Void Initiate"]
        return Table(hand=hand, play=["Muramasa", "Yggdrasil Staff", "The All-Seeing Eye"], deck=["Mystic"], runes=4)

    at_once = arranged().answer(Move(Do.PLAY_ALL.value, 0))
    singly = arranged().play("Mystic", "Militia", "Lifebound Initiate").use("Muramasa").use("Yggdrasil Staff")
    assert at_once.gains == singly.gains == (7, 5, 1)
    assert (at_once.hand, at_once.played) == (singly.hand, singly.played)
    assert at_once.legal_moves() == singly.legal_moves()


def test_playing_all_leaves_out_a_hero_that_would_trigger_something():
    table = Table(hand=["Landtalker", "Mystic"], play=["Snapdragon"]).answer(Move(Do.PLAY_ALL.value, 0))
    assert table.hand == ["Landtalker"]


def test_a_turn_is_capped_after_its_last_allowed_action():
    table = Table(power=99, changes=["rules.max_actions=3"]).take("Cultist", "Cultist", "Cultist")
    assert table.asks == Ask.ACTION
    assert (table.take("Cultist").asks, table.game.capped) == (Ask.GAME_OVER, Cap.ACTIONS)


@pytest.mark.parametrize(
    ("change", "cap"),
    [
        ("Apprentice.effect=gain 1 rune; move this to hand", "actions"),
        ("Cultist.cost=0", "actions"),
        ("Apprentice.effect=take an extra turn", "turns"),
        ("rules.honor_per_player=9999", "turns"),
    ],
)
def test_endless_games_are_capped_and_have_no_winner(change, cap):
    players = play(load(changes=[change]), 5)["players"]
    assert (set(players["cap"]), players["capped"].all(), players["win"].sum()) == ({cap}, True, 0)


@pytest.mark.parametrize(("kind", "pool"), [("hero", 30), ("construct", 9999)])
def test_a_game_that_outgrows_the_kernel_is_capped(kind, pool):
    effect = "once per turn: gain 1 rune" if kind == "construct" else ""
    cards = [card("Trinket", effect, kind, cost=0, honor=1, copies=9999 if kind == "hero" else 100, pile="supply")]
    players = play(load(cards, changes=["rules.max_actions=1000", f"rules.honor_per_player={pool}"]), 3)["players"]
    assert set(players["cap"]) == {"capacity"}
