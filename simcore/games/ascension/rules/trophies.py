"""Monsters that stay in front of the player who defeated them."""

from simcore.games.ascension.rules.codes import NO_CARD, Home, Verb
from simcore.games.ascension.rules.data import NO_ABILITY, GameData
from simcore.games.ascension.rules.force import enforce, withdraw
from simcore.games.ascension.rules.instructions import Timing
from simcore.games.ascension.rules.journal import note_extra, trace
from simcore.games.ascension.rules.piles import ABSENT, find_on, shelve, unshelve
from simcore.games.ascension.rules.state import Game, InForce, Player, Source
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push


@kernel
def holds_trophy(player: Player, card: int) -> bool:
    found = False
    for position in range(player.trophies.size):
        found |= player.trophies.cards[position] == card
    return found


@kernel
def keep_trophy(game: Game, data: GameData, source: Source) -> None:
    """Ruling on Fanatic: a player holds at most one of a supply monster."""
    player, printed = game.players[source.seat], data.cards[source.card]
    if printed.home == Home.SUPPLY:
        game.changes.slots |= 1 << printed.supply_slot
        if holds_trophy(player, source.card):
            return
    shelve(game, player.trophies, source.card, source.instance)
    enforce(game, data, source, printed.first_ability, printed.abilities)


@kernel
def lift_trophy(game: Game, data: GameData, seat: int, instance: int) -> int:
    """Take a monster from in front of a player. Any treasure under it goes to the void."""
    player = game.players[seat]
    withdraw(game, data, player, instance)
    for under in range(player.tucked.size - 1, -1, -1):
        if player.tucked.instances[under] == instance:
            push(game.void, unshelve(player.tucked, under))
    position = find_on(player.trophies, instance)
    return NO_CARD if position == ABSENT else unshelve(player.trophies, position)


@inline
def acting_ability(game: Game, data: GameData, held: InForce) -> int:
    """Ruling on Fanatic: it has the trophy effect of the event that is current when it is spent, or NO_ABILITY."""
    return data.cards[game.event].event_trophy if data.abilities[held.ability].borrows else held.ability


@kernel
def count_use(game: Game, data: GameData, seat: int, held: InForce) -> None:
    """A trophy is banished by its last use, before the effect. A supply monster goes back to the supply."""
    held.uses += 1
    if held.uses == data.abilities[held.ability].uses:
        note_extra(game, Verb.SPEND_TROPHY, seat, held.card, 0)
        card = lift_trophy(game, data, seat, held.instance)
        if data.cards[card].home == Home.CENTER and card != NO_CARD:
            push(game.void, card)
        game.changes.slots |= int(data.cards[card].home == Home.SUPPLY) << data.cards[card].supply_slot


@kernel
def find_ward(game: Game, data: GameData, seat: int) -> int:
    """Where among a player's abilities in force there is one that saves a construct, or ABSENT."""
    player = game.players[seat]
    for index in range(player.in_force_count if player.trophies.size else 0):
        ability = acting_ability(game, data, player.in_force[index])
        if ability != NO_ABILITY and data.abilities[ability].timing == Timing.WARD:
            return index
    return ABSENT


@rare
def spend_ward(game: Game, data: GameData, seat: int) -> int:
    """Returns how many constructs it saves."""
    held = game.players[seat].in_force[find_ward(game, data, seat)]
    saved = data.abilities[acting_ability(game, data, held)].amount
    trace(game, Verb.SAVE, seat, held.card, saved)
    count_use(game, data, seat, held)
    return saved
