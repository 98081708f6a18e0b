"""The rules' two verbs: `advance` to the next decision, and `answer` it."""

from simcore.games.giants.rules.armies import one
from simcore.games.giants.rules.battle import (
    begin_casualties,
    chooser,
    first_roll,
    pass_in_battle,
    share_spoils,
    take_damage,
    use_in_battle,
    wound,
)
from simcore.games.giants.rules.board import add_giants, enter
from simcore.games.giants.rules.cards import discard
from simcore.games.giants.rules.codes import NOBODY, NOTHING, START_OF_BATTLE, Bonus, Phase, Role, Source, Trade, Verb
from simcore.games.giants.rules.commands import attack, play_command, resolve_command
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.dice import convert, roll
from simcore.games.giants.rules.effects import run_step, start_effect, wounded_regions
from simcore.games.giants.rules.events import claim
from simcore.games.giants.rules.giantslayers import slay
from simcore.games.giants.rules.legal import options, picks_from_options
from simcore.games.giants.rules.moving import arrive, fly, landing_places, pay_toll, set_out, shift
from simcore.games.giants.rules.setup import begin_turn, draft, end_turn, next_drafter
from simcore.games.giants.rules.state import Answer, Game, note
from simcore.games.giants.rules.trading import finish_giving, finish_taking, open_offer, refuse, swap, take
from simcore.kernel.jit import inline, kernel


@kernel
def advance(game: Game, data: GameData) -> None:
    """Run until somebody must decide something. The decision is `game.phase`, and it is `game.decider`'s."""
    while game.phase < Phase.NEXT_TURN and not game.capped:
        if game.phase < Phase.DRAFT:
            run_phase(game, data)
            continue
        game.decider = find_decider(game, data)
        if game.decider != NOBODY and has_a_choice(game, data):
            return
        skip(game, data)
    if game.capped:
        game.phase = Phase.GAME_OVER


@inline
def run_phase(game: Game, data: GameData) -> None:
    if game.phase == Phase.EFFECT:
        run_step(game, data)
    elif game.phase == Phase.RESOLVE:
        resolve_command(game, data)
    elif game.phase == Phase.ROLL:
        first_roll(game, data)
    elif game.phase == Phase.SPOILS:
        share_spoils(game, data)
    else:
        end_turn(game, data)


@inline
def find_decider(game: Game, data: GameData) -> int:
    phase = game.phase
    if phase == Phase.DRAFT:
        return next_drafter(game, data)
    if Phase.TARGET <= phase <= Phase.CASUALTY or (phase == Phase.USE_CARD and game.turn.window >= START_OF_BATTLE):
        return chooser(game, game.battle.role)
    # In a forced trade the active player picks both sides.
    victim_picks = phase == Phase.TAKE and game.offer.kind == Trade.FORCED and data.forced_trade_victim_picks
    return game.offer.partner if victim_picks or phase == Phase.ACCEPT else game.turn.race


@kernel
def has_a_choice(game: Game, data: GameData) -> bool:
    phase, turn, force = game.phase, game.turn, game.battle.forces[game.battle.role]
    if picks_from_options(phase):
        game.offered = options(game, data)
        return game.offered != 0
    if phase == Phase.TOLL:
        return turn.tolls_due != 0 and turn.group != 0
    if phase == Phase.REROLL:
        return force.dice > 0 and force.bonuses.amounts[Bonus.REROLLS] > 0
    if phase == Phase.CONVERT:
        allowed = force.bonuses.amounts
        return force.arcane > 0 and allowed[Bonus.ARCANE_TO_HITS] + allowed[Bonus.ARCANE_TO_BLOCKS] > 0
    if phase == Phase.HEAL:
        return turn.budget > 0 and wounded_regions(game, turn.race) != 0
    if phase == Phase.FLY:
        return landing_places(game, data, turn.race, turn.budget) != 0
    if phase == Phase.MOVE or phase == Phase.ATTACK:
        return game.players[turn.race].regions != 0 and (turn.budget > 0 or phase == Phase.ATTACK)
    return phase == Phase.ACCEPT or phase == Phase.CONQUEST or turn.budget > 0


