"""Planning: who seems to be ahead, how near the end is, and where the threats and the prey stand."""

from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.rules.armies import size, strength
from simcore.games.giants.rules.board import attackable, enemy_regions, final_ordning
from simcore.games.giants.rules.codes import Command
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.dice import dice_for
from simcore.games.giants.rules.state import Game
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel

NO_PREY = -99.0
# Points lie face down, so they are guessed from deeds that the whole table saw. These are each deed's shares.
FOR_PLAYING, FOR_A_SPECIAL_EVENT, FOR_A_DEFEATED_GIANT, FOR_A_STORY_TOKEN = 3, 6, 2, 1
CLEAR_LEAD = 8.0  # points


@inline
def renown(game: Game, data: GameData, race: int) -> int:
    player = game.players[race]
    events = player.next_event - data.races[race].first_event
    deeds = FOR_A_DEFEATED_GIANT * player.defeated + FOR_A_STORY_TOKEN * player.story_tokens
    return FOR_PLAYING + FOR_A_SPECIAL_EVENT * events + deeds


@inline
def points_for_renown(game: Game, data: GameData, race: int) -> float:
    """Shares out among a race's rivals the points that have left the pools and that it does not hold itself."""
    total = -renown(game, data, race)
    for seat in range(data.players):
        total += renown(game, data, data.order[seat])
    awarded = data.pool_1 + data.pool_2 - game.pool_1 - game.pool_2
    return max(awarded - game.players[race].points + data.races[race].start.points, 0) / total


@kernel
def size_up_rivals(game: Game, data: GameData, policy: Policy, race: int) -> None:
    plan, weights = game.players[race].plan, policy.weights
    pools, rate, best = data.pool_1 + data.pool_2, points_for_renown(game, data, race), 0.0
    plan.progress = 1 - (game.pool_1 + game.pool_2) / pools
    average = plan.progress * pools / data.players
    for seat in range(data.players):
        rival = data.order[seat]
        points = (rate * renown(game, data, rival) + data.races[rival].start.points) * (rival != race)
        plan.rivalry[rival] = weights.rivalry + weights.leader * clear(points - average)
        best = max(best, points)
    late = plan.progress * plan.progress
    plan.casualty = weights.casualty * (1 - weights.last_stand * late)
    # Every point scored brings the end nearer, which suits only the leader.
    plan.scoring = 1 + weights.finishing * late * clear(game.players[race].points - best) * (game.last_round == 0)


@inline
def clear(lead: float) -> float:
    """A lead or a deficit, from -1 to 1."""
    return min(max(lead / CLEAR_LEAD, -1.0), 1.0)


@kernel
def survey_enemies(game: Game, data: GameData, policy: Policy, race: int) -> None:
    plan, weights = game.players[race].plan, policy.weights
    enemies, targets = enemy_regions(game, race), attackable(game, data, race)
    while enemies:
        region = lowest_bit(enemies)
        enemies &= enemies - 1
        owner, army = game.regions[region].race, game.regions[region].army
        played = data.races[owner].played
        dice = dice_for(data, strength(data.races[owner], army), 0)
        lure = plan.pull[region] / 2 - weights.prey * dice / 2 + weights.bounty * size(army)
        lure += plan.rivalry[owner] - weights.rivalry if played else weights.easy_prey
        threat = dice * played * (1 - weights.spent_attack * has(game.players[owner].in_row, Command.ATTACK))
        warn_neighbours(game, data, race, region, lure if has(targets, region) else NO_PREY, threat)
    if not final_ordning(game):
        plan.threat[data.races[race].home] *= 1 - weights.sanctuary


@inline
def warn_neighbours(game: Game, data: GameData, race: int, region: int, lure: float, threat: float) -> None:
    plan, beside = game.players[race].plan, data.regions[region].neighbours
    while beside:
        other = lowest_bit(beside)
        beside &= beside - 1
        plan.prey[other], plan.threat[other] = max(plan.prey[other], lure), max(plan.threat[other], threat)
