"""Where giants should stand, and the moves, attacks and flights that take them there."""

from typing import NamedTuple

from simcore.games.giants.bots.kernel.odds import attacking_roll, battle_value
from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.notes import Plan
from simcore.games.giants.rules.armies import greatest, least, size, strength
from simcore.games.giants.rules.battle import fewest_conquerors
from simcore.games.giants.rules.board import attackable, enemy_regions, neighbours_of, open_regions, room, within
from simcore.games.giants.rules.codes import Role
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.dice import dice_for
from simcore.games.giants.rules.moving import can_pay_tolls, landing_places, passengers
from simcore.games.giants.rules.state import Answer, Game, make_answer, passing
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel

LONGEST_HOP = 3
PART_MET = 0.3  # of a goal's pull, for giants that are there but do not meet it


class Option(NamedTuple):
    value: float
    answer: Answer


@inline
def better(best: Option, value: float, which: int, where: int, army: int) -> Option:
    return Option(value, make_answer(which, where, army)) if value > best.value else best


@inline
def post_value(data: GameData, policy: Policy, plan: Plan, region: int, army: int, total_strength: int) -> float:
    """What an army of a given Strength is worth in a region."""
    if army == 0:
        return 0.0
    weights, dice = policy.weights, dice_for(data, total_strength, 0)
    force = policy.forces[dice]
    met = (size(army) >= plan.need[region]) & ((plan.named[region] == 0) | (plan.named[region] & army != 0))
    return (
        plan.hold[region]
        + plan.pull[region] * (1.0 if met else PART_MET)
        + force * (weights.muster * force + weights.nearness * plan.nearness[region])
        + force * max(plan.prey[region] + weights.prey * dice, 0.0)
        - weights.caution * max(plan.threat[region] - dice, 0.0)
        - weights.exposure * plan.threat[region] * force
    )


@kernel
def value_posts(game: Game, data: GameData, policy: Policy, regions: int) -> None:
    """`gain_from` needs this of each region that it is asked about."""
    race, plan = data.races[game.turn.race], game.players[game.turn.race].plan
    while regions:
        region, army = lowest_bit(regions), game.regions[lowest_bit(regions)].army
        regions &= regions - 1
        plan.posts[region] = post_value(data, policy, plan, region, army, strength(race, army))


@kernel
def gain_from(game: Game, data: GameData, policy: Policy, region: int, change: int) -> float:
    """What adding an army to a region is worth or, given its negative, taking it away."""
    race, plan = data.races[game.turn.race], game.players[game.turn.race].plan
    army = game.regions[region].army
    before = plan.posts[region] if army else 0.0
    after = post_value(data, policy, plan, region, army + change, strength(race, army + change))
    # Giants that stay where the recruits arrive take up their room.
    base = game.players[game.turn.race].castle if race.has_castle else race.home
    return after - before - policy.weights.crowding * (size(army + change) - size(army)) * (region == base)


