"""The nine steps of a battle."""

from simcore.games.giants.rules.armies import BITS, HEALTHY, WOUNDED, one, size, strength
from simcore.games.giants.rules.board import add_giants, lose_unit
from simcore.games.giants.rules.cards import discard, draw
from simcore.games.giants.rules.codes import (
    BEFORE_TOTALS,
    BONUSES,
    GIANTSLAYERS,
    NOWHERE,
    START_OF_BATTLE,
    Bonus,
    Deck,
    Phase,
    Result,
    Role,
    Source,
    Verb,
)
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.dice import convert, dice_for, roll, standing_bonus
from simcore.games.giants.rules.limits import MAX_BONUS
from simcore.games.giants.rules.scoring import award
from simcore.games.giants.rules.state import Game, note, note_all
from simcore.kernel.jit import inline, kernel


@kernel
def declare(game: Game, data: GameData, race: int, origin: int, region: int, army: int) -> None:
    """Step 1. All units in the target defend."""
    battle = game.battle
    battle.origin, battle.region, battle.attackers = origin, region, size(army)
    battle.role, battle.passes = Role.ATTACKER, 0
    for role in range(Role.DEFENDER + 1):
        force = battle.forces[role]
        force.race = race if role == Role.ATTACKER else game.regions[region].race
        force.army = army if role == Role.ATTACKER else game.regions[region].army
        force.points = force.losses = force.hits = force.blocks = force.dice = 0
        for bonus in range(Bonus.DICE, BONUSES):
            force.bonuses.amounts[bonus] = standing_bonus(game, data, force.race, role, bonus)
    note_all(game, Verb.BATTLE, race, origin, region, game.regions[region].race, army)
    note(game, Verb.DEFEND, game.regions[region].race, region, game.regions[region].army)
    game.turn.window = START_OF_BATTLE
    game.phase = Phase.USE_CARD


@inline
def chooser(game: Game, role: int) -> int:
    race = game.battle.forces[role].race
    return game.turn.race if race == GIANTSLAYERS else race


@kernel
def battle_cards(game: Game, data: GameData) -> int:
    """The cards that the acting side could use now. The giantslayers' controller uses none."""
    force = game.battle.forces[game.battle.role]
    if force.race == GIANTSLAYERS:
        return 0
    cards = game.players[force.race].holding & data.windows[game.turn.window]
    return cards if woundable(game, data) else cards & ~data.targets_a_giant


@inline
def woundable(game: Game, data: GameData) -> int:
    enemy = game.battle.forces[1 - game.battle.role]
    return 0 if enemy.race == GIANTSLAYERS else enemy.army & HEALTHY & ~data.races[enemy.race].champions


@kernel
def use_in_battle(game: Game, data: GameData, card: int) -> None:
    force, bonuses = game.battle.forces[game.battle.role], data.cards[card].bonuses
    discard(game, data, force.race, card, Verb.USE)
    if game.turn.window == BEFORE_TOTALS:
        force.hits += bonuses[Bonus.HITS]
        force.blocks += bonuses[Bonus.BLOCKS]
        convert(force, bonuses[Bonus.ARCANE_TO_HITS], bonuses[Bonus.ARCANE_TO_BLOCKS])
        return
    for bonus in range(Bonus.DICE, Bonus.HITS):
        force.bonuses.amounts[bonus] = min(force.bonuses.amounts[bonus] + bonuses[bonus], MAX_BONUS)
    game.battle.passes = 0
    game.phase = Phase.TARGET


@kernel
def pass_in_battle(game: Game) -> None:
    battle = game.battle
    if game.turn.window == START_OF_BATTLE:
        # Step 2: the sides alternate until both pass in succession.
        battle.passes += 1
        battle.role = Role.ATTACKER if battle.passes == 2 else 1 - battle.role
        game.phase = Phase.ROLL if battle.passes == 2 else Phase.USE_CARD
        return
    force = battle.forces[battle.role]
    note(game, Verb.TOTALS, force.race, force.blocks, force.hits)
    # The defender rolls after the attacker's totals are fixed, and takes casualties first.
    if battle.role == Role.ATTACKER:
        battle.role, game.phase = Role.DEFENDER, Phase.ROLL
    else:
        begin_casualties(game, Role.DEFENDER)


