"""Answers a decision by the policy of the race that has to make it, and plays on that way."""

from simcore.games.giants.bots.kernel.bargaining import accepts, card_to_give, card_to_take
from simcore.games.giants.bots.kernel.chance import at_random
from simcore.games.giants.bots.kernel.commanding import (
    best_claim,
    best_command,
    best_recruit,
    card_for_command,
    effect_value,
    return_value,
)
from simcore.games.giants.bots.kernel.fighting import (
    best_battle_card,
    best_conversion,
    casualty_cost,
    cheapest_casualty,
    dice_to_reroll,
)
from simcore.games.giants.bots.kernel.goals import any_region, best_card, make_plan
from simcore.games.giants.bots.kernel.intents import carry_out
from simcore.games.giants.bots.kernel.marching import best_attack, best_conquest, best_flight
from simcore.games.giants.bots.kernel.tables import Policies, Policy, Seating
from simcore.games.giants.rules.armies import HEALTHY, WOUNDED, first_slot, greatest
from simcore.games.giants.rules.battle import exposed, woundable
from simcore.games.giants.rules.board import recruiting_regions
from simcore.games.giants.rules.codes import NOBODY, NOTHING, START_OF_BATTLE, Command, Phase
from simcore.games.giants.rules.data import GameData
from simcore.games.giants.rules.effects import wounded_regions
from simcore.games.giants.rules.legal import picks_from_options
from simcore.games.giants.rules.machine import advance, answer
from simcore.games.giants.rules.state import Answer, Game, make_answer, passing, pick
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import kernel


@kernel
def decide(game: Game, data: GameData, policy: Policy) -> Answer:
    return at_random(game, data) if policy.random else think(game, data, policy)


@kernel
def play_on(game: Game, data: GameData, policies: list[Policies], seating: Seating, given: Answer) -> Answer:
    """Give an answer and play on, to the pause between turns or to the end of the game.

    It stops sooner at a decision of a seat that may slip or search, and returns what that seat's policy would do.
    """
    while True:
        # The deal leaves no decision to answer.
        if game.decider != NOBODY or game.phase != Phase.DRAFT:
            answer(game, data, given)
        advance(game, data)
        if game.phase >= Phase.NEXT_TURN:
            return passing()
        seat = seating.races[game.decider]
        given = decide(game, data, policies[seat.policy].races[game.decider])
        if not seat.plain:
            return given


@kernel
def think(game: Game, data: GameData, policy: Policy) -> Answer:
    phase = game.phase
    if phase == Phase.COMMAND or phase == Phase.DRAFT:
        make_plan(game, data, policy, game.decider)
    if picks_from_options(phase):
        return pick_option(game, data, policy, game.offered)
    if phase == Phase.MOVE:
        return carry_out(game, data, policy, Command.MOVE)
    if phase == Phase.ATTACK:
        return best_attack(game, data, policy).answer
    if phase == Phase.REROLL:
        return pick(dice_to_reroll(game, data, policy))
    if phase == Phase.CONVERT:
        return best_conversion(game, data, policy)
    if phase == Phase.CONQUEST:
        return best_conquest(game, data, policy)
    if phase == Phase.GIANTSLAYERS:
        return carry_out(game, data, policy, Command.REST)
    if phase == Phase.TRADE:
        return carry_out(game, data, policy, Command.TRADE)
    if phase == Phase.FLY:
        return best_flight(game, data, policy, game.turn.budget).answer
    if phase == Phase.ACCEPT:
        return pick(0 if accepts(game, data) else NOTHING)
    if phase == Phase.TOLL:
        return cheapest_toll(game, data, policy)
    region = any_region(game.players[game.turn.race].plan, wounded_regions(game, game.turn.race))
    return make_answer(first_slot(greatest(game.regions[region].army & WOUNDED, 1)), region, 0)


@kernel
def pick_option(game: Game, data: GameData, policy: Policy, offered: int) -> Answer:
    phase, race, battle = game.phase, game.turn.race, game.battle
    if phase == Phase.COMMAND:
        return pick(best_command(game, data, policy, offered))
    if phase == Phase.CLAIM:
        return pick(best_claim(game, data, policy, offered))
    if phase == Phase.USE_CARD and game.turn.window >= START_OF_BATTLE:
        return best_battle_card(game, data, policy, offered)
    if phase == Phase.USE_CARD:
        return pick(card_for_command(game, data, policy, offered))
    if phase == Phase.CASUALTY:
        side = data.races[battle.forces[battle.role].race]
        return pick(cheapest_casualty(side, exposed(game, data), battle.damage, policy.weights.wound))
    if phase == Phase.TARGET:
        return pick(first_slot(greatest(woundable(game, data), 1)))
    if phase == Phase.RECRUIT:
        region = any_region(game.players[race].plan, recruiting_regions(game, data, race))
        return make_answer(best_recruit(data, policy, race, offered), region, 0)
    if phase == Phase.LEADER:
        ability = effect_value(game, data, policy, data.races[race].leader_ability)
        return pick(lowest_bit(offered) if return_value(game, data, policy) > ability else NOTHING)
    if phase == Phase.GIVE or phase == Phase.TAKE:
        return pick(
            card_to_give(game, data, policy, offered) if phase == Phase.GIVE else card_to_take(game, data, offered)
        )
    return pick(best_card(game.players[game.decider].plan, offered, phase == Phase.DRAFT))


@kernel
def cheapest_toll(game: Game, data: GameData, policy: Policy) -> Answer:
    player, race = game.players[game.turn.race], data.races[game.turn.race]
    cards, units = player.holding & data.resources, game.turn.group & ~race.champions
    if units:
        slot = first_slot(units & HEALTHY or units)
        if (
            not cards
            or casualty_cost(race, slot, 0, policy.weights.wound)
            < player.plan.keep[best_card(player.plan, cards, False)]
        ):
            return make_answer(NOTHING, slot, 0)
    return pick(best_card(player.plan, cards, False))
