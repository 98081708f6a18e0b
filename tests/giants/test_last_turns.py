"""A race's last turn passes up no sure point for nothing."""

import numpy as np
import pytest

from simcore.games.giants.rules.codes import NOTHING, Command, Phase, Verb
from simcore.games.giants.rules.legal import options
from simcore.games.giants.rules.machine import advance, answer
from simcore.games.giants.rules.state import Answer
from tests.giants.board import Board, Dealt, load

LUCKS = 12  # other dice and shuffles, under all of which a point must come to count as sure


def members(mask):
    return [member for member in range(63) if mask >> member & 1]


def points_after(dealt, claim, command, luck):
    """By the rules alone, on a copy: it pays all that it may, uses its leader's ability, and passes otherwise."""
    dealt.copies[1] = dealt.game
    game, data = dealt.copies[1], dealt.data
    for stream in (game.dice, *game.shuffles):
        stream.position = np.random.default_rng(luck).integers(1 << 63)
    while game.phase < Phase.NEXT_TURN:
        if game.phase == Phase.COMMAND and command not in members(options(game, data)):
            break
        paying = members(options(game, data))[0] if game.phase == Phase.PAY else NOTHING
        answer(game, data, Answer({Phase.CLAIM: claim, Phase.COMMAND: int(command)}.get(game.phase, paying), 0, 0))
        advance(game, data)
    return game.players[game.turn.race].points


def beats(dealt, points):
    """Whether some claim and some command are sure to end the turn with more points than these."""
    claims = [NOTHING, *(members(options(dealt.game, dealt.data)) if dealt.phase == Phase.CLAIM else [])]
    ways = ((claim, command) for claim in claims for command in (Command.LEADER, Command.UNIQUE))
    return any(all(points_after(dealt, *way, luck) > points for luck in range(LUCKS)) for way in ways)


def wasted_last_turns(setup, games):
    """Those that scored less than was sure, and did not fight for more. Also how many last turns there were."""
    wasted, turns, dealt = [], 0, Dealt(setup)
    for index in games:
        dealt.deal(index)
        while dealt.phase != Phase.GAME_OVER:
            last = (
                dealt.let_bot_finish_turn().phase == Phase.NEXT_TURN
                and dealt.give().game.round == dealt.game.last_round
            )
            if last:
                start, game = np.asarray(dealt.game).copy(), dealt.game
                entries = dealt.let_bot_finish_turn().game.journal.entries[: game.journal.size]
                fought, points = Verb.BATTLE in entries["verb"], game.players[game.turn.race].points
                end, dealt.copies[0], turns = np.asarray(game).copy(), start, turns + 1
                wasted += [(index, dealt.decider)] * (not fought and beats(dealt, points))
                dealt.copies[0] = end
    return wasted, turns


@pytest.mark.parametrize("players", [4, 6])
def test_no_last_turn_is_wasted(players):
    assert wasted_last_turns(load(players=players, policies="tuned"), range(100)) == ([], 100 * players)


def test_the_same_count_finds_wasted_turns_at_random():
    assert wasted_last_turns(load(players=4, policies="random", changes=SHORT), range(10))[0]


SHORT = ["players.4.pool_1=5", "players.4.pool_2=5"]


def last_turn(race, **board):
    board = Board(race, policies="tuned", **board).begin()
    board.game.last_round = board.game.round
    return board.let_bot_finish_turn()


def test_it_completes_its_story_and_does_not_bring_back_its_leader():
    needed = load().data.components.races["stone"].story_goal.tokens
    assert last_turn("stone", giants={"Deadstone Cleft": ("stone", "regular")}, story=needed - 1).points("stone") == 4


def test_with_no_point_to_be_had_it_draws_the_cards_that_break_a_tie():
    assert last_turn("stone").player("stone").plays[Command.PLUNDER] == 1