@kernel
def first_roll(game: Game, data: GameData) -> None:
    """Steps 3 and 4."""
    force, enemy = game.battle.forces[game.battle.role], game.battle.forces[1 - game.battle.role]
    dice = dice_for(data, strength(data.races[force.race], force.army), force.bonuses.amounts[Bonus.DICE])
    force.dice = max(dice - enemy.bonuses.amounts[Bonus.ENEMY_DICE], 0)
    roll(game, data, force, (1 << force.dice) - 1, Verb.ROLL)
    game.turn.window = BEFORE_TOTALS
    game.phase = Phase.REROLL


@inline
def begin_casualties(game: Game, role: int) -> None:
    """Steps 5 and 6. Both totals are already fixed, so a fallen defender still deals its damage."""
    battle = game.battle
    battle.role = role
    battle.damage = battle.forces[1 - role].hits - battle.forces[role].blocks
    game.phase = Phase.CASUALTY


@kernel
def exposed(game: Game, data: GameData) -> int:
    """The units that may take the remaining damage: a champion must, if there is one."""
    force = game.battle.forces[game.battle.role]
    return (force.army & data.races[force.race].champions or force.army) if game.battle.damage > 0 else 0


@kernel
def change_force(game: Game, role: int, change: int) -> None:
    battle = game.battle
    force = battle.forces[role]
    force.army += change
    if force.race == GIANTSLAYERS:
        game.slayers += change
    else:
        add_giants(game, force.race, battle.origin if role == Role.ATTACKER else battle.region, change)


@kernel
def wound(game: Game, role: int, slot: int) -> None:
    change_force(game, role, one(slot + 1) - one(slot))
    note(game, Verb.WOUND, game.battle.forces[role].race, slot, 0)


@kernel
def take_damage(game: Game, data: GameData, slot: int) -> None:
    """Damage is not spread: it defeats the unit, or it ends there."""
    battle = game.battle
    race = data.races[battle.forces[battle.role].race]
    battle.damage -= race.units[slot].fortitude
    if battle.damage >= 0 or slot % 2 == 1:
        fall(game, data, slot)
    elif not race.champions & one(slot):
        wound(game, battle.role, slot)


@kernel
def fall(game: Game, data: GameData, slot: int) -> None:
    battle = game.battle
    force, enemy = battle.forces[battle.role], battle.forces[1 - battle.role]
    change_force(game, battle.role, -one(slot))
    force.losses += 1
    if force.race == GIANTSLAYERS:
        game.slayer_regions[slot // 2] = NOWHERE
        note(game, Verb.DEFEAT, force.race, slot, 0)
        return
    lose_unit(game, data, force.race, slot)
    value = data.races[force.race].units[slot].ordning_value
    # Giantslayers earn half, rounded up for each giant; NPC giants earn nothing.
    enemy.points += (value + 1) // 2 if enemy.race == GIANTSLAYERS else value * data.races[enemy.race].played


@kernel
def share_spoils(game: Game, data: GameData) -> None:
    """Step 7, and whether there is a step 8."""
    attacker, defender = game.battle.forces[Role.ATTACKER], game.battle.forces[Role.DEFENDER]
    slayers = attacker.race == GIANTSLAYERS
    if attacker.army:
        result = Result.HELD if defender.army else Result.CONQUERED
    else:
        result = Result.REPELLED if defender.army else Result.BOTH_FELL
    note_all(game, Verb.RESULT, attacker.race, result, attacker.points, defender.points, 0)
    award(game, data, game.turn.race, attacker.points, Source.GIANTSLAYERS if slayers else Source.BATTLES)
    award(game, data, defender.race, defender.points, Source.BATTLES)
    if slayers:
        draw(game, data, defender.race, Deck.RESOURCES, attacker.losses * data.races[defender.race].played)
        if not data.giantslayer_wounds_last:
            game.slayers = game.slayers & HEALTHY | (game.slayers & WOUNDED) >> BITS
        game.phase = Phase.GIANTSLAYERS
        return
    game.players[attacker.race].defeated += defender.losses
    game.players[defender.race].defeated += attacker.losses
    game.phase = Phase.CONQUEST if result == Result.CONQUERED else Phase.EFFECT


@kernel
def fewest_conquerors(game: Game, data: GameData) -> int:
    """Step 8: half, rounded up, of the survivors."""
    survivors = size(game.battle.forces[Role.ATTACKER].army)
    return min(((survivors if data.conquest_counts_survivors else game.battle.attackers) + 1) // 2, survivors)
