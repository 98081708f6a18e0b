"""The different things that a policy could do at a decision."""

from typing import Annotated

from simcore.games.ascension.bots.kernel.tables import Policy
from simcore.games.ascension.rules.abilities import ready, usable
from simcore.games.ascension.rules.codes import KINDS_OF_MOVE, NO_CARD, ZONES, Ask, Do, Zone
from simcore.games.ascension.rules.data import GameData
from simcore.games.ascension.rules.instructions import Op
from simcore.games.ascension.rules.machine import may_pass
from simcore.games.ascension.rules.state import Game, Move, make_move
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel
from simcore.kernel.records import Record
from simcore.kernel.search import MAX_OPTIONS

MAX_CHOICES = 2 * MAX_OPTIONS


class Choice(Record):
    do: int
    which: int
    likeness: int  # choices with the same one do the same


class Choices(Record):
    count: int
    listed: Annotated[list[Choice], MAX_CHOICES]


@inline
def move_of(choices: Choices, index: int) -> Move:
    return make_move(choices.listed[index].do, choices.listed[index].which)


@kernel
def list_choices(game: Game, data: GameData, policy: Policy, choices: Choices, first: Move) -> None:
    """A move, and after it every other that differs from it and that the policy's style allows."""
    start_with(game, data, policy, choices, first)
    if game.decision.ask == Ask.ACTION:
        add_actions(game, data, policy, choices)
    elif not is_blind(game, data):
        if may_pass(game, data):
            offer(game, data, policy, choices, Do.PASS, 0)
        for index in range(1 if game.decision.ask == Ask.MAY else game.decision.count):
            offer(game, data, policy, choices, Do.OPTION if game.decision.ask == Ask.PICK else Do.BRANCH, index)


@inline
def start_with(game: Game, data: GameData, policy: Policy, choices: Choices, first: Move) -> None:
    choices.count = 0
    offer(game, data, policy, choices, first.do, first.which)


@inline
def add_actions(game: Game, data: GameData, policy: Policy, choices: Choices) -> None:
    hand = game.players[game.turn.seat].piles[Zone.HAND]
    offer(game, data, policy, choices, Do.PASS, 0)
    offer_each(game, data, policy, choices, Do.TAKE, game.turn.affordable)
    offer_each(game, data, policy, choices, Do.USE, usable_abilities(game, data))
    offer_each(game, data, policy, choices, Do.DREAM, game.turn.dreams)
    for position in range(hand.size):
        if hand.cards[position] != NO_CARD:
            offer(game, data, policy, choices, Do.PLAY, position)


@kernel
def usable_abilities(game: Game, data: GameData) -> int:
    found = abilities = ready(game)
    while abilities:
        index = lowest_bit(abilities)
        abilities &= abilities - 1
        found &= ~(int(not usable(game, data, index)) << index)
    return found


@inline
def is_blind(game: Game, data: GameData) -> bool:
    """The opening dreams are kept before the row and the hands are seen, and a deck's cards move in a redeal."""
    step = data.steps[game.decision.step]
    looks = step.op == Op.MOVE and has(data.selectors[step.target].zones, Zone.WHOLE_DECK)
    return game.decision.ask == Ask.PICK and (looks or game.decision.step == data.draft)


@inline
def spends(game: Game, move: Move) -> bool:
    """Whether a move pays for something or ends the turn."""
    priced = move.do == Do.USE and has(game.players[game.decision.seat].priced, move.which)
    return game.decision.ask == Ask.ACTION and (
        move.do == Do.TAKE or move.do == Do.GIVE or move.do == Do.PASS or priced
    )


@kernel
def offer_each(game: Game, data: GameData, policy: Policy, choices: Choices, do: int, members: int) -> None:
    while members:
        offer(game, data, policy, choices, do, lowest_bit(members))
        members &= members - 1


@kernel
def offer(game: Game, data: GameData, policy: Policy, choices: Choices, do: int, which: int) -> None:
    """Add a choice, unless it is listed already or the policy's style forbids it."""
    likeness = likeness_of(game, make_move(do, which))
    forbidden = choices.count == MAX_CHOICES or is_shunned(game, data, policy, make_move(do, which))
    for index in range(choices.count):
        forbidden |= choices.listed[index].likeness == likeness
    if choices.count == 0 or not forbidden:
        choice = choices.listed[choices.count]
        choice.do, choice.which, choice.likeness = do, which, likeness
        choices.count += 1


@kernel
def likeness_of(game: Game, move: Move) -> int:
    """A number for what a move does, whatever the position of its card."""
    what = move.which * (move.do == Do.BRANCH)
    if move.do == Do.USE:
        what = game.players[game.turn.seat].in_force[move.which].ability
    elif move.do == Do.OPTION:
        option = game.decision.options[move.which]
        by_position = option.zone == Zone.SEATS or option.zone == Zone.HOARD
        what = (option.position if by_position else option.card) * ZONES + option.zone
    elif move.do != Do.BRANCH:
        what = card_of(game, move)
    return what * KINDS_OF_MOVE + move.do


@inline
def card_of(game: Game, move: Move) -> int:
    """The card that a move plays, uses, pays for or picks."""
    player = game.players[game.decision.seat]
    if move.do == Do.TAKE or move.do == Do.GIVE:
        return game.market.cards[move.which]
    if move.do == Do.PLAY:
        return player.piles[Zone.HAND].cards[move.which]
    if move.do == Do.USE:
        return player.in_force[move.which].card
    if move.do == Do.DREAM:
        return player.dreamscape.cards[move.which]
    return game.decision.options[move.which].card if move.do == Do.OPTION else NO_CARD


@inline
def is_shunned(game: Game, data: GameData, policy: Policy, move: Move) -> bool:
    free = move.do == Do.OPTION and data.steps[game.decision.step].op == Op.TAKE
    takes = free or move.do == Do.TAKE or move.do == Do.GIVE or move.do == Do.DREAM
    return takes and policy.cards[card_of(game, move)].shunned != 0
