"""Constructs entering and leaving play, and the abilities that they keep in force."""

from simcore.ascension.kernel.codes import DEEDS, Cap, Timing, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_IN_FORCE
from simcore.ascension.kernel.rules.effects import source_of, spend, start_effect
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.piles import push, remove
from simcore.ascension.kernel.rules.prices import set_prices
from simcore.ascension.kernel.rules.selectors import holds
from simcore.ascension.kernel.state import Game, InForce, Player, Source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare


@kernel
def enter_play(game: Game, data: GameData, source: Source) -> None:
    player, card = game.players[source.seat], data.cards[source.card]
    player.instances[player.piles[Zone.PLAY].size] = source.instance
    push(player.piles[Zone.PLAY], source.card)
    if player.in_force_count + card.abilities > MAX_IN_FORCE:
        game.capped = Cap.CAPACITY
        return
    for ability in range(card.first_ability, card.first_ability + card.abilities):
        held = player.in_force[player.in_force_count]
        held.ability = ability
        held.instance = source.instance
        player.in_force_count += 1
    review_abilities(game, data, player)


@kernel
def leave_play(game: Game, data: GameData, player: Player, position: int) -> int:
    instance = player.instances[position]
    card = remove(player.piles[Zone.PLAY], position)
    player.instances[position] = player.instances[player.piles[Zone.PLAY].size]
    kept = spent = 0
    for index in range(player.in_force_count):
        if player.in_force[index].instance != instance:
            player.in_force[kept] = player.in_force[index]
            spent |= int(has(player.spent, index)) << kept
            kept += 1
    player.in_force_count = kept
    player.spent = spent
    review_abilities(game, data, player)
    return card


@kernel
def review_abilities(game: Game, data: GameData, player: Player) -> None:
    """Bring the player's summary of the abilities in force up to date."""
    granted = player.granted
    player.granted = player.activated = player.simple = player.priced = player.triggered = 0
    for verb in range(DEEDS):
        player.triggers[verb] = 0
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        player.activated |= int(ability.timing == Timing.ACTIVATED) << index
        player.simple |= int(ability.effect.simple) << index
        player.priced |= int(ability.price > 0) << index
        player.triggered |= int(ability.timing == Timing.TRIGGERED) << index
        player.triggers[ability.verb] |= data.selectors[ability.subject].traits
        player.granted |= ability.grants
    # A granted faction can bring a card within reach of restricted runes.
    if game.turn.credit_count and player.granted != granted:
        set_prices(game, data, (1 << data.slots) - 1)


@inline
def ready(player: Player) -> int:
    """The activated abilities that have not been used up in this turn."""
    return player.activated & ~player.spent


@inline
def usable(game: Game, data: GameData, held: InForce) -> bool:
    """Can a ready ability be paid for, and does its condition hold?"""
    ability = data.abilities[held.ability]
    if not (ability.condition or ability.fodder):
        return ability.price <= game.turn.funds[ability.resource]
    return meets_terms(game, data, held)


@rare
def meets_terms(game: Game, data: GameData, held: InForce) -> bool:
    ability, source = data.abilities[held.ability], source_of(data, game.turn.seat, held)
    return (
        ability.price <= game.turn.funds[ability.resource]
        and holds(game, data, source, ability.condition)
        and holds(game, data, source, ability.fodder)
    )


@inline
def use(game: Game, data: GameData, index: int) -> None:
    """Pay an activated ability's runes or power and start it. Its first step takes any payment in cards."""
    seat = game.turn.seat
    held = game.players[seat].in_force[index]
    ability = data.abilities[held.ability]
    spend(data, game.players[seat], index)
    trace(game, Verb.USE, seat, ability.card, 0)
    if ability.price:
        game.turn.funds[ability.resource] -= ability.price
        trace(game, Verb.SPEND_RUNES + ability.resource, seat, ability.card, ability.price)
    start_effect(game, data, source_of(data, seat, held), ability.effect)
