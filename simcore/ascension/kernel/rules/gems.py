"""Soul gems, which pass through a hand and are never owned."""

from simcore.ascension.kernel.codes import NO_CARD, Kind, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.journal import note_extra
from simcore.ascension.kernel.rules.piles import discard_aside, draw_aside
from simcore.ascension.kernel.state import Game
from simcore.kernel.jit import kernel
from simcore.kernel.piles import push, remove


@kernel
def gain_gems(game: Game, seat: int, count: int) -> bool:
    for _ in range(count):
        gem = draw_aside(game.gems, game.chance)
        if gem == NO_CARD:
            return False
        game.turn.gems = True
        push(game.players[seat].piles[Zone.HAND], gem)
        note_extra(game, Verb.SOUL_GEM, seat, gem, 0)
    return True


@kernel
def lose_gems(game: Game, data: GameData) -> None:
    """Used or not, they go to their own discard pile as the turn ends."""
    game.turn.gems = False
    for zone in (Zone.HAND, Zone.PLAYED):
        pile = game.players[game.turn.seat].piles[zone]
        for position in range(pile.size - 1, -1, -1):
            if data.cards[pile.cards[position]].kind == Kind.SOUL_GEM:
                discard_aside(game.gems, remove(pile, position))
