"""What a card is for a player, and whether a selector means it."""

from simcore.games.ascension.rules.codes import FACTIONS, NO_CARD, Faction, Kind, Verb, Zone
from simcore.games.ascension.rules.data import ANY_PARITY, GameData, Selector
from simcore.games.ascension.rules.instructions import Rule
from simcore.games.ascension.rules.state import Entry, Offer, Player
from simcore.kernel.bits import has
from simcore.kernel.jit import inline, kernel, rare

PLAIN_HERO = 1 << (Kind.HERO * FACTIONS + Faction.NONE)
EVERY_FACTION = (1 << FACTIONS) - 1
CHOOSY_RULES = 1 << Rule.FACTION_OF_NAMED | 1 << Rule.FACTION_OF_SOME
KIND_RULES = 1 << Rule.TAME_MONSTERS | 1 << Rule.CAPTIVES | 1 << Rule.GEARED_HEROES


@inline
def traits_of(data: GameData, player: Player, card: int) -> int:
    """A card's kind with its printed factions, and with any that an ability adds for this player."""
    printed = data.cards[card]
    traits = printed.traits | (player.granted & printed.traits_of_kind)
    if player.standing & CHOOSY_RULES:
        traits |= granted_to_some(data, player, card)
    return traits


@rare
def granted_to_some(data: GameData, player: Player, card: int) -> int:
    printed, traits = data.cards[card], 0
    for index in range(player.in_force_count):
        held = player.in_force[index]
        ability = data.abilities[held.ability]
        by_name = ability.rule == Rule.FACTION_OF_NAMED and data.cards[held.named].namesake == printed.namesake
        if by_name or (
            ability.rule == Rule.FACTION_OF_SOME and fits_narrowly(data, data.selectors[ability.subject], card)
        ):
            traits |= ability.grants & printed.traits_of_kind
    return traits


@inline
def owned_traits(data: GameData, player: Player, card: int, zone: int) -> int:
    """The same for a card in the player's own piles, where a rule may make it another kind of card."""
    if not player.standing & (KIND_RULES | CHOOSY_RULES):
        return data.cards[card].traits | (player.granted & data.cards[card].traits_of_kind)
    return changed_traits(data, player, card, zone)


@kernel
def changed_traits(data: GameData, player: Player, card: int, zone: int) -> int:
    printed = data.cards[card]
    if printed.kind == Kind.MONSTER and zone == Zone.PLAY:
        return as_kind(player, Kind.CONSTRUCT, factions_in(player.captives)) if player.captives else 0
    if printed.kind == Kind.MONSTER and has(player.standing, Rule.TAME_MONSTERS):
        return PLAIN_HERO
    # Default for Order of the Gear: it applies in hand and in play.
    if player.geared & printed.traits and (zone == Zone.HAND or zone == Zone.PLAY):
        return as_kind(player, Kind.CONSTRUCT, factions_in(printed.traits))
    return traits_of(data, player, card)


@inline
def as_kind(player: Player, kind: int, factions: int) -> int:
    return (factions | (player.granted >> kind * FACTIONS & EVERY_FACTION)) << kind * FACTIONS


@kernel
def factions_in(traits: int) -> int:
    factions = 0
    while traits:
        factions |= traits & EVERY_FACTION
        traits >>= FACTIONS
    return factions


@inline
def guise_of(kind: int, traits: int) -> int:
    """For a play as another kind of card, with the factions of these traits."""
    return kind << FACTIONS | factions_in(traits)


@inline
def deed_traits(data: GameData, player: Player, entry: Entry) -> int:
    if entry.verb < Verb.PLAY:
        return traits_of(data, player, entry.card)
    return disguised(data, player, entry) if entry.guise else owned_traits(data, player, entry.card, Zone.PLAYED)


@rare
def disguised(data: GameData, player: Player, entry: Entry) -> int:
    kind, factions = entry.guise >> FACTIONS, entry.guise & EVERY_FACTION
    if kind:
        return as_kind(player, kind, factions)
    return changed_traits(data, player, entry.card, Zone.PLAYED) | factions << data.cards[entry.card].kind * FACTIONS


@inline
def fits(data: GameData, selector: Selector, card: int, traits: int) -> bool:
    if not selector.narrow:
        return selector.traits & traits != 0
    # Here and in the policies, & and | stand for `and` and `or` where a branch could not be predicted.
    return (selector.traits & traits != 0) & fits_narrowly(data, selector, card)


@kernel
def fits_narrowly(data: GameData, selector: Selector, card: int) -> bool:
    printed = data.cards[card]
    named = (selector.card == NO_CARD) | (selector.card == printed.namesake) | (selector.other_card == printed.namesake)
    priced = (selector.lowest_cost <= printed.cost) & (printed.cost <= selector.highest_cost)
    parity = (selector.parity == ANY_PARITY) | (selector.parity == printed.cost & 1)
    return named & priced & parity & (printed.tags & (selector.tags | selector.lacks) == selector.tags)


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
