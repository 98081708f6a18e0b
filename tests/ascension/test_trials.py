"""What the bot does with cards that its appraisal does not understand."""

import polars as pl
import pytest

from simcore.games.ascension.arena import Arena
from simcore.games.ascension.bots import measuring
from simcore.games.ascension.bots.appraising.understanding import unvalued_cards
from simcore.games.ascension.bots.measuring import measured_worths
from simcore.games.ascension.bots.policy_files import default_weights
from simcore.games.ascension.rules.codes import Ask, Resource
from simcore.games.ascension.rules.forks import fork
from simcore.games.ascension.rules.state import Game
from simcore.kernel.records import blanks
from tests.ascension.table import ALL_TWELVE, PASS, Dealt, Table, card, load
from tests.ascension.test_policies import BOUGHT, STARTERS
from tests.stored import play

THRONE = card("Throne", "once per turn, pay 6 runes: win the game", "construct", honor=1)
SWAP = "activate, pay 1 rune: gain 1 power; activate, pay 1 power: gain 1 rune"
DOUBLER = "once per turn, pay 4 runes: gain power equal to unspent power"


def turn_with(effect, kind="construct", policies="tuned", **table):
    table["hand" if kind == "hero" else "play"] = ["New", *table.get("hand" if kind == "hero" else "play", [])]
    return Table(cards=[card("New", effect, kind)], policies=policies, **table).let_bot_finish_turn()


@pytest.mark.parametrize("policy", ["tuned", "heuristic", "greedy", "void"])
def test_a_win_comes_before_any_purchase(policy):
    table = Table(cards=[THRONE], play=["Throne"], hand=["Landtalker"] * 2, row=["Landtalker"], policies=policy)
    while table.asks == Ask.ACTION:
        table.let_bot()
    assert (table.asks, table.game.victor, table.discard) == (Ask.GAME_OVER, 0, [])


def test_a_win_that_a_reward_brings_within_reach_is_taken():
    table = Table(cards=[THRONE], play=["Throne"], row=["Wind Tyrant"], runes=3, power=5, policies="tuned")
    assert table.let_bot(2).game.victor == 0


def test_a_monster_is_defeated_only_while_its_reward_is_a_benefit():
    def defeated(constructs):
        reward = "if you control 2 constructs: win the game; otherwise: each opponent: gain 9 honor"
        cards, play = [card("Dragon", reward, "monster")], ["Hedron Link Device"] * constructs
        return Table(cards=cards, row=["Dragon"], power=3, play=play, policies="tuned").let_bot().void

    assert (defeated(1), defeated(2)) == ([], ["Dragon"])


def test_an_exchange_is_used_as_often_as_it_takes_and_no_more():
    table = turn_with(SWAP, runes=6, row=["Sea Tyrant"], pool=9, changes=["Mystic.copies=0", "Heavy Infantry.copies=0"])
    assert (table.void, table.gains) == (["Sea Tyrant"], (1, 0, 5))


@pytest.mark.parametrize(
    "effect",
    [SWAP, "activate, discard 1: draw 1", "activate: shuffle deck", "activate: may banish 1 card from discard"],
)
def test_a_loop_that_gains_nothing_is_left(effect):
    games = play(load([card("Rod", effect, "construct", cost=1, honor=2, copies=8)], policies="tuned"), 100)
    assert len(games["events"].filter(card="Rod", action="acquire")) > 100
    assert not games["players"]["capped"].any()


def test_what_counts_unspent_power_waits_for_the_hand_and_comes_before_the_fights():
    table = turn_with(
        DOUBLER, runes=4, power=1, hand=["Emri, One with the Void"], row=["Sea Tyrant"] * 2, pool=20, deck=STARTERS * 2
    )
    assert table.void == ["Sea Tyrant"] * 2


def test_nothing_is_paid_for_nothing_in_whole_games():
    setup = load([card("Rod", DOUBLER, "construct", honor=2, copies=10)], policies="tuned")
    engine = setup.game.engine(setup.data, setup.policies)
    uses = [line for index in range(150) for line in engine.narrate(0, index).lines if "uses Rod" in line]
    assert len(uses) > 50
    assert [line for line in uses if "+0 power" in line] == []


def test_a_hero_that_counts_the_turns_defeats_is_played_after_them():
    assert turn_with("gain 3 honor per monster you defeated this turn", "hero", power=4).honor == 2 + 2 * 3


@pytest.mark.parametrize(("gain", "in_play"), [(1, ["Muramasa"]), (40, [])])
def test_a_hero_that_does_harm_is_played_only_if_it_does_more_good(gain, in_play):
    assert turn_with(f"destroy all constructs; gain {gain} honor", "hero", play=["Muramasa"]).in_play == in_play


