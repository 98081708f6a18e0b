"""Sequencing the command row: what each card in hand would bring now, and when to Rest."""

from simcore.games.giants.bots.kernel.goals import TIE_BREAK, any_region, best_card, make_plan
from simcore.games.giants.bots.kernel.intents import best_use, intend
from simcore.games.giants.bots.kernel.marching import Option, best_attack, best_flight, best_move, better
from simcore.games.giants.bots.kernel.odds import EVEN_SPREAD
from simcore.games.giants.bots.kernel.tables import Policy
from simcore.games.giants.rules.armies import HEALTHY, WOUNDED
from simcore.games.giants.rules.board import recruitable, recruiting_regions, room
from simcore.games.giants.rules.cards import count_cards
from simcore.games.giants.rules.codes import COMMANDS, GIANTSLAYERS, NOTHING, Command, Counted, Deck, Op
from simcore.games.giants.rules.commands import command_amount, returnable_leaders
from simcore.games.giants.rules.data import Count, GameData, Step
from simcore.games.giants.rules.effects import count, count_giants
from simcore.games.giants.rules.state import Game, passing, pick
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare

HEALING = 0.5  # of a casualty's cost


@kernel
def best_command(game: Game, data: GameData, policy: Policy, commands: int) -> int:
    best = Option(-1e9, passing())
    while commands:
        command = lowest_bit(commands)
        commands &= commands - 1
        best = better(best, command_value(game, data, policy, command), command, 0, 0)
    return best.answer.which


@kernel
def command_value(game: Game, data: GameData, policy: Policy, command: int) -> float:
    """What a command brings now, and what it does for the turns to come."""
    race, weights = game.turn.race, policy.weights
    player, amount = game.players[race], command_amount(game, data, race, command)
    value = yield_of(game, data, policy, command, amount)
    if game.round == game.last_round:
        return value
    amounts = data.races[race].amounts[command]
    growth = amounts[min(player.row_size + 2, COMMANDS - 2)] - amounts[min(player.row_size, COMMANDS - 2)]
    value -= weights.waiting * value * growth / (amount + growth + 1)
    leisure = 1 - weights.haste * player.plan.progress * player.plan.progress
    return value + timing_value(game, policy, command) * leisure + policy.favour[command]


@inline
def timing_value(game: Game, policy: Policy, command: int) -> float:
    player, weights = game.players[game.turn.race], policy.weights
    attacked = has(player.in_row, Command.ATTACK)
    if command == Command.ATTACK:
        return -weights.patience / (1 + player.row_size)
    if command == Command.REST:
        return weights.rest * player.row_size
    # Leader and Magic grow with the cards to their right, so they belong early in a row that has a battle ahead.
    early = (command == Command.LEADER or command == Command.MAGIC) and not attacked
    return weights.preparation * (COMMANDS - player.row_size) / COMMANDS * early


@inline
def yield_of(game: Game, data: GameData, policy: Policy, command: int, amount: int) -> float:
    race, weights = game.turn.race, policy.weights
    player, last = game.players[race], game.round == game.last_round
    if command == Command.ATTACK:
        return best_attack(game, data, policy).value
    if command == Command.REST:
        rearms = game.round + 1 == game.last_round and has(player.in_row, Command.ATTACK)
        return best_use(game, data, policy, command, amount).value + weights.last_attack * rearms
    if command == Command.UNIQUE:
        return effect_value(game, data, policy, data.races[race].unique_command)
    if command == Command.LEADER:
        return max(effect_value(game, data, policy, data.races[race].leader_ability), return_value(game, data, policy))
    if command == Command.PLUNDER:
        return amount * player.plan.draws[Deck.RESOURCES]
    if last:
        return 0.0
    if command == Command.MOVE or command == Command.TRADE:
        return best_use(game, data, policy, command, amount).value
    if command == Command.RECRUIT:
        return recruiting_value(game, data, policy, amount)
    return amount * weights.spell / (1 + count_cards(player, ~data.resources) / 3)


@kernel
def return_value(game: Game, data: GameData, policy: Policy) -> float:
    """In the Endgame a leader who comes back is little more than points for a rival."""
    leaders = returnable_leaders(game, data, game.turn.race)
    return (
        data.races[game.turn.race].units[2 * lowest_bit(leaders)].cost * policy.weights.recruit_point
        if leaders and game.last_round == 0
        else 0.0
    )


@kernel
def best_recruit(data: GameData, policy: Policy, race: int, units: int) -> int:
    """Above all the dearest, since room in a region is scarcer than Recruit Points."""
    best, weights = Option(-1e9, passing()), policy.weights
    while units:
        unit = data.races[race].units[2 * lowest_bit(units)]
        value = unit.cost + weights.sturdy * unit.fortitude - weights.modest * unit.ordning_value
        best = better(best, value, lowest_bit(units), 0, 0)
        units &= units - 1
    return best.answer.which


@kernel
def recruiting_value(game: Game, data: GameData, policy: Policy, points: int) -> float:
    race = game.turn.race
    regions, units = recruiting_regions(game, data, race), recruitable(game, data, race, points)
    if regions == 0 or units == 0:
        return 0.0
    dearest = data.races[race].units[2 * best_recruit(data, policy, race, units)].cost
    spent = min(points, dearest * room(game, data, race, any_region(game.players[race].plan, regions)))
    # A race with few giants left needs more of them badly.
    need = 2 * data.races[race].stacking_limit / (2 + count_giants(game, game.players[race].regions, HEALTHY | WOUNDED))
    return spent * policy.weights.recruit_point * min(need, 2.0)


