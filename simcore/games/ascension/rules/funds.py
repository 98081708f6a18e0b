"""Paying a cost that has two parts, or that other resources may help to pay."""

from simcore.games.ascension.rules.codes import NO_CARD, RESOURCES, Resource, Zone
from simcore.games.ascension.rules.data import NO_SELECTOR, GameData
from simcore.games.ascension.rules.instructions import Rule, Tenure
from simcore.games.ascension.rules.journal import trace_funds
from simcore.games.ascension.rules.state import Game, Offer, make_offer
from simcore.games.ascension.rules.stocks import add_funds, holding
from simcore.games.ascension.rules.traits import matches_offer
from simcore.kernel.bits import has, lowest_bit
from simcore.kernel.jit import inline, kernel


@kernel
def draw_up_bill(game: Game, data: GameData, offer: Offer, resource: int, amount: int, power: int) -> bool:
    """Work out how the active player would pay this amount and this power, and say whether they can.

    Insight, which keeps, is spent last. Otherwise each part is paid in its own resource as far as that goes.
    """
    for each in range(RESOURCES):
        game.turn.bill[each] = 0
    printed = data.cards[offer.card]
    if printed.counter_cost and charge(game, 1 << printed.counter, printed.counter_cost):
        return False
    if resource == Resource.INSIGHT:
        amount = charge(game, substitutes(game, data, offer, resource), amount)
    amount, power = charge(game, 1 << resource, amount), charge(game, 1 << Resource.POWER, power)
    if not (has(game.players[game.turn.seat].standing, Rule.EXCHANGE) or printed.latent):
        return amount + power == 0
    if amount:
        amount = charge(game, substitutes(game, data, offer, resource), amount)
    if power:
        power = charge(game, substitutes(game, data, offer, Resource.POWER), power)
    return amount + power == 0


@inline
def can_pay(game: Game, data: GameData, resource: int, amount: int) -> bool:
    """For an ability or a step, and not for a card."""
    return draw_up_bill(game, data, make_offer(NO_CARD, Zone.NOWHERE, 0), resource, amount, 0)


@inline
def charge(game: Game, resources: int, amount: int) -> int:
    """Put as much of an amount on the bill as these resources cover, and return the rest."""
    while resources:
        resource = lowest_bit(resources)
        resources &= resources - 1
        part = max(min(amount, holding(game, game.turn.seat, resource) - game.turn.bill[resource]), 0)
        game.turn.bill[resource] += part
        amount -= part
    return amount


@kernel
def substitutes(game: Game, data: GameData, offer: Offer, resource: int) -> int:
    """The set of resources that may pay in place of this one."""
    player, printed, found = game.players[game.turn.seat], data.cards[offer.card], 0
    for index in range(player.in_force_count if has(player.standing, Rule.EXCHANGE) else 0):
        ability = data.abilities[player.in_force[index].ability]
        if ability.rule == Rule.EXCHANGE and ability.target == resource:
            subject = data.selectors[ability.subject]
            reaches = ability.subject == NO_SELECTOR or matches_offer(data, player, subject, offer)
            found |= int(reaches) << ability.resource
    first = printed.first_ability + printed.abilities
    for index in range(first, first + printed.latent):
        ability = data.abilities[index]
        found |= int(ability.rule == Rule.EXCHANGE and ability.tenure == Tenure.IN_ROW) << ability.resource
    return found


@kernel
def pay_bill(game: Game, verb: int, card: int, resource: int) -> None:
    """The bill that was last drawn up, for a cost in this resource."""
    turn = game.turn
    for each in range(RESOURCES):
        if turn.bill[each] or each == resource:
            add_funds(game, turn.seat, each, -turn.bill[each])
            trace_funds(game, verb, turn.seat, card, each, turn.bill[each])
