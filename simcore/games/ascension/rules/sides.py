"""Who plays against whom, and who wins. A side is a player, two partners who sit opposite, or Samael."""

from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.state import NO_SIDE, Game, Player
from simcore.kernel.jit import inline, kernel


@inline
def opposed(data: GameData, seat: int, other: int) -> bool:
    return other != seat and abs(other - seat) != data.sides


@inline
def side_of(data: GameData, seat: int) -> int:
    return seat - data.sides if seat >= data.sides else seat


@inline
def partner_of(data: GameData, seat: int) -> int:
    return (seat + data.sides) % data.players


@inline
def score(player: Player) -> int:
    return player.tokens + player.printed_honor


@inline
def side_score(game: Game, data: GameData, side: int) -> int:
    return score(game.players[side]) + (score(game.players[side + data.sides]) if data.teams else 0)


@kernel
def lead(game: Game, data: GameData, seat: int) -> int:
    """The honor of a player's side less that of the best of the others."""
    own, best = side_of(data, seat), -(1 << 60)
    for side in range(data.sides):
        best = max(best, side_score(game, data, side)) if side != own else best
    return side_score(game, data, own) - best


@kernel
def winner(game: Game, data: GameData) -> int:
    """The side with the most honor, unless a card has ended the game. A tie goes to the latest in turn order."""
    if game.victor != NO_SIDE:
        return game.victor
    best, margin = 0, int(data.solo and not data.samael_wins_ties)
    for side in range(1, data.sides):
        if side_score(game, data, side) >= side_score(game, data, best) + margin:
            best = side
    return best


@inline
def wins(game: Game, data: GameData, seat: int) -> bool:
    return winner(game, data) == side_of(data, seat)


@kernel
def margin(game: Game, data: GameData, seat: int) -> int:
    """The lead, as a measure of how a game went. A win by a card's effect counts as a player's share of the pool."""
    ahead, share = lead(game, data, seat), data.honor_pool // data.players
    if game.victor == NO_SIDE:
        return ahead
    return max(ahead, share) if wins(game, data, seat) else min(ahead, -share)
