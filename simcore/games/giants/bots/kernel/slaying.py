"""Leading the giantslayers: the one raid that the actions allow and that promises most."""

from simcore.games.giants.bots.kernel.marching import Option, better
from simcore.games.giants.bots.kernel.odds import attacking_roll, battle_value
from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.rules.armies import one
from simcore.games.giants.rules.board import within
from simcore.games.giants.rules.codes import GIANTSLAYERS, NOWHERE, Slay
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.giantslayers import raidable, slayer_army, slayer_stops
from simcore.games.giants.rules.limits import MAX_REGIONS
from simcore.games.giants.rules.state import Answer, Game, make_answer, passing
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.vectors import at_most

UNREACHABLE = 1 << 30


@kernel
def best_raid(game: Game, data: GameData, policy: Policy, actions: int) -> Option:
    """The value of the best raid, and its next action. Recruiting comes first, then moving, then the attack."""
    best = Option(0.0, passing())
    regions = raidable(game) & slayer_stops(game, data) & in_reach(game, data, actions - 1) if actions else 0
    while regions:
        region = lowest_bit(regions)
        regions &= regions - 1
        left, army, figures = actions, 0, 0
        first = make_answer(Slay.ATTACK, region, 0)
        for figure in range(data.giantslayers):
            cost = 1 + approach_cost(game, data, figure, region)
            if cost <= left:
                left, figures = left - cost, figures | 1 << figure
                army += slayer_army(game, 1 << figure) or one(2 * figure)
                first = earlier_action(game, data, first, figure, region)
        if figures:
            roll = attacking_roll(game, data, policy, GIANTSLAYERS, army)
            value = battle_value(game, data, policy, GIANTSLAYERS, army, roll, region)
            value -= game.players[game.turn.race].plan.tie_break[region]
            best = better(best, value, first.which, first.where, first.army or figures)
    return best


@inline
def in_reach(game: Game, data: GameData, actions: int) -> int:
    """The regions that are near enough to a figure, or to where one could be recruited."""
    regions = at_most(data.town_distances, min(max(actions - data.giantslayer_cost, -1), MAX_REGIONS))
    for figure in range(data.giantslayers):
        origin = game.slayer_regions[figure]
        regions |= 0 if origin == NOWHERE else within(data, origin, actions)
    return regions


@inline
def approach_cost(game: Game, data: GameData, figure: int, region: int) -> int:
    origin, stage = game.slayer_regions[figure], game.turn.slaying
    if has(game.turn.slayers_spent, figure):
        return UNREACHABLE
    if origin == NOWHERE:
        town = data.regions[region].nearest_small_folk
        possible = stage == Slay.RECRUIT and town != NOWHERE
        return data.giantslayer_cost + data.regions[town].distances[region] if possible else UNREACHABLE
    return data.regions[origin].distances[region] if stage <= Slay.MOVE or origin == region else UNREACHABLE


@inline
def earlier_action(game: Game, data: GameData, first: Answer, figure: int, region: int) -> Answer:
    origin = game.slayer_regions[figure]
    if origin == NOWHERE:
        return make_answer(Slay.RECRUIT, data.regions[region].nearest_small_folk, 1 << figure)
    return make_answer(Slay.MOVE, region, 1 << figure) if origin != region and first.which == Slay.ATTACK else first