def test_a_construct_that_only_does_harm_stays_in_hand():
    cards = [card("Burden", "at start of turn: discard 2", "construct")]
    assert Table(cards=cards, hand=["Burden"], deck=BOUGHT, policies="tuned").let_bot_finish_turn().in_play == []


def test_a_pick_is_judged_by_what_is_made_of_it():
    effect = "discard 1; gain honor equal to its cost"
    assert turn_with(effect, "hero", hand=["Apprentice", "Landtalker"], pool=9, deck=BOUGHT).honor == 6


def test_a_card_put_on_the_deck_is_known_until_a_shuffle():
    cards = [card("Lens", "once per turn, pay 1 rune: reveal top of deck; gain honor equal to its honor", "construct")]
    cards.append(card("Stack", "move 1 card from discard to top of deck"))
    table = Table(cards=cards, play=["Lens"], hand=["Stack"], discard=["Hedron Cannon"], deck=STARTERS * 9, runes=1)
    assert table.let_bot_finish_turn().honor == 8


def test_a_fork_goes_on_as_its_game_does():
    """Its record is first filled with another game, so that anything left uncopied would show."""
    setup = load(sets=ALL_TWELVE, players=3, policies="random")
    original, other = Dealt(setup, index=0), Dealt(setup, index=1)
    copy, forks = Dealt(setup, packed=(original.data, original.policies)), 0
    copy.game = blanks(Game, 1)[0]

    def go_on(dealt, moves):
        made = []
        while len(made) < moves and dealt.asks != Ask.GAME_OVER:
            made.append(PASS if dealt.asks == Ask.NEXT_TURN else dealt.bots_move())
            dealt.answer(made[-1])
        return made, dealt.census(), dealt.game.pool

    while original.asks != Ask.GAME_OVER:
        go_on(other, 20)
        fork(copy.game, other.game, other.data)
        fork(copy.game, original.game, original.data)
        assert go_on(copy, 30) == go_on(original, 30)
        forks += 1
    assert forks > 10


@pytest.mark.parametrize(
    ("effect", "kind"),
    [(THRONE.effect, "construct"), (SWAP, "construct"), (DOUBLER, "construct"), ("add a slot", "hero")],
)
def test_no_action_is_worth_zero_in_silence(effect, kind):
    data = load([card("New", effect, kind)]).data
    assert [each.name for each in unvalued_cards(data, default_weights())] == ["New"]


def test_a_card_is_bought_for_what_it_was_measured_to_be_worth():
    cards = [THRONE.model_copy(update={"copies": 3}), card("Stool", "add 1 honor to the pool", honor=1, copies=3)]
    picks = play(load(cards, policies="tuned"), 300)["picks"].with_columns(rate=pl.col("picks") / pl.col("chances"))
    assert picks.filter(card="Throne")["rate"].item() > 0.5 > picks.filter(card="Stool")["rate"].item()


def test_a_measured_worth_is_what_arithmetic_gives():
    """In a game's last stage a monster that gives 9 honor is worth about that, whatever else it says."""
    data = load([card("Ogre", "gain 9 honor; add a slot", "monster")], changes="rules.row_size=0").data
    assert measured_worths(data, 2, Arena)["Ogre"].worths[-1] == pytest.approx(9, abs=1.5)


def test_the_owner_of_a_card_builds_towards_it_only_if_that_pays():
    cards = [THRONE, card("Rod", "once per turn, pay 6 runes: add a slot", "construct")]
    worths = measured_worths(load(cards).data, 2, Arena)
    assert (worths["Throne"].aim, worths["Rod"].aim) == (Resource.RUNES, None)


def test_a_measurement_is_kept_and_does_not_depend_on_a_typed_cost(monkeypatch):
    def worths(cost):
        measuring._kept_or_measured.cache_clear()
        measuring.measured_worths.cache_clear()
        return measured_worths(load([THRONE.model_copy(update={"cost": cost, "copies": 2})]).data, 2, Arena)

    first = worths(1)
    monkeypatch.setattr(Arena, "gifts", lambda *_: pytest.fail("measured again"))
    assert worths(9) == first


def test_a_damaged_measurement_is_made_again(monkeypatch, tmp_path):
    monkeypatch.setattr(measuring, "cache_folder", lambda _: tmp_path)
    data, found = load([THRONE]).data, []
    for _ in range(2):
        measuring._kept_or_measured.cache_clear()
        measuring.measured_worths.cache_clear()
        found.append(measured_worths(data, 2, Arena))
        (kept,) = tmp_path.iterdir()
        kept.write_text(kept.read_text()[:9])
    assert found[0] == found[1]