@kernel
def skip(game: Game, data: GameData) -> None:
    """Leave a decision: it was passed, or there was nothing left to decide."""
    phase = game.phase
    if phase == Phase.USE_CARD and game.turn.window >= START_OF_BATTLE:
        pass_in_battle(game)
    elif phase == Phase.CASUALTY and game.battle.role == Role.DEFENDER:
        begin_casualties(game, Role.ATTACKER)
    elif phase == Phase.TARGET:
        game.battle.forces[game.battle.role].bonuses.amounts[Bonus.WOUNDS] = 0
        game.battle.role, game.phase = 1 - game.battle.role, Phase.USE_CARD
    elif phase == Phase.LEADER:
        start_effect(game, data.races[game.turn.race].leader_ability, Source.COMMANDS)
    elif phase == Phase.TOLL:
        arrive(game)
    elif phase == Phase.GIVE:
        finish_giving(game, data)
    elif phase == Phase.TAKE:
        finish_taking(game, data)
    elif phase == Phase.ACCEPT:
        refuse(game)
    elif phase == Phase.NEXT_TURN:
        begin_turn(game, data)
    else:
        game.phase = phase_after(phase)


@inline
def phase_after(phase: int) -> int:
    if phase == Phase.DRAFT:
        return Phase.NEXT_TURN
    if phase == Phase.CLAIM:
        return Phase.COMMAND
    if phase == Phase.USE_CARD:
        return Phase.RESOLVE
    if phase == Phase.REROLL:
        return Phase.CONVERT
    if phase == Phase.CONVERT:
        return Phase.USE_CARD
    return Phase.SPOILS if phase == Phase.CASUALTY else Phase.EFFECT


@kernel
def answer(game: Game, data: GameData, given: Answer) -> None:
    """Apply a legal answer to the stored decision."""
    if game.phase == Phase.TOLL:
        pay_toll(game, data, given.which, given.where)
    elif given.which == NOTHING:
        skip(game, data)
    elif game.phase >= Phase.TARGET:
        answer_in_battle(game, data, given)
    elif game.phase <= Phase.USE_CARD:
        answer_with_card(game, data, given.which)
    elif Phase.TRADE <= game.phase <= Phase.ACCEPT:
        answer_in_trade(game, data, given)
    else:
        answer_on_board(game, data, given)


@inline
def answer_with_card(game: Game, data: GameData, which: int) -> None:
    if game.phase == Phase.DRAFT:
        draft(game, which)
    elif game.phase == Phase.CLAIM:
        claim(game, data, which)
    elif game.phase == Phase.COMMAND:
        play_command(game, data, which)
    elif game.turn.window >= START_OF_BATTLE:
        use_in_battle(game, data, which)
    else:
        discard(game, data, game.turn.race, which, Verb.USE)
        game.turn.budget += data.cards[which].bonuses[game.turn.command]


@inline
def answer_in_trade(game: Game, data: GameData, given: Answer) -> None:
    if game.phase == Phase.TRADE:
        open_offer(game, data, given.which, given.where)
    elif game.phase == Phase.GIVE:
        game.offer.give[given.which] += 1
        game.offer.giving += 1
    elif game.phase == Phase.TAKE:
        take(game, given.which)
    else:
        swap(game, data)


@inline
def answer_on_board(game: Game, data: GameData, given: Answer) -> None:
    phase, turn = game.phase, game.turn
    if phase == Phase.MOVE:
        set_out(game, data, given.which, given.where, given.army)
    elif phase == Phase.ATTACK:
        attack(game, data, given.which, given.where, given.army)
    elif phase == Phase.GIANTSLAYERS:
        slay(game, data, given.which, given.where, given.army)
    elif phase == Phase.RECRUIT:
        turn.budget -= data.races[turn.race].units[2 * given.which].cost
        enter(game, turn.race, given.which, given.where)
    elif phase == Phase.PAY:
        discard(game, data, turn.race, given.which, Verb.DISCARD)
        turn.budget, turn.paid = turn.budget - 1, turn.paid + 1
    elif phase == Phase.HEAL:
        add_giants(game, turn.race, given.where, one(given.which - 1) - one(given.which))
        note(game, Verb.HEAL, turn.race, given.which - 1, 0)
        turn.budget -= 1
    elif phase == Phase.FLY:
        fly(game, given.where, given.army)
        game.phase = Phase.EFFECT
    else:
        enter(game, turn.race, given.which, data.races[turn.race].home)
        game.phase = Phase.EFFECT


@inline
def answer_in_battle(game: Game, data: GameData, given: Answer) -> None:
    battle = game.battle
    force = battle.forces[battle.role]
    if game.phase == Phase.TARGET:
        wound(game, 1 - battle.role, given.which)
        force.bonuses.amounts[Bonus.WOUNDS] -= 1
    elif game.phase == Phase.REROLL:
        roll(game, data, force, given.which, Verb.REROLL)
        game.phase = Phase.CONVERT
    elif game.phase == Phase.CONVERT:
        convert(force, given.which, given.where)
        game.phase = Phase.USE_CARD
    elif game.phase == Phase.CASUALTY:
        take_damage(game, data, given.which)
    else:
        shift(game, battle.origin, battle.region, given.army)
        game.phase = Phase.EFFECT
