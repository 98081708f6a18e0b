"""Regions and the giants in them."""

from simcore.games.giants.rules.armies import one, size
from simcore.games.giants.rules.codes import NOBODY, RACES, UNITS, Unit, Verb
from simcore.games.giants.rules.data import OCTET, OCTETS, GameData
from simcore.games.giants.rules.limits import MAX_REGIONS
from simcore.games.giants.rules.state import Game, note
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most


@inline
def final_ordning(game: Game) -> bool:
    return game.pool_1 == 0


@kernel
def add_giants(game: Game, race: int, region: int, army: int) -> None:
    """Add an army to an empty or friendly region or, given its negative, take it away."""
    place = game.regions[region]
    place.army += army
    place.race = race if place.army else NOBODY
    game.players[race].regions = game.players[race].regions & ~(1 << region) | int(place.army != 0) << region


@inline
def enemy_regions(game: Game, race: int) -> int:
    held = 0
    for other in range(RACES):
        held |= game.players[other].regions
    return held & ~game.players[race].regions


@inline
def sanctuaries(game: Game, data: GameData, race: int) -> int:
    """Other races' Starting Regions, until the Final Ordning."""
    return 0 if final_ordning(game) else data.starting_regions & ~(1 << data.races[race].home)


@kernel
def open_regions(game: Game, data: GameData, race: int) -> int:
    """Where a race's giants may stop: empty and friendly regions, but not a sanctuary."""
    barred = enemy_regions(game, race) | (0 if data.starting_regions_open else sanctuaries(game, data, race))
    return ((1 << data.region_count) - 1) & ~barred


@kernel
def attackable(game: Game, data: GameData, race: int) -> int:
    return enemy_regions(game, race) & ~(0 if final_ordning(game) else data.starting_regions)


@inline
def room(game: Game, data: GameData, race: int, region: int) -> int:
    return data.races[race].stacking_limit - size(game.regions[region].army)


@inline
def neighbours_of(data: GameData, regions: int) -> int:
    found = 0
    for first in range(0, data.region_count, OCTET):
        found |= data.borders[first // OCTET][regions >> first & OCTETS - 1]
    return found


@inline
def within(data: GameData, origin: int, distance: int) -> int:
    """The regions no further than this, the origin included."""
    return at_most(data.regions[origin].distances, min(distance, MAX_REGIONS)) & (1 << data.region_count) - 1


@kernel
def lose_unit(game: Game, data: GameData, race: int, slot: int) -> None:
    """A defeated unit goes back to its supply. A leader always does, for the Leader command to return."""
    unit = slot // 2
    if data.defeated_units_return or unit == Unit.LEADER or unit == Unit.SECOND_LEADER:
        game.players[race].supply[unit] += 1
    note(game, Verb.DEFEAT, race, slot, 0)


@kernel
def enter(game: Game, race: int, unit: int, region: int) -> None:
    game.players[race].supply[unit] -= 1
    add_giants(game, race, region, one(2 * unit))
    note(game, Verb.ENTER, race, region, one(2 * unit))


@kernel
def can_enter_home(game: Game, data: GameData, race: int) -> bool:
    home = data.races[race].home
    return not has(enemy_regions(game, race), home) and room(game, data, race, home) > 0


@kernel
def recruiting_regions(game: Game, data: GameData, race: int) -> int:
    """The Starting Region, or Lyn Armaal's. A race that has lost that recruits where it has a unit."""
    base = game.players[race].castle if data.races[race].has_castle else data.races[race].home
    regions = game.players[race].regions if has(enemy_regions(game, race), base) else 1 << base
    roomy = 0
    while regions:
        roomy |= int(room(game, data, race, lowest_bit(regions)) > 0) << lowest_bit(regions)
        regions &= regions - 1
    return roomy


@kernel
def recruitable(game: Game, data: GameData, race: int, points: int) -> int:
    """The types of unit that these Recruit Points reach."""
    units = 0
    for unit in range(UNITS):
        allowed = data.leaders_can_be_recruited or not (unit == Unit.LEADER or unit == Unit.SECOND_LEADER)
        if allowed and game.players[race].supply[unit] and data.races[race].units[2 * unit].cost <= points:
            units |= 1 << unit
    return units
