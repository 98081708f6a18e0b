"""The order of turns, and rounds."""

from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.state import Game
from simcore.kernel.jit import inline


@inline
def place_of(game: Game, data: GameData, seat: int) -> int:
    """In this round's order, from 0."""
    return data.players - 1 - seat if game.turn.backwards else seat


@inline
def moves_last(game: Game, data: GameData) -> bool:
    """Whether the active player is the last of this round."""
    return place_of(game, data, game.turn.seat) == data.players - 1


@inline
def still_to_move(game: Game, seat: int) -> bool:
    return seat < game.turn.seat if game.turn.backwards else seat > game.turn.seat


@inline
def round_over(game: Game, data: GameData) -> bool:
    """Between turns: has the last seat played, extra turns included?"""
    return moves_last(game, data) and game.turn.extra_turns == 0


@inline
def next_seat(game: Game, data: GameData) -> int:
    if game.turn.extra_turns or game.turn.number == 0 or (data.snake and moves_last(game, data)):
        return game.turn.seat
    return next_rival(game, data)


@inline
def next_rival(game: Game, data: GameData) -> int:
    """The next other player to move."""
    step = -1 if game.turn.backwards else 1
    if moves_last(game, data):
        return max(game.turn.seat - step, 0) if data.snake else 0
    return game.turn.seat + step


@inline
def pool_in_round(data: GameData, number: int) -> int:
    """In a game of so many rounds, the pool stands for the rounds that are left after this one."""
    return (data.honor_pool * (data.rounds - number) + data.rounds - 1) // data.rounds
