"""What must hold at every moment of any game."""

from collections import Counter

import polars as pl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from simcore.games.ascension.rules.codes import Ask, Do, Verb
from tests.ascension.table import PASS, PILES, Dealt, card, load
from tests.stored import play


def check_whole_game(dealt, every=1):
    """Play by the bots' moves, which must be legal. Cards and honor are conserved throughout."""
    game, data, by_name = dealt.game, dealt.setup.data, {card.name: card for card in dealt.setup.data.cards}
    starters = {card.name for card in data.pile("starter")}
    box = Counter(
        {card.name: card.copies * (dealt.data.players if card.name in starters else 1) for card in data.cards}
    )
    gone, moves = Counter(), 0
    while dealt.asks != Ask.GAME_OVER:
        if dealt.asks == Ask.NEXT_TURN:
            gone += banished_this_turn(dealt, starters)
            dealt.answer(PASS)
            continue
        move = dealt.bots_move()
        assert move.do == Do.PLAY_ALL or (PASS if move.do == Do.PASS else move) in dealt.legal_moves()
        dealt.answer(move)
        moves += 1
        if moves % every and dealt.asks != Ask.GAME_OVER:
            continue
        assert dealt.census() + gone + banished_this_turn(dealt, starters) == +box
        players = game.players[: dealt.data.players]
        assert game.pool + sum(player.tokens for player in players) == data.rules.honor_pool(len(players))
        assert min(game.turn.funds) >= 0
        for seat, player in enumerate(players):
            owned = [name for zone in PILES.values() for name in dealt.pile(zone, seat)]
            assert (player.owned, player.printed_honor) == (len(owned), sum(by_name[name].honor for name in owned))


def banished_this_turn(dealt, names):
    entries = dealt.game.journal.entries[: dealt.game.journal.size]
    banished = (dealt.names[card] for card in entries["card"][entries["verb"] == Verb.BANISH])
    return Counter(name for name in banished if name in names)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_cards_and_honor_are_conserved_under_random_play(players):
    for index in range(4):
        check_whole_game(Dealt(load(players=players, policies="random"), index=index), every=3)


def test_the_other_policies_make_legal_moves():
    for index in range(3):
        check_whole_game(Dealt(load(policies=["heuristic", "greedy", "rush"]), index=index), every=20)


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_log_tables_agree_with_each_other(players, policy):
    setup = load(players=players, policies=policy)
    tables = play(setup, 2000)
    seats, events = tables["players"], tables["events"]
    honor = events["card"].cast(str).replace_strict({card.name: card.honor for card in setup.data.cards})
    sign = events["action"].cast(str).replace_strict({"acquire": 1, "steal": 1, "banish": -1, "lose": -1}, default=0)
    printed = events.with_columns(printed=honor * sign).group_by("game", "seat").agg(pl.col("printed").sum())
    last_round = tables["rounds"].group_by("game", "seat").agg(final=pl.col("score").last(), logged=pl.len())
    seats = seats.join(printed, on=["game", "seat"]).join(last_round, on=["game", "seat"])
    tokens = pl.sum_horizontal("^tokens_.*$")
    checks = seats.select(
        by_source=pl.col("score") == tokens + pl.sum_horizontal("^printed_.*$"),
        by_faction=pl.col("score") == pl.sum_horizontal("^honor_.*$"),
        by_events=pl.col("printed") == pl.sum_horizontal("^printed_.*$"),
        by_round=(pl.col("score") == pl.col("final")) & (pl.col("rounds") == pl.col("logged")),
        pool_emptied=tokens.sum().over("game") >= 30 * players,
        one_winner=pl.col("win").sum().over("game") == 1,
        best_wins=(pl.col("win") == 0) | (pl.col("score") == pl.col("score").max().over("game")),
        equal_turns=pl.col("turns") >= pl.col("rounds"),
    )
    assert len(checks) == 2000 * players
    assert [name for name in checks.columns if not checks[name].all()] == []


def test_random_play_takes_every_card():
    setup = load(policies="random")
    taken = play(setup, 5000)["events"].filter(pl.col("action").is_in(["acquire", "defeat"]))
    assert set(taken["card"]) == {card.name for card in setup.data.cards if card.pile != "starter"}


ACTIONS = st.sampled_from(
    [
        "gain 2 runes",
        "gain 2 power",
        "gain 1 honor per card in hand",
        "gain 2 runes for constructs",
        "draw 2",
        "discard 1",
        "discard all but 2",
        "may (pay 1 rune; draw 1)",
        "banish 1 card from hand or discard or played cards",
        "banish 2 cards from center row",
        "destroy 1 construct",
        "banish this",
        "destroy this",
        "move this to top of deck",
        "move it to hand",
        "move 1 construct from hand or discard into play",
        "move 1 card from play or discard to hand",
        "acquire 1 construct into play",
        "acquire 2 heroes to hand",
        "acquire or defeat 1 card",
        "copy 1 hero from center row or played cards",
        "steal 2 cards from each opponent",
        "next card you acquire costs 2 less",
    ]
)
CLAUSES = st.recursive(
    ACTIONS,
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            [
                "({}; {})",
                "may {}",
                "({}; if you did: {})",
                "(if you control a construct: {}; otherwise: {})",
                "(choose: {} / {})",
                "(each opponent: {})",
            ]
        ),
        inner,
        inner,
    ),
    max_leaves=4,
)
HEADINGS = st.sampled_from(
    [
        "once per turn",
        "activate, discard 1",
        "when you play a card",
        "when you acquire a card",
        "when you defeat a card",
    ]
)


@settings(max_examples=40)
@given(CLAUSES, CLAUSES, HEADINGS, CLAUSES)
def test_designers_cards_conserve_cards_and_honor(on_play, reward, heading, ability):
    try:
        cards = [
            card("New hero", on_play, honor=1, cost=1, copies=20),
            card("New monster", reward, "monster", cost=1, copies=20),
            card("New construct", f"{heading}: {ability}", "construct", honor=1, cost=1, copies=20),
        ]
    except ValidationError:
        assume(False)
    setup = load(cards, policies=["random", "heuristic"], changes=["rules.max_turns=8", "rules.max_actions=60"])
    check_whole_game(Dealt(setup), every=15)
    assert len(play(setup, 100)["players"]) == 200
