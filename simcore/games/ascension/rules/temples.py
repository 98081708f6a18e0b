"""Temples, which score for whoever holds them. Every player has their abilities."""

from simcore.games.ascension.rules.codes import Verb
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.force import enforce
from simcore.games.ascension.rules.journal import note_extra
from simcore.games.ascension.rules.ownership import add_printed
from simcore.games.ascension.rules.state import LASTING_INSTANCE, Game, make_source
from simcore.games.ascension.rules.waking import wake_all
from simcore.kernel.bits import has
from simcore.kernel.jit import kernel, rare


@rare
def open_temples(game: Game, data: GameData) -> None:
    for seat in range(data.players):
        for place in range(data.temple_count):
            source, printed = make_source(seat, data.temples[place], LASTING_INSTANCE), data.cards[data.temples[place]]
            enforce(game, data, source, printed.first_ability, printed.abilities)


@kernel
def claim_temple(game: Game, data: GameData, seat: int, card: int) -> bool:
    """Whether it is unclaimed or another player's. One that has no copies is not in the game."""
    player, printed = game.players[seat], data.cards[card]
    if has(player.temples, printed.temple) or not printed.copies:
        return False
    note_extra(game, Verb.CLAIM_TEMPLE, seat, card, 0)
    for other in range(data.players):
        lose_temples(game, data, other, 1 << printed.temple)
    player.temples |= 1 << printed.temple
    add_printed(player, printed, printed.honor)
    return True


@kernel
def lose_temples(game: Game, data: GameData, seat: int, places: int) -> bool:
    player, lost = game.players[seat], game.players[seat].temples & places
    player.temples &= ~lost
    wake_all(game)
    for place in range(data.temple_count if lost else 0):
        if has(lost, place):
            printed = data.cards[data.temples[place]]
            note_extra(game, Verb.LOSE_TEMPLE, seat, data.temples[place], 0)
            add_printed(player, printed, -printed.honor)
    return lost != 0
