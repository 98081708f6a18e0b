"""The course of a turn, and the end of the game."""

from simcore.ascension.kernel.codes import NO_CARD, Ask, Cap, Phase, Resource, Timing, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.rules.constructs import usable, use
from simcore.ascension.kernel.rules.effects import count_action, energized
from simcore.ascension.kernel.rules.fates import start_fate
from simcore.ascension.kernel.rules.force import withdraw
from simcore.ascension.kernel.rules.gems import lose_gems
from simcore.ascension.kernel.rules.journal import note_extra, trace
from simcore.ascension.kernel.rules.piles import draw, move_all
from simcore.ascension.kernel.rules.prices import close_market, review_markups
from simcore.ascension.kernel.rules.sides import score
from simcore.ascension.kernel.rules.solo import samaels_turn
from simcore.ascension.kernel.rules.triggers import stack_timed
from simcore.ascension.kernel.state import ALL_STALE, NO_INSTANCE, Game
from simcore.kernel.bits import lowest_bit
from simcore.kernel.jit import inline, kernel, rare


@inline
def begin_turn(game: Game, data: GameData) -> None:
    turn = game.turn
    extra = turn.extra_turns > 0
    turn.seat = next_seat(game, data)
    turn.extra_turns -= int(extra)
    turn.number += 1
    turn.actions = 0
    game.notes.stale = ALL_STALE
    game.journal.size = game.journal.details = game.journal.extras = 0
    game.players[turn.seat].turns += 1
    if game.players[turn.seat].turns == 1:
        turn.funds[Resource.RUNES] += data.bonuses[turn.seat].runes
        turn.funds[Resource.POWER] += data.bonuses[turn.seat].power
    if game.journal.tracing:
        trace_table(game, data, Verb.EXTRA_TURN if extra else Verb.TURN)
    if turn.number == 1 and game.event != NO_CARD:
        note_extra(game, Verb.EVENT, turn.seat, game.event, 0)  # from the opening deal
    if game.players[turn.seat].timed:
        stack_timed(game, data, Timing.TURN_START)


@rare
def trace_table(game: Game, data: GameData, heading: int) -> None:
    seat = game.turn.seat
    trace(game, heading, seat, NO_CARD, game.pool)
    for slot in range(game.market.open_slots):
        trace(game, Verb.IN_ROW, seat, game.market.cards[slot], game.market.under[slot])
    if game.event != NO_CARD:
        trace(game, Verb.IN_FORCE, seat, game.event, 0)
    hand = game.players[seat].piles[Zone.HAND]
    for position in range(hand.size):
        trace(game, Verb.IN_HAND, seat, hand.cards[position], 0)


@inline
def settle(game: Game, data: GameData) -> bool:
    """With no effect in progress, start whatever must happen before the next action. False if there is nothing."""
    player = game.players[game.turn.seat]
    if game.fate_count:
        start_fate(game, data)
    elif game.turn.phase != Phase.ACTIONS:
        go_on_ending(game, data)
    elif not (player.timed & ~player.spent and use_forced(game, data)):
        review_markups(game, data)
        return False
    return True


@kernel
def use_forced(game: Game, data: GameData) -> bool:
    player = game.players[game.turn.seat]
    waiting = player.timed & ~player.spent
    while waiting:
        index = lowest_bit(waiting)
        waiting &= waiting - 1
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        if ability.timing == Timing.FORCED and usable(game, data, held):
            count_action(game, data)
            use(game, data, index)
            if ability.energize:
                note_extra(game, Verb.ENERGIZE, game.turn.seat, ability.card, ability.energize)
            return True
    return False


@inline
def end_turn(game: Game, data: GameData) -> None:
    seat = game.turn.seat
    player = game.players[seat]
    trace(game, Verb.END_TURN, seat, NO_CARD, score(player))
    if game.turn.gems:
        lose_gems(game, data)
    move_all(player.piles[Zone.HAND], player.piles[Zone.DISCARD])
    move_all(player.piles[Zone.PLAYED], player.piles[Zone.DISCARD])
    draw(game, seat, data.hand_size)
    if data.intricate:
        game.turn.phase = Phase.ENDING
        stack_timed(game, data, Timing.TURN_END)
    else:
        pass_turn(game, data)


@kernel
def go_on_ending(game: Game, data: GameData) -> None:
    turn = game.turn
    samael_plays = data.solo and not turn.extra_turns and (game.pool > 0 or data.samael_plays_last_round)
    if turn.phase == Phase.ENDING and samael_plays:
        turn.phase = Phase.SAMAEL
        samaels_turn(game, data)
        return
    turn.phase = Phase.ACTIONS
    if turn.gems:
        lose_gems(game, data)
    close_abilities(game, data)
    pass_turn(game, data)


@inline
def close_abilities(game: Game, data: GameData) -> None:
    """Log whether each Energize in play was reached in this turn, and end what held for the turn only."""
    player = game.players[game.turn.seat]
    for index in range(player.in_force_count):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        if ability.energize and not (ability.timing == Timing.FORCED and energized(game, data, held)):
            verb = Verb.ENERGIZE if energized(game, data, held) else Verb.FALL_SHORT
            note_extra(game, verb, game.turn.seat, ability.card, ability.energize)
        held.charged = False
    if player.fleeting:
        withdraw(game, data, player, NO_INSTANCE)


@inline
def pass_turn(game: Game, data: GameData) -> None:
    close_market(game, data)
    game.players[game.turn.seat].spent = game.turn.energy = game.turn.worn_count = 0
    # An empty pool ends the game with the round, so that all have had the same number of regular turns.
    if game.pool <= 0 and round_over(game, data):
        game.decision.ask = Ask.GAME_OVER
    elif game.players[next_seat(game, data)].turns == data.max_turns:
        game.capped = Cap.TURNS
    else:
        game.decision.ask = Ask.NEXT_TURN


@inline
def next_seat(game: Game, data: GameData) -> int:
    if game.turn.extra_turns or game.turn.number == 0:
        return game.turn.seat
    return 0 if game.turn.seat == data.players - 1 else game.turn.seat + 1


@inline
def round_over(game: Game, data: GameData) -> bool:
    """Between turns: has the last seat played, extra turns included?"""
    return game.turn.seat == data.players - 1 and game.turn.extra_turns == 0
