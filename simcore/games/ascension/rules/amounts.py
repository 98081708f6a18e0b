"""The steps that gain, pay or lose an amount."""

from simcore.games.ascension.rules.champions import gain_reputation
from simcore.games.ascension.rules.codes import Resource, Verb
from simcore.games.ascension.rules.data import ALL, GameData, Step
from simcore.games.ascension.rules.effects import frame_source, gain_honor
from simcore.games.ascension.rules.funds import can_pay, pay_bill
from simcore.games.ascension.rules.instructions import Pronoun
from simcore.games.ascension.rules.journal import trace_funds
from simcore.games.ascension.rules.limits import LARGEST_GAIN
from simcore.games.ascension.rules.state import NO_SUBJECT, Frame, Game
from simcore.games.ascension.rules.stocks import add_counters, add_funds, add_to_pool, stock_of, take_away
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel

EXCHANGED = 1 << Resource.RUNES | 1 << Resource.POWER | 1 << Resource.INSIGHT  # a rule may let one pay for another


@inline
def gain(game: Game, data: GameData, frame: Frame, step: Step, amount: int) -> bool:
    resource, amount = step.resource, min(amount, LARGEST_GAIN)
    if resource == Resource.POOL and not add_to_pool(game, data, amount):
        return False
    trace_funds(game, Verb.GAIN, frame.seat, frame.card, resource, amount)
    if resource == Resource.HONOR:
        gain_honor(game, data, frame.seat, frame.it if step.pronoun == Pronoun.IT else frame.card, amount)
        if data.staged and frame.defeat != NO_SUBJECT:
            game.journal.entries[frame.defeat].further_honor += amount
    elif resource >= Resource.CARD_COUNTER:
        add_counters(game, frame_source(frame), resource, amount)
    elif resource != Resource.POOL:
        gain_funds(game, data, frame.seat, resource, amount)
    return True


@inline
def gain_funds(game: Game, data: GameData, seat: int, resource: int, amount: int) -> None:
    game.turn.gained[resource] += amount * (seat == game.turn.seat)
    if resource == Resource.ENERGY:
        game.turn.energy += amount
    elif resource == Resource.REPUTATION:
        gain_reputation(game, data, amount)
    else:
        add_funds(game, seat, resource, amount)


@inline
def is_billed(game: Game, frame: Frame, step: Step) -> bool:
    return has(EXCHANGED, step.resource) and frame.seat == game.turn.seat and not (step.partial or step.amount == ALL)


@kernel
def can_pay_in_full(game: Game, data: GameData, frame: Frame, step: Step, amount: int) -> bool:
    """To pay all, there must be some. Until a payment is made, "that many" is none."""
    frame.number *= step.further
    if is_billed(game, frame, step):
        return can_pay(game, data, step.resource, amount)
    return stock_of(game, frame_source(frame), step.resource) >= (1 if step.amount == ALL else amount)


@kernel
def pay_amount(game: Game, data: GameData, frame: Frame, step: Step, amount: int) -> bool:
    in_full = can_pay_in_full(game, data, frame, step, amount)
    if in_full and is_billed(game, frame, step):
        pay_bill(game, Verb.SPEND, frame.card, step.resource)
    elif in_full or step.partial:
        held = stock_of(game, frame_source(frame), step.resource)
        amount = held if step.amount == ALL else min(amount, held)
        take_away(game, data, frame_source(frame), step.resource, amount)
        trace_funds(game, Verb.SPEND, frame.seat, frame.card, step.resource, amount)
    frame.number += amount * (in_full or step.partial)
    return in_full
