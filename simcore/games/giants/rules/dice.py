"""A side's roll: how many dice, what may change them, and the totals."""

from simcore.games.giants.rules.codes import GIANTSLAYERS, Bonus, Command, Role
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.effects import lasting
from simcore.games.giants.rules.state import Force, Game, Player, note_all
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import below

HITS_PER_ARCANE = 2
FACE_BITS = 5  # in the journal


@inline
def dice_for(data: GameData, total_strength: int, extra: int) -> int:
    """One die for each point of Strength, up to the limit."""
    dice = total_strength if data.strength_per_die == 1 else -(-total_strength // data.strength_per_die)
    return max(min(dice + extra, data.max_dice), 0)


@inline
def to_the_right(player: Player, command: int) -> int:
    return (player.row_size - 1 - player.places[command]) * has(player.in_row, command)


@inline
def standing_bonus(game: Game, data: GameData, race: int, role: int, bonus: int) -> int:
    """What a side brings to a battle from its command row and its lasting effects."""
    if race == GIANTSLAYERS:
        return 0
    if not data.races[race].played:
        return data.npc_rerolls * (bonus == Bonus.REROLLS) + data.npc_conversions * (bonus == Bonus.ARCANE_TO_BLOCKS)
    player = game.players[race]
    amount = lasting(player, role, bonus)
    if bonus == Bonus.REROLLS:
        amount += to_the_right(player, Command.LEADER)
    elif bonus == Bonus.ARCANE_TO_BLOCKS:
        amount += to_the_right(player, Command.MAGIC)
    elif bonus == Bonus.ARCANE_TO_HITS and role == Role.ATTACKER:
        amount += player.places[Command.ATTACK] * has(player.in_row, Command.ATTACK)
    return amount


@inline
def die_race(force: Force, die: int) -> int:
    """Whose die this is. The giantslayers' is the standard one, as are all but a side's first."""
    return force.race if die == 0 else GIANTSLAYERS


@kernel
def roll(game: Game, data: GameData, force: Force, dice: int, verb: int) -> None:
    """Roll a set of a side's dice, and count what all of them show."""
    force.hits, force.blocks = force.bonuses.amounts[Bonus.HITS], force.bonuses.amounts[Bonus.BLOCKS]
    force.arcane = shown = 0
    for index in range(force.dice):
        die = data.races[die_race(force, index)].die
        if has(dice, index):
            force.faces[index] = below(game.dice, die.sides)
        face = die.faces[force.faces[index]]
        force.hits += face.hits
        force.blocks += face.blocks
        # Each arcane symbol is one result and takes one conversion.
        force.arcane += min(face.arcane, 1) if data.convert_whole_dice else face.arcane
        shown |= force.faces[index] << (FACE_BITS * index)
    note_all(game, verb, force.race, force.dice, dice, 0, shown)


@kernel
def convert(force: Force, to_hits: int, to_blocks: int) -> None:
    """No arcane result is converted twice."""
    to_hits = min(to_hits, force.arcane)
    to_blocks = min(to_blocks, force.arcane - to_hits)
    force.arcane -= to_hits + to_blocks
    force.hits += HITS_PER_ARCANE * to_hits
    force.blocks += to_blocks
