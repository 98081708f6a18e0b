"""Constructs entering and leaving play, and the use of abilities."""

from simcore.ascension.kernel.codes import Timing, Verb, Zone
from simcore.ascension.kernel.data import NO_ABILITY, GameData
from simcore.ascension.kernel.rules.counts import holds
from simcore.ascension.kernel.rules.effects import energized, source_of, spend, start_effect
from simcore.ascension.kernel.rules.force import enforce, withdraw
from simcore.ascension.kernel.rules.journal import trace, trace_move
from simcore.ascension.kernel.rules.piles import push, remove, unshelve
from simcore.ascension.kernel.rules.trophies import acting_ability, count_use
from simcore.ascension.kernel.state import Game, InForce, Player, Source
from simcore.kernel.jit import inline, kernel, rare


@kernel
def enter_play(game: Game, data: GameData, source: Source) -> None:
    player, card = game.players[source.seat], data.cards[source.card]
    player.instances[player.piles[Zone.PLAY].size] = source.instance
    push(player.piles[Zone.PLAY], source.card)
    enforce(game, data, source, card.first_ability, card.abilities)


@kernel
def leave_play(game: Game, data: GameData, seat: int, position: int) -> int:
    """The cards under it go to the discard pile."""
    player = game.players[seat]
    instance = player.instances[position]
    card = remove(player.piles[Zone.PLAY], position)
    player.instances[position] = player.instances[player.piles[Zone.PLAY].size]
    withdraw(game, data, player, instance)
    for under in range(player.tucked.size - 1, -1, -1):
        if player.tucked.instances[under] == instance:
            trace_move(game, seat, player.tucked.cards[under], Zone.UNDER, Zone.DISCARD)
            push(player.piles[Zone.DISCARD], unshelve(player.tucked, under))
    return card


@inline
def ready(player: Player) -> int:
    """The activated abilities that have not been used up in this turn."""
    return player.activated & ~player.spent


@inline
def usable(game: Game, data: GameData, held: InForce) -> bool:
    """Can a ready ability be paid for, and does its condition hold?"""
    ability = data.abilities[held.ability]
    if not ability.terms:
        return ability.price <= game.turn.funds[ability.resource]
    return energized(game, data, held) and meets_terms(game, data, held)


@rare
def meets_terms(game: Game, data: GameData, held: InForce) -> bool:
    acting = acting_ability(game, data, held)
    if acting == NO_ABILITY:
        return False
    ability, source = data.abilities[acting], source_of(game.turn.seat, held)
    return (
        ability.timing != Timing.WARD
        and ability.price <= game.turn.funds[ability.resource]
        and holds(game, data, source, ability.condition)
        and holds(game, data, source, ability.fodder)
    )


@inline
def use(game: Game, data: GameData, index: int) -> None:
    """Pay an ability's runes or power and start it. Its first step takes any payment in cards."""
    seat = game.turn.seat
    held = game.players[seat].in_force[index]
    ability, source = data.abilities[acting_ability(game, data, held)], source_of(seat, held)
    spend(data, game.players[seat], index)
    trace(game, Verb.USE, seat, held.card, 0)
    if ability.price:
        game.turn.funds[ability.resource] -= ability.price
        trace(game, Verb.SPEND_RUNES + ability.resource, seat, ability.card, ability.price)
    if data.abilities[held.ability].uses:
        count_use(game, data, seat, held)
    start_effect(game, data, source, ability.effect)
