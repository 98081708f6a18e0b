"""How much there is of each resource and counter, and changing that."""

from simcore.games.ascension.rules.codes import NO_FACTION, Cap, Giver, Resource
from simcore.games.ascension.rules.data import GameData, Step
from simcore.games.ascension.rules.limits import LARGEST_GAIN, MAX_COUNTERS, MAX_SHELF
from simcore.games.ascension.rules.piles import ABSENT
from simcore.games.ascension.rules.state import KEYSTONE_GAINED, Game, Player, Source
from simcore.games.ascension.rules.waking import wake
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare


@inline
def holding(game: Game, seat: int, resource: int) -> int:
    """Of what can pay for a card."""
    if resource >= Resource.COUNTER:
        return game.players[seat].counters[resource - Resource.COUNTER]
    if resource == Resource.INSIGHT:
        return game.players[seat].insight
    return game.turn.funds[resource] * (seat == game.turn.seat)


@inline
def add_funds(game: Game, seat: int, resource: int, amount: int) -> None:
    """Runes, power and keystones are of no use in another's turn."""
    if resource >= Resource.COUNTER:
        counters, counter = game.players[seat].counters, resource - Resource.COUNTER
        counters[counter] = min(counters[counter] + amount, LARGEST_GAIN)
    elif resource == Resource.INSIGHT:
        game.players[seat].insight += amount
    elif seat == game.turn.seat:
        game.turn.funds[resource] += amount
        if resource >= Resource.LIFE_KEYSTONE:
            wake(game, KEYSTONE_GAINED)


@kernel
def stock_of(game: Game, source: Source, resource: int) -> int:
    """Of anything that an effect can ask about."""
    player = game.players[source.seat]
    if resource >= Resource.CARD_COUNTER:
        index = find_marker(player, source.instance, resource)
        return 0 if index == ABSENT else player.markers[index].amount
    if resource == Resource.HONOR or resource == Resource.POOL:
        return max(player.tokens if resource == Resource.HONOR else game.pool, 0)
    return player.reputation if resource == Resource.REPUTATION else holding(game, source.seat, resource)


@rare
def take_away(game: Game, data: GameData, source: Source, resource: int, amount: int) -> None:
    """Honor goes back to the pool, unless that is empty."""
    if resource >= Resource.CARD_COUNTER:
        add_counters(game, source, resource, -amount)
    elif resource == Resource.HONOR:
        lose_tokens(game.players[source.seat], amount)
        game.added -= amount
        add_to_pool(game, data, amount)
    elif resource == Resource.POOL:
        add_to_pool(game, data, -amount)
    else:
        add_funds(game, source.seat, resource, -amount)


@inline
def lose_tokens(player: Player, amount: int) -> None:
    player.tokens -= amount
    player.tokens_by_giver[Giver.OTHERS] -= amount
    player.honor_by_faction[NO_FACTION] -= amount


@rare
def add_to_pool(game: Game, data: GameData, amount: int) -> bool:
    """Ruling on Loamspeaker Druid: an empty pool stays empty."""
    if game.pool <= 0 or data.rounds:
        return False
    game.pool += amount
    game.added += amount
    return True


@inline
def counter_for(data: GameData, step: Step, construct: int) -> int:
    """What a MARK puts on a construct."""
    return data.cards[construct].marker * step.unnamed or step.resource


@rare
def find_marker(player: Player, instance: int, resource: int) -> int:
    for index in range(player.marker_count):
        if player.markers[index].instance == instance and player.markers[index].resource == resource:
            return index
    return ABSENT


@rare
def add_counters(game: Game, source: Source, resource: int, amount: int) -> None:
    player = game.players[source.seat]
    index = find_marker(player, source.instance, resource)
    if index == ABSENT and player.marker_count == MAX_SHELF:
        game.capped = Cap.CAPACITY
        return
    marker = player.markers[player.marker_count if index == ABSENT else index]
    if index == ABSENT:
        marker.instance, marker.resource, marker.amount, marker.gone = source.instance, resource, 0, False
        player.marker_count += 1
    marker.amount = min(marker.amount + amount, LARGEST_GAIN)


@rare
def lapse_counters(game: Game, data: GameData) -> None:
    """As a turn ends: the resources that do not last, and the counters of the cards that have left."""
    for seat in range(data.players):
        player, kept = game.players[seat], 0
        for counter in range(MAX_COUNTERS):
            player.counters[counter] *= not has(data.lapsing, counter)
        for index in range(player.marker_count):
            player.markers[kept] = player.markers[index]
            kept += int(player.markers[kept].amount > 0 and not player.markers[kept].gone)
        player.marker_count = kept
