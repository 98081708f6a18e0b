"""The running totals of what each player owns."""

from simcore.games.ascension.rules.codes import Cap
from simcore.games.ascension.rules.data import Card, GameData
from simcore.games.ascension.rules.limits import MAX_OWNED
from simcore.games.ascension.rules.state import KEPT_TRANSFERS, Game, Player
from simcore.kernel.jit import inline, kernel, rare


@inline
def own(game: Game, data: GameData, seat: int, card: int, change: int) -> None:
    """Count a card into a player's deck (1) or out of it (-1)."""
    player, printed = game.players[seat], data.cards[card]
    if data.reckoning_count:
        reckon(data, player, card, change)
    player.owned += change
    player.copies[card] += change
    transfer = game.changes.transfers[game.changes.count & (KEPT_TRANSFERS - 1)]
    transfer.seat, transfer.card, transfer.change = seat, card, change
    game.changes.count += 1
    add_printed(player, printed, printed.honor * change)
    if player.owned == MAX_OWNED:
        game.capped = Cap.CAPACITY


@inline
def add_printed(player: Player, printed: Card, honor: int) -> None:
    player.printed_honor += honor
    player.printed_by_kind[printed.kind] += honor
    player.honor_by_faction[printed.faction] += honor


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
