"""The course of a turn, Samael's turn in solo play, and the end of the game."""

from simcore.games.ascension.rules.abilities import offer_remotes, reset_switch, usable, use
from simcore.games.ascension.rules.buying import close_market
from simcore.games.ascension.rules.codes import NO_CARD, RESOURCES, Ask, Cap, Kind, Phase, Resource, Verb, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.dreams import lose_gems
from simcore.games.ascension.rules.effects import count_action, energized
from simcore.games.ascension.rules.events import start_fate
from simcore.games.ascension.rules.force import withdraw
from simcore.games.ascension.rules.instructions import Rule, Timing
from simcore.games.ascension.rules.journal import note_extra, trace, trace_funds, trace_move
from simcore.games.ascension.rules.limits import MAX_COUNTERS
from simcore.games.ascension.rules.market import lift_treasure, vacate_apart
from simcore.games.ascension.rules.moves import transform_in_hand
from simcore.games.ascension.rules.order import next_seat, pool_in_round, round_over
from simcore.games.ascension.rules.piles import ABSENT, draw, find, move_all
from simcore.games.ascension.rules.prices import review_markups
from simcore.games.ascension.rules.sides import score
from simcore.games.ascension.rules.state import ALL_STALE, NO_INSTANCE, SAMAEL, Game
from simcore.games.ascension.rules.stocks import lapse_counters
from simcore.games.ascension.rules.triggers import stack_timed
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.piles import push, remove


@inline
def begin_turn(game: Game, data: GameData) -> None:
    turn = game.turn
    extra = turn.extra_turns > 0
    seat, new_round = next_seat(game, data), turn.number > 0 and round_over(game, data)
    turn.seat, turn.round, turn.backwards = seat, turn.round + new_round, turn.backwards != (new_round and data.snake)
    turn.extra_turns -= int(extra)
    turn.number += 1
    turn.actions = turn.drawn = turn.asleep = game.decision.count = 0
    for cause in range(len(turn.sleepers)):
        turn.sleepers[cause] = 0
    for resource in range(RESOURCES):
        turn.gained[resource] = 0
    game.changes.slots = ALL_STALE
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
    trace(game, heading, seat, NO_CARD, game.turn.round if data.rounds else game.pool)
    for slot in range(game.market.open_slots):
        trace(game, Verb.IN_ROW, seat, game.market.cards[slot], game.market.under[slot])
    if game.event != NO_CARD:
        trace(game, Verb.IN_FORCE, seat, game.event, 0)
    player = game.players[seat]
    for position in range(player.piles[Zone.HAND].size):
        trace(game, Verb.IN_HAND, seat, player.piles[Zone.HAND].cards[position], 0)
    for position in range(player.dreamscape.size):
        trace(game, Verb.IN_DREAMSCAPE, seat, player.dreamscape.cards[position], 0)
    if player.insight:
        trace_funds(game, Verb.HOLDING, seat, NO_CARD, Resource.INSIGHT, player.insight)
    for counter in range(MAX_COUNTERS):
        if player.counters[counter]:
            trace_funds(game, Verb.HOLDING, seat, NO_CARD, Resource.COUNTER + counter, player.counters[counter])
    if player.champion:
        trace_funds(game, Verb.HOLDING, seat, player.champion, Resource.REPUTATION, player.reputation)


@kernel
def settle(game: Game, data: GameData) -> bool:
    """With no effect in progress, start whatever must happen before the next action. False if there is nothing."""
    player = game.players[game.turn.seat]
    if game.fate_count:
        start_fate(game, data)
    elif game.turn.phase != Phase.ACTIONS:
        # What waits for counters also sees those that come as the turn ends.
        if not (data.countered and use_forced(game, data)):
            go_on_ending(game, data)
    elif not (
        (player.timed & ~player.spent and use_forced(game, data)) or (data.restless and transform_in_hand(game, data))
    ):
        if data.remote_count:
            offer_remotes(game, data)
        review_markups(game, data)
        return False
    return True


@kernel
def use_forced(game: Game, data: GameData) -> bool:
    player = game.players[game.turn.seat]
    waiting = player.timed & ~player.spent & ~game.turn.asleep
    while waiting:
        index = lowest_bit(waiting)
        waiting &= waiting - 1
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        if ability.timing == Timing.FORCED and usable(game, data, index):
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
    if has(player.standing, Rule.KEEP):
        keep_heroes(game, data)
    move_all(player.piles[Zone.PLAYED], player.piles[Zone.DISCARD])
    drawn = game.turn.drawn
    draw(game, seat, data.hand_size)
    game.turn.drawn = drawn
    if data.intricate:
        game.turn.phase = Phase.ENDING
        stack_timed(game, data, Timing.TURN_END)
    else:
        pass_turn(game, data)


@rare
def keep_heroes(game: Game, data: GameData) -> None:
    """Ruling on Moonveil Clique: it is kept in addition to the new hand."""
    player = game.players[game.turn.seat]
    for index in range(player.in_force_count):
        held = player.in_force[index]
        position = find(player.piles[Zone.PLAYED], held.card)
        if data.abilities[held.ability].rule == Rule.KEEP and position != ABSENT:
            trace_move(game, game.turn.seat, held.card, Zone.PLAYED, Zone.HAND)
            push(player.piles[Zone.HAND], remove(player.piles[Zone.PLAYED], position))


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
    if data.countered:
        lapse_counters(game, data)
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
        if ability.switch:
            reset_switch(game, data, held)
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
        if data.rounds and round_over(game, data):
            game.pool = pool_in_round(data, game.turn.round + 1)


@kernel
def samaels_turn(game: Game, data: GameData) -> None:
    """He takes the cards farthest from the center deck, and none that is dealt in their place."""
    cards = 0
    for slot in range(game.market.open_slots):
        cards += game.market.cards[slot] != NO_CARD
    for _ in range(min(data.samael_takes, cards)):
        slot = game.market.open_slots - 1
        while game.market.cards[slot] == NO_CARD:
            slot -= 1
        hand_to_samael(game, data, game.market.cards[slot])
        for position in range(game.hoard.size - 1, -1, -1):
            if game.hoard.slots[position] == slot:
                hand_to_samael(game, data, lift_treasure(game, data, position))
        vacate_apart(game, data, slot)


@kernel
def hand_to_samael(game: Game, data: GameData, card: int) -> None:
    """He sets a card aside for its printed honor. Of a monster he takes the fixed honor and ignores the rest."""
    samael, printed = game.players[SAMAEL], data.cards[card]
    note_extra(game, Verb.SAMAEL, game.turn.seat, card, printed.bounty)
    if printed.kind == Kind.MONSTER:
        samael.tokens += printed.bounty
        game.pool -= printed.bounty * data.drains
        push(game.void, card)
    else:
        samael.printed_honor += printed.bounty
        samael.copies[card] += 1
