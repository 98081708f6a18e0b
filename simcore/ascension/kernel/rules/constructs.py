"""Cards entering and leaving play."""

from simcore.ascension.kernel.codes import Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.force import enforce, withdraw
from simcore.ascension.kernel.rules.journal import trace_move
from simcore.ascension.kernel.rules.piles import unshelve
from simcore.ascension.kernel.state import Game, Source
from simcore.kernel.jit import kernel
from simcore.kernel.piles import push, remove


@kernel
def put_in_play(game: Game, source: Source) -> None:
    player = game.players[source.seat]
    player.instances[player.piles[Zone.PLAY].size] = source.instance
    push(player.piles[Zone.PLAY], source.card)


@kernel
def enter_play(game: Game, data: GameData, source: Source) -> None:
    """With its abilities."""
    card = data.cards[source.card]
    put_in_play(game, source)
    enforce(game, data, source, card.first_ability, card.abilities)


@kernel
def leave_play(game: Game, data: GameData, seat: int, position: int) -> int:
    """The cards under it go to the discard pile."""
    player = game.players[seat]
    instance = player.instances[position]
    card = remove(player.piles[Zone.PLAY], position)
    player.instances[position] = player.instances[player.piles[Zone.PLAY].size]
    withdraw(game, data, player, instance)
    for under in range(player.tucked.size - 1, -1, -1):
        if player.tucked.instances[under] == instance:
            trace_move(game, seat, player.tucked.cards[under], Zone.UNDER, Zone.DISCARD)
            push(player.piles[Zone.DISCARD], unshelve(player.tucked, under))
    return card
