"""The random policy. It draws an answer of the right shape until one is legal, and passes if none turns up."""

from simcore.games.giants.rules.armies import WOUNDED, first_slot, number, one
from simcore.games.giants.rules.board import recruiting_regions
from simcore.games.giants.rules.codes import NOTHING, RACES, SLOTS, Phase, Role, Slay, Trade
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.effects import wounded_regions
from simcore.games.giants.rules.giantslayers import fresh_figures
from simcore.games.giants.rules.legal import is_legal, may_pass, picks_from_options, slots_of
from simcore.games.giants.rules.moving import passengers
from simcore.games.giants.rules.state import Answer, Game, make_answer, passing, pick
from simcore.kernel.bits import count_bits, lowest_bit
from simcore.kernel.jit import kernel, rare
from simcore.kernel.streams import Stream, any_member, below

TRIES = 24


@rare
def at_random(game: Game, data: GameData) -> Answer:
    for _ in range(TRIES):
        given = any_answer(game, data, game.players[game.decider].policy_rng)
        if is_legal(game, data, given):
            return given
    if game.phase == Phase.TOLL:
        cards = game.players[game.turn.race].holding & data.resources
        units = game.turn.group & ~data.races[game.turn.race].champions
        return pick(lowest_bit(cards)) if cards else make_answer(NOTHING, first_slot(units), 0)
    return make_answer(0, 0, game.battle.forces[Role.ATTACKER].army) if game.phase == Phase.CONQUEST else passing()


@rare
def another_answer(game: Game, data: GameData, given: Answer) -> Answer:
    """A random answer other than this one, if there is any to be found."""
    for _ in range(TRIES):
        other = at_random(game, data)
        if other.which != given.which or other.where != given.where or other.army != given.army:
            return other
    return given


@kernel
def any_part(policy_rng: Stream, army: int) -> int:
    part = 0
    for slot in range(SLOTS):
        part += below(policy_rng, number(army, slot) + 1) * one(slot)
    return part


@kernel
def any_answer(game: Game, data: GameData, policy_rng: Stream) -> Answer:
    phase, race = game.phase, game.turn.race
    region, force = below(policy_rng, data.region_count), game.battle.forces[game.battle.role]
    if picks_from_options(phase):
        offered = game.offered
        if phase != Phase.CLAIM and may_pass(game, data) and below(policy_rng, count_bits(offered) + 1) == 0:
            return passing()
        region = any_member(policy_rng, recruiting_regions(game, data, race)) if phase == Phase.RECRUIT else 0
        return make_answer(any_member(policy_rng, offered), region, 0)
    if phase == Phase.MOVE or phase == Phase.ATTACK:
        origin = any_member(policy_rng, game.players[race].regions)
        region = any_member(policy_rng, data.regions[origin].neighbours) if phase == Phase.ATTACK else region
        return make_answer(origin, region, any_part(policy_rng, game.regions[origin].army))
    if phase == Phase.FLY or phase == Phase.CONQUEST:
        army = passengers(game, race) if phase == Phase.FLY else game.battle.forces[Role.ATTACKER].army
        return make_answer(0, region, any_part(policy_rng, army))
    if phase == Phase.GIANTSLAYERS:
        figure = below(policy_rng, max(data.giantslayers, 1))
        action, here = below(policy_rng, Slay.ATTACK + 1), max(game.slayer_regions[figure], 0)
        figures = fresh_figures(game, data, here) if action == Slay.ATTACK else 1 << figure
        return make_answer(action, here if action == Slay.ATTACK else region, figures)
    if phase == Phase.HEAL:
        region = any_member(policy_rng, wounded_regions(game, race))
        return make_answer(any_member(policy_rng, slots_of(game.regions[region].army & WOUNDED)), region, 0)
    if phase == Phase.TOLL:
        return make_answer(below(policy_rng, data.card_count + 1) - 1, below(policy_rng, SLOTS), 0)
    if phase == Phase.TRADE:
        return make_answer(below(policy_rng, Trade.DECK + 1), below(policy_rng, RACES), 0)
    if phase == Phase.CONVERT:
        return make_answer(below(policy_rng, force.arcane + 1), below(policy_rng, force.arcane + 1), 0)
    return pick(below(policy_rng, 1 << force.dice) or NOTHING if phase == Phase.REROLL else below(policy_rng, 2) - 1)