@kernel
def best_move(game: Game, data: GameData, policy: Policy, maneuvers: int) -> Option:
    """For each army and distance, weigh sending as many as the maneuvers allow, or one to hold a region."""
    best, origins = Option(0.0, passing()), game.players[game.turn.race].regions
    stops, enemies = open_regions(game, data, game.turn.race), enemy_regions(game, game.turn.race)
    value_posts(game, data, policy, origins)
    while origins:
        origin = lowest_bit(origins)
        origins &= origins - 1
        army, free = game.regions[origin].army, 1 << origin
        for distance in range(1, min(LONGEST_HOP, maneuvers) + 1):
            ring = within(data, origin, distance) & ~within(data, origin, distance - 1)
            free = neighbours_of(data, free) & ring & ~enemies
            most = min(size(army), maneuvers // distance)
            best = best_landing(game, data, policy, best, origin, greatest(army, most), ring & stops, free)
            if size(army) > 1 and distance < LONGEST_HOP:
                best = best_landing(game, data, policy, best, origin, least(army, 1), free & stops, free)
    return best


@kernel
def best_landing(
    game: Game, data: GameData, policy: Policy, best: Option, origin: int, group: int, regions: int, free: int
) -> Option:
    if not regions:
        return best
    race, weights = game.turn.race, policy.weights
    plan, units = game.players[race].plan, size(group)
    leaving, group_strength = gain_from(game, data, policy, origin, -group), strength(data.races[race], group)
    while regions:
        region = lowest_bit(regions)
        regions &= regions - 1
        sent, value = group, leaving
        if game.regions[region].army == 0:
            value += post_value(data, policy, plan, region, group, group_strength)
        elif units <= room(game, data, race, region):
            value += gain_from(game, data, policy, region, group)
        else:
            sent = greatest(group, room(game, data, race, region))
            value = gain_from(game, data, policy, origin, -sent) + gain_from(game, data, policy, region, sent)
        value -= weights.effort * size(sent) * data.regions[origin].distances[region]
        value -= (0.0 if has(free, region) else weights.toll) + plan.tie_break[origin] + plan.tie_break[region]
        if value > best.value and sent and (has(free, region) or can_pay_tolls(game, data, origin, region, sent)):
            best = Option(value, make_answer(origin, region, sent))
    return best


@kernel
def best_attack(game: Game, data: GameData, policy: Policy) -> Option:
    race = game.turn.race
    best, origins = Option(0.0, passing()), game.players[race].regions
    walk, targets, tie_break = best, attackable(game, data, race), game.players[race].plan.tie_break
    empty, zeal = open_regions(game, data, race) & ~origins, policy.weights.aggression * (game.round != game.last_round)
    value_posts(game, data, policy, origins)
    while origins:
        origin = lowest_bit(origins)
        origins &= origins - 1
        army, beside = game.regions[origin].army, data.regions[origin].neighbours
        regions, roll = beside & targets, attacking_roll(game, data, policy, race, army)
        while regions:
            region = lowest_bit(regions)
            regions &= regions - 1
            value = battle_value(game, data, policy, race, army, roll, region) - tie_break[origin] - tie_break[region]
            best = better(best, value + zeal, origin, region, army)
        group = greatest(army, min(size(army), data.empty_region_limit))
        walk = best_landing(game, data, policy, walk, origin, group, beside & empty, beside)
    walking = walk.value * policy.weights.walk_in * (game.round != game.last_round)
    return better(best, walking, walk.answer.which, walk.answer.where, walk.answer.army)


@kernel
def best_flight(game: Game, data: GameData, policy: Policy, reach: int) -> Option:
    race, best = game.turn.race, Option(0.0, passing())
    regions = landing_places(game, data, race, reach)
    value_posts(game, data, policy, game.players[race].regions)
    while regions:
        region, castle = lowest_bit(regions), game.players[race].castle
        regions &= regions - 1
        army = passengers(game, race)
        army = greatest(army, min(size(army), room(game, data, race, region)))
        nearness = game.players[race].plan.nearness
        value = policy.weights.nearness * (nearness[region] - nearness[castle])
        value -= game.players[race].plan.tie_break[region]
        if army:
            value += gain_from(game, data, policy, castle, -army) + gain_from(game, data, policy, region, army)
        best = better(best, value, 0, region, army)
    return best


@kernel
def best_conquest(game: Game, data: GameData, policy: Policy) -> Answer:
    battle, best = game.battle, Option(-1e9, passing())
    survivors = battle.forces[Role.ATTACKER].army
    value_posts(game, data, policy, 1 << battle.origin | 1 << battle.region)
    for units in range(fewest_conquerors(game, data), size(survivors) + 1):
        army = greatest(survivors, units)
        value = gain_from(game, data, policy, battle.origin, -army) + gain_from(game, data, policy, battle.region, army)
        best = better(best, value, 0, 0, army)
    return best.answer