@kernel
def effect_value(game: Game, data: GameData, policy: Policy, index: int) -> float:
    """What a leader ability or a unique command would bring, read from its steps."""
    race, value, last = game.turn.race, 0.0, game.round == game.last_round
    paid = rolled = tokens = 0.0
    while data.steps[index].op != Op.END:
        step = data.steps[index]
        index += 1
        reached = expected_count(game, step.condition.count, paid, rolled) / max(step.condition.at_least, 1)
        chance = min(reached, 1.0) if step.condition.count.what == Counted.ARCANE_ROLLED else 1.0 * (reached >= 1)
        amount = step.amount * expected_count(game, step.per, paid, rolled) * chance
        if step.op == Op.ROLL:
            rolled = amount * policy.dice[GIANTSLAYERS].arcane
        elif step.op == Op.PAY or step.op == Op.PAY_UP_TO:
            cards = min(amount, count_cards(game.players[race], step.which))
            if step.op == Op.PAY and cards < amount:
                break
            paid, value = paid + cards, value - cards * (TIE_BREAK if last else policy.weights.resource)
        elif amount:
            value += step_value(game, data, policy, step, amount)
            tokens += amount * (step.op == Op.STORY_TOKENS)
    return value + story_value(game, data, tokens, rolled > 0) if last and tokens else value


@rare
def story_value(game: Game, data: GameData, tokens: float, by_dice: bool) -> float:
    """The points of the story goal, if these further tokens complete it. By dice they are only to be expected."""
    race, player, points = data.races[game.turn.race], game.players[game.turn.race], 0
    index, spare = race.story_reward, player.story_tokens + tokens - race.story_tokens
    while data.steps[index].op != Op.END and race.story_tokens and not player.story_told:
        step = data.steps[index]
        if step.op == Op.POINTS and count(game, game.turn.race, step.condition.count) >= step.condition.at_least:
            points += step.amount * count(game, game.turn.race, step.per)
        index += 1
    chance = 0.5 + (spare + 0.5) / (EVEN_SPREAD * tokens**0.5) if by_dice else 1.0 * (spare >= 0)
    return points * min(max(chance, 0.0), 1.0)


@kernel
def best_claim(game: Game, data: GameData, policy: Policy, events: int) -> int:
    """A universal event may be gone by the next turn, and they come first in the set. A last turn takes the best."""
    best = Option(-1e9, pick(lowest_bit(events)))
    if game.round == game.last_round:
        make_plan(game, data, policy, game.turn.race)
    while events and game.round == game.last_round:
        event = lowest_bit(events)
        events &= events - 1
        best = better(best, effect_value(game, data, policy, data.events[event].effect), event, 0, 0)
    return best.answer.which


@inline
def expected_count(game: Game, counted: Count, paid: float, rolled: float) -> float:
    if counted.what == Counted.PAID or counted.what == Counted.ARCANE_ROLLED:
        return paid if counted.what == Counted.PAID else rolled
    return float(count(game, game.turn.race, counted))


@kernel
def step_value(game: Game, data: GameData, policy: Policy, step: Step, amount: float) -> float:
    player, weights = game.players[game.turn.race], policy.weights
    if step.op == Op.POINTS:
        return amount
    if step.op == Op.STORY_TOKENS:
        return amount * player.plan.story_token
    if step.op == Op.DRAW:
        return amount * player.plan.draws[step.which]
    if game.round == game.last_round:
        return 0.0
    if step.op == Op.BONUS:
        return amount * policy.bonuses[step.which] * weights.lasting
    if step.op == Op.HEAL:
        return min(amount, count_giants(game, player.regions, WOUNDED)) * HEALING
    if step.op == Op.RECRUIT:
        return recruiting_value(game, data, policy, int(amount))
    if step.op == Op.MOVE:
        return best_move(game, data, policy, int(amount)).value
    return best_flight(game, data, policy, int(amount)).value if step.op == Op.FLY else weights.reward


@kernel
def card_for_command(game: Game, data: GameData, policy: Policy, cards: int) -> int:
    """A card whose bonus would be put to use, and is worth more than keeping the card."""
    turn, plan = game.turn, game.players[game.turn.race].plan
    card = best_card(plan, cards, False)
    extra = data.cards[card].bonuses[turn.command]
    gain = extra * policy.bonuses[turn.command]
    if turn.command == Command.RECRUIT:
        gain = recruiting_value(game, data, policy, turn.budget + extra) - recruiting_value(
            game, data, policy, turn.budget
        )
    elif turn.command == Command.MOVE or turn.command == Command.REST:
        return card if gains_by(game, data, policy, extra, plan.keep[card]) else NOTHING
    return card if gain > plan.keep[card] else NOTHING


@inline
def gains_by(game: Game, data: GameData, policy: Policy, extra: int, price: float) -> bool:
    """Whether a larger budget is worth its price. If not, the usual use of the command stays worked out."""
    turn, plan = game.turn, game.players[game.turn.race].plan
    usual = best_use(game, data, policy, turn.command, turn.budget)
    worthwhile = best_use(game, data, policy, turn.command, turn.budget + extra).value - usual.value > price
    if worthwhile:
        plan.intended = 0  # it counted on the card that is about to go, which could have paid a toll or been traded
    else:
        intend(plan, turn.command, turn.budget, usual)
    return worthwhile
