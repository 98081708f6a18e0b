"""The use of activated abilities."""

from simcore.games.ascension.rules.codes import NO_CARD, Resource, Verb, Zone
from simcore.games.ascension.rules.counts import count, holds
from simcore.games.ascension.rules.data import NO_ABILITY, NO_SELECTOR, NO_STEP, Ability, GameData
from simcore.games.ascension.rules.effects import energized, source_of, spend, start_effect_apart
from simcore.games.ascension.rules.force import enforce, review_abilities
from simcore.games.ascension.rules.funds import can_pay, pay_bill
from simcore.games.ascension.rules.instructions import Rule, Timing
from simcore.games.ascension.rules.journal import trace
from simcore.games.ascension.rules.picks import ceiling_of, list_options
from simcore.games.ascension.rules.prices import credit_on, use_credits
from simcore.games.ascension.rules.selectors import copies_in_reach
from simcore.games.ascension.rules.state import (
    KEYSTONE_GAINED,
    NO_INSTANCE,
    Game,
    InForce,
    Player,
    Source,
    make_offer,
    make_source,
)
from simcore.games.ascension.rules.trophies import acting_ability, count_use
from simcore.games.ascension.rules.waking import sleep_on_test, sleep_until
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare

SWITCHED_OFF, SWITCHED_ON = 1, 2  # as the amount of a use in the journal


@inline
def unspent(player: Player) -> int:
    """The activated abilities that have not been used up in this turn."""
    return player.activated & ~player.spent


@inline
def ready(game: Game) -> int:
    """Those of the active player's that are awake."""
    return unspent(game.players[game.turn.seat]) & ~game.turn.asleep


@kernel
def usable(game: Game, data: GameData, index: int) -> bool:
    """Can a ready ability be paid for, and does its condition hold?"""
    player = game.players[game.turn.seat]
    ability = data.abilities[player.in_force[index].ability]
    # Nothing else pays for a keystone, and most turns have none.
    keystone = ability.resource >= Resource.LIFE_KEYSTONE and ability.per == NO_SELECTOR
    if keystone and ability.price > game.turn.funds[ability.resource]:
        sleep_until(game, index, 1 << KEYSTONE_GAINED)
        return False
    if not (ability.terms or has(player.standing, Rule.EXCHANGE)):
        return ability.price <= game.turn.funds[ability.resource]
    return energized(game, data, player.in_force[index]) and meets_terms(game, data, index)


@inline
def meets_terms(game: Game, data: GameData, index: int) -> bool:
    held = game.players[game.turn.seat].in_force[index]
    if data.abilities[held.ability].switch:
        return held.uses != game.turn.actions + 1
    acting = acting_ability(game, data, held)
    if acting == NO_ABILITY:
        return False
    ability, source = data.abilities[acting], source_of(game.turn.seat, held)
    if not holds(game, data, source, ability.condition):
        sleep_on_test(game, data, index, ability.condition)
        return False
    return (
        ability.timing != Timing.WARD
        and (not ability.remote or copies_in_reach(game, data, ability) > 0)
        and (ability.price == 0 or can_pay(game, data, ability.resource, price_of(game, data, source, ability)))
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
    if ability.switch:
        switch(game, data, held)
        return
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
    if ability.remote and ability.effect.start != NO_STEP:
        game.frames[game.depth - 1].ability = held.ability


@rare
def switch(game: Game, data: GameData, held: InForce) -> None:
    """Switch an optional rule off or on. That is no action, and an action must come before it is switched back."""
    game.turn.actions -= 1
    held.uses = game.turn.actions + 1
    held.ability += data.abilities[held.ability].switch
    trace(game, Verb.USE, game.turn.seat, held.card, SWITCHED_ON if data.abilities[held.ability].rule else SWITCHED_OFF)
    review_abilities(game, data, game.players[game.turn.seat])


@rare
def reset_switch(game: Game, data: GameData, held: InForce) -> None:
    """Between turns it is on."""
    held.uses = 0
    if not data.abilities[held.ability].rule:
        held.ability += data.abilities[held.ability].switch
        review_abilities(game, data, game.players[game.turn.seat])


@rare
def offer_remotes(game: Game, data: GameData) -> None:
    """Put the remote abilities that are in reach in force for the turn: once, or if limited once for each copy."""
    player = game.players[game.turn.seat]
    for place in range(data.remote_count):
        index = data.remotes[place]
        ability = data.abilities[index]
        missing = copies_in_reach(game, data, ability)
        missing = missing if ability.once_per_turn else min(missing, 1)
        for position in range(player.in_force_count if missing else 0):
            missing -= player.in_force[position].ability == index
        for _ in range(missing):
            enforce(game, data, make_source(game.turn.seat, ability.card, NO_INSTANCE), index, 1)
