"""The running totals of what each player owns."""

from simcore.ascension.kernel.codes import DRAWS, ENERGY_GROUP, TRAITS, Cap, Home
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_OWNED
from simcore.ascension.kernel.state import Game, Player
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel, rare


@inline
def own(game: Game, data: GameData, seat: int, card: int, change: int) -> None:
    """Count a card into a player's deck (1) or out of it (-1)."""
    player, printed = game.players[seat], data.cards[card]
    if data.reckoning_count:
        reckon(data, player, card, change)
    player.owned += change
    player.copies[card] += change
    player.census[printed.trait] += change
    player.census[TRAITS + printed.kind] += change
    player.census[ENERGY_GROUP] += printed.energy * change
    player.counting[printed.counts] += change
    for part in range(DRAWS + 1):
        player.yields[part] += printed.yields[part] * change
    player.printed_by_trait[printed.trait] += printed.honor * change
    player.printed_honor += printed.honor * change
    player.starters += change * int(printed.home == Home.STARTER)
    if player.owned == MAX_OWNED:
        game.capped = Cap.CAPACITY


@kernel
def own_apart(game: Game, data: GameData, seat: int, card: int, change: int) -> None:
    """The same, compiled once for all the places that are off the hot path."""
    own(game, data, seat, card, change)


@rare
def reckon(data: GameData, player: Player, card: int, change: int) -> None:
    """Before a card is counted in or out, adjust the honor of the cards whose worth depends on the deck."""
    for index in range(data.reckoning_count):
        reckoning = data.reckonings[index]
        copies, counted, traits = player.copies[reckoning.card], 0, reckoning.traits
        if copies or card == reckoning.card:
            while traits:
                counted += player.census[lowest_bit(traits)]
                traits &= traits - 1
            counted_after = counted + change * int(data.cards[card].traits & reckoning.traits != 0)
            honor = reckoning.amount * (
                (copies + change * int(card == reckoning.card)) * counted_after - copies * counted
            )
            player.printed_honor += honor
            player.printed_by_trait[data.cards[reckoning.card].trait] += honor
