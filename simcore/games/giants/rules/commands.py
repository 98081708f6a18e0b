"""The command row, and what each Command Card sets going."""

from simcore.games.giants.rules.battle import declare
from simcore.games.giants.rules.board import can_enter_home
from simcore.games.giants.rules.cards import draw
from simcore.games.giants.rules.codes import BONUSES, NOBODY, Command, Deck, Phase, Role, Scope, Source, Unit, Verb
from simcore.games.giants.rules.data import NO_STEP, GameData
from simcore.games.giants.rules.effects import lasting, start_effect
from simcore.games.giants.rules.moving import shift
from simcore.games.giants.rules.state import Game, Player, note
from simcore.kernel.jit import kernel


@kernel
def command_amount(game: Game, data: GameData, race: int, command: int) -> int:
    """What a command would give if it were played now."""
    player = game.players[race]
    return data.races[race].amounts[command][player.row_size] + lasting(player, Role.ATTACKER, command)


@kernel
def play_command(game: Game, data: GameData, command: int) -> None:
    turn, player = game.turn, game.players[game.turn.race]
    turn.budget = command_amount(game, data, turn.race, command)
    turn.command = turn.window = command
    turn.left = player.places[command] = player.row_size
    turn.step = NO_STEP
    player.row_size += 1
    player.in_row |= 1 << command
    player.plays[command] += 1
    note(game, Verb.COMMAND, turn.race, command, turn.left)
    game.phase = Phase.USE_CARD


@kernel
def resolve_command(game: Game, data: GameData) -> None:
    turn, command = game.turn, game.turn.command
    if command == Command.PLUNDER or command == Command.MAGIC:
        draw(game, data, turn.race, Deck.SPELLS if command == Command.MAGIC else Deck.RESOURCES, turn.budget)
        game.phase = Phase.EFFECT
    elif command == Command.UNIQUE:
        start_effect(game, data.races[turn.race].unique_command, Source.COMMANDS)
    elif command == Command.MOVE or command == Command.ATTACK:
        game.phase = Phase.MOVE if command == Command.MOVE else Phase.ATTACK
    elif command == Command.TRADE or command == Command.RECRUIT:
        game.phase = Phase.TRADE if command == Command.TRADE else Phase.RECRUIT
    else:
        game.phase = Phase.LEADER if command == Command.LEADER else Phase.GIANTSLAYERS


@kernel
def returnable_leaders(game: Game, data: GameData, race: int) -> int:
    supply = game.players[race].supply
    leaders = int(supply[Unit.LEADER] > 0) << Unit.LEADER | int(supply[Unit.SECOND_LEADER] > 0) << Unit.SECOND_LEADER
    return leaders if leaders and can_enter_home(game, data, race) else 0


@kernel
def attack(game: Game, data: GameData, origin: int, region: int, army: int) -> None:
    if game.regions[region].race == NOBODY:
        shift(game, origin, region, army)
        game.phase = Phase.EFFECT
    else:
        declare(game, data, game.turn.race, origin, region, army)


@kernel
def take_back_row(player: Player) -> None:
    """Rest returns the whole row after the giantslayers have acted, which ends what lasted until then."""
    player.row_size = player.in_row = 0
    clear_bonuses(player, Scope.UNTIL_REST)


@kernel
def clear_bonuses(player: Player, scope: int) -> None:
    for role in range(Role.DEFENDER + 1):
        for bonus in range(BONUSES):
            player.lasting[scope][role].amounts[bonus] = 0
