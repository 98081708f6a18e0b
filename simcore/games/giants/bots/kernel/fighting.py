"""The choices inside a battle. NPC giants make theirs in the same way."""

from simcore.games.giants.bots.kernel.marching import Option, better
from simcore.games.giants.bots.kernel.odds import Outlook, expect_roll, forecast
from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.rules.armies import first_slot, one, strength, without_slot
from simcore.games.giants.rules.codes import NOTHING, START_OF_BATTLE, Bonus, Role
from simcore.games.giants.rules.data import Card, GameData, RaceData
from simcore.games.giants.rules.dice import HITS_PER_ARCANE, dice_for, die_race
from simcore.games.giants.rules.state import Answer, Game, passing
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel


@kernel
def certain_losses(race: RaceData, army: int, damage: int, wound_share: float) -> float:
    """What this much damage costs an army in Ordning Value, a wound counting in part."""
    lost = 0.0
    while army and damage > 0:
        slot = cheapest_casualty(race, army & race.champions or army, damage, wound_share)
        lost += casualty_cost(race, slot, damage, wound_share)
        army -= one(slot)
        damage -= race.units[slot].fortitude
    return lost


@inline
def casualty_cost(race: RaceData, slot: int, damage: int, wound_share: float) -> float:
    unit = race.units[slot]
    if damage >= unit.fortitude or slot % 2 == 1:
        return float(unit.ordning_value)
    return 0.0 if race.champions & one(slot) else wound_share * unit.ordning_value


@kernel
def cheapest_casualty(race: RaceData, army: int, damage: int, wound_share: float) -> int:
    """The unit that gives up least for each point of damage that it stops."""
    best, lowest = NOTHING, 1e9
    while army:
        slot = first_slot(army)
        army = without_slot(army, slot)
        cost = casualty_cost(race, slot, damage, wound_share) / min(damage, race.units[slot].fortitude)
        if cost < lowest:
            best, lowest = slot, cost
    return best


@kernel
def totals_value(game: Game, data: GameData, policy: Policy, hits: int, blocks: int) -> float:
    """What the acting side expects from these totals. The attacker has to guess the defender's."""
    role, weights = game.battle.role, policy.weights
    force, enemy = game.battle.forces[role], game.battle.forces[1 - role]
    mine, theirs = data.races[force.race], data.races[enemy.race]
    saving = weights.rivalry + weights.casualty
    if role == Role.DEFENDER:
        dealt = certain_losses(theirs, enemy.army, hits - enemy.blocks, weights.wound)
        return dealt - saving * certain_losses(mine, force.army, enemy.hits - blocks, weights.wound)
    rolled = Outlook(float(hits), float(blocks), 0.0)
    guess = expect_roll(game, data, policy, enemy.race, Role.DEFENDER, enemy.army)
    dealt = forecast(theirs, enemy.army, guess, rolled, weights.wound).points
    return dealt - saving * forecast(mine, force.army, rolled, guess, weights.wound).points


@kernel
def dice_to_reroll(game: Game, data: GameData, policy: Policy) -> int:
    """The dice that show less than their average, the poorest first."""
    force, weights = game.battle.forces[game.battle.role], policy.weights
    allowed, chosen = force.bonuses.amounts, 0
    arcane = HITS_PER_ARCANE * weights.hit if allowed[Bonus.ARCANE_TO_HITS] >= max(force.arcane, 1) else 0.0
    arcane = max(arcane, weights.block if allowed[Bonus.ARCANE_TO_BLOCKS] else 0.0)
    for _ in range(min(allowed[Bonus.REROLLS], force.dice)):
        poorest, gain = 0, 0.0
        for die in range(force.dice):
            face, mean = data.races[die_race(force, die)].die.faces[force.faces[die]], policy.dice[die_race(force, die)]
            hope = (mean.hits - face.hits) * weights.hit + (mean.blocks - face.blocks) * weights.block
            hope += (mean.arcane - face.arcane) * arcane
            if hope > gain and not has(chosen, die):
                poorest, gain = 1 << die, hope
        chosen |= poorest
    return chosen or NOTHING


@kernel
def best_conversion(game: Game, data: GameData, policy: Policy) -> Answer:
    force, best = game.battle.forces[game.battle.role], Option(-1e9, passing())
    allowed = force.bonuses.amounts
    for to_hits in range(min(allowed[Bonus.ARCANE_TO_HITS], force.arcane), -1, -1):
        to_blocks = min(allowed[Bonus.ARCANE_TO_BLOCKS], force.arcane - to_hits)
        value = totals_value(game, data, policy, force.hits + HITS_PER_ARCANE * to_hits, force.blocks + to_blocks)
        best = better(best, value, to_hits, to_blocks, 0)
    return best.answer


@kernel
def best_battle_card(game: Game, data: GameData, policy: Policy, cards: int) -> Answer:
    force, best = game.battle.forces[game.battle.role], Option(0.0, passing())
    before = game.turn.window == START_OF_BATTLE
    as_it_is = 0.0 if before else totals_value(game, data, policy, force.hits, force.blocks)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        bonuses = data.cards[card].bonuses
        if before:
            value = opening_value(game, data, policy, data.cards[card])
        else:
            to_hits = min(bonuses[Bonus.ARCANE_TO_HITS], force.arcane)
            blocks = force.blocks + bonuses[Bonus.BLOCKS] + min(bonuses[Bonus.ARCANE_TO_BLOCKS], force.arcane - to_hits)
            hits = force.hits + bonuses[Bonus.HITS] + HITS_PER_ARCANE * to_hits
            value = totals_value(game, data, policy, hits, blocks) - as_it_is
        best = better(best, value - game.players[force.race].plan.keep[card], card, 0, 0)
    return best.answer


@inline
def opening_value(game: Game, data: GameData, policy: Policy, card: Card) -> float:
    """A start-of-battle card, for as much of it as can take effect."""
    force, enemy = game.battle.forces[game.battle.role], game.battle.forces[1 - game.battle.role]
    added, worth = force.bonuses.amounts, policy.bonuses
    dice = dice_for(data, strength(data.races[force.race], force.army), added[Bonus.DICE])
    enemy_dice = dice_for(data, strength(data.races[enemy.race], enemy.army), 0) - added[Bonus.ENEMY_DICE]
    return (
        worth[Bonus.DICE] * min(card.bonuses[Bonus.DICE], data.max_dice - dice)
        + worth[Bonus.ENEMY_DICE] * min(card.bonuses[Bonus.ENEMY_DICE], enemy_dice)
        + worth[Bonus.REROLLS] * min(card.bonuses[Bonus.REROLLS], dice // 2 - added[Bonus.REROLLS] + 1)
        + worth[Bonus.WOUNDS] * card.bonuses[Bonus.WOUNDS]
    )
