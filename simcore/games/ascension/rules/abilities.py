"""The use of activated abilities."""

from simcore.games.ascension.rules.codes import NO_CARD, Resource, Verb, Zone
from simcore.games.ascension.rules.counts import count, holds
from simcore.games.ascension.rules.data import NO_ABILITY, NO_SELECTOR, Ability, GameData
from simcore.games.ascension.rules.effects import energized, source_of, spend, start_effect_apart
from simcore.games.ascension.rules.funds import can_pay, pay_bill
from simcore.games.ascension.rules.instructions import Rule, Timing
from simcore.games.ascension.rules.journal import trace
from simcore.games.ascension.rules.picks import ceiling_of, list_options
from simcore.games.ascension.rules.prices import credit_on, use_credits
from simcore.games.ascension.rules.state import Game, InForce, Player, Source, make_offer
from simcore.games.ascension.rules.trophies import acting_ability, count_use
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare


@inline
def ready(player: Player) -> int:
    """The activated abilities that have not been used up in this turn."""
    return player.activated & ~player.spent


@kernel
def usable(game: Game, data: GameData, held: InForce) -> bool:
    """Can a ready ability be paid for, and does its condition hold?"""
    ability = data.abilities[held.ability]
    # Nothing else pays for a keystone, and most turns have none.
    keystone = ability.resource >= Resource.LIFE_KEYSTONE and ability.per == NO_SELECTOR
    if keystone and ability.price > game.turn.funds[ability.resource]:
        return False
    if not (ability.terms or has(game.players[game.turn.seat].standing, Rule.EXCHANGE)):
        return ability.price <= game.turn.funds[ability.resource]
    return energized(game, data, held) and meets_terms(game, data, held)


@inline
def meets_terms(game: Game, data: GameData, held: InForce) -> bool:
    acting = acting_ability(game, data, held)
    if acting == NO_ABILITY:
        return False
    ability, source = data.abilities[acting], source_of(game.turn.seat, held)
    return (
        ability.timing != Timing.WARD
        and (ability.price == 0 or can_pay(game, data, ability.resource, price_of(game, data, source, ability)))
        and holds(game, data, source, ability.condition)
        and holds(game, data, source, ability.fodder)
        and (not ability.aimed or has_aim(game, data, source, ability))
    )


@kernel
def price_of(game: Game, data: GameData, source: Source, ability: Ability) -> int:
    rebate = 0 if ability.per == NO_SELECTOR else count(game, data, source, data.selectors[ability.per])
    if ability.target != NO_CARD:
        rebate += max(credit_on(game, data, make_offer(ability.target, Zone.ASIDE, 0)), 0)
    return max(ability.price - rebate, 0)


@rare
def has_aim(game: Game, data: GameData, source: Source, ability: Ability) -> bool:
    step = data.steps[ability.effect.start]
    list_options(game, data, source, step, ceiling_of(game, data, source, step))
    return game.decision.count > 0


@kernel
def use(game: Game, data: GameData, index: int) -> None:
    """Pay an ability's price and start it. Its first step takes any payment in cards."""
    seat = game.turn.seat
    held = game.players[seat].in_force[index]
    ability, source = data.abilities[acting_ability(game, data, held)], source_of(seat, held)
    spend(data, game.players[seat], index)
    trace(game, Verb.USE, seat, held.card, 0)
    if ability.price:
        can_pay(game, data, ability.resource, price_of(game, data, source, ability))
        pay_bill(game, Verb.SPEND, ability.card, ability.resource)
        if ability.target != NO_CARD:
            use_credits(game, data, make_offer(ability.target, Zone.ASIDE, 0), ability.price)
    if data.abilities[held.ability].uses:
        count_use(game, data, seat, held)
    start_effect_apart(game, data, source, ability.effect)
