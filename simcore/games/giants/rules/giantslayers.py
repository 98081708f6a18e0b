"""Giantslayer Actions: recruit, then move, then attack."""

from simcore.games.giants.rules.armies import one
from simcore.games.giants.rules.battle import declare
from simcore.games.giants.rules.board import enemy_regions, final_ordning
from simcore.games.giants.rules.codes import GIANTSLAYERS, NOWHERE, Slay, Verb
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.state import Game, note_all
from simcore.kernel.bits import count_bits, has, lowest_bit
from simcore.kernel.jit import inline, kernel


@kernel
def slayer_army(game: Game, figures: int) -> int:
    army = 0
    while figures:
        army |= game.slayers & (one(2 * lowest_bit(figures)) | one(2 * lowest_bit(figures) + 1))
        figures &= figures - 1
    return army


@kernel
def fresh_figures(game: Game, data: GameData, region: int) -> int:
    """The figures in a region, or off the board, that have not attacked in this Rest."""
    figures = 0
    for figure in range(data.giantslayers):
        figures |= int(game.slayer_regions[figure] == region) << figure
    return figures & ~game.turn.slayers_spent


@inline
def slayer_stops(game: Game, data: GameData) -> int:
    return ((1 << data.region_count) - 1) & ~(0 if final_ordning(game) else data.starting_regions)


@inline
def raidable(game: Game) -> int:
    """Never the controller's giants, and one joint battle in a region."""
    return enemy_regions(game, game.turn.race) & ~game.turn.raided


@kernel
def can_slay(game: Game, data: GameData, action: int, region: int, figures: int) -> bool:
    turn = game.turn
    if action < turn.slaying or not 0 < figures < 1 << data.giantslayers:
        return False
    if action == Slay.ATTACK:
        fresh = figures & ~fresh_figures(game, data, region) == 0
        return fresh and has(raidable(game), region) and count_bits(figures) <= turn.budget
    origin = game.slayer_regions[lowest_bit(figures)]
    if count_bits(figures) > 1 or (origin == NOWHERE) != (action == Slay.RECRUIT):
        return False
    if action == Slay.RECRUIT:
        return has(data.small_folk, region) and data.giantslayer_cost <= turn.budget
    return has(slayer_stops(game, data), region) and 0 < data.regions[origin].distances[region] <= turn.budget


@kernel
def slay(game: Game, data: GameData, action: int, region: int, figures: int) -> None:
    turn, figure = game.turn, lowest_bit(figures)
    turn.slaying = action
    if action == Slay.ATTACK:
        turn.budget -= count_bits(figures)
        turn.slayers_spent |= figures
        turn.raided |= 1 << region
        declare(game, data, GIANTSLAYERS, region, region, slayer_army(game, figures))
        return
    if action == Slay.RECRUIT:
        turn.budget -= data.giantslayer_cost
        game.slayers += one(2 * figure)
    else:
        turn.budget -= data.regions[game.slayer_regions[figure]].distances[region]
    game.slayer_regions[figure] = region
    note_all(game, Verb.SLAYER, turn.race, figure, region, action, 0)
