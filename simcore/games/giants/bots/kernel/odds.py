"""Judging a battle by its odds."""

from typing import NamedTuple

from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.rules.armies import first_slot, one, strength
from simcore.games.giants.rules.cards import count_cards
from simcore.games.giants.rules.codes import GIANTSLAYERS, Bonus, Command, Role
from simcore.games.giants.rules.data import GameData, RaceData
from simcore.games.giants.rules.dice import HITS_PER_ARCANE, dice_for, standing_bonus
from simcore.games.giants.rules.state import Game
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel

REROLL_GAIN = 0.45  # of an average die, for each re-roll that finds a poor face
USEFUL_SPELLS = 3  # in one battle
EVEN_SPREAD = 3.0  # standard deviations: damage is taken to be spread evenly over this width


class Outlook(NamedTuple):
    """A side's expected roll."""

    hits: float
    blocks: float
    variance: float


class Forecast(NamedTuple):
    """A side's expected casualties."""

    points: float  # that they give the enemy
    cost: float  # in Recruit Points, wounds in part
    wiped_out: float  # a chance


@inline
def expect_roll(game: Game, data: GameData, policy: Policy, race: int, role: int, army: int) -> Outlook:
    dice = dice_for(data, strength(data.races[race], army), standing_bonus(game, data, race, role, Bonus.DICE))
    own, standard = policy.dice[race], policy.dice[GIANTSLAYERS]
    first, others = min(dice, 1), max(dice - 1, 0)
    rerolls = min(standing_bonus(game, data, race, role, Bonus.REROLLS), dice / 2)
    arcane = first * own.arcane + others * standard.arcane
    conversions = standing_bonus(game, data, race, role, Bonus.ARCANE_TO_HITS)
    if race != GIANTSLAYERS and role == Role.ATTACKER:
        conversions += game.players[race].row_size * (not has(game.players[race].in_row, Command.ATTACK))
    to_hits = min(arcane, conversions)
    to_blocks = min(arcane - to_hits, standing_bonus(game, data, race, role, Bonus.ARCANE_TO_BLOCKS))
    hits = first * own.hits + (others + REROLL_GAIN * rerolls) * standard.hits + HITS_PER_ARCANE * to_hits
    blocks = first * own.blocks + others * standard.blocks + to_blocks
    return Outlook(
        hits + standing_bonus(game, data, race, role, Bonus.HITS),
        blocks + standing_bonus(game, data, race, role, Bonus.BLOCKS),
        first * own.variance + others * standard.variance,
    )


@kernel
def forecast(race: RaceData, army: int, mine: Outlook, theirs: Outlook, wound_share: float) -> Forecast:
    """Champions take damage first, then the others from the least up."""
    steepness = 1 / (EVEN_SPREAD * (theirs.variance + mine.blocks + 0.25) ** 0.5)
    margin = theirs.hits - mine.blocks + 0.5
    points = cost = fallen = 0.0
    while army:
        slot = first_slot(army & race.champions or army)
        army -= one(slot)
        unit = race.units[slot]
        touched = min(max(0.5 + (margin - 1) * steepness, 0.0), 1.0)
        margin -= unit.fortitude
        fallen = touched if slot % 2 else min(max(0.5 + margin * steepness, 0.0), 1.0)
        points += fallen * unit.ordning_value
        cost += (fallen + (0.0 if race.champions & one(slot) else wound_share * (touched - fallen))) * unit.cost
    return Forecast(points, cost, fallen)


@inline
def with_spells(game: Game, data: GameData, race: int, roll: Outlook, hits_each: float) -> Outlook:
    """How many spells a race holds is plain to see, though not which."""
    spells = min(count_cards(game.players[race], ~data.resources), USEFUL_SPELLS)
    return Outlook(roll.hits + hits_each * spells, roll.blocks, roll.variance)


@inline
def attacking_roll(game: Game, data: GameData, policy: Policy, race: int, army: int) -> Outlook:
    roll = expect_roll(game, data, policy, race, Role.ATTACKER, army)
    return roll if race == GIANTSLAYERS else with_spells(game, data, race, roll, policy.weights.spell_edge)


@inline
def battle_value(game: Game, data: GameData, policy: Policy, race: int, army: int, mine: Outlook, region: int) -> float:
    """What the active player expects from attacking a region with its own giants or with giantslayers."""
    weights, target = policy.weights, game.regions[region]
    theirs = expect_roll(game, data, policy, target.race, Role.DEFENDER, target.army)
    player = game.players[game.turn.race]
    theirs = with_spells(game, data, target.race, theirs, weights.spell_fear)
    dealt, plan = forecast(data.races[target.race], target.army, theirs, mine, weights.wound), player.plan
    rivalry = plan.rivalry[target.race] if data.races[target.race].played else 0.0
    last = game.round == game.last_round
    harm = dealt.cost * weights.casualty * rivalry * (not last) + dealt.wiped_out * plan.pull[region]
    if race == GIANTSLAYERS:
        return (dealt.points * plan.scoring / 2 + harm) * (1.0 if last else weights.raid)
    taken = forecast(data.races[race], army, mine, theirs, weights.wound)
    won = dealt.wiped_out * (1 - taken.wiped_out) * plan.hold[region]
    return dealt.points * plan.scoring + harm + won - taken.points * rivalry - taken.cost * plan.casualty
