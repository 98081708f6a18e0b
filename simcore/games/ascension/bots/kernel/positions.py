"""What a position is worth to a player, which is how a policy judges what came of a move that it tried."""

from simcore.games.ascension.bots.kernel.bundles import insight_price
from simcore.games.ascension.bots.kernel.ranking import reputation_value
from simcore.games.ascension.bots.kernel.stakes import TURNS_OUT
from simcore.games.ascension.bots.kernel.tables import POINT, Policy
from simcore.games.ascension.bots.kernel.values import (
    counter_value,
    denial_value,
    hand_value,
    owned_value,
    play_value,
    priced,
    situation_for,
    uses_counter,
)
from simcore.games.ascension.rules.codes import Ask, Resource, Zone
from simcore.games.ascension.rules.data import NO_ABILITY, GameData
from simcore.games.ascension.rules.instructions import Tenure
from simcore.games.ascension.rules.limits import MAX_COUNTERS
from simcore.games.ascension.rules.order import still_to_move
from simcore.games.ascension.rules.piles import known_top
from simcore.games.ascension.rules.sides import lead, opposed, wins
from simcore.games.ascension.rules.state import Game, Player
from simcore.games.ascension.rules.trophies import acting_ability
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel, rare
from simcore.kernel.vectors import BLOCK, differences

WIN = 1000 * POINT
CALLING = 0.1  # of a win: making this the last round, for a player who leads; and of a loss for any other
USED_NOW = 0.5  # of what a card gives by banishing itself: the share that is not worth waiting for
ON_DECK = 0.5  # of a card's play: what it gains by being in the next hand and not a shuffle later


@kernel
def position_value(game: Game, before: Game, data: GameData, policy: Policy) -> float:
    """For the player who has to decide in the game `before`, and at that game's prices. Only differences count."""
    seat, value = before.decision.seat, 0.0
    for other in range(max(data.players, data.sides)):
        share = -1 / (data.sides - 1) if opposed(data, seat, other) else 1.0
        value += share * holdings_value(game, before, data, policy, other)
    if game.decision.ask == Ask.GAME_OVER and not game.capped:
        return value + (WIN if wins(game, data, seat) else -WIN)
    if game.called and not before.called:
        value += WIN * CALLING * (1 if lead(game, data, seat) > 0 else -1)
    situation = situation_for(before, policy, before.players[seat])
    for slot in range(data.row_size * (before.pool > 0)):
        if game.market.cards[slot]:
            value -= denial_value(data, before.players[seat], policy, situation, game.market.cards[slot])
    extra_turns = (game.turn.extra_turns - before.turn.extra_turns) * (1 - 2 * opposed(data, seat, game.turn.seat))
    return value + extra_turns * policy.extra_turn * policy.outlooks[situation].draw


@inline
def holdings_value(game: Game, before: Game, data: GameData, policy: Policy, seat: int) -> float:
    player, situation = game.players[seat], situation_for(before, policy, before.players[seat])
    value = POINT * (player.tokens * policy.outlooks[situation].honor + player.printed_honor)
    if seat < data.players and plays_again(before, seat):
        value += deck_value(player, before.players[seat], data, policy, situation)
        value += table_value(game, before, data, policy, seat, situation)
        value += hand_worth(game, before, data, policy, seat, situation)
    return value


@inline
def plays_again(game: Game, seat: int) -> bool:
    return game.pool > 0 or still_to_move(game, seat) or seat == game.turn.seat != game.decision.seat


@inline
def deck_value(player: Player, before: Player, data: GameData, policy: Policy, situation: int) -> int:
    """What the cards that it has gained or lost will do, beyond their printed honor."""
    value = 0
    for first in range(0, data.card_count, BLOCK):
        changed = differences(player.copies, before.copies, first) & (1 << min(data.card_count - first, BLOCK)) - 1
        while changed:
            card = first + lowest_bit(changed)
            changed &= changed - 1
            gained = player.copies[card] - before.copies[card]
            spent = int(policy.cards[card].once * USED_NOW) * (gained < 0)
            value += gained * (use_value(data, before, policy, situation, card) - spent)
    for position in range(player.tucked.size):
        card = player.tucked.cards[position]  # treasure under a trophy is nobody's
        value -= use_value(data, before, policy, situation, card) * (player.copies[card] > 0)
    return value


