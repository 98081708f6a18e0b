"""Constructs entering and leaving play, and the abilities that they keep in force."""

from simcore.ascension.kernel.codes import KINDS, Cap, Timing, Verb, Zone
from simcore.ascension.kernel.data import GameData
from simcore.ascension.kernel.limits import MAX_IN_FORCE
from simcore.ascension.kernel.rules.effects import source_of, spent, start_effect
from simcore.ascension.kernel.rules.journal import trace
from simcore.ascension.kernel.rules.piles import ABSENT, push, remove
from simcore.ascension.kernel.rules.selectors import holds
from simcore.ascension.kernel.state import Game, InForce, Player, Source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel

NEVER = 0  # turns are numbered from 1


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
        held.used_in = NEVER
        player.in_force_count += 1
    review_abilities(data, player)


@kernel
def leave_play(data: GameData, player: Player, position: int) -> int:
    instance = player.instances[position]
    card = remove(player.piles[Zone.PLAY], position)
    player.instances[position] = player.instances[player.piles[Zone.PLAY].size]
    kept = 0
    for index in range(player.in_force_count):
        if player.in_force[index].instance != instance:
            player.in_force[kept] = player.in_force[index]
            kept += 1
    player.in_force_count = kept
    review_abilities(data, player)
    return card


@kernel
def review_abilities(data: GameData, player: Player) -> None:
    """Bring the player's summary of the abilities in force up to date."""
    player.triggers = 0
    player.priced_abilities = False
    for kind in range(KINDS):
        player.granted[kind] = 0
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        player.priced_abilities |= ability.price > 0
        if ability.timing == Timing.TRIGGERED:
            player.triggers |= 1 << ability.verb
        elif ability.timing == Timing.ALWAYS:
            for kind in range(KINDS):
                if has(data.selectors[ability.subject].kinds, kind):
                    player.granted[kind] |= ability.grants


@kernel
def find_in_play(player: Player, instance: int) -> int:
    for position in range(player.piles[Zone.PLAY].size):
        if player.instances[position] == instance:
            return position
    return ABSENT


@inline
def usable(game: Game, data: GameData, held: InForce) -> bool:
    ability = data.abilities[held.ability]
    if ability.timing != Timing.ACTIVATED or spent(game, data, held):
        return False
    if ability.price > game.turn.funds[ability.resource]:
        return False
    if not (ability.condition or ability.fodder):
        return True
    source = source_of(data, game.turn.seat, held)
    return holds(game, data, source, ability.condition) and holds(game, data, source, ability.fodder)


@kernel
def use(game: Game, data: GameData, held: InForce) -> None:
    """Pay an activated ability's runes or power and start it. Its first step takes any payment in cards."""
    ability, seat = data.abilities[held.ability], game.turn.seat
    held.used_in = game.turn.number
    trace(game, Verb.USE, seat, ability.card, 0)
    if ability.price:
        game.turn.funds[ability.resource] -= ability.price
        trace(game, Verb.SPEND_RUNES + ability.resource, seat, ability.card, ability.price)
    start_effect(game, source_of(data, seat, held), ability.effect)
