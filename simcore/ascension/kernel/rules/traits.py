"""What a card is for a player, and whether a selector means it."""

from simcore.ascension.kernel.codes import FACTIONS, NO_CARD, Faction, Kind, Rule, Verb, Zone
from simcore.ascension.kernel.data import ANY_PARITY, GameData, Selector
from simcore.ascension.kernel.state import Entry, Offer, Player
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare

PLAIN_HERO = 1 << (Kind.HERO * FACTIONS + Faction.NONE)


@inline
def traits_of(data: GameData, player: Player, card: int) -> int:
    """A card's kind with its printed faction, and with any that an ability adds for this player."""
    printed = data.cards[card]
    traits = printed.traits | (player.granted & printed.traits_of_kind)
    if has(player.standing, Rule.FACTION_OF_NAMED):
        traits |= traits_by_name(data, player, card)
    return traits


@rare
def traits_by_name(data: GameData, player: Player, card: int) -> int:
    printed, traits = data.cards[card], 0
    for index in range(player.in_force_count):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        if ability.rule == Rule.FACTION_OF_NAMED and data.cards[held.named].namesake == printed.namesake:
            traits |= ability.grants & printed.traits_of_kind
    return traits


@inline
def owned_traits(data: GameData, player: Player, card: int) -> int:
    """The same for a card in the player's own piles, where a monster may be a hero."""
    if not player.standing & (1 << Rule.TAME_MONSTERS | 1 << Rule.FACTION_OF_NAMED):
        return data.cards[card].traits | (player.granted & data.cards[card].traits_of_kind)
    tamed = has(player.standing, Rule.TAME_MONSTERS) and data.cards[card].kind == Kind.MONSTER
    return PLAIN_HERO if tamed else traits_of(data, player, card)


@inline
def deed_traits(data: GameData, player: Player, entry: Entry) -> int:
    if entry.verb < Verb.PLAY:
        return traits_of(data, player, entry.card)
    further = int(entry.faction != Faction.NONE) << (data.cards[entry.card].kind * FACTIONS + entry.faction)
    return owned_traits(data, player, entry.card) | further


@inline
def fits(data: GameData, selector: Selector, card: int, traits: int) -> bool:
    if not selector.narrow:
        return selector.traits & traits != 0
    # Here and in the policies, & and | stand for `and` and `or` where a branch could not be predicted.
    return (selector.traits & traits != 0) & fits_narrowly(data, selector, card)


@kernel
def fits_narrowly(data: GameData, selector: Selector, card: int) -> bool:
    printed = data.cards[card]
    named = (selector.card == NO_CARD) | (selector.card == printed.namesake)
    priced = (selector.lowest_cost <= printed.cost) & (printed.cost <= selector.highest_cost)
    parity = (selector.parity == ANY_PARITY) | (selector.parity == printed.cost & 1)
    return named & priced & parity & (printed.trophy | (not selector.trophy))


@inline
def matches(data: GameData, player: Player, selector: Selector, card: int) -> bool:
    return fits(data, selector, card, traits_of(data, player, card))


@inline
def matches_offer(data: GameData, player: Player, selector: Selector, offer: Offer) -> bool:
    placed = has(selector.zones, offer.zone) & ((offer.under > 0) | (not selector.covering))
    return matches(data, player, selector, offer.card) & placed


@inline
def matches_deed(data: GameData, player: Player, selector: Selector, entry: Entry) -> bool:
    placed = has(selector.zones, entry.origin) & ((entry.amount > 0) | (not selector.covering))
    return placed and fits(data, selector, entry.card, deed_traits(data, player, entry))


@inline
def zone_of_slot(data: GameData, slot: int) -> int:
    return Zone.ROW if slot < data.row_size else Zone.SUPPLY
