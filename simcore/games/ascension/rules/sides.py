"""Who plays against whom, and who wins. A side is a player, two partners who sit opposite, or Samael."""

from simcore.games.ascension.rules.codes import TieBreak
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.instructions import Audience
from simcore.games.ascension.rules.state import NO_SIDE, Frame, Game, Player
from simcore.kernel.bits import count_bits, has
from simcore.kernel.jit import inline, kernel, rare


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
def winners(game: Game, data: GameData) -> int:
    """The set of sides that have won: by a card's effect, or else by the most honor and the tie-break."""
    if game.victor != NO_SIDE:
        return 1 << game.victor
    best, tied = 0, 1
    for side in range(1, data.sides):
        ahead = side_score(game, data, side) - side_score(game, data, best) or breaks_tie(game, data, side, best)
        if ahead >= 0:
            best, tied = side, 1 << side | tied * (ahead == 0 and data.tie_break == TieBreak.SHARED)
    return tied


@rare
def breaks_tie(game: Game, data: GameData, side: int, earlier: int) -> int:
    """Above 0 if a side beats an earlier one that has as much honor, and below 0 if it loses."""
    if data.solo:
        return 1 if data.samael_wins_ties else -1
    if data.tie_break == TieBreak.EARLIER_SEAT:
        return -1
    ahead = 0
    for offset in range(0, data.players, data.sides):
        ahead += merit(data, game.players[side + offset]) - merit(data, game.players[earlier + offset])
    return ahead


@inline
def merit(data: GameData, player: Player) -> int:
    if data.tie_break == TieBreak.FEWEST_CARDS or data.tie_break == TieBreak.MOST_CARDS:
        return player.owned if data.tie_break == TieBreak.MOST_CARDS else -player.owned
    if data.tie_break == TieBreak.MOST_TOKENS:
        return player.tokens
    return player.printed_honor * (data.tie_break == TieBreak.MOST_PRINTED)


@inline
def wins(game: Game, data: GameData, seat: int) -> bool:
    """Without sharing the win with another side."""
    return winners(game, data) == 1 << side_of(data, seat)


@inline
def win_share(game: Game, data: GameData, seat: int) -> float:
    sides = winners(game, data)
    return has(sides, side_of(data, seat)) / count_bits(sides)


@inline
def concerned(game: Game, data: GameData, frame: Frame, audience: int, seat: int) -> bool:
    """Whether a seat is among the audience of an effect."""
    if audience == Audience.OPPONENTS or audience == Audience.ONE:
        return opposed(data, frame.seat, seat)
    if audience == Audience.ACTIVE or audience == Audience.CHOSEN:
        return seat == (game.turn.seat if audience == Audience.ACTIVE else frame.chosen)
    if audience == Audience.LEFT or audience == Audience.RIGHT:
        return seat == (frame.seat + (1 if audience == Audience.LEFT else -1)) % data.players != frame.seat
    return audience == Audience.EVERYONE or (seat == frame.seat) == (audience == Audience.OWN)


@kernel
def margin(game: Game, data: GameData, seat: int) -> int:
    """The lead, as a measure of how a game went. A win by a card's effect counts as a player's share of the pool."""
    ahead, share = lead(game, data, seat), data.honor_pool // data.players
    if game.victor == NO_SIDE:
        return ahead
    return max(ahead, share) if wins(game, data, seat) else min(ahead, -share)
