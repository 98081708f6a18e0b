"""The actions that the appraisal leaves to a trial, and when in a turn each is tried."""

from typing import NamedTuple

from simcore.games.ascension.bots.kernel.choices import Choices, card_of, move_of, offer, spends
from simcore.games.ascension.bots.kernel.tables import Order, Policy, Style
from simcore.games.ascension.rules.abilities import ready, usable
from simcore.games.ascension.rules.codes import Do, Zone
from simcore.games.ascension.rules.data import NO_ABILITY, GameData
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.games.ascension.rules.trophies import acting_ability
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Code

REMAINDERS = 61  # a prime that a set can hold


class Moment(Code):
    """How far a turn has come, by the move that the appraisal would make next."""

    PLAYING = 0
    SPENDING = 1
    ENDING = 2
    NEVER = 3


class Terms(NamedTuple):
    """Of a doubtful action: the fields of its `Doubt`, and whether it costs nothing."""

    order: int
    timely: bool
    free: bool


@inline
def moment_of(game: Game, move: Move) -> int:
    if move.do == Do.PASS:
        return Moment.ENDING
    return Moment.SPENDING if spends(game, move) else Moment.PLAYING


@kernel
def list_doubtful(game: Game, data: GameData, policy: Policy, choices: Choices) -> None:
    """All that are possible just now. A bot of lists pays only for what they name."""
    player, choices.count = game.players[game.turn.seat], 0
    for position in range(player.piles[Zone.HAND].size):
        if policy.cards[player.piles[Zone.HAND].cards[position]].doubt.tried:
            offer(game, data, policy, choices, Do.PLAY, position)
    abilities, slots = ready(game), game.turn.affordable * (policy.style == Style.HEURISTIC)
    while abilities:
        index = lowest_bit(abilities)
        abilities &= abilities - 1
        acting = acting_ability(game, data, player.in_force[index])
        if acting != NO_ABILITY and policy.plans[acting].doubt.tried and usable(game, data, index):
            offer(game, data, policy, choices, Do.USE, index)
    while slots:
        if is_tried_take(policy, game.market.cards[lowest_bit(slots)]):
            offer(game, data, policy, choices, Do.TAKE, lowest_bit(slots))
        slots &= slots - 1
    for position in range(player.dreamscape.size if policy.style == Style.HEURISTIC else 0):
        if has(game.turn.dreams, position) and is_tried_take(policy, player.dreamscape.cards[position]):
            offer(game, data, policy, choices, Do.DREAM, position)


@kernel
def find_doubtful(game: Game, data: GameData, policy: Policy, room: Choices, likeness: int) -> Move:
    """The action with this likeness if it is possible just now, and else a pass."""
    list_doubtful(game, data, policy, room)
    for index in range(room.count):
        if room.listed[index].likeness == likeness:
            return move_of(room, index)
    return make_move(Do.PASS, 0)


@inline
def is_tried_take(policy: Policy, card: int) -> bool:
    return policy.cards[card].tried_take and not policy.cards[card].shunned


@kernel
def list_due(game: Game, data: GameData, policy: Policy, choices: Choices, move: Move) -> None:
    """Those whose place in the order of play has come. One is tried once in a turn or, if timely, at each moment."""
    list_doubtful(game, data, policy, choices)
    reached, kept = order_of(game, data, policy, move), 0
    for index in range(choices.count):
        terms = terms_of(game, data, policy, move_of(choices, index))
        again = terms.timely and game.notes.settled_at != moment_of(game, move)
        if terms.order <= reached and (
            again or not has(game.notes.settled, choices.listed[index].likeness % REMAINDERS)
        ):
            choices.listed[kept] = choices.listed[index]
            kept += 1
    choices.count = kept


@inline
def set_aside(game: Game, likeness: int) -> None:
    game.notes.settled |= 1 << likeness % REMAINDERS


@inline
def order_of(game: Game, data: GameData, policy: Policy, move: Move) -> int:
    if spends(game, move) or move.do == Do.DREAM:
        return Order.NEVER
    if move.do == Do.USE:
        return policy.plans[acting_ability(game, data, game.players[game.turn.seat].in_force[move.which])].order
    return Order.SIMPLE if move.do == Do.PLAY_ALL else policy.cards[card_of(game, move)].order


@kernel
def terms_of(game: Game, data: GameData, policy: Policy, action: Move) -> Terms:
    if action.do == Do.USE:
        plan = policy.plans[acting_ability(game, data, game.players[game.turn.seat].in_force[action.which])]
        return make_terms(plan.doubt.order, plan.doubt.timely, plan.free)
    if action.do == Do.PLAY:
        doubt = policy.cards[card_of(game, action)].doubt
        return make_terms(doubt.order, doubt.timely, True)
    return make_terms(Order.NEVER, False, False)


@inline
def make_terms(order: int, timely: bool, free: bool) -> Terms:
    return Terms(order, timely, free)
