"""Ordning Points, the two pools, and who is ahead."""

from simcore.games.giants.rules.cards import count_cards
from simcore.games.giants.rules.codes import Verb
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.state import Game, note
from simcore.kernel.bits import count_bits
from simcore.kernel.jit import kernel

TIE_BREAK_BITS = 16


@kernel
def award(game: Game, data: GameData, race: int, points: int, source: int) -> None:
    """An award is paid in full whatever the pools hold, and the phase changes at once."""
    if points == 0:
        return
    game.players[race].points += points
    game.players[race].points_by_source[source] += points
    note(game, Verb.POINTS, race, source, points)
    if game.pool_1:
        rest = points - game.pool_1
        game.pool_1 = max(-rest, 0)
        if game.pool_1:
            return
        note(game, Verb.FINAL_ORDNING, race, 0, 0)
        points = rest if data.awards_spill_over else 0
    game.pool_2 = max(game.pool_2 - points, 0)
    if game.pool_2 == 0 and game.last_round == 0:
        # The round is finished and one more is played. A switch says whether the last seat's own turn finishes it.
        another = game.turn.seat == data.players - 1 and not data.last_seat_ends_round
        game.last_round = game.round + 1 + int(another)
        note(game, Verb.ENDGAME, race, 0, game.last_round)


@kernel
def standing(game: Game, data: GameData, race: int) -> int:
    """Higher is better: Ordning Points, then Resource Cards, then regions held."""
    player = game.players[race]
    points_and_cards = player.points << TIE_BREAK_BITS | count_cards(player, data.resources)
    return points_and_cards << TIE_BREAK_BITS | count_bits(player.regions)