@kernel
def use_value(data: GameData, player: Player, policy: Policy, situation: int, card: int) -> int:
    return owned_value(data, player, policy, situation, card) - data.cards[card].honor * POINT


@inline
def table_value(game: Game, before: Game, data: GameData, policy: Policy, seat: int, situation: int) -> float:
    """Of what lies before a player: constructs, trophies, insight, dreams and reputation."""
    player, earlier, outlook = game.players[seat], before.players[seat], policy.outlooks[situation]
    in_play, value = player.piles[Zone.PLAY], 0.0
    for position in range(in_play.size):
        each_turn = play_value(data, earlier, policy, situation, in_play.cards[position])
        value += each_turn * (min(outlook.construct_turns, TURNS_OUT) if each_turn > 0 else outlook.construct_turns)
    for index in range(player.in_force_count if player.trophies.size else 0):
        value += trophy_value(game, data, policy, seat, situation, index) * (before.pool > policy.ending_pool)
    value += player.insight * insight_price(before, policy) + player.dreamscape.size * policy.dream
    if data.countered:
        value += counters_value(player, data, policy, situation)
    if player.reputation != earlier.reputation:
        value += (player.reputation - earlier.reputation) * reputation_value(data, earlier, policy, situation)
    return value


@rare
def counters_value(player: Player, data: GameData, policy: Policy, situation: int) -> float:
    value = 0.0
    for counter in range(MAX_COUNTERS):
        kept = player.counters[counter] * (not has(data.lapsing, counter))
        value += kept * counter_value(policy, situation, Resource.COUNTER + counter) if kept else 0.0
    for index in range(player.marker_count):
        marker = player.markers[index]
        useful = not marker.gone and uses_counter(player, policy, marker.instance, marker.resource)
        value += marker.amount * useful * counter_value(policy, situation, marker.resource)
    return value


@inline
def trophy_value(game: Game, data: GameData, policy: Policy, seat: int, situation: int, index: int) -> float:
    """One that is spent by its use is worth what it would be kept for."""
    held, outlook = game.players[seat].in_force[index], policy.outlooks[situation]
    ability, acting = data.abilities[held.ability], acting_ability(game, data, held)
    if acting == NO_ABILITY or not Tenure.TROPHY <= ability.tenure <= Tenure.REST_OF_GAME:
        return 0.0
    uses = max(ability.uses - held.uses, 0) * policy.patience / POINT if ability.uses else outlook.construct_turns
    return priced(outlook, policy.plans[acting].worth) * min(uses, outlook.construct_turns)


@inline
def hand_worth(game: Game, before: Game, data: GameData, policy: Policy, seat: int, situation: int) -> float:
    """Only out of turn does a player know the hand that they will play next. Any other counts by its size."""
    player, average = game.players[seat], POINT * policy.outlooks[situation].draw
    hand = player.piles[Zone.HAND]
    if seat != before.decision.seat or seat == before.turn.seat:
        return hand.size * average
    value = next_hand_value(game, before, data, policy)
    for position in range(hand.size):
        value += hand_value(data, before.players[seat], policy, situation, hand.cards[position])
    return value


@kernel
def next_hand_value(game: Game, before: Game, data: GameData, policy: Policy) -> float:
    """By how much the deciding player can expect their deck's top cards to beat the average."""
    seat = before.decision.seat
    deck, situation = game.players[seat].piles[Zone.DECK], situation_for(before, policy, before.players[seat])
    known = min(known_top(game.players[seat]), data.hand_size)
    chance, value = min((data.hand_size - known) / max(deck.size - known, 1), 1.0), 0.0
    for position in range(deck.size * plays_again(before, seat)):
        gain = hand_value(data, before.players[seat], policy, situation, deck.cards[position])
        value += (gain - POINT * policy.outlooks[situation].draw) * (1.0 if position >= deck.size - known else chance)
    return value * ON_DECK
