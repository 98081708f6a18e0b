"""The running totals of what each player owns."""

from simcore.ascension.kernel.codes import DRAWS, ENERGY_GROUP, SEVERAL, TRAITS, Cap, Home
from simcore.ascension.kernel.data import Card, GameData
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
    if printed.faction == SEVERAL:
        count_further_factions(player, printed, change)
    add_printed(player, printed, printed.honor * change)
    player.starters += change * int(printed.home == Home.STARTER)
    if player.owned == MAX_OWNED:
        game.capped = Cap.CAPACITY


@inline
def add_printed(player: Player, printed: Card, honor: int) -> None:
    player.printed_honor += honor
    player.printed_by_kind[printed.kind] += honor
    player.honor_by_faction[printed.faction] += honor


@rare
def count_further_factions(player: Player, printed: Card, change: int) -> None:
    traits = printed.traits & ~(1 << printed.trait)
    while traits:
        player.census[lowest_bit(traits)] += change
        traits &= traits - 1


@kernel
def own_apart(game: Game, data: GameData, seat: int, card: int, change: int) -> None:
    """The same, compiled once for all the places that are off the hot path."""
    own(game, data, seat, card, change)


@rare
def reckon(data: GameData, player: Player, card: int, change: int) -> None:
    """Before a card is counted in or out, adjust the honor of the cards whose worth depends on the deck."""
    for index in range(data.reckoning_count):
        reckoning = data.reckonings[index]
        copies, counted = player.copies[reckoning.card], 0
        if copies or card == reckoning.card:
            for other in range(data.card_count):
                counted += player.copies[other] * (data.cards[other].traits & reckoning.traits != 0)
            counted_after = counted + change * int(data.cards[card].traits & reckoning.traits != 0)
            copies_after = copies + change * int(card == reckoning.card)
            add_printed(
                player, data.cards[reckoning.card], reckoning.amount * (copies_after * counted_after - copies * counted)
            )
