"""Which faction to name, and which keystone to take: the branches of a choice that differ only by the table."""

from simcore.ascension.kernel.codes import FACTIONS, Kind, Resource, Verb, Zone
from simcore.ascension.kernel.data import GameData, Step
from simcore.ascension.kernel.instructions import Op
from simcore.ascension.kernel.policies.tables import POINT, Policy
from simcore.ascension.kernel.policies.values import funds_in_sight, situation_of, value_apart
from simcore.ascension.kernel.rules.picks import amount_now
from simcore.ascension.kernel.rules.traits import matches
from simcore.ascension.kernel.state import LASTING_INSTANCE, Game, Player, Source
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, rare


@rare
def outlook_value(game: Game, data: GameData, policy: Policy, source: Source, step: Step) -> int:
    player = game.players[source.seat]
    if step.op == Op.ADOPT:
        return POINT * waiting_for(data, player, Kind.HERO * FACTIONS + step.amount)
    if step.op == Op.GRANT:
        return best_awaited(game, data, policy, data.abilities[step.target].subject)
    if step.resource >= Resource.LIFE_KEYSTONE:
        return POINT * honor_unlocked(data, player, step.resource)
    return POINT * amount_now(game, data, source, step)


@inline
def waiting_for(data: GameData, player: Player, trait: int) -> int:
    """How many abilities in force and cards in hand wait for the play of such a card."""
    found, hand = int(has(player.triggers[Verb.PLAY], trait)), player.piles[Zone.HAND]
    for index in range(player.in_force_count):
        ability = data.abilities[player.in_force[index].ability]
        found += has(player.triggered & ~player.spent, index) and has(data.selectors[ability.subject].traits, trait)
    for position in range(hand.size):
        found += data.cards[hand.cards[position]].counts == trait
    return found


@inline
def best_awaited(game: Game, data: GameData, policy: Policy, subject: int) -> int:
    """The best row card within reach whose acquisition would set off a trigger."""
    player, best, runes = game.players[game.turn.seat], 0, funds_in_sight(game, policy, Resource.RUNES)
    for slot in range(data.row_size):
        card = game.market.cards[slot]
        affordable = game.market.prices[Resource.RUNES].slots[slot] <= runes
        if affordable and matches(data, player, data.selectors[subject], card):
            best = max(best, value_apart(data, player, policy, situation_of(game, policy), card))
    return best


@inline
def honor_unlocked(data: GameData, player: Player, keystone: int) -> int:
    """A keystone takes its own temple or, if the player holds that, the best of the others."""
    own = best = 0
    for index in range(player.in_force_count):
        held = player.in_force[index]
        temple = data.cards[held.card]
        if held.instance == LASTING_INSTANCE and temple.kind == Kind.TEMPLE and not has(player.temples, temple.temple):
            ability = data.abilities[held.ability]
            own = temple.honor if ability.price and ability.resource == keystone else own
            best = best if ability.price else max(best, temple.honor)
    return own or best
