"""The Move command with its tolls, and the flight of Lyn Armaal."""

from simcore.games.giants.rules.armies import HEALTHY, one, size
from simcore.games.giants.rules.board import (
    add_giants,
    enemy_regions,
    lose_unit,
    neighbours_of,
    open_regions,
    room,
    within,
)
from simcore.games.giants.rules.cards import count_cards, discard, hand_over
from simcore.games.giants.rules.codes import NOTHING, NOWHERE, Phase, Source, Verb
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.scoring import award
from simcore.games.giants.rules.state import Game, note, note_all
from simcore.kernel.bits import count_bits, has, lowest_bit
from simcore.kernel.jit import inline, kernel


@kernel
def tolls_on_route(game: Game, data: GameData, origin: int, destination: int) -> int:
    """The enemy regions not yet paid for, on the shortest route that has fewest."""
    enemies = enemy_regions(game, game.turn.race) & ~game.turn.tolled
    distances, best = data.regions[destination].distances, game.turn.routes
    best[origin], reached = 0, 1 << origin
    for distance in range(distances[origin] - 1, -1, -1):
        before, ahead, reached = reached, neighbours_of(data, reached), 0
        while ahead:
            region = lowest_bit(ahead)
            ahead &= ahead - 1
            if distances[region] == distance:
                best[region] = fewest_tolls(game, before & data.regions[region].neighbours) | enemies & (1 << region)
                reached |= 1 << region
    return best[destination]


@inline
def fewest_tolls(game: Game, regions: int) -> int:
    fewest = game.turn.routes[lowest_bit(regions)]
    while regions:
        tolls = game.turn.routes[lowest_bit(regions)]
        fewest = tolls if count_bits(tolls) < count_bits(fewest) else fewest
        regions &= regions - 1
    return fewest


@kernel
def can_move(game: Game, data: GameData, origin: int, destination: int, army: int) -> bool:
    race = game.turn.race
    if origin == destination or not has(open_regions(game, data, race), destination):
        return False
    if size(army) > room(game, data, race, destination):
        return False
    if size(army) * data.regions[origin].distances[destination] > game.turn.budget:
        return False
    return can_pay_tolls(game, data, origin, destination, army)


@kernel
def can_pay_tolls(game: Game, data: GameData, origin: int, destination: int, army: int) -> bool:
    """A champion cannot take a toll's wound, so its group must be able to pay in other ways."""
    race = game.turn.race
    others = army & ~data.races[race].champions
    means = count_cards(game.players[race], data.resources) + size(others) + size(others & HEALTHY)
    return others == army or count_bits(tolls_on_route(game, data, origin, destination)) <= means


@kernel
def set_out(game: Game, data: GameData, origin: int, destination: int, army: int) -> None:
    turn = game.turn
    turn.budget -= size(army) * data.regions[origin].distances[destination]
    turn.tolls_due = tolls_on_route(game, data, origin, destination)
    turn.group, turn.destination = army, destination
    add_giants(game, turn.race, origin, -army)
    note_all(game, Verb.MOVE, turn.race, origin, destination, 0, army)
    game.phase = Phase.TOLL


@kernel
def arrive(game: Game) -> None:
    turn = game.turn
    add_giants(game, turn.race, turn.destination, turn.group)
    turn.group = 0
    game.phase = Phase.MOVE


@kernel
def pay_toll(game: Game, data: GameData, card: int, slot: int) -> None:
    """One toll for a region in a turn, however many cross: a card or, given none, a wound."""
    turn, region = game.turn, lowest_bit(game.turn.tolls_due)
    enemy = game.regions[region].race
    turn.tolls_due &= ~(1 << region)
    turn.tolled |= 1 << region
    note(game, Verb.TOLL, turn.race, region, 0)
    if card != NOTHING and data.races[enemy].played:
        hand_over(game, turn.race, enemy, card)
    elif card != NOTHING:
        discard(game, data, turn.race, card, Verb.DISCARD)
    elif slot % 2 == 0:
        turn.group += one(slot + 1) - one(slot)
        note(game, Verb.WOUND, turn.race, slot, 0)
    else:
        turn.group -= one(slot)
        lose_unit(game, data, turn.race, slot)
        if data.toll_defeat_scores and data.races[enemy].played:
            award(game, data, enemy, data.races[turn.race].units[slot].ordning_value, Source.BATTLES)


@kernel
def shift(game: Game, origin: int, destination: int, army: int) -> None:
    add_giants(game, game.turn.race, origin, -army)
    add_giants(game, game.turn.race, destination, army)
    note_all(game, Verb.MOVE, game.turn.race, origin, destination, 0, army)


@kernel
def landing_places(game: Game, data: GameData, race: int, reach: int) -> int:
    castle = game.players[race].castle
    return 0 if castle == NOWHERE else within(data, castle, reach) & ~(1 << castle) & open_regions(game, data, race)


@inline
def passengers(game: Game, race: int) -> int:
    region = game.regions[game.players[race].castle]
    return region.army if region.race == race else 0


@kernel
def fly(game: Game, destination: int, army: int) -> None:
    """A stand-in rule: the castle flies over anything, with any of the giants in its region."""
    player = game.players[game.turn.race]
    note(game, Verb.FLY, game.turn.race, destination, 0)
    if army:
        shift(game, player.castle, destination, army)
    player.castle = destination
