"""The legal answers to each decision. `which` is NOTHING for a pass.

Decision       which                     where          army
DRAFT, USE_CARD, GIVE, TAKE, PAY: a card; CLAIM: an event; COMMAND: a command; TARGET, CASUALTY: a slot
LEADER         a leader to return, or a pass to use the ability
ACCEPT         0 to accept
MOVE, ATTACK   the origin                the region     the units
FLY            0                         the region     the passengers
CONQUEST       0                                        the units that move in
TOLL           a card, or a pass         else a slot
TRADE          a kind of trade           the partner
RECRUIT        a type of unit            the region
HEAL           a wounded slot            the region
GIANTSLAYERS   an action                 the region     a set of figures
REROLL         a set of dice
CONVERT        arcane results to hits    and to blocks
"""

from simcore.games.giants.rules.armies import WOUNDED, contains, first_slot, size, without_slot
from simcore.games.giants.rules.battle import battle_cards, exposed, fewest_conquerors, woundable
from simcore.games.giants.rules.board import attackable, open_regions, recruitable, recruiting_regions, room
from simcore.games.giants.rules.codes import COMMANDS, NOBODY, NOTHING, START_OF_BATTLE, Bonus, Op, Phase, Role, Trade
from simcore.games.giants.rules.commands import returnable_leaders
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.effects import payable
from simcore.games.giants.rules.events import claimable
from simcore.games.giants.rules.giantslayers import can_slay
from simcore.games.giants.rules.moving import can_move, landing_places, passengers
from simcore.games.giants.rules.state import Answer, Game
from simcore.games.giants.rules.trading import givable, partners, takable
from simcore.kernel.bits import count_bits, has
from simcore.kernel.jit import inline, kernel
from simcore.kernel.piles import cards_in
from simcore.kernel.records import as_set

COMPULSORY = (Phase.DRAFT, Phase.COMMAND, Phase.TARGET, Phase.CASUALTY)
PICKING = (*COMPULSORY, Phase.CLAIM, Phase.USE_CARD, Phase.GIVE, Phase.TAKE, Phase.PAY, Phase.RECRUIT, Phase.LEADER)
COMPULSORY_PHASES = as_set((*COMPULSORY, Phase.CONQUEST))
PICKING_PHASES = as_set(PICKING)


@kernel
def slots_of(army: int) -> int:
    slots = 0
    while army:
        slots |= 1 << first_slot(army)
        army = without_slot(army, first_slot(army))
    return slots


@kernel
def options(game: Game, data: GameData) -> int:
    """The set that `which` comes from, for the decisions that pick from one."""
    phase, race = game.phase, game.turn.race
    if phase == Phase.CLAIM:
        return claimable(game, data, race)
    if phase == Phase.COMMAND:
        return ((1 << COMMANDS) - 1) & ~game.players[race].in_row
    if phase == Phase.USE_CARD:
        window = game.turn.window
        return (
            battle_cards(game, data) if window >= START_OF_BATTLE else game.players[race].holding & data.windows[window]
        )
    if phase == Phase.CASUALTY:
        return slots_of(exposed(game, data))
    if phase == Phase.TARGET:
        return (
            slots_of(woundable(game, data)) if game.battle.forces[game.battle.role].bonuses.amounts[Bonus.WOUNDS] else 0
        )
    if phase == Phase.RECRUIT:
        return recruitable(game, data, race, game.turn.budget) if recruiting_regions(game, data, race) else 0
    if phase == Phase.GIVE or phase == Phase.TAKE:
        return givable(game, data) if phase == Phase.GIVE else takable(game, data)
    if phase == Phase.PAY:
        return payable(game, data) if game.turn.budget else 0
    return cards_in(game.draft) if phase == Phase.DRAFT else returnable_leaders(game, data, race)


@inline
def picks_from_options(phase: int) -> bool:
    return has(PICKING_PHASES, phase)


@kernel
def may_pass(game: Game, data: GameData) -> bool:
    if game.phase == Phase.TAKE:
        return game.offer.kind != Trade.FORCED
    if game.phase == Phase.PAY:
        return data.steps[game.turn.step - 1].op == Op.PAY_UP_TO
    return not has(COMPULSORY_PHASES, game.phase)


@kernel
def is_legal(game: Game, data: GameData, answer: Answer) -> bool:
    phase, race = game.phase, game.turn.race
    if phase == Phase.TOLL and answer.which == NOTHING:
        return has(slots_of(game.turn.group & ~data.races[race].champions), answer.where)
    if answer.which == NOTHING:
        return may_pass(game, data)
    if picks_from_options(phase):
        placed = phase != Phase.RECRUIT or has(recruiting_regions(game, data, race), answer.where)
        return placed and has(options(game, data), answer.which)
    if phase == Phase.TOLL:
        return has(game.players[race].holding & data.resources, answer.which)
    if phase == Phase.TRADE:
        allowed = not (answer.which == Trade.FRIENDLY and game.offer.refused)
        return allowed and (answer.which == Trade.DECK or has(partners(game, data, race, answer.which), answer.where))
    if phase == Phase.GIANTSLAYERS:
        return can_slay(game, data, answer.which, answer.where, answer.army)
    if phase == Phase.HEAL:
        region = game.regions[answer.where]
        return region.race == race and has(slots_of(region.army & WOUNDED), answer.which)
    if phase >= Phase.REROLL:
        return is_legal_in_battle(game, data, answer)
    return phase == Phase.ACCEPT or is_legal_march(game, data, answer)


@kernel
def is_legal_march(game: Game, data: GameData, answer: Answer) -> bool:
    race, army, region = game.turn.race, answer.army, answer.where
    if game.phase == Phase.FLY:
        lands = has(landing_places(game, data, race, game.turn.budget), region)
        return lands and contains(passengers(game, race), army) and size(army) <= room(game, data, race, region)
    origin = game.regions[answer.which]
    if army == 0 or origin.race != race or not contains(origin.army, army):
        return False
    if game.phase == Phase.MOVE:
        return can_move(game, data, answer.which, region, army)
    if not has(data.regions[answer.which].neighbours, region):
        return False
    if game.regions[region].race == NOBODY:
        return has(open_regions(game, data, race), region) and size(army) <= data.empty_region_limit
    return has(attackable(game, data, race), region)


@kernel
def is_legal_in_battle(game: Game, data: GameData, answer: Answer) -> bool:
    force = game.battle.forces[Role.ATTACKER if game.phase == Phase.CONQUEST else game.battle.role]
    allowed = force.bonuses.amounts
    if game.phase == Phase.REROLL:
        return answer.which < 1 << force.dice and count_bits(answer.which) <= allowed[Bonus.REROLLS]
    if game.phase == Phase.CONVERT:
        within = answer.which <= allowed[Bonus.ARCANE_TO_HITS] and 0 <= answer.where <= allowed[Bonus.ARCANE_TO_BLOCKS]
        return within and answer.which + answer.where <= force.arcane
    return contains(force.army, answer.army) and size(answer.army) >= fewest_conquerors(game, data)
