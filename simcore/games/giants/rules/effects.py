"""Counts, requirements and the interpreter of events' rewards, leader abilities and unique commands."""

from simcore.games.giants.rules.armies import WOUNDED, size
from simcore.games.giants.rules.board import can_enter_home, enter
from simcore.games.giants.rules.cards import count_cards, draw
from simcore.games.giants.rules.codes import (
    GIANTSLAYERS,
    NOTHING,
    NOWHERE,
    Counted,
    Op,
    Phase,
    Role,
    Scope,
    Source,
    Verb,
)
from simcore.games.giants.rules.data import NO_STEP, Count, GameData, Step, Tests
from simcore.games.giants.rules.limits import MAX_AMOUNT, MAX_BONUS
from simcore.games.giants.rules.scoring import award
from simcore.games.giants.rules.state import Game, Player, note, note_all
from simcore.kernel.bits import count_bits, has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.streams import below


@kernel
def count(game: Game, race: int, counted: Count) -> int:
    player, what = game.players[race], counted.what
    if what == Counted.ONE:
        return 1
    if what == Counted.GIANTS:
        return count_giants(
            game, player.regions & (-1 if counted.region == NOWHERE else 1 << counted.region), counted.mask
        )
    if what == Counted.REGIONS:
        return count_bits(player.regions & counted.mask)
    if what == Counted.CARDS:
        return count_cards(player, counted.mask)
    if what == Counted.STORY_TOKENS:
        return player.story_tokens
    if what == Counted.DEFEATED:
        return player.defeated
    if what == Counted.CASTLE:
        return int(player.castle == counted.region)
    if what == Counted.LEFT:
        return player.row_size if game.turn.command == NOTHING else game.turn.left
    return game.turn.paid if what == Counted.PAID else game.turn.arcane_rolled


@kernel
def count_giants(game: Game, regions: int, slots: int) -> int:
    total = 0
    while regions:
        total += size(game.regions[lowest_bit(regions)].army & slots)
        regions &= regions - 1
    return total


@kernel
def all_hold(game: Game, data: GameData, race: int, tests: Tests) -> bool:
    index = tests.first
    while index < tests.end and count(game, race, data.tests[index].count) >= data.tests[index].at_least:
        index += 1
    return index == tests.end


@inline
def lasting(player: Player, role: int, bonus: int) -> int:
    until_rest, for_good = player.lasting[Scope.UNTIL_REST][role], player.lasting[Scope.FOR_GOOD][role]
    return until_rest.amounts[bonus] + for_good.amounts[bonus]


@inline
def start_effect(game: Game, step: int, source: int) -> None:
    turn = game.turn
    turn.step, turn.source = step, source
    turn.paid = turn.arcane_rolled = 0
    game.phase = Phase.EFFECT


@kernel
def run_step(game: Game, data: GameData) -> None:
    """Run a step of the current effect. Every command ends by coming here, with or without one."""
    turn = game.turn
    step = data.steps[turn.step]
    if step.op == Op.END:
        finish_effect(game, data)
        return
    turn.step += 1
    if count(game, turn.race, step.condition.count) < step.condition.at_least:
        return
    amount = min(step.amount * count(game, turn.race, step.per), MAX_AMOUNT)
    if step.op == Op.PAY and count_cards(game.players[turn.race], step.which) < amount:
        turn.step = NO_STEP  # what follows was what it paid for
        return
    if step.op < Op.PAY:
        perform(game, data, step, amount)
        return
    turn.budget = amount
    if step.op == Op.PAY or step.op == Op.PAY_UP_TO:
        game.phase = Phase.PAY
    elif step.op == Op.HEAL or step.op == Op.FLY:
        game.phase = Phase.HEAL if step.op == Op.HEAL else Phase.FLY
    else:
        game.phase = Phase.RECRUIT if step.op == Op.RECRUIT else Phase.MOVE


@inline
def finish_effect(game: Game, data: GameData) -> None:
    player, race = game.players[game.turn.race], data.races[game.turn.race]
    if not player.story_told and 0 < race.story_tokens <= player.story_tokens:
        player.story_told = True
        note(game, Verb.STORY_GOAL, game.turn.race, 0, 0)
        start_effect(game, race.story_reward, Source.STORY_GOAL)
    else:
        game.phase = Phase.COMMAND if game.turn.command == NOTHING else Phase.END_TURN


@kernel
def perform(game: Game, data: GameData, step: Step, amount: int) -> None:
    race, player = game.turn.race, game.players[game.turn.race]
    if step.op == Op.POINTS:
        award(game, data, race, amount, game.turn.source)
    elif step.op == Op.STORY_TOKENS:
        player.story_tokens += amount
        note(game, Verb.STORY_TOKENS, race, 0, amount)
    elif step.op == Op.DRAW:
        draw(game, data, race, step.which, amount)
    elif step.op == Op.ROLL:
        die = data.races[GIANTSLAYERS].die
        game.turn.arcane_rolled = 0
        for _ in range(amount):
            game.turn.arcane_rolled += die.faces[below(game.dice, die.sides)].arcane
        note(game, Verb.SEARCH, race, game.turn.arcane_rolled, amount)
    elif step.op == Op.BONUS:
        for role in range(Role.DEFENDER + 1):
            amounts = player.lasting[step.scope][role].amounts
            amounts[step.which] = min(amounts[step.which] + amount * has(step.roles, role), MAX_BONUS)
        note_all(game, Verb.BONUS, race, step.which, step.scope, step.roles, amount)
    elif amount:
        summon(game, data, race, step.which)


@inline
def summon(game: Game, data: GameData, race: int, unit: int) -> None:
    """A reserved unit joins the supply, and enters the Starting Region if it can."""
    player = game.players[race]
    if has(player.reserved, unit):
        player.reserved &= ~(1 << unit)
        player.supply[unit] = data.races[race].counts[unit]
    if player.supply[unit] and can_enter_home(game, data, race):
        enter(game, race, unit, data.races[race].home)


@inline
def payable(game: Game, data: GameData) -> int:
    return data.steps[game.turn.step - 1].which & game.players[game.turn.race].holding


@kernel
def wounded_regions(game: Game, race: int) -> int:
    regions, found = game.players[race].regions, 0
    while regions:
        found |= int(game.regions[lowest_bit(regions)].army & WOUNDED != 0) << lowest_bit(regions)
        regions &= regions - 1
    return found
